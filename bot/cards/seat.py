"""Cards about who holds the GM's seat, and why a DM to the GM failed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import BUTTONS_IN_A_ROW, TAKE_SEAT, Card, Tone, note
from bot.cards.markdown import dotted

DMS_BLOCKED = "For DMs too, the GM can allow them in this server's privacy settings."
DMS_FAILING = "Discord is not delivering my DMs just now."


def seat(gm_id: int | None, inherited: bool = False, co_gm_ids: Sequence[int] = ()) -> Card:
    """Names the GM. `inherited` is for a thread that shares its parent channel's seat."""
    if gm_id is None:
        return Card(
            "The GM's seat is empty", ["Anyone can take it with /gm claim."], buttons=[TAKE_SEAT]
        )
    ending = ", as in the parent channel" if inherited else ""
    sharing = [f"Co-GM{'s' * (len(co_gm_ids) > 1)}: {_people(co_gm_ids)}"] if co_gm_ids else []
    return Card(lines=[f"<@{gm_id}> is the GM here{ending}.", *sharing], boxed=False)


def unkept(card: Card) -> Card:
    """A public card of something that a GM would have kept secret, with why and the cure."""
    row = max((button.row for button in card.buttons), default=0)
    is_full = sum(button.row == row for button in card.buttons) >= BUTTONS_IN_A_ROW
    return replace(
        card,
        footer=dotted(card.footer, "Not secret, since the GM's seat is empty"),
        buttons=[*card.buttons, replace(TAKE_SEAT, row=row + is_full)],
    )


def _people(user_ids: Sequence[int]) -> str:
    return ", ".join(f"<@{user_id}>" for user_id in user_ids)


def co_gm_added(user_id: int) -> Card:
    line = f"<@{user_id}> is now a co-GM here, and reads all of the GM's secrets."
    return Card(lines=[line], mention=[user_id], boxed=False)


def co_gms_removed(user_ids: Sequence[int]) -> Card:
    are = "is no longer a co-GM" if len(user_ids) == 1 else "are no longer co-GMs"
    return Card(lines=[f"{_people(user_ids)} {are} here."], boxed=False)


def welcome(channel_id: int, role: str = "the GM") -> Card:
    """The first DM to a new GM, which also tests whether DMs reach them."""
    line = f"You are {role} in <#{channel_id}>. Its secret rolls and monsters will come here."
    return Card(lines=[line], tone=Tone.SECRET)


def dms_closed(is_caller: bool) -> Card:
    """Says that the welcome DM failed. The responder, which knows the cause, adds the cure."""
    who = "you" if is_caller else "the new GM, so please tell them"
    return note(
        f"I could not DM {who}. Nothing is lost: every secret waits behind GM view and in "
        "/gm secrets."
    )


def bot_not_in_server(invite_link: str) -> str:
    """The cure for DMs where a server has the commands but not the bot."""
    return (
        "This server has my commands, but I am not a member of it. For DMs too, someone with "
        f"Manage Server can [add me](<{invite_link}>)."
    )

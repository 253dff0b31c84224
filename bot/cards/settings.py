"""Cards for the table's own affairs: its settings, its GM and people's data."""

from collections.abc import Collection
from enum import Enum

from bot.actions import Action
from bot.cards.card import Button, Card, Tone, note
from bot.cards.markdown import escape
from bot.settings import MEANINGS, Settings


def dms_closed(is_caller: bool) -> Card:
    who, they = ("you", "you") if is_caller else ("the new GM, so please tell them", "they")
    return note(
        f"I could not DM {who}. Nothing is lost: every secret waits behind GM view and in "
        f"/gm secrets. For DMs too, {they} can allow them in this server's privacy settings."
    )


def _value(value: object) -> str:
    return str(value.value if isinstance(value, Enum) else value).lower()


def card(settings: Settings, changed: Collection[str] = ()) -> Card:
    """Every setting, or just those `changed`."""
    lines = [
        f"**{escape(name)}: {_value(value)}**\n{MEANINGS[name]}"
        for name, value in vars(settings).items()
        if name in changed or not changed
    ]
    return Card("Settings changed" if changed else "Settings", lines)


def seat(gm_id: int | None, inherited: bool = False) -> Card:
    if gm_id is None:
        return Card("The GM's seat is empty", ["Anyone can take it with /gm claim."])
    line = f"<@{gm_id}> is the GM here{', as in the parent channel' * inherited}."
    return Card(lines=[line], boxed=False)


def welcome(channel_id: int) -> Card:
    line = f"You are the GM in <#{channel_id}>. Its secret rolls and monsters will come here."
    return Card(lines=[line], tone=Tone.SECRET)


def confirm_deletion(user_id: int) -> Card:
    return Card(
        "Delete all that I hold about you?",
        [
            "Your characters, saved rolls and logged rolls go, in every server, and you leave any "
            "GM's seat. Your name comes off the clocks and chains that others share. "
            "Messages already in Discord stay. **This cannot be undone.**"
        ],
        tone=Tone.FAILURE,
        buttons=[
            Button("Delete everything", Action.FORGET_ME.id(user_id), danger=True),
            Button("Keep it", Action.KEEP_ME.id()),
        ],
    )

"""The words and cards that every kind of roll shares."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Tone, gm_view
from bot.cards.markdown import clip, dotted, short
from bot.play.rolls.actions import RollAction
from bot.play.rolls.address import RollAddress
from bot.play.rolls.subjects import RollSubject
from rules.text import signed
from rules.traveller.checks import Modifier

BLIND = "Rolled blind"
BY_GM = "rolled by the GM"
GM_FOOTER = "Rolled by the GM"


def tone_of(success: bool) -> Tone:
    """The colour of a success or a failure."""
    return Tone.SUCCESS if success else Tone.FAILURE


def modifier_list(each: tuple[Modifier, ...]) -> str:
    """As in "EDU +1 · Engineer +2"."""
    return dotted(*(f"{short(x.name)} {signed(x.value)}" for x in each))


def for_player(shown: Card, channel_id: int) -> Card:
    """A DM that tells a player what the GM has done with something private of theirs."""
    lines = [*shown.lines, f"From the GM, in <#{channel_id}>"]
    return replace(shown, lines=lines, buttons=[], footer="Private: you and the GM")


def side_name(names: Sequence[str], is_party: bool) -> str:
    """As in "Orla", "The party" and, for "Guard 1" to "Guard 4", "Guard ×4"."""
    each, kinds = set(names), {re.sub(" [0-9]+$", "", name) for name in names}
    if len(each) == 1:
        return names[0]
    if is_party:
        return "The party"
    return f"{kinds.pop()} ×{len(each)}" if len(kinds) == 1 else "The foes"


def amend_button(address: RollAddress, whose: str = "") -> Button:
    """An Amend button. `whose` tells it from others on the same card."""
    return Button(f"Amend {clip(whose, 20)}".strip(), RollAction.AMEND.id(*address.numbers))


def amend_in_channel(label: str, channel_id: int, address: RollAddress) -> Button:
    """An Amend button that names the check's channel, so that it also works in the GM's DMs."""
    return Button(label, RollAction.AMEND_IN_CHANNEL.id(channel_id, *address.numbers))


def heading(subject: RollSubject, difficulty: str | None = None) -> str:
    """The top of a card: who is trying what, and how hard it is."""
    words = (subject.name(60), clip(subject.skill, 60), clip(subject.label, 80))
    return dotted(*words, difficulty, BY_GM if subject.by_gm else None)


def again_button(logged_at: int) -> Button:
    return Button("Again", RollAction.AGAIN.id(logged_at))


def blind(subject: RollSubject, logged_at: int) -> Card:
    """What the table sees of a blind roll, given its `RollSubject.seen`."""
    buttons = [again_button(logged_at), gm_view(RollAction.LONE_GM_VIEW, logged_at)]
    return Card(BLIND, ["The GM has the result."], heading(subject), Tone.SECRET, buttons=buttons)


def key(origin: int) -> str:
    """The `Card.key` of a lone roll's cards, through every amendment."""
    return f"roll {origin}"

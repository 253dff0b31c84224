"""The words and cards that every kind of roll shares."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Tone
from bot.cards.markdown import dotted, short
from rules.text import signed
from rules.traveller.checks import Modifier

BLIND = "Rolled blind"


BY_GM = "rolled by the GM"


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


GM_FOOTER = "Rolled by the GM"


def side_name(names: Sequence[str], is_party: bool) -> str:
    """As in "Orla", "The party" and, for "Guard 1" to "Guard 4", "Guard ×4"."""
    if len(names) == 1:
        return names[0]
    return "The party" if is_party else f"{re.sub(' [0-9]+$', '', names[0])} ×{len(names)}"

"""The card that lists a party."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.cards.card import Card
from bot.cards.markdown import clip, dotted, escape, short
from bot.models.party import Member
from bot.play.characters.cards import summary
from rules.characters.damage import condition
from rules.characters.sheets import Character, Traveller


class Absence(Enum):
    """Why a member is left out of a roll for the party."""

    OUT_OF_REACH = auto()
    NO_TRAVELLER = auto()
    UNCONSCIOUS = auto()
    DEAD = auto()


def _standing(sheet: Character) -> str | None:
    """A class and level, or wounds. The rest of a sheet is not for everyone to read."""
    if not isinstance(sheet, Traveller):
        return escape(summary(sheet))
    wounds = [f"{x.name} {x.current}/{x.full}" for x in sheet.scores if x.current < x.full]
    fallen = condition(sheet)
    return dotted(escape(", ".join(wounds)), fallen.value if fallen else None)


def roster(members: Sequence[Member], gm_id: int | None) -> Card:
    """Each character, with their player and how they stand."""
    waiting = [x for x in members if gm_id is not None and gm_id not in x.gm_ids]
    lines = [
        dotted(
            f"**{short(x.sheet.name)}**",
            f"<@{x.user_id}>",
            _standing(x.sheet),
            "not yet played under this GM" if x in waiting else None,
        )
        for x in members
    ]
    if waiting:
        lines.append("The GM can roll for them once their player rolls or uses /party add.")
    empty = "Nobody yet. A character joins when their player adds, chooses or rolls with them here."
    return Card("The party", lines or [empty], boxed=False)


_REASONS = {
    Absence.OUT_OF_REACH: "not yet played under this GM",
    Absence.NO_TRAVELLER: "no Traveller",
    Absence.UNCONSCIOUS: "unconscious",
    Absence.DEAD: "dead",
}
_CURES = {
    Absence.OUT_OF_REACH: "A character joins in once their player rolls here, or uses /party add.",
    Absence.UNCONSCIOUS: "/character heal brings someone round.",
}


def left_out(absent: Sequence[tuple[str, Absence]]) -> list[str]:
    """Plain lines on whom a roll for the party passed over, why, and what would bring them in."""
    names = ", ".join(f"{clip(name, 30)} ({_REASONS[why]})" for name, why in absent)
    cures = dict.fromkeys(_CURES[why] for _, why in absent if why in _CURES)
    return [f"Left out: {names}", *cures] if absent else []

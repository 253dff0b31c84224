"""What a fight stores beside itself, and the ids of its buttons.

A field's name never changes, and a new field has a default.
"""

from dataclasses import dataclass

from bot.models.actions import ButtonId
from rules.fight.fights import Points
from rules.fight.old_school import Attack


class FightAction(ButtonId):
    """The buttons and forms of a fight. Those that can be in the GM's DMs name the channel."""

    NEXT = "fight.next"
    JOIN = "fight.join"
    GM_VIEW = "fight.gm"
    CHOOSE_FOES = "fight.foes"
    ATTACK = "fight.attack"
    MORALE = "fight.morale"
    REMOVE_WHOM = "fight.whom"
    REMOVE = "fight.remove"
    END = "fight.end"

    APPLY = "fight.apply"
    TARGETS = "fight.targets"
    HIT = "fight.hit"
    DEFENCE_FORM = "fight.defence"
    COVER = "fight.cover"
    COVER_FORM = "fight.coverform"
    TAKE_BACK = "fight.back"


@dataclass(frozen=True)
class InFight:
    """The fight that an attack was made in, and the attacker's number there, if they have one."""

    scene_id: int
    attacker: int = 0
    turn: int = 0
    """The turn that its card's Next would end; 0 if the card has none."""


@dataclass(frozen=True)
class Attacks:
    """B/X attacks that one line made in a fight, kept in the log for Apply."""

    each: tuple[tuple[InFight, Attack], ...]


@dataclass(frozen=True)
class Wound:
    """A hit that has been applied, and what it took from whom. It outlasts its fight."""

    origin: int
    """The interaction that rolled the attack."""
    place: int
    """Which of that roll's attacks it was."""
    scene_id: int
    target: int
    lost: Points
    character_id: int | None = None
    """The sheet that lost the points, if it was not the fight's own record."""
    gave_defence: bool = False
    """Whether the target's armour or AC was typed for it, and so goes when it is taken back."""

    def without_user(self, user_id: int) -> "Wound":
        return self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Wound":
        return self

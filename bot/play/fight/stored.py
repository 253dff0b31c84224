"""What a fight stores. A field's name never changes, and a new field has a default."""

from dataclasses import dataclass, field, replace

from bot.store.channels import FIGHT
from bot.store.scenes import stored_scene
from rules.fight.fights import Fight, Points
from rules.fight.wounds import Harm

stored_scene(FIGHT, lasting=True)(Fight)


@dataclass(frozen=True)
class Wound:
    """A hit, a miss or a heal, as it now stands among the others of its body."""

    place: int
    """Which of a roll's attacks it was."""
    harm: Harm | None
    """None for a miss."""
    scene_id: int = 0
    target: int = 0
    """Its number in the fight `scene_id`, if it was in one."""
    character_id: int | None = None
    """The sheet that has the points, unless the fight keeps them."""
    lost: Points = field(default_factory=Points)
    """What it took, or under 0 what it gave back."""
    total: Points | None = None
    """All that the body had lost after it. A sheet that says otherwise has been edited."""
    defence: int | None = None
    """The protection or ascending AC that it was tested against."""
    gave_defence: bool = False
    """Whether the target's armour or AC was typed for it, and so goes when it is taken back."""
    cover: int = 0
    dodge: int = 0
    """What a dodge would take off the attack."""
    is_dodged: bool = False
    stuns_from: int = 0
    """The first round that a stun would cost."""
    logged_at: int = 0
    """The interaction whose log entry tells of it."""

    @property
    def body(self) -> int | tuple[int, int]:
        return self.character_id or (self.scene_id, self.target)


@stored_scene("wound")
@dataclass(frozen=True)
class Wounds:
    """The wounds that one press or line dealt, for the roll `origin`. They outlast their fight."""

    origin: int
    wounds: tuple[Wound, ...]

    def without_user(self, user_id: int) -> "Wounds":
        return self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Wounds":
        return self


@stored_scene("ended fight")
@dataclass(frozen=True)
class EndedFight:
    """A fight as it was when it ended, for Resume, and how the clock stood just afterwards."""

    scene_id: int
    fight: Fight
    clock_revision: int
    clock_turn: int

    def without_user(self, user_id: int) -> "EndedFight":
        return replace(self, fight=self.fight.without_user(user_id))

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return self.fight.user_data(user_id)

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "EndedFight":
        return replace(self, fight=self.fight.handed_over(old_gm_id, new_gm_id))

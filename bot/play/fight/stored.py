"""What a fight stores. A field's name never changes, and a new field has a default."""

from dataclasses import dataclass

from bot.store.channels import FIGHT
from bot.store.scenes import stored_scene
from rules.fight.fights import Fight, Points

stored_scene(FIGHT, lasting=True)(Fight)


@stored_scene("wound")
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

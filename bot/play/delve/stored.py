"""A thief's job before its roll, which is stored while the bot asks whether to roll afresh."""

from dataclasses import dataclass

from bot.store.scenes import stored_scene
from rules.dungeon.starting import PlannedAttempt


@stored_scene("pending attempt")
@dataclass(frozen=True)
class ThiefTask(PlannedAttempt):
    """A planned attempt as it is stored."""

    def without_user(self, user_id: int) -> "ThiefTask | None":
        return None if user_id in (self.player.user_id, self.starter_id) else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        """The task's names for whoever asked for it. A player is not told of one by the GM."""
        asked_by = self.player.user_id if self.starter_id is None else self.starter_id
        if asked_by != user_id:
            return []
        return [{"name": self.player.name, "label": self.label, "skill": self.skill_title}]

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "ThiefTask":
        return self

"""One character's Traveller check, before and after its dice fall, as it is stored.

A field's name never changes, and a new field has a default.
"""

from dataclasses import dataclass, replace

from bot.play.rolls.attacks import InFight
from bot.play.rolls.subjects import Doing, Words
from rules.audience import Audience
from rules.player import ERASED_PLAYER, erased_text
from rules.traveller.checks import SKILL, Check, Modifier, Result


@dataclass(frozen=True)
class Task:
    """A check that is ready to roll."""

    doing: Doing
    check: Check
    entered: tuple[int, ...] = ()
    no_characteristic: bool = False
    usual_characteristic: str = ""
    """The one that the line would have added, where a long command left it out."""
    origin: int = 0
    """The interaction that asked for these dice. It names the check through every amendment."""
    in_fight: InFight | None = None
    """Where it was made, if it is an attack in a fight."""

    def is_of(self, user_id: int) -> bool:
        """Whether the task is this user's, or their character's."""
        return self.doing.player.user_id == user_id

    def audience_in(self, scene: Audience) -> Audience:
        """The audience of this check, in a scene that has that one."""
        return scene.of_roll(self.doing.player.user_id, self.doing.by_gm, self.doing.from_seat)

    def with_words(self, author: int, words: Words) -> "Task":
        """The task with words that `without_user` took out put back."""
        doing = self.doing
        if words.skill:
            doing = replace(doing, skill=words.skill, skill_author_id=author)
        if words.label:
            doing = replace(doing, label=words.label, label_author_id=author)
        return replace(self, doing=doing)

    def without_user(self, user_id: int) -> "Task":
        doing = self.doing
        if self.is_of(user_id):
            label = erased_text(doing.label)
            doing = Doing(ERASED_PLAYER, label=label, by_gm=doing.by_gm, npc=doing.npc)
        if doing.skill_author_id == user_id:
            doing = replace(doing, skill="", skill_author_id=None)
        if doing.label_author_id == user_id:
            doing = replace(doing, label="", label_author_id=None)
        usual = "" if self.is_of(user_id) else self.usual_characteristic
        check = self._check_without(user_id, self.check)
        return replace(self, doing=doing, check=check, usual_characteristic=usual)

    def result_without(self, user_id: int, result: Result) -> Result:
        """A result of this task, without the user's words."""
        return replace(result, check=self._check_without(user_id, result.check))

    def _check_without(self, user_id: int, check: Check) -> Check:
        if self.is_of(user_id):
            return unnamed(check)
        if self.doing.skill_author_id != user_id:
            return check
        renamed = (replace(x, name="skill") if x.source in SKILL else x for x in check.modifiers)
        return replace(check, modifiers=tuple(renamed))

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        doing = self.doing
        if self.is_of(user_id):
            return [{"name": doing.player.name, "skill": doing.skill, "label": doing.label}]
        return [vars(doing.words_of(user_id))] if user_id in doing.authors else []


def unnamed(check: Check) -> Check:
    """The check without its modifiers' names, since a typed skill is one."""
    return replace(check, modifiers=tuple(Modifier("modifier", x.value) for x in check.modifiers))


@dataclass(frozen=True)
class Tried:
    """A check and its latest result, which may be a push's, a retry's or an amendment's."""

    task: Task
    result: Result
    pushed: bool = False

    def without_user(self, user_id: int) -> "Tried":
        result = self.task.result_without(user_id, self.result)
        return replace(self, task=self.task.without_user(user_id), result=result)

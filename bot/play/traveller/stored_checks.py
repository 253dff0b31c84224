"""One character's Traveller check, before and after its dice fall, as it is stored.

A field's name never changes, and a new field has a default.
"""

from dataclasses import dataclass, replace

from bot.play.rolls.attacks import InFight
from bot.play.rolls.subjects import RollSubject, Words
from rules.audience import Audience
from rules.player import ERASED_PLAYER, erased_text
from rules.traveller.checks import SKILL, Check, Modifier, Result


@dataclass(frozen=True)
class PreparedCheck:
    """A check that is ready to roll."""

    subject: RollSubject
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
        return self.subject.player.user_id == user_id

    def audience_in(self, scene: Audience) -> Audience:
        """The audience of this check, in a scene that has that one."""
        return scene.of_roll(
            self.subject.player.user_id, self.subject.by_gm, self.subject.from_seat
        )

    def with_words(self, author: int, words: Words) -> "PreparedCheck":
        """The task with words that `without_user` took out put back."""
        subject = self.subject
        if words.skill:
            subject = replace(subject, skill=words.skill, skill_author_id=author)
        if words.label:
            subject = replace(subject, label=words.label, label_author_id=author)
        return replace(self, subject=subject)

    def without_user(self, user_id: int) -> "PreparedCheck":
        subject = self.subject
        if self.is_of(user_id):
            label = erased_text(subject.label)
            subject = RollSubject(ERASED_PLAYER, label=label, by_gm=subject.by_gm, npc=subject.npc)
        if subject.skill_author_id == user_id:
            subject = replace(subject, skill="", skill_author_id=None)
        if subject.label_author_id == user_id:
            subject = replace(subject, label="", label_author_id=None)
        usual = "" if self.is_of(user_id) else self.usual_characteristic
        check = self._check_without(user_id, self.check)
        return replace(self, subject=subject, check=check, usual_characteristic=usual)

    def result_without(self, user_id: int, result: Result) -> Result:
        """A result of this task, without the user's words."""
        return replace(result, check=self._check_without(user_id, result.check))

    def _check_without(self, user_id: int, check: Check) -> Check:
        if self.is_of(user_id):
            return unnamed(check)
        if self.subject.skill_author_id != user_id:
            return check
        renamed = (replace(x, name="skill") if x.source in SKILL else x for x in check.modifiers)
        return replace(check, modifiers=tuple(renamed))

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        subject = self.subject
        if self.is_of(user_id):
            return [{"name": subject.player.name, "skill": subject.skill, "label": subject.label}]
        return [vars(subject.words_of(user_id))] if user_id in subject.authors else []


def unnamed(check: Check) -> Check:
    """The check without its modifiers' names, since a typed skill is one."""
    return replace(check, modifiers=tuple(Modifier("modifier", x.value) for x in check.modifiers))


@dataclass(frozen=True)
class RolledCheck:
    """A check and its latest result, which may be a push's, a retry's or an amendment's."""

    task: PreparedCheck
    result: Result
    pushed: bool = False

    def without_user(self, user_id: int) -> "RolledCheck":
        result = self.task.result_without(user_id, self.result)
        return replace(self, task=self.task.without_user(user_id), result=result)

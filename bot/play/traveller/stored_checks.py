"""One character's Traveller check, before its dice fall, as it is stored."""

from dataclasses import dataclass, replace
from typing import Self

from bot.interactions.context import Context
from bot.play.rolls.roll import PreparedRoll
from rules.characters.modifiers import reread
from rules.characters.sheets import Character, Traveller
from rules.fight.fights import Game
from rules.fight.weapons import with_strength
from rules.traveller.checks import SKILL, Check, Modifier, Result, Source


@dataclass(frozen=True)
class PreparedCheck(PreparedRoll):
    """A check that is ready to roll."""

    check: Check
    entered: tuple[int, ...] = ()
    no_characteristic: bool = False
    names_characteristic: bool = False
    """Whether its characteristic was chosen, and so stays when the skill is amended."""

    @property
    def attack_in(self) -> Game | None:
        return Game.TRAVELLER if self.check.blow else None

    def reread(self, ctx: Context, sheet: Character | None) -> Self:
        check = self.check
        if isinstance(sheet, Traveller):
            check = reread(check, self.subject.skill, sheet)
            check = replace(check, blow=check.blow and with_strength(check.blow, sheet))
        return replace(self, check=check, entered=())

    def after_dodges(self, dodges: int) -> Self:
        others = tuple(x for x in self.check.modifiers if x.source is not Source.DODGES)
        cost = (Modifier("dodging", -dodges, Source.DODGES),) if dodges else ()
        return replace(self, check=replace(self.check, modifiers=others + cost))

    def without_user(self, user_id: int) -> Self:
        check = self._check_without(user_id, self.check)
        return replace(super().without_user(user_id), check=check)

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


def unnamed(check: Check) -> Check:
    """The check without its weapon's or its modifiers' names, since a typed skill is one."""
    modifiers = tuple(Modifier("modifier", x.value) for x in check.modifiers)
    return replace(check, modifiers=modifiers, blow=check.blow and replace(check.blow, weapon=""))

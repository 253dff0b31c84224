"""A Traveller's check and its result, as it is stored, drawn and amended."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.cards.card import BUTTONS_IN_A_ROW, Button, Card, Form, in_rows
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.play.rolls.roll import Roll, stored_roll
from bot.play.traveller.actions import CheckAction, ContestAction
from bot.play.traveller.cards import checks as cards
from bot.play.traveller.cards import forms
from bot.play.traveller.edits import amended_task
from bot.play.traveller.stored_checks import PreparedCheck
from rules.audience import Audience
from rules.characters.sheets import Character, Traveller
from rules.dice import Thrown
from rules.errors import Refusal
from rules.settings import Allowed
from rules.text import percent
from rules.traveller.amending import amend, changes, needs_dice
from rules.traveller.chains import retry
from rules.traveller.checks import Result, roll, roll_if_in_doubt


@stored_roll(Kind.CHECK)
@dataclass(frozen=True)
class RolledCheck(Roll):
    """A check and its latest result, which may be a push's, a retry's or an amendment's."""

    task: PreparedCheck
    result: Result
    pushed: bool = False

    @classmethod
    def of(cls, ctx: Context, task: PreparedCheck) -> Self:
        """Roll a check that is in no chain or contest, and so may need no dice."""
        rule = roll_if_in_doubt if ctx.settings.auto_success else roll
        return cls(task, rule(task.check, ctx.dice, task.entered))

    @property
    def kind(self) -> Kind:
        return Kind.CHECK

    @property
    def thrown(self) -> Thrown:
        return self.result.thrown

    @property
    def may_hit(self) -> bool:
        return self.result.success

    @property
    def effect(self) -> int:
        """An automatic success adds 0. Were it passed over, a blind one would give itself away."""
        return 0 if self.result.automatic else self.result.effect

    def card(self) -> Card:
        if not (self.pushed and self.result.check == self.task.check):
            return cards.card(self.task, self.result)
        worse = "" if self.result.success else " The GM makes this failure worse."
        return cards.card(self.task, self.result, f"Pushed.{worse}")

    def repeated(self, ctx: Context, task: PreparedCheck) -> Self:
        return self.of(ctx, task)

    def form(self, custom_id: str, sheet: Character | None, owns_target: bool) -> Form:
        return forms.amendment(custom_id, self.task, _traveller(sheet), owns_target)

    def amended(
        self, ctx: Context, sheet: Character | None, edits: Mapping[str, str]
    ) -> tuple[Self, Thrown]:
        old, new = self.task, amended_task(ctx, self.task, _traveller(sheet), edits)
        renamed = new.subject.skill != old.subject.skill
        if not changes(old.check, new.check, renamed):
            raise Refusal("That leaves the check as it was. Change something, or let it stand.")
        if needs_dice(self.result, new.check) and not ctx.is_gm:
            ctx.require_allowed("retries", "amend a check so that it rolls another die")
        amended = amend(self.result, old.check, new.check, ctx.dice, renamed)
        return replace(self, task=new, result=amended.result), amended.thrown

    def without_user(self, user_id: int) -> Self:
        result = self.task.result_without(user_id, self.result)
        return replace(self, task=self.task.without_user(user_id), result=result)

    def buttons(self, ctx: Context, logged_at: int, audience: Audience) -> list[Button]:
        """One row. The rest are behind More, but for a blind check's, which only the GM sees."""
        every = self.every_button(ctx, logged_at, audience)
        if len(every) <= BUTTONS_IN_A_ROW or audience.is_blind:
            return every
        return [
            *every[: BUTTONS_IN_A_ROW - 1],
            Button("More", CheckAction.CHECK_MORE.id(logged_at)),
        ]

    def every_button(self, ctx: Context, logged_at: int, audience: Audience) -> list[Button]:
        """All the buttons that this channel's settings allow, the likeliest first."""
        usual = super().buttons(ctx, logged_at, audience)
        if self.task.check.blow:
            return usual
        # A secret card has one reader, so it offers only what they may press.
        is_gms = ctx.settings.retries is Allowed.GM and not (audience.is_open or ctx.may_act_as_gm)
        ids = CheckAction.PUSH.id(logged_at), CheckAction.RETRY.id(logged_at)
        likeliest, *others = *([] if is_gms else self._second_tries(ctx, *ids)), usual[0]
        buttons = [likeliest, usual[1], *others]
        if not (ctx.outside_server or self.result.automatic):
            buttons.append(Button("Oppose", ContestAction.OPPOSE.id(logged_at)))
            buttons.append(Button("Chain", CheckAction.CHAIN_FROM_CHECK.id(logged_at)))
        return in_rows(buttons)

    def gm_buttons(self, ctx: Context, logged_at: int) -> list[Button]:
        actions = CheckAction.PUSH_FOR_PLAYER, CheckAction.RETRY_FOR_PLAYER
        ids = (action.id(ctx.channel.id, logged_at) for action in actions)
        return [*self._second_tries(ctx, *ids), *super().gm_buttons(ctx, logged_at)]

    def _second_tries(self, ctx: Context, push_id: str, retry_id: str) -> list[Button]:
        check, settings = self.task.check, ctx.settings
        if self.result.success or check.blow or settings.retries is Allowed.OFF:
            return []
        chained = retry(check, self.result.effect, settings.chain_rule)
        tries = [] if self.pushed else [("Push", check.chance, push_id)]
        tries.append(("Retry as chain", chained.chance, retry_id))
        return [Button(f"{name} ({percent(chance)})", x) for name, chance, x in tries if chance]


def _traveller(sheet: Character | None) -> Traveller | None:
    return sheet if isinstance(sheet, Traveller) else None

"""Asks for a check behind a button: who rolls, then a form, and Try again if it is refused."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.cards.card import Form
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.play import refused_forms
from bot.play.characters.actors import Actor
from bot.play.refused_forms import RefusedForm
from bot.play.traveller import rollers
from bot.play.traveller.cards import forms as cards
from bot.play.traveller.options import CheckOptions
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers import checks as typed
from bot.readers.checks import split_characteristic
from rules.audience import Audience
from rules.errors import Refusal
from rules.settings import Allowed
from rules.text import one_line
from rules.traveller.checks import Difficulty
from rules.traveller.requests import USUAL
from rules.visibility import Visibility


def asks_dice(ctx: Context, visibility: Visibility) -> bool:
    """Whether the caller's form has a box for real dice."""
    allowed = ctx.settings.entered_dice
    anyone = allowed is Allowed.EVERYONE and Audience(visibility).is_shown_to_roller
    return allowed is not Allowed.OFF and (anyone or ctx.may_act_as_gm)


def tidied(answers: Mapping[str, str]) -> dict[str, str]:
    """A form's answers, each as one line of safe text."""
    return {name: one_line(answer) for name, answer in answers.items()}


def from_form(answers: Mapping[str, str], called_characteristic: str = "") -> CheckOptions:
    """The check options that a form's boxes stand for."""
    box = tidied(answers)
    skill, with_skill = split_characteristic(box.get("skill", ""), None)
    skill, level = typed.read_skill_box(skill)
    adjustment = typed.read_adjustment(box.get("modifier", ""))
    named = typed.name_characteristic(box.get("characteristic", ""), called_characteristic)
    return CheckOptions(
        modifier=adjustment.modifier,
        difficulty=Difficulty(int(box.get("difficulty") or Difficulty.AVERAGE)),
        skill=skill,
        skill_level=level,
        characteristic=(with_skill or named) if named in ("", USUAL) else named,
        boons=adjustment.boons,
        banes=adjustment.banes,
        rolled=box.get("rolled", ""),
    )


async def refilled(ctx: Context, form: Form, refused_id: int) -> Form:
    """The form with what the caller typed before it was refused, if that is still kept."""
    if refused_id:
        with suppress(Refusal):
            return (await refused_forms.kept(ctx, refused_id)).refill(form)
    return form


@dataclass(frozen=True)
class Prompt(ABC):
    """The steps from a button to a check, which the caller may roll for any of `actors`."""

    ctx: Context
    actors: Sequence[Actor]

    @abstractmethod
    def button_id(self, *numbers: int) -> str:
        """The id of the button that leads to `open_as` with these numbers."""

    @abstractmethod
    def form(self, actor: Actor) -> Form:
        """The form for one character."""

    @abstractmethod
    async def read(self, actor: Actor, answers: Mapping[str, str]) -> PreparedCheck:
        """The check that the form's answers ask for. A refusal must have changed nothing."""

    @abstractmethod
    async def roll(self, task: PreparedCheck) -> Reply:
        """Roll the check and show it."""

    def check_form(
        self, actor: Actor, title: str, custom_id: str, visibility: Visibility, **asks: Any
    ) -> Form:
        """The form under this channel's settings. `asks` are the keywords of `cards.check`."""
        unsaid = self.ctx.settings.traveller_rules.unsaid_characteristic
        dice = asks_dice(self.ctx, visibility)
        return cards.check(
            title, custom_id, character=actor.sheet, unsaid=unsaid, asks_dice=dice, **asks
        )

    def open(self) -> Reply:
        """The form, or first the question of who rolls."""
        if len(self.actors) > 1:
            return [Whisper(cards.who_rolls(rollers.choices(self.actors, self.button_id)))]
        return [self.form(self.actors[0])]

    async def open_as(self, character_id: int, refused_id: int) -> Reply:
        """The form for a chosen character, or for Try again."""
        form = self.form(rollers.chosen(self.actors, character_id))
        return [await refilled(self.ctx, form, refused_id)]

    async def submit(self, character_id: int, answers: Mapping[str, str]) -> Reply:
        """Roll what was filled in, or refuse it with Try again."""
        actor = rollers.chosen(self.actors, character_id)
        try:
            task = await self.read(actor, answers)
        except Refusal as error:
            refused = RefusedForm(self.ctx.user.user_id, tidied(answers))
            again = partial(self.button_id, character_id)
            return await refused_forms.offer_retry(self.ctx, error, refused, again)
        return await self.roll(task)

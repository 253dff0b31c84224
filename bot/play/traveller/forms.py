"""Asks for a check behind a button: who rolls, then a form, and Try again if it is refused."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.cards.card import Form
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.play import refused_forms
from bot.play.characters.actor import Actor
from bot.play.refused_forms import RefusedForm, refilled, tidied
from bot.play.traveller import rollers
from bot.play.traveller.cards import forms as cards
from bot.play.traveller.options import CheckOptions
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.tasks import read_task
from bot.readers import checks as typed
from bot.readers.checks import Adjustment
from rules.audience import Audience
from rules.errors import Refusal
from rules.settings import Allowed
from rules.traveller.checks import Difficulty
from rules.visibility import Visibility


def asks_dice(ctx: Context, visibility: Visibility) -> bool:
    """Whether the caller's form has a box for real dice."""
    allowed = ctx.settings.entered_dice
    anyone = allowed is Allowed.EVERYONE and Audience(visibility).is_shown_to_roller
    return allowed is not Allowed.OFF and (anyone or ctx.may_act_as_gm)


def from_form(
    ctx: Context, answers: Mapping[str, str], called_characteristic: str = ""
) -> tuple[CheckOptions, Adjustment]:
    """The check options that a form's boxes stand for, and what its modifier box adds."""
    box = tidied(answers)
    named = typed.name_characteristic(box.get("characteristic", ""), called_characteristic)
    options = CheckOptions(
        difficulty=Difficulty(int(box.get("difficulty") or Difficulty.AVERAGE)),
        skill=box.get("skill", ""),
        characteristic="" if named == ctx.settings.traveller_rules.unsaid_characteristic else named,
        rolled=box.get("rolled", ""),
    )
    return options, typed.read_adjustment(box.get("modifier", ""))


async def read_form(
    ctx: Context,
    answers: Mapping[str, str],
    visibility: Visibility,
    actor: Actor,
    is_npc: bool = False,
) -> PreparedCheck:
    """The check that a form asks of an actor."""
    options, added = from_form(ctx, answers)
    return await read_task(ctx, options, visibility, actor=actor, is_npc=is_npc, added=added)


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

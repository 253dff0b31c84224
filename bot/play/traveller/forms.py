"""Reads a check from a form, and lets a refused form be tried again."""

from collections.abc import Callable, Mapping

from bot.cards import forms as cards
from bot.cards.card import Form
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.scenes import RefusedForm
from bot.models.settings import Allowed
from bot.play.traveller.options import CheckOptions
from bot.store import scenes
from rules.errors import Refusal
from rules.text import one_line
from rules.traveller import typed
from rules.traveller.checks import Difficulty
from rules.traveller.typed import LEVEL_WANTED as LEVEL_WANTED
from rules.visibility import Visibility


def asks_dice(ctx: Context, visibility: Visibility) -> bool:
    """Whether the caller's form has a box for real dice."""
    allowed = ctx.settings.entered_dice
    anyone = allowed is Allowed.EVERYONE and visibility is not Visibility.BLIND
    return allowed is not Allowed.OFF and (anyone or ctx.may_act_as_gm)


def tidied(answers: Mapping[str, str]) -> dict[str, str]:
    """A form's answers, each as one line of safe text."""
    return {name: one_line(answer) for name, answer in answers.items()}


def from_form(answers: Mapping[str, str], called_characteristic: str = "") -> CheckOptions:
    """The check options that a form's boxes stand for."""
    box = tidied(answers)
    skill, level = typed.read_skill_box(box.get("skill", ""))
    adjustment = typed.read_adjustment(box.get("modifier", ""))
    named = typed.name_characteristic(box.get("characteristic", ""), called_characteristic)
    return CheckOptions(
        modifier=adjustment.modifier,
        difficulty=Difficulty(int(box.get("difficulty") or Difficulty.AVERAGE)),
        skill=skill,
        skill_level=level,
        characteristic=named,
        boons=adjustment.boons,
        banes=adjustment.banes,
        rolled=box.get("rolled", ""),
    )


async def offer_retry(
    ctx: Context, error: Refusal, answers: Mapping[str, str], button_id: Callable[[int], str]
) -> Reply:
    """Refuse a form, keeping what was typed in place of the caller's last refused form here.

    `button_id` makes the id of Try again from the number that `refilled` takes.
    """
    for earlier in await scenes.find(ctx.db, ctx.channel.id, RefusedForm):
        if earlier.scene.user_id == ctx.user.user_id:
            await ctx.close_scene(earlier)
    kept = await ctx.open_scene(RefusedForm(ctx.user.user_id, tidied(answers)))
    return [Whisper(cards.refused(error, button_id(kept.id)))]


async def refilled(ctx: Context, form: Form, refused_id: int) -> Form:
    """The form with what the caller typed before it was refused, if that is still kept."""
    if refused_id:
        for kept in await scenes.find(ctx.db, ctx.channel.id, RefusedForm, refused_id):
            if kept.scene.user_id == ctx.user.user_id:
                return cards.filled(form, kept.scene.answers)
    return form

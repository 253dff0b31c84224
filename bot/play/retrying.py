"""Keeps what was typed in a refused form, so that Try again can put it back."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.cards.card import Button, refusal
from bot.cards.markdown import clip
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Whisper
from bot.models.random_tables import PastedTable
from bot.models.scenes import RefusedForm
from bot.models.sheets import RefusedSheet
from bot.store import scenes
from rules.errors import Refusal
from rules.text import one_line

_Refused = TypeVar("_Refused", RefusedForm, RefusedSheet, PastedTable)


async def forget(ctx: Context, kind: type[_Refused]) -> None:
    """Drop the caller's refused form of this kind here, if they have one."""
    for stored in await scenes.find(ctx.db, ctx.channel.id, kind):
        if stored.scene.user_id == ctx.user.user_id:
            await ctx.close_scene(stored)


async def offer_retry(
    ctx: Context, error: Refusal, refused: _Refused, button_id: Callable[[int], str]
) -> Reply:
    """Refuse a form, and keep it in place of the caller's last. `button_id` is given its id."""
    await forget(ctx, type(refused))
    refused = replace(refused, problem=one_line(clip(str(error), 1500)))
    again = Button("Try again", button_id((await ctx.open_scene(refused)).id), primary=True)
    return [Whisper(replace(refusal(error), buttons=[again]))]


async def kept(ctx: Context, kind: type[_Refused], refused_id: int) -> _Refused:
    """The caller's refused form that a Try again button names."""
    refused = (await ctx.scene(kind, refused_id)).scene
    if refused.user_id != ctx.user.user_id:
        raise Refusal(OUT_OF_DATE)
    return refused

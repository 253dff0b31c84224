"""Reads the foes that a GM types or pastes, before any lock is taken, and asks what is unclear."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.cards.card import Button, Card, Form, FormField, Tone
from bot.cards.markdown import clip, escape
from bot.interactions.context import Context
from bot.interactions.options import Suggestions, read_in_thread
from bot.interactions.replies import Handler, Prepare, Reply, Retire, Whisper
from bot.play import refused_forms
from bot.play.fight import starting
from bot.play.fight.actions import FightAction
from bot.play.refused_forms import RefusedForm
from bot.readers.sheets.foes import MAX_LENGTH, Foes, read_foes, sheet_named, sheet_near
from bot.store.engine import Database
from rules.errors import Refusal
from rules.text import folded

_FORM = "foes"
_TO_DO = "start a fight or add foes to one"
_HINT = "thug x3, boss\nor: Goblin x7: AC 6, HD 1-1, Att spear (1d6), ML 7"


@dataclass(frozen=True)
class Answer:
    """The GM's answer to the question about names, which is kept as a scene until then."""

    kept_id: int
    with_sheets: bool


async def form(ctx: Context, refused_id: int = 0) -> Form:
    """The form for a stat block of several lines, with any text that was refused."""
    ctx.require_gm(_TO_DO)
    box = FormField("foes", "Type them, or paste stat blocks", _HINT, "", MAX_LENGTH, True)
    empty = Form("Bring in foes", FightAction.FOES_FORM.id(ctx.channel.id), [box])
    return await refused_forms.refilled(ctx, empty, refused_id)


async def suggest(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """What has been typed, and that with its last name completed to each of the GM's sheets."""
    typed = str(filled.get("foes") or "")
    begun = re.split(r"[,;] *(?:[0-9]+ ?x? )?|^[0-9]+ ?x? ", typed)[-1]
    names = [x.name for x in await starting.own_sheets(ctx)] if ctx.may_act_as_gm else []
    whole = [typed.removesuffix(begun) + x for x in names if f" {folded(begun)}" in f" {folded(x)}"]
    return [(x, x) for x in (typed, *whole) if x] if whole else []


async def bring_in(
    ctx: Context, text: str, *, from_form: bool = False, answer: Answer | None = None
) -> Reply:
    """Start a fight with the foes in a text, or add them. For a handler that changes nothing.

    A name that is close to a sheet's is asked about, unless there is an `answer`.
    """
    ctx.require_gm(_TO_DO)
    names = [x.name for x in await starting.own_sheets(ctx)]

    async def prepare(_database: Database) -> Handler:
        try:
            listed = await read_in_thread(partial(read_foes, sheet_names=names), text)
        except Refusal as error:
            if not from_form:
                raise
            return partial(_offer_again, text=text, error=error)
        return partial(finish, listed)

    async def finish(listed: list[Foes], ctx: Context) -> Reply:
        if from_form:
            await refused_forms.forget(ctx, _FORM)
        try:
            return await _with_near_names(ctx, text, listed, answer)
        except Refusal as error:
            if not from_form:
                raise
            return await _offer_again(ctx, text, error)

    return [Prepare(prepare)]


async def _offer_again(ctx: Context, text: str, error: Refusal) -> Reply:
    refused = RefusedForm(ctx.user.user_id, {"foes": refused_forms.storable(text)}, _FORM)
    return await refused_forms.offer_retry(
        ctx, error, refused, partial(FightAction.ADD_FOES.id, ctx.channel.id)
    )


async def _with_near_names(
    ctx: Context, text: str, listed: Sequence[Foes], answer: Answer | None
) -> Reply:
    sheets = await starting.own_sheets(ctx)
    bare = [x.name for x in listed if not (x.reading or sheet_named(x.name, sheets))]
    near = {x: sheet.name for x in bare if (sheet := sheet_near(x, sheets))}
    if answer is None:
        return await (_ask_about_names(ctx, text, near) if near else starting.bring_in(ctx, listed))
    # Again, under the lock, so that a second press adds nobody.
    await refused_forms.kept(ctx, answer.kept_id)
    await refused_forms.forget(ctx)
    if answer.with_sheets:
        listed = [x if x.reading else replace(x, name=near.get(x.name, x.name)) for x in listed]
    return [Retire(), *await starting.bring_in(ctx, listed)]


async def _ask_about_names(ctx: Context, text: str, near: Mapping[str, str]) -> Reply:
    await refused_forms.forget(ctx)
    # "bare" is the key under which a question that is already on someone's screen was kept.
    kept = await ctx.open_scene(
        RefusedForm(ctx.user.user_id, {"bare": refused_forms.storable(text)})
    )
    lines = [
        escape(f"By “{typed}”, do you mean your sheet {name}?") for typed, name in near.items()
    ]
    in_dm = partial(FightAction.CHOOSE_FOES_IN_CHANNEL.id, ctx.channel.id)
    choose = in_dm if ctx.is_from_dm else FightAction.CHOOSE_FOES.id
    buttons = [
        Button(clip(f"Use {', '.join(near.values())}", 40), choose(kept.id, 1)),
        Button("No sheet", choose(kept.id, 0)),
    ]
    return [Whisper(Card(lines=lines, tone=Tone.WAITING, buttons=buttons))]


async def choose_foes(ctx: Context, kept_id: int, with_sheets: bool) -> Reply:
    """Go on with foes that were asked about."""
    answers = (await refused_forms.kept(ctx, kept_id)).answers
    return await bring_in(ctx, answers["bare"], answer=Answer(kept_id, with_sheets))

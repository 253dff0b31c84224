"""The GM's Next turn and Narrate, in GM view or in a DM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.markdown import escape
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Post, Reply, Retire
from bot.play import refused_forms
from bot.play.delve import timekeeping, turns
from bot.play.delve.actions import OnPress, RefereeAction
from bot.play.delve.cards import referee as cards
from bot.play.refused_forms import RefusedForm
from bot.play.seat import gm_view
from rules.dungeon.clock import Wish
from rules.errors import Refusal
from rules.text import one_line

_PASSED = "That turn has passed already, so nothing was changed."


async def next_turn(ctx: Context, moved: int, on_press: int, resting: bool = False) -> Reply:
    """Pass the turn that a button names. If it is gone, the card is brought up to date instead."""
    ctx.require_gm("pass that turn")
    if moved != ctx.channel.moved:
        return await _out_of_date(ctx, on_press)
    timekeeping.require_answered(ctx)
    return await _pass(ctx, on_press, resting=resting)


async def open_form(ctx: Context, moved: int, on_press: int) -> Reply:
    ctx.require_gm("narrate")
    if moved != ctx.channel.moved:
        return await _out_of_date(ctx, on_press)
    timekeeping.require_answered(ctx)
    return [cards.form(ctx.channel.id, ctx.channel.clock, moved, on_press)]


async def reopen_form(ctx: Context, refused_id: int) -> Reply:
    """The form with refused words in it, for the turn that is next now."""
    words = (await refused_forms.kept(ctx, refused_id)).answers[cards.WORDS]
    return [cards.form(ctx.channel.id, ctx.channel.clock, ctx.channel.moved, OnPress.KEEP, words)]


async def narrate(ctx: Context, moved: int, on_press: int, answers: Mapping[str, str]) -> Reply:
    """Pass a turn under the GM's words, or else keep them for Try again."""
    lines = "\n".join(map(one_line, answers.get(cards.WORDS, "").splitlines())).strip().splitlines()
    try:
        ctx.require_gm("narrate")
        if not lines:
            raise Refusal("There are no words there. Next turn passes a turn without any.")
        if moved != ctx.channel.moved:
            raise Refusal(f"{_PASSED} Try again has your words, for the next one.")
        timekeeping.require_answered(ctx)
    except Refusal as error:
        refused = RefusedForm(ctx.user.user_id, {cards.WORDS: "\n".join(lines)})
        again = partial(RefereeAction.NARRATE_AGAIN.id, ctx.channel.id)
        return await refused_forms.offer_retry(ctx, error, refused, again)
    await refused_forms.forget(ctx)
    resting = answers.get(cards.SPENT_ON) == Wish.REST.value
    return await _pass(ctx, on_press, ["\n".join(map(escape, lines))], resting)


async def _pass(
    ctx: Context, on_press: int, said: Sequence[str] = (), resting: bool = False
) -> Reply:
    """Post the turn's card. GM view is made ready for the next, and a DM keeps its secrets."""
    post = Post(ctx.channel.id, await turns.pass_as_referee(ctx, said, resting))
    if on_press != OnPress.EDIT:
        return [Retire(), post]
    ctx.shown_to_gm += ctx.entries
    return [Edit(await gm_view.clock_page(ctx, ctx.interaction_id)), post]


async def _out_of_date(ctx: Context, on_press: int) -> Reply:
    if on_press != OnPress.EDIT:
        raise Refusal(f"{_PASSED} GM view has the next one.")
    page = await gm_view.clock_page(ctx)
    return [Edit(replace(page, lines=[_PASSED, *page.lines]))]

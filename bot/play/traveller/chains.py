"""Finds, opens, adds to and shows task chains."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from bot.cards.card import Card
from bot.interactions.context import Context
from bot.interactions.options import Suggestions
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.rolls import publishing
from bot.play.rolls.lone import roll_records
from bot.play.rolls.publishing import LogItem, publish
from bot.play.traveller.cards import chains as cards
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Chain, Step, carried_on
from bot.store import scenes
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.dice import Thrown
from rules.errors import Refusal
from rules.text import folded
from rules.traveller.chains import ChainRule, next_link
from rules.visibility import Visibility

MAX_CHAINS = 10
OPENED = "Chain started"
ENDED = "That chain has ended. /chain roll starts another."


def is_usable(ctx: Context, chain: Chain) -> bool:
    """Whether a roll of the caller's may join a chain without naming it."""
    is_own = chain.player.user_id == ctx.user.user_id
    return chain.audience.is_current(ctx.viewer) and (is_own or chain.audience.is_known)


async def known_chains(ctx: Context, chain_id: int | None = None) -> list[Stored[Chain]]:
    """The open chains that the caller may know of, the last used first."""
    every = await scenes.find(ctx.db, ctx.channel.id, Chain, chain_id)
    return [x for x in every if x.scene.audience.may_know_of(ctx.viewer)]


async def _candidates(ctx: Context) -> list[Candidate[Stored[Chain]]]:
    return [
        Candidate(x, x.id, cards.suggestion(x.scene), [x.scene.label])
        for x in await known_chains(ctx)
    ]


async def suggest_chains(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(await _candidates(ctx))


async def find(ctx: Context, typed: str | None) -> Stored[Chain] | None:
    """The chain named, or else the one used last that the caller could simply carry on."""
    if typed:
        return pick(await _candidates(ctx), typed, "open chain")
    return next((x for x in await known_chains(ctx) if is_usable(ctx, x.scene)), None)


async def with_id(ctx: Context, chain_id: int) -> Stored[Chain]:
    """The chain that a button names, unless it has ended."""
    for stored in await known_chains(ctx, chain_id):
        return stored
    raise Refusal(ENDED)


async def open_chain(
    ctx: Context,
    name: str = "",
    rule: ChainRule | None = None,
    visibility: Visibility = Visibility.PUBLIC,
    first: Step | None = None,
) -> Stored[Chain]:
    """Open a chain under the caller's name."""
    # Others' private chains do not count: the caller could neither see them nor end them.
    others = [each.scene for each in await known_chains(ctx)]
    if len(others) >= MAX_CHAINS:
        raise Refusal(f"A channel holds {MAX_CHAINS} open chains at most. Use /chain end first.")
    taken = {folded(chain.label) for chain in others}
    if folded(name) in taken:
        raise Refusal(f"There is already a chain called “{name}”. End it, or pick another name.")
    # Numbered apart, so that a private chain leaves no gap in the numbers that the table sees.
    stem = "Chain" if Audience(visibility).is_known else "Private chain"
    numbered = (f"{stem} {number}" for number in count(1))
    chain = Chain(
        player=ctx.player,
        label=name or next(x for x in numbered if folded(x) not in taken),
        rule=rule or ctx.settings.chain_rule,
        visibility=visibility,
        gm_id=ctx.secret_owner(visibility),
        steps=(first,) if first else (),
        origin=ctx.interaction_id,
        from_seat=ctx.is_co_gm,
    )
    return await ctx.open_scene(chain)


async def add_link(
    ctx: Context,
    stored: Stored[Chain],
    task: PreparedCheck,
    helper: bool = False,
    hinder: bool = False,
) -> Reply:
    """Roll a check in this chain, and show the chain."""
    stored = await extend(ctx, stored, task, helper, hinder)
    seen = cards.blind_roll(task.subject.seen(with_skill=True))
    records = link_records(ctx, stored, -1)
    return show(ctx, stored, cards.latest_roll(stored.scene), seen, records=records)


async def extend(
    ctx: Context,
    stored: Stored[Chain],
    task: PreparedCheck,
    helper: bool = False,
    hinder: bool = False,
    call_id: int | None = None,
) -> Stored[Chain]:
    """Roll a check in this chain, and save it."""
    chain = carried_on(ctx, stored.scene)
    if (
        not task.audience_in(chain.audience).is_known_to_roller
        and chain.player.user_id != ctx.user.user_id
    ):
        raise Refusal(
            f"{chain.player.name} can read {chain.label}, so a roll of yours there would not be "
            "private. Start a chain of your own."
        )
    if task.entered:
        publishing.require_entered_dice(ctx, secret=not chain.audience.is_shown_to_roller)
    link = next_link(
        chain.links, chain.rule, task.check, ctx.dice, task.entered, helper=helper, hinder=hinder
    )
    step = Step(task, link, origin=ctx.interaction_id, call_id=call_id)
    return await ctx.save_scene(stored, replace(chain, steps=(*chain.steps, step)))


def link_records(
    ctx: Context,
    stored: Stored[Chain],
    index: int,
    *,
    follows: int | None = None,
    thrown: Thrown | None = None,
) -> list[LogItem]:
    """The log's entries for one of a chain's checks. The keywords are `roll_records`'."""
    chain, step = stored.scene, stored.scene.steps[index]
    return roll_records(
        ctx,
        RolledCheck(step.task, step.link.result),
        chain.audience,
        Kind.CHAIN,
        lambda own: cards.link(chain, index, own.task, own.result),
        scene_id=stored.id,
        follows=follows,
        thrown=thrown,
    )


def show_opened(ctx: Context, stored: Stored[Chain], records: Sequence[LogItem] = ()) -> Reply:
    """Show a chain that has just been opened."""
    top = Card(OPENED, heading=ctx.player.name, footer=cards.rule(stored.scene))
    return show(ctx, stored, top, records=records)


def show(
    ctx: Context,
    stored: Stored[Chain],
    top: Card,
    blind_top: Card | None = None,
    ended: bool = False,
    *,
    records: Sequence[LogItem] = (),
    news: Card | None = None,
    quietly: bool = False,
) -> Reply:
    """Publish the chain under `top`. If it is blind the table has `blind_top`, unless `quietly`."""
    chain = stored.scene
    buttons = [] if ended else cards.buttons(stored.id)
    key = "" if ended else cards.key(stored.id)
    whole = replace(cards.standing(chain, top, ended), buttons=buttons, key=key)
    seen = cards.blind(chain.outline(), stored.id, blind_top or top)
    seen = replace(seen, buttons=[*buttons[:2], *seen.buttons], key=key)
    return publish(ctx, chain.audience, whole, records, seen=None if quietly else seen, news=news)

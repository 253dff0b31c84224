"""Finds, opens, adds to and shows task chains."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count
from typing import Any

from bot.cards import chains as cards
from bot.cards.card import Card
from bot.interactions.context import Context
from bot.interactions.options import Suggestions
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import Kind, time_of
from bot.models.scenes import Chain, PendingLink, Step, Task, is_gms_alone
from bot.play import publishing
from bot.play.picking import Candidate, pick, suggestions
from bot.play.traveller.check_log import log_check
from bot.store import scenes
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.text import folded
from rules.traveller.chains import ChainRule, next_link
from rules.visibility import Visibility

MAX_CHAINS = 10
IDLE_AFTER = timedelta(hours=6)
OPENED = "Chain started"
ENDED = "That chain has ended. /chain roll starts another."


def _is_open_to_caller(ctx: Context, chain: Chain) -> bool:
    """Whether the caller may know of a chain. A private one is its opener's and its GM's."""
    insiders = (chain.player.user_id, chain.gm_id)
    return chain.visibility is not Visibility.PRIVATE or ctx.user.user_id in insiders


def _is_usable(ctx: Context, chain: Chain) -> bool:
    """Whether a roll of the caller's may join a chain without naming it."""
    is_own = chain.player.user_id == ctx.user.user_id
    return ctx.has_same_gm(chain) and (is_own or chain.visibility is not Visibility.PRIVATE)


async def _known(ctx: Context, chain_id: int | None = None) -> list[Stored[Chain]]:
    """The open chains that the caller may know of, the last used first."""
    every = await scenes.find(ctx.db, ctx.channel.id, Chain, chain_id)
    return [x for x in every if _is_open_to_caller(ctx, x.scene)]


async def _candidates(ctx: Context) -> list[Candidate[Stored[Chain]]]:
    return [
        Candidate(x, x.id, cards.suggestion(x.scene), [x.scene.label]) for x in await _known(ctx)
    ]


async def suggest_chains(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(await _candidates(ctx))


async def find(ctx: Context, typed: str | None) -> Stored[Chain] | None:
    """The chain named, or else the one used last that the caller could simply carry on."""
    if typed:
        return pick(await _candidates(ctx), typed, "open chain")
    return next((x for x in await _known(ctx) if _is_usable(ctx, x.scene)), None)


async def with_id(ctx: Context, chain_id: int) -> Stored[Chain]:
    """The chain that a button names, unless it has ended."""
    for stored in await _known(ctx, chain_id):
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
    others = [each.scene for each in await _known(ctx)]
    if len(others) >= MAX_CHAINS:
        raise Refusal(f"A channel holds {MAX_CHAINS} open chains at most. Use /chain end first.")
    taken = {folded(chain.label) for chain in others}
    if folded(name) in taken:
        raise Refusal(f"There is already a chain called “{name}”. End it, or pick another name.")
    # Numbered apart, so that a private chain leaves no gap in the numbers that the table sees.
    stem = "Private chain" if visibility is Visibility.PRIVATE else "Chain"
    numbered = (f"{stem} {number}" for number in count(1))
    chain = Chain(
        player=ctx.player,
        label=name or next(x for x in numbered if folded(x) not in taken),
        rule=rule or ctx.settings.chain_rule,
        visibility=visibility,
        gm_id=ctx.secret_owner(visibility),
        steps=(first,) if first else (),
        origin=ctx.interaction_id,
    )
    return await ctx.open_scene(chain)


async def roll_link(
    ctx: Context, task: Task, visibility: Visibility, helper: bool = False, hinder: bool = False
) -> Reply:
    """Roll the next link of the chain in use, or of a new one, at least as secret as `visibility`.

    The caller is asked first if the chain is idle, or if they may mean a secret one of theirs.
    """
    known = await _known(ctx)
    usable = [x for x in known if _is_usable(ctx, x.scene)]
    fitting = [x for x in usable if visibility in (Visibility.PUBLIC, x.scene.visibility)]
    if usable and not fitting:
        chain, wanted = usable[0].scene, visibility.value
        raise Refusal(
            f"{chain.label} is a {chain.visibility.value} chain, so its links can't be {wanted}. "
            f"Leave that out, or use /chain start visibility:{wanted} first."
        )
    latest = next(iter(fitting), None)
    secret = _secret_in_progress(ctx, known, latest) if visibility is Visibility.PUBLIC else None
    if latest is None:
        if secret and secret.scene.visibility is Visibility.BLIND and ctx.gm_id is None:
            raise Refusal(
                f"{secret.scene.label} is blind, and its GM has left the seat. "
                "Use /gm claim, or /chain start for a public chain."
            )
        stored = await open_chain(ctx, visibility=secret.scene.visibility if secret else visibility)
        return await add_link(ctx, stored, task, helper, hinder)
    last_used = time_of(latest.interaction_id)
    if not secret and ctx.now - last_used < IDLE_AFTER:
        return await add_link(ctx, latest, task, helper, hinder)
    new = (secret or latest).scene.visibility
    pending = await ctx.open_scene(PendingLink(task, latest.id, helper, hinder, new))
    if not secret:
        return [Whisper(cards.idle(latest.scene, int(last_used.timestamp()), pending.id))]
    offered = [(x.id, x.scene) for x in (secret, latest) if x in usable]
    return [Whisper(cards.which(offered, pending.id, None if secret in usable else new))]


def _secret_in_progress(
    ctx: Context, known: list[Stored[Chain]], latest: Stored[Chain] | None
) -> Stored[Chain] | None:
    """A secret chain of the caller's that has been used since they last took part in `latest`."""
    shown = latest.scene.visibility if latest else Visibility.PUBLIC
    if shown is Visibility.PRIVATE:
        return None
    since = max(_parts_taken(ctx, latest.scene), default=0) if latest else 0
    for stored in known:
        is_more_secret = stored.scene.visibility not in (Visibility.PUBLIC, shown)
        if is_more_secret and stored.interaction_id > since and _parts_taken(ctx, stored.scene):
            return stored
    return None


def _parts_taken(ctx: Context, chain: Chain) -> list[int]:
    """The interactions in which the caller opened a chain or rolled in it."""
    user_id = ctx.user.user_id
    own = [
        x.origin for x in chain.steps if x.task.is_of(user_id) or (ctx.is_gm and x.task.doing.by_gm)
    ]
    return [chain.origin, *own] if chain.player.user_id == user_id else own


async def add_link(
    ctx: Context, stored: Stored[Chain], task: Task, helper: bool = False, hinder: bool = False
) -> Reply:
    """Roll a check in this chain, and show the chain."""
    stored = await extend(ctx, stored, task, helper, hinder)
    return show(ctx, stored, cards.latest_roll(stored.scene), cards.blind_roll(task.doing))


async def extend(
    ctx: Context,
    stored: Stored[Chain],
    task: Task,
    helper: bool = False,
    hinder: bool = False,
    call_id: int | None = None,
) -> Stored[Chain]:
    """Roll a check in this chain, and save and log it."""
    chain = stored.scene
    ctx.require_same_gm(chain)
    if is_gms_alone(task, chain.visibility) and chain.player.user_id != ctx.user.user_id:
        raise Refusal(
            f"{chain.player.name} can read {chain.label}, so a roll of yours there would not be "
            "private. Start a chain of your own."
        )
    if task.entered:
        publishing.require_entered_dice(ctx, secret=chain.visibility is Visibility.BLIND)
    link = next_link(
        chain.links, chain.rule, task.check, ctx.dice, task.entered, helper=helper, hinder=hinder
    )
    step = Step(task, link, origin=ctx.interaction_id, call_id=call_id)
    stored = await ctx.save_scene(stored, replace(chain, steps=(*chain.steps, step)))
    log_link(ctx, stored, len(chain.steps))
    return stored


def log_link(
    ctx: Context,
    stored: Stored[Chain],
    index: int,
    *,
    follows: int | None = None,
    thrown: Thrown | None = None,
    counts: bool = True,
) -> None:
    """Log one of a chain's checks. The keywords are those of `log_check`."""
    chain, step = stored.scene, stored.scene.steps[index]
    log_check(
        ctx,
        Kind.CHAIN,
        step.task,
        step.link.result,
        chain.visibility,
        partial(cards.link, chain, index),
        scene_id=stored.id,
        follows=follows,
        thrown=thrown,
        counts=counts,
    )


def show_opened(ctx: Context, stored: Stored[Chain]) -> Reply:
    """Show a chain that has just been opened."""
    return show(ctx, stored, Card(OPENED, heading=ctx.player.name, footer=cards.rule(stored.scene)))


def show(
    ctx: Context,
    stored: Stored[Chain],
    top: Card,
    blind_top: Card | None = None,
    ended: bool = False,
) -> Reply:
    """Show the chain under `top`, or under `blind_top` for those who may not see its result."""
    chain = stored.scene
    buttons = [] if ended else cards.buttons(stored.id, stored.revision)
    whole = replace(cards.standing(chain, top, ended), buttons=buttons)
    blind = cards.blind(chain.outline(), stored.id, blind_top or top)
    if not ended:
        rolling = cards.buttons(stored.id, stored.revision, more=False)
        blind = replace(blind, buttons=[*rolling, *blind.buttons])
    if chain.visibility is Visibility.BLIND and not ctx.has_same_gm(chain):
        whole = blind
    return publishing.deliver(ctx, chain.visibility, whole, blind)

"""Chooses the chain for a link that names none, so that a secret link never lands in public."""

from datetime import timedelta

from bot.cards.card import TAKE_SEAT, Curable
from bot.cards.markdown import escape
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import Kind, time_of
from bot.play.traveller.cards import chains as cards
from bot.play.traveller.chains import add_link, is_usable, known_chains, open_chain
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Chain, PendingLink
from bot.store import log
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.errors import Refusal
from rules.visibility import Visibility

IDLE_AFTER = timedelta(hours=6)
LEFT_AFTER_ROLLS = 10


async def roll_link(
    ctx: Context,
    task: PreparedCheck,
    visibility: Visibility,
    helper: bool = False,
    hinder: bool = False,
) -> Reply:
    """Roll the next link of the chain in use, or of a new one, at least as secret as `visibility`.

    The caller is asked if play has moved on from the chain, or if they may mean a secret one.
    """
    known = await known_chains(ctx)
    usable = [x for x in known if is_usable(ctx, x.scene)]
    fitting = [x for x in usable if x.scene.audience.admits(visibility)]
    if usable and not fitting:
        require_admitted(usable[0].scene, visibility, "Leave that out, or add new chain to a line.")
    latest = next(iter(fitting), None)
    secret = _secret_in_progress(ctx, known, latest) if Audience(visibility).is_open else None
    if latest is None:
        if secret and secret.scene.audience.is_blind and ctx.gm_id is None:
            raise Curable(
                f"{secret.scene.label} is blind, and its GM has left the seat. "
                "Use /gm claim, or /chain start for a public chain.",
                TAKE_SEAT,
            )
        stored = await open_chain(ctx, visibility=secret.scene.visibility if secret else visibility)
        return await add_link(ctx, stored, task, helper, hinder)
    doubt = None if secret else await _doubt(ctx, latest)
    if not (secret or doubt):
        return await add_link(ctx, latest, task, helper, hinder)
    new = (secret or latest).scene.visibility
    pending = await ctx.open_scene(PendingLink(task, latest.id, helper, hinder, new))
    if doubt:
        return [Whisper(cards.idle(doubt, pending.id))]
    offered = [(x.id, x.scene) for x in (secret, latest) if x and x in usable]
    return [Whisper(cards.which(offered, pending.id, None if secret in usable else new))]


async def _doubt(ctx: Context, stored: Stored[Chain]) -> str | None:
    """Why a new link may not be meant for this chain, as Markdown; None if it surely is."""
    name, last_used = f"**{escape(stored.scene.label)}**", time_of(stored.interaction_id)
    if ctx.now - last_used >= IDLE_AFTER:
        return f"Nobody has used {name} since <t:{int(last_used.timestamp())}:R>."
    since = await log.known_play(ctx.db, ctx.channel.id, ctx.viewer, stored.interaction_id)
    if Kind.FIGHT in since.values():
        return f"There has been a fight since the last link of {name}."
    if len(since) >= LEFT_AFTER_ROLLS:
        return f"At least {LEFT_AFTER_ROLLS} other rolls have come since the last link of {name}."
    return None


def require_admitted(chain: Chain, asked: Visibility, cure: str) -> None:
    """Refuse a link that asks for another secrecy than its chain's."""
    if not chain.audience.admits(asked):
        raise Refusal(
            f"{chain.label} is a {chain.visibility.value} chain, "
            f"so its links can't be {asked.value}. {cure}"
        )


def _secret_in_progress(
    ctx: Context, known: list[Stored[Chain]], latest: Stored[Chain] | None
) -> Stored[Chain] | None:
    """A secret chain of the caller's that has been used since they last took part in `latest`."""
    shown = latest.scene.audience if latest else Audience()
    if not shown.is_known:
        return None
    since = max(_parts_taken(ctx, latest.scene), default=0) if latest else 0
    for stored in known:
        is_more_secret = not shown.admits(stored.scene.visibility)
        if is_more_secret and stored.interaction_id > since and _parts_taken(ctx, stored.scene):
            return stored
    return None


def _parts_taken(ctx: Context, chain: Chain) -> list[int]:
    """The interactions in which the caller opened a chain or rolled in it."""
    user_id = ctx.user.user_id
    own = [
        x.origin
        for x in chain.steps
        if x.task.is_of(user_id) or (ctx.is_gm and x.task.subject.by_gm)
    ]
    return [chain.origin, *own] if chain.player.user_id == user_id else own


def visibility_of_call(ctx: Context, joined: Stored[Chain], asked: Visibility) -> Visibility:
    """The visibility of a call whose answers join a chain, which is the chain's own."""
    chain = joined.scene
    ctx.require_same_gm(chain.audience)
    if not chain.audience.is_known:
        raise Refusal(f"{chain.label} is private, so others can't roll in it. Try a blind chain.")
    require_admitted(chain, asked, "Leave visibility out, or pick another chain.")
    return chain.visibility

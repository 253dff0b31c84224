"""Chooses the chain for a link that names none, so that a secret link never lands in public."""

from datetime import timedelta

from bot.cards.card import TAKE_SEAT, Curable
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import time_of
from bot.play.traveller.cards import chains as cards
from bot.play.traveller.chains import add_link, is_usable, known_chains, open_chain
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Chain, PendingLink
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.errors import Refusal
from rules.visibility import Visibility

IDLE_AFTER = timedelta(hours=6)


async def roll_link(
    ctx: Context,
    task: PreparedCheck,
    visibility: Visibility,
    helper: bool = False,
    hinder: bool = False,
) -> Reply:
    """Roll the next link of the chain in use, or of a new one, at least as secret as `visibility`.

    The caller is asked first if the chain is idle, or if they may mean a secret one of theirs.
    """
    known = await known_chains(ctx)
    usable = [x for x in known if is_usable(ctx, x.scene)]
    fitting = [x for x in usable if x.scene.audience.admits(visibility)]
    if usable and not fitting:
        chain, wanted = usable[0].scene, visibility.value
        raise Refusal(
            f"{chain.label} is a {chain.visibility.value} chain, so its links can't be {wanted}. "
            f"Leave that out, or use /chain start visibility:{wanted} first."
        )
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
    if not chain.audience.admits(asked):
        raise Refusal(
            f"{chain.label} is a {chain.visibility.value} chain, so its links can't be "
            f"{asked.value}. Leave visibility out, or pick another chain."
        )
    return chain.visibility

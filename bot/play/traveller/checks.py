"""Rolls and shows a lone check, and says who may follow one up."""

from dataclasses import replace

from bot.cards import checks as cards
from bot.cards.card import Button, Card, note
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Dm, Live, Reply, Retire, Say, Whisper
from bot.models.entries import Entry, Kind
from bot.models.scenes import Task, Tried
from bot.models.settings import Allowed
from bot.play import publishing
from bot.play.traveller.check_log import LoggedCheck, log_check, logged_check
from bot.play.traveller.tasks import roll_lone
from bot.store import log
from rules.dice import Thrown
from rules.errors import Refusal
from rules.player import NOBODY, Player
from rules.visibility import Visibility


async def roll_check(ctx: Context, task: Task, visibility: Visibility) -> Reply:
    """Roll a lone check, log it and show it."""
    return publish(ctx, Tried(task, roll_lone(ctx, task)), visibility)


def publish(
    ctx: Context,
    tried: Tried,
    visibility: Visibility,
    follows: int | None = None,
    thrown: Thrown | None = None,
) -> Reply:
    """Log a lone check and show it. `follows` is the try that it pushes, retries or amends."""
    task, origin = tried.task, ctx.interaction_id
    card = log_check(
        ctx,
        Kind.CHECK,
        task,
        tried.result,
        visibility,
        lambda own, result: cards.latest_try(Tried(own, result, tried.pushed)),
        again=tried,
        follows=follows,
        thrown=thrown,
    )
    if visibility is Visibility.PRIVATE and ctx.gm_id and not task.doing.by_gm:
        if not task.is_of(ctx.user.user_id):
            answer = Whisper(replace(card, buttons=_gm_buttons(ctx, tried)))
            return [answer, *tell_player(ctx, task.doing.player, card)]
        ctx.gm_buttons += _gm_buttons(ctx, tried)
    card = with_buttons(ctx, card, tried, origin, visibility)
    if follows and visibility is Visibility.BLIND:
        # Any public sign of a second try would tell the table that the first one failed.
        return publishing.answer_gm_privately(ctx, card)
    return publishing.deliver(ctx, visibility, card, cards.blind(task.doing, origin))


def with_buttons(
    ctx: Context,
    card: Card,
    tried: Tried,
    origin: int,
    visibility: Visibility,
    expanded: bool = False,
) -> Card:
    """A lone check's card with the buttons that this channel's settings allow."""
    allowed, is_secret = ctx.settings.retries, visibility is not Visibility.PUBLIC
    # A secret card has one reader, so it offers only what they may press.
    barred = allowed is Allowed.OFF or (
        allowed is Allowed.GM and is_secret and not ctx.may_act_as_gm
    )
    return cards.with_buttons(
        card,
        tried,
        origin,
        ctx.settings.chain_rule,
        retries=not barred,
        chains=not ctx.outside_server,
        expanded=expanded or visibility is Visibility.BLIND,
    )


def _gm_buttons(ctx: Context, tried: Tried) -> list[Button]:
    settings = ctx.settings
    retries = settings.retries is not Allowed.OFF
    return cards.gm_buttons(tried, ctx.channel.id, ctx.interaction_id, settings.chain_rule, retries)


def offer_gm(ctx: Context, visibility: Visibility, buttons: list[Button]) -> None:
    """Put buttons on the GM's DM if a roll is a player's private one, whose card the GM lacks."""
    if visibility is Visibility.PRIVATE and not ctx.is_gm:
        ctx.gm_buttons += buttons


def tell_player(ctx: Context, player: Player, card: Card) -> Reply:
    """A DM that tells a player what someone else has done with a private roll of theirs."""
    if player.user_id in (NOBODY, ctx.user.user_id):
        return []
    closed = note(f"I could not send {player.name} a DM about that. Please tell them.")
    return [Dm(player.user_id, cards.for_player(card, ctx.channel.id), if_closed=closed)]


def replacing(reply: Reply) -> Reply:
    """A reply that takes the place of the pressed card: an edit if it can be, or a fresh card."""
    match reply:
        case [Say(card)]:
            return [Live(card)]
    return [Retire(), *reply]


def is_gm_of(ctx: Context, visibility: Visibility, gm_id: int | None) -> bool:
    """Whether the caller is the seated GM, and a roll is public or was rolled under them."""
    return ctx.is_gm and (visibility is Visibility.PUBLIC or gm_id == ctx.gm_id)


def require_visible(ctx: Context, entry: Entry) -> None:
    """Refuse whoever may not see a logged check's result."""
    if entry.visibility is Visibility.PUBLIC or is_gm_of(ctx, entry.visibility, entry.gm_id):
        return
    if entry.visibility is Visibility.BLIND:
        raise Refusal("Only the GM who was given a blind check can take it further.")
    if entry.by_gm or entry.user_id != ctx.user.user_id:
        raise Refusal("Only the GM who was given a private check can take it further.")


def require_roller(ctx: Context, check: LoggedCheck, to: str) -> None:
    """Refuse all but a check's player and the GM. With the seat empty, it is the player's alone."""
    entry = check.entry
    if entry.user_id != ctx.user.user_id and not is_gm_of(ctx, entry.visibility, entry.gm_id):
        raise Refusal(f"Only {check.tried.task.doing.player.name} or the GM can {to}.")


async def standing_check(ctx: Context, origin: int) -> LoggedCheck:
    """The check behind a button, unless it has been pushed, retried, amended or chained since."""
    check = await logged_check(ctx, origin)
    require_visible(ctx, check.entry)
    if await log.follower(ctx.db, origin):
        raise Refusal(OUT_OF_DATE)
    return check

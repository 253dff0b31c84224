"""The GM's private cards: GM view on the clock, and the pages of /gm secrets."""

from dataclasses import dataclass, replace
from itertools import product

from bot.cards import log as log_cards
from bot.cards import secrets as secret_cards
from bot.cards.card import Button, Card, Tone
from bot.interactions.context import Context
from bot.models.actions import ButtonId
from bot.models.entries import Entry, Kind
from bot.play.delve import timekeeping
from bot.play.delve.actions import OnPress
from bot.play.delve.cards import encounters, referee
from bot.play.rolls import publishing
from bot.play.seat import private_checks
from bot.store import clocks, log
from rules.dungeon.hidden_events import EventChange

_EARLIER_GM = "An earlier GM holds secrets here. They pass on only by `/gm transfer`."


class SeatAction(ButtonId):
    """The buttons of /gm secrets."""

    OLDER_SECRETS = "gm.older"


@dataclass(frozen=True)
class UnannouncedEncounter:
    """An encounter that the GM called while play does not pause, so that players saw no sign."""

    moment: int


Unseen = EventChange | UnannouncedEncounter
"""A change of which only the GM knows, and which is therefore undone in private."""


async def latest_unseen(ctx: Context) -> Unseen | None:
    """The change that the seated GM's next undo would take back, if players know nothing of it."""
    clock = ctx.channel.clock
    hidden, moment = clock.schedule.latest_change(ctx.gm_id), clock.latest_encounter
    if ctx.gm_id is None or moment is None or (hidden and hidden.moment > moment):
        return hidden
    public = await clocks.latest_change(ctx.db, ctx.channel)
    if public and public.interaction_id >= moment:
        return hidden
    # Any other encounter is logged beside a public entry, for its turn or its interruption.
    logged = {(entry.kind, entry.gm_id) for entry in await log.made_by(ctx.db, moment)}
    return UnannouncedEncounter(moment) if logged == {(Kind.ENCOUNTER, ctx.gm_id)} else hidden


async def secrets_page(ctx: Context, skip: int) -> Card:
    """A page of the caller's secret entries, with their secrets still in play."""
    channel, keeper_id, page = ctx.channel, ctx.viewer.keeper_id, log_cards.PAGE
    entries = await log.secrets(ctx.db, channel.id, keeper_id, page + 1, skip)
    older = SeatAction.OLDER_SECRETS.id(skip + page)
    card = log_cards.page("Your secrets", entries, older, "You hold no secret results here.")
    is_awaited = ctx.is_gm and timekeeping.lapse_holds(ctx, channel.clock).latest_hold is not None
    answers = _answers(ctx) if is_awaited else []
    in_play = encounters.running_secrets(channel.clock, keeper_id)
    buttons = [*answers, *card.buttons, *private_checks.buttons(entries[:page], ctx.user.user_id)]
    return replace(card, tone=Tone.SECRET, sections=[in_play], buttons=buttons)


async def clock_page(ctx: Context, origin: int = 0, attempt_origin: int = 0) -> Card:
    """The secrets behind a card, unanswered encounters, those in play, and the GM's buttons."""
    clock, keeper_id = ctx.channel.clock, ctx.viewer.keeper_id
    # Whether there has been a later encounter is itself a secret from a former GM.
    met = (clock.latest_encounter or 0, *clock.unanswered) if ctx.may_act_as_gm else ()
    wanted = {(attempt_origin, Kind.THIEF), *product(met, (Kind.ENCOUNTER, Kind.EVENT))}
    logged = await log.made_by(ctx.db, origin, attempt_origin, *met)
    behind = [
        entry
        for entry in (*reversed(logged), *ctx.entries)
        if entry.interaction_id == origin or (entry.interaction_id, entry.kind) in wanted
    ]
    entries = [entry for entry in behind if entry.audience.is_kept_by(ctx.viewer)]
    in_play = encounters.running_secrets(clock, keeper_id)
    if not (ctx.may_act_as_gm or entries or in_play.lines):
        raise publishing.gm_view_refusal(ctx)
    card = secret_cards.secrets(entries, f"For the GM · it is turn {clock.turn}")
    card = replace(card, sections=[in_play])
    if not ctx.may_act_as_gm:
        return card
    if _others_hold_secrets(ctx, behind):
        card = replace(card, lines=[*card.lines, _EARLIER_GM] if entries else [_EARLIER_GM])
    buttons, unseen = _answers(ctx), await latest_unseen(ctx)
    if change := await _next_undo(ctx, unseen):
        buttons.append(encounters.undo(ctx.channel.revision, unseen.moment if unseen else 0))
        card = replace(card, footer=f"Undo takes back {change}.")
    if ctx.is_gm and (timekeeping.is_refereed(ctx) or any(x.counts_turns for x in clock.attempts)):
        card = replace(card, sections=[referee.forecast(clock, keeper_id), in_play])
        # While play waits there is no Next turn, or a second tap could pass an encounter unread.
        if timekeeping.lapse_holds(ctx, clock).latest_hold is None:
            passing = referee.buttons(ctx.channel.id, clock, ctx.channel.moved, OnPress.EDIT)
            return replace(card, buttons=_in_rows(passing, buttons))
    return replace(card, buttons=_in_rows(buttons[:3], buttons[3:]))


def _in_rows(*rows: list[Button]) -> list[Button]:
    return [replace(button, row=number) for number, row in enumerate(rows) for button in row]


def _answers(ctx: Context) -> list[Button]:
    clock = timekeeping.lapse_holds(ctx, ctx.channel.clock)
    return encounters.gm_buttons(ctx.channel.id, clock, ctx.channel.moved)


async def _next_undo(ctx: Context, unseen: Unseen | None) -> str | None:
    if isinstance(unseen, UnannouncedEncounter):
        return "the encounter"
    if unseen:
        return f"a hidden event {'added' if unseen.added else 'removed'}"
    change = await clocks.latest_change(ctx.db, ctx.channel)
    return change.words if change else None


def _others_hold_secrets(ctx: Context, behind: list[Entry]) -> bool:
    """Whether another GM holds a secret that the whole table knows to exist.

    Anyone may claim an empty seat, so hidden events and unannounced encounters do not count.
    """
    clock = ctx.channel.clock
    owners = [timer.gm_id for timer in clock.timers] + [x.gm_id for x in clock.attempts]
    for entry in behind:
        is_roll = entry.kind in (Kind.THIEF, Kind.EXPLORE) and entry.audience.is_known
        is_cause = entry.kind in (Kind.ENCOUNTER, Kind.EVENT)
        if is_roll or (is_cause and entry.interaction_id == clock.latest_hold):
            owners.append(entry.gm_id)
    return any(owner not in (None, ctx.viewer.keeper_id) for owner in owners)

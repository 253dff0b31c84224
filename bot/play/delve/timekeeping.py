"""What every change to the clock shares: saving it, logging it, and telling the right people."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.cards.card import Card, note
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Live, Reply, Retire, Say, Whisper
from bot.models.entries import Kind, first_id_at
from bot.play.delve.actions import OnPress
from bot.play.delve.cards import clock as cards
from bot.play.delve.cards import encounters, referee, thief
from bot.play.delve.cards.clock_buttons import ClockView
from bot.play.tables.rolling import Wanderer, wandering_monsters
from bot.store import clocks, scenes
from bot.store.clocks import ChangeKind
from rules.audience import Audience
from rules.characters.supplies import Spent
from rules.dungeon.attempts import Attempt, Progress
from rules.dungeon.clock import Clock
from rules.dungeon.encounters import Encounter, Met
from rules.dungeon.passage import Dungeon, Passage
from rules.errors import Refusal
from rules.fight.fights import Fight, Game
from rules.player import Player
from rules.settings import Timekeeper
from rules.visibility import Visibility

# So that an absent GM cannot strand a table.
HOLD_LAPSES_AFTER = timedelta(days=1)
STALE = "That card is out of date, so nothing was changed. Here is how things stand."
ATTEMPT_BEGUN = "the start of an attempt"
DISMISSED = Edit(note("Done."))

Monsters = Mapping[int, Sequence[str]]
"""The lines that say what came, by the turn of each encounter."""


@dataclass(frozen=True)
class Report:
    """What the table is told of a change. A card with a result is not edited away afterwards."""

    lines: Sequence[str] = ()
    mention: Sequence[int] = ()
    has_result: bool = False
    has_news: bool = False


def dungeon(ctx: Context) -> Dungeon:
    """The settings, dice, moment and GM with which this interaction passes time."""
    return Dungeon(
        wandering=ctx.settings.wandering,
        pause_on_encounter=ctx.settings.pause_on_encounter,
        dice=ctx.dice,
        now=ctx.interaction_id,
        gm_id=ctx.gm_id,
        must_ask=is_refereed(ctx) and not ctx.is_gm,
    )


def is_refereed(ctx: Context) -> bool:
    """Whether only the GM passes time here."""
    return ctx.settings.clock is Timekeeper.GM and ctx.gm_id is not None


def lapse_holds(ctx: Context, clock: Clock) -> Clock:
    """The clock without the holds that have ended by themselves, which answers no encounter."""
    if clock.latest_hold is None:
        return clock
    pauses = ctx.settings.pause_on_encounter
    lapsed = clock.release(first_id_at(ctx.now - HOLD_LAPSES_AFTER) if pauses else None)
    return replace(lapsed, unanswered=clock.unanswered)


def release_holds(ctx: Context, clock: Clock) -> Clock:
    """The clock without the holds that end when this caller passes time."""
    return clock.release() if ctx.may_act_as_gm else lapse_holds(ctx, clock)


def require_answered(ctx: Context, held_at: int = 0) -> None:
    """Refuse a GM's button if play waits on a hold that is newer than its card's `held_at`."""
    if (lapse_holds(ctx, ctx.channel.clock).latest_hold or 0) > held_at:
        raise Refusal(
            "Play is waiting on an encounter that came after that card, so nothing was changed. "
            "Answer it from its own DM, or from GM view."
        )


def require_fresh_answer(ctx: Context, moved: int, held_at: int) -> None:
    """Refuse a Fight button once time has moved, unless play still waits on its encounter."""
    ctx.require_gm("call a fight")
    if moved != ctx.channel.moved and held_at != ctx.channel.clock.latest_hold:
        raise Refusal("Time has moved on, so nothing was changed. GM view has a fresh Fight.")
    require_answered(ctx, held_at)


def clock_view(ctx: Context, on_press: OnPress = OnPress.EDIT) -> ClockView:
    """The channel's clock as players may see it."""
    channel = ctx.channel
    return ClockView(
        clock=lapse_holds(ctx, channel.clock).seen(),
        revision=channel.revision,
        moved=channel.moved,
        interaction_id=ctx.interaction_id,
        rest_reminder=ctx.settings.rest_reminder,
        has_gm=ctx.gm_id is not None,
        on_press=on_press,
        is_refereed=is_refereed(ctx),
    )


def clock_card(ctx: Context, report: Report, *notes: str) -> Card:
    """The clock, under some notes and a report."""
    return cards.card(reporting(ctx, report), [*notes, *report.lines], report.mention)


def reporting(ctx: Context, report: Report) -> ClockView:
    """The clock as a card shows it, with buttons that keep what the report tells."""
    view = clock_view(ctx, OnPress.KEEP if report.has_result else OnPress.EDIT)
    return replace(view, has_news=report.has_news)


def after_press(card: Card, on_press: int) -> Reply:
    """Show a public card in answer to a button, treating the pressed card as its id asks."""
    if on_press == OnPress.EDIT:
        return [Live(card)]
    return [DISMISSED if on_press == OnPress.DISMISS else Retire(), Say(card)]


def announce(ctx: Context, *lines: str) -> Reply:
    """Post the clock under these lines."""
    return [Say(clock_card(ctx, Report(lines)))]


def stale(ctx: Context) -> Reply:
    """The private answer to a press that someone else got in ahead of."""
    return [Whisper(cards.card(clock_view(ctx, OnPress.DISMISS), [STALE]))]


async def save(ctx: Context, clock: Clock, change: str, spent: Sequence[Spent] = ()) -> None:
    """Save and log a change that passes no time. `change` is as in "a torch lit": no names."""
    await clocks.save(ctx.db, ctx.channel, clock, change, ctx.interaction_id, spent=spent)
    log_change(ctx, f"{change[0].upper()}{change[1:]}.")


def log_change(ctx: Context, *lines: str) -> None:
    """Log these lines in public, under the turn and the caller."""
    card = Card(f"Turn {ctx.channel.clock.turn}", lines, ctx.player.name)
    ctx.log(Kind.CLOCK, card, ctx.player)


async def advance(
    ctx: Context,
    passage: Passage,
    change: str,
    notes: Sequence[str] = (),
    *,
    shown_above: Attempt | None = None,
    undo_to: Clock | None = None,
    kind: ChangeKind | None = None,
) -> Report:
    """Save and log a passage, and report it. The report leaves out an attempt `shown_above` it."""
    before = ctx.channel.clock
    thieves = [attempt.player for attempt in freed(before, passage.clock)]
    monsters = await save_passage(ctx, passage, change, notes, undo_to, kind)
    lines = news(ctx, passage, shown_above.id if shown_above else None, monsters)
    if shown_above:
        thieves.append(shown_above.player)
        lines = [*set_down(before, passage.clock), *lines]
    # Only a turn's first request notifies the GM.
    is_asking = bool(passage.clock.requests) and not before.requests
    if is_refereed(ctx) and (is_asking or kind is ChangeKind.ATTEMPT):
        _brief_gm(ctx)
    return Report(
        lines=lines,
        mention=[*users_to_mention(ctx, passage, thieves), *(ctx.gm_ids if is_asking else ())],
        # With their DMs closed, the mention and the GM view on this card are all that a GM has.
        has_result=bool(passage.attempts_ended or monsters) or _has_paused(ctx, passage),
        # A light that burns low is shown as such for as long as it does.
        has_news=bool(set(lines) - set(cards.burning_low(passage.clock.lights))),
    )


def _brief_gm(ctx: Context) -> None:
    """Give the GM's DM the next turn's forecast and buttons, or the answers if play is waiting."""
    channel = ctx.channel
    clock = lapse_holds(ctx, channel.clock)
    ctx.gm_sections = [referee.forecast(clock, ctx.gm_ids[0])]
    if clock.latest_hold is None:
        ctx.gm_buttons = referee.buttons(channel.id, clock, channel.moved, OnPress.KEEP)
    else:
        ctx.gm_buttons = encounters.gm_buttons(channel.id, clock, channel.moved)


def set_down(before: Clock, after: Clock, why: str = "for this job") -> list[str]:
    """A line for each attempt that was in hand, and is now stopped."""
    at_work = {attempt.id for attempt in before.attempts if not attempt.stopped}
    stopped = (x.seen() for x in after.attempts if x.stopped and x.id in at_work)
    return [f"{thief.who(attempt)} is stopped {why}." for attempt in stopped]


def _has_paused(ctx: Context, passage: Passage) -> bool:
    """Whether this very change made play wait for the GM."""
    return passage.clock.latest_hold == ctx.interaction_id


async def save_passage(
    ctx: Context,
    passage: Passage,
    change: str,
    notes: Sequence[str] = (),
    undo_to: Clock | None = None,
    kind: ChangeKind | None = None,
) -> Monsters:
    """Save the time that passed, and log what happened in it, each part for those who may know.

    Returns the monsters that the table may be told of, which is none if a GM is seated.
    """
    clock, before = passage.clock, ctx.channel.clock
    wants_time = passage.passed or clock.requests != before.requests
    if ctx.channel.has_fight and wants_time and not ctx.may_act_as_gm:
        await _require_no_fight(ctx)
    if not passage.passed and clock.requests and before == replace(clock, requests=before.requests):
        # A request is nothing to undo.
        await clocks.save_unseen(ctx.db, ctx.channel, clock)
        return {}
    first_turn = before.turn + 1
    await clocks.save(
        ctx.db, ctx.channel, clock, change, ctx.interaction_id, undo_to, kind, passage.spent
    )
    if passage.passed:
        log_change(ctx, *cards.logged(passage.seen(False), clock.seen()), *notes)
        _log_timers(ctx, passage, first_turn)
    for attempt in passage.attempts_ended:
        log_ending(ctx, attempt)
    for attempt in passage.given_up:
        log_given_up(ctx, attempt)
    if quiet := [check for check in passage.checks if not check.encounter]:
        ctx.log(Kind.NO_ENCOUNTER, encounters.quiet(quiet), None, _for_the_gm(ctx))
    monsters = {}
    met = [(x, x.encounter) for x in passage.checks if x.encounter]
    for (check, encounter), what in zip(met, await wandering_monsters(ctx, len(met)), strict=True):
        log_encounter(ctx, check.turn, check.face, encounter, what)
        monsters[check.turn] = what.lines
    for turn, event in passage.events:
        card = Card(f"A hidden event on turn {turn}", heading=event.label)
        ctx.log(Kind.EVENT, card, event.author, Visibility.BLIND)
    if passage.interruptions:
        ctx.gm_buttons = encounters.gm_buttons(ctx.channel.id, clock, ctx.channel.moved)
    return monsters if ctx.gm_id is None else {}


async def _require_no_fight(ctx: Context) -> None:
    """Refuse to pass time during a B/X fight, unless it has lain idle for as long as a hold."""
    idle_before = first_id_at(ctx.now - HOLD_LAPSES_AFTER)
    for stored in await scenes.find(ctx.db, ctx.channel.id, Fight):
        if stored.scene.game is Game.OLD_SCHOOL and stored.interaction_id >= idle_before:
            raise Refusal("A fight is on, so no time passes until the GM ends it. /fight shows it.")


def log_encounter(
    ctx: Context, turn: int, face: int | None, encounter: Encounter, met: Wanderer
) -> None:
    """Log an encounter under the owner of the row that came up, so that erasure reaches it."""
    card = encounters.card(turn, face, encounter, met.lines)
    owner = Player(met.owner_id, "") if met.owner_id else None
    ctx.log(Kind.ENCOUNTER, card, owner, _for_the_gm(ctx), again=Met(encounter, met.row))


def _log_timers(ctx: Context, passage: Passage, first_turn: int) -> None:
    """Log each timer under whoever named it, and warn the GM a turn before a secret one ends.

    If the clock ran past that turn, they are told when it ended: a stop would warn the players too.
    """
    for timer in passage.timers_ended:
        turn = passage.ended_on[timer.id]
        card = Card(f"Ended on turn {turn}", heading=timer.label)
        ctx.log(Kind.TIMER, card, timer.player)
        if turn > first_turn and _is_ours(ctx, timer.gm_id):
            ctx.log(Kind.TIMER, card, timer.player, Visibility.BLIND)
    for timer in passage.clock.timers:
        if timer.left == 1 and _is_ours(ctx, timer.gm_id):
            ctx.log(Kind.TIMER, encounters.timer(timer), timer.player, Visibility.BLIND)


def log_ending(ctx: Context, attempt: Attempt) -> None:
    """Log how an attempt ended, as the table saw it."""
    # An open attempt's roll is logged with its cost, so only one cut short needs a second entry.
    if attempt.gm_id is not None or attempt.failed_by_gm:
        seen = attempt.seen()
        card = Card(thief.standing(seen), heading=thief.logged_heading(seen))
        ctx.log(Kind.THIEF, card, seen.player)


def log_given_up(ctx: Context, attempt: Attempt) -> None:
    card = Card("Given up", heading=thief.logged_heading(attempt.seen()))
    ctx.log(Kind.THIEF, card, attempt.player)


def _for_the_gm(ctx: Context) -> Visibility:
    return Visibility.PUBLIC if ctx.gm_id is None else Visibility.BLIND


def _is_ours(ctx: Context, gm_id: int | None) -> bool:
    """Whether this is a secret, and belongs to the GM who is seated now."""
    return gm_id is not None and Audience(Visibility.BLIND, keeper_id=gm_id).is_current(ctx.viewer)


def news(
    ctx: Context, passage: Passage, leaving_out: int | None = None, monsters: Monsters | None = None
) -> list[str]:
    """The lines that tell the table what happened in a passage."""
    seen = passage.seen(open_checks=ctx.gm_id is None)
    lines = [f"{thief.who(attempt.seen())}: given up." for attempt in passage.given_up]
    lines += cards.news(seen, passage.clock.seen(), leaving_out, monsters)
    # Held before this change, so the time that passed did nothing for them.
    idle = [x.seen() for x in passage.clock.held if x.held_at != ctx.interaction_id]
    return lines + cards.idle(idle) if passage.passed else lines


def users_to_mention(ctx: Context, passage: Passage, thieves: Iterable[Player] = ()) -> list[int]:
    """Whom to mention: each thief whose work ended, and the GM or the thieves who must act next.

    The GM is mentioned even for their own press. That posts a new card, where an edit would let
    a second tap pass the next turn and end the wait unread.
    """
    is_paused = _has_paused(ctx, passage)
    players = [*([] if is_paused else thieves), *(x.player for x in passage.attempts_ended)]
    others = [x.user_id for x in players if x.user_id != ctx.user.user_id]
    return [x for x in dict.fromkeys((*(ctx.gm_ids if is_paused else ()), *others)) if x]


def freed(before: Clock, after: Clock) -> list[Attempt]:
    """The attempts that were held, and are now running."""
    held = {attempt.id for attempt in before.held}
    return [x for x in after.attempts if x.id in held and x.progress is Progress.RUNNING]

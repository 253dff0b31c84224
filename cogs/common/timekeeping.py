"""What every change to the clock shares: saving it, logging it, and telling the right people."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.cards import clock as cards
from bot.cards import encounters, thief
from bot.cards.card import Card
from bot.entries import Kind, Visibility, first_id_at
from bot.messages import Reply, Say, Whisper
from bot.store import clocks
from bot.table import Table
from rules.dungeon.attempts import Attempt, Progress
from rules.dungeon.clock import Clock
from rules.dungeon.passage import Dungeon, Passage
from rules.player import Player

# So that an absent GM cannot strand a table.
HOLD_LAPSES_AFTER = timedelta(days=1)
STALE = "That card is out of date, so nothing was changed. Here is how things stand."
ATTEMPT_BEGUN = "the start of an attempt"


def dungeon(table: Table) -> Dungeon:
    settings = table.settings
    return Dungeon(
        settings.wandering, settings.pause_on_encounter, table.dice, table.interaction_id
    )


def ready_to_move(table: Table, clock: Clock) -> Clock:
    """The clock without the holds that end when this caller passes time."""
    if table.may_act_as_gm or not table.settings.pause_on_encounter:
        return clock.release()
    return clock.release(held_before=first_id_at(table.now - HOLD_LAPSES_AFTER))


def moment(table: Table) -> cards.Moment:
    channel = table.channel
    return cards.Moment(
        channel.clock.seen(),
        channel.revision,
        channel.moved,
        table.interaction_id,
        table.settings.rest_reminder,
        has_gm=table.gm_id is not None,
    )


async def save(table: Table, clock: Clock, change: str) -> None:
    """Save and log a change that passes no time. `change` is as in "a torch lit": no names."""
    await clocks.save(table.db, table.channel, clock, change)
    log_change(table, f"{change[0].upper()}{change[1:]}.")


def log_change(table: Table, *lines: str) -> None:
    card = Card(f"Turn {table.channel.clock.turn}", lines, table.player.name)
    table.log(Kind.CLOCK, card, table.player)


def announce(table: Table, *lines: str) -> Reply:
    return [Say(cards.card(moment(table), lines))]


def stale(table: Table) -> Reply:
    """For a press that someone else got in ahead of."""
    return [Whisper(cards.card(moment(table), [STALE]))]


async def save_passage(
    table: Table,
    passage: Passage,
    change: str,
    notes: Sequence[str] = (),
    undo_to: Clock | None = None,
) -> None:
    """Save the time that passed, and log what happened in it, each part for those who may know."""
    clock = passage.clock
    await clocks.save(table.db, table.channel, clock, change, undo_to)
    if passage.passed:
        log_change(table, *cards.logged(passage.seen(False), clock.seen()), *notes)
    for attempt in passage.attempts_ended:
        log_ending(table, attempt)
    secrecy = Visibility.PUBLIC if table.gm_id is None else Visibility.BLIND
    if quiet := [check for check in passage.checks if not check.encounter]:
        table.log(Kind.NO_ENCOUNTER, encounters.quiet(quiet), None, secrecy)
    for check in passage.checks:
        if check.encounter:
            found = encounters.card(check.turn, check.face, check.encounter)
            table.log(Kind.ENCOUNTER, found, None, secrecy)
    for timer in clock.timers:
        if passage.passed and timer.left == 1 and _is_ours(table, timer.gm_id):
            table.log(Kind.TIMER, encounters.timer(timer), timer.player, Visibility.BLIND)
    table.gm_buttons = encounters.let_them_continue(table.channel.id, clock)


def log_ending(table: Table, attempt: Attempt) -> None:
    seen = attempt.seen()
    # An open attempt's roll is logged with its cost, so only one cut short needs a second entry.
    if attempt.gm_id is not None or attempt.failed_by_gm:
        table.log(Kind.THIEF, Card(thief.standing(seen), heading=thief.heading(seen)), seen.player)
    if not attempt.reveal and not attempt.failed_by_gm and _is_ours(table, attempt.gm_id):
        card = Card(
            thief.fate(attempt), ["It is over. The thief was not told."], thief.heading(seen)
        )
        table.log(Kind.THIEF, card, seen.player, Visibility.BLIND)


def _is_ours(table: Table, gm_id: int | None) -> bool:
    """Whether this is a secret, and belongs to the GM who is seated now."""
    return gm_id is not None and gm_id == table.gm_id


def news(table: Table, passage: Passage, leaving_out: int | None = None) -> list[str]:
    seen = passage.seen(open_checks=table.gm_id is None)
    # Held before this change, so the time that passed did nothing for them.
    idle = [x.seen() for x in passage.clock.held if x.held_at != table.interaction_id]
    lines = cards.news(seen, passage.clock.seen(), leaving_out)
    return lines + cards.idle(idle) * bool(passage.passed)


def acts_next(table: Table, passage: Passage, thieves: Iterable[Player] = ()) -> list[int]:
    """Whom to mention: the GM if this held a thief, or else each thief who must now decide."""
    if any(attempt.held_at == table.interaction_id for attempt in passage.clock.attempts):
        waiting = [table.gm_id]
    else:
        waiting = [x.user_id for x in (*thieves, *(x.player for x in passage.attempts_ended))]
    return [
        user_id for user_id in dict.fromkeys(waiting) if user_id and user_id != table.user.user_id
    ]


def freed(before: Clock, after: Clock) -> list[Attempt]:
    """The attempts that were held, and are now running."""
    held = {attempt.id for attempt in before.held}
    return [x for x in after.attempts if x.id in held and x.progress is Progress.RUNNING]

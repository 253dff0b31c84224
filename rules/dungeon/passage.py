"""The passing of time. Commands, buttons, rests, attempts and camps all use `next_turn`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from rules.characters.supplies import Spent
from rules.dice import Dice
from rules.dungeon.attempts import Attempt, Progress, SeenAttempt
from rules.dungeon.clock import MAX_UNANSWERED, MINUTES_PER_TURN, Clock, Request, Wish
from rules.dungeon.encounters import Wandering, WanderingCheck
from rules.dungeon.hidden_events import HiddenEvent
from rules.dungeon.lights import Light
from rules.dungeon.thief import Unit
from rules.dungeon.timers import SeenTimer, Timer
from rules.errors import Refusal

MAX_TURNS_AT_ONCE = 144
# An hour up and about ends an interrupted camp.
_AWAKE_AFTER = 6
HELD = (
    "Waiting for the GM: something has interrupted the work. "
    "If the GM is away, you may go on after a day."
)


@dataclass(frozen=True)
class Dungeon:
    """The settings and dice with which time passes, the present moment, and the seated GM."""

    wandering: Wandering
    pause_on_encounter: bool
    dice: Dice
    now: int = 0
    gm_id: int | None = None
    must_ask: bool = False
    """Whether the GM keeps the clock and this is a player, who can only ask for a turn to pass."""


@dataclass(frozen=True)
class SeenPassage:
    """What players may know of the time that passed. `checks` is empty when a GM is seated."""

    asked: int
    passed: int
    lights_out: tuple[Light, ...]
    timers_ended: tuple[SeenTimer, ...]
    attempts_ended: tuple[SeenAttempt, ...]
    checks: tuple[WanderingCheck, ...]
    ended_on: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Passage:
    """The clock afterwards, and what happened on the way."""

    clock: Clock
    asked: int = 0
    passed: int = 0
    lights_out: tuple[Light, ...] = ()
    timers_ended: tuple[Timer, ...] = ()
    attempts_ended: tuple[Attempt, ...] = ()
    checks: tuple[WanderingCheck, ...] = ()
    ended_on: Mapping[int, int] = field(default_factory=dict)
    """The turn on which each light, timer and attempt ended, by its id."""
    events: tuple[tuple[int, HiddenEvent], ...] = ()
    """The hidden events that came due, each after its turn."""
    given_up: tuple[Attempt, ...] = ()
    """The hiding and sneaking that a fight or a camp put an end to."""
    spent: tuple[Spent, ...] = ()

    @property
    def interruptions(self) -> int:
        """How many encounters and hidden events there were."""
        return len(self.events) + sum(check.encounter is not None for check in self.checks)

    def seen(self, open_checks: bool) -> SeenPassage:
        """What players may know of it. They see wandering checks only if `open_checks`."""
        return SeenPassage(
            self.asked,
            self.passed,
            self.lights_out,
            tuple(timer.seen() for timer in self.timers_ended),
            tuple(attempt.seen() for attempt in self.attempts_ended),
            self.checks if open_checks else (),
            self.ended_on,
        )

    def attempt(self, attempt_id: int) -> Attempt:
        """The attempt as it now stands, ended or not."""
        ended = (attempt for attempt in self.attempts_ended if attempt.id == attempt_id)
        return next(ended, None) or self.clock.attempt(attempt_id)


def pass_turns(
    clock: Clock, turns: int, dungeon: Dungeon, resting: bool = False, spare_light: bool = False
) -> Passage:
    """Pass up to `turns`, stopping early if the last light goes out or an interruption pauses play.

    With `spare_light` it stops a turn sooner, while there is still time to light another.
    """
    if dungeon.must_ask:
        return Passage(clock.with_request(Request(Wish.REST if resting else Wish.GO_ON)))
    passage = Passage(clock, asked=turns)
    for _ in range(min(turns, MAX_TURNS_AT_ONCE)):
        was_dark = passage.clock.dark
        passage = next_turn(passage, dungeon, resting)
        if dungeon.pause_on_encounter and passage.interruptions:
            break
        if (passage.clock.dark and not was_dark) or (spare_light and passage.clock.light_left == 1):
            break
    return passage


def next_turn(passage: Passage, dungeon: Dungeon, resting: bool) -> Passage:
    """The passage one turn longer, with that turn's wandering check and hidden events."""
    passage = _wear_down(passage, resting)
    clock = passage.clock
    schedule, due = clock.schedule.after_turn(dungeon.gm_id)
    clock = replace(clock, schedule=schedule)
    check = dungeon.wandering.check(clock.turn, dungeon.dice, clock.light_left > 0)
    return replace(
        passage,
        clock=interrupt(clock, dungeon) if due or (check and check.encounter) else clock,
        checks=(*passage.checks, check) if check else passage.checks,
        events=passage.events + tuple((clock.turn, event) for event in due),
    )


def forecast(clock: Clock) -> Passage:
    """What the GM's next turn would do to lights, timers and attempts. No die is rolled."""
    return _wear_down(Passage(clock.release()), resting=False)


def _wear_down(passage: Passage, resting: bool) -> Passage:
    """Take a turn off lights and timers, and spend it on each running attempt."""
    clock = passage.clock
    lights = [replace(x, left=x.left - 1) if x.lit and not x.endless else x for x in clock.lights]
    timers = [replace(x, left=x.left - 1) for x in clock.timers]
    worked = [x.after_turn() for x in clock.attempts]
    out = tuple(x for x in lights if not x.left)
    run_out = tuple(x for x in timers if not x.left)
    ended = tuple(x for x in worked if x.progress is Progress.ENDED)
    turn = clock.turn + 1
    finished: tuple[Light | Timer | Attempt, ...] = (*out, *run_out, *ended)
    return replace(
        passage,
        clock=replace(
            reduce(Clock.with_attempt, worked, clock),
            turn=turn,
            time=None if clock.time is None else clock.time + MINUTES_PER_TURN,
            since_rest=0 if resting else clock.since_rest + 1,
            since_latest_attempt=_shared_turns(clock),
            dark=not any(x.lit and x.left for x in lights) if out else clock.dark,
            lights=tuple(x for x in lights if x.left),
            burnt_out=clock.burnt_out if clock.dark else out,
            timers=tuple(x for x in timers if x.left),
            searchers=(),
            searching=(),
            requests=(),
            camp_left=clock.camp_left if clock.since_rest < _AWAKE_AFTER else 0,
        ),
        passed=passage.passed + 1,
        lights_out=passage.lights_out + out,
        timers_ended=passage.timers_ended + run_out,
        attempts_ended=passage.attempts_ended + ended,
        ended_on={**passage.ended_on, **{x.id: turn for x in finished}},
    )


def _shared_turns(clock: Clock) -> int | None:
    """`since_latest_attempt` a turn later. It ends with the first turn not spent on that work."""
    since = clock.since_latest_attempt
    if since is not None and any(x.counts_turns and x.spent == since for x in clock.attempts):
        return since + 1
    return None


def interrupt(clock: Clock, dungeon: Dungeon) -> Clock:
    """Note an encounter or a hidden event. If the table pauses for them, hold running attempts."""
    now = dungeon.now
    unanswered = tuple(dict.fromkeys((*clock.unanswered, now)))[-MAX_UNANSWERED:]
    clock = replace(clock, latest_encounter=now, unanswered=unanswered)
    if not dungeon.pause_on_encounter:
        return clock
    return replace(
        clock,
        waiting_since=None if dungeon.gm_id is None else now,
        attempts=tuple(
            replace(x, held_at=now) if x.progress is Progress.RUNNING else x for x in clock.attempts
        ),
    )


def break_off(clock: Clock) -> Passage:
    """Stop all work, for a fight or a camp. No time has passed yet."""
    return Passage(clock.stop_work(), given_up=tuple(x for x in clock.attempts if x.is_stealth))


def fight(clock: Clock, dungeon: Dungeon) -> Passage:
    """Stop every attempt, and pass the turn that a fight takes."""
    stopped = break_off(replace(clock.release(), fought_on=clock.turn + 1))
    return replace(pass_turns(stopped.clock, 1, dungeon), given_up=stopped.given_up)


def begin(clock: Clock, attempt_id: int, alongside: bool, dungeon: Dungeon) -> Passage:
    """Start a new attempt. One begun `alongside` has shared the latest one's turns and its hold."""
    attempt = clock.attempt(attempt_id)
    if not alongside or attempt.unit is not Unit.TURNS:
        if attempt.held_at is not None:
            return Passage(clock.resume(attempt))
        return work(clock, attempt_id, dungeon)
    if clock.since_latest_attempt is None:
        raise Refusal(
            "There is no earlier attempt to work alongside: it must have been worked on every "
            "turn from its start until now. Leave alongside out."
        )
    attempt = replace(attempt, stopped=False, held_at=clock.latest_hold)
    attempt = attempt.after(clock.since_latest_attempt)
    clock = clock.taking_up(attempt)
    if attempt.progress is not Progress.RUNNING or (attempt.gm_id is not None and attempt.spent):
        return _off_the_clock(clock, attempt)
    return work(clock.with_attempt(attempt), attempt_id, dungeon)


def work(clock: Clock, attempt_id: int, dungeon: Dungeon) -> Passage:
    """Go on with an attempt, stopped or not."""
    attempt = clock.attempt(attempt_id)
    if attempt.held_at is not None:
        raise Refusal(HELD if attempt.stopped else f"{HELD} You can still stop.")
    clock = clock.resume(attempt)
    attempt = clock.attempt(attempt_id)
    if attempt.held_at is not None:
        return Passage(clock)
    if attempt.unit is not Unit.TURNS:
        return _off_the_clock(clock, attempt.after(attempt.step))
    if dungeon.must_ask:
        return Passage(clock.with_request(Request(Wish.GO_ON, attempt_id)))
    return pass_turns(clock, attempt.step, dungeon, spare_light=True)


def _off_the_clock(clock: Clock, attempt: Attempt) -> Passage:
    ended = (attempt,) if attempt.progress is Progress.ENDED else ()
    return Passage(clock.with_attempt(attempt), attempts_ended=ended)

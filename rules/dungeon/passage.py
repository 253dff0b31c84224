"""The passing of time. Commands, buttons, rests and attempts all come through `pass_turns`."""

from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.dungeon.attempts import Attempt, Progress, SeenAttempt
from rules.dungeon.clock import Clock, Light, SeenTimer, Timer
from rules.dungeon.encounters import Wandering, WanderingCheck
from rules.dungeon.thief import Unit
from rules.errors import Refusal

MAX_TURNS_AT_ONCE = 144


@dataclass(frozen=True)
class Dungeon:
    """What time passes under: the table's rules, its dice, and a number for this moment."""

    wandering: Wandering
    pause_on_encounter: bool
    dice: Dice
    now: int = 0


@dataclass(frozen=True)
class SeenPassage:
    """What players may know of the time that passed. `checks` is empty when a GM is seated."""

    asked: int
    passed: int
    lights_out: tuple[Light, ...]
    timers_ended: tuple[SeenTimer, ...]
    attempts_ended: tuple[SeenAttempt, ...]
    checks: tuple[WanderingCheck, ...]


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

    def seen(self, open_checks: bool) -> SeenPassage:
        return SeenPassage(
            self.asked,
            self.passed,
            self.lights_out,
            tuple(timer.seen() for timer in self.timers_ended),
            tuple(attempt.seen() for attempt in self.attempts_ended),
            self.checks if open_checks else (),
        )

    def attempt(self, attempt_id: int) -> Attempt:
        """The attempt as it now stands, ended or not."""
        ended = (attempt for attempt in self.attempts_ended if attempt.id == attempt_id)
        return next(ended, None) or self.clock.attempt(attempt_id)


def pass_turns(clock: Clock, turns: int, dungeon: Dungeon, resting: bool = False) -> Passage:
    """Pass up to `turns`, stopping early if the last light goes out or an encounter pauses play."""
    passage = Passage(clock, asked=turns)
    for _ in range(min(turns, MAX_TURNS_AT_ONCE)):
        was_dark = passage.clock.dark
        passage = _one_turn(passage, resting)
        if check := dungeon.wandering.check(passage.clock.turn, dungeon.dice):
            passage = replace(passage, checks=(*passage.checks, check))
        if check and check.encounter:
            passage = replace(passage, clock=replace(passage.clock, latest_encounter=dungeon.now))
            if dungeon.pause_on_encounter:
                return replace(passage, clock=_hold(passage.clock, dungeon.now))
        if passage.clock.dark and not was_dark:
            break
    return passage


def _one_turn(passage: Passage, resting: bool) -> Passage:
    clock = passage.clock
    lights = [replace(x, left=x.left - 1) if x.lit else x for x in clock.lights]
    timers = [replace(x, left=x.left - 1) for x in clock.timers]
    attempts = [x.after(1) if x.counts_turns else x for x in clock.attempts]
    out = tuple(x for x in lights if not x.left)
    ended = tuple(x for x in attempts if x.progress is Progress.ENDED)
    since_attempt = clock.since_latest_attempt
    return replace(
        passage,
        clock=replace(
            clock,
            turn=clock.turn + 1,
            since_rest=0 if resting else clock.since_rest + 1,
            since_latest_attempt=None if since_attempt is None else since_attempt + 1,
            dark=not any(x.lit and x.left for x in lights) if out else clock.dark,
            lights=tuple(x for x in lights if x.left),
            timers=tuple(x for x in timers if x.left),
            attempts=tuple(x for x in attempts if x.progress is not Progress.ENDED),
        ),
        passed=passage.passed + 1,
        lights_out=passage.lights_out + out,
        timers_ended=passage.timers_ended + tuple(x for x in timers if not x.left),
        attempts_ended=passage.attempts_ended + ended,
    )


def _hold(clock: Clock, now: int) -> Clock:
    attempts = tuple(replace(x, held_at=now) if x.counts_turns else x for x in clock.attempts)
    return replace(clock, attempts=attempts)


def begin(clock: Clock, attempt_id: int, alongside: bool, dungeon: Dungeon) -> Passage:
    """Start a new attempt. One begun `alongside` has shared the latest one's turns and its hold."""
    attempt = clock.attempt(attempt_id)
    if not alongside or attempt.unit is not Unit.TURNS:
        return work(clock, attempt_id, dungeon)
    if clock.since_latest_attempt is None:
        raise Refusal("There is no earlier attempt here to work alongside. Leave alongside out.")
    held_at = max((held.held_at or 0 for held in clock.held), default=None)
    attempt = replace(attempt, stopped=False, held_at=held_at).after(clock.since_latest_attempt)
    if attempt.progress is not Progress.RUNNING or (attempt.gm_id is not None and attempt.spent):
        return _off_the_clock(clock, attempt)
    return work(clock.with_attempt(attempt), attempt_id, dungeon)


def work(clock: Clock, attempt_id: int, dungeon: Dungeon) -> Passage:
    """Go on with an attempt, stopped or not."""
    clock = clock.resume(clock.attempt(attempt_id))
    attempt = clock.attempt(attempt_id)
    if attempt.progress is Progress.HELD:
        raise Refusal(
            "Waiting for the GM: something has interrupted the work. You can still stop. "
            "If the GM is away, you may continue after a day."
        )
    if attempt.unit is Unit.TURNS:
        return pass_turns(clock, attempt.step, dungeon)
    return _off_the_clock(clock, attempt.after(attempt.step))


def _off_the_clock(clock: Clock, attempt: Attempt) -> Passage:
    ended = (attempt,) if attempt.progress is Progress.ENDED else ()
    return Passage(clock.with_attempt(attempt), attempts_ended=ended)

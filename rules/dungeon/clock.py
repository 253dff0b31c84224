"""The dungeon clock: the turn count and everything that it wears down."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from itertools import count
from typing import TypeVar

from rules.characters.supplies import Spent
from rules.dungeon.attempts import Attempt, FailedJob, Progress, SeenAttempt
from rules.dungeon.hidden_events import Schedule
from rules.dungeon.lights import Light, LightKind
from rules.dungeon.thief import Unit
from rules.dungeon.timers import SeenTimer, Timer
from rules.errors import Refusal
from rules.player import ERASED_PLAYER, NOBODY, Player, erased_text, new_owner

MINUTES_PER_TURN = 10
REST_DUE_AFTER = 5
MAX_LIGHTS = 25
MAX_TIMERS = 25
MAX_ATTEMPTS = 10
MAX_CHANNEL_ATTEMPTS = 40
MAX_FAILED_JOBS = 30
MAX_DURATION = 9999
MAX_UNANSWERED = 20


class Fatigue(Enum):
    """How badly the party needs the one turn in six that it must rest."""

    FRESH = "fresh"
    REST_DUE = "rest due"
    WEARY = "weary"


class Wish(Enum):
    """What a player would spend the next turn on."""

    GO_ON = "go on"
    REST = "rest"
    SEARCH = "search"


@dataclass(frozen=True)
class Request:
    """A player's wish for the GM to pass a turn, for the party or for one attempt."""

    wish: Wish
    attempt_id: int = 0


@dataclass(frozen=True)
class SeenClock:
    """All that a player may know of the clock. Public cards are drawn from this alone."""

    turn: int
    since_rest: int
    dark: bool
    lights: tuple[Light, ...]
    timers: tuple[SeenTimer, ...]
    attempts: tuple[SeenAttempt, ...]
    waiting: bool = False
    time: int | None = None
    to_relight: tuple[Light, ...] = ()
    requests: tuple[Request, ...] = ()
    camp_left: int = 0

    @property
    def current_attempts(self) -> tuple[SeenAttempt, ...]:
        """The attempts that the clock's card shows."""
        return tuple(attempt for attempt in self.attempts if not attempt.is_set_aside)

    @property
    def turns_until_rest(self) -> int:
        return REST_DUE_AFTER - self.since_rest

    @property
    def fatigue(self) -> Fatigue:
        if self.turns_until_rest > 0:
            return Fatigue.FRESH
        return Fatigue.WEARY if self.turns_until_rest < 0 else Fatigue.REST_DUE


@dataclass(frozen=True)
class Clock:
    """The turn count and all that is unfinished. Ids are never reused, so old buttons are safe.

    A moment is a number that rises with real time. `latest_encounter` is the moment of the last
    encounter or hidden event, kept here so that undo forgets it.
    """

    turn: int = 0
    since_rest: int = 0
    since_latest_attempt: int | None = None
    latest_encounter: int | None = None
    dark: bool = False
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    next_id: int = 1
    waiting_since: int | None = None
    """The moment at which play paused for the GM, until they act."""
    time: int | None = None
    """The day and hour, in minutes from the start of day 1, if the GM has set it."""
    burnt_out: tuple[Light, ...] = ()
    """The lights that went out on the last turn, or that left the party in the dark."""
    searchers: tuple[Player, ...] = ()
    """Those who spent the last turn searching."""
    searching: tuple[Player, ...] = ()
    """Those who have rolled their search for the turn that the GM has yet to pass."""
    failed_jobs: tuple[FailedJob, ...] = ()
    schedule: Schedule = field(default_factory=Schedule)
    requests: tuple[Request, ...] = ()
    """What players have asked of the GM since the last turn."""
    unanswered: tuple[int, ...] = ()
    """The moments of the encounters and hidden events that the GM has yet to answer."""
    camp_left: int = 0
    """The turns that an interrupted camp had still to run."""
    fought_on: int | None = None
    """The turn that the clock's Fight passed, so that End fight does not pass another."""
    spent: tuple[Spent, ...] = ()
    """The supplies that the latest change took, which undoing it gives back."""

    def seen(self) -> SeenClock:
        """The clock as players may know it."""
        return SeenClock(
            turn=self.turn,
            since_rest=self.since_rest,
            dark=self.dark,
            lights=self.lights,
            timers=tuple(timer.seen() for timer in self.timers),
            attempts=tuple(attempt.seen() for attempt in self.attempts),
            waiting=self.waiting_since is not None,
            time=self.time,
            to_relight=self.to_relight,
            requests=self.requests,
            camp_left=self.camp_left,
        )

    @property
    def light_left(self) -> int:
        """The turns until the last light goes out; 0 if none is lit."""
        return max((light.left for light in self.lights if light.lit), default=0)

    @property
    def to_relight(self) -> tuple[Light, ...]:
        """Each holder's failing or spent flame that has no successor; in the dark, doused ones."""
        lasting = {(x.kind, x.holder) for x in self.lights if x.lit and x.left > 1}
        failing = [*self.burnt_out, *(x for x in self.lights if x.on_last_turn)]
        by_holder = {(x.kind, x.holder): x for x in failing if x.kind.burns}
        doused = self.lights if self.dark else ()
        return (*doused, *(x for holder, x in by_holder.items() if holder not in lasting))

    def add_light(
        self,
        kind: LightKind,
        player: Player,
        turns: int | None = None,
        character_id: int | None = None,
    ) -> "Clock":
        """The clock with one more light. Magic with no `turns` shines for good."""
        if len(self.lights) >= MAX_LIGHTS:
            raise Refusal(f"A channel holds {MAX_LIGHTS} lights at most. Use /light remove first.")
        lasts = turns or kind.turns
        left = lasts or MAX_DURATION
        full = max(left, kind.turns)
        light = Light(
            self.next_id, kind, player, full, left, endless=not lasts, character_id=character_id
        )
        return replace(self, lights=(*self.lights, light), dark=False, next_id=self.next_id + 1)

    def relight(self, light: Light) -> "Clock":
        """Light a doused light again, refill a lantern, or give a torch's holder a new one."""
        if not light.lit:
            # It may be on its last turn, and under its old id a double tap would replace it too.
            relit = replace(light, id=self.next_id, lit=True)
            lights = tuple(relit if x.id == light.id else x for x in self.lights)
            return replace(self, lights=lights, dark=False, next_id=self.next_id + 1)
        lights = _without(self.lights, light) if light.kind is LightKind.LANTERN else self.lights
        clock = replace(self, lights=lights, burnt_out=_without(self.burnt_out, light))
        return clock.add_light(light.kind, light.player, character_id=light.character_id)

    def set_lit(self, light: Light, lit: bool) -> "Clock":
        lights = _swapped(self.lights, replace(light, lit=lit))
        return replace(self, lights=lights, dark=not any(each.lit for each in lights))

    def remove_light(self, light: Light) -> "Clock":
        """Stop tracking a light. Removing the only one is a correction, not a plunge into dark."""
        lights = _without(self.lights, light)
        return replace(self, lights=lights, dark=bool(lights) and not any(x.lit for x in lights))

    def add_timer(self, label: str, player: Player, turns: int, gm_id: int | None) -> "Clock":
        if len(self.timers) >= MAX_TIMERS:
            raise Refusal(f"A channel holds {MAX_TIMERS} timers at most. Use /timer remove first.")
        timer = Timer(self.next_id, label, player, turns, gm_id)
        return replace(self, timers=(*self.timers, timer), next_id=self.next_id + 1)

    def remove_timer(self, timer: Timer) -> "Clock":
        return replace(self, timers=_without(self.timers, timer))

    def with_request(self, request: Request) -> "Clock":
        return replace(self, requests=tuple(dict.fromkeys((*self.requests, request))))

    def set_like(self, other: "Clock") -> "Clock":
        """The clock with another's turn, hour, rest, lights and public timers for its own."""
        ids = count(self.next_id)
        lights = tuple(replace(x, id=next(ids)) for x in other.lights)
        public = [replace(x, id=next(ids)) for x in other.timers if x.gm_id is None]
        timers = (*(x for x in self.timers if x.gm_id is not None), *public)
        if len(timers) > MAX_TIMERS:
            raise Refusal(f"A channel holds {MAX_TIMERS} timers at most. Use /timer remove first.")
        return replace(
            self,
            turn=other.turn,
            time=other.time,
            since_rest=other.since_rest,
            dark=other.dark,
            lights=lights,
            burnt_out=tuple(replace(x, id=next(ids)) for x in other.burnt_out),
            timers=timers,
            searchers=(),
            next_id=next(ids),
        )

    def add_attempt(self, attempt: Attempt) -> tuple["Clock", Attempt]:
        """Note down an attempt, not yet begun. This is the state that undoing its start leaves."""
        if sum(x.player.user_id == attempt.player.user_id for x in self.attempts) >= MAX_ATTEMPTS:
            raise Refusal(
                f"A player has {MAX_ATTEMPTS} open attempts at most. "
                "Finish one with /thief resume, or give one up with /thief end."
            )
        if len(self.attempts) >= MAX_CHANNEL_ATTEMPTS:
            raise Refusal(
                f"A channel holds {MAX_CHANNEL_ATTEMPTS} open attempts at most. "
                "Their thieves or the GM can remove some with /thief end."
            )
        attempt = replace(attempt, id=self.next_id, stopped=True)
        return replace(self, attempts=(*self.attempts, attempt), next_id=self.next_id + 1), attempt

    def with_attempt(self, attempt: Attempt) -> "Clock":
        """The clock with this attempt brought up to date, or dropped if it has ended."""
        if attempt.progress is Progress.ENDED:
            return self.without_attempt(attempt)._noting_failure(attempt)
        return replace(self, attempts=_swapped(self.attempts, attempt))

    def without_attempt(self, attempt: Attempt) -> "Clock":
        return replace(self, attempts=_without(self.attempts, attempt))

    def _noting_failure(self, ended: Attempt) -> "Clock":
        if ended.success or not ended.label:
            return self
        failed = FailedJob(user_id=ended.player.user_id, key=ended.job_key, gm_id=ended.gm_id)
        return replace(self, failed_jobs=(*self.failed_jobs, failed)[-MAX_FAILED_JOBS:])

    def resume(self, attempt: Attempt) -> "Clock":
        """Set an attempt running. One with no time spent starts now, and so is the latest."""
        clock = self.taking_up(attempt)
        starts = attempt.stopped and not attempt.spent and attempt.unit is Unit.TURNS
        return replace(clock, since_latest_attempt=0) if starts else clock

    def taking_up(self, attempt: Attempt) -> "Clock":
        """The clock with an attempt no longer stopped.

        It is held while play waits. If it counts in turns, its thief stops any other job.
        """
        taken = replace(attempt, stopped=False, passed_over=False, idle=0)
        if attempt.stopped and attempt.held_at is None:
            taken = replace(taken, held_at=self.waiting_since)
        if attempt.unit is not Unit.TURNS:
            return self.with_attempt(taken)
        others = (replace(x, stopped=True) for x in self.attempts if x.player == attempt.player)
        return reduce(Clock.with_attempt, (*others, taken), self)

    def stop_work(self) -> "Clock":
        """The clock with stealth given up, and other attempts stopped with their rolls and time."""
        broken_off = (replace(x, stopped=True, failed_by_gm=x.is_stealth) for x in self.attempts)
        return reduce(Clock.with_attempt, broken_off, replace(self, requests=()))

    def attempt(self, attempt_id: int) -> Attempt:
        """The open attempt with this id. One that is over is refused."""
        for attempt in self.attempts:
            if attempt.id == attempt_id:
                return attempt
        raise Refusal("That attempt is over. /turn show lists the ones that are open.")

    @property
    def held(self) -> tuple[Attempt, ...]:
        """The attempts that an encounter interrupted, stopped since or not."""
        return tuple(attempt for attempt in self.attempts if attempt.held_at is not None)

    @property
    def latest_hold(self) -> int | None:
        """The moment of the newest interruption that the GM has not answered."""
        moments = (self.waiting_since, *(attempt.held_at for attempt in self.attempts))
        return max((moment for moment in moments if moment is not None), default=None)

    def release(self, held_before: int | None = None) -> "Clock":
        """End the wait for the GM and free held attempts: all, or those from before a moment."""
        clock = self
        if self.unanswered:
            later = (x for x in self.unanswered if held_before is not None and x >= held_before)
            clock = replace(clock, unanswered=tuple(later))
        if self.waiting_since is not None and (
            held_before is None or self.waiting_since < held_before
        ):
            clock = replace(clock, waiting_since=None)
        for attempt in self.held:
            if held_before is None or (attempt.held_at or 0) < held_before:
                clock = clock.with_attempt(replace(attempt, held_at=None))
        return clock

    def reset(self) -> "Clock":
        """An empty clock at turn 0."""
        return Clock(next_id=self.next_id)

    def rewound_to(self, earlier: "Clock") -> "Clock":
        """The earlier clock. An attempt begun since keeps its roll, with no time spent on it.

        Hidden changes made since are kept: they are another GM's, or they would be undone first.
        """
        begun_since = tuple(
            replace(attempt, spent=0, stopped=True, held_at=None, idle=0)
            for attempt in self.attempts
            if attempt.id >= earlier.next_id
        )
        replaced = {old_id for attempt in begun_since for old_id in attempt.replaces}
        attempts = tuple(x for x in earlier.attempts if x.id not in replaced) + begun_since
        schedule = reduce(Schedule.applied, self.schedule.changes, earlier.schedule)
        return replace(earlier, attempts=attempts, next_id=self.next_id, schedule=schedule)

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Clock":
        """The clock with one GM's secrets given to another."""

        def given(items: tuple[_Secret, ...]) -> tuple[_Secret, ...]:
            return tuple(replace(x, gm_id=new_owner(x.gm_id, old_gm_id, new_gm_id)) for x in items)

        return replace(
            self,
            timers=given(self.timers),
            attempts=given(self.attempts),
            failed_jobs=given(self.failed_jobs),
            schedule=self.schedule.handed_over(old_gm_id, new_gm_id),
        )

    def without_user(self, user_id: int) -> "Clock":
        """The clock with a user's id, names and labels taken off what is theirs."""

        def light(x: Light) -> Light:
            return replace(x, player=ERASED_PLAYER) if x.player.user_id == user_id else x

        def timer(x: Timer) -> Timer:
            erased = replace(x, player=ERASED_PLAYER, label=erased_text(x.label))
            return erased if x.player.user_id == user_id else x

        return replace(
            self,
            lights=tuple(map(light, self.lights)),
            burnt_out=tuple(map(light, self.burnt_out)),
            timers=tuple(map(timer, self.timers)),
            attempts=tuple(x.without_user(user_id) for x in self.attempts),
            searchers=tuple(x for x in self.searchers if x.user_id != user_id),
            searching=tuple(x for x in self.searching if x.user_id != user_id),
            failed_jobs=tuple(x for x in self.failed_jobs if x.user_id != user_id),
            schedule=self.schedule.without_user(user_id),
        ).handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        """A user's names and labels, but for hidden events that they have handed over."""
        named = [(x.player, "") for x in (*self.lights, *self.burnt_out)]
        named += [(x, "") for x in (*self.searchers, *self.searching)]
        named += [(x.player, x.label) for x in self.timers]
        named += [(x.author, x.label) for x in self.schedule.stored_for(user_id)]
        named += [text for attempt in self.attempts for text in attempt.texts()]
        return [{"name": x.name, "label": label} for x, label in named if x.user_id == user_id]


_Secret = TypeVar("_Secret", Timer, Attempt, FailedJob)
_Item = TypeVar("_Item", Light, Timer, Attempt)


def _swapped(items: tuple[_Item, ...], new: _Item) -> tuple[_Item, ...]:
    return tuple(new if item.id == new.id else item for item in items)


def _without(items: tuple[_Item, ...], gone: _Item) -> tuple[_Item, ...]:
    return tuple(item for item in items if item.id != gone.id)

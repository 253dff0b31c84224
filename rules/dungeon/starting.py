"""Beginning a thief's attempt: its roll, and what becomes of earlier attempts at the same job."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.dungeon import thief
from rules.dungeon.attempts import Attempt
from rules.dungeon.clock import Clock
from rules.dungeon.thief import Job, Unit
from rules.player import Player
from rules.text import folded


@dataclass(frozen=True)
class PlannedAttempt:
    """A thief's job that is ready to roll. Its fields mean what an `Attempt`'s do."""

    player: Player
    label: str
    job: Job
    unit: Unit
    alongside: bool = False
    entered: tuple[int, ...] = ()
    secret: bool = False
    reveal: bool = True
    skill_name: str = ""
    starter_id: int | None = None

    @property
    def skill_title(self) -> str:
        return self.skill_name or self.job.skill.value

    @property
    def moves_clock(self) -> bool:
        return self.job.takes_time and self.unit is Unit.TURNS

    def ends_at_once(self, must_wait: bool) -> bool:
        """Whether the roll is all there is to it, so that the clock need not keep it."""
        return not self.job.takes_time or not (self.secret or self.moves_clock or must_wait)

    def roll(self, dice: Dice, origin: int, gm_id: int | None) -> Attempt:
        """Roll it, in secret if there is a `gm_id`. No time is spent yet."""
        outcome = thief.roll(self.job, dice, self.entered)
        secret = gm_id is not None
        return Attempt(
            origin=origin,
            player=self.player,
            outcome=outcome,
            ends_on=thief.secret_ending(outcome, self.reveal, dice) if secret else outcome.turns,
            label=self.label,
            unit=self.unit,
            gm_id=gm_id,
            reveal=self.reveal,
            skill_name=self.skill_name,
            starter_id=self.starter_id,
        )

    def is_same_job(self, attempt: Attempt) -> bool:
        """Whether an attempt at this skill is by the same thief, under the same label."""
        return attempt.player == self.player and folded(attempt.label) == folded(self.label)


def unfinished(clock: Clock, planned: PlannedAttempt) -> list[Attempt]:
    """The same user's open attempts at the same skill, under whatever name or label."""
    return [
        attempt
        for attempt in clock.attempts
        if attempt.player.user_id == planned.player.user_id
        and (attempt.skill, attempt.skill_name) == (planned.job.skill, planned.skill_name)
    ]


def to_resume(clock: Clock, planned: PlannedAttempt) -> Attempt | None:
    """The attempt that the player may have meant to go on with, so as not to roll by accident."""
    earlier = unfinished(clock, planned)[::-1]
    same_job = (x for x in earlier if planned.is_same_job(x))
    stopped = (x for x in earlier if x.stopped and not x.passed_over)
    return next(same_job, None) or next(stopped, None)


def has_failed(clock: Clock, attempt: Attempt, gm_id: int | None) -> bool:
    """Whether, as far as this GM may know, the thief has already failed this labelled job."""
    job = (attempt.player.user_id, attempt.job_key)
    return any((x.user_id, x.key) == job and x.gm_id in (None, gm_id) for x in clock.failed_jobs)


def note_attempt(
    clock: Clock, planned: PlannedAttempt, attempt: Attempt, replaced: Sequence[Attempt]
) -> tuple[Clock, Attempt]:
    """Put a rolled attempt on the clock, not yet begun, in place of those `replaced`.

    It takes over their hold, or its thief's on another job, so a new roll is no way round one.
    """
    busy = [x for x in clock.held if x.player == attempt.player and planned.job.takes_time]
    holds = [x.held_at for x in (*replaced, *busy) if x.held_at is not None]
    for old in replaced:
        clock = clock.without_attempt(old)
    for other in unfinished(clock, planned):
        clock = clock.with_attempt(replace(other, passed_over=other.stopped))
    old_ids = tuple(old_id for old in replaced for old_id in (*old.replaces, old.id))
    return clock.add_attempt(replace(attempt, held_at=max(holds, default=None), replaces=old_ids))

"""A thief's attempt while it takes its time."""

from dataclasses import dataclass, replace
from enum import Enum

from rules.dungeon.skills import Skill
from rules.dungeon.thief import Outcome, Unit
from rules.player import Player


class Progress(Enum):
    RUNNING = "running"
    HELD = "held"
    STOPPED = "stopped"
    ENDED = "ended"


@dataclass(frozen=True)
class SeenAttempt:
    """All that a player may know of an attempt. Public cards are drawn from this alone."""

    id: int
    origin: int
    player: Player
    skill: Skill
    label: str
    unit: Unit
    spent: int
    progress: Progress
    open_roll: Outcome | None
    success: bool | None


@dataclass(frozen=True)
class Attempt:
    """A roll, and how much of its cost has been paid.

    It is secret if it has a `gm_id`. `origin` is the number under which its roll was logged, and
    `held_at` the moment at which an encounter interrupted it. It is `passed_over` once its thief
    has chosen a fresh roll instead.
    """

    origin: int
    player: Player
    outcome: Outcome
    ends_on: int
    label: str = ""
    unit: Unit = Unit.TURNS
    gm_id: int | None = None
    reveal: bool = True
    id: int = 0
    spent: int = 0
    stopped: bool = False
    held_at: int | None = None
    failed_by_gm: bool = False
    passed_over: bool = False

    @property
    def skill(self) -> Skill:
        return self.outcome.job.skill

    @property
    def progress(self) -> Progress:
        if self.failed_by_gm or self.spent >= self.ends_on:
            return Progress.ENDED
        if self.stopped:
            return Progress.STOPPED
        return Progress.RUNNING if self.held_at is None else Progress.HELD

    @property
    def success(self) -> bool:
        return self.outcome.success and not self.failed_by_gm

    @property
    def counts_turns(self) -> bool:
        """Whether a turn that passes now is spent on this attempt."""
        return self.progress is Progress.RUNNING and self.unit is Unit.TURNS

    @property
    def step(self) -> int:
        """How much time one go takes: a turn in secret, all that is left in the open."""
        return self.ends_on - self.spent if self.gm_id is None else 1

    def after(self, time: int) -> "Attempt":
        return replace(self, spent=min(self.spent + time, self.ends_on))

    def seen(self) -> SeenAttempt:
        told = self.progress is Progress.ENDED and self.reveal
        return SeenAttempt(
            id=self.id,
            origin=self.origin,
            player=self.player,
            skill=self.skill,
            label=self.label,
            unit=self.unit,
            spent=self.spent,
            progress=self.progress,
            open_roll=self.outcome if self.gm_id is None else None,
            success=self.success if told else None,
        )

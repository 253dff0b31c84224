"""A thief's attempt while it takes its time."""

import zlib
from dataclasses import dataclass, replace
from enum import Enum

from rules.dungeon.skills import Skill
from rules.dungeon.thief import Outcome, Unit
from rules.player import ERASED_PLAYER, NOBODY, Player, erased_text
from rules.text import folded

SET_ASIDE_AFTER = 6


class Progress(Enum):
    """How an attempt stands. The GM's attention holds one, and its thief stops one."""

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
    skill_name: str = ""
    by_gm: bool = False
    takes_time: bool = True
    is_set_aside: bool = False
    """Whether it has been stopped for so long that the clock's card leaves it out."""

    @property
    def skill_title(self) -> str:
        return self.skill_name or self.skill.value

    @property
    def moves_clock(self) -> bool:
        return self.takes_time and self.unit is Unit.TURNS


@dataclass(frozen=True)
class FailedJob:
    """A labelled job that a user's thief has failed. It is a secret if it has a `gm_id`."""

    user_id: int
    key: int
    gm_id: int | None


@dataclass(frozen=True)
class Attempt:
    """A roll, and how much of its cost has been paid.

    It is secret if it has a `gm_id`. `origin` is the number under which its roll was logged, and
    `held_at` the moment at which an encounter interrupted it. It is `passed_over` once its thief
    has turned to another job at the same skill.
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
    skill_name: str = ""
    """The name on the sheet, for a skill that no table lists."""
    starter_id: int | None = None
    """The GM who began it for a player, and so typed its label."""
    replaces: tuple[int, ...] = ()
    """The ids of the attempts that this fresh roll took the place of."""
    idle: int = 0
    """The turns since it was stopped, counted only until it is set aside."""

    @property
    def skill(self) -> Skill:
        return self.outcome.job.skill

    @property
    def job_key(self) -> int:
        """A checksum of the thief, skill and label, to recognise a job without keeping its text."""
        parts = (self.player.name, self.skill_name or self.skill.value, self.label)
        return zlib.crc32("\n".join(map(folded, parts)).encode())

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
    def is_stealth(self) -> bool:
        """Whether it is hiding or sneaking, which cannot be taken up after a fight or a camp."""
        return self.skill in (Skill.HIDE_IN_SHADOWS, Skill.MOVE_SILENTLY)

    @property
    def step(self) -> int:
        """How much time one go takes: a turn in secret, all that is left in the open."""
        return self.ends_on - self.spent if self.gm_id is None else 1

    def after(self, time: int) -> "Attempt":
        """The attempt with this much more time spent on it."""
        return replace(self, spent=min(self.spent + time, self.ends_on))

    def after_turn(self) -> "Attempt":
        """The attempt a turn later, whether or not that turn was spent on it."""
        if self.stopped:
            return replace(self, idle=min(self.idle + 1, SET_ASIDE_AFTER))
        return self.after(1) if self.counts_turns else self

    def without_user(self, user_id: int) -> "Attempt":
        """The attempt without this user's id, name and typed text."""
        attempt = self
        if self.starter_id == user_id:
            attempt = replace(attempt, starter_id=NOBODY, label=erased_text(self.label))
        if self.player.user_id == user_id:
            label = erased_text(self.label)
            attempt = replace(attempt, player=ERASED_PLAYER, label=label, skill_name="")
        return attempt

    def texts(self) -> list[tuple[Player, str]]:
        """Its label and any skill's name, each with those whose it is."""
        texts = [(self.player, self.label)]
        if self.skill_name:
            texts.append((self.player, self.skill_name))
        if self.starter_id is not None and self.label:
            texts.append((Player(self.starter_id, ""), self.label))
        return texts

    def seen(self) -> SeenAttempt:
        """The attempt as players may know it."""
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
            skill_name=self.skill_name,
            by_gm=self.starter_id is not None,
            takes_time=self.outcome.job.takes_time,
            is_set_aside=self.idle >= SET_ASIDE_AFTER,
        )

"""Traveller play that outlasts one command: chains, contests and called checks."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.interactions.context import Context
from bot.play.rolls.roll import known_user_data
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck, unnamed
from bot.store.scenes import stored_scene
from rules.audience import Audience
from rules.player import ERASED_PLAYER, NOBODY, Player, erased_text, new_owner
from rules.traveller.chains import ChainRule, Link
from rules.traveller.checks import Check
from rules.traveller.opposed import Method, Opposed
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility


@dataclass(frozen=True)
class Step:
    """One check in a chain, with whose it is."""

    task: PreparedCheck
    link: Link
    origin: int
    """The interaction that added it."""
    call_id: int | None = None
    """The call that it answers."""

    def without_user(self, user_id: int) -> "Step":
        link = replace(self.link, result=self.task.result_without(user_id, self.link.result))
        return replace(self, task=self.task.without_user(user_id), link=link)


@dataclass(frozen=True)
class Outline:
    """All that a player may know of a blind chain: who rolled, and whether as a helper."""

    label: str
    steps: tuple[tuple[RollSubject, bool], ...]


@stored_scene("chain", lasting=True)
@dataclass(frozen=True)
class Chain:
    """An open task chain. `player` opened it, and `gm_id` keeps its secrets."""

    player: Player
    label: str
    rule: ChainRule
    visibility: Visibility
    gm_id: int | None
    steps: tuple[Step, ...] = ()
    origin: int = 0
    """The interaction that opened it."""
    from_seat: bool = False
    """Whether `player` opened it as a co-GM."""

    @property
    def audience(self) -> Audience:
        return Audience(self.visibility, self.player.user_id, self.gm_id, from_seat=self.from_seat)

    @property
    def links(self) -> list[Link]:
        return [step.link for step in self.steps]

    def outline(self) -> Outline:
        """The chain without any of its results or skills."""
        steps = tuple((x.task.subject.seen(), x.link.helper) for x in self.steps)
        return Outline(self.label, steps)

    def without_user(self, user_id: int) -> "Chain":
        chain = replace(self, steps=tuple(x.without_user(user_id) for x in self.steps))
        if self.player.user_id == user_id:
            chain = replace(chain, player=ERASED_PLAYER, label=erased_text(self.label))
        return chain.handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        links = known_user_data((x.task for x in self.steps), self.audience, user_id)
        own = {"name": self.player.name, "label": self.label}
        return [own, *links] if self.player.user_id == user_id else links

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Chain":
        return replace(self, gm_id=new_owner(self.gm_id, old_gm_id, new_gm_id))


@stored_scene("pending link")
@dataclass(frozen=True)
class PendingLink:
    """A link that waits to hear whether it belongs to `chain_id` or to another chain."""

    task: PreparedCheck
    chain_id: int
    helper: bool
    hinder: bool
    visibility: Visibility
    """How secret a new chain for it must be."""

    def without_user(self, user_id: int) -> "PendingLink | None":
        return None if self.task.is_of(user_id) or user_id in self.task.subject.authors else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return known_user_data([self.task], Audience(Visibility.PRIVATE), user_id)

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "PendingLink":
        return self


@stored_scene("contest")
@dataclass(frozen=True)
class Contest:
    """An opposed check. Until its first round, the opponent's task holds only who they are."""

    challenger: PreparedCheck
    opponent: PreparedCheck
    method: Method
    visibility: Visibility = Visibility.PUBLIC
    gm_id: int | None = None
    rounds: int = 0
    latest: Opposed | None = None
    """The results of the latest round, for Amend."""
    against_npc: bool = False
    """Whether the opponent is played by whoever rolled for the challenger."""
    opposes: int = 0
    """The interaction that logged the lone check which its first round took up, if one did."""
    is_second_try: bool = False
    """Whether its opponent had already rolled against that check."""
    asked: CheckRequest | None = None
    """The terms that the challenger typed for the opponent, until it is answered."""

    @property
    def tasks(self) -> tuple[PreparedCheck, PreparedCheck]:
        return self.challenger, self.opponent

    @property
    def audience(self) -> Audience:
        by_gm, subject = any(task.subject.by_gm for task in self.tasks), self.challenger.subject
        return Audience(
            self.visibility, subject.player.user_id, self.gm_id, by_gm, subject.from_seat
        )

    def without_user(self, user_id: int) -> "Contest":
        latest = self.latest and replace(
            self.latest,
            challenger=self.challenger.result_without(user_id, self.latest.challenger),
            opponent=self.opponent.result_without(user_id, self.latest.opponent),
        )
        challenger, opponent = (x.without_user(user_id) for x in self.tasks)
        contest = replace(
            self,
            challenger=challenger,
            opponent=opponent,
            latest=latest,
            asked=None if self.challenger.is_of(user_id) else self.asked,
        )
        return contest.handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        typed = (
            [{"skill": self.asked.skill}] if self.asked and self.challenger.is_of(user_id) else []
        )
        return known_user_data(self.tasks, self.audience, user_id) + typed

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Contest":
        return replace(self, gm_id=new_owner(self.gm_id, old_gm_id, new_gm_id))


@dataclass(frozen=True)
class SeenCall:
    """All that the table may know of a call whose results are secret."""

    player: Player | None
    skill: str
    characteristic: str
    label: str
    check: Check | None
    answered: tuple[RollSubject, ...]
    closed: bool


@stored_scene("call")
@dataclass(frozen=True)
class Call:
    """A check that the GM called for, of one `player` or of all."""

    player: Player | None
    skill: str
    characteristic: str
    label: str
    check: Check
    visibility: Visibility
    gm_id: int | None
    answers: tuple[RolledCheck, ...] = ()
    closed: bool = False
    caller_id: int | None = None
    """Who typed the call. Format 1 did not say, so such a call's text goes with any erasure."""
    chain_id: int | None = None
    """The chain that the answers join."""

    @property
    def audience(self) -> Audience:
        return Audience(self.visibility, keeper_id=self.gm_id)

    @property
    def known_answers(self) -> list[RolledCheck]:
        """The answers that the table knows to have been rolled."""
        return [x for x in self.answers if x.task.audience_in(self.audience).is_known_to_roller]

    def seen(self) -> SeenCall:
        """The call without its results. A blind one is without its terms too."""
        return SeenCall(
            self.player,
            self.skill,
            self.characteristic,
            self.label,
            check=self.check if self.audience.is_shown_to_roller else None,
            answered=tuple(x.task.subject.seen() for x in self.known_answers),
            closed=self.closed,
        )

    def without_user(self, user_id: int) -> "Call":
        call = replace(self, answers=tuple(x.without_user(user_id) for x in self.answers))
        if self.player and self.player.user_id == user_id:
            call = replace(call, player=ERASED_PLAYER)
        if self.caller_id in (user_id, None):
            call = call._without_typed_text()
        return call.handed_over(user_id, NOBODY)

    def _without_typed_text(self) -> "Call":
        label = erased_text(self.label)
        answers = tuple(
            replace(
                x,
                task=replace(
                    x.task,
                    subject=replace(x.task.subject, skill="", label=label),
                    check=unnamed(x.task.check),
                ),
                result=replace(x.result, check=unnamed(x.result.check)),
            )
            for x in self.answers
        )
        check = unnamed(self.check)
        return replace(self, skill="", label=label, check=check, answers=answers, caller_id=NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        tasks = [x.task for x in self.answers]
        found = known_user_data(tasks, self.audience, user_id)
        if self.player and self.player.user_id == user_id:
            found.append({"name": self.player.name})
        if self.caller_id == user_id:
            found.append({"skill": self.skill, "label": self.label})
        return found

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Call":
        return replace(self, gm_id=new_owner(self.gm_id, old_gm_id, new_gm_id))


_Scene = TypeVar("_Scene", Chain, Contest, Call)


def carried_on(ctx: Context, scene: _Scene) -> _Scene:
    """A scene that is to take another roll. One begun with the seat empty gains its keeper."""
    ctx.require_same_gm(scene.audience)
    return replace(scene, gm_id=ctx.secret_owner(scene.visibility))

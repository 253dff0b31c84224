"""Checks or initiative for a group, or one roller against a group: as stored, and in words."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.cards.card import Card
from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.play.characters.actors import party_members
from bot.play.characters.party import whole_party
from bot.play.rolls import group_cards
from bot.play.rolls.cards import modifier_list
from bot.play.rolls.groups import GroupRoll, MemberRoll
from bot.play.rolls.publishing import LogItem
from bot.play.traveller.cards import checks
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.tasks import member_task
from bot.store.scenes import stored_scene
from rules.dice import Thrown
from rules.text import minus, percent, signed
from rules.traveller.amending import amend
from rules.traveller.checks import Result, roll
from rules.traveller.groups import best_first
from rules.traveller.opposed import Method, Verdict, same_target, verdict
from rules.traveller.requests import CheckRequest


@stored_scene("group")
@dataclass(frozen=True)
class CheckGroup(GroupRoll):
    """A group's checks, in the order rolled, the opponents last."""

    rolls: tuple[RolledCheck, ...]
    opponents: int = 0
    """How many of `rolls` were named after "vs"."""
    is_initiative: bool = False
    party_request: CheckRequest | None = None
    """What was asked of the party, if it is one of the sides, for whoever joins before Again."""
    party_opposes: bool = False

    @property
    def kind(self) -> Kind:
        return Kind.OPPOSED if self.opponents else Kind.CHECK

    @property
    def sides(self) -> Sequence[Sequence[RolledCheck]]:
        split = len(self.rolls) - self.opponents
        return [side for side in (self.rolls[:split], self.rolls[split:]) if side]

    @property
    def owns_target(self) -> bool:
        return not self.is_initiative

    @property
    def lone_place(self) -> int | None:
        """The index of the one roll that each of the rest opposes; None if there is no contest."""
        if not self.opponents:
            return None
        return 0 if len(self.sides[0]) == 1 else len(self.rolls) - 1

    def rolled(self, ctx: Context, sides: Sequence[Sequence[PreparedCheck]]) -> Self:
        opponents = [_with_target(task, sides[0][0]) for side in sides[1:] for task in side]
        always = opponents or self.is_initiative
        rolls = tuple(
            RolledCheck(x, roll(x.check, ctx.dice)) if always else RolledCheck.of(ctx, x)
            for x in (*sides[0], *opponents)
        )
        return replace(self, rolls=rolls, opponents=len(opponents))

    async def with_party(
        self, ctx: Context, sides: list[list[PreparedCheck]]
    ) -> tuple[list[list[PreparedCheck]], list[str]]:
        if self.party_request is None:
            return sides, []
        party = whole_party(ctx, await party_members(ctx), travellers_only=True)
        first, earlier = sides[0][0], {x.subject.id: x for x in sides[self.party_opposes]}
        tasks = [
            earlier.get(x.id)
            or await member_task(ctx, self.party_request, x, self.visibility, self.is_initiative)
            for x in party.actors
        ]
        sides[self.party_opposes] = [_with_target(task, first) for task in tasks]
        return sides, party.left_out

    def with_amended(
        self, ctx: Context, place: int, roll: RolledCheck
    ) -> tuple[Self, dict[int, Thrown]]:
        """A group has one difficulty, so a new one is everyone's."""
        group, thrown = super().with_amended(ctx, place, roll)
        rolls = list(group.rolls)
        for index, other in enumerate(rolls):
            if other.task.check.target != roll.task.check.target:
                task = _with_target(other.task, roll.task)
                moved = amend(other.result, other.task.check, task.check, ctx.dice)
                rolls[index], thrown[index] = RolledCheck(task, moved.result), moved.thrown
        group, verbs = replace(group, rolls=tuple(rolls)), {x.place: x.verb for x in self.members()}
        return group, {x.place: () for x in group.members() if x.verb != verbs[x.place]} | thrown

    def typists_entry(self, ctx: Context, item: LogItem, places: Collection[int]) -> LogItem:
        """With a `check_id` and no Effect, it stops `+effect` from taking an older check's."""
        if self.is_initiative:
            return replace(item, card=replace(item.card, title="Initiative")) if places else item
        if self.lone_place == 0 and 0 in places:
            effect, roller_id = self.rolls[0].result.effect, self.rolls[0].task.subject.id
            return replace(item, effect=effect, check_id=self.origin, character_id=roller_id)
        return replace(item, check_id=self.origin) if self.origin == ctx.interaction_id else item

    def card(self) -> Card:
        rolls = self.members()
        if (lone := self.lone_place) is not None:
            # The title says how the lone roller did.
            rolls[0] = replace(rolls[0], outcome=_effect(self.rolls[lone].result), verb="")
        return group_cards.card(self, _title(self), rolls)

    def members(self) -> list[MemberRoll]:
        """Best first. One who rolls against the rest comes before them."""
        ranked = best_first([(place, x.result) for place, x in enumerate(self.rolls)])
        if (lone := self.lone_place) is None:
            words = _initiative if self.is_initiative else checks.outcome
            return [self._member(place, words(result)) for place, result in ranked]
        verdicts = _verdicts(self, lone)
        outcome = dotted(_ties(verdicts), _effect(self.rolls[lone].result))
        found = [self._member(lone, outcome, f"beats {_share(verdicts, Verdict.LOSE)}")]
        for place, result in (x for x in ranked if x[0] != lone):
            verb = {Verdict.WIN: "wins", Verdict.LOSE: "loses"}.get(verdicts[place], "")
            found.append(
                self._member(place, dotted(None if verb else "Tie", _effect(result)), verb)
            )
        return found

    def _member(self, place: int, outcome: str, verb: str = "") -> MemberRoll:
        rolled = self.rolls[place]
        working, difficulty = _working(self, rolled.result), checks.difficulty(rolled.result.check)
        effect = None if self.is_initiative else rolled.effect
        return MemberRoll(place, rolled.task.subject, outcome, working, difficulty, verb, effect)

    def without_user(self, user_id: int) -> Self:
        request = None if self.player.user_id == user_id else self.party_request
        return replace(super().without_user(user_id), party_request=request)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        asked = self.party_request if self.player.user_id == user_id else None
        return super().user_data(user_id) + ([{"skill": asked.skill}] if asked else [])


def _with_target(task: PreparedCheck, other: PreparedCheck) -> PreparedCheck:
    return replace(task, check=same_target(task.check, other.check))


def _title(group: CheckGroup) -> str:
    if group.is_initiative:
        return "Initiative, highest first" if len(group.rolls) > 1 else "Initiative"
    if (lone := group.lone_place) is None:
        won = sum(x.result.success for x in group.rolls)
        target = checks.difficulty(group.rolls[0].result.check)
        return f"{won} of {len(group.rolls)} succeed · {target}"
    verdicts = _verdicts(group, lone)
    counts, others = Counter(verdicts.values()), [group.rolls[x].task.subject for x in verdicts]
    wins = []
    if counts[Verdict.LOSE]:
        name = clip(group.rolls[lone].task.subject.player.name, 60)
        wins.append(f"{name} wins {_share(verdicts, Verdict.LOSE)}")
    if counts[Verdict.WIN]:
        name = clip(group_cards.name_of(others).removesuffix(f" ×{len(others)}"), 60)
        wins.append(f"{name} wins {counts[Verdict.WIN] if wins else _share(verdicts, Verdict.WIN)}")
    return dotted(*wins, _ties(verdicts))


def _verdicts(group: CheckGroup, lone: int) -> dict[int, Verdict]:
    """How each of the rest did against the roll at `lone`, by their places."""
    to_beat = group.rolls[lone].result.effect
    return {
        place: verdict(Method.EFFECT, rolled.result.effect, to_beat)
        for place, rolled in enumerate(group.rolls)
        if place != lone
    }


def _share(verdicts: dict[int, Verdict], wanted: Verdict) -> str:
    count = list(verdicts.values()).count(wanted)
    return f"all {count}" if count == len(verdicts) > 2 else f"{count} of {len(verdicts)}"


def _ties(verdicts: dict[int, Verdict]) -> str | None:
    ties = list(verdicts.values()).count(Verdict.TIE)
    return f"Tie with {ties}" if ties else None


def _effect(result: Result) -> str:
    return f"Effect {signed(result.effect)}"


def _initiative(result: Result) -> str:
    return f"Initiative {signed(result.effect)}"


def _working(group: CheckGroup, result: Result) -> str:
    time = result.check.time_taken(result.time_face)
    takes = f"takes {time}" if time else None
    if result.automatic:
        return dotted("No roll needed", takes, checks.amended(result))
    has_chance = group.lone_place is None and not group.is_initiative
    return dotted(
        checks.dice_line(result),
        modifier_list(result.check.all_modifiers),
        f"total {minus(result.total)}",
        f"chance {percent(result.check.chance)}" if has_chance else None,
        takes,
        checks.damage_line(result),
        checks.amended(result),
    )

"""Finds the check behind an Amend button, wherever it was rolled, and saves its amendment."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Retire
from bot.models.entries import Kind
from bot.play.rolls.publishing import replacing
from bot.play.traveller import calls, chains, contests, groups
from bot.play.traveller.address import CheckAddress, RolledIn
from bot.play.traveller.cards import chains as chain_cards
from bot.play.traveller.cards import groups as group_cards
from bot.play.traveller.check_log import LoggedCheck, check_records
from bot.play.traveller.checks import publish_check, standing_check
from bot.play.traveller.stored_checks import PreparedCheck, RolledCheck
from bot.play.traveller.stored_groups import GroupRoll, carried_on
from bot.play.traveller.stored_scenes import Chain, Contest, Step
from bot.store import scenes
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.errors import Refusal
from rules.traveller.amending import Amended, amend
from rules.traveller.chains import reworked
from rules.traveller.opposed import Opposed, rehindered, same_target, with_challenger

_GMS_ALONE = "Only the GM can amend a check that is blind, called for or rolled by the GM."


def may_amend(ctx: Context, task: PreparedCheck, scene: Audience, called: bool = False) -> bool:
    """Whether the caller may amend a check. One that the GM called for or rolled is the GM's."""
    audience = task.audience_in(scene)
    if task.subject.by_gm:
        return audience.is_run_by(ctx.viewer)
    if called:
        return ctx.may_act_as_gm if audience.is_open else audience.is_run_by(ctx.viewer)
    return audience.may_change(ctx.viewer)


def may_amend_link(ctx: Context, chain: Chain, step: Step) -> bool:
    """Whether the caller may amend this check of a chain."""
    return may_amend(ctx, step.task, chain.audience, step.call_id is not None)


def _require(ctx: Context, task: PreparedCheck, scene: Audience, called: bool = False) -> None:
    if may_amend(ctx, task, scene, called):
        return
    if called or task.subject.by_gm or not scene.is_shown_to_roller:
        raise Refusal(_GMS_ALONE)
    raise Refusal(f"Only {task.subject.player.name} or the GM can amend this check.")


@dataclass(frozen=True)
class Amendable(ABC):
    """A check that the caller may amend."""

    rolled: RolledCheck

    @property
    def owns_target(self) -> bool:
        """Whether the difficulty is this check's own to change."""
        return True

    @abstractmethod
    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        """Put the amended check in this one's place, log it and show it."""


@dataclass(frozen=True)
class _LoneCheck(Amendable):
    logged: LoggedCheck

    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        entry, rolled = self.logged.entry, replace(self.rolled, task=task, result=amended.result)
        origin, thrown = entry.interaction_id, amended.thrown
        return replacing(
            publish_check(ctx, rolled, entry.visibility, follows=origin, thrown=thrown)
        )


@dataclass(frozen=True)
class _Link(Amendable):
    stored: Stored[Chain]
    index: int

    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        chain, index = carried_on(ctx, self.stored.scene), self.index
        old = chain.steps[index]
        link = replace(old.link, result=amended.result)
        steps = [*chain.steps[:index], replace(old, task=task, link=link)]
        for later in chain.steps[index + 1 :]:
            link = reworked(later.link, later.task.check, [x.link for x in steps], chain.rule)
            steps.append(replace(later, link=link))
        # Which chain was used last must not betray a blind amendment.
        used = self.stored.interaction_id
        stored = await scenes.save(ctx.db, self.stored, used, replace(chain, steps=tuple(steps)))
        await calls.copy_answers(ctx, steps[index:])
        records = chains.link_records(ctx, stored, index, follows=old.origin, thrown=amended.thrown)
        for place, step in enumerate(steps[index + 1 :], start=index + 1):
            if step.link.result.effect != chain.steps[place].link.result.effect:
                records += chains.link_records(ctx, stored, place, follows=step.origin, thrown=())
        top = chain_cards.link(stored.scene, index, task, amended.result)
        return [Retire(), *chains.show(ctx, stored, top, records=records, news=top, quietly=True)]


@dataclass(frozen=True)
class _Answer(Amendable):
    play: calls.CallInPlay
    index: int

    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        rolled, answers = RolledCheck(task, amended.result), list(self.play.call.answers)
        answers[self.index] = rolled
        call = replace(self.play.call, answers=tuple(answers))
        play = calls.CallInPlay(await ctx.save_scene(self.play.stored, call))
        records = check_records(
            ctx, Kind.CHECK, rolled, call.audience, scene_id=play.id, thrown=amended.thrown
        )
        return [Retire(), *calls.publish_answer(ctx, play, rolled, records)]


@dataclass(frozen=True)
class _Side(Amendable):
    stored: Stored[Contest]
    opposed: Opposed
    place: int

    @property
    def owns_target(self) -> bool:
        return self.place == contests.CHALLENGER

    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        reply, opposes = await self._save_here(ctx, task, amended), self.stored.scene.opposes
        if opposes and self.place == contests.CHALLENGER and self.stored.scene.rounds == 1:
            # Several may have opposed the same dice.
            for other in await scenes.find(ctx.db, ctx.channel.id, Contest, mentioning=opposes):
                contest = other.scene
                is_sibling = other.id != self.stored.id and contest.opposes == opposes
                if is_sibling and contest.rounds == 1 and contest.latest:
                    sibling = replace(self, stored=other, opposed=contest.latest)
                    reply += await sibling._save_here(ctx, task, replace(amended, thrown=()))
        return replacing(reply)

    async def _save_here(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        contest, before = carried_on(ctx, self.stored.scene), self.opposed
        if self.place == contests.CHALLENGER:
            contest = replace(contest, challenger=task)
            opposed = with_challenger(before, amended.result)
        else:
            contest = replace(contest, opponent=task)
            opposed = replace(before, opponent=amended.result)
        opposed = rehindered(opposed, contest.challenger.check, ctx.settings.chain_rule)
        stored = await ctx.save_scene(self.stored, replace(contest, latest=opposed))
        changed = {self.place: amended.thrown}
        if opposed.challenger.effect != before.challenger.effect:
            changed.setdefault(contests.CHALLENGER, ())
        if opposed.opponent.effect != before.opponent.effect:
            changed.setdefault(contests.OPPONENT, ())
        return contests.publish_round(ctx, stored, opposed, changed)


@dataclass(frozen=True)
class _Member(Amendable):
    stored: Stored[GroupRoll]
    place: int

    @property
    def owns_target(self) -> bool:
        return not self.stored.scene.is_initiative

    async def save(self, ctx: Context, task: PreparedCheck, amended: Amended) -> Reply:
        before = carried_on(ctx, self.stored.scene)
        rolls, thrown = list(before.rolls), {self.place: amended.thrown}
        rolls[self.place] = RolledCheck(task, amended.result)
        for place, other in enumerate(rolls):
            # A group has one difficulty, so a new one is everyone's.
            if other.task.check.target != task.check.target:
                check = same_target(other.task.check, task.check)
                moved = amend(other.result, other.task.check, check, ctx.dice)
                rolls[place] = RolledCheck(replace(other.task, check=check), moved.result)
                thrown[place] = moved.thrown
        group = replace(before, rolls=tuple(rolls))
        stored = await ctx.save_scene(self.stored, group)
        verbs = {x.place: x.verb for x in group_cards.members(before)}
        overturned = {x.place: () for x in group_cards.members(group) if x.verb != verbs[x.place]}
        return replacing(groups.publish_group(ctx, stored, overturned | thrown))


async def _lone_check(ctx: Context, address: CheckAddress) -> Amendable:
    check = await standing_check(ctx, address.row)
    _require(ctx, check.rolled.task, check.entry.audience)
    if not check.contests:
        return _LoneCheck(check.rolled, check)
    for stored in (x for x in check.contests if x.scene.rounds == 1):
        return await _side(ctx, CheckAddress(RolledIn.CONTEST, stored.id, contests.CHALLENGER, 1))
    raise Refusal("That check was opposed, and the contest has gone on. Amend its latest round.")


async def _link(ctx: Context, address: CheckAddress) -> Amendable:
    stored = await chains.with_id(ctx, address.row)
    chain, index = stored.scene, address.place
    if index >= len(chain.steps) or chain.steps[index].origin != address.stamp:
        raise Refusal("That link has been undone.")
    step = chain.steps[index]
    _require(ctx, step.task, chain.audience, called=step.call_id is not None)
    ctx.require_same_gm(chain.audience)
    return _Link(RolledCheck(step.task, step.link.result), stored, index)


async def _answer(ctx: Context, address: CheckAddress) -> Amendable:
    play = await calls.load(ctx, address.row)
    call, rolled = play.call, play.call.answers[address.place]
    _require(ctx, rolled.task, call.audience, called=True)
    return _Answer(rolled, play, address.place)


async def _side(ctx: Context, address: CheckAddress) -> Amendable:
    stored = await contests.at_round(ctx, address.row, address.stamp)
    contest, place, opposed = stored.scene, address.place, stored.scene.latest
    if opposed is None:
        raise Refusal(OUT_OF_DATE)
    task, result = contest.tasks[place], (opposed.challenger, opposed.opponent)[place]
    _require(ctx, task, contest.audience)
    ctx.require_same_gm(contest.audience)
    task = replace(task, check=same_target(task.check, contest.challenger.check))
    return _Side(RolledCheck(task, result), stored, opposed, place)


async def amendable_group(ctx: Context, group_id: int) -> Stored[GroupRoll]:
    """A group's roll, unless any of it is not the caller's to amend."""
    stored = await ctx.scene(GroupRoll, group_id)
    for rolled in stored.scene.rolls:
        _require(ctx, rolled.task, stored.scene.audience)
    ctx.require_same_gm(stored.scene.audience)
    return stored


async def _member(ctx: Context, address: CheckAddress) -> Amendable:
    stored = await amendable_group(ctx, address.row)
    return _Member(stored.scene.rolls[address.place], stored, address.place)


_FINDERS = {
    RolledIn.ALONE: _lone_check,
    RolledIn.CHAIN: _link,
    RolledIn.CALL: _answer,
    RolledIn.CONTEST: _side,
    RolledIn.GROUP: _member,
}


async def find(ctx: Context, address: CheckAddress) -> Amendable:
    """The check at an address, unless it has been replaced or is not the caller's to amend."""
    return await _FINDERS[address.setting](ctx, address)

"""Finds the roll behind Amend, and saves an amendment in a chain, a contest or a call."""

from dataclasses import dataclass, replace
from typing import Any

from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Retire, Withdraw
from bot.play.rolls import cards as roll_cards
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.amending import (
    Amendable,
    GroupMember,
    LoneRoll,
    amendable_group,
    may_amend,
    require_amendable,
)
from bot.play.rolls.lone import roll_records, standing_roll
from bot.play.rolls.publishing import replacing
from bot.play.traveller import calls, chains, contests
from bot.play.traveller.cards import chains as chain_cards
from bot.play.traveller.checks import LoggedCheck, with_contests
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_scenes import Chain, Contest, Step, carried_on
from bot.store import scenes
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.traveller.chains import reworked
from rules.traveller.opposed import Opposed, rehindered, same_target, with_challenger


def may_amend_link(ctx: Context, chain: Chain, step: Step) -> bool:
    """Whether the caller may amend this check of a chain."""
    return may_amend(ctx, step.task, chain.audience, step.call_id is not None)


@dataclass(frozen=True)
class _Link(Amendable[RolledCheck]):
    stored: Stored[Chain]
    index: int

    async def save(self, ctx: Context, amended: RolledCheck, thrown: Thrown) -> Reply:
        chain, index = carried_on(ctx, self.stored.scene), self.index
        old = chain.steps[index]
        link = replace(old.link, result=amended.result)
        steps = [*chain.steps[:index], replace(old, task=amended.task, link=link)]
        for later in chain.steps[index + 1 :]:
            link = reworked(later.link, later.task.check, [x.link for x in steps], chain.rule)
            steps.append(replace(later, link=link))
        # Which chain was used last must not betray a blind amendment.
        used = self.stored.interaction_id
        stored = await scenes.save(ctx.db, self.stored, used, replace(chain, steps=tuple(steps)))
        await calls.copy_answers(ctx, steps[index:])
        records = chains.link_records(ctx, stored, index, follows=old.origin, thrown=thrown)
        for place, step in enumerate(steps[index + 1 :], start=index + 1):
            if step.link.result.effect != chain.steps[place].link.result.effect:
                records += chains.link_records(ctx, stored, place, follows=step.origin, thrown=())
        top = chain_cards.link(stored.scene, index, amended.task, amended.result)
        return [Retire(), *chains.show(ctx, stored, top, records=records, news=top, quietly=True)]


@dataclass(frozen=True)
class _Answer(Amendable[RolledCheck]):
    play: calls.CallInPlay
    index: int

    async def save(self, ctx: Context, amended: RolledCheck, thrown: Thrown) -> Reply:
        answers = list(self.play.call.answers)
        answers[self.index] = amended
        call = replace(self.play.call, answers=tuple(answers))
        play = calls.CallInPlay(await ctx.save_scene(self.play.stored, call))
        records = roll_records(ctx, amended, call.audience, scene_id=play.id, thrown=thrown)
        return [Retire(), *calls.publish_answer(ctx, play, amended, records)]


@dataclass(frozen=True)
class _Side(Amendable[RolledCheck]):
    stored: Stored[Contest]
    opposed: Opposed
    place: int

    @property
    def owns_target(self) -> bool:
        return self.place == contests.CHALLENGER

    async def save(self, ctx: Context, amended: RolledCheck, thrown: Thrown) -> Reply:
        reply, opposes = await self._save_here(ctx, amended, thrown), self.stored.scene.opposes
        if opposes and self.place == contests.CHALLENGER and self.stored.scene.rounds == 1:
            # Several may have opposed the same dice.
            for other in await scenes.find(ctx.db, ctx.channel.id, Contest, mentioning=opposes):
                contest = other.scene
                is_sibling = other.id != self.stored.id and contest.opposes == opposes
                if is_sibling and contest.rounds == 1 and contest.latest:
                    sibling = replace(self, stored=other, opposed=contest.latest)
                    reply += await sibling._save_here(ctx, amended, ())
            reply.append(Withdraw(roll_cards.key(amended.task.origin)))
        return replacing(reply)

    async def _save_here(self, ctx: Context, amended: RolledCheck, thrown: Thrown) -> Reply:
        contest, before = carried_on(ctx, self.stored.scene), self.opposed
        if self.place == contests.CHALLENGER:
            contest = replace(contest, challenger=amended.task)
            opposed = with_challenger(before, amended.result)
        else:
            contest = replace(contest, opponent=amended.task)
            opposed = replace(before, opponent=amended.result)
        opposed = rehindered(opposed, contest.challenger.check, ctx.settings.chain_rule)
        stored = await ctx.save_scene(self.stored, replace(contest, latest=opposed))
        changed = {self.place: thrown}
        if opposed.challenger.effect != before.challenger.effect:
            changed.setdefault(contests.CHALLENGER, ())
        if opposed.opponent.effect != before.opponent.effect:
            changed.setdefault(contests.OPPONENT, ())
        return contests.publish_round(ctx, stored, opposed, changed)


async def _lone_roll(ctx: Context, address: RollAddress) -> Amendable[Any]:
    logged = await with_contests(ctx, await standing_roll(ctx, address.row))
    require_amendable(ctx, logged.roll.task, logged.audience)
    if not (isinstance(logged, LoggedCheck) and logged.contests):
        return LoneRoll(logged.roll, logged.entry)
    for stored in (x for x in logged.contests if x.scene.rounds == 1):
        return await _side(ctx, RollAddress(RolledIn.CONTEST, stored.id, contests.CHALLENGER, 1))
    raise Refusal("That check was opposed, and the contest has gone on. Amend its latest round.")


async def _link(ctx: Context, address: RollAddress) -> Amendable[Any]:
    stored = await chains.with_id(ctx, address.row)
    chain, index = stored.scene, address.place
    if index >= len(chain.steps) or chain.steps[index].origin != address.stamp:
        raise Refusal("That link has been undone.")
    step = chain.steps[index]
    require_amendable(ctx, step.task, chain.audience, called=step.call_id is not None)
    ctx.require_same_gm(chain.audience)
    return _Link(RolledCheck(step.task, step.link.result), stored, index)


async def _answer(ctx: Context, address: RollAddress) -> Amendable[Any]:
    play = await calls.load(ctx, address.row)
    call, rolled = play.call, play.call.answers[address.place]
    require_amendable(ctx, rolled.task, call.audience, called=True)
    return _Answer(rolled, play, address.place)


async def _side(ctx: Context, address: RollAddress) -> Amendable[Any]:
    stored = await contests.at_round(ctx, address.row, address.stamp)
    contest, place, opposed = stored.scene, address.place, stored.scene.latest
    if opposed is None:
        raise Refusal(OUT_OF_DATE)
    task, result = contest.tasks[place], (opposed.challenger, opposed.opponent)[place]
    require_amendable(ctx, task, contest.audience)
    ctx.require_same_gm(contest.audience)
    task = replace(task, check=same_target(task.check, contest.challenger.check))
    return _Side(RolledCheck(task, result), stored, opposed, place)


async def _member(ctx: Context, address: RollAddress) -> Amendable[Any]:
    stored = await amendable_group(ctx, address.row)
    return GroupMember(stored.scene.rolls[address.place], stored, address.place)


_FINDERS = {
    RolledIn.ALONE: _lone_roll,
    RolledIn.CHAIN: _link,
    RolledIn.CALL: _answer,
    RolledIn.CONTEST: _side,
    RolledIn.GROUP: _member,
}


async def find(ctx: Context, address: RollAddress) -> Amendable[Any]:
    """The roll at an address, unless it has been replaced or is not the caller's to amend."""
    return await _FINDERS[address.setting](ctx, address)

"""Finds the check behind an Amend button, wherever it was rolled, and saves its amendment."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from bot.cards import calls as call_cards
from bot.cards import chains as chain_cards
from bot.cards import checks as check_cards
from bot.cards import groups as group_cards
from bot.cards import opposed as opposed_cards
from bot.cards.card import Button, Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Retire, Say, Whisper
from bot.models.check_address import CheckAddress, RolledIn
from bot.models.entries import Entry, Kind
from bot.models.groups import GroupRoll
from bot.models.scenes import Chain, Contest, Step, Task, Tried
from bot.play import publishing
from bot.play.traveller import calls, chains, contests, groups
from bot.play.traveller.check_log import LoggedCheck, log_check, logged_check
from bot.play.traveller.checks import (
    is_gm_of,
    offer_gm,
    publish,
    replacing,
    standing_check,
    tell_player,
)
from bot.store import log, scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.amending import Amended, amend
from rules.traveller.chains import reworked
from rules.traveller.opposed import Opposed, rehindered, same_target, with_challenger
from rules.visibility import Visibility

_GMS_ALONE = "Only the GM can amend a check that is blind, called for or rolled by the GM."


def may_amend(
    ctx: Context, task: Task, visibility: Visibility, gm_id: int | None, called: bool = False
) -> bool:
    """Whether the caller may amend a check. A blind, called or GM-rolled one is the GM's alone."""
    if is_gm_of(ctx, visibility, gm_id):
        return True
    if visibility is Visibility.BLIND or task.doing.by_gm:
        return False
    if called:
        return visibility is Visibility.PUBLIC and ctx.may_act_as_gm
    return task.is_of(ctx.user.user_id)


def may_amend_link(ctx: Context, chain: Chain, step: Step) -> bool:
    """Whether the caller may amend this check of a chain."""
    called = step.call_id is not None
    return bool(step.origin) and may_amend(ctx, step.task, chain.visibility, chain.gm_id, called)


def _require(allowed: bool, task: Task, gms_alone: bool) -> None:
    if allowed:
        return
    if gms_alone or task.doing.by_gm:
        raise Refusal(_GMS_ALONE)
    raise Refusal(f"Only {task.doing.player.name} or the GM can amend this check.")


@dataclass(frozen=True)
class Amendable(ABC):
    """A check that the caller may amend."""

    tried: Tried

    @property
    def owns_target(self) -> bool:
        """Whether the difficulty is this check's own to change."""
        return True

    @abstractmethod
    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        """Put the amended check in this one's place, log it and show it."""


@dataclass(frozen=True)
class _LoneCheck(Amendable):
    logged: LoggedCheck

    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        entry, tried = self.logged.entry, replace(self.tried, task=task, result=amended.result)
        return replacing(
            publish(ctx, tried, entry.visibility, entry.interaction_id, amended.thrown)
        )


@dataclass(frozen=True)
class _Link(Amendable):
    stored: Stored[Chain]
    index: int

    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        chain, index = self.stored.scene, self.index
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
        chains.log_link(ctx, stored, index, follows=old.origin, thrown=amended.thrown)
        for place, step in enumerate(steps[index + 1 :], start=index + 1):
            if step.link.result.effect != chain.steps[place].link.result.effect:
                chains.log_link(ctx, stored, place, follows=step.origin, thrown=())
        top = chain_cards.link(stored.scene, index, task, amended.result)
        if chain.visibility is Visibility.BLIND:
            whole = chain_cards.standing(stored.scene, top)
            return [Retire(), *publishing.answer_gm_privately(ctx, whole)]
        told = tell_player(ctx, chain.player, top) if chain.visibility is Visibility.PRIVATE else []
        return [Retire(), *chains.show(ctx, stored, top), *told]


@dataclass(frozen=True)
class _Answer(Amendable):
    play: calls.CallInPlay
    index: int

    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        result, answers = amended.result, list(self.play.call.answers)
        answers[self.index] = Tried(task, result)
        call = replace(self.play.call, answers=tuple(answers))
        play = calls.CallInPlay(await ctx.save_scene(self.play.stored, call))
        visibility = call.visibility
        log_check(
            ctx, Kind.CHECK, task, result, visibility, scene_id=play.id, thrown=amended.thrown
        )
        if visibility is Visibility.PUBLIC:
            return [Retire(), Say(play.card())]
        reply: Reply = [Retire(), *publishing.answer_gm_privately(ctx, call_cards.whole(call))]
        if visibility is Visibility.PRIVATE and not task.doing.by_gm:
            reply += tell_player(ctx, task.doing.player, check_cards.card(task, result))
        return reply


@dataclass(frozen=True)
class _Side(Amendable):
    stored: Stored[Contest]
    opposed: Opposed
    place: int

    @property
    def owns_target(self) -> bool:
        return self.place == contests.CHALLENGER

    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        contest, before = self.stored.scene, self.opposed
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
        contests.log_round(ctx, stored, opposed, changed)
        sides = opposed_cards.amend_sides(stored.scene, ctx.channel.id, stored.id)
        card = contests.card(ctx, stored, opposed)
        # Only a contest with their own NPC is wholly a player's to see.
        is_players = len(contests.sides(contest)) == 1 and not task.doing.by_gm
        return _show(
            ctx, card, contest.visibility, task.doing.player if is_players else None, sides
        )


@dataclass(frozen=True)
class _Member(Amendable):
    stored: Stored[GroupRoll]
    place: int

    @property
    def owns_target(self) -> bool:
        return not self.stored.scene.is_initiative

    async def save(self, ctx: Context, task: Task, amended: Amended) -> Reply:
        before = self.stored.scene
        rolls, thrown = list(before.rolls), {self.place: amended.thrown}
        rolls[self.place] = Tried(task, amended.result)
        for place, other in enumerate(rolls):
            # A group has one difficulty, so a new one is everyone's.
            if other.task.check.target != task.check.target:
                check = same_target(other.task.check, task.check)
                moved = amend(other.result, other.task.check, check, ctx.dice)
                rolls[place] = Tried(replace(other.task, check=check), moved.result)
                thrown[place] = moved.thrown
        group = replace(before, rolls=tuple(rolls))
        stored = await ctx.save_scene(self.stored, group)
        verbs = {x.place: x.verb for x in group_cards.members(before)}
        overturned = {x.place: () for x in group_cards.members(group) if x.verb != verbs[x.place]}
        groups.log_rolls(ctx, stored, overturned | thrown)
        button = group_cards.amend(ctx.channel.id, stored.id)
        return _show(ctx, groups.card(ctx, stored), group.visibility, group.player, [button])


def _show(
    ctx: Context,
    card: Card,
    visibility: Visibility,
    player: Player | None,
    gm_buttons: list[Button],
) -> Reply:
    """Show an amended contest or group. `player` made the roll, and is told if it is private."""
    if visibility is Visibility.BLIND:
        return [Retire(), *publishing.answer_gm_privately(ctx, card)]
    if visibility is Visibility.PRIVATE and player and player.user_id != ctx.user.user_id:
        # The GM may be in their DMs, where only the buttons that name the channel work.
        answer = Whisper(replace(card, buttons=gm_buttons))
        return [Retire(), answer, *tell_player(ctx, player, card)]
    offer_gm(ctx, visibility, gm_buttons)
    return replacing(publishing.deliver(ctx, visibility, card, card))


async def keep_latest_effects(ctx: Context, before: Tried) -> None:
    """Let each check just logged anew change `+effect` only if it is its player's latest.

    `before` is the check that was amended, as it stood.
    """
    for place, entry in enumerate(ctx.entries):
        if entry.effect is not None and entry.user_id is not None:
            latest = await log.latest_check(ctx.db, entry.channel_id, entry.user_id)
            if latest and not await _supersedes(ctx, entry, latest, before):
                ctx.entries[place] = replace(entry, effect=None)


async def _supersedes(ctx: Context, new: Entry, old: Entry, before: Tried) -> bool:
    """Whether two entries are of the same check."""
    if new.scene_id is None:
        return new.follows == old.interaction_id
    is_lone = old.scene_id is None and old.kind is Kind.CHECK and old.again
    if is_lone and new.kind in (Kind.OPPOSED, Kind.CHAIN):
        # A lone check that was opposed, or that began a chain, keeps its own entry.
        lone = (await logged_check(ctx, old.interaction_id)).tried
        return (lone.task, lone.result) == (before.task, before.result)
    is_same_link = new.follows in (None, old.follows or old.interaction_id)
    return new.scene_id == old.scene_id and is_same_link


async def _lone_check(ctx: Context, address: CheckAddress) -> Amendable:
    check = await standing_check(ctx, address.row)
    task, entry = check.tried.task, check.entry
    _require(may_amend(ctx, task, entry.visibility, entry.gm_id), task, gms_alone=False)
    return _LoneCheck(check.tried, check)


async def _link(ctx: Context, address: CheckAddress) -> Amendable:
    stored = await chains.with_id(ctx, address.row)
    chain, index = stored.scene, address.place
    if index >= len(chain.steps) or chain.steps[index].origin != address.stamp:
        raise Refusal("That link has been undone.")
    step = chain.steps[index]
    gms_alone = chain.visibility is Visibility.BLIND or step.call_id is not None
    _require(may_amend_link(ctx, chain, step), step.task, gms_alone)
    ctx.require_same_gm(chain)
    return _Link(Tried(step.task, step.link.result), stored, index)


async def _answer(ctx: Context, address: CheckAddress) -> Amendable:
    play = await calls.load(ctx, address.row)
    call, tried = play.call, play.call.answers[address.place]
    _require(may_amend(ctx, tried.task, call.visibility, call.gm_id, True), tried.task, True)
    return _Answer(tried, play, address.place)


async def _side(ctx: Context, address: CheckAddress) -> Amendable:
    stored = await contests.at_round(ctx, address.row, address.stamp)
    contest, place, opposed = stored.scene, address.place, stored.scene.latest
    if opposed is None:
        raise Refusal(OUT_OF_DATE)
    task, result = contest.tasks[place], (opposed.challenger, opposed.opponent)[place]
    gms_alone = contest.visibility is Visibility.BLIND
    _require(may_amend(ctx, task, contest.visibility, contest.gm_id), task, gms_alone)
    ctx.require_same_gm(contest)
    task = replace(task, check=same_target(task.check, contest.challenger.check))
    return _Side(Tried(task, result), stored, opposed, place)


async def amendable_group(ctx: Context, group_id: int) -> Stored[GroupRoll]:
    """A group's roll, unless any of it is not the caller's to amend."""
    stored = await ctx.scene(GroupRoll, group_id)
    group = stored.scene
    tasks = [tried.task for tried in group.rolls]
    if not all(may_amend(ctx, task, group.visibility, group.gm_id) for task in tasks):
        if group.visibility is Visibility.BLIND or any(task.doing.by_gm for task in tasks):
            raise Refusal(_GMS_ALONE)
        raise Refusal(f"Only {group.player.name} or the GM can amend these rolls.")
    if group.gm_id not in (None, ctx.gm_id):
        raise Refusal("That was rolled in secret under an earlier GM, so it stands.")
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

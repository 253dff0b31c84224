"""Reads the possible hits of a logged attack, in either game, for Apply."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.interactions.context import OUT_OF_DATE, Context
from bot.play.fight.stored import Wound
from bot.play.old_school import cards as old_school
from bot.play.old_school.stored import RolledThrow
from bot.play.rolls.address import RollAddress
from bot.play.rolls.amending import Amendable
from bot.play.rolls.attacks import InFight
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.lone import standing_roll
from bot.play.rolls.publishing import gm_view_refusal
from bot.play.rolls.roll import Roll
from bot.play.traveller import amending
from bot.play.traveller.cards import checks
from bot.play.traveller.rolled_check import RolledCheck
from bot.store import log, scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.fight.blows import BlowKind
from rules.fight.throws import ThrowResult
from rules.traveller.checks import Result


@dataclass(frozen=True)
class Hit:
    """An attack that may have hit. `origin` and `place` name it through every amendment."""

    origin: int
    place: int
    in_fight: InFight
    title: str
    damage: Callable[[int, int], int | None]
    """Given the target's defence and any dodge or cover, the damage; None for a miss."""
    kinds: tuple[BlowKind, ...] = ()


async def hits_of(ctx: Context, logged_at: int) -> list[Hit]:
    """The possible hits among the attacks that an interaction logged, as they now stand."""
    ctx.require_gm("apply an attack")
    entries = [x for x in await log.made_by(ctx.db, logged_at) if not x.is_words]
    if not entries:
        raise Refusal(OUT_OF_DATE)
    entry = entries[0]
    if not entry.audience.may_read(ctx.viewer):
        raise gm_view_refusal(ctx)
    if entry.scene_id:
        rolls = (await ctx.scene(GroupRoll, entry.scene_id)).scene.rolls
    else:
        rolls = ((await standing_roll(ctx, logged_at)).roll,)
    return [
        Hit(x.task.origin, place, x.task.in_fight, *_title_and_damage(x), _kinds(x))
        for place, x in enumerate(rolls)
        if x.task.in_fight and x.may_hit
    ]


def _title_and_damage(roll: Roll) -> tuple[str, Callable[[int, int], int | None]]:
    if isinstance(roll, RolledThrow):
        return old_school.outcome(roll.result), partial(_past_armour_class, roll.result)
    assert isinstance(roll, RolledCheck)
    return checks.outcome(roll.result), partial(_through_armour, roll.result)


def _kinds(roll: Roll) -> tuple[BlowKind, ...]:
    blow = roll.result.check.blow if isinstance(roll, RolledCheck) else None
    return blow.kinds if blow else ()


def _past_armour_class(result: ThrowResult, armour_class: int, cover: int) -> int | None:
    return result.damage if result.passes(armour_class + cover) else None


def _through_armour(result: Result, protection: int, cover: int) -> int | None:
    effect, blow = result.effect - cover, result.check.blow
    return (
        blow.after_armour(result.damage_faces, effect, protection) if blow and effect >= 0 else None
    )


async def wounds_of(ctx: Context, origin: int) -> list[Stored[Wound]]:
    """The hits that have been applied, of the attacks that an interaction rolled, in order."""
    found = await scenes.find(ctx.db, ctx.channel.id, Wound, mentioning=origin)
    return sorted((x for x in found if x.scene.origin == origin), key=lambda x: x.scene.place)


async def amendable(ctx: Context, address: RollAddress) -> Amendable[Any]:
    """The roll at an address that the caller may amend, unless its hit has been applied."""
    found = await amending.find(ctx, address)
    if found.roll.task.in_fight and await wounds_of(ctx, found.roll.task.origin):
        raise Refusal("That attack has been applied. The GM can press Apply, then Take back.")
    return found

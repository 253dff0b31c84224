"""Reads the possible hits of a logged attack, in either game, for Apply."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.interactions.context import OUT_OF_DATE, Context
from bot.models.entries import Kind
from bot.play.fight.cards import old_school
from bot.play.fight.stored import Attacks, Wound
from bot.play.rolls.attacks import InFight
from bot.play.rolls.publishing import gm_view_refusal
from bot.play.traveller.cards import checks
from bot.play.traveller.checks import standing_check
from bot.play.traveller.stored_checks import RolledCheck
from bot.play.traveller.stored_groups import GroupRoll
from bot.store import codec, log, scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.fight.old_school import Attack


@dataclass(frozen=True)
class Hit:
    """An attack that may have hit. `origin` and `place` name it through every amendment."""

    origin: int
    place: int
    in_fight: InFight
    title: str
    damage: Callable[[int, int], int | None]
    """Given the target's defence and any dodge or cover, the damage; None for a miss."""


async def hits_of(ctx: Context, logged_at: int) -> list[Hit]:
    """The possible hits among the attacks that an interaction logged, as they now stand."""
    ctx.require_gm("apply an attack")
    entries = [x for x in await log.made_by(ctx.db, logged_at) if not x.is_words]
    if not entries:
        raise Refusal(OUT_OF_DATE)
    entry = entries[0]
    if not entry.audience.may_read(ctx.viewer):
        raise gm_view_refusal(ctx)
    if entry.kind is Kind.ATTACK:
        attacks = codec.load(Attacks, entry.again).each if entry.again else ()
        return [_of_attack(logged_at, n, *x) for n, x in enumerate(attacks) if x[1].may_hit]
    if entry.scene_id:
        rolls = (await ctx.scene(GroupRoll, entry.scene_id)).scene.rolls
    else:
        rolls = ((await standing_check(ctx, logged_at)).rolled,)
    return [hit for place, x in enumerate(rolls) if (hit := _of_check(place, x))]


def _of_attack(origin: int, place: int, in_fight: InFight, attack: Attack) -> Hit:
    def damage(armour_class: int, cover: int) -> int | None:
        return attack.damage if attack.hits(armour_class + cover) else None

    return Hit(origin, place, in_fight, old_school.attack_title(attack), damage)


def _of_check(place: int, rolled: RolledCheck) -> Hit | None:
    task, result, blow = rolled.task, rolled.result, rolled.result.check.blow
    if not (blow and task.in_fight and result.success):
        return None

    def damage(protection: int, cover: int) -> int | None:
        effect = result.effect - cover
        return blow.after_armour(result.damage_faces, effect, protection) if effect >= 0 else None

    return Hit(task.origin, place, task.in_fight, checks.outcome(result), damage)


async def wounds_of(ctx: Context, origin: int) -> list[Stored[Wound]]:
    """The hits that have been applied, of the attacks that an interaction rolled, in order."""
    found = await scenes.find(ctx.db, ctx.channel.id, Wound, mentioning=origin)
    return sorted((x for x in found if x.scene.origin == origin), key=lambda x: x.scene.place)

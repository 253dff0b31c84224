"""Again: a new roll on the same terms, with the sheet and the fight as they are now."""

from dataclasses import replace
from typing import TypeVar

from bot.cards.markdown import escape
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.actors import party_actors
from bot.play.characters.foes import each_once, foes_by_name
from bot.play.rolls.attacks import CannotAttack, fight_of, pay_for_dodges, place_in
from bot.play.rolls.group_publishing import publish_new_group
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.lone import LoggedRoll, publish_new
from bot.play.rolls.publishing import require_repeatable
from bot.play.rolls.roll import PreparedRoll, Roll
from bot.play.rolls.subjects import RollSubject
from bot.store import characters
from rules.audience import Audience

_Task = TypeVar("_Task", bound=PreparedRoll)


async def repeat(ctx: Context, logged: LoggedRoll[Roll]) -> Reply:
    """Roll a lone roll once more, whatever has become of it."""
    roll, visibility = logged.roll, logged.audience.visibility
    require_repeatable(ctx, logged.audience, roll.task.subject.player.name)
    task = await renewed(ctx, roll.task, logged.audience)
    return publish_new(ctx, roll.repeated(ctx, task), visibility)


async def repeat_group(ctx: Context, group_id: int) -> Reply:
    """Roll a group once more. Attackers who have fallen since are left out."""
    group, fallen = (await ctx.scene(GroupRoll, group_id)).scene, []
    require_repeatable(ctx, group.audience, "whoever rolled that group")
    sides: list[list[PreparedRoll]] = [[] for _ in group.sides]
    for tasks, side in zip(sides, group.sides, strict=True):
        for roll in side:
            try:
                tasks.append(await renewed(ctx, roll.task, group.audience))
            except CannotAttack as error:
                fallen.append(error)
    if not all(sides):
        raise fallen[0]
    sides, left_out = await group.with_party(ctx, sides)
    group = replace(group, player=ctx.player, origin=ctx.interaction_id).rolled(ctx, sides)
    notes = [*left_out, *dict.fromkeys(escape(str(x)) for x in fallen)]
    return (await publish_new_group(ctx, group, notes))[1]


async def renewed(ctx: Context, task: _Task, audience: Audience) -> _Task:
    """A task for the caller to roll once more. An attack is made in the fight that is on now.

    A sheet that has gone, or is out of the GM's reach, leaves the modifiers as they were.
    """
    by_gm = ctx.is_gm and not task.is_of(ctx.user.user_id)
    actor = await roller_now(ctx, task.subject, may_read_any=not by_gm)
    condition = actor.condition if actor else task.subject.condition
    subject = replace(task.subject, by_gm=by_gm, condition=condition)
    task = replace(task, subject=subject, origin=ctx.interaction_id)
    task = task.reread(ctx, actor.sheet if actor else None)
    task = task.after_dodges(await pay_for_dodges(ctx, subject, audience.visibility))
    if task.attack_in is None:
        return task
    if subject.foe_id and actor is None:
        raise CannotAttack(f"{subject.player.name} is no longer in the fight, and cannot attack.")
    stored, before = await fight_of(ctx, task.attack_in), task.in_fight
    in_fight = place_in(stored, subject, audience.is_open or task.tells_outcome)
    if in_fight and before and before.scene_id == in_fight.scene_id:
        in_fight = replace(in_fight, target=before.target)
    return replace(task, in_fight=in_fight)


async def roller_now(
    ctx: Context, subject: RollSubject, may_read_any: bool = False
) -> Actor | None:
    """The character or foe that made a roll, as it is now, if the caller may read its sheet."""
    if subject.foe_id:
        reached = each_once(await foes_by_name(ctx))
    elif subject.character_id and (may_read_any or subject.player.user_id == ctx.user.user_id):
        sheet = await characters.get(ctx.db, subject.character_id)
        return Actor(subject.player, sheet, subject.character_id) if sheet else None
    else:
        reached = await party_actors(ctx) if subject.character_id else []
    return next((x for x in reached if x.id == subject.id), None)

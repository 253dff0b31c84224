"""Rolls an attack in either game, and marks it with the fight that it was made in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.characters.foes import stored_fight
from bot.play.characters.party import Rollers
from bot.play.old_school.rolling import describe_throw, roll_throws
from bot.play.old_school.stored import PreparedThrow
from bot.play.rolls.attacks import fight_of, place_in
from bot.play.rolls.group_publishing import publish_new_group
from bot.play.rolls.roll import PreparedRoll
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.cards import lines as line_cards
from bot.play.traveller.check_group import CheckGroup
from bot.play.traveller.checks import roll_check
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.tasks import task_for
from bot.readers.line.values import AttackLine
from rules.audience import Audience
from rules.errors import Refusal
from rules.fight.fights import Game
from rules.fight.throws import ThrowKind, ThrowRequest
from rules.fight.weapons import attack_request, weapon_of

MAX_ATTACKS = 50

_Task = TypeVar("_Task", bound=PreparedRoll)


async def roll_attack(
    ctx: Context, rollers: Rollers, line: AttackLine, audience: Audience
) -> Reply:
    """Roll an attack for each of the rollers, on one card."""
    actors = rollers.actors
    if not actors[0].traveller:
        throws = [x for actor in actors for x in _throws(ctx, actor, line)]
        if len(throws) > MAX_ATTACKS:
            raise Refusal(
                f"That is {len(throws)} attacks, and a card holds {MAX_ATTACKS}. Roll for fewer."
            )
        for actor in actors:
            await join_party(ctx, actor)
        throws = await _placed(ctx, throws, Game.OLD_SCHOOL, audience)
        return await roll_throws(ctx, throws, audience, line.label, rollers.left_out)
    checks = [await _check(ctx, actor, line, audience) for actor in actors]
    checks, label = (
        await _placed(ctx, checks, Game.TRAVELLER, audience),
        dotted(_weapons(actors, line), line.label),
    )
    if len(checks) == 1:
        task = replace(checks[0], subject=checks[0].subject.labelled(ctx, label))
        return roll_check(ctx, task, audience.visibility)
    group = CheckGroup(ctx.player, ctx.interaction_id, (), label, audience.visibility).rolled(
        ctx, [checks]
    )
    return (await publish_new_group(ctx, group, rollers.left_out, names_skill=True))[1]


async def describe_attack(ctx: Context, actor: Actor, line: AttackLine) -> str:
    """An attack's terms and chance, for a suggestion. It is refused if the attack would be."""
    if actor.condition:
        place_in(await stored_fight(ctx), RollSubject.of(ctx, actor), Audience())
    if actor.traveller is None:
        return describe_throw(ctx, actor, _request(line))
    weapon, task = (
        weapon_of(actor.traveller, line.weapon),
        await _check(ctx, actor, line, Audience()),
    )
    return dotted(f"{weapon.name} {weapon.damage.written(True)}", line_cards.check(task, None))


async def _placed(
    ctx: Context, tasks: Sequence[_Task], game: Game, audience: Audience
) -> list[_Task]:
    stored = await fight_of(ctx, game)
    return [replace(x, in_fight=place_in(stored, x.subject, audience)) for x in tasks]


def _weapons(actors: Sequence[Actor], line: AttackLine) -> str:
    names = {weapon_of(x.sheet, line.weapon).name for x in actors if x.sheet}
    name = names.pop() if len(names) == 1 else "Attack"
    return name[0].upper() + name[1:]


async def _check(ctx: Context, actor: Actor, line: AttackLine, audience: Audience) -> PreparedCheck:
    sheet, asked = actor.traveller, line.side.request
    if sheet is None:
        raise Refusal(f"{actor.player.name} is not a Traveller. Roll each game's attacks apart.")
    weapon = weapon_of(sheet, line.weapon)
    request, blow = attack_request(asked, weapon, sheet, ctx.settings.traveller_rules)
    is_npc = actor.character_id is None or line.who.count > 1
    task = await task_for(ctx, request, actor, audience.visibility, is_npc=is_npc)
    check = replace(task.check, blow=blow)
    return replace(task, check=check, names_characteristic=bool(asked.characteristic))


def _request(line: AttackLine) -> ThrowRequest:
    return ThrowRequest(ThrowKind.ATTACK, line.weapon, modifier=line.side.request.modifier)


def _throws(ctx: Context, actor: Actor, line: AttackLine) -> list[PreparedThrow]:
    """A task for each attack that the weapon makes."""
    task = PreparedThrow.of(ctx, _request(line), actor)
    return [task] * (weapon_of(actor.sheet, line.weapon).attacks if actor.sheet else 1)

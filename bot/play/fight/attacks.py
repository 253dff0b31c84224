"""Rolls an attack in either game, at the targets that it names in the fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import TypeVar

from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.characters.foes import are_kept_foes, stored_fight
from bot.play.characters.party import Rollers
from bot.play.fight import targets
from bot.play.fight.resolving import resolve
from bot.play.fight.roster import find_roster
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
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.fight.fights import Game
from rules.fight.throws import ThrowKind, ThrowRequest
from rules.fight.weapons import Manner, attack_request, weapon_of
from rules.visibility import Visibility

MAX_ATTACKS = 50

_Task = TypeVar("_Task", bound=PreparedRoll)


@dataclass(frozen=True)
class Attacker:
    """Someone who attacks, and how."""

    actor: Actor
    line: AttackLine


async def roll_attack(
    ctx: Context, rollers: Rollers, line: AttackLine, asked: Visibility | None
) -> Reply:
    """Roll a line's attack for each of the rollers. Words that name no target are its label."""
    roster = await find_roster(ctx) if line.target else None
    words = line.target.partition(" ")[2]
    named = targets.named(words, roster.fighters) if roster else []
    for target in (x for x in named if x.is_beyond_harm):
        raise Refusal(f"{target.name} is {target.condition} already, so nothing was rolled.")
    # A secret attack waits for the GM, who must be able to tell from any copy whom it is at.
    is_resolved = named and asked in (None, Visibility.PUBLIC)
    label = " ".join(filter(None, (None if is_resolved else line.target, line.label)))
    attackers = [Attacker(x, line) for x in rollers.actors]
    # One attack cannot be dealt out, so its card asks which of them is meant.
    is_unclear = len(named) > 1 and sum(map(attacks_of, attackers)) == 1
    numbers = [] if is_unclear else [x.combatant.number for x in named]
    reply = await roll_attacks(ctx, attackers, numbers, asked, label, rollers.left_out)
    return await resolve(ctx, reply, roster=roster)


async def roll_attacks(
    ctx: Context,
    attackers: Sequence[Attacker],
    aimed_at: Sequence[int],
    asked: Visibility | None = None,
    label: str = "",
    left_out: Sequence[str] = (),
    has_next: bool = True,
) -> Reply:
    """Roll attacks on one card for `resolve`, `aimed_at` each of these combatants in turn."""
    actors = [x.actor for x in attackers]
    stored = await fight_of(ctx, Game.TRAVELLER if actors[0].traveller else Game.OLD_SCHOOL)
    tells_outcome = stored is not None and are_kept_foes(ctx, actors, asked)
    audience = ctx.audience(Visibility.BLIND if tells_outcome else asked or Visibility.PUBLIC)
    if (count := sum(map(attacks_of, attackers))) > MAX_ATTACKS:
        raise Refusal(f"That is {count} attacks, and a card holds {MAX_ATTACKS}. Roll for fewer.")
    each_target = cycle(aimed_at or [0])

    def placed(task: _Task) -> _Task:
        in_fight = place_in(stored, task.subject, has_next and (audience.is_open or tells_outcome))
        in_fight = in_fight and replace(in_fight, target=next(each_target))
        return replace(task, in_fight=in_fight, tells_outcome=tells_outcome)

    each = [x for x in attackers for _ in range(attacks_of(x))]
    if not actors[0].traveller:
        for actor in actors:
            await join_party(ctx, actor)
        throws = [placed(PreparedThrow.of(ctx, _request(x.line), x.actor)) for x in each]
        return await roll_throws(ctx, throws, audience, label, left_out)
    checks = [placed(await _check(ctx, x.actor, x.line, audience)) for x in each]
    label = dotted(_weapons(attackers), label)
    if len(checks) == 1:
        task = replace(checks[0], subject=checks[0].subject.labelled(ctx, label))
        return roll_check(ctx, task, audience.visibility)
    group = CheckGroup(ctx.player, ctx.interaction_id, (), label, audience.visibility)
    _, reply = await publish_new_group(ctx, group.rolled(ctx, [checks]), left_out, names_skill=True)
    return reply


def attacks_of(attacker: Attacker) -> int:
    """How many attacks someone makes."""
    sheet, line = attacker.actor.sheet, attacker.line
    if sheet is None:
        return 1
    weapon = weapon_of(sheet, line.weapon, line.manner)
    if line.manner is Manner.FULL_AUTO:
        return weapon.auto
    return 1 if isinstance(sheet, Traveller) else weapon.attacks


async def describe_attack(ctx: Context, actor: Actor, line: AttackLine) -> str:
    """An attack's terms and chance, for a suggestion. It is refused if the attack would be."""
    if actor.condition:
        place_in(await stored_fight(ctx), RollSubject.of(ctx, actor), is_told=True)
    if actor.traveller is None:
        return describe_throw(ctx, actor, _request(line))
    weapon = weapon_of(actor.traveller, line.weapon)
    task = await _check(ctx, actor, line, Audience())
    return dotted(f"{weapon.name} {weapon.damage.written(True)}", line_cards.check(task, None))


def _weapons(attackers: Sequence[Attacker]) -> str:
    lines = ((x.actor.sheet, x.line) for x in attackers)
    names = {dotted(weapon_of(x, y.weapon).name, y.manner.value) for x, y in lines if x}
    name = names.pop() if len(names) == 1 else "Attack"
    return name[0].upper() + name[1:]


async def _check(ctx: Context, actor: Actor, line: AttackLine, audience: Audience) -> PreparedCheck:
    sheet, asked = actor.traveller, line.side.request
    if sheet is None:
        raise Refusal(f"{actor.player.name} is not a Traveller. Roll each game's attacks apart.")
    weapon = weapon_of(sheet, line.weapon, line.manner)
    request, blow = attack_request(asked, weapon, sheet, ctx.settings.traveller_rules, line.manner)
    is_npc = actor.character_id is None or line.who.count > 1
    task = await task_for(ctx, request, actor, audience.visibility, is_npc=is_npc)
    check = replace(task.check, blow=blow)
    return replace(task, check=check, names_characteristic=bool(asked.characteristic))


def _request(line: AttackLine) -> ThrowRequest:
    return ThrowRequest(
        ThrowKind.ATTACK, line.weapon, modifier=line.side.request.modifier, manner=line.manner
    )

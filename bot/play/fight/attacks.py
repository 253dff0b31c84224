"""Rolls an attack in either game, and marks it with the fight that it was made in."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.characters.actors import Actor, join_party
from bot.play.characters.party import Rollers
from bot.play.fight.cards import old_school as cards
from bot.play.fight.old_school import old_school_sheet, publish_rolls
from bot.play.fight.roster import may_run, stored_fight
from bot.play.fight.stored import Attacks
from bot.play.rolls.attacks import InFight, attack_buttons
from bot.play.traveller.cards import lines as line_cards
from bot.play.traveller.checks import roll_check
from bot.play.traveller.groups import roll_tasks
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_groups import GroupRoll
from bot.play.traveller.tasks import task_for
from bot.readers.line.values import AttackLine
from bot.store.scenes import Stored
from rules.characters.combat import Weapon
from rules.characters.sheets import Monster
from rules.dungeon.clock import Fatigue
from rules.errors import Refusal
from rules.fight.fights import Combatant, Fight, Game, Slot
from rules.fight.old_school import Aim
from rules.fight.weapons import attack_request, weapon_of
from rules.visibility import Visibility

MAX_ATTACKS = 50


async def roll_attack(
    ctx: Context, rollers: Rollers, line: AttackLine, visibility: Visibility
) -> Reply:
    """Roll an attack for each of the rollers, on one card."""
    stored, actors = await stored_fight(ctx), rollers.actors
    game = Game.TRAVELLER if actors[0].traveller else Game.OLD_SCHOOL
    stored = stored if stored and stored.scene.game is game else None
    places = [place_in(ctx, stored, x, visibility) for x in actors]
    if game is Game.OLD_SCHOOL:
        return await _roll_old_school(ctx, rollers, line, places, visibility)
    is_group = len(actors) > 1
    tasks = [
        replace(await _task(ctx, x, line, visibility, is_group), in_fight=place)
        for x, place in zip(actors, places, strict=True)
    ]
    if not is_group:
        return await roll_check(ctx, tasks[0], visibility)
    label = dotted(_weapons(actors, line), line.label)
    group = GroupRoll(ctx.player, ctx.interaction_id, (), label=label, visibility=visibility)
    return (await roll_tasks(ctx, group, [tasks], rollers.left_out, just_typed=True))[1]


async def describe_attack(ctx: Context, actor: Actor, line: AttackLine) -> str:
    """An attack's terms and chance, for a suggestion."""
    weapon = _weapon(actor, line)
    dice = weapon.damage.written(traveller=actor.traveller is not None)
    if actor.traveller is None:
        return dotted(f"{weapon.name} {dice}", cards.aim_in_brief(_aim(ctx, actor, line)))
    task = await _task(ctx, actor, line, Visibility.PUBLIC, is_group=False)
    return dotted(f"{weapon.name} {dice}", line_cards.check(task, None))


def _weapon(actor: Actor, line: AttackLine) -> Weapon:
    return weapon_of(actor.traveller or old_school_sheet(actor), line.weapon)


def _weapons(actors: Sequence[Actor], line: AttackLine) -> str:
    names = {_weapon(x, line).name for x in actors}
    name = names.pop() if len(names) == 1 else "Attack"
    return name[0].upper() + name[1:]


def place_in(
    ctx: Context, stored: Stored[Fight] | None, actor: Actor, visibility: Visibility
) -> InFight | None:
    """Where an attacker stands in the fight. Only a public card of whoever is up has Next."""
    if stored is None:
        return None
    fight = stored.scene
    for slot in fight.slots:
        for combatant in (x for x in slot.combatants if _is_actor(ctx, slot, x, actor)):
            has_next = slot.number == fight.up and ctx.audience(visibility).is_open
            return InFight(stored.id, combatant.number, fight.turn if has_next else 0)
    return InFight(stored.id)


def _is_actor(ctx: Context, slot: Slot, combatant: Combatant, actor: Actor) -> bool:
    if actor.character_id:
        return slot.character_id == actor.character_id
    return slot.name_of(combatant) == actor.player.name and may_run(ctx, slot)


async def _task(
    ctx: Context, actor: Actor, line: AttackLine, visibility: Visibility, is_group: bool
) -> PreparedCheck:
    sheet, rules = actor.traveller, ctx.settings.traveller_rules
    if sheet is None:
        raise Refusal(f"{actor.player.name} is not a Traveller. Roll each game's attacks apart.")
    request, blow = attack_request(line.side.request, _weapon(actor, line), sheet, rules)
    label = "" if is_group else dotted(_weapons([actor], line), line.label)
    is_npc = actor.character_id is None or line.side.who.count > 1
    task = await task_for(ctx, request, actor, visibility, label=label, is_npc=is_npc)
    return replace(task, check=replace(task.check, blow=blow))


def _aim(ctx: Context, actor: Actor, line: AttackLine) -> Aim:
    sheet = old_school_sheet(actor)
    is_party = (
        (actor.by_gm or not ctx.is_gm) and actor.character_id and not isinstance(sheet, Monster)
    )
    is_weary = ctx.settings.rest_reminder and ctx.channel.clock.seen().fatigue is Fatigue.WEARY
    return Aim.of(
        sheet, _weapon(actor, line), line.side.request.modifier, bool(is_party and is_weary)
    )


async def _roll_old_school(
    ctx: Context,
    rollers: Rollers,
    line: AttackLine,
    places: Sequence[InFight | None],
    visibility: Visibility,
) -> Reply:
    count = sum(_weapon(x, line).attacks for x in rollers.actors)
    if count > MAX_ATTACKS:
        raise Refusal(f"That is {count} attacks, and a card holds {MAX_ATTACKS}. Roll for fewer.")
    rolls, kept = [], []
    for actor, place in zip(rollers.actors, places, strict=True):
        aim, from_tables = _aim(ctx, actor, line), old_school_sheet(actor).thac0 is None
        await join_party(ctx, actor)
        for _ in range(_weapon(actor, line).attacks):
            attack = aim.roll(ctx.dice)
            rolls.append((actor, cards.attack(aim, attack, from_tables)))
            kept += [(place, attack)] if place else []
    attacks = Attacks(tuple(kept)) if kept else None
    return publish_rolls(
        ctx,
        _weapons(rollers.actors, line),
        rolls,
        line.label,
        visibility,
        notes=rollers.left_out,
        buttons=old_school_buttons(ctx, attacks, ctx.interaction_id) if attacks else [],
        kind=Kind.ATTACK,
        again=attacks,
    )


def old_school_buttons(ctx: Context, attacks: Attacks, origin: int) -> list[Button]:
    """Apply, for the B/X attacks that an interaction rolled, if any may have hit."""
    may_hit = any(attack.may_hit for _, attack in attacks.each)
    return attack_buttons(attacks.each[0][0], ctx.channel.id, origin, may_hit)

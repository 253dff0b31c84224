"""Gives foes and characters their places in a fight, by their initiative."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.cards.markdown import short
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor, join_party
from bot.play.characters.foes import foe_id, may_run
from bot.play.fight.roster import Roster, find_roster, save, show, with_party
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.group_publishing import publish_new_group
from bot.play.rolls.groups import GroupRoll
from bot.play.traveller.check_group import CheckGroup
from bot.play.traveller.tasks import task_for
from bot.store import scenes
from bot.store.characters import cached_sheet, dump_sheet
from rules.characters.sheets import Character, Monster
from rules.errors import Refusal
from rules.fight.classes import roll_hit_points
from rules.fight.fights import Fight, Game, Slot
from rules.fight.wounds import game_of
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility

_GAMES = {Game.TRAVELLER: "a Traveller", Game.OLD_SCHOOL: "an old-school"}


@dataclass(frozen=True)
class Newcomer:
    """A character, or some copies of a foe, about to be given a slot."""

    actor: Actor
    foes: int = 0


def require_game(sheet: Character, game: Game) -> None:
    """Refuse a sheet of the other game."""
    if game_of(sheet) is not game:
        raise Refusal(
            f"This is {_GAMES[game]} fight, and {sheet.name} has {_GAMES[game_of(sheet)]} sheet. "
            "Bring in someone of the same game."
        )


def _slot_of(ctx: Context, fight: Fight, newcomer: Newcomer) -> Slot | None:
    """The slot that a character already has, or that other copies of a foe have."""
    actor = newcomer.actor
    if newcomer.foes:
        runs = (x for x in fight.slots if may_run(ctx, x))
        return next((x for x in runs if cached_sheet(x.sheet) == actor.sheet), None)
    wanted = actor.character_id, actor.player.user_id
    party = (x for x in fight.slots if not x.is_foe)
    return next((x for x in party if (x.character_id, x.player.user_id) == wanted), None)


def with_places(ctx: Context, fight: Fight, newcomers: Sequence[Newcomer]) -> Fight:
    """The fight as it would be with them in it, before any dice. It is refused if too full."""
    fight.require_room(sum(x.foes or 1 for x in newcomers))
    for each in newcomers:
        slot = _slot_of(ctx, fight, each) or _new_slot(ctx, each)
        fight = fight.joined_by(slot, [None] * (each.foes or 1))
    return fight


async def admit(
    ctx: Context, roster: Roster, newcomers: Sequence[Newcomer], rolled: Sequence[int] = ()
) -> Roster:
    """Give each their slot, and save. Initiative is rolled unless it has been `rolled`."""
    fight, new = roster.fight, dict[int, Actor]()
    for newcomer in newcomers:
        actor, slot = newcomer.actor, _slot_of(ctx, fight, newcomer)
        if slot is None:
            number, slot = fight.next_number, _new_slot(ctx, newcomer)
            new[number] = replace(
                actor, foe_id=foe_id(roster.id, number) if newcomer.foes else None
            )
        each = [_hit_points(ctx, actor.sheet) for _ in range(newcomer.foes)]
        is_anothers = newcomer.foes and slot.player.user_id != ctx.user.user_id
        fight = fight.joined_by(slot, each or [None], ctx.user.user_id if is_anothers else None)
    fight = replace(fight, fallen=(*fight.fallen, *(n for n, x in new.items() if x.condition)))
    if new and not rolled and fight.game is Game.TRAVELLER:
        fight, rolled = await _roll_initiative(ctx, fight, new.values())
    for slot, initiative in zip((x for x in fight.slots if x.number in new), rolled, strict=False):
        fight = fight.with_slot(replace(slot, initiative=initiative))
    if fight.game is Game.TRAVELLER and not fight.up:
        fight = fight.from_the_top(roster.with_fight(fight).fallen)
    return await save(ctx, roster, fight)


async def _roll_initiative(
    ctx: Context, fight: Fight, actors: Collection[Actor]
) -> tuple[Fight, list[int]]:
    """Roll and log an initiative, whose results the fight's own card shows.

    It is blind if the GM's foes are in it, or the log would give their modifiers away.
    """
    has_foes = any(x.foe_id for x in actors)
    visibility = Visibility.BLIND if has_foes and ctx.is_gm else Visibility.PUBLIC
    tasks = [
        await task_for(
            ctx, CheckRequest(), x, visibility, is_initiative=True, is_npc=bool(x.foe_id)
        )
        for x in actors
    ]
    group = CheckGroup(
        ctx.player, ctx.interaction_id, (), "", visibility, is_initiative=True
    ).rolled(ctx, [tasks])
    stored, _ = await publish_new_group(ctx, group)
    if has_foes:
        fight = replace(fight, scene_id=stored.id)
    return fight, [x.result.effect for x in group.rolls]


def _new_slot(ctx: Context, newcomer: Newcomer) -> Slot:
    actor = newcomer.actor
    dexterity = actor.traveller.score("DEX") if actor.traveller else None
    current = dexterity.current if dexterity else 0
    slot = Slot(0, actor.player, (), actor.character_id, dexterity=current)
    if not (newcomer.foes and actor.sheet):
        return slot
    return replace(slot, sheet=dump_sheet(actor.sheet), gm_id=ctx.gm_id)


def _hit_points(ctx: Context, sheet: Character | None) -> int | None:
    if isinstance(sheet, Monster) and sheet.hit_dice and not sheet.hit_points:
        return roll_hit_points(sheet.hit_dice, ctx.dice)
    return None


async def join(ctx: Context, roster: Roster) -> Reply:
    """Put the caller's active character in the fight."""
    if ctx.is_gm:
        raise Refusal("Join is for the players. Use /fight with foes to bring in someone of yours.")
    actor = active_actor(ctx)
    if actor.sheet:
        require_game(actor.sheet, roster.fight.game)
    await join_party(ctx, actor)
    if _slot_of(ctx, roster.fight, Newcomer(actor)):
        raise Refusal(f"{actor.player.name} is in the fight. /character use chooses another.")
    return await _welcome(ctx, await with_party(ctx, roster.stored), [actor])


async def after_initiative(ctx: Context, actors: Sequence[Actor]) -> Reply:
    """Put into any fight those of the party who have just rolled initiative in public."""
    roster = await find_roster(ctx)
    if roster is None:
        return []
    group = await scenes.find(ctx.db, ctx.channel.id, CheckGroup, ctx.interaction_id)
    effects = [x.result.effect for x in group[0].scene.rolls] if group else [0] * len(actors)
    late = [
        (actor, effect)
        for actor, effect in zip(actors, effects, strict=True)
        if (actor.character_id in roster.members or not (actor.sheet or ctx.is_gm))
        and (actor.sheet is None or game_of(actor.sheet) is roster.fight.game)
        and not _slot_of(ctx, roster.fight, Newcomer(actor))
    ]
    return await _welcome(ctx, roster, *zip(*late, strict=True)) if late else []


async def _welcome(
    ctx: Context, roster: Roster, actors: Sequence[Actor], rolled: Sequence[int] = ()
) -> Reply:
    roster = await admit(ctx, roster, [Newcomer(x) for x in actors], rolled)
    return [show(ctx, roster, [f"{short(x.player.name)} joins the fight." for x in actors])]


async def after_amendment(ctx: Context, address: RollAddress) -> Reply:
    """Move whoever's public initiative has just been amended, if it was rolled in this fight."""
    roster = await find_roster(ctx) if address.setting is RolledIn.GROUP else None
    if roster is None or address.row < roster.id or roster.fight.game is not Game.TRAVELLER:
        return []
    group = (await ctx.scene(GroupRoll, address.row)).scene
    if not isinstance(group, CheckGroup):
        return []
    rolled, fight = group.rolls[address.place], roster.fight
    subject = rolled.task.subject
    if subject.npc:
        # A slot has the number of its first combatant.
        numbered = (
            (n, x.slot) for x in roster.fighters for n in (x.slot.number, x.combatant.number)
        )
        slot = next((x for n, x in numbered if foe_id(roster.id, n) == subject.foe_id), None)
    else:
        slot = _slot_of(ctx, fight, Newcomer(Actor(subject.player, None, subject.character_id)))
    if not (
        slot and group.is_initiative and (group.audience.is_open or address.row == fight.scene_id)
    ):
        return []
    fight = fight.with_slot(replace(slot, initiative=rolled.result.effect))
    if not fight.acted:
        fight = fight.from_the_top(roster.fallen)
    is_new_turn = fight.up != roster.fight.up
    fight = replace(fight, turn=fight.turn + is_new_turn)
    return [show(ctx, await save(ctx, roster, fight), new_turn=is_new_turn)]

"""Rolls for the foes from GM view's buttons."""

from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.foes import copies, may_run, still_acting
from bot.play.characters.party import Rollers
from bot.play.fight.attacks import roll_attack
from bot.play.fight.roster import Roster
from bot.play.old_school.rolling import roll_throws
from bot.play.old_school.stored import PreparedThrow
from bot.readers.line.values import AttackLine, Side
from bot.store.characters import cached_sheet
from rules.characters.sheets import Adventurer
from rules.errors import Refusal
from rules.fight.throws import ThrowKind, ThrowRequest
from rules.player import Player
from rules.visibility import Visibility


async def attack(ctx: Context, roster: Roster, slot_number: int, weapon: int) -> Reply:
    """Every copy of a foe that can still act attacks with one of its weapons."""
    ctx.require_gm("attack with the foes")
    slot = roster.fight.slot(slot_number)
    if not (slot and may_run(ctx, slot)):
        raise Refusal(OUT_OF_DATE)
    rollers = Rollers(still_acting(roster.fight, slot, copies(ctx, roster.stored, slot)))
    names = [x.name for x in cached_sheet(slot.sheet).weapons] or [""]
    rollers = rollers.required(f"No {slot.player.name} is standing.")
    return await roll_attack(
        ctx, rollers, AttackLine(Side(), names[weapon]), ctx.audience(Visibility.PUBLIC)
    )


async def check_morale(ctx: Context, roster: Roster) -> Reply:
    """One private check for each kind of foe that is standing and has a score."""
    ctx.require_gm("check the foes' morale")
    slots = [x for x in roster.fight.slots if may_run(ctx, x) and x.number in roster.standing]
    sheets = [cached_sheet(x.sheet) for x in slots]
    actors = [
        Actor(Player(ctx.user.user_id, x.name), x)
        for x in sheets
        if isinstance(x, Adventurer) and x.morale
    ]
    if not actors:
        raise Refusal("No foe that is standing has a morale. Type one, as in /roll morale 7.")
    tasks = [PreparedThrow.of(ctx, ThrowRequest(ThrowKind.MORALE), x) for x in actors]
    return await roll_throws(ctx, tasks, ctx.audience(Visibility.PRIVATE))

"""Brings an earlier check up to date with the fight that is on now, for Again and Amend."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor
from bot.play.fight.attacks import place_in
from bot.play.fight.hits import wounds_of
from bot.play.fight.naming import copies
from bot.play.fight.roster import may_run, stored_fight
from bot.play.rolls.subjects import Doing
from bot.play.traveller import amending
from bot.play.traveller.address import CheckAddress
from bot.play.traveller.amending import Amendable
from bot.play.traveller.choosing import afresh, current_sheet
from bot.play.traveller.stored_checks import Task
from bot.store.scenes import Stored
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.fight.fights import Fight, Game
from rules.visibility import Visibility


async def renewed(ctx: Context, task: Task, visibility: Visibility) -> Task:
    """A task to roll once more. An attack is made in the fight that is on now, or in none."""
    stored, doing = await _travellers_fight(ctx), task.doing
    task = await afresh(ctx, task, _foes_sheet(ctx, stored, doing))
    if task.check.blow is None:
        return task
    attacker = Actor(doing.player, character_id=doing.character_id)
    return replace(task, in_fight=place_in(ctx, stored, attacker, visibility))


async def sheet_now(ctx: Context, doing: Doing) -> Traveller | None:
    """The sheet of the character or foe that rolled a check, if the caller may read it."""
    return _foes_sheet(ctx, await _travellers_fight(ctx), doing) or await current_sheet(ctx, doing)


async def _travellers_fight(ctx: Context) -> Stored[Fight] | None:
    stored = await stored_fight(ctx)
    return stored if stored and stored.scene.game is Game.TRAVELLER else None


def _foes_sheet(ctx: Context, stored: Stored[Fight] | None, doing: Doing) -> Traveller | None:
    if stored is None or doing.character_id:
        return None
    foes = (x for slot in stored.scene.slots if may_run(ctx, slot) for x in copies(ctx, slot))
    return next((x.traveller for x in foes if x.player.name == doing.player.name), None)


async def amendable(ctx: Context, address: CheckAddress) -> Amendable:
    """The check at an address that the caller may amend, unless its hit has been applied."""
    found = await amending.find(ctx, address)
    if found.tried.task.in_fight and await wounds_of(ctx, found.tried.task.origin):
        raise Refusal("That attack has been applied. The GM can press Apply, then Take back.")
    return found

"""Brings an earlier check up to date with the fight that is on now, for Again and Amend."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor
from bot.play.fight.attacks import place_in
from bot.play.fight.hits import wounds_of
from bot.play.fight.naming import copies
from bot.play.fight.roster import may_run, stored_fight
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller import amending
from bot.play.traveller.address import CheckAddress
from bot.play.traveller.amending import Amendable
from bot.play.traveller.rollers import afresh, current_sheet
from bot.play.traveller.stored_checks import PreparedCheck
from bot.store.scenes import Stored
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.fight.fights import Fight, Game
from rules.visibility import Visibility


async def renewed(ctx: Context, task: PreparedCheck, visibility: Visibility) -> PreparedCheck:
    """A task to roll once more. An attack is made in the fight that is on now, or in none."""
    stored, subject = await _travellers_fight(ctx), task.subject
    task = await afresh(ctx, task, _foes_sheet(ctx, stored, subject))
    if task.check.blow is None:
        return task
    attacker = Actor(subject.player, character_id=subject.character_id)
    return replace(task, in_fight=place_in(ctx, stored, attacker, visibility))


async def sheet_now(ctx: Context, subject: RollSubject) -> Traveller | None:
    """The sheet of the character or foe that rolled a check, if the caller may read it."""
    return _foes_sheet(ctx, await _travellers_fight(ctx), subject) or await current_sheet(
        ctx, subject
    )


async def _travellers_fight(ctx: Context) -> Stored[Fight] | None:
    stored = await stored_fight(ctx)
    return stored if stored and stored.scene.game is Game.TRAVELLER else None


def _foes_sheet(
    ctx: Context, stored: Stored[Fight] | None, subject: RollSubject
) -> Traveller | None:
    if stored is None or subject.character_id:
        return None
    foes = (x for slot in stored.scene.slots if may_run(ctx, slot) for x in copies(ctx, slot))
    return next((x.traveller for x in foes if x.player.name == subject.player.name), None)


async def amendable(ctx: Context, address: CheckAddress) -> Amendable:
    """The check at an address that the caller may amend, unless its hit has been applied."""
    found = await amending.find(ctx, address)
    if found.rolled.task.in_fight and await wounds_of(ctx, found.rolled.task.origin):
        raise Refusal("That attack has been applied. The GM can press Apply, then Take back.")
    return found

"""Lets a line name the foes in a fight, as in `thug 2:` and `goblin x4:`."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor
from bot.play.characters.naming import Scope
from bot.play.fight.roster import may_run, stored_fight
from bot.store.characters import cached_sheet
from rules.fight.fights import Fight, Slot, State
from rules.fight.wounds import as_it_stands
from rules.player import Player
from rules.text import folded


def copies(ctx: Context, slot: Slot) -> list[Actor]:
    """Each copy of a foe, as the caller rolls for it. None of them is a stored character."""
    sheet, found = cached_sheet(slot.sheet), []
    for combatant in slot.combatants:
        own = replace(as_it_stands(sheet, combatant), name=slot.name_of(combatant))
        found.append(Actor(Player(ctx.user.user_id, own.name), own))
    return found


def still_acting(fight: Fight, slot: Slot, actors: list[Actor]) -> list[Actor]:
    """Those of a slot's `copies` who stand, or who fell in a round in which all act at once."""
    return [
        actor
        for actor, x in zip(actors, slot.combatants, strict=True)
        if x.state is not State.DOWN or (fight.is_simultaneous and x.fell_in == fight.round)
    ]


async def with_foes(ctx: Context, scope: Scope) -> Scope:
    """The scope with the foes that the caller runs, who hide any stored sheet of the same name."""
    stored = await stored_fight(ctx) if ctx.may_act_as_gm else None
    slots = [x for x in stored.scene.slots if may_run(ctx, x)] if stored else []
    if not (stored and slots):
        return scope
    foes, groups = [], {}
    for slot in slots:
        each = copies(ctx, slot)
        groups[slot.player.name] = still_acting(stored.scene, slot, each)
        if slot.copies > 1:
            sheet = each[0].sheet and replace(each[0].sheet, name=slot.player.name)
            foes.append(Actor(replace(each[0].player, name=slot.player.name), sheet))
        foes += each
    taken = {folded(x.player.name) for x in foes}
    actors = [*foes, *(x for x in scope.actors if folded(x.player.name) not in taken)]
    names = replace(scope.names, characters=[x.sheet for x in actors if x.sheet])
    return replace(scope, names=names, actors=actors, foes=groups)

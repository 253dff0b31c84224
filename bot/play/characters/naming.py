"""Finds the characters that a line names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor, active_actor
from rules.errors import Refusal
from rules.line.values import MAX_GROUP, Names, Roller, Who
from rules.player import Player


@dataclass(frozen=True)
class Scope:
    """What the caller's lines may name. `actors` are in the order of `names.characters`."""

    names: Names
    actors: Sequence[Actor] = ()


def actors_for(ctx: Context, scope: Scope, who: Who) -> list[Actor]:
    """Everyone whom one side of a line rolls for. Copies of one sheet are numbered."""
    match who.roller:
        case Roller.PARTY:
            return _party(ctx, scope)
        case Roller.CHARACTER:
            actor = scope.actors[who.index]
        case Roller.NPC:
            name = who.name[:1].upper() + who.name[1:]
            actor = Actor(Player(ctx.user.user_id, name or "NPC"))
        case Roller.ACTIVE:
            actor = active_actor(ctx)
    if who.count == 1:
        return [actor]
    if actor.by_gm:
        raise Refusal(f"There is only one {actor.player.name}. Leave x{who.count} out.")
    return [
        replace(actor, player=replace(actor.player, name=f"{actor.player.name} {number}"))
        for number in range(1, who.count + 1)
    ]


def _party(ctx: Context, scope: Scope) -> list[Actor]:
    if ctx.gm_id is None:
        raise Refusal("Only a GM can roll for the party, and there is none here. Use /gm claim.")
    ctx.require_gm("roll for the party")
    party = [actor for actor in scope.actors if actor.by_gm]
    if not party:
        raise Refusal(
            "You can reach nobody in the party yet. A character joins when their player rolls "
            "with them here, or uses /party add. /party show lists them."
        )
    if len(party) > MAX_GROUP:
        raise Refusal(f"A group is {MAX_GROUP} at most. Use /party remove for those who have left.")
    return party

"""Finds the characters that a line names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.interactions.context import Context
from bot.models.party import Member
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor
from bot.play.characters.foes import foes_by_name, not_hidden, stored_fight
from bot.play.characters.party import Rollers, whole_party
from bot.readers.line.values import Names, Roller, Who
from rules.errors import Refusal
from rules.player import Player


@dataclass(frozen=True)
class Scope:
    """What the caller's lines may name. `actors` are in the order of `names.characters`."""

    names: Names
    actors: Sequence[Actor] = ()
    members: Sequence[Member] = ()
    """For the GM, the whole party, with those who are out of their reach."""
    foes: Mapping[str, Sequence[Actor]] = field(default_factory=dict)
    """In a fight, the foes that each name stands for."""


def rollers_for(ctx: Context, scope: Scope, who: Who, travellers_only: bool = False) -> Rollers:
    """Everyone whom one side of a line rolls for, and whoever of the party is left out."""
    if who.roller is Roller.PARTY:
        return whole_party(ctx, scope.members, travellers_only)
    return Rollers(actors_for(ctx, scope, who))


def actors_for(ctx: Context, scope: Scope, who: Who) -> list[Actor]:
    """Everyone whom one side of a line rolls for. Copies of one sheet are numbered."""
    match who.roller:
        case Roller.PARTY:
            return list(whole_party(ctx, scope.members).actors)
        case Roller.CHARACTER:
            actor = scope.actors[who.index]
            if actor.foe_id:
                return list(scope.foes[actor.player.name][: who.count])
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


async def with_foes(ctx: Context, scope: Scope) -> Scope:
    """The scope with the foes that the caller runs, who hide any stored sheet of the same name."""
    if not (foes := await foes_by_name(ctx)):
        return await _with_fighter(ctx, scope)
    named = [
        Actor(
            replace(x.player, name=name), x.sheet and replace(x.sheet, name=name), foe_id=x.foe_id
        )
        for name, (x, *_) in foes.items()
    ]
    actors = [*named, *not_hidden(scope.actors, foes)]
    names = replace(scope.names, characters=[x.sheet for x in actors if x.sheet])
    return await _with_fighter(ctx, replace(scope, names=names, actors=actors, foes=foes))


async def _with_fighter(ctx: Context, scope: Scope) -> Scope:
    """The scope with a player's character who is in the fight, where their active one is not."""
    stored = None if ctx.is_gm else await stored_fight(ctx)
    fighting = {x.character_id for x in stored.scene.slots if x.character_id} if stored else set()
    places = [n for n, x in enumerate(scope.actors) if x.character_id in fighting]
    if not places or ctx.channel.character_id in fighting:
        return scope
    return replace(scope, names=replace(scope.names, fighting=places[0]))

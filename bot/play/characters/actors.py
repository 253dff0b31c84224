"""Finds the character that a command is for: one of the caller's or, for the GM, of the party."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.options import Option, Suggestions
from bot.models.party import Member
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.characters.actor import Actor
from bot.play.characters.cards import summary
from bot.play.characters.foes import each_once, foes_by_name, not_hidden
from bot.readers.line.who import places_of
from bot.store import channels, characters, party
from bot.store.channels import Place
from rules.characters.sheets import Character
from rules.errors import Refusal
from rules.player import Player


async def owned(ctx: Context) -> list[Candidate[tuple[int, Character]]]:
    """The caller's characters in this server, with their ids, the newest first."""
    sheets = await characters.owned(ctx.db, ctx.user.user_id, ctx.guild_id)
    return [
        Candidate((number, sheet), number, dotted(sheet.name, summary(sheet)), [sheet.name])
        for number, sheet in sheets.items()
    ]


def active_actor(ctx: Context) -> Actor:
    """The caller's active character, or the caller in person if they have none."""
    sheet = ctx.channel.character
    player = Player(ctx.user.user_id, sheet.name) if sheet else ctx.user
    return Actor(player, sheet, ctx.channel.character_id)


async def own_actors(ctx: Context) -> list[Actor]:
    """The caller's characters in this server, the newest first, then NPCs from their DMs."""
    return as_own(ctx, await characters.nameable(ctx.db, ctx.user.user_id, ctx.guild_id))


def as_own(ctx: Context, sheets: Mapping[int, Character]) -> list[Actor]:
    """The caller's sheets, which are given by id, as they roll for them."""
    return [Actor(Player(ctx.user.user_id, x.name), x, number) for number, x in sheets.items()]


async def party_members(ctx: Context) -> list[Member]:
    """Everyone in this channel's party.

    The sheets of those who hold the seat are NPCs, but for any that a co-GM played under its GM.
    """
    if ctx.outside_server:
        return []
    return [
        x
        for x in await party.members(ctx.db, ctx.channel)
        if x.user_id not in ctx.gm_ids or (x.user_id != ctx.gm_id and ctx.gm_id in x.gm_ids)
    ]


async def party_actors(ctx: Context) -> list[Actor]:
    """The party's characters that the caller may act for as its GM. Nobody else gets any."""
    return within_reach(ctx, await party_members(ctx)) if ctx.is_gm else []


def within_reach(ctx: Context, members: Sequence[Member]) -> list[Actor]:
    """The other people's characters among these who have been played under the seated GM."""
    return [actor_of(x) for x in members if ctx.gm_id in x.gm_ids and x.user_id != ctx.user.user_id]


def actor_of(member: Member) -> Actor:
    """A member of the party, as the GM acts for them."""
    player = Player(member.user_id, member.sheet.name)
    return Actor(player, member.sheet, member.character_id, by_gm=True)


async def reachable_actors(ctx: Context) -> list[Actor]:
    """The caller's own characters, then those of the party that they may act for."""
    return [*await own_actors(ctx), *await party_actors(ctx)]


async def actor_candidates(ctx: Context, with_foes: bool = True) -> list[Candidate[Actor]]:
    """The foes and characters that the caller may roll for, as they are suggested and picked."""
    foes = await foes_by_name(ctx) if with_foes else {}
    return [
        Candidate(
            x,
            x.id,
            dotted(x.sheet.name, summary(x.sheet), "in the party" if x.by_gm else None),
            [name for name, named in foes.items() if named[0] is x] or [x.sheet.name],
        )
        for x in (*each_once(foes), *not_hidden(await reachable_actors(ctx), foes))
        if x.sheet and x.id
    ]


async def suggest_characters(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    """The caller's own characters."""
    return suggestions(await owned(ctx))


async def suggest_actors(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    """The caller's own characters and, for the GM, the party's and the foes."""
    return suggestions(await actor_candidates(ctx))


CharacterOption = Annotated[
    str | None,
    Option("One of your characters or, for the GM, of the party or a foe", suggest=suggest_actors),
]


async def out_of_reach(ctx: Context, name: str) -> str | None:
    """Why the caller cannot roll for a member of the party, whose names anyone may list."""
    members = await party_members(ctx)
    places = places_of(name, [x.sheet.name for x in members])
    if not places:
        return None
    name = members[places[0]].sheet.name
    if ctx.is_gm:
        return (
            f"{name} has not yet been played under this GM. You can roll for them once their "
            "player rolls here, or uses /party add."
        )
    return f"{name} is another player's. Only that player or the GM can roll for them."


async def find_actor(
    ctx: Context, typed: str | None, someone: Player | None = None, with_foes: bool = True
) -> Actor:
    """The character or foe named, or else the active one of `someone` or of the caller."""
    if typed:
        noun = "character of yours or of the party" if ctx.is_gm else "character of yours"
        candidates = await actor_candidates(ctx, with_foes)
        try:
            return pick(candidates, typed, noun)
        except Refusal:
            is_ambiguous = places_of(typed, [x.item.player.name for x in candidates])
            if not is_ambiguous and (reason := await out_of_reach(ctx, typed)):
                raise Refusal(reason) from None
            raise
    if someone is None or someone.user_id == ctx.user.user_id:
        return active_actor(ctx)
    place = Place(ctx.channel.id, ctx.guild_id, ctx.channel.parent_id)
    theirs = await channels.load(ctx.db, place, someone.user_id)
    sheet = theirs.character
    player = Player(someone.user_id, sheet.name) if sheet else someone
    return Actor(player, sheet, theirs.character_id, by_gm=ctx.is_gm)


async def join_party(ctx: Context, actor: Actor, chosen: bool = False) -> None:
    """Put the caller's own character in the party, because they have played it here.

    An NPC joins only if it is active or is being `chosen`, since the party's names are public.
    """
    is_own = actor.player.user_id == ctx.user.user_id
    if not (actor.character_id and is_own and ctx.may_write) or ctx.outside_server or ctx.is_gm:
        return
    is_active = actor.character_id == ctx.channel.character_id
    if is_active and ctx.channel.character_in_party:
        return
    if chosen or is_active or not await characters.is_npc(ctx.db, actor.character_id):
        await party.join(ctx.db, ctx.channel, actor.character_id)


async def roller(ctx: Context, typed: str | None, someone: Player | None = None) -> Actor:
    """`find_actor` for a roll, which puts a player's own character in the party."""
    actor = await find_actor(ctx, typed, someone)
    await join_party(ctx, actor)
    return actor


async def register_player(ctx: Context, someone: Player) -> Player:
    """Note that another user's name is stored here, and return them under their character's."""
    await channels.add_player(ctx.db, ctx.channel, someone.user_id)
    return (await find_actor(ctx, None, someone)).player


async def no_character(ctx: Context) -> Refusal:
    """The refusal of a command that needs a sheet, where the caller has none active."""
    if ctx.is_gm or await own_actors(ctx):
        return Refusal("You have no active character here. Name one, or see /character use.")
    return Refusal("You have no character here yet. Use /character add.")


async def plays_in_party(ctx: Context) -> bool:
    """Whether the caller's active character is in the party, as a co-GM's may be."""
    return any(x.character_id == ctx.channel.character_id for x in await party_members(ctx))

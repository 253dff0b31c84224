"""Which character a command is for."""

from collections.abc import Mapping
from typing import Annotated, Any

from bot.cards.characters import summary
from bot.options import Option, Suggestions
from bot.store import channels, characters
from bot.store.channels import Place
from bot.table import Table
from cogs.common.picking import Named, pick, suggestions
from rules.characters.sheets import Character
from rules.player import Player


async def owned(table: Table) -> list[Named[tuple[int, Character]]]:
    sheets = await characters.owned(table.db, table.user.user_id, table.guild_id)
    return [
        Named((number, sheet), number, f"{sheet.name} · {summary(sheet)}", [sheet.name])
        for number, sheet in sheets.items()
    ]


async def suggest_characters(table: Table, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(await owned(table))


CharacterOption = Annotated[
    str | None,
    Option("One of your characters, in place of the active one", suggest=suggest_characters),
]


async def acting(
    table: Table, typed: str | None, someone: Player | None = None
) -> tuple[Player, Character | None]:
    """Who acts, and their sheet: the caller's, or the active one of `someone` that the GM names."""
    user, sheet = table.user, table.channel.character
    if typed:
        _, sheet = pick(await owned(table), typed, "character of yours")
    elif someone and someone.user_id != user.user_id:
        place = Place(table.channel.id, table.guild_id, table.channel.parent_id)
        user, sheet = someone, (await channels.load(table.db, place, someone.user_id)).character
    return Player(user.user_id, sheet.name if sheet else user.name), sheet


async def drawn_in(table: Table, someone: Player) -> Player:
    """Another player, whose name this change will store, under their character's name."""
    await channels.add_player(table.db, table.channel, someone.user_id)
    player, _ = await acting(table, None, someone)
    return player

"""Erasure, export and a server's removal cover every SQL table, whatever tables are added.

Each table is given one row, made from its columns. Every id that is not a user's is 1, so that the
rows refer to each other.
"""

from datetime import UTC, datetime

import pytest
from sqlalchemy import delete, insert, select

from bot.play.traveller.stored_scenes import Chain
from bot.store import codec, guilds, user_data
from bot.store.characters import StoredSheet
from bot.store.scenes import KINDS
from bot.store.tables import metadata, players
from rules.characters.sheets import Thief
from rules.dungeon.clock import Clock
from rules.random_tables.table import Outline
from tests.cogs.helpers import export
from tests.filled import MARK, Filler, is_user_id

USER, OTHER = 10**17 + 1, 10**17 + 2
COLUMNS = {str(column): column for table in metadata.sorted_tables for column in table.columns}
USER_COLUMNS = [name for name, column in COLUMNS.items() if is_user_id(column.name)]

# Text that the bot writes, and that holds nobody's name or words.
IMPERSONAL = {"snapshots.change", "snapshots.kind", "synced_commands.digest"}
NOT_EXPORTED = {
    *IMPERSONAL,
    # Copies of what is exported.
    *("saved_rolls.folded_name", "random_tables.folded_name", "wandering_tables.folded_name"),
    *("log.again", "snapshots.clock"),
    # That a GM may read or reach something makes it no data about them.
    *("log.gm_id", "party.gm_id"),
    # Held for a few seconds.
    *("jobs.user_id", "jobs.new_gm_id"),
}
# A user's own things follow them from server to server, and the rest are the bot's.
NOT_A_SERVERS = {
    *("saved_rolls", "random_tables", "random_table_rows"),
    *("interactions", "synced_commands", "jobs", "job_channels", "emptied_seats"),
}


def special_values(user_id):
    """The columns that must hold something in particular."""

    def filled(kind, column):
        return codec.dump(Filler(user_id, 0).build(kind, f":{column}:"))

    return {
        "channels.parent_id": None,
        "channels.settings": None,
        "channels.clock": filled(Clock, "channels.clock"),
        "snapshots.clock": filled(Clock, "snapshots.clock"),
        "scenes.kind": KINDS[Chain],
        "scenes.scene": filled(Chain, "scenes.scene"),
        "characters.sheet": codec.dump(StoredSheet.of(Thief(f"{MARK}:characters.sheet:", 1))),
        "log.kind": "roll",
        "log.visibility": "public",
        "log.thrown": None,
        "random_tables.upload_id": None,
        "random_tables.outline": codec.dump(Filler(user_id, 0).build(Outline)),
        "wandering_tables.folded_name": f"{MARK}:random_tables.folded_name:",
        "jobs.kind": "transfer",
    }


async def fill(database, user_id, others=()):
    """Give each table its row, with `user_id` in every user column but those of `others`."""
    special = special_values(user_id) | dict.fromkeys(others, OTHER)
    special["jobs.new_gm_id" if special.get("jobs.user_id") is None else "jobs.user_id"] = OTHER

    def value(column):
        usual = {int: 1, bool: True, str: f"{MARK}:{column}:"}[column.type.python_type]
        return special.get(str(column), user_id if is_user_id(column.name) else usual)

    async with database.write() as db:
        for table in metadata.sorted_tables:
            await db.execute(delete(table))
            await db.execute(
                insert(table), {column.name: value(column) for column in table.columns}
            )


async def columns_holding(database, trace):
    async with database.read() as db:
        return {
            name
            for name, column in COLUMNS.items()
            if str(trace) in str((await db.scalars(select(column))).all())
        }


async def test_erasure_leaves_no_id_and_no_text(database):
    await fill(database, USER)
    assert await columns_holding(database, MARK) > {"log.heading", "scenes.scene"}
    await user_data.erase_user(database, USER)
    assert await columns_holding(database, USER) == set()
    assert await columns_holding(database, MARK) == IMPERSONAL


@pytest.mark.parametrize("column", USER_COLUMNS)
async def test_erasure_finds_an_id_in_a_row_that_is_otherwise_anothers(database, column):
    await fill(database, USER, others=set(USER_COLUMNS) - {column})
    if column != "players.user_id":
        # Whoever is named in a channel has this row.
        async with database.write() as db:
            await db.execute(insert(players).values(user_id=USER, channel_id=1))
    assert column in await columns_holding(database, USER)
    await user_data.erase_user(database, USER)
    assert await columns_holding(database, USER) == set()


async def test_erasure_leaves_other_users_alone(database):
    await fill(database, USER)
    before = [await columns_holding(database, trace) for trace in (USER, MARK)]
    await user_data.erase_user(database, OTHER + 1)
    assert [await columns_holding(database, trace) for trace in (USER, MARK)] == before


async def test_the_export_has_every_text_and_follows_every_user_id(game, alice):
    await fill(game.database, alice.id)
    whole = await export(alice)
    texts = await columns_holding(game.database, f"{MARK}:")
    left_out = {name for name in texts if f"{MARK}:{name}:" not in str(whole)}
    for column in USER_COLUMNS:
        await fill(game.database, alice.id, others=[column])
        if await export(alice) == whole:
            left_out.add(column)
    assert left_out == NOT_EXPORTED


async def test_a_servers_removal_leaves_only_what_is_not_the_servers(database):
    await fill(database, USER)
    await guilds.remove_if_due(database, 1, datetime.now(UTC))
    assert {COLUMNS[x].table.name for x in await columns_holding(database, 1)} | {
        COLUMNS[x].table.name for x in await columns_holding(database, MARK)
    } == NOT_A_SERVERS

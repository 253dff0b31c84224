"""Adding, rolling on, showing and removing random tables."""

import json
import os
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from bot.models.entries import time_of
from bot.play.tables import adding as adding_tables
from bot.readers.tables.reading import read
from bot.store import backup, migrate, random_tables, wandering
from bot.store.engine import Database
from bot.store.tables import metadata
from bot.store.wandering import WanderingChoice
from tests import postgres

VERMIN = "d6 Vermin\n1-3 Rats (2d6)\n4-5 Beetle, Oil\n6 Ghouls (1d4+1) with [[Gems]]"
LEVELS = "|d2|Level 1|Level 2|\n|-|-|-|\n|1|Rats|Orcs|\n|2|Bats|Imps and [[Level 1]]|"


async def add(who, name, text, options=""):
    return await who(f"/table add name:{name} {options}", file=("table.txt", text.encode()))


def numbered(count, text="Row"):
    return "".join(f"{n} {text} {n}\n" for n in range(1, count + 1))


async def stored(game):
    rows = await game.rows("random_tables", "random_table_rows")
    return len(rows["random_tables"]), len(rows["random_table_rows"])


async def test_a_pasted_table_is_shown_as_it_was_read(alice):
    await alice("/table add name:Omens")
    text = (await alice.fill(rows="d8 Omens\n1-3 Crows\n3-6 A red\nmoon")).private
    for part in ("Omens", "d6 · 2 rows", "1–3 Crows", "4–6 A red moon", "It says d8", "overlap"):
        assert part in text
    assert "Omens · d6 · 2 rows" in (await alice("/table list")).private


async def test_a_refused_paste_comes_back_in_the_form(alice):
    await alice("/table add name:Omens column:Night")
    refused = await alice.fill(rows=VERMIN)
    assert "no column or table called “Night”" in refused.private
    await alice.press("Try again")
    assert "d6 · 3 rows" in (await alice.fill(column="")).private


async def test_a_refused_paste_replaces_the_last(game, alice):
    for text in ("Rats", "Bats", "Imps"):
        await alice("/table add name:Omens")
        assert "no table" in (await alice.fill(rows=text)).private
    (kept,) = (await game.rows("scenes"))["scenes"]
    assert "Imps" in str(kept)


async def test_a_range_and_a_dice_roller_link_are_rolled(alice):
    await add(alice, "Loot", "1-6 Gems: 1d4 − 1")
    await add(alice, "Cave", "1-6,Goblin (2-8) with `dice: [[Loot^gems]]`\n7-8,Orc 1-8")
    card = (await alice("/table roll cave", dice=[1, 2, 3, 1, 4])).card
    assert "Goblin (2-8 → 5) with Loot\n↳ Loot 1: Gems: 1d4 − 1 → 3" in card.text


async def test_a_paste_that_fills_the_form_may_have_been_cut(alice):
    await alice("/table add name:Long")
    assert "end may be missing" in (await alice.fill(rows=numbered(500)[:4000])).private


async def test_a_roll_shows_the_row_its_dice_and_its_nested_table(alice):
    await add(alice, "Vermin", VERMIN)
    assert "Gems (no such table)" in (await alice("/table roll vermin", dice=[6, 1])).card.text
    await add(alice, "Gems", "1 Jet\n2 Pearls (1d6 x 10)")
    card = (await alice("/table roll vermin", dice=[6, 2, 2, 3])).card
    for part in ("Vermin · 6", "Ghouls (1d4+1 → 3) with Gems", "↳ Gems 2: Pearls (1d6 x 10 → 30)"):
        assert part in card.text
    assert "Pearls" in (await alice("/log show")).private


async def test_a_modifier_past_the_end_gives_the_end_row_and_is_kept_for_roll_again(alice, bob):
    await add(alice, "Vermin", VERMIN)
    text = (await alice("/table roll verm modifier:-9", dice=[5, 1, 1])).card.text
    assert "Rats (2d6 → 2)" in text and "🎲 5 on d6 · modifier −9 · the first row" in text
    assert "Rats (2d6 → 7)" in (await alice.press("Roll again", dice=[6, 3, 4])).card.text
    assert "Only a table's owner" in (await bob.press("Roll again")).private
    await add(alice, "Vermin lords", VERMIN)
    await alice("/table remove Vermin")
    assert "You have removed Vermin" in (await alice.press("Roll again")).private


async def test_a_gap_is_rolled_again(alice):
    assert "no row for 3–4" in (await add(alice, "Gappy", "1-2 Rats\n5-6 Bats")).private
    text = (await alice("/table roll Gappy", dice=[3, 4, 5])).card.text
    assert "Bats" in text and "2 gaps rolled again" in text


async def test_a_secret_roll_names_neither_table_nor_row_to_players(gm, alice, bob):
    await add(gm, "Vermin", VERMIN)
    for visibility in ("blind", "private"):
        seen = await gm(f"/table roll Vermin visibility:{visibility}", dice=[4])
        assert seen[0].only_for and "Beetle" in seen[0].text
        again = await gm.press("Roll again", dice=[4])
        public = [x.text for x in (*seen.publics, *again.publics)]
        assert len(public) == (2 if visibility == "blind" else 0)
        assert not re.search("Vermin|Beetle", "".join(public))
    await add(alice, "Fates", "1 Doom\n2 Luck")
    seen = await alice("/table roll Fates visibility:blind", dice=[1])
    assert "Doom" in seen.dm.text and not re.search("Fates|Doom", seen.publics[0].text)
    # Anyone can read a command's options from a public first answer.
    assert seen[0].only_for and "Doom" not in seen[0].text
    again = await alice.press("Roll again", dice=[1])
    assert len(again.publics) == 1 and all(x.is_dm or not x.only_for for x in again)
    for player in (alice, bob):
        assert not re.search("Vermin|Beetle|Doom", (await player("/log show")).private)


async def test_tables_are_their_owners_and_follow_them_into_dms(alice, bob):
    await add(alice.in_dms(), "Vermin", VERMIN)
    assert "Beetle" in (await alice.in_dms()("/table roll Vermin", dice=[4]))[0].text
    assert await alice.suggestions("table roll", "table") == {"Vermin": "Vermin"}
    assert await bob.suggestions("table roll", "table") == {}
    for verb in ("roll", "show", "remove"):
        assert "You have no tables" in (await bob(f"/table {verb} Vermin")).private
    assert "member of the server" in (await alice.in_dms()("/table wandering Vermin"))[0].text


async def test_a_row_stays_text_and_pings_nobody(game, alice, bob):
    row = f"=1+1 @everyone <@{bob.id}> **x** [a](http://b.example) '); DROP TABLE log;"
    await add(alice, "Odd", f"d2\tWho\n1\t{row}\n2\tRats")
    assert row in (await alice("/table roll Odd", dice=[1])).card.text
    sent = [x.json for x in game.env.http_requests if x.json and "everyone" in str(x.json)][-1]
    assert not any(sent["data"]["allowed_mentions"].values())
    assert f"\\<\\@{bob.id}>" in sent["data"]["embeds"][0]["description"]
    ((_, data),) = (await alice("/log export format:csv")).whisper.files
    assert f"'{row}" in data.decode()


async def test_it_asks_which_column_and_adds_nothing_until_told(game, alice):
    asked = await add(alice, "Crypt", LEVELS)
    assert "Which one?" in asked.private and "Level 2 · d2 · 2 rows · Orcs" in asked.private
    assert "None yet" in (await alice("/table list")).private
    await game.restart()
    assert "1 Orcs" in (await alice.press("Level 2")).private
    assert "Orcs" in (await alice("/table roll Crypt", dice=[1])).card.text
    assert await stored(game) == (1, 2)
    assert "nothing was changed" in (await alice.press_again("Add all", asked.whisper)).private


@pytest.mark.parametrize("by_button", [True, False])
async def test_all_the_columns_can_be_added_and_name_each_other(game, alice, by_button):
    seen = await add(alice, "Crypt", LEVELS, "" if by_button else "column:all")
    seen = await alice.press("Add all") if by_button else seen
    assert "Added 2 tables" in seen.private and await stored(game) == (2, 4)
    text = (await alice("/table roll crypt level 2", dice=[2, 1])).card.text
    assert "↳ Crypt Level 1 1: Rats" in text


@pytest.mark.parametrize("columns", [5, 30])
async def test_one_of_many_columns_is_chosen_in_a_form(alice, columns):
    lines = [",".join([x, *(f"{y}{n}" for n in range(columns))]) for x, y in ("#H", "1A", "2B")]
    await add(alice, "Wide", "\n".join(lines))
    await alice.press("Choose one")
    assert "1 A3" in (await alice.fill(number="4")).private


async def test_an_upload_that_nobody_chose_from_is_dropped(game, alice):
    first = await add(alice, "Crypt", LEVELS)
    await add(alice, "Tomb", LEVELS)
    assert "nothing was changed" in (await alice.press("Add all", first.whisper)).private
    uploaded = time_of((await game.rows("random_tables"))["random_tables"][0][3])
    await random_tables.expire(game.database, uploaded + timedelta(hours=23))
    assert await stored(game) == (3, 6)
    await random_tables.expire(game.database, uploaded + timedelta(hours=25))
    assert await stored(game) == (0, 0)


async def test_adding_again_replaces_and_old_buttons_do_not_reach_the_new_table(game, alice):
    old = await add(alice, "Vermin", numbered(600))
    assert "Replaced" in (await add(alice, "VERMIN", VERMIN)).private
    assert await stored(game) == (1, 3)
    assert "replaced or removed" in (await alice.press("More rows", old.whisper)).private


async def test_past_a_limit_the_old_table_is_kept(game, alice):
    await add(alice, "Vermin", VERMIN)
    before = await game.rows("random_tables", "random_table_rows")
    for text, cause in (
        (numbered(10_001), "10,000 rows"),
        (numbered(2, "x" * 4001), "4,000 characters"),
        ("x" * (2 * 1024 * 1024 + 1), "2 MB"),
    ):
        assert cause in (await add(alice, "Vermin", text)).private
    assert await game.rows("random_tables", "random_table_rows") == before


async def test_a_large_file_is_read_in_a_process_that_can_be_given_up_on(alice, monkeypatch):
    assert "d10000 · 10,000 rows" in (await add(alice, "Big", numbered(10_000))).private
    monkeypatch.setattr(adding_tables, "PATIENCE", 0.001)
    assert "took too long" in (await add(alice, "Big", numbered(9_000))).private
    assert "Row 9999" in (await alice("/table roll Big", dice=[9999])).card.text


class Fatal:
    """Ends the process that unpickles it, before that has read the rest of its work."""

    def __reduce__(self):
        return os._exit, (3,)


async def test_a_reader_that_dies_is_not_said_to_be_slow(alice, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(adding_tables.reading, "read_file", partial(print, Fatal()))
        refusal = (await add(alice, "Big", numbered(10_000))).private
    assert "fault on my side" in refusal and "died" in caplog.text
    assert "10,000 rows" in (await add(alice, "Big", numbered(10_000))).private


async def test_a_person_has_a_hundred_tables(alice):
    await add(alice, "Many", "1. A\n2. B\n\n" * 99, "column:all")
    await add(alice, "Crypt", LEVELS)
    assert "100 tables" in (await alice.press("Add all")).private
    assert "Added" in (await alice.press("Level 1")).private
    assert "100 tables" in (await alice("/table add name:Another")).private
    assert "Replaced" in (await add(alice, "Crypt", VERMIN)).private
    assert "Many" in (await alice("/table list")).private


async def test_a_table_that_names_itself_is_refused_and_logs_nothing(game, alice):
    await add(alice, "Echo", "1 [[Echo]]")
    assert "more than 5 deep" in (await alice("/table roll Echo")).private
    assert await game.rows("log") == {"log": []}


async def test_the_longest_row_arrives_whole(alice):
    await add(alice, "Saga", f"d1\tText\n1\t{'*' * 3997}end\n2\tShort")
    ((_, data),) = (await alice("/table roll Saga", dice=[1])).card.files
    assert f"{'*' * 3997}end" in data.decode()


async def test_a_long_table_is_shown_a_page_at_a_time(alice):
    await add(alice, "Long", "".join(f"{n}: Row {n}.\n" for n in range(-5, 30)))
    first = (await alice("/table show Long")).private
    assert "Row -5." in first and "Row 14." in first and "Row 15." not in first
    second = (await alice.press("More rows")).private
    assert "Row 14." not in second and "Row 15." in second and "Row 29." in second
    assert (await alice.press("First rows")).private == first


async def test_a_removed_table_can_be_put_back_from_its_file(game, alice):
    before = (await add(alice, "Vermin", VERMIN)).private
    ((_, saved),) = (await alice.press("Save as a file")).whisper.files
    ((_, data),) = (await alice("/table remove Vermin")).whisper.files
    assert data == saved and await stored(game) == (0, 0)
    assert (await add(alice, "Vermin", data.decode())).private == before


async def test_the_line_rolls_a_table_with_its_visibility(gm, alice):
    await add(alice, "Rumours", "The well is dry\nThe mill is haunted")
    assert "haunted" in (await alice("/roll rumours", dice=[2])).card.text
    assert "haunted" in (await alice("/roll rumours +1", dice=[1])).card.text
    seen = await alice("/roll rumours blind", dice=[1])
    assert "well is dry" in seen.dm.text and not re.search("Rumours|well", seen.publics[0].text)
    assert seen[0].only_for and "well" not in seen[0].text
    assert not (await alice("/roll rumours private", dice=[1])).publics


async def test_privacy_exports_and_deletes_tables(game, gm, bob):
    await add(bob, "Omens", "Crows\nComets")
    await add(gm, "Vermin", VERMIN + "\n" + numbered(600, "Spawn").partition("\n7 ")[2])
    await gm("/table wandering Vermin")
    await gm("/turn encounter")
    await gm("/table add name:Typo column:Night")
    await gm.fill(rows="Beetle\nRats")
    files = [file for message in await gm("/privacy export") for file in message.files]
    (table,) = json.loads(files[0][1])["tables"]
    assert table["results"][1] == {"range": [4, 5], "text": "Beetle, Oil"}
    assert table["wandering_in"] == [str(game.server.channel.id)]
    await gm("/privacy delete")
    await gm.press("Delete")
    assert not re.search("Vermin|Beetle|Spawn", str(await game.rows()), re.IGNORECASE)
    assert await stored(game) == (1, 2)


async def test_no_query_scans_and_a_roll_reads_one_row(game, gm, before_statement):
    if not game.database.path:
        pytest.skip("reads SQLite's query plans")
    statements = []

    def note(_db, _cursor, sql, parameters, _context, many):
        if re.search("random_table|wandering_tables", sql):
            statements.append((sql, parameters[0] if many else parameters))

    before_statement(note, game.database.reader, game.database.writer)
    await add(gm, "Crypt", LEVELS)
    await gm.press("Add all")
    await add(gm, "Big", numbered(600))
    await gm.press("More rows")
    before_roll = len(statements)
    await gm("/table roll Big")
    (lookup,) = [sql for sql, _ in statements[before_roll:] if "random_table_rows" in sql]
    assert "LIMIT" in lookup
    for line in (
        *("/table wandering Big", "/table list", "/turn encounter", "/privacy export"),
        *("/gm transfer player:Alice", "/table remove Big", "/privacy delete"),
    ):
        await gm(line)
    await gm.press("Delete")
    await random_tables.expire(game.database, time_of(2**62))
    with closing(sqlite3.connect(game.database.path)) as db:
        plans = {x: str(db.execute(f"EXPLAIN QUERY PLAN {x}", y).fetchall()) for x, y in statements}
    assert len(plans) > 20
    scan = re.compile(rf"SCAN ({'|'.join(metadata.tables)})")
    assert {sql: plan for sql, plan in plans.items() if scan.search(plan)} == {}


async def test_a_failure_between_batches_keeps_the_old_table(game, alice, before_statement):
    await add(alice, "Vermin", VERMIN)
    batches = []

    def fail_the_second(_db, _cursor, sql, *_):
        batches.extend(re.findall("INSERT INTO random_table_rows", sql))
        if len(batches) == 2:
            batches.append("failed")
            raise OSError("the disk is full")

    before_statement(fail_the_second, game.database.writer)
    assert "nothing was changed" in (await add(alice, "Vermin", numbered(600))).private
    assert "Beetle" in (await alice("/table roll Vermin", dice=[4])).card.text
    await add(alice, "Omens", "Crows\nComets")
    assert await stored(game) == (2, 5)


@pytest.mark.parametrize("to_postgres", [False, True])
async def test_tables_are_in_a_backup_and_a_copy(sqlite, tmp_path, to_postgres):
    if to_postgres and not postgres.SERVER:
        pytest.skip("set TEST_POSTGRES_URL to test on PostgreSQL")
    (table,) = read(VERMIN)

    async def put(database, name):
        await random_tables.stage(database, 1, 2, name, [table])
        async with database.write() as db:
            (staged,) = await random_tables.staged(db, 1, 2)
            await random_tables.put_in_use(db, 1, staged)
        return staged

    kept, removed = await put(sqlite, "Vermin"), await put(sqlite, "Gone")
    choice = WanderingChoice(channel_id=3, user_id=1, folded_name="vermin", secret=True)
    async with sqlite.write() as db:
        await wandering.save(db, choice)
        await random_tables.discard(db, 1, "Gone")
    await random_tables.sweep(sqlite)
    if to_postgres:
        copy = Database(await postgres.emptied())
        await migrate.migrate(copy)
        await backup.copy_to_postgres(sqlite, copy)
    else:
        copy = Database(str(backup.backup(sqlite, tmp_path / "copy.db")))
    async with copy.read() as db:
        assert await random_tables.owned(db, 1) == [kept]
        assert await random_tables.whole(db, kept) == table
        assert await wandering.under_seat(db, 3) == [choice]
    assert (await put(copy, "New")).id > removed.id
    await copy.close()

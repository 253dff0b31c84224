"""Each statement is several trips to the database's thread, so the busiest paths have a count."""

import pytest


@pytest.fixture
async def statements(game, gm, alice, before_statement):
    if not game.database.path:
        pytest.skip("PostgreSQL also locks the channel")
    await alice("/character add sheet:Orla 7A8696 Pilot-2")
    await alice("/saved add name:laser expression:3D+3")
    for line in ("/light add kind:torch", "/timer add name:Bless turns:9", "/roll pilot"):
        await alice(line)
    made = []
    before_statement(lambda *x: made.append(x[2]), game.database.reader, game.database.writer)
    return made


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("/check skill:Pilot characteristic:DEX", 3),
        ("/roll pilot +1 10+", 3),
        ("/roll laser", 3),
        ("/turn next", 5),
    ],
)
async def test_a_commands_statements(statements, alice, line, count):
    assert (await alice(line)).card
    assert len(statements) == count, statements


async def test_many_encounters_read_a_table_and_a_row_once(statements, gm):
    await gm("/table add name:Vermin", file=("vermin.txt", b"1-6 Rats"))
    await gm("/table wandering table:Vermin")
    await gm("/settings set wandering_every:1 wandering_chance:6 pause_on_encounter:false")
    statements.clear()
    assert (await gm("/turn next turns:5")).dm.text.count("Rats") == 5
    assert sum("FROM random_table" in x or "FROM wandering" in x for x in statements) == 3


@pytest.mark.parametrize("typed", ["", "pilot +1 10+", "las"])
async def test_a_suggestion_is_one_statement(statements, alice, typed):
    assert await alice.suggestions("roll", "expression", typed)
    assert len(statements) == 1, statements

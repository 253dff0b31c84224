"""A channel's wandering table. Every die shows 4 unless a test says otherwise."""

import re

import pytest

SECRETS = re.compile("Crypt|Ghouls|Wights")
STOPPED = "stopped being used"


async def add(who, name, text):
    await who(f"/table add name:{name}", file=("table.txt", text.encode()))


@pytest.fixture
async def crypt(gm):
    await add(gm, "Crypt", "1-3 Rats\n4-6 Ghouls (2d6)")
    assert "Players see neither" in (await gm("/table wandering Crypt")).private


async def encounter(who):
    """All that the caller is told of an encounter that they call for."""
    return " ".join(message.text for message in await who("/turn encounter"))


@pytest.mark.parametrize(
    "line", ["/turn next", "/turn rest", "/thief roll skill:Open Locks level:1"]
)
async def test_the_one_dm_has_the_monster_however_the_turn_passed(gm, alice, crypt, line):
    await gm("/settings set wandering_every:1 wandering_chance:6")
    seen = await alice(line)
    assert "Ghouls (2d6 → 8)" in seen.dm.text and "feet away" in seen.dm.text
    assert not SECRETS.search(" ".join(x.text for x in seen if not x.is_dm))
    for line in ("/log show", "/turn show", "/table list", "/settings show"):
        assert not SECRETS.search((await alice(line))[0].text)
    assert "Ghouls" in (await gm("/gm secrets")).private


@pytest.mark.parametrize("how", ["Next turn", "/roll search", "/turn camp hours:1 checks:1"])
async def test_so_it_is_for_a_button_a_search_and_a_camp(gm, alice, crypt, how):
    await gm("/settings set wandering_every:1 wandering_chance:6")
    await alice("/character add Durgan, dwarf 3")
    await alice("/turn show")
    who = gm if "camp" in how else alice
    seen = await (who(how) if how.startswith("/") else who.press(how))
    assert "Ghouls (2d6 → 8)" in seen.dm.text
    assert not SECRETS.search(" ".join(x.text for x in seen if x.only_for != gm.id))


async def test_each_encounter_has_its_own_monster(gm, crypt):
    await gm("/settings set wandering_every:1 wandering_chance:6 pause_on_encounter:False")
    assert (await gm("/turn next turns:3")).dm.text.count("Ghouls") == 3


async def test_a_whole_command_has_one_budget_and_the_gm_is_told_when_it_is_spent(gm, alice):
    await add(gm, "Crypt", "1-6 Ghouls " + "d0 " * 49)
    await gm("/table wandering Crypt")
    await gm("/settings set wandering_every:1 wandering_chance:6 pause_on_encounter:False")
    seen = await gm("/turn next turns:12")
    told = " ".join(x.text for x in seen if x.is_dm)
    assert [told.count(x) for x in ("Ghouls", "one command can", "all that it can")] == [8, 1, 3]
    assert "Turn 12" in seen.card.text and "one command" not in seen.card.text
    assert "Ghouls" in (await alice("/turn next")).dm.text


async def test_changing_level_is_one_command_and_so_is_stopping(gm, alice, crypt):
    await add(gm, "Deeps", "1-6 Wights")
    assert "Only the GM" in (await alice("/table wandering")).private
    await gm("/table wandering Deeps")
    assert "Wights" in await encounter(gm)
    await add(gm, "Deeps", "1-6 Liches")
    assert "Liches" in await encounter(gm)
    assert "It was Deeps" in (await gm("/table wandering")).private
    assert not re.search(f"Liches|{STOPPED}", await encounter(gm))


async def test_with_no_gm_everyone_sees_what_has_come(game, alice, bob):
    await add(alice, "Crypt", "1-6 Ghouls")
    await alice("/settings set wandering_every:1 wandering_chance:6")
    assert "everyone will see" in (await alice("/table wandering Crypt")).private
    assert "Ghouls" in (await bob("/turn next")).card.text
    assert STOPPED in " ".join(x.text for x in (await bob("/gm claim")).dms if x.only_for)
    assert not SECRETS.search(await encounter(bob))


async def test_a_removed_table_stops_and_the_gm_is_told(gm, crypt):
    assert STOPPED in (await gm("/table remove Crypt")).private
    await add(gm, "Crypt", "1-6 Ghouls")
    assert STOPPED in await encounter(gm)
    assert not re.search(f"Ghouls|{STOPPED}", await encounter(gm))


async def test_a_transfer_stops_it_and_tells_both_gms(gm, alice, crypt):
    seen = await gm("/gm transfer player:Alice")
    assert STOPPED in seen.whisper.text and not SECRETS.search(" ".join(x.text for x in seen))
    told = await encounter(alice)
    assert STOPPED in told and not SECRETS.search(told)


async def test_a_secret_table_does_not_turn_public_when_the_seat_is_left(game, gm, alice, crypt):
    thread = game.thread()
    await gm.at(thread)("/table wandering Crypt")
    await gm("/settings set wandering_every:1 wandering_chance:6")
    assert STOPPED in (await gm("/gm release")).whisper.text
    for player in (alice, alice.at(thread)):
        text = (await player("/turn next")).card.text
        assert "feet away" in text and not SECRETS.search(text) and STOPPED not in text


async def test_a_table_that_was_chosen_before_its_owner_sat_down_becomes_secret(alice, bob):
    await add(alice, "Crypt", "1-6 Ghouls")
    await alice("/table wandering Crypt")
    await alice("/gm claim")
    assert "Ghouls" in await encounter(alice)
    await alice("/gm release")
    assert "Ghouls" not in await encounter(bob)


async def test_a_thread_follows_its_parent_unless_it_has_its_own_table_or_gm(game, gm, bob, crypt):
    follows, has_none, has_a_gm = game.thread(), game.thread(), game.thread()
    await gm.at(has_none)("/table wandering none")
    await gm.at(has_a_gm)("/gm transfer player:Bob")
    assert "Ghouls" in await encounter(gm.at(follows))
    assert "Ghouls" not in await encounter(gm.at(has_none))
    assert not re.search(f"Ghouls|{STOPPED}", await encounter(bob.at(has_a_gm)))
    assert "Ghouls" in await encounter(gm)


async def test_a_table_that_cannot_be_rolled_costs_no_turn_and_tells_only_the_gm(gm, alice):
    await add(gm, "Crypt", "1 [[Crypt]]")
    await gm("/table wandering Crypt")
    await gm("/settings set wandering_every:1 wandering_chance:6")
    seen = await alice("/turn next")
    assert "could not roll Crypt" in seen.dm.text
    assert "Turn 1" in seen.card.text and "Crypt" not in seen.card.text

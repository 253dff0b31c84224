"""Checks, chains and contests that format 1 stored take the follow-ups that it did not have."""

import pytest

from tests.formats import press_old, upgraded


@pytest.fixture
async def database(tmp_path):
    database = await upgraded("format-1.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture(autouse=True)
async def _later_that_day(game):
    game.wait(8 * 3600)


async def test_a_pushed_check_can_be_amended_and_rolled_again(alice):
    await press_old(alice, "Push")
    await alice.press("Amend")
    assert "Total 9" in (await alice.fill(modifier="+1")).card.text
    assert "Total 9" in (await alice.press("Again")).card.text


async def test_a_chains_old_and_new_links_can_be_amended(game, bob):
    await press_old(bob, "Next link")
    assert "chain +3 · help +2" in (await bob.fill()).card.text
    await game.gm.press("More")
    await game.gm.press("Amend 2")
    assert "modifier +1 · chain +3 · help +2" in (await game.gm.fill(modifier="1")).card.text
    await game.gm.press("More")
    await game.gm.press("Amend 1")
    assert "1 · Ibo · Gun Combat · Effect +3" in (await game.gm.fill(modifier="0")).card.text
    for _ in range(3):
        assert "Link undone" in (await game.gm("/chain undo")).card.text


async def test_a_waiting_link_starts_a_new_chain(alice):
    assert "Link 1 · Wren · waiting" in (await press_old(alice, "Start a new chain")).card.text


async def test_a_contests_next_round_can_be_amended(bob):
    await press_old(bob, "Again")
    await bob.press("Amend")
    await bob.press("Amend Ibo")
    assert "Ibo wins" in (await bob.fill(modifier="+9")).card.text


async def test_an_answer_to_a_call_stands_and_can_be_amended(game, bob):
    assert "already rolled" in (await press_old(bob, "Roll")).private
    await press_old(game.gm, "Close")
    await game.gm.press("GM view")
    await game.gm.press("Amend Ibo")
    seen = await game.gm.fill(difficulty="Easy")
    assert "→ 4+" in seen.whisper.text and not seen.publics

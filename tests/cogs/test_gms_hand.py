"""The GM rolls for the party, and whatever they type stays theirs to delete."""

import pytest

LONG_COMMANDS = ["/check", "/chain roll", "/chain assist", "/opposed npc"]


@pytest.fixture(autouse=True)
async def _party(gm, alice, bob):
    await alice("/character add sheet:Orla 777777 Recon-1, Gun Combat (slug 2, energy 1)")
    await bob("/character add sheet:Ibo 777777 Recon-2")


@pytest.mark.parametrize("command", LONG_COMMANDS)
async def test_the_card_says_that_the_gm_rolled(gm, alice, bob, command):
    assert "another player's" in (await bob(f"{command} character:Orla")).private
    card = (await gm(f"{command} character:Orla skill:Recon")).card
    assert "Recon +1" in card.text and "by the GM" in card.text
    for seat in (alice, gm):
        assert "rolled no check" in (await seat("/roll 1d6+effect")).private


async def test_a_challenge_in_a_players_name(gm, alice, bob):
    assert "own character" in (await gm("/opposed player player:Alice character:Orla")).private
    await gm("/opposed player player:Bob character:Orla skill:Recon")
    await bob.press("Answer")
    assert "Orla · Recon · by the GM" in (await bob.fill()).card.text
    assert "by the GM" not in (await alice.press("Again")).card.text


async def test_a_follow_up_says_who_rolled_it(gm, alice):
    await gm("/check character:Orla label:the dock", dice=[1, 1])
    assert (await alice.press("Push", dice=[1, 1])).card.text.startswith(
        "Orla · the dock · Average 8+\n"
    )
    await gm.press("More")
    assert "the dock · Average 8+ · rolled by the GM" in (await gm.press("Again")).card.text


async def test_the_gm_picks_who_rolls_a_link(gm):
    await gm("/character add sheet:Guard 777777 Recon-0")
    assert (await gm("/chain start")).card.text.startswith("GM\n")
    assert (await gm.press("Next link")).whisper.labels == ["Ibo", "Orla", "Guard", "No sheet"]
    await gm.press("Ibo")
    assert "Ibo · Recon · Average 8+ · rolled by the GM" in (await gm.fill(skill="Recon")).card.text


async def test_the_gm_rolls_for_those_who_have_not_answered(gm, alice, bob):
    await gm("/ask skill:Recon")
    await bob.press("Roll")
    await gm.press("GM view")
    card = (await gm.press("Roll for the rest", dice=[6, 6])).card
    assert "Orla · Average Success · Effect +5 · rolled by the GM" in card.text
    assert card.text.count("Ibo") == 1
    assert "already rolled" in (await alice.press("Roll")).private
    assert (await gm.press("GM view")).whisper.labels == ["Amend Ibo", "Amend Orla"]


async def test_a_sheet_that_leaves_a_question_waits_for_the_gms_answer(gm):
    await gm("/ask skill:Gun Combat visibility:blind")
    await gm.press("Roll")
    seen = await gm.press("Roll for the rest")
    assert "Ibo · rolled by the GM" in seen.card.text and "Orla" not in seen.card.text
    assert "unskilled" in seen.dm.text
    await gm.press("Orla")
    assert "Gun Combat +2" in (await gm.fill(skill="Gun Combat (slug)")).dm.text


async def test_a_gm_who_only_claimed_the_seat_reads_no_sheet(game, gm, alice, bob):
    await alice("/check skill:Recon")
    await gm("/opposed player player:Alice")
    await gm("/gm release")
    await bob("/gm claim")
    await bob.press("Answer")
    assert "options" not in bob.form["skill"]
    await bob.press("Amend")
    assert "options" not in bob.form["characteristic"]
    assert "no sheet" in (await bob.fill(skill="Gun Combat (slug)")).private


async def forgotten(game, seat):
    """Whether the user's word was stored, and has gone with their deletion."""
    assert "xyzzy" in str(await game.rows())
    await seat("/privacy delete")
    await seat.press("Delete")
    return "xyzzy" not in str(await game.rows()).casefold()


@pytest.mark.parametrize("typed", ["label:xyzzy", "skill:xyzzy", "skill:Science (xyzzy)"])
@pytest.mark.parametrize("how", ["", "visibility:blind", "chain:Jump"])
async def test_a_calls_words_go_with_its_caller(game, gm, alice, bob, typed, how):
    await alice("/chain start name:Jump")
    await gm(f"/ask {typed} {how}")
    if not await alice.press("Roll"):
        await alice.fill(skill="1")
    await gm.press("GM view")
    await gm.press("Amend")
    await gm.fill(modifier="+1")
    await bob("/chain roll")
    assert await forgotten(game, gm)
    assert how == "visibility:blind" or "Orla" in (await alice("/log show")).private


async def test_a_links_words_go_with_its_player_after_others_have_gone_on(game, gm, alice, bob):
    await alice("/chain roll skill:xyzzy 1 label:xyzzy")
    await bob("/chain roll")
    await gm.press("More")
    await gm.press("Amend 1")
    await gm.fill(modifier="lots")
    await gm.press("Try again")
    await gm.fill(modifier="-9")
    assert await forgotten(game, alice)
    assert "2 · Ibo" in (await bob("/chain show")).card.text


@pytest.mark.parametrize("command", LONG_COMMANDS)
async def test_what_the_gm_typed_for_a_player_goes_with_the_gm(game, gm, alice, command):
    await gm(f"{command} character:Orla skill:xyzzy 1 label:xyzzy")
    if command.startswith("/chain"):
        await gm("/chain undo")
        await gm(f"{command} character:Orla skill:xyzzy 1 label:xyzzy")
    else:
        assert "xyzzy" in (await alice.press("Again")).card.text
    assert await forgotten(game, gm)
    assert "skill +1" in (await alice("/log show")).private


async def test_words_in_an_amendment_an_opposed_check_or_a_refused_form_go_too(game, gm, alice):
    await alice("/check")
    await gm.press("Amend")
    await gm.fill(skill="xyzzy 2")
    await alice.press("More")
    await alice.press("Oppose")
    await alice.fill()
    await alice.press("Chain")
    await gm.press("Next link")
    await gm.press("No sheet")
    await gm.fill(modifier="xyzzy")
    assert await forgotten(game, gm)


@pytest.mark.parametrize(
    "line",
    [
        "party: recon",
        "party: initiative",
        "party: recon vs +1",
        "+1 vs party: recon blind",
        "party: listen",
        "party: search",
        "party: force door",
    ],
)
async def test_the_dead_are_left_out_of_the_party_and_the_card_says_so(gm, line):
    await gm("/character hurt points:21 character:Ibo")
    card = (await gm(f"/roll {line}"))[0]
    assert "Orla" in card.text and card.text.count("Ibo") == 1
    assert "Left out: Ibo (dead)" in card.text
    await gm("/character heal points:21 character:Ibo")
    assert "Left out" not in (await gm(f"/roll {line}"))[0].text


async def test_the_dead_are_rolled_for_only_by_name(gm):
    for name in ("Orla", "Ibo"):
        await gm(f"/character hurt points:21 character:{name}")
    assert "Left out: Ibo (dead), Orla (dead)" in (await gm("/roll party: recon")).private
    assert "Effect" in (await gm("/roll ibo: recon")).card.text


async def test_the_dead_are_not_among_the_rest(gm):
    await gm("/character hurt points:21 character:Ibo")
    await gm("/ask skill:Recon")
    await gm.press("GM view")
    seen = await gm.press("Roll for the rest")
    assert "Orla" in seen.card.text and "Ibo" not in seen.card.text
    assert seen.whisper.text == "Left out: Ibo (dead)"
    assert "Roll for the rest" not in (await gm.press("GM view")).whisper.labels

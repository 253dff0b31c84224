"""B/X's rolls, its fights, and what they do to the clock."""

import pytest

WREN = "Wren, thief 3, HP 7/9, AC 7, STR 9 DEX 16, sword 1d8, short bow 1d6"
GOBLINS = "/fight foes:goblin x3, AC 6, HD 1-1, ML 7"


@pytest.fixture
async def party(gm, alice, bob):
    await alice(f"/character add sheet:{WREN}")
    await bob("/character add sheet:Durgan, dwarf 3, STR 16")


@pytest.fixture
async def fight(party, gm):
    """The party has the initiative, and the goblins have 2, 4 and 7 hit points."""
    return await gm(GOBLINS, [5, 2, 3, 5, 8])


async def end_fight(gm):
    await gm.press("GM view", (await gm("/fight")).card)
    return "\n".join(x.text for x in (await gm.press("End fight")).publics)


async def test_the_card_lists_the_sides_and_next_round_rolls_their_dice(fight, gm, alice):
    assert "Round 1 · The party acts first" in fight.card.text
    assert "Goblin · AC 6 [13] · HD 1-1 · ML 7\n`1` hp 2\n`2` hp 4\n`3` hp 7" in fight.whisper.text
    assert "Only the GM" in (await alice.press("Next round")).private
    assert "Round 2 · The foes act first" in (await gm.press("Next round", dice=[1, 2])).card.text


async def test_an_attack_shows_both_acs_and_apply_tests_the_targets(fight, gm, alice):
    attack = (await alice("/roll bow", [10, 3])).card
    assert "Hits AC 7 [12] · 3 damage\n🎲 10 · THAC0 19 (B/X) · DEX +2" in attack.text
    await gm.press("Apply")
    assert "Misses Goblin 1" in str(await gm.press("Goblin 1"))
    await alice("/roll bow", [11, 3])
    await gm.press("Apply")
    assert "Hits Goblin 1 · down" in str(await gm.press("Goblin 1"))
    assert (await alice("/roll sword", [1, 8])).card.labels == ["Again", "Amend"]


async def test_a_released_sheet_fights_at_once_with_a_tally(fight, gm, bob):
    assert "Hits AC 5 [14] · 5 damage" in (await bob("/roll attack", [12, 3])).card.text
    await gm("/roll goblin: attack", [15, 6])
    await gm.press("Apply")
    await gm.press("Durgan")
    assert "Hits Durgan for 6 · hurt" in (await gm.fill(number="15")).card.text
    assert "2 damage taken" in (await bob("/character heal points:4")).card.text


async def test_an_attack_that_could_hit_nobody_is_not_asked_about(fight, gm):
    await gm.press("Remove")
    await gm.press("Durgan")
    attack = (await gm("/roll goblin x3: attack", [11, 1, 12, 2, 2, 3])).whisper
    assert "Whom did Goblin 2 attack" in (await gm.press("Apply")).private
    applied = await gm.press("Wren")
    assert "hits Wren for 2" in applied.card.text and not any("Whom" in x.text for x in applied)
    assert "Whom did Goblin 1 attack" in (await gm.press("Apply", attack))[-1].text


async def test_those_who_fall_in_a_tied_round_still_roll_in_it(fight, gm):
    await gm.press("Next round", dice=[3, 3])
    await gm("/character hurt points:9 character:goblin 1")
    assert "Goblin 1" in (await gm("/roll goblin x3: attack")).whisper.text
    await gm.press("Next round", dice=[3, 3])
    assert "Goblin 1" not in (await gm("/roll goblin x3: attack")).whisper.text


async def test_the_gms_morale_is_private_and_shows_no_score_in_public(fight, gm):
    assert "Breaks\n🎲 5 + 5 · needs 7 or under" in (await gm.press("Morale", dice=[5, 5])).private
    assert "Holds" in (await gm("/roll goblin: morale", [3, 4])).private
    assert "Uncertain" in (await gm("/roll reaction +1", [3, 2])).private
    shown = await gm("/roll morale 9 public", [5, 5])
    assert shown[0].only_for and shown.card.text.endswith("Breaks\n🎲 5 + 5")


async def test_saves_and_checks_need_no_fight(party, gm, alice):
    assert "Saves\n🎲 13 · needs 13+ (B/X)" in (await alice("/roll save poison", [13])).card.text
    assert "Fails\n🎲 17 · needs 16 or under" in (await alice("/roll dex", [17])).card.text
    assert "Breaks" in (await alice("/roll morale 7", [5, 5])).card.text
    assert "Initiative 2" in (await alice("/roll initiative", [2])).card.text
    both = (await gm("/roll party: save breath", [13, 13])).card.text
    assert "Durgan · Saves" in both and "Wren · Fails the save" in both
    assert "Type the score" in (await alice("/roll wis")).private
    assert "40.0%" in next(iter(await alice.suggestions("roll", "expression", "save poison")))


async def test_a_player_with_no_sheet_rolls_the_partys_game(gm, alice, bob):
    await alice(f"/character add sheet:{WREN}")
    assert "Breaks" in (await bob("/roll morale 7", [5, 5])).card.text


async def test_a_blind_save_reaches_only_the_gm(party, gm, alice):
    seen = await alice("/roll save spells blind", [15])
    assert "Saves" in seen.dm.text and "15" not in seen.card.text
    assert "Saves" in (await gm.press("GM view")).private


async def test_weariness_is_the_partys_alone(party, gm, alice):
    await gm("/turn next turns:6")
    await gm(GOBLINS)
    assert (await alice("/roll sword", [10, 3])).card.text.count("weary −1") == 2
    assert "weary" not in (await gm("/roll goblin: attack")).whisper.text


async def test_a_fight_stops_work_and_players_time_and_takes_one_turn(party, gm, alice):
    await alice("/roll open locks", [60])
    await gm("/turn encounter")
    assert "All work stops" in (await gm(GOBLINS)).card.text
    assert "fight is on" in (await alice("/turn next")).private
    ended = await end_fight(gm)
    assert "The fight ends in round 1" in ended and "Turn 2" in ended
    assert "Turn 3" in (await alice("/turn next")).card.text


async def test_the_clocks_own_fight_is_not_paid_for_twice(party, gm):
    await gm("/turn encounter")
    await gm.press("Fight on paper")
    await gm(GOBLINS)
    assert "Turn 1" in await end_fight(gm)
    await gm(GOBLINS)
    assert "Turn 2" in await end_fight(gm)


async def test_an_idle_fight_frees_the_clock(fight, game, alice):
    game.wait(25 * 3600)
    assert "Turn 1" in (await alice("/turn next")).card.text


async def test_a_blind_attack_is_applied_from_gm_view(fight, gm, alice):
    await gm.press("GM view", (await alice("/roll sword blind", [18, 3])).card)
    await gm.press("Apply")
    assert "Goblin 1 is down" in (await gm.press("Goblin 1")).card.text


async def test_a_fight_drops_a_request_for_the_next_turn(party, gm, alice):
    await gm("/settings set clock:gm")
    assert "asks to rest" in (await alice("/turn rest")).card.text
    await gm(GOBLINS)
    assert "asks to rest" not in (await alice("/turn show")).card.text
    assert "A fight is on" in (await alice("/turn rest")).private


async def test_undo_takes_back_a_fights_turn_and_not_its_end(fight, gm):
    await end_fight(gm)
    await gm("/turn undo")
    logged = (await gm("/log show")).private
    assert "Undone · Turn 1" in logged and "GM · The fight ends" in logged

"""The referee's clock: players ask, and the GM passes each turn in their own words."""

import pytest

from tests.cogs.helpers import AN_ENCOUNTER, TRAP

VERDICTS = [(57, "Success", "success"), (67, "Failure", "failure")]
WORDS = ("Ten minutes pass.", "The mechanism is more complex than most.", "Click.")


@pytest.fixture
async def referee(gm):
    await gm("/settings set clock:gm")
    return gm


@pytest.mark.parametrize(("roll", "title", "verdict"), VERDICTS)
async def test_the_trap_by_voice_takes_one_press_a_turn(referee, alice, roll, title, verdict):
    card = (await alice(TRAP, dice=[roll])).card
    assert "0 turns so far" in card.text and "Turn 0" in card.text
    view = (await referee.press("GM view", card)).whisper
    for turn in (1, 2, 3):
        coming = f"Ends in {verdict}" if turn == 3 else f"turn {turn} of 3, then {verdict}"
        assert f"Turn {turn} will bring" in view.text and coming in view.text
        seen = await referee.press("Next turn", view)
        (view,) = (x for x in seen if x.only_for)
        assert (title in seen.card.text) == (turn == 3) and f"Turn {turn}" in seen.card.text


@pytest.mark.parametrize(("roll", "title", "verdict"), VERDICTS)
async def test_the_trap_by_post_takes_one_form_a_turn(referee, alice, roll, title, verdict):
    seen, posted = await alice(TRAP, dice=[roll]), []
    for turn, words in enumerate(WORDS, 1):
        assert seen.card.pings == (referee.id,) and "asks to go on" in seen.dm.text
        assert (f"Ends in {verdict}" in seen.dm.text) == (turn == 3)
        await referee.press("Narrate", seen.dm)
        card = (await referee.fill(words=words)).card
        assert words in card.text and card.pings == (alice.id,)
        if turn < 3:
            seen = await alice.press("Continue", card)
            posted += [x.text for x in seen if x.id == card.id]
    assert f"{title} · 3 turns" in card.text
    assert [words in text for words, text in zip(WORDS, posted, strict=False)] == [True, True]
    assert WORDS[-1] in (await alice("/log show")).private


async def test_nothing_that_a_player_does_passes_time_and_the_gm_hears_once(referee, alice, bob):
    lines = ["/turn next", "/turn rest", "/roll search", "/thief roll skill:Climb Walls level:1"]
    told = [(await seat(line)).card for seat in (alice, bob) for line in lines]
    assert all("Turn 0" in card.text for card in told)
    assert [card.pings for card in told] == [(referee.id,), *[()] * 7]
    view = (await referee.press("GM view")).whisper
    assert "asks to go on, and to rest, and to search" in view.text
    assert "The party rests" in (await referee.press("Rest", view)).card.text
    assert (await alice("/turn next")).card.pings == (referee.id,)
    assert "Undone: the rest on turn 1" in (await referee("/turn undo")).card.text


async def test_with_the_seat_empty_anyone_passes_time(referee, alice):
    await referee("/gm release")
    assert "Turn 1" in (await alice("/turn next")).card.text


async def test_the_forecast_has_lights_and_rolls_no_die(game, referee, alice):
    await alice("/light add kind:torch turns:2")
    await referee("/turn next")
    game.dice.then = 1
    view = (await referee.press("GM view")).whisper
    assert "torch goes out" in view.text and "in the dark" in view.text
    assert "wandering" not in view.text and "An encounter" not in view.text
    seen = await referee.press("Next turn", view)
    view = next(x for x in seen if x.id == view.id)
    assert "An encounter on turn 2" in view.text and "Next turn" not in view.labels


async def test_each_button_passes_its_own_turn_once(referee, alice):
    dm = (await alice(TRAP, dice=[57])).dm
    view = (await referee.press("GM view")).whisper
    await referee.press("Next turn", dm)
    assert "passed already" in (await referee.press_again("Next turn", dm)).private
    assert "Turn 2 will bring" in (await referee.press("Narrate", view)).private
    assert "Turn 1" in (await alice("/turn show")).card.text


async def test_refused_words_are_kept_and_ping_nobody(referee, alice, bob):
    words = f"@everyone <@{bob.id}> **run**\n\n# now"
    await referee.press("Narrate", (await alice("/turn next")).dm)
    await referee("/turn next")
    refused = await referee.fill(words=words)
    assert "passed already" in refused.private
    await referee.press("Try again", refused[0])
    assert referee.form["words"]["value"] == words
    card = (await referee.fill()).card
    assert card.text.startswith("Turn 2") and "**run**\n\n# now" in card.text and not card.pings


async def test_a_new_gm_is_not_told_an_earlier_gms_forecast(referee, alice, bob):
    await alice(TRAP, dice=[17])
    await alice("/timer add name:Potion turns:2 secret:true")
    await referee("/gm release")
    await bob("/gm claim")
    await bob("/turn show")
    text = (await bob.press("GM view")).private
    assert "An earlier GM's secret" in text and "uccess" not in text and "Potion" not in text


async def test_a_thief_has_one_job_at_a_time_but_a_private_one_stops_nothing(gm, alice):
    await alice("/character add sheet:Wren, thief 3")
    await alice("/roll open locks", dice=[70])
    await alice("/roll pick pockets private")
    assert "Open Locks · Still working" in (await alice("/turn show")).card.text
    text = (await alice("/roll remove traps", dice=[57, 4])).card.text
    assert "Open Locks is stopped for this job" in text and "Stopped · 1 turn spent" in text
    text = (await alice("/thief resume attempt:locks")).card.text
    assert "Remove Traps is stopped for this job" in text


async def test_an_attempt_begun_or_resumed_while_play_waits_is_held(gm, alice, bob):
    await bob(TRAP, dice=[57])
    stopped = (await bob.press("Stop")).card
    await gm("/turn encounter")
    begun = await alice("/thief secret skill:Move Silently level:3", dice=[50])
    for card in (begun.card, (await bob.press("Continue", stopped)).card):
        assert "Turn 1" in card.text and "Waiting for the GM" in card.text
    assert "Waiting for the GM" in (await alice.press("Continue", begun.card)).private


@pytest.mark.parametrize("skill", ["Hide in Shadows", "Move Silently"])
@pytest.mark.parametrize("is_fight", [True, False])
async def test_a_fight_or_a_camp_ends_stealth(gm, alice, skill, is_fight):
    await alice("/thief secret level:3", skill=skill, dice=[55])
    await gm("/turn encounter")
    seen = await (gm.press("Fight on paper") if is_fight else gm("/turn camp hours:1"))
    assert f"{skill}: given up" in seen.card.text and "Stopped" not in seen.card.text
    assert "no open attempt" in (await alice("/thief resume")).private
    assert "Given up" in (await alice("/log show")).private


async def test_a_stopped_attempt_leaves_the_card_after_six_turns(gm, alice):
    await alice(TRAP, dice=[57])
    await alice.press("Stop")
    assert "Stopped" in (await gm("/turn next turns:5")).card.text
    card = (await gm("/turn rest")).card
    assert "Stopped" not in card.text and card.labels == ["Next turn", "Explore", "GM view"]
    menu = (await alice.press("Explore", card)).whisper
    assert "2 turns so far" in (await alice.press("Resume", menu)).card.text


async def test_an_interrupted_camp_is_taken_up_with_no_more_checks(game, gm):
    seen = await gm("/turn camp", dice=[7, *AN_ENCOUNTER])
    assert "woken with 6 h 50 min left" in seen.card.text and "8 hours" not in seen.card.text
    await gm.press("Fight on paper", seen.dm)
    game.dice.then = 1
    view = (await gm.press("GM view")).whisper
    seen = await gm.press("Back to sleep", view)
    assert "Turn 49" in seen.card.text and "41 turns pass" in seen.card.text and not seen.dms
    assert "moved on" in (await gm.press_again("Back to sleep", view)).private


async def test_with_no_pause_a_camp_runs_on_and_only_the_gm_is_told(gm):
    await gm("/settings set pause_on_encounter:false")
    quiet = (await gm("/turn camp", dice=[7, 4])).card.text
    await gm("/turn undo")
    await gm("/timer add name:Flood turns:20 hidden:true")
    seen = await gm("/turn camp", dice=[7, *AN_ENCOUNTER])
    assert seen.card.text == quiet and "48 turns pass" in quiet
    assert "encounter on turn 7" in seen.dm.text and "event on turn 20" in seen.dm.text


@pytest.mark.parametrize("pause", [True, False])
async def test_gm_view_lists_every_unanswered_encounter(gm, alice, pause):
    await gm("/settings set wandering_every:1", pause_on_encounter=pause)
    gm.close_dms()
    for dice in (AN_ENCOUNTER, AN_ENCOUNTER, [4]):
        await alice("/turn next", dice=dice)
    view = (await gm.press("GM view")).whisper
    assert "encounter on turn 1" in view.text and "encounter on turn 2" in view.text
    await gm.press("Fight on paper", view)
    assert "encounter on turn 1" not in (await gm.press("GM view")).private


async def test_a_spells_last_turn_is_news_like_a_torchs(alice):
    await alice("/light add kind:torch turns:2")
    await alice("/timer add name:Bless turns:2")
    assert "burns low.\nBless is about to end." in (await alice("/turn next")).card.text


async def test_explore_says_why_a_thief_past_the_table_has_no_skills(alice):
    await alice("/character add sheet:Wren, thief 15")
    await alice("/turn show")
    assert "from level 1 to 14, not to 15" in (await alice.press("Explore")).private

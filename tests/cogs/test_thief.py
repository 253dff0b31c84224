import pytest

from tests.cogs.helpers import AN_ENCOUNTER, TRAP


async def test_an_open_attempt_shows_its_bands_and_passes_its_turns(alice):
    card = (await alice("/thief roll skill:Move Silently level:3", dice=[61])).card
    assert "Success · 3 turns\n🎲 61 against 30% × level 3 · chance was 90.0%" in card.text
    assert "1–30: 1 turn · 31–60: 2 turns\n61–90: 3 turns · 91–100: fails" in card.text
    assert "Turn 3" in card.text


@pytest.mark.parametrize(("roll", "ending"), [(67, "Failure · 3 turns"), (57, "Success · 3 turns")])
async def test_the_level_3_trap(game, gm, alice, roll, ending):
    seen = await alice(TRAP, dice=[roll])
    assert "Still working" in seen.card.text and seen.card.labels == ["Continue", "Stop", "GM view"]
    assert f"Alice · Remove Traps · {ending}\n🎲 {roll} against 20% × level 3\nBack" in seen.dm.text
    second = await alice.press("Continue", dice=[6])
    assert "Still working · 2 turns" in second.card.text and not second.dms
    await game.restart()
    last = (await alice.press("Continue")).card
    assert ending in last.text and "Turn 3" in last.text and str(roll) not in last.text


async def test_closed_dms_lose_nothing_and_show_nothing(gm, alice):
    gm.close_dms()
    (card,) = await alice(TRAP, dice=[67])
    assert "DM" not in card.text
    assert "🎲 67" in (await gm("/gm secrets")).private
    assert "41–60: 3 turns" in (await gm.press("GM view", card)).private


async def test_the_gm_starts_one_for_a_player_with_a_real_die(gm, alice, bob):
    await alice("/character add sheet:Wren, thief 3")
    seen = await gm("/thief secret skill:Open Locks player:Alice rolled:70")
    assert seen[0].only_for == gm.id
    assert "Wren · Open Locks" in seen.card.text and seen.card.pings == (alice.id,)
    assert "Only Wren or the GM" in (await bob.press("Continue")).private
    assert "Only Wren or the GM" in (await bob.press("Stop")).private
    assert (await alice.press("Continue")).card.pings == ()
    assert "Success · 3 turns" in (await gm.press("Continue")).card.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{TRAP} rolled:5", "Only the GM"),
        (f"{TRAP} player:Bob", "Only the GM"),
        (f"{TRAP} modifier:-20", "no chance"),
        (f"{TRAP} alongside:true", "no earlier attempt"),
        (f"{TRAP} alongside:true unit:rounds", "alongside is for"),
        ("/thief roll skill:Open Locks", "level"),
        ("/thief roll skill:Other level:2", "Give a chance"),
        ("/thief resume", "no open attempt"),
        ("/thief end outcome:never-tried", "Only the GM"),
        ("/thief table level:15", "1 to 14"),
    ],
)
async def test_refusals_cost_nothing(game, gm, alice, line, cause):
    before = await game.rows()
    assert cause in (await alice(line)).private
    assert await game.rows() == before


async def test_a_secret_needs_a_gm(alice):
    assert "/gm claim" in (await alice(TRAP)).private


async def test_open_attempts_can_be_the_gms_alone(gm, alice):
    await gm("/settings set open_attempts:false")
    assert "/thief secret" in (await alice("/thief roll skill:Open Locks level:1")).private
    assert "Success" in (await gm("/thief roll skill:Open Locks level:1")).card.text


async def test_the_settings_choose_the_table_the_cost_and_explosions(gm, alice):
    await gm("/settings set thief_table:rc failure_cost:margin exploding:true")
    card = (await alice("/thief roll skill:Remove Traps level:3 rolled:100 23")).card
    assert "Failure · 4 turns\n🎲 100 + 23 = 123 (entered)" in card.text
    assert "Level 36 thief · Rules Cyclopedia" in (await alice("/thief table level:36")).private


async def test_another_chance_without_the_tax(alice):
    card = (
        await alice("/thief roll skill:Other chance:40 tax:false label:Forgery", dice=[41])
    ).card
    assert card.text.startswith("Alice · Other · Forgery\nFailure · 1 turn")


async def test_stopping_keeps_the_roll_and_starting_afresh_is_asked_about(game, gm, alice):
    await alice(TRAP, dice=[57])
    assert "Stopped · 1 turn spent" in (await alice.press("Stop")).card.text
    assert "Stopped · 1 turn spent" in (await alice("/turn next")).card.text
    offer = (await alice(f"{TRAP} label:again")).whisper
    assert offer.labels == ["Resume", "Roll afresh", "Keep both"]
    assert "2 turns so far" in (await alice.press("Resume")).card.text
    assert "2 turns so far" in (await alice("/thief resume attempt:traps")).card.text
    assert "Success · 3 turns" in (await alice.press("Continue")).card.text


async def test_the_gm_is_told_of_a_fresh_roll(gm, alice):
    await alice(TRAP, dice=[67])
    await alice.press("Stop")
    offer = (await alice("/thief roll skill:Remove Traps level:3")).whisper
    assert "A new roll" in (await alice.press("Roll afresh", dice=[5])).dm.text
    assert "out of date" in (await alice.press_again("Roll afresh", offer)).private


async def test_the_gm_ends_an_attempt(gm, alice, bob):
    await alice(TRAP, dice=[57])
    await bob(TRAP, dice=[57])
    assert "Say which" in (await gm("/thief end")).private
    assert "Failure · 2 turns" in (await gm("/thief end attempt:alice")).card.text
    assert "as if never tried" in (await gm("/thief end outcome:never-tried")).card.text
    assert "is over" in (await bob.press("Continue")).private
    assert "Bob · Remove Traps · Still working" in (await gm("/turn undo")).card.text


async def test_two_thieves_share_turns_and_a_double_press_passes_one(gm, alice, bob):
    alices = (await alice(TRAP, dice=[57])).card
    bobs = (await bob("/thief secret skill:Open Locks level:3 alongside:true", dice=[30])).card
    assert "Turn 1" in bobs.text
    card = (await alice.press("Continue", alices)).card
    assert "Bob · Open Locks: Success · 2 turns" in card.text and card.pings == (bob.id,)
    assert "out of date" in (await alice.press_again("Continue", alices)).private
    assert "Turn 3" in (await alice.press("Continue")).card.text


async def test_an_encounter_holds_the_thief_until_the_gm_says(gm, alice, bob):
    await alice(TRAP, dice=[57])
    seen = await alice.press("Continue", dice=AN_ENCOUNTER)
    assert "Waiting for the GM" in seen.card.text and seen.card.pings == (gm.id,)
    assert "encounter" not in seen.card.text
    assert (
        "An encounter on turn 2\n70 feet away · the party is surprised · reaction 6: uncertain"
        in seen.dm.text
    )
    assert "Waiting for the GM" in (await alice.press("Continue")).private
    assert "2 turns so far · interrupted" in (await bob("/turn next")).card.text
    await alice.press("Stop")
    await alice.press("Explore")
    assert "Waiting for the GM" in (await alice.press("Resume")).private
    card = (await gm.press("Let them continue", seen.dm)).card
    assert "Nobody is waiting" in (await gm.press_again("Let them continue", seen.dm)).private
    assert "Success · 3 turns" in (await alice.press("Resume", card)).card.text


@pytest.mark.parametrize("way", ["dm", "view", "turn", "a day", "empty seat", "new gm", "setting"])
async def test_every_way_out_of_a_hold(game, gm, alice, bob, way):
    await alice("/thief secret skill:Remove Traps level:4", dice=[99])
    seen = await alice.press("Continue", dice=AN_ENCOUNTER)
    if way == "dm":
        assert (await gm.press("Let them continue", seen.dm)).card.pings == (alice.id,)
    elif way == "view":
        await gm.press("GM view")
        assert (await gm.press("Let them continue")).card.pings == (alice.id,)
    elif way == "turn":
        assert (await gm("/turn next")).card.pings == (alice.id,)
    elif way == "a day":
        game.wait(24 * 3600 - 1)
        assert "Waiting" in (await alice.press("Continue")).private
        game.wait(2)
    elif way == "setting":
        await gm("/settings set pause_on_encounter:false")
    else:
        await gm("/gm release")
    if way == "new gm":
        await bob("/gm claim")
        assert "Only the GM" in (await gm.press("Let them continue", seen.dm)).private
        assert "99" not in (await bob.press("GM view")).private
        await bob.press("Let them continue")
    await alice("/thief resume")
    assert "Waiting" not in (await alice.press("Continue")).card.text


async def test_an_open_attempt_that_is_cut_short_gets_continue_and_stop(gm, alice):
    await alice("/light add kind:torch turns:1")
    card = (await alice("/thief roll skill:Open Locks level:4", dice=[99])).card
    assert "stopped after 1 of 4 turns" in card.text and card.labels[:2] == ["Continue", "Stop"]
    assert "Success · 4 turns" in (await alice.press("Continue")).card.text


@pytest.mark.parametrize("skill", ["Move Silently", "Hide in Shadows", "Hear Noise", "Find Traps"])
async def test_some_skills_end_without_saying_how(gm, alice, skill):
    seen = await alice(f"/thief secret skill:{skill} level:1", dice=[6])
    assert "Done · 1 turn\nOnly the GM knows" in seen.card.text
    assert seen.dm.text.count(skill) == 1 and "the thief is not told" in seen.dm.text
    told = await alice(f"/thief secret skill:{skill} level:1 reveal:true", dice=[1])
    assert "Success · 1 turn" in told.card.text


async def test_an_unrevealed_failure_ends_on_its_decoy_turn(gm, alice):
    seen = await alice("/thief secret skill:Move Silently level:3", dice=[100, 45])
    assert "Failure · 2 turns" in seen.dm.text
    assert "Done · 2 turns" in (await alice.press("Continue")).card.text


async def test_a_noticed_pickpocket(gm, alice):
    line = "skill:Pick Pockets level:1 victim_level:6"
    assert "victim notices" in (await alice(f"/thief roll {line}", dice=[31])).card.text
    seen = await alice(f"/thief secret {line}", dice=[30])
    assert "does not notice" in seen.dm.text and "notice" not in seen.card.text


async def test_other_units_leave_the_clock_alone(gm, alice):
    assert (
        "Success · 3 hours"
        in (await alice("/thief roll skill:Open Locks level:3 unit:hours", dice=[70])).card.text
    )
    first = (await alice(f"{TRAP} unit:rounds", dice=[57])).card
    assert "2 rounds so far" in (await alice.press("Continue")).card.text
    assert "out of date" in (await alice.press_again("Continue", first)).private
    assert (await alice("/turn show")).card.text.startswith("Turn 0")


async def test_ten_open_attempts_for_each_player(gm, alice, bob):
    for number in range(10):
        await alice(f"{TRAP} unit:rounds label:{number}", dice=[57])
    assert "10 open attempts" in (await alice(f"{TRAP} label:more")).private
    assert "Still working" in (await bob(TRAP, dice=[57])).card.text


async def test_undoing_a_start_keeps_the_roll(gm, alice):
    await alice("/turn next")
    await alice(TRAP, dice=[21])
    assert "keeps its roll" in (await gm("/turn undo")).card.text
    assert "Stopped · 0 turns spent" in (await gm("/turn undo")).card.text
    await alice("/thief resume")
    await alice.press("Continue")
    assert "Success · 2 turns" in (await alice.press("Continue")).card.text


async def test_in_a_dm_there_is_no_clock(alice):
    dms = alice.in_dms()
    text = (await dms("/thief roll skill:Open Locks level:3", dice=[70])).private
    assert "Success · 3 turns" in text and "Turn" not in text
    assert "member of the server" in (await dms(TRAP)).private


async def test_a_second_roll_is_reported_under_any_label_or_name(gm, alice):
    await alice(TRAP, dice=[95])
    assert "A new roll" in (await alice(f"{TRAP} label:x", dice=[95])).dm.text
    await alice.press("Stop")
    await alice("/character add sheet:Wren, thief 3")
    assert "unfinished attempt" in (await alice(TRAP)).private
    await alice.press("Keep both", dice=[5])
    assert "A new roll" in (await alice(TRAP, dice=[5])).dm.text


async def test_alongside_is_said_aloud_and_shares_a_hold(gm, alice, bob):
    await alice(TRAP, dice=[57])
    await alice.press("Continue", dice=AN_ENCOUNTER)
    card = (await bob("/thief roll skill:Open Locks level:3 rolled:70 alongside:true")).card
    assert "Waiting for the GM" in card.text and "the latest attempt, 2 turns ago" in card.text
    assert "is held, so that time did not count" in (await bob("/turn next")).card.text


async def test_alongside_an_attempt_that_was_undone_and_begun_again(gm, alice, bob):
    await alice("/thief roll skill:Open Locks level:3 rolled:70")
    await gm("/turn undo")
    await alice("/thief resume")
    await alice.press("Continue")
    assert (
        "Turn 3"
        in (await bob("/thief roll skill:Open Locks level:3 rolled:70 alongside:true")).card.text
    )


async def test_a_thief_carries_on_after_lighting_a_new_torch(alice):
    await alice("/light add kind:torch turns:1")
    await alice("/thief roll skill:Open Locks level:3 rolled:70")
    card = (await alice.press("Light a torch")).card
    assert "Success · 3 turns" in (await alice.press("Continue", card)).card.text


async def test_no_attempt_passes_more_than_a_day_at_once(alice):
    await alice("/settings set exploding:true failure_cost:margin")
    card = (await alice("/thief roll skill:Other chance:1 level:1 rolled:100 99")).card
    assert "stopped after 144 of 198" in card.text


async def test_without_open_attempts_a_player_cannot_ask_to_be_told(gm, alice):
    await gm("/settings set open_attempts:false")
    assert (
        "Only the GM" in (await alice("/thief secret skill:Find Traps level:1 reveal:true")).private
    )


async def test_a_gm_with_closed_dms_hears_of_an_encounter_in_their_own_command(gm):
    gm.close_dms()
    await gm("/turn next")
    seen = await gm(f"{TRAP} rolled:57", dice=AN_ENCOUNTER)
    assert "encounter on turn 2" in seen[-1].text and seen[-1].only_for == gm.id

"""Attempts that are cut short, rolled afresh or given up, and the house rules that shape them."""

import pytest

from tests.cogs.helpers import AN_ENCOUNTER, TRAP

LOCK = "/thief roll skill:Open Locks level:3 rolled:70"


async def hold(alice):
    await alice("/thief secret skill:Remove Traps level:4", dice=[99])
    await alice.press("Continue", dice=AN_ENCOUNTER)


async def test_an_open_attempt_stops_while_there_is_time_to_relight(alice):
    await alice("/light add kind:torch")
    await alice("/timer add name:Bless turns:3")
    assert "Bless ends on turn 3" in (await alice(LOCK)).card.text
    card = (await alice(LOCK)).card
    assert "stopped after 2 of 3" in card.text and "burns low" in card.text
    await alice.press("Light a torch")
    text = (await alice.press("Continue")).card.text
    assert "Success · 3 turns" in text and "dark" not in text


@pytest.mark.parametrize("stopped", [True, False])
async def test_a_fresh_roll_replaces_the_old_even_after_undo(gm, alice, stopped):
    await alice(TRAP, dice=[95])
    if stopped:
        await alice.press("Stop")
    assert (await alice(TRAP)).whisper.labels == ["Resume", "Roll afresh"]
    await alice.press("Roll afresh", dice=[57])
    await alice.press("Stop")
    assert len(await alice.suggestions("thief resume", "attempt")) == 1
    for _ in range(3):
        await gm("/turn undo")
        secrets = (await gm("/gm secrets")).private
        assert "rolled 57" in secrets and "rolled 95" not in secrets


@pytest.mark.parametrize("line", [TRAP, f"{TRAP} unit:rounds", TRAP.replace("secret", "roll")])
async def test_a_fresh_roll_takes_over_the_hold(gm, alice, line):
    await hold(alice)
    await alice(line)
    card = (await alice.press("Roll afresh", dice=[5])).card
    assert "Turn 2" in card.text and "Waiting for the GM" in card.text and "🗝️" not in card.text
    assert "Waiting for the GM" in (await alice.press("Continue")).private
    await gm.press("GM view")
    await gm.press("Let them continue")
    assert "Success" in (await alice.press("Continue")).card.text


async def test_a_held_thief_cannot_slip_away_by_another_road(gm, alice):
    await hold(alice)
    assert "Waiting for the GM" in (await alice("/thief end")).private
    await alice("/thief roll skill:Remove Traps level:4 unit:rounds")
    assert "Still working · 0 rounds" in (await alice.press("Roll afresh")).card.text
    assert "Still working · 0 turns" in (await alice(LOCK)).card.text


@pytest.mark.parametrize("how", ["alongside:true", "unit:rounds"])
async def test_the_gms_attempt_lifts_no_hold_if_no_time_passes(gm, alice, how):
    await hold(alice)
    await gm(f"/thief secret skill:Open Locks level:4 rolled:99 {how}")
    if how == "unit:rounds":
        await gm.press("Continue")
    await alice("/thief resume")
    assert "Waiting for the GM" in (await alice.press("Continue")).private


async def test_a_thief_is_told_when_the_gms_attempt_frees_them(gm, alice):
    await hold(alice)
    assert (await gm("/thief roll skill:Open Locks level:3 rolled:5")).card.pings == (alice.id,)


@pytest.mark.parametrize("state", ["ended", "stopped"])
async def test_alongside_gives_no_turn_that_was_not_worked(gm, alice, bob, state):
    await alice(TRAP, dice=[5 if state == "ended" else 57])
    if state == "stopped":
        await alice.press("Stop")
    await gm("/turn next turns:3")
    assert "Leave alongside out" in (await bob(f"{LOCK} alongside:true")).private


async def test_a_stopped_attempt_is_resumed_from_the_clock_or_given_up(gm, alice, bob):
    await alice(TRAP, dice=[57])
    await alice.press("Stop")
    assert "Resume" in (await alice.press("Next turn")).card.labels
    assert "2 turns so far" in (await alice.press("Resume")).card.text
    await alice.press("Stop")
    assert "no open attempt" in (await bob("/thief end")).private
    await alice.press("Explore")
    text = (await alice.press("Give up")).card.text
    assert "given up" in text and "🗝️" not in text and "Success" not in text
    await gm("/turn undo")
    assert "given up" in (await alice("/thief end")).card.text


async def test_an_attempt_that_waits_is_not_called_quiet(gm, alice):
    await gm("/settings set rest_reminder:false")
    await hold(alice)
    assert (await alice("/thief resume")).card.text.endswith("20 min\n✋ Waiting for the GM")


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        ("/thief roll", "/settings set open_attempts:false", "open_attempts"),
        ("/thief roll rolled:5", "/settings set entered_dice:off", "entered_dice"),
        ("/thief secret reveal:true", "/settings set open_attempts:false", "open_attempts"),
        ("/thief secret", "/gm release", "/gm claim"),
    ],
)
async def test_roll_afresh_obeys_what_has_changed_since(gm, alice, line, change, cause):
    await alice("/thief secret skill:Find Traps level:3", dice=[57])
    offer = (await alice(f"{line} skill:Find Traps level:3")).whisper
    await gm(change)
    assert cause in (await alice.press("Roll afresh", offer)).private


@pytest.mark.parametrize(
    ("line", "advice", "lacking"),
    [
        ("/thief table level:20", "thief_table", "chance"),
        ("/thief secret skill:Open Locks player:Bob", "level", "character"),
    ],
)
async def test_refusals_advise_only_what_the_command_takes(gm, line, advice, lacking):
    refusal = (await gm(line)).private
    assert advice in refusal and lacking not in refusal


async def test_the_gm_rolls_for_a_party_character(gm, alice, bob):
    await alice("/character add sheet:Wren, thief 3")
    card = (await gm("/thief roll skill:Open Locks character:Wren", dice=[5])).card
    assert "Wren · Open Locks\nSuccess" in card.text and "Rolled by the GM" in card.text
    assert "not Bob's" in (await gm(f"{TRAP} character:Wren player:Bob")).private
    assert "another player's" in (await bob(f"{TRAP} character:Wren")).private
    seen = await gm("/thief secret skill:Remove Traps character:Wren", dice=[27])
    assert seen.card.pings == (alice.id,) and "27" not in seen.card.text
    assert "Success · 2 turns" in (await alice.press("Continue")).card.text


async def test_the_gm_is_told_of_a_second_try_at_a_failed_job(gm, alice):
    line = "/thief secret skill:Open Locks level:1"
    assert "second try" not in (await alice(f"{line} label:The gate", dice=[90])).dm.text
    assert "second try" not in (await alice(f"{line} label:chest", dice=[9])).dm.text
    assert "second try" not in (await alice(f"{line} label:chest", dice=[9])).dm.text
    seen = await alice("/thief roll skill:Open Locks level:1 label:the GATE", dice=[9])
    assert "second try" in seen.dm.text and "second try" not in seen.card.text


async def test_untaxed_skills_roll_the_plain_chance_and_pass_no_turn(gm, alice):
    assert "not one thief skill" in (await gm("/settings set untaxed:traps")).private
    suggested = await gm.suggestions("settings set", "untaxed", "hide, mo")
    assert list(suggested) == ["Hide in Shadows, Move Silently"]
    changed = (await gm("/settings set untaxed:hide, move")).card.text
    assert "untaxed: Move Silently, Hide in Shadows" in changed
    sneak = "skill:Move Silently level:3"
    assert "Failure · no time" in (await alice(f"/thief roll {sneak}", dice=[31])).card.text
    seen = await alice(f"/thief secret {sneak}", dice=[30])
    assert "Done · no time" in seen.card.text and "Success · no time" in seen.dm.text
    assert (await alice("/turn show")).card.text.startswith("Turn 0")
    assert "30.0% to succeed" in (await alice(f"/odds thief {sneak}"))[0].text
    assert "2 turns" in (await alice(f"/thief roll {sneak} tax:true rolled:31")).card.text
    await gm("/settings set untaxed:none")
    assert "Success · 2 turns" in (await alice(f"/thief roll {sneak} rolled:31")).card.text


async def test_the_thief_modifier_and_the_sheet_both_add_to_the_table(gm, alice):
    await gm("/settings set thief_modifier:10")
    await alice("/character add sheet:Pip, thief 2, Open Locks +5, Tightrope 40%")
    assert "against 35% × level 2" in (await alice("/thief roll skill:Open Locks")).card.text
    assert "70.0% to succeed" in (await alice("/odds thief skill:Open Locks"))[0].text
    rope = (await alice("/thief roll skill:Other label:tightrope", dice=[41])).card.text
    assert rope.startswith("Pip · Tightrope\nSuccess · 2 turns")
    table = (await alice("/thief table")).private
    assert "Open Locks 35%" in table and "Tightrope 40%" in table and "Read Lang" not in table

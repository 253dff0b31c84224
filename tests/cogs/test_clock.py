import pytest

from rules.settings import Settings
from tests.cogs.helpers import AN_ENCOUNTER, TRAP


async def test_the_clock_card(gm, alice):
    await gm("/turn set turn:13")
    await alice("/light add kind:torch")
    await alice("/light add kind:lantern holder:Pip the porter")
    await alice("/timer add name:Bless turns:6")
    card = (await alice("/turn next note:Search the crypt")).card
    assert card.text == (
        "Turn 14 · 2 h 20 min\nSearch the crypt\nThe party\n"
        "Alice's torch · 5 turns 🔥 ▰▰▰▰▰▱\nPip the porter's lantern · 23 turns 🏮 ▰▰▰▰▰▰\n"
        "⏳ Bless · 5 turns\n🥾 Rest in 4 turns"
    )
    assert card.labels == ["Next turn", "Explore", "GM view"]


async def test_two_people_who_press_one_button_pass_one_turn(alice, bob):
    card = (await alice("/turn show")).card
    await bob("/light add kind:torch")
    seen = await alice.press("Next turn", card)
    assert (seen[0].text, seen[0].labels) == ("Turn 0", ["GM view"])
    for custom_id in (card.button("Next turn"), "turn.rest:0"):
        told = (await bob.press_id(custom_id, card)).whisper
        assert "out of date" in told.text and told.text.startswith("Turn 1")
    seen = await bob.press("Next turn", told)
    assert seen.card.text.startswith("Turn 2")
    assert [(x.text, x.labels) for x in seen if x.id == told.id] == [("Done.", [])]


async def test_rest_is_due_after_five_turns_and_missed_after_six(gm, alice):
    assert "Rest is due" in (await gm("/turn next turns:5")).card.text
    assert "−1 to attack and damage" in (await alice("/turn next")).card.text
    assert "Rest in 5 turns" in (await alice.press("Rest")).card.text
    await gm("/settings set rest_reminder:false")
    assert (await gm("/turn next turns:8")).card.text == "Turn 15 · 2 h 30 min\n8 turns pass."


async def test_timers(alice):
    assert (
        "Haste begins: 3 turns"
        in (await alice("/timer add name:Haste turns:1d4+1 turns", dice=[2])).card.text
    )
    await alice("/timer add name:Light turns:+12")
    await alice("/turn next")
    assert "Haste · last turn" in (await alice("/turn next")).card.text
    assert "Haste ends" in (await alice("/turn next")).card.text
    await alice("/timer remove timer:light")
    assert "⏳" not in (await alice("/turn show")).card.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("turns:0", "1 to 9,999"),
        ("turns:1d6-1", "come to 0"),
        ("turns:1d6 hours", "turns alone"),
        ("turns:1 hour", "turns alone"),
        ("turns:soon", "can't read"),
        ("turns:1d6 blind", "turns alone"),
        ("turns:3 hidden:true", "/gm claim"),
        ("turns:3 secret:true", "/gm claim"),
    ],
)
async def test_bad_timers(alice, options, cause):
    assert cause in (await alice(f"/timer add name:Haste {options}")).private


async def test_a_secret_timer_warns_the_gm_alone(gm, alice):
    seen = await alice("/timer add name:Potion turns:1d6+6 secret:true", dice=[1])
    assert "the GM knows" in seen.card.text and "7 turns left" in seen.dm.text
    warned = await gm("/turn next turns:6")
    assert "1 turn left" in warned.dm.text and "Potion · the GM knows" in warned.card.text
    assert "Potion ends" in (await alice("/turn next")).card.text


@pytest.mark.parametrize("line", ["/turn next turns:6", "/turn camp hours:1 checks:0"])
@pytest.mark.parametrize(("turns", "told"), [(3, "Ended on turn 3"), (7, "1 turn left")])
async def test_a_secret_timer_stops_no_clock_and_the_gm_is_told(gm, line, turns, told):
    await gm(f"/timer add name:Potion turns:{turns} secret:true")
    seen = await gm(line)
    assert "Turn 6" in seen.card.text and f"Potion · {told}" in seen.dm.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [("/light add kind:torch", "25 lights"), ("/timer add name:x turns:1", "25 timers")],
)
async def test_limits(alice, line, cause):
    for _ in range(25):
        assert (await alice(line)).card
    assert cause in (await alice(line)).private


async def test_an_encounter_stops_the_clock_and_goes_to_the_gm(gm):
    seen = await gm("/turn next turns:6", dice=[4, *AN_ENCOUNTER])
    assert "stopped after 4 of 6" in seen.card.text and "encounter on turn 4" in seen.dm.text


async def test_without_the_pause_a_day_of_encounters_is_one_dm_with_nothing_lost(game, gm):
    await gm("/settings set pause_on_encounter:false wandering_every:1 wandering_chance:6")
    seen = await gm("/turn next turns:144")
    assert seen.card.text.startswith("Turn 144 · 1 day\n144 turns pass.")
    assert seen.dm.files[0][1].decode().count("An encounter") == 144


async def test_with_closed_dms_the_encounter_waits_in_the_gm_view(gm, alice):
    gm.close_dms()
    await alice("/turn next")
    assert len(await alice("/turn next", dice=AN_ENCOUNTER)) == 1
    await alice("/turn next")
    assert "encounter on turn 2" in (await gm.press("GM view")).private
    assert "for the GM" in (await alice.press("GM view")).private
    assert "encounter on turn 4" in (await gm("/turn next", dice=AN_ENCOUNTER)).whisper.text


async def test_with_no_gm_the_checks_are_public_and_anyone_may_do_anything(alice):
    seen = await alice("/turn next turns:4", dice=[5, *AN_ENCOUNTER])
    assert "5 on turn 2" in seen.card.text and "70 feet away" in seen.card.text and not seen.dms
    assert (await alice("/turn reset")).card.text.startswith("Turn 0")


@pytest.mark.parametrize(
    "line",
    [
        "/turn next turns:2",
        "/turn undo",
        "/turn set turn:3",
        "/turn set time:9pm",
        "/turn reset",
        "/turn camp",
        "/turn encounter",
        "/timer add name:Ogre turns:2 hidden:true",
        "/settings set exploding:true",
    ],
)
async def test_what_only_the_gm_may_do(gm, alice, line):
    await alice("/turn next")
    assert "Only the GM" in (await alice(line)).private


async def test_undo_takes_back_everything_together_and_old_buttons_stay_dead(game, gm, alice):
    await alice("/light add kind:torch turns:2")
    await alice("/timer add name:Bless turns:2")
    await alice("/thief secret skill:Open Locks level:3", dice=[30])
    before = (await alice("/turn show")).card
    await alice("/turn next")
    await gm("/turn reset")
    await game.restart()
    await gm.press("GM view")
    assert "Undone: the clock reset" in (await gm.press("Undo")).card.text
    after = (await gm.press("Undo")).card
    assert after.text.replace("Undone: turn 2.\n", "") == before.text
    assert "out of date" in (await alice.press("Next turn", before)).private
    replayed = await alice("/turn next", dice=AN_ENCOUNTER)
    assert "Success · 2 turns" in replayed.card.text and "encounter" in replayed.dm.text


async def test_fifty_changes_can_be_undone(gm):
    for _ in range(52):
        await gm("/turn next")
    for turn in range(52, 2, -1):
        assert f"Undone: turn {turn}." in (await gm("/turn undo")).card.text
    assert "nothing to undo" in (await gm("/turn undo")).private


ROADS = {
    "one command": ["/turn next turns:3"],
    "three commands": ["/turn next"] * 3,
    "buttons": ["/turn show", *["Next turn"] * 3],
    "rests": ["/turn rest", *["Explore", "Rest"] * 2],
    "an open attempt": ["/thief roll skill:Open Locks level:3 rolled:70"],
    "a secret attempt": [
        "/thief secret skill:Open Locks level:3 rolled:70",
        "Continue",
        "Continue",
    ],
}


@pytest.mark.parametrize("road", ROADS)
async def test_three_turns_have_the_same_effect_by_every_road(game, gm, alice, road):
    await gm("/settings set pause_on_encounter:false wandering_chance:4")
    await alice("/thief secret skill:Remove Traps level:4", dice=[99])
    await alice("/light add kind:torch")
    await alice("/timer add name:Haste turns:2")
    await alice("/timer add name:Bless turns:5")
    seen = []
    for step in ROADS[road]:
        seen += await (gm(step) if step.startswith("/") else gm.press(step))
    public, dms = (
        "\n".join(x.text for x in seen if x.is_dm == dm and (dm or not x.only_for))
        for dm in (False, True)
    )
    assert "Haste ends" in public and public.count("Alice · Remove Traps: Success · 4 turns") == 1
    assert [f"encounter on turn {n}" in dms for n in (2, 3, 4)] == [True, False, True]
    assert (await alice("/turn show")).card.text == (
        "Turn 4 · 40 min\nThe party\nAlice's torch · 3 turns 🔥 ▰▰▰▱▱▱\n⏳ Bless · 2 turns\n"
        f"🥾 Rest in {'5 turns' if road == 'rests' else '1 turn'}"
    )


@pytest.mark.parametrize("taking_back", ["/turn undo", "/turn reset"])
async def test_the_gm_view_forgets_an_encounter_that_was_taken_back(gm, taking_back):
    await gm("/turn next turns:2", dice=AN_ENCOUNTER)
    await gm(taking_back)
    assert "No encounter" in (await gm.press("GM view")).private


async def test_a_secret_timer_hides_its_options_and_is_not_just_anyones_to_end(gm, alice, bob):
    assert (await alice("/timer add name:Potion turns:7 secret:true"))[0].only_for == alice.id
    assert "Only Alice or the GM" in (await bob("/timer remove timer:Potion")).private


def posted(seen):
    return [x for x in seen.publics if x.is_new]


async def test_ten_presses_of_next_turn_make_one_message(gm, alice, bob):
    await alice("/light add kind:torch")
    (card,) = await alice("/turn show")
    for turn, seat in enumerate([alice, bob] * 5, start=1):
        (edited,) = await seat.press("Next turn")
        assert (edited.id, edited.is_new) == (card.id, False)
        assert edited.text.startswith(f"Turn {turn} ")


@pytest.mark.parametrize("cause", ["buried", "a slow table", "the GM must know"])
async def test_a_press_posts_afresh_when_an_edit_would_go_unseen(game, gm, alice, cause):
    card = (await alice("/turn next")).card
    if cause == "buried":
        await alice("/roll 2d6")
    elif cause == "a slow table":
        game.wait(15 * 60)
    dice = AN_ENCOUNTER if cause == "the GM must know" else []
    (fresh,) = posted(await alice.press("Next turn", card, dice=dice))
    assert "Turn 2" in fresh.text


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("/thief roll skill:Open Locks level:3 rolled:5", "Success · 1 turn"),
        ("/turn next note:Mapping the hall", "Mapping the hall"),
        ("/turn encounter", "80 feet away"),
    ],
)
async def test_a_press_never_edits_a_result_away(alice, line, result):
    await alice(line)
    old, new = await alice.press("Next turn")
    assert result in old.text and new.is_new
    assert not posted(await alice.press("Next turn"))


async def test_lights_and_timers_answer_in_one_line_and_spoil_no_button(alice):
    await alice("/light add kind:torch turns:2")
    card = (await alice("/turn next")).card
    for line in [
        "/timer add name:Bless turns:1d6",
        "/timer remove timer:Bless",
        "/light add kind:lantern",
        "/light douse light:lantern",
        "/light relight light:lantern",
        "/light remove light:lantern",
    ]:
        (answer,) = await alice(line)
        assert "\n" not in answer.text and not answer.labels
    assert "torch · 6 turns" in (await alice.press("Light a torch", card)).card.text


async def test_each_event_is_told_and_logged_with_its_own_turn(game, gm, alice, bob):
    await alice("/timer add name:Xyzzy turns:3")
    await bob("/timer add name:Potion turns:2 secret:true")
    seen = await gm("/turn next turns:4")
    assert "Potion ends on turn 2.\nXyzzy ends on turn 3." in seen.card.text
    assert "Potion · Ended on turn 2" in seen.dm.text
    assert "Xyzzy · Ended on turn 3" in (await bob("/log show")).private
    await alice("/privacy delete")
    await alice.press("Delete")
    assert "Xyzzy" not in str(await game.rows())


async def test_the_day_and_hour(gm, alice):
    assert "Give a turn" in (await gm("/turn set")).private
    assert "Turn 0 · Day 3 23:50" in (await gm("/turn set time:Day 3 23:50")).card.text
    assert "Turn 1 · Day 4 00:00" in (await alice("/turn next")).card.text
    assert "Turn 7 · Day 4 21:00" in (await gm("/turn set turn:7 time:9pm")).card.text
    assert "Turn 1 · Day 4 00:00" in (await gm("/turn undo")).card.text
    assert "Turn 1 · 10 min" in (await gm("/turn set time:off")).card.text


async def test_camp_douses_flames_runs_timers_and_rests_the_party(gm, alice):
    await gm("/turn next turns:7")
    await alice("/light add kind:torch")
    await alice("/timer add name:Bless turns:6")
    before = (await alice("/turn show")).card.text
    text = (await gm("/turn camp", dice=[20, 2])).card.text
    assert text.startswith("Turn 55") and "Bless ends on turn 13" in text
    assert "doused, 6 left" in text and "Rest in 5 turns" in text
    assert "dark" not in (await alice.press("Relight torch")).card.text
    await gm("/turn undo")
    assert (await gm("/turn undo")).card.text.replace("Undone: the camp.\n", "") == before


async def test_camp_stops_the_work_and_keeps_its_roll(gm, alice):
    await alice(TRAP, dice=[57])
    assert "is stopped for the camp" in (await gm("/turn camp hours:1")).card.text
    await alice.press("Resume", (await alice.press("Explore")).whisper)
    assert "Success · 3 turns" in (await alice.press("Continue")).card.text


async def test_the_third_button_is_the_most_pressing_and_gm_view_is_always_there(gm, alice, bob):
    await alice("/light add kind:torch")
    await gm("/turn next turns:4")
    for act, labels in [
        (lambda: alice(TRAP, dice=[57]), ["Continue", "Stop", "Light a torch"]),
        (lambda: alice.press("Stop"), ["Next turn", "Explore", "Light a torch"]),
        (lambda: alice.press("Light a torch"), ["Next turn", "Explore", "Rest"]),
        (lambda: alice.press("Rest"), ["Next turn", "Explore", "Resume"]),
        (lambda: bob(TRAP, dice=[57]), ["Continue", "Stop", "GM view"]),
        (lambda: bob.press("Stop"), ["Next turn", "Explore", "Continue"]),
        (lambda: bob.press("Next turn"), ["Next turn", "Explore", "Go on: Bob"]),
    ]:
        assert (await act()).card.labels == list(dict.fromkeys([*labels, "GM view"]))


async def test_with_the_seat_empty_a_gm_view_that_gave_way_is_behind_explore(alice):
    await alice("/light add kind:torch turns:2")
    card = (await alice("/turn next")).card
    assert card.labels == ["Next turn", "Explore", "Light a torch"]
    menu = (await alice.press("Explore", card)).whisper
    assert "Undo" in (await alice.press("GM view", menu)).whisper.labels


async def test_gm_view_stays_while_the_gm_is_awaited_and_light_is_still_offered(gm, alice):
    await alice("/light add kind:torch turns:3")
    await alice(TRAP, dice=[57])
    card = (await alice.press("Continue", dice=AN_ENCOUNTER)).card
    assert card.labels == ["Light a torch", "Stop", "GM view"]
    assert (await alice.press("Stop")).card.labels == ["Light a torch", "Explore", "GM view"]
    assert (await alice.press("Light a torch")).card.labels == ["Next turn", "Explore", "GM view"]


async def test_a_secret_results_card_keeps_gm_view_when_a_rest_is_due(gm, alice):
    await gm("/turn next turns:4")
    assert (await alice("/roll search")).card.labels == ["Next turn", "Explore", "GM view"]


async def test_an_encounter_ends_the_camp_on_its_turn(gm):
    seen = await gm("/turn camp hours:2 checks:2", dice=[9, 3, 5, *AN_ENCOUNTER])
    assert "stopped after 9 of 12" in seen.card.text and "encounter on turn 9" in seen.dm.text
    assert "6 checks at most" in (await gm("/turn camp hours:1 checks:7")).private


async def test_settings_are_grouped_by_game_and_none_is_left_out(alice):
    text = (await alice("/settings show")).private
    assert all(f"{name}: " in text for name in vars(Settings()))
    assert text.index("Traveller") < text.index("chain_rule") < text.index("The Time Tax Thief")

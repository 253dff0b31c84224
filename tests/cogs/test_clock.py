import pytest

from tests.cogs.test_thief import AN_ENCOUNTER


async def test_the_clock_card(gm, alice):
    await gm("/turn set turn:13")
    await alice("/light add kind:torch")
    await alice("/light add kind:lantern holder:Pip the porter")
    await alice("/timer add name:Bless turns:6")
    card = (await alice("/turn next note:Search the crypt")).card
    assert card.text == (
        "Turn 14 · 2 h 20 min\nSearch the crypt\nThe party\n"
        "🔥 ▰▰▰▰▰▱ Alice's torch · 5 turns\n🏮 ▰▰▰▰▰▰ Pip the porter's lantern · 23 turns\n"
        "⏳ Bless · 5 turns\n🥾 Rest in 4 turns"
    )
    assert card.labels == ["Next turn", "Rest", "Undo", "GM view"]


async def test_two_people_who_press_one_button_pass_one_turn(alice, bob):
    card = (await alice("/turn show")).card
    await bob("/light add kind:torch")
    seen = await alice.press("Next turn", card)
    assert (seen[0].text, seen[0].labels) == ("Turn 0", ["GM view"])
    for label in ("Next turn", "Rest", "Undo"):
        told = (await bob.press_again(label, card)).private
        assert "out of date" in told and told.startswith("Turn 1")
    assert (await bob.press("Next turn")).card.text.startswith("Turn 2")


async def test_a_torch_warns_and_only_the_last_light_brings_the_dark(gm, alice):
    await alice("/light add kind:torch")
    await gm("/light add kind:torch turns:7")
    assert "Alice's torch burns low" in (await gm("/turn next turns:5")).card.text
    first_out = (await alice.press("Next turn")).card
    assert "Alice's torch goes out" in first_out.text and "dark" not in first_out.text
    last_out = (await gm("/turn next turns:9")).card
    assert "stopped after 1 of 9" in last_out.text and "dark" in last_out.text
    assert "dark" not in (await alice.press("Light a torch")).card.text
    assert "out of date" in (await alice.press_again("Light a torch", last_out)).private


async def test_dousing_relighting_and_removing(alice, bob):
    await alice("/light add kind:torch")
    await alice("/light add kind:lantern")
    assert "could be" in (await bob("/light douse light:alice")).private
    assert "no burning light" in (await bob("/light douse light:Pip")).private
    await bob("/light douse light:Alice's torch")
    assert "doused, 6 left" in (await bob("/turn next")).card.text
    assert "dark" in (await bob("/light douse light:ALICE")).card.text
    suggested = await bob.suggestions("light relight", "light", "torch")
    assert list(suggested) == ["Alice's torch · 6 turns left · doused"]
    assert "dark" not in (await bob("/light relight", light=next(iter(suggested)))).card.text
    assert "lantern is gone" in (await bob("/light remove light:lantern")).card.text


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
    assert "⏳" not in (await alice("/timer remove timer:light")).card.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("turns:0", "1 to 9,999"),
        ("turns:1d6-1", "come to 0"),
        ("turns:1d6 hours", "turns alone"),
        ("turns:1 hour", "turns alone"),
        ("turns:soon", "can't read"),
        ("turns:3 secret:true", "/gm claim"),
    ],
)
async def test_bad_timers(alice, options, cause):
    assert cause in (await alice(f"/timer add name:Haste {options}")).private


async def test_a_secret_timer_warns_the_gm_alone(gm, alice):
    seen = await alice("/timer add name:Potion turns:1d6+6 secret:true", dice=[1])
    assert "Potion · the GM knows" in seen.card.text and "7 turns left" in seen.dm.text
    warned = await gm("/turn next turns:6")
    assert "1 turn left" in warned.dm.text and "Potion · the GM knows" in warned.card.text
    assert "Potion ends" in (await alice("/turn next")).card.text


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
        "/turn reset",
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
    assert "Only the GM" in (await alice.press("Undo")).private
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
    "buttons": ["Next turn"] * 3,
    "rests": ["/turn rest", "Rest", "Rest"],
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
        "\n".join(x.text for x in seen if x.is_new and x.is_dm == dm and (dm or not x.only_for))
        for dm in (False, True)
    )
    assert (
        public.count("Haste ends") == public.count("Alice · Remove Traps: Success · 4 turns") == 1
    )
    assert [f"encounter on turn {n}" in dms for n in (2, 3, 4)] == [True, False, True]
    assert (await alice("/turn show")).card.text == (
        "Turn 4 · 40 min\nThe party\n🔥 ▰▰▰▱▱▱ Alice's torch · 3 turns\n⏳ Bless · 2 turns\n"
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

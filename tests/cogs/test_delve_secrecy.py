"""Players see the same of a search, a listen and a hidden event, whatever the dice or the plan."""

import itertools
import json
import re

import pytest

from tests.cogs.helpers import AN_ENCOUNTER

# Discord's ids and the time of day, which differ between any two runs.
BY_RUN = re.compile(r"(?<![@\d])\d{17,}|(?<=<t:)\d+|(?<=T)\d\d:\d\d:[\d.]+")


def view(game, seen):
    """The messages that are not the GM's alone, as Discord holds them."""
    stored = game.env.backend.get_message
    whole = [
        (x.is_new, x.pings, x.files, m.content, m.embeds, m.components)
        for x in seen
        if x.only_for != game.gm.id and (m := stored(x.channel_id, x.id))
    ]
    return BY_RUN.sub("0", repr(whole))


async def fresh_table(game):
    for messages in game.env.backend.messages.values():
        messages.clear()
    channel = game.channel(attach_files=True)
    gm, alice = game.gm.at(channel), game.alice.at(channel)
    await gm("/gm claim")
    await alice("/turn show")
    return gm, alice


async def all_they_can_read(game, alice):
    """The player's suggestions, refusals, log and exports for this channel."""
    run = [list((await alice.suggestions("timer remove", "timer")).items())]
    for line in ("/timer remove timer:Ogre", "/gm secrets", "/log show", "/log stats"):
        run.append(view(game, await alice(line)))
    run.append(view(game, await alice("/log export format:json")))
    run.append(view(game, await alice.press("GM view")))
    return run


async def exported(alice):
    text = (await alice("/privacy export")).whisper.files[0][1].decode()
    await alice("/privacy delete")
    await alice.press("Delete")
    return json.loads(re.sub(r'(?<="id": )[0-9]+', "0", BY_RUN.sub("0", text)))


@pytest.mark.parametrize(("line", "dice"), [("listen", 1), ("search", 2)])
async def test_every_roll_of_a_listen_or_a_search_looks_the_same(game, alice, line, dice):
    views, dms = set(), set()
    for faces in itertools.product(range(1, 7), repeat=dice):
        _, alice = await fresh_table(game)
        seen = await alice("/roll", expression=line, dice=faces)
        views.add(view(game, seen) + view(game, await alice("/log show")))
        dms.add(seen.dm.text.rpartition("\n")[0])
    assert (len(views), len(dms)) == (1, 6**dice)


async def test_the_partys_results_show_in_no_order_log_or_export(game):
    runs = []
    for dice in ([1, 1, 6, 6], [6, 6, 1, 1]):
        gm, alice = await fresh_table(game)
        for sheet in ("Durgan, dwarf 3", "Lirael, elf 2"):
            await alice("/character add", sheet=sheet)
        run = [view(game, await gm("/roll expression:party: search", dice=dice))]
        run.append(view(game, await gm("/roll expression:party: listen", dice=dice[1:3])))
        runs.append([*run, await all_they_can_read(game, alice), await exported(alice)])
    assert runs[0] == runs[1]


PLANS = [
    ["/timer add name:Ogre turns:9 hidden:true"],
    ["/timer add name:Flood turns:1d6+9 hidden:true"],
    ["/timer remove timer:Flood"],
    ["/timer add name:Rats turns:1 hidden:true", "/turn undo"],
    ["/timer add name:Bats turns:1 hidden:true", "Undo"],
    ["/timer remove timer:Ogre", "Undo"],
]
PLAY = [
    "Next turn",
    "/light add kind:torch turns:2",
    "/timer add name:Potion turns:5 secret:true",
    "Next turn",
    "Light a torch",
    "/thief secret skill:Other chance:1 level:9",
    "Stop",
]


@pytest.mark.parametrize("seat", ["kept", "left"])
async def test_hidden_events_leave_no_trace(game, seat):
    runs = []
    for plans in ([], PLANS):
        gm, alice = await fresh_table(game)
        run = []
        for plan, step in itertools.zip_longest(plans, PLAY, fillvalue=[]):
            for line in plan:
                assert (await (gm(line) if line[0] == "/" else gm.press(line))).private
            run.append(view(game, await (alice(step) if step[0] == "/" else alice.press(step))))
        assert ("Ogre" in (await gm.press("GM view")).private) == bool(plans)
        if seat == "left":
            await gm("/gm release")
            for line in ["/turn next turns:12", *["/turn undo"] * 9, "/turn show"]:
                run.append(view(game, await alice(line)))
        runs.append([*run, await all_they_can_read(game, alice), await exported(alice)])
    assert runs[0] == runs[1]


async def test_hidden_events_use_none_of_the_players_limits(game, gm, alice):
    for _ in range(25):
        await gm("/timer add name:Ogre turns:9 hidden:true")
    assert "25 hidden events" in (await gm("/timer add name:Ogre turns:9 hidden:true")).private
    assert not (await game.rows("snapshots"))["snapshots"]
    for _ in range(25):
        assert (await alice("/timer add name:Bless turns:9")).card


@pytest.mark.parametrize("pause", [True, False])
async def test_a_hidden_event_looks_just_like_an_encounter(game, pause):
    runs = []
    for is_event in (True, False):
        gm, alice = await fresh_table(game)
        await gm("/settings set", pause_on_encounter=pause)
        if is_event:
            await gm("/timer add name:Ogre turns:2 hidden:true")
        await alice("/thief secret skill:Other chance:1 level:9")
        seen = await alice.press("Continue", dice=[] if is_event else AN_ENCOUNTER)
        assert ("Ogre" if is_event else "encounter") in seen.dm.text
        runs.append([view(game, seen), await all_they_can_read(game, alice)])
    assert runs[0] == runs[1]


@pytest.mark.parametrize("line", ["open locks", "listen", "search", "force door"])
async def test_the_gms_private_roll_leaves_no_sign(game, line):
    runs = []
    for rolls in (False, True):
        gm, alice = await fresh_table(game)
        await alice("/character add sheet:Wren, thief 3")
        if rolls:
            seen = await gm("/roll", expression=f"wren: {line} private # the gate")
            assert "🎲" in seen.whisper.text and view(game, seen) == "[]"
            assert "the gate" in (await gm("/gm secrets")).private
        run = [view(game, await alice.press("Next turn")), await all_they_can_read(game, alice)]
        runs.append([*run, await exported(alice)])
    assert runs[0] == runs[1]


@pytest.mark.parametrize("line", ["listen", "search"])
async def test_a_player_cannot_see_their_own_listen_or_search(gm, alice, line):
    assert "Only the GM" in (await alice("/roll", expression=f"{line} public")).private
    seen = await alice("/roll", expression=f"{line} private")
    assert not seen.publics and "🎲" in seen.dm.text
    assert "🎲" not in seen.whisper.text + (await alice("/log show")).private


async def test_a_private_attempt_stays_off_the_table_and_obeys_open_attempts(gm, alice, bob):
    await alice("/character add sheet:Wren, thief 3")
    seen = await alice("/roll expression:pick pockets private", dice=[31])
    assert "Success · 2 turns" in seen.whisper.text and seen.dm and not seen.publics
    assert "Pick Pockets" not in (await bob("/log show")).private
    await gm("/settings set open_attempts:false")
    assert "open_attempts" in (await alice("/roll expression:pick pockets private")).private


@pytest.mark.parametrize("line", ["open locks", "search", "listen"])
async def test_the_gm_is_told_when_a_private_roll_owes_the_clock_time(gm, alice, line):
    await alice("/character add sheet:Wren, thief 3")
    seen = await alice("/roll", expression=f"{line} private")
    assert seen.dm.text.count("the clock did not move") == (line != "listen")


@pytest.mark.parametrize("line", ["open locks", "listen", "search", "force door"])
async def test_a_blind_roll_with_no_gm_is_refused_and_never_public(alice, line):
    await alice("/character add sheet:Wren, thief 3")
    assert "/gm claim" in (await alice("/roll", expression=f"{line} blind")).private

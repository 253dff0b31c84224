"""What players see never depends on a secret: each test plays one script under different dice."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from tests.cogs.helpers import TRAP, forget_messages, view


async def fresh_table(game, settings="exploding:false"):
    channel = game.channel(attach_files=True)
    gm, alice = game.gm.at(channel), game.alice.at(channel)
    await gm("/gm claim")
    await gm(f"/settings set {settings}")
    return gm, alice


async def play_out(game, alice, line, dice):
    """What the thief sees at each step, to the end of the attempt."""
    seen = await alice(line, dice=dice)
    steps = [view(game, seen)]
    while "Still working" in seen.card.text:
        seen = await alice.press("Continue", seen.card)
        steps.append(view(game, seen))
    return steps, seen.card


async def test_for_every_roll_an_attempt_looks_the_same_until_it_ends(game):
    views, endings = defaultdict(set), []
    for roll in range(1, 101):
        _, alice = await fresh_table(game)
        steps, last = await play_out(game, alice, TRAP, [roll])
        for turn, step in enumerate(steps[:-1], start=1):
            views[turn].add(str(step))
        endings.append(last.text.splitlines()[1])
        views[endings[-1]].add(str(steps[-1]))
        forget_messages(game)
    successes = [f"Success · {x}" for x in ("1 turn", "2 turns", "3 turns") for _ in range(20)]
    assert endings == [*successes, *["Failure · 3 turns"] * 39, "Failure · 1 turn"]
    assert {key: len(ways) for key, ways in views.items()} == dict.fromkeys(
        [1, 2, *set(endings)], 1
    )


async def test_unrevealed_successes_and_failures_look_alike_just_as_often(game):
    line = "/thief secret skill:Other chance:3 level:3 reveal:false"
    runs = {
        True: [[n] for n in range(1, 10)],
        False: [[x, n] for x in (10, 100) for n in range(1, 10)],
    }
    shares = {}
    for success, throws in runs.items():
        views = Counter()
        for dice in throws:
            _, alice = await fresh_table(game)
            views[str((await play_out(game, alice, line, dice))[0])] += 1
        shares[success] = {steps: Fraction(n, len(throws)) for steps, n in views.items()}
    assert shares[True] == shares[False] and len(shares[True]) == 3


BLIND_PLAY = [
    "/check visibility:blind timeframe:1d6 hours",
    "GM view",
    "/roll 3d6! visibility:blind",
    "/opposed npc visibility:blind",
    "Again",
    "/chain start visibility:blind",
    "/chain roll",
    "/chain assist",
    "/chain roll hinder:true",
    "/chain show",
    "/chain undo",
    "GM view",
    "/timer add name:Potion turns:1d6+9 secret:true",
    "/thief secret skill:Other chance:1 level:30 modifier:0",
    "Continue",
    "/turn next",
    "/turn rest",
    "GM view",
    "/thief resume",
    "/check rolled:1 1",
    "/gm secrets",
    "/log show",
    *(f"/log export format:{kind}" for kind in ("markdown", "csv", "json")),
    "/log stats",
    "/odds thief skill:Open Locks level:3",
    "/chain end",
    "/privacy export",
]
SUGGESTED = [
    ("roll", "expression"),
    ("chain roll", "chain"),
    ("timer remove", "timer"),
    ("thief resume", "attempt"),
]


@pytest.mark.parametrize("dms", ["open", "closed"])
async def test_no_blind_result_reaches_a_player_by_any_road(game, dms):
    """Low dice fail every check and bring monsters; high ones do the opposite."""
    runs, gm_saw = [], []
    for face in (1, 5):
        gm, alice = await fresh_table(game, "pause_on_encounter:false")
        await alice("/character add sheet:Orla 777777 Recon-1")
        game.dice.then = face
        if dms == "closed" and face == 5:
            gm.close_dms()
        run = view(game, await gm("/ask skill:Recon visibility:blind", difficulty=2 * face))
        for step in ["Roll", *BLIND_PLAY]:
            dice = [25 if face == 5 else 90] if step.startswith("/thief secret") else []
            run += view(game, await (alice(step, dice) if step[0] == "/" else alice.press(step)))
            if step in ("/thief resume", "/chain show"):
                run += [list(await alice.suggestions(*where)) for where in SUGGESTED]
        runs.append(run)
        gm_saw.append((await gm("/gm secrets")).private)
        await alice("/privacy delete")
        await alice.press("Delete")
        forget_messages(game)
    assert ["encounter" in text for text in gm_saw] == [True, False]
    assert runs[0] == runs[1]


async def test_a_former_gm_sees_no_private_link_rolled_after_they_left(gm, alice, bob):
    await alice("/chain start name:Plot visibility:private")
    await gm("/gm release")
    await bob("/gm claim")
    assert "earlier GM" in (await alice("/chain roll chain:Plot")).private
    assert "Effect" not in (await gm("/chain show chain:Plot")).private


async def test_a_former_gm_sees_no_private_answer_rolled_after_they_left(gm, alice, bob):
    await alice("/character add sheet:Orla 777777 Recon-1")
    call = (await gm("/ask skill:Recon visibility:private")).card
    await gm("/gm release")
    await bob("/gm claim")
    answer = await alice.press("Roll")
    assert "Effect" not in (await gm.press("GM view", call)).private
    assert "earlier GM" in answer.private


async def test_a_private_chain_goes_on_after_a_transfer_or_if_it_began_with_no_gm(gm, alice, bob):
    await alice("/chain start name:Plot visibility:private")
    await gm("/gm transfer player:Bob")
    assert "Plot" in (await alice("/chain roll")).whisper.text
    await bob("/gm release")
    await alice("/chain start name:Alone visibility:private")
    await gm("/gm claim")
    assert "Alone" in (await alice("/chain roll")).whisper.text

"""No way to roll or follow up a Traveller check shows a player what is kept from them."""

import re

import pytest

from tests.cogs.helpers import as_players_see

ORLA = "/character add sheet:Orla 777777 Recon-1"
AMEND = ["Amend", {"modifier": "+1", "boons": "Boon"}]


async def play(seat, steps):
    """Everything shown by some commands, presses and filled forms."""
    seen = []
    for step in steps:
        if isinstance(step, dict):
            seen += await seat.fill(**step)
        else:
            seen += await (seat(step) if step.startswith("/") else seat.press(step))
    return seen


async def what_a_player_can_find(game, alice):
    found = [await alice.suggestions("chain roll", "chain")]
    found.append(await alice.suggestions("roll", "expression"))
    for line in ("/log show", "/log export format:json", "/privacy export", "/chain show"):
        found += [(x.text, x.files) for x in await alice(line)]
    found.append((await alice("/roll 1d6+effect")).private)
    return found


PRIVATE_PLAY = {
    "check": [
        "/check character:Orla skill:Recon label:spy visibility:private",
        *("Push", "More", "Retry", "More", *AMEND, "More", "Again", "More"),
        *("Oppose", "No sheet", {"name": "Guard"}, "Again", "Chain"),
    ],
    "chain": [
        "/chain start visibility:private",
        "/chain roll character:Orla skill:Recon",
        "/chain assist character:Orla",
        *(
            "Next link",
            "Orla",
            {},
            "Help",
            "Orla",
            {"modifier": "x"},
            "Try again",
            {"modifier": ""},
        ),
        *("More", *AMEND, "/chain undo"),
    ],
    "opposed": [
        "/opposed npc character:Orla visibility:private",
        "Again",
        "Amend",
        "Amend Orla",
        AMEND[1],
    ],
}


@pytest.mark.parametrize("way", PRIVATE_PLAY)
async def test_a_private_roll_for_a_player_leaves_them_no_sign(game, gm, alice, way):
    await alice(ORLA)
    await gm("/character add sheet:Guard 777777 Recon-0")
    before = await what_a_player_can_find(game, alice)
    game.dice.then = 1
    seen = await play(gm, PRIVATE_PLAY[way])
    assert {x.only_for for x in seen} == {gm.id} and any("amended" in x.text for x in seen)
    assert await what_a_player_can_find(game, alice) == before


async def test_a_private_roll_in_a_call_leaves_no_sign_and_the_player_may_answer(game, gm, alice):
    await alice(ORLA)
    await gm("/ask skill:Recon visibility:private")
    before = await what_a_player_can_find(game, alice)
    seen = await play(gm, ["GM view", "Roll for the rest", "GM view", *AMEND])
    assert {x.only_for for x in seen} == {gm.id} and "amended" in seen[-1].text
    assert await what_a_player_can_find(game, alice) == before
    seen = await alice.press("Roll")
    assert seen.card.text.endswith("Average 8+\nOrla · rolled") and "GM\n" not in seen.whisper.text


@pytest.mark.parametrize("command", ["/check", "/opposed npc"])
@pytest.mark.parametrize(("visibility", "public_cards"), [("private", 0), ("blind", 1)])
async def test_the_gm_gets_one_dm(gm, alice, command, visibility, public_cards):
    await alice(ORLA)
    seen = await gm(f"{command} character:Orla label:spy visibility:{visibility}")
    assert "spy" in seen.dm.text and "Effect +0" in seen.dm.text
    assert ["by the GM" in x.text and "Effect" not in x.text for x in seen.publics] == [
        True
    ] * public_cards


async def test_the_gm_cannot_roll_unseen_in_a_players_private_chain(game, gm, alice):
    await alice(ORLA)
    await alice("/chain start name:Plot visibility:private")
    assert "can read Plot" in (await gm("/chain roll chain:Plot character:Orla")).private


async def test_a_former_gm_cannot_carry_on_a_private_roll_for_a_player(game, gm, alice, bob):
    await alice(ORLA)
    check = (await gm("/check character:Orla visibility:private")).whisper
    contest = (await gm("/opposed npc character:Orla visibility:private")).whisper
    await gm("/gm transfer player:Bob")
    rolled = game.dice.rolled
    for card in (check, contest):
        for label in ("Again", "Amend"):
            assert "only the gm" in (await gm.press(label, card)).private.lower()
    assert game.dice.rolled == rolled


BLIND_PLAY = [
    ("gm", ["/check character:Orla skill:Recon visibility:blind", "GM view", *AMEND]),
    ("alice", ["Again", "GM view"]),
    ("gm", ["GM view", "Oppose", {"name": "Guard"}, "GM view", "Amend Guard", AMEND[1]]),
    ("alice", ["Again", "GM view", "/chain start name:Jump visibility:blind", "Help", {}]),
    ("gm", ["/ask skill:Recon chain:Jump", "GM view", "Roll for the rest"]),
    ("alice", ["Roll", "Next link", {}]),
    ("gm", ["GM view", "Amend help", AMEND[1]]),
    ("alice", ["/chain show", "/chain undo", "/chain end", "/log show", "/roll 1d6+effect"]),
]


async def test_blind_play_looks_the_same_however_the_dice_fall(game):
    runs, gm_saw = [], []
    await game.alice(ORLA)
    for face in (1, 6):
        channel = game.channel()
        seats = {"gm": game.gm.at(channel), "alice": game.alice.at(channel)}
        await seats["gm"]("/gm claim")
        await seats["alice"]("/party add character:Orla")
        game.dice.then = face
        shown, secrets = [], []
        for name, steps in BLIND_PLAY:
            for each in await play(seats[name], steps):
                if each.only_for == game.gm.id:
                    secrets.append(each.text)
                else:
                    shown.append(re.sub(r"<t:\d+", "", as_players_see(game, each)))
        runs.append(shown)
        gm_saw.append("".join(secrets))
    assert ["Exceptional Failure" in text for text in gm_saw] == [True, False]
    assert all("amended" in text for text in gm_saw)
    assert runs[0] == runs[1] and not re.search("amended|🎲|Effect [+−]", "".join(runs[0]))


async def test_every_follow_up_of_a_players_private_check_stays_private(gm, alice):
    seen = await play(
        alice,
        [
            *("/check visibility:private", *AMEND, "Again", "More", "Oppose", {}),
            *("Amend", "Amend NPC", AMEND[1], "Again", "Chain", "Help", {}, "More", *AMEND),
        ],
    )
    assert {x.only_for for x in seen} == {alice.id, gm.id}


def shows_a_result(seen):
    return any("Effect" in x.text for x in seen.publics)


@pytest.mark.parametrize("visibility", ["private", "blind"])
async def test_a_new_chain_after_an_idle_one_is_as_secret(game, gm, alice, visibility):
    await alice(f"/chain start visibility:{visibility}")
    game.wait(7 * 3600)
    await alice("/chain roll label:x")
    await gm("/chain end chain:Chain 1")
    seen = await alice.press("Start a new chain")
    assert not shows_a_result(seen) and "Effect" in seen.dm.text
    assert bool(seen.publics) == (visibility == "blind")


async def test_someone_with_a_secret_chain_is_asked_before_rolling_in_a_public_one(gm, alice, bob):
    await play(alice, ["/check visibility:private", "More", "Chain"])
    await bob("/chain roll")
    question = await alice("/chain roll")
    assert question.whisper.labels == ["Private chain 1 (private)", "Chain 1 (public)"]
    assert len(question) == 1 and not (await alice.press("Private chain 1")).publics
    await bob("/chain roll")
    await alice("/roll pilot 1 chain")
    assert "Link 3" in (await alice.press("Chain 1")).card.text
    assert "Link 4" in (await alice("/chain roll")).card.text


@pytest.mark.parametrize("visibility", ["private", "blind"])
async def test_a_secret_chain_of_an_earlier_gm_is_followed_by_one_as_secret(
    gm, alice, bob, visibility
):
    await alice(f"/chain start visibility:{visibility}")
    await gm("/gm release")
    await bob("/gm claim")
    await gm("/chain start name:Open")
    await alice("/chain roll")
    seen = await alice.press(f"Start a {visibility} chain")
    assert not shows_a_result(seen) and seen.dm.only_for == bob.id
    await alice("/chain end")
    await gm("/chain end")
    assert not shows_a_result(await alice("/chain roll"))


async def test_a_player_is_told_when_the_gm_ends_their_private_chain(gm, alice):
    await alice("/chain start name:Plot visibility:private")
    seen = await gm("/chain end chain:Plot")
    assert not seen.publics and seen.dm.only_for == alice.id and "Chain ended" in seen.dm.text


async def test_a_secret_line_never_joins_a_public_chain(game, gm, alice):
    assert not (await alice("/roll pilot 1 chain private")).publics
    await alice("/chain end")
    await alice("/chain start")
    for word in ("private", "blind"):
        assert f"can't be {word}" in (await alice(f"/roll pilot 1 chain {word}")).private


async def test_a_player_cannot_enter_dice_for_a_blind_link(gm, alice):
    await gm("/chain start visibility:blind")
    assert "Only the GM" in (await alice("/chain roll rolled:6 6")).private


BLIND_SKILLS = {
    "link": (["/chain start visibility:blind", "/roll orla: recon chain"], ["/chain undo"]),
    "first link": (["/roll orla: recon blind"], ["GM view", "Chain"]),
    "opposed check": (["/roll orla: recon blind"], ["GM view", "Oppose", {}]),
    "contest": (["/roll orla: recon vs +1 blind"], ["Again"]),
    "group": (["/roll party: recon blind"], []),
    "answer": (["/ask skill:Recon visibility:blind", "GM view", "Roll for the rest"], []),
}


@pytest.mark.parametrize("skill", ["Deception", "Spotting the traitor 1"])
@pytest.mark.parametrize("way", BLIND_SKILLS)
async def test_the_skill_that_a_blind_check_is_amended_to_stays_secret(game, gm, alice, way, skill):
    await alice(ORLA)
    rolling, following = BLIND_SKILLS[way]
    await play(gm, rolling)
    # Once beforehand, since the first look withdraws the chain's last card.
    await what_a_player_can_find(game, alice)
    before = await what_a_player_can_find(game, alice)
    amended = await play(gm, ["GM view", "Amend", {"skill": skill}])
    assert "amended" in amended[-1].text
    assert await what_a_player_can_find(game, alice) == before
    shown = [x.text for x in await play(gm, following) if x.only_for != gm.id]
    assert bool(shown) == bool(following)
    assert skill[:8] not in str([shown, await what_a_player_can_find(game, alice)])


async def test_the_gm_opposes_a_players_private_check_with_no_sign(game, gm, alice):
    await alice(ORLA)
    await alice("/roll recon private")
    before = await what_a_player_can_find(game, alice)
    seen = await play(gm, ["/gm secrets", "Orla", "More", "Oppose", {"name": "Guard"}])
    seen += await play(gm, ["Amend", "Amend Orla", AMEND[1], "Again"])
    assert {x.only_for for x in seen} == {gm.id} and any("Round 2" in x.text for x in seen)
    assert await what_a_player_can_find(game, alice) == before


async def test_a_player_is_told_when_the_gm_chains_their_private_check(gm, alice):
    await alice(ORLA)
    await alice("/roll recon private")
    seen = await play(gm, ["/gm secrets", "Orla", "More", "Chain"])
    assert ["Link 1" in x.text for x in seen if x.only_for != gm.id] == [True]


async def test_only_the_gm_undoes_an_npcs_blind_link(gm, alice):
    await gm("/character add npc:true sheet:Thug 777777 Stealth-1")
    await gm("/chain start name:Plot visibility:blind")
    await gm("/chain roll chain:Plot character:Thug skill:Stealth")
    assert (await alice("/chain undo chain:Plot")).private.startswith("Only the GM can undo")


async def test_a_player_is_told_when_the_gm_undoes_their_private_link(gm, alice):
    await alice("/chain start name:Plot visibility:private")
    await alice("/chain roll")
    seen = await gm("/chain undo chain:Plot")
    assert not seen.publics and [
        "Link undone" in x.text for x in seen if x.only_for == alice.id
    ] == [True]

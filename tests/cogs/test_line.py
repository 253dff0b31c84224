"""/roll with a line: it takes the long command's path, and its suggestions say what it means."""

import random
import re

import pytest

from tests.cogs.helpers import as_players_see, forget_messages

ORLA = "Orla 7A8696 Pilot (spacecraft)-1, Recon-1, Medic-0, Stealth-2, Gun Combat (slug)-1"


@pytest.fixture
async def orla(alice):
    await alice(f"/character add sheet:{ORLA}")
    return alice


async def test_a_check_in_one_line(orla):
    text = (await orla("/roll pilot +1 10+ boon", dice=[5, 1, 4])).card.text
    assert "Orla · Pilot (spacecraft) · Difficult 10+\nAverage Success · Effect +2" in text
    assert "DEX +1" in text and "80.6%" in text
    assert "Effect +1" in (await orla.press("Again", dice=[4, 4, 1])).card.text


async def test_a_target_between_two_difficulties(orla):
    assert "Effect −1" in (await orla("/roll medic 10+", dice=[4, 4])).card.text
    assert "Effect +0" in (await orla("/roll medic 9+", dice=[4, 4])).card.text


async def test_with_no_sheet_the_line_has_the_level(bob):
    assert "pilot 2 dex 9" in (await bob("/roll pilot")).private
    assert "Effect +3" in (await bob("/roll pilot 2 dex 9", dice=[4, 4])).card.text


async def test_an_unreadable_line_gets_a_pointer_and_rolls_nothing(game, orla):
    before = await game.rows()
    assert "recon dock\n      ^" in (await orla("/roll recon dock")).private
    assert await game.rows() == before and not game.dice.rolled


def line_and_long_command(chooser):
    skill, usual = chooser.choice([("pilot", "DEX"), ("medic", "EDU"), ("broker", "INT")])
    named = chooser.choice(["", "STR", "SOC 12"])
    words = [skill, named.replace(" ", " score ")]
    options = [f"skill:{skill}", f"characteristic:{named or usual}"]
    visibility = chooser.choice(["public", "private", "blind"])
    extras = [
        (f"{(n := chooser.choice([-3, -1, 2])):+}", f"modifier:{n}"),
        chooser.choice([("10+", "difficulty:Difficult"), ("easy", "difficulty:Easy")]),
        chooser.choice([("boon", "boons:1"), ("2 banes", "banes:2")]),
        ("1d6 hours", "timeframe:1d6 hours"),
        chooser.choice(
            [("slower", "pace:1 step slower"), ("2 steps faster", "pace:2 steps faster")]
        ),
    ]
    for word, option in chooser.sample(extras, chooser.randint(0, len(extras))):
        words.append(word)
        options.append(option)
    chooser.shuffle(words)
    ending, command = chooser.choice(
        [
            (visibility, f"/check visibility:{visibility}"),
            (f"vs +1 {visibility}", f"/opposed npc npc_modifier:1 visibility:{visibility}"),
            ("chain", "/chain roll"),
            ("help", "/chain assist"),
        ]
    )
    return f"/roll {' '.join(words)} {ending} # why", f"{command} {' '.join(options)} label:why"


async def test_a_line_and_its_long_command_give_the_same_cards_log_and_secrecy(game, orla):
    chooser = random.Random(11)
    for _ in range(25):
        outcomes = []
        faces = [chooser.randint(1, 6) for _ in range(9)]
        for typed in line_and_long_command(chooser):
            channel = game.channel()
            gm, alice = game.gm.at(channel), orla.at(channel)
            await gm("/gm claim")
            game.dice.faces = list(faces)
            seen = await game.server.command(alice.person, typed, channel)
            shown = [
                (x.only_for, x.is_dm, re.sub(r"(amend\.in):[\w:]+", r"\1", as_players_see(game, x)))
                for x in seen
            ]
            logs = [(await who("/log show")).private.partition("\n")[2] for who in (gm, alice)]
            assert "Effect" in str(shown), typed
            outcomes.append((shown, logs))
        assert outcomes[0] == outcomes[1], typed
        forget_messages(game)


async def test_the_most_secret_of_the_word_the_saved_roll_and_the_option_wins(gm, orla):
    await orla("/saved add name:peek expression:recon private")
    assert not (await orla("/roll peek public visibility:public")).publics
    for line in ("/roll peek visibility:blind", "/roll 2d6 blind visibility:private"):
        seen = await orla(line)
        assert "Rolled blind" in seen.card.text and [x.only_for for x in seen] == [None, gm.id]


async def test_a_saved_roll_holds_any_line_but_another(orla):
    await orla("/saved add name:snipe expression:gun combat +1 10+")
    assert "Effect +3" in (await orla("/roll snipe+2", dice=[4, 4])).card.text
    assert "cannot use another" in (await orla("/saved add name:x expression:snipe+1")).private
    assert "understand" in (await orla("/saved add name:x expression:snype")).private


async def test_damage_takes_the_effect_of_the_latest_check_here(game, orla, bob):
    await orla("/saved add name:pistol expression:3D-3")
    assert "no check here" in (await orla("/roll pistol+effect")).private
    await orla("/roll gun combat", dice=[5, 4])
    await bob("/check", dice=[6, 6])
    card = (await orla("/roll pistol+effect", dice=[2, 2, 2])).card
    assert card.text.startswith("Orla · pistol\n6\n") and "With Effect +3" in card.text
    await orla("/roll gun combat", dice=[1, 1])
    assert "\n6\n" in (await orla.press("Roll again", card, dice=[2, 2, 2])).card.text
    assert "\n2\n" in (await orla("/roll 1d6+effect", dice=[6])).card.text
    assert "no check here" in (await orla.at(game.channel())("/roll 1d6+effect")).private


async def test_the_effect_of_a_secret_check_stays_secret(gm, orla, bob):
    await orla("/roll recon private", dice=[5, 5])
    assert "End the line with private" in (await orla("/roll 1d6+effect")).private
    assert "Effect +3" in (await orla("/roll 1d6+effect private")).whisper.text
    await orla("/roll recon blind", dice=[6, 6])
    assert "End the line with blind" in (await orla("/roll 1d6+effect private")).private
    seen = await orla("/roll 1d6+effect blind", dice=[1])
    assert "Effect" not in seen.card.text and "· 6" in seen.dm.text
    await gm("/gm release")
    await bob("/gm claim")
    assert "earlier GM" in (await orla("/roll 1d6+effect blind")).private


async def test_the_first_suggestion_is_what_was_typed_as_understood(orla):
    found = await orla.suggestions("roll", "expression", "pilot 10+")
    wording = "pilot 10+ ⟨Pilot (spacecraft) 1 · DEX +1 · 10+ · 41.7%⟩"
    assert next(iter(found.items())) == (wording, "pilot 10+")
    assert "pilot 10+ boon" in found.values()
    assert "Effect +1" in (await orla("/roll", expression=f"{wording} +1")).card.text
    assert list((await orla.suggestions("roll", "expression", "pil")).values())[:2] == [
        "pilot (spacecraft)",
        "pilot",
    ]
    assert await orla.suggestions("roll", "expression", "pilot # " + "x" * 95) == {}


async def test_with_nothing_typed_recent_rolls_come_before_the_best_skills(gm, orla):
    await orla("/roll medic +1")
    await orla("/roll 2d6 visibility:blind")
    found = await orla.suggestions("roll", "expression")
    assert list(found.values())[:3] == ["2d6 blind", "medic +1", "stealth"]
    assert "stealth ⟨Stealth 2 · DEX +1 · 8+ · 83.3%⟩" in found


async def test_an_exact_match_comes_first(alice):
    for name in ("greatsword", "sword cane", "sword"):
        await alice(f"/saved add name:{name} expression:1d8")
    for where in (("roll", "expression"), ("saved remove", "name")):
        found = await alice.suggestions(*where, "sword")
        assert list(found.values()) == ["sword", "sword cane", "greatsword"]


async def test_the_delves_lines(gm, alice):
    await alice("/character add sheet:Wren, thief 3")
    seen = await alice("/roll open locks", dice=[70])
    assert "Still working" in seen.card.text and "70" in seen.dm.text
    assert "Success · 1 turn" in (await alice("/roll climb -10 public", dice=[77])).card.text
    assert "Success" not in (await alice("/roll listen", dice=[1])).card.text
    assert "Success" in (await alice("/roll 2-in-6", dice=[2])).card.text


async def test_an_automatic_success_adds_nothing_and_a_blind_one_is_not_given_away(gm, orla):
    await gm("/settings set auto_success:true")
    await orla("/roll pilot", dice=[6, 6])
    await orla("/roll pilot routine")
    assert "With Effect +0" in (await orla("/roll 1d6+effect")).card.text
    assert "Automatic" in (await orla("/roll pilot routine blind")).dm.text
    assert "was blind" in (await orla("/roll 1d6+effect")).private


@pytest.mark.parametrize("line", ["2d6+effect blind", "2d6+effect 8+ blind # the hit"])
async def test_again_gives_a_later_gm_nothing_of_a_blind_check(gm, orla, line):
    check = (await orla("/roll pilot 13+ blind")).card
    damage = (await orla(f"/roll {line}")).card
    assert "modifier −3" in (await orla.press("Roll again", damage)).dm.text
    await gm("/gm release")
    await orla("/gm claim")
    assert "earlier GM" in (await orla.press("Again", check)).private
    assert "earlier GM" in (await orla.press("Roll again", damage)).private


async def test_outside_a_server_a_contest_has_working_buttons_and_a_chain_is_refused(alice):
    alone = alice.in_dms()
    assert "member of the server" in (await alone("/roll pilot 1 chain"))[-1].text
    await alone("/roll pilot 1 vs +1")
    assert "Round 2" in (await alone.press("Again"))[-1].text
    await alone.press("Amend")
    await alone.press("Amend NPC")
    assert "NPC wins" in (await alone.fill(modifier="+2"))[-1].text

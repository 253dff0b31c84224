"""A refusal gives its true reason and offers its cure, and a doubtful roll is asked about."""

import re

import pytest
from sqlalchemy import update

from bot.demo import command_parser
from bot.store import codec
from bot.store.tables import log, saved_rolls

ORLA = "Orla 7A8696 Pilot-1, Recon-1, Stealth-2, Melee-1"
KESH = "Kesh 777777 Melee-2, Recon-0"


@pytest.fixture
async def orla(alice):
    await alice(f"/character add sheet:{ORLA}")
    return alice


async def test_one_press_mends_a_line_and_nothing_changes_until_then(game, orla):
    before = await game.rows()
    refused = (await orla("/roll stelth +1 10+ # the dock")).whisper
    assert await game.rows() == before and not game.dice.rolled
    await game.restart()
    seen = await orla.press("Stealth +1 10+ # the dock", refused, dice=[4, 4])
    assert "Stealth · the dock · Difficult 10+" in seen.card.text and "Effect +2" in seen.card.text
    assert not next(x for x in seen if x.id == refused.id).buttons
    assert "Stealth +1 10+ # the dock" in (await orla.suggestions("roll", "expression")).values()


@pytest.mark.parametrize("line", ["perception blind", "perception visibility:blind"])
async def test_a_mended_line_keeps_its_secrecy(gm, orla, line):
    await orla(f"/roll {line}")
    seen = await orla.press("Recon blind")
    assert "Effect" in seen.dm.text and all("Effect" not in x.text for x in seen if not x.is_dm)


async def test_a_guess_too_long_for_a_button_is_still_named(orla):
    refused = (await orla("/roll stelth # " + "é" * 120)).whisper
    assert "Did you mean Stealth?" in refused.text and not refused.buttons


async def test_a_refusal_that_is_not_about_the_words_offers_no_guess(orla):
    assert not (await orla("/roll 1d6+effect")).whisper.buttons


async def test_opposing_another_players_character_challenges_them(orla, bob):
    await bob(f"/character add sheet:{KESH}")
    by_command = (await orla("/opposed player player:Bob skill:Melee characteristic:STR")).card
    assert "⟨a challenge" in next(iter(await orla.suggestions("roll", "expression", "+1 vs kesh:")))
    assert (await orla("/roll melee str vs kesh:")).card.text == by_command.text
    await bob.press("Answer")
    assert "Kesh wins" in (await bob.fill(skill="Melee", dice=[2, 2, 5, 5])).card.text
    assert "in the open" in (await orla("/roll melee vs kesh: melee private")).private


async def test_a_name_out_of_reach_gets_the_true_reason(game, orla, bob):
    await game.gm("/gm claim")
    assert "not yet been played under this GM" in (await game.gm("/roll orla: recon")).private
    assert "another player's" in (await bob("/roll orla: recon")).private
    for who in (game.gm, bob):
        reason = (await who("/roll orla: recon")).private
        assert (await who("/check character:Orla")).private == reason


async def test_what_is_done_another_way_is_pointed_to(orla):
    assert "/character hurt" in (await orla("/roll i take 7 damage")).private
    assert "don't understand" in (await orla("/roll repair the damage")).private


async def test_a_gms_morale_is_the_monsters_though_a_traveller_npc_is_active(gm, bob):
    await gm("/character add sheet:Guard 777777")
    await bob("/character add sheet:Wren, thief 3")
    await bob("/roll d20")
    assert "Morale" in (await gm("/roll morale 8")).private


async def test_a_traveller_who_is_not_active_is_offered(orla):
    await orla("/character add sheet:Wren, thief 3")
    assert "Wren is active here" in (await orla("/roll recon")).private
    assert "Orla · Recon" in (await orla.press("Orla: recon")).card.text


async def test_a_sheet_with_no_chances_is_offered_edit(alice):
    await alice("/character add sheet:Vex, assassin 4")
    assert "Open Locks 25%" in (await alice("/roll open locks")).private
    await alice.press("Edit")
    (box,) = alice.form
    await alice.fill(**{box: "Vex, assassin 4, Open Locks 25%"})
    assert "Success" in (await alice("/roll open locks", dice=[5])).card.text


async def test_dice_with_two_meanings_are_asked_about_once(game, orla):
    assert "could mean" in (await orla("/roll 2d6+1 recon")).private and not game.dice.rolled
    assert "Total 9" in (await orla.press("2d6+1 # recon", dice=[4, 4])).card.text
    assert "Total 3" in (await orla.press("Roll again", dice=[1, 1])).card.text
    assert "“6#3d6”" in (await orla("/saved add name:stats expression:3d6 x6")).private


async def test_stored_dice_keep_the_meaning_that_they_had(game, alice):
    await alice("/saved add name:gold expression:6*d4")
    await alice("/roll 6*d4")
    async with game.database.write() as db:
        await db.execute(update(saved_rolls).values(expression="6x d4"))
        await db.execute(update(log).values(again=codec.dump("6x d4")))
    assert "Total 12" in (await alice.press("Roll again", dice=[2])).card.text
    assert "Total 13" in (await alice("/roll gold +1", dice=[2])).card.text


async def test_with_no_sheet_a_skill_is_one_press_and_a_thiefs_is_two(alice):
    await alice("/roll stelth")
    assert "Total 9" in (await alice.press("Stealth 1", dice=[4, 4])).card.text
    await alice("/roll opn locks")
    assert "What level" in (await alice.press("Open Locks")).private
    assert "25% × level 3" in (await alice.press("3", dice=[5])).card.text


@pytest.mark.parametrize("kind", ["torch", "lantern"])
async def test_a_light_is_offered(alice, kind):
    await alice(f"/roll {kind}")
    assert f"{kind} is lit" in (await alice.press(f"Light a {kind}")).card.text


async def test_a_gms_morale_is_private_with_no_party(gm):
    assert "Morale" in (await gm("/roll morale 8")).private


async def test_a_typed_bonus_for_wis_is_counted_once(alice):
    await alice("/character add sheet:Ana, cleric 1, WIS 13")
    assert (
        "10 · WIS +1 · needs" in (await alice("/roll save vs spells +1 wis", dice=[10])).card.text
    )


async def test_no_cure_rolls_for_the_caller_in_another_players_place(orla, bob):
    await bob(f"/character add sheet:{KESH}")
    await bob("/roll recon")
    refused = (await orla("/roll kesh recon")).whisper
    assert "another player's" in refused.text and not refused.buttons


async def test_saving_a_roll_that_hides_a_skill_says_so(orla):
    assert "hides the skill" in (await orla("/saved add name:recon expression:2d6")).private
    assert "Effect" in (await orla("/roll recon check")).card.text
    assert "hides" not in (await orla("/saved add name:laser expression:2d6")).private


async def test_a_command_that_a_card_names_is_a_mention_but_users_text_is_not(game, alice):
    # A later start syncs nothing, and must still know the ids.
    await game.restart()
    refused = (await alice("/saved remove name:my /help")).whisper
    assert re.findall(r"</([a-z ]+):[0-9]+>", refused.markdown) == ["saved list"]
    assert "“my /help”. /saved list shows" in refused.text
    await alice("/log note text:see /gm claim")
    assert "</gm" not in (await alice("/log show")).whisper.markdown


async def test_try_again_shows_the_refusal_inside_the_form_and_keeps_the_hints(game, alice):
    await alice("/table add name:Loot")
    assert "Rats" in alice.form["rows"]["description"]
    refused = (await alice.fill(rows=" ")).private
    await alice.press("Try again")
    assert command_parser.notice(game.server.forms[alice.id].modal) == f"Not accepted: {refused}"


async def test_a_form_with_no_room_has_the_refusal_over_its_first_box(alice):
    await alice("/check")
    await alice.press("Amend")
    await alice.fill(modifier="lots")
    await alice.press("Try again")
    assert len(alice.form) == 5 and "read “lots”" in alice.form["skill"]["description"]


async def test_a_refused_sheet_has_its_reason_in_the_form(game, alice):
    await alice("/character add")
    refused = (await alice.fill(sheet="Ana 777777 Pilot-1, Pilot-2")).private
    await alice.press("Try again")
    assert refused in command_parser.notice(game.server.forms[alice.id].modal)


@pytest.mark.parametrize(
    ("typed", "armour"),
    [("attack ac 6", "6"), ("attack vs ac 6", "6"), ("sword AC6", "6"), ("sword vs ac -1", "-1")],
)
async def test_an_attack_may_name_an_armour_class(bob, typed, armour):
    await bob("/character add sheet:Wren, thief 3, sword 1d8, short bow 1d6")
    text = (await bob(f"/roll {typed}", [13, 4])).card.text
    assert f"vs AC {armour}" in text and "Hits AC 6 [13]" in text


async def test_a_sheets_own_skill_is_not_taken_for_such_a_speciality(alice):
    await alice("/character add sheet:Juno 9CF876 Track-2")
    assert "Juno · Track · " in (await alice("/roll track")).card.text


@pytest.mark.parametrize("command", ["/roll jump", "/check skill:jump", "/ask skill:Jump 10+"])
async def test_a_speciality_that_is_also_an_everyday_word_is_asked_about(game, gm, command):
    await gm(f"/character add sheet:{ORLA}")
    refused = (await gm(command)).private
    assert "Athletics" in refused and "Engineer (J-drive)" in refused and not game.dice.rolled

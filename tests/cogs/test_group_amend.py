"""Amend on a group's card, and the GM's ways to a player's private check."""

import json

import pytest


@pytest.fixture(autouse=True)
async def crew(gm, alice, bob):
    await alice("/character add sheet:Orla 7A8696 Recon-1, Stealth-2")
    await bob("/character add sheet:Ibo 767C77 Recon-0")
    await gm("/character add sheet:Guard 777777 Recon-1 npc:true")


async def amend(seat, whose, on=None, dice=(), **answers):
    await seat.press(whose, (await seat.press("Amend", on))[-1])
    return await seat.fill(dice, **answers)


async def test_one_members_roll_is_amended_and_the_card_is_ranked_again(gm, alice, bob):
    await gm("/roll party: recon", dice=[1, 2, 4, 3])
    assert "Only the GM" in (await alice.press("Amend")).private
    lines = (await amend(gm, "Ibo", modifier="+4")).card.text.splitlines()
    assert lines[1:3] == ["2 of 2 succeed · Average 8+", "Ibo · Average Success · Effect +1"]
    assert "🎲 1 + 2" in lines[3] and "amended: modifier +0 → +4" in lines[3]
    log = (await bob("/log show")).private
    assert (log.count("Ibo · Recon"), log.count("Orla · Recon")) == (2, 1)
    again = (await amend(gm, "Orla", None, [6], boons="boon")).card
    assert "modifier +4" in again.text and "🎲 4 + 6 (boon: dropped 3)" in again.text
    assert "amended" not in (await gm.press("Again", again)).card.text


async def test_a_numbered_copy_is_amended_from_its_sheet(gm):
    await gm("/roll guard x2: recon")
    text = (await amend(gm, "Guard 2", skill="Stealth")).card.text
    assert text.startswith("Guard ×2\n") and "unskilled −3" in text


async def test_a_new_difficulty_is_the_whole_groups(gm):
    await gm("/roll party: recon", dice=[4, 4, 4, 4])
    text = (await amend(gm, "Orla", difficulty="10")).card.text
    assert "1 of 2 succeed · Difficult 10+" in text and text.count("target 8+ → 10+") == 2


async def test_amending_the_lone_roller_settles_each_contest_again(alice, bob):
    card = (await alice("/roll stealth vs guard x2: +1", dice=[1, 1, 3, 3, 2, 2])).card
    assert "\nGuard wins 1 of 2 · Tie with 1\n" in card.text
    assert "Only Orla or the GM" in (await bob.press("Amend")).private
    assert "\nOrla wins 2 of 2\n" in (await amend(alice, "Orla", modifier="+3")).card.text
    assert "Guard 1 loses" in (await alice("/log show")).private
    assert "With Effect +0" in (await alice("/roll 1d6+effect")).card.text


async def test_the_last_of_25_opponents_can_be_amended(alice):
    await alice("/roll stealth vs guard x25: +1")
    await alice.press("Guard 25", (await alice.press("Amend"))[-1])
    assert "Guard 25 wins" in (await alice.fill(modifier="+9")).card.text


async def test_initiative_for_one_opens_the_form_at_once_and_works_in_a_dm(alice):
    alone = alice.in_dms()
    await alone("/roll initiative dex 9")
    await alone.press("Amend")
    assert "Initiative +3" in (await alone.fill(modifier="+2"))[-1].text


async def test_a_blind_groups_amendment_shows_the_table_nothing(gm, alice):
    card = (await gm("/roll party: recon blind")).card
    assert "for the GM" in (await alice.press("GM view", card)).private
    seen = await amend(gm, "Orla", (await gm.press("GM view", card)).whisper, modifier="+1")
    assert {x.only_for for x in seen} == {gm.id} and "amended" in seen.dm.text
    assert "amended" in (await gm.press("GM view", card)).private


async def test_a_private_groups_amendment_leaves_no_sign(gm, alice):
    async def all_she_sees():
        export = json.loads((await alice("/privacy export")).whisper.files[0][1])
        return export, (await alice("/log show")).private

    before = await all_she_sees()
    await gm("/roll party: recon private")
    seen = await amend(gm, "Orla", modifier="+1")
    assert {x.only_for for x in seen} == {gm.id} and await all_she_sees() == before


async def test_a_new_gm_cannot_read_or_amend_the_last_ones_secret_group(gm, bob):
    seen = await gm("/roll party: recon blind")
    amend_id = seen.whisper.button("Amend")
    await gm("/gm release")
    await bob("/gm claim")
    assert "earlier GM" in (await bob.press("GM view", seen.card)).private
    assert "Only the GM" in (await bob.press_id(amend_id, seen.card)).private


async def test_a_skill_in_the_gms_own_words_goes_with_the_gm(game, gm):
    await gm("/roll party: science (xyzzy)")
    await gm("/roll orla: science (xyzzy) vs guard x2: recon")
    await amend(gm, "Orla", skill="Xyzzy lore 2")
    await gm("/privacy delete")
    await gm.press("Delete")
    assert "xyzzy" not in str(await game.rows()).lower()


@pytest.mark.parametrize("opponent", ["+1", "guard x2: +1"])
async def test_the_gm_amends_a_private_contest_from_the_dm_and_the_player_is_told(
    gm, alice, opponent
):
    dm = (await alice(f"/roll stealth vs {opponent} private")).dm
    for modifier in ("-9", "-8"):
        if "x2" in opponent:
            seen = await amend(gm, "Orla", dm, modifier=modifier)
        else:
            await gm.press("Amend Orla", dm)
            seen = await gm.fill(modifier=modifier)
        (told,) = (x for x in seen if x.only_for == alice.id)
        assert not seen.publics and "amended" in told.text and "Orla wins" not in told.text
        dm = next(x for x in seen if x.only_for == gm.id and x.is_new)


async def test_a_gm_with_closed_dms_pushes_and_amends_from_gm_secrets(gm, alice):
    gm.close_dms()
    await gm("/settings set retries:gm")
    await alice("/roll recon private", dice=[1, 1])
    await alice("/roll stealth vs +1 private")
    await alice("/roll initiative private")
    page = (await gm("/gm secrets")).whisper
    check, contest, group = (label for label, _ in page.buttons)
    await gm.press(check, page)
    seen = await gm.press("Push", dice=[6, 6])
    assert not seen.publics and "Pushed" in seen.dm.text and seen.dm.only_for == alice.id
    for view, button in ((contest, "Amend Orla"), (group, "Amend")):
        await gm.press(button, (await gm.press(view, page)).whisper)
        seen = await gm.fill(modifier="+2")
        assert not seen.publics and "amended" in seen.dm.text


@pytest.mark.parametrize("has_rolled_since", [False, True])
@pytest.mark.parametrize(
    ("line", "presses"),
    [
        ("recon", ["Amend"]),
        ("recon vs guard x2: +1", ["Amend", "Orla"]),
        ("recon vs +1", ["Amend", "Amend Orla"]),
        ("recon chain", ["More", "Amend"]),
    ],
)
async def test_an_amendment_changes_the_effect_to_add_only_if_the_check_is_the_latest(
    gm, alice, line, presses, has_rolled_since
):
    card = (await alice(f"/roll {line}")).card
    if has_rolled_since:
        await alice("/roll stealth", dice=[1, 1])
    await gm.press(presses[0], card)
    for label in presses[1:]:
        await gm.press(label)
    await gm.fill(modifier="+5")
    effect = "−3" if has_rolled_since else "+6"
    assert f"With Effect {effect}" in (await alice("/roll 1d6+effect")).card.text


async def test_the_effect_to_add_does_not_betray_a_blind_push(gm, alice):
    card = (await alice("/roll recon blind", dice=[1, 1])).card
    await alice("/roll stealth")
    await gm.press("Push", (await gm.press("GM view", card)).whisper)
    assert "With Effect +3" in (await alice("/roll 1d6+effect")).card.text


async def test_nothing_betrays_a_blind_push_and_retry(gm, alice):
    await alice("/roll recon blind", dice=[1, 1])
    await alice("/roll stealth")
    await gm.press("GM view")
    await gm.press("Push", dice=[1, 1])
    await gm.press("Retry", dice=[1, 1])
    assert "With Effect +3" in (await alice("/roll 1d6+effect")).card.text
    assert "by the GM" not in (await gm.press("Chain")).card.text

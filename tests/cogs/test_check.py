import pytest


async def test_a_modifier_is_a_whole_check(alice):
    card = (await alice("/check modifier:2", dice=[4, 4])).card
    assert card.text == (
        "Alice · Average 8+\nAverage Success · Effect +2\n"
        "🎲 4 + 4\nmodifier +2\nTotal 10 against 8+ · chance was 72.2%"
    )
    assert card.labels == ["Again", "Amend", "More"]


async def test_every_option_at_once(alice):
    seen = await alice(
        "/check modifier:-1 difficulty:Routine skill:Pilot skill_level:2 characteristic:DEX 9 "
        "boons:2 banes:1 timeframe:1d6 minutes pace:1 step slower tasks:2 label:Docking",
        dice=[6, 4, 1, 4],
    )
    assert seen.card.markdown == (
        "Alice · Pilot · Docking · Routine, 2 tasks 8+\nExceptional Success · Effect +6\n"
        "🎲 6 + 4 (boon: dropped 1)\nDEX +1 · Pilot +2 · modifier −1 · slower +2\n"
        "Total **14** against 8+ · chance was 98.1%\nTakes 40 minutes"
    )


async def test_with_no_character_a_skill_is_only_a_title(alice):
    assert "🎲 4 + 4\nTotal 8" in (await alice("/check skill:Basket weaving")).card.text
    assert "unskilled −3\nTotal 5" in (await alice("/check skill_level:Unskilled")).card.text


async def test_a_sure_thing_says_so_and_is_still_rolled(alice):
    assert "Effect +6\n" in (text := (await alice("/check modifier:6")).card.text)
    assert "100%: it could not fail" in text
    assert "0%: it could not succeed" in (await alice("/check modifier:-5")).card.text


async def test_auto_success_is_for_lone_unhurried_checks(game, gm, alice):
    await gm("/settings set auto_success:true")
    card = (await alice("/check difficulty:Routine timeframe:1d6 hours", dice=[2])).card
    assert ("Automatic success\nNo roll needed\nTakes 2 hours" in card.text, card.labels) == (
        True,
        ["Again", "Amend"],
    )
    for line in (
        "/check difficulty:Easy pace:1 step faster",
        "/check pace:2 steps slower",
        "/chain roll difficulty:Easy",
        "/opposed npc difficulty:Easy",
    ):
        assert "🎲 4 + 4" in (await alice(line)).card.text


async def test_real_dice_are_marked_and_the_time_is_still_rolled(alice):
    card = (await alice('/check rolled:"6,4,1" banes:1 timeframe:1d6 days', dice=[3])).card
    assert "🎲 4 + 1 (entered, bane: dropped 6)" in card.text and "Takes 3 days" in card.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("characteristic:2", "score or a modifier"),
        ("characteristic:DEX", "no Traveller"),
        ("rolled:6 4 1", "takes 2 dice"),
        ("rolled:7 1", "cannot show"),
        ("timeframe:1d6 seconds pace:1 step faster", "no faster"),
        ("visibility:blind", "/gm claim"),
        ("character:Nobody", "no character"),
    ],
)
async def test_a_refusal_is_private_and_changes_nothing(game, alice, options, cause):
    before = await game.rows()
    assert cause in (await alice(f"/check {options}")).private
    assert (await game.rows(), game.dice.rolled) == (before, 0)


async def test_who_may_enter_dice(gm, alice):
    assert "Only the GM" in (await alice("/check rolled:6 6 visibility:blind")).private
    await gm("/settings set entered_dice:gm")
    assert "Only the GM" in (await alice("/check rolled:6 6")).private
    assert "entered" in (await gm("/check rolled:6 6")).card.text
    await gm("/settings set entered_dice:off")
    assert "Nobody" in (await gm("/check rolled:6 6")).private


async def test_a_push_rolls_again_once_and_takes_its_time_again(game, alice):
    failed = (await alice("/check timeframe:1d6 hours", dice=[3, 3, 1])).card
    assert failed.labels == ["Push (41.7%)", "Amend", "More"]
    failed = (await alice.press("More")).card
    assert not failed.is_new
    assert failed.labels[2:] == ["Retry as chain (16.7%)", "Again", "Oppose", "Chain"]
    await game.restart()
    pushed = (await alice.press("Push", dice=[1, 2, 5])).card
    assert "Takes 5 hours" in pushed.text and "The GM makes this failure worse" in pushed.text
    assert pushed.button("Push") is None
    assert (await alice.press("Retry", dice=[1, 1, 1])).card.button("Push") is None
    for label in ("Push", "Retry", "Chain"):
        assert "out of date" in (await alice.press_again(label, failed)).private


async def test_only_the_latest_effect_counts_in_a_retry(alice):
    await alice("/check", dice=[1, 1])
    await alice.press("More")
    assert "retry −3\nTotal 7" in (await alice.press("Retry", dice=[5, 5])).card.text
    await alice.press("More")
    card = (await alice.press("Retry", dice=[5, 5])).card
    assert "🎲 5 + 5\nretry −1\nTotal 9" in card.text
    assert card.labels == ["Again", "Amend", "More"]


async def test_who_may_try_again(gm, alice, bob):
    await alice("/check", dice=[1, 1])
    assert "Only Alice or the GM" in (await bob.press("Push")).private
    await gm("/settings set retries:gm")
    await alice.press("More")
    assert "Only the GM" in (await alice.press("Retry")).private
    assert (await gm.press("Push")).card.text.startswith("Alice")
    await gm("/settings set retries:off")
    assert (await alice("/check", dice=[1, 1])).card.labels == ["Again", "Amend", "More"]


async def test_a_check_becomes_a_chains_first_link(alice, bob):
    await alice("/check skill:Recon", dice=[6, 6])
    await alice.press("More")
    assert "Next link takes +1" in (await alice.press("Chain")).card.text
    assert "chain +1\nTotal 9" in (await bob("/chain roll")).card.text


async def test_a_private_check_and_its_push_reach_the_roller_and_the_gm(gm, alice):
    for seen in (
        await alice("/check visibility:private", dice=[1, 2]),
        await alice.press("Push", dice=[1, 2]),
    ):
        assert not seen.publics
        assert (seen.whisper.only_for, seen.dm.only_for) == (alice.id, gm.id)
        assert "Effect −5" in seen.whisper.text and "Effect −5" in seen.dm.text


async def test_a_blind_check_is_the_gms_alone_and_so_is_its_push(gm, alice):
    seen = await alice("/check skill:Stealth visibility:blind", dice=[1, 2])
    assert seen.card.text == "Alice · Stealth\nRolled blind\nThe GM has the result."
    assert seen.dm.text.startswith("The Old Keep · #table · Alice")
    assert "for the GM" in (await alice.press("GM view")).private
    assert "Effect −5" in (await gm.press("GM view")).private
    pushed = await gm.press("Push", dice=[6, 6])
    assert "Effect +4" in pushed.whisper.text and not pushed.publics
    view = (await gm.press("GM view")).whisper
    assert "Effect +4" in view.text and view.labels == ["Again", "Amend", "Oppose", "Chain"]


async def test_a_gms_secret_options_are_not_on_a_public_answer(game, gm):
    seen = await gm("/check rolled:6 6 visibility:blind")
    assert (seen[0].only_for, seen[1].only_for) == (gm.id, None)


async def test_in_a_dm(alice):
    (card,) = await alice.in_dms()("/check", dice=[1, 2])
    assert card.labels == ["Push (41.7%)", "Amend", "More"]
    (card,) = await alice.press("More")
    assert card.labels[2:] == ["Retry as chain (16.7%)", "Again"]
    assert "Pushed" in (await alice.press("Push")).dm.text
    assert "member of the server" in (await alice.in_dms()("/check visibility:blind")).private


async def test_a_push_after_a_retry_has_the_first_rolls_chance(alice):
    await alice("/check", dice=[1, 1])
    await alice.press("More")
    retried = (await alice.press("Retry", dice=[1, 1])).card
    assert "retry −3" in retried.text and retried.labels[0] == "Push (41.7%)"
    assert (
        "🎲 4 + 4\nTotal 8 against 8+ · chance was 41.7%" in (await alice.press("Push")).card.text
    )


async def test_auto_success_needs_an_even_chance(gm, alice):
    await gm("/settings set auto_success:true")
    assert "Automatic" in (await alice("/check modifier:-1 difficulty:Routine")).card.text
    for modifier in (-2, -9):
        assert "🎲" in (await alice(f"/check modifier:{modifier} difficulty:Routine")).card.text


@pytest.mark.parametrize(
    ("skill", "shown"),
    [
        ("Pilot 2", "Alice · Pilot · Average 8+\nAverage Success · Effect +2"),
        ("Pilot (spacecraft)-1", "Pilot +1"),
        ("Pilot unskilled", "unskilled −3"),
        ("Room 101", "Alice · Room 101 · Average 8+\nMarginal Success"),
    ],
)
async def test_a_level_may_follow_the_skills_name(alice, skill, shown):
    assert shown in (await alice("/check", skill=skill)).card.text


async def test_a_level_in_doubt_is_refused(alice):
    assert "two different levels" in (await alice("/check skill:Pilot 2 skill_level:1")).private
    for typed in ("Pilot 12", "Pilot 2 DEX+1", "2 Pilot"):
        assert (await alice(f"/check skill:{typed}")).private


@pytest.mark.parametrize(
    ("characteristic", "speciality", "level"), [("DEX", "dexterity", 0), ("STR", "strength", 2)]
)
async def test_a_characteristic_picks_the_athletics_speciality(
    gm, alice, characteristic, speciality, level
):
    await alice("/character add sheet:Orla 777777 Athletics (strength)-2")
    options = f"skill:Athletics characteristic:{characteristic}"
    await gm(f"/ask {options}")
    for seen in (await alice.press("Roll"), await alice(f"/check {options}")):
        assert f"Athletics ({speciality})" in seen.card.text
        assert f"Athletics +{level}" in seen.card.text


async def test_part_of_a_name_points_to_the_sheets_own_skill(alice):
    await alice("/character add sheet:Orla 777777 Gun Combat (slug)-1")
    assert "Did you mean Gun Combat" in (await alice("/check skill:gun")).private
    assert next(iter(await alice.suggestions("check", "skill", "gun"))).startswith("Gun Combat")


async def test_again_reads_the_sheet_afresh_and_rolls_its_own_dice(gm, alice, bob):
    await alice("/character add sheet:Orla 777777 Recon-1")
    await alice("/check skill:Recon characteristic:INT modifier:1 rolled:1 1")
    first = (await alice.press("More")).card
    assert "Only Orla or the GM" in (await bob.press("Again")).private
    await alice.press("Push")
    await alice("/character set skill:Recon level:3")
    again = (await alice.press_again("Again", first)).card
    assert again.is_new and "🎲 4 + 4\nINT +0 · Recon +3 · modifier +1" in again.text


async def test_a_private_check_is_pushed_from_the_gms_dm(gm, alice):
    await gm("/settings set retries:gm")
    seen = await alice("/check visibility:private", dice=[1, 1])
    assert seen.whisper.labels == ["Again", "Amend", "More"]
    assert seen.dm.labels == ["Push (41.7%)", "Retry as chain (8.3%)", "Amend"]
    pushed = await gm.press("Push", seen.dm, dice=[1, 2])
    assert not pushed.publics
    assert {x.only_for for x in pushed if "Effect −5" in x.text} == {gm.id, alice.id}
    retried = await gm.press("Retry", dice=[6, 6])
    assert {x.only_for for x in retried if "retry −2" in x.text} == {gm.id, alice.id}
    assert "retry −2" in (await alice("/log show")).private
    assert "out of date" in (await gm.press_again("Push", seen.dm)).private


async def test_the_gm_is_told_if_a_player_cannot_be_sent_their_push(gm, alice):
    alice.close_dms()
    await alice("/check visibility:private", dice=[1, 1])
    assert any("could not send Alice" in x.text for x in await gm.press("Push"))

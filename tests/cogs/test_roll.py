async def test_anyone_can_roll_public_dice_again_even_after_a_restart(game, alice, bob):
    await alice("/roll 2D boon +1 8+ dodge", dice=[1, 4, 6])
    await game.restart()
    assert (await bob.press("Roll again", dice=[1, 1, 1])).card.text.startswith(
        "Bob · dodge\n3 · Failure"
    )


async def test_an_error_points_at_the_place_and_rolls_nothing(game, alice):
    assert "```\n4d6kx\n   ^\n```" in (await alice("/roll 4d6kx")).private
    assert "1,000" in (await alice("/roll 9999999d9999999")).private
    assert game.dice.rolled == 0


async def test_private_and_blind_rolls_stay_so_when_repeated(gm, alice, bob):
    await alice("/roll 1d100 visibility:private")
    again = await alice.press("Roll again", dice=[77])
    assert "77" in again.whisper.text and "77" in again.dm.text and not again.publics
    await alice("/roll 1d100 visibility:blind")
    assert "Only whoever" in (await bob.press("Roll again")).private
    again = await alice.press("Roll again", dice=[88])
    assert "88" not in again.card.text and "88" in (await gm.press("GM view")).private


async def test_saved_rolls(alice, bob):
    assert "Saved Laser as 3d6+3" in (await alice("/saved add name:Laser expression:3D+3")).private
    assert "in place of 3D+3" in (await alice("/saved add name:laser expression:4D")).private
    assert (await alice.in_dms()("/roll LASER")).private.startswith("Alice · laser\n16")
    assert "don't understand" in (await bob("/roll laser")).private
    assert "for dice" in (await alice("/saved add name:d20 expression:d4")).private
    assert "stops short" in (await alice("/saved add name:bad expression:2d6+")).private
    assert "laser · 4D" in (await alice("/saved list")).private
    assert "Removed" in (await alice("/saved remove name:Laser")).private
    assert "no saved roll" in (await alice("/saved remove name:Laser")).private


async def test_fifty_saved_rolls_at_most(alice):
    for number in range(50):
        await alice(f"/saved add name:n{number} expression:d6")
    assert "50 saved rolls" in (await alice("/saved add name:more expression:d6")).private


async def test_suggestions_are_the_callers_own_and_start_with_what_is_typed(alice, bob):
    await alice("/saved add name:laser expression:3D")
    await alice("/roll 2d6+1")
    await bob("/roll 2d6+9")
    found = await alice.suggestions("roll", "expression")
    assert next(iter(found)) == "2d6+1" and found["laser ⟨3D⟩"] == "laser" and "2d6+9" not in found
    assert list(await alice.suggestions("roll", "expression", "2d6")) == ["2d6", "2d6+1"]

"""Supplies and a gun's traits on a sheet's card, and through Edit."""

from itertools import product

KESH = "/character add sheet:Kesh 777777 Pilot-1, Rifle 3D Auto 3, Magazine 27/30, Rations (7)"


async def test_a_card_shows_them_and_an_edit_keeps_them(alice):
    await alice(KESH)
    await alice("/supplies change:credits 1,200, torches 0")
    await alice("/character show")
    await alice.press("Edit")
    saved = (await alice.fill(sheet=alice.form["sheet"]["value"])).private
    assert "Rifle 3D · Auto 3 · Magazine 27/30 · " in saved
    assert "Supplies\nrations 7 · credits 1,200 · torches 0\n" in saved


async def test_an_edit_does_not_silently_put_an_old_count_back(alice):
    await alice(KESH)
    await alice.press("Edit")
    text = alice.form["sheet"]["value"]
    await alice("/character show")
    await alice("/supplies change:rations -2")
    assert "changed while you were editing" in (await alice.fill(sheet=text)).private
    assert "rations 5" in (await alice("/supplies")).private


async def test_the_fullest_pack_fits_a_card_and_a_form(alice):
    names = [f"{a}{b}{'z' * 38}" for a, b in product("abcdef", "abcde")]
    listed = ", ".join(f"{name} 999999999" for name in [*names, "air"])
    added = (await alice(f"/character add sheet:Bo 777777 Supplies: {listed}")).private
    assert f"{names[0]} 999,999,999" in added and "Left out\nair 999999999" in added
    await alice.press("Edit")
    assert names[-1] in alice.form["sheet"]["value"]

"""Torches, lanterns and magic light on the clock."""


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
    assert list(suggested) == ["Alice's torch ⟨6 turns left · doused⟩"]
    assert "dark" not in (await bob("/light relight", light=next(iter(suggested)))).card.text
    assert "lantern is gone" in (await bob("/light remove light:lantern")).card.text


async def test_a_double_tap_on_relight_does_not_also_replace_a_failing_torch(alice):
    await alice("/light add kind:torch turns:1")
    await alice("/light douse torch")
    dark = (await alice("/turn show")).card
    await alice.press("Relight torch")
    assert "out of date" in (await alice.press_again("Relight torch", dark)).private
    assert (await alice("/turn show")).card.text.count("Alice") == 1
    assert "6 turns" in (await alice.press("Light a torch")).card.text


async def test_relight_by_command_also_puts_the_button_out_of_date(alice):
    await alice("/light add kind:torch turns:1")
    await alice("/light douse torch")
    dark = (await alice("/turn show")).card
    await alice("/light relight torch")
    assert "out of date" in (await alice.press_again("Relight torch", dark)).private
    assert (await alice("/turn show")).card.text.count("Alice") == 1


async def test_any_failing_torch_is_offered_again_for_its_holder(gm, alice, bob):
    await alice("/light add kind:lantern")
    for holder in ("Pip", "Ann"):
        await alice("/light add kind:torch turns:2", holder=holder)
    card = (await alice("/turn next")).card
    assert card.labels[2:] == ["Light: Pip", "GM view"]
    relit = (await bob.press("Light: Pip")).card
    assert "Pip's torch · 6 turns" in relit.text and "Light a torch" in relit.labels
    assert "out of date" in (await alice.press_again("Light: Pip", card)).private
    card = (await bob("/turn next")).card
    assert "Ann's torch goes out" in card.text
    card = (await bob.press("Light a torch", card)).card
    assert "Ann's torch · 6 turns" in card.text and len(card.labels) == 3


async def test_a_lantern_is_refilled(alice):
    await alice("/light add kind:lantern turns:2")
    await alice("/turn next")
    text = (await alice.press("Refill lantern")).card.text
    assert text.count("🏮") == 1 and "24 turns" in text


async def test_magic_light_lasts_its_turns_or_for_good(gm, alice):
    await alice("/light add kind:magic turns:2")
    card = (await gm("/turn next turns:9")).card
    assert "magic light goes out on turn 2" in card.text and "dark" in card.text
    assert "Alice's torch is lit" in (await alice.press("Light a torch")).card.text
    await alice("/light add kind:magic holder:Sword")
    text = (await gm("/turn next turns:144")).card.text
    assert "144 turns pass" in text and "Sword's magic light · for good" in text

"""A skill's words keep their meaning through commands, calls and forms."""

ORLA = "/character add sheet:Orla 7A8696 Pilot-2, Stealth-1, Blind Fighting-2"


async def test_a_label_with_a_level_in_it_keeps_the_secret(gm, alice):
    await alice(ORLA)
    seen = await alice("/check skill:Stealth private # deck-3", [4, 4])
    assert "Total 10" in seen[0].text and not seen.publics
    assert "Recon" in str(await gm("/ask skill:Recon blind # ambush on level 2"))


async def test_a_skill_that_is_named_like_a_secret(gm, alice, bob):
    await alice(ORLA)
    assert "Blind Fighting +2" in (await alice("/check skill:Blind Fighting")).card.text
    assert "a secret roll" in (await bob("/check skill:Blind Fighting skill_level:2")).private
    await gm("/ask skill:Blind Fighting public")
    await bob.press("Roll")
    assert "Total 9" in (await bob.fill(skill="1", dice=[4, 4])).card.text


async def test_a_challenge_at_level_1_with_a_boon_is_answered_so(alice, bob):
    await alice(ORLA)
    await bob("/character add sheet:Kesh 777777 Recon-3")
    await alice("/roll stealth vs kesh: boon recon 1")
    await bob.press("Answer")
    assert "Recon +1" in (await bob.fill()).card.text

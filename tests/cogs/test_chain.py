import pytest


async def test_a_three_link_jump_with_a_helper(game, alice, bob):
    await alice("/chain start name:Jump")
    first = await alice("/chain roll skill:Astrogation modifier:2 difficulty:Easy", dice=[4, 4])
    assert "Next link takes +2" in first.card.text
    helped = await bob("/chain assist skill:Sensors", dice=[5, 4])
    assert "🎲 5 + 4\nTotal 9" in helped.card.text
    assert "Next link takes +3 (chain +2 · help +1)" in helped.card.text
    await bob.press("Next link")
    await game.restart()
    second = await bob.fill(
        skill="Engineer 1", modifier="-1 bane", difficulty="Difficult", dice=[3, 3, 6]
    )
    assert "Engineer +1 · modifier −1 · chain +2 · help +1\nTotal 9" in second.card.text
    third = await alice("/chain roll skill:Pilot", dice=[5, 4])
    assert "chain −1\nTotal 8" in third.card.text
    await alice.press("More")
    ended = (await alice.press("End chain")).card
    assert "3 · Alice · Pilot · Effect +0" in ended.text and not ended.labels
    assert "no open chain" in (await bob("/chain show")).private


@pytest.mark.parametrize(("rule", "modifier"), [("2016", "+1"), ("2022", "+2"), ("effect", "+4")])
async def test_a_chain_keeps_the_rule_it_started_with(gm, alice, rule, modifier):
    await gm(f"/settings set chain_rule:{rule}")
    await alice("/chain roll", dice=[6, 6])
    await gm("/settings set chain_rule:2016")
    assert f"chain {modifier}" in (await alice("/chain roll")).card.text


async def test_hinder_reverses_the_last_link(alice, bob):
    assert "no earlier link" in (await alice("/chain roll hinder:true")).private
    await bob("/chain roll modifier:2", dice=[6, 6])
    assert "negative chain −2\nTotal 6" in (await alice("/chain roll hinder:true")).card.text


async def test_undo_is_for_the_roller_and_end_for_the_opener(gm, alice, bob):
    opened = (await alice("/chain roll", dice=[6, 6])).card
    more = (await alice.press("More")).whisper
    await bob("/chain roll", dice=[1, 1])
    assert "Only Bob or the GM" in (await alice("/chain undo")).private
    assert "Next link takes +1" in (await bob("/chain undo")).card.text
    assert "Only Alice or the GM" in (await bob("/chain end")).private
    assert "has changed" in (await alice.press("End chain", more)).private
    assert "No links yet" in (await gm("/chain undo")).card.text
    assert "no links to undo" in (await gm("/chain undo")).private
    assert "Chain ended" in (await gm("/chain end")).card.text
    await alice("/chain start")
    assert "has ended" in (await alice.press_again("Next link", opened)).private


async def test_several_chains_and_the_one_used_last(alice, bob):
    await alice("/chain start name:Jump")
    await alice("/chain start name:Repair chain_rule:effect")
    assert "already a chain" in (await bob("/chain start name:JUMP")).private
    assert "Repair" in (await bob("/chain roll")).card.text
    assert "Jump" in (await bob("/chain roll chain:jump")).card.text
    assert "Jump" in (await alice("/chain show")).card.text
    (value,) = (await bob.suggestions("chain show", "chain", "rep")).values()
    assert "Repair" in (await bob("/chain show", chain=value)).card.text
    assert "There is: Jump" in (await bob("/chain roll chain:Jmup")).private
    for _ in range(8):
        await alice("/chain start")
    assert "10 open chains" in (await alice("/chain start")).private


@pytest.mark.parametrize(
    ("answer", "sums"), [("Add to it", "chain +1\nTotal 9"), ("Start a new", "4 + 4\nTotal 8")]
)
async def test_an_idle_chain_is_asked_about_first(game, alice, answer, sums):
    await alice("/chain roll", dice=[6, 6])
    game.wait(6 * 3600)
    question = (await alice("/chain roll")).whisper
    assert game.dice.rolled == 2
    assert sums in (await alice.press(answer)).card.text
    assert "out of date" in (await alice.press_again(answer, question)).private


async def test_a_chain_that_is_named_or_recent_is_not_asked_about(game, alice):
    await alice("/chain start name:Jump")
    game.wait(6 * 3600 - 1)
    assert "Link 1" in (await alice("/chain roll")).card.text
    game.wait(9 * 3600)
    assert "Link 2" in (await alice("/chain roll chain:Jump")).card.text


async def test_a_blind_chain(gm, alice, bob):
    await alice("/chain start visibility:blind")
    await alice("/chain roll", dice=[6, 6])
    seen = await bob("/chain roll")
    assert "Effect" not in seen.card.text and "takes" not in seen.card.text
    assert "chain +1\nTotal 9" in seen.dm.text
    assert "Next link takes +1" in (await gm.press("GM view")).private
    assert "for the GM" in (await bob.press("GM view")).private
    await gm("/gm release")
    await bob("/gm claim")
    assert "earlier GM" in (await bob("/chain roll chain:Chain 1")).private
    assert "Chain 2" in (await bob("/chain roll")).card.text
    assert all("Effect" not in x.text for x in await bob("/chain end chain:Chain 1"))
    assert "earlier GM" in (await bob.press("GM view")).private
    assert "chain +1\nTotal 9" in (await gm.press("GM view")).private


async def test_a_private_chain_is_not_found_by_others(gm, alice, bob):
    await alice("/chain start name:Plot visibility:private")
    assert not (await alice("/chain roll")).publics
    assert await bob.suggestions("chain roll", "chain") == {}
    assert "no open chain" in (await bob("/chain show chain:Plot")).private
    assert "1 · Alice" in (await gm("/chain show chain:Plot")).private
    assert "Chain 1" in (await gm("/chain roll")).card.text
    for _ in range(8):
        await alice("/chain start visibility:private")
    assert (await bob("/chain start")).card


@pytest.mark.parametrize(
    ("boxes", "sums"),
    [
        ({}, "4 + 4\nTotal 8"),
        *(
            ({"skill": typed}, "Pilot · Average 8+\nAverage Failure · Effect −3")
            for typed in ("Pilot (unskilled)", "Pilot untrained", "Pilot: Unskilled (−3)")
        ),
        *(
            ({"skill": typed}, "Pilot +2\nTotal 10")
            for typed in (
                "Pilot (2)",
                "Pilot/2",
                "Pilot level 2",
                "Pilot (spacecraft) 2",
            )
        ),
        ({"skill": "Electronics (comms 1)"}, "Electronics (comms) · Average 8+\nAverage Success"),
        ({"skill": "level 1", "modifier": "DM+1"}, "skill +1 · modifier +1\nTotal 10"),
        ({"modifier": "2 boons, bane"}, "(boon: dropped 4)\nTotal 8"),
        ({"modifier": "1 bane"}, "(bane: dropped 4)\nTotal 8"),
        ({"modifier": "+1, 1 boon"}, "(boon: dropped 4)\nmodifier +1\nTotal 9"),
        ({"modifier": "+ 1 bane"}, "(bane: dropped 4)\nmodifier +1\nTotal 9"),
        ({"skill": "Pilot-2", "modifier": "+ 1, −2"}, "Pilot +2 · modifier −1\nTotal 9"),
        (
            {"skill": "Pilot unskilled", "characteristic": "DEX 12"},
            "DEX +2 · unskilled −3\nTotal 7",
        ),
        (
            {"skill": "2", "modifier": "Boon", "rolled": "1 2 3"},
            "2 + 3 (entered, boon: dropped 1)\nskill +2\nTotal 7",
        ),
    ],
)
async def test_what_the_form_understands(alice, boxes, sums):
    await alice("/chain start")
    await alice.press("Next link")
    assert sums in (await alice.fill(**boxes)).card.text


def menu(box):
    return [option["label"] for option in box["options"]]


async def test_a_travellers_form_takes_any_skill_and_has_a_menu_of_scores(alice):
    await alice("/character add sheet:Orla 7A8696 Recon-0, Pilot (spacecraft)-2, JoT-1")
    await alice("/chain start")
    await alice.press("Next link")
    assert "Pilot (spacecraft), Recon" in alice.form["skill"]["description"]
    assert menu(alice.form["characteristic"])[1:3] == ["STR ⟨7 · +0⟩", "DEX ⟨10 · +1⟩"]
    card = (await alice.fill(skill="Pilot", characteristic="INT")).card
    assert "Orla · Pilot (spacecraft)" in card.text and "INT +0 · Pilot +2" in card.text
    for typed, shown in (
        ("Unskilled", "\nunskilled (Jack-of-All-Trades 1) −2"),
        ("0", "skill +0"),
        ("medic", "EDU +1 · unskilled (Jack-of-All-Trades 1) −2"),
    ):
        await alice.press("Next link")
        assert shown in (await alice.fill(skill=typed)).card.text
    await alice.press("Next link")
    assert "can't be blind" in (await alice.fill(skill="recon blind")).private


@pytest.mark.parametrize(
    "boxes",
    [
        {"modifier": "lots"},
        {"modifier": "21"},
        {"modifier": "1.5"},
        {"modifier": "1 2"},
        {"skill": "Pilot 12"},
        {"modifier": "2 bane"},
        {"modifier": "+2 boons"},
        {"characteristic": "9"},
    ],
)
async def test_what_the_form_refuses(alice, boxes):
    await alice("/chain start")
    await alice.press("Next link")
    cure = "write 12+" if "skill" in boxes else "Type"
    assert cure in (await alice.fill(**boxes)).private


async def test_the_gm_can_tell_a_private_chain_from_one_of_the_same_name(gm, alice, bob):
    await alice("/chain start name:Chain 1 visibility:private")
    await bob("/chain start")
    glosses = {x.partition(" ⟨")[2] for x in await gm.suggestions("chain show", "chain")}
    assert glosses == {"0 checks⟩", "private, Alice · 0 checks⟩"}


async def test_the_help_button_rolls_a_helpers_check(alice, bob):
    card = (await alice("/chain roll", dice=[6, 6])).card
    assert card.labels == ["Next link", "Help", "More"] and "Chain rule" not in card.text
    await bob.press("Help")
    card = (await bob.fill(skill="Sensors 1")).card
    assert card.text.startswith("Helping · Bob") and "takes +2 (chain +1 · help +1)" in card.text


async def test_a_refused_form_opens_again_with_what_was_typed(game, alice):
    await alice("/chain start")
    await alice.press("Help")
    for _ in range(2):
        refusal = await alice.fill(skill="Pilot 2", modifier="lots", difficulty="Difficult")
        assert refusal.whisper.labels == ["Try again"] and not game.dice.rolled
        await game.restart()
        await alice.press("Try again")
    assert alice.form["modifier"]["value"] == "lots"
    card = (await alice.fill(modifier="+1")).card
    assert "Helping · Alice · Pilot · Difficult 10+" in card.text and "Total 11" in card.text
    assert str(await game.rows("scenes")).count("refused form") == 1


async def test_someone_who_plays_two_chooses_who_rolls(gm, alice):
    await alice("/character add sheet:Orla 777777 Pilot-2")
    await alice("/character add sheet:Juno 777777 Medic-1")
    await alice("/chain start")
    assert (await alice.press("Next link")).whisper.labels == ["Juno", "Orla"]
    await alice.press("Orla")
    assert "Link 1 · Orla · Pilot" in (await alice.fill(skill="Pilot")).card.text


@pytest.mark.parametrize("retries", ["off", "gm"])
async def test_a_player_cannot_undo_a_link_to_get_round_retries(gm, alice, retries):
    await gm(f"/settings set retries:{retries}")
    await alice("/chain roll", dice=[1, 1])
    assert "the retries setting" in (await alice("/chain undo")).private
    assert "Link undone" in (await gm("/chain undo")).card.text


async def test_an_undone_link_and_its_amendment_give_no_effect_to_damage(alice):
    await alice("/check", dice=[5, 4])
    await alice("/chain roll", dice=[6, 6])
    await alice.press("More")
    await alice.press("Amend")
    await alice.fill(modifier="+1")
    assert "Effect +5" in (await alice("/roll 1d6+effect")).card.text
    await alice("/chain undo")
    assert "Effect +1" in (await alice("/roll 1d6+effect")).card.text


async def test_gm_view_of_an_ended_chain_has_its_own_rolls_and_marks_the_undone(gm, alice):
    for name, dice in (("Jump", [6, 6]), ("Repair", [1, 1])):
        await alice(f"/chain start name:{name} visibility:blind")
        await alice(f"/chain roll chain:{name}", dice=dice)
    await alice("/chain roll chain:Jump", dice=[3, 2])
    await alice("/chain undo")
    await alice("/chain end")
    view = (await gm.press("GM view")).private
    assert "Effect +4" in view and "Undone · Average Failure · Effect −2" in view
    assert "Effect −6" not in view and view.count("Undone") == 1

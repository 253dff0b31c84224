"""A check gives one answer, whichever way it is asked for."""

import random
import re
from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

from rules.text import percent
from rules.traveller.checks import Check, Result
from tests import oracle

ORLA = "/character add sheet:Orla 7A7777 Stealth-1, Pilot-1, Gun Combat-1, Recon-0"
KESH = "/character add sheet:Kesh 777777 Recon-1"
USUAL = {"Stealth": "DEX", "Recon": "INT", "Medic": "EDU", "Persuade": "SOC"}
SCORES = ("STR", "DEX", "END", "INT", "EDU", "SOC")
DIFFICULTIES = {4: "Easy", 6: "Routine", 8: "Average", 10: "Difficult", 14: "Formidable"}


@dataclass(frozen=True)
class Case:
    """A random sheet, terms and dice, and what the rules make of them, worked out apart."""

    scores: dict
    levels: dict
    skill: str
    named: str
    modifier: int
    edge: str
    target: int
    faces: tuple
    adds_usual: bool

    @classmethod
    def draw(cls, seed):
        pick = random.Random(seed)
        trained = pick.sample(sorted(USUAL), 3)
        edge = pick.choice(["plain", "boon", "bane"])
        return cls(
            scores={name: pick.randint(1, 15) for name in SCORES},
            levels={skill: pick.randint(0, 4) for skill in trained},
            skill=pick.choice(sorted(USUAL)),
            named=pick.choice(["", "", "", "none", *pick.sample(SCORES, 2)]),
            modifier=pick.randint(-3, 3),
            edge=edge,
            target=pick.choice(sorted(DIFFICULTIES)),
            faces=tuple(pick.randint(1, 6) for _ in range(2 if edge == "plain" else 3)),
            adds_usual=seed % 4 > 0,
        )

    @property
    def characteristic(self):
        return self.named or (USUAL[self.skill] if self.adds_usual else "none")

    @property
    def net(self):
        score = self.scores.get(self.characteristic, 7)
        from_score = sum(score >= least for least in (1, 3, 6, 9, 12, 15)) - 3
        return from_score + self.levels.get(self.skill, -3) + self.modifier - self.target

    @property
    def effect(self):
        return sum(sorted(self.faces, reverse=self.edge == "boon")[:2]) + self.net

    @property
    def adjustment(self):
        return f"{self.modifier:+} {self.edge.replace('plain', '')}".strip()

    @property
    def words(self):
        return f"{self.skill} {self.named} {self.adjustment} {self.target}+"

    @property
    def options(self):
        edge = "" if self.edge == "plain" else f"{self.edge}s:1"
        return (
            f"skill:{self.skill} characteristic:{self.characteristic} modifier:{self.modifier} "
            f"{edge} difficulty:{DIFFICULTIES[self.target]}"
        )

    def boxes(self, **more):
        """A form's answers. Its menu cannot name a skill that the sheet lacks."""
        skill, named = self.skill, self.named
        if skill not in self.levels:
            skill, named = "Unskilled", self.characteristic
        chosen = {"characteristic": named} if named else {}
        return {"skill": skill, "modifier": self.adjustment, **chosen, **more}


def effect_of(name, card):
    found = re.search(rf"{name}.*?Effect ([+−]\d+)", card.text, re.DOTALL)
    return int(found[1].replace("−", "-"))


@pytest.mark.parametrize("seed", range(16))
async def test_every_door_agrees_with_the_oracle(game, gm, alice, bob, seed):
    case = Case.draw(seed)
    dice, hard = list(case.faces), DIFFICULTIES[case.target]
    scores = " ".join(f"{name} {score}" for name, score in case.scores.items())
    skills = ", ".join(f"{name}-{level}" for name, level in case.levels.items())
    await alice(f"/character add sheet:Orla {scores} {skills}")
    await gm(f"/settings set usual_characteristics:{case.adds_usual}")
    amended = replace(case, modifier=case.modifier + 2)

    async def agrees(seen, seat, *presses):
        assert effect_of("Orla", seen.card) == case.effect, seen.card.text
        for label in presses:
            await seat.press(label)
        seen = await seat.fill(modifier=f"{amended.modifier:+}")
        assert effect_of("Orla", seen.card) == amended.effect, seen.card.text

    await agrees(await alice(f"/roll {case.words}", dice), alice, "Amend")
    await alice.press("More")
    assert effect_of("Orla", (await alice.press("Again", dice=dice)).card) == amended.effect
    await agrees(await alice(f"/check {case.options}", dice), alice, "Amend")
    await agrees(await gm(f"/roll party: {case.words}", dice), gm, "Amend")
    await gm(f"/ask skill:{case.words}")
    await agrees(await alice.press("Roll", dice=dice), gm, "GM view", "Amend Orla")
    await alice("/chain start")
    await alice.press("Next link")
    seen = await alice.fill(dice, **case.boxes(difficulty=hard))
    await agrees(seen, alice, "More", "Amend 1")
    seen = await alice(f"/roll {case.words} vs guard: +0", [*dice, 3, 3])
    await agrees(seen, alice, "Amend", "Amend Orla")
    await bob(f"/opposed player player:Alice difficulty:{hard}")
    await alice.press("Answer")
    seen = await alice.fill([3, 3, *dice], **case.boxes())
    assert effect_of("\nOrla ·", seen.card) == case.effect
    await bob(f"/check difficulty:{hard}", [6, 6])
    await bob.press("More")
    await alice.press("Oppose")
    assert effect_of("\nOrla ·", (await alice.fill(dice, **case.boxes())).card) == case.effect

    chance = oracle.succeeds(oracle.two_dice(case.edge) + case.net)
    quiet = alice.at(game.channel(attach_files=False))
    assert (
        f"{percent(Fraction(chance))} to succeed"
        in (await quiet(f"/odds check {case.options}")).private
    )
    assert percent(Fraction(chance)) in next(
        iter(await alice.suggestions("roll", "expression", case.words))
    )


async def test_a_form_opens_on_the_usual_characteristic_unless_the_table_has_none(gm, alice):
    await alice(ORLA)
    await alice("/chain start")
    for setting, chosen in ((True, "The skill's usual one"), (False, "None")):
        await gm(f"/settings set usual_characteristics:{setting}")
        await alice.press("Help")
        options = alice.form["characteristic"]["options"]
        assert [x["label"] for x in options if x.get("default")] == [chosen]


async def test_roll_for_the_rest_adds_the_usual_characteristic(gm, alice):
    await alice(ORLA)
    await gm("/ask skill:Stealth")
    await gm.press("GM view")
    assert "DEX +1 · Stealth +1" in (await gm.press("Roll for the rest")).card.text


@pytest.mark.parametrize("command", ["/check", "/chain roll", "/opposed npc", "/ask"])
@pytest.mark.parametrize("typed", ["DEX", "dexterity"])
async def test_a_characteristic_typed_as_a_skill_is_that_characteristic(gm, alice, command, typed):
    await alice(ORLA)
    if command == "/ask":
        assert "Roll DEX" in (await gm(f"/ask skill:{typed}")).card.text
        seen = await alice.press("Roll")
    else:
        seen = await alice(f"{command} skill:{typed}")
    assert "\nDEX +1\nTotal 9" in seen.card.text and "Athletics" not in seen.card.text


async def test_so_it_is_in_a_form_and_an_amendment(alice):
    await alice("/chain start")
    await alice.press("Next link")
    assert "\nDEX +1\nTotal 9" in (await alice.fill(skill="DEX 9")).card.text
    await alice(ORLA)
    await alice("/roll recon")
    await alice.press("Amend")
    assert "\nDEX +1\nTotal 9" in (await alice.fill(skill="dex")).card.text
    assert "two characteristics" in (await alice("/check skill:DEX characteristic:INT")).private


@pytest.mark.parametrize(
    ("typed", "title", "terms"),
    [
        ("recon blind", "Roll recon", "Blind"),
        ("Recon INT 10+ blind # the dock", "Roll Recon + INT", "the dock · Blind"),
        ("recon private visibility:blind", "Roll recon", "Blind"),
        ("blind recon visibility:private", "Roll recon", "Blind"),
        (
            "Gun Combat (slug) with dex, difficult +1",
            "Roll Gun Combat (slug) + DEX",
            "Difficult 10+",
        ),
        ("Zero-G 9+ boon", "Roll Zero-G", "9+ · with a boon"),
        ("Flora and Fauna none", "Roll Flora and Fauna", "Average 8+"),
        ("recon 10+ difficulty:Difficult", "Roll recon", "Difficult 10+"),
    ],
)
async def test_a_call_reads_the_lines_words(gm, typed, title, terms):
    assert f"\n{title}\n{terms}" in (await gm(f"/ask skill:{typed}")).card.text


@pytest.mark.parametrize(
    "typed",
    [
        *("recon 8+ difficulty:Difficult", "recon int characteristic:DEX", "recon +1 modifier:2"),
        *("recon dex 9", "recon # a label:b"),
    ],
)
async def test_a_call_that_is_unclear_is_refused(game, gm, typed):
    assert (await gm(f"/ask skill:{typed}")).private
    assert await game.rows("scenes") == {"scenes": []}


@pytest.mark.parametrize("command", ["/check", "/chain roll", "/opposed npc"])
async def test_a_long_command_adds_the_usual_characteristic_unless_told_not_to(gm, alice, command):
    await alice(ORLA)
    assert "DEX +1 · Stealth +1" in (await alice(f"{command} skill:Stealth")).card.text
    for said in ("skill:Stealth characteristic:none", "skill:Stealth none"):
        assert "DEX" not in (await alice(f"{command} {said}")).card.text
    await gm("/settings set usual_characteristics:False")
    assert "DEX" not in (await alice(f"{command} skill:Stealth")).card.text


async def test_a_suggested_skill_carries_its_characteristic(alice):
    await alice(ORLA)
    ((wording, value),) = (await alice.suggestions("check", "skill", "stealth")).items()
    for sent in (wording, value):
        assert "DEX +1 · Stealth +1" in (await alice("/check", skill=sent)).card.text
    assert "INT +0 · Stealth" in (await alice("/check characteristic:INT", skill=value)).card.text


async def test_the_odds_add_the_usual_characteristic_and_agree_with_their_chart(game, alice):
    await alice(ORLA)
    quiet = alice.at(game.channel(attach_files=False))
    text = (await quiet("/odds check skill:Pilot difficulty:Difficult")).private
    assert "41.7% to succeed" in text
    text = (await quiet("/odds check banes:1")).private
    assert "With the bane cancelled: 41.7%\nWith a boon and no bane: 68.1%" in text


async def oppose(seat, card, dice=(), **answers):
    await seat.press_id(f"opposed.oppose:{card.button('More').split(':')[1]}", card)
    return await seat.fill(dice, **answers)


async def test_amending_an_opposed_check_works_each_contest_out_again(game, gm, alice, bob):
    await alice(ORLA)
    card = (await alice("/roll stealth", [4, 4])).card
    assert "Bob wins" in (await oppose(bob, card, [6, 6])).card.text
    assert "Guard wins" in (await oppose(gm, card, [6, 5], name="Guard")).card.text
    await alice.press("Amend", card)
    cards = [x.text for x in (await alice.fill(modifier="+5")).publics if x.is_new]
    assert sorted(re.search(r"Orla wins · margin \d", x)[0][-1] for x in cards) == ["3", "4"]
    assert "With Effect +7" in (await alice("/roll 2D+effect")).card.text
    assert "Effect +7" in (await alice.press_again("Again", card)).card.text


async def test_once_the_contest_has_gone_on_the_opposed_check_stands(alice, bob):
    card = (await alice("/check", [4, 4])).card
    await oppose(bob, card)
    await bob.press("Again")
    assert "latest round" in (await alice.press("Amend", card)).private


async def test_a_second_oppose_says_so_and_obeys_retries(gm, alice, bob):
    card = (await alice("/check", [6, 6])).card
    assert "second try" not in (await oppose(bob, card)).card.text
    assert "A second try" in (await oppose(bob, card)).card.text
    await gm("/settings set retries:off")
    origin = card.button("More").split(":")[1]
    assert "retries" in (await bob.press_id(f"opposed.oppose:{origin}", card)).private
    assert "Guard" in (await oppose(gm, card, name="Guard")).card.text


async def test_again_has_a_groups_amended_terms_and_its_party_as_it_is_now(gm, alice, bob):
    await alice(ORLA)
    await gm("/roll party: stealth")
    await gm.press("Amend")
    card = (await gm.fill(difficulty="Difficult")).card
    await bob(KESH)
    await alice("/character set characteristic:DEX score:3")
    text = (await gm.press("Again", card)).card.text
    assert "of 2 succeed · Difficult 10+" in text and "DEX −1 · Stealth +1" in text


async def test_a_card_shows_every_amendment(alice):
    await alice("/check")
    await alice.press("Amend")
    await alice.fill(modifier="+1")
    await alice.press("Amend")
    text = (await alice.fill(difficulty="Easy")).card.text
    assert "amended: modifier +0 → +1, target 8+ → 4+" in text


async def test_a_waiting_challenge_uses_the_sheet_as_it_is_when_answered(alice, bob):
    await alice(ORLA)
    await alice("/opposed player player:Bob skill:Stealth characteristic:DEX")
    await alice("/character hurt points:14 characteristic:DEX")
    await bob.press("Answer")
    assert "DEX −1 · Stealth +1" in (await bob.fill()).card.text


async def test_effect_is_from_the_callers_own_latest_check(gm, alice):
    await alice(ORLA)
    await alice("/roll gun combat", [6, 6])
    await gm("/roll party: recon blind")
    await gm("/roll orla: recon")
    assert "With Effect +6" in (await alice("/roll 2D+effect")).card.text


async def test_effect_is_for_one_character(alice):
    await alice(KESH)
    await alice(ORLA)
    await alice("/roll gun combat", [6, 6])
    await alice("/roll kesh: recon", [4, 4])
    assert "With Effect +6" in (await alice("/roll 2D+effect")).card.text
    assert "Kesh\n9" in (await alice("/roll kesh: 2D+effect")).card.text


@pytest.mark.parametrize("line", ["thug x3: gun combat", "party: recon"])
async def test_after_a_groups_roll_effect_asks_for_the_number(gm, alice, line):
    await alice(ORLA)
    await gm("/character add npc:true sheet:Thug 777777 Gun Combat-1")
    await gm("/roll thug: gun combat")
    assert "With Effect +1" in (await gm("/roll 2D+effect")).card.text
    await gm(f"/roll {line}")
    assert "group's" in (await gm("/roll 2D+effect")).private


async def test_effect_follows_an_earlier_links_amendment_once_a_later_one_is_undone(alice):
    await alice("/chain roll")
    await alice("/chain roll")
    await alice.press("More")
    await alice.press("Amend 1")
    await alice.fill(modifier="+3")
    await alice("/chain undo")
    assert "With Effect +3" in (await alice("/roll 2D+effect")).card.text


@pytest.mark.parametrize("way", ["party: recon", "party: listen public", "rest"])
async def test_whoever_is_left_out_is_named_with_the_reason_and_the_cure(game, alice, bob, way):
    gm = game.gm
    await bob(KESH)
    await alice("/character add sheet:Ibo 777777 Recon-0")
    await alice(ORLA)
    await gm("/gm claim")
    await alice("/roll recon")
    await alice("/party add Ibo")
    await alice("/character hurt points:14 character:Ibo")
    if way == "rest":
        await gm("/ask skill:Recon")
        await gm.press("GM view")
    seen = await (gm.press("Roll for the rest") if way == "rest" else gm(f"/roll {way}"))
    text = "".join(x.text for x in seen if x.is_new)
    assert "Left out: Ibo (unconscious), Kesh (not yet played under this GM)" in text
    assert "/party add" in text and "/character heal" in text


async def test_a_failure_keeps_amend_in_view_and_offers_no_hopeless_try(alice):
    assert (await alice("/check", [3, 4])).card.labels == ["Push (41.7%)", "Amend", "More"]
    await alice("/check difficulty:Very Difficult", [1, 1])
    assert not (await alice.press("More")).card.button("Retry")


@pytest.mark.parametrize(("visibility", "left"), [("public", []), ("blind", ["GM view"])])
async def test_an_ended_chains_last_card_loses_its_buttons(gm, alice, visibility, left):
    await alice(f"/chain start visibility:{visibility}")
    last = (await alice("/chain roll")).card
    assert [x.labels for x in await alice("/chain end") if x.id == last.id] == [left]


async def test_a_retired_chain_show_card_still_shows_the_chain(alice):
    await alice("/chain roll")
    shown = (await alice("/chain show")).card
    await alice.press("Next link", shown)
    (retired,) = (x for x in await alice.fill() if x.id == shown.id)
    assert "1 · Alice" in retired.text and retired.labels == []


def test_an_automatic_success_with_a_boon_drops_no_die():
    result = Result(Check(boons=1), ())
    assert (result.dropped, result.effect) == (None, Result(Check(), ()).effect)


async def test_a_call_that_ends_in_a_stray_sign_keeps_its_secrecy(gm):
    assert "Roll recon\nBlind" in (await gm("/ask skill:recon blind!")).card.text

"""Dice as other bots and rulebooks write them: acted on or refused, and never made a label."""

import itertools

import pytest

from rules.errors import Refusal, Unreadable
from rules.notation.expression import bounds
from rules.notation.reading import read
from rules.notation.rolling import roll
from tests.dice import Loaded

# What is understood, and ways to type it.
MEANINGS = {
    "1d20 private": ["1d20 p", "p 1d20", "d20 PRIVATE", "d20, p", "d20 (private)", "`d20` p"],
    "2d6 blind": ["2d6 blind", "2d6 blind.", "2d6 blind p", "/roll 2d6 visibility:blind"],
    "2d6 blind # sneak": ["2d6 sneak blind", "2d6 blind # sneak", "2d6 blind ! sneak"],
    "2d6 blind # guard #2": ["2d6 guard #2 blind"],
    "2d6 >= 8 public": ["2d6 8+ public"],
    "2d6 # keep it private": ["2d6 # keep it private"],
    "2d8!": ["2d8 ie", "2d8e8", "2d8 e", "2d8 ie8", "2d8!!", "2d8!8", "2d8 explode on 8s"],
    "3d6! # fire": ["3d6 explode fire", "3d6 e6 fire", "3d6 exploding # fire"],
    "10d6!kh8+4": ["10d6 e6 k8 +4", "10d6k8e+4"],
    "2d8ro1": ["2d8r1", "2d8ro1", "2d8 r 1", "2d8r<2", "2d8r=1"],
    "2d6rr1": ["2d6 rr 1", "2d6rr1", "2d6 ir1"],
    "2d6ro<=2": ["2d6ro<3", "2d6r<=2"],
    "2d6rr<=2": ["2d6 ir2", "2d6rr<3"],
    "2d6ro2": ["2d6r=2"],
    "2d6ro>=5": ["2d6ro>4"],
    "2d6+2": ["2D DM 2", "2D DM2", "2D dm: 2", "2D DM: +2", "2d6+2=", "2d6 + 2 ="],
    "2d6 >= 8": ["2d6 vs 8", "2d6 vs. 8+", "2d6 versus 8", "2d6 against 8+", "2d6 TN8"],
    "2d20kh1+3 >= 15 # save": ["d20+3 DC 15 adv save", "d20+3 adv vs DC 15 save"],
    "1d100 >= 40": ["d% vs 40+"],
    "3d6kh2 # Bane of Kings": ["2d6 boon Bane of Kings"],
    "3d6kh2": ["3d6 k2", "3d6 kh2", "3d6h2", "3d6-L", "3d6 -l", "3d6 d1", "3d6 dl", "3d6pl1"],
    "4d6kl3": ["4d6l3", "4d6 kl3", "4d6-H", "4d6ph1"],
    "2d6min3": ["2d6mi3", "2d6 min 3"],
    "2d6min2max5": ["2d6ma5mi2"],
    "1d20+2, 1d6": ["1d20+2,1d6", "1d20+2 ; d6"],
    "1d20+2, 100d6": ["1d20+2,100d6"],
    "1d20 >= 9, 2#1d8 private # hit, cut": ["d20 9+ hit, 2#d8 cut p", "d20>=9 hit p; 2 1d8 # cut"],
    "1d20 # then, 1d6": ["1d20 # then, 1d6"],
    "6#3d6": ["6 3d6", "6 3D"],
    "1d8+2d6 # blade, backstab": ["1d8 [blade] + 2d6 [backstab]", "1d8[blade]+2d6 [backstab]"],
    "1d20 # save": ["1d20 // save", "1d20//save", "(save) 1d20"],
    "1d20/2": ["1d20//2"],
    "2d6×10": ["2DD"],
    "3+2d6×10": ["3+2dd"],
    "1d100": ["d00"],
    "1d1000": ["d000", "d1,000"],
    "1d6×1000": ["1d6x1,000"],
    "1d6×1000 # Cr": ["1D x Cr1,000", "1D×1,000Cr"],
    "3d6×10 # gp": ["3d6 x 10gp", "3d6x10 gp"],
    "1d4+4 # HD": ["1d4+4HD"],
}


@pytest.mark.parametrize("understood", MEANINGS)
def test_each_way_to_type_a_roll(understood):
    ways = [understood, *MEANINGS[understood]]
    assert {typed: str(read(typed)) for typed in ways} == dict.fromkeys(ways, understood)


@pytest.mark.parametrize(
    "label",
    [
        *("Bane of Kings", "boon of the gods", "the Dragon Bane of Arn", "save vs blind"),
        *("blinded", "exploding barrel", "explodes on impact", "vs goblin", "vs AC 5"),
        *("vs 1st guard", "e.g. this", "E-mail", "L2 cache", "min", "DM", "room b1", "p. 143"),
        *("bind", "pirate", "blond", "blink"),
        *("secret door", "spot hidden", "attack, 2 goblins", "[fire]", "save DC 15", "xp"),
    ],
)
def test_words_that_only_look_like_notation_are_a_label(label):
    assert str(read(f"2d6 {label}")) == f"2d6 # {label}"


@pytest.mark.parametrize(
    ("typed", "faces", "totals"),
    [
        ("2d8r1", [1, 1, 5], [6]),
        ("2d8rr1", [1, 1, 7, 5], [12]),
        ("2d6ro<3", [2, 1, 3], [4]),
        ("d6r1!", [1, 6, 1], [7]),
        ("2d6min3", [1, 5], [8]),
        ("2d6max3", [1, 5], [4]),
        ("4d6r1k3", [1, 2, 6, 5, 3], [14]),
        ("d666", [3, 1, 6], [316]),
        ("d666 boon", [3, 1, 6, 4, 1, 1], [411]),
        ("2DD", [3, 4], [70]),
        ("1d20+2, 2#1d6", [15, 3, 4], [17, 3, 4]),
    ],
)
def test_totals(typed, faces, totals):
    dice = Loaded(*faces)
    rolled = roll(read(typed), dice)
    assert [throw.total for throw in rolled.throws] == totals
    assert [face for _, face in rolled.thrown] == faces


def test_the_dice_of_a_d666_are_logged_as_d6():
    assert roll(read("d666"), Loaded(3, 1, 6)).thrown == ((6, 3), (6, 1), (6, 6))


@pytest.mark.parametrize(
    "typed", ["d6rr<3", "d6rr>4", "d6rr3", "d6ro<3", "2d4min2max3", "d4!max3", "d666", "2d4rr1kl1"]
)
def test_the_bounds_are_the_least_and_most_that_can_fall(typed):
    expression, faces = read(typed), range(1, read(typed).term.sides % 10 + 1)
    totals = {
        roll(expression, Loaded(*fall)).throws[0].total
        for fall in itertools.product(faces, repeat=3)
    }
    assert bounds(expression.term) == (min(totals), max(totals))


@pytest.mark.parametrize(
    "words",
    [
        *("s", "nr", "ul", "b", "b1", "f1", "t7", "tl6", "rg2", "irg2", "km2", "xo", "rr", "ra1"),
        *("&{tracker}", "-h", "cs>4", "e>4", "toss 1", "E wing", "vs 3 orcs", "max 3 targets"),
        *("dodge vs 8", "hit ie", "hit explode", "d4", "blind 8+", "jump DM 2", "vs +1", "vs 2d6"),
    ],
)
def test_a_word_that_cannot_be_acted_on_is_refused(words):
    with pytest.raises(Unreadable):
        read(f"6d6 {words}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4d6r2", "Bots disagree on r2"),
        ("3d6e5", "only on its highest face"),
        ("d% vs 40", "under or over"),
        ("d6rr<7", "every face"),
        ("d1r1", "every face"),
        ("d6ro7", "no face"),
        ("d6r1ro2", "one reroll"),
        ("4d6k3d1", "just once"),
        ("2d6min7", "from 1 to 6"),
        ("2d6min4max3", "from 4 to 6"),
        ("2d6min2min3", "one minimum"),
        ("d66r1", "digits"),
        ("d666!", "cannot explode"),
        ("334d666", "1,000 dice"),
        ("d10000rr<10000", "1,000 dice"),
        ("600d6, 401d6", "1,000 dice"),
        ("20#d6, d6", "20 rolls"),
        ("21 3d6", "20 times"),
        ("1001DD", "1 to 1,000"),
    ],
)
def test_what_is_ambiguous_or_past_a_limit_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    "words",
    [
        *("p stealth", "p, stealth", "blind, stealth", "private: stealth", "(blind) stealth"),
        *("blnd", "bilnd", "stealth privte", "Privat"),
        *("secret", "stealth secret", "secretly", "hidden", "whisper"),
        *("blind stealth", "blind fighting", "private perception", "priv", "stealth blindly"),
        *("stealth (blind roll)", "secret roll", "gm only", "listen to the GM", "whisper gm"),
    ],
)
def test_an_unclear_wish_for_secrecy_is_not_rolled_in_public(words):
    with pytest.raises(Unreadable, match="end with private or blind"):
        read(f"2d6 {words}")


def test_a_fault_in_a_later_roll_is_pointed_at():
    with pytest.raises(Unreadable) as refusal:
        read("1d20, 4d6kx")
    assert refusal.value.text[refusal.value.position :] == "kx"


def test_rerolls_cannot_run_for_ever():
    dice = Loaded(then=1)
    with pytest.raises(Refusal, match="1,000 dice"):
        roll(read("d6rr1"), dice)
    assert dice.rolled == 1000


@pytest.mark.parametrize(
    ("typed", "arithmetic", "other"),
    [
        ("6x3d6", "6×3d6", "6#3d6"),
        ("3d6 x6", "3d6×6", "6#3d6"),
        ("3d6x4+1", "3d6×4+1", "4#3d6+1"),
        ("-d20", "-1d20", "2d20kl1"),
        ("+d20+1", "1d20+1", "2d20kh1+1"),
        ("1d20+5 / 1d8+3", "1d20+5/1d8+3", "1d20+5, 1d8+3"),
        ("3d6x6", "3d6×6", "3d6!"),
        ("6d10>7", "6d10 > 7", "6#1d10 > 7"),
        ("2d6!>4", "2d6! > 4", "2#1d6! > 4"),
    ],
)
def test_a_lookalike_is_arithmetic_and_has_each_meaning_written_plainly(typed, arithmetic, other):
    meanings = [read(x) for x in read(typed).meanings]
    assert str(read(typed)) == arithmetic and {arithmetic, other} <= set(map(str, meanings))
    assert not any(x.meanings for x in meanings)


@pytest.mark.parametrize(
    "typed", ["6×3d6", "6*3d6", "-1d4+5", "3d6/2", "3d6x10", "3d6 >= 6", "2d6>=6", "100x1d6"]
)
def test_plain_arithmetic_has_no_other_meaning(typed):
    assert not read(typed).meanings


@pytest.mark.parametrize(
    "line",
    [
        *("pilot 2 dex 9", "2 in 6", "2-in-6", "drive", "dex", "deception", "diplomat +1"),
        *("medic 1d6 hours", "orla: recon", "pistol+4", "recon blind", "p", "2d6+effect"),
    ],
)
def test_a_line_that_is_not_dice_is_refused(line):
    with pytest.raises(Refusal):
        read(line)


def test_only_one_total_with_nothing_else_is_bare():
    assert all(read(typed).is_bare for typed in ("1d6+6", "2d6 boon", "4x1d6"))
    others = ("d6 x-ray", "d6 p", "d6, d6", "2#d6", "d6 4+")
    assert not any(read(typed).is_bare for typed in others)

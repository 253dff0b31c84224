import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.errors import Refusal, Unreadable
from rules.notation.expression import MAX_LENGTH, bounds
from rules.notation.reading import read
from rules.notation.rolling import roll
from tests.dice import Loaded


def totals(typed, *faces):
    dice = Loaded(*faces)
    rolled = roll(read(typed), dice)
    assert dice.rolled == len(faces)
    return [throw.total for throw in rolled.throws]


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        *((x, [3, 4], 8) for x in ("2d6+1", "2D6 + 1", "2d6 +1", "2D+1", "1+2d6", "+2d6 + 1")),
        *((f"2d6{dash}1", [3, 4], 6) for dash in "-−–\u2014\u2011\uff0d"),
        ("2D", [3, 4], 7),
        ("3D+2", [1, 2, 6], 11),
        *((x, [4], 40) for x in ("1D x 10", "10×1d6", "1d6*10", "1DX10", "10 x d6", "1d6x10")),
        ("(2d6+1)*10", [3, 4], 80),
        ("2d6+1*10", [3, 4], 17),
        ("10-1d4-2", [3], 5),
        ("3d6/2", [1, 2, 4], 3),
        ("(1d4-4)/2", [1], -2),
        ("d20", [20], 20),
        ("D3", [3], 3),
        ("d%", [100], 100),
        ("d100", [1], 1),
        ("d66", [5, 2], 52),
        ("D66", [2, 5], 25),
        ("3d6kh2+1", [1, 4, 6], 11),
        ("3d6k2+1", [1, 4, 6], 11),
        ("3d6kl2+1", [1, 4, 6], 6),
        ("2d20kh", [3, 17], 17),
        ("4d6dl1", [1, 4, 6, 2], 12),
        ("4d6d1", [1, 4, 6, 2], 12),
        ("4d6dh1", [1, 4, 6, 2], 7),
        ("2d6 boon", [1, 4, 6], 10),
        ("2d6+1 bane", [1, 4, 6], 6),
        ("2D BOON +1", [1, 4, 6], 11),
        ("2d6 boon bane", [1, 4], 5),
        ("d20 adv", [3, 17], 17),
        ("d20+3 dis", [3, 17], 6),
        ("d20+1d4 advantage", [3, 17, 2], 19),
        ("d20 <= 12 adv", [3, 17], 3),
        ("3d6!", [6, 6, 1, 2, 3], 18),
        ("2d6!kh1", [6, 1, 5], 7),
        ("-1+2d6", [3, 4], 6),
        ("5d1", [1] * 5, 5),
    ],
)
def test_totals(typed, faces, total):
    assert totals(typed, *faces) == [total]


def test_percentile_dice_run_from_1_to_100():
    assert bounds(read("d%").term) == (1, 100)


@pytest.mark.parametrize(
    ("typed", "met", "missed"),
    [
        ("2d6+1 >= 8", 8, 7),
        ("2d6+1 8+", 8, 7),
        ("2d6≥8", 8, 7),
        ("d20 <= 12", 12, 13),
        ("d20<12", 11, 12),
        ("d20>-1", 0, -1),
        ("d6=6", 6, 5),
    ],
)
def test_targets(typed, met, missed):
    target = read(typed).target
    assert (target.met_by(met), target.met_by(missed)) == (True, False)


def test_repeats_are_separate_rolls():
    assert totals("6#4d6kh3", *(face for face in range(1, 7) for _ in range(4))) == [
        3,
        6,
        9,
        12,
        15,
        18,
    ]


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2d6 dodge", "2d6 # dodge"),
        ("1D20+4 perception", "1d20+4 # perception"),
        ("2d6 # reaction", "2d6 # reaction"),
        ("2d6, stealth", "2d6 # stealth"),
        ("2d6 keep watch", "2d6 # keep watch"),
        ("`2d6+1` stealth", "2d6+1 # stealth"),
        ("[[/r 2d6]]{Attack}", "2d6 # Attack"),
        ("1d8[slashing]+2d6[fire]", "1d8+2d6 # slashing, fire"),
        ("2d6 with a boon (8+) M16", "3d6kh2 >= 8 # M16"),
        ("2d6 ! reaction", "2d6 # reaction"),
        ("2d6! reaction", "2d6! # reaction"),
        ("2d6 # sword +1 boon", "2d6 # sword +1 boon"),
        ("2d6 8+ attack 2", "2d6 >= 8 # attack 2"),
        *(
            (f"2d6 {word}", f"2d6 # {word}")
            for word in (
                "kick",
                "xbow",
                "x-ray",
                "disarm",
                "dh-whip",
                "reroll",
                "advance",
                "boondock",
                "AK-47",
                "🔥",
                "(fire)",
                "Überfall",
            )
        ),
    ],
)
def test_labels(typed, understood):
    assert str(read(typed)) == understood


@pytest.mark.parametrize(
    ("typed", "position"),
    [
        ("4d6kx", 3),
        ("2d6+", 4),
        ("2d6 + 1+", 8),
        ("2d6 8+1", 4),
        ("1d8 1d6", 4),
        ("2d6 3", 4),
        ("(2d6", 4),
        ("2d6 !", 4),
        ("2d6²", 3),
        ("2d6+1.5", 5),
        ("attack 2d6", 0),
        ("2d6 dodge +1", 10),
        ("2d6 fire 1d4", 9),
        ("2d6 jump boon", 9),
        ("2d6 jump 8+", 9),
        ("2D jump DM-1", 10),
        ("4d6 stats drop lowest", 10),
        ("2d6 plus 2", 4),
        *((f"4d6 {words}", 4) for words in ("boons", "reroll 1s", "best 3")),
        ("2d6 + STR", 5),
        ("1d6 \u0445 10", 4),
    ],
)
def test_leftover_notation_is_refused_at_its_place(typed, position):
    with pytest.raises(Unreadable) as refusal:
        read(typed)
    assert refusal.value.position == position


@pytest.mark.parametrize(
    "typed",
    [
        "`2d6+1`",
        "```2d6+1```",
        "/r 2d6+1",
        "/roll 2d6 + 1",
        "!roll 2d6+1",
        "!r2d6+1",
        "[[2d6+1]]",
        "[[/r 2d6+1]]",
        "**2d6+1**",
        "“2d6+1”",
        "2d6\xa0+\u20091",
        "\u200b2d6+1\ufeff",
        "\uff12\uff44\uff16\uff0b\uff11",
        "2d6+1.",
        "2d6\u2795\ufe0f1",
        "/roll expression:2d6+1",
        "Roll 2D+1",
        "🎲 2d6+1",
        "2D DM+1",
    ],
)
def test_pasted_text_is_the_same_roll(typed):
    assert read(typed) == read("2d6+1")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d1!", "cannot explode"),
        ("1d0", "sides"),
        ("0d6", "1 to 1,000"),
        ("2d6/0", "zero"),
        ("2d6/(1d3-2)", "zero"),
        ("9999999d9999999", "1 to 1,000"),
        ("1d10001", "10,000 sides"),
        ("600d6+401d6", "1,000 dice"),
        ("20#51d6", "1,000 dice"),
        ("501d66", "1,000 dice"),
        ("900d6!", "explosions"),
        ("21#d6", "20 times"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6 " + "a" * 198, "200 characters"),
        ("2d6kh3", "at most 2"),
        ("2d6d2", "at least one"),
        ("1d6+1d8 boon", "unclear"),
        ("3d6kh2 boon", "unclear"),
        ("5+3", "no dice"),
    ],
)
def test_what_is_past_a_limit_is_refused_on_reading(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    "typed", ["1000d10000", "20#50d6", "(" * 10 + "d6" + ")" * 10, "d6 " + "a" * 197]
)
def test_the_limits_themselves_are_allowed(typed):
    assert roll(read(typed), Loaded(then=1)).throws[0].total >= 1


def test_explosions_cannot_run_for_ever():
    dice = Loaded(then=6)
    with pytest.raises(Refusal, match="1,000 dice"):
        roll(read("1d6!"), dice)
    assert dice.rolled == 1000


PIECES = [
    *"0123456789dDkhlx!%#+-*/()<>= ×−`.",
    "2d6",
    "d20",
    " boon",
    " dis",
    " 8+",
    " hit",
    "d66",
    "[[",
    "]]",
    *("r", "ro", "rr", "e", "min", "max", "-L", "dd", ",000", ", ", ";", "//", "[a]", "gp"),
    *(" ie", " p", " blind", " vs ", " DM ", " of", "d666", "(ab) "),
]
TERMS = st.recursive(
    st.sampled_from(
        [
            *("2", "0", "d6", "2D", "3d6kh2", "4d6d1", "4d6dh1", "d%", "d66", "2d8!", "3d4!kl1"),
            *("2d6r1", "d4rr<4", "3d6 rr>4 k2", "2d6min3max5", "d2ro1!max2", "d666", "2DD"),
        ]
    ),
    lambda term: (
        st.tuples(term, st.sampled_from(["+", " - ", "*", " x ", "/", "+-"]), term).map("".join)
        | term.map("({})".format)
    ),
    max_leaves=6,
)
LIKELY = st.tuples(
    st.sampled_from(["", "3#", "-", "p ", "d20 hit, ", "2 2d6; "]),
    TERMS,
    st.sampled_from(["", " boon", " 8+", " <= -2 dis", " vs 8", "=", " blind", " [fire]"]),
    st.sampled_from(["", " hit", " ! x", " #"]).flatmap(
        lambda x: st.text(max_size=8).map(x.__add__) if x else st.just("")
    ),
).map("".join)


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | LIKELY)
@example("-" * 190 + "d6")
@example("2d6 " + "d1" * 97 + "z")
def test_any_text_is_refused_or_means_the_same_when_printed_and_read_again(typed):
    try:
        expression = read(typed)
    except Refusal as refusal:
        assert str(refusal)
        return
    if len(str(expression)) <= MAX_LENGTH:
        assert read(str(expression)) == expression
    for each, throw in zip(expression.rolls, roll(expression, Loaded()).throws, strict=True):
        least, most = bounds(each.term)
        assert least <= throw.total <= most


@pytest.mark.parametrize("typed", ["2d6[boon]", "2d6 [boon]", "2d6 (boon)", "2d6 with a boon"])
def test_a_boon_is_never_taken_for_a_tag(typed):
    assert str(read(typed)) == "3d6kh2"


@pytest.mark.parametrize(
    ("signs", "met"),
    [
        (">= => ≥ ⩾", [False, True, True]),
        ("<= =< ≤ ⩽", [True, True, False]),
        ("= ==", [False, True, False]),
        (">", [False, False, True]),
        ("<", [True, False, False]),
    ],
)
def test_each_way_to_write_a_target(signs, met):
    for sign in signs.split():
        assert [read(f"2d6 {sign} 8").target.met_by(total) for total in (7, 8, 9)] == met


def test_every_die_is_kept_for_the_statistics_with_its_size():
    rolled = roll(read("2d20kh1 + d66 + d4!"), Loaded(17, 3, 5, 2, 4, 1))
    assert rolled.thrown == ((20, 17), (20, 3), (6, 5), (6, 2), (4, 4), (4, 1))

"""How /roll shows dice, modifiers and totals."""

import pytest

CARDS = {
    "2D boon +1 8+ dodge": (
        [1, 4, 6],
        "Alice · dodge\n11 · Success\n🎲 4 + 6 (boon: dropped 1)\nmodifier +1\n"
        "Total 11 against 8+ · 3d6kh2+1",
    ),
    "d20-1 <= 5 dis": (
        [3, 17],
        "Alice\n16 · Failure\n🎲 17 (disadvantage: dropped 3)\nmodifier −1\n"
        "Total 16 against 5 or less · 2d20kh1-1",
    ),
    "1d20+2, 2d6 8+": (
        [15, 3, 4],
        "Alice\n17, 7\n1d20+2, 2d6 >= 8\n17 · 🎲 15 + 2\n7 · Failure · 🎲 3 + 4",
    ),
    "2#3d6k2 8+": (
        [1, 4, 6, 2, 2, 3],
        "Alice\n1 of 2 succeed\n2#3d6kh2 >= 8\n10 · Success · 🎲 4 + 6 (dropped 1)\n"
        "5 · Failure · 🎲 2 + 3 (dropped 2)",
    ),
}
DICE_LINES = [
    ("4d6kl2", [1, 4, 6, 2], "🎲 1 + 2 (dropped 4, 6)"),
    ("1d8+2d6", [5, 3, 4], "🎲 5 + (3 + 4)"),
    ("10-2d6", [3, 4], "🎲 10 − (3 + 4)"),
    ("2DD+1", [3, 4], "🎲 (3 + 4) × 10"),
    ("(1d6+1)*10", [3], "🎲 (3 + 1) × 10"),
    ("2d6!", [6, 6, 1, 2], "🎲 13 + 2 (exploded: 6 + 6 + 1)"),
    ("2d8r1", [1, 1, 5], "🎲 1 + 5 (reroll 1 once: replaced 1)"),
    ("2d8r1", [2, 5], "🎲 2 + 5 (reroll 1 once: replaced none)"),
    ("d6rr<3", [1, 2, 5], "🎲 5 (reroll 1–2 until it differs: replaced 1, 2)"),
    ("2d6min3", [1, 5], "🎲 3 + 5 (no die under 3: raised 1)"),
    ("3d6max4k2", [1, 5, 2], "🎲 4 + 2 (no die over 4: lowered 5; dropped 1)"),
    ("d666", [3, 1, 6], "🎲 316"),
]


async def test_whole_cards(alice):
    for typed, (faces, text) in CARDS.items():
        shown = (await alice("/roll", faces, expression=typed)).card
        assert shown.text.replace("`", "") == text
        assert "~~" not in shown.markdown


async def test_what_was_done_to_the_dice_is_said_in_words(alice):
    for typed, faces, line in DICE_LINES:
        assert (await alice("/roll", faces, expression=typed)).card.text.splitlines()[2] == line


@pytest.mark.parametrize(
    ("typed", "ending"),
    [("1000d6", "Total 4000 · 1000d6"), ("10#50d6, 10#50d6", "200\n200"), ("d6" + "+1" * 99, "+1")],
)
async def test_the_longest_rolls_keep_their_totals(alice, typed, ending):
    text = (await alice("/roll", expression=typed)).card.text.replace("`", "")
    assert text.endswith(ending) and len(text) < 2000


async def test_roll_again_repeats_each_of_several_rolls(alice, bob):
    await alice("/roll 1d20 hit, 1d6r1 cut")
    assert (await bob.press("Roll again", dice=[9, 1, 2])).card.text.startswith(
        "Bob · hit, cut\n9, 2\n"
    )


async def test_a_last_word_keeps_the_dice_from_the_table(gm, alice):
    private = await alice("/roll 1d100 p", [77])
    assert "🎲 77" in private.whisper.text and not private.publics
    blind = await alice("/roll 1d100 sneak, 1d6 blind", [88, 3])
    assert "88, 3" in blind.dm.text and "88" not in blind.card.text

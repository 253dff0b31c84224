"""Rolling on tables that are held in memory."""

from collections import Counter
from itertools import product

import pytest

from bot.readers.tables.reading import read
from rules.errors import Refusal
from rules.random_tables.inline import InlineDice, Reference, parts
from rules.random_tables.rolling import Budget, NamedTable, roll
from tests.dice import Loaded


class Shelf:
    def __init__(self, **texts):
        self.tables = {name: read(text)[0] for name, text in texts.items()}

    async def find(self, name):
        table = self.tables.get(name)
        return table and NamedTable(0, name, table.outline)

    async def text_at(self, table, result):
        (text,) = [x.text for x in self.tables[table.name].rows if x.low <= result <= x.high]
        return text

    async def roll(self, name, *faces, modifier=0):
        return await roll(self, await self.find(name), Loaded(*faces, then=1), modifier)


@pytest.mark.parametrize(
    ("text", "sides", "times"),
    [
        ("1-3 A\n4-5 B\n6 C", [6], [3, 2, 1]),
        ("01–10 A\n11-90 B\n91–00 C", [100], [10, 80, 10]),
        ("00-09 A\n10-98 B\n99 C", [100], [10, 89, 1]),
        ("2 or less A\n3-7 B\n8-11 C\n12 or more D", [6, 6], [1, 20, 14, 1]),
        ("3-5 A\n6-15 B\n16-18 C", [6, 6, 6], [10, 196, 10]),
        ("11,12 A\n13-15 B\n16–21 C\n22-66 D", [6, 6], [2, 3, 2, 29]),
        ("111-165 A\n166-211 B\n212-666 C", [6, 6, 6], [35, 2, 179]),
        ("d8+d12\n2 A\n3-19 B\n20 C", [8, 12], [1, 94, 1]),
        ("d12\n1-5 A\n6-9 B\n10+ C", [12], [5, 4, 3]),
        ("1-40 A\n41-55 B\n55-70 C", [70], [40, 15, 15]),
        ("d7\n1-2 A\n3-6 B", [6], [2, 4]),
        ("1-2 A\n5 B\n6-8 C", [8], [2, 1, 3]),
        ("11-13 A\n22-66 B", [6, 6], [3, 29]),
        ("A\nB\nC", [3], [1, 1, 1]),
    ],
)
async def test_over_every_face_each_row_comes_as_often_as_its_range_says(text, sides, times):
    shelf, counts = Shelf(t=text), Counter()
    for faces in product(*(range(1, each + 1) for each in sides)):
        result, thrown = await shelf.roll("t", *faces)
        assert list(thrown[: len(sides)]) == list(zip(sides, faces, strict=True))
        counts[result.parts[0]] += not result.rerolls
    assert counts == dict(zip("ABCD", times, strict=False))


@pytest.mark.parametrize(
    ("text", "faces", "modifier", "row"),
    [
        ("1 A\n2-5 B\n6 C", [5], 1, "C"),
        ("1 A\n2-5 B\n6 C", [5], 99, "C"),
        ("1 A\n2-5 B\n6 C", [2], -99, "A"),
        ("1D\n0 or less A\n1-6 B\n7+ C", [6], 1, "C"),
        ("11-16 A\n21 B\n22-66 C", [1, 6], 1, "B"),
        ("11-16 A\n21 B\n22-66 C", [2, 1], -1, "A"),
        ("11-16 A\n21 B\n22-66 C", [6, 5], 9, "C"),
        ("1 A\n4 B\n5-6 C", [1, 2, 3], 1, "B"),
    ],
)
async def test_a_modifier_moves_along_the_results_and_stops_at_the_ends(text, faces, modifier, row):
    assert (await Shelf(t=text).roll("t", *faces, modifier=modifier))[0].parts == (row,)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Hobgoblin (1d6)", ["1d6"]),
        ("Beetle, Oil (1d8)", ["1d8"]),
        ("Hydra 1d4+4HD", ["1d4+4"]),
        ("Hydra1d4+4HD(1)", ["1d4+4"]),
        ("[[/r 1d6]] orcs, [[2d4]]{wolves}, [[/gmr 1d8 # imps]]", ["1d6", "2d4", "1d8"]),
        ("2D × 1,000 credits and D3 crates", ["2d6×1000", "1d3"]),
        ("3d6x10gp, d% sp, 1d6–1 gems, 1d4+1d6", ["3d6×10", "1d100", "1d6-1", "1d4+1d6"]),
        ("2d6 - 10 feet away", ["2d6"]),
        ("[[Gems]], [[d100 Omens]], [[Gems#^a|loot]]", ["Gems", "d100 Omens", "Gems"]),
        ("R2D2 had 6d, and6 d0 at https://x.example/1d6", []),
        ("[[d20 private]], [[1d6, 1d4]]", ["d20 private", "1d6, 1d4"]),
        ("1d4/1d6", ["1d4", "1d6"]),
        ("Gems: 1d4 − 1", ["1d4-1"]),
        ("1d4 − 1 gems, 1d6 -1 rings (1d8 - 2), 2d4 - 1", ["1d4-1", "1d6-1", "1d8-2", "2d4-1"]),
        ("[[Loot^gems]]", ["Loot"]),
        ("Goblin 2-8", ["2d4"]),
        ("Orc (1-8), Rat [4–16], Imp (2-5) and Bat 3-6.", ["1d8", "4d4", "1d4+1", "1d4+2"]),
        ("Ant 3-12 · HD: 1-1 · Moves: 2-4", ["3d4", "1d3+1"]),
        ("On 1-4 they flee (1-7), (8-2), to B2-8 in 1990-1995", []),
    ],
)
def test_the_dice_and_tables_in_a_row(text, found):
    assert [
        part.name if isinstance(part, Reference) else part.expression.notation
        for part in parts(text)
        if isinstance(part, InlineDice | Reference)
    ] == found


async def test_tables_nest_five_deep_and_no_deeper():
    shelf = Shelf(**{f"t{n}": f"1 [[t{n + 1}]]" for n in range(6)}, t6="1 Gold")
    result, _ = await shelf.roll("t1")
    for _ in range(5):
        (result,) = result.parts
    assert result.parts == ("Gold",)
    with pytest.raises(Refusal, match="more than 5 deep, at t6"):
        await shelf.roll("t0")


async def test_one_roll_takes_fifty_rolls_and_no_more():
    shelf = Shelf(few="1 d6" + " [[gems]]" * 24, many="1 d6 d6" + " [[gems]]" * 24, gems="1 d4")
    assert len((await shelf.roll("few"))[1]) == 50
    with pytest.raises(Refusal, match="more than 50 rolls"):
        await shelf.roll("many")


async def test_dice_and_gaps_cannot_go_on_for_ever():
    shelf = Shelf(dice="1 900d6 900d6", gap="1 A\n3-6 B")
    with pytest.raises(Refusal, match="over 1,000 dice"):
        await shelf.roll("dice")
    with pytest.raises(Refusal, match="fell in a gap"):
        await shelf.roll("gap", modifier=1)


async def test_what_only_looks_like_dice_is_counted_too():
    shelf = Shelf(junk="1-6 Rats " + "1d6+d0 " * 49, nest="1-6 [[junk]] [[junk]]")
    with pytest.raises(Refusal, match="more than 50 rolls"):
        await shelf.roll("nest")


@pytest.mark.parametrize(("row", "times"), [("d6 " * 49, 8), ("999d6", 10), ("x" * 4000, 12)])
async def test_the_rolls_of_one_command_share_a_budget(row, times):
    shelf, budget = Shelf(t=f"1-6: {row}"), Budget()
    table = await shelf.find("t")
    for _ in range(times):
        await roll(shelf, table, Loaded(then=1), budget=budget)
    with pytest.raises(Refusal, match="than one command can take"):
        await roll(shelf, table, Loaded(then=1), budget=budget)

"""Rolling on a table, with the dice and the other tables that its row names."""

from bisect import bisect_left
from dataclasses import dataclass
from operator import itemgetter
from typing import Protocol

from rules.dice import Dice, Thrown
from rules.errors import Refusal
from rules.notation.expression import MAX_DICE
from rules.notation.rolling import roll as roll_dice
from rules.random_tables.inline import Choice, InlineDice, Reference, most_rolls, parts
from rules.random_tables.table import MAX_NESTING, MAX_ROLLS, Outline


@dataclass(frozen=True)
class NamedTable:
    """One of a person's tables, without its rows."""

    id: int
    name: str
    outline: Outline


class Shelf(Protocol):
    """One person's tables. A roll asks only for the rows that come up."""

    async def find(self, name: str) -> NamedTable | None: ...

    async def text_at(self, table: NamedTable, result: int) -> str: ...


@dataclass(frozen=True)
class DiceResult:
    """Dice in a row, and what they came to."""

    written: str
    total: int


@dataclass(frozen=True)
class TableResult:
    """A row that came up. A `Reference` among its parts names a table that was not rolled."""

    table: NamedTable
    faces: tuple[int, ...]
    modifier: int
    total: int
    rerolls: int
    """How many throws fell in a gap first."""
    parts: tuple["str | DiceResult | TableResult | Reference", ...]


@dataclass
class Budget:
    """What is left for all the table rolls of one command, which holds the write lock meanwhile."""

    rolls: int = 400
    dice: int = 10_000
    characters: int = 50_000

    @property
    def is_spent(self) -> bool:
        return min(self.rolls, self.dice, self.characters) < 0

    def spend(self, rolls: int = 0, dice: int = 0, characters: int = 0) -> None:
        """Take these, and refuse from the moment that any runs out."""
        self.rolls -= rolls
        self.dice -= dice
        self.characters -= characters
        if self.is_spent:
            raise Refusal(
                "That is more rolling or text than one command can take from tables. "
                "Roll it by itself, or shorten its rows."
            )


async def roll(
    shelf: Shelf, table: NamedTable, dice: Dice, modifier: int = 0, budget: Budget | None = None
) -> tuple[TableResult, Thrown]:
    """The row that comes up, and every die that fell for it. Rolls may share one `budget`."""
    roller = _Roller(shelf, dice, budget or Budget())
    roller.count(1)
    return await roller.table(table, modifier, depth=0), tuple(roller.thrown)


class _Roller:
    """Follows one roll through its nested tables, keeping it within the limits."""

    def __init__(self, shelf: Shelf, dice: Dice, budget: Budget) -> None:
        self._shelf = shelf
        self._budget = budget
        self._dice = dice
        self._rolls = 0
        self.thrown: list[tuple[int, int]] = []

    async def table(self, table: NamedTable, modifier: int, depth: int) -> TableResult:
        if depth > MAX_NESTING:
            raise Refusal(
                f"Those tables name each other more than {MAX_NESTING} deep, at {table.name}. "
                "Roll again, or take a [[name]] out of a row."
            )
        outline, rerolls = table.outline, 0
        while True:
            faces = tuple(map(self._throw, outline.die.sides))
            total = outline.die.moved(outline.die.total(faces), modifier)
            result = min(max(total, outline.low), outline.high)
            if not _in_gap(outline, result):
                break
            rerolls += 1
            if len(self.thrown) + len(faces) > MAX_DICE:
                raise Refusal(f"Every throw on {table.name} fell in a gap. Try another modifier.")
        text = await self._shelf.text_at(table, result)
        rolled = await self._parts(text, table, depth)
        return TableResult(table, faces, modifier, total, rerolls, tuple(rolled))

    async def _parts(
        self, text: str, table: NamedTable, depth: int
    ) -> list[str | DiceResult | TableResult | Reference]:
        # Before the row is read, since what only looks like dice is as slow to read as dice are.
        self.count(most_rolls(text), len(text))
        rolled = []
        for part in filter(None, parts(text)):
            if isinstance(part, Choice):
                rolled += await self._parts(part.text_at(self._throw(part.sides)), table, depth)
            else:
                rolled.append(await self._part(part, table, depth))
        return rolled

    async def _part(
        self, part: str | InlineDice | Reference, table: NamedTable, depth: int
    ) -> str | DiceResult | TableResult | Reference:
        if isinstance(part, str):
            return part
        if isinstance(part, InlineDice):
            return DiceResult(part.written, roll_dice(part.expression, self._throw).throws[0].total)
        # A table from the same file comes first, since that is the one that the row's author meant.
        family = table.outline.family
        for name in (f"{family} {part.name}", part.name) if family else (part.name,):
            if nested := await self._shelf.find(name):
                return await self.table(nested, 0, depth + 1)
        return part

    def count(self, rolls: int, characters: int = 0) -> None:
        self._rolls += rolls
        if self._rolls > MAX_ROLLS:
            raise Refusal(
                f"That row and the tables that it names take more than {MAX_ROLLS} rolls. "
                "Roll again, or take some dice or a [[name]] out of a row."
            )
        self._budget.spend(rolls=rolls, characters=characters)

    def _throw(self, sides: int) -> int:
        if len(self.thrown) >= MAX_DICE:
            raise Refusal(f"That row takes over {MAX_DICE:,} dice. Roll again, or give it fewer.")
        self._budget.spend(dice=1)
        face = self._dice(sides)
        self.thrown.append((sides, face))
        return face


def _in_gap(outline: Outline, result: int) -> bool:
    index = bisect_left(outline.gaps, result, key=itemgetter(1))
    return index < len(outline.gaps) and outline.gaps[index][0] <= result

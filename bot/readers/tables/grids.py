"""Finding the die columns and the result columns in a grid of cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.readers.tables.dice import FORMULA, named_die
from bot.readers.tables.drafts import (
    MOST_CELLS,
    Draft,
    Entry,
    Grid,
    quoted,
    too_many_cells,
    too_many_rows,
)
from bot.readers.tables.spans import Span, follows, read_spans
from rules.errors import Refusal
from rules.random_tables.table import MAX_TABLES, Die
from rules.text import folded

TOGETHER = "Together"

_MOST_COLUMNS = 2 * MAX_TABLES
_DIE_WORD = re.compile(r"\b(?:roll|die)\b|^(?:dice|range)$", re.IGNORECASE)
_UPPER_END = re.compile(r"\b(?:to|max|maximum|high|upper|end)\b|^$", re.IGNORECASE)
_DASH = re.compile(r"[-–\u2014−]+")

_Spans = tuple[Span, ...]


@dataclass
class _Column:
    """One column's header and cells, and the spans that each cell holds."""

    header: str
    cells: list[str]
    spans: list[_Spans]

    @property
    def numbers(self) -> list[Span]:
        return [span for spans in self.spans for span in spans]

    @property
    def is_numbers(self) -> bool:
        words = sum(bool(cell) and not _DASH.fullmatch(cell) for cell in self.cells)
        return 0 < words <= 2 * sum(map(bool, self.spans))

    @property
    def is_in_sequence(self) -> bool:
        """Whether nearly every span takes up where the one before it ends."""
        links = [follows(a.high, b.low) for a, b in pairwise(self.numbers)]
        return self.is_numbers and sum(links) * 4 >= len(links) * 3

    @property
    def names_a_die(self) -> bool:
        return _names_a_die(self.header)

    @property
    def is_blank(self) -> bool:
        return all(not cell or _DASH.fullmatch(cell) for cell in self.cells)


def _names_a_die(header: str) -> bool:
    return bool(FORMULA.search(header) or _DIE_WORD.search(header))


def read(grid: Grid) -> list[Draft]:
    """A draft for each result column of each table in the grid, and one for all together."""
    width = max(map(len, grid.rows), default=0)
    if width > _MOST_COLUMNS:
        raise Refusal(f"That has over {_MOST_COLUMNS} columns. Put each row on a line of its own.")
    if width * len(grid.rows) > MOST_CELLS:
        raise too_many_rows() if width < 3 else too_many_cells()
    rows = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in grid.rows]
    rows = [row for row in rows if any(row)]
    rows = turned(rows) or rows
    columns = [_Column(x[0], list(x), list(map(read_spans, x))) for x in zip(*rows, strict=True)]
    columns = [column for column in columns if any(column.cells)]
    key = _key_column(columns)
    if key is None:
        drafts = _unnumbered(columns, grid)
    else:
        blocks = _blocks(columns[key])
        drafts = [x for block in blocks for x in _numbered(columns, key, block, grid.title)]
    return [replace(draft, doubts=grid.doubts[:20] + draft.doubts) for draft in drafts]


def turned(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The grid with its columns for rows, if a die's results run across its top and not down."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    top = next((index for index, count in enumerate(filled) if count > 1), len(rows))
    if top > len(rows) - 2 or len({len(row) for row in rows[top:]}) > 1:
        return []
    columns = [list(x) for x in zip(*rows[top:], strict=True) if any(x)]
    heads = [column[0] for column in columns]
    across, down = (_Column("", x, list(map(read_spans, x))) for x in (heads, columns[0]))
    is_down = any(down.spans[1:]) and (down.is_in_sequence or not down.spans[0])
    if is_down or not (all(across.spans[1:]) and across.numbers[1:] and across.is_in_sequence):
        return []
    # Several rows under "Level, 1, 2, 3" are not rolled across.
    if len(columns[0]) > 2 and not (across.spans[0] or _names_a_die(heads[0])):
        return []
    return [["".join(row), *[""] * (len(rows) - top - 1)] for row in rows[:top]] + columns


def _key_column(columns: Sequence[_Column]) -> int | None:
    """The first column that holds a die's results."""
    for index, column in enumerate(columns if len(columns) > 1 else ()):
        if folded(column.header) == "weight" and column.spans[1:] and all(column.spans[1:]):
            top = 0
            for row, (weight, *_) in enumerate(column.spans[1:], start=1):
                column.spans[row] = (Span(top + 1, top + weight.low),)
                top += max(weight.low, 0)
            return index
        in_sequence = column.is_in_sequence and len(column.numbers) > 1
        is_headed = column.names_a_die and any(column.spans)
        if is_headed or in_sequence or (index == 0 and column.is_numbers):
            return index
    return None


def _blocks(key: _Column) -> Iterator[range]:
    """The rows of each table, where several are stacked: a new one starts the numbers again."""
    start, first, last_row = 0, None, 0
    for row, spans in enumerate(key.spans):
        if not spans:
            continue
        if first is None:
            first = spans[0].low
        elif 0 < spans[0].low <= max(first, 1) < key.spans[last_row][-1].high and (
            spans != key.spans[last_row]
        ):
            yield range(start, last_row + 1)
            start, first = last_row + 1, spans[0].low
        last_row = row
    yield range(start, len(key.spans))


def _numbered(whole: Sequence[_Column], key: int, block: range, title: str) -> list[Draft]:
    """The drafts of one table, from its titles and header down to its last row."""
    first = next(x for x in block if whole[key].spans[x] or _DASH.fullmatch(whole[key].cells[x]))
    above = [[column.cells[row] for column in whole] for row in range(block.start, first)]
    header_at = _header_among(above, key)
    header = above[header_at] if header_at is not None else [""] * len(whole)
    titles = [" ".join(filter(None, row)) for row in above[:header_at]]
    top = first if header_at is None else block.start + header_at + 1
    columns = [
        _Column(name, column.cells[top : block.stop], column.spans[top : block.stop])
        for name, column in zip(header, whole, strict=True)
    ]
    key_column = columns[key]
    if not key_column.numbers:
        return []
    headed = [column for column in columns if column.header or not column.is_blank]
    key = sum(not column.is_blank for column in columns[:key])
    columns = [column for column in columns if not column.is_blank]
    named = next(filter(None, map(named_die, [key_column.header, *titles, title])), None)
    if unfolded := _square(headed, named):
        columns, key, named = unfolded, 0, Die((unfolded[0].numbers[-1].high,))
    elif len(columns) > key + 2 and (pair := _as_one_die(columns[key], columns[key + 1])):
        columns[key : key + 2], named = [pair[0]], pair[1] or named
    doubts = []
    if any(header) and not key_column.names_a_die and key_column.numbers[0].low > 1:
        doubts.append(f"I took {quoted(' '.join(header))} for the header.")
    heading = " ".join([key_column.header, *titles, title, *header])
    title = titles[0] if titles else title
    return [
        replace(draft, title=title, heading=heading, doubts=doubts + draft.doubts)
        for draft in _side_by_side(columns, key, named)
    ]


def _square(columns: Sequence[_Column], named: Die | None) -> list[_Column]:
    """A die column and a result column, from a grid with one digit down and the other across."""
    down, across = columns[0], [read_spans(column.header) for column in columns[1:]]
    if not (across and all(across) and all(down.spans)):
        return []
    sides = (down.numbers[-1].high, across[-1][-1].high)
    ends = [end for spans in (*down.spans, *across) for x in spans for end in (x.low, x.high)]
    is_named = named in (Die(sides), Die((sides[0] * 10 + sides[1],)))
    is_named |= len(FORMULA.findall(down.header)) == 2
    if not is_named or min(ends) < 1 or max(ends) > 9:
        return []
    cells = [
        (_digits(tens, units), column.cells[row])
        for row, tens in enumerate(down.spans)
        for units, column in zip(across, columns[1:], strict=True)
    ]
    numbers, texts = map(list, zip(*cells, strict=True))
    return [_Column(down.header, [""] * len(cells), numbers), _Column("", texts, [()] * len(cells))]


def _digits(tens: _Spans, units: _Spans, step: int = 10, start: int = 0) -> _Spans:
    """The results where a first die shows one of `tens`, and a second shows one of `units`."""
    return tuple(
        Span(start + face * step + unit.low, start + face * step + unit.high)
        for ten in tens
        for face in range(max(ten.low, 1), ten.high + 1)
        for unit in units
    )


def _header_among(above: Sequence[Sequence[str]], key: int) -> int | None:
    """Which of the lines above the first number is the header: the first of the fullest.

    Those before it are titles. Any after it are rows whose numbers cannot be read.
    """
    lines = [index for index, row in enumerate(above) if any(row[:key]) or any(row[key + 1 :])]
    naming = [index for index in lines if _names_a_die(above[index][key])]
    return max(naming or lines, key=lambda index: sum(map(bool, above[index])), default=None)


def _side_by_side(columns: list[_Column], key: int, named: Die | None) -> list[Draft]:
    """A draft for each die column with each of its result columns."""
    is_mirrored = columns[-1].header == columns[key].header != "" and columns[-1].numbers
    if 0 < key < len(columns) - 1 and is_mirrored:
        # Each die column stands to the right of its results.
        columns, key = columns[::-1], 0
    drafts: list[Draft] = []
    for dice, results in _groups(columns, key):
        if len(dice) * len(results) * len(dice[0].cells) > MOST_CELLS:
            raise too_many_cells()
        found = []
        is_ambiguous = len({die.header for die in dice}) < len(dice)
        is_numbered = list(map(any, zip(*(die.spans for die in dice), strict=True)))
        for number, die in enumerate(dice, start=1):
            # A blank beside another die's number is no part of this die's table, as a dash is not.
            cells = [x or "-" * taken for x, taken in zip(die.cells, is_numbered, strict=True)]
            die_name = f"Die {number}" if is_ambiguous else die.header
            own_die = None if die is columns[key] else named_die(die.header)
            for draft in _drafts(replace(die, cells=cells), results):
                name = f"{die_name} {draft.column}".strip() if len(dice) > 1 else draft.column
                found.append(replace(draft, column=name, named_die=own_die or named))
        if not _continues(drafts[-len(found) :], found):
            drafts += found
    return drafts


def _as_one_die(first: _Column, second: _Column) -> tuple[_Column, Die | None] | None:
    """Two columns that number the rows between them: from and to, or the two dice of a d66."""
    if not all(len(spans) == 1 for spans in second.spans) or not first.spans[0]:
        return None
    units = second.numbers
    if all(first.spans) and all(x.low == x.high for x in (*first.numbers, *units)):
        ranges = [Span(a[0].low, b.low) for a, b in zip(first.spans, units, strict=True)]
        is_range = all(x.low <= x.high or x.high == 0 for x in ranges)
        # A column that only repeats the die's numbers may be a result, such as hit dice.
        is_range &= any(x.low != x.high for x in ranges) or bool(_UPPER_END.search(second.header))
        if is_range and all(follows(a.high, b.low) for a, b in pairwise(ranges)):
            spans = [read_spans(f"{x.low}-{x.high}") for x in ranges]
            return (replace(first, spans=spans), None) if all(spans) else None
    tens = [first.spans[0][0]]
    for cell in first.spans[1:]:
        tens.append(cell[0] if cell else tens[-1])
    pairs = list(zip(tens, units, strict=True))
    sides = (max(x.high for x in tens), max(x.high for x in units))
    is_nested = all(
        follows(a[1].high, b[1].low) if a[0] == b[0] else b[1].low == 1 for a, b in pairwise(pairs)
    )
    is_nested &= len(set(tens)) not in (1, len(pairs))
    if not is_nested or min(x.high for x in tens) < 1 or max(sides) > 100:
        return None
    # Dice with ten sides or more cannot be read as digits, so their results are counted off.
    step, start = (10, 0) if max(sides) < 10 else (sides[1], -sides[1])
    spans = [_digits((ten,), (unit,), step, start) for ten, unit in pairs]
    return replace(first, spans=spans), Die(
        sides if step == 10 > max(sides) else (step * sides[0],)
    )


def _groups(columns: list[_Column], key: int) -> list[tuple[list[_Column], list[_Column]]]:
    """Each run of die columns, with the result columns that go with it."""
    groups = [([columns[key]], columns[:key])]
    for column in columns[key + 1 :]:
        dice, results = groups[-1]
        if not _is_another_die(column, dice[-1], is_last=column is columns[-1]):
            results.append(column)
        elif results:
            groups.append(([column], []))
        else:
            dice.append(column)
    return groups


def _is_another_die(column: _Column, before: _Column, is_last: bool) -> bool:
    """Whether the column holds a die's results, and not a number such as a monster's hit dice."""
    if is_last or not column.is_numbers:
        return False
    if column.header and column.header == before.header:
        return True
    numbers = column.numbers
    continues = follows(before.numbers[-1].high, numbers[0].low)
    has_ranges = numbers[0].low == 1 and any(x.low < x.high for x in numbers)
    is_twin = not column.header and column.spans == before.spans
    return column.is_in_sequence and (column.names_a_die or continues or has_ranges or is_twin)


def _continues(earlier: list[Draft], later: list[Draft]) -> bool:
    """Add the rows of a pair of columns to the pair on its left, if they are one table."""
    if not later or len(earlier) != len(later):
        return False
    taken = [span for entry in earlier[0].entries for span in entry.spans]
    numbers = [span for entry in later[0].entries for span in entry.spans]
    goes_on = numbers[0].low >= taken[-1].high > taken[0].low or follows(
        taken[-1].high, numbers[0].low
    )
    is_interleaved = earlier[0].column == later[0].column and {x.low for x in taken}.isdisjoint(
        x.low for x in numbers
    )
    if not goes_on and not is_interleaved:
        return False
    for left, right in zip(earlier, later, strict=True):
        left.entries += right.entries
        left.doubts += right.doubts
    return True


def _drafts(die: _Column, results: Sequence[_Column]) -> Iterator[Draft]:
    for number, column in enumerate(results, start=1):
        unnamed = f"Column {number}" if len(results) > 1 else ""
        yield _draft(die, column.cells, column.header or unnamed)
    if len(results) > 1:
        yield replace(_draft(die, _together(results), TOGETHER), combined=True)


def _together(columns: Sequence[_Column]) -> list[str]:
    """Each row's cells as one text, all but the first under their headers."""
    prefixes = ["", *(f"{column.header}: " if column.header else "" for column in columns[1:])]
    return [
        " · ".join(prefix + cell for prefix, cell in zip(prefixes, row, strict=True) if cell)
        for row in zip(*(column.cells for column in columns), strict=True)
    ]


def _draft(die: _Column, texts: Sequence[str], name: str) -> Draft:
    draft = Draft([], column=name)
    for cell, spans, text in zip(die.cells, die.spans, texts, strict=True):
        if spans:
            draft.entries.append(Entry(spans, text))
        elif not (cell or text) or _DASH.fullmatch(cell) or (cell and cell == die.header):
            continue
        elif draft.entries and (not cell or (not text and cell[0].islower())):
            draft.entries[-1].text += f" {text or cell}"
            draft.doubts.append(f"{quoted(text or cell)} has no number, so it joins the row above.")
        else:
            line = quoted(f"{cell} {text}")
            draft.doubts.append(f"{line} has no number that I can read, so it is left out.")
    return draft


def _unnumbered(columns: Sequence[_Column], grid: Grid) -> list[Draft]:
    """Columns of equal rows, under the first line that has a cell for each."""
    rows = list(zip(*(column.cells for column in columns), strict=True))
    top = next((index for index, row in enumerate(rows[:4]) if all(row)), 0)
    columns = [_Column(x.cells[top], x.cells[top + 1 :], []) for x in columns]
    drafts = [Draft(_equal_rows(x.cells), grid.title, x.header) for x in columns]
    if len(columns) > 1:
        drafts.append(Draft(_equal_rows(_together(columns)), grid.title, TOGETHER, combined=True))
    if not grid.has_header:
        for draft in drafts:
            draft.doubts.append(f"I took {quoted(' '.join(rows[top]))} for the header.")
    return drafts


def _equal_rows(cells: Sequence[str]) -> list[Entry]:
    return [Entry((), cell) for cell in cells if cell]

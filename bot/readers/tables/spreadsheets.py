"""Splitting a spreadsheet's text into cells, at commas, semicolons, tabs or pipes."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise

from bot.readers.tables.drafts import Grid, quoted
from bot.readers.tables.grids import turned
from bot.readers.tables.markup import pipe_cells
from bot.readers.tables.spans import follows, read_spans

_DELIMITERS = "\t|;,"
# Enough lines to tell the delimiter by.
_SAMPLE = 200
# In "11,12 Rats" the comma joins two results, and parts no cells.
_JOINED_RESULTS = re.compile(r"\s*([0-9]{1,7}), ?([0-9]{1,7})(?:, ?[0-9]+)*(?:[.:)]? |[.:)])")


def numbered(text: str) -> Grid | None:
    """The cells, if some delimiter leaves a die's results alone at the start of most rows."""
    for grid in _splits(text):
        sample = [[cell for cell in row if cell.strip()] for row in grid.rows[:_SAMPLE]]
        starts = sum(len(row) > 1 and bool(read_spans(row[0])) for row in sample)
        if (starts >= 2 and starts * 3 >= len(sample)) or turned(grid.rows):
            return grid
    return None


def unnumbered(text: str) -> Grid | None:
    """The cells, if some delimiter splits the lines evenly, and is not the comma of a phrase."""
    for grid in _splits(text):
        # A title may stand above the rows.
        rows = [row for index, row in enumerate(grid.rows[:_SAMPLE]) if index > 2 or len(row) > 1]
        is_even = len(rows) > 2 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if is_even and len(rows) * 2 > len(grid.rows[:_SAMPLE]) and not grid.is_phrases:
            return grid
    return None


def single_column(text: str) -> str:
    """A one-column spreadsheet without the quotes around its cells. Other text is unchanged."""
    if not re.search(r'^"(?=.*"$).*(?:,|"")', text, re.MULTILINE):
        return text
    try:
        rows = list(csv.reader(io.StringIO(text), strict=True))
    except csv.Error:
        return text
    if any(len(row) > 1 for row in rows):
        return text
    return "\n".join(" ".join("".join(row).split()) for row in rows)


def _splits(text: str) -> Iterator[Grid]:
    """The text as split at each delimiter that it has."""
    text = re.sub(r'\A"?sep=.*\n', "", text)
    for delimiter in _DELIMITERS:
        if delimiter not in text or (delimiter == "," and _joins_results(text)):
            continue
        try:
            grid = _split(text, delimiter)
        except csv.Error:
            continue
        grid.rows = [row for row in grid.rows if any(map(str.strip, row))]
        grid.is_phrases = delimiter in ",;" and all(
            cell.startswith(" ") for row in grid.rows[:_SAMPLE] for cell in row[1:]
        )
        yield glued(grid, delimiter)
    lines = [line.strip() for line in text.split("\n") if line.strip("-=: ")]
    # Single spaces part cells only under a line of a die's results, which is no sentence.
    is_numbers = all(map(read_spans, "".join(lines[:1]).split()[1:]))
    aligned = [re.split(" +" if is_numbers else " {2,}", line) for line in lines]
    is_even = len(set(map(len, aligned))) == 1 and len(aligned[0]) > 2
    if is_even and (is_numbers or not read_spans(aligned[0][0])):
        yield Grid(aligned)


def _joins_results(text: str) -> bool:
    lines = [line for line in text.split("\n", _SAMPLE)[:_SAMPLE] if re.match(r"\s*[0-9]+,", line)]
    pairs = [_JOINED_RESULTS.match(line) for line in lines]
    numbers = [int(number) for pair in pairs if pair for number in pair.groups()]
    return bool(pairs) and all(pairs) and all(a < b for a, b in pairwise(numbers))


def _split(text: str, delimiter: str) -> Grid:
    if delimiter == "|" and not re.search(r'(?:^|\|)"', text, re.MULTILINE):
        return Grid([pipe_cells(x) for x in text.split("\n") if x.strip("-=+|: ")])
    spaced = f'{delimiter} "' in text
    try:
        rows = csv.reader(
            io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=spaced
        )
        return Grid(list(rows))
    except csv.Error:
        # A row such as `1,"Halt!" he cries` was typed, not saved, and its quotes are its own.
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, quoting=csv.QUOTE_NONE)
        doubts = ["Its quotes do not each enclose a cell, so I kept them as text."]
        return Grid(list(rows), doubts=doubts if delimiter in ",;" else [])


def glued(grid: Grid, delimiter: str) -> Grid:
    """The grid with each row's surplus cells put back in its last, as in `3,Beetle, Oil`."""
    if len({len(row) for row in grid.rows}) < 2:
        return grid
    width, is_headed = min((len(row) for row in grid.rows if len(row) > 1), default=2), False
    for row in grid.rows:
        if len(row) > 1 and not read_spans(row[0].strip("* ")):
            if not is_headed or len(row) > width:
                width, is_headed = len(row), bool(row[-1].strip())
            continue
        while len(row) > width and not row[-1].strip():
            row.pop()
        # In `11,12,Rats` the first comma joins two results.
        while len(row) > width and _is_next(row[0], row[1]):
            row[:2] = [f"{row[0]},{row[1]}"]
        surplus = row[width:]
        if surplus and (is_headed or all(x[:1] == " " and not read_spans(x) for x in surplus)):
            row[width - 1 :] = [delimiter.join(row[width - 1 :])]
            if width > 2:
                grid.doubts.append(f"{quoted(row[0])} has too many cells: I joined the last ones.")
    return grid


def _is_next(first: str, second: str) -> bool:
    before, after = read_spans(first), read_spans(second)
    return bool(before and after) and follows(before[-1].high, after[0].low)

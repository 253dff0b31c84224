"""Turning the rows that a reader found into a table: its die, its overlaps and its gaps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.readers.tables.dice import die_for, odd_die
from bot.readers.tables.spans import Span
from rules.errors import Refusal
from rules.random_tables.inline import most_rolls
from rules.random_tables.table import (
    MAX_ROLLS,
    MAX_ROW_LENGTH,
    MAX_ROWS,
    Die,
    Outline,
    RandomTable,
    Row,
    span_text,
)
from rules.text import one_line

MOST_CELLS = 200_000

_MOST_DOUBTS = 6
# With fewer results than one in this many, a roll might never leave the gaps.
_SPARSEST = 50
# As in "</td>", "&amp;", "[/b]", "{{loot}}", "{red|blue}", "@Check[dex]", "\item" and "a || b".
_MARKUP = re.compile(
    r"</\w+>|<\w+ \w+=|&#?\w+;|\[/\w+\]|\{[{@%]|\{(?![0-9-]+: )[^{}|]*\|"
    r"|@\w+\[|\\[a-z]{3}|\|\||`|\*\*"
)


class NotATable(Refusal):
    """The refusal of something that has rows, but cannot be rolled on."""


@dataclass
class Grid:
    """Cells in rows, under a title. `has_header` is True where the format itself says so."""

    rows: list[list[str]]
    title: str = ""
    has_header: bool = False
    doubts: list[str] = field(default_factory=list)
    is_phrases: bool = False
    """Whether a space follows every delimiter, as in "Beetle, Oil"."""


@dataclass(slots=True)
class Entry:
    """A row as it was written. It has no spans if the table has no numbers."""

    spans: tuple[Span, ...]
    text: str


@dataclass
class Draft:
    """One table that a file might mean: a list, or one result column of a grid."""

    entries: list[Entry]
    title: str = ""
    column: str = ""
    named_die: Die | None = None
    doubts: list[str] = field(default_factory=list)
    combined: bool = False
    heading: str = ""
    """The header and the titles above its rows, in the order in which they may state its die."""
    refusal: Refusal | None = None
    """Why it cannot be rolled on, which need not stop the file's other tables."""

    @property
    def is_numbered(self) -> bool:
        return bool(self.entries and self.entries[0].spans)


def quoted(text: str) -> str:
    """The start of someone's text, to point at it in a doubt or a refusal."""
    text = one_line(text[:200])
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def too_many_rows() -> Refusal:
    return Refusal(f"A table can have {MAX_ROWS:,} rows, and that has more. Split it up.")


def too_many_cells() -> Refusal:
    return Refusal("That has too many cells. Split it up.")


def too_long(text: str) -> Refusal:
    return Refusal(
        f"A row can be {MAX_ROW_LENGTH:,} characters long, and {quoted(text)} is longer. "
        "Shorten it."
    )


def cannot_roll(formula: str) -> Refusal:
    return NotATable(
        f"I can't roll a table on {quoted(formula)}. It takes dice that are added, as in 2d6+1, "
        "or a d66."
    )


def build(draft: Draft, label: str) -> RandomTable:
    """The table that a draft stands for. One that is past a limit is refused."""
    if len(draft.entries) > MAX_ROWS:
        raise too_many_rows()
    if draft.refusal:
        raise draft.refusal
    if odd := odd_die(draft.heading):
        raise cannot_roll(odd)
    doubts = list(draft.doubts)
    written = _numbered(draft.entries, doubts)
    if not written:
        raise NotATable("I found no rows in that. Put each on a line of its own, as in 1-2 Rats.")
    if draft.is_numbered:
        die, about_die = die_for([span for span, _ in written], draft.named_die)
    else:
        die, about_die = _equal_die(len(written), draft.named_die)
    rows = _without_overlaps(_closed(written, die), die, doubts)
    _check_limits(rows)
    if len(rows) == 1:
        doubts.append("I found only one row. Put each row on a line of its own.")
    if marked := next((row.text for row in rows if _MARKUP.search(row.text)), None):
        doubts.append(f"{quoted(marked)} has markup that I do not read, so it stays as text.")
    gaps = _gaps(rows, die, doubts)
    doubts = about_die + list(dict.fromkeys(doubts))
    if len(doubts) > _MOST_DOUBTS:
        doubts[_MOST_DOUBTS - 1 :] = [f"There are {len(doubts) - _MOST_DOUBTS + 1:,} more doubts."]
    outline = Outline(die, rows[0].low, rows[-1].high, len(rows), gaps, tuple(doubts))
    return RandomTable(replace(outline, label=label, combined=draft.combined), tuple(rows))


def _numbered(entries: Sequence[Entry], doubts: list[str]) -> list[tuple[Span, str]]:
    """Each span with its tidied text, in order. Rows without numbers are counted off."""
    written: list[tuple[Span, str]] = []
    for number, entry in enumerate(entries, start=1):
        text = _tidy(entry.text)
        written += [(span, text) for span in entry.spans or [Span(number, number)]]
    spans = _as_meant([span for span, _ in written])
    kept = []
    for span, (_, text) in zip(spans, written, strict=True):
        if span.low > span.high:
            doubts.append(f"{span.low}–{span.high} runs backwards, so {quoted(text)} is left out.")
        elif text:
            kept.append((span, text))
        else:
            doubts.append(f"{span_text(span.low, span.high)} has no text, and is left out.")
    return sorted(kept, key=lambda each: each[0].low)


def _tidy(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def _as_meant(spans: list[Span]) -> list[Span]:
    """The spans with a last 00 made 100, or with `1-1` to `6-6` made the digits of a d66."""
    if [(x.low, x.high) for x in spans] == [(a, b) for a in range(1, 7) for b in range(1, 7)]:
        return [Span(x.low * 10 + x.high, x.low * 10 + x.high) for x in spans]
    if len(spans) > 1 and spans[-1] == Span(0, 0) and 0 < spans[0].low <= spans[-2].low:
        top = 10 ** len(str(spans[-2].high))
        return [*spans[:-1], Span(top, top)]
    return spans


def _equal_die(rows: int, named: Die | None) -> tuple[Die, list[str]]:
    die = Die((rows,))
    if named is None or named == die or (named.sides, rows) == ((66,), 36):
        return die, []
    return die, [f"It says {named}, but has {rows:,} rows and no numbers, so each is as likely."]


def _closed(written: Sequence[tuple[Span, str]], die: Die) -> Iterator[Row]:
    """The rows, with each open end taken as far as its neighbour or the end of the die."""
    for index, (span, text) in enumerate(written):
        low, high = span.low, span.high
        if span.open_low:
            low = min(low, die.moved(written[index - 1][0].high, 1) if index else die.least)
        if span.open_high:
            is_last = index == len(written) - 1
            high = max(high, die.most if is_last else die.moved(written[index + 1][0].low, -1))
        yield Row(low, high, text)


def _without_overlaps(written: Iterator[Row], die: Die, doubts: list[str]) -> list[Row]:
    """The earlier row keeps what two rows share. Two with just the same numbers become one."""
    rows: list[Row] = []
    last_written = (0, -1)
    for row in written:
        if not rows or row.low > rows[-1].high:
            rows.append(row)
        elif (row.low, row.high) == last_written:
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text}\n{row.text}")
            if len(rows[-1].text) > MAX_ROW_LENGTH:
                raise too_long(rows[-1].text)
            doubts.append(f"{span_text(*last_written)} has more than one row: they come together.")
        elif row.high <= rows[-1].high:
            doubts.append(
                f"{span_text(row.low, row.high)} is within an earlier row, "
                f"so {quoted(row.text)} is left out."
            )
            continue
        else:
            before = rows[-1]
            rows.append(replace(row, low=die.moved(before.high, 1)))
            doubts.append(
                f"{span_text(before.low, before.high)} and {span_text(row.low, row.high)} overlap, "
                f"so I read the second as {span_text(rows[-1].low, row.high)}."
            )
        last_written = (row.low, row.high)
    return rows


def _check_limits(rows: Sequence[Row]) -> None:
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    for row in rows:
        if len(row.text) > MAX_ROW_LENGTH:
            raise too_long(row.text)
        # The roll on the table is one too.
        if most_rolls(row.text) + 1 > MAX_ROLLS:
            raise Refusal(
                f"A roll can take {MAX_ROLLS} rolls in all, and {quoted(row.text)} would take "
                "more. Take some dice or a [[name]] out of that row."
            )


def _gaps(rows: Sequence[Row], die: Die, doubts: list[str]) -> tuple[tuple[int, int], ...]:
    gaps = tuple(
        (die.moved(before.high, 1), die.moved(after.low, -1))
        for before, after in pairwise(rows)
        if die.moved(before.high, 1) < after.low
    )
    if not gaps:
        return ()
    covered = sum(die.position(row.high) - die.position(row.low) + 1 for row in rows)
    listed = ", ".join(span_text(*gap) for gap in gaps[:8]) + (" and more" if gaps[8:] else "")
    if covered * _SPARSEST < die.position(rows[-1].high) - die.position(rows[0].low) + 1:
        raise NotATable(f"Nearly every result has no row: {listed}. Check the rows' numbers.")
    doubts.insert(0, f"There is no row for {listed}, so that is rolled again.")
    return gaps

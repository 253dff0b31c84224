"""The log as a file of Markdown, CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable
from enum import Enum

from bot.cards import log
from bot.cards.card import File
from bot.cards.log import Names
from bot.cards.markdown import dotted
from bot.models.entries import Entry

# Files are made in memory, so a server that allows larger ones gets no more than this.
LARGEST_FILE = 10 * 2**20

_COLUMNS = (
    *("time", "kind", "visibility", "heading", "outcome", "detail"),
    *("person", "by_gm", "undone", "effect"),
)
# As in: -# **Total** `3d6` \[6 4 ~~1~~\]
_MARKUP = re.compile(
    r"""
    \\(?P<escaped>.)
    | ~~(?P<struck>.+?)~~
    | ^(?:-\#|\#{1,3}|>)[ ]    # small print, a heading or a quotation
    | `(?P<code>[^`\n]+)`      # where nothing is escaped
    | [*_`] | \|\|             # emphasis, or a spoiler
    """,
    re.VERBOSE | re.MULTILINE,
)
_WHOLE_NUMBER = re.compile(r"-[0-9]+")
_FORMULA_STARTS = ("=", "+", "-", "@")

Cell = str | int | bool | None


class Format(Enum):
    """The kinds of file that the log is exported as."""

    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"


def row(entry: Entry, names: Names | None = None) -> dict[str, Cell]:
    """An entry as plain values. It has no id, since a gap in those would show where a secret is."""
    values = (
        entry.time.isoformat(timespec="seconds"),
        entry.kind.value,
        entry.visibility.value,
        entry.heading,
        entry.outcome,
        _MARKUP.sub(_without_markup, entry.detail).replace("\xa0", " "),
        (names or {}).get(entry.user_id or 0, ""),
        entry.by_gm,
        entry.undone,
        entry.effect,
    )
    return dict(zip(_COLUMNS, values, strict=True))


def _without_markup(match: re.Match[str]) -> str:
    if match["struck"]:
        return f"({_MARKUP.sub(_without_markup, match['struck'])})"
    return match["escaped"] or match["code"] or ""


def json_file(name: str, document: object) -> File:
    return File(name, json.dumps(document, ensure_ascii=False, indent=2).encode())


class LogWriter:
    """Builds a log file from its newest entry backwards, until it holds as much as will fit."""

    def __init__(self, kind: Format, most_bytes: float = float("inf")) -> None:
        self._kind = kind
        self._name, self._start, self._separator, self._end = {
            Format.MARKDOWN: ("log.md", b"# Stardelve log\n\n", b"\n\n", b"\n"),
            Format.JSON: ("log.json", b"[\n", b",\n", b"\n]\n"),
            # The byte order mark tells Excel that this is UTF-8.
            Format.CSV: ("log.csv", _csv_line(_COLUMNS).encode("utf-8-sig"), b"", b""),
        }[kind]
        self._room = most_bytes - len(self._start) - len(self._end)
        self._newest_first: list[bytes] = []

    def __len__(self) -> int:
        return len(self._newest_first)

    def add_older(self, newest_first: Iterable[Entry], names: Names) -> bool:
        """Add entries before those already added. Returns whether they all fitted."""
        for entry in newest_first:
            data = self._text(entry, names).encode()
            self._room -= len(data) + len(self._separator)
            if self._room < 0:
                return False
            self._newest_first.append(data)
        return True

    def file(self) -> File:
        """The file, with its oldest entry first."""
        entries = self._separator.join(reversed(self._newest_first))
        return File(self._name, b"".join((self._start, entries, self._end)))

    def _text(self, entry: Entry, names: Names) -> str:
        if self._kind is Format.JSON:
            return json.dumps(row(entry, names), ensure_ascii=False)
        if self._kind is Format.CSV:
            return _csv_line(map(spreadsheet_cell, row(entry, names).values()))
        when = f"{entry.time:%Y-%m-%d %H:%M} UTC, {entry.visibility.value}"
        return f"{dotted(when, log.person(entry, names))}\n{log.entry(entry)}".replace("\n", "  \n")


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def spreadsheet_cell(value: Cell) -> str:
    """A value written so that a spreadsheet reads a number as a number, and no formula."""
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else str(value).replace("−", "-")
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) and not _WHOLE_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text

"""The text and the tables of an HTML page.

Beautiful Soup, on the standard parser or on lxml, is a hundred times slower when tags are left
open. Tables need no tree, so the tags are only scanned, once.
"""

import re
from collections.abc import Iterator
from html import unescape

from bot.readers.tables.drafts import MOST_CELLS, Grid, too_many_cells

_TAG = re.compile(
    r"""
    <!-- .*? (?: --> | \Z )
    | < (?P<hidden> script | style | title ) \b .*? (?: </ (?P=hidden) > | \Z )
    | < [!?] [^<>]*+ >
    | < (?P<name> /? [a-z] [\w:-]*+ ) (?P<attributes> (?: [^<>"]++ | "[^"]*+" )*+ ) >
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = {"br", "p", "div", "li", "tr", "hr", "blockquote", "caption", *_HEADINGS}
_MARKS = {"li": "- ", **dict.fromkeys(_HEADINGS, "# ")}
_STRUCTURE = {"table", "caption", "tr", "td", "th", *_HEADINGS}
_MERGED = re.compile(r"""\b(col|row)span=["']?([2-9]|[1-9][0-9])\b""", re.IGNORECASE)


def _pieces(html: str) -> Iterator[tuple[str, str, str]]:
    """Each tag's name and attributes, with the text from there to the next tag."""
    # `unescape` fails on a character number with thousands of digits.
    html = re.sub(r"&(?=#[0-9]{9})", "&amp;", html)
    name, attributes, done = "", "", 0
    for tag in (*_TAG.finditer(html), None):
        gap = "\n" if name.lstrip("/") in _BREAKS else " " if name in ("td", "th") else ""
        yield name, attributes, gap + unescape(html[done : tag.start() if tag else None])
        if tag:
            name, attributes, done = (tag["name"] or "").lower(), tag["attributes"], tag.end()


def text(html: str, marked: bool = False) -> str:
    """The words, with a line for each paragraph. If `marked`, headings and items are Markdown's."""
    found, mark = [], ""
    for name, _, words in _pieces(html):
        mark = _MARKS.get(name, mark) if marked else ""
        found.append(f"\n{mark}{words.lstrip()}" if mark and words.strip() else words)
        mark = "" if words.strip() else mark
    return "".join(found)


def tables(html: str) -> list[Grid]:
    """The tables, each under its caption or the heading before it."""
    grids: list[Grid] = []
    heading, cells = "", 0
    # By column, the first row that its last cell does not reach down to.
    merged: dict[int, int] = {}
    for name, attributes, words in _elements(html):
        if name in _HEADINGS:
            heading = words.strip()[:200]
        elif name == "table":
            grids.append(Grid([[]], heading))
            merged = {}
        elif grids and name == "caption":
            grids[-1].title = words.strip()[:200]
        elif grids and name == "tr":
            grids[-1].rows.append([])
        elif grids and name in ("td", "th"):
            grids[-1].has_header |= name == "th"
            row, number = grids[-1].rows[-1], len(grids[-1].rows)
            cells -= len(row)
            while merged.get(len(row), 0) > number:
                row.append("")
            extent = {kind.lower(): int(size) for kind, size in _MERGED.findall(attributes)}
            for cell in [words, *[""] * (extent.get("col", 1) - 1)]:
                merged[len(row)] = number + extent.get("row", 1)
                row.append(cell)
            if (cells := cells + len(row)) > MOST_CELLS:
                raise too_many_cells()
    return grids


def _elements(html: str) -> Iterator[tuple[str, str, str]]:
    """As `_pieces`, for only the tags that shape a table. Any such tag ends the one before it."""
    name, attributes, words = "", "", [""]
    for piece in _pieces(html):
        if piece[0].lstrip("/") in _STRUCTURE:
            yield name, attributes, "".join(words)
            name, attributes, words = piece[0], piece[1], []
        words.append(piece[2])
    yield name, attributes, "".join(words)

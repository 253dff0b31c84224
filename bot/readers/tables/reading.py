"""Reading whatever a GM pasted or uploaded as one or more random tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.readers import workbooks
from bot.readers.files import decode
from bot.readers.tables import (
    foundry,
    grids,
    markup,
    numbered_lists,
    pages,
    plain_lists,
    spreadsheets,
)
from bot.readers.tables.drafts import Draft, Grid, NotATable, build, quoted, too_long, too_many_rows
from bot.readers.tables.spans import WORDS, follows
from rules.errors import Refusal
from rules.random_tables.table import MAX_BYTES, MAX_ROW_LENGTH, MAX_TABLES, RandomTable
from rules.text import counted, folded, one_line

ALL = "all"
"""The `column` that stands for every table in a file."""

MAX_UNZIPPED_MB = 8
_MOST_LINES = 60_000
_LONGEST_LINE = 25 * MAX_ROW_LENGTH
_MOST_ROWS_AT_ONCE = 50_000
_LONGEST_LABEL = 45
_WORD = re.compile(r"[^\W\d_]{2,}")
_PAGE = re.compile(r"\s*<(?:!doctype|\?xml|html|body|table|div|[uo]l|h[1-6]|p)\b", re.IGNORECASE)
_AS_A_LIST = "Put each row on a line, as in 1-2 Rats."
# What a line starts with in each format that is not read.
_OTHER_FORMATS = {
    r"results: *\n *- ": "YAML. Right-click the table in Foundry and choose Export Data.",
    r"!import-table": f"a Roll20 import script. {_AS_A_LIST}",
    r"[^\d|^\n]*[^\s|^]\^[0-9./]+ *$": f"a Perchance list, with weights after ^. {_AS_A_LIST}",
    r"output *\n[ \t]+\S": f"a Perchance generator. {_AS_A_LIST}",
    r"\{\|": "a wiki's source. Copy the table from the page itself.",
    r"\[table\b": "a forum's BBCode. Copy the table from the post itself.",
    r"\\begin\{": f"LaTeX. {_AS_A_LIST}",
}


def read_file(data: bytes, column: str = "") -> list[RandomTable]:
    """As `read`, for an uploaded file."""
    if len(data) > MAX_BYTES:
        raise Refusal("That file is over 2 MB. Split it up.")
    if workbooks.is_workbook(data):
        return _tables(_from_workbook(data), column)
    return read(decode(data), column)


def read(text: str, column: str = "") -> list[RandomTable]:
    """Every table that the text might mean, or just the one that `column` names."""
    return _tables(_whole_drafts(text), column)


def _whole_drafts(text: str) -> list[Draft]:
    return _joined([x for x in _drafts(_normalised(text)) if x.entries or x.refusal])


def _from_workbook(data: bytes) -> list[Draft]:
    """The drafts of each sheet. Where there are several, each has its sheet's name as a title."""
    sheets = workbooks.as_csv(data, MAX_UNZIPPED_MB)
    if len(sheets) == 1:
        return _whole_drafts(*sheets.values())
    drafts = []
    for name, text in sheets.items():
        try:
            drafts += [replace(x, title=name) for x in _whole_drafts(text)]
        except Refusal as error:
            drafts.append(Draft([], name, refusal=NotATable(str(error))))
    return drafts


def _tables(drafts: list[Draft], column: str) -> list[RandomTable]:
    if not any(x.entries[1:] or x.is_numbered or x.refusal for x in drafts):
        raise Refusal(f"I found no table in that. {_AS_A_LIST}")
    labelled = _chosen(dict(zip(_labels(drafts), drafts, strict=True)), column)
    if sum(not draft.combined for draft in labelled.values()) > MAX_TABLES:
        raise Refusal(f"That holds over {MAX_TABLES} tables. Name one in column, or split it up.")
    if len(labelled) == 1:
        return [build(draft, label) for label, draft in labelled.items()]
    if sum(len(draft.entries) for draft in labelled.values()) > _MOST_ROWS_AT_ONCE:
        raise Refusal(f"Those tables have over {_MOST_ROWS_AT_ONCE:,} rows. Name one in column.")
    return _each_built(labelled)


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
    text = re.sub(r"[\u200b\ufeff\x1a]|\x1b\[[0-9;]*m", "", text)
    return re.sub(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text)


def _drafts(text: str) -> list[Draft]:
    text = markup.unfenced(text)
    if (start := foundry.json_start(text)) is not None:
        return foundry.read(text, start)
    if text.count("\n") > _MOST_LINES:
        raise too_many_rows()
    for pattern, name in _OTHER_FORMATS.items():
        if re.search(rf"^[ \t]*+{pattern}", text, re.MULTILINE):
            raise Refusal(f"That is {name}")
    # Obsidian's Dice Roller wraps dice and the names of tables so.
    text = re.sub(r"`dice(?:[-+]\w*)?:([^`\n]{1,200})`", lambda match: match[1].strip(), text)
    if re.search(r"^1,1 ", text, re.MULTILINE) and re.search(r"^6,6 ", text, re.MULTILINE):
        text = re.sub(r"(?m)^([1-6]),(?=[1-6] )", r"\1", text)
    tables = []
    if _PAGE.match(text) and not markup.UNDER_A_HEADER.search(text):
        tables, text = pages.tables(text), pages.text(text, marked=True)
    drafts = _numbered_first([x for grid in tables for x in grids.read(grid)]) or _in_text(text)
    doubts = _unused(text, drafts)
    return [replace(draft, doubts=draft.doubts + doubts) for draft in drafts]


def _unused(text: str, drafts: Sequence[Draft]) -> list[str]:
    """A doubt for the lines with a word that is in no row, title or other doubt."""
    said = {
        x for draft in drafts for x in (draft.title, draft.column, draft.heading, *draft.doubts)
    }
    said.update(entry.text for draft in drafts for entry in draft.entries)
    known = {*WORDS, "sep", *_WORD.findall(" ".join(said).lower())}
    if "<table" in text.lower():
        text = pages.text(text)

    def is_unused(line: str) -> bool:
        return not re.match("#+ ", line) and not known.issuperset(_WORD.findall(line.lower()))

    # Markup has words of its own, but is slow to take out of every line.
    suspects = filter(is_unused, text.split("\n"))
    lines = list(filter(is_unused, (markup.from_markdown(x[:MAX_ROW_LENGTH]) for x in suspects)))
    if not lines:
        return []
    shown = ", ".join(map(quoted, lines[:2])) + (" and more" if lines[2:] else "")
    return [f"I did not use {counted(len(lines), 'line')}: {shown}."]


def _in_text(text: str) -> list[Draft]:
    if len(longest := max(text.split("\n"), key=len)) > _LONGEST_LINE:
        raise too_long(longest)
    tables, outside = markup.markdown_tables(text)
    if tables:
        return _from_markdown(tables, outside)
    if grid := spreadsheets.numbered(text):
        return grids.read(grid)
    lines = spreadsheets.single_column(text).split("\n")
    if drafts := _lists(lines):
        return drafts
    if grid := spreadsheets.unnumbered(text):
        return grids.read(grid)
    return plain_lists.read(lines)


def _lists(lines: Sequence[str]) -> list[Draft]:
    """The numbered lists, if there are any, and then the plain ones that a die heads."""
    plain: list[str] = []
    rest: list[str] = []
    for start, stop in pairwise([0, *sorted(plain_lists.die_headings(lines)), len(lines)]):
        section = lines[start:stop]
        is_plain = start and not any(re.match(r"\W*[0-9]", line) for line in section[1:])
        (plain if is_plain else rest).extend(section)
    numbered = numbered_lists.read(rest)
    return numbered + plain_lists.read(plain) if numbered else []


def _from_markdown(tables: Sequence[Grid], outside: str) -> list[Draft]:
    drafts = []
    for table in tables:
        rows = spreadsheets.glued(table, "|").rows
        table.rows = [[markup.from_markdown(cell.strip()) for cell in row] for row in rows]
        drafts += grids.read(table)
    # A short list beside a table is more likely its instructions.
    beside = numbered_lists.read(outside.split("\n"))
    return _numbered_first(drafts + [x for x in beside if x.named_die or len(x.entries) > 3])


def _numbered_first(drafts: list[Draft]) -> list[Draft]:
    """Only the numbered tables of a document, if it has any: the rest are statistics and such."""
    return [draft for draft in drafts if draft.is_numbered] or drafts


def _joined(drafts: list[Draft]) -> list[Draft]:
    """The drafts, with a table that goes on under a second header made whole."""
    whole: list[Draft] = []
    latest: dict[str, Draft] = {}
    for draft in drafts:
        earlier = latest.get(draft.column)
        if earlier and _goes_on(earlier, draft):
            earlier.entries += draft.entries
            earlier.doubts += draft.doubts
        else:
            whole.append(draft)
            latest[draft.column] = draft
    return whole


def _goes_on(earlier: Draft, later: Draft) -> bool:
    if not (earlier.is_numbered and later.is_numbered):
        return False
    last, first = earlier.entries[-1].spans[-1], later.entries[0].spans[0]
    return first.low > 3 and follows(last.high, first.low)


def _labels(drafts: Sequence[Draft]) -> list[str]:
    """A different short name for each draft, from as much of its title and column as it needs."""
    titles = Counter(draft.title for draft in drafts)
    labels: list[str] = []
    taken: set[str] = set()
    for number, draft in enumerate(drafts, start=1):
        title = one_line(draft.title).strip("#: ") if len(titles) > 1 else ""
        column = one_line(draft.column) if titles[draft.title] > 1 or not title else ""
        column = column[:_LONGEST_LABEL]
        label = f"{title[: max(_LONGEST_LABEL - len(column) - 1, 0)]} {column}".strip()
        label = label or f"Table {number}"
        while folded(label) in taken:
            label = f"{label[: _LONGEST_LABEL - 8]} ({number})"
            number += 1
        labels.append(label)
        taken.add(folded(label))
    return labels


def _chosen(labelled: dict[str, Draft], column: str) -> dict[str, Draft]:
    """The drafts that `column` means: by name, else by a word of the name, else by place."""
    wanted = folded(column)
    if not wanted:
        return labelled
    names = {label: folded(label) for label in labelled}
    found = [x for x in labelled if wanted == names[x]] or [
        label for label, x in labelled.items() if wanted in (folded(x.column), folded(x.title))
    ]
    if not found and wanted == ALL:
        found = [label for label, draft in labelled.items() if not draft.combined]
    for ending in (r"(?!\w)", "") if not wanted.isdigit() else (r"(?!\w)",):
        word = re.compile(rf"(?<!\w){re.escape(wanted)}{ending}")
        found = found or [x for x in labelled if word.search(names[x])]
    # Where the names are levels, a number that is none of them must not pass for a place.
    if not any(re.search("[0-9]", name) for name in names.values()):
        found = found or [x for n, x in enumerate(labelled, start=1) if wanted == str(n)]
    if not found:
        listed = "; ".join(list(labelled)[:15])
        raise Refusal(f"I found no column or table called {quoted(column)}. There is: {listed}.")
    return {label: labelled[label] for label in found}


def _each_built(labelled: dict[str, Draft]) -> list[RandomTable]:
    """The tables, less those that cannot be rolled on, of which the others then tell."""
    tables, refusals = [], {}
    for label, draft in labelled.items():
        if draft.combined and any(len(x.text) > MAX_ROW_LENGTH for x in draft.entries):
            continue
        try:
            tables.append(build(draft, label))
        except NotATable as error:
            refusals[label] = error
    if not tables:
        raise next(iter(refusals.values()), NotATable("Those rows are too long to show together."))
    doubts = tuple(f"I left out {quoted(x)}. {error}" for x, error in list(refusals.items())[:2])
    return [
        replace(x, outline=replace(x.outline, doubts=x.outline.doubts + doubts)) for x in tables
    ]

"""Reading Foundry VTT's exported roll tables, and a JSON list of rows."""

import json
import re
from dataclasses import replace
from typing import Any

from bot.readers.tables import pages
from bot.readers.tables.dice import FORMULA, named_die
from bot.readers.tables.drafts import Draft, Entry, NotATable, cannot_roll, quoted, too_many_rows
from bot.readers.tables.export import OPEN_ENDED
from bot.readers.tables.spans import Span
from rules.errors import Refusal
from rules.random_tables.table import MAX_ROWS

_LARGEST = 9_999_999
_ID = re.compile("[A-Za-z0-9]{16}")
# As in "@UUID[Actor.x1]{Goblin}" and "&Reference[prone]".
_LINK = re.compile(
    r"""
    [@&] (?P<kind> UUID | Compendium | Actor | Item | JournalEntry | RollTable | Embed | Reference )
    \[ (?P<target> [^\]\n]{1,300} ) \]
    (?: \{ (?P<label> [^}\n]{0,300} ) \} )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_TABLE = (
    "That JSON is not a Foundry roll table: it has no results. "
    "Right-click the table in Foundry and choose Export Data."
)


def json_start(text: str) -> int | None:
    """Where the text's JSON starts, after any comment lines. `[1] Rats` is not JSON."""
    match = re.match(r"""\s*(?:(?://|#).*\n\s*){0,20}(?=\{\s*["}]|\[\s*[{"])""", text)
    return match.end() if match else None


def read(text: str, start: int) -> list[Draft]:
    """A draft for each table: one export, a list of them, or a pack with one on each line."""
    documents = _documents(text, start)
    if documents and all(isinstance(each, str) for each in documents):
        return [Draft([Entry((), each) for each in documents if each.strip()])]
    tables = [x for x in documents if isinstance(x, dict) and isinstance(x.get("results"), list)]
    if not tables:
        raise Refusal(_NOT_A_TABLE)
    return list(map(_draft, tables))


def _documents(text: str, position: int) -> list[Any]:
    found: list[Any] = []
    decoder, space = json.JSONDecoder(strict=False), re.compile(r"\s*")
    try:
        while position < len(text):
            document, end = decoder.raw_decode(text, position)
            # Our own /privacy export keeps its tables under this key.
            if isinstance(document, dict) and isinstance(document.get("tables"), list):
                document = document["tables"]
            found += document if isinstance(document, list) else [document]
            position = next(space.finditer(text, end)).end()
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON is broken at line {error.lineno}, column {error.colno}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal(_NOT_A_TABLE) from None
    return found


def _draft(table: dict[str, Any]) -> Draft:
    results = table["results"]
    if len(results) > MAX_ROWS:
        raise too_many_rows()
    title, flags = _string(table, "name"), table.get("flags")
    if (
        isinstance(flags, dict)
        and isinstance(ose := flags.get("ose"), dict)
        and ose.get("treasure")
    ):
        refusal = NotATable(
            f"{quoted(title)} is an Old-School Essentials treasure table, where each row has its "
            "own chance. I roll only tables where one row comes up."
        )
        return Draft([], title, refusal=refusal)
    # A term such as "+ @level" is the roller's modifier.
    formula = re.sub(r"[\s()]|[-+]\s*@[\w.]+", "", _string(table, "formula"))
    formula = re.sub(r"^(?:1?d6\*10|10\*1?d6)\+1?d6$", "d66", formula)
    if formula and not FORMULA.fullmatch(formula):
        return Draft([], title, refusal=cannot_roll(formula))
    if all(isinstance(x, str) and not _ID.fullmatch(x) for x in results):
        return Draft([Entry((), x) for x in results if x.strip()], title, "", named_die(formula))
    if not all(isinstance(result, dict) for result in results):
        raise Refusal(
            "That is a Foundry pack's source, whose results are only ids. "
            "Right-click the table in Foundry and choose Export Data."
        )
    spans = [_range(result) for result in results]
    if not any(spans):
        spans = _by_weight(results)
    entries = []
    for number, (span, result) in enumerate(zip(spans, results, strict=True), start=1):
        if span is None:
            raise Refusal(f"Result {number} has no range of two whole numbers. Export it again.")
        entries.append(Entry((span,), _words(result)))
    if entries and flags == OPEN_ENDED:
        entries[0].spans = (replace(entries[0].spans[0], open_low=True),)
        entries[-1].spans = (replace(entries[-1].spans[0], open_high=True),)
    return Draft(entries, title, named_die=named_die(formula))


def _whole(value: object) -> int | None:
    digits = re.fullmatch(r"(-?[0-9]{1,7})(?:\.0)?", str(value).strip())
    return int(digits[1]) if digits else None


def _range(result: dict[str, Any]) -> Span | None:
    ends = result.get("range")
    if not isinstance(ends, list) or len(ends) != 2:
        return None
    low, high = map(_whole, ends)
    return None if low is None or high is None else Span(low, high)


def _by_weight(results: list[dict[str, Any]]) -> list[Span | None]:
    spans: list[Span | None] = []
    top = 0
    for result in results:
        weight = _whole(result.get("weight")) or 0
        spans.append(Span(top + 1, top + weight) if 0 < weight <= _LARGEST - top else None)
        top += weight
    return spans


def _string(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    return str(value) if isinstance(value, str | int | float) else ""


def _words(result: dict[str, Any]) -> str:
    """A result's text: `text` until Foundry 12, and `name` and `description` from 13."""
    name = _unlinked(_string(result, "name")).strip()
    description = _string(result, "description") or _string(result, "text")
    description = _unlinked(pages.text(description)).strip()
    target = "".join(_string(result, x) for x in ("documentUuid", "documentCollection"))
    if "RollTable" in target and (name or description):
        # Foundry rolls on a table that is itself a result.
        return f"[[{name or description}]]"
    if name and description and not description.startswith(name):
        return f"{name}: {description}"
    return description or name


def _unlinked(text: str) -> str:
    """The text with each link's label, or else the last part of its target, in its place."""
    return _LINK.sub(lambda link: link["label"] or link["target"].rpartition(".")[2], text)

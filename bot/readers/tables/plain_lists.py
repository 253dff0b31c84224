"""Reading a list whose rows do not start with numbers, and the title of any list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.readers.tables.dice import FORMULA, named_die, odd_die
from bot.readers.tables.drafts import Draft, Entry, quoted
from bot.readers.tables.markup import from_markdown
from bot.readers.tables.spans import follows, read_spans
from rules.random_tables.table import Die
from rules.text import folded

BULLET = r"(?: [-*+] \s | [•◦▪·] ) \s*"
BULLETED = re.compile(rf"\s* {BULLET}", re.VERBOSE)
HEADING = re.compile(r"#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?")
# As in "d6", "d3 Behind it" and "Smells (d2)".
DIE_HEADING = re.compile(r"1?[dD][0-9]{1,4}(?::? .{0,70})?|\D.{0,70}\(1?[dD][0-9]{1,4}\):?")
RULE = re.compile(r"\s*([-=_*])(?: ?\1){2,}\s*")
_HEADER_WORDS = {"result", "results", "name", "names", "entry", "item", "text", "description"}


def read(lines: Sequence[str]) -> list[Draft]:
    """A draft for the lines under each heading. Rows with no numbers are all as likely."""
    sections: list[tuple[list[str], list[str]]] = [([], [])]
    starts = die_headings(lines)
    for index, line in enumerate(lines):
        if index in starts or re.match(r"#{1,6}\s", line):
            if any(map(str.strip, sections[-1][1])):
                sections.append(([], []))
            sections[-1][0].append(line.strip())
        elif not RULE.fullmatch(line):
            sections[-1][1].append(line)
    return [_plain(*section) for section in sections if any(map(str.strip, section[1]))]


def die_headings(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that name a die and start a table, unlike the row "d4 rats"."""
    texts = [(n, x.strip()) for n, x in enumerate(lines) if x.strip() and not RULE.fullmatch(x)]
    places = [place for place, (_, text) in enumerate(texts) if DIE_HEADING.fullmatch(text)]
    starts: set[int] = set()
    for place, following in pairwise([*places, len(texts)]):
        (index, text), rows = texts[place], following - place - 1
        stands_apart = bool(starts) or not place or not lines[index - 1].strip()
        is_titled = re.match(r"[dD][0-9]+(?::? [A-Z]|$)", text)
        signs = (stands_apart, bool(is_titled), named_die(text) == Die((rows,)))
        if rows > 1 and sum(signs) > 1:
            starts.add(index)
    return starts


def _plain(headings: list[str], body: list[str]) -> Draft:
    texts = [line.strip() for line in body if line.strip()]
    doubts: list[str] = []
    if sum(bool(BULLETED.match(line)) for line in texts) > 1:
        before, texts = _bullets(body)
        headings += before
    elif not headings and _is_title(texts, "\n".join(body).strip()):
        headings.append(texts.pop(0))
        if named_die(headings[0]) is None:
            doubts.append(f"I took {quoted(headings[0])} for a title.")
    if entries := _with_ranges_last(texts):
        return replace(titled(headings), entries=entries, doubts=doubts)
    if 2 * sum(bool(re.match(r"[0-9]+\b", text)) for text in texts) > len(texts):
        doubts.append("Its numbers are in no sequence, so I read them as part of equal rows.")
    entries = [Entry((), from_markdown(text)) for text in texts]
    return replace(titled(headings), entries=entries, doubts=doubts)


def _with_ranges_last(texts: Sequence[str]) -> list[Entry]:
    """The rows of a list such as "Rats 1-3", "Bats 4-6", or none if it is not one.

    The numbers must run on, unlike those of "Orcs 2-8", and have a range, unlike "Room 1".
    """
    entries = []
    for text in texts:
        words, _, last = text.rpartition(" ")
        if not (spans := read_spans(last)) or not (words := words.rstrip(" .:-–")):
            return []
        entries.append(Entry(spans, from_markdown(words)))
    runs_on = all(follows(a.spans[-1].high, b.spans[0].low) for a, b in pairwise(entries))
    has_range = any(span.low < span.high for entry in entries for span in entry.spans)
    return entries if len(entries) > 1 and runs_on and has_range else []


def _bullets(body: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines above a bulleted list, and its items."""
    before: list[str] = []
    items: list[list[str]] = []
    indent, is_open = None, False
    for line in body:
        bullet, depth = BULLETED.match(line), len(line) - len(line.lstrip())
        if bullet and (indent is None or depth <= indent):
            items.append([line[bullet.end() :]])
            indent, is_open = depth, True
        elif not line.strip():
            is_open = False
        elif not items:
            before.append(line.strip())
        elif is_open or depth:
            items[-1].append(line.strip())
    return before, [" ".join(item) for item in items]


def _is_title(texts: Sequence[str], body: str) -> bool:
    """Whether the first line of a plain list is its title, as "d100 Rumours" is."""
    first = texts[0]
    if len(texts) < 3 or len(first) > 80:
        return False
    if odd_die(first.split()[0]):
        return True
    if (formula := FORMULA.match(first)) and (die := named_die(first)):
        # "2d6 goblins" is a row, and more surely so among others like it.
        if first[formula.end() :].lstrip()[:1].islower() and any(map(FORMULA.match, texts[1:])):
            return False
        return die.sides == (len(texts) - 1,) or first[0] in "dD"
    stands_apart = body.count("\n\n") == 1 and body.startswith(f"{first}\n\n")
    is_bold = bool(HEADING.fullmatch(first)) and not HEADING.fullmatch(texts[1])
    return first.endswith(":") or folded(first) in _HEADER_WORDS or stands_apart or is_bold


def titled(before: Sequence[str]) -> Draft:
    """An empty draft with the title and the die that the lines above its rows give."""
    headings = [x[1] or x[2] for line in before if (x := HEADING.fullmatch(line))]
    nearest = [line for line in before[::-1] if len(line) <= 80]
    # "Pirates (d6)" is more of a title than the "d6 Result" beneath it.
    bracketed = [line for line in nearest[:2] if line.endswith(")") and named_die(line)]
    titles = [*headings[::-1], *bracketed, *nearest]
    stating = next((x for x in titles[:4] if named_die(x) or odd_die(x)), "")
    title = from_markdown(titles[0]) if titles else ""
    return Draft(
        [],
        title,
        named_die=named_die(stating),
        heading=" ".join([stating, *nearest[:1]]) if bracketed else stating,
    )

"""Reading numbered lists, whose rows may wrap or stand side by side, as they do in a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.readers.tables.dice import FORMULA
from bot.readers.tables.drafts import Draft, Entry, quoted
from bot.readers.tables.markup import from_markdown
from bot.readers.tables.plain_lists import BULLET, BULLETED, DIE_HEADING, HEADING, RULE, titled
from bot.readers.tables.spans import SPANS, Span, follows, read_spans
from rules.random_tables.table import span_text
from rules.text import plain_signs

_START = rf"(?P<indent> \s* ) (?P<heading> \#{{1,6}} \s* )? (?: {BULLET} )? (?P<bold> [*_]{{0,2}} )"
# A web page's cells may be copied with nothing between them, as in "1Rats".
_END = r"""[*_]{0,2}
    (?P<separator> %? \s* (?: \.?\) | [.:\]|,;=] | -+ ) | %? \s | $ | (?= (?-i: [A-Z][a-z] ) ) )"""
# As in "1-10 Rats", "1. Rats", "6:Goblin(2d4)", "**3** - Rats" and "## 11. Acrobat".
_NUMBERED = re.compile(rf"{_START} [(\[]? (?P<spans> {SPANS} ) {_END}", re.VERBOSE | re.IGNORECASE)
_ONE_NUMBER = re.compile(rf"{_START} (?P<spans> [0-9]{{1,7}} ) {_END}", re.VERBOSE)


@dataclass(frozen=True, slots=True)
class _Numbered:
    """A line that starts with a number. It may be a row, or the wrapped text of one."""

    index: int
    spans: tuple[Span, ...]
    text: str
    separator: str
    indent: int
    is_heading: bool

    @property
    def low(self) -> int:
        return self.spans[0].low

    @property
    def high(self) -> int:
        return self.spans[-1].high


def read(lines: Sequence[str]) -> list[Draft]:
    """A draft for each run of numbered rows, or none if the numbers are only part of the text."""
    found = _numbered_lines(lines)
    if not found:
        return []
    rows, doubtful = _rows_among(found)
    if not _is_numbering(rows, sum(bool(line.strip()) for line in lines)):
        return []
    runs = _runs(rows)
    starts = [0] + [_title_start(lines, a[-1], b[0].index) for a, b in pairwise(runs)]
    return [
        _draft(lines, run, range(start, stop), doubtful)
        for run, start, stop in zip(runs, starts, [*starts[1:], len(lines)], strict=True)
    ]


def _parsed(index: int, line: str, pattern: re.Pattern[str] = _NUMBERED) -> _Numbered | None:
    match = pattern.match(plain_signs(line[:200]))
    if not match or not (spans := read_spans(match["spans"])):
        return None
    text, bold = line[match.end() :], match["bold"]
    if bold and bold not in match[0][match.end("spans") :]:
        # The emphasis closes after the separator, as in "**1.** Rats", or later in the text.
        text = text.removeprefix(bold) if text.startswith(bold) else bold + text.lstrip()
    separator, indent = match["separator"].strip(" \t%"), len(match["indent"].expandtabs(4))
    return _Numbered(index, spans, text.strip(), separator, indent, bool(match["heading"]))


def _numbered_lines(lines: Sequence[str]) -> list[_Numbered]:
    found = [x for index, line in enumerate(lines) if (x := _parsed(index, line))]
    headings = [x for x in found if x.is_heading]
    others = [x for x in found if not x.is_heading]
    # Numbered headings are the rows, unless each is the title of a numbered list.
    found = headings if len(headings) > max(sum(x.low == 1 for x in others), 1) else others
    if not found:
        return headings
    usual = Counter(x.separator for x in found).most_common(1)[0][0]
    is_spaced = any(f" {usual} " in plain_signs(lines[x.index]) for x in found if x.separator)
    for place, line in enumerate(found):
        # Among rows such as "1 - Rats", the line "2 - 3 orcs" is not a range, but "2-3 Orcs" is.
        is_alike = not is_spaced or f" {usual} " in plain_signs(lines[line.index])
        is_misread = usual in ("-", ",") and not line.separator and is_alike
        if is_misread and (single := _parsed(line.index, lines[line.index], _ONE_NUMBER)):
            found[place] = single if single.separator == usual else line
    # "6- Miss" means 6 or less, unless every row has a dash after its number.
    place, lowest = min(enumerate(found), key=lambda each: each[1].low)
    if lowest.separator == "-" != usual and lowest.low > 1:
        spans = (replace(lowest.spans[0], open_low=True), *lowest.spans[1:])
        found[place] = replace(lowest, spans=spans, separator=usual)
    return found


def _rows_among(found: Sequence[_Numbered]) -> tuple[list[_Numbered], set[int]]:
    """The lines that are rows, and the indexes of those that look like rows but are not."""
    separator = Counter(x.separator for x in found).most_common(1)[0][0]
    is_capitalised = 2 * sum(x.text[:1].islower() for x in found) < len(found)
    uses = Counter(x.low for x in found)

    def is_odd(line: _Numbered) -> bool:
        return line.separator != separator or (is_capitalised and line.text[:1].islower())

    rows: list[_Numbered] = []
    doubtful: set[int] = set()
    for place, line in enumerate(found):
        ahead = found[place + 1 : place + 4]
        leads_on = bool(ahead) and follows(line.high, ahead[0].low)
        if not rows:
            is_row = leads_on or not is_odd(line)
        elif line.indent >= rows[-1].indent + 2:
            is_row = follows(rows[-1].high, line.low) and found[place - 1] is rows[-1]
        elif follows(rows[-1].high, line.low):
            is_row = not (is_odd(line) and any(x.low == line.low for x in ahead))
        elif is_odd(line):
            is_row = leads_on and not any(follows(rows[-1].high, x.low) for x in ahead)
        else:
            interrupts = bool(ahead) and follows(rows[-1].high, ahead[0].low) and not line.separator
            is_row = not interrupts or (uses[line.low] == 1 and line.high <= found[-1].high)
        if is_row:
            rows.append(line)
        elif rows and line.indent < rows[-1].indent + 2:
            doubtful.add(line.index)
    return rows, doubtful


def _is_numbering(rows: Sequence[_Numbered], line_count: int) -> bool:
    """Whether the numbers count the rows, unlike those of "3 goblins" in a plain list."""
    if len(rows) < 2:
        return bool(rows) and rows[0].low == 1 and line_count <= 2
    links = sum(follows(a.high, b.low) or follows(b.high, a.low) for a, b in pairwise(rows))
    is_marked = all(x.separator or x.low < x.high for x in rows)
    starts_low = min(x.low for x in rows) <= 1 or any(x.spans[0].open_low for x in rows)
    if len(rows) >= line_count - 1 and len({x.low for x in rows}) == len(rows) and starts_low:
        return True
    is_sequence = 2 * links >= len(rows) - 1
    return is_marked or (is_sequence and (starts_low or links > 2 or len(rows) >= line_count - 1))


def _runs(rows: Sequence[_Numbered]) -> list[list[_Numbered]]:
    """The rows of each table: a new one begins where the numbers start again."""
    runs = [[rows[0]]]
    for place, (before, row) in enumerate(pairwise(rows), start=2):
        leads_on = any(follows(row.high, x.low) for x in rows[place : place + 1])
        is_apart = row.index > before.index + 1 and row.low in (1, 2, 3, 11, 111)
        starts_again = row.low <= runs[-1][0].low or is_apart
        if row.low < before.low and leads_on and starts_again and not follows(before.high, row.low):
            runs.append([])
        runs[-1].append(row)
    return runs


def _title_start(lines: Sequence[str], last_row: _Numbered, next_row: int) -> int:
    """Where the text before one table's first row stops being part of the table above."""
    between = range(last_row.index + 1, next_row)
    # A number that stands alone has its text on a later line.
    own = next((x for x in between if lines[x].strip() and not last_row.text), last_row.index)
    for index in range(own + 1, next_row):
        line = lines[index].strip()
        is_last = index == next_row - 1 and not line[:1].islower()
        if (
            not line
            or is_last
            or HEADING.fullmatch(line)
            or FORMULA.match(line)
            or DIE_HEADING.fullmatch(line)
        ):
            return index
    return next_row


def _draft(
    lines: Sequence[str], rows: Sequence[_Numbered], extent: range, doubtful: set[int]
) -> Draft:
    draft = titled([x.strip() for x in lines[extent.start : rows[0].index] if x.strip()])
    stops = [*(row.index for row in rows[1:]), extent.stop]
    bodies = [list(lines[row.index + 1 : stop]) for row, stop in zip(rows, stops, strict=True)]
    # Text after a blank line is the last row's only if other rows have paragraphs too.
    if not any(any(_after_blank(body)) for body in bodies[:-1]):
        del bodies[-1][len(bodies[-1]) - len(_after_blank(bodies[-1])) :]
    tail = "".join(bodies[-1][:1]).strip()
    if tail[:1].isupper() and len(rows) > 1 and not any(any(body) for body in bodies[:-1]):
        draft.doubts.append(f"{quoted(tail)} has no number, so it joins the last row.")
    for row, body in zip(rows, bodies, strict=True):
        choice = _as_choice(row, body)
        text = f"{_unwrapped(row, []).rstrip(':')}: {choice}" if choice else _unwrapped(row, body)
        draft.entries.append(Entry(row.spans, text))
    draft.doubts += [
        f"{quoted(lines[index])} is out of sequence, so it joins the row above."
        for index in range(rows[0].index, rows[-1].index + len(bodies[-1]) + 1)
        if index in doubtful
    ]
    if _may_be_columns([lines[rows[0].index - 1], *(lines[row.index] for row in rows)]):
        draft.doubts.append("If those are several columns, put commas or tabs between them.")
    draft.entries = _unfolded(draft.entries)
    if len(rows) > 1 and all(row.spans == (Span(1, 1),) for row in rows):
        # Markdown lets every item of a list be numbered 1.
        draft.entries = [Entry((), entry.text) for entry in draft.entries]
    return draft


def _as_choice(row: _Numbered, body: Sequence[str]) -> str:
    """A list that is indented under a row and numbered from 1, as in {1: Rats|2: Bats}."""
    lines = [_parsed(0, line) for line in body if line.strip()]
    inner = [
        x for x in lines if x and x.indent >= row.indent + 2 and re.fullmatch("[^{}|]+", x.text)
    ]
    is_run = len(inner) == len(lines) > 1 and all(a.high + 1 == b.low for a, b in pairwise(inner))
    if not (is_run and row.text and inner[0].low == 1 and inner[-1].high <= 100):
        return ""
    each = (f"{plain_signs(span_text(x.low, x.high))}: {from_markdown(x.text)}" for x in inner)
    return f"{{{'|'.join(each)}}}"


def _may_be_columns(lines: Sequence[str]) -> bool:
    """Whether a header that starts with a die, and each row, has the same number of words."""
    header, *rows = [line.split() for line in lines]
    is_even = all(len(row) == len(header) > 2 for row in rows)
    return is_even and bool(FORMULA.fullmatch(header[0])) and not any(x[2].islower() for x in rows)


def _after_blank(body: Sequence[str]) -> list[str]:
    body = [line.strip() for line in body]
    return body[body.index("") :] if "" in body else []


def _unwrapped(row: _Numbered, body: Sequence[str]) -> str:
    """A row's lines as one text. Paragraphs and bullets keep a line of their own."""
    pieces, starts_a_line = [row.text], row.is_heading
    for line in body:
        if not line.strip() or RULE.fullmatch(line):
            starts_a_line = True
            continue
        if starts_a_line or BULLETED.match(line):
            pieces.append("\n")
        elif not re.search(r"[^\W\d]-$", pieces[-1]):
            pieces.append(" ")
        pieces.append(re.sub(r"^#+ ", "", line.strip()))
        starts_a_line = False
    return from_markdown("".join(pieces))


def _unfolded(entries: list[Entry]) -> list[Entry]:
    """The rows, with those that a PDF set beside them, as in "1 Rats 4 Orcs", taken out."""
    done: list[Entry] = []
    while len(done) < 1000:
        left, right, last = [], [], entries[-1].spans[-1].high
        for entry in entries:
            if split := _split_at_next(entry, last, needs_mark=len(entries) < 3):
                left.append(split[0])
                right.append(split[1])
                last = split[1].spans[-1].high
            elif entry is entries[-1] and len(right) > 1:
                left.append(entry)
            else:
                return done + entries
        done, entries = done + left, right
    return done + entries


def _split_at_next(entry: Entry, last: int, needs_mark: bool) -> tuple[Entry, Entry] | None:
    for space in re.finditer(r"\s(?=[0-9])", entry.text):
        rest = _parsed(0, entry.text[space.end() :])
        if not rest or not rest.text or not follows(last, rest.low):
            continue
        if rest.separator in (".", ")", ":") or not (needs_mark or rest.text[0].islower()):
            return Entry(entry.spans, entry.text[: space.start()]), Entry(rest.spans, rest.text)
    return None

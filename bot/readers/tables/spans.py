"""Reading the numbers that head a row, such as `7`, `91–00`, `11,12` and `2 or less`."""

import re
from dataclasses import dataclass

from rules.text import plain_signs

_NUMBER = r"-?(?:[0-9]{1,2},[0-9]{3}(?![0-9,])|[0-9]{1,7})"
# As in "7", "01-05", "3 to 8", "10+", "2 or less" and "<3".
_SPAN = rf"""
    (?: (?P<sign> [<>]=? | [≤≥] | up\ to ) \ ? )?
    (?P<low> {_NUMBER} )
    (?: \ ? (?: --? | \.\.\.? | ~ | to ) \ ? (?P<high> {_NUMBER} ) )?
    (?:
        (?P<or_more> \ ?\+ | \ (?:or|and|&)\ (?:more|higher|greater|above|over|up) \b )
        | (?P<or_less> \ (?:or|and|&)\ (?:less|lower|fewer|below|under) \b )
    )?
"""
_ONE_SPAN = re.compile(_SPAN, re.VERBOSE | re.IGNORECASE)
_UNNAMED = re.sub(r"\(\?P<\w+>", "(?:", _SPAN)
SPANS = rf"{_UNNAMED} (?: \ ? (?: , | / | & | or ) \ ? {_UNNAMED} ){{0,20}}"
"""A verbose pattern for one or more spans, as in "11, 12"."""

_WHOLE_CELL = re.compile(
    rf"[(\[']? (?P<spans> {SPANS} ) (?P<or_less> - )? (?: \.0+ | [.):%\]] )? \**",
    re.VERBOSE | re.IGNORECASE,
)
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?0*[0-6]")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A spreadsheet turns the range 1-2 into a date, and shows it as "2-Jan", "01-Feb" or "Jan-02".
_DATE = re.compile(r"(?P<day>[0-9]{1,2})-(?P<month>[a-z]{3})|(?P<month2>[a-z]{3})-(?P<day2>\d\d?)")
WORDS = frozenset([*re.findall("[a-z]+", _UNNAMED), *_MONTHS])
"""The words that a row's numbers may be written with."""


@dataclass(frozen=True, slots=True)
class Span:
    """The results from `low` to `high`. An open end takes in all beyond it as well."""

    low: int
    high: int
    open_low: bool = False
    open_high: bool = False


def read_spans(cell: str) -> tuple[Span, ...]:
    """The spans in a cell that holds nothing else, or none. Neighbours become one span."""
    if len(cell) > 100:
        return ()
    cell = plain_signs(cell).strip()
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        cell = str(int(float(cell)))
    whole = _WHOLE_CELL.fullmatch(cell)
    if not whole:
        return _undated(cell)
    spans: list[Span] = []
    for match in _ONE_SPAN.finditer(whole["spans"]):
        span = _span(match, or_less=bool(whole["or_less"]))
        if spans and span.low == span.high == 0 and str(spans[-1].high).strip("9") == "":
            span = Span(spans[-1].high + 1, spans[-1].high + 1)
        if spans and spans[-1].high + 1 == span.low:
            before = spans.pop()
            span = Span(before.low, span.high, before.open_low, span.open_high)
        spans.append(span)
    return tuple(spans)


def follows(before: int, number: int) -> bool:
    """Whether `number` is the result after `before`, on an ordinary die or on one like d66."""
    if number == before + 1 or (number == 0 and str(before).strip("9") == ""):
        return True
    for last in "468":
        stem = str(before).rstrip(last)
        if before > 10 and stem and str(number) == str(int(stem) + 1).ljust(len(str(before)), "1"):
            return True
    return False


def _span(match: re.Match[str], or_less: bool) -> Span:
    low = int(match["low"].replace(",", ""))
    high = int(match["high"].replace(",", "")) if match["high"] else low
    if high == 0 < low:
        # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
        high = 10 ** len(str(low))
    sign = (match["sign"] or "").lower()
    if sign in ("<", ">"):
        low = high = low - 1 if sign == "<" else low + 1
    return Span(
        low,
        high,
        open_low=or_less or bool(match["or_less"]) or sign in ("<", "<=", "≤", "up to"),
        open_high=bool(match["or_more"]) or sign in (">", ">=", "≥"),
    )


def _undated(cell: str) -> tuple[Span, ...]:
    """The range that a date was made from. Whichever part became the month, the less is first."""
    date = _DATE.fullmatch(cell.lower())
    if not date or (month := date["month"] or date["month2"]) not in _MONTHS:
        return ()
    ends = (_MONTHS.index(month) + 1, int(date["day"] or date["day2"]))
    return (Span(min(ends), max(ends)),)

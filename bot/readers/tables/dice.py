"""Working out a table's die from its rows, and comparing it with the one that the file names."""

import re
from collections.abc import Sequence
from math import prod

from bot.readers.tables.spans import Span
from rules.random_tables.table import Die
from rules.text import minus, plain_signs

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 30, 100)
_POOL = r"(?: [0-9]{0,2} d (?: [0-9]{1,7} | % ) | [1-9] d )"
# As in "d100", "2D", "1d8+1d12" and "1d6+1".
FORMULA = re.compile(
    rf"""
    (?<! \w )
    (?P<pools> {_POOL} (?: \ ?\+\ ? {_POOL} ){{0,3}} )
    (?P<offset> [-+] [0-9]{{1,7}} )?
    (?! \w )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# As in "4dF", "2d6kh", "4d6dl1", "1d6!" and "1d8-1d4", but not "Roll 1d6!".
_ODD = re.compile(
    r"""
    (?<! \w )
    (?: [0-9]{1,2} dF
    | [0-9]{0,2} d [0-9]{1,3} (?: (?: k[hl]? | d[hl] ) [0-9]? | -[0-9]?d[0-9]+ )
    | (?<! \w\  ) [0-9]{0,2} d [0-9]{1,3} !
    )
    (?! \w )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def odd_die(text: str) -> str:
    """The first dice that a heading names, if they are not simply added up."""
    text = plain_signs(text)
    match = _ODD.search(text)
    return match[0] if match and not FORMULA.search(text, 0, match.start()) else ""


def named_die(text: str) -> Die | None:
    """The first die that a heading or a formula names. `d66` is taken as one die here."""
    match = FORMULA.search(plain_signs(text))
    if not match:
        return None
    sides: list[int] = []
    for pool in match["pools"].lower().split("+"):
        count, _, size = pool.strip().partition("d")
        sides += [100 if size in ("%", "00") else int(size or 6)] * int(count or 1)
    return Die(tuple(sides), offset=int(match["offset"] or 0)) if sides and all(sides) else None


def die_for(spans: Sequence[Span], named: Die | None) -> tuple[Die, list[str]]:
    """The die that the rows are for, and any doubts about it."""
    first, last = min(spans, key=lambda x: x.low), max(spans, key=lambda x: x.high)
    rows = Span(first.low, last.high, first.open_low, last.open_high)
    digits = _digit_die(spans, rows, named)
    if named and not digits and _stands(named, rows):
        doubts = []
        if first.high < named.least or last.low > named.most:
            doubts.append(f"Some rows are beyond {named}, and come up only with a modifier.")
        if not _covers(rows, named):
            doubts.append(f"The rows stop short of {named}'s ends, which give the nearest row.")
        return named, doubts
    die, is_sure = (digits, True) if digits else _summed_die(rows, named)
    extent = f"{minus(rows.low)} to {minus(rows.high)}"
    if named and not _is_named(die, named):
        said = f"d{named.most}" if named == Die((named.most,)) else named
        return die, [f"It says {said}, but the rows run from {extent}, so I use {die}."]
    if is_sure or named:
        return die, []
    return die, [
        f"No die is named, and the rows run from {extent}, so I use {die}. "
        "To change that, name the die in a first line."
    ]


def _stands(named: Die, rows: Span) -> bool:
    """Whether a stated die outranks the one that the rows suggest."""
    if _agrees(named, rows):
        return True
    is_ordinary = rows.low == 1 and rows.high in _COMMON_SIDES
    if len(named.sides) == 1:
        # One die too large for its rows would only be rolled again, and 1 to 20 is no guess.
        return _covers(rows, named) and not is_ordinary
    # Over rows from 1 to 100, "2d10" is percentile dice. Over 1 to 6, "2d6" is how many times.
    is_counted_off = rows.low in (0, 1) and rows.high - rows.low + 1 == prod(named.sides)
    is_other = is_counted_off or (is_ordinary and rows.high < named.most)
    return not is_other and rows.low <= named.most and rows.high >= named.least


def _covers(rows: Span, die: Die) -> bool:
    return (rows.open_low or rows.low <= die.least) and (rows.open_high or rows.high >= die.most)


def _agrees(named: Die, rows: Span) -> bool:
    fits_below = rows.low == named.least or (rows.open_low and rows.low <= named.most)
    fits_above = rows.high == named.most or (rows.open_high and rows.high >= named.least)
    return fits_below and fits_above


def _is_named(die: Die, named: Die) -> bool:
    """Whether `named` is a way to write `die`: d66 or 2d6 for digits, and d100 for 00 to 99."""
    if die.digits:
        return named in (Die((die.most,)), Die(die.sides))
    return die.least == 0 and named == Die(die.sides) and die.most in (9, 99, 999, 9999)


def _digit_die(spans: Sequence[Span], rows: Span, named: Die | None) -> Die | None:
    """A die such as d66, if the rows start at 11 and use only the digits that it can show."""
    length = len(str(rows.low))
    if rows.low not in (11, 111, 1111):
        return None
    most = "6" * length if rows.open_high else str(rows.high)
    if len(most) != length or not set(most) <= set("23456789"):
        return None
    die = Die(tuple(map(int, most)), digits=True)
    is_usual = set(most[1:]) == {"6"} or set(most) in ({"4"}, {"8"})
    numbers = {str(number) for span in spans for number in (span.low, span.high)}
    fits = all(
        len(number) == length and all("1" <= x <= top for x, top in zip(number, most, strict=True))
        for number in numbers
    )
    return die if fits and (is_usual or (named and _is_named(die, named))) else None


def _summed_die(rows: Span, named: Die | None) -> tuple[Die, bool]:
    """The die for rows with these ends, and whether it is the only likely one."""
    low, high = rows.low, rows.high
    if (low, high) in ((2, 12), (3, 18)):
        return Die((6,) * low), True
    if rows.open_low or rows.open_high:
        return _open_ended_die(rows), False
    is_said_to_be_flat = named is not None and named.sides == (high,)
    if 2 <= low <= 4 and high / low in _COMMON_SIDES[:6] and not is_said_to_be_flat:
        return Die((high // low,) * low), False
    return Die((high - low + 1,), offset=low - 1), low in (0, 1)


def _open_ended_die(rows: Span) -> Die:
    """The smallest ordinary die that reaches every row, trying 2d6 and 3d6 first."""
    for count in (2, 3):
        die = Die((6,) * count)
        spreads = rows.low >= count and count * 6 - 3 <= rows.high <= die.most
        if spreads and _agrees(die, rows):
            return die
    low = min(rows.low, 1) if rows.open_low else rows.low
    sides = rows.high - low + 1
    if rows.open_high and low == 1:
        sides = next((each for each in _COMMON_SIDES if each >= sides), sides)
    return Die((sides,), offset=low - 1)

"""Reading what people type, and writing numbers as a rulebook does."""

import math
import re
import unicodedata
from fractions import Fraction

# Not NFKC, which would turn 2d6² into 2d62 and move the place that an error points at.
_SIGNS = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796"), "-"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    0x2795: "+",
    0xFE62: "+",
    0xFE63: "-",
}
_DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Controls, lone surrogates and invisible spaces. Joiners stay, since emoji and several scripts
# need them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\xad\u200b\u2060\ufeff]")


def one_line(text: str) -> str:
    """`text` with single spaces and nothing that a database or a card cannot hold."""
    return " ".join(_UNSAFE.sub("", " ".join(undirected(text).split())).split())


def undirected(text: str) -> str:
    """`text` without the marks that change the direction of what follows them."""
    return _DIRECTION_MARKS.sub("", text)


def plain_signs(text: str) -> str:
    """`text` with typographic dashes and full-width characters made ASCII, one for one."""
    return text.translate(_SIGNS)


def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return one_line(plain_signs(unicodedata.normalize("NFKC", name))).casefold()


def signed(number: int) -> str:
    """As in +2, +0 and −3."""
    return f"{number:+}".replace("-", "−")


def minus(number: int) -> str:
    """As in 2 and −3."""
    return str(number).replace("-", "−")


def counted(number: int, noun: str) -> str:
    """As in "1 turn" and "3 turns"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(chance: Fraction) -> str:
    """A chance to one decimal, never rounded to a certainty that it is not."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = math.floor(chance * 1000 + Fraction(1, 2))
    if tenths == 0:
        return "<0.1%"
    if tenths == 1000:
        return ">99.9%"
    return f"{tenths / 10:.1f}%"


def hundredths(number: Fraction) -> str:
    """An exact number to two decimals, with a half rounded up."""
    return f"{math.floor(number * 100 + Fraction(1, 2)) / 100:.2f}".replace("-", "−")

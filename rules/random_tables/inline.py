"""Finding the dice and the nested tables in a row's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.errors import Refusal
from rules.notation.expression import Expression
from rules.notation.reading import read
from rules.text import plain_signs

# As in "Hydra 1d4+4HD", "2D × 1,000 credits", "[[/r 1d6]]{orcs}", "[[Gems]]" and "Orc 2-8".
# In "2d6 - 10 feet away" the dash is no minus.
_ROLL = re.compile(
    r"""
    \[\[ (?P<bracketed> (?: [^\[\]\n] | \[ [^\[\]\n]{1,40} \] ){1,200} ) \]\]
    (?: \{ (?P<caption> [^{}\n]{0,200} ) \} )?
    |
    (?P<address> https?://\S+ )
    |
    (?: (?<! \w ) (?<! [0-9]\. ) | (?<= [a-z]{2} ) (?= [1-9]d[0-9] ) )
    (?P<dice>
        (?: [0-9]{0,3} [dD] (?: [0-9]{1,5} | % ) | [1-9] D )
        (?: k[hl]? [0-9] )?
        (?:
            (?: \ ?[+x×*−]\ ? | \ ?- | \ -\ (?= [0-9]++ (?! \ ?[\w'%] ) ) )
            (?: [0-9]{0,3} [dD] [0-9]{1,5} | [1-9] D \b | [0-9]{1,7} (?: ,[0-9]{3} \b )* )
        ){0,5}
    )
    (?= \W | $ | (?i: hd | hp | [cegps]p | ft | cr | m | km | kg | lbs? ) \b )
    |
    (?<! [^\s(\[] ) (?P<low> [1-9][0-9]? ) [-−] (?P<high> [1-9][0-9]{0,3} )
    (?= [)\]] | \.? (?: $ | \n | \ · ) )
    """,
    re.VERBOSE,
)
_RANGE_SIDES = (3, 4, 6, 8, 10, 12, 20)
_COMMAND = re.compile(r"/[a-z]+ +", re.IGNORECASE)
_LOOKS_LIKE_DICE = re.compile(r"[-({ ]*[0-9]*[dD](?:[0-9%]|\b)")


@dataclass(frozen=True)
class InlineDice:
    """Dice in a row, as they were written and as they are understood."""

    written: str
    expression: Expression


@dataclass(frozen=True)
class Reference:
    """The name of another table, which is rolled too."""

    name: str


def parts(text: str) -> Iterator[str | InlineDice | Reference]:
    """The row from left to right. What only looks like dice stays text."""
    done = 0
    for match in _rolls(text):
        written = text[match.start() : match.end()]
        if match["dice"]:
            part: InlineDice | Reference | None = _dice(written)
        elif match["low"]:
            part = _range(written, int(match["low"]), int(match["high"]))
        else:
            part = _bracketed(text[match.start("bracketed") : match.end("bracketed")].strip())
        if part:
            yield text[done : match.start()]
            yield part
            if match["caption"]:
                yield f" ({text[match.start('caption') : match.end('caption')]})"
            done = match.end()
    yield text[done:]


def most_rolls(text: str) -> int:
    """How many things in the row look like rolls, without the cost of reading each."""
    return len(_rolls(text))


def _rolls(text: str) -> list[re.Match[str]]:
    # A true minus sign is kept, since it always subtracts.
    plain = "−".join(map(plain_signs, text.split("−")))
    return [match for match in _ROLL.finditer(plain) if not match["address"]]


def _range(written: str, low: int, high: int) -> InlineDice | None:
    """The plain dice that give exactly this range: 2d4 for 2-8, or else 1d4+1 for 2-5."""
    if high / low in _RANGE_SIDES:
        return InlineDice(written, read(f"{low}d{high // low}"))
    if high - low + 1 in _RANGE_SIDES:
        return InlineDice(written, read(f"1d{high - low + 1}+{low - 1}"))
    return None


@lru_cache(maxsize=256)
def _dice(written: str) -> InlineDice | None:
    try:
        expression = read(written)
    except Refusal:
        return None
    return InlineDice(written, expression) if len(expression.rolls) == 1 else None


def _bracketed(inside: str) -> InlineDice | Reference | None:
    if command := _COMMAND.match(inside):
        return _dice(inside[command.end() :].partition("#")[0].strip())
    # "d100 Rumours" reads as labelled dice, but is a table's name.
    if _LOOKS_LIKE_DICE.match(inside) and (dice := _dice(inside)) and dice.expression.is_bare:
        return dice
    # Obsidian writes a link as [[Name#^block|caption]], and its Dice Roller as [[Name^block]].
    name = re.split(r"\||#?\^", inside)[0].strip()
    return Reference(name) if name else None

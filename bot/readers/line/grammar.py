"""The grammar of one side of a line. It finds the keywords and numbers, and leaves other words."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from bot.readers.line.values import Purpose
from rules import words
from rules.characters.sheets import characteristic
from rules.characters.skills import CORE_BY_KEY, key
from rules.errors import Unreadable
from rules.traveller.checks import Edge
from rules.traveller.timeframes import Timeframe

PURPOSE = "(?:new +chain|chain|link|help|assist|initiative|init)"
# Matches each word's end, so that "sword+1" and "short bow" both start with a name.
WORD_END = re.compile(r"(?<=[\w)])(?![\w)])")
_GRAMMAR = rf"""
start: (target | modifier | edges | pace | tasks | timeframe | keyword | word)*

target: TARGET | NAMED_TARGET | DIFFICULTY  // 10+, tn 10, very difficult
modifier: MODIFIER                          // +1, -2
edges: [COUNT | ONE] EDGE                   // boon, 2 banes
pace: [COUNT] _STEPS? WAY                   // slower, 2 steps faster
tasks: COUNT _TASKS                         // 2 tasks
timeframe: [TIMES] DICE [BY] UNIT           // 1d6 hours, 10x1d6 minutes, 1D x 4 hours
keyword: VISIBILITY | PURPOSE               // blind, chain
word: WORD [NUMBER | ONE]                   // pilot, pilot 2, dex 9, (small craft)

TIMES.4: /[0-9]+ ?[x×*] ?(?=1?d)/
DICE.4: /[0-9]*d[0-9]+|[0-9]+d(?![a-wyz])/
NAMED_TARGET.3: /{words.TARGET.pattern} *[0-9]+\+?/
BY.3: /[x×*] ?[0-9]+/
COUNT.3: /[0-9]+(?= ?(boons|banes|steps?|tasks?)\b)/
TARGET.2: /[0-9]+\+(?![0-9])/
MODIFIER: /[-+] ?[0-9]+(?![0-9]|d6)/
NUMBER: /[0-9]+/
ONE.1: /1(?= ?(boon|bane)\b)/

UNIT.2: /(second|sec|(combat )?round|minute|min|hour|hr|day)s?/ _END
DIFFICULTY.2: /{words.DIFFICULTIES.pattern}/ _END
EDGE.2: /{words.EDGES.pattern}/ _END
_STEPS.2: /steps?/ _END
_TASKS.2: /tasks?/ _END
WAY.2: /(faster|slower)/ _END
VISIBILITY.2: /{words.VISIBILITIES.pattern}/ _END
PURPOSE.2: /{PURPOSE}/ _END
WORD: /[^\W\d_]+([-'’.&\/][^\W\d_]+)*/ | /\([^()]+\)/
_END: /(?![^\W\d_]|[-'’][^\W\d_])/

// As in "2d6+pilot", where the dice are those of any check.
CHECK_DICE.5: /2d6?(?= ?\+ ?[^\W\d_])/

// As in "pilot level 2" and "dex score 9".
LEVEL.5: /(level|lvl|score) ?(?=[0-9]+(?![0-9+]))/

%ignore /[ ,]+/
%ignore LEVEL
%ignore /\+(?= ?[^\W\d_])/
%ignore /[.!?]+ *$/
%ignore CHECK_DICE
"""
# Matches "(int)" and "(10+)", but not the "(small craft)" of a speciality.
_BRACKETED = re.compile(
    r"""\( (?P<term> [-+]?[0-9]+\+? | (?P<word>[a-z]+) | very[ ]difficult ) \)""", re.VERBOSE
)
_KEYWORDS = (words.DIFFICULTIES, words.EDGES, words.VISIBILITIES, words.UNSKILLED)
_PURPOSES = {
    **{purpose.value: purpose for purpose in Purpose},
    "link": Purpose.LINK,
    "assist": Purpose.HELP,
    "init": Purpose.INITIATIVE,
}
_UNITS = {"s": "seconds", "c": "combat rounds", "r": "combat rounds", "m": "minutes", "h": "hours"}


class Part(Enum):
    """The part that a term plays in a line."""

    TARGET = auto()
    MODIFIER = auto()
    BOONS = auto()
    BANES = auto()
    PACE = auto()
    TASKS = auto()
    TIMEFRAME = auto()
    VISIBILITY = auto()
    PURPOSE = auto()
    WORD = auto()


@dataclass(frozen=True)
class Term:
    """One thing that a line says, and where. A word has the bare `number` that follows it."""

    part: Part
    value: Any
    position: int
    number: Token | None = None


@v_args(inline=True)
class _Builder(Transformer[Token, list[Term]]):
    """Turns each rule of the grammar into a `Term`."""

    def start(self, *terms: Term) -> list[Term]:
        return list(terms)

    def target(self, token: Token) -> Term:
        digits = re.sub("[^0-9]", "", token)
        return _term(Part.TARGET, int(digits) if digits else words.DIFFICULTIES[token], token)

    def modifier(self, token: Token) -> Term:
        return _term(Part.MODIFIER, int(token.replace(" ", "")), token)

    def edges(self, count: Token | None, edge: Token) -> Term:
        part = Part.BOONS if words.EDGES[edge] is Edge.BOON else Part.BANES
        return _term(part, int(count or 1), count or edge)

    def pace(self, count: Token | None, way: Token) -> Term:
        steps = int(count or 1)
        return _term(Part.PACE, steps if way == "slower" else -steps, count or way)

    def tasks(self, count: Token) -> Term:
        return _term(Part.TASKS, int(count), count)

    def timeframe(
        self, before: Token | None, dice: Token, after: Token | None, unit: Token
    ) -> Term:
        multiples = "".join(f"{int(re.sub('[^0-9]', '', x))}×" for x in (before, after) if x)
        die = "1d6" if dice in ("d6", "1d") else dice
        written = f"{multiples}{die} {_UNITS.get(unit[0], 'days')}"
        row = next((row for row in Timeframe if row.value == written), None)
        return _term(Part.TIMEFRAME, row, unit)

    def keyword(self, token: Token) -> Term:
        if token.type == "VISIBILITY":
            return _term(Part.VISIBILITY, words.VISIBILITIES[token], token)
        return _term(Part.PURPOSE, _PURPOSES[" ".join(token.split())], token)

    def word(self, token: Token, number: Token | None) -> Term:
        return Term(Part.WORD, str(token), token.start_pos or 0, number)


def _term(part: Part, value: object, token: Token) -> Term:
    return Term(part, value, token.start_pos or 0)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def terms(text: str, start: int, end: int) -> list[Term]:
    """The terms in `text[start:end]`, each with its position in the whole of `text`."""
    try:
        found: Any = _parser().parse(_unbracketed(_lower_ascii(text[start:end])).rjust(end))
    except UnexpectedInput as error:
        position = error.pos_in_stream or 0
        if text[position : position + 1].isdigit():
            problem = "A bare number follows a skill or a characteristic. Write +1, or 10+."
        elif isinstance(error, UnexpectedToken) and error.token.type == "$END":
            problem = "The line stops short here."
        else:
            problem = "I can't read the line from here."
        raise Unreadable(f"{problem} /help has examples.", text, position) from None
    return list(found)


def _unbracketed(side: str) -> str:
    """The side with spaces for the signs around a term, as in `(10+)` and `mechanic/int`."""

    def opened(found: re.Match[str]) -> str:
        word = found["word"]
        # "Athletics (dex)" is a speciality.
        is_score = word and characteristic(word) and not _is_speciality(word, side)
        is_term = not word or is_score or any(word in each for each in _KEYWORDS)
        return f" {found['term']} " if is_term else found[0]

    def parted(found: re.Match[str]) -> str:
        is_two = any(characteristic(x) or x in words.PERILS for x in found.groups())
        is_speciality = key(found[0]) in CORE_BY_KEY
        return found[0].replace("/", " ") if is_two and not is_speciality else found[0]

    return re.sub("([a-z]+)/([a-z]+)", parted, _BRACKETED.sub(opened, side))


def _is_speciality(word: str, side: str) -> bool:
    return any(key(other + word) in CORE_BY_KEY for other in re.findall("[a-z]+", side))


def _lower_ascii(text: str) -> str:
    """Lower case that moves nothing: `str.lower` can turn one letter into two."""
    return re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)

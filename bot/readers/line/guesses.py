"""Guesses what a refused line meant. A guess is a whole line, which is offered and never rolled."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from bot.readers.line.mends import CHANGES, MOST_GUESSES, WORD, has_level
from bot.readers.line.reading import read_line, with_visibility
from bot.readers.line.values import AttemptLine, CheckLine, Line, Names, OldSchoolLine
from bot.readers.line.worded import sheets_of
from rules.characters.sheets import Adventurer
from rules.dungeon.chances import level_for
from rules.errors import Refusal, Unreadable
from rules.fight.throws import ThrowKind
from rules.text import one_line, plain_signs
from rules.visibility import Visibility, most_secret, most_secret_asked
from rules.words import (
    ELSEWHERE,
    LIKELY_DICE,
    MAY_BE_SECRET,
    SECRECY,
    VISIBILITIES,
    secrecy_meant,
)

_MOST_FAULTS = 3
# The budget for one refusal. Trying a line costs more for its length and the caller's sheets.
MOST_STEPS = 500

# Matches "blind" anywhere, and "secret" except in the middle of "recon for secret exits".
_WISH = re.compile(
    rf"""
    (?<![\w'’-]) \(? (?:
        (?P<said> {VISIBILITIES.pattern} )
      | ^ {SECRECY.pattern} (?! [ ]door )
      | {SECRECY.pattern} (?= \W*$ | [ ]?[^ a-z] | [ ](?:roll|check|vs)\b | (?<=ly) )
    ) \)? (?![\w'’-]) :?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LAST_WISH = re.compile(r"\b(?:blind|private)(?=\W*$)", re.IGNORECASE)
_ELSEWHERE = re.compile(rf"\b{ELSEWHERE.pattern}\b", re.IGNORECASE | re.ASCII)


def guesses(typed: str, names: Names, visibility: Visibility | None = None) -> list[str]:
    """Up to three lines that `typed` may have meant, the likeliest first.

    Each has every number that was typed, and is at least as secret as it and `visibility` asked.
    """
    body, mark, label = plain_signs(one_line(typed)).partition("#")
    body = WORD.sub(lambda word: _respelt(word[0], names), body)
    text, wishes = _without_secrecy(body + mark + label, visibility)
    found: dict[str, str] = {}
    mends = _Search(names).mend(text, _MOST_FAULTS)[:MOST_GUESSES]
    for (mended, line), wish in product(mends, wishes):
        guess = with_visibility(mended, line, wish, names)
        with suppress(Refusal):
            meant = read_line(guess, names) if wish else line
            if _is_as_secret(meant, wish) and _keeps_numbers(text, guess):
                found.setdefault(repr(replace(meant, label="")), guess)
    return list(found.values())[:MOST_GUESSES]


def _respelt(word: str, names: Names) -> str:
    """As in `recon blnd`, which must not be offered as a public roll labelled "blnd"."""
    meant = secrecy_meant(word)
    own = (*names.saved, *names.tables, *(x.name for x in names.characters)) if meant else ()
    return meant if meant and word.lower() not in " ".join(own).lower().split() else word


def _keeps_numbers(text: str, guess: str) -> bool:
    """Whether a guess has the line's numbers, other than its dice, which a skill may replace."""
    typed = re.findall("[0-9]+", re.sub("(?i)[0-9]*d[0-9]+|[0-9]+d", "", text))
    return {*typed} <= {*re.findall("[0-9]+", guess)}


def redirection(error: Refusal, is_lost: bool) -> Refusal:
    """The refusal, or advice in its place if the line asks for what is done another way.

    The word for that is the one at fault or, in a line that `is_lost` to guessing, any after it.
    """
    if isinstance(error, Unreadable):
        for found in _ELSEWHERE.finditer(error.text.partition("#")[0]):
            is_telling = is_lost or found[0] in LIKELY_DICE
            if found.start() == error.position or (found.start() > error.position and is_telling):
                return Refusal(ELSEWHERE[found[0]])
    return error


def _is_as_secret(line: Line, wish: Visibility | None) -> bool:
    said = line.visibility
    return wish is None or (said is not None and most_secret(wish, said) is said)


def fits_its_sheets(line: Line, names: Names) -> bool:
    """Whether those whom a line rolls for have what it needs: a level, or a chance."""
    if isinstance(line, AttemptLine):
        sheets = sheets_of(line.who, names)
        return line.level is not None or any(level_for(x, line.skill) is not None for x in sheets)
    if isinstance(line, OldSchoolLine) and line.request.kind is ThrowKind.SAVE:
        return any(isinstance(x, Adventurer) for x in sheets_of(line.who, names))
    sides = (line.side, line.opponent) if isinstance(line, CheckLine) else ()
    return all(has_level(side, names) for side in sides if side)


def _without_secrecy(text: str, option: Visibility | None) -> tuple[str, list[Visibility | None]]:
    """The line less its words for secrecy, which no label may swallow, and what they may ask."""
    body, mark, label = text.partition("#")
    wishes = list(_WISH.finditer(body))
    said = [VISIBILITIES[x["said"]] for x in wishes if x["said"]]
    if not said and (last := _LAST_WISH.search(label)):
        said, label = [VISIBILITIES[last[0]]], label[: last.start()]
    rest = one_line(_WISH.sub(" ", body) + (mark + label if label.strip() else ""))
    most = most_secret_asked([*said, option])
    if most in (None, Visibility.PUBLIC) and not all(x["said"] for x in wishes):
        return rest, [Visibility.PRIVATE, Visibility.BLIND]
    if most is None and MAY_BE_SECRET.search(re.sub(r"(?i)^(?:all )?players\b", "", body)):
        return rest, [Visibility.PRIVATE, Visibility.BLIND, None]
    return rest, [most]


@dataclass
class _Search:
    """Mends a line one fault at a time, until its steps run out."""

    names: Names
    steps: int = 0
    tried: set[str] = field(default_factory=set)

    def mend(self, text: str, faults: int) -> list[tuple[str, Line]]:
        """The lines that can be rolled, from the first kind of change that gives any."""
        if text in self.tried or self.steps >= MOST_STEPS:
            return []
        self.tried.add(text)
        self.steps += 10 + len(text) // 10 + len(self.names.characters)
        fault: Refusal | None = None
        try:
            line = read_line(text, self.names)
        except Refusal as error:
            fault = error
        else:
            # With no sheet, a thief's skill is as good as rolled: its level is asked for next.
            asks_level = isinstance(line, AttemptLine) and not sheets_of(line.who, self.names)
            if asks_level or fits_its_sheets(line, self.names):
                return [(text, line)]
        for change in CHANGES if faults else ():
            with suppress(Refusal):
                lines = change(text, fault, self.names) if self.steps < MOST_STEPS else ()
                if found := [x for each in lines for x in self.mend(one_line(each), faults - 1)]:
                    return found
        return []

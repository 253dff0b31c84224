"""Reads a line that is in words: a check, a thief's attempt, exploring, or a table's name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.readers.line import sides
from bot.readers.line.grammar import Part, Term, terms
from bot.readers.line.sides import check_side, only, subject_of, visibility_of
from bot.readers.line.skills import ThiefSkill
from bot.readers.line.values import (
    AttemptLine,
    CheckLine,
    ExploreLine,
    Line,
    Names,
    Purpose,
    Roller,
    Side,
    TableLine,
    Who,
)
from bot.readers.line.who import SIDE_END, read_who
from rules.characters.sheets import Character, Traveller
from rules.dungeon.exploring import Activity
from rules.errors import Unreadable
from rules.text import plain_signs
from rules.traveller.checks import Difficulty
from rules.words import FILLER

MAX_POINTS = 100
MAX_TABLE_MODIFIER = 10_000

# Words after "vs" are the opponent's, but for these.
_SHARED = (Part.TARGET, Part.VISIBILITY)
# Matches the "8" of "vs 8".
_BARE_TARGET = re.compile(r" *(?P<number>[0-9]+)(?=[ ,]|$|#)(?! ?(?:boon|bane|step|task))", re.I)


def read_worded(typed: str, names: Names) -> Line:
    """The check, attempt or exploring that the line asks for."""
    text = plain_signs(typed)
    who, start = read_who(text, 0, names, is_opponent=False)
    end = _side_end(text, start)
    ours, theirs = terms(text, start, end), list[Term]()
    opponent = None
    if (versus := SIDE_END.match(text, end)) and versus[0] != "#":
        opponent, theirs, end = _read_opponent(text, versus.end(), names)
    label, every = typed[end + 1 :].strip(), [*ours, *theirs]
    visibility = visibility_of(every)
    subject = subject_of(ours, sheets_of(who, names), text)
    if isinstance(subject, ThiefSkill | Activity):
        if opponent or theirs:
            raise Unreadable(
                "Only a Traveller's check can be opposed.", text, _side_end(text, start)
            )
        numbered, level = [x for x in ours if x.number], None
        if isinstance(subject, ThiefSkill) and numbered and not sheets_of(who, names):
            level = int(numbered[0].number or 0)
            ours = [replace(x, number=None) if x is numbered[0] else x for x in ours]
        modifier = sides.modifier_alone(ours, MAX_POINTS, text)
        if who.count > 1 or (who.is_group and isinstance(subject, ThiefSkill)):
            raise Unreadable("That is rolled for one character at a time.", text, 0)
        if isinstance(subject, ThiefSkill):
            return AttemptLine(
                who, subject.name, modifier, level, label=label, visibility=visibility
            )
        return ExploreLine(who, subject, modifier, label=label, visibility=visibility)
    if all(map(_asks_nothing, ours)) and not theirs:
        raise Unreadable("Say what to roll, as in pilot +1, or 2d6.", text, min(start, len(text)))
    side = check_side(
        who,
        [*ours, *(x for x in theirs if x.part is Part.TARGET)],
        subject,
        _has_sheet(who, names),
        text,
    )
    purpose = only(every, Part.PURPOSE, "use for the roll", text)
    line = CheckLine(
        side,
        _opposing_side(opponent, theirs, names, text) if opponent else None,
        purpose.value if purpose else None,
        label=label,
        visibility=visibility,
    )
    _refuse_odd_mixture(line, every, text)
    return line


def _asks_nothing(term: Term) -> bool:
    is_filler = term.value in FILLER and term.value != "check" and not term.number
    return is_filler or term.part is Part.VISIBILITY


def read_table_roll(typed: str, name: str, start: int) -> TableLine:
    """A roll on the table `name`, which the line has named before `start`."""
    text = plain_signs(typed)
    end = len(text[:start] + text[start:].partition("#")[0])
    found = terms(text, start, end)
    sides.refuse_words(found, text)
    modifier, label = sides.modifier_alone(found, MAX_TABLE_MODIFIER, text), typed[end + 1 :]
    return TableLine(name, modifier, label=label.strip(), visibility=visibility_of(found))


def sheets_of(who: Who, names: Names) -> Sequence[Character]:
    """The sheets that a side rolls with."""
    match who.roller:
        case Roller.PARTY:
            return names.party
        case Roller.CHARACTER:
            return [names.characters[who.index]]
        case Roller.ACTIVE if names.active:
            return [names.active]
    return []


def _has_sheet(who: Who, names: Names) -> bool:
    return any(isinstance(sheet, Traveller) for sheet in sheets_of(who, names))


def _side_end(text: str, start: int) -> int:
    found = SIDE_END.search(text, start)
    return found.start() if found else len(text)


def _read_opponent(text: str, start: int, names: Names) -> tuple[Who | None, list[Term], int]:
    """Who comes after "vs", their terms, and where those end. A target alone is nobody."""
    who, start = read_who(text, start, names, is_opponent=True)
    end, unnamed, found = _side_end(text, start), who == Who(Roller.NPC), []
    if text[end : end + 1] not in ("", "#"):
        raise Unreadable("A check has one opponent. For several, write guard x4:.", text, end)
    if unnamed and (bare := _BARE_TARGET.match(text, start)):
        found, start = [Term(Part.TARGET, int(bare["number"]), bare.start("number"))], bare.end()
        return None, found + _without_opponent(terms(text, start, end), text), end
    found = terms(text, start, end)
    if unnamed and not any(term.part is Part.TARGET for term in found):
        if all(term.part in _SHARED for term in found):
            raise Unreadable("Say what opposes it, as in vs +1 or vs guard: recon.", text, start)
    elif unnamed and all(term.part in _SHARED for term in found):
        return None, found, end
    if unnamed:
        _refuse_name_without_colon(found, names, text)
    return who, found, end


def _refuse_name_without_colon(found: Sequence[Term], names: Names, text: str) -> None:
    """Refuse an opponent such as "vs guard" or "vs guard +1", which needs a colon."""
    first = found[0]
    if first.part is not Part.WORD:
        return
    for sheet in names.characters:
        if first.value in sheet.name.casefold().split():
            problem = f"To use the sheet of {sheet.name}, write vs {first.value}: and a skill."
            raise Unreadable(problem, text, first.position)
    try:
        subject_of(found, [], text)
    except Unreadable as error:
        if error.position == first.position:
            problem = f"{error} An opponent's name takes a colon, as in vs guard: +1."
            raise Unreadable(problem, text, first.position) from None


def _without_opponent(found: list[Term], text: str) -> list[Term]:
    """The terms after a target such as "vs 8", where no opponent is left to own any."""
    for term in found:
        if term.part not in (*_SHARED, Part.PURPOSE):
            raise Unreadable("Put this before vs, so that it is yours.", text, term.position)
    return found


def _opposing_side(who: Who, found: Sequence[Term], names: Names, text: str) -> Side:
    skill = subject_of(found, sheets_of(who, names), text)
    if isinstance(skill, ThiefSkill | Activity):
        raise Unreadable("Only a Traveller's skill can oppose a check.", text, found[0].position)
    for tasks in (term for term in found if term.part is Part.TASKS):
        raise Unreadable("Both sides have one target. Put this before vs.", text, tasks.position)
    return check_side(
        who, [x for x in found if x.part is not Part.TARGET], skill, _has_sheet(who, names), text
    )


def _refuse_odd_mixture(line: CheckLine, found: Sequence[Term], text: str) -> None:
    if line.opponent and line.opponent.who.is_group and line.side.who.is_group:
        raise Unreadable("Only one side can be a group.", text, 0)
    for term in (term for term in found if term.part is Part.PURPOSE):
        if line.opponent:
            raise Unreadable("This cannot go with an opponent.", text, term.position)
        if line.purpose is not Purpose.INITIATIVE and line.side.who.is_group:
            problem = "A chain takes one roller at a time. /ask with chain collects several."
            raise Unreadable(problem, text, term.position)
        if line.purpose is Purpose.INITIATIVE and line.side.request.target != Difficulty.AVERAGE:
            raise Unreadable("Initiative has no target.", text, term.position)

"""Gathers one side's terms into the values of a check, an attempt or a way to explore."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.readers.checks import MAX_MODIFIER
from bot.readers.line.grammar import Part, Term
from bot.readers.line.skills import Subject, find_subject, meanings
from bot.readers.line.values import Side, Who
from rules.characters.sheets import MAX_SCORE, Character, characteristic
from rules.characters.skills import SkillName
from rules.errors import Unreadable
from rules.traveller.checks import UNSKILLED, Difficulty
from rules.traveller.requests import NONE, CheckRequest
from rules.traveller.timeframes import Timeframe
from rules.visibility import Visibility, most_secret_asked
from rules.words import FILLER, NO_CHARACTERISTIC
from rules.words import UNSKILLED as UNSKILLED_WORDS

MAX_LEVEL = 6
MAX_EDGES = 9
MAX_TASKS = 10
MAX_TARGET = 40

ONE_EDGE = re.compile(r"1 ?(?:boon|bane)\b", re.IGNORECASE)


def subject_of(terms: Sequence[Term], sheets: Sequence[Character], text: str) -> Subject | None:
    """The skill or the activity that the side names, if it names one."""
    for article, word in pairwise(terms):
        # In "stealth to the end" it is not END.
        if article.value == "the" and word.part is Part.WORD and is_for_checks(word):
            raise Unreadable("A label goes after a #.", text, article.position)
    words = _subject_words(terms)
    if not words:
        return None
    # A sheet's own skill may have a filler in its name, as "Flora and Fauna" has, and so may
    # a phrase such as "check for traps".
    whole = [x for x in terms if x.part is Part.WORD and not is_for_checks(x)]
    first, last = whole.index(words[0]), whole.index(words[-1])
    runs = (whole, whole[max(first - 2, 0) : last + 1], whole[first : last + 1])
    named = (x for x in runs if x != words and meanings(" ".join(y.value for y in x), sheets))
    return find_subject(next(named, words), sheets, text)


def check_side(
    who: Who, terms: Sequence[Term], skill: SkillName | None, has_sheet: bool, text: str
) -> Side:
    """A side of a Traveller check."""
    timeframe = only(terms, Part.TIMEFRAME, "timeframe", text)
    if timeframe and timeframe.value is None:
        ladder = ", ".join(row.value for row in Timeframe)
        raise Unreadable(f"A timeframe is one of: {ladder}.", text, timeframe.position)
    tasks = only(terms, Part.TASKS, "count", text)
    if tasks and not 1 <= tasks.value <= MAX_TASKS:
        raise Unreadable(f"One check covers 1 to {MAX_TASKS} tasks.", text, tasks.position)
    target = only(terms, Part.TARGET, "target", text)
    request = CheckRequest(
        skill=str(skill or ""),
        skill_level=_level(terms, has_sheet, text),
        characteristic=_characteristic(terms, text),
        modifier=total(terms, Part.MODIFIER, MAX_MODIFIER, "Modifiers", text),
        boons=total(terms, Part.BOONS, MAX_EDGES, "Boons", text),
        banes=total(terms, Part.BANES, MAX_EDGES, "Banes", text),
        timeframe=timeframe.value if timeframe else None,
        pace=total(terms, Part.PACE, len(Timeframe) - 1, "Steps of pace", text),
        tasks=tasks.value if tasks else 1,
        target=_target(target, text) if target else CheckRequest.target,
    )
    return Side(who, request)


def only(terms: Sequence[Term], part: Part, noun: str, text: str) -> Term | None:
    """The term that plays a part. A second is refused, unless it says the same."""
    found = [term for term in terms if term.part is part]
    for other in found:
        if other.value != found[0].value:
            raise Unreadable(f"That is a second {noun}. Keep one.", text, other.position)
    return found[0] if found else None


def visibility_of(terms: Sequence[Term]) -> Visibility | None:
    """The most secret visibility that the terms ask for, if they ask for any."""
    return most_secret_asked(term.value for term in terms if term.part is Part.VISIBILITY)


def total(terms: Sequence[Term], part: Part, most: int, noun: str, text: str) -> int:
    """The sum of the terms that play a part, which is refused if its size is over `most`."""
    found = [term for term in terms if term.part is part]
    summed: int = sum(term.value for term in found)
    if abs(summed) > most:
        raise Unreadable(f"{noun} can come to {most} at most.", text, found[-1].position)
    return summed


def modifier_alone(terms: Sequence[Term], most: int, text: str) -> int:
    """The modifier of a roll that takes no other number, and none of a check's terms."""
    for term in terms:
        if term.number:
            problem = f"Give a modifier its sign, as in +{term.number} or -{term.number}."
            raise Unreadable(problem, text, term.number.start_pos or 0)
        is_check_word = term.part is Part.WORD and is_for_checks(term)
        if is_check_word or term.part not in (Part.WORD, Part.MODIFIER, Part.VISIBILITY):
            raise Unreadable("This is only for a Traveller's check.", text, term.position)
    return total(terms, Part.MODIFIER, most, "Modifiers", text)


def refuse_words(terms: Sequence[Term], text: str) -> None:
    """Refuse the first plain word among the terms."""
    for word in (term for term in terms if term.part is Part.WORD):
        problem = f"I don't understand “{word.value}”. A label goes after a #."
        raise Unreadable(problem, text, word.position)


def is_for_checks(word: Term) -> bool:
    """Whether the word is a characteristic or "unskilled", and so no part of a skill's name."""
    return _names_characteristic(word) or word.value in UNSKILLED_WORDS


def _subject_words(terms: Sequence[Term]) -> list[Term]:
    words = [x for x in terms if x.part is Part.WORD and not is_for_checks(x)]
    return [x for x in words if x.number or x.value not in FILLER]


def _names_characteristic(word: Term) -> bool:
    return not word.value.startswith("(") and bool(_letters(word))


def _letters(word: Term) -> str:
    return NONE if word.value in NO_CHARACTERISTIC else characteristic(word.value) or ""


def _characteristic(terms: Sequence[Term], text: str) -> str:
    """As the option takes it: `DEX`, `none`, or `DEX 9` for a score that was typed."""
    words = [x for x in terms if x.part is Part.WORD and _names_characteristic(x)]
    if not words:
        return ""
    for other in words[1:]:
        if _letters(other) != _letters(words[0]) or other.number:
            raise Unreadable("That is a second characteristic. Keep one.", text, other.position)
    name, score = _letters(words[0]), words[0].number
    if score is None or ONE_EDGE.match(text, score.start_pos or 0):
        return name
    if name == NONE:
        raise Unreadable("No characteristic takes no score.", text, score.start_pos or 0)
    if int(score) > MAX_SCORE:
        raise Unreadable(f"A score runs from 0 to {MAX_SCORE}.", text, score.start_pos or 0)
    return f"{name} {int(score)}"


def _level(terms: Sequence[Term], has_sheet: bool, text: str) -> int | None:
    words = _subject_words(terms)
    for word, after in pairwise(terms):
        joined = text[after.position] == "-" and text[after.position - 1] not in " ,"
        if word in words and word.number is None and joined:
            raise Unreadable(
                f"This could be a level or a penalty. Write {word.value} {-after.value} for a "
                f"level, or {word.value} {after.value}, with a space, for a penalty.",
                text,
                after.position,
            )
    levels = [(int(x.number), x.number.start_pos or 0) for x in words if x.number]
    if has_sheet:
        # In "pilot 1 boon" the sheet has the level, so the number counts the boon.
        levels = [(level, at) for level, at in levels if not ONE_EDGE.match(text, at)]
    for word in terms:
        if word.value in UNSKILLED_WORDS:
            if word.number:
                raise Unreadable("Unskilled takes no level.", text, word.number.start_pos or 0)
            levels.append((UNSKILLED, word.position))
    if len(levels) > 1:
        raise Unreadable("That is a second level. Keep one.", text, levels[1][1])
    for level, position in levels:
        if level > MAX_LEVEL:
            problem = f"A level runs to {MAX_LEVEL}. For a target, write {level}+."
            raise Unreadable(problem, text, position)
        return level
    return None


def _target(target: Term, text: str) -> int:
    """A target's number, which is refused if it is out of range."""
    if not Difficulty.SIMPLE <= target.value <= MAX_TARGET:
        raise Unreadable(f"A target runs from 2+ to {MAX_TARGET}+.", text, target.position)
    return int(target.value)

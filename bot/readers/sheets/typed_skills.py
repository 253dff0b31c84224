"""Finds a Traveller's skills in a typed sheet.

A known skill counts wherever it stands. Any other name with a number counts only in a list of
skills, since gear, ranks and heights are written in just the same way.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.readers.sheets.sheet_words import CAREER, DESCRIPTION, WORDS, any_of, is_counted
from rules.characters.combat import MAX_NAME
from rules.characters.sheets import MAX_SKILL_LEVEL, Training
from rules.characters.skills import (
    CORE,
    CORE_BY_KEY,
    KNOWN_NAMES,
    SkillName,
    core_name,
    is_known,
    key,
    understood,
)
from rules.errors import Refusal

CORE_SKILL = any_of(name for name in KNOWN_NAMES if key(name) in CORE_BY_KEY)
LEVELLED_CORE_SKILL = re.compile(
    rf"{CORE_SKILL}(?:[ ]?\([^()]*\))?[ :=/-]{{0,3}}\+?[0-9]\b(?![ ][0-9]|[ -]in[ -]6|%)", re.I
)
_KNOWN_SKILL = re.compile(any_of(KNOWN_NAMES), re.I)
# Only a hyphen tells Rifle-1, the skill, from one rifle.
_CLEAR_LEVEL = re.compile(r"-[0-9]\b|[ ]?\([^()]*[0-9]\)")
# A comma, a semicolon or the full stop after a level, outside brackets; or a line end.
SEPARATOR = re.compile(r"(?:[;,]|(?<=[0-9])\.(?![0-9]))(?![^()\n]{0,200}\))|\n")

# "-2", ": 2", " +2" or " level 2", but not the start of 2D, 2.5, 20% or 2 kg.
_LEVEL = r"""
    (?P<gap> [ :=/-]{0,3} ) (?:(?:level|lvl)[ :-]{1,2})? \+? (?P<level> [0-9]{1,3} )
    (?! [\w%'’"] | [./][0-9] | [ ](?:kg|lbs?|ft|feet|c?m|tons?|years?|times|in[ ]6)\b )
"""
# Pilot-2; Pilot (spacecraft) 2; Pilot 2 (spacecraft); Electronics (comms 1, sensors 2)
_ENTRY = re.compile(
    rf"""
    (?<![^\W\d]) (?<![0-9](?=[dD]\b))
    (?= [^()\d]{{1,90}}+ [(\d] )    # a quick way to pass over prose
    (?P<name> [^\W\d] [^()\d]{{0,80}}? )
    (?: [ ]? \( (?P<inside> [^()]{{0,200}} ) \) )?
    (?: {_LEVEL} (?: [ ]? \( (?P<after> [^()]{{1,200}} ) \) )? | (?<=\)) )
    """,
    re.I | re.X,
)
_SPECIALITY = re.compile(rf"(?P<name>\D*?) (?:{_LEVEL})?", re.I | re.X)
_STARTS_WITH_SKILL = re.compile(rf"(?P<skill>{CORE_SKILL})[ :/-]+(?P<speciality>.+)", re.I)
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
_BEFORE_LEVEL = re.compile(rf"({CORE_SKILL}:?)\n(?=\(|[0-9]\b)", re.I)
_UNNAMED_SPECIALITY = re.compile(r"(?:any|all|various)(?: .*)?", re.I)
# In brackets after gear: its protection, how many there are, or its tech level.
_NOT_A_LEVEL = re.compile(r"(?:\+|[x×]|TL|DM)[ :+-]{0,3}[0-9]", re.I)
_RANK = re.compile(any_of(WORDS["ranks"]), re.I)
_MOST_WORDS = 4


@dataclass
class _Entry:
    """A stretch of text, and the skills that it gives if it is taken for an entry in a list."""

    text: str
    separator: str
    """What stands before it: a comma, a line end or only a space."""
    skills: list[Training] = field(default_factory=list)
    style: str = ""
    """What joins the name to its level, as a list does in one way throughout."""
    is_skill: bool = False


def known_skills(text: str) -> Iterator[re.Match[str]]:
    """Each name of a skill in any edition."""
    return _KNOWN_SKILL.finditer(text)


def skills_start(text: str) -> int:
    """Where the first known skill with a level starts, or else the end of the text."""
    starts = (
        match.start()
        for match in known_skills(text)
        if _CLEAR_LEVEL.match(text, match.end()) or LEVELLED_CORE_SKILL.match(text, match.start())
    )
    return next(starts, len(text))


def pieces(text: str) -> list[str]:
    """The parts of `text` between separators, trimmed, that have a letter or a digit."""
    return [piece for _, piece in _separated(text)]


def _separated(text: str) -> Iterator[tuple[str, str]]:
    """Each piece, after a comma if any separator before it is not a line end."""
    separator = "\n"
    for piece, after in zip(SEPARATOR.split(text), [*SEPARATOR.findall(text), ""], strict=True):
        if key(piece):
            yield separator, piece.strip(' .:-/"')
            separator = "\n"
        if after != "\n":
            separator = ","


def unwrapped(text: str) -> str:
    """`text` without the line ends that a narrow column put inside skills."""
    text = re.sub(r" ?\n\s*", "\n", text)
    text = re.sub(r"(?<=[a-z]-)\n", "", text)
    for whole in (_KNOWN_SKILL, _BRACKETS):
        text = whole.sub(lambda found: found[0].replace("\n", " "), text)
    text = _BEFORE_LEVEL.sub(r"\1 ", text)
    return re.sub(r"(?<=[a-z]\))\n(?=[0-9]\b)", " ", text)


def read_skills(text: str, labelled: bool) -> tuple[list[Training], list[str]]:
    """The skills that have a level, and the pieces of text that are something else.

    `labelled` says that the text stands under a heading such as Skills.
    """
    signs = "+" in re.sub(r"\([^()]*\)", "", text)
    entries = [
        entry
        for separator, piece in _separated(text)
        for entry in _entries(re.sub(r"(?i)^(?:and|&) ", "", piece), separator, signs)
    ]
    entries = _with_specialities_joined(entries)
    _mark_lists(entries, labelled)
    _refuse_unread_skills(entries, labelled)
    skills = [skill for entry in entries if entry.is_skill for skill in entry.skills]
    return skills, [entry.text for entry in entries if not entry.is_skill]


def _entries(piece: str, separator: str, signs: bool) -> Iterator[_Entry]:
    """A piece's names with numbers, and the text around them."""
    position = 0
    for match in _ENTRY.finditer(piece):
        starts_item = match.start() == 0 and (separator == "," or match["gap"] != "-")
        name = _skill_at_end(match, starts_item)
        start = match.start() + match["name"].rindex(name)
        if key(before := piece[position:start].strip(" ,.:-/")) not in ("", "and"):
            yield _Entry(before, separator)
            separator = " "
        yield _entry(match, name, piece[start : match.end()], separator, signs)
        position, separator = match.end(), " "
    if key(rest := piece[position:].strip(" ,.:-/")):
        yield _Entry(rest, separator)


def _skill_at_end(match: re.Match[str], starts_item: bool) -> str:
    """The matched name, less any words before a known skill, as in "grey eyes Pilot-2"."""
    name = match["name"].strip(" :=/-")
    last = next((found for found in known_skills(name) if found.end() == len(name)), None)
    if not last or is_known(name) or core_name(_skill_name(name)) in CORE:
        return name
    before = name[: last.start()].strip()
    if any(kind.fullmatch(before.rpartition(" ")[2]) for kind in (DESCRIPTION, _RANK)):
        return last[0]
    if starts_item and before.isalpha() and before.istitle() and not is_known(before):
        return name  # An item of its own in a list, such as Robot Mechanic.
    is_clear = match["gap"] == "-" or (key(last[0]) in CORE_BY_KEY and last[0][0].isupper())
    return last[0] if is_clear else name


def _skill_name(name: str, speciality: str = "") -> SkillName:
    """The speciality may also follow the skill with no brackets, as in Science geology."""
    both = None if speciality or is_known(name) else _STARTS_WITH_SKILL.fullmatch(name)
    if both:
        found = understood(both["skill"], both["speciality"])
        if found.is_open_ended or core_name(found) in CORE or ":" in name:
            return found
    return understood(name, "" if _UNNAMED_SPECIALITY.fullmatch(speciality) else speciality)


def _entry(match: re.Match[str], name: str, text: str, separator: str, signs: bool) -> _Entry:
    """A name with a number. `signs` says that other levels on the sheet have a plus."""
    skill = _skill_name(name).skill
    is_core = key(skill) in CORE_BY_KEY
    gap = match["gap"] or ""
    # "Pilot -2" is usually a hyphen astray, but not beside "+1", and −3 is an untrained skill.
    if is_core and len(gap) > 1 and gap[-1] == "-" and (signs or match["level"] == "3"):
        raise Refusal(f"{name} may have a negative level. Type Pilot-2, and leave untrained out.")
    levels = [(_skill_name(name, speciality), level) for speciality, level in _levels(match)]
    is_rank = _RANK.fullmatch(name) or (gap != "-" and re.fullmatch(CAREER, name, re.I))
    is_other = is_rank or is_counted(name) or len(name.split()) > _MOST_WORDS
    could_be_skill = is_known(skill) or not is_other
    fits = all(level <= MAX_SKILL_LEVEL and len(str(x)) <= MAX_NAME for x, level in levels)
    if not levels or not (is_core or (could_be_skill and fits)):
        return _Entry(text, separator)
    style = gap.strip() if match["level"] else "()"
    is_certain = is_core or (is_known(skill) and style == "-")
    return _Entry(text, separator, [Training(*each) for each in levels], style, is_certain)


def _levels(match: re.Match[str]) -> list[tuple[str, int]]:
    """Each speciality with its level. None at all if any lacks one."""
    brackets = match["inside"] or match["after"] or ""
    parts = [_SPECIALITY.fullmatch(part.strip()) for part in re.split("[,;]", brackets)]
    names_specialities = all(
        part and key(part["name"]) and not _NOT_A_LEVEL.match(part[0]) for part in parts
    )
    if match["level"] and not names_specialities:
        return [("", int(match["level"]))]  # As in Pilot 2 (+3).
    found = []
    for part in parts:
        level = part and (part["level"] or match["level"])
        if not part or not level or _NOT_A_LEVEL.match(part[0]):
            return []
        found.append((part["name"].strip(), int(level)))
    return found


def _with_specialities_joined(entries: list[_Entry]) -> list[_Entry]:
    """A speciality that is listed by itself, just after its skill, belongs to that skill."""
    joined: list[_Entry] = []
    for entry in entries:
        above = joined[-1] if joined else _Entry("", "")
        heading = above.skills[-1].name.skill if above.skills else above.text
        own = entry.skills[0] if len(entry.skills) == 1 else None
        whole = CORE_BY_KEY.get(key(f"{heading}{own.name}")) if own and heading else None
        if own and whole and whole.speciality:
            entry = replace(entry, skills=[Training(whole, own.level)], is_skill=True)
            if not above.skills:
                joined.pop()
        joined.append(entry)
    return joined


def _mark_lists(entries: list[_Entry], labelled: bool) -> None:
    """Take the doubtful entries for skills where they carry on a list of them."""
    if not any(entry.is_skill for entry in entries):
        is_list = labelled or all(entry.skills for entry in entries)
        for entry in entries:
            entry.is_skill = is_list and bool(entry.skills)
        return
    has_commas = any(a.is_skill and b.skills and b.separator == "," for a, b in pairwise(entries))
    neighbours = [(a, b, b.separator) for a, b in pairwise(entries)]
    # Any fact is written as Fame: 4, so such a line does not start a list.
    neighbours += [
        (b, a, separator)
        for a, b, separator in reversed(neighbours)
        if labelled or (a.style, separator) != (":", "\n")
    ]
    for known, other, separator in neighbours:
        if separator == ",":
            carries_on = labelled or other.style != "()" or known.style == "()"
        else:
            is_own_line = labelled and separator == "\n"
            carries_on = (other.style == known.style or is_own_line) and (
                not has_commas or other.style == "-"
            )
        if known.is_skill and other.skills and carries_on:
            other.is_skill = True


def _refuse_unread_skills(entries: list[_Entry], labelled: bool) -> None:
    """A core skill that was meant for the list must not be lost from it."""
    listed = {skill.name.skill for entry in entries if entry.is_skill for skill in entry.skills}
    edge = _Entry("", "")
    for above, entry, below in zip([edge, *entries], entries, [*entries[1:], edge], strict=False):
        if entry.is_skill:
            continue
        name = understood(entry.text)
        in_list = above.is_skill and entry.separator == ","
        in_list = in_list or (labelled and "," in (entry.separator, below.separator))
        # Vacc Suit may be gear, and Pilot a job, so either must look like part of the list.
        if name in CORE and name.skill not in listed and (in_list or name.speciality):
            raise Refusal(f"There is no level for {entry.text}. Give one, as in Pilot-2.")
        if "(" in entry.text and LEVELLED_CORE_SKILL.search(entry.text):
            raise Refusal(f"I can't read the skills in “{entry.text}”. Write each as in Pilot-2.")

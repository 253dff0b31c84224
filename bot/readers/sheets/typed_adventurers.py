"""Finds an old-school character's class, race, level and abilities in a typed sheet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.readers.sheets.sheet_words import CAREER, WORDS, any_of, is_counted
from bot.readers.sheets.typed_chances import stored_names
from bot.readers.sheets.typed_scores import NAMES, SCORES_GAP, has_traveller_scores
from bot.readers.sheets.typed_skills import pieces, skills_start
from rules.characters.combat import MAX_NAME
from rules.characters.sheets import (
    MAX_ABILITY,
    MAX_SKILL_LEVEL,
    Adventurer,
    SheetChance,
    Thief,
)
from rules.characters.skills import CORE, is_known, key, nearest
from rules.errors import Refusal

_WORDS = WORDS["old_school"]
_RACES = {key(race): race for race in _WORDS["races"]} | _WORDS["race_adjectives"]
_CLASSES = {key(name): name for name in _WORDS["classes"]} | {
    key(letters): name for letters, name in _WORDS["class_letters"].items()
}

_RACE = any_of([*_WORDS["races"], *_WORDS["race_adjectives"]])
_CLASS = any_of([*_WORDS["classes"], *_WORDS["races"]])
_LETTERS = rf"(?-i:{any_of(_WORDS['class_letters'])})"
_KNOWN = rf"(?:{_RACE}[ ]+)?{_CLASS}(?:(?:[ ]?/[ ]?|-){_CLASS}){{0,3}}"
_UNKNOWN = r"[^\W\d][^\s\d,;:()]*(?:[ ][^\W\d][^\s\d,;:()]*){0,2}"
# Sir Knight 7 8 9 10 6 5 has a Traveller's six scores, and no level.
_NO_ROW = r"(?!(?:[ ,-]+[0-9]{1,2}\b){5}(?![ ,-]+[0-9]))"
_NUMBERS = rf"[0-9]{{1,3}}(?:[ ]?/[ ]?[0-9]{{1,2}}){{0,3}}(?![\w%]|[ -]in[ -]6){_NO_ROW}"
# In "next level 4" and "at level 9", the level is not the character's.
_NOT_ANOTHERS = "".join(rf"(?<!\b{x}[ ])" for x in ("next", "max", "spell", "at", "for", "to"))
_LEVEL_WORD = rf'\b{_NOT_ANOTHERS}(?:level|lvl?|l)[.:=]?\s{{0,2}}"?'
_LEVEL = rf"(?:{_LEVEL_WORD}{_NUMBERS}|\b[0-9]{{1,3}}(?:st|nd|rd|th)[ -]level\b)"
_ARTICLE = r"(?:\b(?:is[ ])?(?:an?|the)[ ])?"
# Good by itself is as likely to be a surname.
_ALIGNMENT = rf"\b(?:lawful|neutral|chaotic)(?:[ ]{any_of(WORDS['alignments'])})?"
# In "Max Knight, level 3 thief" the level is the thief's, and Knight is a surname.
_NO_CLASS_NEXT = rf"(?![ ]{_KNOWN}(?![ :]*(?:{_LEVEL_WORD})?[0-9]))"

_KNOWN_CLASS = rf"""
    {_ARTICLE} (?:{_ALIGNMENT}[ ])? (?:
        {_KNOWN} (?:
            [\s,;:(-]{{0,4}} {_LEVEL} {_NO_CLASS_NEXT}          # thief, level 3
          | [ :(-]{{0,3}} {_NUMBERS}                            # halfling thief 3
          | ,[ ]? {_NUMBERS} (?![ ]\w)                          # thief, 3
        )
        (?: [ ]?/[ ]? {_CLASS} [ ]? {_NUMBERS} )*               # fighter 3/thief 4
      | {_LEVEL} [\s,]+ (?:[^\W\d]+[ ]){{0,2}}? {_KNOWN}        # level 3 human thief
    ) \)?
"""
_CLASS_LETTERS = rf"""
    (?:{_RACE}[ ])? (?:{_LETTERS}/){{0,3}} {_LETTERS} [ -]? {_NUMBERS}      # dwarf F2; MU/T 3/4
    (?: / {_LETTERS} {_NUMBERS} ){{0,3}}                                    # F3/T4
"""
# level 4 rat catcher
_LEVEL_THEN_WORDS = rf"{_ARTICLE} {_LEVEL} [ ] (?P<unknown>{_UNKNOWN}) (?=[,;\n)]|$|[ ]STR\b)"
# Zed, rat catcher 4
_WORDS_THEN_LEVEL = rf"""
    (?<=[,(\n]) [ ]? (?P<unknown>{_UNKNOWN}?) (?: ,?[ ]{_LEVEL} | [ ](?P<bare>{_NUMBERS}) ) \)?
"""
# The ways to write a class with its level, the surest first.
_CLASS_AND_LEVEL = [
    re.compile(pattern, re.I | re.X)
    for pattern in (_KNOWN_CLASS, _CLASS_LETTERS, _LEVEL_THEN_WORDS, _WORDS_THEN_LEVEL)
]
_LEVELLESS = re.compile(rf"{any_of(_WORDS['levelless'])}(?=[ ]*(?:[,;)\n]|$))", re.I)
# A class or a race that is no Traveller's career or species.
_OWN_CLASS = re.compile(rf"(?!{CAREER}|human)(?:{_CLASS}|{_RACE})", re.I)
_OTHER_SIGN = re.compile(
    rf"""
    {any_of(_WORDS["signs"])}                                       # HP 9
  | {any_of(name for name in _WORDS["chances"] if " " in name)}     # Open Locks, but not Listen
  | [0-9] (?: [ ]?% | [ -]in[ -]6 )                                 # Tightrope 60%
  | {_OWN_CLASS.pattern}                                            # Race: Elf
    """,
    re.I | re.X,
)
_NOT_RACE_OR_CLASS = re.compile(
    rf"""
    ^{_ARTICLE} | {_LEVEL} | {_NUMBERS} | {any_of(WORDS["alignments"])}
  | \( (?!{_CLASS}) [^()]* \) | [(),:]
    """,
    re.I | re.X,
)
_ABILITY = any_of(_WORDS["abilities"])
_ABILITY_SCORE = r"""(?x:
    [0-9]{1,2} \b (?! \+ (?![0-9]) )                    # 13, but not the requirement 13+
    (?: /[0-9]{2} \b )?                                 # 18/76
    (?: [ ]? \(? [-+][0-9] \b \)? | [ ]? \(0\) )?       # 13 (+1)
)"""
# STR INT WIS DEX CON CHA above 9 12 8 16 10 11; 9 STR, 12 INT, …; STR 9 (+0)
_ABILITIES = re.compile(
    rf"""
    (?P<names> (?:{_ABILITY}[\s,/:]+){{6}} ) (?P<row> (?:{_ABILITY_SCORE}[\s,/]*){{6}} )
  | (?P<backwards> (?: \b[0-9]{{1,2}} [ ] {_ABILITY} [\s,]* ){{6}} ) (?![ :]*[0-9])
  | (?P<name> {_ABILITY} ) (?:[ ]?\([^\d()]{{1,15}}\))?
    [\s.:=-]{{0,3}} (?P<bracket>\()? (?P<score> {_ABILITY_SCORE} ) (?(bracket)\))
    """,
    re.I | re.X,
)
_INITIALS = {key(initial): name for initial, name in _WORDS["ability_initials"].items()}
_INITIAL = any_of(_INITIALS)
_SIX_INITIALS = re.compile(rf"(?:{_INITIAL}[ :]{{0,2}}{_ABILITY_SCORE}[\s,;]*){{6}}", re.I)


class Evidence(Enum):
    """How far a class and level, by themselves, show that a sheet is old-school."""

    STRONG = auto()
    """A class that no Traveller's sheet would name, as in thief 3."""
    WEAK = auto()
    """It could be a Traveller's career or part of a name, as in Scout 2 and C3."""
    NONE = auto()
    """It is written just as a skill is, as in Origami 2."""


@dataclass(frozen=True)
class ClassAndLevel:
    """A class and level as they were found, with the text on either side."""

    words: str
    before: str
    after: str
    evidence: Evidence


def with_abilities_spelt_out(text: str) -> str:
    """`text` with STR 9, INT 12 and so on for S 9, I 12. Alone, D 16 would be a dwarf's level."""

    def spelt_out(six: re.Match[str]) -> str:
        return re.sub(_INITIAL, lambda x: f"{_INITIALS[key(x[0])]} ", six[0], flags=re.I)

    return _SIX_INITIALS.sub(spelt_out, text)


def is_old_school(
    found: ClassAndLevel | None, text: str, facts: str, race: str, has_numbers: bool
) -> bool:
    """Whether a sheet is old-school. Scores settle it, or else the class and what stands with it.

    `text` is the sheet's unlabelled text and skills, and `facts` its age, money, terms and so on.
    `has_numbers` says that an AC, hit points or the like were taken out of the text.
    """
    is_traveller = has_traveller_scores(text)
    if has_old_school_scores(text) and (found or not is_traveller):
        return not re.search(r"\b(?:EDU|education)\W{0,3}[0-9]", text, re.I)
    if found is None or is_traveller or re.search(r"\bterms?\b", facts):
        return False
    if found.evidence is Evidence.STRONG:
        return True
    if skills_start(text) < len(text):
        return False
    beside_the_name = f"{found.words}\n{found.after}\n{facts}\n{race}"
    has_sign = has_numbers or bool(_OTHER_SIGN.search(beside_the_name))
    return found.evidence is Evidence.WEAK or has_sign


def has_old_school_scores(text: str) -> bool:
    """Whether the text gives Wisdom or Constitution."""
    return any(re.search("wis|con", found[0], re.I) for found in _ABILITIES.finditer(text))


def find_class(text: str) -> ClassAndLevel | None:
    """The class and level in a sheet that does not label its class."""
    for pattern in _CLASS_AND_LEVEL:
        if match := pattern.search(text):
            unknown = match.groupdict().get("unknown")
            before, after = text[: match.start()], text[match.end() :]
            if unknown is None or _could_be_a_class(unknown, before):
                return ClassAndLevel(match[0], before, after, _evidence(match))
    if match := _LEVELLESS.search(text):
        return ClassAndLevel(
            f"{match[0]} 1", text[: match.start()], text[match.end() :], Evidence.STRONG
        )
    return None


def _evidence(match: re.Match[str]) -> Evidence:
    parts = match.groupdict()
    if "unknown" not in parts and _OWN_CLASS.search(match[0]):
        return Evidence.STRONG
    bare = parts.get("bare")
    could_be_a_skill = bare and bare.isdigit() and int(bare) <= MAX_SKILL_LEVEL
    return Evidence.NONE if could_be_a_skill else Evidence.WEAK


def with_level(labelled_class: str, before: str, after: str) -> ClassAndLevel:
    """A labelled class with its level, which may be in the text on either side of it."""
    if not re.search("[0-9]", labelled_class):
        if level := re.search(_LEVEL, before, re.I):
            before, after = before[: level.start()], f"{before[level.end() :]}\n{after}"
        elif level := re.search(_LEVEL, after, re.I):
            after = f"{after[: level.start()]}\n{after[level.end() :]}"
        if level:
            return ClassAndLevel(f"{labelled_class} {level[0]}", before, after, Evidence.STRONG)
    if _LEVELLESS.fullmatch(labelled_class):
        return ClassAndLevel(f"{labelled_class} 1", before, after, Evidence.STRONG)
    evidence = Evidence.STRONG if _OWN_CLASS.search(labelled_class) else Evidence.WEAK
    return ClassAndLevel(labelled_class, before, after, evidence)


def _could_be_a_class(unknown: str, before: str) -> bool:
    """An unknown word is a class only straight after the name, and if it can be nothing else."""
    if len(pieces(before)) > 1 or re.search(f"{_ABILITY}|{NAMES}", unknown, re.I):
        return False
    is_skill = is_known(unknown) or stored_names(unknown) or nearest(unknown, CORE)
    return not (is_skill or is_counted(unknown))


def adventurer(
    name: str, described: str, race: str, chances: Iterable[SheetChance]
) -> tuple[Adventurer, list[str]]:
    """The character that words such as "elf magic-user/thief 3/4" describe, and the unused classes.

    Of several classes, the thief's is kept, or else the one with the highest level.
    """
    levels = [int(level) for level in re.findall(r"[0-9]{1,4}", described)]
    if not levels:
        raise Refusal(
            f"There is no level for {described[:MAX_NAME]}. Give one, as in Wren, thief 3."
        )
    words = _NOT_RACE_OR_CLASS.sub(" ", described.strip())
    words = " ".join(words.split()).strip(" -/")
    if leading := re.match(rf"(.*?{_RACE})[ /]+(?=\w)", words, re.I):
        race, words = race or leading[1], words[leading.end() :]
    elif leading := re.fullmatch(r"(\w+) (thief)", words, re.I):
        race, words = race or leading[1], leading[2]
    names = re.split(r"/|-(?=thief)|(?<=thief)-", words.lower())
    classes = [_CLASSES.get(key(x)) or _RACES.get(key(x)) or x.strip() for x in names if key(x)]
    if len(levels) not in (1, len(classes)) or not classes:
        raise Refusal("Give a level for each class, as in Mo, magic-user/thief 3/4.")
    pairs = list(zip(classes, levels if len(levels) > 1 else levels * len(classes), strict=True))
    kept, level = max(pairs, key=lambda pair: (pair[0] == "thief", pair[1]))
    race = _RACES.get(key(race.partition("(")[0]), race.lower())
    kind = Thief if kept == "thief" else Adventurer
    race = "" if race in (kept, "human") else race
    found = kind(name, level, kept, race, chances=_distinct(chances))
    return found, [f"{other} {its_level}" for other, its_level in pairs if other != kept]


def _distinct(chances: Iterable[SheetChance]) -> tuple[SheetChance, ...]:
    found: dict[str, SheetChance] = {}
    for chance in chances:
        if (earlier := found.setdefault(key(chance.skill), chance)).amount != chance.amount:
            raise Refusal(f"Both {earlier} and {chance} are listed. Keep one.")
    return tuple(found[each] for each in sorted(found))


def take_abilities(text: str) -> tuple[dict[str, int], list[str], str]:
    """The scores by their letters, those that cannot be used, and the text with a gap for each."""
    scores: dict[str, int] = {}
    unused = []
    for found in _ABILITIES.finditer(text):
        names = re.findall(_ABILITY, found[0], re.I)
        values = re.findall(_ABILITY_SCORE, found["row"] or found["backwards"] or found["score"])
        for written, value in zip(names, values, strict=False):
            name, score = key(written)[:3].upper(), int(value[:2].strip(" (+-"))
            fits = name == "STR" or 1 <= score <= MAX_ABILITY
            if not fits or scores.setdefault(name, score) != score:
                if name == "STR":
                    raise Refusal("STR is given two different scores. Keep one.")
                unused.append(f"{name} {score}")
    return scores, unused, _ABILITIES.sub(SCORES_GAP, text)

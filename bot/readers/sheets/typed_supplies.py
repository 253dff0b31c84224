"""Finds the supplies that a sheet counts: the staples anywhere, and anything under Supplies."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.readers.sheets.sheet_words import COMBAT_WORD, LABEL, WORDS, any_of, is_counted, patterns
from bot.readers.supplies import Change, read_change
from rules.characters.supplies import staple

_FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
_WORDS = patterns(WORDS["supplies"])
_NUMBERS = {"no": 0, "a": 1, "an": 1} | {x: n + 1 for n, x in enumerate(WORDS["foes"]["numbers"])}
_SPELT = any_of(_NUMBERS)
_MEASURE = f"(?:{_WORDS['measures']}|{_WORDS['weeks']})"
_SORT = f"(?:{_WORDS['sorts']}|{_WORDS['uses']}|{_MEASURE})"
_NAME = rf"""
    (?: {_SORT} (?:['’]s?)? [ ] ){{0,4}} {_WORDS["staples"]}
    (?: ,?[ ]{_WORDS["sorts"]} | [ ]{_MEASURE} )?
"""
_KIND = rf"(?: [ ]\( {_SORT} \) )?"
# A longer number is a Traveller's six scores, as in Bolt 777777.
_COUNT = rf"(?: [0-9]{{1,4}} | {_SPELT} )"
_MEASURED = rf"[x×]?[ ]? {_COUNT} (?: [ ]{_MEASURE} )?"
_STAPLE = re.compile(
    rf"""
    (?: {_COUNT} (?:[ ]?[x×])? [ ] {_NAME} {_KIND}                      # 7 days of iron rations
      | {_NAME} {_KIND} (?:
            [ ]? \( (?:{_SORT},?[ ])? {_MEASURED} \)                    # Rations (iron, 7 days)
          | (?: [ ]?[:=][ ]? | [ ]-[ ] | [ ] | (?=×) ) {_MEASURED}      # arrows x20
          | ,[ ] {_COUNT} [ ] {_MEASURE} (?=[,;\n]|$)                   # Rations, one week
        )
    ) (?![\w%/'’-])
    """,
    _FLAGS,
)
# They start an item of a list, or follow another's number where line ends have been lost.
_STAPLES = re.compile(
    rf"""
    (?: ^ | (?<=[,;:(]) | (?<=[0-9).])[ ] | [ ]? (?:{_WORDS["joins"]}|[&+](?=[ ]))[ ] ) [ ]?
    (?P<run> (?: (?:{_STAPLE.pattern}) [ ]? ){{1,9}} )
    (?= [,;)\n&+] | \.(?![0-9]) | $ | {_WORDS["joins"]}
      | (?<=[0-9)][ ]) (?-i:[A-Z]) | (?-i:[A-Z]) [\w ]{{1,20}} [:-] )
    """,
    _FLAGS,
)
_ATTACKS = re.compile(rf"{COMBAT_WORD['attack']}:\Z", re.I)
_HEADING = rf"^ {LABEL['prose']} (?: : | $ )"
_LIST = re.compile(rf"^ {_WORDS['label']} (?: : | $ ) ( (?: (?!{_HEADING}) (?s:.) )* )", _FLAGS)
_ITEM = re.compile(r"(?: \( [^()\n]{0,60}+ \) | (?<=[0-9]),[0-9]{3}\b | [^,;\n] )++", _FLAGS)

Take = Callable[[Change, str], None]
"""Is given each count, and the words that gave it."""


def read_staple(words: str) -> Change | None:
    """The count in words such as "7 days of iron rations", under the staple's own name."""
    name, digits = staple_named(words), re.sub(_SPELT, _in_digits, words, flags=re.I)
    bare = re.sub(rf"{_SORT}(?:['’]s?)?|[(),]| - ", " ", digits, flags=re.I)
    if not (name and (change := read_change(bare))) or change.is_added:
        return None
    return replace(change, name=name, count=change.count * (7 if is_in_weeks(words) else 1))


def staple_named(words: str) -> str | None:
    """The staple that words name, with or without a count. Silver arrows are something else."""
    aside = rf"{_SORT}(?:['’]s?)?|{_SPELT}|[0-9]x\b|\bx(?![a-z])|[0-9]"
    found = staple(re.sub(aside, "", words, flags=re.I))
    return found.value if found else None


def sorts_in(words: str) -> list[str]:
    """The words that tell one lot of a staple from another, such as iron."""
    return re.findall(f"{_WORDS['sorts']}|{_WORDS['uses']}", words.lower())


def is_in_weeks(words: str) -> bool:
    return bool(re.search(_WORDS["weeks"], words, re.I))


def _in_digits(spelt: re.Match[str]) -> str:
    return str(_NUMBERS.get(spelt[0].lower(), spelt[0]))


def without_staples(text: str, take: Take, among_skills: bool = False) -> str:
    """The text with a line end in place of each staple that has a count."""

    def taken(found: re.Match[str]) -> str:
        listed = _STAPLE.findall(found["run"])
        counts = [(change, words) for words in listed if (change := read_staple(words))]
        # As in "Skills: Oil 1" and "Profession (oil 1)".
        could_be_skill = re.fullmatch(r"\w+:? [0-9] ?", found["run"]) and not is_counted(found[0])
        before = text[max(found.start() - 30, 0) : found.start()]
        is_skill = could_be_skill and (among_skills or before.endswith("("))
        if is_skill or _ATTACKS.search(before) or len(counts) < len(listed):
            return found[0]
        for change, words in counts:
            take(change, words)
        return "\n"

    rest = _STAPLES.sub(taken, text)
    if rest == text:
        return text
    # What is left of "Backpack (6 torches, rope)".
    return re.sub(r"(?<=\()[\s,;]++|(?<![\s,;])[\s,;]++(?=\))", "", rest).replace("()", "")


def without_list(text: str, take: Take) -> str:
    """The text without whatever has a count under the heading Supplies."""

    def taken(item: re.Match[str]) -> str:
        words = item[0].strip()
        if not (change := read_staple(words) or read_change(words)) or change.is_added:
            return item[0]
        # In "lantern and 2 flasks of oil" and "6 torches and rope", only the staple is counted.
        if not staple(change.name) and (rest := without_staples(words, take)) != words:
            return rest
        take(change, words)
        return ""

    return _LIST.sub(lambda found: _ITEM.sub(taken, found[1]), text)

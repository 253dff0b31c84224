"""Turns round the lists that give a number before its name, so that each name comes first.

Read as it stands, "2 Pilot 1 Recon" would give Pilot the level of Recon.
"""

import re

from bot.readers.sheets.sheet_words import any_of
from bot.readers.sheets.typed_chances import KNOWN_CHANCE
from rules.characters.skills import KNOWN_NAMES

_FLAGS = re.IGNORECASE | re.VERBOSE
_SKILL = re.compile(rf"{any_of(KNOWN_NAMES)} (?: [ ]? \( [^()\d]{{1,60}} \) )?", _FLAGS)
# 2 Pilot (spacecraft); 25% Open Locks
_PAIR = re.compile(
    rf"[\s,;]* (?P<amount> [0-9]{{1,3}} %? ) [ ] (?P<name> {_SKILL.pattern} | {KNOWN_CHANCE} )",
    _FLAGS,
)
# Level 1: Pilot, Recon
_GROUP = re.compile(
    rf"""
    \b level [ -]? (?P<level>[0-9]) : (?P<skills> (?: [\s,;]* (?>{_SKILL.pattern}) )++ )
    (?! [ :-]{{0,3}} [0-9] )
    """,
    _FLAGS,
)
_NUMBER = re.compile(r"[\s:=(+-]*[0-9]")


def names_first(text: str) -> str:
    """`text` with "Pilot 2" for "Level 2: Pilot", and for a "2 Pilot" in a list that starts it."""
    text = _GROUP.sub(_each_with_its_level, text)
    pairs, end = [], 0
    while pair := _PAIR.match(text, end):
        pairs.append(f"{pair['name']} {pair['amount']}")
        end = pair.end()
    # With a number after the last name, it is the first number that belongs to something else.
    if len(pairs) < 2 or _NUMBER.match(text, end):
        return text
    return ", ".join([*pairs, text[end:]])


def _each_with_its_level(group: re.Match[str]) -> str:
    return "".join(f", {skill} {group['level']}," for skill in _SKILL.findall(group["skills"]))

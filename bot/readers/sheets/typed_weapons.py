"""Reads a weapon as a sheet writes it: a name, its damage dice, and notes in brackets."""

import re
from dataclasses import dataclass, replace

from bot.readers.sheets.sheet_words import WORDS, any_of
from bot.readers.sheets.typed_fields import QUOTED, unquoted
from rules.characters.combat import Damage, Weapon
from rules.characters.sheets import Character, Traveller, characteristic
from rules.characters.skills import CORE, SkillName, key, understood
from rules.text import plain_signs

_FLAGS = re.IGNORECASE | re.VERBOSE
_WORDS = {name: any_of(words) for name, words in WORDS["combat"]["words"].items()}
_SKILLS = {
    understood(skill): re.compile(any_of(words), re.I)
    for skill, words in WORDS["combat"]["skills"].items()
}
# 3D-3, 2DD, 1d8 + 1 and d8, but not the saving throw D8 or the UPP 12D-777
_DICE = r"""
    \b (?: [0-9]{1,2} (?: dd | d (?:100|[0-9]{1,2})? ) | (?-i:d) [0-9]{1,2} ) \b
    (?: [ ]?[-+][ ]? [0-9]{1,2} \b )?+ (?! [-+][0-9] | [ ]?[x×][ ]?[0-9] )
"""
_INSIDE = r"(?: [^()\n] | \( [^()\n]{0,60}+ \) ){0,80}+"
_WORD = r"[^\W\d] (?:[^\W\d]|['’-](?=[^\W\d])){0,24}+"
_NOTES = (
    rf"(?: ,?[ ]AP[ :]?[0-9]{{1,2}}\b | [ ]?\({_INSIDE}\) | [ ]{_WORDS['damage']}(?!:) ){{0,3}}"
)
WEAPON = re.compile(
    rf"""
    (?<![\w'’-]) (?P<label> {_WORDS["attack"]} :?[ ] (?=\w+[ ]) )?
    (?: (?P<attacks>[0-9]{{1,2}}) (?: [ ]?[x×][ ] | (?(label)[ ]|(?!)) ) )?
    (?P<name> {_WORD} (?:[ ]{_WORD}){{0,3}} (?:[ ]\+[0-9])? )
    (?P<rest>
        (?: [ ] (?: TL[ ]?[0-9]{{1,2}} | [0-9]{{1,4}}[ ]?m | \({_INSIDE}\) ) ){{0,2}}
        [ :=-]{{1,3}} (?:{_WORDS["damage"]}:?[ ])? {_DICE}
        (?! [ ]{_WORDS["not_weapons"]}(?!:|[ ][0-9]) )
      | :?[ ]? \( (?= [^()\n]{{0,40}}? {_DICE} ) {_INSIDE} \)
    )
    (?P<notes> {_NOTES} )
    """,
    _FLAGS,
)
_EXACT = re.compile(
    rf"""
    (?: (?P<attacks>[0-9]{{1,2}}) [ ]×[ ] )? (?P<name>{QUOTED})
    (?P<rest>[^"]*) (?: (?P<skill>{QUOTED}) \) )?
    """,
    _FLAGS,
)
# On one line, a heading, a class or a score's letter may stand just before the name.
_BEFORE_NAME = re.compile(
    rf"""
    .* (?: {_WORDS["before_weapon"]} | {_WORDS["gear"]} | {any_of(WORDS["old_school"]["classes"])}
         | \b(?-i:[A-F]|[A-F]{{6}}) ) [ ] (?=\w)
    """,
    _FLAGS,
)
_AP = re.compile(r"\bAP[ :]?([0-9]{1,2})\b", re.I)


@dataclass(frozen=True)
class Listed:
    """A weapon as it was listed. What its `notes` mean depends on the rest of the sheet."""

    weapon: Weapon
    notes: tuple[str, ...] = ()


def read_damage(text: str) -> Damage | None:
    """The damage in a text that is just dice."""
    if not re.fullmatch(_DICE, text := plain_signs(text).strip(), _FLAGS):
        return None
    dice, letters, sides, bonus = re.split(r"(d+)([0-9]*)", text.lower().replace(" ", ""))
    return Damage(int(dice or 1), int(sides or 6), int(bonus or 0), destructive=letters == "dd")


def armour_piercing(traits: str) -> int:
    """The AP among a weapon's traits."""
    return int(found[1]) if (found := _AP.search(traits)) else 0


def implied_skill(name: str) -> SkillName | None:
    """The skill that a weapon of this name is used with, if its name tells."""
    return next((skill for skill, words in _SKILLS.items() if words.search(name)), None)


def is_missile(name: str) -> bool:
    """Whether an old-school weapon of this name is shot."""
    return bool(re.search(_WORDS["missiles"], name, re.I))


def read_weapon(match: re.Match[str]) -> tuple[Listed | None, str]:
    """The weapon in a match of `WEAPON`, if it is one, and the words before its name."""
    before = found[0] if (found := _BEFORE_NAME.match(match["name"])) else ""
    name = re.sub(rf"(?i) ?{_WORDS['damage']}$", "", match["name"][len(before) :]) or "weapon"
    bare = name.partition(" +")[0]
    is_other = understood(bare) in CORE or characteristic(bare)
    is_prose = re.search(f"{_WORDS['not_weapons']}|{_WORDS['before_weapon']}$", name, re.I)
    if is_other or is_prose:
        return None, ""
    return _listed(name, match["attacks"], match["rest"] + match["notes"]), before


def exact_weapon(line: str) -> Listed | None:
    """A weapon whose name is in quotes, as its skill may be."""
    match = _EXACT.fullmatch(line)
    listed = match and _listed(unquoted(match["name"]), match["attacks"], match["rest"])
    if match and listed and match["skill"]:
        return Listed(replace(listed.weapon, skill=understood(unquoted(match["skill"]))))
    return listed


def _listed(name: str, attacks: str | None, rest: str) -> Listed | None:
    dice = re.search(_DICE, rest, _FLAGS)
    if not dice or not (damage := read_damage(dice[0])):
        return None
    weapon = Weapon(name, damage, armour_piercing(rest), attacks=int(attacks or 1))
    rest = re.sub(rf"{_DICE} | {_WORDS['damage']}", ",", _AP.sub(",", rest), flags=_FLAGS)
    brackets = ",".join(re.findall(rf"\(({_INSIDE})\)", rest, _FLAGS))
    notes = (x.strip(" +:") for x in re.findall(r"[^(),;]+(?:\([^()]*\))?", brackets))
    return Listed(weapon, tuple(filter(key, notes)))


def settled(listed: Listed, sheet: Character) -> tuple[Weapon, list[str]]:
    """The weapon as this sheet holds it, and the notes that were not used."""
    weapon, notes = listed.weapon, listed.notes
    if not isinstance(sheet, Traveller):
        marks = [x for x in notes if key(x) in ("missile", "melee")]
        missile = key(marks[0]) == "missile" if marks else is_missile(weapon.name)
        weapon = replace(weapon, ap=0, skill=None, missile=weapon.missile or missile)
        return weapon, [x for x in notes if x not in marks]
    own = {key(str(x.name)): x.name for x in sheet.skills}
    named = {x: own.get(key(x)) or _core_skill(x) for x in notes}
    note = next((x for x in notes if named[x]), "")
    # A Classic sheet has a skill for each weapon.
    implied = own.get(key(weapon.name)) or implied_skill(weapon.name)
    skill = weapon.skill or named.get(note) or implied
    if not weapon.skill and implied and skill == SkillName(implied.skill):
        skill = implied
    return replace(weapon, skill=skill), [x for x in notes if x != note]


def _core_skill(note: str) -> SkillName | None:
    """The skill in a note such as "Gun Combat (energy)", or just "energy"."""
    name = understood(note)
    if SkillName(name.skill) in CORE:
        return name
    return next((skill for skill in _SKILLS if key(skill.speciality) == key(note)), None)

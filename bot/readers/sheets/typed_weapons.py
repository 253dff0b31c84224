"""Reads a weapon as a sheet writes it: a name, its damage dice, and notes in brackets."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.readers.sheets.sheet_words import COMBAT_WORD, WORDS, all_in, any_of, patterns
from bot.readers.sheets.typed_fields import QUOTED, unquoted
from bot.readers.sheets.typed_supplies import read_staple
from rules.characters.combat import MAX_NAME, Damage, Weapon, dice_for_range
from rules.characters.sheets import Character, Traveller, characteristic
from rules.characters.skills import CORE, SkillName, key, understood
from rules.errors import Refusal
from rules.text import plain_signs

_FLAGS = re.IGNORECASE | re.VERBOSE
_DAMAGE = COMBAT_WORD["damage"]
_SKILLS = {
    understood(skill): re.compile(any_of(words), re.I)
    for skill, words in WORDS["combat"]["skills"].items()
}
# 3D-3, 2DD, 1d8 + 1 and d8, but not the saving throw D8 or the UPP 12D-777. Nothing is added in
# "1d4 + 10% chance of fever", in "(1d6 + 1 level)" or in "1d6 + 20 arrows".
DICE = rf"""
    \b (?: [0-9]{{1,2}} (?: dd | d (?:100|[0-9]{{1,2}})? ) | (?-i:d) [0-9]{{1,2}} ) \b
    (?: (?! [ ][-+][ ][0-9]+ [ ] (?! or\b | ap\b | {_DAMAGE} ) [a-z] [^()\n]{{0,60}} \) )
        (?! [ ]\+[ ][0-9]+ [ ] {any_of(WORDS["supplies"]["staples"])} (?![ :]*[x×(]?[0-9]) )
        [ ]?[-+][ ]? [0-9]{{1,2}} \b (?![ ]?%)
    )?+
    (?! [-+][0-9]++(?![d%]) | [ ]?[x×][ ]?[0-9] )
"""
RANGE = r"\b [0-9]{1,2} - [0-9]{1,3} \b"
_FLAT = rf"[0-9]{{1,2}} (?: [ ]? (?:hp|points?|{_DAMAGE}) )? \b"
_PLUS = r"[ ]? (?: [+&] | plus\b | and\b ) [ ]?"
# The damage at the start of a bracket, which may have no dice.
_LEADING = re.compile(
    rf"""
    (?<=\() (?: {DICE} | (?: {RANGE} | {_FLAT} ) (?= \) | {_PLUS} | [ ]or\b | [ ]{_DAMAGE} ) )
    """,
    _FLAGS,
)
_ANYWHERE = re.compile(rf"{DICE} (?! [ ](?:turns|rounds|days|hours) )", _FLAGS)
INSIDE = r"(?: [^()\n] | \( [^()\n]{0,60}+ \) ){0,80}+"
_WORD = r"[^\W\d] (?:[^\W\d]|['’-](?=[^\W\d])){0,24}+"
_ARMS = re.compile(
    any_of(all_in(WORDS["combat"]["skills"]))
    + f"|{COMBAT_WORD['arms']}|{COMBAT_WORD['missiles']}|{COMBAT_WORD['natural']}",
    re.I,
)
_TRAITS = patterns(WORDS["combat"]["traits"])
_ANY_TRAIT = f"(?:{'|'.join(_TRAITS.values())})"
# Auto 2 and Magazine 27/30, but not the start of "Stun grenade" or of "Smart Gun 3D".
_TRAIT = rf"""(?:
    (?: {_TRAITS["ap"]} | {_TRAITS["auto"]} | {_TRAITS["magazine"]} | {_TRAITS["other"]} )
    [ :-]{{0,2}} [0-9]{{1,4}} (?: [ ]?/[ ]? [0-9]{{1,4}} )?+ (?:[ ]?(?:k?m|kg))? \b
  | (?: {_TRAITS["stun"]} | {_TRAITS["other"]} )
    (?! [ ] (?!{_ANY_TRAIT}) (?: (?-i:[a-z]) | {_ARMS.pattern} | (?:{_WORD}[ (]+){{0,2}} [0-9]+d ) )
)"""
_NOTES = rf"""(?:
    [,;]?\s (?: {_TRAITS["auto"]} [ ]?\([0-9]\) | {_TRAIT} )
  | [ ]?\({INSIDE}\) | [ ]{_DAMAGE}(?!:)
){{0,12}}"""
WEAPON = re.compile(
    rf"""
    (?<![\w'’-]) (?P<label> {COMBAT_WORD["attack"]} :?[ ] (?=\w+[ ]) )?
    (?: (?P<attacks>[0-9]{{1,2}}) (?: [ ]?[x×][ ] | (?(label)[ ]|(?!)) ) )?
    (?P<name> (?:\+[1-9][ ])? {_WORD} (?:[ ]{_WORD}){{0,3}} (?: (?:[ ]?\+|[ ]-) [0-9]\b )? )
    (?P<rest>
        (?: [ ] (?: TL[ ]?[0-9]{{1,2}} | [0-9]{{1,4}}[ ]?m | \({INSIDE}\) ) ){{0,2}}
        [ :=-]{{1,3}} (?:{_DAMAGE}:?[ ])? {DICE}
        (?! [ ]{COMBAT_WORD["not_weapons"]}(?!:|[ ][0-9]) )
        (?: {_PLUS} (?: {COMBAT_WORD["effects"]} | [0-9]{{1,2}}[ ]?% [^\d,;()\n]{{1,40}} ) )?
      | :?[ ]? \( (?= [^()\n]{{0,40}}? {DICE} ) {INSIDE} \)
      | [ ]? \( (?P<diceless> (?! [^()\n]{{0,80}}? [0-9]d ) [^()\n]{{1,80}}+ ) \)
    )
    (?P<notes> {_NOTES} )
    """,
    _FLAGS,
)
_EXACT = re.compile(
    rf"""
    (?: (?P<attacks>[0-9]{{1,2}}) [ ]×[ ] )? (?P<name>{QUOTED}) [ ] (?P<damage> [^" ]+ )
    (?P<rest>[^"]*) (?: (?P<quoted>{QUOTED}) \) )?
    """,
    _FLAGS,
)
_TO_HIT = re.compile(r"([-+][0-9]) to (?:hit|attack)", re.I)
_NO_EFFECT = re.compile(
    rf"or\b | / | {_ANY_TRAIT}[ :-]*[0-9] | (?:{_DAMAGE}|missile|melee)$", _FLAGS
)
# On one line, a heading, a class or a score's letter may stand just before the name.
_BEFORE_NAME = re.compile(
    rf"""
    .* (?: {COMBAT_WORD["before_weapon"]} | {COMBAT_WORD["gear"]}
         | {any_of(WORDS["old_school"]["classes"])} | \b(?-i:[A-F]|[A-F]{{6}}) ) [ ] (?=\w)
    """,
    _FLAGS,
)


@dataclass(frozen=True)
class Listed:
    """A weapon as it was listed. What its `notes` mean depends on the rest of the sheet."""

    weapon: Weapon
    notes: tuple[str, ...] = ()
    effect: str = ""
    """What followed its damage, as in "poison"."""
    quoted: str = ""
    """Its skill or its note, if that was given in quotes."""
    has_addition: bool = False
    """Whether its dice were written with one, even +0."""


def read_damage(text: str) -> Damage | None:
    """The damage in a text that is just dice, a range such as 3-18, or a number."""
    text = plain_signs(text).strip()
    if re.fullmatch(_FLAT, text, _FLAGS):
        return Damage(0, bonus=int(re.sub(r"\D", "", text)))
    if re.fullmatch(RANGE, text, _FLAGS):
        found = dice_for_range(*map(int, text.split("-")))
        return Damage(*found) if found else None
    if not re.fullmatch(DICE, text, _FLAGS) or text.startswith("0"):
        return None
    dice, letters, sides, bonus = re.split(r"(d+)([0-9]*)", text.lower().replace(" ", ""))
    return Damage(int(dice or 1), int(sides or 6), int(bonus or 0), destructive=letters == "dd")


def _with_traits(weapon: Weapon, notes: list[str]) -> tuple[Weapon, list[str]]:
    """A Traveller's weapon with the traits among its notes, and the other notes."""
    others = []
    for note in notes:
        # Among other words, as in "Stun (on machines)", only a trait with a number is sure.
        is_mixed = key(re.sub(_TRAIT, "", note, flags=_FLAGS))
        rest = note
        for trait in re.findall(_TRAIT, note, _FLAGS):
            if (trait[-1].isdigit() or not is_mixed) and (changed := _with_trait(weapon, trait)):
                weapon, rest = changed, rest.replace(trait, "", 1).strip()
        others += [rest] if rest else []
    return weapon, others


def _with_trait(weapon: Weapon, trait: str) -> Weapon | None:
    """None if a fight has no use for the trait, or its number is out of range."""
    numbers = [int(x) for x in re.findall("[0-9]+", trait)]
    with suppress(Refusal):
        match next(name for name, words in _TRAITS.items() if re.match(words, trait, re.I)):
            case "ap":
                return replace(weapon, ap=numbers[0])
            case "auto":
                return replace(weapon, auto=numbers[0])
            case "magazine":
                return replace(weapon, magazine=numbers[-1], fired=numbers[-1] - numbers[0])
            case "stun":
                return replace(weapon, stun=True)
    return None


def implied_skill(name: str) -> SkillName | None:
    """The skill that a weapon of this name is used with, if its name tells."""
    return next((skill for skill, words in _SKILLS.items() if words.search(name)), None)


def is_missile(name: str) -> bool:
    """Whether an old-school weapon of this name is shot."""
    return bool(re.search(COMBAT_WORD["missiles"], name, re.I))


def names_a_weapon(text: str) -> bool:
    """Whether the text has a word for a weapon or a natural attack of either game."""
    return bool(_ARMS.search(text))


def read_weapon(match: re.Match[str], is_attack: bool = False) -> tuple[Listed | None, str]:
    """The weapon in a match of `WEAPON`, if it is one, and the words before its name.

    `is_attack` says that it stands under a stat block's label for attacks.
    """
    before = found[0] if (found := _BEFORE_NAME.match(match["name"])) else ""
    name = re.sub(rf"(?i) ?{_DAMAGE}$", "", match["name"][len(before) :]) or "weapon"
    if match["diceless"] and not (is_attack or _is_an_attack(name, match["diceless"])):
        return None, ""
    # Arrows (20) may follow the attacks, but 2 × bolt (6) and bolt (6) are among them.
    if re.search(r"s\b", name) and read_staple(match[0]) and not match["attacks"]:
        return None, ""
    name = re.sub(r"(?<=\w)\+", " +", re.sub(r"^(\+[1-9]) ([^+]*)$", r"\2 \1", name))
    bare = re.split(" [-+]", name)[0]
    is_other = understood(bare) in CORE or characteristic(bare)
    is_prose = re.search(
        f"{COMBAT_WORD['not_weapons']}|{COMBAT_WORD['before_weapon']}$", name, re.I
    )
    if is_other or (is_prose and not (is_attack and match["attacks"])):
        return None, ""
    rest = re.sub(r"(?i)(?<=auto) ?\(([0-9])\)", r" \1", match["rest"] + match["notes"])
    rest = rest.replace("\n", ", ")
    return _described(name, match["attacks"], rest, is_attack), before


def _is_an_attack(name: str, inside: str) -> bool:
    """Whether a name and a bracket with no dice can be nothing else, as Rations (7) could."""
    if re.match(rf"{_FLAT} {_PLUS} [^\W\d] | [0-9]+ [ ] {_DAMAGE}", inside, _FLAGS):
        return True
    if re.search(f"{COMBAT_WORD['natural']}$", name, re.I):
        return bool(re.match(f"[0-9]|{COMBAT_WORD['effects']}", inside, re.I))
    return names_a_weapon(name) and bool(re.match(RANGE, inside, _FLAGS))


def _described(name: str, attacks: str | None, rest: str, is_attack: bool) -> Listed | None:
    """The weapon whose damage is somewhere in the `rest` of its entry."""
    leading = _LEADING.match(rest, len(rest) - len(rest.lstrip(": (")))
    if amount := leading or _ANYWHERE.search(rest):
        written, start, end = amount[0], amount.start(), amount.end()
    elif re.match(r":? ?\([^\W\d]", rest) and (is_attack or not re.search("[0-9]", rest)):
        # B/X's weapons all do 1d6, unless it says otherwise.
        is_armed = names_a_weapon(name) and not re.search(COMBAT_WORD["natural"], name, re.I)
        start = end = rest.index("(") + 1
        written = "1d6" if is_armed or "weapon" in f"{name} {rest}".lower() else "0"
    else:
        return None
    after = re.match(rf"(?: {_PLUS} | [ ] )? ([^,;()]*)", rest[end:], _FLAGS)
    effect = after[1].strip() if after else ""
    effect = "" if _NO_EFFECT.match(effect) or _TO_HIT.match(effect) else effect
    end += after.end() if after and effect else 0
    listed = _listed(name, attacks, written, f"{rest[:start]},{rest[end:]}")
    return listed and replace(listed, effect=effect)


def exact_weapon(line: str) -> Listed | None:
    """A weapon whose name is in quotes, as its skill or its note may be."""
    if not (match := _EXACT.fullmatch(line)):
        return None
    listed = _listed(unquoted(match["name"]), match["attacks"], match["damage"], match["rest"])
    return listed and replace(listed, quoted=unquoted(match["quoted"] or '""'))


def _listed(name: str, attacks: str | None, written: str, rest: str) -> Listed | None:
    if not (damage := read_damage(written)):
        return None
    weapon = Weapon(name, damage, attacks=int(attacks or 1))
    rest = re.sub(rf"(?:^|(?<=[(,])) [ ]? {_DAMAGE}", ",", rest, flags=_FLAGS)
    brackets = ",".join(map("".join, re.findall(rf"\(({INSIDE})\) | ({_TRAIT})", rest, _FLAGS)))
    notes = (
        x.strip(" :").removeprefix("+ ") for x in re.findall(r"[^(),;]+(?:\([^()]*\))?", brackets)
    )
    return Listed(
        weapon, tuple(filter(key, notes)), has_addition=bool(re.search("d.*[-+]", written, re.I))
    )


def settled(listed: Listed, sheet: Character) -> tuple[Weapon, list[str]]:
    """The weapon as this sheet holds it, and the notes that were not used."""
    notes = [x for x in listed.notes if not _TO_HIT.fullmatch(x)]
    if isinstance(sheet, Traveller):
        weapon, notes = _travellers(listed, notes, sheet)
    else:
        weapon, notes = _old_school(listed, notes)
    to_hit = next(filter(None, map(_TO_HIT.fullmatch, listed.notes)), None)
    return (replace(weapon, bonus=int(to_hit[1])) if to_hit else weapon), notes


def _old_school(listed: Listed, notes: list[str]) -> tuple[Weapon, list[str]]:
    weapon = listed.weapon.enchanted()
    damage = listed.weapon.damage if listed.has_addition else weapon.damage
    marks = [x for x in notes if key(x) in ("missile", "melee")]
    missile = key(marks[0]) == "missile" if marks else is_missile(weapon.name)
    weapon = replace(weapon, damage=damage, missile=weapon.missile or missile)
    note, notes = listed.quoted or listed.effect, [x for x in notes if x not in marks]
    if len(note) > MAX_NAME:
        return weapon, [note, *notes]
    return replace(weapon, note=note), notes


def _travellers(listed: Listed, notes: list[str], sheet: Traveller) -> tuple[Weapon, list[str]]:
    weapon, notes = _with_traits(listed.weapon, [listed.effect, *notes] if listed.effect else notes)
    if listed.quoted:
        return replace(weapon, skill=understood(listed.quoted)), notes
    own = {key(str(x.name)): x.name for x in sheet.skills}
    named = {x: own.get(key(x)) or _core_skill(x) for x in notes}
    note = next((x for x in notes if named[x]), "")
    # A Classic sheet has a skill for each weapon.
    implied = own.get(key(weapon.name)) or implied_skill(weapon.name)
    skill = named.get(note) or implied
    if implied and skill == SkillName(implied.skill):
        skill = implied
    return replace(weapon, skill=skill), [x for x in notes if x != note]


def _core_skill(note: str) -> SkillName | None:
    """The skill in a note such as "Gun Combat (energy)", or just "energy"."""
    name = understood(note)
    if SkillName(name.skill) in CORE:
        return name
    return next((skill for skill in _SKILLS if key(skill.speciality) == key(note)), None)

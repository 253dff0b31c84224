"""Reads the lines of a fight: an attack in either game, and B/X's other rolls."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from bot.readers.checks import MAX_MODIFIER
from bot.readers.line import sides
from bot.readers.line.grammar import WORD_END, Part, Term, terms
from bot.readers.line.sides import check_side, subject_of, visibility_of
from bot.readers.line.skills import is_listed_skill, is_old_school, meanings
from bot.readers.line.values import (
    AttackLine,
    CheckLine,
    Names,
    OldSchoolLine,
    Purpose,
    Roller,
    Side,
    Who,
)
from bot.readers.line.who import read_who
from bot.readers.line.worded import read_worded, sheets_of
from bot.readers.sheets.typed_weapons import implied_skill, is_missile
from rules.characters.combat import MAX_WEAPONS
from rules.characters.sheets import ABILITIES, Adventurer, Character, Traveller
from rules.characters.skills import SkillName, key
from rules.errors import Refusal, Unreadable
from rules.fight.throws import Thrower, ThrowKind, ThrowRequest, prepare
from rules.fight.weapons import Manner, no_such_weapon
from rules.text import plain_signs
from rules.traveller.requests import CheckRequest
from rules.words import FILLER, PERILS, RANGES

_ATTACK = re.compile(r" *(?:attacks?|atk|(?P<manner>backstab))\b(?: with\b)?", re.IGNORECASE)
_LEADING_FILLER = re.compile(rf"(?: *(?:{'|'.join(sorted(FILLER))}) )+", re.IGNORECASE)
_MANNER = re.compile(
    r"\b(?:burst|backstab|thrown|(?P<auto>(?:on )?(?:full[- ]?)?auto))\b", re.IGNORECASE
)
_AT = ("at", "on", "vs", "versus", "against")
_ARMOUR_CLASS = re.compile(
    rf"\b(?:(?:{'|'.join(_AT)}) +)?ac ?(?P<class>-?[0-9]+(?: ?\[[0-9]+\])?)(?!\w)", re.IGNORECASE
)
_SAVE = ("save", "saves", "saving", "sv")
_SPARE = {*FILLER, *_AT, "throw", "roll", "or", "ray", "to"}
_ABILITIES = {word: letters for letters, name in ABILITIES.items() for word in (name, name[:3])}
_ROLLS = {
    **dict.fromkeys(_ABILITIES, ThrowKind.ABILITY),
    **dict.fromkeys(_SAVE, ThrowKind.SAVE),
    **dict.fromkeys(("morale", "ml"), ThrowKind.MORALE),
    **dict.fromkeys(("init", "initiative"), ThrowKind.INITIATIVE),
    "loyalty": ThrowKind.LOYALTY,
    "reaction": ThrowKind.REACTION,
}
_TRAVELLERS_TOO = {"init", "initiative"} | {
    word for word, letters in _ABILITIES.items() if letters not in ("WIS", "CON")
}
_SCORES = dict.fromkeys((ThrowKind.MORALE, ThrowKind.LOYALTY), range(2, 13))
_SCORES[ThrowKind.ABILITY] = range(1, 26)


def read_fighting(typed: str, names: Names) -> AttackLine | OldSchoolLine | None:
    """The attack or the B/X roll that a line asks for, or None if it is some other line."""
    text = re.sub(r"(?i)(?<=\bvs)\.", " ", plain_signs(typed))
    who, start = read_who(text, 0, names, is_opponent=False)
    if who == Who() and names.fighting is not None:
        with suppress(Refusal):
            line = read_fighting(
                typed, replace(names, active=names.characters[names.fighting], fighting=None)
            )
            if isinstance(line, AttackLine):
                return replace(
                    line, side=replace(line.side, who=Who(Roller.CHARACTER, names.fighting))
                )
    end = start + len(text[start:].partition("#")[0])
    sheets, label = sheets_of(who, names), typed[end + 1 :].strip()
    start = _after_filler(text, start, end, sheets)
    said = _ATTACK.match(text, start, end)
    weapon, after = _leading_weapon(text, said.end() if said else start, end, sheets, bool(said))
    if weapon or (said and not _is_a_skill(said[0], sheets)):
        manner, rest = _without_manner(text, after, end)
        if said and said["manner"] and manner not in (Manner.PLAIN, Manner.BACKSTAB):
            raise Refusal(f"A backstab cannot also be {manner.value}. Leave one out.")
        if armour := _ARMOUR_CLASS.search(rest, after, end):
            # The card says what the roll hits, so the class is only shown beside it.
            label, rest = f"vs AC {armour['class']} {label}".strip(), _blanked(rest, armour)
        line = _attack(who, weapon, terms(rest, after, end), sheets, label, text)
        return replace(line, manner=Manner.BACKSTAB if said and said["manner"] else manner)
    word = re.match(r" *([a-z]*)", text[start:].lower())
    first = word[1] if word else ""
    if len(sheets) == 1 and (implied_skill(first) or is_missile(first)):
        _refuse_missing_weapon(typed, names, sheets[0], first, text.lower().index(first, start))
    if first in PERILS:
        first = next((x for x in re.findall("[a-z]+", text[start:end].lower()) if x in _SAVE), "")
    if first not in _ROLLS or _is_a_skill(first, sheets) or _is_travellers(first, sheets, names):
        return None
    found = terms(text, start, end)
    found.sort(key=lambda term: first in _SAVE and term.value != first)
    request = _old_school(first, found, sheets, text)
    return OldSchoolLine(who, request, label=label, visibility=visibility_of(found))


def _without_manner(text: str, start: int, end: int) -> tuple[Manner, str]:
    """Any special way to attack that the words give, and the text with spaces in their place."""
    if not (found := _MANNER.search(text, start, end)):
        return Manner.PLAIN, text
    manner = Manner.FULL_AUTO if found["auto"] else Manner(found[0].lower())
    return manner, _blanked(text, found)


def _blanked(text: str, found: re.Match[str]) -> str:
    return text[: found.start()] + " " * len(found[0]) + text[found.end() :]


def _after_filler(text: str, start: int, end: int, sheets: Sequence[Character]) -> int:
    """Where "roll a save" gets to the point. A name of the sheet's may start with filler."""
    filler = _LEADING_FILLER.match(text, start, end)
    if not filler or _leading_weapon(text, start, end, sheets, True)[0]:
        return start
    return start if _starts_a_skill("", text[start:end], sheets) else filler.end()


def _is_travellers(word: str, sheets: Sequence[Character], names: Names) -> bool:
    """Whether a word that both games have is meant as Traveller's, where morale is a rare score."""
    if word == "morale":
        return any(isinstance(x, Traveller) and x.score("MRL") for x in sheets)
    is_delving = is_old_school(sheets) if sheets else names.is_old_school
    return word in _TRAVELLERS_TOO and not is_delving


def _refuse_missing_weapon(typed: str, names: Names, sheet: Character, word: str, at: int) -> None:
    """Refuse a line that starts with a weapon which the sheet lacks, if that word is its fault."""
    try:
        line = read_worded(typed, names)
    except Unreadable as error:
        is_missing = error.position == at
    else:
        is_check = isinstance(line, CheckLine) and line.side.request.skill_level is None
        is_missing = is_check and isinstance(sheet, Adventurer)
    if is_missing:
        raise Unreadable(no_such_weapon(sheet, word), typed, at)


def names_a_weapon(typed: str, names: Names) -> bool:
    """Whether the line is `attack` and then a weapon, which no saved roll or table may shadow."""
    said, sheets = _ATTACK.match(typed), sheets_of(Who(), names)
    return bool(said and _leading_weapon(typed, said.end(), len(typed), sheets, True)[0])


def fighting_words(sheets: Sequence[Character]) -> list[str]:
    """The weapons and the B/X rolls that a line for these sheets may be completed to."""
    weapons = [x.name.lower() for sheet in sheets for x in sheet.weapons][:MAX_WEAPONS]
    saves = [f"save {x}" for x in ("poison", "wands", "paralysis", "breath", "spells")]
    is_delving = any(isinstance(x, Adventurer) for x in sheets)
    rolls = ["morale", "reaction", "loyalty", "surprise"] if is_delving or not sheets else []
    return [*weapons, "attack", *(f"attack {x}" for x in weapons), *saves * is_delving, *rolls]


def _is_a_skill(word: str, sheets: Sequence[Character]) -> bool:
    return any(is_listed_skill(word, x) for x in sheets)


def _leading_weapon(
    text: str, start: int, end: int, sheets: Sequence[Character], is_attack: bool
) -> tuple[str, int]:
    """The weapon that is named from `start`, and where its name ends.

    A whole name beats a skill. One word of a name, such as bow, does so only after `attack`.
    """
    weapons = {x.name: key(x.name) for sheet in sheets for x in sheet.weapons}
    stops = [x.start() for x in WORD_END.finditer(text, start + 1, end)][:8] if weapons else []
    for stop in reversed(stops):
        typed, wanted = text[start:stop], key(text[start:stop])
        # The sign is compared too, or "sword 1" would be the sword +1.
        for name in (x for x in weapons if weapons[x] == wanted and ("+" in x) == ("+" in typed)):
            return name, stop
    for stop in stops[:1]:
        word = key(text[start:stop])
        holding = [x for x in weapons if word.isalpha() and word in weapons[x]]
        found = [x for x in holding if word in map(key, x.split())]
        if implied_skill(word) or is_missile(word):
            found = found or [x for x in holding if weapons[x].endswith(word)]
        if found and (is_attack or not _starts_a_skill(word, text[start:end], sheets)):
            return found[0], stop
    return "", start


def _starts_a_skill(word: str, text: str, sheets: Sequence[Character]) -> bool:
    """Whether the text names some other roll. Another edition's skill, such as Rifle, is none."""
    two = " ".join(re.findall(r"[^\W\d]+", text)[:2])
    is_delving = any(not isinstance(x, SkillName) for x in meanings(word, sheets))
    return word in _ROLLS or is_delving or _is_a_skill(word, sheets) or _is_a_skill(two, sheets)


def _attack(
    who: Who, weapon: str, found: list[Term], sheets: Sequence[Character], label: str, text: str
) -> AttackLine:
    if not sheets and who.roller is not Roller.PARTY:
        problem = "An attack needs a sheet. /character add saves one, and thug: attack names one."
        raise Unreadable(problem, text, 0)
    found, target_name = _without_target(found)
    far = re.search(RANGES.pattern, target_name)
    if far and not any(x.part is Part.MODIFIER for x in found):
        example = f"{weapon.lower() or 'attack'} -1"
        raise Refusal(f"I know no ranges. Give {far[0]} as a modifier, as in {example}.")
    visibility = visibility_of(found)
    for term in (x for x in found if x.part is Part.PURPOSE):
        raise Unreadable("This cannot go with an attack.", text, term.position)
    words = [x for x in found if x.part is Part.WORD and x.value not in (*FILLER, "attack")]
    skill = None
    if any(isinstance(x, Traveller) for x in sheets):
        with suppress(Unreadable):
            skill = subject_of(found, sheets, text)
            words = words if skill and not isinstance(skill, SkillName) else []
    if words and sheets and not weapon:
        unknown = " ".join(x.value for x in words)
        raise Unreadable(no_such_weapon(sheets[0], unknown), text, words[0].position)
    sides.refuse_words(words, text)
    if is_old_school(sheets):
        side = Side(who, CheckRequest(modifier=sides.modifier_alone(found, MAX_MODIFIER, text)))
    else:
        side = check_side(who, found, skill if isinstance(skill, SkillName) else None, True, text)
    return AttackLine(side, weapon, target=target_name, label=label, visibility=visibility)


def _without_target(found: list[Term]) -> tuple[list[Term], str]:
    """The terms less any words such as "at thug 2", and those words."""
    start = next((n for n, x in enumerate(found) if x.value in _AT), len(found))
    end = next((n for n in range(start, len(found)) if found[n].part is not Part.WORD), len(found))
    words = [f"{x.value} {x.number or ''}".strip() for x in found[start:end]]
    if len(words) == 1 and found[start].number:
        target = Term(Part.TARGET, int(found[start].number or 0), found[start].position)
        return [*found[:start], target, *found[end:]], ""
    return found[:start] + found[end:], " ".join(words) if len(words) > 1 else ""


def _old_school(
    word: str, found: list[Term], sheets: Sequence[Character], text: str
) -> ThrowRequest:
    roll, (first, *rest) = _ROLLS[word], found
    if first.value not in (word, Purpose.INITIATIVE):
        sides.refuse_words([first], text)
    subject, wisdom = _ABILITIES.get(word, ""), 0
    words = [x for x in rest if x.part is Part.WORD and (x.number or x.value not in _SPARE)]
    if roll is ThrowKind.SAVE:
        perils = {PERILS[x.value] for x in words if x.value in PERILS}
        if perils == {"wands", "spells"} and words[0].value == "magic":
            perils = {"wands"}
        if len(perils) != 1:
            problem = "Say which save: poison, wands, paralysis, breath or spells."
            raise Unreadable(problem, text, (words or found)[0].position)
        subject = perils.pop()
        for bonus, said in pairwise(found):
            if bonus.part is Part.MODIFIER and _ABILITIES.get(said.value) == "WIS":
                # The bonus that was typed stands in place of the one that the sheet adds.
                rest, wisdom = [x for x in rest if x is not said], _wisdom(subject, sheets)
        words = [x for x in words if x in rest and x.value not in PERILS]
    sides.refuse_words(words, text)
    score = int(first.number) if first.number and roll in _SCORES else None
    if score is not None and score not in _SCORES[roll]:
        problem = f"That score runs from {_SCORES[roll][0]} to {_SCORES[roll][-1]}."
        raise Unreadable(problem, text, first.position + len(word) + 1)
    unscored = [first] if first.number and score is None else []
    modifier = sides.modifier_alone([*unscored, *rest], MAX_MODIFIER, text)
    return ThrowRequest(roll, subject, score, modifier - wisdom)


def _wisdom(peril: str, sheets: Sequence[Character]) -> int:
    """What a sheet's WIS adds to a save by itself."""
    if len(sheets) != 1 or not isinstance(sheets[0], Adventurer):
        raise Refusal("Each old-school sheet adds its own WIS to a save. Leave the bonus out.")
    throw = prepare(ThrowRequest(ThrowKind.SAVE, peril), Thrower("", sheets[0]))
    return sum(x.value for x in throw.from_sheet if x.name == "WIS")

"""Notices a line that may have been meant as something else, which is asked about, not rolled."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.readers.line.dice_lines import written
from bot.readers.line.skills import is_listed_skill, is_old_school, is_on_sheet
from bot.readers.line.values import AttackLine, CheckLine, DiceLine, Line, Names, Side
from bot.readers.line.worded import read_worded, sheets_of
from rules.characters.sheets import Traveller, characteristic
from rules.errors import Refusal
from rules.notation.expression import pools
from rules.text import folded, one_line, plain_signs
from rules.traveller.checks import Difficulty
from rules.visibility import Visibility
from rules.words import (
    COMPARISONS,
    DIFFICULTIES,
    FILLER,
    LIKELY_TERMS,
    MAY_BE_SECRET,
    REPEATS,
    TWO_SKILLS,
    secrecy_meant,
)

_COMPARED = re.compile(rf"\b(?P<word>{COMPARISONS.pattern}) ?(?P<number>[0-9]+)$", re.IGNORECASE)
_REPEATED = re.compile(rf"\b{REPEATS.pattern}\b", re.IGNORECASE | re.ASCII)
_ENDS_IN_MODIFIER = re.compile(r"(?<= )(?:[-+][0-9]+|\+ ?effect)$", re.IGNORECASE)
_TWO_SKILLS = re.compile(rf"\b(?:{'|'.join(TWO_SKILLS)})\b", re.IGNORECASE | re.ASCII)
_SECRECIES = (Visibility.PRIVATE, Visibility.BLIND)


class Doubtful(Refusal):
    """A line that could mean any of several `lines`."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__(f"That could mean {' or '.join(f'“{x}”' for x in lines)}. Say which.")
        self.lines = lines


def doubts(line: Line, typed: str, names: Names) -> list[str]:
    """The lines that `typed` may mean, if there are several. No label after a # is in doubt."""
    if isinstance(line, CheckLine | AttackLine):
        return _either_skill(line, typed, names) or _number_or_target(line.side, typed, names)
    if not isinstance(line, DiceLine):
        return []
    if line.expression.meanings:
        return [written(line, names, each) for each in line.expression.meanings]
    is_marked = not line.label or re.search(f"# ?{re.escape(line.label)}$", typed)
    others = [] if is_marked else list(_with_label_acted_on(line, names))
    return [*others, written(line, names)] if others else []


def _either_skill(line: CheckLine | AttackLine, typed: str, names: Names) -> list[str]:
    """As in `jump`, but not `jump drive`, nor a sheet's own skill of that name."""
    sheets = sheets_of(line.side.who, names)
    for word in _TWO_SKILLS.finditer(typed.partition("#")[0]):
        if is_old_school(sheets) or any(is_listed_skill(word[0], x) for x in sheets):
            continue
        before, after = typed[: word.start()], typed[word.end() :]
        lines = [before + skill + after for skill in TWO_SKILLS[word[0].lower()]]
        with suppress(Refusal):
            everyday, speciality = (read_worded(x, names) for x in lines)
            if speciality == line != everyday:
                return lines
    return []


def _number_or_target(side: Side, typed: str, names: Names) -> list[str]:
    """As in `pilot dex 8` and `medic 6`, from a sheet that has its own score and level."""
    asked, sheets = side.request, sheets_of(side.who, names)
    letters, _, score = asked.characteristic.partition(" ")
    word, number = ("score", int(score)) if score else ("level", asked.skill_level or 0)
    is_plain = asked.target != Difficulty.AVERAGE or (score and asked.skill_level is not None)
    is_lacking = not any(
        isinstance(x, Traveller) and (not score or x.score(letters)) for x in sheets
    )
    found = re.search(rf"(?i)(?<=[a-z)])(?<!score)(?<!level)(?<!lvl) ?{number}\b(?!\+)", typed)
    if is_plain or is_lacking or number < Difficulty.EASY or not found:
        return []
    before, after = typed[: found.start()], typed[found.end() :]
    return [f"{before} {number}+{after}", f"{before} {word} {number}{after}"]


def _with_label_acted_on(line: DiceLine, names: Names) -> Iterator[str]:
    label, dice, sheet = line.label, line.expression, names.active

    def without(words: str, notation: str) -> str:
        return written(replace(line, label=label.replace(words, "").strip(" ,")), names, notation)

    is_slip = any(secrecy_meant(x) not in (None, x) for x in label.lower().split()[:1])
    if (is_slip or MAY_BE_SECRET.search(label)) and not line.visibility:
        yield from (written(replace(line, visibility=x), names) for x in _SECRECIES)
    if found := _ENDS_IN_MODIFIER.search(plain_signs(label)):
        yield without(label[found.start() :], f"{dice.notation}{found[0]}")
    elif (found := _REPEATED.search(label)) and dice.repeats == 1:
        yield without(found[0], f"{REPEATS[found[0]]}#{dice.notation}")
    elif label in LIKELY_TERMS and LIKELY_TERMS[label].endswith("est"):
        yield without(label, f"{dice.notation} {LIKELY_TERMS[label]}")
    elif dice.others or line.adds_effect:
        return
    elif label in DIFFICULTIES and not dice.target:
        yield without(label, f"{dice.notation} {DIFFICULTIES[label].value}+")
    elif (found := _COMPARED.search(label)) and not dice.target:
        yield without(found[0], f"{dice.notation} {COMPARISONS[found['word']]} {found['number']}")
    name = " ".join(x for x in label.lower().split() if x not in (*FILLER, "plus", "under"))
    is_check = isinstance(sheet, Traveller) and str(dice.term).startswith("2d6")
    is_score = characteristic(name) and (is_check or re.match("(?i)plus|under", label))
    if sheet and any(folded(x.name) == name for x in sheet.weapons):
        return
    is_skill = sheet and (is_on_sheet(name, sheet) or (is_check and is_listed_skill(name, sheet)))
    if is_skill or (sheet and is_score) or folded(label) in map(folded, names.tables):
        terms = [*re.findall(r"[-+][0-9]+(?![0-9d])", str(dice.term)), pools(dice.term)[0].edge]
        terms += [f"{dice.target.number}+"] if dice.target and dice.target.sign == ">=" else []
        yield without(label, one_line(" ".join((name if is_skill or is_score else label, *terms))))

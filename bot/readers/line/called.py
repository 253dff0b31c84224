"""Reads a command's `skill`, or a form's: a skill's name with any of the line's words."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from bot.readers.checks import split_level
from bot.readers.line.grammar import PURPOSE, WORD_END, Part, Term, terms
from bot.readers.line.sides import check_side, is_for_checks, refuse_words, visibility_of
from bot.readers.line.skills import is_listed_skill
from bot.readers.line.values import Who
from rules.characters.modifiers import is_listed
from rules.characters.sheets import Traveller, characteristic
from rules.characters.skills import is_known, key
from rules.errors import Refusal, Unreadable
from rules.text import counted, plain_signs
from rules.traveller.checks import UNSKILLED as UNSKILLED_LEVEL
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility
from rules.words import (
    FILLER,
    SECRECY,
    TARGET,
    TWO_SKILLS,
    UNSKILLED,
    VISIBILITY_WORD,
    secrecy_meant,
)

# A name and its level as a sheet writes them, and the line does not.
_AS_ON_A_SHEET = re.compile(
    rf"""
      \D*? (?: (?<=[\w)]) (?: - | [ ]-[ ] )     # Pilot-2
             | [:=/·(] [ ]? | \blevel[ ]        # Pilot: 2, Pilot (2), Pilot level 2
             | [ ] (?= [0-9]\) )                # Pilot (small craft 2)
           ) [0-9] \)? (?! \w | \+(?![0-9]) | [ ]? (?:boons|banes|steps?|tasks?)\b )
    | \D*? {UNSKILLED.pattern} [ ]? \(-3\)
    | [0-9] $
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Matches the end of "Room 101", which is no level.
_LONG_NUMBER = re.compile(r" ?[0-9]{2,}(?![\w+])")
_ENDS_IN_SECRECY = re.compile(r"\b(?:blind|private)\W*$", re.IGNORECASE)
_SECRECY_WORD = re.compile(rf"\b{SECRECY.pattern}\b", re.IGNORECASE)
# After a word such as Strength, a higher number is a score.
_HIGHEST_LIKELY_LEVEL = 4


@dataclass(frozen=True)
class Called:
    """`said` has those fields of a `CheckRequest` that the words gave."""

    said: dict[str, Any] = field(default_factory=dict)
    visibility: Visibility = Visibility.PUBLIC
    label: str = ""

    def with_options(self, **options: Any) -> CheckRequest:
        """The request, with the options that were set. One that the words contradict is refused."""
        given = {name: value for name, value in options.items() if value}
        for name, value in given.items():
            if self.said.get(name, value) != value:
                option = "difficulty" if name == "target" else name
                raise Refusal(f"The words in skill and the {option} option differ. Keep one.")
        return CheckRequest(**(self.said | given))

    def label_with(self, option: str) -> str:
        """The label, whether it follows a # or is an option."""
        if option and self.label and option != self.label:
            raise Refusal("skill has a label after its #, and label gives another. Keep one.")
        return option or self.label


def read_skill(typed: str, sheet: Traveller | None, for_sheets: bool = False) -> Called:
    """The terms in a skill's words, for one `sheet` or else `for_sheets` that are not yet known."""
    # Most commands give a bare name, which has no terms to look for.
    if (typed.isalpha() and is_listed_skill(typed, None)) or _is_own(typed, sheet):
        return Called({"skill": typed})
    body, _, label = (x.strip() for x in typed.partition("#"))
    body, level = _without_sheets_level(body, sheet)
    start, end = _name_span(body, sheet, level is not None)
    name, found = body[start:end], _terms_around(body, start, end)
    refuse_words([x for x in found if _is_plain(x) and x.position != start], body)
    has_sheet = for_sheets or bool(sheet)
    request = check_side(Who(), found, None, has_sheet, plain_signs(body)).request
    unsaid = vars(CheckRequest())
    said = {each: x for each, x in vars(request).items() if x != unsaid[each]}
    if any(x.part is Part.TARGET for x in found):
        said["target"] = request.target
    if level is not None and said.setdefault("skill_level", level) != level:
        raise Refusal("That is a second level. Keep one.")
    is_looked_up = has_sheet and "skill_level" not in said and not _is_own(name, sheet)
    if is_looked_up and (skills := TWO_SKILLS.get(name.lower())):
        raise Refusal(f"“{name}” could be {' or '.join(skills)}. Say which.")
    if (visibility := visibility_of(found)) is None:
        if _hints_at_secrecy(name) and not _is_own(name, sheet):
            raise _doubt(name)
        if _ENDS_IN_SECRECY.search(label):
            raise _doubt(label)
    return Called(said | ({"skill": name} if name else {}), visibility or Visibility.PUBLIC, label)


def _is_own(name: str, sheet: Traveller | None) -> bool:
    return bool(sheet and any(key(name) == key(str(x.name)) for x in sheet.skills))


def _is_full_name(name: str, sheet: Traveller | None) -> bool:
    return is_listed_skill(name, sheet) or (name.endswith(")") and is_listed(name, sheet))


def _without_sheets_level(body: str, sheet: Traveller | None) -> tuple[str, int | None]:
    """The words less a level such as that of "Pilot-2", and the level. "DM-2" has none."""
    if found := _AS_ON_A_SHEET.match(plain_signs(body)):
        before, level = split_level(found[0])
        is_level = level is not None and before.rpartition(" ")[2] not in TARGET
        if is_level and _name_span(before, sheet, True)[1] == len(before):
            return f"{before} {body[found.end() :].strip()}".strip(), level
    return body, None


def _name_span(body: str, sheet: Traveller | None, has_level: bool) -> tuple[int, int]:
    """Where the skill's name is. A table's own may hold a term's word, as "Easy Rider" does."""
    ends = [x.start() for x in WORD_END.finditer(body)]
    listed = max((x for x in ends if _is_full_name(body[:x], sheet)), default=0)
    try:
        found = _terms_around(body, 0, listed)
    except Unreadable:
        if re.search("[0-9]", body):
            raise
        return 0, len(body)
    is_alone = len(found) == 1 and (has_level or found[0].number) and _may_be_a_name(found[0])
    first = next((n for n, x in enumerate(found) if _is_plain(x) or is_alone), None)
    if first is None:
        return 0, 0
    start, end = found[first].position, _end_of(found[first])
    for term in found[first + 1 :]:
        if re.search("[0-9]", body[end : term.position]):
            break
        if _is_plain(term) or (_may_be_a_name(term) and not is_listed(body[start:end], sheet)):
            end = _end_of(term)
        elif term.value not in FILLER and is_listed(body[start:end], sheet):
            break
    if (number := _LONG_NUMBER.match(body, end)) and not is_listed(body[start:end], sheet):
        end = number.end()
    lead = takewhile(
        lambda x: not re.search("[0-9]", body[x.position : start]), found[:first][::-1]
    )
    whole = min((x.position for x in lead), default=start)
    # "difficult Pilot" is only a check's words in another order.
    is_apart = is_listed(body[start:end], sheet) and not is_known(body[whole:end])
    return start if is_apart else whole, end


def _terms_around(body: str, start: int, end: int) -> list[Term]:
    """The terms, with `body[start:end]` as one plain word. So is a word such as "help" here."""
    text = plain_signs(body[:start] + "x" * (end - start) + body[end:]).replace(":", " ")
    text = re.sub(rf"(?i)\b{PURPOSE}\b", lambda word: "x" * len(word[0]), text)
    try:
        found = terms(text, 0, len(text))
    except Unreadable as error:
        raise Unreadable(str(error), body, error.position) from None
    # A refusal quotes a word as it was typed, but the skill Strength must not turn into STR.
    as_typed = [
        replace(x, value=body[x.position : _end_of(x)]) if _is_plain(x) else x for x in found
    ]
    return [x if _is_plain(x) else masked for x, masked in zip(as_typed, found, strict=True)]


def _end_of(word: Term) -> int:
    return word.position + len(word.value)


def _is_plain(term: Term) -> bool:
    is_word = term.part is Part.WORD and not is_for_checks(term)
    return is_word and (bool(term.number) or term.value not in FILLER)


def _may_be_a_name(term: Term) -> bool:
    """Whether it is a characteristic spelt out, as in "Strength 1" and "Mental Strength"."""
    is_spelt_out = term.part is Part.WORD and len(term.value) > 3 and characteristic(term.value)
    return bool(is_spelt_out) and int(term.number or 0) <= _HIGHEST_LIKELY_LEVEL


def _hints_at_secrecy(name: str) -> bool:
    is_slip = any(map(secrecy_meant, name.split()[1:][-1:]))
    return bool(is_slip or VISIBILITY_WORD.search(name) or _SECRECY_WORD.search(name))


def _doubt(words: str) -> Refusal:
    return Refusal(
        f"“{words}” may ask for a secret roll. "
        "Write blind, private or public after the skill's name, and before any #."
    )


def as_a_name(skill: str) -> str:
    """Words that `read_skill` takes for this skill with no doubt, though it be Blind Fighting."""
    return f"{skill} public" if _hints_at_secrecy(skill) else skill


def written(request: CheckRequest) -> str:
    """A request's terms in words that `read_skill` reads back, less its target."""
    level = "unskilled" if request.skill_level == UNSKILLED_LEVEL else request.skill_level
    counts = (request.boons, "boon"), (request.banes, "bane")
    pace = f"{counted(abs(request.pace), 'step')} {'slower' if request.pace > 0 else 'faster'}"
    words = (
        *(request.skill, "" if level is None else level, request.characteristic),
        f"{request.modifier:+}" if request.modifier else "",
        *(word if n == 1 else counted(n, word) for n, word in counts if n),
        request.timeframe.value if request.timeframe else "",
        pace if request.pace else "",
    )
    # With no comma, the 1 of "Recon 1 boon" would count the boon.
    return re.sub(r"(?<= 1)(?= (?:boon|bane)\b)", ",", " ".join(filter(None, map(str, words))))

"""Reads a command's `skill`, or a form's: a skill's name with any of the line's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from bot.readers.checks import LEVEL_WANTED, split_level
from bot.readers.line.grammar import Part, Term, terms
from bot.readers.line.sides import ONE_EDGE, check_side, is_for_checks, visibility_of
from bot.readers.line.skills import is_listed_skill
from bot.readers.line.values import Who
from rules.characters.modifiers import is_listed
from rules.characters.sheets import Traveller
from rules.characters.skills import key
from rules.errors import Refusal, Unreadable
from rules.text import counted, plain_signs
from rules.traveller.checks import UNSKILLED as UNSKILLED_LEVEL
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility
from rules.words import FILLER, UNSKILLED, VISIBILITY_WORD

# A level as a sheet writes it and the line does not: "Pilot-2", "Pilot (2)", "Pilot: 2" or "2".
_SHEETS_LEVEL = re.compile(r"(?:^|[\w)]-|[:=/·(] ?|level )[0-9]\)?$|\(-3\)$", re.IGNORECASE)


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


def _in_words(typed: str, has_sheet: bool) -> Called:
    """The terms in the line's words. What is left is the skill, which may be the table's own."""
    body, _, label = typed.partition("#")
    text = plain_signs(body).replace(":", " ")
    if is_listed_skill(text, None) and not re.search("[0-9]", text):
        return Called({"skill": body.strip()}, label=label.strip())
    try:
        found = terms(text, 0, len(text))
    except Unreadable:
        if VISIBILITY_WORD.search(text) or re.search("[0-9]", text):
            raise
        return Called({"skill": body.strip()}, label=label.strip())
    in_name = [x for x in found if _is_in_name(x)]
    rest = [x for x in found if x not in in_name]
    request = check_side(Who(), rest, None, False, text).request
    unsaid = vars(CheckRequest())
    said = {name: x for name, x in vars(request).items() if x != unsaid[name]}
    if any(x.part is Part.TARGET for x in rest):
        said["target"] = request.target
    if in_name:
        said["skill"] = _name(in_name, found, body, has_sheet)
    return Called(said, visibility_of(rest) or Visibility.PUBLIC, label.strip())


def _is_in_name(term: Term) -> bool:
    if term.part is Part.WORD:
        return term.value in UNSKILLED or not is_for_checks(term)
    return term.part is Part.PURPOSE


def _name(words: Sequence[Term], every: Sequence[Term], body: str, has_sheet: bool) -> str:
    """The words as they were typed, less any such as "with" at either end."""
    ends = {x: y.position for x, y in pairwise(every)}
    for word in words:
        # In "pilot 1 boon" the sheet has the level, so the number counts the boon.
        if has_sheet and word.number and ONE_EDGE.match(body, word.number.start_pos or 0):
            ends[word] = word.number.start_pos or 0
    parts = [body[x.position : ends.get(x)].rstrip(" ,+(") for x in words]
    kept = [place for place, part in enumerate(parts) if part.lower() not in FILLER]
    return " ".join(parts[kept[0] : kept[-1] + 1]) if kept else ""


def read_skill(typed: str, sheet: Traveller | None, for_sheets: bool = False) -> Called:
    """The terms in a skill's words, for one `sheet` or else `for_sheets` that are not yet known."""
    if sheet and any(key(typed) == key(str(x.name)) for x in sheet.skills):
        return Called({"skill": typed})
    as_on_a_sheet = _SHEETS_LEVEL.search(plain_signs(typed))
    called = (
        Called({"skill": typed}) if as_on_a_sheet else _in_words(typed, for_sheets or bool(sheet))
    )
    name = called.said.get("skill", "")
    skill, level = (name, None) if is_listed(name, sheet) else split_level(name)
    if level is None and skill[-1:].isdigit() and is_listed(skill.rstrip("0123456789"), sheet):
        raise Refusal(LEVEL_WANTED)
    return (
        called
        if level is None
        else replace(called, said=called.said | {"skill": skill, "skill_level": level})
    )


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
    return " ".join(filter(None, map(str, words)))

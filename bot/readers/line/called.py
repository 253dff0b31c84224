"""Reads what the GM calls for, which is a skill's name with any of the line's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bot.readers.line.grammar import Part, Term, terms
from bot.readers.line.sides import check_side, is_for_checks, visibility_of
from bot.readers.line.skills import is_listed_skill
from bot.readers.line.values import Who
from rules.errors import Refusal, Unreadable
from rules.text import plain_signs
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility
from rules.words import FILLER, UNSKILLED, VISIBILITY_WORD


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


def read_called(typed: str) -> Called:
    """The terms of a call. Whatever is left is the skill, which may be one of the table's own."""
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
    if " " in request.characteristic:
        raise Refusal("Each character brings their own score. Name the characteristic alone.")
    unsaid = vars(CheckRequest())
    said = {name: x for name, x in vars(request).items() if x != unsaid[name]}
    if any(x.part is Part.TARGET for x in rest):
        said["target"] = request.target
    if in_name:
        said["skill"] = _name(in_name, found, body)
    return Called(said, visibility_of(rest) or Visibility.PUBLIC, label.strip())


def _is_in_name(term: Term) -> bool:
    if term.part is Part.WORD:
        return term.value in UNSKILLED or not is_for_checks(term)
    return term.part is Part.PURPOSE


def _name(words: Sequence[Term], every: Sequence[Term], body: str) -> str:
    """The words as they were typed, less any such as "with" at either end."""
    ends = {x: y.position for x, y in pairwise(every)}
    parts = [body[x.position : ends.get(x)].strip(" ,") for x in words]
    kept = [place for place, part in enumerate(parts) if part.lower() not in FILLER]
    return " ".join(parts[kept[0] : kept[-1] + 1]) if kept else ""

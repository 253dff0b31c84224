"""Finding the light, chain or character that someone means, from a suggestion or a typed name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.interactions.options import Suggestions
from rules.errors import Refusal
from rules.text import folded

_T = TypeVar("_T")


@dataclass(frozen=True)
class Candidate(Generic[_T]):
    """`label` is shown in suggestions, and `names` are what someone might type instead."""

    item: _T
    id: int
    label: str
    names: Sequence[str]


def suggestions(candidates: Sequence[Candidate[_T]]) -> Suggestions:
    """Each candidate's label, with a value such as `#12` that `pick` knows it by."""
    return [(each.label, f"#{each.id}") for each in candidates]


def pick(candidates: Sequence[Candidate[_T]], typed: str, noun: str) -> _T:
    """The one item meant by an id, a whole name or the start of a word in one; else a refusal."""
    wanted = folded(typed)
    # The label counts too, since a phone may send it in place of the suggestion's value.
    found = (
        [x for x in candidates if wanted == f"#{x.id}"]
        or [x for x in candidates if wanted in map(folded, (x.label, *x.names))]
        or [x for x in candidates if any(_starts_a_word(wanted, name) for name in x.names)]
    )
    labels = list(dict.fromkeys(x.label for x in found or candidates))
    if found and len(labels) == 1:
        return found[0].item
    if found:
        raise Refusal(f"“{typed}” could be {' or '.join(labels[:5])}. Pick a suggestion.")
    others = f" There is: {'; '.join(labels[:10])}." if labels else ""
    raise Refusal(f"I found no {noun} called “{typed}”.{others}")


def _starts_a_word(wanted: str, name: str) -> bool:
    return f" {wanted}" in f" {folded(name)}"

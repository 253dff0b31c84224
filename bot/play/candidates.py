"""Finding the light, chain or character that someone means, from a suggestion or a typed name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.cards.markdown import clip
from bot.interactions.options import Suggestions
from bot.readers.glosses import glossed
from rules.errors import Refusal
from rules.text import folded

_T = TypeVar("_T")
_LONGEST_TITLE = 70


@dataclass(frozen=True)
class Candidate(Generic[_T]):
    """`label` is a name, then any details after a " · ". `names` may be typed in its place."""

    item: _T
    id: int
    label: str
    names: Sequence[str]

    @property
    def title(self) -> str:
        return clip(self.label.partition(" · ")[0].partition("⟨")[0].strip(), _LONGEST_TITLE)

    @property
    def whole_names(self) -> set[str]:
        return set(map(folded, (self.title, *self.names)))


def suggestions(candidates: Sequence[Candidate[_T]]) -> Suggestions:
    """Each candidate's wording, with a value such as `#12` that `pick` knows it by."""
    return [(x, f"#{each.id}") for x, each in zip(wordings(candidates), candidates, strict=True)]


def wordings(candidates: Sequence[Candidate[_T]]) -> Iterator[str]:
    """Each candidate's name, its id if that name is shared, and its details as a gloss."""
    uses = Counter(name for x in candidates for name in (*x.whole_names, f"#{x.id}"))
    for each in candidates:
        is_enough = each.title and uses[folded(each.title)] == 1
        title = each.title if is_enough else f"{each.title} #{each.id}".lstrip()
        yield glossed(title, each.label.partition(" · ")[2])


def pick(candidates: Sequence[Candidate[_T]], typed: str, noun: str) -> _T:
    """The one item meant by an id, a whole name or the start of a word in one; else a refusal."""
    wanted = folded(typed)
    found = (
        [x for x in candidates if wanted in (f"#{x.id}", folded(f"{x.title} #{x.id}"))]
        or [x for x in candidates if wanted in x.whole_names]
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

"""Targets, boons, levels and secrecy as people type them, which words.toml lists."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from importlib.resources import files
from typing import Generic, TypeVar

from rules.traveller.checks import Difficulty, Edge
from rules.visibility import Visibility

_T = TypeVar("_T")
_LISTED = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))


class Vocabulary(Generic[_T]):
    """Some words and what each means. `pattern` matches any of them, and has no groups."""

    def __init__(self, meanings: Mapping[_T, Iterable[str]]) -> None:
        spelt = {word: meaning for meaning, words in meanings.items() for word in words}
        self._meanings = {_joined(word): meaning for word, meaning in spelt.items()}
        longest_first = sorted(spelt, key=len, reverse=True)
        each = ("[ -]?".join(map(re.escape, word.split())) for word in longest_first)
        self.words = tuple(spelt)
        self.pattern = f"(?:{'|'.join(each)})"

    def __contains__(self, typed: object) -> bool:
        return isinstance(typed, str) and _joined(typed) in self._meanings

    def __getitem__(self, typed: str) -> _T:
        return self._meanings[_joined(typed)]


def _joined(word: str) -> str:
    return re.sub("[ -]", "", word.lower())


def _slips(word: str) -> Iterator[str]:
    """The word with one letter dropped or two swapped, after its first."""
    for at in range(1, len(word)):
        yield word[:at] + word[at + 1 :]
        if at + 1 < len(word):
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


VISIBILITIES = Vocabulary({Visibility(x): words for x, words in _LISTED["visibility"].items()})
VISIBILITY_WORD = re.compile(rf"\b{VISIBILITIES.pattern}\b", re.IGNORECASE)
EDGES = Vocabulary({Edge(x): words for x, words in _LISTED["edge"].items()})
DIFFICULTIES = Vocabulary({Difficulty(int(x)): words for x, words in _LISTED["difficulty"].items()})
UNSKILLED = Vocabulary({True: _LISTED["unskilled"]})
NO_CHARACTERISTIC = Vocabulary({True: _LISTED["no_characteristic"]})
PARTY = Vocabulary({True: _LISTED["party"]})
SELF = Vocabulary({True: _LISTED["self"]})
HEALING, WOUNDING = (
    re.compile(rf"\b{Vocabulary({True: _LISTED[x]}).pattern}", re.IGNORECASE)
    for x in ("healing", "wounding")
)
TARGET = Vocabulary({True: _LISTED["target"]})
SECRECY = Vocabulary({True: _LISTED["secrecy"]})
MAY_BE_SECRET = re.compile(
    rf"""\b(?:{Vocabulary({True: _LISTED["secrecy_hints"]}).pattern}|{SECRECY.pattern})\b"""
    r"(?! (?:door|passage|room|exit|compartment))",
    re.IGNORECASE,
)
# "Bind" is the only one that is a word.
MISSPELT_SECRECY = Vocabulary({True: sorted({*_slips("blind"), *_slips("private")} - {"bind"})})
REPEATS = Vocabulary({n: [f"{n} times", *_LISTED["repeats"].get(str(n), ())] for n in range(2, 21)})
PERILS: Vocabulary[str] = Vocabulary(_LISTED["peril"])
SURPRISE = Vocabulary({True: _LISTED["surprise"]})
LIGHTS: Vocabulary[str] = Vocabulary(_LISTED["light"])
COMPLETED: list[str] = _LISTED["completed"]
RANGES = Vocabulary({True: _LISTED["ranges"]})
ELSEWHERE: Vocabulary[str] = Vocabulary({x["advice"]: x["words"] for x in _LISTED["elsewhere"]})
COMPARISONS: Vocabulary[str] = Vocabulary(_LISTED["comparison"])
LIKELY_TERMS: Vocabulary[str] = Vocabulary(_LISTED["likely_terms"])
LIKELY_DICE: Vocabulary[str] = Vocabulary(_LISTED["likely_dice"])
HELP = Vocabulary({True: _LISTED["help"]})
NUMERALS = Vocabulary({x: words for x, words in _LISTED["likely_terms"].items() if x.isdigit()})
FILLER = frozenset(_LISTED["filler"])
# Each has a roll's name, and the other words for it. One word may be under several.
DELVING: Mapping[str, list[str]] = _LISTED["delving"]
LIKELY_DELVING: Mapping[str, list[str]] = _LISTED["likely_delving"]
LIKELY_TRAVELLER: Mapping[str, list[str]] = _LISTED["likely_traveller"]
TWO_SKILLS: Mapping[str, list[str]] = _LISTED["two_skills"]
"""The skills that each of these words may mean."""


def secrecy_meant(word: str) -> str | None:
    """The word for secrecy that `word` is, or seems to be a slip for."""
    near = get_close_matches(word.lower(), ("blind", "private", "secret"), 1, 0.8)
    return near[0] if near and word.lower() not in _LISTED["no_slip"] else None


def singular(name: str) -> str:
    """An English name with its last word in the singular."""
    for plural, ending in _LISTED["singular"].items():
        if name.lower().endswith(plural):
            return str(name[: -len(plural)] + ending)
    return name

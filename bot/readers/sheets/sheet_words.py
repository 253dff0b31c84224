"""The words on a typed sheet, which sheet_words.toml lists, and patterns that match them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files

WORDS = tomllib.loads((files(__package__) / "sheet_words.toml").read_text(encoding="utf-8"))


def any_of(names: Iterable[str]) -> str:
    """A pattern for any of these names as whole words, however their words are joined.

    "Zero-G" also matches "Zero G" and "ZeroG", and a full stop may be left out. Of two names that
    start alike, the longer wins.
    """
    # Grouped by first letter, so that each word in a text is compared with only a few names.
    endings = defaultdict(list)
    for name in sorted(set(names), key=lambda name: (-len(name), name)):
        words = (re.escape(word).replace("'", ".?") for word in re.split("[ /-]+", name[1:]))
        endings[name[0]].append(r"[\s/_-]{0,3}".join(words).replace(r"\.", r"\.?"))
    groups = "|".join(f"{re.escape(first)}(?:{'|'.join(x)})" for first, x in endings.items())
    return rf"(?<!\w)(?:{groups})(?![^\W\d])"


def all_in(table: Mapping[str, list[str]]) -> list[str]:
    """The words of every list in one of the file's tables."""
    return [word for words in table.values() for word in words]


def patterns(table: Mapping[str, list[str]]) -> dict[str, str]:
    """A pattern for each list in one of the file's tables, by its key."""
    return {name: any_of(words) for name, words in table.items()}


LABEL = patterns(WORDS["labels"])
COMBAT_LABEL = patterns(WORDS["combat"]["labels"])
COMBAT_WORD = patterns(WORDS["combat"]["words"])
CAREER = any_of(WORDS["careers"])
# A word that says what someone is, and so is part of neither their name nor a skill's.
DESCRIPTION = re.compile(
    any_of(
        [
            *WORDS["careers"],
            *WORDS["descriptions"],
            *WORDS["alignments"],
            *WORDS["old_school"]["races"],
        ]
    ),
    re.I,
)
_COUNTED = re.compile(any_of(WORDS["counted"]), re.I)


def is_counted(name: str) -> bool:
    """Whether this names something other than a skill that a sheet puts a number beside."""
    return bool(_COUNTED.search(name))

"""The meaning that a suggestion shows after its text, as in `pilot 10+ ⟨DEX +1 · 41.7%⟩`.

Discord often sends a suggestion's wording in place of its value, so every reader drops the gloss.
"""

import re

from rules.errors import Refusal
from rules.text import one_line
from rules.words import VISIBILITY_WORD

# Matches a gloss, which runs to the end if it was cut short.
_GLOSS = re.compile(r" ?⟨[^⟩]*(?P<closed>⟩)?")
_NO_BRACKETS = str.maketrans("⟨⟩", "()")


def glossed(text: str, meaning: str | None) -> str:
    """`text`, followed by its meaning if it has one."""
    return f"{text} ⟨{meaning.translate(_NO_BRACKETS)}⟩" if meaning else text


def fitted(wording: str, longest: int) -> str:
    """A wording with its gloss shortened or left off, so that its own text stays whole."""
    if len(wording) <= longest:
        return wording
    text, _, meaning = wording.partition(" ⟨")
    room = longest - len(f"{text} ⟨…⟩")
    return glossed(text, f"{meaning[:room]}…") if room >= 0 else text[:longest]


def unglossed(typed: str) -> str:
    """`typed` without its glosses. One that may have swallowed a wish for secrecy is refused."""

    def drop(gloss: re.Match[str]) -> str:
        if not gloss["closed"] and (word := VISIBILITY_WORD.search(gloss[0])):
            raise Refusal(f"“{word[0]}” is after a ⟨, where I read nothing. Delete from the ⟨ on.")
        return " " if typed[gloss.end() : gloss.end() + 1].strip() else ""

    return _GLOSS.sub(drop, typed).lstrip() if "⟨" in typed else typed


def parted_at_gloss(typed: str) -> tuple[str, str]:
    """What comes before the first gloss, and what was typed after it."""
    before, mark, rest = typed.partition("⟨")
    return one_line(before), one_line(unglossed(mark + rest))

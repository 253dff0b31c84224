"""Completes a line that is being typed."""

import re
from collections.abc import Iterator, Mapping, Sequence, Sized

from bot.readers.line.fighting import fighting_words
from bot.readers.line.skills import best_skills, skill_names
from bot.readers.line.values import CheckLine, Line, Names
from rules.characters.sheets import Character, Traveller
from rules.text import folded
from rules.traveller.requests import CheckRequest
from rules.words import COMPLETED

_MOST_SKILLS = 8
_MAX_WORDS_IN_A_NAME = 4
# Matches where each word starts in "orla:gun combat".
_WORD_START = re.compile(r"(?:^|(?<=[ :]))(?=[^ :])")


def completions(text: str, names: Names, line: Line | None, recent: Sequence[str]) -> list[str]:
    """Lines that `text` could grow into, the likeliest first. `line` is what it means so far."""
    wanted = folded(text)
    own = [*names.saved, *names.tables]
    begun = [x for x in recent if folded(x).startswith(wanted)]
    # A recent line that adds terms to the word comes after the word by itself.
    found = [x for x in begun if folded(x)[len(wanted) :].isalpha()]
    found += [x for x in own if folded(x).startswith(wanted)]
    if "#" not in text:
        found += _with_last_words_finished(text, names)
    found += begun
    if "#" not in text and isinstance(line, CheckLine):
        found += [f"{text} {word}" for word in _next_words(line)]
    found += [x for x in (*own, *recent) if wanted in folded(x)]
    return list({folded(x): x for x in found if folded(x) != wanted}.values())


def _with_last_words_finished(text: str, names: Names) -> Iterator[str]:
    sheets = _sheets_meant(text, names)
    skills = [name.lower() for name in skill_names(sheets)] + fighting_words(sheets)
    if text.endswith(":"):
        yield from (f"{text} {skill}" for skill in skills)
        return
    people = [f"{sheet.name.lower()}:" for sheet in names.characters]
    people += ["party:"] if names.party else []
    for start in [x.start() for x in _WORD_START.finditer(text)][-_MAX_WORDS_IN_A_NAME:]:
        before, begun = text[:start], text[start:].lower()
        last_word = before.lower().split()[-1:]
        if last_word in ([], ["vs"]):
            words = [*skills, *people, "initiative"]
        elif before.rstrip().endswith(":"):
            words = [*skills, *COMPLETED]
        else:
            words = COMPLETED
        for word in words:
            if word.startswith(begun) or word.replace("(", "").startswith(begun):
                yield before + word


def _sheets_meant(text: str, names: Names) -> Sequence[Character]:
    """A guess at whose skill is being typed, from the last name before a colon."""
    before, colon, _ = text.lower().rpartition(":")
    if not colon:
        return [names.active] if names.active else []
    words = set(before.rpartition(" vs ")[2].split())
    if "party" in words:
        return names.party
    return [x for x in names.characters if words & set(x.name.lower().split())]


def _next_words(line: CheckLine) -> Iterator[str]:
    """One example of each thing that the check does not say yet, which teaches the line."""
    side = line.side
    if line.opponent or line.purpose:
        return
    if not side.request.modifier:
        yield "+1"
    if side.request.target == CheckRequest.target:
        yield "10+"
    if not side.request.boons and not side.request.banes:
        yield from ("boon", "bane")
    if line.visibility is None:
        yield "blind"
    if not side.who.is_group:
        yield "chain"
    yield "vs +1"


def first_lines(names: Names) -> list[str]:
    """Lines to offer before anything is typed: the character's best skills, or some examples."""
    sheet = names.active
    party = ["party: recon blind", "party: initiative", "party: listen", "party: search"]
    if isinstance(sheet, Traveller):
        own = [str(x.name).lower() for x in best_skills(sheet)[:_MOST_SKILLS]]
    elif sheet:
        own = [name.lower() for name in skill_names([sheet])]
    else:
        own = ["2d6", "+1 10+", "pilot 1 dex 9", "2 in 6"]
    return [*party, *own] if names.party else own


def attack_lines(names: Names, foes: Mapping[str, Sized]) -> list[str]:
    """Lines to offer first in a fight: the standing foes' attacks, or the active sheet's."""
    if foes:
        counted = (f"{name} x{len(x)}" if len(x) > 1 else name for name, x in foes.items())
        return [f"{folded(who)}: attack" for who in counted][:_MOST_SKILLS]
    weapons = [folded(x.name) for x in names.active.weapons] if names.active else []
    return weapons[:_MOST_SKILLS] or ["attack"]

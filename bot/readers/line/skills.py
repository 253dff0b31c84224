"""Finds what a side's plain words name: a Traveller's skill, a thief's, or a way to explore."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from bot.readers.line.grammar import Term
from rules.characters.sheets import Adventurer, ChanceKind, Character, Training, Traveller
from rules.characters.skills import CORE, JACK_OF_ALL_TRADES, SkillName, key, without_speciality
from rules.dungeon.chances import level_for
from rules.dungeon.exploring import Activity
from rules.dungeon.skills import Skill
from rules.errors import Refusal, Unreadable
from rules.words import DELVING, LIKELY_DELVING, LIKELY_TRAVELLER, SECRECY, TWO_SKILLS

ACTIVITIES = {
    "listen": Activity.LISTEN,
    "search": Activity.SEARCH,
    "force door": Activity.FORCE_DOOR,
}
THIEF_SKILLS = tuple(skill.value for skill in Skill if skill is not Skill.OTHER)

# These keep the work on a line the same however many skills a party has.
LONGEST_NAME = 5
MOST_OWN = 150
_MOST_COMPARED = 12

_ACTIVITY_KEYS = {key(words): activity for words, activity in ACTIVITIES.items()}
_STANDARD_KEYS = {key(str(name)) for name in (*CORE, *THIEF_SKILLS, *ACTIVITIES)}
_CORE_ONLY = Traveller("Anyone", (), ())
CORE_OFFERED = [
    str(x) for x in sorted(CORE, key=lambda x: bool(x.speciality)) if x.skill != JACK_OF_ALL_TRADES
]


@dataclass(frozen=True)
class ThiefSkill:
    """A thief's skill, or another that a sheet gives a chance for, by its name."""

    name: str

    def __str__(self) -> str:
        return self.name


Subject = SkillName | ThiefSkill | Activity


@dataclass(eq=False)
class _Same:
    """A sheet as a cache's key, which is quick because its contents are never compared."""

    sheet: Character

    def __hash__(self) -> int:
        return id(self.sheet)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.sheet is self.sheet


@lru_cache(maxsize=256)
def _spellings(same: _Same) -> dict[str, bool]:
    """Every key by which a sheet's own skills may be named, and whether it is a full name."""
    if isinstance(same.sheet, Adventurer):
        own = [x.skill for x in same.sheet.chances]
        parts = [_singular(part) for name in own for part in (name, *name.split())]
        full = _own_chances([same.sheet])
    else:
        names = [x.name for x in same.sheet.skills]
        parts = [y for x in names for y in (*x.keys, *x.speciality_keys, _unaccented(str(x)))]
        full = [y for x in names for y in (str(x), x.skill)]
    return dict.fromkeys(parts, False) | dict.fromkeys(map(key, full), True)


def _having(sheets: Sequence[Character], *spellings: str) -> list[Character]:
    """The first few sheets with a skill of their own that has one of these keys."""
    return [x for x in sheets if not _spellings(_Same(x)).keys().isdisjoint(spellings)][:3]


def find_subject(words: Sequence[Term], sheets: Sequence[Character], text: str) -> Subject:
    """What the words name together. If they name nothing, the refusal points at the one astray."""
    typed = [word.value for word in words]
    # A speciality may come first, as in "slug gun combat".
    for turn in range(len(typed) if len(typed) <= LONGEST_NAME else 1):
        if found := meanings(" ".join(typed[turn:] + typed[:turn]), sheets):
            if len(found) > 1:
                both = " or ".join(map(str, found))
                problem = f"“{' '.join(typed)}” could be {both}. Say which."
                raise Unreadable(problem, text, words[0].position)
            return found[0]
    raise _word_astray(words, sheets, text)


def meanings(typed: str, sheets: Sequence[Character]) -> Sequence[Subject]:
    """All that `typed` could name, looking first in the game that the sheets are for."""
    if activity := _ACTIVITY_KEYS.get(key(typed)):
        return [activity]
    if is_old_school(sheets):
        return _delving(typed, sheets) or _traveller_skills(typed, sheets)
    return _traveller_skills(typed, sheets) or _delving(typed, sheets)


def likely_meanings(typed: str, sheets: Sequence[Character]) -> list[str]:
    """The names that the vocabulary gives as guesses for `typed`, in the sheets' game."""
    tables = [_LIKELY_DELVING] if is_old_school(sheets) else [_LIKELY_TRAVELLER]
    tables += [] if sheets else [_LIKELY_DELVING]
    return [name for table in tables for name in table.get(_singular(typed), ())]


def near_names(typed: str, names: Sequence[str]) -> list[str]:
    """The names that start with `typed`, and then the one that it seems to be a slip for."""
    wanted, known = key(typed), {key(name): name for name in reversed(names)}
    near = [name for name in names if len(wanted) > 2 and key(name).startswith(wanted)]
    known |= {key(without_speciality(name)): without_speciality(name) for name in names}
    # Comparing is slow, and a slip changes few of a name's letters.
    alike = sorted(known, key=lambda x: len({*x} ^ {*wanted}) + abs(len(x) - len(wanted)))
    return near + [known[x] for x in get_close_matches(wanted, alike[:_MOST_COMPARED], 1, 0.75)]


def is_old_school(sheets: Sequence[Character]) -> bool:
    """Whether there are sheets, and none is a Traveller's."""
    return bool(sheets) and all(isinstance(sheet, Adventurer) for sheet in sheets)


def is_listed_skill(typed: str, sheet: Character | None) -> bool:
    """Whether `typed` is the full name of a core skill or of one on the sheet."""
    return key(typed) in _STANDARD_KEYS or bool(sheet and _spellings(_Same(sheet)).get(key(typed)))


def is_on_sheet(typed: str, sheet: Character) -> bool:
    """Whether `typed` names a skill in which the sheet has a level or a chance."""
    subject = next(iter(meanings(typed, [sheet])), None)
    if isinstance(sheet, Traveller) and isinstance(subject, SkillName):
        return bool(sheet.skill_levels.family(subject))
    return isinstance(subject, ThiefSkill) and level_for(sheet, subject.name) is not None


def best_skills(sheet: Character | None) -> list[Training]:
    """The skills on a Traveller's sheet that can be rolled, best first."""
    skills = sheet.skills if isinstance(sheet, Traveller) else ()
    return sorted((x for x in skills if x.name.skill != JACK_OF_ALL_TRADES), key=lambda x: -x.level)


def skill_names(sheets: Sequence[Character]) -> list[str]:
    """The names to offer for these sheets: their own skills, best first, then the standard ones."""
    own = (x for sheet in sheets if isinstance(sheet, Traveller) for x in sheet.skills)
    best_first = [x.name for x in sorted(islice(own, MOST_OWN), key=lambda x: -x.level)]
    rolled = [*(str(x) for x in best_first if x.skill != JACK_OF_ALL_TRADES), *CORE_OFFERED]
    delving = [*_own_chances(sheets)[:MOST_OWN], *THIEF_SKILLS, *ACTIVITIES]
    return list(dict.fromkeys(delving if is_old_school(sheets) else [*rolled, *delving]))


def _traveller_skills(typed: str, sheets: Sequence[Character]) -> list[SkillName]:
    travellers = [sheet for sheet in sheets if isinstance(sheet, Traveller)]
    having = [
        x for x in _having(sheets, key(typed), _unaccented(typed)) if isinstance(x, Traveller)
    ]
    for sheet in (*(travellers[:1] or [_CORE_ONLY]), *having):
        with suppress(Refusal):
            if name := sheet.skill_levels.find(typed):
                return [name]
    own = [x.name for sheet in having for x in sheet.skills]
    found = [x for x in dict.fromkeys(own) if x.speciality and key(typed) in x.speciality_keys]
    return found or [x for x in dict.fromkeys(own) if _unaccented(str(x)) == _unaccented(typed)]


def _unaccented(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", key(name))))


def _own_chances(sheets: Sequence[Character]) -> list[str]:
    chances = [x for sheet in sheets if isinstance(sheet, Adventurer) for x in sheet.chances]
    return [x.skill for x in chances if x.kind is ChanceKind.PERCENT]


def _delving(typed: str, sheets: Sequence[Character]) -> Sequence[Subject]:
    """By its name, another name for it or one word of it, in the singular or the plural."""
    having = _having(sheets, wanted := _singular(typed))
    own = [x.skill for sheet in having if isinstance(sheet, Adventurer) for x in sheet.chances]
    names = list(dict.fromkeys([*own, *THIEF_SKILLS]))
    found = [name for name in names if _singular(name) == wanted]
    if listed := _DELVING.get(wanted):
        # A sheet's own chance keeps its name, unless it is one that exploring reads.
        found = found if found and listed[0] not in ACTIVITIES else listed
        finds_traps = len(sheets) == 1 and level_for(sheets[0], Skill.FIND_TRAPS.value)
        if found == [Skill.FIND_TRAPS.value] and not finds_traps:
            return [Activity.SEARCH]
    if not found and len(wanted) > 2:
        found = [name for name in names if wanted in map(_singular, name.split())]
    return [ACTIVITIES.get(name) or ThiefSkill(name) for name in found]


@lru_cache(maxsize=512)
def _singular(name: str) -> str:
    return "".join(_unaccented(word).removesuffix("s") for word in re.split(r"[\s-]", name))


def _by_word(names: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """For each word of a vocabulary, the names that it is listed under."""
    found: dict[str, list[str]] = {}
    for name, words in names.items():
        for word in dict.fromkeys(map(_singular, words)):
            found.setdefault(word, []).append(name)
    return found


_DELVING, _LIKELY_DELVING = _by_word(DELVING), _by_word(LIKELY_DELVING)
_LIKELY_TRAVELLER = {**_by_word(LIKELY_TRAVELLER), **TWO_SKILLS}


def _word_astray(words: Sequence[Term], sheets: Sequence[Character], text: str) -> Unreadable:
    """Blames the first word outside the longest run that does name something."""
    typed = [word.value for word in words]
    runs = ((at, at + n) for n in (3, 2, 1) for at in range(min(len(typed) - n + 1, 6)))
    start, end = next(((a, b) for a, b in runs if meanings(" ".join(typed[a:b]), sheets)), (0, 0))
    stray = words[0] if start or end == len(words) else words[end]
    if end and meanings(stray.value, sheets):
        problem = f"“{' '.join(typed[start:end])}” and “{stray.value}” are two rolls. Pick one."
        return Unreadable(problem, text, stray.position)
    advice = _advice(stray.value, "" if end else " ".join(typed), sheets)
    return Unreadable(f"I don't understand “{stray.value}”. {advice}", text, stray.position)


def _advice(word: str, phrase: str, sheets: Sequence[Character]) -> str:
    """What to type in place of a word that names nothing, or of a whole `phrase` that does not."""
    if word in SECRECY:
        return "For a secret roll, write blind or private."
    near = likely_meanings(phrase, sheets) or near_names(phrase, skill_names(sheets))
    return f"Did you mean {near[0]}?" if near else "A label goes after a #."

"""Cuts a list of foes into items, and tells of each whether it is a name, a field or neither."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.readers.sheets.sheet_words import COMBAT_LABEL, LABEL, WORDS, any_of, is_counted
from bot.readers.sheets.typed_armour import ARMOUR
from bot.readers.sheets.typed_attacks import ATTACKS
from bot.readers.sheets.typed_fields import plain
from bot.readers.sheets.typed_names import is_sentence, split_name
from bot.readers.sheets.typed_numbers import FIELD_START, FLAGS, NUMBER_LABEL, STAT_LABEL
from bot.readers.sheets.typed_prose import prose_lines
from bot.readers.sheets.typed_scores import SCORES_START
from bot.readers.sheets.typed_skills import skills_start
from bot.readers.sheets.typed_supplies import staple_named
from bot.readers.sheets.typed_weapons import DICE, WEAPON, names_a_weapon, read_weapon
from rules.characters.combat import MAX_NAME
from rules.characters.skills import key
from rules.errors import Refusal

HOW = "List them as in thug x3, boss or as in goblin x7, AC 6, HD 1-1, ML 7."
# Room for a copy's number.
_LONGEST_NAME = MAX_NAME - 4
_LABELS, _COMBAT, _NUMBERS = WORDS["labels"], WORDS["combat"], WORDS["foes"]["numbers"]
# Anything up to a line end, or a comma or a semicolon that is outside brackets and numbers.
_ITEM = re.compile(r"(?: [(\[] [^()\[\]\n]{0,200}+ [)\]] | [0-9],[0-9]{3}\b | [^,;\n] )++", FLAGS)
_SHEET_LABEL = any_of(x for kind, labels in _LABELS.items() if kind != "name" for x in labels)
_POINTS = any_of([*_COMBAT["labels"]["hit_points"], *_COMBAT["labels"]["hits"]])
_FIELD = re.compile(
    rf"""
    {FIELD_START} | ^ {STAT_LABEL} $ | {_SHEET_LABEL} [ ]?: | ^ {_SHEET_LABEL} $ | \bUPP\b
  | \b [0-9]{{1,3}} [ ]? (?: {_POINTS} | hp\b ) (?![ :]*[0-9]) | ^ [0-9½+-]{{1,5}} [ ] HD $
  | ^ {any_of(WORDS["old_school"]["levelless"])} (?<!(?-i:Human)) $
    """,
    FLAGS,
)
_KINDS = {name: re.compile(x + r"(?![ ][a-z]{3})", FLAGS) for name, x in COMBAT_LABEL.items()}
_KINDS["scores"] = re.compile(r"\b (?: STR | strength | (?=[A-F]*[0-9]) [0-9A-F]{6} ) \b", FLAGS)
_OPENS_THINGS = re.compile(rf"{LABEL['prose']} (?: [ ]?: (?![ ]?[0-9]+$) | $ )", FLAGS)
_NAME_LABEL = re.compile(rf"{LABEL['name']} [ ]?: [ ]?", FLAGS)
# "thug x3", "thug (x3)" and "thugs (3)"; "3x thug", "3 thugs" and "three thugs"
_COUNT_LAST = re.compile(
    r"(?: [ ]\(?x[ ]? | [ ]?\(?×[ ]? | [ ]?\((?=[0-9]+\)) ) (?P<count>[0-9]+) \b \)?", FLAGS
)
_COUNT_FIRST = re.compile(
    rf"""
    (?: (?P<count>[0-9]+) [ ]?[x×]? | (?P<word>{any_of(_NUMBERS)}) (?=[ ](?:(?-i:[a-z])|.*s$)) ) [ ]
    """,
    FLAGS,
)
# The star of "rat*3" and "3* rat", which would be taken for Markdown's.
_TIMES = re.compile(r"(?<=[a-z]) ?\* ?(?=[0-9]+ *$)|(?<=[0-9]) ?\*(?= [a-z]+ *$)")
# A name has a letter, and nothing that would end it in a line, or be dice, a count or a value.
_NO_NAME = re.compile(
    r"""
    ^[\W\d_]*$ | [:\#×*()=%] | (?:\b|[0-9])d[0-9] | \bx[ ]?-?[0-9] | \sx$
  | \b[0-9]+\b (?!$) (?!-[a-z]) | ^[^ ]*[ ].*[ ][-+]?[0-9]+$ | [-+][0-9]$ (?<![A-Z]-[0-9])
    """,
    FLAGS,
)
_ASIDE = re.compile(rf"[ ]?[(:\n]|[ ]-[ ]|[ ]{any_of(WORDS['foes']['asides'])}")
_UNSEEN = any_of(WORDS["foes"]["unseen"])
_THING = re.compile(
    any_of(
        [
            *WORDS["foes"]["belongings"],
            *WORDS["alignments"],
            *_COMBAT["words"]["armour"],
            *_COMBAT["words"]["effects"],
            *_COMBAT["words"]["not_weapons"],
        ]
    )
    + rf"""$
  | ^ {_UNSEEN} $ | ^ {any_of(WORDS["foes"]["units"])}
  | ^ {NUMBER_LABEL} (?! [ ] (?-i:[A-Z][a-z]{{3}}) )        # AC varies, but not Armour Golem
  | ^ {STAT_LABEL} (?:[ ]{STAT_LABEL})* $
    """,
    FLAGS,
)


@dataclass(frozen=True)
class Item:
    """The text between two separators: any name and count at its start, and the `rest`."""

    text: str
    before: str = ""
    """The separators before it."""
    name: str = ""
    count: int | None = None
    rest: str = ""
    has_field: bool = False
    fields: frozenset[str] = frozenset()
    """Those of its fields that a creature has just one of."""
    opens: str = ""
    """The list that it starts, if any: "attacks" or "things"."""
    is_sheet: bool = False
    in_prose: bool = False

    @property
    def is_name(self) -> bool:
        """Whether its start could be a foe's name."""
        return self.is_sheet or not (_NO_NAME.search(self.name) or is_sentence(self.name))

    @property
    def is_thing(self) -> bool:
        """Whether its name is rather that of something which a creature has or is."""
        last = self.name.rpartition(" ")[2]
        is_armed = names_a_weapon(last) or names_a_weapon(last.removesuffix("s"))
        return (
            is_armed
            or is_counted(last)
            or bool(_THING.search(self.name) or staple_named(self.name))
        )

    @property
    def heads_a_block(self) -> bool:
        """Whether it is like "Name: Ogre" or "Ogre: AC 5"."""
        return bool(
            _NAME_LABEL.match(plain(self.text))
            or re.match(rf":[ ]?{FIELD_START}", self.rest, FLAGS)
        )

    def is_unseen(self, is_foe: bool) -> bool:
        """Whether it marks a foe as hidden: by itself, or with the name of one."""
        if is_foe and not self.is_sheet and re.search(rf"[ ]{_UNSEEN}", self.name, FLAGS):
            return True
        words = self.rest if is_foe else self.text
        return not self.in_prose and bool(re.match(rf"\W* {_UNSEEN} [ ]? (?:[),]|$)", words, FLAGS))


def checked_name(name: str) -> str:
    """The name, if the table may be shown it."""
    if _NO_NAME.search(name) or is_sentence(name):
        raise Refusal(f"I can't read “{name[:60]}” as a name and a count. {HOW}")
    if len(name) > _LONGEST_NAME:
        raise Refusal(
            f"A foe's name can be {_LONGEST_NAME} characters long. Shorten “{name[:80]}”."
        )
    return name


def is_bare_name(name: str) -> bool:
    """Whether a name says only what a creature is: "Giant rat", but not "Rat in disguise"."""
    rest = name.lower().split()[1:]
    is_clause = any(x in WORDS["foes"]["links"] or re.search("...(ing|ed)$", x) for x in rest)
    return len(rest) <= 2 and not is_clause


def items(text: str, is_sheet: Callable[[str], bool]) -> Iterator[Item]:
    """The items of a text that have a letter or a digit. Their separators are kept."""
    end, lines = 0, list(re.finditer(r".+", text))
    for line, is_prose in zip(lines, prose_lines([x[0] for x in lines]), strict=True):
        start = line.start()
        spans = [x.span() for x in _ITEM.finditer(text, start, line.end()) if key(x[0])]
        second = spans[1][1] if spans[1:] else 0
        if is_prose:
            spans = [line.span()]
        elif second and _is_one_name(text[start:second], text[second:], is_sheet):
            spans[:2] = [(start, second)]
        for first, last in spans:
            raw = text[first:last]
            item = Item(raw, in_prose=True) if is_prose else _item(raw, is_sheet)
            yield replace(item, before=text[end:first])
            end = last


def _is_one_name(two: str, after: str, is_sheet: Callable[[str], bool]) -> bool:
    """Whether two items are one name, as "Beetle, Giant" is before a colon or above its numbers."""
    name, colon, _ = plain(two).partition(":")
    if is_sheet(name):
        return True
    if colon and not re.search("[,;]", name):
        return False
    if not (colon or after.startswith("\n")) or any(map(is_sheet, name.split(", "))):
        return False
    has_fields = re.search(FIELD_START, plain(two + after[:1000]), FLAGS)
    return (
        bool(has_fields) and _field_start(plain(two)) >= len(name) and split_name(name)[0] == name
    )


def _item(raw: str, is_sheet: Callable[[str], bool]) -> Item:
    text = plain(_TIMES.sub("×", raw)).strip()
    if is_sheet(text):
        return Item(raw, name=text, is_sheet=True)
    text = text[label.end() :] if (label := _NAME_LABEL.match(text)) else text
    start = _field_start(text)
    count, name, rest = _counted(text, start)
    is_whole = is_sheet(name.strip()) or (is_sentence(name) and not count)
    if not is_whole and (aside := _ASIDE.search(name)):
        name, rest = name[: aside.start()], name[aside.start() :] + rest
    name, has_field = name.strip(" .-"), start < len(text) or bool(staple_named(rest))
    fields = frozenset(kind for kind, label in _KINDS.items() if has_field and label.search(rest))
    opens = "attacks" if ATTACKS.search(rest) else "things" if _OPENS_THINGS.match(rest) else ""
    return Item(raw, "", name, count, rest, has_field, fields, opens, is_sheet(name))


def _counted(text: str, start: int) -> tuple[int | None, str, str]:
    """An item's count, its name and the rest. Its first field seems to `start` there."""
    last = _COUNT_LAST.search(text, 1)
    aside = _ASIDE.search(text, 0, last.start()) if last else None
    # The count in "orc with arrows x20" is the arrows'.
    if last and aside and staple_named(text[aside.end() : last.start()]):
        last = None
    # The name and count in "orc x2 club 1d6" look like the start of the weapon's name.
    if (
        last
        and (last.start() < start or last[0][-1] != ")")
        and not _FIELD.search(text[: last.start()])
        and not re.search(DICE, text[: last.start()], FLAGS)
    ):
        return int(last["count"]), text[: last.start()], text[last.end() :]
    if first := _COUNT_FIRST.match(text[:start]):
        count = int(first["count"] or _NUMBERS.index(first["word"].lower()) + 1)
        return count, text[first.end() : start], text[start:]
    return None, text[:start], text[start:]


def _field_start(text: str) -> int:
    """Where the first thing that a sheet would read or knows to leave out starts."""
    found = (x.search(text) for x in (_FIELD, SCORES_START, ARMOUR, ATTACKS))
    start = min([skills_start(text), *(x.start() for x in found if x)])
    for match in WEAPON.finditer(text, 0, start):
        with suppress(Refusal):
            if not read_weapon(match)[0]:
                continue
        return match.start()
    return start

"""Splits a list of foes into creatures and counts. The sheet reader reads each creature.

Commas, semicolons and line breaks all occur inside one stat block, so none marks the next
creature. Only a name is ever shown to the table, so whatever is in doubt is left out.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import takewhile

from bot.readers.sheets import typed
from bot.readers.sheets.foe_items import HOW, Item, checked_name, items
from bot.readers.sheets.sheet_words import COMBAT_LABEL, WORDS
from bot.readers.sheets.typed_fields import FieldKind
from bot.readers.sheets.typed_names import is_sentence
from bot.readers.sheets.typed_prose import without_wraps
from bot.readers.sheets.typed_skills import pieces
from bot.readers.sheets.typed_tables import split_records
from rules.characters.sheets import Character, Reading
from rules.errors import Refusal
from rules.fight.fights import MAX_COMBATANTS
from rules.text import folded, one_line, plain_signs
from rules.words import singular

MAX_LENGTH = typed.MAX_LENGTH
# "NA 3 (2d6)", which is what a table's roll makes of "NA 1d6 (2d6)".
_NUMBER_APPEARING = re.compile(
    rf"{COMBAT_LABEL['appearing']}[ :]+(?P<count>[1-9][0-9]?)(?:[ ]?\([0-9d+-]+\))?(?=[,;\n]|$)",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Foes:
    """Some copies of one creature. It has no `reading` if only its name was understood."""

    name: str
    count: int = 1
    reading: Reading | None = None
    left_out: tuple[str, ...] = ()
    maybe_names: tuple[str, ...] = ()
    """What was left out, but could be more foes."""


def read_foes(text: str, sheet_names: Iterable[str] = ()) -> list[Foes]:
    """Each creature in a list or a stat block. `sheet_names` are names wherever they stand."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A list of foes can be {MAX_LENGTH:,} characters long at most.")
    text = without_wraps(typed.cleaned(plain_signs(text)))
    if any(x.kind is FieldKind.NAME and x.exact for x in split_records(text)[0].fields):
        return [_named(checked_name(x.character.name), 1, x) for x in typed.read_all(text)]
    known = {folded(name): name for name in sheet_names}
    found = list(items(text, lambda name: any(x in known for x in _spellings(name))))
    if not found:
        raise Refusal(f"I found no foes in that. {HOW}")
    starts = list(_starts(found))
    if len(starts) > MAX_COMBATANTS:
        raise Refusal(f"A fight holds {MAX_COMBATANTS} at most. List fewer.")
    stops = [*starts[1:], len(found)]
    return [_creature(found[a:b], known) for a, b in zip(starts, stops, strict=True)]


def _starts(found: Sequence[Item]) -> Iterator[int]:
    """The place of each item that starts a creature."""
    first = found[0]
    if not first.name:
        raise Refusal(f"Whose is “{one_line(first.text)[:40]}”? A name comes first. {HOW}")
    line = takewhile(lambda x: "\n" not in x.before, found[1:])
    words = next((x for x in line if x.has_field or is_sentence(x.name)), None)
    is_described = words and is_sentence(words.name) and re.search(r"\.(?: |$)", words.text)
    if is_described and not (first.is_sheet or first.count or first.rest):
        raise Refusal(
            "I can't tell the name from the description. Put a colon after the name, or leave foes "
            "out and paste the block into the form, which keeps its lines."
        )
    yield 0
    last, fields, listing = 0, set(first.fields), first.opens
    for place, item in enumerate(found[1:], start=1):
        if item.is_name and _is_next(found, place, last, fields, listing):
            yield place
            last, fields, listing = place, set(), ""
        fields |= item.fields
        listing = item.opens or ("" if item.fields else listing)


def _is_next(
    found: Sequence[Item], place: int, last: int, fields: Collection[str], listing: str
) -> bool:
    """Whether a name starts a creature. The `last` began there, and has these `fields`."""
    item, above = found[place], found[place - 1]
    own = set(item.fields)
    for after in takewhile(lambda x: x.is_thing or not x.is_name, found[place + 1 : place + 30]):
        own |= after.fields
    if item.is_sheet and listing != "things":
        return True
    has_own_block = bool(own.intersection(fields)) or item.heads_a_block
    if item.is_thing:
        # As in Animated Sword.
        return has_own_block and " " in item.name and item.name.istitle()
    if has_own_block:
        return True
    if item.count:
        return not listing or (listing == "attacks" and not item.text.lstrip()[:1].isdigit())
    # "orc 1, orc 2" are two names, but "Bo, fighter 3" is one.
    is_numbered = re.search(" [0-9]+$", item.name)
    is_alike = item.name.lower().split()[:-1] == above.name.lower().split()[:-1]
    # A line such as "Whirling clouds of dust" describes the name above it.
    if "\n" in item.before and re.fullmatch(r"[A-Z][a-z]*(?: [a-z]+){2,}", item.name):
        return False
    return place == last + 1 and not above.has_field and (is_alike or not is_numbered)


def _creature(own: Sequence[Item], sheet_names: Mapping[str, str]) -> Foes:
    first, *others = own
    if any(x.is_unseen(is_foe=x is first) for x in own):
        raise Refusal(
            "The table is told of every foe in a fight, so nobody was brought in. "
            "Add a hidden one when it shows itself."
        )
    name = first.name if first.is_sheet else checked_name(first.name)
    count = first.count
    body = "".join([first.rest, *(x.before + x.text for x in others)]).lstrip(",;: ")
    if count is None and (appearing := _NUMBER_APPEARING.search(body)):
        count, body = int(appearing["count"]), body.replace(appearing[0], "", 1)
    if count is not None and not 1 <= count <= MAX_COMBATANTS:
        raise Refusal(f"A fight holds 1 to {MAX_COMBATANTS}, so {name} needs another count.")
    name = _name_of_one(name, sheet_names) if count else name
    try:
        # Under a plain name, so that none of the real one is taken for a class or a title.
        foes = _named(name, count or 1, typed.read(f"Foe; {body}"))
    except typed.NoSheet:
        foes = Foes(name[0].upper() + name[1:], count or 1, None, tuple(pieces(body)))
    maybe = (
        one_line(x.text)
        for x in others
        if x.is_name and not (x.is_thing or x.rest or " × " in x.text)
    )
    return replace(foes, maybe_names=tuple(x for x in maybe if x in foes.left_out))


def _name_of_one(name: str, sheet_names: Mapping[str, str]) -> str:
    """What each of some counted foes is called: by its sheet's name, or else in the singular."""
    if own := next((sheet_names[x] for x in _spellings(name) if x in sheet_names), None):
        return own
    kind, of, whose = name.partition(" of ")
    if kind.lower().endswith(tuple(WORDS["foes"]["not_plurals"])) or not (one := singular(kind)):
        return name
    return (one.upper() if kind.isupper() else one.title() if kind.istitle() else one) + of + whose


def _named(name: str, count: int, reading: Reading) -> Foes:
    name = name[0].upper() + name[1:]
    reading = replace(reading, character=replace(reading.character, name=name))
    return Foes(name, count, reading, reading.left_out)


def _spellings(name: str) -> tuple[str, ...]:
    """A name, and what it may be the plural of."""
    wanted = folded(name)
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    return wanted, *(wanted.removesuffix(a) + b for a, b in endings if wanted.endswith(a))


def sheet_named(name: str, sheets: Sequence[Character]) -> Character | None:
    """The sheet with this name, which may have been typed in the plural."""
    return next((x for each in _spellings(name) for x in sheets if folded(x.name) == each), None)


def sheet_near(name: str, sheets: Sequence[Character]) -> Character | None:
    """The sheet that this name may be a slip for, or a part of."""
    wanted, known = folded(name), {folded(x.name): x for x in sheets}
    near = get_close_matches(wanted, known, 1, cutoff=0.75)
    near += [x for x in known if f" {wanted}" in f" {x}"]
    return known[near[0]] if near else None

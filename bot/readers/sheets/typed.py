"""Reads typed or pasted characters.

The text is split into tables and labelled fields. A fight's parts are taken out first. Labelled
fields win, known skills count wherever they stand, and whatever is unclear is reported as left out.
"""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from bot.readers.sheets import typed_adventurers as old_school
from bot.readers.sheets.sheet_words import WORDS
from bot.readers.sheets.typed_amounts_first import names_first
from bot.readers.sheets.typed_chances import exact_chance, read_chances
from bot.readers.sheets.typed_combat import Parts, has_travellers_parts
from bot.readers.sheets.typed_fields import QUOTED, Field, FieldKind, unquoted
from bot.readers.sheets.typed_names import split_name, take_name
from bot.readers.sheets.typed_prose import without_prose
from bot.readers.sheets.typed_scores import (
    SCORES_GAP,
    SCORES_START,
    has_traveller_scores,
    take_scores,
)
from bot.readers.sheets.typed_skills import pieces, read_skills, skills_start, unwrapped
from bot.readers.sheets.typed_tables import Record, split_records
from rules.characters.sheets import (
    Adventurer,
    Character,
    Monster,
    Reading,
    Training,
    Traveller,
    ordered,
)
from rules.characters.skills import SkillName, is_known, key
from rules.errors import Refusal
from rules.text import folded, one_line

MAX_LENGTH = 4000
MAX_ROWS = 50
EXAMPLE = "Orla Venn 7A8696 Pilot-2, Recon-1"

# The fields in which scores and skills are looked for.
_OPEN = (FieldKind.OTHER, FieldKind.SCORES, FieldKind.SKILLS)
# Keeps fields apart while they are searched as one text. `plain` has removed any that were typed.
_BETWEEN_FIELDS = "\n¶\n"
_EXACT_SKILL = re.compile(rf"(?P<skill>{QUOTED})(?: \((?P<speciality>{QUOTED})\))? (?P<amount>.*)")
# A terminal's colour codes, which a generator's output may carry.
_NOT_TEXT = re.compile(r"\x1b\[[0-9;]{0,20}m|\0")
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|[nm]dash|minus|rsquo|#39);")
_CLASSES = set(map(key, WORDS["old_school"]["classes"]))
_OTHER_FORMATS = {
    "HTML": r"\A\s*<(?:!doctype html|html|head|body|table|div)\b",
    "XML": r"\A\s*<(?:\?xml|(?![biu]>|strong|em>|code|pre)\w[^<>]*>(?=[\s\S]*</\w))",
    "JSON": r'(?:^|\s)\[?\{\s*"[^"\n]{1,40}"\s*:',
}


class NoSheet(Refusal):
    """The refusal of a text in which nothing at all was found."""


def read(typed: str) -> Reading:
    """The one character in a typed sheet."""
    return only_one(read_all(typed))


def only_one(readings: list[Reading]) -> Reading:
    """The reading, where a table of several characters will not do."""
    first, *others = readings
    if others:
        raise Refusal(f"That is a table of {len(others) + 1} characters. Give just one here.")
    return first


def read_all(typed: str, longest: int = MAX_LENGTH) -> list[Reading]:
    """The character in a sheet, or all those in a table. One bad row refuses them all."""
    _refuse_other_formats(typed[:MAX_LENGTH])
    if len(typed) > longest:
        raise Refusal(f"A sheet can be {longest:,} characters long at most.")
    text = cleaned(typed)
    records = split_records(text)
    if len(records) > MAX_ROWS:
        raise Refusal(f"That table has {len(records):,} characters. I read {MAX_ROWS} at most.")
    if len(records) == 1:
        block, prose = without_prose(text)
        reading = _read_alone(split_records(block)[0] if block != text else records[0], block)
        return [replace(reading, left_out=(*reading.left_out, *map(one_line, prose)))]
    readings = [_read_record(record) for record in records]
    rows: dict[str, int | None] = {}
    for record, reading in zip(records, readings, strict=True):
        name = reading.character.name
        if (first := rows.setdefault(folded(name), record.row)) != record.row:
            raise Refusal(f"Rows {first} and {record.row} are both {name}, so nothing was added.")
    return readings


def cleaned(typed: str) -> str:
    """The text with plain line ends, and without colour codes and HTML's entities."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _NOT_TEXT.sub("", typed))
    return "\n".join(text.splitlines())


def _refuse_other_formats(text: str) -> None:
    for name, pattern in _OTHER_FORMATS.items():
        if re.search(pattern, text, re.I):
            mend = "Upload it with /character import, with nothing before its first bracket."
            raise Refusal(
                f"That is {name}, not a typed sheet. "
                f"{mend if name == 'JSON' else 'Copy the sheet as plain text, and paste that.'}"
            )


def _read_alone(record: Record, text: str) -> Reading:
    """The one character in a text, unless its paragraphs turn out to be several."""
    try:
        reading = _read_record(record)
    except Refusal:
        _refuse_several(_paragraphs(text))
        raise
    if isinstance(whole := reading.character, Adventurer):
        # A second character's weapons and numbers would be taken for the first's.
        _refuse_several(x for x in _paragraphs(text) if _is_rival(x, whole))
    return reading


def _paragraphs(text: str) -> Iterator[Character]:
    """The character in each paragraph that is a sheet by itself, if there are several."""
    paragraphs = re.split(r"\n[ \t]*+\n", text.strip())
    for paragraph in paragraphs[:MAX_ROWS] if len(paragraphs) > 1 else ():
        with suppress(Refusal):
            yield _read_record(split_records(paragraph)[0]).character


def _is_rival(part: Character, whole: Adventurer) -> bool:
    """Whether a paragraph is the whole sheet's character or another. A monster needs numbers."""
    if not isinstance(part, Adventurer) or isinstance(part, Monster) != isinstance(whole, Monster):
        return False
    has_numbers = part.abilities or part.weapons or part.hit_points or part.armour_class
    return not isinstance(part, Monster) or part.name == whole.name or bool(has_numbers)


def _refuse_several(characters: Iterable[Character]) -> None:
    names = list(dict.fromkeys(character.name for character in characters))
    if len(names) > 1:
        count = "two" if len(names) == 2 else len(names)
        raise Refusal(
            f"That is {count} characters, starting with {names[0]} and {names[1]}. "
            "Add one character at a time."
        )


def _read_record(record: Record) -> Reading:
    """One character. In a table, a refusal names the row."""
    try:
        reading = _read_adventurer(record.fields) or _read_traveller(record.fields)
    except Refusal as error:
        if record.row is None:
            raise
        name = _first(record.fields, FieldKind.NAME)
        who = f" ({name.text[:40]})" if name else ""
        raise Refusal(f"Nothing was added, because of row {record.row}{who}. {error}") from None
    return replace(reading, left_out=tuple(filter(key, map(one_line, reading.left_out))))


def _first(fields: list[Field], kind: FieldKind) -> Field | None:
    """The first field of this kind. An empty one counts only if there is no other."""
    return min((x for x in fields if x.kind is kind), key=lambda x: not x.text, default=None)


def _open_fields(fields: list[Field]) -> list[Field]:
    return [field for field in fields if field.kind in _OPEN and not field.exact]


def _exact_skills(fields: list[Field]) -> list[re.Match[str]]:
    lines = (field.text for field in fields if field.kind is FieldKind.SKILLS and field.exact)
    return [match for line in lines if (match := _EXACT_SKILL.fullmatch(line))]


def _unused(fields: list[Field], *used: Field | None) -> list[str]:
    """The facts, prose and repeated fields, as text for the card."""
    return [
        str(x) for x in fields if x.kind not in _OPEN and x.text and not any(x is y for y in used)
    ]


def _labelled_name(field: Field) -> tuple[str, str]:
    """The name in a name field, and anything after it."""
    return (field.text, "") if field.exact else split_name(field.text)


def _required(name: str) -> str:
    if not name:
        raise Refusal(
            "I can't tell which words are the character's name. "
            "Start the sheet with it, as in Name: Orla Venn."
        )
    return name


def _apart(text: str) -> list[str]:
    """The texts that were joined by `_BETWEEN_FIELDS`."""
    return text.split(_BETWEEN_FIELDS.strip())


def _unmarked(text: str) -> str:
    return text.replace(SCORES_GAP, "\n")


def _read_traveller(fields: list[Field]) -> Reading:
    """Scores are taken from all the open fields at once, then a name, then skills from each."""
    parts = Parts(old_school=False)
    fields = parts.take_from(fields)
    opened = _open_fields(fields)
    scores, rest = take_scores(
        _BETWEEN_FIELDS.join(f"UPP {x.text}" if key(x.label) == "upp" else x.text for x in opened)
    )
    texts = _apart(rest) if opened else []
    name_field = _first(fields, FieldKind.NAME)
    name, after_name = _labelled_name(name_field) if name_field else ("", "")
    above_skills = len(list(takewhile(lambda x: x.kind is not FieldKind.SKILLS, opened)))
    if above_skills and not name_field:
        name, rest = take_name(_BETWEEN_FIELDS.join(texts[:above_skills]))
        texts[:above_skills] = _apart(rest)
    skills = [_exact_training(match) for match in _exact_skills(fields)]
    left_out = _unused(fields, name_field)
    if scores or any(map(key, texts)):
        left_out += pieces(after_name)
    else:  # The whole sheet is on the name's line, as in "Name: Nav, Origami 2".
        opened, texts = [Field(FieldKind.OTHER, after_name)], [after_name]
    has_list = any(x.kind is FieldKind.SKILLS and key(x.text) for x in opened)
    listed: list[Training] = []
    loose: list[Training] = []
    for field, text in zip(opened, texts, strict=True):
        labelled = field.kind is FieldKind.SKILLS
        found, unread = read_skills(unwrapped(names_first(_unmarked(text))), labelled)
        # Where a sheet has a list of skills, other lists that hold no known skill are not more.
        if has_list and not labelled and not any(is_known(x.name.skill) for x in found):
            found, unread = [], pieces(_unmarked(text))
        (listed if labelled else loose).extend(found)
        left_out += unread
    levels = {skill.name: skill.level for skill in listed}
    overruled = [x for x in loose if levels.get(x.name, x.level) != x.level]
    skills += _highest_unnamed([*listed, *(x for x in loose if x not in overruled)])
    left_out += [f"{x.name} {x.level}" for x in overruled]
    is_blank_sheet = name_field and _first(fields, FieldKind.SKILLS) and not left_out
    if not (scores or skills or is_blank_sheet or parts.values or parts.worn or parts.weapons):
        raise NoSheet(
            f"I found no characteristic scores and no skill levels. Type a Traveller as in "
            f"{EXAMPLE}, or a thief with a level, as in Wren, thief 3. An unusual class needs "
            "the word level. A monster needs its Hit Dice, as in Imp, HD 1."
        )
    return parts.given_to(Traveller(_required(name), scores, ordered(skills)), left_out)


def _exact_training(match: re.Match[str]) -> Training:
    name = SkillName(unquoted(match["skill"]), unquoted(match["speciality"] or '""'))
    if not match["amount"].isdigit():
        raise Refusal(f"Give {name} just its level, as in Pilot 2.")
    return Training(name, int(match["amount"]))


def _highest_unnamed(skills: list[Training]) -> list[Training]:
    """Language (any) may be listed once for each unnamed language. The best stands for them all."""
    unnamed = [x for x in skills if x.name.is_open_ended and not x.name.speciality]
    best = {x.name: x.level for x in sorted(unnamed, key=lambda x: x.level)}
    return [skill for skill in skills if skill.level >= best.get(skill.name, 0)]


def _read_adventurer(fields: list[Field]) -> Reading | None:
    """The old-school character that the fields describe, or None if they are a Traveller's."""
    parts = Parts(old_school=True)
    whole, fields = "\n".join(map(str, fields)), parts.take_from(fields)
    name_field, class_field, race_field = (
        _first(fields, kind) for kind in (FieldKind.NAME, FieldKind.CLASS, FieldKind.RACE)
    )
    labelled = "\n".join(x.text for x in _open_fields(fields) if x.kind is FieldKind.SKILLS)
    facts = "\n".join(x.text for x in fields if x.kind is FieldKind.FACT)
    text = _unlabelled_text(fields, name_field)
    # An exact class is put in afterwards, so that none of it is taken for a race or a level.
    is_exact = class_field is not None and class_field.exact and class_field.text != "thief"
    found: old_school.ClassAndLevel | None
    if class_field:
        place = fields.index(class_field)
        found = old_school.with_level(
            "adventurer" if is_exact else class_field.text,
            _unlabelled_text(fields[:place], name_field),
            _unlabelled_text(fields[place:]),
        )
    else:
        found = old_school.find_class(text)
    is_monster = _is_monster(parts, fields, found, whole) and not has_traveller_scores(text)
    if is_monster:
        found = old_school.ClassAndLevel("monster 1", text, "", old_school.Evidence.STRONG)
    elif not old_school.is_old_school(
        found, f"{text}\n{labelled}", facts, _text(race_field), parts.has_old_school_numbers
    ):
        return None
    if found is None:
        raise Refusal("That sheet needs a class and a level, as in Wren, thief 3.")
    abilities, other_scores, rest = old_school.take_abilities(
        _BETWEEN_FIELDS.join((found.before.rstrip("( "), found.after, labelled))
    )
    before, after, labelled = _apart(rest)
    if name_field and (name_field.exact or not name_field.text):
        name = name_field.text
    else:
        name, before = split_name(before) if name_field else take_name(before)
    chances, unread = read_chances(names_first(_unmarked(f"{before}\n{after}")), labelled=False)
    listed, unlisted = read_chances(names_first(_unmarked(labelled)), labelled=True)
    listed += [exact_chance(unquoted(x["skill"]), x["amount"]) for x in _exact_skills(fields)]
    character, other_classes = old_school.adventurer(
        _required(name), found.words, _text(race_field), [*listed, *chances]
    )
    if is_monster:
        character = Monster(character.name, race=character.race, chances=character.chances)
    if class_field and is_exact:
        character = replace(character, character_class=class_field.text)
    if race_field and race_field.exact:
        character = replace(character, race=race_field.text)
    left_out = [*other_classes, *other_scores, *unread, *unlisted]
    left_out += _unused(fields, name_field, class_field, race_field)
    return parts.given_to(character.with_abilities(abilities), left_out)


def _is_monster(
    parts: Parts, fields: list[Field], found: old_school.ClassAndLevel | None, whole: str
) -> bool:
    """Whether the sheet says that it is one, or has a fight's old-school numbers and no class."""
    if class_field := _first(fields, FieldKind.CLASS):
        return key(class_field.text) == "monster" and not class_field.exact
    if "hit_dice" in parts.values or parts.has_points_for_dice:
        # With nothing before it, a class is the monster's name, as in Acolyte.
        is_named = _first(fields, FieldKind.NAME) or (found and key(found.before))
        return not (is_named and found and found.evidence is old_school.Evidence.STRONG)
    if found:
        return False
    if parts.has_monsters_morale:
        return True
    rest = _unlabelled_text(fields)
    is_unlevelled = any(key(x) in _CLASSES for x in pieces(rest)[1:])
    has_scores = SCORES_START.search(rest) or old_school.has_old_school_scores(rest)
    has_skills = skills_start(whole) < len(whole) or _first(fields, FieldKind.SKILLS)
    is_anothers = is_unlevelled or has_scores or has_skills or has_travellers_parts(whole)
    return bool(parts.values or parts.weapons) and not is_anothers


def _text(field: Field | None) -> str:
    return field.text if field else ""


def _unlabelled_text(fields: list[Field], name_field: Field | None = None) -> str:
    """The open fields other than skills, after the name. On one line, a class may follow a name."""
    texts = [name_field.text] if name_field and not name_field.exact else []
    texts += [x.text for x in _open_fields(fields) if x.kind is not FieldKind.SKILLS]
    return old_school.with_abilities_spelt_out("\n".join(texts))

"""Reads a character file of any kind, and writes the bot's own export."""

import json
import re
from dataclasses import MISSING, Field, asdict, fields, replace
from typing import Any

from bot.readers import workbooks
from bot.readers.files import decode
from bot.readers.sheets import foundry, typed
from bot.readers.sheets.json_values import Json, as_object, as_objects, as_text, at, is_true, number
from rules.characters.combat import Damage, HitDice, HitPoints, Protection, Saves, Weapon
from rules.characters.sheets import (
    ABILITIES,
    ALL_CHARACTERISTICS,
    Adventurer,
    ChanceKind,
    Character,
    Monster,
    Reading,
    Score,
    SheetChance,
    Thief,
    Training,
    Traveller,
    ordered,
)
from rules.characters.skills import understood
from rules.characters.supplies import with_count
from rules.errors import Refusal
from rules.text import folded

MAX_BYTES = 2 * 1024 * 1024
MAX_TEXT = 12_000
MAX_UNZIPPED_MB = 1
MAX_SHEETS = 20
# A 2 MB actor has about a third as many. Parsing cannot be interrupted, even in a thread.
MAX_JSON_VALUES = 150_000
EXPORT_FORMAT = 1
# The fields that a fight uses, each with its class unless it is a plain number.
_PARTS: dict[str, Any] = {
    "hit_points": HitPoints,
    "hit_dice": HitDice,
    "saves": Saves,
    "appearing": Damage,
    **dict.fromkeys(("armour", "armour_class", "thac0", "morale", "loyalty")),
}
# A terminal's colour code as JSON writes it: \u001b[32m
_COLOUR_CODE = re.compile(r"\\(?<!\\\\)u001[bB]\[[0-9;]{0,20}m")


def read_file(data: bytes) -> list[Reading] | dict[str, str]:
    """The characters in any file or, for a workbook with several sheets, each one's CSV."""
    if len(data) > MAX_BYTES:
        raise Refusal("That file is over 2 MB. Export just the one character.")
    if not workbooks.is_workbook(data):
        return _from_text_file(data)
    sheets = workbooks.as_csv(data, MAX_UNZIPPED_MB)
    if len(sheets) > MAX_SHEETS:
        raise Refusal(f"That workbook has over {MAX_SHEETS} sheets. Save the one you need as CSV.")
    if len(sheets) == 1:
        return read_text(*sheets.values())
    # No more is kept than it takes for a long one to be refused when it is chosen.
    return {name: text[: MAX_TEXT + 2] for name, text in sheets.items()}


def read_text(text: str) -> list[Reading]:
    """The characters in an uploaded text or CSV."""
    return typed.read_all(text.strip(" \n"), MAX_TEXT)


def _from_text_file(data: bytes) -> list[Reading]:
    """The characters in a file of Foundry actors, exports, text or CSV."""
    text = decode(data).strip(" \n")
    if fence := re.match(r"```\w*\n", text):
        text = text[fence.end() :].removesuffix("```")
    if not text.strip():
        raise Refusal("That file is empty.")
    if not re.match(r'\{|\[\s*+[\[{"\]]', text.lstrip()):
        return read_text(text)
    document = _parsed(text.strip())
    documents = as_objects(document) or [as_object(document)]
    if len(documents) > typed.MAX_ROWS:
        raise Refusal(f"That file's JSON lists {len(documents):,} things. Export one character.")
    readings = [
        Reading(_from_export(x)) if "stardelve" in x else foundry.read(x) for x in documents
    ]
    if len({folded(x.character.name) for x in readings}) < len(readings):
        raise Refusal("Two characters in that file have the same name, so nothing was added.")
    return readings


def _parsed(text: str) -> object:
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Refusal("That file's JSON holds far more than a character. Export just the one.")
    try:
        # Only whole numbers are wanted, and converting many long fractions is slow.
        return json.loads(_COLOUR_CODE.sub("", text), parse_float=str)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file's JSON is broken at line {error.lineno}, column {error.colno}. "
            "Export the character again."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That file's JSON cannot be read. Export the character again.") from None


def export(character: Character) -> Json:
    """The character in the form that `read_file` takes back unchanged."""
    sheet: Json = {"stardelve": EXPORT_FORMAT, "name": character.name}
    sheet |= _exported_parts(character)
    if isinstance(character, Traveller):
        return sheet | {
            "scores": {x.name: {"full": x.full, "current": x.current} for x in character.scores},
            "skills": [
                {"skill": x.name.skill, "speciality": x.name.speciality, "level": x.level}
                for x in character.skills
            ],
        }
    kind: Json = {
        "thief_level" if isinstance(character, Thief) else "level": character.level,
        "class": None if character.character_class == "thief" else character.character_class,
    }
    details = {
        **({"monster": True} if isinstance(character, Monster) else kind),
        "race": character.race,
        **{ABILITIES[name]: score for name, score in character.abilities.items()},
        "chances": [
            {"skill": x.skill, "kind": x.kind.value, "value": x.value} for x in character.chances
        ],
    }
    return sheet | {field: value for field, value in details.items() if value}


def _exported_parts(character: Character) -> Json:
    """Those of a fight's parts that the sheet has."""
    sheet = asdict(character)
    parts = {name: sheet[name] for name in _PARTS if sheet.get(name) is not None}
    weapons = [asdict(x) | {"skill": str(x.skill or "")} for x in character.weapons]
    lists = {"weapons": weapons, **{x: list(sheet.get(x, ())) for x in ("protections", "supplies")}}
    return parts | {name: each for name, each in lists.items() if each}


def _from_export(document: Json) -> Character:
    sheet = _without_parts(document)
    parts: Json = {
        "weapons": tuple(_exported_weapon(x, sheet) for x in as_objects(document.get("weapons")))
    }
    for each in as_objects(document.get("supplies")):
        name = as_text(each.get("name"))
        sheet = replace(
            sheet, supplies=with_count(sheet.supplies, name, number(each, "count", name))
        )
    if isinstance(sheet, Traveller):
        listed = as_objects(document.get("protections"))
        parts["protections"] = tuple(_exported(Protection, x, "An armour") for x in listed)
    for name, kind in _PARTS.items():
        if hasattr(sheet, name) and document.get(name) is not None:
            parts[name] = (
                _exported(kind, document[name], name)
                if kind
                else number(document, name, "The character")
            )
    return replace(sheet, **parts)


def _exported(kind: Any, entry: object, owner: str, **others: object) -> Any:
    """A dataclass of numbers, flags, texts and the `others`. An older export lacks newer fields."""

    def value(field: Field[Any]) -> object:
        if field.type is bool:
            return is_true(at(entry, field.name))
        if field.type is str:
            return as_text(at(entry, field.name))
        return number(entry, field.name, owner, None if field.default is MISSING else field.default)

    return kind(**{x.name: value(x) for x in fields(kind) if x.name not in others}, **others)


def _exported_weapon(entry: Json, sheet: Character) -> Weapon:
    name, skill = as_text(entry.get("name")), as_text(entry.get("skill"))
    damage = _exported(Damage, entry.get("damage"), name)
    weapon: Weapon = _exported(
        Weapon, entry, name, damage=damage, skill=understood(skill) if skill else None
    )
    # An export with no bonus is from before a name's plus counted.
    return weapon if "bonus" in entry or isinstance(sheet, Traveller) else weapon.enchanted()


def _without_parts(document: Json) -> Character:
    if number(document, "stardelve", "The export") != EXPORT_FORMAT:
        raise Refusal("That export is from a newer Stardelve. Ask the bot's host to upgrade.")
    name = as_text(document.get("name"))
    if document.keys() & {"thief_level", "level", "monster"}:
        sheet: Adventurer = Monster(name)
        if "monster" not in document:
            kind, level = (
                (Thief, "thief_level") if "thief_level" in document else (Adventurer, "level")
            )
            character_class = as_text(document.get("class")) or "thief"
            sheet = kind(name, number(document, level, "The character"), character_class)
        return replace(
            sheet,
            race=as_text(document.get("race")),
            chances=tuple(map(_exported_chance, as_objects(document.get("chances")))),
        ).with_abilities(
            {
                x: number(document, field, "The character", 0) or None
                for x, field in ABILITIES.items()
            }
        )
    scores = as_object(document.get("scores"))
    return Traveller(
        name,
        tuple(
            Score(x, number(scores[x], "full", x), number(scores[x], "current", x))
            for x in ALL_CHARACTERISTICS
            if x in scores
        ),
        ordered(map(_exported_training, as_objects(document.get("skills")))),
    )


def _exported_training(entry: Json) -> Training:
    skill = as_text(entry.get("skill"))
    name = understood(skill, as_text(entry.get("speciality")))
    return Training(name, number(entry, "level", skill))


def _exported_chance(entry: Json) -> SheetChance:
    skill = as_text(entry.get("skill"))
    try:
        kind = ChanceKind(as_text(entry.get("kind")))
    except ValueError:
        raise Refusal(f"{skill[:60]} has no known kind of chance in that file.") from None
    return SheetChance(skill, kind, number(entry, "value", skill))

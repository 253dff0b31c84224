"""Writes a character as tidy text that `typed.read` takes back unchanged."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import product

from bot.readers.sheets import typed
from bot.readers.sheets.typed_weapons import is_missile
from rules.characters.combat import ASCENDING_BASE, Weapon
from rules.characters.sheets import Adventurer, Character, Monster, Score, Training, Traveller
from rules.characters.skills import CORE
from rules.errors import Refusal
from rules.text import plain_signs


def as_text(character: Character) -> str:
    """The sheet, with quotes only where the reader would take a name for something else."""
    for quote_others, quote_name in product((False, True), repeat=2):
        text = _written(character, quote_name, quote_others)
        with suppress(Refusal):
            if typed.read(text).character == character:
                break
    if len(text) > typed.MAX_LENGTH:
        raise Refusal(
            f"{character.name}'s sheet is too long for a form. Use /character set, or export it."
        )
    return text


def _written(character: Character, quote_name: bool, quote_others: bool) -> str:
    if isinstance(character, Traveller):
        numbers = {"Hits": character.hit_points, "Armour": character.armour}
        lines = [" ".join(map(_score, character.scores)), _labelled(numbers)]
        lines += [f"Armour {x}" for x in character.protections]
        lines += [*_gear_lines(character, quote_others), "Skills:"]
        lines += [_training(skill, quote_others) for skill in character.skills]
    else:
        lines = _adventurer_lines(character, quote_others)
    return "\n".join(filter(None, [f"Name: {_quoted(character.name, quote_name)}", *lines]))


def _quoted(text: str, quote: bool) -> str:
    return json.dumps(text, ensure_ascii=False) if quote else text


def _score(score: Score) -> str:
    hurt = f"{score.current}/" if score.current < score.full else ""
    return f"{score.name} {hurt}{score.full}"


def _training(skill: Training, quote: bool) -> str:
    name, quote = skill.name, quote and skill.name not in CORE
    speciality = f" ({_quoted(name.speciality, quote)})" if name.speciality else ""
    return f"{_quoted(name.skill, quote)}{speciality} {skill.level}"


def _labelled(numbers: Mapping[str, object], joint: str = ", ") -> str:
    return joint.join(f"{label} {value}" for label, value in numbers.items() if value is not None)


def _gear_lines(character: Character, quote: bool) -> list[str]:
    """The heading is there even with no weapons, to show where they go."""
    counts = [f"{_quoted(x.name, quote)} {x.count}" for x in character.supplies]
    lines = [_weapon(x, isinstance(character, Traveller), quote) for x in character.weapons]
    if quote:
        return [*(f"Supply: {x}" for x in counts), *(f"Weapon: {x}" for x in lines)]
    return [f"Supplies: {', '.join(counts)}" if counts else "", "Weapons:", *lines]


def traits(weapon: Weapon) -> list[str]:
    """As in AP 5, Auto 2, Stun and Magazine 27/30."""
    left = f"{weapon.magazine - weapon.fired}/" if weapon.fired else ""
    written = {
        f"AP {weapon.ap}": weapon.ap,
        f"Auto {weapon.auto}": weapon.auto,
        "Stun": weapon.stun,
        f"Magazine {left}{weapon.magazine}": weapon.magazine,
    }
    return [trait for trait, has in written.items() if has]


def _weapon(weapon: Weapon, is_travellers: bool, quote: bool) -> str:
    attacks = f"{weapon.attacks} × " if weapon.attacks > 1 else ""
    damage, plus = weapon.damage.written(is_travellers), 0 if is_travellers else weapon.plus
    # Bare dice would be given the name's plus.
    damage += "+0" if plus and weapon.damage.dice and not weapon.damage.bonus else ""
    if not quote and (weapon.note or not weapon.damage.dice):
        damage = f"({damage} + {weapon.note})" if weapon.note else f"({damage} damage)"
    line = f"{attacks}{_quoted(weapon.name, quote)} {damage}"
    line = " ".join([line, *traits(weapon)])
    line += f" ({weapon.bonus:+} to hit)" if weapon.bonus != plus else ""
    if not is_travellers and weapon.missile != is_missile(weapon.name):
        line += " (missile)" if weapon.missile else " (melee)"
    last = str(weapon.skill or "") or (weapon.note if quote else "")
    return f"{line} ({_quoted(last, quote)})" if last else line


def _adventurer_lines(adventurer: Adventurer, quote: bool) -> list[str]:
    if isinstance(adventurer, Monster):
        kind = [f"HD {adventurer.hit_dice}" if adventurer.hit_dice else "Class: monster"]
    else:
        kind = [
            f"Class: {_quoted(adventurer.character_class, quote)}",
            f"Level: {adventurer.level}",
        ]
    numbers: dict[str, object] = {"HP": adventurer.hit_points}
    if (armour_class := adventurer.armour_class) is not None:
        numbers["AC"] = f"{armour_class} [{ASCENDING_BASE - armour_class}]"
    numbers |= {"THAC0": adventurer.thac0, "SV": adventurer.saves, "ML": adventurer.morale}
    numbers["Loyalty"] = adventurer.loyalty
    if isinstance(adventurer, Monster) and adventurer.appearing:
        numbers["NA"] = adventurer.appearing.written(False)
    return [
        f"Race: {_quoted(adventurer.race, quote)}" if adventurer.race else "",
        *kind,
        _labelled(adventurer.abilities, " "),
        _labelled(numbers),
        *_gear_lines(adventurer, quote),
        "Chances:",
        *(f"{_quoted(x.skill, quote)} {plain_signs(x.amount)}" for x in adventurer.chances),
    ]

"""What several tests of sheets share."""

from rules.characters.sheets import Thief, Traveller
from tests.stored_types import DATA


def summary(sheet):
    if isinstance(sheet, Traveller):
        scores = " ".join(
            f"{x.name} {x.full}" if n > 5 else str(x.full) for n, x in enumerate(sheet.scores)
        )
        return f"{sheet.name} | {scores} | {', '.join(f'{x.name} {x.level}' for x in sheet.skills)}"
    assert isinstance(sheet, Thief) == (sheet.character_class == "thief")
    parts = [sheet.name, f"{sheet.race_and_class} {sheet.level}"]
    parts += [f"STR {sheet.strength}"] if sheet.strength else []
    return " | ".join([*parts, *map(str, sheet.chances)])


def source(name):
    return (DATA / name).read_text(encoding="utf-8")

"""What several tests of sheets share."""

import io

from openpyxl import Workbook

from bot.readers.sheets import uploads
from rules.characters.sheets import Thief, Traveller
from rules.traveller.requests import TravellerRules, build_check, with_level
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


def upload(data):
    """The one character in a file."""
    (reading,) = uploads.read_file(data)
    return reading


def workbook(**sheets):
    """An .xlsx file with these rows on each sheet."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def built(side, sheet):
    """The skill and the check that one side of a line makes on a sheet."""
    return build_check(with_level(side.request, sheet, sheet.name), sheet, TravellerRules())

"""Workbooks are read as their CSV is, or are refused by their cause."""

import io
import zipfile
from datetime import date

import pytest

from bot.readers import workbooks
from bot.readers.sheets import uploads
from bot.readers.tables import reading
from rules.errors import Refusal
from tests.readers.helpers import workbook

CREW = [["Name", "STR", "Skills"], ["Bo", 7.0, "Pilot-1, Recon-2"], [], ["Ana", 9, "Medic-1"]]
BEASTS = [["d6", "Beast"], [date(2020, 1, 2), "Rats"], ["3-5", "Bats"], [6, "Ogre"]]
SHEET = "xl/worksheets/sheet1.xml"


def edited(old, new):
    """The crew's workbook, with some of its sheet's XML replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Crew=CREW))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            copy.writestr(
                name, source.read(name).replace(old, new) if name == SHEET else source.read(name)
            )
    return file.getvalue()


def test_a_workbook_is_read_as_its_csv():
    crew = uploads.read_file(b'Name,STR,Skills\nBo,7,"Pilot-1, Recon-2"\nAna,9,Medic-1')
    assert uploads.read_file(workbook(Crew=CREW, Blank=[])) == crew
    assert uploads.read_file(edited(b"<v>9</v>", b"<f>4+4</f><v>9</v>")) == crew
    (table,) = reading.read_file(workbook(Beasts=BEASTS))
    assert table.rows == reading.read("d6,Beast\n1-2,Rats\n3-5,Bats\n6,Ogre")[0].rows


def test_each_sheet_is_a_table_to_choose():
    tables = reading.read_file(workbook(Caves=BEASTS, Woods=BEASTS))
    assert [x.outline.label for x in tables] == ["Caves", "Woods"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(Crew=CREW)[:-99], "damaged"),
        (lambda: edited(b"</sheetData>", b"<"), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        (lambda: edited(b"<sheetData>", b"<sheetData>" + b" " * 2**20), "1 MB when unzipped"),
        (lambda: edited(b'<row r="4"', b'<row r="999999999"'), "200,000 cells"),
        (lambda: edited(b"</row>", b"<c/>" * 30_000 + b"</row>"), "too many cells"),
        (lambda: workbook(Blank=[]), "empty"),
    ],
)
def test_a_workbook_that_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        workbooks.as_csv(make(), 1)

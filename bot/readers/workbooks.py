"""Excel workbooks, as the CSV that each of their sheets would be saved as."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

from rules.errors import Refusal

MEGABYTE = 1024 * 1024
MOST_CELLS = 200_000
_MOST_SHEETS = 100
_ELEMENTS_A_MEGABYTE, _MOST_ELEMENTS, _MOST_OTHER_ELEMENTS = 60_000, 250_000, 20_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_CSV = "Save it as .xlsx or as CSV."


def is_workbook(data: bytes) -> bool:
    """Whether a file is of a kind that a workbook is saved as."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def as_csv(data: bytes, most_megabytes: int) -> dict[str, str]:
    """Each visible sheet that has anything in it, by its name. A formula gives its saved value."""
    # An encrypted workbook is kept in the same container as an old .xls.
    if data.startswith(_OLD_OFFICE):
        raise Refusal(f"That file is encrypted, or is an old .xls. Remove any password. {_AS_CSV}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, most_megabytes)
        sheets = dict(_sheets(data, most_megabytes * MEGABYTE))
    except Refusal:
        raise
    # openpyxl raises whatever the first bad part happens to cause.
    except Exception:
        raise Refusal(f"That workbook is damaged, so I can't open it. {_AS_CSV}") from None
    if not sheets:
        raise Refusal("That workbook is empty.")
    return sheets


def _check_size(archive: zipfile.ZipFile, most_megabytes: int) -> None:
    """Refuse what would take much memory to parse, which goes by XML elements more than bytes."""
    if "xl/workbook.xml" not in archive.namelist():
        raise Refusal(f"That is a zip or a document, and no Excel workbook. {_AS_CSV}")
    # zipfile never gives more than the size that a member claims.
    if sum(x.file_size for x in archive.infolist()) > most_megabytes * MEGABYTE:
        raise _too_large(f"is over {most_megabytes} MB when unzipped")
    of_cells = of_formats = 0
    for member in archive.infolist():
        part = archive.read(member).replace(b"\0", b"")
        if b"<!ENTITY" in part:
            raise zipfile.BadZipFile("An entity can stand for any amount of text.")
        elements = part.count(b"<") - part.count(b"</")
        if member.filename.startswith(("xl/worksheets/", "xl/sharedStrings")):
            of_cells += elements
        else:
            of_formats += elements
    if of_cells > min(most_megabytes * _ELEMENTS_A_MEGABYTE, _MOST_ELEMENTS):
        raise _too_large("has too many cells, counting empty ones that are formatted")
    if of_formats > _MOST_OTHER_ELEMENTS:
        raise _too_large("has too many styles or drawings")


def _too_large(how: str) -> Refusal:
    return Refusal(f"That workbook {how}. Copy just the cells that you need into a new one.")


def _sheets(data: bytes, most_text: int) -> Iterator[tuple[str, str]]:
    # Imported here, since it is slow to load and few hosts ever need it.
    from openpyxl import load_workbook

    # It warns of each feature that it would drop if it saved the file.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    cells = length = 0
    with closing(book):
        if len(book.worksheets) > _MOST_SHEETS:
            raise _too_large(f"has over {_MOST_SHEETS} sheets")
        for sheet in (x for x in book.worksheets if x.sheet_state == "visible"):
            # The size that a sheet claims may be wrong either way.
            sheet.reset_dimensions()
            rows = []
            for row in sheet.iter_rows():
                rows.append([_shown(x.value, x.number_format) for x in row])
                cells, length = cells + max(len(row), 1), length + sum(map(len, rows[-1]))
                if cells > MOST_CELLS or length > most_text:
                    raise _too_large(f"has over {MOST_CELLS:,} cells, or too much text in them")
            if text := _written(rows):
                yield sheet.title, text


def _shown(value: Any, number_format: str | None) -> str:
    """A cell as Excel shows it. A date is usually a range, such as 1-2, that it took for one."""
    if isinstance(value, date):
        return f"{value.day}-{value:%b}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.10g}%" if "%" in (number_format or "") else f"{value:.15g}"
    return "" if value is None else str(value)


def _written(rows: list[list[str]]) -> str:
    """The rows that have anything, cut to the columns that have."""
    rows = [row for row in rows if any(row)]
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell})
    if len(rows) * len(used) > MOST_CELLS:
        raise _too_large(f"has over {MOST_CELLS:,} cells")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [row[n] if n < len(row) else "" for n in used] for row in rows
    )
    return text.getvalue()

"""Reads the tables in a typed sheet or a CSV file. A table with several names is several sheets."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from bot.readers.sheets.sheet_words import COMBAT_WORD, LABEL, WORDS, all_in, any_of
from bot.readers.sheets.typed_fields import (
    Field,
    FieldKind,
    label_kind,
    plain,
    split_fields,
    take_exact_fields,
    without_markup,
)
from bot.readers.sheets.typed_scores import NAMES
from bot.readers.sheets.typed_skills import CORE_SKILL
from rules.characters.sheets import characteristic
from rules.characters.skills import is_known, key, understood
from rules.characters.supplies import staple
from rules.errors import Refusal
from rules.text import one_line

_SKILL_COLUMNS = {"", "skill", "skills", "level", "lvl", "rank", "speciality", "specialty", "name"}
_OTHER_LABELS = {"wis", "con", "level"} | set(map(key, all_in(WORDS["combat"]["labels"])))
_DAMAGE = re.compile(COMBAT_WORD["damage"], re.I)
_ARMED = re.compile(rf"(?:weapons?|{COMBAT_WORD['attack']}) ?[0-9]?", re.I)
_TRAITS = re.compile(any_of(["traits", *all_in(WORDS["combat"]["traits"])]), re.I)
_FOOTERS = ("total", "totals", "average")
_DELIMITERS = "|\t,;"
_RULE = re.compile(r"(?=.*--)[\s|:+=-]+")
_RULE_ROW = re.compile(r"\|(?: ?:?-++:? ?\|)+")
# The spaces that were line ends in "Name,Bo STR,7 Pilot,2".
_NEXT_PAIR = re.compile(rf" (?=(?:{NAMES}|{CORE_SKILL}|UPP|Skills|Race|Class|Level),)", re.I)
# A form's name with only a line to write on, or with an empty row below it and its neighbours.
_EMPTY_NAME = re.compile(
    rf"""
    (?:^|(?<=\|)) [ ]{{0,9}} {LABEL["name"]} :? [ ]*+
    (?: [_.]{{3,}}+ [ ]*+ (?=\||$) | (?-i: \| [A-Z |]{{0,200}}+ )? \n [ ]*+ \| [ |]*+ $ )
    """,
    re.I | re.X | re.M,
)
_ESSENTIAL = (FieldKind.SCORES, FieldKind.SKILLS, FieldKind.CLASS)


@dataclass(frozen=True)
class Record:
    """One character's fields. `row` is its line in a table of several, counted from 1."""

    fields: list[Field]
    row: int | None = None


def split_records(text: str) -> list[Record]:
    """The fields of each character in the text. Most texts have one."""
    exact, text = take_exact_fields(text)
    text, empty_names = _EMPTY_NAME.subn("", _boxes_as_pipes(text))
    exact += [Field(FieldKind.NAME, "")] if empty_names else []
    lines = _with_line_ends(text.strip(" \n")).split("\n")
    _refuse_nameless_table(lines[0])
    lines = _without_gear_headings(list(_with_weapons_in_words(lines)))
    for number, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            if delimiter in line and _is_header(header := _cells(line, delimiter)):
                first, *others = _from_table(lines, number, header, delimiter)
                return [Record([*first.fields, *exact], first.row), *others]
    return [Record([*exact, *_loose_fields(lines)])]


def _with_weapons_in_words(lines: list[str]) -> Iterator[str]:
    """The lines, with each row of a table of weapons and their traits as a sheet would write it."""
    header: list[str] = []
    for line in lines:
        cells = _loose_cells(line)
        if header and len(cells) == len(header):
            name, *others = zip(header, cells, strict=True)
            damage = next(x for x in others if _DAMAGE.fullmatch(x[0]))
            yield f"{name[1]} {damage[1]}{_notes([x for x in others if x is not damage])}"
        elif _heads_weapons(cells):
            header = cells
            yield ""
        else:
            header = header if _RULE.fullmatch(line) else []
            yield line


def _heads_weapons(cells: list[str]) -> bool:
    has_columns = all(any(map(x.fullmatch, cells[1:])) for x in (_DAMAGE, _TRAITS))
    return (
        has_columns
        and bool(_ARMED.fullmatch(cells[0]) or _is_name(cells[0]))
        and not (_is_header(cells) and any(key(x) != "skill" for x in filter(_is_essential, cells)))
    )


def _notes(columns: list[tuple[str, str]]) -> str:
    """A weapon's other cells, each in brackets. A number needs its heading."""
    notes = [f"{heading} {x}" if x[0].isdigit() else x for heading, x in columns if key(x)]
    # A price or a tech level ends a weapon, so the traits and the skill come first.
    notes.sort(key=lambda x: (not _TRAITS.search(x), bool(re.search("[0-9]", x))))
    return "".join(f" ({x})" for x in notes)


def _without_gear_headings(lines: list[str]) -> list[str]:
    """The lines, with a blank for the headings of a table under a title such as Weapons.

    Its Name column names weapons or contacts, and not the character.
    """
    kept, is_under_prose = [], False
    for line in lines:
        cells = _loose_cells(line) if is_under_prose else []
        is_gear = len(cells) > 1 and _is_name(cells[0]) and not any(map(characteristic, cells))
        kept.append("" if is_gear else line)
        if key(line):
            is_under_prose = label_kind(line.rpartition("#")[2]) is FieldKind.PROSE
    return kept


def _cells(line: str, delimiter: str) -> list[str]:
    return next(_rows([line], delimiter), (0, []))[1]


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank or a rule, with how many lines have been read by its end."""
    if delimiter == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if delimiter == "|" else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
    )
    for row in reader:
        if any(map(key, row)):
            yield reader.line_num, [without_markup(cell).strip() for cell in row]


def _heading(cell: str) -> str:
    """A column's heading without a note, as in "Strength (STR)"."""
    return cell if is_known(cell) else cell.partition("(")[0].strip()


def _is_essential(cell: str) -> bool:
    """Whether this heads a column that a table of characters has, and one of gear does not."""
    heading = _heading(cell)
    is_monsters = key(heading) in ("hd", "hitdice")
    return is_monsters or bool(characteristic(heading)) or label_kind(heading) in _ESSENTIAL


def _is_name(cell: str) -> bool:
    return label_kind(_heading(cell)) is FieldKind.NAME


def _is_header(cells: list[str]) -> bool:
    """Whether these are the headings of a table with a row for each character."""
    has_values = any(re.search(r":\s*\S|^[0-9]|[ -][0-9]+$", x) for x in cells if _is_essential(x))
    has_values = has_values or any(x[:1].isdigit() for x in cells)
    return any(map(_is_name, cells)) and any(map(_is_essential, cells)) and not has_values


def _refuse_nameless_table(line: str) -> None:
    cells = _cells(line, ",")
    is_header = sum(map(_is_essential, cells)) > 1 and not re.search("[0-9]", line)
    if is_header and any(map(label_kind, cells)) and not any(map(_is_name, cells)):
        raise Refusal("That table has no Name column. Add one.")


def _from_table(lines: list[str], top: int, header: list[str], delimiter: str) -> list[Record]:
    """A table of one row may be part of a longer sheet. Around a longer one, text is left out."""
    end = len(lines)
    if delimiter == "|":
        end = next((n for n in range(top + 1, end) if "|" not in lines[n]), end)
    rows = [row for row in _rows(lines[top + 1 : end], delimiter) if row[1] != header]
    while rows and (len(rows[-1][1]) == 1 or key(rows[-1][1][0]) in _FOOTERS):
        end = top + rows.pop()[0]
    if not rows:
        raise Refusal("That table has headings but no characters. Put each on a row below them.")
    before, after = lines[:top], lines[end:]
    records = [
        Record(list(_row_fields(header, cells, top + 1 + number)), top + 1 + number)
        for number, cells in rows
    ]
    if len(records) == 1:
        return [Record([*records[0].fields, *_loose_fields([*before, *after])])]
    around = (line.strip(f"{_DELIMITERS} ") for line in (*before, *after))
    records[0].fields.extend(Field(FieldKind.PROSE, line) for line in around if key(line))
    return records


def _row_fields(header: list[str], cells: list[str], row: int) -> Iterator[Field]:
    """A row's cells as fields. A column may also be a skill, with levels in it."""
    last = max(n for n, heading in enumerate(header) if heading)
    extra = [cell for cell in cells[len(header) :] if cell]
    if extra and (
        label_kind(header[last]) is not FieldKind.SKILLS or not all(map(_is_skill, extra))
    ):
        raise Refusal(
            f"Row {row} has more cells than there are headings, so nothing was added. "
            "Put quotes around any cell that holds a comma."
        )
    # Skills that were not put in quotes spill over into further cells.
    cells = [*cells[:last], ", ".join(cell for cell in cells[last:] if cell)]
    for heading, cell in _with_damage(list(zip(map(_heading, header), cells, strict=False))):
        kind, cell = label_kind(heading), re.sub(r"^(-?[0-9]+)(?:\.0+|,00?)$", r"\1", cell)
        if not key(cell):
            continue
        if kind in (FieldKind.NAME, FieldKind.FACT, FieldKind.PROSE):
            yield Field(kind, one_line(cell), heading, exact=True)
        elif kind:
            yield Field(kind, plain(cell), heading)
        elif score := characteristic(heading):
            yield Field(FieldKind.SCORES, f"{score} {_score(cell, heading, row)}")
        elif key(heading) in ("wis", "wisdom", "con", "constitution"):
            yield Field(FieldKind.SCORES, f"{heading} {plain(cell)}")
        elif key(heading) in ("level", "lvl"):
            yield Field(FieldKind.OTHER, f"Level {plain(cell)}")
        elif staple(heading):
            yield Field(FieldKind.PROSE, f"{heading} {cell}", "Supplies")
        elif is_known(understood(heading).skill) or re.search("%|in.6", cell):
            yield Field(FieldKind.SKILLS, plain(f"{heading} {cell}"))
        else:
            yield Field(FieldKind.FACT, cell, heading)


def _with_damage(columns: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The headings and cells, with the first Damage put into the first Weapon, and so on."""
    armed = [n for n, (heading, _) in enumerate(columns) if _ARMED.fullmatch(heading)]
    # Where there are both, Attacks only counts a Weapon's.
    armed = [n for n in armed if key(columns[n][0]).startswith("weapon")] or armed
    damages = [n for n, (heading, _) in enumerate(columns) if _DAMAGE.search(heading)]
    for place, other in zip(armed, damages, strict=False):
        (heading, own), (_, damage) = columns[place], columns[other]
        if key(own) and key(damage):
            is_weapon = key(heading).startswith("weapon")
            traits = list(takewhile(lambda x: _TRAITS.fullmatch(x[0]), columns[other + 1 :]))
            if is_weapon:
                columns[other + 1 : other + 1 + len(traits)] = [("", "")] * len(traits)
            joined = (
                ("Weapon", f"{own} ({damage}){_notes(traits)}")
                if is_weapon
                else ("Attacks", f"{own}, Damage {damage}")
            )
            columns[place], columns[other] = joined, ("", "")
    return columns


def _is_skill(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\D*[0-9][0-9%) ]*(?:\D*\))?", cell))


def _score(cell: str, heading: str, row: int) -> str:
    """A score's cell must hold one, or the row's cells have slipped out of their columns."""
    cell = one_line(cell)
    if not re.fullmatch(
        r"(?:[0-9]{1,2}(?:/[0-9]{1,2})?|[A-F])(?: ?\(?[-+][0-9]\)?| ?\(0\))?", cell
    ):
        raise Refusal(f"Row {row} has “{cell[:40]}” under {heading}, so nothing was added.")
    return cell


def _loose_fields(lines: list[str]) -> list[Field]:
    """The fields of a sheet whose tables, if any, have a label beside or above each value."""
    rows = [line for line in lines if not _RULE.fullmatch(line)]
    found = []
    while rows:
        line = rows.pop(0)
        cells, below = _loose_cells(line), _loose_cells(rows[0]) if rows else []
        labels = [x for x in cells if _is_label(x)]
        if labels and len(cells) > 1 and all(key(x) in _SKILL_COLUMNS for x in cells):
            found.append("Skills:")
        elif (
            len(labels) > len(cells) / 2
            and (not cells[0] or cells[0] in labels)
            and len(below) == len(cells) > 1
            and not any(map(_is_label, below))
        ):
            found += [
                f"{label}: {value}" for label, value in zip(cells, below, strict=True) if value
            ]
            rows.pop(0)
        elif len(cells) > 1:
            found.append(" ".join(f"{x}:" if label_kind(x) else x for x in cells))
        else:
            found.append(line)
    return split_fields("\n".join(found))


def _loose_cells(line: str) -> list[str]:
    """A line's cells. Commas make cells only of a label or a skill, and one value."""
    if delimiter := next((each for each in "|\t" if each in line.strip()), None):
        return _cells(line, delimiter)
    cells = _cells(line, ",")
    is_pair = len(cells) == 2 and (
        _is_label(cells[0]) or (is_known(cells[0]) and cells[1].isdigit())
    )
    return cells if is_pair else [line]


def _is_label(cell: str) -> bool:
    return bool(label_kind(cell) or characteristic(cell)) or key(cell) in _OTHER_LABELS


def _boxes_as_pipes(text: str) -> str:
    """A table that is drawn with box characters, as rows of cells between pipes."""
    if "\n" not in text.strip():
        text = re.sub("(?<=[│║┃]) (?=[│║┃])", "\n", text)
    text = re.sub("[│║┃]", "|", text)
    return re.sub(r"[ \n]?[\u2500-\u257f]+(?:[ \n][\u2500-\u257f]+)*[ \n]?", "\n", text)


def _pipe_rows_apart(text: str) -> str:
    """Markdown tables on one line. The rule under the headings tells how wide each row is."""
    lines = []
    while rule := _RULE_ROW.search(text):
        pipes = rule[0].count("|")
        before, *headings = text[: rule.start()].rsplit("|", pipes)
        lines += [before, "|".join(["", *headings])]
        text = text[rule.end() :].lstrip()
        while text.startswith("|") and text.count("|") >= pipes and not _RULE_ROW.match(text):
            *cells, text = text.split("|", pipes)
            lines.append("|".join([*cells, ""]))
            text = text.lstrip()
    return "\n".join([*lines, text])


def _with_line_ends(text: str) -> str:
    """A table that was pasted on one line, with its rows on lines again."""
    if "\n" in text:
        return text
    if _RULE_ROW.search(text):
        return _pipe_rows_apart(text)
    for delimiter in ",;\t":
        cells = _cells(text, delimiter) if delimiter in text else []
        for last, cell in enumerate(cells[:40]):
            heading, _, value = cell.partition(" ")
            if value and _is_label(heading) and not _is_label(cell):
                if last and _is_header(header := [*cells[:last], heading]):
                    return _as_lines(header, [value, *cells[last + 1 :]])
                break
    if _is_name(text.partition(",")[0]):
        return _NEXT_PAIR.sub("\n", text)
    return text


def _as_lines(header: list[str], cells: list[str]) -> str:
    """Each row's last cell has run into the next row's first, and is parted after its number."""
    rows, width = [header], len(header)
    while len(cells) >= 2 * width - 1:
        joined = re.fullmatch(r"(.*[0-9)%]) (\D.*)", cells[width - 1])
        if not joined:
            break
        rows.append([*cells[: width - 1], joined[1]])
        cells = [joined[2], *cells[width:]]
    quoted = (['"{}"'.format(cell.replace('"', '""')) for cell in row] for row in (*rows, cells))
    return "\n".join(",".join(row) for row in quoted)

"""Cards and forms for adding, showing and removing random tables. All of them are private."""

from collections.abc import Collection, Sequence

from bot.cards.card import Button, Card, File, Form, FormField, Section, Tone
from bot.cards.markdown import clip, dotted, escape, short
from bot.play.tables.actions import TableAction
from bot.play.tables.roll_cards import places
from rules.random_tables.rolling import NamedTable
from rules.random_tables.table import MAX_BYTES, MAX_NAME_LENGTH, Outline, Row, span_text
from rules.text import counted, folded, one_line

PAGE = 20
BOX_LENGTH = 4000
BOX_WAS_FULL = "The form was full, so the end may be missing. A longer table must come as a file."

_MOST_CHOICE_BUTTONS = 3
_MOST_MENU_CHOICES = 25


def form() -> Form:
    hint = "1-2 Rats (2d6)\n3 Ghouls (1d4) with [[Treasure]]\nOver 4,000 characters? Use a file."
    return Form(
        "Add a random table",
        TableAction.TABLE_FORM.id(),
        [
            FormField("name", "Name", longest=MAX_NAME_LENGTH, required=True),
            FormField("rows", "Paste the table", hint, longest=BOX_LENGTH, required=True),
            FormField("column", "Column, if it has several", "Blank to be asked"),
        ],
    )


def _summary(outline: Outline) -> str:
    return dotted(str(outline.die), counted(outline.row_count, "row"))


def _doubts(doubts: Sequence[str]) -> list[str]:
    return [f"⚠️ {escape(doubt)}" for doubt in doubts]


def shown(table: NamedTable, rows: Sequence[Row], footer: str = "") -> Card:
    """The die, any doubts, and one page of the rows."""
    outline = table.outline
    is_first = not rows or rows[0].low == outline.low
    doubts = _doubts(outline.doubts) if is_first else []
    listed = [f"**{span_text(x.low, x.high)}** {short(one_line(x.text), 70)}" for x in rows]
    buttons = [Button("Save as a file", TableAction.TABLE_FILE.id(table.id))]
    # An id holds no minus sign, so a page is named by its distance from the first result.
    if rows and rows[-1].high < outline.high:
        onward = TableAction.TABLE_PAGE.id(table.id, rows[-1].high + 1 - outline.low)
        buttons.insert(0, Button("More rows", onward))
    if not is_first:
        buttons.insert(0, Button("First rows", TableAction.TABLE_PAGE.id(table.id, 0)))
    tone = Tone.WAITING if doubts else Tone.PLAIN
    lines = [_summary(outline), *doubts, "", *listed]
    return Card(table.name, lines, tone=tone, footer=footer, buttons=buttons)


def added(table: NamedTable, rows: Sequence[Row], replaced: bool) -> Card:
    return shown(table, rows, f"{'Replaced' if replaced else 'Added'}. Roll it with /table roll")


def added_all(tables: Sequence[NamedTable], replaced: Collection[str]) -> Card:
    """`replaced` holds the folded names that were in use before."""
    lines = [
        dotted(_line(table), "replaced" if folded(table.name) in replaced else None)
        for table in tables
    ]
    doubts = list(dict.fromkeys(x for table in tables for x in table.outline.doubts))
    return Card(
        f"Added {counted(len(tables), 'table')}",
        lines,
        sections=[Section("Doubts", _doubts(doubts[:6]))],
        footer="/table show has each one's rows and doubts",
    )


def _line(table: NamedTable) -> str:
    warning = "⚠️" if table.outline.doubts else None
    return dotted(f"**{escape(table.name)}**", _summary(table.outline), warning)


def which(upload_id: int, choices: Sequence[tuple[NamedTable, Row]]) -> Card:
    """Asks which of an upload's tables to add. Each comes with its first row."""
    lines = [
        dotted(
            f"{number}\\. **{escape(table.outline.label)}**",
            _summary(table.outline),
            short(one_line(first.text), 30),
        )
        for number, (table, first) in enumerate(choices, start=1)
    ]
    if len(choices) <= _MOST_CHOICE_BUTTONS:
        buttons = [
            Button(clip(table.outline.label, 20), TableAction.ADD_ONE_TABLE.id(upload_id, number))
            for number, (table, _) in enumerate(choices, start=1)
        ]
    else:
        buttons = [Button("Choose one", TableAction.CHOOSE_TABLE.id(upload_id))]
    buttons.append(Button("Add all", TableAction.ADD_ALL_TABLES.id(upload_id), primary=True))
    footer = "Nothing is added yet. Add all makes a table of each"
    if any(table.outline.combined for table, _ in choices):
        footer += " column; Together shows a row's columns side by side"
    return Card("Which one?", lines, tone=Tone.WAITING, footer=footer, buttons=buttons)


def choice_form(upload_id: int, tables: Sequence[NamedTable]) -> Form:
    """A menu of an upload's tables, or a box for a number if a menu cannot hold them."""
    choices = [(table.outline.label, str(number)) for number, table in enumerate(tables, start=1)]
    if len(choices) <= _MOST_MENU_CHOICES:
        box = FormField("number", "Column or table", required=True, choices=choices)
    else:
        box = FormField("number", f"Its number in the list, 1 to {len(choices)}", required=True)
    return Form("Which one?", TableAction.CHOOSE_TABLE_FORM.id(upload_id), [box])


def listed(tables: Sequence[NamedTable], wandering_name: str | None) -> Card:
    """`wandering_name` is the folded name of the one that this channel uses."""
    lines = [
        dotted(_line(table), "wandering here" if folded(table.name) == wandering_name else None)
        for table in tables
    ]
    footer = "Roll one with /table roll, or /roll and its name" if lines else ""
    return Card("Your tables", lines or ["None yet: use /table add."], footer=footer)


def removed(table: NamedTable, wandering_in: Sequence[int], file: File | None) -> Card:
    lines = [f"Removed **{escape(table.name)}**."]
    if wandering_in:
        lines.append(f"It has stopped being used for wandering monsters in {places(wandering_in)}.")
    return Card(lines=lines, file=file, footer=_reading_back(file) if file else "")


def saved(file: File) -> Card:
    return Card(lines=["Here is the whole table."], file=file, footer=_reading_back(file))


def _reading_back(file: File) -> str:
    if len(file.data) > MAX_BYTES:
        return "This file is over 2 MB, so /table add cannot read it back"
    return "/table add reads this file back"


def wandering(table: NamedTable, has_gm: bool) -> Card:
    who = (
        "Each encounter's DM will say what has come. Players see neither the table nor its rows."
        if has_gm
        else "No GM is seated, so everyone will see what has come. /gm claim keeps it secret."
    )
    return Card("Wandering monsters", [_line(table), who])


def no_wandering(last_name: str | None) -> Card:
    was = f" It was {escape(last_name)}." if last_name else ""
    return Card("Wandering monsters", [f"No table is used here.{was} Give `table` to choose one."])

"""Judges how the line fares with what new users type: `python -m tests.newcomers` prints it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from rules.characters import typed
from rules.errors import Refusal
from rules.line.mending import fits_its_sheets, guesses
from rules.line.reading import read_line
from rules.line.sides import on_sheet
from rules.line.values import CheckLine, DiceLine, Names
from rules.line.worded import sheets_of

ORLA, WREN, GUARD = (
    typed.read(sheet).character
    for sheet in (
        "Orla 7A8696 Pilot (spacecraft)-1, Recon-1, Medic-0, Stealth-2, Gun Combat (slug)-1, "
        "Persuade-1, Electronics (computers)-1, Melee (blade)-1, Athletics (dexterity)-1",
        "Wren, thief 3",
        "Guard 777777 Recon-1, Gun Combat (slug)-1",
    )
)
NAMES = {
    "orla": Names(ORLA, [ORLA]),
    "wren": Names(WREN, [WREN]),
    "gm": Names(None, [GUARD, ORLA, WREN], [ORLA, WREN], tables=["Rumours"]),
}


def lines():
    """Who typed each line, what they typed, and the line that they meant."""
    rows = (Path(__file__).parent / "data/newcomer-lines.txt").read_text("utf-8").splitlines()
    return [tuple(row.split(" | ")) for row in rows if not row.startswith("#")]


def meaning(text, names):
    """What a line rolls, whatever its label."""
    line = replace(read_line(text, names), label="")
    if isinstance(line, DiceLine):
        return line.expression.notation, line.visibility
    if isinstance(line, CheckLine) and line.side.skill:
        for sheet in sheets_of(line.side.who, names)[:1]:
            side = on_sheet(line.side, sheet, sheet.name)
            return replace(line, side=replace(side, skill=str(sheet.skill(side.skill))))
    return line


def verdict(who, text, meant):
    names = NAMES[who]
    wanted = meaning(meant, names)
    try:
        if fits_its_sheets(read_line(text, names), names):
            return "understood" if meaning(text, names) == wanted else "misread"
    except Refusal:
        pass
    return "cured" if wanted in [meaning(x, names) for x in guesses(text, names)] else "uncured"


if __name__ == "__main__":
    for row in lines():
        if verdict(*row) != "understood":
            print(verdict(*row), *row, guesses(row[1], NAMES[row[0]]), sep=" | ")
    print(Counter(verdict(*row) for row in lines()))

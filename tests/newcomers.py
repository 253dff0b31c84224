"""Judges how the line fares with what new users type: `python -m tests.newcomers` prints it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from bot.readers.line.guesses import fits_its_sheets, guesses, redirection
from bot.readers.line.reading import read_line
from bot.readers.line.values import CheckLine, DiceLine, Names
from bot.readers.line.worded import sheets_of
from bot.readers.sheets import typed
from rules.errors import Refusal
from tests.readers.helpers import built

ORLA, WREN, GUARD = (
    typed.read(sheet).character
    for sheet in (
        "Orla 7A8696 Pilot (spacecraft)-1, Recon-1, Medic-0, Stealth-2, Gun Combat (slug)-1, "
        "Persuade-1, Electronics (computers)-1, Melee (blade)-1, Athletics (dexterity)-1, "
        "Mechanic-1, Broker-1, Autopistol 3D-3",
        "Wren, thief 3, STR 9 DEX 16, sword 1d8, short bow 1d6",
        "Guard 777777 Recon-1, Gun Combat (slug)-1",
    )
)
NAMES = {
    "orla": Names(ORLA, [ORLA]),
    "wren": Names(WREN, [WREN]),
    "nobody": Names(),
    "gm": Names(None, [GUARD, ORLA, WREN], [ORLA, WREN], tables=["Rumours"]),
}


def lines():
    """Who typed each line, what they typed, and the line that they meant."""
    rows = (Path(__file__).parent / "data/newcomer-lines.txt").read_text("utf-8").splitlines()
    return [tuple(row.split(" | ")) for row in rows if not row.startswith("#")]


def meaning(text, names):
    """What a line rolls, whatever its label."""
    line = replace(read_line(text, names), label="")
    if getattr(line, "target", "").endswith("range"):
        line = replace(line, target="")
    if isinstance(line, DiceLine):
        return line.expression.notation, line.visibility
    if isinstance(line, CheckLine) and line.side.request.skill:
        for sheet in sheets_of(line.side.who, names)[:1]:
            return replace(line, side=(line.side.who, built(line.side, sheet)))
    return line


def verdict(who, text, meant):
    names = NAMES[who]
    advice = meant.partition("says ")[2]
    wanted, offered = advice or meaning(meant, names), guesses(text, names)
    try:
        if fits_its_sheets(read_line(text, names), names):
            return "understood" if meaning(text, names) == wanted else "misread"
    except Refusal as error:
        if advice and advice in str(redirection(error, is_lost=not offered)):
            return "cured"
    return "cured" if wanted in [meaning(x, names) for x in offered] else "uncured"


if __name__ == "__main__":
    for row in lines():
        if verdict(*row) != "understood":
            print(verdict(*row), *row, guesses(row[1], NAMES[row[0]]), sep=" | ")
    print(Counter(verdict(*row) for row in lines()))

"""How the sheet reader's time grows with its input, for ordinary sheets and awkward ones."""

import time
from contextlib import suppress

from bot.readers.sheets import typed, uploads
from rules.errors import Refusal

MOST_GROWTH = 15
STARTS = ["Hello", "Bo, thief 3, ", "Bo 777777\nSkills: "]
# Each is repeated to fill the sheet.
FILLERS = [
    *(" !", " a", "(", ", ", "<a ", "7 ", "a\n", "a,b\n", "|a|\n|--|\n", "│ ", "Name: ", "STR "),
    *("Pilot-1, ", "Pilot (", "thief ", "a 5% ", "sword 1d8, ", "AC 1 ", "death ", "Bo 777777\n\n"),
    *(
        "Att 2 claws/",
        "Dam 1d4/",
        "bite (a), ",
        "MV 9 ",
        "HD 1 ML 2.\n",
        "AC\n",
        "Mesh (+2) ",
        "D 1 ",
    ),
]


def seconds(start, filler, length):
    text = start + filler * ((length - len(start)) // len(filler))
    began = time.process_time()
    with suppress(Refusal):
        typed.read_all(text, uploads.MAX_TEXT)
    return time.process_time() - began


async def sheet_growth(report):
    growths, times = [], []
    for start in STARTS:
        for filler in FILLERS:
            short, long = (
                min(seconds(start, filler, length) for _ in range(2))
                for length in (uploads.MAX_TEXT // 10, uploads.MAX_TEXT)
            )
            growths.append((long / short, start + filler))
            times.append((long, start + filler))
    (growth, steepest), (longest, slowest) = max(growths), max(times)
    figure = (
        f"at most {growth:.1f} times as long ({steepest!r}…) over {len(growths)} shapes; "
        f"the slowest takes {longest:.2f} s ({slowest!r}…)"
    )
    report("A sheet ten times the size", figure, met=growth <= MOST_GROWTH)

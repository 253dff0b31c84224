"""Prints each figure, and exits 1 if one misses its target."""

import asyncio
import sys

from tests.benchmarks import (
    fight,
    heavy,
    libraries,
    lines,
    live,
    overload,
    readers,
    secrecy,
    sheets,
    soak,
    tables,
    upgrade,
)

PARTS = {
    part.__name__: part
    for part in (
        live.floor,
        live.burst,
        overload.overload,
        live.large,
        live.memory,
        live.charts,
        live.on_postgres,
        heavy.heavy,
        lines.worst_lines,
        upgrade.upgrade,
        tables.table_roll,
        tables.table_add,
        fight.fight,
        sheets.sheet_growth,
        readers.growth,
        readers.awkward,
        libraries.icepool,
        secrecy.secrecy,
        soak.soak,
        soak.soak_on_postgres,
    )
}


def main(names):
    if set(names) - set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    missed = []

    def report(name, figure, met=True):
        print(f"{name}: {figure}{'' if met else '  MISSED'}", flush=True)
        if not met:
            missed.append(name)

    for name in names or PARTS:
        asyncio.run(PARTS[name](report))
    sys.exit(bool(missed))


main(sys.argv[1:])

"""A table as JSON data, in the shape of a Foundry export, which the reader takes back."""

from html import escape

from rules.random_tables.table import RandomTable

OPEN_ENDED = {"stardelve": {"open_ended": True}}
"""The flags of a table whose rows go beyond its die on purpose."""


def export(name: str, table: RandomTable) -> dict[str, object]:
    """Foundry's `text` is HTML, so the rows are escaped as that."""
    die = table.outline.die
    is_flat = len(die.sides) == 1 and not die.offset
    needs_modifiers = table.outline.low < die.least or table.outline.high > die.most
    return {
        "name": name,
        "formula": f"1d{die.most}" if is_flat else str(die).replace("−", "-"),
        "flags": OPEN_ENDED if needs_modifiers else {},
        "results": [
            {"range": [row.low, row.high], "text": escape(row.text, False).replace("\n", "<br>")}
            for row in table.rows
        ],
    }

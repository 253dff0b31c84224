"""Characters' sheets, and the copies of them that a fight's foes hold."""

from migrations.rewriting import document, value_of


def sheet(stored: str) -> str:
    """A sheet's document. Format 1 did not say which kind of sheet it held."""
    data = value_of(stored)
    if "fields" not in data:
        data = {"kind": "thief" if "level" in data else "traveller", "fields": data}
    return document(4, data)

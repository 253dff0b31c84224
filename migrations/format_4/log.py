"""The log, and what it keeps for a roll's buttons."""

from migrations.format_4 import attacks, checks
from migrations.rewriting import Row, document, renumbered, value_of


def changes(row: Row) -> Row:
    new = {name: row[name] for name in ("kind", "line", "scene_id", "character_id")}
    new |= {name: renumbered(4, row[name]) for name in ("thrown", "again")}
    if row["again"] is None:
        # A call was logged as a note, in the call's scene.
        return new | {"kind": "call"} if row["kind"] == "note" and row["scene_id"] else new
    if row["kind"] == "attack":
        return new | attacks.changes(row)
    if row["kind"] in ("check", "opposed"):
        return new | (_group(row) if row["scene_id"] else _check(row))
    return new


def _check(row: Row) -> Row:
    data = checks.upgraded(value_of(row["again"]), row["channel_id"])
    task = data["task"]
    task["origin"] = task.get("origin") or row["interaction_id"]
    roller_id = task["subject"].get("foe_id") or row["character_id"]
    return {"again": document(4, data), "character_id": roller_id}


def _group(row: Row) -> Row:
    """Format 2 kept a group's line where its id now is."""
    kept = value_of(row["again"])
    line = row["line"] or (kept if isinstance(kept, str) else None)
    return {"again": document(4, row["scene_id"]), "line": line}

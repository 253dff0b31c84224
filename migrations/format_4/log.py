"""What the log keeps for a roll's buttons."""

from migrations.format_4 import checks
from migrations.rewriting import Row, document, value_of


def again(row: Row) -> str | None:
    if row["again"] is None:
        return None
    data = value_of(row["again"])
    if row["kind"] == "check" and isinstance(data, dict):
        data["task"]["origin"] = data["task"].get("origin") or row["interaction_id"]
    elif _is_groups(row):
        data = row["scene_id"]
    return document(4, checks.upgraded(data))


def line(row: Row) -> str | None:
    """Format 2 kept a group's line in `again`, where its id now is."""
    kept = value_of(row["again"]) if row["again"] and _is_groups(row) else None
    return row["line"] or (kept if isinstance(kept, str) else None)


def _is_groups(row: Row) -> bool:
    return row["kind"] in ("check", "opposed") and row["scene_id"] is not None

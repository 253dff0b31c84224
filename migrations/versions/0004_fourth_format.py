"""The fourth format: all stored JSON is rewritten, so that the bot reads only one format."""

from collections.abc import Callable

from migrations.format_4 import clocks, log, scenes, sheets
from migrations.rewriting import Row, renumbered, rewrite

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    clocks.date_snapshots()
    rewrite("channels", _renumbering("settings", "clock"))
    rewrite("snapshots", _renumbering("clock"))
    rewrite("random_tables", _renumbering("outline"))
    rewrite("characters", lambda row: {"sheet": sheets.sheet(row["sheet"])})
    # Before the log, whose attacks add scenes that are in the new format already.
    rewrite("scenes", scenes.changes)
    rewrite("log", log.changes)


def _renumbering(*columns: str) -> Callable[[Row], Row]:
    return lambda row: {column: renumbered(4, row[column]) for column in columns}

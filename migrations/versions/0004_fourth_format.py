"""The fourth format: all stored JSON is rewritten, so that the bot reads only one format."""

from collections.abc import Callable

from migrations.format_4 import clocks, log, scenes, sheets
from migrations.rewriting import Row, document, rewrite, value_of

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    clocks.date_snapshots()
    rewrite("channels", _renumbered("settings", "clock"))
    rewrite("snapshots", _renumbered("clock"))
    rewrite("random_tables", _renumbered("outline"))
    rewrite("characters", {"sheet": lambda row: sheets.sheet(row["sheet"])})
    rewrite("scenes", {"scene": scenes.scene, "kind": scenes.kind})
    rewrite("log", _renumbered("thrown") | {"again": log.again, "line": log.line})


def _renumbered(*columns: str) -> dict[str, Callable[[Row], str | None]]:
    """For columns whose JSON changes in nothing but its format's number."""

    def of(column: str) -> Callable[[Row], str | None]:
        return lambda row: row[column] and document(4, value_of(row[column]))

    return {column: of(column) for column in columns}

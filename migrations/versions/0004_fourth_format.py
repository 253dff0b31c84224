"""The fourth format: all stored JSON is rewritten, so that the bot reads only one format."""

from migrations.format_4 import clocks, log, scenes, sheets
from migrations.rewriting import Row, renumbered, rewrite

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    clocks.date_snapshots()
    rewrite("random_tables", lambda row: {"outline": renumbered(4, row["outline"])})
    # Before the clocks, whose lights are matched with sheets.
    rewrite("characters", lambda row: {"sheet": sheets.sheet(row["sheet"])})
    rewrite("channels", _channel)
    rewrite("snapshots", lambda row: {"clock": clocks.clock(row["clock"], row["channel_id"])})
    # Before the log, whose attacks add scenes that are in the new format already.
    rewrite("scenes", scenes.changes)
    rewrite("log", log.changes)


def _channel(row: Row) -> Row:
    return {
        "settings": renumbered(4, row["settings"]),
        "clock": clocks.clock(row["clock"], row["id"]),
    }

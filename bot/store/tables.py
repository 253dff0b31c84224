"""The schema. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s"})

# Only INTEGER makes a SQLite key the row's own id; there it has 64 bits anyway.
Key = BigInteger().with_variant(Integer(), "sqlite")

interactions = Table(
    "interactions",
    metadata,
    Column("id", Key, primary_key=True, autoincrement=False),
)

channels = Table(
    "channels",
    metadata,
    Column("id", Key, primary_key=True, autoincrement=False),
    Column("parent_id", BigInteger),
    Column("gm_id", BigInteger),
    Column("settings", Text),
    Column("clock", Text),
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("moved", Integer, nullable=False, server_default="0"),
    Column("undo_top", Integer, nullable=False, server_default="0"),
    Column("undo_depth", Integer, nullable=False, server_default="0"),
    Column("guild_id", BigInteger),
    Index("channels_by_parent", "parent_id"),
    Index("channels_by_guild", "guild_id"),
)

co_gms = Table(
    "co_gms",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("change", Text, nullable=False),
    Column("clock", Text, nullable=False),
    Column("interaction_id", BigInteger),
    Column("kind", Text),
    Index("snapshots_by_interaction", "interaction_id"),
)

players = Table(
    "players",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("character_id", BigInteger),
    Column("name", Text),
    Index("players_by_channel", "channel_id"),
)

# A row for each GM under whom the character was played. In a thread, a row that is not `present`
# overrides the parent's.
party = Table(
    "party",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("character_id", BigInteger, primary_key=True),
    Column("gm_id", BigInteger, primary_key=True),
    Column("present", Boolean, nullable=False),
    Index("party_by_character", "character_id"),
    Index("party_by_gm", "gm_id"),
)

# An id is that of the interaction that opened the scene; formats 1 and 2 numbered them from 1.
scenes = Table(
    "scenes",
    metadata,
    Column("id", Key, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("interaction_id", BigInteger, nullable=False),
    Column("scene", Text, nullable=False),
    Index("scenes_by_channel", "channel_id", "kind"),
    Index("scenes_by_age", "kind", "interaction_id"),
    sqlite_autoincrement=True,
)

# AUTOINCREMENT, or SQLite would reuse a deleted id and an old button could reach a new row.
characters = Table(
    "characters",
    metadata,
    Column("id", Key, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("npc", Boolean, nullable=False, server_default=false()),
    Index("characters_by_owner", "user_id", "guild_id", "id"),
    Index("characters_by_guild", "guild_id"),
    sqlite_autoincrement=True,
)

saved_rolls = Table(
    "saved_rolls",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("folded_name", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("expression", Text, nullable=False),
)


def _where_set(name: str, column: str, *rest: str) -> Index:
    """An index that the commonest row, a public roll, does not have to pay for."""
    is_set = text(f"{column} IS NOT NULL")
    return Index(name, column, *rest, sqlite_where=is_set, postgresql_where=is_set)


_HAS_LINE = text("line IS NOT NULL")
_IS_CHECK = text("check_id IS NOT NULL")
log = Table(
    "log",
    metadata,
    Column("id", Key, primary_key=True),
    Column("interaction_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("user_id", BigInteger),
    Column("gm_id", BigInteger),
    Column("heading", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("thrown", Text),
    Column("again", Text),
    Column("follows", BigInteger),
    Column("by_gm", Boolean, nullable=False, server_default=false()),
    Column("undone", Boolean, nullable=False, server_default=false()),
    Column("scene_id", BigInteger),
    Column("effect", Integer),
    Column("line", Text),
    Column("check_id", BigInteger),
    Column("character_id", BigInteger),
    Column("from_seat", Boolean, nullable=False, server_default=false()),
    Index("log_by_channel", "channel_id", "id"),
    Index("log_by_interaction", "interaction_id"),
    Index("log_by_user", "user_id", "kind", "id"),
    _where_set("log_by_gm", "gm_id", "channel_id", "id"),
    Index("log_by_line", "user_id", "id", sqlite_where=_HAS_LINE, postgresql_where=_HAS_LINE),
    _where_set("log_by_follows", "follows"),
    Index(
        "log_by_check",
        *("user_id", "channel_id", "check_id", "id"),
        sqlite_where=_IS_CHECK,
        postgresql_where=_IS_CHECK,
    ),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    Column("application_id", Key, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

# A table in use has a `folded_name` and no `upload_id`. One that is being written, or that waits
# to be chosen, has only the id of the interaction that uploaded it; 0 marks one for deletion.
random_tables = Table(
    "random_tables",
    metadata,
    Column("id", Key, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("folded_name", Text),
    Column("upload_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("outline", Text, nullable=False),
    Index("random_tables_by_owner", "user_id", "folded_name", unique=True),
    Index("random_tables_by_upload", "upload_id"),
    sqlite_autoincrement=True,
)

random_table_rows = Table(
    "random_table_rows",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("high", Integer, primary_key=True),
    Column("low", Integer, nullable=False),
    Column("text", Text, nullable=False),
)

# By name, so that adding a table again keeps it in use.
wandering_tables = Table(
    "wandering_tables",
    metadata,
    Column("channel_id", Key, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, nullable=False),
    Column("folded_name", Text),
    Column("secret", Boolean, nullable=False),
    Column("stopped", Boolean, nullable=False),
    Index("wandering_tables_by_owner", "user_id", "folded_name"),
)

# An unfinished erasure of `user_id`, or a transfer from `user_id` to `new_gm_id` in `channel_id`.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Key, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("new_gm_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger),
    Column("steps", Integer, nullable=False, server_default="0"),
    Index("jobs_by_kind", "kind"),
)

# The channels that a job has yet to finish, each with the last of its scenes that is done.
job_channels = Table(
    "job_channels",
    metadata,
    Column("job_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("last_scene_id", BigInteger, nullable=False, server_default="0"),
)

# The channels that have yet to be told that an erasure emptied their GM's seat.
emptied_seats = Table(
    "emptied_seats",
    metadata,
    Column("job_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
)

# The servers that the bot has been in. `left_at` is in Unix seconds, and null while it is there.
guilds = Table(
    "guilds",
    metadata,
    Column("id", Key, primary_key=True, autoincrement=False),
    Column("left_at", BigInteger),
)

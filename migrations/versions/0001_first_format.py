"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "interactions",
        sa.Column("id", KEY, primary_key=True, autoincrement=False),
    )
    op.create_table(
        "channels",
        sa.Column("id", KEY, primary_key=True, autoincrement=False),
        sa.Column("parent_id", sa.BigInteger()),
        sa.Column("gm_id", sa.BigInteger()),
        sa.Column("settings", sa.Text()),
        sa.Column("clock", sa.Text()),
        sa.Column("revision", sa.Integer(), server_default="0", nullable=False),
        sa.Column("moved", sa.Integer(), server_default="0", nullable=False),
        sa.Column("undo_top", sa.Integer(), server_default="0", nullable=False),
        sa.Column("undo_depth", sa.Integer(), server_default="0", nullable=False),
    )
    op.create_index("channels_by_parent", "channels", ["parent_id"])
    op.create_table(
        "snapshots",
        sa.Column("channel_id", sa.BigInteger(), primary_key=True),
        sa.Column("slot", sa.Integer(), primary_key=True),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("clock", sa.Text(), nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True),
        sa.Column("character_id", sa.BigInteger()),
    )
    op.create_table(
        "scenes",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("scenes_by_channel", "scenes", ["channel_id", "kind"])
    op.create_index("scenes_by_age", "scenes", ["kind", "interaction_id"])
    op.create_table(
        "characters",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("characters_by_owner", "characters", ["user_id", "guild_id", "id"])
    op.create_table(
        "saved_rolls",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("folded_name", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("expression", sa.Text(), nullable=False),
    )
    op.create_table(
        "log",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("user_id", sa.BigInteger()),
        sa.Column("gm_id", sa.BigInteger()),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("thrown", sa.Text()),
        sa.Column("again", sa.Text()),
        sa.Column("follows", sa.BigInteger()),
    )
    op.create_index("log_by_channel", "log", ["channel_id", "id"])
    op.create_index("log_by_interaction", "log", ["interaction_id"])
    op.create_index("log_by_user", "log", ["user_id", "kind", "id"])
    for name, columns in (
        ("log_by_gm", ["gm_id", "channel_id", "id"]),
        ("log_by_follows", ["follows"]),
    ):
        is_set = sa.text(f"{columns[0]} IS NOT NULL")
        op.create_index(name, "log", columns, sqlite_where=is_set, postgresql_where=is_set)
    op.create_table(
        "synced_commands",
        sa.Column("application_id", KEY, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text(), nullable=False),
    )

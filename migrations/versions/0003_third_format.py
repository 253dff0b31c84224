"""The third format: each check's identity in the log, co-GMs, and snapshots that expire."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _identify_checks()
    _share_seats()
    _let_snapshots_expire()


def _identify_checks() -> None:
    op.add_column("log", sa.Column("check_id", sa.BigInteger()))
    op.add_column("log", sa.Column("character_id", sa.BigInteger()))
    op.execute("UPDATE log SET check_id = interaction_id WHERE effect IS NOT NULL AND NOT by_gm")
    is_check = sa.text("check_id IS NOT NULL")
    op.create_index(
        "log_by_check",
        "log",
        ["user_id", "channel_id", "check_id", "id"],
        sqlite_where=is_check,
        postgresql_where=is_check,
    )


def _let_snapshots_expire() -> None:
    op.create_index("snapshots_by_interaction", "snapshots", ["interaction_id"])


def _share_seats() -> None:
    op.create_table(
        "co_gms",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("channel_id", "user_id", name="pk_co_gms"),
    )
    op.add_column(
        "log", sa.Column("from_seat", sa.Boolean(), nullable=False, server_default=sa.false())
    )

"""Tables in play, finished games and players."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("last_game", sa.Text),
        sa.Column("player_0", sa.Text, index=True),
        sa.Column("player_1", sa.Text, index=True),
        sa.Column("held_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "moves",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("start", sa.Integer, primary_key=True),
        sa.Column("piece", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("ended_ms", sa.BigInteger, nullable=False),
        sa.Column("ending", sa.Text, nullable=False),
        sa.Column("duration_ms", sa.BigInteger, nullable=False),
        sa.Column("challenge", sa.Text),
        sa.Column("bot_seed", sa.BigInteger),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )
    op.create_index("attempts", "games", ["challenge", "ended_ms"], **_where_set("challenge"))
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text),
        sa.Column("ended_ms", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("level", sa.Float),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("cards_left", sa.Integer, nullable=False),
        sa.Column("rating", sa.Float),
        sqlite_with_rowid=False,
    )
    op.create_index("history", "seats", ["player", "ended_ms", "game_id"], **_where_set("player"))
    op.create_index("ratings", "seats", ["player", "game", "ended_ms"], **_where_set("rating"))
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_table(
        "rivals",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("rival", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )


def _where_set(column: str) -> dict[str, Any]:
    is_set = sa.text(f"{column} IS NOT NULL")
    return {"sqlite_where": is_set, "postgresql_where": is_set}

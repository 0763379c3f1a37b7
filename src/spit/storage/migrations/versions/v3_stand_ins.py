"""A key that a member approved no longer opens the whole player. It stands in for them at one table."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_tables = sa.table("tables", *map(sa.column, ("id", "state")))
_members = sa.table("members", *map(sa.column, ("table_id", "player", "deleted", "stands_for")))
_keys = sa.table("keys", *map(sa.column, ("id", "player", "is_full")))
_seats = sa.table("seats", *map(sa.column, ("game_id", "player")))


def upgrade() -> None:
    op.add_column("members", sa.Column("stands_for", sa.Text))
    op.add_column("members", sa.Column("since_ms", sa.BigInteger))
    op.create_index("ix_members_stands_for", "members", ["stands_for"])
    connection = op.get_bind()
    approved: dict[str, list[str]] = {}
    for key_id, player_id, _ in connection.execute(sa.select(_keys).where(sa.not_(_keys.c.is_full))).all():
        approved.setdefault(player_id, []).append(key_id)
    for player_id, key_ids in approved.items():
        _narrow(connection, player_id, key_ids)
    connection.execute(sa.delete(_keys).where(sa.not_(_keys.c.is_full)))
    op.drop_column("keys", "is_full")
    op.add_column("keys", sa.Column("since_ms", sa.BigInteger))


def _narrow(connection: sa.Connection, player_id: str, key_ids: list[str]) -> None:
    """Version 2 did not note where a key was approved, but a table notes that someone has asked there.

    If it may have been at another, the keys hold at none, and their devices ask again. Nor did it note which
    key had earned a token. So the player's tokens go, unless there is just one stand-in to give them to.
    """
    states = _states_of(connection, player_id)
    asked_at = [table_id for table_id, state in states.items() if state.get("asked_ms")]
    is_certain = len(asked_at) == 1 and not _has_played_at_a_lost_table(connection, player_id)
    for table_id, state in states.items():
        stand_ins = key_ids if is_certain and table_id in asked_at else []
        theirs = [one for one in state["members"].values() if one.get("player_id") == player_id]
        for member in theirs:
            member["stand_ins"] = stand_ins if member is theirs[0] else []
            if len(member["stand_ins"]) != 1:
                member["token_hashes"] = []
        text = json.dumps(state, ensure_ascii=False)
        connection.execute(sa.update(_tables).where(_tables.c.id == table_id).values(state=text))
        for key_id in stand_ins:
            row = {"table_id": table_id, "player": key_id}
            # A device that joined while the database was down is a member under its own key too.
            connection.execute(sa.delete(_members).filter_by(**row))
            connection.execute(sa.insert(_members).values(**row, deleted=False, stands_for=player_id))


def _has_played_at_a_lost_table(connection: sa.Connection, player_id: str) -> bool:
    """Whether one of their opponents is at none of their tables. Any opponent could approve a key."""
    games = sa.select(_seats.c.game_id).where(_seats.c.player == player_id)
    tables = sa.select(_members.c.table_id).where(_members.c.player == player_id)
    opponents = sa.select(_seats.c.player).where(_seats.c.game_id.in_(games), _seats.c.player.is_not(None))
    company = sa.select(_members.c.player).where(_members.c.table_id.in_(tables))
    return connection.execute(opponents.except_(company)).first() is not None


def _states_of(connection: sa.Connection, player_id: str) -> dict[str, Any]:
    """A state that is still as version 1 stored it has met no further key."""
    theirs = sa.select(_members.c.table_id).where(_members.c.player == player_id)
    states = {}
    for table_id, text in connection.execute(sa.select(_tables).where(_tables.c.id.in_(theirs))).all():
        with suppress(ValueError):
            states[table_id] = json.loads(text)
    return {table_id: state for table_id, state in states.items() if "members" in state}

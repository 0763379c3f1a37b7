"""Which players are members of which tables. The tables' states say so too, but can't be searched."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, false, select, true, tuple_

from spit.storage.bulk import as_rows, execute_for_rows, given_rows, upsert
from spit.storage.schema import members, tables
from spit.writes import Membership


class StandIn(NamedTuple):
    player_id: str
    since_ms: int | None
    table_name: str | None


class _Statements:
    def __init__(self, dialect: str) -> None:
        ids = select(given_rows(dialect, members.c.table_id))
        self.clear = delete(members).where(members.c.table_id.in_(ids), ~members.c.deleted)
        names = ["table_id", "player", "stands_for", "since_ms"]
        given = select(given_rows(dialect, *members.c[*names]), false()).where(true())
        self.add = upsert(dialect, members).from_select([*names, "deleted"], given).on_conflict_do_nothing()
        self.deleted = select(members.c.table_id, members.c.player).where(
            members.c.deleted == true(), members.c.table_id.in_(ids)
        )


_statements = cache(_Statements)


def set_members(connection: Connection, memberships: Mapping[str, Collection[Membership]]) -> None:
    """`memberships` is by table."""
    statements = _statements(connection.dialect.name)
    execute_for_rows(connection, statements.clear, [(table_id,) for table_id in memberships])
    rows = [(table_id, *one) for table_id, at_table in memberships.items() for one in at_table]
    execute_for_rows(connection, statements.add, rows)


def mark_deleted(connection: Connection, key_id: str, player_id: str) -> list[tuple[str, str]]:
    """Leave word for the hosts of a player's tables that they must forget the player, or a key of theirs.

    Returns each table's id and state, and locks them.
    """
    states = _mark(connection, key_id, members.c.player == player_id)
    connection.execute(delete(members).where(members.c.stands_for == key_id))
    return states


def mark_shut_out(connection: Connection, stand_in: str, player_id: str) -> list[tuple[str, str]]:
    """The same for a stand-in, but only where it plays as this player."""
    return _mark(connection, stand_in, (members.c.player == stand_in) & (members.c.stands_for == player_id))


def stand_ins_for(connection: Connection, player_id: str) -> list[StandIn]:
    theirs = select(members.c.player, members.c.since_ms, tables.c.name).where(
        members.c.stands_for == player_id, members.c.table_id == tables.c.id
    )
    return [StandIn(*row) for row in connection.execute(theirs)]


def is_stand_in(connection: Connection, player_id: str) -> bool:
    rows = select(members.c.player).where(members.c.player == player_id, members.c.stands_for.is_not(None))
    return connection.scalar(rows.limit(1)) is not None


def deleted_at(connection: Connection, table_ids: Collection[str]) -> list[tuple[str, str]]:
    """The players and keys that are gone while these tables may still know them: table and key."""
    if not table_ids:
        return []
    rows = as_rows([(table_id,) for table_id in table_ids])
    found = connection.execute(_statements(connection.dialect.name).deleted, rows)
    return [(table_id, player_id) for table_id, player_id in found]


def take_deleted(connection: Connection, table_ids: Collection[str]) -> list[tuple[str, str]]:
    """The same, for a caller who acts on it, so that it is said only once."""
    if deleted := deleted_at(connection, table_ids):
        connection.execute(delete(members).where(tuple_(members.c.table_id, members.c.player).in_(deleted)))
    return deleted


def kept_tables_of(connection: Connection, player_id: str, most: int) -> list[tuple[str, str]]:
    """Each with its id and name, the last used first."""
    kept = (
        select(tables.c.id, tables.c.name)
        .join(members, members.c.table_id == tables.c.id)
        .where(members.c.player == player_id, ~members.c.deleted, tables.c.name.is_not(None))
        .order_by(tables.c.held_ms.desc())
    )
    return [(table_id, name) for table_id, name in connection.execute(kept.limit(most))]


def _mark(connection: Connection, key_id: str, where: ColumnElement[bool]) -> list[tuple[str, str]]:
    found = select(tables.c.id, tables.c.state).where(
        tables.c.id.in_(select(members.c.table_id).where(where))
    )
    states = [(table_id, state) for table_id, state in connection.execute(found.with_for_update())]
    mark = {"deleted": True, "stands_for": None, "since_ms": None}
    add = upsert(connection.dialect.name, members).on_conflict_do_update(
        index_elements=members.primary_key, set_=mark
    )
    if states:
        connection.execute(add, [{"table_id": table_id, "player": key_id} | mark for table_id, _ in states])
    return states

"""Tables in play: which host owns each, its state, and its game's log so far."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, and_, bindparam, delete, func, literal, or_, select, true, update

from spit.records.entries import TextEntry, read_entry, write_entries
from spit.records.log import Log
from spit.storage.bulk import as_rows, execute_for_rows, given_rows, upsert
from spit.storage.members import set_members
from spit.storage.schema import keepings, members, moves, tables
from spit.writes import FIRST_EPOCH, Claim, StateWrite, TableWrites

_HELD_TO_THE_MS = 3_600_000
_MOST_REMOVED_AT_ONCE = 2000
_FOR_GOOD_MS = 2**53
_KEEPING_MS = 600_000
_KEEPING_LOCK = int.from_bytes(b"keep")
_STATE_COLUMNS = StateWrite.__struct_fields__


class StoredTable(NamedTuple):
    epoch: int
    state: str
    log: Log


class _Statements:
    """Built once: building one takes longer than running it."""

    def __init__(self, dialect: str) -> None:
        now_ms = bindparam("now_ms", type_=tables.c.held_ms.type)
        row = given_rows(dialect, *tables.c["id", *_STATE_COLUMNS])
        # SQLite needs a WHERE to tell ON CONFLICT from a join's ON.
        new = select(row, literal(FIRST_EPOCH), now_ms).where(true())
        names = ["id", *_STATE_COLUMNS, "epoch", "held_ms"]
        self.add = upsert(dialect, tables).from_select(names, new).on_conflict_do_nothing()
        values = {name: row.c[name] for name in _STATE_COLUMNS}
        self.change = update(tables).where(tables.c.id == row.c.id).values(values)

        claim = given_rows(dialect, tables.c.id, tables.c.epoch)
        is_owned = and_(tables.c.id == claim.c.id, tables.c.epoch == claim.c.epoch)
        # The lock makes a takeover wait for this transaction, or this one see the takeover.
        owned = select(tables.c.id).join(claim, is_owned).with_for_update(of=tables).subquery()
        self.count_owned = select(func.count()).select_from(owned)
        self.lost = select(claim).outerjoin(tables, is_owned).where(tables.c.id.is_(None))
        is_stale = tables.c.held_ms < now_ms - _HELD_TO_THE_MS
        self.hold = update(tables).where(is_owned, is_stale).values(held_ms=now_ms)

        ids = select(given_rows(dialect, tables.c.id))
        self.hold_for_good = update(tables).where(tables.c.id.in_(ids)).values(held_ms=_FOR_GOOD_MS)
        self.clear = delete(moves).where(moves.c.table_id.in_(ids))
        self.remove = [
            self.clear,
            delete(members).where(members.c.table_id.in_(ids)),
            delete(tables).where(tables.c.id.in_(ids)),
        ]
        pieces = select(given_rows(dialect, *moves.c)).where(true())
        append = upsert(dialect, moves).from_select(moves.c.keys(), pieces)
        self.append = append.on_conflict_do_update(
            index_elements=moves.primary_key, set_={"piece": append.excluded.piece}
        )


_statements = cache(_Statements)
_pieces = msgspec.json.Decoder(tuple[list[list[str]], list[TextEntry]])


def lock_owned(connection: Connection, batch: Collection[TableWrites], now_ms: int) -> set[Claim]:
    """Add the tables that are new and lock them all. Returns those that another host has taken over."""
    statements = _statements(connection.dialect.name)
    if new := [_row(one.table_id, one.state) for one in batch if one.is_new and one.state]:
        connection.execute(statements.add, as_rows(new) | {"now_ms": now_ms})
    claims = [one.claim for one in batch]
    if connection.scalar(statements.count_owned, as_rows(claims)) == len(claims):
        return set()
    return lost_among(connection, claims)


def write_tables(connection: Connection, owned: Collection[TableWrites]) -> None:
    """Writing the same again does no harm, since the answer to a commit can be lost."""
    statements = _statements(connection.dialect.name)
    logged = [one for one in owned if one.log]
    execute_for_rows(
        connection, statements.change, [_row(one.table_id, one.state) for one in owned if one.state]
    )
    execute_for_rows(
        connection, statements.clear, [(one.table_id,) for one in logged if not one.log[0].start]
    )
    execute_for_rows(connection, statements.append, [_piece(one) for one in logged])
    set_members(connection, {one.table_id: one.members.memberships for one in owned if one.members})
    for one in owned:
        if one.retirement:
            _retire(connection, one.table_id, one.retirement.new_id)


def write_state(connection: Connection, table_id: str, state: StateWrite) -> None:
    execute_for_rows(connection, _statements(connection.dialect.name).change, [_row(table_id, state)])


def lost_among(connection: Connection, claims: Sequence[Claim]) -> set[Claim]:
    """The tables that have been taken over or removed since they had these epochs."""
    lost = connection.execute(_statements(connection.dialect.name).lost, as_rows(claims))
    return {(table_id, epoch) for table_id, epoch in lost}


def claim(connection: Connection, table_id: str, now_ms: int) -> StoredTable | None:
    """Take a table over. From now on, its last owner's writes are turned away."""
    this = tables.c.id == table_id
    connection.execute(update(tables).where(this).values(epoch=tables.c.epoch + 1, held_ms=now_ms))
    row = connection.execute(select(tables.c.epoch, tables.c.state).where(this)).first()
    if row is None:
        return None
    log = Log()
    pieces = select(moves.c.piece).where(moves.c.table_id == table_id).order_by(moves.c.start)
    for shuffles, entries in map(_pieces.decode, connection.scalars(pieces)):
        log.shuffles += shuffles
        log.entries += map(read_entry, entries)
    return StoredTable(row.epoch, row.state, log)


def has_table(connection: Connection, table_id: str) -> bool:
    return connection.scalar(select(tables.c.id).where(tables.c.id == table_id)) is not None


def last_game_of(connection: Connection, table_id: str) -> str | None:
    game_id: str | None = connection.scalar(select(tables.c.last_game).where(tables.c.id == table_id))
    return game_id


def id_with_code(connection: Connection, code: str, in_use_since_ms: int) -> str | None:
    """A code works while its table is in use or has had no game, so that few are there to be guessed.

    Of two tables that drew the same code, it finds the one that was in use last.
    """
    is_open = or_(
        tables.c.held_ms >= in_use_since_ms, and_(tables.c.last_game.is_(None), tables.c.name.is_(None))
    )
    latest = select(tables.c.id).where(tables.c.code == code, is_open).order_by(tables.c.held_ms.desc())
    table_id: str | None = connection.scalar(latest.limit(1))
    return table_id


def claim_to_keep(connection: Connection, table_id: str, origin: str, most: int, now_ms: int) -> bool:
    """Count this table among an address's kept ones, unless `most` others are. Servers take turns at this."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_KEEPING_LOCK)))
    connection.execute(delete(keepings).where(keepings.c.until_ms < now_ms))
    claimed = select(tables.c.id).where(tables.c.id == keepings.c.table_id, keepings.c.origin == origin)
    theirs = claimed.union(select(tables.c.id).where(tables.c.kept_from == origin))
    if len(set(connection.scalars(theirs)) - {table_id}) >= most:
        return False
    until = {"until_ms": now_ms + _KEEPING_MS}
    add = upsert(connection.dialect.name, keepings).values(origin=origin, table_id=table_id, **until)
    connection.execute(add.on_conflict_do_update(index_elements=keepings.primary_key, set_=until))
    return True


def expire(
    connection: Connection,
    held: Sequence[Claim],
    now_ms: int,
    lasts_ms: int,
    kept_lasts_ms: int,
    is_spared: Callable[[str], bool] | None = None,
) -> None:
    """Note that these tables are still held, and remove those that no host has held for too long.

    One whose state `is_spared` counts as held until it is next claimed, so no later sweep reads it again.
    """
    statements = _statements(connection.dialect.name)
    connection.execute(statements.hold, as_rows(held) | {"now_ms": now_ms})
    for is_kind, kind_lasts_ms in (
        (tables.c.name.is_(None), lasts_ms),
        (tables.c.name.is_not(None), kept_lasts_ms),
    ):
        lapsed = select(*tables.c["id", "state"]).where(is_kind, tables.c.held_ms < now_ms - kind_lasts_ms)
        rows = connection.execute(lapsed.limit(_MOST_REMOVED_AT_ONCE).with_for_update(skip_locked=True)).all()
        spared = {table_id for table_id, state in rows if is_spared and is_spared(state)}
        execute_for_rows(connection, statements.hold_for_good, [(table_id,) for table_id in spared])
        _remove(connection, [table_id for table_id, _ in rows if table_id not in spared])


def _retire(connection: Connection, table_id: str, new_id: str | None) -> None:
    # Something has the new id only if this write is a repeat.
    _remove(connection, [new_id or table_id])
    if new_id:
        for column in (tables.c.id, moves.c.table_id, members.c.table_id):
            connection.execute(update(column.table).where(column == table_id).values({column: new_id}))


def _remove(connection: Connection, table_ids: list[str]) -> None:
    for statement in _statements(connection.dialect.name).remove:
        execute_for_rows(connection, statement, [(table_id,) for table_id in table_ids])


def _row(table_id: str, state: StateWrite) -> tuple[object, ...]:
    return table_id, *msgspec.structs.astuple(state)


def _piece(writes: TableWrites) -> tuple[object, ...]:
    shuffles = [cards for gained in writes.log for cards in gained.shuffles]
    entries = write_entries(entry for gained in writes.log for entry in gained.entries)
    return writes.table_id, writes.log[0].start, (shuffles, entries)

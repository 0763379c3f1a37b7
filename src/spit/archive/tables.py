"""Stores what tables hand over, and gives a table back. A deleted player is kept out of both."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from spit import protocol
from spit.archive.finishing import store_games
from spit.records.finished import FinishedGame
from spit.records.log import Log
from spit.storage import Connection, dailies, keys, members, tables
from spit.storage.dailies import FirstTry
from spit.storage.games import has_game
from spit.writes import Claim, MembersWrite, Rated, StateWrite, TableWrites

KEPT_TABLES_SHOWN = 50

WithoutKey = Callable[[str, str], StateWrite]
"""Takes a player or a device, by a key's id, out of a table's state. Only `spit.table` knows how."""


class Receipt(NamedTuple):
    lost: set[Claim]
    """The tables that another host has taken over. Nothing of theirs was written."""
    rated: dict[str, Rated]
    deleted: list[tuple[str, str]]
    """Each a table, and a player or a further key that it must now forget."""


class ClaimedTable(NamedTuple):
    epoch: int
    state: str
    log: Log
    missing_game: str | None
    """Its last game, if the database does not have that: it was refused, or has been deleted."""


def store_batch(
    connection: Connection, batch: Collection[TableWrites], now_ms: int, without: WithoutKey
) -> Receipt:
    """A game is stored in one transaction with its table's last move. A batch may be stored twice."""
    lost = tables.lock_owned(connection, batch, now_ms)
    owned = {one.table_id: one for one in batch if one.claim not in lost}
    # A new table whose own row was refused has not been taken over, and its games still count.
    unwritten = [
        one
        for one in batch
        if one.claim in lost and one.is_new and not tables.has_table(connection, one.table_id)
    ]
    lost -= {one.claim for one in unwritten}
    deleted = members.take_deleted(connection, [one.table_id for one in owned.values() if one.state])
    for table_id, player_id in deleted:
        forget_in(owned[table_id], player_id, without)
    tables.write_tables(connection, owned.values())
    counted = [*owned.values(), *unwritten]
    keys.add_keys(connection, [key for one in counted for key in one.keys])
    _add_tries(connection, counted)
    games = _for_their_players(connection, [game for one in counted for game in one.games])
    return Receipt(lost, {**store_games(connection, games)}, deleted)


def forget_in(writes: TableWrites, player_id: str, without: WithoutKey) -> None:
    """Take a deleted player out of writes that were made before their table heard of it."""
    if writes.state:
        writes.state = without(writes.state.state, player_id)
    if writes.members:
        writes.members = MembersWrite(
            tuple(one for one in writes.members.memberships if player_id not in one)
        )
    writes.keys = [key for key in writes.keys if player_id not in (key.key_id, key.player_id)]
    writes.tries = [one for one in writes.tries if one.player_id != player_id]
    writes.games = [
        _without(game, player_id) for game in writes.games if {*game.players} - {None} != {player_id}
    ]


def claim(connection: Connection, table_id: str, now_ms: int, without: WithoutKey) -> ClaimedTable | None:
    if (stored := tables.claim(connection, table_id, now_ms)) is None:
        return None
    for _, player_id in members.take_deleted(connection, [table_id]):
        state = without(stored.state, player_id)
        tables.write_state(connection, table_id, state)
        stored = stored._replace(state=state.state)
    game_id = tables.last_game_of(connection, table_id)
    return ClaimedTable(*stored, game_id if game_id and not has_game(connection, game_id) else None)


def news_of(connection: Connection, claims: Sequence[Claim]) -> Receipt:
    """What other hosts have done to these tables."""
    deleted = members.deleted_at(connection, [table_id for table_id, _ in claims])
    return Receipt(tables.lost_among(connection, claims), {}, deleted)


def forget_at(
    connection: Connection, states: Iterable[tuple[str, str]], key_id: str, without: WithoutKey
) -> None:
    """`states` are those of tables that have been told to forget this key, each after its table's id."""
    for table_id, state in states:
        tables.write_state(connection, table_id, without(state, key_id))


def kept_tables(connection: Connection, player_id: str) -> protocol.KeptTables:
    kept = members.kept_tables_of(connection, player_id, KEPT_TABLES_SHOWN)
    return protocol.KeptTables([protocol.KeptTable(table_id, name) for table_id, name in kept])


def _without(game: FinishedGame, player_id: str) -> FinishedGame:
    record = game.record
    first, second = (
        replace(player, name="") if one == player_id else player
        for one, player in zip(game.players, record.players, strict=True)
    )
    players = [None if one == player_id else one for one in game.players]
    return dataclasses.replace(game, record=replace(record, players=(first, second)), players=players)


def _add_tries(connection: Connection, batch: Collection[TableWrites]) -> None:
    """A further key may stand for its player here too: see `_for_their_players`."""
    for writes in batch:
        for one in writes.tries:
            key = keys.find_keys(connection, [one.player_id]).get(one.player_id)
            dailies.add_try(
                connection,
                key.player_id if key else one.player_id,
                one.day,
                FirstTry(one.game_id, writes.table_id),
            )


def _for_their_players(connection: Connection, games: list[FinishedGame]) -> list[FinishedGame]:
    """While the database is down, a table has to take a further key for a player of its own."""
    found = keys.find_keys(connection, {one for game in games for one in game.players if one})

    def mended(game: FinishedGame) -> FinishedGame:
        first, second = (found[one].player_id if one in found else one for one in game.players)
        return dataclasses.replace(game, players=(first, None if second == first else second))

    return [mended(game) for game in games] if found else games

"""The further keys that players have been given for other devices. A player's first key is their id."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, select

from spit.storage.bulk import upsert
from spit.storage.schema import keys
from spit.writes import KeyWrite


def add_keys(connection: Connection, granted: Sequence[KeyWrite]) -> None:
    if granted:
        rows = [{"id": key.key_id, "player": key.player_id, "since_ms": key.since_ms} for key in granted]
        connection.execute(upsert(connection.dialect.name, keys).on_conflict_do_nothing(), rows)


def find_keys(connection: Connection, key_ids: Collection[str]) -> dict[str, KeyWrite]:
    found = connection.execute(select(keys).where(keys.c.id.in_(key_ids))) if key_ids else ()
    return {row[0]: KeyWrite(*row) for row in found}


def keys_of(connection: Connection, player_id: str) -> list[KeyWrite]:
    return [KeyWrite(*row) for row in connection.execute(select(keys).where(keys.c.player == player_id))]


def remove_key(connection: Connection, key_id: str) -> None:
    connection.execute(delete(keys).where(keys.c.id == key_id))

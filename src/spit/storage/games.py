"""Reads finished games, and the attempts at a challenge."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, and_, select

from spit.records.record import Record
from spit.storage.database import StorageError
from spit.storage.schema import games, seats

ATTEMPTS_SHOWN = 50

_first, _second = seats.alias("first_seat"), seats.alias("second_seat")
_with_seats = games.join(_first, and_(_first.c.game_id == games.c.id, _first.c.seat == 0)).join(
    _second, and_(_second.c.game_id == games.c.id, _second.c.seat == 1)
)


class StoredGame(NamedTuple):
    id: str
    record: Record
    bot_seed: int | None
    """Set where the game can be a challenge."""
    challenge: str | None
    """The challenge that it is or can be, unless that has been deleted."""


def has_game(connection: Connection, game_id: str) -> bool:
    return connection.scalar(select(games.c.id).where(games.c.id == game_id)) is not None


def has_challenge(connection: Connection, game_id: str) -> bool:
    return connection.scalar(select(games.c.bot_seed).where(games.c.id == game_id)) is not None


def read_game(connection: Connection, game_id: str) -> StoredGame | None:
    columns = (games.c.record, games.c.bot_seed, games.c.challenge, _first.c.name, _second.c.name)
    row = connection.execute(select(*columns).select_from(_with_seats).where(games.c.id == game_id)).first()
    if row is None:
        return None
    packed, bot_seed, original, *names = row
    try:
        record = msgspec.json.decode(zlib.decompress(packed), type=Record)
    except (zlib.error, msgspec.DecodeError):
        raise StorageError("a stored record is damaged") from None
    named = tuple(replace(player, name=name) for player, name in zip(record.players, names, strict=True))
    challenge = game_id if bot_seed is not None else None
    if original and has_game(connection, original):
        challenge = original
    return StoredGame(game_id, replace(record, players=named), bot_seed, challenge)


def attempts_at(connection: Connection, challenge: str) -> Sequence[Any]:
    """The original, then the latest, oldest first."""
    attempts = select(
        *games.c["id", "ended_ms", "duration_ms"],
        *_first.c["name", "won", "cards_left"],
        _second.c.cards_left.label("others_left"),
    ).select_from(_with_seats)
    latest = attempts.where(games.c.challenge == challenge).order_by(games.c.ended_ms.desc())
    original = connection.execute(attempts.where(games.c.id == challenge)).all()
    return [*original, *reversed(connection.execute(latest.limit(ATTEMPTS_SHOWN)).all())]

"""A player's games with all that is noted of their seat, for a player's file."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, Executable, func, select, update

from spit.records.record import Record
from spit.storage.games import beginning_of, unpack_record, with_names
from spit.storage.players import NEWEST_FIRST, Cursor, ended_before, other_seat, seat_with_game
from spit.storage.schema import games, seats

# Unpacked, so many entries take 2 MB. One record can have five times as many.
_ENTRIES_A_PART = 10_000


class SeatRow(NamedTuple):
    game_id: str
    ended_ms: int
    seat: int
    rating: float | None
    merit: str | None
    rival: str | None
    """Set where the other seat has a player, or had one, here or elsewhere."""
    others_rating: float | None
    challenge: str | None
    bot_seed: int | None
    """The game's own, or that of the challenge at which it was an attempt."""
    bot_version: int | None
    record: Record


class OnDeal(NamedTuple):
    game_id: str
    seat: int
    started_ms: int
    duration_ms: int
    has_computer: bool
    is_known_deal: bool
    is_challenge: bool


_original = games.alias("original")
_SEATS = select(
    *seats.c["game_id", "ended_ms", "seat", "rating", "merit"],
    func.coalesce(seats.c.rival, other_seat.c.player),
    other_seat.c.rating,
    games.c.challenge,
    *(func.coalesce(games.c[name], _original.c[name]) for name in ("bot_seed", "bot_version")),
    games.c.record,
    seats.c.name,
    other_seat.c.name,
).select_from(seat_with_game.outerjoin(_original, _original.c.id == games.c.challenge))


def seats_before(connection: Connection, player_id: str, before: Cursor | None, most: int) -> list[SeatRow]:
    """Newest first, and fewer than `most` if they are long."""
    found = _SEATS.where(seats.c.player == player_id, ended_before(before)).order_by(*NEWEST_FIRST)
    return _part(_rows(connection, found.limit(most)))


def seats_since(connection: Connection, player_id: str, since_ms: int, most: int) -> list[SeatRow]:
    """Oldest first."""
    found = _SEATS.where(seats.c.player == player_id, seats.c.ended_ms > since_ms)
    return list(_rows(connection, found.order_by(seats.c.ended_ms).limit(most)))


def seats_without_merit(
    connection: Connection, player_id: str, only_unrated: bool, most: int
) -> list[SeatRow]:
    found = _SEATS.where(seats.c.player == player_id, seats.c.deal.is_(None))
    found = found.where(seats.c.rating.is_(None)) if only_unrated else found
    return _part(_rows(connection, found.limit(most)))


def complete_seat(connection: Connection, player_id: str, row: SeatRow, merit: str) -> None:
    own = update(seats).where(seats.c.game_id == row.game_id, seats.c.player == player_id)
    connection.execute(own.values(merit=merit, **beginning_of(row.record)._asdict()))


def games_on_deal(connection: Connection, player_id: str, deal: str, most: int) -> list[OnDeal]:
    found = select(
        *seats.c["game_id", "seat", "started_ms"],
        games.c.duration_ms,
        other_seat.c.level.is_not(None),
        games.c.challenge.is_not(None),
        games.c.bot_seed.is_not(None),
    ).select_from(seat_with_game)
    found = found.where(seats.c.player == player_id, seats.c.deal == deal).limit(most)
    return [OnDeal._make(row) for row in connection.execute(found)]


def _rows(connection: Connection, query: Executable) -> Iterator[SeatRow]:
    for *cells, packed, own, other in connection.execute(query).all():
        names = (other, own) if cells[2] else (own, other)
        yield SeatRow._make((*cells, with_names(unpack_record(packed), names)))


def _part(rows: Iterator[SeatRow]) -> list[SeatRow]:
    part, entries = [], 0
    while entries < _ENTRIES_A_PART and (row := next(rows, None)):
        part.append(row)
        entries += len(row.record.entries)
    return part

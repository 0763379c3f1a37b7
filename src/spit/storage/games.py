"""Finished games: their records, and who sat in each seat."""

import hashlib
import zlib
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, and_, insert, select, update

from spit.coach.outline import Outline
from spit.records.finished import FinishedGame
from spit.records.record import Record, write_record
from spit.storage.bulk import as_rows, execute_for_rows, given_rows
from spit.storage.errors import Refused
from spit.storage.listings import USUAL, Listing, listing_text, read_listing, with_listing, write_listing
from spit.storage.schema import games, listings, seats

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
    bot_version: int | None = None


class Share(NamedTuple):
    """A player's share in a game, as columns of `seats`."""

    rating: float | None = None
    """Their level after it, if it is rated."""
    merit: str | None = None
    rival: str | None = None


class Beginning(NamedTuple):
    """Columns of `seats`."""

    deal: str
    started_ms: int


class NewGame(NamedTuple):
    game: FinishedGame
    shares: Sequence[Share]
    """By seat."""
    outline: Outline | None
    """Set for a first try at a day's deal."""


class ChallengeRow(NamedTuple):
    game: str
    level: float | None
    listing: Listing


class AttemptRow(NamedTuple):
    """A game on a challenge's deal, from the side of the person who played it."""

    id: str
    ended_ms: int
    ending: Any
    duration_ms: int
    name: str
    won: bool
    cards_left: int
    points: int | None
    others_cards_left: int
    others_points: int | None


class _Statements:
    """Built once for each dialect, since building a statement takes longer than running it."""

    def __init__(self, dialect: str) -> None:
        self.stored = select(games.c.id).where(games.c.id.in_(select(given_rows(dialect, games.c.id))))
        self.add_games = insert(games)
        self.add_seats = insert(seats).from_select(seats.c.keys(), select(given_rows(dialect, *seats.c)))
        given = select(given_rows(dialect, *listings.c))
        self.add_listings = insert(listings).from_select(listings.c.keys(), given)


_statements = cache(_Statements)


def stored_among(connection: Connection, game_ids: Collection[str]) -> set[str]:
    rows = as_rows([(game_id,) for game_id in game_ids])
    return set(connection.scalars(_statements(connection.dialect.name).stored, rows))


def add_games(connection: Connection, new_games: Sequence[NewGame]) -> None:
    statements = _statements(connection.dialect.name)
    seat_rows = [
        _seat_row(game, seat, share) for game, shares, _ in new_games for seat, share in enumerate(shares)
    ]
    connection.execute(statements.add_games, [_game_row(one.game) for one in new_games])
    connection.execute(statements.add_seats, as_rows(seat_rows))
    listed = [(game.id, write_listing(game.record, outline)) for game, _, outline in new_games]
    execute_for_rows(connection, statements.add_listings, [row for row in listed if row[1] != USUAL])


def has_game(connection: Connection, game_id: str) -> bool:
    return connection.scalar(select(games.c.id).where(games.c.id == game_id)) is not None


def has_challenge(connection: Connection, game_id: str) -> bool:
    return connection.scalar(select(games.c.bot_seed).where(games.c.id == game_id)) is not None


def read_challenge(connection: Connection, game_id: str) -> ChallengeRow | None:
    found = select(*_second.c["game", "level"], listing_text).select_from(
        _with_seats.outerjoin(*with_listing)
    )
    row = connection.execute(found.where(games.c.id == game_id, games.c.bot_seed.is_not(None))).first()
    return ChallengeRow(row[0], row[1], read_listing(row[2])) if row else None


def read_game(connection: Connection, game_id: str) -> StoredGame | None:
    columns = (*games.c["record", "bot_seed", "bot_version", "challenge"], _first.c.name, _second.c.name)
    row = connection.execute(select(*columns).select_from(_with_seats).where(games.c.id == game_id)).first()
    if row is None:
        return None
    packed, bot_seed, bot_version, original, *names = row
    challenge = game_id if bot_seed is not None else None
    if original and has_game(connection, original):
        challenge = original
    return StoredGame(game_id, with_names(unpack_record(packed), names), bot_seed, challenge, bot_version)


def attempts_at(connection: Connection, challenge: str, most: int) -> list[AttemptRow]:
    """The original game, and then the latest `most` attempts, oldest first."""
    attempts = select(
        *games.c["id", "ended_ms", "ending", "duration_ms"],
        *_first.c["name", "won", "cards_left", "points"],
        *_second.c["cards_left", "points"],
    ).select_from(_with_seats)
    original = connection.execute(attempts.where(games.c.id == challenge)).all()
    newest_first = attempts.where(games.c.challenge == challenge).order_by(games.c.ended_ms.desc())
    latest = connection.execute(newest_first.limit(most)).all()
    return [AttemptRow(*row) for row in (*original, *reversed(latest))]


def beginning_of(record: Record) -> Beginning:
    deal = hashlib.sha256(" ".join(record.shuffles[0].split()).encode()).hexdigest()[:12]
    return Beginning(deal, round(record.started.timestamp() * 1000) if record.started else 0)


def mark_known(connection: Connection, game_id: str, challenge: str) -> None:
    connection.execute(update(games).where(games.c.id == game_id).values(challenge=challenge))


def unpack_record(packed: bytes) -> Record:
    """A value of the column `games.record`. The players in it have no names."""
    try:
        return msgspec.json.decode(zlib.decompress(packed), type=Record)
    except (zlib.error, msgspec.DecodeError):
        raise Refused("a stored record is damaged") from None


def with_names(record: Record, names: Sequence[str]) -> Record:
    named = tuple(replace(player, name=name) for player, name in zip(record.players, names, strict=True))
    return replace(record, players=named)


def _game_row(game: FinishedGame) -> dict[str, Any]:
    return {
        "id": game.id,
        "ended_ms": game.ended_ms,
        "ending": game.record.result.by,
        "duration_ms": game.figures.duration_ms,
        "challenge": game.challenge,
        "bot_seed": game.bot_seed,
        "bot_version": game.bot_version,
        "record": zlib.compress(write_record(with_names(game.record, ("", "")))),
    }


def _seat_row(game: FinishedGame, seat: int, share: Share) -> list[object]:
    player, figures = game.record.players[seat], game.figures.players[seat]
    cells = {
        "game_id": game.id,
        "seat": seat,
        "player": game.players[seat],
        "ended_ms": game.ended_ms,
        "game": game.record.rules["game"],
        "name": player.name,
        "level": player.level,
        "bot": player.bot,
        "won": game.record.result.winner == seat,
        "cards_left": figures.cards_left,
        "points": figures.points,
        "vacated": False,
        **beginning_of(game.record)._asdict(),
        **share._asdict(),
    }
    return [cells[column.name] for column in seats.c]

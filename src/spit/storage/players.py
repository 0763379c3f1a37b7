"""Players: their summaries, head-to-head tallies, ratings and histories.

A summary is JSON text here. What it holds is the archive's business.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, literal, or_, select, true, tuple_, update

from spit.records.finished import FinishedGame
from spit.storage.bulk import as_rows, execute_for_rows, given_rows, upsert
from spit.storage.listings import Listing, listing_text, read_listing, with_listing
from spit.storage.schema import games, players, rivals, seats

EMPTY_SUMMARY = "{}"

Cursor = tuple[int, str]
"""A place in a history: when a game ended, and its id."""

NEWEST_FIRST = (seats.c.ended_ms.desc(), seats.c.game_id.desc())

other_seat = seats.alias("other")
is_opposite = and_(other_seat.c.game_id == seats.c.game_id, other_seat.c.seat == 1 - seats.c.seat)
seat_with_game = seats.join(other_seat, is_opposite).join(games, games.c.id == seats.c.game_id)


class Tally(NamedTuple):
    """A row of `rivals`."""

    player: str
    rival: str
    name: str
    wins: int
    losses: int


class RatingRow(NamedTuple):
    game_id: str
    ended_ms: int
    rating: float


class CountedRow(NamedTuple):
    """What a summary needs of a game, beside its merit."""

    game_id: str
    ended_ms: int
    game: str
    won: bool
    is_known_deal: bool

    @classmethod
    def of(cls, game: FinishedGame, seat: int) -> "CountedRow":
        won = game.record.result.winner == seat
        return cls(game.id, game.ended_ms, game.record.rules["game"], won, game.challenge is not None)


class HistoryRow(NamedTuple):
    game_id: str
    ended_ms: int
    duration_ms: int
    challenge: str | None
    ending: Any
    game: Any
    won: bool
    seat: int
    cards_left: int
    points: int | None
    others_name: str
    others_level: float | None
    others_bot: bool
    others_cards_left: int
    others_points: int | None
    listing: Listing


class _Statements:
    """Built once for each dialect, since building a statement takes longer than running it."""

    def __init__(self, dialect: str) -> None:
        given = given_rows(dialect, *players.c)
        newcomers = upsert(dialect, players).from_select(players.c.keys(), select(given).where(true()))
        self.add_players = newcomers.on_conflict_do_nothing()
        # Rows are locked in the order of their ids, so that two servers can't each wait for the other.
        ids = select(given_rows(dialect, players.c.id))
        self.lock = select(players).where(players.c.id.in_(ids)).order_by(players.c.id).with_for_update()
        self.write = players.update().where(players.c.id == given.c.id).values(summary=given.c.summary)

        tallies = select(given_rows(dialect, *rivals.c)).where(true())
        add = upsert(dialect, rivals).from_select(rivals.c.keys(), tallies)
        totals = {name: rivals.c[name] + add.excluded[name] for name in ("wins", "losses")}
        self.add_tallies = add.on_conflict_do_update(
            index_elements=rivals.primary_key, set_={"name": add.excluded.name, **totals}
        )


_statements = cache(_Statements)


def add_players(connection: Connection, player_ids: Collection[str]) -> None:
    """Give an empty summary to each of these players who has none."""
    rows = as_rows([(player_id, EMPTY_SUMMARY) for player_id in sorted(player_ids)])
    connection.execute(_statements(connection.dialect.name).add_players, rows)


def lock_summaries(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    """The summaries of those who have one. No other server can change them until the transaction ends."""
    rows = as_rows([(player_id,) for player_id in player_ids])
    found = connection.execute(_statements(connection.dialect.name).lock, rows)
    return {row.id: row.summary for row in found}


def write_summaries(connection: Connection, summaries: Mapping[str, str]) -> None:
    connection.execute(_statements(connection.dialect.name).write, as_rows([*summaries.items()]))


def read_summaries(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    """The summaries of those who have one."""
    found = connection.execute(select(players).where(players.c.id.in_(player_ids)))
    return {row.id: row.summary for row in found}


def add_tallies(connection: Connection, tallies: Sequence[Tally]) -> None:
    """Add wins and losses to the stored ones. Each pair of a player and a rival may be given only once."""
    connection.execute(_statements(connection.dialect.name).add_tallies, as_rows(tallies))


def tallies_of(connection: Connection, player_id: str, most: int | None) -> list[Tally]:
    """Those with most games first."""
    most_games = (rivals.c.wins + rivals.c.losses).desc()
    theirs = select(rivals).where(rivals.c.player == player_id).order_by(most_games, rivals.c.name)
    return [Tally(*row) for row in connection.execute(theirs.limit(most))]


def has_rival_among(connection: Connection, player_id: str, prefixes: Collection[str]) -> bool:
    is_among = or_(*map(rivals.c.rival.startswith, prefixes))
    found = select(rivals.c.rival).where(rivals.c.player == player_id, is_among)
    return connection.scalar(found.limit(1)) is not None


def ratings_of(connection: Connection, player_id: str, game: str, most: int) -> list[RatingRow]:
    """The latest `most`, oldest first."""
    rated = select(*seats.c[RatingRow._fields]).where(
        seats.c.player == player_id, seats.c.game == game, seats.c.rating.is_not(None)
    )
    latest = connection.execute(rated.order_by(seats.c.ended_ms.desc()).limit(most)).all()
    return [RatingRow(*row) for row in reversed(latest)]


def ended_before(cursor: Cursor | None) -> ColumnElement[bool]:
    if cursor is None:
        return true()
    place = tuple_(literal(cursor[0], seats.c.ended_ms.type), literal(cursor[1]))
    return tuple_(seats.c.ended_ms, seats.c.game_id) < place


def history_of(connection: Connection, player_id: str, before: Cursor | None, most: int) -> list[HistoryRow]:
    """Newest first."""
    played = (
        select(
            *seats.c["game_id", "ended_ms"],
            *games.c["duration_ms", "challenge", "ending"],
            *seats.c["game", "won", "seat", "cards_left", "points"],
            *other_seat.c["name", "level", "bot", "cards_left", "points"],
            listing_text,
        )
        .select_from(seat_with_game.outerjoin(*with_listing))
        .where(seats.c.player == player_id, ended_before(before))
        .order_by(*NEWEST_FIRST)
    )
    rows = connection.execute(played.limit(most))
    return [HistoryRow._make((*cells, read_listing(listing))) for *cells, listing in rows]


def has_game_since(connection: Connection, player_id: str, since_ms: int) -> bool:
    later = select(seats.c.game_id).where(seats.c.player == player_id, seats.c.ended_ms >= since_ms)
    return connection.scalar(later.limit(1)) is not None


def counted_games(connection: Connection, player_id: str) -> list[tuple[CountedRow, str]]:
    """A player's whole history, oldest first, each game with any merit that it has."""
    played = (
        select(*seats.c["game_id", "ended_ms", "game", "won"], games.c.challenge.is_not(None), seats.c.merit)
        .join_from(seats, games, games.c.id == seats.c.game_id)
        .where(seats.c.player == player_id)
        .order_by(seats.c.ended_ms, seats.c.game_id)
    )
    return [(CountedRow(*cells), merit) for *cells, merit in connection.execute(played)]


def set_ratings(connection: Connection, player_id: str, by_game: Mapping[str, float | None]) -> None:
    given = given_rows(connection.dialect.name, *seats.c["game_id", "rating"])
    own = update(seats).where(seats.c.game_id == given.c.game_id, seats.c.player == player_id)
    execute_for_rows(connection, own.values(rating=given.c.rating), [*by_game.items()])

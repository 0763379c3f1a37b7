"""Each player's first try at each day's deal. Its result is that of the game with its id."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, select, true

from spit.coach.outline import Outline
from spit.storage.bulk import execute_for_rows, given_rows, upsert
from spit.storage.listings import listing_text, read_listing, with_listing
from spit.storage.players import is_opposite, other_seat
from spit.storage.schema import dailies, games, members, seats, tables


class FirstTry(NamedTuple):
    game_id: str
    table_id: str | None
    """None once the table is gone."""


class ResultRow(NamedTuple):
    name: str
    level: float
    won: bool
    ending: Any
    duration_ms: int
    cards_left: int
    others_cards_left: int
    outline: Outline | None
    """None if its record was found damaged."""


def add_try(connection: Connection, player_id: str, day: date, begun: FirstTry) -> None:
    """Only a player's first try of a day is kept."""
    row = {"player": player_id, "day": day.isoformat(), **begun._asdict()}
    connection.execute(upsert(connection.dialect.name, dailies).on_conflict_do_nothing(), row)


def set_try(connection: Connection, player_id: str, day: date, game_id: str) -> None:
    """A finished first try from elsewhere takes the place of any that is here."""
    connection.execute(delete(dailies).where(dailies.c.player == player_id, _is_of(day)))
    add_try(connection, player_id, day, FirstTry(game_id, ""))


def add_days(connection: Connection, player_id: str, days: Collection[date]) -> None:
    """Tries from elsewhere, which count for the streak whether or not they were finished."""
    dialect = connection.dialect.name
    given = select(given_rows(dialect, *dailies.c)).where(true())
    add = upsert(dialect, dailies).from_select(dailies.c.keys(), given).on_conflict_do_nothing()
    execute_for_rows(connection, add, [(player_id, day, "", "") for day in days])


def tries_of(connection: Connection, player_id: str) -> dict[date, str]:
    """The id of each day's game."""
    tries = select(*dailies.c["day", "game_id"]).where(dailies.c.player == player_id).order_by(dailies.c.day)
    return {date.fromisoformat(day): game_id for day, game_id in connection.execute(tries)}


def first_try(connection: Connection, player_id: str, day: date) -> FirstTry | None:
    with_table = dailies.outerjoin(tables, tables.c.id == dailies.c.table_id)
    found = select(dailies.c.game_id, tables.c.id).select_from(with_table)
    row = connection.execute(found.where(dailies.c.player == player_id, _is_of(day))).first()
    return FirstTry(*row) if row else None


def days_tried(connection: Connection, player_id: str, last: date) -> Iterator[date]:
    """Newest first."""
    days = select(dailies.c.day).where(dailies.c.player == player_id, dailies.c.day <= last.isoformat())
    return map(date.fromisoformat, connection.scalars(days.order_by(dailies.c.day.desc())).all())


def own_result(connection: Connection, player_id: str, day: date) -> ResultRow | None:
    return next(iter(_results(connection, day, dailies.c.player == player_id, 1)), None)


def results_at_kept_tables(connection: Connection, player_id: str, day: date, most: int) -> list[ResultRow]:
    """Of the others who are members of a kept table of this player's, those with fewest cards left first."""
    own = members.alias("own")
    company = (
        select(members.c.player)
        .join(own, own.c.table_id == members.c.table_id)
        .join(tables, tables.c.id == members.c.table_id)
        .where(own.c.player == player_id, ~own.c.deleted, tables.c.name.is_not(None))
        .where(members.c.player != player_id)
    )
    return _results(connection, day, dailies.c.player.in_(company), most)


def _results(connection: Connection, day: date, whose: ColumnElement[bool], most: int) -> list[ResultRow]:
    found = (
        select(
            seats.c.name,
            other_seat.c.level,
            seats.c.won,
            *games.c["ending", "duration_ms"],
            seats.c.cards_left,
            other_seat.c.cards_left,
            listing_text,
        )
        .join_from(dailies, games, games.c.id == dailies.c.game_id)
        .join(seats, and_(seats.c.game_id == games.c.id, seats.c.seat == 0))
        .join(other_seat, is_opposite)
        .outerjoin(*with_listing)
        .where(_is_of(day), whose)
        .order_by(seats.c.cards_left, games.c.duration_ms, games.c.id)
    )
    rows = connection.execute(found.limit(most))
    return [ResultRow._make((*cells, read_listing(listing).outline)) for *cells, listing in rows]


def _is_of(day: date) -> ColumnElement[bool]:
    return dailies.c.day == day.isoformat()

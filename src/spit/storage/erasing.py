"""Takes a player out of the database, and leaves to other people what is theirs."""

import sqlite3
from collections.abc import Callable
from typing import cast

from sqlalchemy import Connection, delete, exists, select, update
from sqlalchemy.exc import OperationalError

from spit.storage.bulk import as_rows, given_rows
from spit.storage.checkpoint import checkpoint
from spit.storage.players import is_opposite, other_seat
from spit.storage.schema import dailies, games, keys, listings, players, rivals, seats

# Rebuilding a larger file would keep the games in play from being written, so it waits until there are none.
LARGEST_REBUILT_BYTES = 32 * 2**20
_STEPS_A_LOOK = 100


def erase_player(connection: Connection, player_id: str, placeholder: str) -> bool:
    """Remove a player's summary, keys, daily tries, tallies and games, and tell whether they were known.

    An opponent keeps the games that they shared, and their tally, which now names the rival `placeholder`.
    A challenge stays for as long as it has someone else's attempts. In all that stays, the name is empty.
    """
    was_known = connection.execute(delete(players).where(players.c.id == player_id)).rowcount > 0
    connection.execute(delete(keys).where(keys.c.player == player_id))
    connection.execute(delete(dailies).where(dailies.c.player == player_id))
    connection.execute(delete(rivals).where(rivals.c.player == player_id))
    theirs = select(seats.c.game_id).join(other_seat, is_opposite).where(seats.c.player == player_id)
    opponents = theirs.with_only_columns(other_seat.c.player)
    connection.execute(
        update(rivals)
        .where(rivals.c.player.in_(opponents), rivals.c.rival == player_id)
        .values(rival=placeholder, name="")
    )
    shared = other_seat.c.player.is_not(None)
    connection.execute(
        update(seats)
        .where(seats.c.game_id.in_(theirs.where(shared).correlate(None)), seats.c.player != player_id)
        .values(rival=placeholder)
    )
    unshared = theirs.where(other_seat.c.player.is_(None))
    found = connection.execute(select(games.c.id, games.c.challenge).where(games.c.id.in_(unshared))).all()
    vacated = dict.fromkeys(("player", "rating", "merit", "rival")) | {"name": "", "vacated": True}
    connection.execute(update(seats).where(seats.c.player == player_id).values(vacated))
    _delete_unwanted(connection, {game_id for game_id, _ in found})
    # With this player's attempts gone, the challenges that were kept only for them can go too.
    _delete_unwanted(connection, {challenge for _, challenge in found if challenge})
    return was_known


def ask_for_purge(connection: Connection) -> None:
    """The mark is in the file's header, so it outlasts a restart. PostgreSQL reclaims rows by itself."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA user_version=1")


def needs_purge(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite" and bool(
        connection.exec_driver_sql("PRAGMA user_version").scalar()
    )


def purge(connection: Connection, is_idle: Callable[[], bool] = lambda: False) -> bool:
    """Clear deleted data out of SQLite's files, and tell whether the write-ahead log could be emptied.

    The connection must be in no transaction. A large file is rebuilt only for as long as the host `is_idle`.
    """
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if connection.exec_driver_sql(size).scalar_one() <= LARGEST_REBUILT_BYTES:
        _rebuild(connection)
    elif is_idle():
        driver = cast("sqlite3.Connection", connection.connection.driver_connection)
        driver.execute("PRAGMA temp_store=FILE")
        driver.set_progress_handler(lambda: not is_idle(), _STEPS_A_LOOK)
        try:
            _rebuild(connection)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_INTERRUPT:
                raise
        finally:
            driver.set_progress_handler(None, 0)
            driver.execute("PRAGMA temp_store=MEMORY")
    return checkpoint(connection)


def _rebuild(connection: Connection) -> None:
    # `secure_delete` overwrites a deleted row, but not the copy that it left when its page was split.
    connection.exec_driver_sql("VACUUM")
    connection.exec_driver_sql("PRAGMA user_version=0")


def _delete_unwanted(connection: Connection, game_ids: set[str]) -> None:
    """Of these games, delete each that its player has given up, unless it is a challenge with attempts."""
    given, attempts = select(given_rows(connection.dialect.name, games.c.id)), games.alias("attempts")
    unwanted = select(seats.c.game_id).where(
        seats.c.game_id.in_(given), seats.c.vacated, ~exists().where(attempts.c.challenge == seats.c.game_id)
    )
    rows = connection.execute(unwanted, as_rows([(game_id,) for game_id in game_ids]))
    unwanted_ids = as_rows([tuple(row) for row in rows])
    for column in (games.c.id, seats.c.game_id, listings.c.game_id):
        connection.execute(delete(column.table).where(column.in_(given)), unwanted_ids)

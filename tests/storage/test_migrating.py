"""What the migrations add to the games that earlier versions stored."""

import json
from contextlib import closing
from datetime import date

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select, update

from spit.archive.daily import daily
from spit.archive.games import challenge
from spit.archive.players import history, profile
from spit.storage import schema
from spit.storage.database import Database, file_of, locate
from spit.storage.opening import MIGRATIONS, open_database
from tests.support.games import finished, id_of, store, with_help
from tests.support.tries import store_try, tried

ADA = id_of("Ada")


def as_version(version, source, location):
    """A new database of an old version, with as much of the games and players of `source` as it holds."""
    config, old = Config(), MetaData()
    config.set_main_option("script_location", str(MIGRATIONS))
    if file := file_of(location):
        file.touch()
    with closing(Database(location)) as database, database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, version)
        old.reflect(connection)
        for table in (
            old.tables[name] for name in {"games", "seats", "players", "rivals", "dailies"} & {*old.tables}
        ):
            connection.execute(table.insert(), source.execute(select(table)).mappings().all())


def test_old_games_get_their_points_and_ticks_and_a_best_from_automatic_drawing_gives_way(location, tmp_path):
    automatic, damaged = finished(4, levels=(10, 6), auto=True), finished(5, ("Ben", None))
    games = [finished(1), finished(2, seed=2), finished(3, target=10), automatic, damaged]
    games += [finished(6, levels=(10, 1), head_start=2), finished(7, levels=(10, 2), challenge=games[0].id)]
    (tmp_path / "data").mkdir()
    with closing(open_database(locate(tmp_path))) as database:
        store(database, *games)
        with database.writing() as connection:
            expected = profile(connection, ADA), history(connection, ADA)
            this_player = schema.players.c.id == ADA
            summary = json.loads(connection.scalar(select(schema.players.c.summary).where(this_player)))
            summary["speed"]["bests"]["level_beaten"] = [6, automatic.id]
            assert summary["speed"].pop("beaten") == [3, 6]
            summary["spit"]["beaten"] = [0, 100]
            connection.execute(update(schema.players).where(this_player).values(summary=json.dumps(summary)))
            connection.execute(
                update(schema.games).where(schema.games.c.id == damaged.id).values(record=b"?")
            )
            as_version("1", connection, location)
    with closing(open_database(location)) as database, database.reading() as connection:
        assert (profile(connection, ADA), history(connection, ADA)) == expected


def test_the_lists_of_old_games_are_as_they_were_and_need_no_record(location, tmp_path):
    day, original = date(2026, 12, 23), finished(1, bot_seed=7, target=10, auto=True)

    def lists(connection):
        return history(connection, ADA), daily(connection, ADA, day), challenge(connection, original.id)

    with closing(open_database(locate(tmp_path))) as database:
        store(
            database, original, with_help(finished(2, ("Ben", "Ada"), game="spit")), finished(3, head_start=2)
        )
        store_try(database, "Ada", day, tried(day, 5, 5))
        with database.reading() as connection:
            expected = lists(connection)
            (tmp_path / "data").mkdir()
            as_version("4", connection, location)
    with closing(open_database(location)) as database, database.writing() as connection:
        connection.execute(update(schema.games).values(record=b"?"))
        assert lists(connection) == expected
    _, handicap, helped, automatic = sorted(expected[0].games, key=lambda game: game.id, reverse=True)
    assert handicap.handicap and helped.opponent.help and automatic.auto and expected[1].result.pace_ms
    assert (helped.rules["game"], expected[2].rules) == ("spit", original.record.rules)

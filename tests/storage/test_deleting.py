"""A deleted player is gone, and other people keep what is theirs."""

import dataclasses
from contextlib import closing

import pytest

from spit.archive.games import challenge, find_game
from spit.archive.players import delete_player, history, profile
from spit.storage.database import locate
from spit.storage.erasing import purge
from spit.storage.games import has_challenge, has_game
from spit.storage.opening import open_database
from tests.support.games import finished, id_of, store, tallies

ADA, BEN, CY = map(id_of, ("Ada", "Ben", "Cy"))


@pytest.fixture
def delete(query):
    return lambda player_id: query(delete_player, player_id, None)


def test_a_deleted_player_leaves_only_a_nameless_seat_in_a_friends_game(database, query, delete):
    alone, shared = finished(1), finished(2, ("Ada", "Ben"))
    store(database, alone, shared)
    delete(ADA)
    assert not query(has_game, alone.id)
    assert [player.name for player in query(find_game, shared.id).record.players] == ["", "Ben"]
    assert (query(history, ADA).games, query(profile, ADA).known, query(tallies, ADA)) == ([], False, [])
    delete(BEN)
    assert not query(has_game, shared.id)


def test_an_opponent_keeps_each_tally_and_the_key_never_gets_it_back(database, query, delete):
    store(database, finished(1, ("Ada", "Ben")), finished(2, ("Ada", "Ben")), finished(3, ("Ben", "Cy")))
    delete(ADA)
    delete(CY)
    store(database, finished(4, ("Ben", "Ada")))
    assert query(tallies, BEN) == [("", 0, 2), ("", 1, 0), ("Ada", 1, 0)]


def test_a_challenge_stays_for_as_long_as_others_have_results_on_it(database, query, delete):
    shared, private = finished(1, bot_seed=7), finished(2, bot_seed=7)
    own_tries = [finished(3, challenge=shared.id), finished(4, challenge=private.id)]
    store(database, shared, private, *own_tries, finished(5, ("Ben", None), challenge=shared.id))
    delete(ADA)
    assert [attempt.name for attempt in query(challenge, shared.id).attempts] == ["", "Ben"]
    assert not query(has_challenge, private.id)
    delete(BEN)
    assert not query(has_challenge, shared.id)


@pytest.mark.parametrize("owner", [ADA, None], ids=["player", "guest"])
def test_someone_who_tried_a_challenge_does_not_take_it_with_them(database, query, delete, owner):
    original = dataclasses.replace(finished(1, bot_seed=7), players=[owner, None])
    store(database, original, finished(2, ("Ben", None), challenge=original.id))
    delete(BEN)
    assert [attempt.name for attempt in query(challenge, original.id).attempts] == ["Ada"]


def test_a_purge_leaves_no_copy_of_a_name_even_in_a_pages_unused_space(tmp_path):
    with closing(open_database(locate(tmp_path))) as database:
        store(database, finished(1, ("Zebulon", "Ben")), finished(2, ("Zebulon", None)))
        with database.writing() as connection:
            # This leaves for certain the stray copy that splitting a page leaves now and then.
            connection.exec_driver_sql("PRAGMA secure_delete=OFF")
            delete_player(connection, id_of("Zebulon"), None)
        with database.changing() as connection:
            assert purge(connection)
        assert [file.name for file in tmp_path.iterdir() if b"Zebulon" in file.read_bytes()] == []

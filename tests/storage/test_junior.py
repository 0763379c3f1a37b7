"""What Junior games, and games with help, count for."""

import dataclasses

from msgspec.structs import replace

from spit.archive.identity import identity_of
from spit.archive.players import history, profile
from tests.support.games import finished, id_of, store, with_help
from tests.support.match_me import JUNIOR
from tests.support.player_files import carry, figures

ADA, BEN = id_of("Ada"), id_of("Ben")


def test_junior_leaves_an_adults_level_alone_against_a_child_and_against_the_computer(database, query):
    store(database, finished(1))
    before, weeks = query(profile, ADA).speed, query(profile, ADA).weeks
    store(database, finished(2, ("Ada", "Ben"), levels=(1, 2), **JUNIOR))
    assert query(profile, ADA).speed.junior_rating is None
    [rated] = store(database, finished(3, levels=(9, 1), **JUNIOR)).values()
    after = query(profile, ADA).speed
    assert (after.games, after.rating, after.ratings, after.bests) == (
        3,
        before.rating,
        before.ratings,
        before.bests,
    )
    assert query(profile, ADA).weeks == weeks
    assert after.junior_rating == 2
    assert rated.after[0] == query(identity_of, ADA).estimates["junior speed"]
    assert (rated.before[0], rated.after[0]["level"]) == (None, after.junior_rating)


def test_a_child_who_keeps_pausing_still_earns_the_tick_and_the_next_opponent(database, query):
    game = finished(1, levels=(9, 1), **JUNIOR)
    entries = game.record.entries
    paused = replace(game.record, entries=[*entries[:6], *[(entries[5][0], None, "pause")] * 5, *entries[6:]])
    store(database, dataclasses.replace(game, record=paused))
    standing = query(profile, ADA).speed
    assert (standing.beaten, standing.junior_rating) == ([1], 2)


def test_help_sets_no_best_but_earns_a_tick(database, query):
    store(database, with_help(finished(1)))
    standing = query(profile, ADA).speed
    assert (standing.beaten, standing.bests.fastest_win_ms, standing.bests.reaction_ms) == ([3], None, None)
    assert query(history, ADA).games[0].help


def test_between_people_help_moves_neither_level_and_leaves_the_other_their_bests(database, query):
    store(database, with_help(finished(1, ("Ada", "Ben"), levels=(5, 5))))
    ada, ben = (query(profile, one).speed for one in (ADA, BEN))
    assert (ada.rating, ben.rating, ada.bests.reaction_ms) == (None, None, None)
    assert ben.bests.reaction_ms
    assert [query(history, one).games[0].help for one in (ADA, BEN)] == [True, False]


def test_a_players_file_carries_both_levels_and_the_help(database, query):
    junior = [with_help(finished(n, levels=(9, 1), seed=n, day=n, **JUNIOR)) for n in (2, 3)]
    store(database, finished(1), *junior, finished(4, jokers=True, day=4))
    assert query(carry, ADA, BEN) == 4
    assert query(profile, BEN).speed.junior_rating == 2
    assert query(figures, BEN) == query(figures, ADA)

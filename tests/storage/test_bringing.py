"""A player's file. Two keys stand for one person on two hosts, as they do in life."""

import dataclasses
import json
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from spit.archive.games import challenge, find_game
from spit.archive.players import delete_player, history, profile, rename
from spit.archive.recount import count_again
from spit.archive.summary import read_summaries
from spit.match.daily import deck_of
from spit.protocol import Problem, moment
from spit.records.record import Result, write_record
from spit.records.replay import figures_of
from spit.storage import dailies
from spit.storage.database import locate
from spit.storage.opening import open_database
from tests.support.clock import NOON_MS
from tests.support.formats import as_far_as
from tests.support.games import DAY_MS, finished, id_of, renamed, resigned, store, tallies
from tests.support.player_files import carry, figures, open_records, records_in, saved

FIXTURES = Path(__file__).parents[1] / "fixtures"
ADA, BEN, NEW_ADA, NEW_BEN = map(id_of, ("Ada", "Ben", "New Ada", "New Ben"))


def played_by(game, *player_ids):
    return dataclasses.replace(game, id=f"f{game.id[1:]}", players=player_ids)


def bare(game, seat=0, **changes):
    """As an unpacked file of 1.1 has it, once the page has found the seat."""
    return json.loads(write_record(game.record)) | {"note": {"seat": seat}} | changes


def try_at_the_deal(query, number, day, player_id=ADA):
    """It is given up at once."""
    game, when = finished(number, day=day), moment(NOON_MS + day * DAY_MS).date()
    record = replace(
        game.record,
        started=moment(game.ended_ms + number * 1000),
        shuffles=[" ".join(deck_of(when, 0))],
        entries=[(0, 0, "spit"), (1000, 1, "spit"), (1000 + number, 0, "resign")],
        result=Result(1, "resign"),
    )
    query(dailies.add_try, player_id, when, dailies.FirstTry(game.id, "gone"))
    return dataclasses.replace(
        game, record=record, figures=figures_of(record), players=[player_id, None], day=when
    )


def mixed_games(count):
    """Both games, against the computer and against Ben in either seat, at a pace that keeps changing."""
    names = [("Ada", None), ("Ada", "Ben"), ("Ada", None), ("Ben", "Ada"), ("Ada", None)]
    return [
        finished(n, names[n % 5], (2 + n * 3 % 8, 5), day=n, seed=n, game="speed" if n % 6 else "spit")
        for n in range(1, count + 1)
    ]


def test_an_empty_player_becomes_the_same_figure_for_figure_and_stays_so(database, query):
    original = finished(20, day=20, seed=20, bot_seed=7)
    resumed = dataclasses.replace(finished(22, seed=22), ended_ms=NOON_MS + 22 * DAY_MS)
    alone = dataclasses.replace(
        finished(23, ("Ada", "Ada"), day=23, seed=23), players=[ADA, None], is_rated=False
    )
    store(database, try_at_the_deal(query, 30, 0), try_at_the_deal(query, 31, 0))
    query(dailies.add_try, ADA, date(2026, 12, 24), dailies.FirstTry("never finished", "gone"))
    store(
        database,
        *mixed_games(12),
        original,
        finished(21, day=21, seed=20, challenge=original.id),
        resumed,
        alone,
    )
    query(rename, BEN, "Benedek")
    before = query(figures, ADA)
    assert [day["streak"] for day in before["days"]] == [1, 2, 2, 0] and before["days"][0]["result"]
    assert (query(carry, ADA, NEW_ADA), query(figures, NEW_ADA)) == (18, before)
    for source, target in ((ADA, NEW_ADA), (NEW_ADA, ADA), (ADA, ADA)):
        assert (query(carry, source, target), query(figures, target)) == (0, before)
    assert (query(carry, NEW_ADA, id_of("Third")), query(figures, id_of("Third"))) == (18, before)
    assert ADA.encode() not in json.dumps(records_in(query(saved, ADA))).encode()


@pytest.mark.parametrize("here", [slice(-1, None), slice(0, None, 2), slice(0, 3)])
def test_a_merged_history_is_rated_as_if_it_had_all_been_played_here(database, query, here):
    games = [game for game in mixed_games(20) if game.players == [ADA, None]]
    store(database, *games)
    store(database, *(played_by(game, NEW_ADA, None) for game in games[here]))
    away = [played_by(game, BEN, None) for game in games if game not in games[here]]
    store(database, *(dataclasses.replace(game, id=f"e{game.id[1:]}") for game in away))
    query(carry, BEN, NEW_ADA)
    assert query(figures, NEW_ADA) == query(figures, ADA)


def test_games_between_people_are_rated_again_against_the_level_that_the_other_had(database, query):
    *earlier, last = mixed_games(11)
    store(database, *earlier)
    store(database, played_by(last, NEW_ADA, None))
    query(carry, ADA, NEW_ADA)
    store(database, dataclasses.replace(last, players=[ADA, None]))
    merged, whole = query(figures, NEW_ADA)["profile"], query(figures, ADA)["profile"]
    assert (merged["spit"], merged["speed"]) == (whole["spit"], whole["speed"])


@pytest.mark.parametrize("name", ["database-v1", "database-v2", "database-v3", "pocket-v1"])
def test_a_player_of_an_earlier_release_moves_whole_and_keeps_their_figures_at_a_recount(tmp_path, name):
    shutil.copy(FIXTURES / f"{name}.db", tmp_path / "spit.db")
    with closing(open_database(locate(tmp_path))) as database, database.writing() as connection:
        before = figures(connection, ADA)
        carry(connection, ADA, NEW_ADA)
        moved = figures(connection, NEW_ADA)
        assert (moved["profile"], moved["games"]) == (before["profile"], before["games"])
        assert carry(connection, NEW_ADA, ADA) == 0
        open_records(connection, ADA, [bare(resigned(finished(1, day=-900, seed=99, game="spit")))])
        recounted = figures(connection, ADA)["profile"]["speed"]
        if name == "database-v1":
            # 1.0 began everyone at level 3, where a first rating now comes from the play.
            recounted |= {part: before["profile"]["speed"][part] for part in ("rating", "ratings")}
        assert recounted == before["profile"]["speed"]


def test_the_database_of_version_4_opens_whole_and_its_merits_give_the_same_figures(tmp_path):
    shutil.copy(FIXTURES / "database-v4.db", tmp_path / "spit.db")
    expected = json.loads((FIXTURES / "database-v4.json").read_bytes())
    with closing(open_database(locate(tmp_path))) as database, database.reading() as connection:
        assert as_far_as(expected, figures(connection, ADA)) == expected
        assert count_again(connection, ADA).summary.speed == read_summaries(connection, [ADA])[ADA].speed


def test_the_first_format_of_a_players_file_opens(query):
    query(open_records, ADA, records_in((FIXTURES / "player-v1.zip").read_bytes()))
    expected, found = json.loads((FIXTURES / "player-v1.json").read_bytes()), query(figures, ADA)
    assert as_far_as(expected, found) == expected


@pytest.mark.parametrize("order", [(ADA, BEN), (BEN, ADA)])
def test_of_two_first_tries_on_two_devices_the_earlier_counts(database, query, order):
    store(database, try_at_the_deal(query, 1, 0), try_at_the_deal(query, 2, 0, BEN))
    query(carry, *order)
    merged = query(figures, order[1])
    assert [game["known_deal"] for game in merged["games"]] == [True, False]
    assert (merged["days"][0]["game"], merged["days"][0]["streak"]) == ("game 1", 1)


@pytest.mark.parametrize("order", [1, -1])
def test_with_no_notes_a_second_game_on_a_deal_earns_nothing_in_whichever_order_they_come(query, order):
    games = [bare(resigned(finished(1, levels=(10, 3)))), bare(finished(2, levels=(10, 3), day=1))]
    for game in games[::order]:
        query(open_records, ADA, [game])
    speed = query(profile, ADA).speed
    assert (speed.games, speed.wins, speed.beaten, speed.bests.fastest_win_ms) == (2, 1, [], None)


def test_an_attempt_at_a_friends_challenge_is_a_challenge_elsewhere_too(database, query):
    original = finished(1, ("Ben", None), bot_seed=7)
    store(database, original, *(finished(n, day=n, challenge=original.id) for n in (2, 3)))
    query(carry, ADA, NEW_ADA)
    (moved,) = {query(find_game, game.id).challenge for game in query(history, NEW_ADA).games}
    assert (query(find_game, moved).bot_seed, len(query(challenge, moved).attempts)) == (7, 2)
    assert (len(query(challenge, original.id).attempts), query(profile, NEW_ADA).speed.beaten) == (3, [])


def two_people_who_meet_again(database, query):
    store(database, finished(1, ("Ada", "Ben")))
    query(carry, ADA, NEW_ADA)
    store(
        database, played_by(renamed(finished(2, ("Ben", "Ada"), day=1, seed=2), "Benedek"), NEW_BEN, NEW_ADA)
    )


def test_a_rival_is_one_person_once_both_have_opened_their_files_whatever_their_names(database, query):
    two_people_who_meet_again(database, query)
    assert query(tallies, NEW_ADA) == [("Ben", 1, 0), ("Benedek", 0, 1)]
    query(carry, BEN, NEW_BEN)
    assert (query(tallies, NEW_ADA), query(tallies, NEW_BEN)) == ([("Benedek", 1, 1)], [("Ada", 1, 1)])
    query(carry, NEW_ADA, ADA)
    assert query(tallies, ADA) == [("Ben", 1, 1)]


def test_neither_a_name_nor_what_another_file_says_of_someone_makes_a_player_that_rival(database, query):
    two_people_who_meet_again(database, query)
    (record,) = records_in(query(saved, ADA))
    record["owner"]["identities"] = record["note"]["rival"]["fingerprints"]
    query(open_records, NEW_BEN, [record | {"note": record["note"] | {"seat": 1}}])
    query(rename, NEW_BEN, "Ben")
    assert query(tallies, NEW_ADA) == [("Ben", 0, 1), ("Ben", 1, 0)]


def test_a_rival_stays_themselves_when_someone_else_opens_their_file(database, query):
    two_people_who_meet_again(database, query)
    query(carry, BEN, NEW_BEN)
    store(database, played_by(finished(3, ("Cleo", "Ada"), day=2, seed=2), id_of("Cleo"), NEW_ADA))
    query(carry, NEW_BEN, id_of("Cleo"))
    assert query(tallies, NEW_ADA) == [("Benedek", 1, 1), ("Cleo", 0, 1)]


def test_a_game_is_refused_from_its_other_seat_and_a_late_note_of_a_known_deal_is_heeded(database, query):
    store(database, finished(1, ("Ada", "Ben")))
    with pytest.raises(Problem, match="other seat"):
        query(carry, BEN, ADA)
    for known_deal, ticks in ((None, [3]), (True, [])):
        query(open_records, ADA, [bare(finished(2, seed=3), note={"seat": 0, "known_deal": known_deal})])
        assert query(profile, ADA).speed.beaten == ticks


def test_a_rival_in_a_file_of_1_1_is_the_one_person_of_that_name(database, query):
    store(database, finished(1, ("Ben", "Ada")))
    query(open_records, ADA, [bare(finished(2, ("Ada", "Ben"), day=1, seed=2))])
    assert query(tallies, ADA) == [("Ben", 1, 1)]
    query(rename, BEN, "Benedek")
    assert query(tallies, ADA) == [("Benedek", 1, 1)]
    store(database, played_by(finished(3, ("Ben", "Ada"), day=2, seed=3), NEW_BEN, ADA))
    assert len(query(tallies, ADA)) == 3


def test_deleted_rivals_stay_apart_and_nameless(database, query):
    store(database, finished(1, ("Ada", "Ben")), finished(2, ("Cleo", "Ada"), day=1, seed=2))
    for name in ("Ben", "Cleo"):
        query(delete_player, id_of(name), lambda *_: None)
    query(carry, ADA, NEW_ADA)
    assert query(tallies, NEW_ADA) == query(tallies, ADA) == [("", 0, 1), ("", 1, 0)]


def test_nothing_that_another_player_sees_changes(database, query):
    store(database, shared := finished(1, ("Ada", "Ben")))
    query(rename, ADA, "Adél")
    before = query(figures, BEN)
    earlier_on_the_same_deal = finished(2, day=-1)
    assert query(open_records, ADA, [bare(earlier_on_the_same_deal), bare(renamed(shared, ""))]) == 1
    assert query(figures, BEN) == before
    brought = query(history, ADA).games[-1].id
    query(delete_player, ADA, lambda *_: None)
    with pytest.raises(Problem, match="no such game"):
        query(find_game, brought)


@pytest.mark.parametrize("year", ["0001", "9999"])
def test_an_edited_date_or_name_breaks_no_history(query, year):
    game = renamed(finished(1, ("Ben", "Ada")), "\0B\n" + "n" * 100)
    record = bare(game, seat=1, started=f"{year}-06-01T00:00:00Z")
    assert [query(open_records, ADA, [record]) for _ in range(2)] == [1, 0]
    (listed,) = query(history, ADA).games
    assert listed.opponent.name == "B " + "n" * 30 and 1970 <= listed.at.year < 9999


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"note": {"seat": 1}}, "the computer's"),
        ({"note": None}, "missing"),
        ({"note": {"seat": 0, "level": 11}}, "level"),
        ({"note": {"seat": 0, "version": 2}}, "newer"),
        ({"started": None}, "no date"),
        ({"players": [{}, {"level": 0}]}, "levels 1 to 10"),
        ({"players": [{}, {"level": 100}]}, "levels 1 to 10"),
        ({"entries": [[0, 1, "resign"]], "result": {"winner": 0, "by": "resign"}}, "never gives up"),
        ({"entries": [[0, 1, "forfeit"]], "result": {"winner": 0, "by": "forfeit"}}, "never gives up"),
    ],
)
def test_a_game_that_cannot_be_a_persons_is_refused(query, changes, cause):
    with pytest.raises(Problem, match=cause):
        query(open_records, ADA, [bare(resigned(finished(1))) | changes])
    assert not query(profile, ADA).known

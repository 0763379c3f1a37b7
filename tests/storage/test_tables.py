"""Tables in play: their logs, their members, and who owns them."""

import pytest

from spit import Move
from spit.archive.tables import kept_tables, store_batch
from spit.records.log import Log
from spit.storage.tables import claim, claim_to_keep, expire, has_table, id_with_code
from spit.writes import LogWrite, Membership, MembersWrite, Retirement, StateWrite, TableWrites

HOUR_MS = 3_600_000
CALL = Move.parse("spit")


@pytest.fixture
def store(query):
    """Stores a batch, and returns the claims that were lost."""
    return lambda *batch, now_ms=0: query(store_batch, batch, now_ms, None).lost


def state(text="{}", code=None, last_game=None, name=None):
    return StateWrite(text, code, last_game, name, name and "abcde")


def members(*player_ids):
    return MembersWrite(tuple(map(Membership, player_ids)))


def made(table_id, *more, **fields):
    log = LogWrite(0, (["AS", "2S"],), ((0, 0, CALL),))
    return TableWrites((table_id, 1), state(**fields), log, *more, is_new=True)


def test_a_log_comes_back_whole_even_if_a_batch_was_written_twice(query, store):
    text = '{"name": "Ödön \\"O\'; DROP TABLE moves;-- 😀"}'
    pieces = LogWrite(2, (), ((5, None, "pause"),)), LogWrite(3, (), ((6, None, "resume"),))
    more = TableWrites(("a", 1), state(text), *pieces)
    assert [store(made("a"), made("b")), store(made("a"), made("b")), store(more), store(more)] == [set()] * 4
    log = Log([["AS", "2S"]], [(0, 0, CALL), (5, None, "pause"), (6, None, "resume")])
    assert query(claim, "a", 0) == (2, text, log)
    assert query(claim, "nowhere", 0) is None


def test_a_new_game_replaces_the_log_of_the_last(query, store):
    store(made("a"))
    store(TableWrites(("a", 1), LogWrite(2, (), ((5, 1, CALL),))))
    store(TableWrites(("a", 1), LogWrite(3, (), ((9, 1, "resign"),)), LogWrite(0, (["KD"],), ())))
    assert query(claim, "a", 0).log == Log([["KD"]], [])


def test_a_table_that_was_taken_over_turns_its_last_owner_away(query, store):
    store(made("a"), made("b"))
    taken, late = query(claim, "a", 0), LogWrite(0, (), ((9, 1, "resign"),))
    assert store(TableWrites(("a", 1), state("stale"), late), TableWrites(("b", 1), late)) == {("a", 1)}
    assert query(claim, "a", 0)[1:] == taken[1:]
    assert query(claim, "b", 0).log.entries == [(9, 1, "resign")]


def test_of_a_table_that_is_in_one_batch_twice_only_the_newer_epoch_is_written(query, store):
    store(made("a"))
    query(claim, "a", 0)
    old = TableWrites(("a", 1), state("old"), LogWrite(2, (), ((5, 1, "resign"),)))
    new = TableWrites(("a", 2), state("new"), LogWrite(2, (), ((7, 1, CALL),)))
    assert store(old, new) == {("a", 1)}
    assert query(claim, "a", 0)[1:] == ("new", Log([["AS", "2S"]], [(0, 0, CALL), (7, 1, CALL)]))


def test_a_table_lapses_unless_a_server_holds_it_and_one_that_is_kept_lasts_longer(query, store):
    def left():
        return [table_id for table_id in ("held", "left", "kept") if query(has_table, table_id)]

    store(made("held"), made("left"), made("kept", name="Ours"))
    query(expire, [("held", 1)], 2 * HOUR_MS, 3 * HOUR_MS, 9 * HOUR_MS)
    assert left() == ["held", "left", "kept"]
    query(expire, [], 4 * HOUR_MS, 3 * HOUR_MS, 9 * HOUR_MS)
    assert left() == ["held", "kept"]
    query(expire, [], 10 * HOUR_MS, 3 * HOUR_MS, 9 * HOUR_MS)
    assert left() == []


def test_a_spared_table_is_not_read_again_until_it_has_been_used(query, store):
    read = []

    def sweep(now_ms, *, is_spared):
        query(expire, [], now_ms, HOUR_MS, HOUR_MS, lambda state: read.append(state) or is_spared)
        return query(has_table, "a")

    store(made("a"))
    assert sweep(2 * HOUR_MS, is_spared=True)
    assert sweep(99 * HOUR_MS, is_spared=False)
    assert len(read) == 1
    query(claim, "a", 99 * HOUR_MS)
    assert not sweep(101 * HOUR_MS, is_spared=False)


def test_a_code_that_was_drawn_twice_finds_the_newer_table(query, store):
    for now_ms, table_id in enumerate("ab"):
        store(made(table_id, code="CDF347"), now_ms=now_ms)
    assert [query(id_with_code, code, 0) for code in ("CDF347", "CCCCCC")] == ["b", None]


def test_a_kept_table_takes_its_log_and_members_to_a_new_id_and_can_be_deleted(query, store):
    def kept(player_id):
        return [(table.id, table.name) for table in query(kept_tables, player_id).tables]

    store(made("a", members("ada", "ben"), name="Ours"), made("b", members("ada")))
    store(TableWrites(("a", 1), members("ada"), Retirement("z")))
    assert (kept("ada"), kept("ben"), query(has_table, "a")) == ([("z", "Ours")], [], False)
    assert (query(claim, "z", 0).log.entries, query(claim_to_keep, "b", "abcde", 1, 0)) == (
        [(0, 0, CALL)],
        False,
    )
    store(TableWrites(("z", 2), Retirement(None)))
    assert (kept("ada"), query(claim_to_keep, "b", "abcde", 1, 0)) == ([], True)

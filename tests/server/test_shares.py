"""What one address may store, and how little it can hold up another."""

import asyncio
import threading
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import msgspec
import pytest

from spit.archive import games, recount
from spit.hosting.lobby import FIRST_PURGE_MS, SWEEP_MS
from spit.hosting.settings import DAY_MS
from spit.hosting.share import game_bytes
from spit.match.match import RESUME_COUNTDOWN_MS
from spit.protocol import CLOSE_FOR_GOOD
from spit.records.record import write_record
from spit.storage import erasing
from spit.storage.database import locate
from spit.storage.opening import open_database
from spit.storage.seats import seats_before
from tests.server.moments import call_and_flip
from tests.support.games import drawn_out, finished, id_of, resigned, store
from tests.support.player_files import records_in, saved
from tests.support.visitor import key_of

ROOM = 160_000
TINY = resigned(finished(1)).record
REFUSED = (429, "too_much_stored")


def far(name="Ada", address="192.0.2.1"):
    return {"X-Forwarded-For": address, "Spit-Key": key_of(name)}


@pytest.fixture
async def server(start_server):
    return await start_server(behind_proxy=True, limits={"stored_bytes": ROOM, "stored_bytes_a_day": ROOM})


async def bring(server, headers, record=TINY):
    return await server.refusal("POST", "/api/me/games?seat=0", data=write_record(record), headers=headers)


async def test_games_brought_at_once_under_fresh_keys_stop_at_the_limit_and_for_that_address_alone(
    start_server,
):
    server = await start_server(behind_proxy=True, limits={"stored_bytes": 3 * game_bytes(TINY)})
    assert [await bring(server, far()) for _ in range(4)] == [(200, None)] * 4
    answers = await asyncio.gather(*(bring(server, far(f"Key {number}")) for number in range(8)))
    assert sorted(answers) == [(200, None)] * 2 + [REFUSED] * 6
    for path, body in (("/api/tables", {}), ("/api/me/pass", {}), ("/api/me/owner", {"owner": {}})):
        assert await server.refusal("POST", path, json=body, headers=far()) == REFUSED
    assert len((await server.ask("GET", "/api/me/games", headers=far()))[1]["games"]) == 1
    assert await bring(server, far("Ben", "192.0.2.2")) == (200, None)
    server.socket_clock.advance(DAY_MS)
    assert await bring(server, far("Cy")) == (200, None)


async def test_a_padded_move_is_stored_plain(server):
    entries = [
        (at_ms, seat, text + " " * 9999 * text.startswith("play")) for at_ms, seat, text in TINY.entries
    ]
    data = write_record(msgspec.structs.replace(TINY, entries=entries))
    _, brought = await server.ask("POST", "/api/me/games?seat=0", data=data, headers=far())
    _, stored = await server.ask("GET", f"/g/{brought['id']}/record")
    assert entries != TINY.entries == [tuple(entry) for entry in stored["entries"]]


async def test_only_the_days_that_are_stored_are_counted(server):
    owner = {"owner": {"days": [str(date(2020, 1, 1) + timedelta(day % 300)) for day in range(900)]}}
    for _ in range(3):
        async with server.http.post(f"{server.url}/api/me/owner", json=owner, headers=far()) as answer:
            assert answer.status == 204


async def test_a_watcher_does_not_pay_for_what_the_players_store(start_server):
    server = await start_server(behind_proxy=True, limits={"stored_bytes": 2**15})
    table = server.table(opponent="friend")
    ada, ben = await server.join(table, headers=far()), await server.join(table, headers=far("Ben"))
    await call_and_flip(server, ada, ben)
    await server.join(table, watch=True, headers=far("Cy", "192.0.2.3"))
    for kind in ("pause", "resume") * 200:
        if await ada.say(kind):
            break
        server.clock.advance(RESUME_COUNTDOWN_MS)
    assert (await bring(server, far()), await bring(server, far("Cy", "192.0.2.3"))) == (REFUSED, (200, None))


async def test_a_class_behind_one_address_saves_its_players_at_once(server):
    async def save(number):
        async with server.http.get(f"{server.url}/api/me/export", headers=far(f"Pupil {number}")) as answer:
            return answer.status, bool(await answer.read())

    assert set(await asyncio.gather(*map(save, range(60)))) == {(200, True)}


async def test_a_keep_that_is_refused_uses_up_no_place(start_server):
    server = await start_server(behind_proxy=True, limits={"kept_per_address": 1})
    tables = [server.table(opponent="friend") for _ in range(3)]
    owners = [await server.join(table, player=key_of("Ada")) for table in tables]
    visitor = await server.join(tables[0], player=key_of("Ben"))
    assert await visitor.say("keep", name="Mine") == "not_allowed"
    assert await owners[1].say("keep", name="") == "bad_name"
    assert await owners[2].say("keep", name="Ours") is None


async def test_the_servers_own_computer_may_store_any_amount(start_server):
    server = await start_server(limits={"stored_bytes": 1})
    assert [await bring(server, {"Spit-Key": key_of(name)}) for name in ("Ada", "Ben")] == [(200, None)] * 2


async def test_a_game_under_way_is_saved_past_the_limit_and_the_next_is_refused_before_play(server):
    table = server.table(opponent="friend")
    ada = await server.join(table, player=key_of("Ada"), headers=far())
    ben = await server.join(table, headers=far("Ben", "192.0.2.2"))
    await call_and_flip(server, ada, ben)
    while await server.refusal("POST", "/api/tables", json={}, headers=far()) != REFUSED:
        assert len(server.app.lobby.tables) < ROOM // 2048
    ada = await server.join(table, token=ada.token, headers=far())
    await ada.say("resign", seat=0)
    assert ada.table["result"]["saved"]
    assert (await ada.say("rematch"), await ben.say("rematch")) == ("too_much_stored", None)


async def test_a_game_that_is_drawn_out_stops_once_the_room_for_finishing_is_gone_too(start_server):
    server = await start_server(behind_proxy=True, limits={"stored_bytes": 10_000})
    table = server.table(opponent="friend")
    ada, ben = await server.join(table, headers=far()), await server.join(table)
    await call_and_flip(server, ada, ben)
    for kind in ("pause", "resume") * 50:
        if await ada.say(kind):
            break
        server.clock.advance(RESUME_COUNTDOWN_MS)
    assert (ada.last("error")["code"], ada.close_code) == ("too_much_stored", CLOSE_FOR_GOOD)
    await ben.sync()
    assert (ben.table["phase"], ben.players("present")) == ("playing", [False, True])
    again = await server.join(table, token=ada.token, headers=far())
    assert (again.last("error")["code"], again.close_code) == ("too_much_stored", CLOSE_FOR_GOOD)


async def test_one_address_unpacks_one_record_at_a_time_and_another_does_not_wait(server, monkeypatch):
    began, go_on = threading.Semaphore(0), threading.Event()

    def slow(connection, game_id):
        began.release()
        assert go_on.wait(30)
        return games.RecordFile("game.json", b"{}")

    monkeypatch.setattr(games, "record_file", slow)
    downloads = asyncio.gather(*(server.ask("GET", "/g/a/record", headers=far()) for _ in range(8)))
    assert await asyncio.to_thread(began.acquire, timeout=30)
    try:
        assert await server.refusal("GET", "/api/me/games", headers=far("Ben", "192.0.2.2")) == (200, None)
        assert not began.acquire(blocking=False)
    finally:
        go_on.set()
    assert await downloads == [(200, {})] * 8


async def test_an_address_that_leaves_a_large_answer_unread_gets_no_second(server, monkeypatch):
    monkeypatch.setattr(games, "record_file", lambda *_: games.RecordFile("game.json", bytes(32 * 2**20)))
    url = f"{server.url}/g/a/record"
    async with server.http.get(url, headers=far()) as unread:
        assert await server.refusal("GET", "/g/a/record", headers=far()) == (429, "too_fast")
        async with server.http.get(url, headers=far("Ben", "192.0.2.2")) as other:
            assert await other.read() == await unread.read()


async def test_a_history_is_counted_again_once_for_all_who_ask_at_once(server, monkeypatch):
    counts, count_again = [], recount.count_again
    monkeypatch.setattr(recount, "count_again", lambda *given: counts.append(1) or count_again(*given))
    for day in (0, -1):
        await bring(server, far(), resigned(finished(1, day=day)).record)
    await asyncio.gather(*(server.ask("GET", "/api/me", headers=far()) for _ in range(8)))
    assert counts == [1]


def test_a_file_of_long_games_is_made_a_few_at_a_time_and_is_whole(location):
    long = [replace(one, record=drawn_out(one.record, 3000)) for one in map(finished, range(3))]
    with closing(open_database(location)) as database:
        store(database, *long)
        with database.reading() as connection:
            assert len(seats_before(connection, id_of("Ada"), None, 20)) == 2
            assert len(records_in(saved(connection, id_of("Ada")))) == 3


async def test_a_large_file_is_rebuilt_after_a_deletion_once_no_table_is_in_use(
    start_server, tmp_path, monkeypatch
):
    def has_a_copy():
        return any(b"Zebulon" in file.read_bytes() for file in tmp_path.glob("spit.db*"))

    monkeypatch.setattr(erasing, "LARGEST_REBUILT_BYTES", 0)
    with closing(open_database(locate(tmp_path))) as database:
        store(database, finished(1, ("Zebulon", "Ben")))
        with database.writing() as connection:
            # This leaves for certain the stray copy that splitting a page leaves now and then.
            connection.exec_driver_sql("PRAGMA secure_delete=OFF")
            connection.exec_driver_sql("CREATE TABLE stray AS SELECT name FROM seats")
            connection.exec_driver_sql("DELETE FROM stray WHERE name = 'Zebulon'")
    server = await start_server(database=locate(tmp_path))
    await server.http.delete(f"{server.url}/api/me", headers={"Spit-Key": key_of("Zebulon")})
    await server.restart()
    ada = await server.join(server.table())
    await server.wait(FIRST_PURGE_MS + SWEEP_MS)
    assert server.app.lobby.purging is None and has_a_copy()
    await ada.drop()
    await server.stored()
    await server.wait(server.limits.seat_kept_ms + SWEEP_MS)
    await server.app.lobby.purging
    assert not has_a_copy()


def test_the_rebuilding_of_a_large_file_gives_way_and_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "LARGEST_REBUILT_BYTES", 0)
    with closing(open_database(locate(tmp_path))) as database:
        store(database, finished(1))
        with database.writing() as connection:
            erasing.ask_for_purge(connection)
        looks = iter([True, True])
        with database.changing() as connection:
            assert erasing.purge(connection, lambda: next(looks, False)) and erasing.needs_purge(connection)
            assert erasing.purge(connection, lambda: True) and not erasing.needs_purge(connection)

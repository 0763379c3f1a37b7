"""A class behind one address, and people whose replays are long or many."""

import asyncio
import multiprocessing
import os
from pathlib import Path

from deploy.cluster import fetch
from spit.archive.replay import replay_as_json
from spit.records.reader import LARGEST_RECORD_BYTES
from spit.server.replay_builder import LARGEST_SHORT_RECORD_BYTES, FairQueue
from tests.support.command import address_of, spit
from tests.support.games import finished, store

CLASS = 60
RECORD = (Path(__file__).parents[1] / "fixtures/record-v1-speed.json").read_bytes()


def coming_from(number):
    return {"X-Forwarded-For": f"192.0.2.{number}"}


async def test_a_class_opens_its_reviews_at_once_and_can_go_on_playing(server):
    games = [finished(number) for number in range(CLASS)]
    store(server.app.lobby.database._database, *games)

    async def open_review(game):
        async with server.http.get(f"{server.url}/g/{game.id}") as page:
            return page.status, *[
                (await server.ask("GET", path))[0] for path in (f"/api/games/{game.id}", "/api/ways")
            ]

    assert set(await asyncio.gather(*map(open_review, games))) == {(200, 200, 200)}
    assert await server.refusal("POST", "/api/tables", json={}) == (201, None)


async def test_a_class_that_mistypes_its_codes_still_gets_in(server):
    _, ada, _ = await server.friends()
    for _ in range(3 * CLASS):
        assert await server.refusal("GET", "/api/codes/CCCCC") == (404, "no_such_code")
    assert await server.refusal("GET", f"/api/codes/{ada.table['code']}") == (200, None)


async def test_a_link_that_is_opened_too_soon_still_gives_the_page(start_server):
    server = await start_server(limits={"requests_at_once": 1})
    await server.ask("GET", "/api/ways")
    async with server.http.get(f"{server.url}/g/1", headers={"Accept": "text/html,*/*"}) as answer:
        assert (answer.status, answer.content_type) == (429, "text/html")


async def test_turns_go_round_the_addresses_and_one_who_gives_up_holds_nobody_up():
    queue, served = FairQueue(), []

    async def wait(address):
        async with queue.turn_of(address):
            await asyncio.sleep(0)
            served.append(address)

    tasks = [asyncio.create_task(wait(address)) for address in "aaaabdcb"]
    await asyncio.sleep(0)
    tasks.pop(5).cancel()
    await asyncio.gather(*tasks)
    assert "".join(served) == "abcabaa"


async def test_a_short_record_never_waits_for_a_long_one(server):
    replays = server.app.replays
    async with replays._long.turns.turn_of("someone else"):
        long = asyncio.create_task(
            replays.build("us", RECORD + b" " * LARGEST_SHORT_RECORD_BYTES, replay_as_json)
        )
        short = await replays.build("us", RECORD, replay_as_json)
        assert not long.done()
    assert await long == short


async def test_uploads_past_the_budget_are_refused_unread_and_hold_up_no_stored_game(start_server):
    server = await start_server(behind_proxy=True)
    store(server.app.lobby.database._database, game := finished(1))

    async def begin_upload(number):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        head = (
            f"Host: localhost\r\nX-Forwarded-For: 192.0.2.{number}\r\nContent-Length: {LARGEST_RECORD_BYTES}"
        )
        writer.write(f"POST /api/replay HTTP/1.1\r\n{head}\r\n\r\n".encode())
        await server.ask("GET", "/healthz")
        return reader, writer

    uploads = [await begin_upload(number) for number in (1, 1, 2, 3, 4, 5)]
    assert [(await uploads[index][0].readline()).split()[1] for index in (1, 5)] == [b"429", b"503"]
    assert await server.refusal("GET", f"/api/games/{game.id}", headers=coming_from(5)) == (200, None)
    for _, writer in uploads:
        writer.close()
    await server.ask("GET", "/healthz")
    assert await server.refusal("POST", "/api/replay", data=RECORD, headers=coming_from(5)) == (200, None)


async def test_a_worker_yields_to_the_tables_and_is_replaced_if_it_is_killed(server):
    others = set(multiprocessing.active_children())
    first = await server.ask("POST", "/api/replay", data=RECORD)
    [worker] = set(multiprocessing.active_children()) - others
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) == min(os.nice(0) + 5, 19)
    worker.kill()
    assert await server.ask("POST", "/api/replay", data=RECORD) == first


def test_a_server_that_is_killed_takes_its_workers_with_it():
    with spit("serve", "--port", 0) as process:
        fetch(f"{address_of(process)}/api/replay", RECORD)
        process.kill()
        # The output ends only once every process that shares it has ended.
        assert "Traceback" not in process.communicate(timeout=30)[1]

import asyncio
import socket

import pytest
from aiohttp import WSCloseCode

from spit.hosting.lobby import SWEEP_MS
from spit.protocol import CLOSE_FOR_GOOD
from spit.server.routes.reader import LARGEST_FRAME_BYTES
from spit.server.settings import MINUTE_MS
from tests.server.moments import of_players
from tests.support.positions import a_last_card, a_race


def coming_from(address):
    return {"X-Forwarded-For": address}


async def test_a_large_body_is_refused_whether_or_not_it_says_its_size(server):
    async def chunks():
        yield b" " * 5000

    assert await server.refusal("POST", "/api/tables", data=b" " * 5000) == (413, "too_large")
    assert await server.refusal("POST", "/api/tables", data=chunks()) == (413, "too_large")


async def test_a_body_that_never_comes_is_given_up(start_server):
    server = await start_server(limits={"body_wait_ms": 1})
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert b" 400 " in await reader.readline()
    writer.close()


async def test_a_huge_frame_closes_the_socket_and_the_seat_is_kept(server):
    table, ada, _ = await server.friends(a_race())
    server.clients.remove(ada)
    await ada.socket.send_str("x" * (LARGEST_FRAME_BYTES + 1))
    await ada.sync()
    assert ada.close_code == WSCloseCode.MESSAGE_TOO_BIG
    assert (await server.join(table, token=ada.token)).seats == [0]


async def test_messages_past_the_rate_are_refused_until_time_has_passed(start_server):
    server = await start_server(limits={"messages_at_once": 30})
    ada = await server.join(server.table(a_race(), opponent="here"))
    for _ in range(30):
        await ada.socket.send_json({"type": "resume"})
    assert (await ada.move("play 0 0"), ada.state["ack"]) == ("too_fast", 1)
    server.socket_clock.advance(1000)
    assert await ada.move("play 0 0") is None


@pytest.mark.parametrize("flood", [lambda ws: ws.send_str('{"type": "sit"}'), lambda ws: ws.ping()])
async def test_a_flooder_is_sent_away_and_the_game_goes_on(start_server, flood):
    server = await start_server(limits={"messages_at_once": 200})
    table, ada, _ = await server.friends(a_race())
    flooder = await server.join(table)
    for _ in range(2000):
        await flood(flooder.socket)
    await flooder.sync()
    await ada.move("play 0 0")
    assert (flooder.last("error")["code"], flooder.close_code) == ("too_fast", WSCloseCode.POLICY_VIOLATION)
    assert len(flooder.heard) < 420
    assert (ada.state["ack"], ada.table["spectators"]) == (1, 0)


async def test_a_burst_on_one_socket_lets_another_sockets_message_in(server):
    _, ada, ben = await server.friends()
    for number in range(100):
        await ada.socket.send_json({"type": "rename", "seat": 0, "name": str(number)})
    await ben.say("rename", seat=1, name="Benedek")
    first = next(table for table in ben.all("table") if table["players"][1]["name"] == "Benedek")
    assert first["players"][0]["name"] != "99"


async def test_an_address_that_asks_too_often_or_has_flooded_must_wait(start_server):
    server = await start_server(behind_proxy=True, limits={"requests_at_once": 5, "messages_at_once": 20})
    flooder = await server.join(server.table(), headers=coming_from("192.0.2.1"))
    for _ in range(50):
        await flooder.socket.send_str("{}")
    await flooder.sync()
    assert await server.refusal("GET", "/api/ways", headers=coming_from("192.0.2.1")) == (429, "too_fast")
    assert [(await server.ask("GET", "/api/ways"))[0] for _ in range(6)] == [200] * 5 + [429]
    server.socket_clock.advance(1000)
    assert await server.refusal("GET", "/api/ways", headers=coming_from("192.0.2.1")) == (200, None)


async def test_a_spectator_who_stops_reading_is_dropped_and_never_holds_up_the_players(start_server):
    server = await start_server(limits={"unread_bytes": 4096})
    table, ada, ben = await server.friends(a_race())
    sleeper = await server.join(table)
    server.clients.remove(sleeper)
    sleeper.socket._conn.transport.pause_reading()
    # Small buffers, so that the kernel does not soak up megabytes first.
    servers_end = list(server.app.lobby.tables[table].connections.values())[-1]._transport._socket
    servers_end.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    for _ in range(2000):
        await ada.say("pause")
        assert ben.table["paused_by"] == 0
        await ada.say("resume")
        if not ada.table["spectators"]:
            break
    assert (ada.table["spectators"], of_players(ada, "present")) == (0, [True, True])
    sleeper.socket._conn.transport.abort()


async def test_a_socket_that_never_joins_is_closed(server):
    lurker = await server.connect(server.table())
    await server.listen(server.limits.join_wait_ms, step_ms=server.limits.join_wait_ms)
    assert (lurker.last("error")["code"], lurker.close_code) == ("not_joined", WSCloseCode.POLICY_VIOLATION)


async def test_tables_are_limited_for_each_address_and_in_all(start_server):
    server = await start_server(behind_proxy=True, limits={"tables_per_address": 1, "tables": 3})

    async def make(address):
        return await server.refusal("POST", "/api/tables", json={}, headers=coming_from(address))

    assert await make("192.0.2.1") == await make("2001:db8::1") == (201, None)
    assert await make("192.0.2.1:4000") == await make("2001:db8::2") == (429, "too_many_tables")
    assert await make("192.0.2.2") == (201, None)
    assert await make("192.0.2.3") == (503, "server_full")
    await server.wait(server.limits.seat_kept_ms)
    assert (await make("192.0.2.3"), await make("192.0.2.1")) == ((201, None), (429, "too_many_tables"))
    server.socket_clock.advance(server.limits.another_table_ms)
    assert await make("192.0.2.1") == (201, None)


async def test_tables_that_are_restored_at_once_stay_within_the_limits(start_server):
    server = await start_server(behind_proxy=True, limits={"tables": 2, "tables_in_use_per_address": 3})
    maker = await start_server()
    tables = [maker.table() for _ in range(12)]
    await maker.stop()
    for address, asked, in_use in (("192.0.2.1", tables[:6], 3), ("192.0.2.2", tables[6:], 4)):
        dials = (server.connect(table, headers=coming_from(address)) for table in asked)
        await asyncio.gather(*dials, return_exceptions=True)
        assert len(server.app.lobby.tables) == in_use


async def test_sockets_are_limited_for_each_address_and_in_all(start_server):
    server = await start_server(behind_proxy=True, limits={"sockets_per_address": 1, "sockets": 2})
    table = server.table()
    ada, again, _, late = [
        await server.join(table, headers=coming_from(f"192.0.2.{n}")) for n in (1, 1, 2, 3)
    ]
    assert (again.last("error")["code"], again.close_code) == (
        "too_many_sockets",
        WSCloseCode.TRY_AGAIN_LATER,
    )
    assert (late.last("error")["code"], late.close_code) == ("server_full", WSCloseCode.TRY_AGAIN_LATER)
    await ada.drop()
    assert (await server.join(table, token=ada.token, headers=coming_from("192.0.2.1"))).seats == [0]


async def test_no_limits_lifts_only_those_for_each_address(start_server):
    limits = {"tables_per_address": 1, "sockets_per_address": 1, "wrong_codes": 1, "tables": 3}
    server = await start_server(limit_addresses=False, limits=limits)
    _, _, ben = await server.friends()
    assert ben.seats == [1]
    assert [(await server.ask("POST", "/api/tables", json={}))[0] for _ in range(3)] == [201, 201, 503]
    assert [(await server.ask("GET", "/api/codes/CCCCCC"))[0] for _ in range(3)] == [404] * 3


async def test_a_full_gallery_turns_a_spectator_away_but_never_a_player(start_server):
    server = await start_server(limits={"spectators": 1})
    table, ada, ben = await server.friends()
    await server.join(table)
    late = await server.join(table)
    assert (late.news(), late.last("error")["code"]) == (["error"], "too_many_spectators")
    assert (late.close_code, ben.table["spectators"]) == (CLOSE_FOR_GOOD, 1)
    assert (await server.join(table, token=ada.token)).seats == [0]


async def test_after_too_many_wrong_codes_even_the_right_one_waits(server):
    _, ada, _ = await server.friends()
    for _ in range(server.limits.wrong_codes):
        assert await server.refusal("GET", "/api/codes/AAAAAA") == (404, "no_such_code")
    await server.wait(MINUTE_MS)
    assert await server.refusal("GET", f"/api/codes/{ada.table['code']}") == (429, "too_many_guesses")
    server.socket_clock.advance(server.limits.wrong_code_forgiven_ms)
    assert await server.refusal("GET", f"/api/codes/{ada.table['code']}") == (200, None)


async def test_an_idle_table_sends_its_sockets_away_and_a_used_one_lives_on(server):
    table, ada, _ = await server.friends()
    await server.wait(server.limits.idle_table_ms - MINUTE_MS)
    await ada.say("rename", seat=0, name="Still here")
    late = await server.connect(table)
    await server.wait(server.limits.idle_table_ms - MINUTE_MS)
    assert ada.close_code is None
    await server.wait(MINUTE_MS)
    assert (ada.last("error")["code"], ada.close_code) == ("table_closed", CLOSE_FOR_GOOD)
    await late.say("join")
    assert late.close_code == WSCloseCode.SERVICE_RESTART
    assert of_players(await server.join(table, token=ada.token), "name") == ["Still here", "Ben"]


async def test_a_finished_table_that_everyone_has_left_soon_makes_room(start_server):
    server = await start_server(limits={"tables": 1})
    ada = await server.join(server.table(a_last_card()))
    await ada.move("play 0 0")
    await server.wait(10 * MINUTE_MS)
    await ada.drop()
    assert await server.refusal("POST", "/api/tables", json={}) == (503, "server_full")
    await server.wait(SWEEP_MS)
    assert await server.refusal("POST", "/api/tables", json={}) == (201, None)

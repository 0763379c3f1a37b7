"""The cookie that holds a copy of a browser's players."""

import base64
import json
from types import SimpleNamespace

import ifaddr
import pytest
from aiohttp import web

from spit.protocol import LONGEST_NAME, MOST_REMEMBERED
from spit.server.routes.player_cookie import ROUTE
from spit.storage.database import locate
from spit.storage.opening import open_database
from tests.support.visitor import key_of

PLAYERS = [
    {"key": key_of("Ada"), "name": 'Ada; Path=/ "<b>', "face": "owl"},
    {"key": key_of("Zsófi"), "name": "Zsófi 🦊", "face": ""},
]


async def set_cookie(server, players, **headers):
    """The cookie as a browser would send it back, and its attributes."""
    async with server.http.put(server.url + ROUTE, json={"players": players}, headers=headers) as response:
        assert response.status == 204
        cookie, *attributes = response.headers["Set-Cookie"].split("; ")
        return cookie, set(attributes)


async def place_of(server, **headers):
    async with server.http.get(server.url + ROUTE, headers=headers) as response:
        return response.url.path


async def read(server, cookie, **headers):
    place = await place_of(server, **headers)
    return (await server.ask("GET", place, headers={"Cookie": cookie, **headers}))[1]["players"]


async def test_the_players_come_back_from_a_cookie_that_no_script_and_no_other_site_gets(server):
    cookie, attributes = await set_cookie(server, PLAYERS)
    assert attributes == {f"Max-Age={400 * 86_400}", "HttpOnly", "SameSite=Strict"}
    assert await read(server, cookie) == PLAYERS
    foreign = {"Cookie": cookie, "Origin": "http://127.0.0.1:1"}
    assert await server.refusal("GET", ROUTE, headers=foreign) == (403, "forbidden")
    assert await server.refusal("PUT", ROUTE, headers=foreign, json={"players": []}) == (403, "forbidden")
    assert "Max-Age=0" in (await set_cookie(server, []))[1]


async def test_each_port_of_a_host_has_its_own_cookie(server):
    cookie, _ = await set_cookie(server, PLAYERS, Host="localhost:8001")
    assert await read(server, cookie, Host="localhost:8001") == PLAYERS
    assert await read(server, cookie, Host="localhost:8002") == []


async def test_the_path_and_the_seal_last_a_restart_and_are_this_servers_alone(
    server, start_server, tmp_path
):
    host = {"Host": "localhost:8001"}
    (cookie, _), place = await set_cookie(server, PLAYERS, **host), await place_of(server, **host)
    assert key_of("Ada").encode() not in base64.urlsafe_b64decode(cookie.partition("=")[2] + "==")
    await server.restart()
    assert (await read(server, cookie, **host), await place_of(server, **host)) == (PLAYERS, place)
    open_database(locate(tmp_path / "other")).close()
    other = await start_server(database=locate(tmp_path / "other"))
    assert await read(other, cookie, **host) == [] and await place_of(other, **host) != place


@pytest.mark.parametrize("own", ["127.0.0.9", "192.0.2.1", "2001:db8::1"])
async def test_a_program_on_the_host_can_neither_find_nor_unseal_another_devices_cookie(
    server, monkeypatch, own
):
    def come_from(address):
        monkeypatch.setattr(web.Request, "remote", address)

    ips = [SimpleNamespace(ip="192.0.2.1"), SimpleNamespace(ip=("2001:db8::1", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    come_from("192.0.2.7")
    (cookie, _), place = await set_cookie(server, PLAYERS), await place_of(server)
    come_from(own)
    assert await read(server, cookie) == [] and await place_of(server) != place
    assert await server.refusal("GET", place, headers={"Cookie": cookie}) == (404, "not_found")
    # The phone has been given another address.
    come_from("192.0.2.8")
    assert await read(server, cookie) == PLAYERS


async def test_over_https_the_cookie_is_secure(start_server):
    server = await start_server(behind_proxy=True)
    assert "Secure" in (await set_cookie(server, PLAYERS, **{"X-Forwarded-Proto": "https"}))[1]


async def test_the_last_players_give_way_before_a_browser_would_drop_the_cookie(server):
    players = [
        {"key": f"{n:032}", "name": "🦊" * LONGEST_NAME, "face": "squirrel"} for n in range(MOST_REMEMBERED)
    ]
    body = json.dumps({"players": players}, ensure_ascii=False).encode()
    async with server.http.put(server.url + ROUTE, data=body) as response:
        header = response.headers["Set-Cookie"]
    assert len(header) < 4096
    kept = await read(server, header.split("; ")[0])
    assert kept == players[: len(kept)] and 12 < len(kept) < len(players)


@pytest.mark.parametrize("value", ["", "x", "é", "e30", "W1tb" * 900, "eyJwbGF5ZXJzIjpbeyJrZXkiOiIifV19"])
async def test_a_damaged_cookie_reads_as_no_players(server, value):
    name = (await set_cookie(server, PLAYERS))[0].split("=")[0]
    assert await read(server, f"{name}={value}; {name}-{server.port}={value}") == []


@pytest.mark.parametrize(
    ("players", "code"),
    [
        ("Ada", "bad_request"),
        (PLAYERS * MOST_REMEMBERED, "bad_request"),
        ([{"key": "short", "name": "Ada"}], "bad_key"),
        ([{"key": key_of("Ada"), "name": "A\nda"}], "bad_name"),
    ],
)
async def test_a_bad_list_is_refused(server, players, code):
    assert (await server.refusal("PUT", ROUTE, json={"players": players}))[1] == code

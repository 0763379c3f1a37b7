"""The tunnel, with a stand-in for cloudflared that relays on loopback."""

import asyncio
import os
import re
import signal
import time
from types import SimpleNamespace

import aiohttp
import pytest

from spit.cli.addresses import print_addresses
from spit.server.app import ROUTES
from spit.server.reach import names
from spit.server.reach.cloudflared import Cloudflared, Ended
from tests.support.cloudflared import HOST, NO_INTERNET, NO_TCP, NO_TUNNEL, URL
from tests.support.command import outcome, spit
from tests.support.threaded_server import LAN_ADDRESS
from tests.support.visitor import key_of

FORBIDDEN = (403, "forbidden")
MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


async def is_open_after(server, ms):
    await server.wait(ms)
    # One that is closing keeps its state until cloudflared has ended.
    await server.ask("GET", "/api/ways")
    return not server.app.listeners.tunnel._task.cancelling() and server.app.listeners.tunnel.state == "on"


async def settled(server, leaving="starting"):
    async with asyncio.timeout(60):
        while (ways := (await server.ask("GET", "/api/ways"))[1])["switches"]["tunnel"] == leaving:
            await asyncio.sleep(0.02)
    await server.settle()
    return ways


async def opened(server):
    await asyncio.gather(server.ask("POST", "/api/tunnel"), server.ask("POST", "/api/tunnel"))
    return await settled(server)


async def test_links_follow_the_tunnel_and_switching_it_off_shuts_its_visitors_out(server, cloudflared):
    table = server.table(opponent="friend")
    ada = await server.join(table, "Ada")
    assert (await opened(server))["url"] == URL
    far = await server.join(table, "Ben", base=cloudflared.run["url"], headers={"Origin": URL})
    assert far.seats == [1]
    assert ada.table["url"] == far.table["url"] == f"{URL}/t/{table}"
    _, passed = await server.ask("POST", "/api/me/pass", json={}, headers={"Spit-Key": key_of("Ada")})
    assert passed["url"].startswith(server.url)
    _, ways = await server.ask("DELETE", "/api/tunnel")
    assert (ways["url"], ways["switches"]["tunnel"], cloudflared.is_running) == (server.url, "off", False)
    assert await far.closed() == 1006
    await server.settle()
    assert ada.table["url"] == f"{server.url}/t/{table}"


async def test_a_links_preview_has_its_picture_at_the_tunnels_address(server, cloudflared):
    await opened(server)
    async with server.http.get(
        cloudflared.run["url"], headers={"Host": URL.removeprefix("https://")}
    ) as page:
        assert f'"og:image" content="{URL}/static/' in await page.text()


async def test_a_visitor_through_the_tunnel_is_never_at_this_computer(server, cloudflared):
    await server.ask("POST", "/api/lan")
    assert (await opened(server))["lan_url"] == f"http://{LAN_ADDRESS}:{server.port}"
    edge, entrance = cloudflared.run["url"], cloudflared.run["arguments"][-1]
    # The entrance is what a tunnel that added no header at all would reach.
    for base in (edge, entrance):
        _, ways = await server.ask("GET", "/api/ways", base=base)
        assert {name for name, value in ways.items() if value} == {"url", "tunnel_url"}
    assert await server.refusal("GET", "/", headers={"Host": URL.removeprefix("https://")}) == FORBIDDEN


async def test_of_all_the_routes_a_visitor_reaches_only_those_for_a_link_or_their_own_games(
    start_server, cloudflared, monkeypatch
):
    added = [aiohttp.web.get("/api/added-later", ROUTES[0].handler)]
    monkeypatch.setattr("spit.server.app.ROUTES", ROUTES + added)
    server = await start_server(quick_match=True)
    await opened(server)
    reached = set()
    for route in ROUTES + added:
        url = cloudflared.run["url"] + re.sub(r"{.*?}", "x", route.path)
        async with server.http.request(route.method, url, allow_redirects=False) as answer:
            if answer.status != 403:
                reached.add(f"{route.method} {re.sub(r'/{.*', '/…', route.path)}")
    assert {route for route in reached if " /api/browser/" not in route} == {
        *(f"GET /{path}" for path in ("", "players", "static/…", "t/…", "g/…")),
        *(f"GET /api/{path}" for path in ("ways", "tables/…", "games/…")),
        *(f"GET /api/me{path}" for path in ("", "/games", "/tables", "/export")),
        *("PATCH /api/me", "DELETE /api/me", "DELETE /api/me/devices/…"),
    }
    assert not server.app.lobby.tables


async def test_neither_a_scanner_nor_a_forgotten_tab_nor_play_at_home_holds_it_open(
    server, cloudflared, capsys
):
    table, (_, ada, _) = server.table(opponent="friend"), await server.friends()
    print_addresses(server.settings, server.app.listeners)
    await opened(server)
    edge = cloudflared.run["url"]
    tab = await server.join(table, "Ben", base=edge)
    assert await is_open_after(server, 3 * HOUR_MS - MINUTE_MS)
    for path in ("/", "/api/ways", "/.env", "/t/nosuchtable", "/g/nosuchgame", f"/api/tables/{table}"):
        (await server.http.get(edge + path)).close()
    await (await server.join(table, base=edge, token=tab.token)).say("away", away=False)
    await ada.move("spit")
    assert not await is_open_after(server, 2 * MINUTE_MS)
    ways = await settled(server, leaving="on")
    assert (ways["url"], ways["switches"]["tunnel"], cloudflared.is_running) == (server.url, "idle", False)
    assert "nobody far away has used it for 3 hours" in capsys.readouterr().out
    await opened(server)
    assert await is_open_after(server, HOUR_MS)


async def test_opening_a_link_and_playing_with_a_visitor_hold_it_open(server, cloudflared):
    table = server.table(opponent="friend")
    ada = await server.join(table, "Ada")
    await opened(server)
    edge = cloudflared.run["url"]
    assert await is_open_after(server, 2 * HOUR_MS)
    (await server.http.get(f"{edge}/t/{table}")).close()
    for one in (await server.join(table, "Ben", base=edge), ada):
        assert await is_open_after(server, 2 * HOUR_MS)
        await one.say("react", reaction="wave")
    assert await is_open_after(server, 2 * HOUR_MS)


async def test_a_link_is_not_shared_while_the_connection_is_lost_and_in_the_end_it_is_given_up(
    server, cloudflared
):
    table = server.table(opponent="friend")
    ada = await server.join(table, "Ada")
    await opened(server)
    cloudflared.lose_connection()
    ways = await settled(server, leaving="on")
    assert (ways["tunnel_url"], ways["switches"]["tunnel"]) == (None, "reconnecting")
    assert ada.table["url"] == f"{server.url}/t/{table}"
    # A visitor may be back before cloudflared has said so.
    assert (await server.ask("GET", f"/api/tables/{table}", base=cloudflared.run["url"]))[0] == 200
    await server.wait(9 * MINUTE_MS)
    cloudflared.reconnect()
    await settled(server, leaving="reconnecting")
    assert ada.table["url"] == f"{URL}/t/{table}"
    assert await is_open_after(server, 9 * MINUTE_MS)
    cloudflared.lose_connection()
    await until(lambda: server.app.listeners.tunnel._hindrance() == NO_TUNNEL)
    await server.wait(11 * MINUTE_MS)
    switches = (await settled(server, leaving="reconnecting"))["switches"]
    assert (switches["tunnel"], switches["tunnel_trouble"], cloudflared.is_running) == (
        "failed",
        NO_TUNNEL,
        False,
    )


async def test_without_udp_it_connects_by_http2_and_has_no_link_until_its_name_resolves(server, cloudflared):
    cloudflared.behave("no udp")
    cloudflared.is_in_dns = False
    await server.ask("POST", "/api/tunnel")
    await until(lambda: cloudflared.looked_up)
    assert cloudflared.looked_up == [HOST] and "http2" in cloudflared.run["arguments"]
    assert (await server.ask("GET", "/api/ways"))[1]["url"] == server.url
    cloudflared.is_in_dns = True
    assert (await settled(server))["url"] == URL


@pytest.mark.parametrize("is_zone_in_reach", [True, False])
async def test_no_resolver_that_remembers_is_asked_for_a_name_too_early(monkeypatch, is_zone_in_reach):
    from dns import asyncresolver, exception, resolver

    waited_s, asked_at_s = [], []

    async def sleep(seconds):
        waited_s.append(seconds)

    async def ask_the_zone(name):
        if not is_zone_in_reach:
            raise exception.Timeout
        if sum(waited_s) < 5:
            raise resolver.NXDOMAIN

    async def ask_here(name, kind):
        if name == HOST:
            asked_at_s.append(sum(waited_s))
        return [SimpleNamespace(to_text=lambda: "ns.example.")]

    async def find_the_zone(server):
        return SimpleNamespace(resolve=ask_the_zone)

    monkeypatch.setattr(
        names,
        "asyncio",
        SimpleNamespace(sleep=sleep, get_running_loop=lambda: SimpleNamespace(getaddrinfo=ask_here)),
    )
    monkeypatch.setattr(asyncresolver, "resolve", ask_here)
    monkeypatch.setattr(asyncresolver, "make_resolver_at", find_the_zone)
    await names.wait_until_resolves(HOST)
    assert (sum(waited_s), asked_at_s) == ((5, []) if is_zone_in_reach else (20, [20]))


async def test_visitors_through_the_tunnel_have_limits_of_their_own(start_server, cloudflared):
    server = await start_server(limits={"sockets_per_address": 1})
    await opened(server)
    entrance = cloudflared.run["arguments"][-1]
    asked = [(entrance, "192.0.2.1"), (entrance, "192.0.2.1"), (entrance, "192.0.2.2"), (server.url, "")]
    sockets = [
        await server.connect(server.table(), base=base, headers={"CF-Connecting-IP": client})
        for base, client in asked
    ]
    assert [socket.close_code for socket in sockets] == [None, 1013, None, None]


async def test_when_it_dies_the_links_fall_back_and_it_can_be_opened_again(server, cloudflared, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "someone's own")
    await opened(server)
    first = cloudflared.run
    assert "TUNNEL_NAME" not in first["environment"] and "--config" in first["arguments"]
    os.kill(first["pid"], signal.SIGKILL)
    ways = await settled(server, leaving="on")
    assert (ways["url"], ways["switches"]["tunnel_trouble"]) == (server.url, "cloudflared has ended")
    with pytest.raises(aiohttp.ClientConnectorError):
        await server.ask("GET", "/api/ways", base=first["arguments"][-1])
    assert (await opened(server))["url"] == URL
    await server.stop()
    assert not cloudflared.is_running


@pytest.mark.parametrize(("manner", "trouble"), [("offline", NO_INTERNET), ("no way out", NO_TCP)])
async def test_a_tunnel_that_does_not_open_says_why(server, cloudflared, manner, trouble):
    cloudflared.behave(manner)
    await server.ask("POST", "/api/tunnel")
    await until(lambda: server.app.listeners.tunnel._hindrance() == trouble)
    if manner != "offline":
        await server.wait(3 * MINUTE_MS)
    ways = await settled(server)
    assert (ways["tunnel_url"], ways["switches"]["tunnel"]) == (None, "failed")
    assert (ways["switches"]["tunnel_trouble"], cloudflared.is_running) == (trouble, False)


async def test_without_cloudflared_the_button_and_the_flag_say_how_to_get_it(server, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert await server.refusal("POST", "/api/tunnel") == (409, "no_cloudflared")
    status, said = outcome("serve", "--tunnel", "--port", 0)
    assert status == 1 and "cloudflared on the PATH; install it" in said


def test_the_flag_prints_the_address_and_a_killed_server_takes_the_tunnel_along(
    cloudflared,
):
    prelude = (
        "import asyncio, spit.server.reach.names as it; it.wait_until_resolves = lambda _: asyncio.sleep(0)"
    )
    with spit("--tunnel", "--port", 0, prelude=prelude) as process:
        assert f"The tunnel is open at {URL}\n" in iter(process.stdout.readline, "")
        assert cloudflared.is_running
    deadline = time.monotonic() + 30
    while cloudflared.is_running and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not cloudflared.is_running


async def test_the_end_of_a_line_that_is_too_long_is_not_taken_for_a_complaint():
    output = asyncio.StreamReader(limit=64)
    reading = asyncio.create_task(Cloudflared(output).connects_next())
    for part in (b"no route\n", b"x" * 100, b"/t/secret\n"):
        output.feed_data(part)
        await asyncio.sleep(0)
    output.feed_eof()
    with pytest.raises(Ended, match=r"^no route$"):
        await reading

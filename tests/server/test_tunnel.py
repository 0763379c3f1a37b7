"""The tunnel, with a stand-in for cloudflared that relays on loopback."""

import asyncio
import os
import signal
import time

import aiohttp
import pytest

from spit.server.reach.cloudflared import Cloudflared, Ended
from tests.support.cloudflared import NO_INTERNET, URL
from tests.support.command import outcome, spit
from tests.support.threaded_server import LAN_ADDRESS

FORBIDDEN = (403, "forbidden")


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
        for method in ("POST", "DELETE"):
            for path in ("/api/lan", "/api/tunnel"):
                assert await server.refusal(method, path, base=base) == FORBIDDEN
        async with server.http.get(f"{base}/metrics") as answer:
            assert answer.status == 404
    assert await server.refusal("GET", "/", headers={"Host": URL.removeprefix("https://")}) == FORBIDDEN


async def test_visitors_through_the_tunnel_have_limits_of_their_own(start_server, cloudflared):
    server = await start_server(limits={"tables_per_address": 1})
    await opened(server)
    entrance = cloudflared.run["arguments"][-1]
    asked = [(entrance, "192.0.2.1"), (entrance, "192.0.2.1"), (entrance, "192.0.2.2"), (server.url, "")]
    answers = [
        await server.ask("POST", "/api/tables", base=base, json={}, headers={"CF-Connecting-IP": client})
        for base, client in asked
    ]
    assert [status for status, _ in answers] == [201, 429, 201, 201]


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


@pytest.mark.parametrize(
    ("manner", "wait_ms", "trouble"),
    [("offline", 60_000, NO_INTERNET), ("never connects", 3000, "Failed to dial a quic connection")],
)
async def test_a_tunnel_that_does_not_open_says_why(start_server, cloudflared, manner, wait_ms, trouble):
    cloudflared.behave(manner)
    ways = await opened(await start_server(limits={"tunnel_wait_ms": wait_ms}))
    assert (ways["tunnel_url"], ways["switches"]["tunnel"]) == (None, "failed")
    assert (ways["switches"]["tunnel_trouble"], cloudflared.is_running) == (trouble, False)


async def test_without_cloudflared_the_button_and_the_flag_say_how_to_get_it(server, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert await server.refusal("POST", "/api/tunnel") == (409, "no_cloudflared")
    status, said = outcome("serve", "--tunnel", "--port", 0)
    assert status == 1 and "cloudflared on the PATH; install it" in said


def test_the_flag_prints_the_address_and_a_warning_and_a_killed_server_takes_the_tunnel_along(
    cloudflared,
):
    with spit("--tunnel", "--port", 0) as process:
        assert f"Others can join at {URL}\n" in iter(process.stdout.readline, "")
        assert process.stdout.readline().startswith("Anyone with that link can reach this server")
        assert cloudflared.is_running
    deadline = time.monotonic() + 30
    while cloudflared.is_running and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not cloudflared.is_running


async def test_the_end_of_a_line_that_is_too_long_is_not_taken_for_a_complaint():
    output = asyncio.StreamReader(limit=64)
    reading = asyncio.create_task(Cloudflared(output).read_to_end())
    for part in (b"no route\n", b"x" * 100, b"/t/secret\n"):
        output.feed_data(part)
        await asyncio.sleep(0)
    output.feed_eof()
    with pytest.raises(Ended, match=r"^no route$"):
        await reading

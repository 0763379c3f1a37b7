"""Who may reach a server, and which links it hands out. Every connection here stays on loopback."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest

from spit.server.listeners import CannotListen
from spit.server.sites import parse_public_url
from tests.support.relay import Relay
from tests.support.threaded_server import LAN_ADDRESS

PUBLIC = "https://cards.example"
FORBIDDEN = (403, "forbidden")


@asynccontextmanager
async def proxy(port, client_address):
    """A reverse proxy that ends TLS for cards.example, as far as the server can tell."""
    added = f"X-Forwarded-For: {client_address}\r\nX-Forwarded-Proto: https\r\nHost: cards.example\r\n\r\n"

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        lines = (await reader.readuntil(b"\r\n\r\n")).splitlines(keepends=True)[:-1]
        upgrade = any(line.startswith(b"Upgrade") for line in lines)
        kept = [line for line in lines if not line.startswith(b"Host:")]
        back_reader, back_writer = await asyncio.open_connection("127.0.0.1", port)
        back_writer.write(b"".join(kept) + (b"" if upgrade else b"Connection: close\r\n") + added.encode())
        await asyncio.gather(pipe(reader, back_writer), pipe(back_reader, writer), return_exceptions=True)

    listener = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    listener.close()


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
async def test_a_page_on_another_origin_gets_no_table_no_socket_and_no_network(server, origin):
    headers = {"Origin": origin}
    assert await server.refusal("POST", "/api/tables", json={}, headers=headers) == FORBIDDEN
    assert await server.refusal("POST", "/api/lan", headers=headers) == FORBIDDEN
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await server.connect(server.table(), headers=headers)


async def test_another_sites_image_cannot_use_up_code_guesses_but_its_link_opens_a_table(server):
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert await server.refusal("GET", "/api/codes/CCCCCC", headers=headers) == FORBIDDEN
    async with server.http.get(f"{server.url}/t/{server.table()}", headers=headers) as page:
        assert page.status == 200


@pytest.mark.parametrize("settings", [{}, {"lan": True}, {"public_url": PUBLIC}, {"behind_proxy": True}])
async def test_a_foreign_name_that_points_at_this_computer_is_refused(start_server, settings):
    server = await start_server(**settings)
    headers = {"Host": f"rebound.example:{server.port}", "Origin": f"http://rebound.example:{server.port}"}
    assert await server.refusal("GET", "/", headers=headers) == FORBIDDEN
    assert await server.refusal("POST", "/api/tables", json={}, headers=headers) == FORBIDDEN
    assert await server.refusal("GET", "/healthz", headers={"Host": f"localhost:{server.port}"}) == (
        200,
        None,
    )


async def test_a_page_works_through_a_plain_tunnel_but_cannot_open_the_network(server):
    async with Relay(server.port).serving() as relay:
        ada = await server.join(server.table(), base=relay.url, headers={"Origin": relay.url})
        assert ada.table["url"].startswith(relay.url)
        assert await server.refusal("POST", "/api/lan", base=relay.url) == FORBIDDEN
        await ada.drop()


async def test_the_button_lets_the_network_in_and_the_links_follow(server):
    table, ada, _ = await server.friends()
    lan_url = f"http://{LAN_ADDRESS}:{server.port}"
    _, ways = await server.ask("GET", "/api/ways")
    assert (ways["url"], ways["lan_url"], ways["switches"]["lan"]) == (server.url, None, False)
    with pytest.raises(aiohttp.ClientConnectorError):
        await server.ask("GET", "/healthz", base=lan_url)
    answers = await asyncio.gather(server.ask("POST", "/api/lan"), server.ask("POST", "/api/lan"))
    for _, ways in answers:
        assert (ways["url"], ways["lan_url"], ways["switches"]["lan"]) == (lan_url, lan_url, True)
    tablet = await server.join(table, base=lan_url, headers={"Origin": lan_url})
    assert ada.table["url"] == tablet.table["url"] == f"{lan_url}/t/{table}"


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via", "X-Real-IP"])
async def test_a_visitor_through_a_proxy_never_has_the_button(server, header):
    headers = {header: "127.0.0.1"}
    assert not (await server.ask("GET", "/api/ways", headers=headers))[1]["switches"]
    assert await server.refusal("POST", "/api/lan", headers=headers) == FORBIDDEN


async def test_a_proxy_that_adds_no_header_still_shows_by_speaking_http_1_0(server):
    async with aiohttp.ClientSession(version=aiohttp.HttpVersion10) as old:
        assert (await old.post(f"{server.url}/api/lan")).status == 403


async def test_the_log_says_once_what_a_proxy_lacks(server, caplog):
    async with proxy(server.port, "192.0.2.1") as base:
        for _ in range(2):
            assert await server.refusal("GET", "/", base=base) == FORBIDDEN
            assert (await server.http.post(f"{server.url}/api/no-socket")).status == 204
    unknown_name, no_sockets = caplog.messages
    assert "--public-url" in unknown_name and "must pass WebSockets on" in no_sockets
    caplog.clear()


@pytest.mark.parametrize("settings", [{"behind_proxy": True}, {"public_url": PUBLIC}])
async def test_a_public_server_has_no_button(start_server, settings):
    server = await start_server(**settings)
    assert await server.refusal("POST", "/api/lan") == FORBIDDEN


async def test_with_no_network_the_button_and_the_flag_say_so(start_server):
    server = await start_server(find_networks=list)
    assert await server.refusal("POST", "/api/lan") == (409, "no_network")
    with pytest.raises(CannotListen, match="no network"):
        await start_server(lan=True, find_networks=list)


@pytest.mark.parametrize(
    "settings", [{"public_url": PUBLIC}, {"behind_proxy": True}, {"public_url": PUBLIC, "behind_proxy": True}]
)
async def test_a_table_is_made_and_joined_through_a_proxy(start_server, settings):
    server = await start_server(**settings)
    async with proxy(server.port, "192.0.2.1") as base:
        _, link = await server.ask("POST", "/api/tables", base=base, json={}, headers={"Origin": PUBLIC})
        ada = await server.join(link["id"], base=base, headers={"Origin": PUBLIC})
        assert link["url"] == ada.table["url"] == f"{PUBLIC}/t/{link['id']}"
        foreign = {"Origin": "https://elsewhere.example"}
        assert await server.refusal("POST", "/api/tables", base=base, json={}, headers=foreign) == FORBIDDEN
        await ada.drop()


@pytest.mark.parametrize(("behind_proxy", "statuses"), [(True, [201, 429, 201]), (False, [201, 429, 429])])
async def test_only_the_proxys_own_word_counts_and_only_when_it_is_trusted(
    start_server, behind_proxy, statuses
):
    server = await start_server(
        public_url=PUBLIC, behind_proxy=behind_proxy, limits={"tables_per_address": 1}
    )
    async with proxy(server.port, "192.0.2.1") as first, proxy(server.port, "192.0.2.2") as second:
        answers = [
            await server.ask(
                "POST", "/api/tables", base=base, json={}, headers={"X-Forwarded-For": f"198.51.100.{n}"}
            )
            for n, base in enumerate([first, first, second])
        ]
    assert [status for status, _ in answers] == statuses


async def test_without_the_flag_forwarded_scheme_and_host_are_ignored(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}
    assert (await server.ask("GET", "/api/ways", headers=headers))[1]["url"] == server.url


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("HTTPS://Cards.Example:443/", PUBLIC),
        ("https://cards.example/Games/spit/", f"{PUBLIC}/Games/spit"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://kártya.example", "https://xn--krtya-xqa.example"),
    ],
)
def test_a_public_url_is_written_as_a_browser_writes_its_origin(typed, site):
    assert parse_public_url(typed) == site

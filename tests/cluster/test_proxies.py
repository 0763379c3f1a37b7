"""One server behind each recipe in deploy/: `make test-cluster`."""

import asyncio
import os
import signal
import ssl
from base64 import b64encode
from contextlib import AsyncExitStack
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from deploy.cluster import HAProxy, free_port, make_certificate
from spit.storage.database import locate
from tests.support import proxies
from tests.support.live_server import LiveServer
from tests.support.visitor import key_of

PASSWORD = {"Authorization": "Basic " + b64encode(f"{proxies.USER}:{proxies.PASSWORD}".encode()).decode()}
UNDER_A_PATH = {"location / {\n": "location /spit/ {\n"}
PORT_DROPPED = {"Host $http_host": "Host $host"}


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def behind(stack, tmp_path):
    """Starts a server and a proxy. `path` is that of --public-url, or None to go without that flag."""

    async def start(proxy, path="", changes=None):
        port = free_port()
        origin = f"https://127.0.0.1:{port}"
        server = await LiveServer(stack).open(
            database=locate(tmp_path), behind_proxy=True, public_url=None if path is None else origin + path
        )
        certificate, _, redirect_port = stack.enter_context(proxy(tmp_path, port, server.port, changes))
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
        headers, jar = {"Origin": origin, **PASSWORD}, aiohttp.CookieJar(unsafe=True)
        session = aiohttp.ClientSession(connector=connector, headers=headers, cookie_jar=jar)
        server.http, server.url = await stack.enter_async_context(session), origin + (path or "")
        server.redirect_port = redirect_port
        return server

    return start


async def status_of(http, url, **arguments):
    async with http.get(url, allow_redirects=False, **arguments) as answer:
        return answer.status, answer.headers.get("Location")


@pytest.mark.parametrize(
    ("proxy", "path", "changes"),
    [
        pytest.param(proxies.caddy, "", None, id="Caddy"),
        pytest.param(proxies.nginx, "", None, id="nginx"),
        pytest.param(proxies.nginx, None, None, id="nginx without --public-url"),
        pytest.param(proxies.nginx, "/spit", UNDER_A_PATH, id="nginx under a path"),
        pytest.param(proxies.nginx, "", PORT_DROPPED, id="nginx with $host"),
    ],
)
async def test_friends_play_and_see_their_games_behind_a_password(behind, caplog, proxy, path, changes):
    server = await behind(proxy, path, changes)
    _, link = await server.ask("POST", "/api/tables", json={"opponent": "friend"})
    assert link["url"] == f"{server.url}/t/{link['id']}"
    ada = await server.join(link["id"], "Ada", player=key_of("Ada"))
    ben = await server.join(link["id"], "Ben", headers={"X-Forwarded-For": "192.0.2.1"})
    assert set(server.app.gate.sockets.values()) == {"127.0.0.1"}
    for player in (ada, ben):
        await player.move("spit")
    await server.wait(5000)
    assert await ben.say("resign", seat=1) is None
    _, games = await server.ask("GET", "/api/me/games", headers={"Spit-Key": key_of("Ada")})
    assert [game["id"] for game in games["games"]] == [ada.table["result"]["game"]]
    assert await server.refusal("POST", "/api/replay", data=b" " * 2**21 + b"?") == (400, "record_not_json")
    # The cookie's folder is found by a redirect, which has to work under a path too.
    remembered = {"players": [{"key": key_of("Ada"), "name": "Ada", "face": ""}]}
    await server.http.put(f"{server.url}/api/browser/players", json=remembered)
    assert await server.ask("GET", "/api/browser/players") == (200, remembered)
    assert (await status_of(server.http, f"{server.url}/metrics"))[0] == 403
    assert (await status_of(server.http, link["url"], headers={"Authorization": ""}))[0] == 401
    assert not [record for record in caplog.records if record.name == "spit"]


async def test_nginx_redirects_plain_http_and_a_path_without_its_slash(behind):
    server = await behind(proxies.nginx, "/spit", UNDER_A_PATH)
    assert await status_of(server.http, server.url) == (301, f"{server.url}/")
    plain = f"http://[::1]:{server.redirect_port}/spit/t/x"
    moved = await status_of(server.http, plain, headers={"Host": "cards.example.org"})
    assert moved == (301, "https://cards.example.org/spit/t/x")


@pytest.mark.parametrize(
    ("path", "changes", "advice"),
    [
        (None, PORT_DROPPED, "$host drops the port"),
        ("", {"proxy_set_header Upgrade $http_upgrade;": ""}, "must pass WebSockets on"),
        (
            "/spit",
            {**UNDER_A_PATH, "/;\n        proxy_http": ";\n        proxy_http"},
            "end proxy_pass with a slash",
        ),
    ],
)
async def test_a_usual_mistake_gets_one_line_that_says_what_to_change(behind, caplog, path, changes, advice):
    server = await behind(proxies.nginx, path, changes)
    for _ in range(2):
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await server.connect(server.table())
    [line] = [record.getMessage() for record in caplog.records if record.name == "spit"]
    assert advice in line and "\n" not in line


@pytest.fixture
async def haproxy(stack, tmp_path):
    server = await LiveServer(stack).open(database=locate(tmp_path), behind_proxy=True)
    proxy = HAProxy(tmp_path, [SimpleNamespace(port=server.port)] * 2)
    stack.callback(proxy.stop)
    await asyncio.to_thread(proxy.start)
    return proxy, server.http


async def test_haproxy_is_not_root_has_ipv6_and_sends_port_80_to_https_or_to_certbot(haproxy, stack):
    proxy, http = haproxy
    worker = next(line for line in proxy.ask("show info").splitlines() if line.startswith("Pid:")).split()[1]
    assert Path(f"/proc/{worker}/status").read_text().partition("Uid:")[2].split()[1] != "0"
    trusting = ssl.create_default_context(cafile=proxy.certificate)
    assert await status_of(http, proxy.tls_url.replace("127.0.0.1", "[::1]"), ssl=trusting) == (200, None)
    for url in (proxy.redirect_url, proxy.redirect_url.replace("127.0.0.1", "[::1]")):
        moved = await status_of(http, f"{url}/t/x", headers={"Host": "cards.example.org"})
        assert moved == (301, "https://cards.example.org/t/x")

    async def certbot(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()

    stack.callback((await asyncio.start_server(certbot, "127.0.0.1", proxy.certbot_port)).close)
    assert await status_of(http, f"{proxy.redirect_url}/.well-known/acme-challenge/x") == (204, None)


async def test_haproxy_takes_up_a_renewed_certificate_when_it_is_reloaded(haproxy, tmp_path):
    proxy, http = haproxy
    renewed = ssl.create_default_context(cafile=make_certificate(tmp_path)[0])
    with pytest.raises(aiohttp.ClientConnectorCertificateError):
        await status_of(http, proxy.tls_url, ssl=renewed)
    # This is the signal that `systemctl reload haproxy` sends.
    os.kill(proxy.process.pid, signal.SIGUSR2)
    async with asyncio.timeout(30):
        while True:
            try:
                assert await status_of(http, proxy.tls_url, ssl=renewed) == (200, None)
                break
            except aiohttp.ClientConnectionError:
                await asyncio.sleep(0.05)

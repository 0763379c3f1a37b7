"""What each recipe in deploy/ logs, and how many sockets it holds: `make test-cluster`."""

import asyncio
import re
import resource
import ssl
from base64 import b64encode
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest

from deploy.cluster import free_port
from spit.server.settings import Limits
from spit.storage.database import locate
from tests.support import proxies
from tests.support.live_server import LiveServer

VISITOR, SECRET = "127.0.0.77", "s3cr3t"
RECIPES = pytest.mark.parametrize("recipe", [proxies.caddy, proxies.nginx, proxies.haproxy])


def logs_in(folder):
    return "".join(file.read_text(errors="replace") for file in (folder / "logs").iterdir())


def login(password):
    return "Basic " + b64encode(f"{proxies.USER}:{password}".encode()).decode()


def request(path=f"/t/{SECRET}", host="127.0.0.1", password=proxies.PASSWORD, more=""):
    return (
        f"GET {path} HTTP/1.1\r\nHost: {host}\r\nAuthorization: {login(password)}\r\nSpit-Key: {SECRET}\r\n"
        f"Cookie: a={SECRET}\r\nReferer: https://{host}/t/{SECRET}\r\n{more}\r\n"
    )


REQUESTS = [
    request(),
    request(more="Connection: Upgrade\r\nUpgrade: websocket\r\n"),
    request(more="Transfer-Encoding: chunked\r\n") + "nonsense\r\n",
    request(more=f"Long: {SECRET * 5000}\r\n"),
    request(more="no colon\r\n"),
    request(password="wrong"),
    request(host="cards.example.org"),
    request(host="another.example.org"),
    request("/metrics"),
    request(f"/t/{SECRET}/%zz"),
    request(f"/t/{SECRET}{'x' * 300}", host="another.example.org"),
    request(f"/.well-known/acme-challenge/{SECRET}", host="cards.example.org"),
    request(f"/.well-known/acme-challenge/{SECRET}"),
    f"nonsense /t/{SECRET}\r\n\r\n",
]


async def send(port, text, tls=None, until=None):
    """Returns the answer's first bytes, or hangs up without them once `until` has come."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls, local_addr=(VISITOR, 0))
    try:
        writer.write(text.encode())
        with suppress(OSError):
            return await asyncio.wait_for(until or reader.read(12), 60)
    finally:
        writer.transport.abort()


class Backend:
    """A server that is well, or frozen, or that dies before or during its answer."""

    def __init__(self):
        self.answer, self.asked = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", asyncio.Event()
        self._well = self.answer

    async def serve(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            if SECRET.encode() not in await reader.readuntil(b"\r\n\r\n"):
                writer.write(self._well)
            elif self.answer is None:
                self.asked.set()
                await reader.read()
            else:
                writer.write(self.answer)
        writer.close()


@RECIPES
async def test_no_log_has_a_key_a_cookie_a_link_or_an_address(tmp_path, recipe):
    backend, server_port = Backend(), free_port()
    listener = await asyncio.start_server(backend.serve, "127.0.0.1", server_port)
    async with AsyncExitStack() as stack:
        stack.callback(listener.close)
        proxy = await asyncio.to_thread(stack.enter_context, recipe(tmp_path, free_port(), server_port))
        tls = ssl.create_default_context(cafile=proxy.certificate)
        assert await send(proxy.port, request(), tls) == b"HTTP/1.1 200"
        for text in REQUESTS:
            await send(proxy.port, text, tls)
            await send(proxy.port, text)
            await send(proxy.redirect_port, text)
        with pytest.raises(ssl.SSLCertVerificationError):
            await send(proxy.port, "", ssl.create_default_context())
        for backend.answer in (b"", b"nonsense\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"):
            await send(proxy.port, request(), tls)
        backend.answer = None
        await send(proxy.port, request(), tls, until=backend.asked.wait())
        listener.close()
        assert await send(proxy.port, request(), tls) in (b"HTTP/1.1 502", b"HTTP/1.1 503")
    assert [line[:300] for line in logs_in(tmp_path).splitlines() if SECRET in line or VISITOR in line] == []


def test_nginx_still_logs_a_missing_certificate(tmp_path):
    gone = proxies.nginx(tmp_path, free_port(), 1, {"spit.pem.key": "spit.gone"})
    with pytest.raises(RuntimeError, match="did not start"), gone:
        pass
    assert "spit.gone" in logs_in(tmp_path)


async def test_caddy_still_logs_that_it_gets_no_certificate_but_not_who_asks_for_a_challenge(tmp_path):
    issuer = f"issuer acme {{\ndir https://127.0.0.1:{free_port()}/\n}}"
    second = {"\nhttps://": f"\ncards.example.org:{free_port()} {{\ntls {{\n{issuer}\n}}\n}}\nhttps://"}
    with proxies.caddy(tmp_path, free_port(), 1, second) as proxy:
        await send(proxy.redirect_port, request("/.well-known/acme-challenge/x", "cards.example.org"))
        async with asyncio.timeout(60):
            while "could not get certificate" not in logs_in(tmp_path):
                await asyncio.sleep(0.05)
    assert "HTTP challenge" in logs_in(tmp_path) and VISITOR not in logs_in(tmp_path)


@RECIPES
async def test_sockets_are_held_past_the_defaults_for_connections_and_files(tmp_path, recipe):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    async with AsyncExitStack() as stack, asyncio.timeout(200):
        resource.setrlimit(resource.RLIMIT_NOFILE, (proxies.MOST_FILES, hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        server = await LiveServer(stack).open(
            database=locate(tmp_path), behind_proxy=True, limit_addresses=False
        )
        proxy = await asyncio.to_thread(stack.enter_context, recipe(tmp_path, free_port(), server.port))
        connector = aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context(cafile=proxy.certificate))
        session = aiohttp.ClientSession(
            connector=connector, headers={"Authorization": login(proxies.PASSWORD)}
        )
        http, table = await stack.enter_async_context(session), server.table()
        url, sockets = f"https://127.0.0.1:{proxy.port}/t/{table}/ws", []
        # Caddy checks a password slowly, until it has it in its cache.
        await http.head(url)
        for _ in range(12):
            sockets += await asyncio.gather(*(http.ws_connect(url) for _ in range(50)))
            # The server's clock stands still, so no ping of its own keeps a proxy from calling these idle.
            await asyncio.gather(*(socket.pong() for socket in sockets))
        assert len(server.app.gate.sockets) == 600


def test_the_recipes_own_limits_leave_room_for_all_of_a_servers_sockets():
    """Each socket takes two of nginx's connections, and the cluster's recipe has two nodes."""
    text = "".join((proxies.RECIPES / name).read_text() for name in ("nginx.sed", "haproxy.env"))
    limits = re.findall(r"(?:worker_connections |worker_rlimit_nofile |SPIT_MAX_SOCKETS=)(\d+)", text)
    assert len(limits) == 3 and min(map(int, limits)) > 2 * Limits.sockets

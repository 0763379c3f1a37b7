"""The listener for the local network, which here is another loopback address."""

import asyncio
import errno
from types import SimpleNamespace

import aiohttp
import pytest

from deploy.cluster import fetch
from spit.server import interfaces
from spit.server.reach.lan import FOLLOW_MS
from tests.support.command import address_of, spit
from tests.support.threaded_server import LAN_ADDRESS

HOUR_MS = 3_600_000


def adapters(monkeypatch, addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", lambda: found)


async def lan_url(server):
    return (await server.ask("GET", "/api/ways"))[1]["lan_url"]


async def followed(server, network):
    """Lets the server look at the network twice, so that the first look is over."""
    looks = network.looks
    while network.looks < looks + 2:
        server.socket_clock.advance(FOLLOW_MS)
        await asyncio.sleep(0.005)
    return await lan_url(server)


class Network:
    def __init__(self):
        self.address, self.looks = LAN_ADDRESS, 0

    def __call__(self):
        self.looks += 1
        return self.address


async def test_a_restart_lets_the_network_in_again_on_the_same_port_and_a_guest_gets_their_seat_back(server):
    await server.ask("POST", "/api/lan")
    url, table = await lan_url(server), server.table(opponent="friend")
    await server.join(table, "Ada")
    tablet = await server.join(table, "Ben", base=url)
    await server.stop()
    server.clock.advance(5 * HOUR_MS)
    await server.start()
    assert (await server.join(table, base=url, token=tablet.token)).seats == [1]
    await server.stop()
    server.clock.advance(7 * HOUR_MS)
    await server.start()
    assert await lan_url(server) is None


async def test_the_switch_shuts_the_network_out_for_good(server):
    await server.ask("POST", "/api/lan")
    url, table = await lan_url(server), server.table(opponent="friend")
    ada, tablet = await server.join(table, "Ada"), await server.join(table, "Ben", base=url)
    assert await server.refusal("DELETE", "/api/lan", base=url, headers={"Host": "192.0.2.1"}) == (
        403,
        "forbidden",
    )
    assert (await server.ask("DELETE", "/api/lan"))[1]["switches"]["lan"] is False
    assert await tablet.closed() == 1006
    await server.settle()
    assert ada.table["url"] == f"{server.url}/t/{table}"
    with pytest.raises(aiohttp.ClientConnectorError):
        await server.ask("GET", "/healthz", base=url)
    await server.restart()
    assert await lan_url(server) is None


@pytest.mark.parametrize("settings", [{"behind_proxy": True}, {"public_url": "https://cards.example"}])
async def test_a_restart_behind_a_proxy_lets_nobody_round_it(server, start_server, settings):
    await server.ask("POST", "/api/lan")
    await server.stop()
    assert (await start_server(**settings)).app.listeners.lan.url is None


@pytest.mark.parametrize("note", [b"", b"{", b'{"address": null, "port": 70000, "seen_ms": 1798027200000}'])
async def test_a_damaged_note_lets_nobody_in(server, tmp_path, note):
    (tmp_path / "data/spit.db.lan").write_bytes(note)
    await server.restart()
    assert await lan_url(server) is None


async def test_it_waits_for_the_wifi_follows_a_new_lease_and_keeps_off_a_vpn(start_server, monkeypatch):
    adapters(monkeypatch, {"WireGuard Tunnel": "127.0.0.4"})
    network = Network()
    server = await start_server(find_lan_address=network)
    await server.ask("POST", "/api/lan")
    network.address = None
    await server.restart()
    assert await lan_url(server) is None
    network.address = "127.0.0.4"
    assert await followed(server, network) is None
    for network.address in (LAN_ADDRESS, "127.0.0.3"):
        url = await followed(server, network)
        assert url == f"http://{network.address}:{server.port}"
        assert await server.ask("GET", "/healthz", base=url) == (200, {"status": "ok"})


async def test_the_computers_local_name_is_offered_and_answered_to(start_server):
    server = await start_server(lan=True, find_local_name=lambda: "kitchen.local")
    _, ways = await server.ask("GET", "/api/ways")
    named = ways["lan_named_url"]
    assert named == f"http://kitchen.local:{server.port}"
    headers = {"Host": named.removeprefix("http://"), "Origin": named}
    tablet = await server.join(server.table(), base=ways["lan_url"], headers=headers)
    assert tablet.table["url"].startswith(named)


@pytest.mark.parametrize(
    ("host_name", "name"),
    [
        ("DESKTOP-4K", "desktop-4k.local"),
        ("pi.fritz.box", "pi.local"),
        ("localhost", None),
        ("Én gépem", None),
    ],
)
def test_the_local_name_comes_from_the_host_name(monkeypatch, host_name, name):
    monkeypatch.setattr(interfaces.sys, "platform", "linux")
    monkeypatch.setattr(interfaces.socket, "gethostname", lambda: host_name)
    assert interfaces.find_local_name.__wrapped__() == name


@pytest.mark.parametrize(
    "vpn",
    [
        "WireGuard Tunnel",
        "TAP-Windows Adapter V9",
        "Wintun Userspace Tunnel",
        "NordLynx Tunnel",
        "OpenVPN Data Channel Offload",
        "Hyper-V Virtual Ethernet Adapter",
        "CloudflareWARP",
        "ppp0",
    ],
)
def test_a_vpn_is_passed_over_by_any_systems_name_for_it(monkeypatch, vpn):
    adapters(monkeypatch, {vpn: "192.168.9.2", "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7"})
    assert interfaces.find_lan_address() == "10.0.0.7"


async def test_a_failed_accept_does_not_end_the_listening(start_server, monkeypatch):
    loop, failures = asyncio.get_running_loop(), [OSError(errno.ECONNABORTED, "the visitor has gone")] * 2
    accept = loop.sock_accept

    async def failing(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing)
    server = await start_server()
    assert await server.ask("GET", "/healthz") == (200, {"status": "ok"})
    assert not failures


def test_after_a_crash_the_terminal_says_that_the_network_is_let_in_again():
    prelude = f"import spit.server.interfaces as it; it.find_lan_address = lambda: {LAN_ADDRESS!r}"
    with spit("serve", "--port", 0, prelude=prelude) as process:
        url = address_of(process)
        fetch(f"{url}/api/lan", b"")
    with spit("serve", "--port", 0, prelude=prelude) as process:
        said = "".join(iter(process.stdout.readline, "Press Ctrl-C to stop.\n"))
    assert "so it is let in again." in said
    assert f"Others can join at {url.replace('127.0.0.1', LAN_ADDRESS)}\n" in said

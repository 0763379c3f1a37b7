"""The listener for the local network, which here is another loopback address."""

import asyncio
import errno
from types import SimpleNamespace

import aiohttp
import pytest

from deploy.cluster import fetch
from spit.cli.addresses import print_addresses
from spit.server import gateway, interfaces
from spit.server.reach.lan import FOLLOW_MS
from tests.support.command import address_of, spit
from tests.support.threaded_server import AT_HOME, HOME, LAN_ADDRESS

HOUR_MS = 3_600_000
CAFE = HOME._replace(router="02:00:00:00:00:02")
UNKNOWN = HOME._replace(router=None)
VPN = interfaces.Network("127.0.0.4", "127.0.0.4/32", None)


def adapters(monkeypatch, addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(interfaces, "find_gateways", list)


async def lan_url(server):
    return (await server.ask("GET", "/api/ways"))[1]["lan_url"]


async def answers(server, address=LAN_ADDRESS):
    try:
        async with aiohttp.request("GET", f"http://{address}:{server.port}/healthz") as answer:
            return answer.ok
    except aiohttp.ClientConnectionError:
        return False


class Laptop:
    def __init__(self, *networks):
        self.networks, self.looks = networks, 0

    def __call__(self):
        self.looks += 1
        return self.networks

    async def join(self, server, *networks):
        """Lets the server look twice, so that the first look is over. Returns the address that it shares."""
        self.networks, looks = networks, self.looks
        async with asyncio.timeout(60):
            while self.looks < looks + 2:
                if not server.app.listeners.lan._changing.locked():
                    server.socket_clock.advance(FOLLOW_MS)
                await asyncio.sleep(0.005)
        return await lan_url(server)


async def opened(start_server, laptop, **settings):
    server = await start_server(find_networks=laptop, **settings)
    if not settings:
        await server.ask("POST", "/api/lan")
    assert await answers(server)
    return server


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


@pytest.mark.parametrize("note", [b"{", b'{"address": "127.0.0.2", "port": 7748, "seen_ms": 1798027200000}'])
async def test_a_note_that_is_damaged_or_from_release_1_1_lets_nobody_in(server, tmp_path, note):
    (tmp_path / "data/spit.db.lan").write_bytes(note)
    await server.restart()
    assert await lan_url(server) is None


@pytest.mark.parametrize("settings", [{}, {"lan": True}, {"lan": True, "host": LAN_ADDRESS}])
async def test_a_cafe_that_gives_the_same_address_is_not_served_until_the_host_says_so(
    start_server, settings, capsys
):
    laptop = Laptop(HOME)
    server = await opened(start_server, laptop, **settings)
    print_addresses(server.settings, server.app.listeners)
    laptop.networks = [CAFE]
    server.socket_clock.stand_still(1000)
    assert not await answers(server)
    assert await laptop.join(server, CAFE) is None
    assert "does not look like the network that you let in" in capsys.readouterr().out
    await server.stop()
    server.clock.advance(24 * HOUR_MS if settings else HOUR_MS)
    await server.start()
    assert not await answers(server)
    assert (await server.ask("GET", "/api/ways"))[1]["switches"]["lan"] is False
    await server.ask("POST", "/api/lan")
    assert await answers(server)


async def test_it_waits_for_the_wifi_follows_a_new_lease_and_a_cable_and_keeps_off_a_vpn(start_server):
    laptop, leased = Laptop(HOME), HOME._replace(address="127.0.0.3")
    server = await opened(start_server, laptop)
    laptop.networks = []
    await server.restart()
    for networks in ([HOME], [], [VPN], [UNKNOWN], [leased, VPN], [CAFE], [HOME], [leased, HOME]):
        url = await laptop.join(server, *networks)
        at_home = {one.address for one in networks if one.router == HOME.router}
        assert {one.address for one in (HOME, leased, VPN) if await answers(server, one.address)} == at_home
        assert url in ([f"http://{address}:{server.port}" for address in at_home] or [None])


@pytest.mark.parametrize("break_in_it", ["drop", "sleep", "restart"])
async def test_a_network_with_no_router_to_know_it_by_is_asked_for_again_after_any_break(
    start_server, break_in_it
):
    laptop = Laptop(UNKNOWN)
    server = await opened(start_server, laptop)
    assert await laptop.join(server, UNKNOWN)
    if break_in_it == "drop":
        await laptop.join(server)
    elif break_in_it == "sleep":
        server.socket_clock.stand_still(60_000)
    else:
        await server.restart()
    assert await laptop.join(server, UNKNOWN) is None


@pytest.mark.parametrize(
    "table",
    [
        "default  link#17  UCSg  utun3\ndefault  10.0.0.138  UGScIg  en0\ndefault  fe80::1%en0  UGcg  en0",
        "    0.0.0.0    0.0.0.0  10.0.0.138  10.0.0.7  35\n  10.0.0.0  255.0.0.0  On-link  10.0.0.7  291",
    ],
)
def test_the_gateway_is_read_on_macos_and_windows(monkeypatch, table):
    monkeypatch.setattr(gateway, "sys", SimpleNamespace(platform="other"))
    monkeypatch.setattr(gateway.subprocess, "check_output", lambda *_, **__: table)
    assert list(map(str, gateway.find_gateways())) == ["10.0.0.138"]


@pytest.mark.parametrize(
    ("addresses", "first"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, ["192.168.1.7"]),
        (
            {"VirtualBox Host-Only": "192.168.56.1", "tun0": "10.8.0.2", "Wi-Fi": "172.20.10.3"},
            ["172.20.10.3"],
        ),
        ({"lo": "127.0.0.1", "en0": "169.254.3.3", "en1": ("fe80::1", 0, 4)}, []),
    ],
)
def test_the_address_at_home_is_picked_from_the_interfaces(monkeypatch, addresses, first):
    adapters(monkeypatch, addresses)
    assert [one.address for one in interfaces.find_networks()[:1]] == first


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
    assert interfaces.find_networks()[0].address == "10.0.0.7"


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
    with spit("serve", "--port", 0, prelude=AT_HOME) as process:
        url = address_of(process)
        fetch(f"{url}/api/lan", b"")
    with spit("serve", "--port", 0, prelude=AT_HOME) as process:
        said = "".join(iter(process.stdout.readline, "Press Ctrl-C to stop.\n"))
    assert "so it is let in again." in said
    assert f"Others can join at {url.replace('127.0.0.1', LAN_ADDRESS)}\n" in said

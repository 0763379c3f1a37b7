"""This computer's networks and its name on them, found without sending anything."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Interface
from typing import NamedTuple

import ifaddr

from spit.server.gateway import find_gateways, router_of

# Containers, virtual machines and VPNs have private addresses too, which no tablet in the house can reach.
# Linux and macOS name an adapter with a short prefix, and Windows with its maker's description.
_VIRTUAL_PREFIXES = (
    "br- bridge cni docker ham ipsec lxc lxd podman ppp tap tun utun vbox veth virbr vmnet wg zt"
)
_VIRTUAL_WORDS = (
    "anyconnect fortinet hamachi mullvad netextender nordlynx proton tailscale tap- tunnel virtual vpn warp "
    "wintun wireguard zerotier"
)
_LABEL = re.compile(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")


class Network(NamedTuple):
    address: str
    """This computer's."""
    subnet: str
    router: str | None
    """Its hardware address, if the system knows that."""

    @property
    def place(self) -> tuple[str, str | None]:
        """What tells one network from another."""
        return self.subnet, self.router


def find_networks() -> list[Network]:
    """The one that others in the house are likeliest to reach comes first."""
    gateways = find_gateways()
    found = [
        (name, own, router_of(own.network, gateways))
        for name, own in _addresses()
        if not (own.ip.is_loopback or own.ip.is_link_local or own.ip.is_unspecified)
    ]
    found.sort(key=lambda one: _doubts(*one))
    return [Network(str(own.ip), str(own.network), router) for _, own, router in found]


@cache
def find_local_name() -> str | None:
    """The name under which the system announces this computer by multicast DNS."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        # There the host name may be one that the router handed out, which is not the one announced.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(
                ["/usr/sbin/scutil", "--get", "LocalHostName"], text=True, timeout=2
            )
    label = name.strip().lower().partition(".")[0]
    return f"{label}.local" if _LABEL.fullmatch(label) and label != "localhost" else None


def _addresses() -> list[tuple[str, IPv4Interface]]:
    return [
        (adapter.nice_name.lower(), IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _is_virtual(adapter: str) -> bool:
    has_word = any(word in adapter for word in _VIRTUAL_WORDS.split())
    return has_word or adapter.startswith(tuple(_VIRTUAL_PREFIXES.split()))


def _doubts(adapter: str, own: IPv4Interface, router: str | None) -> tuple[bool, bool, bool, int]:
    return _is_virtual(adapter), not own.ip.is_private, not router, {192: 0, 10: 1}.get(own.ip.packed[0], 2)

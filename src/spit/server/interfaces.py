"""This computer's address on the local network, read from its interfaces without sending anything."""

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no tablet in the house can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
)


def find_lan_address() -> str | None:
    """The address that others in the house are likeliest to reach, if there is any."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [
        (name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]
    return str(min(usable, key=lambda pair: _doubts(*pair))[1]) if usable else None


def _doubts(adapter: str, ip: IPv4Address) -> tuple[bool, bool, int]:
    is_virtual = adapter.startswith(_VIRTUAL) or "virtual" in adapter or "vpn" in adapter
    return is_virtual, not ip.is_private, {192: 0, 10: 1}.get(ip.packed[0], 2)

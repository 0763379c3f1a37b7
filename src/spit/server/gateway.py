"""The hardware address of a network's router, from the system's own tables. Nothing is sent."""

import re
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

# These tell no router from another: an unanswered entry, and the addresses that VRRP and HSRP hand out.
_NOBODYS_OWN = ("00:00:00:00:00:00", "00:00:5e:00:01:", "00:00:0c:07:ac:", "00:00:0c:9f:f")
# A default route, as netstat writes it on macOS and on Windows, in any language.
_DEFAULT_ROUTE = re.compile(r"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+\.\d+\.\d+\.\d+) ", re.MULTILINE)


def find_gateways() -> list[IPv4Address]:
    """No library without a compiled part knows them on every system."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
            found = [int(gateway, 16) for _, to, gateway, *_ in routes if to == "00000000"]
            return [IPv4Address(number.to_bytes(4, sys.byteorder)) for number in found]
        table = subprocess.check_output(["netstat", "-rn"], encoding="latin-1", timeout=5)
        return [IPv4Address(gateway) for gateway in _DEFAULT_ROUTE.findall(table)]
    return []


def router_of(subnet: IPv4Network, gateways: list[IPv4Address]) -> str | None:
    # Imported here, since most starts never look at the network.
    from getmac.getmac import get_by_method

    for gateway in gateways:
        # `get_mac_address` takes the same argument, but may still send a query.
        if gateway in subnet and (found := get_by_method("ip4", str(gateway), network_request=False)):
            router = ":".join(part.zfill(2) for part in re.split("[:-]", found.lower()))
            return None if router.startswith(_NOBODYS_OWN) else router
    return None

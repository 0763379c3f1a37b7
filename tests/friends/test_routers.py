"""How a server knows its network. It is here because it needs Linux and a network namespace."""

import subprocess
import sys


def test_the_system_tells_two_routers_apart_that_give_the_same_address():
    script = """
        ip link add name wifi up type veth peer name router && ip link set router up
        ip address add 192.168.1.7/24 dev wifi && ip route add default via 192.168.1.1
        for router in 02:00:00:00:00:0a 02:00:00:00:00:0b 00:00:5e:00:01:01; do
            ip neighbour replace 192.168.1.1 lladdr $router dev wifi
            "$0" -c "from spit.server.interfaces import find_networks; print(*find_networks()[0])"
        done"""
    command = ["unshare", "-rn", "sh", "-ec", f"PATH=$PATH:/usr/sbin{script}", sys.executable]
    assert subprocess.check_output(command, text=True, timeout=60).splitlines() == [
        f"192.168.1.7 192.168.1.0/24 {found}" for found in ("02:00:00:00:00:0a", "02:00:00:00:00:0b", None)
    ]

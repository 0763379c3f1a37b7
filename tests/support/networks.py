"""A small internet of network namespaces, with no way out: homes behind NATs, and devices in them."""

import ctypes
import itertools
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# Of a range that is kept for examples. Browsers take it for a public one.
SERVERS = "203.0.113.1"
STUN = f"stun:{SERVERS}:3478"
TURN = f"turn:spit:secret@{SERVERS}:3478"
_CLONE_NEWNET = 0x40000000
# Or a bridge would change its address as cables come and go, and be lost to the others for a while.
_BRIDGE = "up address 02:00:00:00:00:01 type bridge"
# So that looking up a name fails at once.
_NO_DNS = "table ip names { chain out { type filter hook output priority filter; udp dport 53 drop; }; }"
_ROUTER = """table ip router {{
    chain out {{ type nat hook postrouting priority srcnat; oifname wan masquerade {ports}; }}
    chain in {{ type filter hook input priority filter; iifname wan drop; }}
    chain through {{ type filter hook forward priority filter; iifname wan ct state != established drop; }}
}}"""
_numbers = itertools.count()


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
    assert path, f"These tests need {name}. On Debian: sudo apt install coturn firefox-esr iproute2 nftables"
    return path


def _ip(*commands, inside=()):
    subprocess.run([*inside, program("ip"), "-batch", "-"], input="\n".join(commands), text=True, check=True)


@contextmanager
def internet():
    """Moves this thread, and all that it starts, into a new namespace for good. It has STUN and TURN."""
    is_moved = ctypes.CDLL(None).unshare(_CLONE_NEWNET) == 0
    assert is_moved, "These tests make networks: run `make test-site`, or `unshare --map-root-user pytest`."
    _ip(
        "link set lo up",
        f"link add name internet {_BRIDGE}",
        # A bridge with nothing plugged in counts as down.
        "link add name plug up master internet type veth peer name socket",
        "link set socket up",
        f"address add {SERVERS}/24 dev internet",
        # A browser offers the address of its default route. This one leads nowhere.
        "route add default dev internet",
    )
    subprocess.run([program("nft"), _NO_DNS], check=True)
    with _coturn():
        yield


@contextmanager
def _coturn():
    with TemporaryDirectory() as folder:
        options = f"""-n --listening-ip {SERVERS} --relay-ip {SERVERS} --no-tls --no-dtls --no-cli
            --lt-cred-mech --realm spit --user spit:secret --log-file stdout --pidfile pid --userdb users"""
        command = [program("turnserver"), *options.split()]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
        ) as process:
            try:
                while not _is_listening(3478):
                    assert process.poll() is None, "coturn did not start"
                    time.sleep(0.05)
                yield
            finally:
                process.kill()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((SERVERS, port)) == 0


class Namespace:
    """A command that begins with `inside` runs in it."""

    def __init__(self):
        # It lasts while `cat` does, which ends with this process however that ends.
        command = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._holder.stdout.readline()
        self.id = self._holder.pid
        self.inside = ["nsenter", f"--net=/proc/{self.id}/ns/net"]
        self.number = 2 + next(_numbers) % 250
        self.ip("link set lo up")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holder.communicate()

    def ip(self, *commands):
        _ip(*commands, inside=self.inside)


class Home(Namespace):
    """A router. A strict one picks a new port for each destination, so that two allow no direct path."""

    def __init__(self, is_strict=False):
        super().__init__()
        self._cable = f"home{self.id}"
        _ip(f"link add name {self._cable} up master internet type veth peer name wan netns {self.id}")
        self.ip(
            "link set wan up",
            f"address add 203.0.113.{self.number}/24 dev wan",
            f"route add default via {SERVERS}",
            f"link add name lan {_BRIDGE}",
            f"address add 192.168.{self.number}.1/24 dev lan",
        )
        rules = _ROUTER.format(ports="fully-random" * is_strict)
        subprocess.run([*self.inside, program("nft"), rules], check=True)
        subprocess.run([*self.inside, "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"], check=True)

    def set_online(self, is_online):
        """Its devices keep their Wi-Fi, and are told nothing: their packets just vanish."""
        _ip(f"link set {self._cable} {'master internet' if is_online else 'nomaster'}")


class Device(Namespace):
    def __init__(self, home):
        super().__init__()
        self._cable = f"to{self.id}"
        self.ip(f"link add name wifi up type veth peer name {self._cable}")
        self._home = self
        self.move_to(home)

    def move_to(self, home):
        """It gets a new address, and whoever it was talking to hears no more."""
        # It keeps its interface, since Chromium uses mDNS only on those that it found at first.
        self._home.ip(f"link set {self._cable} netns {home.id}")
        self._home = home
        home.ip(f"link set {self._cable} up master lan")
        self.ip(
            "address flush dev wifi",
            f"address add 192.168.{home.number}.{self.number}/24 dev wifi",
            f"route add default via 192.168.{home.number}.1",
        )

    def launcher(self, executable, path: Path):
        """Writes a program that starts `executable` here. Playwright talks to it by pipes."""
        path.write_text(f'#!/bin/sh\nexec {" ".join(self.inside)} "{executable}" "$@"\n')
        path.chmod(0o755)
        return path

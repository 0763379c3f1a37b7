"""A delay for all that a home of the tests' internet sends and gets. It needs no netem."""

import fcntl
import os
import select
import struct
import subprocess
import threading
from collections import deque
from time import time

from tests.support.networks import Home, program

_TUNSETIFF, _TAP_WITH_NO_HEADER = 0x400454CA, 0x1002


def _ip(*commands: str) -> None:
    subprocess.run([program("ip"), "-batch", "-"], input="\n".join(commands), text=True, check=True)


def _tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TAP_WITH_NO_HEADER))
    return tap


class SlowCable:
    """Carries the home's Ethernet frames from one tap device to another, late."""

    def __init__(self, home: Home, round_trip_ms: float) -> None:
        self._delay_s = round_trip_ms / 2000
        self._sizes: list[tuple[float, bool, int]] = []
        self._near, self._far = _tap("near"), _tap("far")
        _ip(
            "link add name slow up type bridge",
            f"link set home{home.id} master slow",
            "link set near up master slow",
            "link set far up master internet",
        )
        self._is_over = False
        self._thread = threading.Thread(target=self._carry)

    def __enter__(self) -> "SlowCable":
        self._thread.start()
        return self

    def __exit__(self, *_) -> None:
        self._is_over = True
        self._thread.join()
        os.close(self._near)
        os.close(self._far)
        _ip("link delete slow")

    def kilobytes(self, since_s: float, until_s: float) -> tuple[float, float]:
        """What went to the home and what came from it, with all headers, between two readings of `time`."""
        sizes = [(is_down, size / 1000) for at_s, is_down, size in self._sizes if since_s <= at_s < until_s]
        return sum(kb for is_down, kb in sizes if is_down), sum(kb for is_down, kb in sizes if not is_down)

    def _carry(self) -> None:
        frames: deque[tuple[float, int, bytes]] = deque()
        while not self._is_over:
            wait_s = max(frames[0][0] - time(), 0) if frames else 0.1
            for tap in select.select([self._near, self._far], [], [], wait_s)[0]:
                frame, is_down = os.read(tap, 2048), tap == self._far
                frames.append((time() + self._delay_s, self._near if is_down else self._far, frame))
                self._sizes.append((time(), is_down, len(frame)))
            while frames and frames[0][0] <= time():
                os.write(*frames.popleft()[1:])

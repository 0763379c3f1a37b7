"""Games between a pocket's own page and a guest on a model of a line, through the real `Pocket`.

The event loop's time is virtual, so the host's own work takes none, and a run repeats exactly.
"""

import asyncio
import json
import random
import selectors
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks.line_models import Line, Wire
from benchmarks.scripted import MOVE_MS, Script, SocketPlayer
from spit.hosting.clock import RealClock
from spit.hosting.connection import CLOSE_NORMALLY
from spit.hosting.settings import HostSettings
from spit.pocket.host import Pocket
from tests.support.threaded_server import open_table

_LONGEST_GAME_S = 24 * 3600


class _SkippingLoop(asyncio.SelectorEventLoop):
    """Where it would wait for a timer, it jumps there."""

    def __init__(self) -> None:
        self._now_s = 0.0
        selector = selectors.SelectSelector()
        selector.select = self._skip
        super().__init__(selector)
        # A float of many hours can't be moved on by a nanosecond.
        self._clock_resolution = 1e-7

    def time(self) -> float:
        return self._now_s

    def _skip(self, seconds: float) -> list:
        self._now_s += seconds
        return []


class _LoopClock(RealClock):
    def now_ms(self) -> float:
        return asyncio.get_running_loop().time() * 1000


class _Device:
    """The far end of a pocket's socket, as the WebSocket that a `SocketPlayer` takes. It answers pings."""

    def __init__(self, open_socket, table_id: str, wire: Wire) -> None:
        self._loop, self._wire = asyncio.get_running_loop(), wire
        self._up, self._down, self._inbox = deque(), deque(), asyncio.Queue()
        self.socket = open_socket(table_id, self._send_down, lambda _: self._inbox.put_nowait(None))

    async def send_json(self, message: dict) -> None:
        self._send_up("m", json.dumps(message))

    async def receive_json(self) -> dict:
        return json.loads(await self._inbox.get())

    async def __aiter__(self):
        while text := await self._inbox.get():
            yield SimpleNamespace(data=text)

    def _send_up(self, *frame: str) -> None:
        self._carry(self._up, frame, self._wire.up, self.socket.receive)

    def _send_down(self, *frame: str) -> None:
        self._carry(self._down, frame, self._wire.down, self._receive)

    def _carry(self, frames: deque, frame: tuple[str, ...], arrival_ms, receive) -> None:
        """The loop keeps no order among timers that are due together, so the frames keep their own."""
        frames.append(frame)
        self._loop.call_at(arrival_ms(self._loop.time() * 1000) / 1000, lambda: receive(*frames.popleft()))

    def _receive(self, kind: str, text: str) -> None:
        if kind == "p":
            self._send_up(kind, text)
        elif kind == "m":
            self._inbox.put_nowait(text)


async def _play(pocket: Pocket, game: str, number: int, line: Line) -> tuple[bool, int]:
    table_id = open_table(pocket, seed=number, opponent="friend", rules={"game": game})
    rng, host_seat = random.Random(number), number % 2
    ends = [(pocket.open_socket, Line(round_trip_ms=0)), (pocket.open_guest_socket, line)]
    devices = [_Device(opener, table_id, Wire(one, rng)) for opener, one in ends[:: -1 if host_seat else 1]]
    async with asyncio.timeout(_LONGEST_GAME_S), asyncio.TaskGroup() as group:
        for seat, device in enumerate(devices):
            player = SocketPlayer(device, Script(MOVE_MS[game], 2 * number + seat))
            await player.join()
            playing = group.create_task(player.play())
    for device in devices:
        device.socket.close(CLOSE_NORMALLY)
    return playing.result() == host_seat, player.rtt_ms[1 - host_seat]


def play_games(game: str, numbers: range, line: Line, *, is_evened: bool) -> list[tuple[bool, int]]:
    """For each game: whether the host won, and the guest's latency as the pocket last measured it."""

    def settings(**own) -> HostSettings:
        clocks = dict.fromkeys(("clock", "socket_clock", "write_clock"), _LoopClock())
        # A write takes no virtual time, so one for each move would only make the run longer.
        return HostSettings(**own | clocks | {"even_lines": is_evened, "batch_ms": 60_000})

    async def play_all(file: Path) -> list[tuple[bool, int]]:
        with patch("spit.pocket.host.HostSettings", settings):
            pocket = Pocket(str(file), lambda: asyncio.sleep(0))
        return [await _play(pocket, game, number, line) for number in numbers]

    with TemporaryDirectory() as folder, asyncio.Runner(loop_factory=_SkippingLoop) as runner:
        return runner.run(play_all(Path(folder, "spit.db")))

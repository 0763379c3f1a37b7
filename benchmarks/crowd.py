"""Thousands of scripted players, cheap enough that the server, and not they, runs out of CPU first."""

import asyncio
import itertools
import random
from dataclasses import dataclass, field
from time import perf_counter

import aiohttp
import msgspec
from aiohttp import WSMsgType

from spit import Move
from spit.bots.baseline import makes_progress


@dataclass
class Tally:
    moves: int = 0
    states: int = 0
    state_bytes: int = 0
    games: int = 0
    answers_ms: list[float] = field(default_factory=list)


class _Heard(msgspec.Struct):
    type: str
    ack: int | None = None
    legal: tuple[list[str], list[str]] = ([], [])
    view: msgspec.Raw = msgspec.Raw()
    result: dict | None = None
    seats: list[int] = []
    rtt_ms: list[int] = []
    error: str = ""


_decode = msgspec.json.Decoder(_Heard).decode


@dataclass
class Crowd:
    http: aiohttp.ClientSession
    url: str
    games: tuple[str, ...] = ()
    thinking_ms: int = 0
    far_ms: int = 0
    """How late seat 1 answers pings, so that seat 0's moves are held."""
    come_and_go: bool = False
    tally: Tally = field(default_factory=Tally)

    async def keep_playing(self, number: int) -> None:
        """One table of real games."""
        body = {"opponent": "friend", "rules": {"game": self.games[number % len(self.games)]}}
        while True:
            async with self.http.post(f"{self.url}/api/tables", json=body, raise_for_status=True) as made:
                url = f"{self.url}/t/{(await made.json())['id']}/ws"
            await asyncio.gather(*(self._sit(url, f"{number:020}-{side}") for side in "ab"))

    async def keep_sending(self, number: int, moves_a_second: float) -> None:
        """One table at the bare relay."""
        await asyncio.gather(*(self._send(f"{self.url}/t/{number}/ws", moves_a_second) for _ in "ab"))

    async def _sit(self, url: str, key: str) -> None:
        async with self.http.ws_connect(url, autoping=False, decode_text=False) as socket:
            await socket.send_json({"type": "join", "name": key[-6:], "player": key})
            await _Player(self, socket).play()

    async def _send(self, url: str, moves_a_second: float) -> None:
        async def read() -> None:
            async for frame in socket:
                if frame.data[:1] == b"1":
                    self.tally.moves += 1

        async with self.http.ws_connect(url, decode_text=False) as socket, asyncio.TaskGroup() as group:
            group.create_task(read())
            due_s = perf_counter()
            while True:
                due_s += random.uniform(0.5, 1.5) / moves_a_second
                await asyncio.sleep(due_s - perf_counter())
                await socket.send_frame(
                    b'{"type":"move","id":123,"seat":0,"move":"play 3 1"}', WSMsgType.TEXT
                )


class _Player:
    def __init__(self, crowd: Crowd, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._crowd, self._socket = crowd, socket
        self._seat = self._hold_ms = 0
        self._ids = itertools.count(1)
        self._state: _Heard | None = None
        self._unanswered: int | None = None
        self._sent_s = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._has_asked_again = False

    async def play(self) -> None:
        crowd, loop = self._crowd, asyncio.get_running_loop()
        try:
            while True:
                kind, data, _ = await self._socket.receive()
                if kind is WSMsgType.PING:
                    if self._seat and crowd.far_ms:
                        loop.call_later(crowd.far_ms / 1000, self._send, data, WSMsgType.PONG)
                    else:
                        self._send(data, WSMsgType.PONG)
                elif kind is not WSMsgType.TEXT:
                    raise RuntimeError(f"the socket ended in mid-game: {kind!r} {data!r}")
                elif (heard := _decode(data)).type == "state":
                    self._see(heard, len(data))
                elif self._hear(heard):
                    return
        finally:
            if self._timer:
                self._timer.cancel()

    def _hear(self, heard: _Heard) -> bool:
        """Whether it is time to leave."""
        if heard.type == "error":
            raise RuntimeError(heard.error)
        if heard.type == "welcome":
            [self._seat] = heard.seats
        elif heard.type == "pulse" and self._crowd.far_ms:
            self._hold_ms = max(heard.rtt_ms[1 - self._seat] - heard.rtt_ms[self._seat], 0)
        elif heard.type == "table":
            if heard.result and not self._has_asked_again:
                self._crowd.tally.games += self._seat
                if self._crowd.come_and_go:
                    return True
                self._send(b'{"type":"rematch"}')
            self._has_asked_again = bool(heard.result)
        return False

    def _see(self, state: _Heard, size: int) -> None:
        tally = self._crowd.tally
        tally.states += 1
        tally.state_bytes += size
        self._state = state
        if state.ack is not None:
            self._unanswered = None
            tally.moves += 1
            tally.answers_ms.append((perf_counter() - self._sent_s) * 1000 - self._hold_ms)
        if not (self._timer or self._unanswered) and state.legal[self._seat]:
            thinking_s = random.uniform(0.5, 1.5) * self._crowd.thinking_ms / 1000
            self._timer = asyncio.get_running_loop().call_later(thinking_s, self._move)

    def _move(self) -> None:
        self._timer = None
        # The moves that make progress come first, and slapping at random would make Spit endless.
        move = next(iter(self._state.legal[self._seat]), "")
        if move.startswith(("shift", "slap")):
            view = msgspec.json.decode(self._state.view)
            if move.startswith("slap"):
                move = f"slap {int(len(view['centre'][1]) < len(view['centre'][0]))}"
            elif not makes_progress(view, self._seat, Move.parse(move)):
                return
        if move:
            self._unanswered, self._sent_s = next(self._ids), perf_counter()
            message = {"type": "move", "id": self._unanswered, "seat": self._seat, "move": move}
            self._send(msgspec.json.encode(message))

    def _send(self, data: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if self._socket.closed:
            return
        # A send waits only for a peer that has stopped reading, so one step finishes it, with no task.
        for _ in self._socket.send_frame(data, kind).__await__():
            raise RuntimeError("the server has stopped reading")

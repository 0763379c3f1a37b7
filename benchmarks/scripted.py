"""A scripted player who behaves the same over a socket as on the virtual clock."""

import asyncio
import itertools
import random

import aiohttp
import msgspec

from spit import Move
from spit.bots import Random
from spit.match.bot_seat import POINT_OF_NO_RETURN_MS

_SPREAD = 0.3


class Script:
    """Any move that makes progress, after a time that is log-normal around `move_ms`."""

    def __init__(self, move_ms: float, seed: int) -> None:
        self._move_ms = move_ms
        self._strategy = Random(seed)
        self._rng = random.Random(f"reflexes {seed}")

    def plan(self, view, seat, legal) -> tuple[Move | None, float]:
        delay_ms = self._move_ms * self._rng.lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
        return self._strategy.choose(view, seat, legal), delay_ms


class SocketPlayer:
    """Sends only moves from `legal`, one at a time, and never stops reading, so that pongs go out at once."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, script: Script) -> None:
        self.seat = -1
        self.rtt_ms = [0, 0]
        self._socket = socket
        self._script = script
        self._ids = itertools.count(1)
        self._unanswered: int | None = None
        self._move: Move | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due_s = 0.0

    async def join(self) -> None:
        await self._socket.send_json({"type": "join"})
        [self.seat] = (await self._socket.receive_json())["seats"]

    async def play(self) -> int:
        """Play to the end, and return the winner's seat."""
        try:
            async for frame in self._socket:
                message = msgspec.json.decode(frame.data)
                if message["type"] == "error":
                    raise RuntimeError(message["error"])
                if message["type"] == "pulse":
                    self.rtt_ms = message["rtt_ms"]
                elif message["type"] == "state":
                    if message["view"]["winner"] is not None:
                        return message["view"]["winner"]
                    self._look(message)
            raise RuntimeError("the socket closed in mid-game")
        finally:
            self._forget()

    def _look(self, state: dict) -> None:
        if self._unanswered not in (None, state["ack"]):
            return
        self._unanswered = None
        loop = asyncio.get_running_loop()
        legal = [Move.parse(text) for text in state["legal"][self.seat]]
        if self._move and (
            self._move in legal or (self._due_s - loop.time()) * 1000 <= POINT_OF_NO_RETURN_MS
        ):
            return
        self._forget()
        if legal:
            self._move, delay_ms = self._script.plan(state["view"], self.seat, legal)
            if self._move:
                self._due_s = loop.time() + delay_ms / 1000
                self._timer = loop.call_at(self._due_s, self._let_go)

    def _let_go(self) -> None:
        self._unanswered = next(self._ids)
        message = {"type": "move", "id": self._unanswered, "seat": self.seat, "move": str(self._move)}
        self._sending = asyncio.ensure_future(self._socket.send_json(message))
        self._forget()

    def _forget(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._move = self._timer = None

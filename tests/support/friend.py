"""The other player in a browser test: a socket that does only what it is told."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager

import aiohttp

from tests.support.background import Background
from tests.support.waiting import until


class Friend(Background):
    def __init__(self, url, name="Bo", **join):
        self._url = url
        self._join = {"type": "join", "name": name, **join}
        self._ids = itertools.count(1)
        self._phase = None

    @asynccontextmanager
    async def serving(self):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{self._url}/ws") as self._socket:
            await self._socket.send_json(self._join)
            self._hear(await self._socket.receive_json(timeout=30))
            reading = asyncio.create_task(self._read())
            yield
            reading.cancel()

    async def _read(self):
        # Pings are answered only while the socket is read.
        async for frame in self._socket:
            self._hear(frame.json())

    def _hear(self, message):
        if message["type"] == "welcome":
            [self.seat] = message["seats"] or [None]
        elif message["type"] == "table":
            self._phase = message["phase"]

    def send(self, kind, **fields):
        self._wait_for(self._socket.send_json({"type": kind, **fields}))

    def move(self, move):
        self.send("move", id=next(self._ids), seat=self.seat, move=move)

    def resign(self):
        """Once the game is under way."""
        until(lambda: self._phase == "playing", lambda: time.sleep(0.01))
        self.send("resign", seat=self.seat)
        until(lambda: self._phase == "finished", lambda: time.sleep(0.01))

    def leave(self):
        self._wait_for(self._socket.close())

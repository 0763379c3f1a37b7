"""The real server on virtual clocks, and clients on real sockets, for asynchronous tests."""

import asyncio
import itertools
import json
from contextlib import AsyncExitStack, suppress

import aiohttp
from aiohttp import WSMsgType

from spit.hosting.batch_writer import HURRY, RETRY_MS
from spit.server.app import running
from spit.server.settings import Limits, Settings
from tests.support.clock import HastyClock, VirtualClock
from tests.support.messages import Inbox, checked
from tests.support.threaded_server import open_table, settings_for_tests

_SYNC = b"sync"


class Client(Inbox):
    """A socket that keeps all that it is sent, and answers pings `rtt_ms` later on the line's clock."""

    def __init__(self, server, socket, rtt_ms):
        super().__init__()
        self.socket = socket
        self.rtt_ms = rtt_ms
        self.close_code = None
        self._server = server
        self._pings = []
        self._ids = itertools.count(1)

    async def say(self, kind, **fields):
        """Send a message, wait for all that follows from it, and return the code of its error, if any."""
        return await self.say_text(json.dumps({"type": kind, **fields}))

    async def say_text(self, text):
        before = len(self.heard)
        await self.socket.send_str(text)
        await self.sync()
        await self._server.settle()
        return next((message["code"] for message in self.heard[before:] if message["type"] == "error"), None)

    async def move(self, move, seat=None, **fields):
        seat = self.seats[0] if seat is None else seat
        return await self.say("move", **{"id": next(self._ids), "seat": seat, "move": move, **fields})

    async def drop(self):
        await self.socket.close()
        self.close_code = self.socket.close_code
        await self._server.settle()

    async def closed(self):
        """Read until the server closes the socket, and return its code."""
        async with asyncio.timeout(30):
            while self.close_code is None:
                await self.sync()
        return self.close_code

    async def sync(self):
        """Read all that the server has sent so far: it answers a ping only after what came before."""
        if self.close_code is not None:
            return
        with suppress(ConnectionError):
            await self.socket.ping(_SYNC)
        while True:
            kind, data, _ = await self.socket.receive(timeout=30)
            if kind is WSMsgType.TEXT:
                self.heard.append(checked(data))
            elif kind is WSMsgType.PING:
                self._pings.append((self._server.socket_clock.now_ms(), data))
            elif kind is not WSMsgType.PONG:
                self.close_code = data if kind is WSMsgType.CLOSE else aiohttp.WSCloseCode.ABNORMAL_CLOSURE
                return
            elif data == _SYNC:
                return

    async def answer_pings(self):
        now_ms = self._server.socket_clock.now_ms()
        while self._pings and self._pings[0][0] + self.rtt_ms <= now_ms and self.close_code is None:
            await self.socket.pong(self._pings.pop(0)[1])
            await self.sync()


class LiveServer:
    """The clocks stand still until a test moves them: `wait` for the tables', `listen` for the sockets'.

    Writes gather in batches as they do for users. A batch is written as time passes, when the server waits
    for it, as for a result, and at `stored`.
    """

    def __init__(self, stack: AsyncExitStack):
        self.clock = VirtualClock()
        self.socket_clock = VirtualClock()
        self.write_clock = HastyClock(Settings.batch_ms / HURRY)
        self.clients = []
        self._stack = stack

    async def open(self, limits=None, **settings):
        # A stopped clock never gives an allowance back, and `sync` spends some too.
        self.limits = Limits(**{"messages_at_once": 10**6, **(limits or {})})
        self.settings = settings_for_tests(
            clock=self.clock,
            socket_clock=self.socket_clock,
            write_clock=self.write_clock,
            limits=self.limits,
            **settings,
        )
        self._running = await self._stack.enter_async_context(AsyncExitStack())
        await self.start()
        self.http = await self._stack.enter_async_context(aiohttp.ClientSession())
        return self

    async def start(self):
        self.app = await self._running.enter_async_context(running(self.settings))
        self.url, self.port = self.app.listeners.url, self.app.listeners.port

    async def stop(self):
        """Stop cleanly, as on SIGTERM."""
        stopping = asyncio.create_task(self._running.aclose())
        async with asyncio.timeout(30):
            while not stopping.done():
                for client in self.clients:
                    await client.sync()
                await asyncio.sleep(0)
        await stopping

    async def restart(self):
        await self.stop()
        await self.start()

    def table(self, position=None, seed=1, **body):
        return open_table(self.app, position, seed, **body)

    async def ask(self, method, path, base=None, **arguments):
        """The status and the JSON body of an answer."""
        async with self.http.request(method, (base or self.url) + path, **arguments) as response:
            return response.status, await response.json()

    async def refusal(self, method, path, **arguments):
        status, body = await self.ask(method, path, **arguments)
        return status, body.get("code")

    async def connect(self, table, rtt_ms=0, base=None, path=None, **arguments):
        url = (base or self.url) + (path or f"/t/{table}/ws")
        socket = await self.http.ws_connect(url, autoping=False, **arguments)
        self._stack.push_async_callback(socket.close)
        self.clients.append(Client(self, socket, rtt_ms))
        await self.clients[-1].sync()
        return self.clients[-1]

    async def join(self, table, name="", rtt_ms=0, base=None, headers=None, **fields):
        client = await self.connect(table, rtt_ms, base, headers=headers)
        if client.close_code is None:
            await client.say("join", name=name, **fields)
        return client

    async def friends(self, position=None, rtts_ms=(0, 0), **body):
        """A table, and Ada and Ben in its seats."""
        table = self.table(position, opponent="friend", **body)
        return table, await self.join(table, "Ada", rtts_ms[0]), await self.join(table, "Ben", rtts_ms[1])

    async def settle(self):
        await self._writes_that_are_due()
        for client in self.clients:
            await client.sync()

    async def stored(self):
        """Let time pass for the writer alone, until it has stored all or is in trouble."""
        writer = self.app.lobby.writer
        async with asyncio.timeout(30):
            while not writer.is_idle and not writer.trouble:
                await self._let_the_writer_wait(self.settings.batch_ms)

    async def recovered(self):
        """Let the writer try again until its outage is over."""
        async with asyncio.timeout(30):
            while self.app.lobby.writer.trouble:
                self.write_clock.advance(RETRY_MS)
                await asyncio.sleep(0.005)
        await self.settle()

    async def wait(self, ms):
        await self._let_the_writer_wait(ms)
        self.clock.advance(ms)
        await self.settle()

    async def listen(self, ms, step_ms=100):
        for _ in range(ms // step_ms):
            for client in self.clients:
                await client.answer_pings()
            self.socket_clock.advance(step_ms)
            await self._let_the_writer_wait(step_ms)
            await self.settle()

    async def _let_the_writer_wait(self, ms):
        # No more than one batch's time, or the writer would think that its database had kept it waiting.
        await self._writes_that_are_due()
        self.write_clock.advance(min(ms, self.settings.batch_ms))
        await self._writes_that_are_due()

    async def _writes_that_are_due(self):
        writer = self.app.lobby.writer
        async with asyncio.timeout(30):
            while writer.is_busy and not writer.trouble:
                await asyncio.sleep(0.001)

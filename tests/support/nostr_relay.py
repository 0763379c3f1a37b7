"""As much of a Nostr relay as two pockets need to meet."""

import json
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from tests.support.background import Background
from tests.support.networks import SERVERS


class NostrRelay(Background):
    """`seen` has every message that it was sent, and `connections` counts the sockets that it has had."""

    def __init__(self, port=7000, host=SERVERS):
        self.url = f"ws://{host}:{port}"
        self.seen = []
        self.connections = 0
        self._address = host, port
        self._filters = {}

    @asynccontextmanager
    async def serving(self):
        await self._start()
        yield
        await self._runner.cleanup()

    def stop(self):
        self._wait_for(self._runner.cleanup())

    def start(self):
        self._wait_for(self._start())

    async def _start(self):
        app = web.Application()
        app.router.add_get("/", self._serve)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, *self._address).start()

    async def _serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connections += 1
        self._filters[socket] = {}
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._answer(socket, json.loads(frame.data))
        finally:
            del self._filters[socket]
        return socket

    async def _answer(self, socket, message):
        self.seen.append(message)
        match message:
            case ["REQ", name, wanted]:
                self._filters[socket][name] = wanted
                # Some relays keep ephemeral events for minutes, and hand them to whoever comes later.
                events = [event for kind, event, *_ in self.seen if kind == "EVENT" and _fits(event, wanted)]
                for event in events[::-1][: wanted.get("limit")]:
                    await _send(socket, "EVENT", name, event)
                await _send(socket, "EOSE", name)
            case ["CLOSE", name]:
                self._filters[socket].pop(name, None)
            case ["EVENT", event]:
                await _send(socket, "OK", event["id"], True, "")
                for listener, filters in list(self._filters.items()):
                    for name, wanted in list(filters.items()):
                        if _fits(event, wanted):
                            await _send(listener, "EVENT", name, event)


def _fits(event, wanted):
    return event["kind"] in wanted["kinds"] and any(["x", topic] in event["tags"] for topic in wanted["#x"])


async def _send(socket, *message):
    with suppress(ConnectionError):
        await socket.send_json(message)

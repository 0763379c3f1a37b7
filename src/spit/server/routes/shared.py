"""The routes of `spit.hosting.api`, over HTTP and within this server's limits."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import TypeVar

from aiohttp import web

from spit.hosting.api import ROUTES
from spit.hosting.api.calls import Answer, Call, Route
from spit.protocol import Problem
from spit.records.reader import LARGEST_RECORD_BYTES
from spit.server.routes.answers import SERVER, VISITOR, as_response, read_body, read_small_body

# A larger answer counts against its address until it has been read, and so does one that comes in parts.
_SMALL_BYTES = 64 * 1024
_STREAM_BYTES = 128 * 1024

_Found = TypeVar("_Found")


class HttpCall(Call):
    def __init__(self, request: web.Request) -> None:
        self._request, self._server, self._visitor = request, request.app[SERVER], request[VISITOR]
        key = request.headers.get("Spit-Key", "")
        super().__init__(self._server.lobby, key, request.match_info, request.query)
        self.share = self._server.gate.share_of(self._visitor)

    async def body(self) -> bytes:
        return await read_small_body(self._request)

    @asynccontextmanager
    async def upload(self, most_bytes: int, too_large: Problem) -> AsyncIterator[bytes]:
        request, server = self._request, self._server
        size = most_bytes if request.content_length is None else request.content_length
        if size > most_bytes:
            raise too_large
        with server.gate.uploads.holding(self._visitor.address, size):
            yield await read_body(request, size, too_large, server.settings.limits.record_wait_ms)

    async def work_on(self, record: bytes, job: Callable[[bytes], _Found], is_stored: bool = False) -> _Found:
        server, address = self._server, self._visitor.address
        # An upload is counted already.
        with server.gate.stored_records.holding(address, len(record)) if is_stored else nullcontext():
            return await server.replays.build(address, record, job)

    def link(self, table_id: str) -> str:
        return self._server.listeners.link(table_id, self._visitor.site)

    def allow_table(self) -> None:
        self._server.gate.allow_table(self._visitor.address)

    def charge(self, requests: int) -> None:
        self._server.gate.charge(self._visitor.address, requests)


def _served(route: Route) -> web.RouteDef:
    async def handle(request: web.Request) -> web.StreamResponse:
        answer = await route.handler(HttpCall(request))
        body, answers = answer.body, request.app[SERVER].gate.answers
        if not isinstance(body, bytes):
            with answers.holding(request[VISITOR].address, _STREAM_BYTES):
                return await _stream(request, answer, body)
        response = as_response(answer)
        if len(body) > _SMALL_BYTES:
            with answers.holding(request[VISITOR].address, min(len(body), LARGEST_RECORD_BYTES)):
                await response.prepare(request)
                await response.write_eof()
        return response

    return web.route(route.method, route.path, handle)


async def _stream(request: web.Request, answer: Answer, parts: AsyncIterator[bytes]) -> web.StreamResponse:
    if request.method == "HEAD":
        raise web.HTTPMethodNotAllowed("HEAD", ["GET"])
    response = web.StreamResponse(status=answer.status, headers=answer.headers)
    await response.prepare(request)
    try:
        async for part in parts:
            await response.write(part)
    except Problem:
        # The status has been sent already, so only a broken connection can say that the file is not whole.
        if request.transport:
            request.transport.abort()
        return response
    await response.write_eof()
    return response


routes = [_served(route) for route in ROUTES]

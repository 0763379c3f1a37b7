"""The two WebSockets, a table's and the queue's."""

import hashlib
from collections import Counter
from collections.abc import Awaitable
from functools import cached_property, partial

from aiohttp import web

from spit.hosting.hosted_table import HostedTable
from spit.hosting.share import TABLE_BYTES
from spit.hosting.table_socket import Caller, TableSocket
from spit.protocol import Problem
from spit.protocol.parsing import parse_key, parse_seek
from spit.server.quick_match import Seeker
from spit.server.routes.answers import SERVER, VISITOR, id_in
from spit.server.routes.reader import Reader, Socket

# Twenty bits tell addresses apart well enough for a limit, and thousands of addresses share each value.
_ORIGIN_DIGITS = 5
# A stranger with no rating is paired as an average beginner.
_UNRATED_LEVEL = 3.0

routes = web.RouteTableDef()


@routes.get("/t/{id}/ws")
async def table_socket(request: web.Request) -> web.StreamResponse:
    lobby = request.app[SERVER].lobby
    # Only a socket takes a table over, so a request that isn't one is answered first.
    if not web.WebSocketResponse().can_prepare(request) and await lobby.has_table(id_in(request)):
        raise Problem("bad_request", "this address takes only a WebSocket")
    share = request.app[SERVER].gate.share_of(request[VISITOR])
    return await _TableReader(request, await lobby.take_table(id_in(request), share)).serve()


@routes.get("/queue/ws")
async def queue_socket(request: web.Request) -> web.StreamResponse:
    if not request.app[SERVER].settings.quick_match:
        raise Problem("not_found", "this server has no quick match")
    return await _QueueReader(request).serve()


class _TableReader(Reader):
    def __init__(self, request: web.Request, table: HostedTable) -> None:
        super().__init__(request)
        self._table = table
        self._tunnel = self.server.listeners.tunnel

    async def serve(self) -> Socket:
        if not self.visitor.is_through_tunnel:
            return await super().serve()
        self._tunnel.tables[self._table.id] += 1
        try:
            return await super().serve()
        finally:
            self._tunnel.tables -= Counter([self._table.id])

    @cached_property
    def _socket(self) -> TableSocket:
        visitor = self.visitor
        origin = hashlib.sha256(visitor.address.encode()).hexdigest()[:_ORIGIN_DIGITS]
        share, on_act = self.server.gate.share_of(visitor), partial(self._tunnel.note_act, self._table.id)
        caller = Caller(visitor.site, visitor.is_at_this_computer, origin, share, on_act)
        return TableSocket(self.server.lobby, self._table, self.connection, caller)

    def obey(self, data: bytes) -> Awaitable[None] | None:
        return self._socket.obey(data)

    def turn_down(self, data: bytes, problem: Problem) -> None:
        if not self._socket.turn_down(data, problem):
            super().turn_down(data, problem)

    def leave(self) -> None:
        self._socket.leave()


class _QueueReader(Reader):
    _seeker: Seeker | None = None

    async def obey(self, data: bytes) -> None:
        message, server = parse_seek(data), self.server
        if self._seeker:
            raise Problem("not_now", "this socket is already waiting")
        player_id, level = None, _UNRATED_LEVEL
        if message.player is not None:
            player_id, estimates = await server.lobby.identify(parse_key(message.player), can_do_without=True)
            level = estimates.get(message.game, {}).get("level", level)
        server.gate.allow_table(self.visitor.address)
        server.gate.share_of(self.visitor).take(TABLE_BYTES)
        if self.connection.is_open:
            self._seeker = Seeker(self.connection, self.visitor.site, message.game, player_id, level)
            server.queue.enter(self._seeker)

    def leave(self) -> None:
        if self._seeker:
            self.server.queue.leave(self._seeker)

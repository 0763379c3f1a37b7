"""Reads one WebSocket from its handshake to its end."""

import asyncio
import logging
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from spit import protocol
from spit.server import arrivals, requests
from spit.server.connection import LINGER_MS, Connection
from spit.server.lobby import Lobby
from spit.server.parsing import move_id_in, parse_message
from spit.server.problems import Problem
from spit.server.seating import Viewer
from spit.server.states import send_state
from spit.server.table import TABLE_CLOSED, Table
from spit.server.visitors import Visitor

# Up to here, a message that is too large gets an answer. Beyond it, aiohttp closes the socket unread.
LARGEST_FRAME_BYTES = 64 * 1024
_IN_ONE_TURN = 8

Socket = web.WebSocketResponse[Literal[False]]
_log = logging.getLogger("spit")


async def serve_socket(request: web.Request, lobby: Lobby, table: Table, visitor: Visitor) -> Socket:
    socket: Socket = web.WebSocketResponse(
        autoping=False, autoclose=False, compress=False, decode_text=False, max_msg_size=LARGEST_FRAME_BYTES
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Problem("bad_request", "this address takes only a WebSocket")
    await socket.prepare(request)
    connection = Connection(transport, lobby.settings.line_clock, lobby.settings.limits)
    reader = _Reader(table, connection, visitor.site)
    try:
        # Turned away only after the handshake, because a page can't read why a handshake failed.
        lobby.admit(connection, visitor.address)
    except Problem as problem:
        connection.send_away(problem, WSCloseCode.TRY_AGAIN_LATER)
    try:
        if not await reader.read(socket):
            reader.leave()
            # Or a flooder could start afresh on one new socket after another.
            lobby.charge(visitor.address, lobby.settings.limits.messages_at_once)
            # Unread, the flood backs up to its sender and costs nothing.
            await asyncio.sleep(LINGER_MS / 1000)
    finally:
        connection.finish()
        lobby.release(connection)
        reader.leave()
    return socket


class _Reader:
    def __init__(self, table: Table, connection: Connection, site: str) -> None:
        self._table = table
        self._connection = connection
        self._site = site
        self._limits = table.settings.limits
        self._viewer: Viewer | None = None

    async def read(self, socket: Socket) -> bool:
        """Read until the socket ends, or return False as soon as it floods."""
        connection = self._connection
        while True:
            kind, data, _ = await socket.receive()
            allowance = connection.heard()
            if allowance < -self._limits.messages_at_once:
                connection.send_away(self._too_fast(), WSCloseCode.POLICY_VIOLATION)
                return False
            if kind is WSMsgType.TEXT:
                if connection.is_open:
                    self._answer(data, allowance)
            elif kind is WSMsgType.PONG:
                connection.heard_pong(data)
            elif kind is WSMsgType.PING:
                connection.write(data, WSMsgType.PONG)
            elif kind is WSMsgType.BINARY:
                connection.complain(Problem("bad_message", "messages are JSON in text frames"))
            else:
                return True
            if allowance < self._limits.messages_at_once - _IN_ONE_TURN:
                # Frames that have piled up are read without a pause, unless we make one for other sockets.
                await asyncio.sleep(0)

    def leave(self) -> None:
        if self._viewer:
            arrivals.leave(self._table, self._viewer)

    def _answer(self, data: bytes, allowance: float) -> None:
        try:
            if allowance < 0:
                raise self._too_fast()
            if len(data) > self._limits.message_bytes:
                raise Problem("too_large", f"a message has at most {self._limits.message_bytes} bytes")
            self._obey(parse_message(data))
        except Problem as problem:
            self._turn_down(data, problem)
        except Exception:
            _log.exception("A message could not be handled")
            self._turn_down(data, Problem("server_error", "the server failed to handle this message"))

    def _obey(self, message: protocol.ClientMessage) -> None:
        if self._viewer:
            requests.handle(self._table, self._viewer, message)
        elif self._table.is_closed:
            self._connection.send_away(TABLE_CLOSED, protocol.CLOSE_FOR_GOOD)
        elif isinstance(message, protocol.Join):
            self._viewer = arrivals.join(self._table, self._connection, self._site, message)
        else:
            raise Problem("not_joined", "the first message must be a join")

    def _turn_down(self, data: bytes, problem: Problem) -> None:
        self._connection.complain(problem)
        if self._viewer and (move_id := move_id_in(data)) is not None:
            now_ms = self._table.settings.clock.now_ms()
            send_state([self._viewer], self._table.match, now_ms, (), (self._viewer, move_id))

    def _too_fast(self) -> Problem:
        return Problem("too_fast", f"a socket may send {self._limits.messages_a_second} messages a second")

"""Reads one WebSocket from its handshake to its end."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from spit.hosting.connection import LINGER_MS, Connection, as_problem
from spit.protocol.problems import Problem
from spit.server.frames import FrameWriter
from spit.server.routes.answers import SERVER, VISITOR

# Up to here, a message that is too large gets an answer. Beyond it, aiohttp closes the socket unread.
LARGEST_FRAME_BYTES = 64 * 1024
_IN_ONE_TURN = 8

Socket = web.WebSocketResponse[Literal[False]]


class Reader(ABC):
    connection: Connection

    def __init__(self, request: web.Request) -> None:
        self.server = request.app[SERVER]
        self.visitor = request[VISITOR]
        self._request = request
        self._limits = self.server.settings.limits

    @abstractmethod
    def obey(self, data: bytes) -> Awaitable[None] | None:
        """Act on a message or raise a `Problem`. Most need no waiting, and so cost no coroutine."""

    @abstractmethod
    def leave(self) -> None:
        """No more will be read. It may be called twice."""

    def turn_down(self, data: bytes, problem: Problem) -> None:
        self.server.metrics.count_refusal(problem.code)
        self.connection.complain(problem)

    async def serve(self) -> Socket:
        socket: Socket = web.WebSocketResponse(
            autoping=False,
            autoclose=False,
            compress=False,
            decode_text=False,
            max_msg_size=LARGEST_FRAME_BYTES,
        )
        transport, gate = self._request.transport, self.server.gate
        if transport is None or not socket.can_prepare(self._request):
            raise Problem("bad_request", "this address takes only a WebSocket")
        await socket.prepare(self._request)
        frames = FrameWriter(transport)
        connection = self.connection = Connection(frames, self.server.lobby.connection_clock, self._limits)
        try:
            # A socket is refused only after its handshake, because a page can't read why one failed.
            gate.admit(connection, self.visitor.address)
        except Problem as problem:
            self.turn_down(b"", problem)
            connection.close(WSCloseCode.TRY_AGAIN_LATER)
        try:
            # Read in a task of its own, or each frame would wake every coroutine from the router to here.
            if not await asyncio.create_task(self._read(socket, frames)):
                self.leave()
                # Charge the flood to its address, or each new socket would bring a fresh allowance.
                gate.charge(self.visitor.address, self._limits.messages_at_once)
                # While the socket is left unread, the flood backs up to its sender and costs nothing.
                await asyncio.sleep(LINGER_MS / 1000)
        finally:
            connection.finish()
            gate.release(connection)
            self.leave()
        return socket

    async def _read(self, socket: Socket, frames: FrameWriter) -> bool:
        """Read until the socket ends, or return False as soon as it floods."""
        connection = self.connection
        while True:
            kind, data, _ = await socket.receive()
            if not connection.hear():
                return False
            if kind is WSMsgType.TEXT:
                try:
                    connection.accept_message(data)
                    if connection.is_open and (waiting := self.obey(data)):
                        await waiting
                except Exception as error:
                    self.turn_down(data, as_problem(error))
            elif kind is WSMsgType.PONG:
                connection.hear_pong(data)
            elif kind is WSMsgType.PING:
                frames.add_pong(data)
                connection.flush()
            elif kind is WSMsgType.BINARY:
                self.turn_down(b"", Problem("bad_message", "messages are JSON in text frames"))
            else:
                return True
            if connection.burst > _IN_ONE_TURN:
                # Frames that have piled up are read without a pause, unless we make one for other sockets.
                await asyncio.sleep(0)

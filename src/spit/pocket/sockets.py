"""A table's sockets in the pocket: what they all do, and the one whose other end is the page."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable

from spit.hosting.api.calls import id_or_nothing
from spit.hosting.connection import CLOSE_TO_DIAL_AGAIN, Connection, as_problem
from spit.hosting.lobby import Lobby
from spit.hosting.settings import HostLimits
from spit.hosting.table_socket import Caller, TableSocket
from spit.protocol import CLOSE_FOR_GOOD

Send = Callable[[str, str], None]
"""Is given a frame's kind and its text. web/pocket/worker/messages.ts lists the kinds."""
HangUp = Callable[[int], None]
"""Is given a close code: once, and last."""


class PocketSocket(ABC):
    """A `Transport`, with the task that obeys what comes over it."""

    _caller: Caller

    def __init__(self, lobby: Lobby, limits: HostLimits, table_id: str, send: Send, hang_up: HangUp) -> None:
        self._is_open = True
        self._lobby = lobby
        self._send = send
        self._hang_up = hang_up
        self._inbox: asyncio.Queue[tuple[str, bytes] | None] = asyncio.Queue()
        self._connection = Connection(self, lobby.connection_clock, limits)
        self._task = asyncio.create_task(self._serve(id_or_nothing(table_id)))

    def receive(self, kind: str, text: str) -> None:
        self._inbox.put_nowait((kind, text.encode(errors="replace")))

    def send(self, kind: str, text: str) -> None:
        if self._is_open:
            self._send(kind, text)

    def add_message(self, text: bytes) -> None:
        self.send("m", text.decode())

    @abstractmethod
    def add_ping(self, payload: bytes) -> None: ...

    def flush(self) -> int:
        return 0

    def close(self, code: int) -> None:
        """What has come before this is still obeyed, such as a `leave`."""
        if self._is_open:
            self._is_open = False
            self._inbox.put_nowait(None)
            self._hang_up(code)

    def hang_up(self) -> None:
        self.close(CLOSE_TO_DIAL_AGAIN)

    async def _obey(self, socket: TableSocket, kind: str, data: bytes) -> None:
        if waiting := socket.obey(data):
            await waiting

    async def _serve(self, table_id: str) -> None:
        lobby, connection = self._lobby, self._connection
        try:
            socket = TableSocket(lobby, await lobby.take_table(table_id), connection, self._caller)
        except Exception as error:
            problem = as_problem(error)
            connection.send_away(
                problem, CLOSE_TO_DIAL_AGAIN if problem.code == "no_storage" else CLOSE_FOR_GOOD
            )
            return
        while (frame := await self._inbox.get()) and connection.hear():
            kind, data = frame
            try:
                connection.accept_message(data)
                await self._obey(socket, kind, data)
            except Exception as error:
                if not socket.turn_down(data, problem := as_problem(error)):
                    connection.complain(problem)
        connection.finish()
        socket.leave()


class PageSocket(PocketSocket):
    _caller = Caller(site="", is_at_host=True, origin="")
    _pings: tuple[bytes, ...] = ()

    def add_ping(self, payload: bytes) -> None:
        self._pings += (payload,)

    def flush(self) -> int:
        """The page is on this device, so its pings are answered here, in no time."""
        pings, self._pings = self._pings, ()
        for payload in pings:
            if self._connection.hear():
                self._connection.hear_pong(payload)
        return 0

"""A table's socket whose other end is the page."""

import asyncio
import re
from collections.abc import Callable

from spit.hosting.api.calls import id_or_nothing
from spit.hosting.connection import CLOSE_TO_DIAL_AGAIN, Connection, as_problem
from spit.hosting.lobby import Lobby
from spit.hosting.settings import HostSettings
from spit.hosting.table_socket import Caller, TableSocket
from spit.protocol import CLOSE_FOR_GOOD

_PATH = re.compile(r"/t/([^/]+)/ws")
_THE_PAGE = Caller(site="", is_at_host=True, origin="")


class PageSocket:
    """A `Transport`. `deliver` gives the page a message, and `hang_up` a close code: once, and last."""

    def __init__(
        self,
        lobby: Lobby,
        settings: HostSettings,
        path: str,
        deliver: Callable[[str], None],
        hang_up: Callable[[int], None],
    ) -> None:
        self._is_open = True
        self._deliver = deliver
        self._hang_up = hang_up
        self._pings: list[bytes] = []
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._connection = Connection(self, lobby.connection_clock, settings.limits)
        found = _PATH.fullmatch(path)
        self._task = asyncio.create_task(self._serve(lobby, id_or_nothing(found[1]) if found else ""))

    def receive(self, text: str) -> None:
        self._inbox.put_nowait(text.encode(errors="replace"))

    def add_message(self, text: bytes) -> None:
        if self._is_open:
            self._deliver(text.decode())

    def add_ping(self, payload: bytes) -> None:
        self._pings.append(payload)

    def flush(self) -> int:
        """The page is on this device, so its pings are answered here, in no time."""
        while self._pings and self._connection.hear():
            self._connection.hear_pong(self._pings.pop(0))
        return 0

    def close(self, code: int) -> None:
        """What the page has sent before this is still obeyed, such as its `leave`."""
        if self._is_open:
            self._is_open = False
            self._inbox.put_nowait(None)
            self._hang_up(code)

    def hang_up(self) -> None:
        self.close(CLOSE_TO_DIAL_AGAIN)

    async def _serve(self, lobby: Lobby, table_id: str) -> None:
        connection = self._connection
        try:
            socket = TableSocket(lobby, await lobby.take_table(table_id), connection, _THE_PAGE)
        except Exception as error:
            problem = as_problem(error)
            connection.send_away(
                problem, CLOSE_TO_DIAL_AGAIN if problem.code == "no_storage" else CLOSE_FOR_GOOD
            )
            return
        while (data := await self._inbox.get()) is not None and connection.hear():
            try:
                connection.accept_message(data)
                if waiting := socket.obey(data):
                    await waiting
            except Exception as error:
                if not socket.turn_down(data, problem := as_problem(error)):
                    connection.complain(problem)
        connection.finish()
        socket.leave()

"""What the worker calls."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar
from weakref import WeakSet

from spit.hosting.clock import sleep_until
from spit.hosting.lobby import SWEEP_MS, Lobby
from spit.hosting.parts import Counters
from spit.hosting.settings import HostLimits, HostSettings
from spit.pocket.guests import SAVING_MS, GuestSocket, GuestsShare
from spit.pocket.requests import Reply, link_to, reply_to
from spit.pocket.sockets import HangUp, PageSocket, Send
from spit.records.finished import FinishedGame
from spit.storage.checkpoint import checkpoint
from spit.storage.database import Database, locate
from spit.storage.opening import open_database
from spit.storage.sqlite_file import companions_of
from spit.table.storing import is_worth_coming_back_to

Keep = Callable[[], Awaitable[None]]
"""Copies what has changed in the database's file to the browser's storage. It reports its own failures."""

_NEVER_MS = 2**53
_LIMITS = HostLimits(
    idle_table_ms=_NEVER_MS, kept_table_lasts_ms=_NEVER_MS, spectators=12, saving_ms=SAVING_MS
)

_Answer = TypeVar("_Answer")


class Pocket:
    """Opens the database in `file`, or raises a `StorageError` and leaves it as it is."""

    def __init__(self, file: str, keep: Keep) -> None:
        self.database = open_database(locate(url=f"sqlite:///{file}"))
        workers = _InPlace(self.database, companions_of(Path(file))[0], keep)
        self.settings = HostSettings(
            workers=lambda _count, _name: workers,
            limits=_LIMITS,
            limit_addresses=False,
            # Each press of Play makes a table, so those that hold nothing must still be cleared away.
            is_spared=is_worth_coming_back_to,
            # A closed tab gets no time to finish a batch, so none waits for more to gather.
            batch_ms=0,
            gives_players_away=False,
            on_stored=self._hand_over,
        )
        self._guests: WeakSet[GuestSocket] = WeakSet()
        self._guests_share = GuestsShare(self.settings.clock)
        self.lobby = Lobby(self.settings, self.database, Counters(), link_to)
        self._chores = [asyncio.create_task(self._sweep())]

    async def reply_to(self, method: str, target: str, key: str, body: bytes | memoryview) -> Reply:
        return await reply_to(self.lobby, method, target, key, bytes(body))

    def open_socket(self, table_id: str, send: Send, hang_up: HangUp) -> PageSocket:
        return PageSocket(self.lobby, self.settings.limits, table_id, send, hang_up)

    def open_guest_socket(self, table_id: str, send: Send, hang_up: HangUp) -> GuestSocket:
        socket = GuestSocket(self.lobby, self.database, self._guests_share, table_id, send, hang_up)
        self._guests.add(socket)
        return socket

    async def settle(self) -> bool:
        """Wait until all that the tables have handed over is written, and tell whether it is."""
        return await self.lobby.writer.written()

    def _hand_over(self, game: FinishedGame) -> None:
        for guest in list(self._guests):
            guest.hand_over(game)

    async def _sweep(self) -> None:
        clock = self.settings.clock
        while True:
            await sleep_until(clock, clock.now_ms() + SWEEP_MS)
            self.lobby.sweep()


class _InPlace:
    """Pyodide has no threads, and needs none: the file is in memory, and only keeping it takes time."""

    def __init__(self, database: Database, log: Path, keep: Keep) -> None:
        self._database = database
        self._log = log
        self._keep = keep

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        answer = job()
        if self._log.exists() and self._log.stat().st_size:
            with self._database.changing() as connection:
                checkpoint(connection)
            await self._keep()
        return answer

    def close(self) -> None:
        pass

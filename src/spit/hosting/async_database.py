"""The database as the event loop sees it: every query runs in a worker."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from time import perf_counter
from typing import TypeVar, TypeVarTuple

from spit.hosting.settings import HostSettings
from spit.protocol.problems import Problem
from spit.storage import Connection, erasing
from spit.storage.database import Database
from spit.storage.errors import StorageError

_WORKERS = 4
_LONGEST_WAIT_S = 5
_TRY_READ_S = 0.5

_Answer = TypeVar("_Answer")
_Arguments = TypeVarTuple("_Arguments")
_log = logging.getLogger("spit")


class AsyncDatabase:
    """A query is a function of the archive or of storage. If the database fails, it raises a `Problem`."""

    def __init__(self, database: Database, settings: HostSettings) -> None:
        self._database = database
        self._workers = settings.workers(_WORKERS, "spit-query")
        self._logged = ""
        self._purging = asyncio.Lock()
        self._writes = 0

    async def read(
        self, query: Callable[[Connection, *_Arguments], _Answer], *arguments: *_Arguments
    ) -> _Answer:
        return await self._run(self._database.reading, lambda connection: query(connection, *arguments))

    async def write(
        self, query: Callable[[Connection, *_Arguments], _Answer], *arguments: *_Arguments
    ) -> _Answer:
        self._writes += 1
        try:
            return await self._run(self._database.writing, lambda connection: query(connection, *arguments))
        finally:
            self._writes -= 1

    async def try_read(
        self, query: Callable[[Connection, *_Arguments], _Answer], *arguments: *_Arguments
    ) -> _Answer | None:
        """Read something that a game can do without: None, if the database is slow or failing."""
        try:
            async with asyncio.timeout(_TRY_READ_S):
                return await self.read(query, *arguments)
        except (Problem, TimeoutError):
            return None

    async def purge(self, is_idle: Callable[[], bool] | None = None) -> float:
        """Clear what has been deleted out of the database's files, and return the milliseconds that it took.

        Of callers who wait together, the first leaves nothing to do for the rest.
        """
        job = partial(erasing.purge, is_idle=lambda: bool(is_idle and is_idle()) and not self._writes)
        wait_s = None if is_idle else _LONGEST_WAIT_S
        async with self._purging:
            began_s = perf_counter()
            if await self.read(erasing.needs_purge) and not await self._run(
                self._database.changing, job, wait_s
            ):
                _log.warning("Another program is reading the database, so deleted data stays in its log.")
            return (perf_counter() - began_s) * 1000

    def close(self) -> None:
        self._workers.close()

    async def _run(
        self,
        connect: Callable[[], AbstractContextManager[Connection]],
        query: Callable[[Connection], _Answer],
        wait_s: float | None = _LONGEST_WAIT_S,
    ) -> _Answer:
        def run() -> _Answer:
            with connect() as connection:
                return query(connection)

        try:
            async with asyncio.timeout(wait_s):
                answer = await self._workers.run(run)
        except (StorageError, TimeoutError) as error:
            cause = str(error) or "it did not answer in time"
            if cause != self._logged:
                self._logged = cause
                _log.warning("The database failed a query: %s", cause)
            raise Problem("no_storage", "the database can't be used just now; try again soon") from None
        self._logged = ""
        return answer

"""What each address may store, and how much of the database's time it may take."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from spit.hosting.settings import DAY_MS
from spit.hosting.share import Share
from spit.server.allowance import Allowances, MemoryBudget
from spit.server.settings import Settings

# A query's thread competes with the tables for the interpreter, so a turn is followed by a longer rest.
_REST_A_SECOND_S = 3
_LONGEST_REST_S = 1


class Shares:
    def __init__(self, settings: Settings) -> None:
        limits = settings.limits
        self.now_ms = settings.socket_clock.now_ms
        self.room = Allowances(limits.stored_bytes, DAY_MS / limits.stored_bytes_a_day)
        self.stored_bytes = limits.stored_bytes
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.waiting = MemoryBudget(math.inf, limits.replay_bytes_per_address)


@dataclass(frozen=True)
class AddressShare(Share):
    shares: Shares
    address: str

    def spend(self, size: int) -> None:
        self.shares.room.spend(self.address, self.shares.now_ms(), size)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        lock, loop = self.shares.turns.setdefault(self.address, asyncio.Lock()), asyncio.get_running_loop()
        with self.shares.waiting.holding(self.address, 0):
            await lock.acquire()
        began_s = loop.time()
        try:
            yield
        finally:
            loop.call_later(min((loop.time() - began_s) * _REST_A_SECOND_S, _LONGEST_REST_S), lock.release)

    def _fraction_left(self) -> float:
        return self.shares.room.left(self.address, self.shares.now_ms()) / self.shares.stored_bytes

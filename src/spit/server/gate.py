"""How much one address may ask of the server, and how many sockets there may be."""

import math
from collections import Counter

from aiohttp import WSCloseCode

from spit.hosting.connection import Connection
from spit.hosting.share import UNBOUNDED, Share
from spit.protocol.problems import Problem
from spit.server.allowance import Allowances, MemoryBudget
from spit.server.settings import Settings
from spit.server.shares import AddressShare, Shares
from spit.server.visitors import Visitor


class Gate:
    def __init__(self, settings: Settings) -> None:
        self.sockets: dict[Connection, str] = {}
        self._limits = limits = settings.limits
        self._is_limited = settings.limit_addresses
        self._now_ms = settings.socket_clock.now_ms
        self._sockets_by_address: Counter[str] = Counter()
        self._requests = Allowances(limits.requests_at_once, 1000 / limits.requests_a_second)
        self._tables = Allowances(limits.tables_per_address, limits.another_table_ms)
        self._guesses = Allowances(limits.wrong_codes, limits.wrong_code_forgiven_ms)
        per_address = limits.replay_bytes_per_address if self._is_limited else limits.replay_bytes
        # Uploads have a budget of their own, so that slow ones can't keep anybody from a stored game.
        self.uploads = MemoryBudget(limits.replay_bytes, per_address)
        self.stored_records = MemoryBudget(limits.replay_bytes, per_address)
        # These are held for as long as a reader likes, so a bound for all would let a few shut the rest out.
        self.answers = MemoryBudget(math.inf, per_address if self._is_limited else math.inf)
        self._shares = Shares(settings)

    def share_of(self, visitor: Visitor) -> Share:
        """The disk is the host's own, so nothing at this computer counts."""
        is_limited = self._is_limited and not visitor.is_at_this_computer
        return AddressShare(self._shares, visitor.address) if is_limited else UNBOUNDED

    def allow_request(self, address: str) -> None:
        if not self._take(self._requests, address):
            most = self._limits.requests_a_second
            raise Problem("too_fast", f"one address may make {most} requests a second")

    def charge(self, address: str, requests: int) -> None:
        """Count something costly as this many requests."""
        self._spend(self._requests, address, requests)

    def allow_table(self, address: str) -> None:
        if not self._take(self._tables, address):
            raise Problem("too_many_tables", "this address has made too many tables; wait a little")

    def allow_guess(self, address: str) -> None:
        # Past the limit a right code is refused too. Otherwise a search would still learn which are right.
        if not self._take(self._guesses, address):
            raise Problem("too_many_guesses", "too many wrong codes; wait a little and try again")

    def forgive_guess(self, address: str) -> None:
        """The code was right, so it does not count as a guess."""
        self._spend(self._guesses, address, -1)

    def admit(self, connection: Connection, address: str) -> None:
        if len(self.sockets) >= self._limits.sockets:
            raise Problem("server_full", "this server has no room for another socket; try again later")
        most = self._limits.sockets_per_address
        if self._is_limited and self._sockets_by_address[address] >= most:
            raise Problem("too_many_sockets", f"one address may have {most} sockets at a time")
        self.sockets[connection] = address
        self._sockets_by_address[address] += 1

    def release(self, connection: Connection) -> None:
        if (address := self.sockets.pop(connection, None)) is not None:
            self._sockets_by_address[address] -= 1
            if not self._sockets_by_address[address]:
                del self._sockets_by_address[address]

    def forget_lapsed(self) -> None:
        for allowances in (self._requests, self._tables, self._guesses, self._shares.room):
            allowances.forget_full(self._now_ms())

    def close(self) -> None:
        for connection in self.sockets:
            connection.close(WSCloseCode.GOING_AWAY)

    def _take(self, allowances: Allowances, address: str) -> bool:
        if allowances.left(address, self._now_ms()) < 1:
            return False
        self._spend(allowances, address, 1)
        return True

    def _spend(self, allowances: Allowances, address: str, count: int) -> None:
        if self._is_limited:
            allowances.spend(address, self._now_ms(), count)

"""Every table and socket of a server, how they are found, and how many there may be."""

import secrets
from collections import Counter
from collections.abc import Callable
from functools import partial

from aiohttp import WSCloseCode

from spit.server.allowance import Allowances
from spit.server.clock import Timer
from spit.server.connection import Connection
from spit.server.dealer import Dealer
from spit.server.problems import Problem
from spit.server.settings import MINUTE_MS, Settings
from spit.server.table import Table

# No two of these look alike, and without vowels they spell no word.
CODE_CHARACTERS = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 6
_ID_BYTES = 12


class Lobby:
    """`link` gives the link to share, from a table's id and the site by which a visitor came."""

    def __init__(self, settings: Settings, link: Callable[[str, str], str]) -> None:
        self.settings = settings
        self.tables: dict[str, Table] = {}
        self._link = link
        self._limits = limits = settings.limits
        self._ids_by_code: dict[str, str] = {}
        self._makers: dict[str, str] = {}
        self._sockets: dict[Connection, str] = {}
        self._tables_by_address: Counter[str] = Counter()
        self._sockets_by_address: Counter[str] = Counter()
        self._guesses = Allowances(limits.wrong_codes, limits.wrong_code_forgiven_ms)
        self._requests = Allowances(limits.requests_at_once, 1000 / limits.requests_a_second)
        self._sweeper: Timer | None = None

    def open_table(self, dealer: Dealer, address: str) -> str:
        """Make a table, and return its id."""
        if len(self.tables) >= self._limits.tables:
            raise Problem("server_full", "this server has no room for another table; try again later")
        most = self._limits.tables_per_address
        if self.settings.limit_addresses and self._tables_by_address[address] >= most:
            raise Problem("too_many_tables", f"one address may have {most} tables at a time")
        table_id = secrets.token_hex(_ID_BYTES)
        code = self._new_code(table_id) if dealer.opponent == "friend" else None
        self.tables[table_id] = Table(dealer, self.settings, partial(self._link, table_id), code)
        self._makers[table_id] = address
        self._tables_by_address[address] += 1
        return table_id

    def table(self, table_id: str) -> Table:
        if table := self.tables.get(table_id):
            return table
        raise Problem("no_such_table", "there is no such table; it may have been closed")

    def id_for_code(self, typed: str, address: str) -> str:
        now_ms = self.settings.line_clock.now_ms()
        # A right code is refused too, or the limit would not slow a search down.
        if self._guesses.is_spent(address, now_ms):
            raise Problem("too_many_guesses", "too many wrong codes; wait a little and try again")
        code = "".join(typed.upper().replace("-", " ").split())
        if self._is_live(code):
            return self._ids_by_code[code]
        if self.settings.limit_addresses:
            self._guesses.spend(address, now_ms)
        raise Problem("no_such_code", "no table has this code; a code lapses when its game starts")

    def allow_request(self, address: str) -> None:
        if self._requests.is_spent(address, self.settings.line_clock.now_ms()):
            raise Problem(
                "too_fast", f"one address may make {self._limits.requests_a_second} requests a second"
            )
        self.charge(address, 1)

    def charge(self, address: str, requests: int) -> None:
        if self.settings.limit_addresses:
            self._requests.spend(address, self.settings.line_clock.now_ms(), requests)

    def admit(self, connection: Connection, address: str) -> None:
        if len(self._sockets) >= self._limits.sockets:
            raise Problem("server_full", "this server has no room for another socket; try again later")
        most = self._limits.sockets_per_address
        if self.settings.limit_addresses and self._sockets_by_address[address] >= most:
            raise Problem("too_many_sockets", f"one address may have {most} sockets at a time")
        self._sockets[connection] = address
        self._sockets_by_address[address] += 1

    def release(self, connection: Connection) -> None:
        if connection in self._sockets:
            _count_down(self._sockets_by_address, self._sockets.pop(connection))

    def sweep(self) -> None:
        """Close idle tables and forget what has lapsed: now, and every minute from now on."""
        now_ms = self.settings.clock.now_ms()
        for table_id, table in list(self.tables.items()):
            is_done = (table.result or table.dealer.lesson) and not table.seating.viewers
            if now_ms - table.used_ms >= (
                self._limits.finished_table_ms if is_done else self._limits.idle_table_ms
            ):
                self.tables.pop(table_id).close()
                _count_down(self._tables_by_address, self._makers.pop(table_id))
        self._ids_by_code = {
            code: table_id for code, table_id in self._ids_by_code.items() if self._is_live(code)
        }
        line_ms = self.settings.line_clock.now_ms()
        self._guesses.forget_full(line_ms)
        self._requests.forget_full(line_ms)
        self._sweeper = self.settings.clock.call_at(now_ms + MINUTE_MS, self.sweep)

    def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        for connection in self._sockets:
            connection.close(WSCloseCode.GOING_AWAY)
        for table in self.tables.values():
            table.close()

    def _is_live(self, code: str) -> bool:
        table = self.tables.get(self._ids_by_code.get(code, ""))
        return table is not None and table.code == code

    def _new_code(self, table_id: str) -> str:
        while True:
            code = "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))
            if code not in self._ids_by_code:
                self._ids_by_code[code] = table_id
                return code


def _count_down(counts: Counter[str], address: str) -> None:
    counts[address] -= 1
    if not counts[address]:
        del counts[address]

"""One address's share of a host, and the room that each thing is taken to need in the database.

Each size is above what SQLite's file grows by, with its indexes and part-empty pages:
`python -m benchmarks.crowding` compares them.
"""

from contextlib import AbstractAsyncContextManager, nullcontext

from spit.protocol import Problem
from spit.records.finished import FinishedGame
from spit.records.record import Record
from spit.writes import KeyWrite, LogWrite, StateWrite, TryWrite, Write

ROW_BYTES = 256
"""A key, a day, or one of a rival's fingerprints."""
PLAYER_BYTES = 1024
TABLE_BYTES = 2048
_GAME_BYTES = 3072
"""With its seats, and the players and tallies that it may add."""
_PACKED_ENTRY_BYTES = 8
_LOGGED_ENTRY_BYTES = 128
_BYTES_A_STATE_BYTE = 3
"""The state also stands for the table's rows in `members`."""
_KEPT_BACK = 1 / 16


class Share:
    """This one has no bounds. A server gives each address one that has, and a pocket its guests."""

    def require_room(self, *, is_under_way: bool = False) -> None:
        """Raise a `Problem` if it has stored too much. Some room is kept for what is under way."""
        if self._fraction_left() <= (0 if is_under_way else _KEPT_BACK):
            raise Problem("too_much_stored", "you have stored all that you may here for now; try later")

    def spend(self, size: int) -> None:
        """Count bytes as stored, whether or not there was room. A negative size gives them back."""

    def take(self, size: int) -> None:
        self.require_room()
        self.spend(size)

    def turn(self) -> AbstractAsyncContextManager[None]:
        """For a query that may be long. An address has one at a time, which leaves others their workers."""
        return nullcontext()

    def _fraction_left(self) -> float:
        """How much of its room is left, up to 1."""
        return 1


UNBOUNDED = Share()


def game_bytes(record: Record) -> int:
    return _GAME_BYTES + _PACKED_ENTRY_BYTES * len(record.entries) + sum(map(len, record.shuffles))


class Bill:
    """Charges what a table stores to the `payer`: whoever acted there last.

    A state or a log replaces the one before, so only their growth past the largest so far is charged.
    """

    def __init__(self, payer: Share, state: str = "", logged: int = 0) -> None:
        """`state` and the number of `logged` shuffles and entries are what is stored already."""
        self.payer = payer
        self._state_bytes = _state_bytes(state) if state else 0
        self._logged = logged

    def add(self, write: Write) -> None:
        match write:
            case LogWrite():
                logged = max(write.start + len(write.shuffles) + len(write.entries), self._logged)
                self.payer.spend(_LOGGED_ENTRY_BYTES * (logged - self._logged))
                self._logged = logged
            case StateWrite():
                size = max(_state_bytes(write.state), self._state_bytes)
                self.payer.spend(size - self._state_bytes)
                self._state_bytes = size
            case KeyWrite() | TryWrite():
                self.payer.spend(ROW_BYTES)
            case FinishedGame():
                self.payer.spend(game_bytes(write.record))


def _state_bytes(state: str) -> int:
    return TABLE_BYTES + _BYTES_A_STATE_BYTE * len(state.encode())

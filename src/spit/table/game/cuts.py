"""Whether a game waits for a player whose socket has fallen silent, and how it goes on.

A program that reads its socket only between moves is cut off at every move, and a stranger may pretend to
be. So a seat is waited for only so long, and of several cuts in a row only the first can end in a countdown,
which would undo the program's move.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from spit.match.match import Match
from spit.rules.engine import SEATS
from spit.table.services import TableLimits


@dataclass(slots=True)
class _Seat:
    is_cut: bool = False
    mended_ms: float = -math.inf
    waited_ms: float = 0.0
    was_steady: bool = False
    """Before its latest cut."""
    is_awaited: bool = False


class Cuts:
    """With `is_forgiving`, a seat's waits are forgotten once its connection has been steady for a while."""

    def __init__(self, match: Match, limits: TableLimits, *, is_forgiving: bool) -> None:
        self.is_anyone_awaited = False
        """The wait itself begins only when a countdown is over."""
        self._match = match
        self._limits = limits
        self._is_forgiving = is_forgiving
        self._seats = [_Seat() for _ in SEATS]
        self._waiting_for: tuple[int, ...] = ()
        self._at_ms = 0.0

    def reconcile(self, cut: Sequence[int], now_ms: float) -> bool:
        """Make the match wait or go on, or pause it after a long wait. Returns whether it has changed."""
        match, seats, before = self._match, self._seats, self._match.awaited
        self.stop_counting(now_ms)
        for seat, one in enumerate(seats):
            self._follow(one, seat in cut, now_ms)
        awaited = tuple(seat for seat in SEATS if seats[seat].is_awaited)
        is_long = match.waited_ms(now_ms) > self._limits.hiccup_ms
        if not awaited and is_long and any(seats[seat].was_steady for seat in before):
            match.pause(now_ms)
        match.wait_for(now_ms, awaited)
        self.is_anyone_awaited, self._waiting_for, self._at_ms = bool(awaited), match.awaited, now_ms
        return match.awaited != before

    def stop_counting(self, now_ms: float) -> None:
        """No more of the wait counts against a seat, until the next `reconcile`."""
        for seat in self._waiting_for:
            self._seats[seat].waited_ms += now_ms - self._at_ms
        self._waiting_for = ()

    def _follow(self, one: _Seat, is_cut: bool, now_ms: float) -> None:
        if is_cut and not one.is_cut:
            one.was_steady = now_ms - one.mended_ms >= self._limits.steady_ms
            if one.was_steady and self._is_forgiving:
                one.waited_ms = 0
            one.is_awaited = one.waited_ms < self._limits.cut_wait_ms
        elif one.is_cut and not is_cut:
            one.mended_ms, one.is_awaited = now_ms, False
        one.is_cut = is_cut

"""Each seat's latency, and how long the nearer seat's moves are held to even it out."""

from collections import deque
from typing import Literal, NamedTuple

# A timer can't keep a shorter hold, and pings can't measure so small a difference.
SHORTEST_HOLD_MS = 2
LONGEST_HOLD_MS = 250
PINGS_KEPT = 40
AWAKE_PINGS_KEPT = 20
PINGS_BEFORE_PLAY = 5
UNSTEADY_SPREAD_MS = 60
SILENCE_MS = 1000
"""How long a game has run on without a silent seat, by the time that it waits for it."""
STRAY_MS = 500
"""A ping this much slower than the median met a cut, and says nothing of the latency."""

Quality = Literal["good", "slow", "unsteady"]


def hold_ms(own_round_trip_ms: float, other_round_trip_ms: float) -> float:
    """How long to hold a seat's move, so that both feel the same loop from a card landing to their answer."""
    difference_ms = other_round_trip_ms - own_round_trip_ms
    return 0 if difference_ms < SHORTEST_HOLD_MS else min(difference_ms, LONGEST_HOLD_MS)


class Latency(NamedTuple):
    """What a socket's recent pings say of it."""

    round_trip_ms: float = 0.0
    spread_ms: float = 0.0
    is_measured: bool = False

    def quality(self, other_round_trip_ms: float) -> Quality:
        """Whether holding the other seat's moves can make up for this latency."""
        if self.round_trip_ms - other_round_trip_ms > LONGEST_HOLD_MS:
            return "slow"
        return "unsteady" if self.is_measured and self.spread_ms > UNSTEADY_SPREAD_MS else "good"


class RoundTrips:
    """One socket's recent pings.

    The round trip is their mean, because each late packet costs its player time. The spread is that of
    the pings that found the radio awake, because a phone that dozes has a sound connection.
    """

    __slots__ = ("_all_ms", "_awake_ms")

    def __init__(self) -> None:
        self._all_ms: deque[float] = deque(maxlen=PINGS_KEPT)
        self._awake_ms: deque[float] = deque(maxlen=AWAKE_PINGS_KEPT)

    def add(self, ping_ms: float, *, was_awake: bool = True) -> None:
        self._all_ms.append(ping_ms)
        if was_awake:
            self._awake_ms.append(ping_ms)

    def latency(self) -> Latency:
        pings_ms, awake_ms = sorted(self._all_ms), sorted(self._awake_ms) or [0.0]
        if not pings_ms:
            return Latency()
        is_measured = len(pings_ms) >= PINGS_BEFORE_PLAY
        longest_ms = pings_ms[len(pings_ms) // 2] + STRAY_MS
        while pings_ms[-1] > longest_ms:
            pings_ms.pop()
        quarter = len(awake_ms) // 4
        return Latency(sum(pings_ms) / len(pings_ms), awake_ms[-1 - quarter] - awake_ms[quarter], is_measured)

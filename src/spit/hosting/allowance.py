"""A limit on a rate that lets a burst through."""


class Allowance:
    """A token bucket. It holds at most `most`, and gets one back every `refill_ms`."""

    __slots__ = ("_at_ms", "_left", "_most", "_refill_ms")

    def __init__(self, most: int, refill_ms: float, now_ms: float) -> None:
        self._most = most
        self._refill_ms = refill_ms
        self._left = float(most)
        self._at_ms = now_ms

    def left(self, now_ms: float) -> float:
        return min(self._most, self._left + (now_ms - self._at_ms) / self._refill_ms)

    def spend(self, now_ms: float, count: int = 1) -> float:
        """Take some, and return what is left: below zero if there was not enough."""
        left = self._left + (now_ms - self._at_ms) / self._refill_ms
        self._left = left = (left if left < self._most else self._most) - count
        self._at_ms = now_ms
        return left

"""Rate limits that let a burst through."""


class Allowance:
    """Holds at most `most`, and gets one back every `refill_ms`."""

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


class Allowances:
    """An allowance for each address. One that is full again is forgotten."""

    def __init__(self, most: int, refill_ms: float) -> None:
        self._most = most
        self._refill_ms = refill_ms
        self._by_address: dict[str, Allowance] = {}

    def is_spent(self, address: str, now_ms: float) -> bool:
        return address in self._by_address and self._by_address[address].left(now_ms) < 1

    def spend(self, address: str, now_ms: float, count: int = 1) -> None:
        if address not in self._by_address:
            self._by_address[address] = Allowance(self._most, self._refill_ms, now_ms)
        self._by_address[address].spend(now_ms, count)

    def forget_full(self, now_ms: float) -> None:
        self._by_address = {
            address: allowance
            for address, allowance in self._by_address.items()
            if allowance.left(now_ms) < self._most
        }

"""What each address may use: a rate, and memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from spit.hosting.allowance import Allowance
from spit.protocol import Problem

# A request that waits costs memory too, however small its record is.
_LEAST_CHARGE_BYTES = 32 * 1024


class Allowances:
    """An allowance for each address. One that is full again is forgotten."""

    def __init__(self, most: int, refill_ms: float) -> None:
        self._most = most
        self._refill_ms = refill_ms
        self._by_address: dict[str, Allowance] = {}

    def left(self, address: str, now_ms: float) -> float:
        return self._by_address[address].left(now_ms) if address in self._by_address else self._most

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


class MemoryBudget:
    """Bounds the bytes that requests hold while they wait: in all, and for each address."""

    def __init__(self, most_bytes: float, most_bytes_per_address: float) -> None:
        self._most_bytes = most_bytes
        self._most_bytes_per_address = most_bytes_per_address
        self._held: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str, size: int) -> Iterator[None]:
        size = max(size, _LEAST_CHARGE_BYTES)
        if self._held[address] + size > self._most_bytes_per_address:
            raise Problem("too_fast", "this address is waiting for too many games; try again in a moment")
        if self._held.total() + size > self._most_bytes:
            raise Problem("server_full", "too many replays are being made; try again in a moment")
        self._held[address] += size
        try:
            yield
        finally:
            self._held -= {address: size}

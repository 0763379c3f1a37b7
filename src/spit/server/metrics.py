"""What `/metrics` tells Prometheus. docs/hosting.md lists each figure.

Moves are counted in plain numbers: the client library's own counters take a lock for each.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Gauge, ProcessCollector
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric

from spit.server.clock import Clock, sleep_until

_BUCKETS_MS = (1.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 1000.0)
_LAG_PROBE_MS = 250


class Times:
    __slots__ = ("_counts", "_meaning", "_name", "_sum_ms")

    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning = name, meaning
        self._counts = [0] * (len(_BUCKETS_MS) + 1)
        self._sum_ms = 0.0

    def add(self, ms: float) -> None:
        self._counts[bisect_left(_BUCKETS_MS, ms)] += 1
        self._sum_ms += ms

    def family(self) -> Metric:
        bounds = [*(str(ms / 1000) for ms in _BUCKETS_MS), "+Inf"]
        buckets = list(zip(bounds, accumulate(self._counts), strict=True))
        return HistogramMetricFamily(self._name, self._meaning, buckets, self._sum_ms / 1000)


class Metrics:
    def __init__(self) -> None:
        self.moves = 0
        self.refusals: Counter[str] = Counter()
        self.answers = Times("spit_answer_seconds", "From when a move was due to its answer.")
        self.holds = Times("spit_hold_seconds", "How long a move was held to even the lines.")
        self.loop_lag = Times("spit_event_loop_lag_seconds", "How late a timer fires.")
        self.registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        self.tables = Gauge("spit_tables", "Tables in memory.", registry=registry)
        self.sockets = Gauge("spit_sockets", "Open WebSockets.", registry=registry)
        self.storage_lag = Gauge(
            "spit_storage_lag_seconds", "The age of the oldest change not yet stored.", registry=registry
        )

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("spit_moves", "Moves that were made, the computer's too.", self.moves)
        refusals = CounterMetricFamily("spit_refusals", "Moves and requests turned down.", labels=["reason"])
        for reason, count in self.refusals.items():
            refusals.add_metric([reason], count)
        yield from (refusals, self.answers.family(), self.holds.family(), self.loop_lag.family())

    async def watch_loop(self, clock: Clock) -> None:
        while True:
            due_ms = clock.now_ms() + _LAG_PROBE_MS
            await sleep_until(clock, due_ms)
            self.loop_lag.add(max(clock.now_ms() - due_ms, 0))

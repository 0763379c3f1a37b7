"""What `/metrics` tells Prometheus. docs/servers.md lists each figure."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

from spit.hosting.clock import Clock, sleep_until
from spit.hosting.parts import Counters
from spit.table.effects import Answered

_BUCKETS_S = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0)
_LAG_PROBE_MS = 250


class _Durations:
    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning = name, meaning
        self._counts = [0] * (len(_BUCKETS_S) + 1)
        self._sum_s = 0.0

    def add(self, ms: float) -> None:
        self._counts[bisect_left(_BUCKETS_S, ms / 1000)] += 1
        self._sum_s += ms / 1000

    def as_histogram(self) -> Metric:
        buckets = zip([*map(str, _BUCKETS_S), "+Inf"], accumulate(self._counts), strict=True)
        return HistogramMetricFamily(self._name, self._meaning, list(buckets), self._sum_s)


class Metrics(Counters):
    """What each move counts is kept in plain numbers until `collect`, since the library locks at each one."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(self)
        self._moves = 0
        self.refusals = Counter(
            "spit_refusals", "Moves and requests turned down.", ["reason"], registry=registry
        )
        self.set_aside = Counter("spit_writes_set_aside", "Writes that can never pass.", registry=registry)
        self._answers = _Durations("spit_answer_seconds", "From when a move was due to its answer.")
        self._holds = _Durations("spit_hold_seconds", "How long a move was held to even the latencies.")
        self._loop_lag = _Durations("spit_event_loop_lag_seconds", "How late a timer fires.")
        self.tables = Gauge("spit_tables", "Tables in memory.", registry=registry)
        self.sockets = Gauge("spit_sockets", "Open WebSockets.", registry=registry)
        self.storage_lag = Gauge(
            "spit_storage_lag_seconds", "The age of the oldest change not yet stored.", registry=registry
        )

    def count_refusal(self, code: str) -> None:
        self.refusals.labels(code).inc()

    def count_set_aside(self) -> None:
        self.set_aside.inc()

    def count_move(self, answered: Answered, now_ms: float) -> None:
        if answered.refusal:
            self.count_refusal(answered.refusal)
        else:
            self._moves += 1
        if answered.due_ms is not None:
            self._holds.add(answered.hold_ms)
            self._answers.add(now_ms - answered.due_ms)

    async def watch_loop(self, clock: Clock) -> None:
        while True:
            due_ms = clock.now_ms() + _LAG_PROBE_MS
            await sleep_until(clock, due_ms)
            self._loop_lag.add(max(clock.now_ms() - due_ms, 0))

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("spit_moves", "Moves that were made, the computer's too.", self._moves)
        yield from (one.as_histogram() for one in (self._answers, self._holds, self._loop_lag))

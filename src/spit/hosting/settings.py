"""The settings and limits that both hosts have. docs/limits.md lists the limits."""

from collections.abc import Callable
from dataclasses import dataclass, field

from spit.hosting.clock import Clock, RealClock
from spit.hosting.parts import Workers
from spit.records.finished import FinishedGame
from spit.table.services import MINUTE_MS, TableLimits

DEFAULT_CAPACITY = 1500
"""The tables of people that one core was measured to hold: see benchmarks/README.md."""
DAY_MS = 24 * 60 * MINUTE_MS


@dataclass(frozen=True, kw_only=True)
class HostLimits(TableLimits):
    tables: int = DEFAULT_CAPACITY
    tables_in_use_per_address: int = 600
    idle_table_ms: int = 360 * MINUTE_MS
    code_lasts_ms: int = DAY_MS
    table_lasts_ms: int = 7 * DAY_MS
    kept_table_lasts_ms: int = 400 * DAY_MS
    kept_per_address: int = 50
    message_bytes: int = 4096
    messages_a_second: int = 100
    messages_at_once: int = 200
    unread_bytes: int = 256 * 1024
    join_wait_ms: int = 30_000
    silence_ms: int = 7000


@dataclass(frozen=True, kw_only=True)
class HostSettings:
    workers: Callable[[int, str], Workers]
    """Makes a group of workers, from how many jobs it should run at once and a name."""
    limits: HostLimits = HostLimits()
    limit_addresses: bool = True
    is_spared: Callable[[str], bool] | None = None
    """Tells from a table's stored state that it stays, however long it goes unused."""
    gives_players_away: bool = True
    on_stored: Callable[[FinishedGame], None] = lambda _: None
    """Is told of a game before its table shows the result."""

    # No flag reaches the rest: they are for tests and benchmarks.
    even_lines: bool = True
    batch_ms: int = 180
    """The least time between two writes. With a timer's delay, it stays under 200 ms."""
    standstill_ms: float = 1000
    """A host that has not run for longer than this has stood still."""
    clock: Clock = field(default_factory=RealClock)
    """Times all that happens at a table."""
    socket_clock: Clock = field(default_factory=RealClock)
    """Times pings, pulses, silence, rates and standstills."""
    write_clock: Clock = field(default_factory=RealClock)
    """Times the batches, and the tries during an outage."""

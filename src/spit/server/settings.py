"""How a server is set up, and its limits. docs/hosting.md lists each of them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from spit.server.clock import Clock, RealClock
from spit.server.interfaces import find_lan_address

USUAL_PORT = 7748
MINUTE_MS = 60_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    body_bytes: int = 4096
    body_wait_ms: int = 10_000
    message_bytes: int = 4096
    messages_a_second: int = 100
    messages_at_once: int = 200
    requests_a_second: int = 100
    requests_at_once: int = 1000
    unread_bytes: int = 256 * 1024
    join_wait_ms: int = 30_000
    silence_ms: int = 8000
    tables: int = 10_000
    sockets: int = 20_000
    tables_per_address: int = 300
    sockets_per_address: int = 200
    spectators: int = 50
    wrong_codes: int = 20
    wrong_code_forgiven_ms: int = 30_000
    seat_kept_ms: int = MINUTE_MS
    claim_wait_ms: int = MINUTE_MS
    idle_table_ms: int = 360 * MINUTE_MS
    finished_table_ms: int = 30 * MINUTE_MS


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int | None = None
    """Without one: the usual port, or any other if that is taken."""
    lan: bool = False
    public_url: str | None = None
    behind_proxy: bool = False
    limit_addresses: bool = True
    limits: Limits = Limits()

    # No flag reaches the rest: they are for tests and benchmarks.
    even_lines: bool = True
    clock: Clock = field(default_factory=RealClock)
    """Times all that happens at a table."""
    line_clock: Clock = field(default_factory=RealClock)
    """Times pings, pulses, silence and rates."""
    find_lan_address: Callable[[], str | None] = find_lan_address

"""How a server is set up, and its limits. docs/limits.md lists those that people meet."""

from collections.abc import Callable
from dataclasses import dataclass

from spit.hosting.parts import Workers
from spit.hosting.settings import HostLimits, HostSettings
from spit.server.interfaces import Network, find_local_name, find_networks
from spit.server.threads import Threads
from spit.storage.database import Location
from spit.table.services import MINUTE_MS

DEFAULT_PORT = 7748


@dataclass(frozen=True, kw_only=True)
class Limits(HostLimits):
    body_bytes: int = 4096
    body_wait_ms: int = 10_000
    record_wait_ms: int = MINUTE_MS
    replay_bytes: int = 32 * 2**20
    replay_bytes_per_address: int = 10 * 2**20
    """Room for the largest record, and for a class's reviews beside it."""
    requests_a_second: int = 100
    requests_at_once: int = 1000
    sockets: int = 20_000
    tables_per_address: int = 300
    another_table_ms: int = 10_000
    stored_bytes: int = 512 * 2**20
    stored_bytes_a_day: int = 256 * 2**20
    sockets_per_address: int = 200
    wrong_codes: int = 200
    """Three slips for each of a class of 60. It is the slow refill that makes a search hopeless."""
    wrong_code_forgiven_ms: int = 30_000
    lan_remembered_ms: int = 360 * MINUTE_MS
    tunnel_wait_ms: int = 2 * MINUTE_MS
    tunnel_lost_ms: int = 10 * MINUTE_MS
    tunnel_idle_ms: int = 180 * MINUTE_MS


@dataclass(frozen=True, kw_only=True)
class Settings(HostSettings):
    database: Location
    host: str = "127.0.0.1"
    port: int | None = None
    """Without one: the default port, or any other if that is taken."""
    lan: bool = False
    tunnel: bool = False
    public_url: str | None = None
    behind_proxy: bool = False
    quick_match: bool = False
    limits: Limits = Limits()

    # No flag reaches the rest: they are for tests and benchmarks.
    workers: Callable[[int, str], Workers] = Threads
    find_networks: Callable[[], list[Network]] = find_networks
    find_local_name: Callable[[], str | None] = find_local_name

"""A whole server, from its first listener to its last socket."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing

from aiohttp import web
from aiohttp.http import HttpProcessingError

from spit.hosting.connection import LINGER_MS
from spit.hosting.lobby import SWEEP_MS, Lobby
from spit.server.gate import Gate
from spit.server.listeners import Listeners
from spit.server.metrics import Metrics
from spit.server.quick_match import Queue
from spit.server.replay_builder import ReplayBuilder
from spit.server.routes import operators, pages, player_cookie, players, shared, sockets, tables, ways
from spit.server.routes.advice import ADVICE, ProxyAdvice
from spit.server.routes.answers import SERVER, Server
from spit.server.routes.guard import finish_headers, guard
from spit.server.routes.static import Site
from spit.server.settings import Settings
from spit.server.threads import Threads
from spit.storage.cookie_secret import read_cookie_secret
from spit.storage.database import Database
from spit.storage.errors import StorageError
from spit.storage.opening import open_database

_PARTS = (sockets, tables, pages, shared, players, player_cookie, ways, operators)
ROUTES = [route for part in _PARTS for route in part.routes]

# Longer than the minute after which proxies usually let an idle connection go.
_KEEP_ALIVE_S = 75
# Every socket ends by itself before this. aiohttp logs a traceback if one ends just as it gives up.
_SHUTDOWN_S = LINGER_MS / 1000 + 0.5


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Server]:
    """Serve for as long as the block lasts, or raise `NotBuilt`, `CannotListen` or `StorageError`."""
    site = Site()
    with ExitStack() as stack:
        with closing(Threads(1, "spit-opening")) as thread:
            database = await thread.run(lambda: open_database(settings.database))
            stack.callback(database.close)
            secret = await thread.run(lambda: read_cookie_secret(database))
        server = _assemble(settings, database, site)
        runner = _runner(server, secret)
        await runner.setup()
        chores = [server.lobby.watch_ownership(), server.metrics.watch_loop(settings.socket_clock)]
        tasks = [asyncio.create_task(chore) for chore in chores]
        sweeper = _Sweeper(server)
        try:
            assert runner.server
            await server.listeners.start(runner.server)
            yield server
        finally:
            sweeper.timer.cancel()
            for task in tasks:
                task.cancel()
            # In this order: a player who is let go first could have another server take a stale table.
            trouble = await server.lobby.stop()
            server.gate.close()
            await server.listeners.stop_accepting()
            await runner.cleanup()
            await server.listeners.stop()
            server.replays.close()
            server.lobby.database.close()
    if trouble is not None:
        raise StorageError(f"the latest moves could not be stored: {trouble}")


def _assemble(settings: Settings, database: Database, site: Site) -> Server:
    listeners, metrics, gate = Listeners(settings), Metrics(), Gate(settings)
    lobby = Lobby(settings, database, metrics, listeners.link)
    listeners.on_change.append(lobby.links_changed)
    metrics.tables.set_function(lambda: len(lobby.tables))
    metrics.sockets.set_function(lambda: len(gate.sockets))
    metrics.storage_lag.set_function(lambda: lobby.writer.lag_ms / 1000)
    return Server(settings, listeners, gate, lobby, Queue(lobby, settings), metrics, site, ReplayBuilder())


def _runner(server: Server, cookie_secret: bytes) -> web.AppRunner:
    app = web.Application(middlewares=[guard])
    app[SERVER] = server
    app[player_cookie.SECRET] = cookie_secret
    app[ADVICE] = advice = ProxyAdvice(server.settings)
    app.on_response_prepare.extend([finish_headers, advice.look_at])
    app.add_routes(ROUTES)
    return web.AppRunner(
        app,
        # No access log: a table's address is all that it takes to sit down there.
        access_log=None,
        logger=_http_log,
        auto_decompress=False,
        keepalive_timeout=_KEEP_ALIVE_S,
        shutdown_timeout=_SHUTDOWN_S,
    )


class _Sweeper:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._sweep()

    def _sweep(self) -> None:
        clock = self._server.settings.clock
        self.timer = clock.call_at(clock.now_ms() + SWEEP_MS, self._sweep)
        self._server.gate.forget_lapsed()
        self._server.lobby.sweep()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Malformed HTTP is answered with a 400, and needs no traceback in the log."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


_http_log = logging.getLogger("spit.http")
_http_log.addFilter(_is_our_fault)

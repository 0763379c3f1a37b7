"""A whole server, from its first listener to its last socket."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from spit.server.connection import LINGER_MS
from spit.server.listeners import Listeners
from spit.server.lobby import Lobby
from spit.server.routes import make_app
from spit.server.settings import Settings

# Longer than the minute after which proxies usually let an idle connection go.
_KEEP_ALIVE_S = 75
# Every socket ends by itself before this. aiohttp logs a traceback if one ends just as it gives up.
_SHUTDOWN_S = LINGER_MS / 1000 + 0.5


class Server(NamedTuple):
    lobby: Lobby
    listeners: Listeners


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Server]:
    """Serve for as long as the block lasts, or raise `CannotListen`."""
    listeners = Listeners(settings)
    lobby = Lobby(settings, listeners.link)
    runner = web.AppRunner(
        make_app(lobby, listeners),
        # No access log: a table's address is all that it takes to sit down there.
        access_log=None,
        logger=_http_log,
        auto_decompress=False,
        keepalive_timeout=_KEEP_ALIVE_S,
        shutdown_timeout=_SHUTDOWN_S,
    )
    await runner.setup()
    try:
        await listeners.start(runner)
        lobby.sweep()
        yield Server(lobby, listeners)
    finally:
        lobby.close()
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Malformed HTTP is answered with a 400, and needs no traceback in the log."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


_http_log = logging.getLogger("spit.http")
_http_log.addFilter(_is_our_fault)

"""A listening socket that outlasts a failed accept.

asyncio's own server does not on Windows: its Proactor loop closes the socket for good when a visitor
vanishes in mid-handshake (cpython#93821). The other loop there holds only 512 sockets.
"""

import asyncio
import errno
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

_BACKLOG = 1024
# An accept that failed for want of file descriptors would fail again at once.
_RETRY_S = 0.05


class CannotListen(Exception):
    """The server could not start. The text says why."""


class Acceptor:
    """Listens from the moment that it is made, or raises `CannotListen`. `admits` may drop a connection."""

    def __init__(
        self, http: web.Server, host: str, port: int, admits: Callable[[], Awaitable[bool]] | None = None
    ) -> None:
        self._http, self._admits = http, admits
        self._socket = _bind(host, port)
        self.address: tuple[str, int] = self._socket.getsockname()[:2]
        self._arriving: set[asyncio.Task[None]] = set()
        self._task = asyncio.create_task(self._accept())

    async def close(self) -> None:
        """Take no more connections. Those that are open go on."""
        self._task.cancel()
        await asyncio.wait([self._task, *self._arriving])
        self._socket.close()

    async def shut_out(self) -> None:
        """Close, and cut off everyone who came this way."""
        await self.close()
        for connection in self._http.connections:
            transport = connection.transport
            if transport and transport.get_extra_info("sockname", ())[:2] == self.address:
                transport.abort()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                accepted, _ = await loop.sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(_RETRY_S)
                continue
            task = asyncio.create_task(self._hand_over(accepted))
            self._arriving.add(task)
            task.add_done_callback(self._arriving.discard)

    async def _hand_over(self, accepted: socket.socket) -> None:
        with suppress(OSError):
            if self._admits is None or await self._admits():
                await asyncio.get_running_loop().connect_accepted_socket(self._http, accepted)
                return
        accepted.close()


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _bind(host: str, port: int) -> socket.socket:
    try:
        # One socket, because a name with two addresses would get a different free port for each.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        address = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
        listener = socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CannotListen(f"cannot listen on {host!r}: there is no such host") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"port {port} on {host} is already in use; choose another with --port"
            ) from None
        raise CannotListen(f"cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}") from None
    listener.setblocking(False)
    return listener

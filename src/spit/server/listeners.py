"""Where a server listens, and so which links it hands out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from spit.protocol.problems import Problem
from spit.server.reach.acceptor import Acceptor, CannotListen, url_of
from spit.server.reach.lan import Lan, LanMemory
from spit.server.reach.tunnel import Tunnel
from spit.server.settings import DEFAULT_PORT, Settings
from spit.server.sites import host_name, is_loopback

__all__ = ["CannotListen", "Listeners"]


class Listeners:
    """Only `on_change` may be used before `start`."""

    def __init__(self, settings: Settings) -> None:
        self.on_change: list[Callable[[], None]] = []
        """Each is called when the local network or the tunnel has changed, and with it perhaps the links."""
        self.is_lan_resumed = False
        """Whether the local network was let in again because it was before a restart."""
        self._settings = settings
        self._main: Acceptor | None = None

    @property
    def url(self) -> str:
        """The address for a browser on this computer."""
        host = self._settings.host
        return url_of({"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host), self.port)

    def shared_url(self, site: str) -> str:
        """Where others find this server, for a visitor who found it at `site`."""
        return self._settings.public_url or self.tunnel.shared_url or self.nearby_url(site)

    def nearby_url(self, site: str) -> str:
        """The same for others on the local network."""
        return self.lan.url if self.lan.url and is_loopback(host_name(site)) else site

    def link(self, table_id: str, site: str) -> str:
        return f"{self.shared_url(site)}/t/{table_id}"

    async def start(self, http: web.Server) -> None:
        settings = self._settings
        has_button = is_loopback(settings.host) and not self.is_proxied
        note = LanMemory(settings).recent() if has_button else None
        self._main = self._listen(http, note.port if note else None)
        self.port = self._main.address[1]
        self.lan = Lan(settings, http, self.port, self._changed)
        self.tunnel = Tunnel(settings, http, self._changed)
        self._lan_watch = asyncio.create_task(self.lan.watch())
        try:
            if settings.lan:
                await self.lan.open(remember=False)
            elif note or not is_loopback(settings.host):
                self.is_lan_resumed = note is not None
                await self.lan.open_when_possible(note)
            if settings.tunnel:
                await self.tunnel.open()
        except Problem as problem:
            raise CannotListen(str(problem)) from None

    async def stop_accepting(self) -> None:
        if self._main:
            self._lan_watch.cancel()
            await self._main.close()
            await self.lan.stop()

    async def stop(self) -> None:
        """The tunnel ends last, so that its players are told that the server is going."""
        if self._main:
            await self.tunnel.stop()

    @property
    def is_proxied(self) -> bool:
        return bool(self._settings.public_url) or self._settings.behind_proxy

    def _listen(self, http: web.Server, last_port: int | None) -> Acceptor:
        host, port = self._settings.host, self._settings.port
        if not port:
            # The last port comes first, since the devices in the house are still dialling it.
            for wanted in filter(None, [last_port, DEFAULT_PORT if port is None else None]):
                with suppress(CannotListen):
                    return Acceptor(http, host, wanted)
        return Acceptor(http, host, port or 0)

    def _changed(self) -> None:
        for listener in self.on_change:
            listener()

"""Where a server listens, and so which links it hands out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from spit.protocol.problems import Problem
from spit.server.reach.acceptor import Acceptor, CannotListen, url_of
from spit.server.reach.lan import Lan
from spit.server.reach.lan_memory import LanMemory
from spit.server.reach.tunnel import Tunnel
from spit.server.settings import DEFAULT_PORT, Settings
from spit.server.sites import host_name, is_loopback

__all__ = ["CannotListen", "Listeners"]


class Listeners:
    """Only `on_change` may be used before `start`."""

    def __init__(self, settings: Settings) -> None:
        self.on_change: list[Callable[[], None]] = []
        """Each is called when the local network or the tunnel has changed, and with it perhaps the links."""
        self._settings = settings
        self._host = settings.host
        self._main: Acceptor | None = None

    @property
    def url(self) -> str:
        """The address for a browser on this computer."""
        host = self._host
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
        if settings.lan and any(one.address == settings.host for one in settings.find_networks()):
            # `--host` picks the address for `--lan`, and that must be able to close on another network.
            self._host = "127.0.0.1"
        is_outside = not is_loopback(self._host)
        may_resume = not is_outside and (settings.lan or not self.is_proxied)
        note = LanMemory(settings).recall() if may_resume else None
        self._main = self._listen(http, note.port if note and not settings.lan else None)
        self.port = self._main.address[1]
        self.lan = Lan(settings, http, self._main.address, self._changed)
        self.tunnel = Tunnel(settings, http, self._changed)
        self._lan_watch = asyncio.create_task(self.lan.watch())
        try:
            if note or is_outside:
                await self.lan.resume(note)
            elif settings.lan:
                await self.lan.open(resumes=False)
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
        host, port = self._host, self._settings.port
        if not port:
            # The last port comes first, since the devices in the house are still dialling it.
            for wanted in filter(None, [last_port, DEFAULT_PORT if port is None else None]):
                with suppress(CannotListen):
                    return Acceptor(http, host, wanted)
        return Acceptor(http, host, port or 0)

    def _changed(self) -> None:
        for listener in self.on_change:
            listener()

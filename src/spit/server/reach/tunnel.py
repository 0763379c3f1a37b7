"""A public address for this server, for as long as it is switched on and someone far away has a use for it.

The tunnel leads to a loopback port of its own. That port, and no header, is what tells its visitors from
someone at this computer.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Callable

from aiohttp import web

from spit.hosting.clock import sleep_until
from spit.protocol import TunnelState
from spit.server.reach import names
from spit.server.reach.acceptor import Acceptor, CannotListen, url_of
from spit.server.reach.cloudflared import Cloudflared, Ended, find_program, quick_tunnel
from spit.server.settings import Settings
from spit.server.sites import host_name

_CHECK_MS = 1000


class Tunnel:
    def __init__(self, settings: Settings, http: web.Server, changed: Callable[[], None]) -> None:
        self.state: TunnelState = "off"
        self.url: str | None = None
        """Its address, whether or not that leads here just now."""
        self.trouble: str | None = None
        """Why it has `failed`."""
        self.entrance: tuple[str, int] | None = None
        """The address at which its visitors arrive."""
        self.tables: Counter[str] = Counter()
        """How many sockets its visitors have at each table."""
        self._clock, self._limits = settings.clock, settings.limits
        self._http, self._changed = http, changed
        self._task: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()
        # These are times of day, since a laptop's other clock stands still while it sleeps.
        self._idle_at_ms = self._give_up_at_ms = math.inf
        self._hindrance: Callable[[], str] = str

    @property
    def shared_url(self) -> str | None:
        return self.url if self.state == "on" else None

    def note_use(self) -> None:
        """A visitor has opened a link, or someone has acted at a table that has a visitor.

        Nothing else keeps the tunnel open: a scanner has no link, and a forgotten tab does nothing.
        """
        self._idle_at_ms = self._clock.wall_ms() + self._limits.tunnel_idle_ms

    def note_act(self, table_id: str) -> None:
        if table_id in self.tables:
            self.note_use()

    async def open(self) -> None:
        """Set out to open it, or raise a `Problem`. `state` tells how that goes."""
        async with self._changing:
            if self.state in ("off", "idle", "failed"):
                self._task = asyncio.create_task(self._run(find_program()))
                self.note_use()
                self._become("starting")

    async def switch_off(self) -> None:
        async with self._changing:
            await self._end()
            self._become("off")

    async def stop(self) -> None:
        async with self._changing:
            await self._end()

    async def _end(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, program: str) -> None:
        try:
            async with asyncio.timeout(None) as timeout:
                watch = asyncio.create_task(self._expire_when_due(timeout))
                await self._serve(program)
        except TimeoutError:
            if self.state == "on":
                self._become("idle")
            else:
                self._become("failed", self._hindrance() or "cloudflared has no connection")
        except (Ended, CannotListen, OSError) as error:
            self._become("failed", str(error) or "cloudflared has ended")
        finally:
            watch.cancel()
            self.url = None

    async def _expire_when_due(self, timeout: asyncio.Timeout) -> None:
        while self._clock.wall_ms() < (self._idle_at_ms if self.state == "on" else self._give_up_at_ms):
            await sleep_until(self._clock, self._clock.now_ms() + _CHECK_MS)
        timeout.reschedule(0)

    async def _serve(self, program: str) -> None:
        acceptor = Acceptor(self._http, "127.0.0.1", 0)
        self.entrance = acceptor.address
        try:
            # QUIC notices a lost connection in seconds, but needs UDP. Left to itself, cloudflared would try
            # it for minutes, and most versions for ever.
            for protocol in ("quic", "http2"):
                async with quick_tunnel(program, url_of(*acceptor.address), protocol) as cloudflared:
                    await self._follow(cloudflared, is_last_try=protocol == "http2")
        finally:
            await acceptor.shut_out()

    async def _follow(self, cloudflared: Cloudflared, *, is_last_try: bool) -> None:
        """Returns only if another protocol should be tried."""
        self._hindrance = lambda: cloudflared.complaint
        url = self.url = await cloudflared.address()
        while not await cloudflared.connects_next():
            if not is_last_try:
                return
        self._hindrance = lambda: "its address did not appear in the DNS"
        await names.wait_until_resolves(host_name(url))
        self._hindrance = lambda: cloudflared.complaint
        self._become("on")
        while True:
            state: TunnelState = "on" if await cloudflared.connects_next() else "reconnecting"
            if state != self.state:
                self._become(state)

    def _become(self, state: TunnelState, trouble: str | None = None) -> None:
        self.state, self.trouble = state, trouble
        wait_ms = self._limits.tunnel_wait_ms if state == "starting" else self._limits.tunnel_lost_ms
        self._give_up_at_ms = self._clock.wall_ms() + wait_ms
        self._changed()

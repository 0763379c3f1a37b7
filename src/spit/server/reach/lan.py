"""The listeners for the local network. They serve the one network that the host let in, and no other."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from spit.hosting.clock import sleep_until
from spit.protocol.problems import Problem
from spit.server.interfaces import Network
from spit.server.reach.acceptor import Acceptor, CannotListen, url_of
from spit.server.reach.lan_memory import LanMemory, LanNote
from spit.server.settings import Settings
from spit.server.sites import is_loopback

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
FOLLOW_MS = 5000
# No computer changes networks in less than this.
_FRESH_MS = 500
# After a longer gap between two looks, the computer may have been carried elsewhere in its sleep.
_UNBROKEN_MS = 4 * FOLLOW_MS


class Lan:
    def __init__(
        self, settings: Settings, http: web.Server, main: tuple[str, int], changed: Callable[[], None]
    ) -> None:
        self.is_wanted = False
        """It may be wanted and have no address, while the computer is on another network or on none."""
        self.has_own_listener = is_loopback(main[0])
        """With an outside address as `--host`, the main listener serves the network, with no switch."""
        self.memory = LanMemory(settings)
        self._settings, self._http, self._port, self._changed = settings, http, main[1], changed
        self._chosen = (
            None if is_loopback(settings.host) or settings.host in _EVERY_ADDRESS else settings.host
        )
        self._allowed: Network | None = None
        self._resumes = False
        self._address: str | None = None
        self._acceptors: dict[str, Acceptor] = {}
        self._changing, self._looking = asyncio.Lock(), asyncio.Lock()
        self.networks: list[Network] = []
        self._looks = self._looked_ms = 0

    @property
    def url(self) -> str | None:
        return self._address and url_of(self._address, self._port)

    @property
    def named_url(self) -> str | None:
        name = self._address and self._settings.find_local_name()
        return name and url_of(name, self._port)

    async def open(self, *, resumes: bool) -> None:
        """Let the present network in, or raise a `Problem`. `resumes` is for a restart without `--lan`."""
        async with self._changing:
            await self._look()
            if not self.networks:
                raise Problem("no_network", "this computer is on no network that others could join")
            self._allowed, self._resumes = self.networks[0], resumes
            await self._follow()
            self.is_wanted = True

    async def resume(self, note: LanNote | None) -> None:
        """Let the note's network in when it comes: after a reboot, the server may be up before it is."""
        await self._look()
        if note and note.router:
            self._allowed = Network("", note.subnet, note.router)
        elif note and self._settings.lan:
            # The flag asks again, where nothing shows this to be another network.
            self._allowed = next((one for one in self.networks if one.place == (note.subnet, None)), None)
        self.is_wanted, self._resumes = True, not self._settings.lan
        await self._keep_up()

    async def switch_off(self) -> None:
        async with self._changing:
            self._resumes = False
            await self._remember()
            self.is_wanted, self._allowed = False, None
            await self._follow()

    async def watch(self) -> None:
        clock = self._settings.socket_clock
        while True:
            await sleep_until(clock, clock.now_ms() + FOLLOW_MS)
            await self._keep_up()

    async def stop(self) -> None:
        while self._acceptors:
            await self._acceptors.popitem()[1].close()

    async def _keep_up(self) -> None:
        async with self._changing:
            if self.is_wanted:
                await self._look()
                with suppress(Problem):
                    await self._follow()

    async def _admits(self, address: str) -> bool:
        """A connection waits for a fresh look, since another network may give the very same address."""
        if abs(self._settings.socket_clock.wall_ms() - self._looked_ms) >= _FRESH_MS:
            await self._look()
        return address in self._served()

    async def _look(self) -> None:
        """Those who wait together share the next look."""
        looks = self._looks
        async with self._looking:
            if self._looks > looks:
                return
            self._looks += 1
            found = await asyncio.to_thread(self._settings.find_networks)
            self.networks = [one for one in found if self._chosen in (None, one.address)]
            before_ms, self._looked_ms = self._looked_ms, self._settings.socket_clock.wall_ms()
            if (allowed := self._allowed) and not allowed.router:
                # With no router to know it by, it is the same network only for as long as it never goes.
                stayed = (one for one in self.networks if one.address == allowed.address)
                self._allowed = next(stayed, None) if self._looked_ms - before_ms < _UNBROKEN_MS else None

    def _served(self) -> list[str]:
        if not self.has_own_listener:
            return [self._chosen] if self._chosen else [one.address for one in self.networks]
        return [one.address for one in self.networks if self._allowed and one.place == self._allowed.place]

    async def _follow(self) -> None:
        served = self._served()
        try:
            for address in self._acceptors.keys() - served:
                await self._acceptors.pop(address).shut_out()
            # A cable and Wi-Fi to the same router are both served.
            for address in served:
                if self.has_own_listener and address not in self._acceptors:
                    admits = partial(self._admits, address)
                    self._acceptors[address] = Acceptor(self._http, address, self._port, admits)
        except CannotListen as error:
            raise Problem("no_network", str(error)) from None
        finally:
            listening = list(self._acceptors) if self.has_own_listener else served
            if self._address != (shared := next(iter(listening), None)):
                self._address = shared
                self._changed()
        if self._address:
            await self._remember()

    async def _remember(self) -> None:
        if self._allowed and self.has_own_listener:
            await asyncio.to_thread(self.memory.keep, self._allowed, self._port, resumes=self._resumes)

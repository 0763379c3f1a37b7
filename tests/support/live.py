"""The real server on a free loopback port, for synchronous tests."""

import json
from contextlib import asynccontextmanager

from spit.server.app import running
from spit.server.dealer import Dealer
from spit.server.parsing import parse_new_table
from spit.server.settings import Settings
from tests.support.background import Background
from tests.support.clock import VirtualClock

LAN_ADDRESS = "127.0.0.2"


def settings_for_tests(**settings):
    """Any free port, and a "local network" that is on loopback too."""
    return Settings(**{"port": 0, "find_lan_address": lambda: LAN_ADDRESS, **settings})


def open_table(server, position=None, seed=None, **body):
    """Make a table as `POST /api/tables` would, or from a position or a seed. Returns its id."""
    dealer = Dealer(*parse_new_table(json.dumps(body).encode()), seed=seed, position=position)
    return server.lobby.open_table(dealer, "a test")


class LiveServer(Background):
    """Takes the fields of `Settings`. Pings, pulses, silence and rates stay on real time.

    While the clock is frozen, a move that has to wait (for the one-hand gap, or for a friend's
    slightly longer line) waits until `advance`.
    """

    def __init__(self, **settings):
        self._clock = VirtualClock(speed=1)
        self._settings = settings_for_tests(clock=self._clock, **settings)

    @asynccontextmanager
    async def serving(self):
        async with running(self._settings) as self._server:
            self.url, self.port = self._server.listeners.url, self._server.listeners.port
            yield

    def table(self, position=None, seed=None, **body):
        """Make a table, and return the URL of its page. A position brings its own rules."""
        return f"{self.url}/t/{self.call(lambda: open_table(self._server, position, seed, **body))}"

    def set_speed(self, factor):
        """From now on, time at the tables runs this many times as fast as real time."""
        self.call(self._clock.set_speed, factor)

    def advance(self, ms):
        self.call(self._clock.advance, ms)

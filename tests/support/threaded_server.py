"""The real server on a free loopback port, for synchronous tests."""

import json
import math
from contextlib import asynccontextmanager, closing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from spit.protocol.parsing import parse_new_table
from spit.server.app import running
from spit.server.interfaces import Network
from spit.server.settings import Settings
from spit.storage.database import locate
from spit.storage.opening import open_database
from spit.table.configs import config_for
from tests.support.background import Background
from tests.support.clock import VirtualClock
from tests.support.databases import migrated
from tests.support.games import store

LAN_ADDRESS = "127.0.0.2"
HOME = Network(LAN_ADDRESS, "127.0.0.0/24", "02:00:00:00:00:01")
AT_HOME = f"import spit.server.interfaces as it; it.find_networks = lambda: [it.{HOME}]"
"""The prelude for a `spit` command on that network."""


def settings_for_tests(**settings):
    """Any free port, and a "local network" that is on loopback too."""
    return Settings(**{"port": 0, "find_networks": lambda: [HOME], **settings})


def open_table(server, position=None, seed=None, **body):
    """Make a table as `POST /api/tables` would, or from a position or a seed. Returns its id."""
    config = config_for(parse_new_table(json.dumps(body).encode()), server.settings.clock.wall_ms())
    return server.lobby.open_table(config, seed=seed, position=position).id


class ThreadedServer(Background):
    """Takes the fields of `Settings`, and a `folder` if its data is to outlast it. Pings, pulses, silence
    and rates stay on real time.

    While the clock is frozen, a move that has to wait (for the one-hand gap, or for a friend's
    slightly longer line) waits until `advance`.
    """

    def __init__(self, folder=None, **settings):
        self._kept_folder = folder
        self._clock = VirtualClock(speed=1)
        # On a busy machine, a game would be paused at random, and stay so while the clock is frozen.
        self._settings = {"standstill_ms": math.inf, **settings}

    @asynccontextmanager
    async def serving(self):
        with nullcontext(self._kept_folder) if self._kept_folder else TemporaryDirectory() as self.folder:
            location = migrated(locate(Path(self.folder)))
            async with running(
                settings_for_tests(database=location, clock=self._clock, **self._settings)
            ) as server:
                self._server, self.url, self.port = server, server.listeners.url, server.listeners.port
                yield

    def table(self, position=None, seed=None, **body):
        """Make a table, and return the URL of its page. A position brings its own rules."""
        return f"{self.url}/t/{self.call(lambda: open_table(self._server, position, seed, **body))}"

    def store(self, *games):
        with closing(open_database(locate(Path(self.folder)))) as database:
            store(database, *games)

    def wait_until_stored(self):
        assert self._wait_for(self._server.lobby.writer.written(20_000))

    def set_speed(self, factor):
        """From now on, time at the tables runs this many times as fast as real time."""
        self.call(self._clock.set_speed, factor)

    def advance(self, ms):
        self.call(self._clock.advance, ms)

    def skip(self, ms):
        """As `advance`, but a timer that repeats is called only once."""
        self.call(self._clock.stand_still, ms)

"""Pockets that play each other: their site, their phones, and what their people do."""

import os
import signal
from contextlib import contextmanager, suppress
from functools import cache

from scripts.site.assemble import assemble
from scripts.site.meeting import Meeting
from tests.support.file_server import built_site, engine_of
from tests.support.networks import SERVERS, STUN, TURN
from tests.support.pocket import Phone, PocketVisitor

SITE_PORT = 8000


@cache
def site_for(*relays, has_turn=False):
    """The files of a site that knows only the tests' own servers."""
    meeting = Meeting(relays=list(relays), stun=[STUN], turn=[TURN] * has_turn)
    return assemble(engine_of(built_site()), meeting=meeting)


class HomePhone(Phone):
    """A phone on a `Device` of its own."""

    def __init__(self, playwright, folder, device, scripts=()):
        super().__init__(playwright, folder / "profile", scripts)
        self.move_to = device.move_to
        self._executable = device.launcher(self._executable, folder / "chromium")
        self._flags = [
            *self._flags,
            f"--unsafely-treat-insecure-origin-as-secure=http://{SERVERS}:{SITE_PORT}",
        ]

    @contextmanager
    def frozen(self):
        """As a phone treats an app in the background: nothing runs, and nothing is closed."""
        process_ids = self.process_ids()
        _signal(process_ids, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(process_ids, signal.SIGCONT)


def _signal(process_ids, number):
    for process_id in process_ids:
        with suppress(ProcessLookupError):
            os.kill(process_id, number)


def invite(host: PocketVisitor) -> str:
    """From the first screen. Returns the link."""
    host.page.locator("[data-choice=friend]").click()
    host.page.locator("[data-action=play]").click()
    return host.page.locator("[data-invitation]").get_attribute("data-invitation")

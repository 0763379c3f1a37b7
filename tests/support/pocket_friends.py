"""Pockets that play each other: their site, their phones, and what their people do."""

import os
import signal
from contextlib import contextmanager, suppress
from functools import cache

from scripts.site.assemble import assemble
from scripts.site.meeting import Meeting
from tests.support import chromium
from tests.support.file_server import built_site, engine_of
from tests.support.networks import SERVERS, STUN, TURN
from tests.support.pocket import PATIENCE_MS, WATCH_WORKER, Phone, PocketVisitor
from tests.support.visitor import PHONE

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
        self._launcher = device.launcher(chromium.find(playwright), folder / "chromium")

    def open(self, url):
        if not self.context:
            self.context = self._playwright.chromium.launch_persistent_context(
                self._profile,
                executable_path=self._launcher,
                args=[
                    *chromium.FLAGS,
                    f"--unsafely-treat-insecure-origin-as-secure=http://{SERVERS}:{SITE_PORT}",
                ],
                **PHONE,
            )
            self.context.set_default_timeout(PATIENCE_MS)
            for script in (WATCH_WORKER, *self._scripts):
                self.context.add_init_script(script)
            self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        return super().open(url)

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

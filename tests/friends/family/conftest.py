"""The fixtures of the page's tests, with the first visitor's pocket in the server's place."""

from types import SimpleNamespace

import pytest

from tests.browser.conftest import stack as stack
from tests.browser.conftest import visit as open_page  # noqa: F401
from tests.browser.test_family import url as url
from tests.site.conftest import patience_ms as patience_ms
from tests.support.pocket import (
    PATIENCE_MS,
    WATCH_LINES,
    WATCH_WORKER,
    PocketGuest,
    PocketHost,
    PocketVisitor,
    go,
)


class FamilyHost(PocketHost):
    def serve(self, page):
        super().serve(page)
        # As for a `ThreadedServer`: on a busy machine, a game would be paused at random.
        self._order("pocket.lobby._watch._longest_gap_ms = float('inf')")

    def table(self, *given, **body):
        """It is stored at once, as one made by the page is, so that the host may reload."""
        url = super().table(*given, **body)
        self._order("await pocket.lobby.writer.written(*given)", PATIENCE_MS)
        return url


@pytest.fixture
def server(local_site):
    return FamilyHost(local_site.url)


@pytest.fixture
def relay():
    """It makes a server's visitor one from elsewhere, which a pocket's guest always is."""
    return lambda: SimpleNamespace(through=lambda url: url)


@pytest.fixture
def visit(open_page, server):  # noqa: F811
    """The first to visit a table is its host. Whoever visits it later opens that host's invitation."""
    invitations = {}

    def visit(url, *device, script="", **options):
        if url in invitations:
            opened = open_page(invitations[url], *device, script=WATCH_LINES + script, **options)
            opened.page.wait_for_selector("[data-phase]", state="attached")
            return PocketGuest(opened.page, opened.has_touch)
        opened = open_page(server.url, *device, script=WATCH_WORKER + script, **options)
        server.serve(opened.page)
        go(opened.page, url)
        invitations[url] = opened.page.locator("[data-invitation]").get_attribute("data-invitation")
        return PocketVisitor(opened.page, opened.has_touch)

    return visit

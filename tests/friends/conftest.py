"""Pockets that meet, in an internet of their own. Each process of the tests has one."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.site.conftest import browser as browser
from tests.site.conftest import playwright as playwright
from tests.support import networks
from tests.support.file_server import FileServer
from tests.support.nostr_relay import NostrRelay
from tests.support.pocket import PATIENCE_MS, WATCH_WORKER, PocketVisitor
from tests.support.pocket_friends import SITE_PORT, HomePhone, site_for
from tests.support.visitor import PHONE

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session", autouse=True)
def internet():
    """With the widest scope it comes first, so every browser starts inside it."""
    with networks.internet():
        yield


@pytest.fixture
def nostr():
    with NostrRelay() as nostr:
        yield nostr


@pytest.fixture
def site(nostr):
    """Where phones in homes reach it. It has STUN, and no TURN."""
    with FileServer(site_for(nostr.url), (networks.SERVERS, SITE_PORT)) as site:
        yield site


@pytest.fixture
def local_site(nostr):
    """The same on loopback, which `browser` takes for a secure context."""
    with FileServer(site_for(nostr.url)) as site:
        yield site


@pytest.fixture
def nearby(browser):
    """Opens a URL on a new device. All are on one network, and cost no new browser."""
    faults = []
    with ExitStack() as stack:

        def nearby(url, script="", **options):
            context = stack.enter_context(
                browser.new_context(**{**PHONE, "service_workers": "block", **options})
            )
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(WATCH_WORKER + script)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            visitor = PocketVisitor(context.new_page(), has_touch=True)
            visitor.page.goto(url)
            return visitor

        yield nearby
    assert faults == []


@pytest.fixture
def new_home():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(networks.Home(**options))


@pytest.fixture
def new_phone(playwright, new_home, tmp_path_factory):
    """A browser of its own, in the given home or in a new one."""
    phones = []
    with ExitStack() as stack:

        def new_phone(home=None, scripts=()):
            device = stack.enter_context(networks.Device(home or new_home()))
            phones.append(HomePhone(playwright, tmp_path_factory.mktemp("phone"), device, scripts))
            stack.callback(phones[-1].close)
            return phones[-1]

        yield new_phone
    assert [fault for phone in phones for fault in phone.faults] == []

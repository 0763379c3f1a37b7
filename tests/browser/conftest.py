import json
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.clock import NOON_MS
from tests.support.friend import Friend
from tests.support.relay import Relay
from tests.support.threaded_server import ThreadedServer
from tests.support.visitor import DESKTOP, Visitor, key_of, stored_settings

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: while Playwright runs, no asynchronous test can.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return chromium.launch(playwright, preferred=[chromium.SHELL])


@pytest.fixture
def server():
    with ThreadedServer() as server:
        yield server


@pytest.fixture
def stack(server):
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def relay(server, stack):
    return lambda **options: stack.enter_context(Relay(server.url, **options))


@pytest.fixture
def patience_ms():
    return PATIENCE_MS


@pytest.fixture
def visit(browser, stack, patience_ms, request):
    """Opens a URL in a new browser. A script error, a broken policy or a foreign request fails the test."""
    faults = []
    lively = request.node.get_closest_marker("lively")
    motion = "no-preference" if lively and lively.kwargs.get("motion", True) else "reduce"

    def visit(url, device=DESKTOP, name=None, settings=None, clock=False, script=None, **options):
        if name:
            settings = {"players": {key_of(name): name}, **(settings or {})}
        # Playwright's routes and events can miss the requests of a page that has a service worker.
        usual = {"service_workers": "block", "reduced_motion": motion}
        context = browser.new_context(**{**device, **usual, **options})
        stack.callback(context.close)
        context.set_default_timeout(patience_ms)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on(
            "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
        )
        context.on("request", lambda request: is_foreign(request.url) and faults.append(request.url))
        if clock:
            # The page starts on the tests' day, since a stored fixture would age by the real calendar.
            context.clock.install(time=NOON_MS / 1000)
        if not lively:
            context.add_init_script("delete window.AudioContext")
        if script:
            context.add_init_script(f"if (location.host) {{ {script} }}")
        visitor = Visitor(context.new_page(), device.get("has_touch", False))
        # The built site names public relays. The tests' own have no TLS.
        visitor.page.on("websocket", lambda one: one.url.startswith("wss:") and faults.append(one.url))
        with visitor.page.add_init_script(storing(url, settings) if settings else ";"):
            visitor.page.goto(url)
        visitor.page.wait_for_selector("[data-phase], .paper", state="attached")
        return visitor

    yield visit
    assert faults == []


def storing(url, settings):
    """A script that stores them. Playwright's `storage_state` would open one more page to do that."""
    (item,) = stored_settings(url, **settings)["origins"][0]["localStorage"]
    return f"if (location.host) localStorage.setItem(...{json.dumps([item['name'], item['value']])})"


def is_foreign(url):
    host = urlsplit(url).hostname
    return bool(host) and not host.startswith("127.")


@pytest.fixture
def sit_down(server, visit, stack):
    """A visitor in seat 0 and a scripted friend in seat 1, at a prepared position, ready to move."""

    def sit_down(position, *device, network=None, **options):
        url = server.table(position, opponent="friend")
        visitor = visit(network.through(url) if network else url, *device, **options)
        friend = stack.enter_context(Friend(url))
        expect(visitor.page.locator(".plate.far")).to_contain_text("Bo")
        expect(visitor.page.locator(".overlay")).to_be_hidden()
        return visitor, friend

    return sit_down

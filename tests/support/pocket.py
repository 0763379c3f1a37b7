"""The pocket edition in a browser: a way into its worker, and a phone that can be killed."""

import base64
import inspect
import json
import os
import pickle
import signal
from contextlib import suppress

from playwright.sync_api import Error

from spit.writes import new_id
from tests.support import chromium, clock
from tests.support.threaded_server import open_table
from tests.support.visitor import PHONE, Visitor

PATIENCE_MS = 60_000
NO_LOCKS = "delete Navigator.prototype.locks;"
# Notes what passes between the page and its worker, as a visitor does with a WebSocket.
WATCH_WORKER = """window.wire = { sent: [], received: [] };
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            if (data.type === "ready") window.isEngineReady = true;
            if (data.type === "deliver") wire.received.push(JSON.parse(data.text));
        });
    }
    postMessage(message, ...rest) {
        if (message.type === "send") wire.sent.push(JSON.parse(message.text));
        super.postMessage(message, ...rest);
    }
};"""
# The same for a page's lines to other pockets. A frame is noted as its kind and its text.
WATCH_LINES = """window.lines = { channels: [], sent: [], received: [] };
RTCPeerConnection.prototype.createDataChannel = new Proxy(RTCPeerConnection.prototype.createDataChannel, {
    apply(...call) {
        const noting = (frames, text = "", decoder = new TextDecoder()) => (data) => {
            const bytes = new Uint8Array(data), kind = String.fromCharCode(bytes[0]);
            text += decoder.decode(bytes.subarray(1), { stream: true });
            if (kind !== "+") frames.push([kind, text]), text = "";
        };
        const channel = Reflect.apply(...call), send = channel.send.bind(channel);
        const [noteSent, noteReceived] = [noting(lines.sent), noting(lines.received)];
        channel.addEventListener("message", ({ data }) => noteReceived(data));
        channel.send = (data) => { noteSent(data); send(data); };
        lines.channels.push(channel);
        return channel;
    },
});"""
_TOOLS = f"""
import base64, json, pickle
import spit.hosting.lobby
from spit.archive.finishing import store_games
from spit.protocol.parsing import parse_new_table
from spit.table.configs import config_for
{inspect.getsource(clock)}
{inspect.getsource(open_table)}

def virtual_clock():
    clock = pocket.settings.clock
    if not hasattr(clock, "set_speed"):
        now_ms, clock.__class__ = clock.now_ms(), VirtualClock
        clock.__init__(speed=1)
        clock.advance(now_ms)
    return clock

def open_table_as(table_id, position, seed, body):
    real, spit.hosting.lobby.new_id = spit.hosting.lobby.new_id, lambda: table_id
    open_table(pocket, position, seed, **body)
    spit.hosting.lobby.new_id = real
"""


def in_worker(page, code, *given):
    """Run Python beside the page's pocket, once that has started. `given` is there under that name."""
    page.wait_for_function("() => window.isEngineReady", timeout=PATIENCE_MS)
    data = base64.b64encode(pickle.dumps(given)).decode()
    return page.workers[-1].evaluate(
        """async ([tools, code]) => {
            python.globals.set("pocket", pocket);
            self.hasTools ??= python.runPython(tools) ?? true;
            const answer = await python.runPythonAsync(code);
            return answer?.toJs?.() ?? answer;
        }""",
        [_TOOLS, f"given = pickle.loads(base64.b64decode({data!r}))\n{code}"],
    )


class PocketHost:
    """Stands in for a `ThreadedServer`. What it is told before the first visit is done at that visit."""

    def __init__(self, site_url):
        self.url = f"{site_url}?"
        self._page = None
        self._orders = []

    def serve(self, page):
        self._page = page
        self._order("virtual_clock(); None")
        return self

    def wall_ms(self):
        return in_worker(self._page, "float(virtual_clock().wall_ms())")

    def table(self, position=None, seed=None, **body):
        table_id = new_id()
        self._order("open_table_as(*given)", table_id, position, seed, body)
        return f"{self.url}/t/{table_id}"

    def store(self, *games):
        self._order("await pocket.lobby.database.write(store_games, given); None", *games)

    def set_speed(self, factor):
        self._order("virtual_clock().set_speed(*given)", factor)

    def advance(self, ms):
        self._order("virtual_clock().advance(*given)", ms)

    def _order(self, *order):
        self._orders.append(order)
        while self._page and self._orders:
            in_worker(self._page, *self._orders.pop(0))


def go(page, url):
    """Follow a link within the page, which keeps the engine running."""
    page.evaluate("(url) => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')); }", url)


def wait_until_stored(page):
    """Its tables, as they are now."""
    assert page.workers[-1].evaluate("(ms) => pocket.lobby.writer.written(ms)", PATIENCE_MS)


def wait_until_installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


class PocketVisitor(Visitor):
    """Its page must have `WATCH_WORKER`."""

    sent = property(lambda self: self.page.evaluate("wire.sent"), lambda *_: None)
    received = property(lambda self: self.page.evaluate("wire.received"), lambda *_: None)

    def _listen(self, socket):
        pass


class PocketGuest(PocketVisitor):
    """At a table on another device. Its page must have `WATCH_LINES`."""

    sent = property(lambda self: self._messages("sent"), lambda *_: None)
    received = property(lambda self: self._messages("received"), lambda *_: None)

    def _messages(self, way):
        texts = self.page.evaluate(f"lines.{way}.flatMap(([kind, text]) => kind === 'm' ? text : []).join()")
        return json.loads(f"[{texts}]")


class Phone:
    """A browser whose profile is on disk, so that it can be killed and started again."""

    def __init__(self, playwright, profile, scripts=()):
        self.faults = []
        self._playwright, self._profile, self._scripts = playwright, profile, scripts
        self._executable, self._flags = chromium.find(playwright), chromium.FLAGS
        self.context = None

    def open(self, url):
        """In a new tab."""
        if not self.context:
            self.context = self._playwright.chromium.launch_persistent_context(
                self._profile, executable_path=self._executable, args=self._flags, **PHONE
            )
            self.context.set_default_timeout(PATIENCE_MS)
            for script in (WATCH_WORKER, *self._scripts):
                self.context.add_init_script(script)
            self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        visitor = PocketVisitor(self.context.new_page(), has_touch=True)
        visitor.page.goto(url)
        return visitor

    def process_ids(self):
        """Of this browser alone."""
        found = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        return [process["id"] for process in found["processInfo"]]

    def kill(self):
        for process_id in self.process_ids():
            with suppress(ProcessLookupError):
                os.kill(process_id, signal.SIGKILL)
        self.close()

    def close(self):
        with suppress(Error):
            if self.context:
                self.context.close()
        self.context = None

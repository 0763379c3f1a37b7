"""Someone at Debian's Firefox, which Playwright can't drive. It speaks WebDriver BiDi with no driver."""

import asyncio
import json
import os
import signal
import subprocess
import time
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.support.background import Background
from tests.support.networks import SERVERS, program
from tests.support.pocket import PATIENCE_MS
from tests.support.visitor import NEXT_CONTROL

_PORT = 9222


class Firefox(Background):
    """Only for use inside `networks.internet`. `faults` has the errors of the page's scripts."""

    def __init__(self, profile):
        self.faults = []
        self._profile = profile

    @asynccontextmanager
    async def serving(self):
        (self._profile / "user.js").write_text(f'user_pref("dom.securecontext.allowlist", "{SERVERS}");')
        options = ["--headless", "--profile", self._profile, f"--remote-debugging-port={_PORT}"]
        variables = {**os.environ, "HOME": str(self._profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
        with subprocess.Popen([program("firefox-esr"), *options], env=variables, process_group=0) as process:
            try:
                async with aiohttp.ClientSession() as session:
                    self._socket = await _connect(session)
                    await self._ask("session.new", capabilities={})
                    await self._ask("session.subscribe", events=["log.entryAdded"])
                    self._tab = (await self._ask("browsingContext.create", type="tab"))["context"]
                    yield
            finally:
                os.killpg(process.pid, signal.SIGKILL)

    async def _ask(self, method, **parameters):
        await self._socket.send_json({"id": 1, "method": method, "params": parameters})
        while (answer := await self._socket.receive_json())["type"] == "event":
            if answer["params"]["type"] == "javascript":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._wait_for(self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete"))

    def evaluate(self, code):
        script = {"expression": f"JSON.stringify(({code}) ?? null)", "awaitPromise": False}
        answer = self._wait_for(self._ask("script.evaluate", target={"context": self._tab}, **script))
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def find(self, selector, what="textContent"):
        """Waits for an element, and gives that of it."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := self.evaluate(f"document.querySelector({selector!r})?.{what}")) is None:
            assert time.monotonic() < deadline, f"no {selector} in {self.evaluate('document.body.innerText')}"
            time.sleep(0.1)
        return found

    def step(self, seat):
        """As a `Visitor` does."""
        phase, point = self.evaluate(f"({NEXT_CONTROL.rstrip().removesuffix(';')})({seat})")
        if point:
            steps = [{"type": "pointerMove", "x": int(point[0]), "y": int(point[1])}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            actions = [{"type": "pointer", "id": "mouse", "actions": steps}]
            self._wait_for(self._ask("input.performActions", context=self._tab, actions=actions))
        return phase


async def _connect(session):
    async with asyncio.timeout(50):
        while True:
            with suppress(aiohttp.ClientError):
                return await session.ws_connect(f"ws://127.0.0.1:{_PORT}/session")
            await asyncio.sleep(0.1)

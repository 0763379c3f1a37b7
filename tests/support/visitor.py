"""Someone at a browser, who sees only the page and uses only its controls."""

import json
import re
from contextlib import suppress
from pathlib import Path
from time import monotonic

from playwright.sync_api import Error, expect

from tests.support.waiting import settled, until

NEXT_CONTROL = (Path(__file__).parent / "next-control.js").read_text()
READ_SETTINGS = """async () => {
    const folder = new URL(".", document.baseURI).pathname;
    if (!("pocket" in document.documentElement.dataset))
        return JSON.parse(localStorage[folder === "/" ? "spit.settings" : `spit.settings ${folder}`]);
    const done = (asked) => new Promise((resolve) => { asked.onsuccess = () => resolve(asked.result); });
    const database = await done(indexedDB.open(`spit.settings ${folder}`));
    return done(database.transaction("settings").objectStore("settings").get("settings"));
}"""
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1100, "height": 700}}


def key_of(name):
    """The private key of a test's player."""
    return name.encode().hex()[:64].ljust(32, "-")


def stored_settings(url, **settings):
    """The `storage_state` of a browser that has been to `url` and chosen these settings."""
    item = {"name": "spit.settings", "value": json.dumps(settings)}
    return {"cookies": [], "origins": [{"origin": "/".join(url.split("/")[:3]), "localStorage": [item]}]}


class Visitor:
    def __init__(self, page, has_touch=False):
        self.page = page
        self.has_touch = has_touch
        self.sent = []
        self.received = []
        self._fingers = {}
        self._devtools = None
        page.on("websocket", self._listen)
        page.add_init_script(f"window.nextControl =\n{NEXT_CONTROL}")

    def _listen(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self.received.append(json.loads(text)))

    @property
    def moves(self):
        """The moves that the page has sent."""
        self.page.evaluate("0")  # Lets Playwright deliver what it has seen.
        return [message["move"] for message in self.sent if message["type"] == "move"]

    @property
    def view(self):
        """The last one that the page was sent."""
        self.page.evaluate("0")
        return [message["view"] for message in self.received if message["type"] == "state"][-1]

    @property
    def settings(self):
        """As the browser has stored them, in either edition."""
        return settled(self.page, READ_SETTINGS)

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def menu(self, name):
        """Choose from the menu, on the first screen or at a table."""
        self.press("Menu")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=name).or_(dialog.get_by_role("link", name=name)).filter(
            has_text=re.compile(f"^{re.escape(name)}")
        ).click()

    def open_players(self):
        """Returns the names in the list of this browser's players."""
        self.page.locator(".player-switch").click()
        return self.page.locator(".player-chips .name-tag")

    def switch_to(self, name):
        self.open_players().filter(has_text=re.compile(f"^{re.escape(name)}$")).click()

    def sees_players(self, *names):
        expect(self.open_players()).to_have_text(names)
        self.press("Close")

    def open_own_data(self):
        """On a player's page, where it is folded away once they have a game."""
        fold = self.page.locator(".sections details")
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()

    def middle(self, place):
        box = self.place(place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, place):
        self._tap_at(*self.middle(place))

    def _tap_at(self, x, y):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)

    def call(self, seat=None):
        self.page.locator("[data-action=spit]" + ("" if seat is None else f'[data-seat="{seat}"]')).click()

    def drag(self, place, to):
        """`to` is a place, or a point."""
        start, end = self.middle(place), self.middle(to) if isinstance(to, str) else to
        if self.has_touch:
            self.touch(0, *start)
            self.touch(0, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            self.touch(0, *end)
            self.lift(0)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()

    def touch(self, finger, x, y):
        """Put a finger down, or move it."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"id": finger, "x": x, "y": y}
        self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=list(self._fingers.values()))

    def lift(self, finger):
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[self._fingers.pop(finger)])

    def devtools(self, method, **parameters):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools.send(method, parameters)

    def hide(self, hidden=True):
        """Lock the phone, or unlock it. A headless page is never really hidden."""
        self.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def stop_time(self):
        """Freeze the page's timers, until `page.clock.run_for`. It must have been opened with a clock."""
        # On a slow machine the moment asked for may have passed; the clock stops anyway.
        with suppress(Error):
            self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 0.05)

    def waits_until(self, holds):
        until(holds, lambda: self.page.wait_for_timeout(20))

    def sees(self, text):
        if isinstance(text, str) and text.isascii() and text.isalpha():
            # Or "Bo" would be found in "about".
            text = re.compile(rf"\b{text}\b")
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_card(self, card, place):
        expect(self.place(place).locator("[data-card]")).to_have_attribute("data-card", card)

    def sees_phase(self, phase):
        expect(self.page.locator("[data-phase]")).to_have_attribute("data-phase", phase)

    def cards(self):
        return self.page.evaluate(
            """() => Object.fromEntries([...document.querySelectorAll("[data-card]")].map(
                (card) => [card.closest("[data-place]").dataset.place, card.dataset.card]))"""
        )

    def step(self, seat=0):
        """Use one control, if one is worth using. Returns the phase."""
        phase, point = self.page.evaluate("(seat) => nextControl(seat)", seat)
        if point:
            self._tap_at(*point)
        else:
            self.page.wait_for_timeout(40)  # Only so that waiting for the table doesn't take a core.
        return phase

    def learn(self):
        """A step in the tutorial, which does not wait out its praise. The page must have a clock."""
        if self.page.get_by_text("Well done!").count():
            self.page.clock.run_for(1100)
        else:
            self.step()


def play_until(phase, *seated, most_steps=None):
    """Each (visitor, seat) plays as well as they can. Returns the phases that were seen."""
    seen, deadline, steps = set(), monotonic() + 200, 0
    while phase not in seen and steps != most_steps:
        assert monotonic() < deadline, f"the game never reached {phase}"
        seen |= {visitor.step(seat) for visitor, seat in seated}
        steps += 1
    return seen

"""Tours of every screen. Each yields a screen's name and the visitor who is looking at it."""

import json
from functools import partial
from pathlib import Path

from tests.support.clock import NOON_MS
from tests.support.friend import Friend
from tests.support.games import finished
from tests.support.positions import speed_position
from tests.support.threaded_server import ThreadedServer
from tests.support.visitor import PHONE, key_of

TEXTS = Path(__file__).parents[2] / "web/text"
# The longest that the page itself offers.
NAMES = {
    "en": ["Nimble Squirrel", "Clever Badger", "Sunny Squirrel"],
    "hu": ["Merész Vörösbegy", "Cseles Mókus", "Huncut Vörösbegy"],
}
TWENTY_ONE = {"game": "speed", "jokers": True, "side_cards": 5}
WON = speed_position(["5S", "9H"], ["6C", "2D JS"])


class Tourist:
    """Finds controls by the keys of their texts, and so in either language."""

    def __init__(self, server, visit, language):
        self.server, self._visit, self._language = server, visit, language
        self.names = NAMES[language]
        self._texts = json.loads((TEXTS / f"{language}.json").read_bytes())

    def visit(self, url, *people):
        players = {key_of(self.names[one]): self.names[one] for one in people or [0]}
        settings = {"players": players, "language": self._language, "lessMotion": True}
        return self._visit(url, PHONE, settings=settings)

    def text(self, key):
        return self._texts[key]

    def press(self, visitor, key):
        dialog = visitor.page.get_by_role("dialog")
        top = dialog if dialog.count() else visitor.page
        top.get_by_role("button", name=self._texts[key], exact=True).first.click()

    def resign(self, visitor):
        visitor.sees_phase("play")
        for key in ("menu", "resign", "resign"):
            self.press(visitor, key)

    def dialogs(self, visitor, *ways):
        """Each way is the keys of the buttons that lead to a dialog."""
        for way in ways:
            for key in way.split():
                self.press(visitor, key)
            visitor.page.wait_for_selector("dialog[open]:not(:has(.dots))")
            yield way.split()[-1], visitor
            visitor.page.keyboard.press("Escape")
            visitor.page.wait_for_selector("dialog[open]", state="detached")


def showing(name, visitor, selector):
    visitor.page.wait_for_selector(selector)
    return name, visitor


def first_screen(tourist):
    ada = tourist.visit(tourist.server.url, 0, 1)
    yield "home", ada
    ways = ["", "settings.title", "settings.title keys.change", "rules.title", "code.have"]
    yield from tourist.dialogs(ada, *(f"menu {way}" for way in ways))
    tourist.press(ada, "menu")
    ada.page.locator(".house-rules-button").click()
    yield "ways", ada
    ada.page.locator("[value=junior]").check()
    ada.page.locator("dialog summary").click()
    ada.page.get_by_role("checkbox").last.uncheck()
    yield "house rules", ada
    ada.page.keyboard.press("Escape")
    ada.open_players()
    yield showing("players", ada, ".player-chips")
    yield from tourist.dialogs(ada, "players.add")
    ada.page.locator(".ladder-button").click()
    yield showing("ladder", ada, ".ladder")
    ada.page.keyboard.press("Escape")
    ada.page.locator("[value=friend]").check()
    yield showing("host's name", ada, ".name-field")
    ada.page.locator("[value=here]").check()
    yield showing("pair", ada, ".pair")
    yield from tourist.dialogs(ada, "players.change")
    ada.page.goto(f"{tourist.server.url}/t/{'0' * 24}")
    yield showing("missing", ada, ".paper")
    with ThreadedServer(quick_match=True) as public:
        yield showing("strangers", tourist.visit(f"{public.url}/queue"), ".dots")


def against_the_computer(tourist):
    server = tourist.server
    server.set_speed(0)
    ada = tourist.visit(server.table(seed=1, level=10))
    yield from tourist.dialogs(ada, "menu", "menu terms.game", "menu handicap.title")
    ada.page.goto(server.table(WON, level=1))
    yield showing("play", ada, ".finger")
    ada.tap("pile-0-0")
    server.set_speed(1)
    yield showing("result", ada, ".podium")
    ada = tourist.visit(server.table(seed=1, opponent="here", rules=TWENTY_ONE), 0, 1)
    yield showing("one device", ada, f".far.plate:has-text('{tourist.names[1]}')")
    tourist.press(ada, "menu"), tourist.press(ada, "terms.game")
    ada.page.get_by_role("checkbox").first.check()
    yield "change game", ada
    tourist.press(ada, "terms.game.confirm")
    yield showing("series", ada, ".contest")


def was_given(visitor, lesson):
    return any(message.get("lesson") == lesson for message in visitor.received)


def tutorial(tourist):
    for game, lessons in {"spit": ["spit-play", "spit-run"], "speed": ["speed-stuck"]}.items():
        for lesson in lessons:
            ada = tourist.visit(tourist.server.url)
            # The table is asked for this lesson in place of the first. After a reload the page goes on there.
            ada.page.add_init_script(
                f"""const send = WebSocket.prototype.send;
                WebSocket.prototype.send = function (text) {{
                    send.call(this, text.replace("{game}-play", "{lesson}"));
                }};"""
            )
            ada.page.goto(tourist.server.table(tutorial=True, rules={"game": game}))
            ada.waits_until(partial(was_given, ada, lesson))
            ada.page.reload()
            yield showing(lesson, ada, ".coach .slip")


def greeting(tourist):
    url = tourist.server.table(opponent="friend")
    ada = tourist.visit(url)
    yield showing("greeting", tourist.visit(url, 1), ".preamble .rule-picture")
    tourist.press(ada, "greeting.done")
    tourist.press(ada, "reactions.title")
    yield showing("reactions", ada, ".preamble .row")


def family(tourist):
    url = tourist.server.table(WON, opponent="friend")
    ada = tourist.visit(url)
    yield showing("invitation", ada, ".panel input[readonly]")
    bo = tourist.visit(url, 1)
    yield showing("friends", bo, "[data-phase=play]")
    cy = tourist.visit(url, 2)
    yield showing("watcher", cy, ".dock .greeting")
    tourist.press(cy, "greeting.done")
    tourist.press(cy, "turns.next")
    yield showing("queue", cy, "[data-part=next]")
    bo.hide()
    yield showing("away", ada, ".panel")
    bo.hide(False)
    tourist.press(ada, "pause")
    yield showing("paused", bo, f".panel:has-text('{tourist.text('paused.title')}')")
    tourist.press(ada, "menu"), tourist.press(ada, "resign")
    yield showing("resign", ada, "dialog .row")
    tourist.press(ada, "resign")
    yield showing("next pair", cy, ".next-pair")
    yield from tourist.dialogs(
        ada, "standings.title", "people.title", "people.title people.add", "keep.title"
    )
    tourist.press(ada, "people.title")
    ada.page.locator(".people li button").last.click()
    yield showing("member", ada, "dialog:not(:has(.people))")


def champion_and_todays_results(tourist):
    server = tourist.server
    server.set_speed(4)
    url = server.table(seed=1, opponent="friend", rules={"game": "speed"})
    ada = tourist.visit(url)
    ada.page.wait_for_selector(".panel input[readonly]")
    with Friend(url, tourist.names[1], player=key_of(tourist.names[1])) as bo:
        bo.send("format", format="round_robin")
        ada.page.wait_for_selector(".panel input[readonly]", state="detached")
        ada.call(), bo.move("spit")
        tourist.resign(ada)
        yield showing("champion", ada, ".champion")
        tourist.press(ada, "keep.title")
        ada.page.get_by_role("dialog").get_by_role("textbox").press("Enter")
    for visitor in (tourist.visit(server.url, 1), ada):
        visitor.page.clock.set_system_time(NOON_MS / 1000)
        visitor.page.goto(f"{server.url}/today")
        tourist.press(visitor, "home.play")
        visitor.call()
        tourist.resign(visitor)
        visitor.page.locator(".panel a[href*=today]").click()
    yield showing("today's results", ada, ".daily .figures")


def finished_games(tourist):
    server, (name, other, _) = tourist.server, tourist.names
    games = [
        finished(1, (name, other), (2, 3), game="spit"),
        finished(2, (name, None), challenge=f"{2:024x}", bot_seed=1),
    ]
    server.store(*games)
    ada = tourist.visit(f"{server.url}/players")
    yield showing("my games", ada, ".history")
    ada.page.locator("summary").click()
    yield from tourist.dialogs(ada, "bring.title", "data.pass", "data.delete")
    tourist.press(ada, "bring.title")
    ada.page.locator("[type=file]").set_input_files(Path(__file__).parents[1] / "fixtures/player-v1.zip")
    yield showing("whose file", ada, ".bringing .portrait")
    tourist.press(ada, "bring.asNew")
    yield showing("file opened", ada, f".bringing button:text('{tourist.text('bring.done')}')")
    for path, selector in {
        "/today": ".daily .paper",
        "/replay": ".paper",
        f"/c/{games[1].id}": ".figures",
        f"/g/{games[0].id}#review": ".review",
    }.items():
        ada.page.goto(server.url + path)
        yield showing(path.split("/")[1], ada, selector)
    ada.page.locator(".costly a").first.click()
    yield showing("advice", ada, ".advice")
    yield showing("challenged", tourist.visit(f"{server.url}/c/{games[1].id}", 2), ".rule-picture")


TOURS = [
    first_screen,
    against_the_computer,
    tutorial,
    greeting,
    family,
    champion_and_todays_results,
    finished_games,
]

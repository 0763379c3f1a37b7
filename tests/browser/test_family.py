"""A table with more than two people, and players who outlive their browser's storage."""

import base64
import json
import re
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.editions import also_between_pockets, both_editions
from tests.support.family import (
    arrive,
    entry,
    in_dialog,
    keep,
    open_people,
    play,
    resign,
    rows,
    shown_link,
    table_of,
)
from tests.support.friend import Friend
from tests.support.visitor import PHONE, TABLET, key_of
from tests.support.waiting import drawn

SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}
PLACES = """() => [...document.querySelectorAll("[data-place], .toolbar button:last-child")].map(
    (place) => JSON.stringify(place.getBoundingClientRect()))"""
COVERED_BY_A_REACTION = """() => {
    const feed = document.querySelector(".reaction").getBoundingClientRect();
    return [...document.querySelectorAll("[data-place], button")].filter((element) => {
        const box = element.getBoundingClientRect();
        return Math.min(box.right, feed.right) - Math.max(box.left, feed.left) > 0.5
            && Math.min(box.bottom, feed.bottom) - Math.max(box.top, feed.top) > 0.5;
    }).map((element) => element.outerHTML);
}"""
NOTE_BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(`${pattern}`)"


@pytest.fixture
def url(server):
    server.set_speed(4)
    return server.table(seed=1, opponent="friend")


@also_between_pockets
def test_two_friends_see_no_family_until_a_third_comes_who_moves_no_card_and_reacts(visit, url):
    ada, bo = arrive(visit, url, "Ada", SMALL), visit(url, name="Bo")
    for device in (ada, bo):
        device.call()
    ada.sees_phase("play")
    places = ada.page.evaluate(PLACES)
    for device in (ada, bo):
        device.sees_phase("play")
        assert device.page.locator(".dock, .company").count() == 0
        assert not device.page.evaluate("performance.getEntries().some(({name}) => /family/.test(name))")

    gran = visit(url, SMALL)
    gran.sees("Ada has invited you!"), gran.sees("What’s your name?")
    assert_accessible(gran)
    gran.press("Choose a face")
    gran.page.get_by_role("radio", name="Owl").check()
    assert gran.page.get_by_label("Name", exact=True).input_value().endswith(" Owl")
    gran.page.get_by_label("Name", exact=True).fill("Gran")
    assert_accessible(gran)
    gran.press("Save")
    gran.sees("Gran")
    assert rows(gran, ".line-up li") == ["Ada playing", "Bo playing", "Gran watching"]
    expect(ada.page.locator(".company img").first).to_have_attribute("src", re.compile("owl.svg"))
    gran.page.reload()
    gran.press("Reactions")
    # In one go, so that no pause of the machine can part them.
    gran.button("Applause").evaluate("(button) => { button.click(); button.previousSibling.click(); }")
    expect(gran.page.locator(".question, .greeting")).to_have_count(0)
    expect(ada.page.get_by_role("log", name="Reactions")).to_have_text("Gran: Applause")
    assert ada.page.evaluate(COVERED_BY_A_REACTION) == []
    assert ada.page.evaluate(PLACES) == places
    assert [message["type"] for message in gran.sent].count("react") == 1

    ada.press("Players")
    assert_accessible(ada)
    ada.page.get_by_role("checkbox", name="Reactions").uncheck()
    bo.press("Reactions"), bo.press("Gasp")
    expect(gran.page.get_by_role("log", name="Reactions")).to_contain_text("Bo: Gasp")
    ada.waits_until(lambda: any(message.get("reaction") == "gasp" for message in ada.received))
    drawn(ada.page)
    expect(ada.page.locator(".reaction-feed")).not_to_contain_text("Bo", timeout=1)


@also_between_pockets
@pytest.mark.lively(motion=False)
def test_the_winner_stays_on_the_next_is_called_and_a_pair_gets_its_handicap_back(visit, url):
    gran = arrive(visit, url, "Gran")
    gran.press("Just watch")
    gran.sees("Waiting for players")
    ada, bo = arrive(visit, url, "Ada"), arrive(visit, url, "Bo")
    cy = arrive(visit, url, "Cy", SMALL, script=NOTE_BUZZES)
    gran.menu("Handicap")
    gran.page.get_by_label("Head start").last.select_option("4")
    gran.press("Close")
    bo.sees("Bo gets a head start of 4 cards.")
    gran.press("I’m next")
    gran.sees("Not now")
    cy.press("I’m next")
    cy.sees("Not now")
    assert rows(cy, ".line-up li")[2:] == ["Gran next", "Cy waiting"]
    gran.hide()
    cy.sees("away")

    play(bo, "Bo", ada)
    cy.sees("Your turn!")
    assert "80,60,80,60,200" in cy.page.evaluate("buzzes")
    for width, height in ((568, 320), (320, 568)):
        cy.page.set_viewport_size({"width": width, "height": height})
        for part in (cy.button("Ready"), *cy.page.locator(".next-pair .person").all()):
            expect(part).to_be_in_viewport(ratio=1)
    bo.press("I’m next")
    # Both tap at once, and the one's tap must not take the button from under the other's finger.
    ada.button("Ready").hover()
    ada.page.mouse.down()
    cy.press("Ready")
    ada.waits_until(lambda: any(turn["ready"] for turn in table_of(ada)["up_next"]))
    ada.page.mouse.up()
    play(cy, "Cy", ada)
    for device in (ada, bo):
        device.press("Ready")
    bo.sees_phase("ready")
    bo.menu("Handicap")
    bo.page.get_by_label("Head start").last.select_option("0")
    ada.sees("Last time: Bo gets a head start of 4 cards.")
    ada.press("Same as last time")
    expect(bo.page.get_by_label("Head start").last).to_have_value("4")

    open_people(cy)
    in_dialog(cy, "Standings").click()
    assert rows(cy, ".ranking tbody tr") == [
        "Ada 1 with a handicap 2 2",
        "Bo 1 with a handicap 0 1",
        "Cy 0 1",
    ]
    assert ["with a handicap" in text for text in rows(cy, ".recent li")] == [False, True]


def test_a_watcher_at_the_servers_computer_may_set_a_handicap_without_owning_the_table(visit, url, stack):
    for name in ("Ada", "Bo"):
        stack.enter_context(Friend(url, name, player=key_of(name)))
    gran = arrive(visit, url, "Gran")
    gran.menu("Handicap")
    gran.page.get_by_label("Head start").last.select_option("4")
    expect(gran.page.locator(".plate", has_text="Bo")).to_contain_text("head start 4")


@both_editions
def test_on_one_device_two_play_a_series_and_a_third_joins(server, visit):
    server.set_speed(4)
    settings = {"players": {key_of(name): name for name in ("Ada", "Bo")}}
    tablet = visit(server.table(opponent="here"), TABLET, settings=settings)
    open_people(tablet)
    tablet.page.get_by_role("radio", name="First to…").click()
    tablet.page.get_by_role("radio", name="2 wins").click()
    tablet.press("Close")
    for game in range(2):
        if game:
            open_people(tablet)
            tablet.page.get_by_role("radio", name="Winner stays on").click()
            tablet.sees("This contest will end with no champion.")
            tablet.press("Cancel")
            tablet.press("Play again")
        tablet.sees("First to 2 wins")
        tablet.call(0), tablet.call(1)
        resign(tablet, "Ada")
    tablet.sees("Bo is the champion!")
    assert rows(tablet, ".panel .scores li") == ["Bo 2", "Ada 0"]

    open_people(tablet)
    tablet.page.get_by_role("radio", name="Winner stays on").click()
    tablet.press("Add a player here")
    tablet.press("Someone new")
    tablet.page.get_by_label("Name", exact=True).fill("Cy")
    tablet.press("Save")
    tablet.press("Close")
    tablet.press("Cy I’m next")
    tablet.sees("Cy and Bo share this device, face to face.")
    tablet.press("Ready")
    tablet.sees_phase("ready")
    tablet.page.reload()
    assert sorted(rows(tablet, ".plate-name")) == ["Bo", "Cy"]
    assert len(table_of(tablet)["yours"]) == 3


@also_between_pockets
def test_the_owner_removes_a_member_changes_the_link_and_deletes_the_table(server, visit, url, relay):
    wifi = relay()
    url = wifi.through(url)
    ada, bo, cy, di = (arrive(visit, url, name) for name in ("Ada", "Bo", "Cy", "Di"))
    keep(ada, "Ours")
    open_people(di)
    di.sees("Ada owns this table")
    expect(di.button("Delete the table")).to_have_count(0)
    entry(di, "Di").click()
    di.press("Leave for good"), di.press("Leave for good")
    di.sees("You are no longer a member")
    open_people(ada)
    entry(ada, "Cy").click()
    ada.press("Remove from the table"), ada.press("Remove from the table")
    cy.sees("You are no longer a member")

    old_link = bo.page.url
    open_people(ada)
    ada.press("Change the link"), ada.press("Change the link")
    for device in (ada, bo):
        device.sees("This table has a new link")
        expect(device.page.locator("[data-action=spit]")).to_be_visible()
    link = shown_link(ada)
    assert url not in ada.page.url and old_link != link and link.startswith(bo.page.url)
    cy.page.reload()
    cy.sees("This table doesn’t exist")
    bo.page.goto(wifi.through(server.url))
    bo.page.get_by_role("link", name="Ours").click()
    expect(bo.page.locator("[data-action=spit]")).to_be_visible()
    assert shown_link(bo) == link

    open_people(ada)
    ada.press("Delete the table"), ada.press("Delete the table")
    for device in (ada, bo):
        device.sees("This table doesn’t exist")


def let_in_for_two(visit, url, wifi):
    """Returns a new device, which the owner has taken for Bo and Cy."""
    ada, tablet = arrive(visit, wifi.through(url), "Ada"), arrive(visit, url, "Bo Cy")
    keep(ada, "Ours")
    ada.sees("Bo")
    tablet.page.close()
    ada.sees("Bo is away")
    fresh = visit(wifi.through(url), SMALL)
    fresh.sees("Who are you?")
    assert_accessible(fresh)
    fresh.press("Bo")
    ada.press("No")
    fresh.sees("owner didn’t confirm")
    fresh.press("Bo")
    ada.press("Yes, it’s Bo")
    expect(fresh.page.locator("[data-action=spit]")).to_be_visible()
    open_people(fresh)
    fresh.press("Add a player here")
    in_dialog(fresh, "Cy").click()
    ada.press("Yes, it’s Cy")
    fresh.sees("Welcome back, Cy!")
    open_people(fresh)
    assert rows(fresh, ".people li") == [
        "Ada playing · owner",
        "Bo playing · on this device",
        "Cy watching · on this device",
    ]
    return fresh


def test_a_device_that_the_owner_let_in_plays_for_two_until_one_of_them_shuts_it_out(visit, url, relay):
    wifi = relay()
    fresh = let_in_for_two(visit, url, wifi)
    my_games = wifi.through(url.split("/t/")[0] + "/players")
    fresh.page.goto(my_games)
    fresh.sees("A table’s owner let this device play as Bo")
    expect(fresh.button("Use on another device")).to_have_count(0)

    bo = visit(my_games, SMALL, name="Bo")
    bo.sees("Plays as you at “Ours”")
    assert_accessible(bo)
    bo.press("Shut out")
    in_dialog(bo, "Shut out").click()
    expect(bo.page.get_by_text("Devices let in")).to_have_count(0)
    fresh.page.goto(wifi.through(url))
    open_people(fresh)
    expect(entry(fresh, "Cy")).to_contain_text("on this device")
    expect(entry(fresh, "Bo").first).not_to_contain_text("on this device")


def is_cookie_set(response):
    return response.request.method == "PUT" and response.status == 204


def test_a_cookie_of_release_1_1_is_read_once_and_then_a_program_on_another_port_gets_none(server, visit):
    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(f"HTTP/1.0 200 OK\r\n\r\nGot {self.headers['Cookie']}".encode())

    page = (ada := visit(f"{server.url}/g/none", script="localStorage.clear()")).page
    page.goto("about:blank")
    page.context.clear_cookies()
    players = json.dumps({"players": [{"key": key_of("Ada"), "name": "Ada", "face": "owl"}]})
    value = base64.urlsafe_b64encode(players.encode()).decode().rstrip("=")
    old = {
        "name": f"spit-players-{server.port}",
        "value": value,
        "domain": "127.0.0.1",
        "path": "/api/browser",
    }
    page.context.add_cookies([{**old, "httpOnly": True, "sameSite": "Strict"}])

    def leaked():
        with closing(page.context.new_page()) as tab:
            return tab.goto(f"http://127.0.0.1:{neighbour.server_port}/api/browser/players").text()

    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as neighbour, ExitStack() as stack:
        Thread(target=neighbour.serve_forever, args=[0.01]).start()
        stack.callback(neighbour.shutdown)
        assert value in leaked()
        for _ in range(2):
            with page.expect_response(is_cookie_set):
                page.goto(server.url)
            ada.sees_players("Ada")
            assert [cookie["name"] for cookie in page.context.cookies()] == ["spit-players"]
            assert leaked() == "Got None"


def test_players_outlive_a_clean_up_of_script_storage_but_a_deleted_one_stays_deleted(server, visit):
    names = {key_of(name): name for name in ("Ada", "Bo", "Cy")}
    settings = {"players": names, "player": key_of("Cy"), "faces": {key_of("Bo"): "owl"}}
    page = (ada := visit(f"{server.url}/players", settings=settings)).page
    ada.press("Delete this player")
    with page.expect_response(lambda one: is_cookie_set(one) and "Cy" not in one.request.post_data):
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    assert page.evaluate("document.cookie") == ""

    # While the cookie can't be read, the newcomer whom the page makes up must not overwrite it.
    page.evaluate("localStorage.clear()")
    page.route(
        "**/api/browser/**",
        lambda route: route.abort() if route.request.method == "GET" else route.continue_(),
    )
    page.goto(server.url)
    expect(ada.open_players()).to_have_count(1)
    page.unroute("**/api/browser/**")
    page.evaluate("localStorage.clear()")
    page.reload()
    ada.sees_players("Ada", "Bo")
    stored = page.evaluate("JSON.parse(localStorage['spit.settings'])")
    assert (list(stored["players"]), stored["faces"]) == (list(names)[:2], settings["faces"])

"""The first screen, and what the browser remembers."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spit import Rules
from tests.support import chromium
from tests.support.editions import both_editions
from tests.support.games import finished
from tests.support.visitor import Visitor, key_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


def rules_dealt(visitor):
    visitor.sees_phase("ready")
    return next(message for message in visitor.received if message["type"] == "state")["view"]["rules"]


@both_editions
def test_every_rule_option_is_in_the_menu_and_is_remembered(server, visit):
    # A head start that an earlier version stored must not apply unseen.
    ada = visit(server.url, settings={"rules": {"head_start": 3}})
    ada.menu("House rules")
    ada.page.get_by_text("My own rules").click()
    ada.page.get_by_role("combobox", name="Piles Four").select_option("4")
    ada.sees("Four piles make a long game")
    for label in ("Race for", "Stack equal", "Win only", "Alternate", "Ace and king", "Equal cards fit"):
        ada.page.get_by_role("checkbox", name=label).click()
    ada.press("Close")
    ada.page.get_by_role("radio", name="Speed").check()
    # Rules that are not the standard ones show under Play.
    ada.page.get_by_role("button", name="House rules").click()
    ada.page.get_by_label("Points to win").fill("25")
    ada.page.get_by_label("each side pile").select_option("5")
    ada.page.get_by_label("Points to win").blur()
    ada.page.reload()
    ada.menu("Rules")
    ada.sees("Red goes on black, and black on red. Ace and king are not neighbours.")
    expect(ada.page.get_by_role("dialog").get_by_role("img")).to_have_accessible_name("A run: 5, 6, 6, 7, 8")
    ada.press("Close")
    ada.page.get_by_role("radio", name="Spit").check()
    ada.menu("Rules")
    ada.sees("Whoever is ahead chooses"), ada.sees("in a round with one centre pile")
    ada.press("Close")
    ada.page.get_by_role("radio", name="Speed").check()
    ada.menu("House rules")
    ada.page.get_by_role("combobox", name="Ranks").select_option("10")
    ada.sees("10 and 1 are neighbours"), ada.sees("each player has 14 cards instead of 9")
    ada.page.get_by_role("checkbox", name="Two jokers").check()
    ada.press("Done")
    ada.press("Play")
    dealt, standard = rules_dealt(ada), asdict(Rules())
    assert [name for name in standard if dealt[name] == standard[name]] == ["head_start"]
    assert dealt["target"] == 25


def test_a_named_way_is_kept_in_the_other_game_and_leaves_nothing_behind(server, visit):
    ada = visit(server.url, settings={"rules": {"piles": 4, "target": 10}})
    ada.menu("House rules")
    expect(ada.page.get_by_role("radio", name="Junior")).to_be_attached()
    expect(ada.page.get_by_role("dialog").get_by_role("radio", checked=True)).to_have_count(0)
    ada.page.get_by_role("radio", name="Junior").check()
    ada.press("Done")
    ada.page.get_by_role("radio", name="Speed").check()
    expect(ada.page.locator(".house-rules-button [data-way=junior]")).to_be_visible()
    ada.press("Play")
    assert rules_dealt(ada) == asdict(Rules(game="speed", ranks=10, wrap=False, side_cards=5))
    expect(ada.page.locator(".toolbar .status")).to_have_text("Speed · Junior")
    ada.menu("Change game")
    ada.page.get_by_role("radio", name="Standard").check()
    ada.page.get_by_role("radio", name="Spit").check()
    ada.press("Play it this way")
    expect(ada.page.locator(".toolbar .status")).to_have_text("Spit · Round 1")
    [change] = [message for message in ada.sent if message["type"] == "rules"]
    assert (Rules(**change["rules"]), change["auto"]) == (Rules(), False)


def test_the_menu_says_how_long_the_chosen_game_takes(server, visit):
    def minutes(**rules):
        ada = visit(server.url, settings={"rules": rules, "matchMe": False, "level": 3})
        ada.press("Menu")
        summary = ada.page.locator("dialog .house-rules-button small").inner_text()
        return int(summary.split()[-2])

    assert minutes(game="speed") == 1 < minutes(game="speed", target=25) < minutes(game="speed", target=100)
    assert minutes(piles=4) > 1.5 * minutes(piles=5) > 3


def test_the_length_follows_the_level_and_for_match_me_the_rating(server, visit):
    server.store(finished(1, levels=(9, 9), game="spit"))
    ada = visit(server.url, name="Ada")
    expect(ada.page.locator(".ladder-button")).not_to_contain_text("Dozy")
    ada.press("Menu")
    ada.sees("about 2 minutes")
    ada.press("Close")
    ada.page.get_by_role("radio", name="A friend").check()
    ada.press("Menu")
    ada.sees("about 5 minutes")
    bo = visit(server.url, settings={"matchMe": False, "level": 1})
    bo.press("Menu")
    bo.sees(re.compile("about (9|10) minutes"))


def test_a_target_out_of_range_is_named_and_not_kept(server, visit):
    ada = visit(server.url, settings={"rules": {"game": "speed", "target": 10}})
    ada.menu("House rules")
    target = ada.page.get_by_label("Points to win")
    target.select_text()
    target.press_sequentially("501")
    expect(target).to_have_accessible_description("Enter a whole number from 0 to 500.")
    ada.press("Close")
    ada.sees("First to 10")
    ada.press("Play")
    assert rules_dealt(ada)["target"] == 10


def test_at_a_table_the_game_is_not_changed_until_a_target_out_of_range_is_mended(server, visit):
    ada = visit(server.table(rules={"game": "speed", "target": 10}))
    ada.menu("Change game")
    fold, target = ada.page.get_by_text("My own rules"), ada.page.get_by_label("Points to win")
    for wrong in ("501", "-1", "2.5", ""):
        target.select_text()
        target.press("Backspace")
        target.press_sequentially(wrong)
        fold.click()
        ada.press("Play it this way")
        expect(target).to_be_focused()
        expect(target).to_have_accessible_description("Enter a whole number from 0 to 500.")
        expect(ada.page.get_by_role("dialog")).to_contain_text("First to 10")
    target.fill("500")
    ada.press("Play it this way")
    expect(ada.page.locator(".toolbar")).to_contain_text("First to 500")
    assert ada.view["rules"]["target"] == 500


WRONG_KINDS = {"rules": 7, "level": "x", "keys": None, "opponent": "?", "seats": 3, "visits": {"a b": None}}
REFUSED_PLAYERS = {"players": {"short": "Bo", key_of("Cy"): None, key_of("Ada"): "Ada\t" * 20}}


@pytest.mark.parametrize("stored", ["{", "[]", json.dumps(WRONG_KINDS | REFUSED_PLAYERS)])
def test_damaged_settings_fall_back_to_the_standard_ones(server, visit, stored):
    ada = visit(server.url, script=f"localStorage.setItem('spit.settings', {stored!r})")
    ada.press("Play")
    assert rules_dealt(ada) == asdict(Rules())


def test_a_browser_that_denies_storage_still_plays_and_keeps_its_seat_over_a_reload(server, visit):
    deny = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    ada = visit(server.url, script=deny)
    ada.press("Play")
    ada.call()
    ada.sees_phase("play")
    ada.page.reload()
    expect(ada.page.locator("[data-action=spit]")).to_be_visible()


def test_the_first_screen_follows_what_is_chosen_and_deleted_in_another_tab(server, visit):
    first = visit(server.url, settings={"players": {key_of(name): name for name in ("Ada", "Bo")}})
    second = Visitor(first.page.context.new_page())
    second.page.goto(server.url)
    second.page.get_by_role("radio", name="Speed").check()
    expect(first.page.get_by_role("radio", name="Speed")).to_be_checked()
    second.menu("My games")
    second.press("Delete this player")
    second.press("Delete")
    expect(first.page.locator(".player-switch")).to_contain_text("Bo")
    first.sees_players("Bo")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_settings_open_whole(server, visit, version):
    stored = json.loads((FIXTURES / f"settings-v{version}.json").read_bytes())
    ada = visit(server.url, settings=stored, clock=True)
    ada.sees("7. szint"), ada.sees("félbehagyott")
    ada.press("Menü"), ada.press("Beállítások")
    # Any change writes all that the page has read.
    ada.page.get_by_role("combobox", name="Nyelv").select_option("hu")
    ada.page.wait_for_function("() => 'reactions' in JSON.parse(localStorage['spit.settings'])")
    opened = json.loads(ada.page.evaluate("localStorage['spit.settings']"))
    if version == 1:
        del stored["seats"], stored["unfinished"]
        stored["visits"] = {
            f"a-table {stored['player']}": {"token": "its-token", "watches": False, "unfinished": {}},
            f"a-watched-table {stored['player']}": {"token": "", "watches": True, "unfinished": None},
        }
    stored["rules"] |= {"jokers": False, "ranks": 13}
    assert {name: opened[name] for name in stored} == stored | {"version": 2}


@both_editions
def test_the_language_follows_the_browser_and_has_a_switch(server, visit):
    ada = visit(server.url, locale="hu-HU", clock=True)
    ada.stop_time()
    ada.press("Játék!")
    expect(ada.page.locator("[data-action=spit]")).to_contain_text("Köpj!")
    expect(ada.page.locator("html")).to_have_attribute("lang", "hu")
    ada.press("Menü")
    ada.press("Beállítások")
    switch = ada.page.get_by_role("combobox", name="Nyelv")
    ada.page.route("**/en.json", lambda route: route.abort(), times=1)
    switch.select_option(label="English")
    expect(switch).to_have_value("hu")
    expect(ada.page.locator(".toast")).to_contain_text("A szerver nem érhető el.")
    switch.select_option(label="English")
    expect(ada.page.locator("[data-action=spit]")).to_contain_text("Spit!")
    ada.page.reload()
    ada.sees("26 cards")


def test_it_can_be_added_to_a_home_screen(server, playwright, stack):
    # The headless shell installs nothing, and so finds no fault.
    ada = Visitor(stack.enter_context(chromium.launch(playwright)).new_page())
    ada.page.goto(server.url)
    assert ada.devtools("Page.getAppManifest")["errors"] == []
    faults = {
        fault["errorId"] for fault in ada.devtools("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert faults <= {"in-incognito"}


def test_the_page_works_under_a_folder_and_asks_for_nothing_outside_it(server, visit, relay):
    game = finished(1)
    server.store(game)
    home = relay(folder="/our/cards").through(f"{server.url}/")
    ada, urls = visit(home, name="Ada"), []
    ada.page.on("request", lambda request: urls.append(request.url))
    ada.page.on("websocket", lambda socket: urls.append(socket.url.replace("ws", "http", 1)))
    ada.press("Play")
    ada.sees_phase("ready")
    ada.page.reload()
    ada.sees_phase("ready")
    ada.page.go_back()
    ada.menu("My games")
    ada.page.locator(".history a").click()
    ada.page.locator(".review li a").first.click()
    assert ada.page.url.startswith(f"{home}g/{game.id}#")
    assert {url[: len(home)] for url in urls} == {home}


def test_a_parent_gets_their_own_rules_back_after_junior(server, visit):
    ada = visit(server.url, settings={"rules": {"game": "speed", "target": 25, "play_equal": True}})
    ada.menu("House rules")
    ada.page.get_by_role("radio", name="Junior").check()
    ada.page.reload()
    ada.menu("House rules")
    ada.page.get_by_role("radio", name="My earlier rules").check()
    ada.press("Done")
    ada.press("Play")
    assert rules_dealt(ada) == asdict(Rules(game="speed", target=25, play_equal=True))


def test_a_series_is_chosen_with_the_game_and_only_for_two_people(server, visit):
    ada = visit(server.url, settings={"opponent": "here"})
    ada.menu("House rules")
    ada.page.get_by_label("First to 2 wins").check()
    ada.press("Done")
    button = ada.page.locator(".home .house-rules-button")
    expect(button).to_contain_text("First to 2 wins")
    ada.page.locator("[data-choice=computer]").check()
    expect(button).to_have_count(0)
    ada.page.locator("[data-choice=here]").check()
    ada.press("Play")
    expect(ada.page.locator(".contest")).to_contain_text("First to 2 wins")

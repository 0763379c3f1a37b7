"""The opponents' moods, and the card backs that are won from them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.games import finished
from tests.support.positions import speed_position
from tests.support.visitor import SMALL_PHONE, key_of
from tests.support.waiting import settled

ADA, BO = key_of("Ada"), key_of("Bo")


def a_lead():
    """Seat 0 can play all its four cards in a row, and seat 1 none of its five."""
    return speed_position(["5S", "KD"], ["6C 7C 8C 9C", "3C 3D 3H 3S 2C"], wrap=False)


def sees_back(visitor, picture):
    back = visitor.place("stock-0").locator(".back")
    expect(back).to_have_css("background-image", re.compile(f"/art/{picture}.svg"))


def open_backs(visitor):
    visitor.press("Menu")
    visitor.press("Settings")
    return visitor.page.locator(".backs")


@pytest.mark.lively
def test_an_opponent_frets_over_the_last_cards_and_takes_the_loss_well(server, visit):
    ada = visit(server.table(a_lead(), level=6), SMALL_PHONE, name="Ada")
    face = ada.page.locator(".plate.far .portrait")
    expect(face).to_have_attribute("data-mood", "calm")
    settled(ada.page, "(picture) => picture.decode()", face.element_handle())
    picture, calm = face.get_attribute("src"), face.screenshot()
    ada.tap("pile-0-0")
    expect(face).to_have_attribute("data-mood", "fret")
    assert face.get_attribute("src") == picture and face.screenshot(animations="disabled") != calm
    for pile in (1, 2, 3):
        ada.tap(f"pile-0-{pile}")
    expect(ada.page.locator(".podium .second .portrait")).to_have_attribute("data-mood", "sport")


def test_a_back_won_at_either_game_is_its_players_own_and_needs_no_answer_to_be_drawn(server, visit):
    server.store(finished(1, levels=(10, 5)), finished(2, levels=(10, 2), game="spit"))
    settings = {"players": {ADA: "Ada", BO: "Bo"}, "player": ADA, "backs": {BO: 9}}
    ada = visit(server.table(a_lead(), level=1), SMALL_PHONE, settings=settings)
    sees_back(ada, "back")
    backs = open_backs(ada)
    expect(backs.locator(":enabled")).to_have_count(3)
    assert_accessible(ada)
    backs.get_by_role("radio", checked=True).press("ArrowRight")
    sees_back(ada, "backs/puff")
    backs.get_by_role("radio", name="Blink").check()
    assert ada.settings["backs"] == {ADA: 5, BO: 9}
    assert settled(ada.page, "() => Promise.all([...document.images].map((one) => one.decode()))")

    # The table stays Ada's when Bo is chosen in another tab. The host now never tells the ticks.
    ada.page.evaluate(
        "(json) => (localStorage['spit.settings'] = json)", json.dumps({**ada.settings, "player": BO})
    )
    ada.page.route("**/api/me", lambda route: None)
    ada.page.reload()
    sees_back(ada, "backs/blink")
    open_backs(ada).get_by_role("radio", name="Classic red").check()
    sees_back(ada, "back")


def test_a_damaged_choice_of_back_is_the_standard_one(server, visit):
    ada = visit(server.table(a_lead(), level=1), name="Ada", settings={"backs": {ADA: '5");'}})
    sees_back(ada, "back")
    expect(open_backs(ada).get_by_role("radio", name="Classic red")).to_be_checked()

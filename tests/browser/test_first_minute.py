"""What a newcomer meets, from a first visit or from someone's link."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.editions import also_between_pockets, both_editions
from tests.support.family import arrive, settings_of
from tests.support.friend import Friend
from tests.support.games import finished
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import DESKTOP, PHONE, SMALL_PHONE

SIDEWAYS = {**PHONE, "viewport": {"width": 667, "height": 340}}
COVERED_PLACES = """() => [...document.querySelectorAll("[data-place]")].filter((place) => {
    const { x, y, width, height } = place.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("[data-place]") !== place;
}).map((place) => place.dataset.place)"""


def controls(visitor):
    return visitor.page.locator(":is(a, button, input, select, summary):not([data-place]):visible")


def name_field(visitor):
    return visitor.page.get_by_label("What’s your name?")


def points_at(visitor, place):
    expect(visitor.page.locator("[data-finger]")).to_have_attribute("data-finger", place)


def sees_opponent(visitor, name):
    expect(visitor.page.locator(".far.plate")).to_contain_text(name)


@pytest.mark.parametrize(("game", "call"), [("spit", "Spit!"), ("speed", "Flip!")])
@both_editions
def test_two_taps_lead_from_a_first_visit_to_a_flip_against_dozy(server, visit, game, call):
    child = visit(server.url, PHONE, settings={"rules": {"game": game}})
    expect(controls(child)).to_have_count(10)
    child.press("Play")
    points_at(child, "call-0")
    sees_opponent(child, "Dozy")
    expect(controls(child)).to_have_count(3)
    child.press(call)
    child.sees_phase("play")


def test_a_first_game_shows_each_new_move_at_once_and_then_lets_go(server, visit):
    server.set_speed(0)
    layouts = ["6C 7D qs+8H 9S", "2D 2H 2S 2C"]
    child = visit(server.table(spit_position(["5S", "KH"], layouts), level=1), PHONE, clock=True)
    points_at(child, "pile-0-0")
    expect(child.page.locator(".wanted b")).to_have_text(["4", "6", "Q", "A"])
    assert_accessible(child)
    child.stop_time()
    for pile, card in enumerate(["6C", "7D", "8H"]):
        points_at(child, f"pile-0-{pile}")
        child.tap(f"pile-0-{pile}")
        child.sees_card(card, "centre-0")
        server.advance(100)
    # The nine fits, but three plays have been shown.
    child.sees("Get ready to slap")
    expect(child.page.locator("[data-finger]")).to_have_count(0)
    child.tap("pile-0-3")
    server.advance(100)
    points_at(child, "pile-0-2")
    child.sees("Turn up your face-down card")


def test_a_card_that_does_not_fit_brings_the_finger_back(server, visit):
    server.set_speed(0)
    position = speed_position(["5S", "KH"], ["6C 7D 8H 9S 3C", "2D"])
    child = visit(server.table(position, level=1), PHONE, clock=True)
    points_at(child, "pile-0-0")
    child.stop_time()
    for pile in range(3):
        child.tap(f"pile-0-{pile}")
    child.sees("No turns!")
    child.tap("pile-0-4")
    points_at(child, "pile-0-3")


def test_the_first_slap_is_pointed_out(server, visit):
    server.set_speed(0)
    position = spit_position(["5S", "9H"], ["", "2D"], phase="slap", rest="centre-0")
    points_at(visit(server.table(position, level=1), PHONE), "centre-1")


def test_each_game_teaches_a_player_only_once(server, visit):
    server.store(finished(1, game="speed"))
    server.set_speed(0)
    ada = visit(server.table(level=1, rules={"game": "spit"}), name="Ada")
    points_at(ada, "call-0")
    ada.page.goto(server.table(speed_position(["5S", "KH"], ["6C 9S", "2D"]), level=1))
    # By the time of the usual hint, a teacher would have begun.
    expect(ada.page.locator(".hinted")).to_have_count(1)
    expect(ada.page.locator(".finger, .wanted")).to_have_count(0)


def test_the_rules_at_the_computers_table_lead_to_the_tutorial(server, visit):
    child = visit(server.table(rules={"game": "speed"}))
    child.menu("Rules"), child.press("Learn Speed")
    child.sees("Step 1 of 6")


@pytest.mark.parametrize("device", [SMALL_PHONE, SIDEWAYS, DESKTOP], ids=["small", "sideways", "desktop"])
def test_a_host_is_asked_their_name_and_a_guest_is_greeted_in_their_seat(server, visit, device):
    host = visit(server.url, device, settings={"opponent": "friend", "rules": {"game": "speed"}})
    name_field(host).fill("<b>Ada")
    host.press("Play")
    host.sees("You play as <b>Ada.")
    guest = visit(host.page.url, device)
    guest.sees("<b>Ada has invited you!")
    expect(guest.page.locator(".rule-picture .card")).to_have_count(3)
    host.sees("Standard rules")
    expect(host.page.locator(".overlay")).to_be_hidden()
    for visitor in (host, guest):
        visitor.page.wait_for_function(f"() => !({COVERED_PLACES})().length")
    if device is SMALL_PHONE:
        assert_accessible(guest)
    # The name outlasts a panel, and holds although she goes straight to the call.
    name_field(guest).press_sequentially("Nagy")
    host.hide(), guest.sees("is away"), host.hide(False)
    expect(guest.page.locator(".preamble input")).to_have_value("Nagy")
    name_field(guest).press("End"), name_field(guest).press_sequentially(" Mama")
    assert guest.moves == []
    guest.call()
    sees_opponent(host, "Nagy Mama")
    host.call()
    guest.sees_phase("play")
    expect(guest.page.locator(".preamble")).to_have_count(0)


def test_a_name_that_is_taken_on_this_device_holds_the_invitation_up(server, visit):
    players = {"a" * 32: "Quick Fox", **settings_of("Ada")["players"]}
    host = visit(server.url, settings={"opponent": "friend", "players": players})
    name_field(host).fill("ada")
    host.press("Play")
    host.sees("Ada is already a player on this device")
    name_field(host).fill("")
    host.press("Play")
    host.sees("You play as Quick Fox.")
    expect(name_field(host)).to_have_count(0)


def test_a_third_person_arrives_at_few_controls(server, visit, stack):
    url = server.table(opponent="friend")
    ada = arrive(visit, url, "Ada")
    stack.enter_context(Friend(url))
    third = visit(url, PHONE)
    third.sees("Ada has invited you!")
    expect(controls(third)).to_have_count(7)
    name_field(third).fill("Cy")
    third.press("Choose a face")
    third.page.get_by_role("radio", name="Owl").check()
    third.press("Save")
    expect(controls(third)).to_have_count(5)
    ada.menu("Players")
    cy = ada.page.locator(".people li", has_text="Cy")
    expect(cy.locator("img")).to_have_attribute("src", re.compile("owl"))


def test_whoever_opens_a_challenge_reads_whose_it_is_and_plays_under_their_name(server, visit):
    server.store(finished(2, challenge=f"{2:024x}", bot_seed=1))
    guest = visit(f"{server.url}/c/{2:024x}", PHONE)
    guest.sees("Ada challenges you!")
    expect(guest.page.locator(".rule-picture .card")).to_have_count(3)
    name_field(guest).fill("Bo")
    guest.press("Play this deal")
    expect(guest.page.locator(".plate:not(.far)")).to_contain_text("Bo")


@also_between_pockets
def test_two_people_far_apart_can_react(server, visit):
    url = server.table(opponent="friend")
    ada, bo = arrive(visit, url, "Ada", SMALL_PHONE), arrive(visit, url, "Bo")
    # The reaction is noted as it comes, since it goes again after a few seconds.
    bo.page.locator(".reaction-feed").evaluate(
        """(feed) => new MutationObserver(() => (window.seen ||= feed.textContent))
            .observe(feed, { childList: true })"""
    )
    ada.press("Reactions")
    assert_accessible(ada)
    ada.press("Wave")
    bo.page.wait_for_function("() => window.seen === 'Ada: Wave'")
    expect(ada.button("Menu")).to_be_visible()

"""People who go away from a family's table, and come back. Nobody here is at the server's own computer."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.family import arrive, entry, in_dialog, open_people, resign, rows
from tests.support.friend import Friend
from tests.support.visitor import PHONE, SMALL_PHONE, key_of
from tests.support.waiting import drawn


@pytest.fixture
def url(server, relay):
    server.set_speed(4)
    return relay().through(server.table(seed=1, opponent="friend", rules={"game": "speed"}))


@pytest.fixture
def friend(url, stack):
    """A member at whose screen nobody looks."""
    return lambda name: stack.enter_context(Friend(url, name, player=key_of(name)))


def begin(*devices):
    for device in devices:
        device.call()
    devices[0].sees_phase("play")


def choose_format(device, name):
    open_people(device)
    device.page.get_by_role("radio", name=name).click()
    device.press("Close")


def test_a_friend_whose_link_changes_in_the_first_game_is_let_back_into_their_seat(visit, url, friend):
    ada, bo = arrive(visit, url, "Ada", PHONE), friend("Bo")
    bo.move("spit"), begin(ada)
    bo.leave()
    again = visit(url, SMALL_PHONE)
    again.sees("Who are you?")
    assert_accessible(again)
    again.press("Bo")
    ada.sees("at this table only")
    assert_accessible(ada)
    ada.press("Yes, it’s Bo")
    expect(again.page.locator(".overlay")).to_be_hidden()
    resign(again, "Bo")
    ada.sees("You win!")


def test_at_a_new_address_the_question_comes_before_taking_a_members_seat(visit, url, friend):
    ada, bo = friend("Ada"), friend("Bo")
    ada.move("spit"), bo.move("spit")
    bo.resign(), bo.leave()
    again = visit(url, PHONE)
    again.sees("Who are you?")
    expect(again.button("Play in place of Bo")).to_be_hidden()
    assert_accessible(again)
    again.press("I’m new here")
    again.press("Save")
    expect(again.button("Play in place of Bo")).to_be_visible()


def test_a_round_waits_for_locked_phones_until_a_player_finishes_without_them(server, visit, url, friend):
    ada, bo = (arrive(visit, url, name, PHONE) for name in ("Ada", "Bo"))
    cy, di = friend("Cy"), friend("Di")
    choose_format(ada, "Everyone plays everyone")
    cy.send("away", away=True), di.send("away", away=True)
    begin(ada, bo)
    resign(bo, "Bo")
    server.advance(120_000)
    for device in (ada, bo):
        device.sees("Still to play, but away: Cy and Di.")
        expect(device.button("Play again").or_(device.page.locator(".champion"))).to_have_count(0)
    assert_accessible(ada)
    bo.press("Finish without them")
    in_dialog(bo, "Finish without them").click()
    for device in (ada, bo):
        device.sees("Ada is the champion!")


def test_a_series_keeps_a_locked_phones_seat_and_offers_only_to_finish_without_it(visit, url):
    ada, bo = arrive(visit, url, "Ada", PHONE), arrive(visit, url, "Bo", SMALL_PHONE)
    choose_format(ada, "First to…")
    begin(ada, bo)
    resign(bo, "Bo")
    ada.hide()
    expect(bo.button("Finish without them")).to_be_visible()
    expect(bo.button("Free the seat")).to_have_count(0)
    assert_accessible(bo)
    ada.hide(False)
    expect(bo.button("Play again")).to_be_visible()


def test_a_champion_is_shown_when_someone_leaves_just_before_the_last_game(visit, url):
    ada, bo, cy = (arrive(visit, url, name, PHONE) for name in ("Ada", "Bo", "Cy"))
    choose_format(ada, "Everyone plays everyone")
    for name, loser, next_pair in (("Bo", bo, (ada, cy)), ("Cy", cy, (bo, cy))):
        begin(ada, loser)
        resign(loser, name)
        for device in next_pair:
            device.press("Ready")
    cy.sees_phase("ready")
    cy.press("Menu"), cy.press("Leave the table")
    for device in (ada, bo):
        device.sees("Ada is the champion!")
    assert_accessible(bo)


def test_among_three_the_podium_counts_the_evenings_wins(visit, url, friend):
    ada, bo, cy = friend("Ada"), arrive(visit, url, "Bo", PHONE), friend("Cy")
    cy.send("next", wanted=True)
    ada.move("spit"), begin(bo)
    resign(bo, "Bo")
    ada.send("rematch"), cy.send("rematch")
    bo.sees_phase("ready")
    ada.move("spit"), cy.move("spit")
    ada.resign()
    assert sorted(rows(bo, ".podium .step")) == ["Ada 1 win tonight", "Cy 1 win tonight"]
    assert_accessible(bo)


def test_a_child_who_keeps_tapping_ready_does_not_skip_the_next_player(visit, url, friend):
    ada, bo, cy = arrive(visit, url, "Ada", PHONE), friend("Bo"), arrive(visit, url, "Cy", PHONE)
    cy.press("I’m next")
    ada.call(), bo.move("spit")
    bo.resign()
    expect(ada.button("Ready")).to_be_visible()
    box = ada.button("Ready").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    start = time.time()
    for seconds in (0, 0.2, 0.4):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            ada.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points, timestamp=start + seconds)
        expect(ada.button("Skip Cy")).to_be_visible()
    drawn(ada.page)
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    ada.press("Skip Cy")
    in_dialog(ada, "Skip Cy").click()
    expect(cy.button("I’m next").first).to_be_visible()


def test_the_owner_can_bring_an_absent_member_along_but_not_turn_into_them(visit, url, friend):
    ada, bo = arrive(visit, url, "Ada"), friend("Bo")
    ada.call(), bo.move("spit")
    bo.resign(), bo.leave()
    ada.sees("You win!")
    open_people(ada)
    entry(ada, "Bo").click()
    expect(in_dialog(ada, "Make Bo the owner")).to_be_visible()
    expect(ada.page.get_by_role("dialog").get_by_role("button", name="this device")).to_be_visible()
    expect(in_dialog(ada, "This is me")).to_have_count(0)


def test_a_new_owner_puts_aside_a_game_that_both_players_have_left(server, visit, url, friend):
    ada, bo = arrive(visit, url, "Ada"), friend("Bo")
    gran, cy = arrive(visit, url, "Gran", SMALL_PHONE), arrive(visit, url, "Cy")
    open_people(ada)
    entry(ada, "Gran").click()
    ada.press("Make Gran the owner"), ada.press("Make Gran the owner")
    for device, count in ((gran, 1), (cy, 0)):
        device.press("Menu")
        expect(in_dialog(device, "Rules")).to_be_visible()
        expect(in_dialog(device, "Handicap")).to_have_count(count)
        device.press("Close")
    bo.move("spit"), begin(ada)
    ada.page.close(), bo.leave()
    expect(gran.page.locator(".line-up")).to_have_text(re.compile("Ada.*away.*Bo.*away", re.S))
    server.advance(60_000)
    gran.sees("Both players have gone.")
    assert_accessible(gran)
    gran.press("Put the game aside")
    for device in (gran, cy):
        device.press("Take a seat")
    assert not any(message["may_put_aside"] for message in cy.received if message["type"] == "table")
    begin(gran, cy)

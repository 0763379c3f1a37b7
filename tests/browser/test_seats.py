"""Coming to a table, and going."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.editions import also_between_pockets
from tests.support.friend import Friend
from tests.support.listening import LISTEN, wait_until_audible
from tests.support.positions import speed_position
from tests.support.visitor import PHONE

MIDGAME = speed_position(centre=["5S", "9H"], hands=["6C KC", "2D"])


@also_between_pockets
def test_a_link_that_was_opened_in_a_chat_app_first_still_leads_to_the_seat(server, visit):
    url = server.table(opponent="friend")
    ada, chat_app = visit(url, name="Ada"), visit(url, PHONE, name="Quick Fox")
    ada.call()
    chat_app.sees("Ada is ready")
    chat_app.hide()
    ada.sees("Quick Fox is away")
    assert ada.page.get_by_text("claim").count() == 0
    assert_accessible(ada)
    bo = visit(url, PHONE, name="Bo")
    bo.press("Play in place of Quick Fox")
    expect(ada.page.locator(".plate.far")).to_contain_text("Bo")
    bo.page.close()
    ada.press("Free the seat")
    ada.sees("Invite a friend")


@also_between_pockets
def test_in_a_game_under_way_only_its_players_key_takes_the_seat_back(server, visit):
    url = server.table(MIDGAME, opponent="friend")
    visit(url, name="Bo").sees("Invite a friend")
    ada = visit(url, name="Ada")
    ada.sees("Bo")
    ada.page.close()
    stranger = visit(url, name="Cy")
    stranger.sees("Ada is away")
    expect(stranger.page.locator(".panel button:not(.question *)")).to_have_count(0)
    phone = visit(url, PHONE, name="Ada")
    phone.sees_card("2D", "pile-1-0")
    laptop = visit(url, name="Ada")
    phone.page.close()
    laptop.press("Play here instead")
    laptop.sees_card("2D", "pile-1-0")


@also_between_pockets
def test_leaving_on_purpose_says_so_and_leaves_a_way_on(server, visit):
    url = server.table(MIDGAME, opponent="friend")
    ada, bo = visit(url, name="Ada"), visit(url, PHONE, name="Bo")
    link = bo.page.url
    for button in ("Menu", "Leave the table", "Resign and leave"):
        bo.press(button)
    ada.sees("You win!"), ada.sees("Bo has left")
    expect(bo.page.locator(".home")).to_be_visible()
    assert bo.page.get_by_text("unfinished").count() == 0
    ada.press("Invite someone")
    expect(ada.page.get_by_label("Link to this table", exact=True)).to_have_value(link)
    ada.press("Close")
    bo.page.go_back()
    bo.press("Play again"), ada.press("Play again")
    bo.sees_phase("ready")
    bo.press("Menu")
    bo.press("Leave the table")
    expect(ada.page.get_by_role("heading", name="Bo has left")).to_be_visible()


@pytest.mark.lively
def test_an_arrival_is_heard_and_shows_in_the_title_until_it_is_seen(server, visit, stack):
    url = server.table(opponent="friend")
    ada = visit(url, script=LISTEN, clock=True)
    ada.press("Copy link")
    wait_until_audible(ada.page)
    ada.hide()
    assert ada.page.evaluate("heard.sounds") == 0
    stack.enter_context(Friend(url))
    expect(ada.page).to_have_title("Bo is here! · Spit")
    assert ada.page.evaluate("heard.sounds") == 1
    ada.page.clock.run_for(5500)
    assert ada.page.title() == "Bo is here! · Spit"
    ada.hide(False)
    ada.page.clock.run_for(5500)
    expect(ada.page).to_have_title("Spit")


def test_the_link_and_a_working_code_are_in_the_menu_during_a_game(server, sit_down):
    ada, _ = sit_down(MIDGAME)
    for button in ("Menu", "Link and code", "Let others on this Wi-Fi join"):
        ada.press(button)
    code = re.sub(r"\s", "", ada.page.locator(".code").inner_text())
    assert_accessible(ada)
    found = ada.page.request.get(f"{server.url}/api/codes/{code}").json()
    assert ada.page.url.endswith(found["id"])

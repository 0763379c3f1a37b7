"""The ladder, and the moment at the end of a game."""

import dataclasses
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.clock import NOON_MS
from tests.support.family import resign
from tests.support.games import DAY_MS, finished
from tests.support.positions import speed_position
from tests.support.visitor import SMALL_PHONE, key_of, play_until
from tests.support.waiting import settled


def test_the_ladder_has_each_players_ticks_and_a_win_adds_one_and_offers_the_next(server, visit):
    server.store(finished(1, levels=(10, 5)))
    players = {key_of(name): name for name in ("Ada", "Bo")}
    ada = visit(server.url, SMALL_PHONE, settings={"players": players, "rules": {"game": "speed"}})
    ticks = ada.page.locator(".rungs")
    expect(ticks).to_have_accessible_name("1 of 10 beaten")
    ada.switch_to("Bo")
    expect(ticks).to_have_accessible_name("0 of 10 beaten")
    ada.switch_to("Ada")
    expect(ticks).to_have_accessible_name("1 of 10 beaten")
    ada.page.get_by_role("button", name="Match me").click()
    expect(ada.page.get_by_role("button", name="Blink")).to_contain_text("Level 5, beaten")
    assert_accessible(ada)
    ada.page.get_by_role("button", name="Dozy").click()
    ada.sees("Dozy · Level 1")
    pictures = ticks.locator("img").element_handles()
    assert len(settled(ada.page, "(all) => Promise.all(all.map((one) => one.decode()))", pictures)) == 10

    # The seed keeps the deal the same.
    ada.page.goto(server.table(seed=3, level=1, rules={"game": "speed", "wrap": False}))
    ada.sees("Dozy")
    server.set_speed(2)
    play_until("over", (ada, 0))
    ada.sees("First win over Dozy!")
    expect(ada.page.locator(".prize .card-back")).to_have_attribute("src", re.compile("backs/dozy"))
    expect(ada.button("Next: Puff")).to_be_in_viewport(ratio=1)
    assert_accessible(ada)
    ada.page.locator(".prize").click()
    expect(ada.place("stock-0").locator(".back")).to_have_css("background-image", re.compile("dozy"))

    ada.press("Home")
    ada.sees("Puff · Level 2")
    expect(ticks).to_have_accessible_name("2 of 10 beaten")
    ada.page.get_by_role("radio", name="Spit").check()
    ada.sees("Match me · Dozy")
    ada.page.get_by_role("radio", name="Speed").check()
    ada.switch_to("Bo")
    ada.sees("Match me · Dozy")
    ada.page.go_back()
    ada.press("Next: Puff")
    expect(ada.page.locator(".plate.far")).to_contain_text("Puff")
    assert ada.view["rules"]["wrap"] is False


def test_under_match_me_a_result_shows_its_bests_and_leads_to_the_first_screens_opponent(server, visit):
    slow = finished(1, ("Ada", "Cy"), levels=(1, 1), day=-1)
    figures = replace(slow.figures, duration_ms=3_540_000)
    winner = slow.record.players[slow.record.result.winner].name
    server.store(dataclasses.replace(slow, figures=figures, is_rated=False))
    url = server.table(seed=3, rules={"game": "speed"})
    ada = visit(url, SMALL_PHONE, name=winner, settings={"rules": {"game": "speed"}})
    server.set_speed(2)
    play_until("over", (ada, 0))
    expect(ada.page.locator(".new-bests")).to_contain_text(re.compile(r"Win in \d+:\d\d was 59:00"))
    main = ada.page.locator(".panel .primary")
    expect(main).to_contain_text("Next: ")
    expect(main).to_be_in_viewport(ratio=1)
    name = main.inner_text().removeprefix("Next: ")
    ada.press("Home")
    ada.sees(f"Match me · {name}")
    ada.page.go_back()
    expect(ada.button("Play again")).to_be_visible()
    main.click()
    ada.sees_phase("ready")
    expect(ada.page.locator(".plate.far")).to_contain_text(name)


def test_after_midnight_a_result_of_the_days_deal_leads_to_the_new_deal(server, visit):
    ada = visit(server.table(daily="2026-12-23"), name="Ada", clock=True, timezone_id="UTC")
    play_until("play", (ada, 0))
    resign(ada, "Ada")
    panel = ada.page.locator(".panel")
    expect(panel).to_contain_text("Today’s deal")
    expect(ada.button("Play it for fun")).to_be_visible()
    ada.page.clock.set_system_time((NOON_MS + DAY_MS) / 1000)
    ada.page.clock.run_for(6000)
    expect(panel).to_contain_text("The deal of Dec 23")
    expect(panel).not_to_contain_text(re.compile("today|Play", re.IGNORECASE))
    expect(panel.locator(".primary")).to_have_attribute("href", re.compile("/today$"))


@pytest.mark.lively
def test_a_result_says_how_it_ended_with_the_score_and_the_time(sit_down):
    ada, bo = sit_down(speed_position(["5S", "9H"], ["6C 7C KC", "2D"], ["", "3H"], target=10, score=(4, 7)))
    bo.send("resign", seat=1)
    expect(ada.page.locator(".ending")).to_have_text(
        "Bo resigned. The score was 7 to 4.Speed · First to 10 points"
    )
    expect(ada.page.locator(".result-figures")).to_have_text(re.compile(r"Time \d+:\d\d"))
    expect(ada.page.locator(".podium .confetti i")).to_have_count(0)
    ada.press("Cheer for the winner")
    expect(ada.page.locator(".podium .confetti i")).not_to_have_count(0)
    bo.send("rematch")
    ada.sees("Bo wants to play again")


def test_a_loss_is_told_kindly_and_a_resignation_with_the_cards_that_both_held(sit_down):
    position = speed_position(["5S", "9H"], ["KC", "6C 7C"])
    ada, bo = sit_down(position)
    bo.move("play 0 0")
    bo.move("play 1 0")
    ada.sees("So close! You had 1 card left.")

    ada, bo = sit_down(position)
    bo.send("resign", seat=1)
    ada.sees("Bo resigned. You had 1 card left, and Bo had 2.")

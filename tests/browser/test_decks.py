"""Jokers and Junior's ten ranks, wherever the page draws or names a card."""

import re

import pytest
from playwright.sync_api import expect

from spit.rules.cards import RANKS
from tests.support.axe import assert_accessible
from tests.support.editions import both_editions
from tests.support.friend import Friend
from tests.support.games import finished
from tests.support.match_me import JUNIOR
from tests.support.positions import speed_position
from tests.support.visitor import PHONE, SMALL_PHONE, play_until

WILD = speed_position(
    centre=["5S", "KH"],
    hands=["XR 6C 9D 9C XB", "2D 2C"],
    sides=["8C", "8D"],
    jokers=True,
    alternate_colours=True,
)


def test_a_joker_is_named_and_goes_on_the_nearer_pile_unless_the_other_was_picked(sit_down):
    ada, _ = sit_down(WILD, name="Ada")
    expect(ada.place("pile-0-0")).to_have_accessible_name("Ada, card 1: red joker")
    ada.tap("pile-0-4")
    expect(ada.place("centre-1")).to_have_accessible_name("Right centre pile: black joker, 45 cards")
    expect(ada.page.locator("[data-announcer]")).to_have_text("Right joker")
    ada.sees("Any card fits on the joker")
    for place in ("pile-0-1", "centre-1", "pile-0-0"):
        ada.tap(place)
    assert ada.moves == ["play 4 1", "play 1 1", "play 0 1"]


def test_a_hint_keeps_the_joker_until_no_other_card_fits(sit_down):
    position = speed_position(centre=["5S", "KH"], hands=["XR 6C 9D", "2D"], sides=["8C", "8D"], jokers=True)
    ada, _ = sit_down(position, clock=True)
    hinted = ada.page.locator(".hinted")
    ada.page.clock.run_for(4100)
    expect(hinted).to_have_attribute("data-place", "pile-0-1")
    ada.tap("pile-0-1")
    ada.page.clock.run_for(4100)
    expect(hinted).to_have_attribute("data-place", "pile-0-0")
    ada.sees("A joker fits on any card")


def test_junior_has_pips_to_count_in_both_sizes_and_no_word_of_aces(sit_down):
    position = speed_position(
        centre=["5S", "9H"], hands=["AH 3C 7D 8S TC", "2D"], sides=["8C", "8D"], **JUNIOR
    )
    for large in (False, True):
        ada, _ = sit_down(position, SMALL_PHONE, name="Ada", settings={"largeRanks": large})
        assert [ada.place(f"pile-0-{slot}").locator(".pip").count() for slot in range(5)] == [1, 3, 7, 8, 10]
    expect(ada.place("pile-0-0")).to_have_accessible_name("Ada, card 1: 1 of hearts")
    ada.page.keyboard.press("KeyR")
    expect(ada.page.locator("[data-announcer]")).to_have_text("Left 5. Right 9. Yours: 1, 3, 7, 8, 10")
    ada.menu("Rules")
    ada.sees("There are 40 cards"), ada.sees("10 and 1 are not neighbours.")
    expect(ada.page.locator(".example-run")).to_have_accessible_name("A run: 1, 2, 3, 4, 5")
    assert_accessible(ada)


def test_a_card_that_is_dealt_again_is_drawn_anew_for_another_deck(server, visit, stack):
    url = server.table(seed=2, opponent="friend")
    ada = visit(url, name="Ada")
    bo = stack.enter_context(Friend(url))
    ada.sees("Bo")
    before = ada.cards()
    bo.send("rules", rules={"ranks": 10})
    expect(ada.place("stock-0").locator(".count")).to_have_text("5")
    assert set(before.values()) & set(ada.cards().values())
    for card in ada.cards().values():
        expect(ada.page.locator(f'[data-card="{card}"] .pip')).to_have_count(RANKS.index(card[0]) + 1)


@pytest.mark.parametrize("rules", [{"jokers": True}, JUNIOR], ids=["jokers", "junior"])
@both_editions
@pytest.mark.lively
def test_a_whole_game_is_played_by_taps(server, visit, rules):
    ada = visit(server.table(seed=3, level=1, auto=True, rules={"game": "speed", **rules}), PHONE)
    server.set_speed(4)
    assert play_until("over", (ada, 0)) >= {"ready", "play", "over"}
    expect(ada.page.locator(".podium")).to_be_visible()


@both_editions
def test_a_replay_shows_and_names_the_cards_of_its_own_deck(server, visit):
    game = finished(1, seed=5, game="spit", jokers=True, ranks=10)
    server.store(game)
    ada = visit(f"{server.url}/g/{game.id}#0")
    ada.press("Show hidden cards")
    buried = ada.page.locator(".peek b")
    expect(buried).to_have_count(20)
    assert {"1", "★"} <= set(buried.all_text_contents()) <= {"★", *map(str, range(1, 11))}
    assert not re.search(r"\b(ace|A[♠♥♦♣]|X[RB])", ada.page.locator("main").aria_snapshot())

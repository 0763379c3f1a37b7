"""Whole games, with nothing but the page's controls."""

import pytest
from playwright.sync_api import expect

from tests.support.editions import both_editions
from tests.support.visitor import PHONE, TABLET, play_until
from tests.support.waiting import until


@pytest.mark.lively(motion=False)
def test_a_whole_game_of_spit_against_the_computer(server, visit):
    ada = visit(server.table(seed=2, level=1))
    server.set_speed(4)
    assert play_until("over", (ada, 0)) >= {"ready", "play", "slap", "over"}
    last = [message for message in ada.received if message["type"] == "state"][-1]["view"]
    assert last["round"] > 1
    ada.sees(["You win!", "Dozy wins!"][last["winner"]])


def test_two_browsers_finish_a_game_over_a_long_line_that_breaks_once(server, visit, relay):
    network = relay(delay_ms=60, jitter_ms=10)
    url = server.table(seed=5, opponent="friend", rules={"game": "speed"})
    ada = visit(url, name="Ada")
    bo = visit(network.through(url), PHONE, name="Bo")
    play_until("play", (ada, 0), (bo, 1))
    play_until("over", (ada, 0), (bo, 1), most_steps=4)

    network.cut()
    ada.sees("Bo is away")
    bo.sees("Reconnecting")
    network.mend()
    expect(ada.page.locator(".overlay")).to_be_hidden()

    server.set_speed(2)
    play_until("over", (ada, 0), (bo, 1))
    expect(ada.button("Play again")).to_be_visible()
    expect(bo.button("Play again")).to_be_visible()
    titles = [visitor.page.locator(".panel h2").inner_text() for visitor in (ada, bo)]
    assert titles in (["You win!", "Ada wins!"], ["Bo wins!", "You win!"])


@pytest.mark.parametrize(("game", "steps"), [("Spit", 7), ("Speed", 6)])
@both_editions
def test_the_tutorial_is_finished_by_playing(server, visit, game, steps):
    child = visit(server.url, TABLET, clock=True)
    server.set_speed(3)
    child.page.get_by_role("radio", name=game).check()
    child.menu(f"Learn {game}")
    for step in range(1, steps + 1):
        child.sees(f"Step {step} of {steps}")
        until(child.page.get_by_text(f"Step {step} of").is_hidden, child.learn)
    child.sees(f"That’s {game}!")
    child.press("Play a real game")
    child.sees_phase("ready")
    expect(child.page.locator(".plate.far")).to_contain_text("Dozy")

"""What a player sees when the network misbehaves."""

import re

from playwright.sync_api import expect

from tests.support.friend import Friend
from tests.support.positions import speed_position
from tests.support.visitor import PHONE, Visitor

MIDGAME = speed_position(centre=["5S", "9H"], hands=["6C 7C KC", "2D JS"], stocks=["3C", "3H"])


def expect_play_to_resume(server, visitor):
    expect(visitor.page.locator(".overlay")).to_be_hidden()
    server.advance(2200)
    visitor.sees("One higher or one lower")


def test_a_reload_returns_to_the_same_cards_and_the_computer_has_waited(server, visit):
    position = speed_position(centre=["5S", "9H"], hands=["KC 2C", "6D 8D JS"])
    server.set_speed(0)
    url = server.table(position, level=10)
    ada = visit(url)
    before = ada.cards()
    with ada.page.expect_response("**/healthz"):
        ada.page.evaluate("location = '/healthz'")
    other = visit(url)
    other.sees("is away")
    server.advance(60_000)
    ada.page.goto(url)
    ada.sees_card("5S", "centre-0")
    assert ada.cards() == before


def test_the_one_who_stays_may_claim_the_win_after_the_stated_wait(server, sit_down):
    ada, bo = sit_down(MIDGAME)
    bo.leave()
    ada.sees("Bo is away")
    ada.sees(re.compile(r"claim the win in \d\d seconds"))
    expect(ada.button("Claim the win")).to_have_count(0)
    server.advance(60_000)
    ada.sees("or go on waiting")
    ada.press("Claim the win")
    ada.sees("Bo kept the game waiting for too long.")


def test_a_locked_phone_pauses_the_game_and_comes_back_to_its_cards_without_a_reload(server, visit, relay):
    network = relay()
    url = server.table(MIDGAME, opponent="friend")
    ada, bo = visit(network.through(url), PHONE, name="Ada"), visit(url)
    ada.sees_card("5S", "centre-0")
    before = ada.cards()
    ada.page.evaluate("window.samePage = true")
    ada.hide()
    bo.sees("Ada is away")
    network.cut()
    ada.sees("Reconnecting")
    network.mend()
    ada.hide(False)
    expect_play_to_resume(server, ada)
    assert (ada.cards(), ada.page.evaluate("samePage")) == (before, True)
    ada.tap("pile-0-0")
    bo.sees_card("6C", "centre-0")


def test_a_move_into_a_dead_connection_is_taken_back_and_never_played_later(server, sit_down, relay):
    network = relay()
    ada, _ = sit_down(MIDGAME, network=network, clock=True)
    network.black_hole()
    ada.tap("pile-0-0")
    ada.sees_card("6C", "centre-0")
    ada.page.clock.run_for(6100)
    ada.sees("Reconnecting")
    assert ada.cards() == {}
    ada.page.keyboard.press("KeyA")
    network.cut()
    network.mend()
    expect_play_to_resume(server, ada)
    ada.sees_card("5S", "centre-0"), ada.sees_card("6C", "pile-0-0")
    assert ada.moves == ["play 0 0"]


def test_play_stands_still_for_a_silent_connection_and_then_simply_goes_on(server, visit, relay, stack):
    network = relay()
    url = server.table(MIDGAME, opponent="friend")
    ada = visit(url, PHONE, settings={"latency": True})
    stack.enter_context(Friend(network.through(url)))
    expect(ada.page.locator(".plate.far")).to_contain_text(re.compile(r"\d ms"))
    server.set_speed(0)
    network.black_hole()
    ada.sees("Waiting for Bo’s connection")
    ada.tap("pile-0-0")
    network.mend()
    ada.sees("One higher or one lower")
    assert ada.moves == []
    server.set_speed(1)
    ada.tap("pile-0-0")
    ada.sees_card("6C", "centre-0")


def test_no_socket_is_dialled_until_a_plain_request_gets_through(server, sit_down, relay):
    network = relay()
    ada, _ = sit_down(MIDGAME, network=network, clock=True)
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    network.cut()
    ada.sees("Reconnecting")
    for _ in range(3):
        with ada.page.expect_event("requestfailed"):
            ada.page.clock.run_for(2500)
    assert sockets == []
    network.mend()
    expect_play_to_resume(server, ada)
    assert len(sockets) == 1


def test_a_device_that_goes_offline_says_so_at_once(server, sit_down):
    ada, _ = sit_down(MIDGAME)
    ada.page.context.set_offline(True)
    ada.sees("Reconnecting")
    # The game must not go on behind what was opened during the wait.
    ada.menu("Rules")
    ada.page.context.set_offline(False)
    expect(ada.page.locator(".panel")).to_contain_text("Paused")
    ada.press("Close")
    expect_play_to_resume(server, ada)


def test_the_first_tab_gives_way_to_a_second_and_does_not_fight(sit_down):
    first, _ = sit_down(MIDGAME, clock=True)
    second = Visitor(first.page.context.new_page())
    second.page.goto(first.page.url)
    first.sees("Open somewhere else")
    first.page.clock.run_for(5000)
    first.hide(False)
    second.sees_card("6C", "pile-0-0")
    assert [message["type"] for message in first.sent].count("join") == 1
    first.press("Play here instead")
    second.sees("Open somewhere else")


def test_at_600_ms_of_latency_a_card_moves_at_once_and_the_table_says_so(sit_down, relay):
    ada, _ = sit_down(MIDGAME, network=relay(delay_ms=300))
    ada.page.evaluate(
        """addEventListener("pointerup", () => requestAnimationFrame(() => {
            window.nextFrame = document.querySelector("[data-place=centre-0] [data-card]").dataset.card;
        }))"""
    )
    ada.tap("pile-0-0")
    assert ada.page.wait_for_function("() => window.nextFrame").json_value() == "6C"
    ada.sees("Your connection is too slow to be evened")
    expect(ada.page.locator(".plate:not(.far)")).to_contain_text(re.compile(r"(59\d|[6-9]\d\d) ms"))
    expect(ada.page.locator(".plate.far")).not_to_contain_text(re.compile(r"\d ms"))


def test_a_dialog_closes_when_the_friend_ends_its_pause(sit_down):
    ada, friend = sit_down(speed_position(["5S", "KD"], ["6C", "6H"]))
    ada.menu("Rules")
    expect(ada.page.locator(".panel")).to_contain_text("Paused")
    friend.send("resume")
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


def test_a_dialog_opened_during_the_friends_pause_closes_when_play_goes_on(sit_down):
    ada, bo = sit_down(MIDGAME)
    bo.send("pause")
    ada.sees("Bo paused the game.")
    ada.menu("Rules")
    bo.send("resume")
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


def test_the_tutorial_goes_on_when_the_connection_drops_between_two_steps(server, visit, relay):
    network = relay()
    child = visit(network.through(server.table(tutorial=True)), clock=True)
    child.stop_time()
    # The first lesson is dealt anew when the page asks for it.
    child.waits_until(lambda: any(message.get("events") for message in child.received))
    for pile in range(3):
        child.tap(f"pile-0-{pile}")
    child.sees("Well done!")
    network.cut()
    child.sees("Reconnecting")
    child.page.clock.run_for(1100)
    network.mend()
    child.page.clock.resume()
    child.sees("Step 2")
    child.sees_card("KH", "pile-0-0")

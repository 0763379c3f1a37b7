"""Meeting at a table, and what friends can agree on there."""

import re

from playwright.sync_api import expect

from tests.support.editions import also_between_pockets, both_editions
from tests.support.family import change_who_plays, resign
from tests.support.friend import Friend
from tests.support.positions import speed_position
from tests.support.threaded_server import LAN_ADDRESS
from tests.support.visitor import PHONE, TABLET

BESIDE = {"x": -50, "y": 50}
NO_SECURE_CONTEXT = (
    "for (const name of ['clipboard', 'wakeLock', 'keyboard', 'share']) delete Navigator.prototype[name]"
)


def test_a_parent_lets_the_wifi_in_and_two_tablets_join_by_link_and_by_code(server, visit):
    parent = visit(server.url)
    parent.page.get_by_role("radio", name="A friend").check()
    parent.menu("House rules")
    parent.page.get_by_text("My own rules").click()
    parent.page.get_by_label("Alternate colours").check()
    parent.press("Close")
    parent.press("Play")
    parent.press("Let others on this Wi-Fi join")
    parent.page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
    link = parent.page.get_by_label("Link to this table", exact=True).input_value()
    assert link.startswith(f"http://{LAN_ADDRESS}:")
    code = parent.page.locator(".code").inner_text()
    parent.press("Just watch")
    parent.sees("Waiting for players")

    ada = visit(link, TABLET, script=NO_SECURE_CONTEXT, clock=True)
    ada.stop_time()
    ada.press("Copy link")
    ada.sees("The link is copied.")
    ada.page.clock.resume()
    bo = visit(link.split("/t/")[0], TABLET, script=NO_SECURE_CONTEXT)
    bo.page.get_by_role("radio", name="A friend").check()
    bo.press("Join with a code")
    bo.page.get_by_role("dialog").get_by_role("textbox").fill(f" {code.lower()}")
    bo.press("Join")
    for child in (ada, bo):
        child.sees("Alternate colours")
        child.call()
    parent.sees_phase("play")
    parent.sees("You are watching")
    parent.page.reload()
    parent.sees("You are watching")


def test_a_wrong_code_and_a_dead_link_are_explained(server, visit):
    ada = visit(f"{server.url}/t/nowhere", clock=True)
    ada.sees("This table doesn’t exist")
    ada.stop_time()
    ada.press("Start a new game")
    ada.menu("Join with a code")
    ada.page.get_by_role("textbox").fill("cdf 479")
    ada.press("Join")
    ada.sees("No table has this code")


def test_a_spectator_sees_neither_hand_and_has_no_controls(server, visit, stack):
    url = server.table(opponent="friend", rules={"game": "speed"})
    for name in ("Ada", "Bo"):
        stack.enter_context(Friend(url, name))
    gran = visit(url)
    gran.sees("You are watching")
    expect(gran.page.locator("[data-place^=pile] .back:visible")).to_have_count(10)
    assert gran.cards() == {}
    assert gran.page.locator("[data-action], button[data-place]").count() == 0


@also_between_pockets
def test_a_name_shows_as_it_was_typed_and_is_remembered(server, visit):
    name = "<b>Ádi</b> & 芳 {name} $& שי"
    url = server.table(opponent="friend")
    ada, bo = visit(url, name="Ada"), visit(url, PHONE)
    change_who_plays(ada)
    ada.press("Rename Ada")
    # A selection that is dragged past the dialog's edge is no press beside it.
    ada.page.get_by_role("textbox").drag_to(ada.page.locator("dialog"), target_position=BESIDE, force=True)
    ada.page.get_by_role("textbox").fill(name.replace(" ", "\t", 1))
    ada.press("Save")
    expect(bo.page.locator(".plate.far bdi")).to_have_text(name)
    ada.call()
    expect(bo.page.locator(".prompt")).to_contain_text(name)
    ada.page.goto(server.table())
    ada.sees(name)
    ada.menu("Players")
    ada.page.mouse.click(5, 300)
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


@also_between_pockets
def test_a_handicap_is_chosen_by_name_and_both_players_see_it(server, visit):
    url = server.table(opponent="friend", rules={"game": "speed"})
    parent, child = visit(url, name="Ada"), visit(url, PHONE, name="Bo")
    parent.press("Handicap")
    parent.page.get_by_label("Head start").nth(1).select_option(label="A boost (4 cards)")
    parent.page.get_by_label("Wait between moves").nth(0).select_option(label="Tortoise (1.4 s)")
    child.sees("Ada waits 1.4 s between moves. Bo gets a head start of 4 cards.")
    child.sees("11 cards")


def test_a_rematch_needs_both_keeps_the_tally_and_offers_to_even_a_lopsided_game(sit_down):
    stock = "3C 3D 3H 3S JC JD JH"
    ada, bo = sit_down(
        speed_position(centre=["5S", "9H"], hands=["6C", "2D 2C KC KD KH"], stocks=["", stock])
    )
    ada.tap("pile-0-0")
    ada.sees("Bo gets a head start of")
    assert ada.page.locator(".podium .step small:visible").all_inner_texts() == ["1 win", "0 wins"]
    ada.press("Play again, evened out")
    ada.sees("Waiting for Bo")
    bo.send("rematch", even=True)
    ada.sees_phase("ready")
    expect(ada.page.locator(".plate.far")).to_contain_text(re.compile(r"head start \d"))


def test_friends_can_pause_and_a_player_can_resign(sit_down):
    ada, bo = sit_down(speed_position(centre=["5S", "9H"], hands=["6C KC", "2D"]))
    bo.send("pause")
    ada.sees("Bo paused the game.")
    ada.press("Carry on")
    expect(ada.page.locator(".overlay")).to_be_hidden()
    ada.page.keyboard.press("Escape")
    ada.press("Resign")
    ada.sees("This ends the game, and Bo wins.")
    ada.press("Resign")
    ada.sees("You resigned.")


@both_editions
def test_cards_are_drawn_automatically_at_a_table_that_says_so(server, visit):
    position = speed_position(centre=["5S", "9H"], hands=["6C KC KD KH KS", "2D"], stocks=["7C", ""])
    ada = visit(server.table(position, auto=True))
    ada.tap("pile-0-0")
    ada.sees_card("7C", "pile-0-0")
    assert ada.moves == ["play 0 0"]


def test_a_call_neither_locks_the_set_up_nor_closes_a_dialog(server, sit_down):
    ada, bo = sit_down(None, name="Ada")
    ada.press("Handicap")
    bo.move("spit")
    bo.send("handicap", seat=1, gap_ms=700)
    expect(ada.page.get_by_label("Wait between moves").nth(1)).to_have_value("700")
    ada.page.get_by_label("Head start").first.select_option("4")
    ada.press("Close")
    ada.sees("Ada gets a head start of 4 cards. Bo waits 0.7 s")
    # Nor does the game begin behind the dialog of someone who has called.
    ada.call()
    ada.menu("Handicap")
    ada.sees("Wait between moves")
    # Or on a slow machine the countdown would be over before the page has asked for its pause.
    server.set_speed(0.05)
    bo.move("spit")
    expect(ada.page.locator(".panel")).to_contain_text("Paused")
    server.set_speed(1)
    ada.press("Close")
    ada.sees_phase("play")


def test_two_friends_play_first_to_two_without_a_gatherings_controls(server, visit):
    def confirm_game(visitor, series):
        visitor.menu("Change game")
        visitor.page.get_by_label("First to 2 wins").set_checked(series)
        visitor.press("Play it this way")

    server.set_speed(5)
    url = server.table(opponent="friend", seed=1)
    ada = visit(url, name="Ada")
    confirm_game(ada, series=True)
    ada.sees("First to 2 wins")
    bo = visit(url, PHONE, name="Bo")
    for wins in range(2):
        if wins:
            expect(bo.page.locator(".scores li b")).to_have_text(["1", "0"])
            bo.page.get_by_role("link", name="Review the game").click()
            ada.sees("Still to play, but away")
            expect(ada.button("Play again")).to_be_visible()
            bo.page.go_back()
            confirm_game(ada, series=False)
            ada.sees("This contest will end with no champion.")
            ada.press("Cancel")
            confirm_game(bo, series=True)
            ada.press("Play again"), bo.press("Play again")
        for friend in (ada, bo):
            friend.sees(re.compile(rf"First to 2 wins · \W?Ada\W+{wins}, \W?Bo\W+0"))
            friend.call()
        resign(bo, "Bo")
    for friend in (ada, bo):
        friend.sees("Ada is the champion!")
        expect(friend.page.locator(".dock, .company, .champion button")).to_have_count(0)
    confirm_game(bo, series=False)
    expect(ada.page.locator(".podium")).to_contain_text("2 wins")


@also_between_pockets
def test_either_player_changes_the_game_before_it_or_after_it(server, visit):
    url = server.table(opponent="friend", seed=1)
    ada, bo = visit(url, name="Ada"), visit(url, PHONE, name="Bo")
    ada.call()
    bo.menu("Change game")
    bo.page.get_by_role("radio", name="Speed").check()
    bo.page.get_by_text("My own rules").click()
    bo.page.get_by_label("Alternate colours").check()
    assert bo.page.get_by_text("Head start").count() == 0
    bo.press("Play it this way")
    ada.sees("Speed · Alternate colours"), ada.sees("Ready? Press Flip!")
    expect(ada.place("side-0")).to_be_attached()
    server.set_speed(5)
    ada.call(), bo.call()
    resign(bo, "Bo")
    bo.menu("Change game")
    bo.page.get_by_role("radio", name="Spit").check()
    bo.press("Play it this way")
    ada.sees("Next game: Spit · Alternate colours")
    ada.press("Play again"), bo.press("Play again")
    ada.sees("Spit · Round 1")
    assert ada.place("side-0").count() == 0 and ada.page.url.partition("#")[0] == url

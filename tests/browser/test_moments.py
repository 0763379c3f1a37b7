"""Every moment says what is going on and what to do."""

import pytest
from playwright.sync_api import expect

from tests.support.listening import LISTEN, wait_until_audible
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import PHONE, TABLET

STUCK = spit_position(centre=["5S", "9H"], layouts=["KC", "2D"], spit=["7C 7D", "JC JD"])
LOSE_MOVES = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { JSON.parse(text).type === "move" || send.call(this, text); };
}"""


def last_card(**more):
    return spit_position(centre=["3S 4S 5S", "9H"], layouts=["6C", "2D KD"], spit=["7C 7D", "JC"], **more)


@pytest.mark.lively
def test_both_call_and_the_flip_comes_on_a_countdown(server, sit_down):
    ada, bo = sit_down(None, clock=True)
    ada.sees("Ready? Press Spit!")
    ada.call()
    ada.sees("Waiting for Bo")
    ada.stop_time()
    server.set_speed(0.05)
    bo.move("spit")
    for beat in "321":
        expect(ada.page.locator(".beat[aria-live]")).to_have_text(beat)
        ada.page.clock.run_for(360)
    server.advance(1100)
    ada.sees_phase("play")
    assert {"centre-0", "centre-1"} <= set(ada.cards())
    assert ada.page.locator(".beat").all_text_contents() == ["", ""]


@pytest.mark.lively
def test_a_run_is_counted_at_once_and_taken_back_if_it_is_beaten(sit_down):
    ada, bo = sit_down(spit_position(centre=["5S", "JH"], layouts=["6C 7C 8C 9C", "4D 3D 2D 2H 2c+2S"]))
    runs, marked = ada.page.locator(".run"), ada.page.locator(".last-cards:visible")
    expect(marked).to_have_count(0)
    # The page's moves never arrive, so all that it shows of them is predicted.
    ada.page.evaluate(LOSE_MOVES)
    for pile in (0, 1):
        ada.tap(f"pile-0-{pile}")
    expect(runs).to_have_text(["×2", ""])
    expect(marked).to_have_attribute("data-left", "2")
    bo.move("play 0 0")
    bo.move("play 1 0")
    expect(runs).to_have_text(["", "×2"])
    expect(marked).to_have_count(0)


@pytest.mark.lively
def test_the_slapping_hand_has_its_owners_colour_for_every_viewer(sit_down, visit):
    ada, bo = sit_down(last_card(), clock=True)
    watcher = visit(ada.page.url, clock=True)
    ada.tap("pile-0-0")
    for viewer in (ada, watcher):
        viewer.sees_phase("slap")
        viewer.stop_time()
    bo.move("slap 0")
    for viewer in (ada, watcher):
        lane = viewer.page.locator('[data-lane="1"] .runner')
        colour = lane.evaluate("(runner) => getComputedStyle(runner, '::before').backgroundColor")
        expect(viewer.page.locator(".slap-hand svg")).to_have_css("fill", colour)


@pytest.mark.parametrize(("auto_call", "moves"), [(True, ["spit"]), (False, [])])
def test_when_stuck_the_browser_calls_unless_that_is_turned_off(sit_down, auto_call, moves):
    ada, _ = sit_down(STUCK, clock=True, settings={"autoCall": auto_call})
    ada.page.clock.run_for(1000)
    ada.sees("Waiting for Bo" if auto_call else "Nobody can move")
    assert ada.moves == moves


def test_the_lone_spitter_is_asked_for_a_pile(sit_down):
    ada, bo = sit_down(spit_position(centre=["5S", "9H"], layouts=["KC", "2D"], spit=["7C 7D", ""]))
    ada.sees("Choose your centre pile")
    ada.tap("centre-1")
    bo.move("spit")
    ada.sees_card("7D", "centre-1")


@pytest.mark.parametrize(("hints", "hinted"), [(True, 1), (False, 0)])
def test_a_hint_shows_the_move_after_a_few_idle_seconds(sit_down, hints, hinted):
    ada, _ = sit_down(last_card(), clock=True, settings={"hints": hints})
    ada.page.clock.run_for(4100)
    assert ada.page.locator('.hinted[data-place="pile-0-0"]').count() == hinted


@pytest.mark.lively
def test_the_slap_and_who_took_what_are_seen_before_the_new_deal(sit_down):
    ada, _ = sit_down(last_card(), PHONE, clock=True)
    ada.tap("pile-0-0")
    ada.sees("Slap the smaller pile!")
    thin, thick = (ada.place(f"centre-{pile}").locator(".edges").bounding_box()["height"] for pile in (0, 1))
    assert thick > thin + 15
    ada.stop_time()
    ada.tap("centre-0")
    ada.sees("You take 4 cards. Bo takes 43 cards.")
    ada.tap("centre-1")
    assert ada.cards()["centre-0"] == "6C"
    ada.page.clock.run_for(2900)
    ada.sees("Round 2")
    assert "centre-0" not in ada.cards()


def test_a_slap_needs_a_fresh_press_after_its_cue(sit_down):
    position = spit_position(centre=["5S", "9H"], layouts=["KD", "6C"], spit=["7C", "JC"])
    ada, bo = sit_down(position, TABLET)
    ada.touch(0, *ada.middle("centre-0"))
    ada.page.keyboard.down("ArrowLeft")
    bo.move("play 0 0")
    ada.sees_phase("slap")
    ada.lift(0)
    ada.page.keyboard.down("ArrowLeft")
    ada.page.keyboard.up("ArrowLeft")
    assert ada.moves == []
    ada.page.keyboard.press("ArrowLeft")
    assert ada.moves == ["slap 0"]


def test_without_a_race_the_one_who_is_ahead_is_told_to_choose(sit_down):
    ada, _ = sit_down(last_card(slap=False))
    ada.tap("pile-0-0")
    ada.sees("You are ahead. Choose")


def test_on_one_device_each_seat_has_its_own_slap_pads(server, visit):
    both = visit(server.table(last_card(), opponent="here"), TABLET, clock=True)
    both.stop_time()
    both.tap("pile-0-0")
    both.page.locator('[data-action=slap][data-seat="1"][data-pile="0"]').tap()
    expect(both.page.locator(".prompt.far")).to_contain_text("You take 4 cards.")


@pytest.mark.lively
def test_the_last_card_of_a_one_pile_round_is_seen_and_the_call_skips_the_wait(sit_down):
    position = spit_position(centre=["", "9H"], layouts=["2D KD", "8C"], spit=["", "JC"])
    ada, bo = sit_down(position, clock=True)
    ada.sees("Just one centre pile")
    ada.stop_time()
    bo.move("play 0 1")
    ada.sees("You take 49 cards. Bo takes nothing.")
    assert ada.cards()["centre-1"] == "8C"
    ada.page.clock.run_for(850)
    ada.call()
    ada.sees("Round 2")
    assert ada.moves == ["spit"]


def test_a_deal_of_speed_shows_its_points(sit_down):
    ada, _ = sit_down(
        speed_position(centre=["5S", "9H"], hands=["6C", "2D KD"], stocks=["", "3H"], target=25), clock=True
    )
    ada.stop_time()
    ada.tap("pile-0-0")
    ada.sees("You win the deal and 3 points.")
    ada.page.clock.run_for(2900)
    ada.sees("· 3 points")


@pytest.mark.lively
def test_a_dead_deal_is_explained(sit_down):
    # Every card that a 2, 5, 8, jack or king could go on is out of reach, in the other seat's stock.
    stock = " ".join(rank + suit for rank in "A34679TQ" for suit in "SHDC")
    position = speed_position(centre=["5H", "8H"], hands=["KC", "2D 5D 8D JD KD"], stocks=["", stock])
    ada, _ = sit_down(position, clock=True, settings={"autoCall": False})
    ada.stop_time()
    ada.call()
    ada.sees("No card can ever fit")
    expect(ada.page.locator(".dead-deal svg")).to_be_visible()


@pytest.mark.lively
def test_a_tap_skips_the_winners_moment(sit_down):
    ada, _ = sit_down(speed_position(centre=["5S", "9H"], hands=["6C", "2D KD"]), PHONE, clock=True)
    ada.stop_time()
    ada.tap("pile-0-0")
    ada.sees("You win!")
    ada.page.clock.run_for(850)
    expect(ada.button("Play again")).to_have_count(0)
    ada.tap("centre-0")
    expect(ada.button("Play again")).to_be_visible()
    assert "rematch" not in [message["type"] for message in ada.sent]


def test_the_rules_are_in_the_menu_and_the_game_waits(sit_down):
    ada, _ = sit_down(last_card(wrap=False))
    ada.press("Menu")
    ada.press("Rules")
    ada.sees("How to play Spit")
    ada.sees("Ace and king don’t meet")
    expect(ada.page.locator(".panel")).to_contain_text("Paused")
    ada.press("Close")
    expect(ada.page.locator(".overlay")).to_be_hidden()


@pytest.mark.lively
def test_sounds_and_vibration_share_one_switch(sit_down):
    position = spit_position(centre=["5S", "9H"], layouts=["6C 7C KC KD KH", "2D"], spit=["JC", "JD"])
    ada, _ = sit_down(position, script=LISTEN)
    ada.tap("centre-1")
    wait_until_audible(ada.page)
    ada.tap("pile-0-0")
    heard = ada.page.evaluate("heard")
    assert heard == {"sounds": 1, "buzzes": 1}
    ada.press("Sound and vibration")
    ada.tap("pile-0-1")
    ada.sees_card("7C", "centre-0")
    assert ada.page.evaluate("heard") == heard


def test_the_screen_stays_awake_until_the_game_is_over(sit_down):
    spy = """window.locks = 0;
        WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });"""
    ada, bo = sit_down(last_card(), script=spy)
    assert ada.page.evaluate("locks") == 1
    bo.send("resign", seat=1)
    ada.sees_phase("over")
    assert ada.page.evaluate("locks") == 0


def test_a_slap_that_came_too_early_picks_no_pile_for_the_next_round(sit_down):
    ada, bo = sit_down(spit_position(centre=["5S", "9H"], layouts=["KD", "6C"], spit=["7C", "JC"]))
    ada.tap("centre-0")
    expect(ada.place("centre-0")).to_contain_class("aimed")
    bo.move("play 0 0")
    ada.sees_phase("slap")
    expect(ada.place("centre-0")).not_to_contain_class("aimed")

"""Tap, drag and keys, and what the table does before the server has answered."""

import pytest
from playwright.sync_api import expect

from tests.support.editions import both_editions
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import DESKTOP, PHONE, TABLET

MIDGAME = spit_position(
    centre=["5S", "7H"], layouts=["6C 2d+3d+KC 4c - 9s+JD", "6D QS"], spit=["8C 8D", "AS AC"]
)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
@pytest.mark.lively
def test_a_tap_plays_else_turns_else_shifts_off_a_face_down_card(sit_down, device):
    ada, _ = sit_down(MIDGAME, device)
    ada.tap("pile-0-1")
    ada.sees_card("KC", "pile-0-3")
    ada.tap("pile-0-2")
    ada.sees_card("4C", "pile-0-2")
    ada.tap("pile-0-2")
    ada.sees_card("4C", "centre-0")
    assert ada.moves == ["shift 1 3", "turn 2", "play 2 0"]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
@pytest.mark.lively
def test_a_drag_picks_the_pile_and_a_drop_near_it_counts(sit_down, device):
    ada, _ = sit_down(MIDGAME, device)
    box = ada.place("centre-1").bounding_box()
    ada.drag("pile-0-0", (box["x"] + box["width"] + 20, box["y"] + box["height"] + 15))
    ada.sees_card("6C", "centre-1")
    ada.drag("pile-0-4", "pile-0-0")
    ada.sees_card("JD", "pile-0-0")
    assert ada.moves == ["play 0 1", "shift 4 0"]


@pytest.mark.lively
def test_a_card_dropped_far_from_any_pile_goes_back_at_no_cost(sit_down):
    ada, _ = sit_down(MIDGAME, clock=True)
    ada.stop_time()
    ada.drag("pile-0-0", (30, 300))
    assert ada.moves == []
    ada.tap("pile-0-0")
    assert ada.moves == ["play 0 0"]


def test_a_tap_on_a_centre_pile_picks_it_for_the_next_card(sit_down):
    ada, _ = sit_down(MIDGAME, PHONE)
    ada.tap("centre-1")
    ada.tap("pile-0-0")
    ada.sees_card("6C", "centre-1")


def test_a_tap_that_slides_a_little_is_still_a_tap(sit_down):
    ada, _ = sit_down(MIDGAME, PHONE)
    x, y = ada.middle("pile-0-0")
    ada.drag("pile-0-0", (x + 20, y + 22))
    ada.sees_card("6C", "centre-0")


def test_quick_taps_and_stray_drags_neither_zoom_nor_select_nor_scroll(sit_down):
    ada, _ = sit_down(MIDGAME, PHONE)
    ada.page.evaluate("addEventListener('touchstart', (e) => (window.kept ??= []).push(e.defaultPrevented))")
    for x, y in ((195, 110), (2, 400), (195, 480)):
        ada.devtools("Input.synthesizeTapGesture", x=x, y=y, tapCount=2, gestureSourceType="touch")
    for start, end in (((1, 400), (300, 400)), ((200, 100), (200, 700))):
        ada.touch(0, *start)
        ada.touch(0, *end)
        ada.lift(0)
    assert set(ada.page.evaluate("kept")) == {True}
    assert ada.page.evaluate("[visualViewport.scale, scrollY, `${getSelection()}`]") == [1, 0, ""]


def test_keys_play_pick_a_pile_and_shift(sit_down):
    ada, _ = sit_down(MIDGAME)
    expect(ada.place("pile-0-0").locator("kbd")).to_have_text("A")
    for key in ("ArrowRight", "KeyA", "ArrowDown", "KeyG", "KeyD"):
        ada.page.keyboard.press(key)
    ada.sees_card("4C", "pile-0-2")
    assert ada.moves == ["play 0 1", "shift 4 0", "turn 2"]


def test_a_held_key_does_not_repeat(sit_down):
    ada, _ = sit_down(MIDGAME)
    ada.page.keyboard.down("KeyD")
    ada.sees_card("4C", "pile-0-2")
    ada.page.keyboard.down("KeyD")
    assert ada.moves == ["turn 2"]


def test_a_changed_key_goes_by_its_position_and_shows_what_the_keyboard_prints(server, visit):
    ada = visit(server.url)
    ada.menu("Settings")
    ada.press("Change keys")
    ada.page.locator('[data-key="solo.pile0"]').click()
    hungarian_z = {"type": "keyDown", "code": "KeyY", "key": "z"}
    ada.devtools("Input.dispatchKeyEvent", **hungarian_z)
    expect(ada.page.locator('[data-key="solo.pile0"]')).to_have_text("Z")
    ada.page.add_init_script("delete Navigator.prototype.keyboard")
    server.set_speed(0)  # Or the computer might take the pile first.
    ada.page.goto(server.table(MIDGAME, level=1))
    expect(ada.place("pile-0-0").locator("kbd")).to_have_text("Z")
    ada.page.keyboard.press("KeyA")
    assert ada.moves == []
    ada.devtools("Input.dispatchKeyEvent", **hungarian_z)
    assert ada.moves == ["play 0 0"]


def test_in_speed_the_stock_draws_and_the_other_hand_is_never_in_the_page(sit_down):
    ada, _ = sit_down(speed_position(centre=["5S", "9H"], hands=["6C - KC", "2D JS"], stocks=["7C", "3H"]))
    ada.tap("stock-0")
    ada.sees_card("7C", "pile-0-1")
    assert not [place for place in ada.cards() if place.startswith("pile-1")]


@pytest.mark.lively
def test_a_card_moves_before_the_server_hears_of_it_and_slides_back_when_beaten(
    server, sit_down, visit, relay
):
    network = relay()
    ada, bo = sit_down(MIDGAME, network=network, clock=True)
    gran = visit(ada.page.url.replace(network.url, server.url))
    ada.stop_time()
    network.black_hole()
    bo.move("play 0 0")
    ada.tap("pile-0-0")
    ada.tap("pile-0-2")
    assert ada.cards()["centre-0"] == "6C"
    expect(ada.place("pile-0-2")).to_contain_class("turning")
    gran.sees_card("6D", "centre-0")
    network.mend()
    ada.sees_card("6D", "centre-0")
    ada.sees_card("6C", "pile-0-0")
    ada.sees_card("4C", "pile-0-2")


@pytest.mark.lively
def test_the_opponents_card_is_seen_to_travel(sit_down):
    spy = """const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (this.dataset.card) (window.flights ??= {})[this.dataset.card] = frames[0].transform;
            return animate.call(this, frames, timing);
        }"""
    ada, bo = sit_down(MIDGAME, script=spy)
    bo.move("play 0 1")
    ada.sees_card("6D", "centre-1")
    dx, dy = (a - b for a, b in zip(ada.middle("pile-1-0"), ada.middle("centre-1"), strict=True))
    assert ada.page.evaluate("flights['6D']").startswith(f"translate({dx:g}px, {dy:g}px)")


@pytest.mark.lively
def test_a_card_that_does_not_fit_costs_a_fumble(sit_down):
    ada, _ = sit_down(
        spit_position(centre=["5S", "9H"], layouts=["6C KC", "2D"], spit=["7C", "7D"]), clock=True
    )
    ada.stop_time()
    ada.tap("pile-0-1")
    ada.sees("that one doesn’t fit")
    ada.page.clock.run_for(500)
    ada.tap("pile-0-0")
    assert ada.moves == []
    ada.page.clock.run_for(150)
    ada.tap("pile-0-0")
    assert ada.moves == ["play 0 0"]


@pytest.mark.parametrize(("late_ms", "moves"), [(250, ["play 1 1"]), (350, [])])
def test_a_card_that_fitted_a_moment_ago_costs_nothing(sit_down, late_ms, moves):
    position = spit_position(centre=["5S", "9H"], layouts=["6C TC", "4D KD"], spit=["7C", "7D"])
    ada, bo = sit_down(position, clock=True)
    ada.stop_time()
    bo.move("play 0 0")
    ada.sees_card("4D", "centre-0")
    ada.page.clock.run_for(late_ms)
    ada.tap("pile-0-0")
    ada.tap("pile-0-1")
    assert ada.moves == moves


@pytest.mark.lively
def test_two_fingers_play_at_once_on_one_device(server, visit):
    both = visit(server.table(MIDGAME, opponent="here"), TABLET)
    both.touch(0, *both.middle("pile-0-0"))
    both.touch(1, *both.middle("pile-1-0"))
    both.touch(0, *both.middle("centre-1"))
    both.touch(1, *both.middle("centre-0"))
    both.lift(1)
    both.lift(0)
    both.sees_card("6C", "centre-1")
    both.sees_card("6D", "centre-0")
    both.page.reload()
    both.sees_card("6C", "centre-1")
    both.sees_card("6D", "centre-0")


@both_editions
def test_two_players_share_a_keyboard_and_see_both_hands_of_speed(server, visit):
    both = visit(server.table(seed=1, opponent="here", rules={"game": "speed"}))
    expect(both.page.locator("[data-card]")).to_have_count(10)
    both.page.keyboard.press("KeyC")
    both.page.keyboard.press("KeyM")
    both.sees_phase("play")
    assert [message["seat"] for message in both.sent if message["type"] == "move"][:2] == [0, 1]

"""Nothing that appears under a finger takes that finger's taps."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.positions import speed_position
from tests.support.visitor import DESKTOP, PHONE, SMALL_PHONE
from tests.support.waiting import drawn

LAST_CARD = speed_position(["5S", "9H"], ["6C", "2D JS"])


class Finger:
    """Its taps carry their own times, so that a slow machine does not make a quick child slow."""

    def __init__(self, visitor):
        self._visitor, self._seconds = visitor, time.time()

    def tap(self, x, y, after=0.25, slide=0):
        self._seconds += after
        send = partial(self._visitor.devtools, timestamp=self._seconds)
        if self._visitor.has_touch:
            send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            if slide:
                send("Input.dispatchTouchEvent", type="touchMove", touchPoints=[{"x": x, "y": y - slide}])
            send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for kind in ("mousePressed", "mouseReleased"):
                send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def put_under(spot, button):
    """On some screen or in some language, any button lies there."""
    style = f"position: fixed; left: {spot[0] - 20}px; top: {spot[1] - 20}px"
    button.evaluate("(button, style) => (button.style.cssText = style)", style)


def finish_the_game(server, visit, device):
    ada = visit(server.table(LAST_CARD), device, name="Ada")
    finger, spot = Finger(ada), ada.middle("pile-0-0")
    finger.tap(*spot)
    expect(ada.page.locator(".podium")).to_be_visible()
    return ada, finger, spot


def assert_still_at_the_win(ada):
    drawn(ada.page)
    expect(ada.page.locator(".podium")).to_be_visible()
    expect(ada.page.locator("dialog")).to_have_count(0)
    assert "rematch" not in [message["type"] for message in ada.sent]


def assert_gone_home(ada):
    expect(ada.page.locator(".home")).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, SMALL_PHONE])
@pytest.mark.lively
def test_a_child_who_taps_on_after_the_last_card_presses_no_button_wherever_they_tap(server, visit, device):
    ada, finger, _ = finish_the_game(server, visit, device)
    points = []
    for control in ada.page.locator(".panel .button:visible").all():
        x, y = middle(control)
        # The browser gives a tap that lands just beside a button to that button.
        beside = y + control.bounding_box()["height"] / 2 + 5
        points += [(x, y)] * 3 + [(x, beside)] * 3
    assert points
    for point in points:
        finger.tap(*point, after=2.9 / len(points))
    assert_still_at_the_win(ada)
    finger.tap(*middle(ada.button("Home")), after=1)
    assert_gone_home(ada)


@pytest.mark.parametrize("is_one_finger", [True, False])
def test_a_button_elsewhere_works_after_three_seconds_though_the_taps_go_on(server, visit, is_one_finger):
    ada, finger, card = finish_the_game(server, visit, PHONE)
    put_under(card, ada.button("Home"))
    again = middle(ada.button("Play again"))
    for _ in range(6):
        finger.tap(*(again if is_one_finger else card), after=0.55)
    assert_still_at_the_win(ada)
    finger.tap(*again, after=0.55)
    ada.sees_phase("ready")


@pytest.mark.parametrize("device", [PHONE, DESKTOP])
def test_a_button_over_either_of_two_tapped_places_is_never_pressed_in_that_run(server, visit, device):
    ada = visit(server.table(LAST_CARD, level=1), device, name="Ada")
    finger, spots = Finger(ada), [ada.middle("pile-0-2"), ada.middle("pile-0-0")]
    for spot in spots:
        finger.tap(*spot)
    expect(ada.page.locator(".podium")).to_be_visible()
    put_under(spots[0], ada.button("Home"))
    for spot in spots * 6:
        finger.tap(*spot, after=0.55)
        assert_still_at_the_win(ada)


def test_a_tap_that_slides_and_scrolls_nothing_is_one_of_the_run(server, visit):
    ada, finger, _ = finish_the_game(server, visit, PHONE)
    ada.page.evaluate("addEventListener('pointercancel', () => (window.hasSlid = true), true)")
    spot = middle(ada.button("Home"))
    finger.tap(*spot, slide=30)
    ada.page.wait_for_function("() => window.hasSlid")
    finger.tap(*spot)
    assert_still_at_the_win(ada)


def test_a_mouse_that_clicks_on_where_the_last_card_lay_presses_nothing(server, visit):
    ada, finger, (x, y) = finish_the_game(server, visit, DESKTOP)
    put_under((x, y), ada.button("Home"))
    for _ in range(3):
        finger.tap(x, y)
    assert_still_at_the_win(ada)
    finger.tap(x, y, after=1)
    assert_gone_home(ada)


def test_the_second_tap_of_a_double_one_neither_closes_a_dialog_nor_presses_what_is_in_it(server, visit):
    ada = visit(server.url, PHONE, name="Ada")
    finger = Finger(ada)
    for opener in (ada.button("Menu"), ada.page.locator(".ladder-button")):
        spot = middle(opener)
        finger.tap(*spot, after=1)
        expect(ada.page.get_by_role("dialog")).to_be_visible()
        finger.tap(*spot, after=0.4)
        drawn(ada.page)
        ada.press("Close")
    ada.sees("Match me")


def test_quick_taps_still_count_on_a_button_that_stays_and_on_a_way_through_the_menu(server, visit):
    ada = visit(server.table(), PHONE, name="Ada")
    finger, sound = Finger(ada), ada.button("Sound and vibration")
    for is_on in ("false", "true", "false"):
        finger.tap(*middle(sound), after=0.5)
        expect(sound).to_have_attribute("aria-pressed", is_on)
    for name in ("Menu", "Settings"):
        finger.tap(*middle(ada.button(name)), after=0.5)
    ada.sees("Left-handed")


def test_a_slow_beat_on_one_spot_is_one_run_too(server, visit):
    ada = visit(server.table(LAST_CARD, level=1), PHONE, name="Ada")
    finger, spot = Finger(ada), ada.middle("pile-0-0")
    finger.tap(*spot), finger.tap(*spot, after=1.1)
    put_under(spot, ada.button("Home"))
    for _ in range(3):
        finger.tap(*spot, after=1.2)
    assert_still_at_the_win(ada)
    finger.tap(*spot, after=2)
    assert_gone_home(ada)


def test_a_card_that_a_closed_dialog_uncovers_soon_takes_taps(server, visit):
    ada = visit(server.table(tutorial=True), PHONE, name="Ada")
    ada.sees_phase("play")
    ada.press("Menu")
    finger, spot = Finger(ada), ada.middle("pile-0-0")
    finger.tap(*spot)
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    finger.tap(*spot, after=0.35)
    assert ada.moves == []
    finger.tap(*spot, after=0.35)
    assert [move.split()[0] for move in ada.moves] == ["play"]


def test_a_scroll_is_no_tap(server, visit):
    ada = visit(server.url, SMALL_PHONE, name="Ada")
    ada.menu("Settings")
    ada.sees("Each opponent you beat")
    finger, sheet = Finger(ada), ada.page.locator(".sheet-body")
    ada.touch(0, 160, 300)
    for y in (280, 240, 200):
        ada.touch(0, 160, y)
    ada.page.wait_for_function("() => document.querySelector('.sheet-body').scrollTop > 0")
    ada.devtools("Input.dispatchTouchEvent", type="touchCancel", touchPoints=[])
    toggle = sheet.get_by_label("Left-handed")
    toggle.evaluate("(box) => box.closest('.sheet-body').scrollBy(0, box.getBoundingClientRect().top - 286)")
    finger.tap(160, 300, after=0.5)
    expect(toggle).to_be_checked()

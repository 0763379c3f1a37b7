"""The whole table is on every screen, and can be reached by a finger."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.tours import Tourist, family
from tests.support.visitor import PHONE
from tests.support.waiting import drawn, until

UPRIGHT = [(320, 568), (360, 640), (390, 844), (600, 700), (768, 1024), (1080, 1920)]
SCREENS = UPRIGHT + [(height, width) for width, height in UPRIGHT]
# A first game's pointers lie on the cards on purpose, and take no taps.
BOXES = """() => Object.fromEntries([...document.querySelectorAll(
    "[data-place], .zone:not(.finger, .wanted), .toolbar")].map((element, index) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const name = element.dataset.place ?? `${element.className.replace("zone ", "")} ${index}`;
        return [name, [left, top, right, bottom]];
    }))"""


def boxes(visitor, width, height):
    visitor.page.set_viewport_size({"width": width, "height": height})
    drawn(visitor.page)
    found = visitor.page.evaluate(BOXES)
    assert "centre-0" in found
    return found


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5


def begin(both):
    """What two people read before their game goes with their call, and the table takes its room."""
    both.call(0), both.call(1)
    both.sees_phase("play")


@pytest.mark.parametrize(("opponent", "has_begun"), [("computer", False), ("here", False), ("here", True)])
@pytest.mark.parametrize("game", ["spit", "speed"])
def test_the_table_fits_with_no_overlap_and_no_small_target(server, visit, game, opponent, has_begun):
    ada = visit(
        server.table(seed=1, opponent=opponent, rules={"game": game}), PHONE, settings={"autoCall": False}
    )
    if has_begun:
        begin(ada)
    own = ("centre", "controls", "pile-0", "stock-0") + (("pile-1", "stock-1") if opponent == "here" else ())
    for width, height in SCREENS:
        found = boxes(ada, width, height)
        for name, (left, top, right, bottom) in found.items():
            assert 0 <= left < right <= width and 0 <= top < bottom <= height, (width, height, name)
            if name.startswith(own):
                assert min(right - left, bottom - top) >= 44, (width, height, name)
        assert [(a, b) for a, b in combinations(found, 2) if overlap(found[a], found[b])] == [], (
            width,
            height,
        )
        scrolls = (
            "document.documentElement.scrollHeight > innerHeight || document.body.scrollWidth > innerWidth"
        )
        assert not ada.page.evaluate(scrolls)


@pytest.mark.lively
def test_no_place_moves_during_a_game_and_turning_the_device_loses_nothing(server, visit):
    ada = visit(server.table(seed=1, opponent="here"), PHONE, settings={"autoCall": False})
    begin(ada)
    before = boxes(ada, 390, 780)
    until(lambda: len(ada.moves) >= 8, lambda: (ada.step(0), ada.step(1)))
    ada.press("Pause")
    ada.sees("Paused")
    assert boxes(ada, 390, 780) == before
    assert boxes(ada, 780, 390) != before
    ada.press("Carry on")
    for pile, cards in enumerate(ada.view["centre"]):
        ada.sees_card(cards[-1], f"centre-{pile}")
    assert [message["type"] for message in ada.sent].count("join") == 1


def test_the_table_keeps_clear_of_a_notch(server, visit):
    ada = visit(server.table(), PHONE)
    ada.devtools("Emulation.setSafeAreaInsetsOverride", insets={"left": 47, "right": 47, "bottom": 21})
    for left, _, right, bottom in boxes(ada, 844, 390).values():
        assert left >= 47 and right <= 844 - 47 and bottom <= 390 - 21


def test_a_left_handed_table_has_the_stock_on_the_left(server, visit):
    ada = visit(server.table(), PHONE)
    assert ada.middle("stock-0")[0] > 300
    ada.press("Menu")
    ada.press("Settings")
    ada.page.get_by_label("Left-handed").check()
    assert ada.middle("stock-0")[0] < 90


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
@pytest.mark.parametrize("locale", ["en", "hu"])
def test_play_is_on_the_first_screen_without_scrolling(server, visit, size, locale):
    ada = visit(server.url, {**PHONE, "viewport": {"width": size[0], "height": size[1]}}, locale=locale)
    expect(ada.page.locator(".primary")).to_be_in_viewport(ratio=1)
    assert ada.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_the_next_player_sees_ready_on_a_small_phone_beside_long_names(server, visit):
    called = next(
        visitor for screen, visitor in family(Tourist(server, visit, "hu")) if screen == "next pair"
    )
    boxes(called, 320, 568)
    expect(called.button("Mehet!")).to_be_in_viewport(ratio=1)


def test_the_next_player_sees_the_whole_of_ready_with_text_at_twice_the_size(server, visit):
    for screen, visitor in family(Tourist(server, visit, "hu")):
        if screen == "queue":
            boxes(visitor, 320, 568)
            visitor.devtools("Page.setFontSizes", fontSizes={"standard": 32})
        if screen == "next pair":
            break
    expect(visitor.page.locator("html")).to_have_css("font-size", "32px")
    expect(visitor.button("Mehet!")).to_be_in_viewport(ratio=0.99)

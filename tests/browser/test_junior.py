"""Help, and a game in which nothing has to be read."""

from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.family import resign
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import PHONE, TABLET, key_of

JUNIOR = {"ranks": 10, "wrap": False}
BLANK_TEXT = """const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* { -webkit-text-fill-color: transparent }
        .wanted b { -webkit-text-fill-color: currentColor }`);
    document.adoptedStyleSheets = [sheet];"""
# The middle of a lit card, or the tip of a finger.
NEXT_CUE = """() => {
    const [cue, across, down] = [[".pile.lit", 0.5, 0.5], [".finger:not(.far) svg", 0.44, 0.12],
        [".finger.far svg", 0.56, 0.88]].find(([cue]) => document.querySelector(cue)) ?? [];
    if (document.querySelector("[data-phase=over]")) return "over";
    // An empty hand may be a win that the host has yet to confirm, and a late tap would hit the result.
    if ([0, 1].some((seat) => !document.querySelector(`[data-place^=pile-${seat}] [data-card]`))) return null;
    const box = cue && document.querySelector(cue).getBoundingClientRect();
    return box && [box.x + box.width * across, box.y + box.height * down];
}"""


def sees_lit(visitor, *places):
    expect(visitor.page.locator(".lit")).to_have_count(len(places))
    for place in places:
        expect(visitor.place(place)).to_contain_class("lit")


def press_picture(visitor, control):
    visitor.page.locator(f"{control}:has(svg):visible").click()


def two_hands():
    return speed_position(["5S", "TH"], ["6C 2D 9H AS", "4D 7C"], sides=["8C", "8D"], **JUNIOR)


def test_two_who_cannot_read_get_from_the_first_screen_to_their_second_game(server, visit):
    server.set_speed(20)
    child = visit(server.url, TABLET, settings={"autoCall": False, "hints": False}, script=BLANK_TEXT)
    press_picture(child, "label:has([data-choice=speed])")
    press_picture(child, "label:has([data-choice=here])")
    press_picture(child, ".row > [aria-haspopup]")
    press_picture(child, ".house-rules-button")
    press_picture(child, "label:has([data-choice=junior])")
    press_picture(child, "dialog .primary")
    expect(child.page.get_by_role("dialog")).to_have_count(0)
    press_picture(child, ".primary")
    deadline = monotonic() + 200
    while (cue := child.page.wait_for_function(NEXT_CUE).json_value()) != "over":
        assert monotonic() < deadline
        child.page.touchscreen.tap(*cue)
    expect(child.page.locator(".crowned img")).to_be_visible()
    press_picture(child, ".panel .primary")
    child.sees_phase("ready")
    expect(child.page.locator("[data-finger^=call]")).to_have_count(2)


def test_help_lights_one_players_cards_and_spares_them_the_wait(server, visit):
    server.set_speed(0)
    url = server.table(two_hands(), opponent="friend")
    child = visit(url, PHONE, "Ada", clock=True)
    parent = visit(url, PHONE, "Bo", {"help": {f"junior {key_of('Bo')}": False}}, clock=True)
    watcher = visit(url, PHONE, "Cy")
    server.advance(5000)
    sees_lit(child, "pile-0-0", "pile-0-2")
    for one in (child, parent, watcher):
        expect(one.page.locator(".wanted b")).to_have_text(["4", "6", "9"])
        expect(one.page.locator(".plate:has([aria-label='Plays with help'])")).to_contain_text("Ada")
    for one in (parent, watcher):
        expect(one.page.locator(".lit, .unlit, [data-finger]")).to_have_count(0)
    assert_accessible(child)
    for seat, one in enumerate((child, parent)):
        one.stop_time()
        one.tap(f"pile-{seat}-1")
    parent.tap("pile-1-0")
    child.tap("pile-0-0")
    child.sees_card("6C", "centre-0")
    assert (child.moves, parent.moves) == (["play 0 0"], [])


def test_a_choice_in_junior_is_remembered_for_junior_alone_and_the_result_tells_of_help(sit_down):
    ada, bo = sit_down(two_hands(), name="Ada")
    sees_lit(ada, "pile-0-0", "pile-0-2")
    ada.press("Menu")
    switch = ada.page.get_by_label("Help for Ada")
    for is_on in (False, True, False):
        switch.set_checked(is_on)
        expect(ada.page.locator(".helped")).to_have_count(int(is_on))
        assert ada.settings["help"] == {f"junior {key_of('Ada')}": is_on}
    ada.press("Back to the table")
    bo.send("resign", seat=1)
    expect(ada.page.locator(".ending")).to_contain_text("Help for Ada")
    ada.press("Home")
    ada.menu("My games")
    ada.open_own_data()
    ada.press("Delete this player")
    ada.press("Delete")
    expect(ada.page.locator(".player-switch")).not_to_contain_text("Ada")
    assert ada.settings["help"] == {}


def test_help_follows_the_game_before_its_first_flip(server, visit):
    ada = visit(server.table(opponent="here", rules=JUNIOR))
    expect(ada.page.locator(".helped")).to_have_count(2)
    ada.menu("Change game")
    ada.page.locator("[data-choice=standard]").check()
    ada.page.locator("dialog .primary").click()
    expect(ada.page.locator(".helped")).to_have_count(0)


def test_a_table_with_no_handicaps_gives_no_help(server, visit):
    ada = visit(server.table(tutorial=True), name="Ada", settings={"help": {key_of("Ada"): True}})
    ada.press("Menu")
    ada.sees("Settings")
    expect(ada.page.get_by_label("Help for Ada").or_(ada.page.locator(".lit, .helped"))).to_have_count(0)
    assert "help" not in [message["type"] for message in ada.sent]


@pytest.mark.parametrize(
    ("layout", "more", "place"),
    [
        ("2C 3d+7C", {"spit": ["7H", "7S"]}, "pile-0-1"),
        ("2C", {"spit": ["7H", ""]}, "centre-0"),
        ("", {"phase": "slap", "rest": "centre-0"}, "centre-1"),
    ],
    ids=["shift", "lone spitter", "slap"],
)
def test_with_help_the_finger_stays_for_what_is_not_lit(server, visit, layout, more, place):
    server.set_speed(0)
    position = spit_position(["5S", "9H"], [layout, "2D"], **more, **JUNIOR)
    child = visit(server.table(position, level=2), PHONE, settings={"hints": False, "autoCall": False})
    expect(child.page.locator("[data-finger]")).to_have_attribute("data-finger", place)


def test_junior_neither_takes_nor_changes_the_opponent_whom_an_adult_has_chosen(server, visit):
    def change_to(way):
        ada.menu("Change game")
        ada.page.locator(f"[data-choice={way}]").check()
        ada.press("Play it this way")

    chosen = {f"speed {key_of('Ada')}": 8}
    ada = visit(server.url, name="Ada", settings={"rules": {"game": "speed"}, "opponents": chosen})
    ada.press("Play")
    expect(ada.page.locator(".plate.far")).to_contain_text("Whirl")
    change_to("junior")
    expect(ada.page.locator(".plate.far")).to_contain_text("Dozy")
    ada.call()
    resign(ada, "Ada")
    expect(ada.page.locator(".next-opponent")).to_be_visible()
    change_to("standard")
    expect(ada.page.locator(".next-opponent")).to_contain_text("Whirl")
    expect(ada.button("Play again")).to_have_count(0)
    assert ada.settings["opponents"] == chosen


def test_junior_does_not_make_todays_deal_draw_by_itself(server, visit):
    ada = visit(f"{server.url}/today", name="Ada", settings={"rules": JUNIOR, "auto": True})
    with ada.page.expect_request("**/api/tables") as asked:
        ada.page.locator(".primary.big").click()
    assert asked.value.post_data_json["auto"] is False

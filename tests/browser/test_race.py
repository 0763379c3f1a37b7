"""Seeing the race: who is ahead, the piles at the slap, and what is needed next."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.positions import DECK, speed_position, spit_position
from tests.support.visitor import PHONE, SMALL_PHONE
from tests.support.waiting import drawn, settled, until


def before_the_slap(left, right, **rules):
    """Seat 0 is about to play its last card on the left pile, which will then have `left` cards."""
    spare = [card for card in DECK if card not in ("5S", "9H", "6C", "2D", "KD")]

    def take(count):
        return " ".join(spare.pop() for _ in range(count))

    centre = [f"{take(left - 2)} 5S", f"{take(right - 1)} 9H"]
    return spit_position(centre, ["6C", "2D KD"], [take(9), ""], rest="stock-1", **rules)


def test_two_cards_more_show_at_the_slap_and_the_piles_taken_stay_until_the_next_flip(sit_down):
    ada, bo = sit_down(before_the_slap(13, 15), SMALL_PHONE, clock=True)
    bar = ada.page.locator(".race")
    expect(bar).to_have_accessible_name("You lead by 5 cards.")
    ada.tap("pile-0-0")
    ada.sees("Slap the smaller pile!")
    thin, thick = (
        ada.place(place).locator(".edges").bounding_box()["height"]
        - ada.place(place).bounding_box()["height"]
        for place in ("centre-0", "centre-1")
    )
    assert thick > 3 * thin and thick - thin >= 9

    ada.stop_time()
    bo.move("slap 0")
    expect(ada.page.locator(".taken")).to_have_text(["13", "15"])
    ada.page.clock.run_for(2900)
    expect(ada.page.locator(".take")).to_have_text(["+13now 28 cards", "+15now 24 cards"])
    ada.sees("You lead by 4 cards. Press Spit!")
    own, other = (bar.locator(f'[data-lane="{seat}"] .portrait').bounding_box()["x"] for seat in (0, 1))
    assert own > other + 15
    ada.page.clock.resume()
    assert_accessible(ada)
    ada.call()
    bo.move("spit")
    expect(ada.page.locator(".take")).to_have_count(0)


def test_a_one_pile_round_shows_who_took_nothing_and_can_now_win(sit_down):
    ada, bo = sit_down(spit_position(["", "9H"], ["2D KD", "8C"], ["", "JC"]), clock=True)
    ada.stop_time()
    bo.move("play 0 1")
    expect(ada.page.locator(".take")).to_have_text(["+0now 1 card", "+49now 51 cards"])
    ada.page.clock.run_for(2900)
    ada.sees("Bo can win the game this round!")


@pytest.mark.parametrize(("slap", "shown", "slapper"), [(True, 2, 1), (False, 1, 0)])
def test_on_one_device_a_tap_counts_for_whoever_has_their_target_there(server, visit, slap, shown, slapper):
    both = visit(server.table(before_the_slap(13, 15, slap=slap), opponent="here"), PHONE)
    both.tap("pile-0-0")
    targets = both.place("centre-0").locator(".target:visible")
    expect(targets).to_have_count(shown)
    x, y = both.middle("centre-0")
    box = targets.nth(slapper).bounding_box()
    assert box["y"] < y - 4 < box["y"] + box["height"]
    both.page.touchscreen.tap(x, y - 4)
    assert both.moves[-1] == "slap 0"
    assert [message["seat"] for message in both.sent if message["type"] == "move"][-1] == slapper


def test_after_a_short_wait_the_prompt_names_the_move_and_then_a_hint_shows_where(sit_down):
    position = spit_position(["5S", "9H"], ["- kd+2C 2H 2S 4h+6C", "TD JD"], ["7C", "JC"])
    ada, _ = sit_down(position, clock=True)
    prompt, arrow = ada.page.locator(".prompt"), ada.page.locator(".arrow")
    ada.stop_time()
    ada.page.clock.run_for(4100)
    # The play comes before the shift, though the shift's pile is the first.
    expect(ada.page.locator(".hinted")).to_have_attribute("data-place", "pile-0-4")
    top = arrow.bounding_box()
    centre = ada.place("centre-0").bounding_box()
    assert centre["y"] < top["y"] < centre["y"] + centre["height"]
    assert top["x"] < centre["x"] + centre["width"]

    def then(place, need):
        ada.tap(place)
        expect(arrow).to_have_count(0)
        expect(prompt).to_have_text("One higher or one lower")
        ada.page.wait_for_function("() => !document.querySelector('.turning')")
        ada.page.clock.run_for(1600)
        expect(prompt).to_contain_text(need)

    then("pile-0-4", "Turn up your face-down card")
    then("pile-0-4", "Shift a card")
    then("pile-0-1", "Turn up")
    then("pile-0-1", "You have no move. Wait for Bo.")


def test_the_need_to_draw_is_told_even_with_hints_off_and_milliseconds_only_on_request(sit_down):
    position = speed_position(["5S", "9H"], ["KC - 2C", "TD"], ["7C", ""])
    ada, _ = sit_down(position, settings={"hints": False})
    ada.sees("Draw from your stock")
    ada.waits_until(lambda: any(message["type"] == "pulse" for message in ada.received))
    drawn(ada.page)
    plate, milliseconds = ada.page.locator(".plate.far"), re.compile(r"\d ms")
    expect(plate).not_to_contain_text(milliseconds)
    ada.press("Menu")
    ada.press("Settings")
    ada.page.get_by_label("Show each connection’s delay").check()
    expect(plate).to_contain_text(milliseconds)


def test_the_spit_tutorial_keeps_its_place_and_ends_with_no_call(server, visit):
    child = visit(server.table(tutorial=True), PHONE, clock=True)
    server.set_speed(3)
    settled(
        child.page,
        """async (url) => {
            const socket = new WebSocket(url);
            await new Promise((open) => socket.onopen = open);
            socket.send(JSON.stringify({ type: "join", token: history.state.token }));
            socket.send(JSON.stringify({ type: "lesson", name: "spit-slap" }));
            await new Promise((done) => socket.onmessage = (e) => e.data.includes("spit-slap") && done());
        }""",
        f"{child.page.url.replace('http', 'ws')}/ws",
    )
    child.page.reload()
    child.sees("slap the thinner centre pile")
    child.sees_card("4H", "pile-0-2")
    until(child.page.get_by_text("That’s Spit!").count, child.step)
    for _ in ("as it ends", "after a reload"):
        child.sees("That’s Spit!")
        child.page.clock.run_for(3000)
        drawn(child.page)
        child.sees("That’s Spit!")
        expect(child.page.locator("[data-action=spit]")).to_be_disabled()
        expect(child.page.locator(".prompt")).to_have_text("")
        child.page.reload()


def test_the_rules_follow_the_house_rules_and_name_this_browsers_keys(sit_down):
    position = speed_position(["5S", "9H"], ["6C", "TD"], play_equal=True, target=25)
    ada, _ = sit_down(position, settings={"keys": {"solo.pile0": "KeyZ"}})
    ada.menu("Rules")
    ada.sees("one higher, one lower or of the same rank")
    ada.sees("The first to reach 25 wins")
    keys = ada.page.locator("dialog kbd").all_text_contents()
    assert keys == ["Z", "S", "D", "F", "G", "←", "→", "Space", "R"]

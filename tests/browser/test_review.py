"""What the coach says in a review, and its lesson."""

import dataclasses

from msgspec.structs import replace
from playwright.sync_api import expect

from spit import Rules
from spit.coach.coaching import coach
from spit.records.record import Player
from spit.records.replay import figures_of
from spit.records.review import review
from tests.support.axe import assert_accessible
from tests.support.editions import both_editions
from tests.support.games import finished
from tests.support.pupils import BadChooser, Pupil, WrongPile, lost_game
from tests.support.visitor import SMALL_PHONE
from tests.support.waiting import until


def lost_by_ada(server, strategy, other, game="spit"):
    record = replace(lost_game(Rules(game=game), Pupil(5, strategy)), players=(Player("Ada"), other))
    stored = finished(1, names=("Ada", other.name or None))
    record = replace(record, started=stored.record.started)
    server.store(dataclasses.replace(stored, record=record, figures=figures_of(record)))
    return f"{server.url}/g/{stored.id}#review", record


@both_editions
def test_a_costly_play_leads_to_its_moment_with_the_better_move_drawn(server, visit):
    url, record = lost_by_ada(server, BadChooser, Player(level=5))
    ada, found = visit(url, SMALL_PHONE), coach(record)
    page, choice = ada.page, found.choices[0][-1]
    expect(page.locator(".verdict")).to_contain_text("decided it")
    expect(page.locator(".costly a")).to_have_count(3)
    expect(page.locator(".rounds tbody tr")).to_have_count(len(found.rounds))
    long_misses = [chance for chance in review(record).players[0].missed if chance.missed_ms >= 1000]
    expect(page.locator(".review ul:not(.costly) a")).to_have_count(len(long_misses))
    assert page.locator(".review").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
    assert_accessible(ada)

    page.locator(".costly a").last.click()
    for _ in ("by its link", "after a reload"):
        expect(page.locator(".advice")).to_contain_text("Ada")
        expect(page.locator(".arrow")).to_have_count(1)
        expect(page.locator(".hinted [data-card]")).to_have_attribute("data-card", choice.better_card)
        page.reload()
    ada.press("One move on")
    expect(page.locator(".arrow, .hinted")).to_have_count(0)
    ada.press("One move back")
    expect(page.locator(".arrow")).to_have_count(1)
    assert_accessible(ada)
    ada.press("Close")
    expect(page.locator(".arrow, .hinted, .advice:visible")).to_have_count(0)


def test_the_bigger_pile_is_named_and_the_smaller_one_shown_in_hungarian(server, visit):
    url, record = lost_by_ada(server, WrongPile, Player("Bo"))
    ada, found = visit(url, locale="hu"), coach(record)
    page, choice = ada.page, found.choices[0][0]
    ada.sees(f"A rácsapások döntöttek: Ada összesen {found.verdict.slapped[0]} lapot vett fel")
    row = page.locator(".rounds tbody tr").nth(choice.round - 1)
    expect(row.locator(".more:has(.icon)")).to_have_text(f"+{max(choice.piles)}")
    page.get_by_role("link", name="A nagyobb paklit vitte el").first.press("Enter")
    smaller = choice.piles.index(min(choice.piles))
    expect(page.locator(".hinted")).to_have_attribute("data-place", f"centre-{smaller}")
    expect(page.locator(".taken")).to_have_text([str(size) for size in choice.piles])


@both_editions
def test_the_lesson_on_runs_shows_the_others_cards_and_lets_a_mistake_be_tried_again(server, visit):
    child = visit(server.table(tutorial=True), SMALL_PHONE, clock=True)
    server.set_speed(3)
    until(child.page.get_by_text("Run your own cards").count, child.learn)
    child.sees_card("TD", "pile-0-2")
    slip, board = (child.page.locator(part).bounding_box() for part in (".slip", ".board"))
    assert slip["y"] >= board["y"] + board["height"]
    child.tap("pile-0-2")
    child.sees("lets their jacks in")
    child.page.clock.run_for(3200)
    child.sees_card("TD", "pile-0-2")
    for pile in (1, 3, 4):
        child.tap(f"pile-0-{pile}")
    child.sees("Well done!")

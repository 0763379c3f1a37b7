"""What belongs to a person, on a device that several share."""

import re

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.editions import also_between_pockets, both_editions
from tests.support.family import arrive, change_who_plays, resign
from tests.support.positions import speed_position
from tests.support.visitor import PHONE, Visitor, key_of, play_until

MIDGAME = speed_position(centre=["5S", "9H"], hands=["6C KC", "2D"])


def family(*names):
    return {"players": {key_of(name): name for name in names}, "player": key_of(names[0])}


def stored_names(visitor):
    return list(visitor.settings["players"].values())


def sees_plates(visitor, *names):
    expect(visitor.page.locator(".plate-name")).to_have_text(names)


def name(visitor, text):
    visitor.page.get_by_role("textbox").fill(text)
    visitor.press("Save")


def test_choosing_who_plays_renames_nobody_and_renaming_says_whom(server, visit):
    tablet = visit(server.table(), settings=family("Ada", "Bo"))
    tablet.menu("Players")
    tablet.press("Bo")
    sees_plates(tablet, "Bo", "Dozy")
    tablet.menu("Players")
    tablet.press("Someone new")
    name(tablet, " ada")
    tablet.sees("Ada is already a player on this device")
    assert_accessible(tablet)
    name(tablet, "Cy")
    sees_plates(tablet, "Cy", "Dozy")
    tablet.menu("Players")
    tablet.press("Rename Cy")
    name(tablet, "Cyril")
    sees_plates(tablet, "Cyril", "Dozy")
    tablet.page.reload()
    sees_plates(tablet, "Cyril", "Dozy")
    assert stored_names(tablet) == ["Ada", "Bo", "Cyril"]


@both_editions
def test_two_on_one_device_are_shown_first_and_wins_and_a_handicap_go_with_their_person(server, visit):
    tablet = visit(server.url, PHONE, name="Ada")
    tablet.page.get_by_role("radio", name="Two on this device").check()
    tablet.sees("Ada and ")
    assert stored_names(tablet) == ["Ada"]
    tablet.press("Change")
    tablet.page.get_by_role("group", name="Player 2").get_by_text("Someone new").click()
    name(tablet, "Bo")
    tablet.press("Close")
    tablet.sees("Ada and Bo")
    tablet.press("Play")
    sees_plates(tablet, "Ada", "Bo")
    tablet.menu("Handicap")
    tablet.page.get_by_label("Head start").first.select_option("7")
    tablet.press("Close")
    server.set_speed(5)
    tablet.call(0), tablet.call(1)
    resign(tablet, "Bo")
    tablet.press("Play again")
    change_who_plays(tablet)
    tablet.page.get_by_role("group", name="Player 1").get_by_text("Bo", exact=True).click()
    sees_plates(tablet, "Bo", "Ada")
    expect(tablet.page.locator(".plate.far")).to_contain_text("head start 7")
    tablet.press("Close")
    tablet.call(0), tablet.call(1)
    resign(tablet, "Bo")
    expect(tablet.page.locator(".podium .step")).to_have_text(["Ada2 wins", "Bo0 wins"])


def test_a_player_chosen_in_mid_game_takes_over_from_the_next(server, visit):
    tablet = visit(server.table(MIDGAME), settings=family("Ada", "Bo"))
    for button in ("Menu", "Players", "Bo", "Menu", "Resign", "Resign"):
        tablet.press(button)
    tablet.sees("Next, Bo plays in place of Ada.")
    tablet.page.reload()
    tablet.press("Play again")
    sees_plates(tablet, "Bo", "Dozy")


@also_between_pockets
def test_two_people_are_never_shown_alike(server, visit):
    url = server.table(opponent="friend")
    first = visit(url, {**PHONE, "viewport": {"width": 320, "height": 568}}, name="Alexandra Konstantin A")
    second = visit(url, name="alexandra konstantin a")
    for visitor in (first, second):
        sees_plates(visitor, "Alexandra Konstantin A", "alexandra konstantin a (2)")
    change_who_plays(second)
    second.press("Rename alexandra konstantin a")
    name(second, "Alexandra Konstantin B")
    # The name is too long for its plate, and the letter that differs is what remains.
    ending = first.page.locator(".plate:not(.far) .shared + span")
    expect(ending).to_have_text("A")
    assert ending.evaluate("(end) => end.clientWidth >= end.scrollWidth && end.clientWidth > 0")


def test_each_player_reaches_all_their_own_unfinished_games_and_nobody_elses(server, visit):
    server.set_speed(0)
    urls = [server.table(MIDGAME, level=level) for level in (2, 7)]
    tablet = visit(urls[0], settings=family("Ada", "Bo"))
    tablet.page.goto(urls[1])
    for button in ("Menu", "Leave the table", "Your 2 unfinished games"):
        tablet.press(button)
    assert_accessible(tablet)
    tablet.page.get_by_role("link", name="Level 2").click()
    for button in ("Menu", "Resign", "Resign", "Home"):
        tablet.press(button)
    back = tablet.page.get_by_role("link", name="Back to your unfinished game")
    expect(back).to_have_attribute("href", urls[1])
    tablet.switch_to("Bo")
    expect(back).to_have_count(0)
    tablet.page.goto(urls[1])
    tablet.sees("Ada is away")
    assert tablet.page.locator("[data-action]").count() == 0


def test_renaming_one_of_two_players_leads_back_to_the_choice_of_both(server, visit):
    tablet = visit(server.table(opponent="here"), PHONE, settings=family("Ada", "Bo"))
    change_who_plays(tablet)
    tablet.press("Rename Ada")
    name(tablet, "Adele")
    tablet.press("Rename Bo")
    tablet.press("Close")
    tablet.press("Rename Bo")
    name(tablet, "Boris")
    expect(tablet.page.get_by_role("button", pressed=True).locator("bdi")).to_have_text(["Adele", "Boris"])
    tablet.press("Close")
    sees_plates(tablet, "Adele", "Boris")


def test_a_results_actions_are_for_its_player_whoever_is_chosen_on_the_first_screen(server, visit):
    table = server.table(seed=3, level=1, rules={"game": "speed", "wrap": False})
    tablet = visit(table, settings={**family("Ada", "Bo"), "matchMe": False, "level": 1})
    server.set_speed(3)
    play_until("over", (tablet, 0))
    other_tab = Visitor(tablet.page.context.new_page())
    for way_on in ("Review the game", "Next: Puff"):
        other_tab.page.goto(server.url)
        other_tab.switch_to("Bo")
        tablet.waits_until(lambda: tablet.settings["player"] == key_of("Bo"))
        tablet.page.get_by_text(way_on).click()
        if way_on == "Review the game":
            tablet.page.get_by_role("link", name="Challenge").click()
            tablet.page.locator(".paper .primary").click()
        tablet.sees_phase("ready")
        expect(tablet.page.locator(".plate-name").first).to_have_text("Ada")
        if way_on == "Review the game":
            tablet.page.evaluate("history.go(-3)")
            tablet.sees_phase("over")


def test_back_to_a_players_games_shows_that_player_whoever_was_chosen_since(server, visit):
    tablet = visit(f"{server.url}/players", settings=family("Ada", "Bo"))
    tablet.page.locator(".heading a").click()
    expect(tablet.button("Play")).to_be_visible()
    tablet.switch_to("Bo")
    tablet.page.go_back()
    tablet.sees("Delete this player")
    expect(tablet.page.locator(".player-switch")).to_contain_text("Ada")


@also_between_pockets
def test_a_name_is_typed_on_when_the_seats_change_but_the_choice_for_the_old_seats_is_gone(server, visit):
    server.set_speed(4)
    url = server.table(seed=1, opponent="friend", rules={"game": "speed"})
    tablet, cy = arrive(visit, url, "Ada Bo"), arrive(visit, url, "Cy")
    tablet.call(), cy.call()
    resign(cy, "Cy")
    tablet.page.get_by_role("button", name="I’m next").click()
    tablet.press("Ready")
    for seat in (0, 1):
        tablet.call(seat)
    resign(tablet, "Bo")
    cy.press("I’m next")
    tablet.press("Ready")
    change_who_plays(tablet)
    tablet.press("Rename Ada")
    cy.press("Ready")
    tablet.sees_phase("ready")
    name(tablet, "Adele")
    sees_plates(tablet, "Adele", "Cy")
    expect(tablet.page.get_by_role("dialog")).to_have_count(0)


def test_an_offered_name_keeps_its_face_in_another_language(server, visit):
    frog = visit(server.table(), settings=family("Brave Frog"))
    frog.press("Menu"), frog.press("Settings")
    frog.page.get_by_role("combobox", name="Language").select_option("hu")
    frog.sees("Beállítások")
    frog.page.reload()
    expect(frog.page.locator(".plate:not(.far) img")).to_have_attribute("src", re.compile("/frog.svg$"))

"""What the archive's pages say of results and names, the ZIP file, and a player's move to another device."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.games import finished, renamed, resigned, with_help
from tests.support.visitor import PHONE, SMALL_PHONE, key_of

RECORD = Path(__file__).parents[1] / "fixtures/record-v1-speed.json"


def choose_file(visitor, path):
    visitor.page.locator("[type=file]").set_input_files(path)


def test_each_list_and_the_review_say_how_a_game_ended_and_by_which_rules(server, visit):
    won = finished(1, target=10, auto=True, head_start=2, bot_seed=7)
    given_up = resigned(finished(2, target=10, challenge=won.id))
    server.store(won, given_up)
    own, other = (player.points for player in won.figures.players)
    terms = "Speed · First to 10 points · Automatic turning and drawing · head start 2"
    ada = visit(f"{server.url}/players", name="Ada")
    expect(ada.page.locator(".history li")).to_have_text(
        [
            re.compile("You resigned. The score was 0 to 0."),
            re.compile(f"Final score: {own} to {other}.*{terms}"),
        ]
    )
    ada.page.locator(".history a").first.click()
    expect(ada.page.locator(".review")).to_contain_text("Ada resigned.")
    ada.page.get_by_role("link", name="Challenge").click()
    ada.sees(terms.removeprefix("Speed · "))
    expect(ada.page.locator(".figures a")).to_have_text(
        [f"Won {own} to {other} on points", "Resigned at 0 to 0"]
    )


def test_the_history_and_a_challenge_name_the_way_and_the_history_names_help(server, visit):
    game = finished(1, ranks=10, wrap=False, side_cards=5, auto=True, challenge=f"{1:024x}", bot_seed=7)
    server.store(with_help(game))
    ada = visit(f"{server.url}/players", name="Ada")
    expect(ada.page.locator(".history li")).to_contain_text("Speed · Junior · Help")
    ada.page.goto(f"{server.url}/c/{game.id}")
    ada.sees("Speed · Junior")


def test_a_name_neither_widens_the_page_nor_turns_its_sentence_round_nor_is_cut_needlessly(server, visit):
    long, turning = (
        finished(1, ("W" * 32, "Ada")),
        renamed(finished(2, ("Ben", "Ada")), "\u2069\u202eMallory"),
    )
    short = finished(3, ("Grandma Rose", "Ada"))
    server.store(long, turning, short)
    ada = visit(f"{server.url}/players", SMALL_PHONE, name="Ada")
    for path, part in (
        ("/players", ".history"),
        (f"/g/{long.id}#review", ".chart"),
        (f"/g/{turning.id}#review", ".chart"),
    ):
        ada.page.goto(server.url + path)
        expect(ada.page.locator(part)).to_be_visible()
        assert "\u202e" not in ada.page.content()
        assert ada.page.evaluate(
            "[document.documentElement, ...document.querySelectorAll('.paper')]"
            ".every((one) => one.scrollWidth <= Math.min(one.clientWidth, 320))"
        )
    ada.page.set_viewport_size(PHONE["viewport"])
    ada.page.goto(f"{server.url}/g/{short.id}#review")
    head = ada.page.locator("thead bdi").first
    assert head.evaluate(
        "name => [name, ...name.children].every((one) => one.scrollWidth <= one.clientWidth)"
    )


# Safari has it only from version 16.4.
@pytest.mark.parametrize("script", ["", "delete window.DecompressionStream"])
def test_the_zip_file_of_a_players_games_opens_and_any_of_them_can_be_picked(server, visit, tmp_path, script):
    server.store(finished(0, ("Ben", "Ada")), *(finished(number) for number in range(1, 22)))
    ada = visit(f"{server.url}/players", name="Ada", script=script)
    ada.open_own_data()
    with ada.page.expect_download() as download:
        ada.press("Save this player")
    ada.page.get_by_role("link", name="Open a record").click()
    whole = download.value.path().read_bytes()
    (tmp_path / "short.zip").write_bytes(whole[:-30])
    choose_file(ada, tmp_path / "short.zip")
    ada.sees("damaged or cut short")

    choose_file(ada, download.value.path())
    ada.sees("22 games in this file")
    assert_accessible(ada)
    ada.press("Older games")
    ada.page.get_by_role("button", name="Ben against Ada").click()
    ada.sees("Ben wins!")
    ada.press("Another game from this file")
    expect(ada.page.locator(".history li")).to_have_count(22)

    with zipfile.ZipFile(tmp_path / "repacked.zip", "w") as repacked:
        repacked.comment = b"Packed again by hand"
        repacked.write(RECORD, "games/game.json")
        repacked.writestr("__MACOSX/games/._game.json", b"\0")
        repacked.writestr("huge.json", b" " * 9 * 2**20, zipfile.ZIP_DEFLATED)
    choose_file(ada, tmp_path / "repacked.zip")
    ada.sees("2 games in this file")
    ada.press("huge.json")
    ada.sees("too large")
    ada.page.get_by_role("button", name="against").click()
    ada.sees("Plays a minute")

    ada.page.go_back()
    changed = (tmp_path / "repacked.zip").read_bytes().replace(b'"started"', b'"stArted"')
    (tmp_path / "changed.zip").write_bytes(changed)
    choose_file(ada, tmp_path / "changed.zip")
    ada.press("games/game.json")
    ada.sees("damaged or cut short")


def test_a_passed_player_comes_with_their_name_alone_and_only_by_a_whole_link(server, visit):
    server.store(finished(1, ("Ada", "Ben")))
    ada = visit(f"{server.url}/players", settings={"players": {key_of("Ada"): "Adél"}})
    ada.open_own_data()
    ada.press("Use on another device")
    link = ada.page.get_by_role("textbox", name="Private link").input_value()

    app = visit(link[:-4], PHONE)
    app.sees("knows no such player")
    app.page.goto(server.url)
    app.menu("Join with a code")
    app.page.get_by_role("textbox").fill(link)
    app.press("Join")
    app.press("Add")
    app.sees("1 game, 1 won")
    assert app.settings["players"] == {key_of("Ada"): "Adél"}

    app.open_own_data()
    app.page.get_by_role("button", name="Rename").click()
    app.page.get_by_role("textbox").fill("Adélka")
    with app.page.expect_response(lambda response: response.request.method == "PATCH"):
        app.press("Save")
    ben = visit(f"{server.url}/players", name="Ben")
    expect(ben.page.get_by_role("row", name="Adélka")).to_be_visible()

    app.press("Delete this player")
    app.press("Delete")
    app.sees("Finish a game")
    ben.page.goto(link)
    ben.sees("knows no such player")
    ben.page.reload()
    expect(ben.page.get_by_role("row", name="Someone with no name")).to_have_text("Someone with no name01")


def test_a_new_name_a_face_and_a_deletion_reach_the_players_other_device(server, visit):
    server.store(finished(1, ("Ada", "Ben")))
    key = key_of("Ada")
    first = visit(f"{server.url}/players", settings={"players": {key: "Ada"}, "faces": {key: "owl"}})
    first.open_own_data()
    first.press("Use on another device")
    second = visit(first.page.get_by_role("textbox", name="Private link").input_value(), PHONE)
    first.press("Close")
    second.press("Add")
    second.sees("1 game, 1 won")
    assert second.settings["faces"] == {key: "owl"}

    second.open_own_data()
    second.page.route("**/api/me", lambda route: route.abort(), times=1)
    second.page.get_by_role("button", name="Rename").click()
    second.page.get_by_role("textbox").fill("Adél")
    second.page.get_by_role("radio", name="Frog").check()
    second.press("Save")
    with second.page.expect_response(lambda response: response.request.method == "PATCH"):
        second.page.reload()
    # The first device ends a game under the old name.
    server.store(finished(2, ("Ada", "Ben"), seed=2))
    first.hide(), first.hide(False)
    first.sees("Rename Adél")
    assert first.settings["faces"] == {key: "frog"}

    first.page.goto(server.url)
    first.press("Play")
    first.sees_phase("ready")
    second.open_own_data()
    second.press("Delete this player")
    second.press("Delete")
    second.sees("Finish a game")
    first.sees("Adél is no longer on this server")
    first.page.goto(server.url)
    first.sees("deleted on another device")
    assert_accessible(first)
    first.press("Remove from this device")
    expect(first.page.get_by_text("Adél")).to_have_count(0)
    assert key not in json.dumps(first.settings)


def test_a_page_that_is_told_to_wait_tries_again_by_itself(server, visit):
    server.store(game := finished(1))
    ada = visit(f"{server.url}/players", name="Ada", clock=True)
    refusals = [(429, "too_fast"), (503, "server_full")]

    def refuse(route):
        status, code = refusals.pop()
        route.fulfill(status=status, json={"error": "", "code": code})

    ada.page.route(f"**/api/games/{game.id}", refuse, times=len(refusals))
    ada.page.locator(".history a").click()
    ada.sees("Plays a minute")
    assert refusals == []


def test_back_from_an_older_game_returns_to_its_place_in_the_history_or_in_the_file(server, visit):
    server.store(*(finished(number) for number in range(1, 46)))
    ada = visit(f"{server.url}/players", PHONE, name="Ada")
    ada.open_own_data()
    with ada.page.expect_download() as download:
        ada.press("Save this player")

    def there_and_back():
        entries = ada.page.locator(".history li > *")
        ada.press("Older games")
        expect(entries).to_have_count(40)
        ada.page.evaluate("addEventListener('click', () => (window.leftAt = scrollY), true)")
        entries.nth(33).click()
        for is_again in (False, True):
            if is_again:
                ada.page.go_forward()
            expect(ada.page.locator(".review")).to_be_attached()
            ada.page.go_back()
            expect(entries.nth(33)).to_be_focused()
            assert (ada.page.evaluate("scrollY"), entries.count()) == (ada.page.evaluate("leftAt"), 40)

    there_and_back()
    ada.open_own_data()
    ada.page.get_by_role("link", name="Open a record").click()
    choose_file(ada, download.value.path())
    there_and_back()

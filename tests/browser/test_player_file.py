"""Saving a player, and opening the file in each form that it arrives in."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spit.records.record import write_record
from tests.support.axe import assert_accessible
from tests.support.editions import both_editions
from tests.support.games import finished
from tests.support.visitor import PHONE, SMALL_PHONE, key_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return {"player.zip": stream.getvalue()}


def forms_of(path):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    finders = {f"spit/{name}": content for name, content in members.items()} | {"spit/.DS_Store": b"\0"}
    return {
        "as downloaded": {path.name: path.read_bytes()},
        "packed by Finder": zipped(finders | {f"__MACOSX/spit/._{name}": b"\0" for name in members}),
        "unpacked": members | {".DS_Store": b"\0"},
        "saved by Notepad": {name: content.decode().encode("utf-16") for name, content in members.items()},
    }


def choose(visitor, files):
    if not visitor.page.get_by_role("dialog").count():
        visitor.open_own_data()
        visitor.press("Open a player’s file")
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    visitor.page.locator("[type=file]").set_input_files(chosen)


def shown(visitor, games):
    expect(visitor.page.locator(".history li")).to_have_count(games)
    return visitor.page.locator(".sections .paper").all_inner_texts()[:-1]


def many_games(count):
    return zipped({f"{n}.json": write_record(finished(n, day=-n).record) for n in range(count)})


@pytest.mark.parametrize(
    ("file", "games", "facts"),
    [
        ("games-v1.zip", 2, ["No level yet", "2 games, 1 won"]),
        ("player-v1.zip", 6, ["A match for Echo", "Benedek"]),
    ],
)
def test_each_form_of_a_file_gives_the_same_player(server, visit, file, games, facts):
    server.skip(30 * 86_400_000)
    pages = []
    for files in forms_of(FIXTURES / file).values():
        newcomer = visit(f"{server.url}/players", PHONE)
        choose(newcomer, files)
        newcomer.press("Add")
        newcomer.sees(f"{games} games were added.")
        newcomer.press("Done")
        pages.append((shown(newcomer, games), list(newcomer.settings["players"].values())))
    assert pages == pages[:1] * 4 and len(pages[0][1]) == 1
    assert all(fact in "".join(pages[0][0]) for fact in facts)
    assert ("Personal bests" in "".join(pages[0][0])) == (file == "player-v1.zip")


@both_editions
def test_a_file_is_named_for_its_player_and_a_siblings_is_never_merged_unasked(server, visit):
    server.store(finished(1, ("Ben", "Ada")), finished(2, seed=2, day=-1))
    key = key_of("Ada")
    ada = visit(f"{server.url}/players", settings={"players": {key: "Adél / 2"}, "faces": {key: "owl"}})
    before = shown(ada, 2)
    ada.open_own_data()
    with ada.page.expect_download() as download:
        ada.press("Save this player")
    files = {download.value.suggested_filename: download.value.path().read_bytes()}
    assert list(files) == ["spit-Adél-2.zip"]

    cleo = visit(f"{server.url}/players", SMALL_PHONE, name="Cleo")
    choose(cleo, files)
    cleo.sees("This file is Adél / 2’s, and has 2 games.")
    expect(cleo.button("Add as a new player")).to_be_focused()
    expect(cleo.button("Add to Cleo’s games")).to_be_visible()
    assert_accessible(cleo)
    cleo.press("Add as a new player")
    cleo.press("Done")
    assert shown(cleo, 2) == before
    assert list(cleo.settings["players"].values()) == ["Cleo", "Adél / 2"]
    assert cleo.settings["faces"][cleo.settings["player"]] == "owl"

    cleo.switch_to("Cleo")
    cleo.sees("Finish a game")
    choose(cleo, files)
    expect(cleo.button("Add to Adél / 2’s games")).to_be_focused()
    cleo.page.keyboard.press("Enter")
    cleo.sees("2 games were here already.")
    cleo.press("Done")
    assert shown(cleo, 2) == before


def test_a_file_finds_its_player_again_past_a_namesake_and_after_a_rename(server, visit):
    files = forms_of(FIXTURES / "player-v1.zip")["unpacked"]
    namesake = visit(f"{server.url}/players", name="Adél")
    choose(namesake, dict([next(iter(files.items()))]))
    namesake.sees("5 more of its games are not among")
    namesake.press("Add as a new player")
    namesake.press("Done")
    namesake.open_own_data()
    namesake.page.get_by_role("button", name="Rename").click()
    namesake.page.get_by_role("textbox").fill("Adélka")
    namesake.press("Save")
    namesake.switch_to("Adél")
    choose(namesake, files)
    namesake.press("Add to Adélka’s games")
    namesake.sees("5 games were added. One game was here already.")


def test_the_games_show_although_the_host_is_slow_to_take_the_name(server, visit):
    ada, held = visit(f"{server.url}/players", name="Ada"), []
    choose(ada, many_games(1))
    ada.page.route(
        "**/api/me",
        lambda route: held.append(route) if route.request.method == "PATCH" else route.continue_(),
    )
    ada.press("Add to Ada’s games")
    ada.press("Done")
    expect(ada.page.locator(".history li")).to_have_count(1)
    assert held


def test_records_with_no_notes_ask_whose_they_are_and_a_broken_one_is_left_out(server, visit):
    record = write_record(finished(1, ("Ben", "Ada")).record)
    made_up = json.loads(write_record(finished(2, ("Cleo", None), (3, 10)).record))
    made_up |= {"entries": [[0, 1, "resign"]], "result": {"winner": 0, "by": "resign"}}
    cleo = visit(f"{server.url}/players", name="Cleo")
    choose(cleo, zipped({"a.json": record, "cut.json": record[:-9], "b.json": json.dumps(made_up)}))
    cleo.sees("Which name was yours")
    cleo.press("Ada")
    cleo.press("Add to Cleo’s games")
    cleo.sees("One game was added. 2 files were left out")
    expect(cleo.page.locator(".history li")).to_have_text([re.compile("Ben.*Lost|Lost.*Ben")])


@pytest.mark.parametrize("way", ["Stop", "Close"])
def test_stopping_says_what_was_done_and_opening_the_file_again_does_the_rest(server, visit, way):
    ada, files, held = visit(f"{server.url}/players", name="Ada"), many_games(5), []
    ada.page.route(
        "**/api/me/games?seat*", lambda route: held.append(route) or len(held) == 3 or route.continue_()
    )
    choose(ada, files)
    ada.press("Add to Ada’s games")
    ada.sees("Bringing games in: 2 of 5")
    ada.waits_until(lambda: len(held) == 3)
    ada.press(way)
    held[-1].continue_()
    ada.sees("3 games were added. It stopped with 2 games to go.")
    choose(ada, files)
    ada.press("Add to Ada’s games")
    ada.sees("2 games were added. 3 games were here already.")


def test_a_file_past_the_limits_or_of_two_players_is_refused_before_anything_changes(server, visit):
    (small,) = zipped({f"{n}.json": b"{}" for n in range(200)}, zipfile.ZIP_STORED).values()
    sizes = (2).to_bytes(4, "little") * 2
    boastful = small.replace(sizes, sizes[:4] + (8 * 2**20).to_bytes(4, "little"))
    ada = visit(f"{server.url}/players", name="Ada")
    for files, cause in (
        ({"large.zip": boastful}, "up to 50,000 games"),
        ({"one.zip": small, "two.zip": small}, "one player’s file at a time"),
        ({"other.zip": small}, "no game record"),
    ):
        choose(ada, files)
        ada.sees(cause)
    assert list(ada.settings["players"].values()) == ["Ada"]

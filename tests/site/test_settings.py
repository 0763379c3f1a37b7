"""The players, their keys and their ways back are in one place, which each copy of the site has to itself."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.pocket import NO_LOCKS
from tests.support.pocket_store import FIXTURE, STORED_FILE, lay_out, lay_out_settings
from tests.support.visitor import Visitor, key_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
FAMILY = {"players": {key_of(name): name for name in ("Ada", "Ben", "Cy")}}
# The page's databases open only once `release()` is called. Until then they hang, or are denied.
HOLD_BACK = """{
    const open = indexedDB.open.bind(indexedDB), held = [];
    window.release = () => { indexedDB.open = open; for (const go of held) go(); };
    indexedDB.open = (...given) => {
        if (IS_DENIED) throw new DOMException("Denied", "SecurityError");
        const request = open(...given), listen = request.addEventListener.bind(request);
        request.addEventListener = (type, hear) =>
            listen(type, type === "success" ? (event) => held.push(() => hear(event)) : hear);
        return request;
    };
}"""


@pytest.fixture
def blank(files, open_page):
    """A browser at another page of the site's origin. The site has a second copy, in `copy/`."""
    files.files |= {f"copy/{name}": file for name, file in files.files.items()}
    files.files["blank.html"] = b"<p class=paper>"
    return open_page(f"{files.url}blank.html", clock=True)


def store_locally(visitor: Visitor, settings: object, revision: int = 0) -> None:
    items = {"spit.settings": json.dumps(settings), "spit.revision": revision}
    visitor.page.evaluate("(items) => { Object.assign(localStorage, items); }", items)


def delete_player(visitor: Visitor) -> None:
    visitor.menu("My games")
    visitor.open_own_data()
    visitor.press("Delete this player")
    visitor.press("Delete")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)


def stored_once(visitor: Visitor, is_there: Callable[[dict], object]) -> dict:
    """The stored settings, as soon as `is_there` holds for them."""
    for _ in range(600):
        if (settings := visitor.settings) and is_there(settings):
            return settings
        visitor.page.wait_for_timeout(100)
    raise AssertionError(settings)


def test_a_killed_browser_undoes_no_rename_and_brings_back_no_player(files, phone):
    store_locally(phone.open(f"{files.url}nothing"), FAMILY)
    phone.close()
    ada = phone.open(files.url)
    delete_player(ada)
    ada.press("Rename Ben")
    ada.page.get_by_role("textbox").fill("Bence")
    ada.press("Save")
    stored_once(ada, lambda settings: "Bence" in settings["players"].values())
    phone.kill()
    phone.open(files.url).sees_players("Bence", "Cy")


def test_two_copies_take_in_the_shared_settings_once_and_then_go_their_own_ways(files, blank):
    lay_out(blank.page, STORED_FILE)
    lay_out(blank.page, STORED_FILE, folder="copy/")
    blank.page.goto(files.url)
    blank.sees_players("Ada", "Ben")
    delete_player(blank)
    stored_once(blank, lambda settings: len(settings["players"]) == 1)
    blank.page.goto(f"{files.url}copy/")
    blank.sees_players("Ada", "Ben")
    blank.page.get_by_role("link", name="Back to your unfinished game").click()
    blank.sees("Paused")
    blank.page.goto(files.url)
    blank.sees_players("Ben")


@pytest.mark.parametrize("owner", ["another pocket", "a server"])
def test_a_new_copy_takes_no_players_from(files, blank, owner):
    if owner == "a server":
        store_locally(blank, FAMILY | {"hasReadCookie": True})
    else:
        lay_out(blank.page, STORED_FILE)
    before = blank.page.evaluate("localStorage['spit.settings']")
    blank.page.goto(f"{files.url}copy/")
    [key] = stored_once(blank, lambda settings: settings["players"])["players"]
    assert key not in FAMILY["players"]
    assert blank.page.evaluate("localStorage['spit.settings']") == before


@pytest.mark.parametrize(("ahead", "names"), [(-1, ["Ada", "Ben"]), (0, ["Ada", "Ben", "Cy"])])
def test_of_the_two_places_of_1_1_the_later_counts_alone(files, blank, ahead, names):
    lay_out(blank.page, STORED_FILE)
    store_locally(blank, FAMILY, FIXTURE["copy"]["revision"] + ahead)
    blank.page.goto(files.url)
    blank.sees_players(*names)


@pytest.mark.parametrize("version", [1, 2])
def test_settings_from_local_storage_open_whole(files, blank, version):
    stored = json.loads((FIXTURES / f"settings-v{version}.json").read_bytes())
    store_locally(blank, stored)
    blank.page.goto(files.url)
    blank.sees("7. szint"), blank.sees("félbehagyott")
    kept = stored.keys() - {"version", "seats", "unfinished"}
    opened = blank.settings
    stored["rules"] |= {"jokers": False, "ranks": 13}
    assert {name: opened[name] for name in kept} == {name: stored[name] for name in kept}


def test_the_pockets_own_stored_settings_open_whole(files, blank):
    stored = json.loads((FIXTURES / "pocket-settings-v2.json").read_bytes())
    lay_out_settings(blank.page, stored)
    store_locally(blank, FAMILY)
    blank.page.goto(files.url)
    expect(blank.open_players()).to_have_text([*stored["players"].values()])
    blank.press("Bezárás")
    blank.page.get_by_role("radio", name="Spit").check()
    blank.press("Menü"), blank.press("Beállítások")
    blank.page.get_by_role("combobox", name="Nyelv").select_option("en")
    opened = stored_once(blank, lambda settings: settings["language"] == "en")
    kept = stored.keys() - {"rules", "language"}
    assert {name: opened[name] for name in kept} == {name: stored[name] for name in kept}


@pytest.mark.parametrize("is_denied", [False, True], ids=["slow", "denied"])
@pytest.mark.parametrize("plays", [False, True], ids=["waits", "plays"])
def test_a_newcomer_never_replaces_players_who_could_not_be_read(files, blank, is_denied, plays):
    store_locally(blank, FAMILY)
    blank.page.goto(files.url)
    blank.sees_players("Ada", "Ben", "Cy")
    blank.page.add_init_script(HOLD_BACK.replace("IS_DENIED", json.dumps(is_denied)))
    blank.page.reload()
    expect(blank.open_players()).to_have_count(1)
    blank.press("Close")
    if plays:
        blank.press("Play")
        blank.sees_phase("ready")
        blank.page.go_back()
    players = blank.open_players()
    blank.page.evaluate("release()")
    expect(players).to_have_count(3 + plays)
    stored = stored_once(blank, lambda settings: len(settings["players"]) == 3 + plays)
    assert stored["players"].items() >= FAMILY["players"].items()


def test_a_deleted_player_stays_away_when_the_browser_clears_indexeddb_alone(files, blank):
    store_locally(blank, FAMILY)
    blank.page.goto(files.url)
    delete_player(blank)
    stored_once(blank, lambda settings: len(settings["players"]) == 2)
    blank.page.goto(f"{files.url}blank.html")
    blank.devtools(
        "Storage.clearDataForOrigin", origin=blank.page.evaluate("origin"), storageTypes="indexeddb"
    )
    blank.page.goto(files.url)
    expect(blank.open_players()).to_have_count(1)


def test_settings_that_cannot_be_stored_are_owned_up_to_and_stored_later(files, blank):
    blank.page.add_init_script(HOLD_BACK.replace("IS_DENIED", "true"))
    blank.page.goto(files.url)
    blank.sees("aren’t being saved")
    blank.page.evaluate("release()")
    expect(blank.page.get_by_text("aren’t being saved")).to_have_count(0)
    assert len(blank.settings["players"]) == 1


def test_playing_without_saving_forgets_no_way_back_to_a_stored_game(files, blank):
    lay_out(blank.page, STORED_FILE)
    blank.page.goto(files.url)
    # The first screen starts the engine, which would use up a remedy that was set before it.
    blank.sees_players("Ada", "Ben")
    blank.page.evaluate("history.replaceState({ remedy: 'playUnsaved' }, '')")
    blank.page.reload()
    blank.sees("aren’t being saved")
    blank.page.get_by_role("link", name="Back to your unfinished game").click()
    blank.sees("This table doesn’t exist")
    blank.page.goto(files.url)
    blank.page.get_by_role("link", name="Back to your unfinished game").click()
    blank.sees("Paused")


def test_a_second_tab_follows_the_first(files, blank):
    blank.page.goto(files.url)
    second = blank.page.context.new_page()
    # With no lock and no engine, it never learns that the games are in use.
    second.add_init_script(
        NO_LOCKS + "window.Worker = class { constructor(_, { type }) {} postMessage() {} terminate() {} }"
    )
    second.goto(files.url)
    expect(second.get_by_role("radio", name="Spit")).to_be_checked()
    blank.page.get_by_role("radio", name="Speed").check()
    expect(second.get_by_role("radio", name="Speed")).to_be_checked()

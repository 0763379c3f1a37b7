"""Whatever goes wrong gets a sentence and a way on, and overwrites nothing."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.family import resign
from tests.support.formats import as_far_as
from tests.support.pocket import NO_LOCKS, WATCH_WORKER, PocketVisitor, go, in_worker
from tests.support.pocket_store import FIXTURE, STORED_FILE, lay_out, stored_pages
from tests.support.whole_words import spoilt_text

SMALL = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
DENY = 'indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };'
# Another holder lets go once the page is left. Locks go in order, so a later request sees the outcome.
LEAVE_WHILE_WAITING = """{
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (name, options, hold) => {
        let isGranted = false;
        request(name, async () => {
            while (!(await navigator.locks.query()).pending.length);
            dispatchEvent(new Event("pagehide"));
        }).then(() => request(name, () => (window.wasGranted = isGranted)));
        return request(name, options, () => ((isGranted = true), hold()));
    };
}"""
HEAR_OF_THE_LOCK_LATE = """{
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (name, options, hold) =>
        request(name, options, () => new Promise((wake) => (window.wake = wake)).then(hold));
}"""


def change_worker(files, code):
    [name] = [name for name in files.files if name.endswith("/worker.js")]
    files.files[name] = code.encode() + files.files[name]


@pytest.fixture
def arrive(open_page, files):
    """Opens the first screen, without waiting for the engine."""
    return lambda script="", **options: open_page(
        files.url, SMALL, script=WATCH_WORKER + script, service_workers="block", **options
    )


def play_and_resign(visitor):
    visitor.press("Play")
    visitor.call()
    resign(visitor, "")
    visitor.sees("You resigned")


def crash(visitor):
    in_worker(visitor.page, "None")
    visitor.page.workers[-1].evaluate("() => pocket.destroy()")
    # The next request finds it out. The screen may have one on its way, which would leave no button to press.
    go(visitor.page, visitor.page.url)
    visitor.sees("Try again")


def history_of(visitor):
    visitor.menu("My games")
    visitor.sees("Your data")
    return visitor.page.locator(".history li")


def test_a_download_that_breaks_off_can_be_tried_again_and_shows_its_progress(files, arrive):
    files.cuts = "python.bin"
    ada = arrive(locale="hu")
    ada.sees("Megszakadt a letöltés")
    assert_accessible(ada)
    assert spoilt_text(ada) == []
    files.cuts = None
    ada.press("Újrapróbálom")
    expect(ada.page.get_by_role("progressbar")).to_be_visible()
    # Play waits for the engine, however long that takes.
    ada.press("Játék!")
    ada.sees_phase("ready")
    expect(ada.page.get_by_role("progressbar")).to_have_count(0)


def test_a_browser_with_an_old_webassembly_or_none_is_told_which_would_do(files, arrive):
    change_worker(files, "WebAssembly.validate = () => false;")
    ada = arrive()
    ada.sees("Safari 16.4")
    ada.page.add_init_script("delete window.WebAssembly")
    ada.page.reload()
    ada.sees("Safari 16.4")
    assert ada.page.workers == []


def test_where_storage_is_denied_play_goes_on_and_says_that_nothing_is_saved(files, arrive):
    change_worker(files, DENY)
    ada = arrive()
    ada.sees("aren’t being saved")
    assert_accessible(ada)
    assert spoilt_text(ada) == []
    play_and_resign(ada)
    ada.sees("aren’t being saved")
    ada.page.get_by_role("link", name="Review the game").click()
    ada.sees("Plays a minute")


def test_full_storage_is_reported_and_catches_up_once_there_is_room(files, phone):
    ada = phone.open(f"{files.url}nothing")
    origin = ada.page.evaluate("location.origin")
    ada.devtools("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=30_000)
    ada.page.goto(files.url)
    play_and_resign(ada)
    ada.sees("aren’t being saved")
    ada.devtools("Storage.overrideQuotaForOrigin", origin=origin)
    expect(ada.page.get_by_text("aren’t being saved")).to_have_count(0)
    ada.press("Home")
    ada.page.reload()
    expect(history_of(ada)).to_have_count(1)


@pytest.mark.parametrize("has_locks", [True, False], ids=["https", "plain http"])
def test_of_two_tabs_one_has_the_games_and_the_other_says_so(files, arrive, has_locks):
    first = arrive(script="" if has_locks else NO_LOCKS)
    play_and_resign(first)
    second = PocketVisitor(first.page.context.new_page())
    second.page.goto(files.url)
    if has_locks:
        second.sees("open in another tab")
        second.press("Play here")
    else:
        in_worker(second.page, "None")
        first.page.locator(".next-opponent").click()
    first.sees("open in another tab")
    expect(history_of(second)).to_have_count(1)


def test_the_page_holds_the_lock_since_its_worker_may_outlive_a_reload(arrive):
    ada = arrive()
    in_worker(ada.page, "None")
    locks = ada.page.evaluate("navigator.locks.request('the page', () => navigator.locks.query())")
    one, other = (lock["clientId"] for lock in locks["held"])
    assert one == other


def test_a_page_that_is_left_while_it_waits_for_the_games_does_not_get_them(arrive):
    ada = arrive(script=LEAVE_WHILE_WAITING)
    ada.page.wait_for_function("() => 'wasGranted' in window")
    assert ada.page.evaluate("wasGranted") is False
    expect(ada.page.get_by_text("open in another tab")).to_have_count(0)


def test_a_lone_tab_that_is_suspended_as_it_starts_still_gets_the_games(arrive):
    ada = arrive(script=HEAR_OF_THE_LOCK_LATE)
    ada.page.clock.install()
    ada.page.reload()
    ada.page.wait_for_function("() => 'wake' in window")
    ada.page.clock.fast_forward(10_000)
    ada.page.evaluate("navigator.locks.query().then(() => wake())")
    play_and_resign(ada)


def test_a_tab_whose_engine_has_stopped_leaves_the_games_to_another(files, arrive):
    first = arrive()
    crash(first)
    second = PocketVisitor(first.page.context.new_page())
    second.page.goto(files.url)
    play_and_resign(second)


def test_the_first_stored_format_opens_with_its_players_games_and_unfinished_game(files, arrive):
    ada = arrive_with(arrive, files, STORED_FILE)
    ada.page.get_by_role("link", name="Back to your unfinished game").click()
    ada.sees("Paused")
    assert as_far_as(FIXTURE["view"], PocketVisitor(ada.page).view) == FIXTURE["view"]
    ada.page.go_back()
    expect(history_of(ada)).to_have_count(FIXTURE["games"])
    ada.page.locator(".history li a").first.click()
    expect(ada.page.locator(".review")).to_contain_text("Ada")


def arrive_with(arrive, files, file, missing=()):
    """A browser that has this file stored, less some of its pages. Its localStorage has been lost."""
    page, files.files["index.html"] = files.files["index.html"], b"<p class=paper>"
    visitor = arrive()
    lay_out(visitor.page, file, missing)
    files.files["index.html"] = page
    visitor.page.reload()
    return visitor


@pytest.mark.parametrize("damage", ["overwritten", "missing"])
def test_damaged_games_are_left_as_they_are_even_after_a_fresh_start(files, arrive, damage):
    if damage == "missing":
        ada = arrive_with(arrive, files, STORED_FILE, missing=[3])
    else:
        ada = arrive_with(arrive, files, STORED_FILE[:4096] + b"\xff" * 8192 + STORED_FILE[3 * 4096 :])
    before = stored_pages(ada.page)
    ada.sees("can’t be read")
    assert_accessible(ada)
    assert spoilt_text(ada) == []
    with ada.page.expect_download() as download:
        ada.press("Download the damaged file")
    assert download.value.path().read_bytes()[4 * 4096 :] == STORED_FILE[4 * 4096 :]
    ada.press("Start afresh")
    play_and_resign(ada)
    after = stored_pages(ada.page)
    assert after.items() > before.items()


def test_games_from_a_newer_version_are_left_alone_and_play_goes_on_unsaved(files, arrive, tmp_path):
    newer = tmp_path / "newer.db"
    newer.write_bytes(STORED_FILE)
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute("UPDATE spit_version SET version_num = '99'")
    ada = arrive_with(arrive, files, newer.read_bytes())
    before = stored_pages(ada.page)
    ada.sees("from a newer Spit")
    ada.press("Play without saving")
    play_and_resign(ada)
    ada.sees("aren’t being saved")
    assert stored_pages(ada.page) == before


def test_a_newer_stored_format_is_left_alone(files, arrive):
    change_worker(files, 'indexedDB.open(`spit ${location.pathname.split("static/")[0]}`, 2);')
    arrive().sees("from a newer Spit")


def test_a_write_that_fails_halfway_stores_none_of_its_pages(files, arrive):
    # The head is written after the pages.
    refuse_the_head = """{
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value, key) {
            if (key === "head") throw new Error("Refused");
            return put.call(this, value, key);
        };
    }"""
    change_worker(files, refuse_the_head)
    ada = arrive()
    play_and_resign(ada)
    ada.sees("aren’t being saved")
    assert stored_pages(ada.page) == {}

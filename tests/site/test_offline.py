"""A phone that has opened the link once, and then has no file server."""

import re

from playwright.sync_api import expect

from scripts.site.assemble import assemble
from tests.support.axe import assert_accessible
from tests.support.command import outcome
from tests.support.family import resign
from tests.support.file_server import engine_of
from tests.support.pocket import PocketHost, wait_until_installed, wait_until_stored
from tests.support.visitor import play_until
from tests.support.waiting import settled, until


def hurry(visitor):
    PocketHost("").serve(visitor.page).set_speed(4)


def follow(visitor, name):
    visitor.page.get_by_role("link", name=name).click()


def download(visitor, button, path):
    with visitor.page.expect_download() as arriving:
        visitor.press(button)
    arriving.value.save_as(path)
    return path


def test_both_games_are_played_offline_through_a_killed_browser_to_their_reviews(files, phone, tmp_path):
    ada = phone.open(files.url)
    ada.sees("Works without a connection")
    wait_until_installed(ada.page)
    fetched = [name for name in files.asked if name.startswith("engine/")]
    assert len(fetched) == len({*fetched}) > 0, "each is fetched only once"
    files.stop()

    ada.page.reload()
    ada.page.get_by_role("radio", name="Speed").check()
    ada.press("Play")
    hurry(ada)
    play_until("over", (ada, 0))
    expect(ada.page.locator(".next-opponent")).to_be_visible()
    # A result that is on the screen is stored, however suddenly the browser ends.
    phone.kill()

    ada = phone.open(files.url)
    ada.page.get_by_role("radio", name="Spit").check()
    # Between equals, a game of Spit can go on for dozens of rounds.
    for choice in ("Match me", "Level 10"):
        ada.page.get_by_role("button", name=choice).click()
    ada.press("Play")
    play_until("play", (ada, 0))
    # A car drives out of a signal's reach, which is nothing to a game that needs none.
    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    until(lambda: len(ada.moves) >= 3, ada.step)
    assert [message["type"] for message in ada.sent].count("join") == 1
    ada.press("Pause")
    ada.sees("Paused")
    view = ada.view
    wait_until_stored(ada.page)
    phone.kill()

    ada = phone.open(files.url)
    follow(ada, "Back to your unfinished game")
    ada.sees("Paused")
    assert ada.view == view
    # Each start sets the tests' clock back to noon, and this game must end after the first.
    PocketHost("").serve(ada.page).advance(3_600_000)
    ada.press("Carry on")
    hurry(ada)
    play_until("over", (ada, 0))
    ada.page.get_by_role("link", name="Review the game").click()
    ada.page.reload()
    ada.sees("Plays a minute")
    assert outcome("replay", download(ada, "Download the record", tmp_path / "game.json")) == (0, "")

    follow(ada, "Home"), ada.menu("My games")
    expect(ada.page.locator(".history li")).to_have_text([re.compile("Spit"), re.compile("Speed")])


def test_a_new_version_waits_for_the_end_of_the_game_and_then_opens_it(files, phone):
    ada = phone.open(files.url)
    wait_until_installed(ada.page)
    ada.press("Play")
    play_until("play", (ada, 0))

    old = files.files
    engine = engine_of(old)
    engine["loader.js"] += b"\n// Another version"
    files.files, files.asked = assemble(engine, "http://127.0.0.1:1/online"), []
    look_for_it = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const next = registration.installing ?? registration.waiting;
        while (next.state === "installing") await new Promise((resolve) => { next.onstatechange = resolve; });
        return next.state;
    }"""
    files.cuts = "loader.bin"
    assert settled(ada.page, look_for_it) == "redundant", "half a version is never installed"
    files.cuts = None
    assert settled(ada.page, look_for_it) == "installed"
    assert {name.partition("-")[2] for name in files.asked if name.startswith("engine/")} == {"loader.bin"}
    files.stop()

    script = ada.page.locator("script[src]")
    ada.page.reload()
    resign(ada, "")
    follow(ada, "Review the game")
    ada.sees("Plays a minute")
    assert script.get_attribute("src") in old

    follow(ada, "Home")
    expect(ada.page.get_by_role("link", name="Play online")).to_have_attribute("href", re.compile("/online$"))
    assert script.get_attribute("src") not in old
    ada.menu("My games")
    expect(ada.page.locator(".history li")).to_have_count(1)
    cached = """async () => {
        const requests = await (await caches.open(`spit ${new URL(".", location)}`)).keys();
        return requests.map(({ url }) => url.replace(new URL(".", location), ""));
    }"""
    # The old version's files are being deleted.
    ada.waits_until(lambda: (old.keys() - files.files.keys()).isdisjoint(ada.page.evaluate(cached)))
    names = {*ada.page.evaluate(cached)}
    unkept = {name.rpartition("/")[2] for name in files.files.keys() - names if not name.endswith(".bin")}
    assert unkept == {"index.html", "service-worker.js", "preview.png"}
    assert {name.partition("-")[2] for name in names if name.startswith("engine/")} == engine.keys()


def test_the_site_offers_a_friend_but_no_stranger(server, visit):
    ada = visit(server.url)
    expect(ada.page.get_by_role("radio", name="A friend")).to_be_visible()
    ada.press("Menu")
    expect(ada.button("Open an invitation")).to_be_visible()
    expect(ada.page.get_by_text(re.compile("Quick match|Join with a code|Play online"))).to_have_count(0)
    ada.press("Open an invitation")
    assert_accessible(ada)


def test_with_no_relays_what_needs_a_server_is_one_line_and_todays_deal_needs_none(files, server, visit):
    files.files = assemble(engine_of(files.files))
    ada = visit(server.url, name="Ada", clock=True, settings={"opponent": "friend"})
    ada.page.clock.set_system_time(server.wall_ms() / 1000)
    ada.sees("needs a Spit server")
    expect(ada.page.get_by_role("radio", name="Computer")).to_be_checked()
    assert_accessible(ada)
    ada.press("Menu")
    expect(ada.button("Settings")).to_be_visible()
    expect(
        ada.page.get_by_text(re.compile("A friend|Join with|Open an invitation|Play online"))
    ).to_have_count(0)
    ada.press("Settings")
    licences = ada.page.get_by_role("link", name="Licences").evaluate("(link) => link.href")
    assert "Mozilla Public License" in ada.page.request.get(licences).text()
    ada.press("Close")

    follow(ada, "Today’s deal")
    ada.press("Play")
    ada.sees_phase("ready")
    ada.press("Menu")
    expect(ada.button("Rules")).to_be_visible()
    expect(ada.page.get_by_role("dialog")).not_to_contain_text(re.compile("Invit|Link and code"))
    ada.press("Close")
    ada.call()
    resign(ada, "Ada")
    follow(ada, "Results and sharing")
    ada.sees("1 day so far")
    follow(ada, "Home"), ada.menu("My games")
    ada.open_own_data()
    ada.sees("Save this player")
    expect(ada.button("Use on another device")).to_have_count(0)

"""Never a blank or endless page: each way of failing to arrive ends in words, and a way to try again."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.positions import speed_position
from tests.support.visitor import PHONE
from tests.support.waiting import settled

TEN_SECONDS_MS = 10_000
NOT_STARTED = "A part of the game has not arrived"


def hang(route):
    pass


def reload_with(visitor, pattern, handler):
    visitor.page.route(pattern, handler)
    visitor.page.reload(wait_until="commit")


def test_a_page_whose_script_never_comes_says_so_in_each_language_with_no_script(server, visit):
    ada = visit(server.table(), PHONE)
    reload_with(ada, "**/main.js", lambda route: route.abort())
    notice = ada.page.locator(".not-started")
    expect(notice).to_have_css("animation-delay", "8s")
    expect(notice).to_be_hidden()
    notice.evaluate("(notice) => notice.getAnimations()[0].finish()")
    ada.sees(NOT_STARTED)
    ada.sees("A Spit nem indult el")
    expect(ada.page.get_by_text("too old")).to_be_hidden()
    ada.page.unroute("**/main.js")
    ada.press("Try again")
    ada.sees_phase("ready")


@pytest.mark.parametrize("answer", [{"status": 404}, {"status": 200, "body": "<h1>Log in</h1>"}])
def test_a_language_file_that_fails_is_told_at_once_in_that_language(server, visit, answer):
    ada = visit(server.url, locale="hu")
    reload_with(ada, "**/hu.json", lambda route: route.fulfill(**answer))
    expect(ada.page.locator("html")).to_have_attribute("data-not-started", "failed")
    ada.sees("A játék egy része nem érkezett meg")
    assert ada.page.get_by_text(NOT_STARTED).count() == 0
    assert_accessible(ada)


def test_styles_that_hang_do_not_keep_the_notice_from_being_painted(server, visit):
    ada = visit(server.url, clock=True)
    held = []
    reload_with(ada, "**/main.css", lambda route: held.append(route))
    expect(ada.page.locator(".not-started > *")).to_have_count(1)
    ada.page.clock.run_for(TEN_SECONDS_MS)
    ada.page.evaluate(
        "new PerformanceObserver(() => (painted = true)).observe({type: 'paint', buffered: true})"
    )
    ada.page.wait_for_function("() => window.painted")
    ada.sees(NOT_STARTED)
    for route in held:
        route.continue_()
    expect(ada.button("Play")).to_be_visible()


def test_a_browser_that_is_too_old_gets_a_sentence(server, visit):
    ada = visit(server.url)
    ada.page.add_init_script(
        "delete Array.prototype.at; delete Object.hasOwn; delete window.HTMLDialogElement"
    )
    ada.page.reload()
    ada.sees("This browser is too old for Spit")
    expect(ada.page.get_by_role("button")).to_have_count(0)


def test_a_request_that_hangs_is_given_up_and_can_be_made_again(server, visit):
    ada = visit(server.url, name="Ada", clock=True)
    ada.page.route("**/api/**", hang)
    ada.press("Play")
    ada.page.clock.run_for(TEN_SECONDS_MS)
    ada.sees("The server is not answering")
    expect(ada.button("Play")).to_be_enabled()
    with ada.page.expect_request("**/api/me") as asked:
        ada.menu("My games")
    assert "spit-key" in asked.value.headers and "authorization" not in asked.value.headers
    with ada.page.expect_request("**/api/challenges/*"):
        ada.page.goto(f"{server.url}/c/gone")
    ada.page.clock.run_for(TEN_SECONDS_MS)
    ada.sees("No connection")
    ada.page.unroute("**/api/**")
    ada.press("Try again")
    ada.sees("No cards here")


def test_a_socket_that_never_opens_is_told_from_a_server_that_is_gone(server, visit, caplog):
    ada = visit(server.url, name="Ada", clock=True)
    ada.page.add_init_script(
        """window.dials = 0;
        if (!sessionStorage.mended) window.WebSocket = class {
            // The first socket fails at once, and the later ones hang.
            constructor() { if (!dials++) setTimeout(() => this.onclose({ code: 1006 })); }
            close() {}
        }"""
    )
    ada.page.goto(server.table())
    ada.sees("Finding your table")
    ada.page.wait_for_function("() => dials > 1")
    with ada.page.expect_response("**/api/no-socket"):
        ada.page.clock.run_for(TEN_SECONDS_MS)
    ada.sees("blocking WebSockets")
    assert "must pass WebSockets on" in caplog.text
    assert_accessible(ada)
    ada.page.route("**/api/**", hang)
    ada.press("Try again")
    ada.sees("Finding your table")
    ada.page.clock.run_for(TEN_SECONDS_MS)
    ada.sees("The server is not answering")
    ada.page.evaluate("sessionStorage.mended = true")
    ada.press("Try again")
    ada.sees_phase("ready")


def test_a_server_that_is_out_of_reach_is_named_in_place_of_the_browsers_error_page(server, visit, relay):
    network = relay()
    ada = visit(network.through(server.table()), PHONE, locale="hu", service_workers="allow")
    settled(ada.page, "() => navigator.serviceWorker.ready.then(() => {})")
    network.cut()
    ada.page.reload()
    ada.sees("kell a szervere")
    assert_accessible(ada)
    network.mend()
    ada.press("Újrapróbálom")
    ada.sees_phase("ready")


def test_the_wake_lock_is_asked_for_again_at_a_tap_and_then_no_more(sit_down):
    spy = """window.asked = 0;
        WakeLock.prototype.request = async () => {
            if (!asked++) throw new DOMException("no tap", "NotAllowedError");
            return { released: false, release() {} };
        }"""
    ada, _ = sit_down(speed_position(["5S", "9H"], ["6C 7C KC", "2D JS"]), PHONE, script=spy)
    assert ada.page.evaluate("asked") == 1
    for place, card in (("pile-0-0", "6C"), ("pile-0-1", "7C")):
        ada.tap(place)
        ada.sees_card(card, "centre-0")
    assert ada.page.evaluate("asked") == 2

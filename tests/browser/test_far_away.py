"""The button for someone far away, with a stand-in for cloudflared."""

import re

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.cloudflared import URL
from tests.support.friend import Friend
from tests.support.threaded_server import LAN_ADDRESS
from tests.support.visitor import SMALL_PHONE


def link_of(visitor):
    return visitor.page.get_by_label("Link to this table", exact=True)


def test_one_button_gives_a_far_away_link_and_the_menu_has_both_switches(server, visit, stack, cloudflared):
    table = server.table(opponent="friend")
    path = table.removeprefix(server.url)
    ada = visit(table, SMALL_PHONE)
    expect(ada.button("Let others on this Wi-Fi join")).to_be_visible()
    ada.press("Invite someone far away")
    expect(link_of(ada)).to_have_value(URL + path)
    ada.sees("Anyone with the far-away link can come to this table.")
    expect(ada.page.locator(".ways .code")).to_have_count(0)
    assert_accessible(ada)

    stack.enter_context(Friend(cloudflared.run["url"] + path))
    ada.sees("Bo")
    cloudflared.lose_connection()
    ada.sees("has lost its connection")
    cloudflared.reconnect()
    ada.menu("Link and code")
    expect(link_of(ada)).to_have_value(URL + path)
    cloudflared.lose_connection()
    ada.sees("only this computer can open the link")
    server.advance(11 * 60_000)
    ada.sees("You can get a new one in the menu")

    ada.page.goto(server.table())
    ada.press("Menu")
    ada.press("Link and code")
    ada.press("Let others on this Wi-Fi join")
    expect(link_of(ada)).to_have_value(re.compile(f"^http://{LAN_ADDRESS}:"))
    ada.press("Invite someone far away")
    expect(ada.page.get_by_role("radio", name="Far away")).to_be_checked()
    server.advance(4 * 3_600_000)
    ada.sees("nobody used it for hours")
    ada.press("Invite someone far away")
    ada.press("Close the far-away link")
    ada.press("Shut this Wi-Fi out")
    ada.sees("only this computer can open the link")
    assert not cloudflared.is_running


def test_a_visitor_finds_their_table_and_games_and_no_button_that_fails(server, visit, cloudflared):
    table = server.table(opponent="friend")
    ada = visit(table)
    ada.press("Invite someone far away")
    ada.sees("can come to this table")
    # The stand-in's edge has no TLS, so the browser goes to where it leads.
    entrance = cloudflared.run["arguments"][-1]
    gran = visit(entrance, SMALL_PHONE)
    controls = gran.page.locator("a, button").filter(visible=True)
    expect(controls).to_have_text(["My games", "Settings"])
    gran.page.goto(table.replace(server.url, entrance))
    gran.menu("Leave the table")
    expect(controls).to_have_text(["Back to the table", "My games", "Settings"])
    assert_accessible(gran)
    controls.get_by_text("My games").click()
    expect(gran.page.locator(".sections").locator("a, button")).to_have_text(
        [re.compile("^Rename"), re.compile("^Delete")]
    )
    for path in ("/today", "/replay", "/c/any"):
        gran.page.goto(entrance + path)
        gran.sees("You’re a guest here")
    controls.first.click()
    gran.sees_phase("ready")


def test_without_cloudflared_the_page_says_how_to_get_it(server, visit, monkeypatch, tmp_path):
    ada = visit(server.table(opponent="friend"))
    monkeypatch.setenv("PATH", str(tmp_path))
    ada.press("Invite someone far away")
    ada.sees("This needs Cloudflare’s free program cloudflared")
    assert_accessible(ada)

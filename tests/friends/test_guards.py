"""What a pocket keeps to itself, and what it puts up with from the other end of a line."""

import json
import re
from urllib.parse import quote

import msgspec
from playwright.sync_api import expect

from spit.protocol import CLOSE_FOR_GOOD
from tests.friends.devices import device as device
from tests.friends.devices import leave, open_my_games
from tests.friends.steps import begin
from tests.support.family import bring, resign, rows, table_of
from tests.support.games import finished
from tests.support.pocket import PocketHost, PocketVisitor, wait_until_stored
from tests.support.pocket_friends import invite
from tests.support.visitor import key_of, play_until
from tests.support.waiting import until

# On the page's newest line, in pieces as the page itself would. Returns the line's number.
SAY = """(frames) => {
    for (const [kind, text] of frames) {
        const pieces = text.match(/.{1,16000}/g);
        for (const [number, piece] of pieces.entries()) {
            const letter = number === pieces.length - 1 ? kind : "+";
            lines.channels.at(-1).send(new TextEncoder().encode(letter + piece));
        }
    }
    return lines.channels.length - 1;
}"""


def secret_of(link):
    return re.search(r"#join-\w{64}(\w{32})", link)[1]


def count_lines(visitor):
    return visitor.page.evaluate("lines.channels.length")


def note_requests(visitor):
    """Fills a list with each one's URL, headers and body."""
    noted = []
    visitor.page.context.on("request", lambda one: noted.append(f"{one.url} {one.headers} {one.post_data}"))
    visitor.page.on("websocket", lambda socket: noted.append(socket.url))
    return noted


def play_on(ada, bo):
    """Until the host has answered one more move of the guest's."""

    def answered():
        return {message["ack"] for message in bo.received if message["type"] == "state"} - {None}

    before = answered()
    until(lambda: answered() != before, lambda: (bo.step(1), ada.step(0)))


def test_nothing_leaves_before_an_invitation_and_then_no_key_secret_or_hidden_hand(device, local_site, nostr):
    ada = device("Ada", "about:blank", game="speed")
    asked = note_requests(ada)
    ada.page.goto(local_site.url)
    ada.press("Play")
    ada.call()
    resign(ada, "Ada")
    leave(ada)
    ada.page.get_by_role("radio", name="A friend").check()
    ada.press("Open an invitation"), ada.press("Close")
    assert asked and [one for one in asked if not one.startswith((local_site.url, "blob:"))] == []
    assert (nostr.connections, count_lines(ada)) == (0, 0)

    link = invite(ada)
    bo = device("Bo Cy", "about:blank")
    asked_by_bo = note_requests(bo)
    bo.page.goto(link)
    bring(bo, "Cy")
    bo.page.reload()
    begin(ada, bo)
    play_until("over", (ada, 0), (bo, 1), most_steps=4)
    heard = bo.page.evaluate("lines.received.join()")
    held = set(PocketVisitor(ada.page).view["seats"][0]["hand"]) - {None}
    assert held and [card for card in held if f'"{card}"' in heard] == []
    assert set(bo.view["seats"][1]["hand"]) - {"??", None}

    resign(bo, "Bo")
    bo.page.get_by_role("link", name="Review the game").click()
    bo.sees("Plays a minute")
    told = {"host": ada.page.evaluate("lines.received"), "relay": nostr.seen, "site": asked + asked_by_bo}
    for whom, what in told.items():
        assert what, whom
        for secret in (key_of("Bo"), key_of("Cy"), secret_of(link)):
            assert secret not in json.dumps(what), whom
    assert key_of("Ada") not in json.dumps([ada.page.evaluate("lines.sent"), nostr.seen])


def test_only_the_whole_secret_leads_to_the_table_in_whatever_form_the_link_comes(device, local_site):
    ada = device("Ada")
    link = invite(ada)
    table, secret = ada.page.url.partition("#")[0], secret_of(link)
    bo = device("Bo", link.replace(secret, secret[:-1] + ("1" if secret[-1] == "0" else "0")))
    bo.sees("This table doesn’t exist")
    assert (count_lines(ada), count_lines(bo)) == (0, 0)
    ada.sees("Invite a friend")

    fragment = link.partition("#")[2]
    for passed_on in (f"{local_site.url}?fbclid=IwAR0#{fragment}).", f"{local_site.url}#{fragment.upper()}"):
        bo.page.goto("about:blank")
        ada.sees(re.compile("Invite a friend|Bo is away"))
        bo.page.goto(passed_on)
        expect(bo.page.locator("[data-action=spit]")).to_be_visible()
    leave(bo)
    bo.page.check("[data-choice=friend]")
    bo.press("Open an invitation")
    bo.page.get_by_role("textbox").fill(f"Play with me! <{local_site.url}out?u={quote(link, safe='')}&h=1>")
    bo.press("Join")
    expect(bo.page.locator("[data-action=spit]")).to_be_visible()

    wait_until_stored(ada.page)
    ada.page.goto("about:blank")
    ada.page.goto(link)
    expect(ada.page).to_have_url(re.compile(re.escape(table)))
    assert rows(ada, ".plate-name") == ["Ada", "Bo"]
    expect(ada.page.locator("[data-action=spit]")).to_be_visible()


def test_a_guest_who_sends_too_much_is_dropped_and_the_others_play_on(device):
    ada = device("Ada")
    bo = device("Bo", link := invite(ada))
    begin(ada, bo)
    cy = device("Cy", link)
    wave = json.dumps({"type": "react", "reaction": "wave"})
    for frames in ([["m", wave]] * 2000, [["p", "00"]] * 2000, [["m", " " * 9000]], [["m", " " * 99_000]]):
        cy.page.wait_for_function("() => lines.channels.at(-1)?.readyState === 'open'")
        number = cy.page.evaluate(SAY, frames)
        cy.page.wait_for_function("(number) => lines.channels[number].readyState === 'closed'", arg=number)
        play_on(ada, bo)


def as_frame(player, game, **note):
    """A game that a host hands to a guest's player, whom it names by the key that it was shown."""
    note = {"version": 1, "seat": 0, "ended_ms": game.ended_ms, **note}
    record = msgspec.to_builtins(game.record) | {"note": note}
    return ["g", json.dumps({"id": game.id, "player": player, "record": record})]


def odd_messages(table, name):
    host, guest = (player["member"] for player in table["players"])
    approved = {"type": "approved", "name": "Mallory", "face": "owl", "beside": False}
    players = [player | {"name": name, "level": name} for player in table["players"]]
    members = [member | {"name": name, "face": name} for member in table["members"]]
    return [
        approved | {"member": host, "player": key_of("Cy")},
        approved | {"member": guest, "player": key_of("Mallory")},
        {"type": "moved", "id": "0" * 24, "url": ""},
        {"type": "welcome", "seats": [1], "token": name},
        table | {"players": players, "members": members, "kept": {"name": name}},
    ]


def test_what_a_host_sends_changes_none_of_a_guests_players_or_other_games(device, local_site):
    ada, bo = device("Ada"), device("Bo Cy")
    PocketHost(local_site.url).serve(bo.page).store(finished(1, ("Bo", None)), finished(2, ("Cy", None)))
    before = bo.settings
    bo.page.goto(link := invite(ada))
    begin(ada, bo)
    shown = bo.sent[0]["player"]
    bo.page.goto(local_site.url)
    games = [
        as_frame(shown, finished(1, ("Bo", None), levels=(10, 9), seed=2)),
        as_frame(shown, finished(3, ("Bo", None), levels=(10, 8)), day="2026-12-23", bot_seed=1),
        as_frame(key_of("Cy"), finished(4, ("Cy", "Ada"), seed=4)),
        # This one is sound, and shows that the others did not fail by their form.
        as_frame(shown, finished(5, ("Mallory", "Ada"), seed=3)),
    ]
    for name in ("<img src=x>" * 10_000, {"odd": [1]}):
        bo.page.goto(link)
        bo.sees_phase("play")
        # A host can spoil its own table's screen, and that is all.
        bo.page.evaluate("addEventListener('error', (event) => event.preventDefault())")
        messages = [["m", json.dumps(message)] for message in odd_messages(table_of(bo), name)]
        ada.page.evaluate(SAY, [*games, *messages, ["c", str(CLOSE_FOR_GOOD)]])
        bo.page.wait_for_function("() => lines.channels.at(-1).readyState === 'closed'")

        bo.page.goto(local_site.url)
        bo.sees_players("Bo", "Cy")
        expect(bo.page.get_by_role("link", name="Back to your unfinished game")).to_be_visible()
        after = bo.settings
        assert (after["players"], after["faces"]) == (before["players"], before["faces"])
        assert len(json.dumps(after)) < 5000

    open_my_games(bo)
    assert rows(bo, ".history a > span > :first-child") == ["Ada", "Tock"]
    expect(bo.page.get_by_role("row", name="Strongest beaten")).to_contain_text("Tock")
    bo.switch_to("Cy")
    bo.sees("1 game, 1 won")
    bo.page.get_by_role("link", name="Home").click()
    bo.press("Play")
    bo.sees_phase("ready")

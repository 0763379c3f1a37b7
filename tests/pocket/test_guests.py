"""A pocket's guests, on this Python and with no browser."""

import asyncio
import json

import pytest

from spit.hosting.connection import CLOSE_FOR_MISBEHAVING, CLOSE_NORMALLY
from spit.pocket import guests
from tests.pocket.test_host import Browser, Talker
from tests.pocket.test_host import clock as clock
from tests.support.visitor import key_of


class Guest(Talker):
    patience_s = 20

    def __init__(self, host, table_id, name, since_ms=0, **join):
        self.heard, self.inbox = [], asyncio.Queue()
        self.socket = host.pocket.open_guest_socket(table_id, self._take, lambda code: self._take("c", code))
        self.send("join", name=name, player=key_of(name), **join)
        identity = name.encode().hex().ljust(24, "0")
        self.socket.receive(
            "i", json.dumps({"player": key_of(name), "identity": identity, "since_ms": since_ms})
        )

    def _take(self, kind, text):
        if kind == "p":
            asyncio.get_running_loop().call_soon(self.socket.receive, "p", text)
        self.heard.append(json.loads(text) if kind in "mg" else {"text": text})
        self.heard[-1].setdefault("type", kind)
        self.inbox.put_nowait(self.heard[-1])

    def games(self):
        return [one for one in self.heard if one["type"] == "g"]


@pytest.fixture
async def ada(tmp_path):
    ada = Browser(tmp_path / "ada")
    ada.table_id = await ada.sit_down(opponent="friend", rules={"game": "speed"})
    await ada.hears("welcome")
    return ada


async def seated(ada, name="Bo", **options):
    guest = Guest(ada, ada.table_id, name, **options)
    await guest.hears("table")
    return guest


async def begin(ada, bo):
    ada.send("move", id=1, seat=0, move="spit")
    bo.send("move", id=1, seat=1, move="spit")
    await bo.hears("table", phase="playing")


async def test_a_guest_gets_their_game_before_its_result_and_a_watcher_only_on_asking(ada, tmp_path):
    bo, cy = await seated(ada), await seated(ada, "Cy")
    await begin(ada, bo)
    ada.send("resign", seat=0)
    game_id = (await bo.hears("table", phase="finished"))["result"]["game"]
    [game] = bo.games()
    ends = [one for one in bo.heard if one["type"] == "state" and one["view"]["phase"] == "over"]
    assert bo.heard.index(game) < bo.heard.index(ends[0])
    assert (game["id"], game["player"], cy.games()) == (game_id, key_of("Bo"), [])

    home = Browser(tmp_path / "bo")
    for _ in range(2):
        await home.ask("/api/me/games", "POST", json.dumps(game["record"]).encode(), key="own" * 8)
    profile = (await home.ask("/api/me", key="own" * 8))[1]
    assert [(one["name"], one["wins"], one["losses"]) for one in profile["rivals"]] == [("Ada", 1, 0)]

    cy.socket.receive("w", game_id)
    assert "note" not in (await cy.hears("g", id=game_id, player=""))["record"]
    other_table = (await ada.ask("/api/tables", "POST", b'{"opponent": "friend"}'))[1]["id"]
    di = Guest(ada, other_table, "Di")
    di.socket.receive("w", game_id), di.socket.receive("b", "")
    await di.hears("c", text=CLOSE_NORMALLY)
    assert di.games() == []


async def test_a_guest_who_resigns_and_goes_gets_the_game_and_later_only_what_they_lack(ada):
    await begin(ada, bo := await seated(ada))
    bo.send("leave"), bo.socket.receive("b", "")
    await bo.hears("c")
    [game] = bo.games()
    ended_ms = game["record"]["note"]["ended_ms"]
    for since_ms, expected in ((ended_ms - 1, [game]), (ended_ms, [])):
        again = Guest(ada, ada.table_id, "Bo", since_ms)
        again.socket.receive("b", "")
        await again.hears("c")
        assert again.games() == expected


async def test_a_host_that_is_slow_to_store_a_game_hands_it_over_before_the_result_and_the_goodbye(
    clock, ada, monkeypatch
):
    clock.set_speed(10)
    await begin(ada, bo := await seated(ada))
    clock.set_speed(0)
    await ada.pocket.settle()
    monkeypatch.setattr("spit.hosting.batch_writer.SLOW_MS", 10)
    ada.may_keep.clear()
    bo.send("leave"), bo.socket.receive("b", "")
    await ada.has_a_game()
    clock.advance(3000)
    assert not await ada.pocket.settle()
    ada.may_keep.set()
    await bo.hears("c")
    [game] = bo.games()
    assert "finished" not in [one.get("phase") for one in bo.heard[: bo.heard.index(game)]]


async def test_a_guest_has_no_say_and_a_yes_makes_only_a_stand_in(ada):
    bo = await seated(ada)
    bo.socket.hang_up()
    stranger = await seated(ada, "Cy")
    table = next(one for one in stranger.heard if one["type"] == "table")
    stranger.send("delete")
    await stranger.hears("error", code="not_allowed")
    stranger.send("ask", member=table["members"][1]["id"])
    while not (asks := (await ada.hears("table"))["asks"]):
        pass
    assert (table["authority"], [one for one in stranger.heard if one["type"] == "approved"]) == ("none", [])
    ada.send("approve", ask=asks[0]["id"])
    key = (await stranger.hears("approved"))["player"]
    await ada.pocket.settle()
    assert (await ada.ask("/api/me", key=key))[1]["limited"]


async def test_the_host_who_plays_for_a_guest_is_only_their_stand_in(ada):
    (await seated(ada)).socket.hang_up()
    while len(members := (await ada.hears("table"))["members"]) < 2 or members[1]["present"]:
        pass
    ada.send("ask", member=members[1]["id"], beside=True)
    key = (await ada.hears("approved"))["player"]
    await ada.pocket.settle()
    assert (await ada.ask("/api/me", key=key))[1]["limited"]


@pytest.mark.parametrize(
    "frame",
    [
        ("m", '{"type": "away", "away": false}'),
        ("m", "{"),
        ("p", "00"),
        ("p", "?"),
        ("i", "{}"),
        ("w", ""),
        ("?", ""),
    ],
)
async def test_a_guest_who_floods_is_sent_away(ada, frame):
    bo = await seated(ada)
    for _ in range(5000):
        bo.socket.receive(*frame)
    await bo.hears("c", text=CLOSE_FOR_MISBEHAVING)


async def test_a_pocket_takes_twelve_watchers(ada):
    for number in range(13):
        await seated(ada, f"Guest {number}")
    await Guest(ada, ada.table_id, "Late").hears("error", code="too_many_spectators")


async def test_guests_can_store_only_so_much_between_them_and_the_host_plays_on(tmp_path, monkeypatch):
    monkeypatch.setattr(guests, "STORED_BYTES_A_DAY", 2**16)
    ada = Browser(tmp_path / "ada")
    for number in range(40):
        table_id = await ada.sit_down(opponent="friend")
        await ada.hears("welcome")
        guest = Guest(ada, table_id, f"Guest {number}")
        if (answer := await asyncio.wait_for(guest.inbox.get(), guest.patience_s))["type"] == "error":
            break
    assert number > 1 and answer["code"] == "too_much_stored"
    await ada.sit_down()
    ada.send("move", id=1, seat=0, move="spit")
    await ada.hears("table", phase="playing")

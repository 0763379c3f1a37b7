"""`spit bot` at a real server's table."""

import json

import aiohttp
import pytest

from spit import Game, Rules
from spit.bots.named import Entrant, entrant
from spit.client import BotClient, TableError, socket_url
from tests.support.bot_client import seated
from tests.support.relay import Relay

SPEED = {"game": "speed"}


async def next_of(socket, kind, holds=bool):
    async for frame in socket:
        if (message := json.loads(frame.data))["type"] == kind and holds(message):
            return message
    raise AssertionError("the socket closed")


@pytest.mark.parametrize("deck", [{}, {"jokers": True, "ranks": 10}], ids=["standard", "another deck"])
async def test_two_bots_play_a_whole_game_and_a_third_finds_no_seat(server, strategy, deck):
    strategy("return legal[0]")
    link = server.table(seed=1, opponent="friend", rules=SPEED | deck)
    async with seated(link, "mine:Mine@9") as first:
        assert await first.get() == "Took seat 0."
        async with seated(link) as second:
            assert await second.get() == "Took seat 1."
            assert sorted([(await told.get()).split(".")[0] for told in (first, second)]) == ["Lost", "Won"]
            async with seated(link) as third:
                assert repr(await third.get()) == repr(TableError("this table has no free seat"))


async def test_a_bot_comes_back_after_its_connection_drops_and_stays_for_a_rematch(server, monkeypatch):
    monkeypatch.setattr("spit.client.RECONNECT_WAIT_S", 0.05)
    link = server.table(seed=1, opponent="friend", rules=SPEED)
    async with (
        Relay(link).serving() as relay,
        seated(relay.through(link)) as told,
        aiohttp.ClientSession() as http,
    ):
        assert await told.get() == "Took seat 0."
        person = await http.ws_connect(f"{link}/ws")
        await person.send_json({"type": "join", "name": "Ada"})
        assert (await next_of(person, "table"))["players"][0]["name"] == "Level 7"
        await next_of(person, "state", lambda state: state["legal"][1])
        await person.send_json({"type": "move", "id": 1, "seat": 1, "move": "spit"})
        await next_of(person, "state", lambda state: state["view"]["phase"] == "play")
        relay.cut()
        relay.mend()
        assert await told.get() == "Back in seat 0."
        await person.send_json({"type": "resign", "seat": 1})
        assert (await told.get()).startswith("Won. It ended by resignation.")
        await person.send_json({"type": "rematch"})
        await next_of(person, "table", lambda table: table["game"] == 2)
        await next_of(person, "state", lambda state: state["view"]["called"][0])


class KnowsOneGame:
    """A strategy that remembers the game that it first saw."""

    game = None

    def choose(self, view, seat, legal):
        self.game = self.game or view["rules"]["game"]
        assert self.game == view["rules"]["game"]
        return legal[0]


def state_of(game, ack=None, **changes):
    legal = [[str(move) for move in game.legal_moves(seat)] for seat in (0, 1)]
    return {"type": "state", "ack": ack, "view": game.view(0) | changes, "legal": legal}


def test_a_bot_starts_afresh_when_the_table_changes_its_game_before_or_after_playing():
    told = []
    client = BotClient(Entrant("mine:Mine@5", 5, KnowsOneGame), told.append)
    client.hear(0, {"type": "welcome", "seats": [0], "token": "secret"})
    client.hear(0, state_of(Game.new(Rules())))
    assert client.act(client.due_ms)["move"] == "spit"
    speed = Game.new(Rules(game="speed"))
    client.hear(1000, state_of(speed))
    call = client.act(client.due_ms)
    client.hear(2000, state_of(speed, call["id"], winner=0) | {"legal": [[], []]})
    client.hear(3000, state_of(Game.new(Rules())))
    assert client.act(client.due_ms)["move"] == "spit"
    assert [words.split(".")[0] for words in told] == ["Took seat 0", "Won"]


def test_a_bots_arguments_are_not_shown_to_the_table():
    assert BotClient(entrant("spit.bots:Random(seed=7)@5"), print).join()["name"] == "Random@5"


def test_a_bot_follows_its_seat_and_says_when_it_has_lost_it():
    told = []
    client = BotClient(entrant("5"), told.append)
    for seat in (0, 0, 1):
        client.hear(0, {"type": "welcome", "seats": [seat], "token": "secret"})
    client.hear(0, state_of(Game.new(Rules())))
    assert (told, client.act(client.due_ms)["seat"]) == (["Took seat 0.", "Took seat 1."], 1)
    with pytest.raises(TableError, match="lost its seat"):
        client.hear(0, {"type": "welcome", "seats": [], "token": "secret"})


def test_a_strategy_that_raises_at_a_live_table_is_reported_with_what_it_saw(server, spit, strategy):
    strategy("view.clear(); return 1 / 0")
    link = server.table(opponent="computer", rules=SPEED)
    result = spit(f"bot {link} --bot mine:Mine@5")
    assert result.exit_code == 1 and "mine:Mine@5 in seat 0 raised ZeroDivisionError" in result.stderr
    assert json.loads(result.stderr.split("position: ")[1])["seats"][1]["hand"] == ["??"] * 5


@pytest.mark.parametrize("form", ["<{}>", "Come and play: {}.", "({}?utm_source=chat)", "{}/"])
def test_a_link_may_come_with_what_was_around_it(form):
    path = f"://localhost:7748/t/{'0a' * 12}"
    assert socket_url(form.format(f"http{path}")) == f"http{path}/ws"


def test_a_link_that_leads_to_no_seat_says_why(server, spit):
    def failure(link):
        result = spit(f"bot {link}")
        return result.exit_code, result.stderr.splitlines()[-1]

    assert failure(f"{server.url}/t/absent") == (1, "Error: there is no table with this link")
    assert failure(server.table(opponent="here")) == (1, "Error: this table is for one device")
    status, words = failure(server.url)
    assert status == 2 and "give a table's link" in words
    with Relay(server.url) as relay:
        relay.cut()
        status, words = failure(f"{relay.url}/t/absent")
    assert status == 1 and "can't reach the server" in words

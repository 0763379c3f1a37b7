"""Quick match."""

import pytest

from spit.protocol import CLOSE_FOR_GOOD
from tests.server.moments import of_players
from tests.support.games import finished, store
from tests.support.visitor import key_of


@pytest.fixture
async def server(start_server):
    return await start_server(quick_match=True)


async def seek(server, name, game="speed"):
    client = await server.connect(None, path="/queue/ws")
    await client.say("seek", game=game, player=key_of(name))
    return client


async def test_a_familys_server_has_no_queue(start_server):
    server = await start_server()
    assert await server.refusal("GET", "/queue/ws") == (404, "not_found")
    assert await server.refusal("POST", "/api/tables", json={"opponent": "stranger"}) == (400, "bad_option")


async def test_two_who_wait_for_the_same_game_get_a_table_that_nobody_else_can_take(server):
    ada, other_game, ben = (
        await seek(server, "Ada"),
        await seek(server, "Cy", "spit"),
        await seek(server, "Ben"),
    )
    assert [await ada.closed(), await ben.closed(), other_game.news()] == [1000, 1000, ["waiting"]]
    table = ada.last("paired")["id"]
    assert (await server.join(table)).seats == []
    ada, ben = [
        await server.join(table, name, token=one.last("paired")["token"])
        for name, one in (("A", ada), ("B", ben))
    ]
    assert (ada.table["opponent"], ada.view["rules"]["game"], ada.table["code"]) == (
        "stranger",
        "speed",
        None,
    )
    assert (sorted(ada.seats + ben.seats), sorted(of_players(ada, "name"))) == ([0, 1], ["A", "B"])
    for kind, fields in (("pause", {}), ("stand", {}), ("handicap", {"seat": 1, "gap_ms": 5000})):
        assert await ada.say(kind, **fields) == "not_now"


async def test_those_near_in_rating_meet_first_and_in_the_end_anyone_will_do(server):
    games = [finished(number, (name, None), (9, 9)) for number, name in enumerate(["Ace", "Pro", "Wiz"])]
    store(server.app.lobby.database._database, *games)
    ace, novice, pro = [await seek(server, name) for name in ("Ace", "Novice", "Pro")]
    await ace.closed(), await pro.closed()
    assert ace.last("paired")["id"] == pro.last("paired")["id"]
    wiz = await seek(server, "Wiz")
    await server.listen(5000, 1000)
    assert not novice.all("paired") and len(novice.all("waiting")) > 1
    await server.listen(30_000, 1000)
    await novice.closed(), await wiz.closed()
    assert novice.last("paired")["id"] == wiz.last("paired")["id"]


async def test_nobody_is_paired_with_themselves_or_with_someone_who_has_left(server):
    first_tab, second_tab = await seek(server, "Ada"), await seek(server, "Ada")
    assert (first_tab.last("error")["code"], first_tab.close_code) == ("replaced", CLOSE_FOR_GOOD)
    await second_tab.drop()
    ben = await seek(server, "Ben")
    assert (ben.news(), server.app.lobby.tables) == (["waiting"], {})
    assert await ben.say("seek", game="poker") == "bad_message"

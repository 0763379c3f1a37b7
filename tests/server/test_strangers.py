"""Quick match, and the clock for a stranger who stalls."""

import pytest

from spit.match.match import RESUME_COUNTDOWN_MS
from spit.protocol import CLOSE_FOR_GOOD
from spit.table.configs import TableConfig
from tests.server.moments import a_race, of_players
from tests.support.games import finished, store
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import key_of

UNSEEN_MS, STALL_MS = 10_000, 30_000


@pytest.fixture
async def server(start_server):
    return await start_server(quick_match=True)


async def seek(server, name, game="speed"):
    client = await server.connect(None, path="/queue/ws")
    await client.say("seek", game=game, player=key_of(name))
    return client


async def strangers(server, position=None):
    tokens = ["first", "second"]
    table = server.app.lobby.open_table(TableConfig("stranger", {}), tokens=tokens, position=position)
    return table.id, *[await server.join(table.id, token=token) for token in tokens]


def lost_by(client):
    result = client.table["result"]
    return result and (1 - result["winner"], result["by"])


async def test_a_familys_server_has_no_queue(start_server):
    server = await start_server()
    assert (await server.ask("GET", "/api/server"))[1]["quick_match"] is False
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


async def test_a_stranger_who_does_not_call_gets_a_clock_and_then_the_game_is_called_off(server):
    _, ada, ben = await strangers(server)
    await server.wait(2 * STALL_MS)
    await ada.move("spit")
    await server.wait(UNSEEN_MS - 1)
    assert ada.table["stall"] is None
    await server.wait(1)
    assert ada.table["stall"] == ben.table["stall"] == {"seat": 1, "forfeit_in_ms": STALL_MS - UNSEEN_MS}
    await server.wait(STALL_MS - UNSEEN_MS - 1)
    assert lost_by(ada) is None
    await server.wait(1)
    assert (lost_by(ada), ada.table["stall"], ada.table["phase"]) == (None, None, "called_off")


async def test_the_only_move_stops_the_clock_but_a_shift_to_and_fro_does_not(server):
    _, ada, ben = await strangers(server, spit_position(["5S", "KD"], ["6C 7C 9D", "9H"], ["2C", "2D"]))
    await server.wait(STALL_MS - 1)
    await ada.move("play 0 0")
    assert ben.table["stall"] is None
    await server.wait(STALL_MS - 1)
    await ada.move("shift 2 4")
    await server.wait(1)
    assert lost_by(ben) == (0, "forfeit")


async def test_a_clock_never_tells_a_player_with_a_move_whether_the_other_has_one(server):
    nothing_fits = speed_position(centre=["5S", "KD"], hands=["6C 9C 9D", "3H 9H 9S"], sides=["8C", "8D"])
    heard = []
    for position in (a_race(), nothing_fits):
        table, ada, _ = await strangers(server, position)
        spectator = await server.join(table)
        await server.wait(STALL_MS - 1)
        heard.append([[table["stall"] for table in one.all("table")] for one in (ada, spectator)])
    assert heard[0] == heard[1] and heard[0][0][-1]["seat"] == 0 and not any(heard[0][1])


async def test_leaving_or_dialling_again_and_again_is_stalling_too(server):
    _, ada, ben = await strangers(server, a_race())
    await ben.drop()
    await server.wait(STALL_MS)
    assert lost_by(ada) == (1, "forfeit")
    table, ada, ben = await strangers(server, a_race())
    for _ in range(STALL_MS // 2000):
        await server.wait(RESUME_COUNTDOWN_MS - 100)
        ben = await server.join(table, token=ben.token)
    await server.wait(RESUME_COUNTDOWN_MS)
    assert lost_by(ada) == (1, "forfeit")


async def test_whoever_left_first_forfeits_even_if_the_other_gives_up_waiting(server):
    table, ada, ben = await strangers(server, a_race())
    await ben.drop()
    await server.wait(STALL_MS - 5000)
    await ada.drop()
    await server.wait(5000)
    assert lost_by(await server.join(table, token=ben.token)) == (1, "forfeit")


async def test_absences_add_up_over_a_game(server):
    _, ada, ben = await strangers(server, spit_position(["5S", "KD"], ["6C 7C 8C 9C", "9H"], ["2C", "2D"]))
    for pile in range(3):
        await ben.say("away", away=True)
        await server.wait(STALL_MS - 5000)
        await ben.say("away", away=False)
        await server.wait(RESUME_COUNTDOWN_MS)
        assert lost_by(ada) == ((1, "forfeit") if pile == 2 else None)
        await ada.move(f"play {pile} 0")


async def test_a_stranger_who_asked_for_a_rematch_and_left_is_not_dealt_one(server):
    _, ada, ben = await strangers(server, a_race())
    await ada.say("resign", seat=0)
    await ada.say("rematch")
    await ada.drop()
    await ben.say("rematch")
    assert ben.table["game"] == 1


async def test_friends_get_no_clock(server):
    _, ada, _ = await server.friends()
    await ada.move("spit")
    await server.wait(10 * STALL_MS)
    assert (ada.table["stall"], ada.table["result"]) == (None, None)

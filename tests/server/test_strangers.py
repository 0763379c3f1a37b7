"""Quick match, and the clock for a stranger who stalls."""

import pytest

from spit.match.match import RESUME_COUNTDOWN_MS
from spit.protocol import CLOSE_FOR_GOOD
from spit.server.table.dealer import Dealer, Wish
from tests.server.moments import a_race, of_players
from tests.support.games import finished, store
from tests.support.positions import speed_position, spit_position
from tests.support.visitor import key_of

UNSEEN_MS, STALL_MS = 10_000, 30_000


@pytest.fixture
async def hall(open_hall):
    return await open_hall(quick_match=True)


async def seek(hall, name, game="speed"):
    client = await hall.connect(None, path="/queue/ws")
    await client.say("seek", game=game, player=key_of(name))
    return client


async def strangers(hall, position=None):
    table = hall.server.lobby.open_table(Dealer(Wish("stranger", {}), position=position))
    return table.id, *[await hall.join(table.id, token=token) for token in table.seating.reserve()]


def lost_by(client):
    result = client.table["result"]
    return result and (1 - result["winner"], result["by"])


async def test_a_familys_server_has_no_queue(open_hall):
    hall = await open_hall()
    assert (await hall.ask("GET", "/api/server"))[1]["quick_match"] is False
    assert await hall.refusal("GET", "/queue/ws") == (404, "not_found")
    assert await hall.refusal("POST", "/api/tables", json={"opponent": "stranger"}) == (400, "bad_option")


async def test_two_who_wait_for_the_same_game_get_a_table_that_nobody_else_can_take(hall):
    ada, other_game, ben = await seek(hall, "Ada"), await seek(hall, "Cy", "spit"), await seek(hall, "Ben")
    assert [await ada.closed(), await ben.closed(), other_game.news()] == [1000, 1000, ["waiting"]]
    table = ada.last("paired")["id"]
    assert (await hall.join(table)).seats == []
    ada, ben = [
        await hall.join(table, name, token=one.last("paired")["token"])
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


async def test_those_near_in_rating_meet_first_and_in_the_end_anyone_will_do(hall):
    games = [finished(number, (name, None), (9, 9)) for number, name in enumerate(["Ace", "Pro", "Wiz"])]
    store(hall.server.lobby.vault._database, *games)
    ace, novice, pro = [await seek(hall, name) for name in ("Ace", "Novice", "Pro")]
    await ace.closed(), await pro.closed()
    assert ace.last("paired")["id"] == pro.last("paired")["id"]
    wiz = await seek(hall, "Wiz")
    await hall.listen(5000, 1000)
    assert not novice.all("paired") and len(novice.all("waiting")) > 1
    await hall.listen(30_000, 1000)
    await novice.closed(), await wiz.closed()
    assert novice.last("paired")["id"] == wiz.last("paired")["id"]


async def test_nobody_is_paired_with_themselves_or_with_someone_who_has_left(hall):
    first_tab, second_tab = await seek(hall, "Ada"), await seek(hall, "Ada")
    assert (first_tab.last("error")["code"], first_tab.close_code) == ("replaced", CLOSE_FOR_GOOD)
    await second_tab.drop()
    ben = await seek(hall, "Ben")
    assert (ben.news(), hall.server.lobby.tables) == (["waiting"], {})
    assert await ben.say("seek", game="poker") == "bad_message"


async def test_a_stranger_who_does_not_call_gets_a_clock_and_then_forfeits(hall):
    _, ada, ben = await strangers(hall)
    await hall.wait(2 * STALL_MS)
    await ada.move("spit")
    await hall.wait(UNSEEN_MS - 1)
    assert ada.table["stall"] is None
    await hall.wait(1)
    assert ada.table["stall"] == ben.table["stall"] == {"seat": 1, "forfeit_in_ms": STALL_MS - UNSEEN_MS}
    await hall.wait(STALL_MS - UNSEEN_MS - 1)
    assert lost_by(ada) is None
    await hall.wait(1)
    assert (lost_by(ada), ada.table["stall"], ada.table["result"]["saved"]) == ((1, "forfeit"), None, True)


async def test_the_only_move_stops_the_clock_but_a_shift_to_and_fro_does_not(hall):
    _, ada, ben = await strangers(hall, spit_position(["5S", "KD"], ["6C 7C 9D", "9H"], ["2C", "2D"]))
    await hall.wait(STALL_MS - 1)
    await ada.move("play 0 0")
    assert ben.table["stall"] is None
    await hall.wait(STALL_MS - 1)
    await ada.move("shift 2 4")
    await hall.wait(1)
    assert lost_by(ben) == (0, "forfeit")


async def test_a_clock_never_tells_a_player_with_a_move_whether_the_other_has_one(hall):
    nothing_fits = speed_position(centre=["5S", "KD"], hands=["6C 9C 9D", "3H 9H 9S"], sides=["8C", "8D"])
    heard = []
    for position in (a_race(), nothing_fits):
        table, ada, _ = await strangers(hall, position)
        spectator = await hall.join(table)
        await hall.wait(STALL_MS - 1)
        heard.append([[table["stall"] for table in one.all("table")] for one in (ada, spectator)])
    assert heard[0] == heard[1] and heard[0][0][-1]["seat"] == 0 and not any(heard[0][1])


async def test_leaving_or_dialling_again_and_again_is_stalling_too(hall):
    _, ada, ben = await strangers(hall, a_race())
    await ben.drop()
    await hall.wait(STALL_MS)
    assert lost_by(ada) == (1, "forfeit")
    table, ada, ben = await strangers(hall, a_race())
    for _ in range(STALL_MS // 2000):
        await hall.wait(RESUME_COUNTDOWN_MS - 100)
        ben = await hall.join(table, token=ben.token)
    await hall.wait(RESUME_COUNTDOWN_MS)
    assert lost_by(ada) == (1, "forfeit")


async def test_whoever_left_first_forfeits_even_if_the_other_gives_up_waiting(hall):
    table, ada, ben = await strangers(hall, a_race())
    await ben.drop()
    await hall.wait(STALL_MS - 5000)
    await ada.drop()
    await hall.wait(5000)
    assert lost_by(await hall.join(table, token=ben.token)) == (1, "forfeit")


async def test_absences_add_up_over_a_game(hall):
    _, ada, ben = await strangers(hall, spit_position(["5S", "KD"], ["6C 7C 8C 9C", "9H"], ["2C", "2D"]))
    for pile in range(3):
        await ben.say("away", away=True)
        await hall.wait(STALL_MS - 5000)
        await ben.say("away", away=False)
        await hall.wait(RESUME_COUNTDOWN_MS)
        assert lost_by(ada) == ((1, "forfeit") if pile == 2 else None)
        await ada.move(f"play {pile} 0")


async def test_a_stranger_who_asked_for_a_rematch_and_left_is_not_dealt_one(hall):
    _, ada, ben = await strangers(hall, a_race())
    await ada.say("resign", seat=0)
    await ada.say("rematch")
    await ada.drop()
    await ben.say("rematch")
    assert ben.table["game"] == 1


async def test_friends_get_no_clock(hall):
    _, ada, _ = await hall.friends()
    await ada.move("spit")
    await hall.wait(10 * STALL_MS)
    assert (ada.table["stall"], ada.table["result"]) == (None, None)

"""A table outlives its server."""

import dataclasses
import gc
import weakref

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from spit import protocol
from spit.hosting.lobby import OWNERSHIP_CHECK_MS, SWEEP_MS
from spit.match.match import FLIP_COUNTDOWN_MS, RESUME_COUNTDOWN_MS
from spit.match.move_queue import ONE_HAND_GAP_MS
from spit.records.reader import read_record
from spit.storage.tables import claim
from spit.table.commands import Request
from spit.writes import StateWrite
from tests.server.moments import call_and_flip, of_players, play_on
from tests.support.games import finished
from tests.support.positions import speed_position
from tests.support.scripted_player import moves_in
from tests.support.visitor import key_of

SPEED = {"game": "speed"}


async def back_at(server, table, *clients):
    return [await server.join(table, token=client.token) for client in clients]


@pytest.mark.parametrize("game", ["spit", "speed"])
async def test_after_a_restart_a_game_goes_on_from_its_last_move(server, game):
    table, ada, ben = await server.friends(rules={"game": game})
    await ada.say("handicap", seat=1, head_start=2, gap_ms=300)
    await play_on(server, ada, ben, moves=12)
    await server.restart()
    assert (ada.close_code, ben.close_code) == (WSCloseCode.GOING_AWAY,) * 2
    ben_again, ada_again = await back_at(server, table, ben, ada)
    assert (ada_again.seats, ada_again.view, ben_again.view) == ([0], ada.view, ben.view)
    assert ada_again.table == ada.table | {"url": ada_again.table["url"]}
    assert ada_again.state["countdown_ms"] == RESUME_COUNTDOWN_MS
    # Moves that came sooner would be held to the players' pace.
    await server.wait(2 * RESUME_COUNTDOWN_MS)
    await play_on(server, ada_again, ben_again, moves=30)
    await ben_again.say("resign", seat=1)
    record = read_record(await (await server.http.get(f"{server.url}/t/{table}/record")).read())
    assert len(moves_in(record.entries)) == 12 + 30


async def test_a_call_that_was_answered_still_brings_its_flip(server):
    table, ada, ben = await server.friends()
    await ada.move("spit")
    await ben.move("spit")
    await server.restart()
    ada, ben = await back_at(server, table, ada, ben)
    await server.wait(RESUME_COUNTDOWN_MS)
    assert ada.state["events"][0]["type"] == "flip"


async def test_the_computer_its_level_and_the_tally_come_back(server):
    table = server.table(rules=SPEED, level=9, auto=True)
    ada = await server.join(table, "Ada")
    await play_on(server, ada)
    await server.restart()
    [again] = await back_at(server, table, ada)
    assert (again.view, again.table) == (ada.view, ada.table | {"url": again.table["url"]})
    await again.say("rematch")
    await call_and_flip(server, again)
    await server.wait(5000)
    assert (again.table["game"], of_players(again, "level"), again.view["phase"]) == (2, [None, 9], "play")


async def test_a_code_a_choice_to_watch_and_a_tutorial_come_back(server):
    table, tutorial = server.table(opponent="friend"), server.table(tutorial=True)
    parent, learner = await server.join(table), await server.join(tutorial)
    await parent.say("stand")
    await learner.say("lesson", name="spit-slap")
    await server.restart()
    assert (await server.ask("GET", f"/api/codes/{parent.table['code']}"))[1]["id"] == table
    assert (await back_at(server, table, parent))[0].seats == []
    assert (await back_at(server, tutorial, learner))[0].view == learner.view


async def test_moves_are_written_at_least_every_200_ms(server):
    writer, batches = server.app.lobby.writer, []
    await writer.written()
    _, ada, ben = await server.friends()
    for player in (ada, ben):
        await player.move("spit")
        server.clock.advance(FLIP_COUNTDOWN_MS)
        batches.append(writer.is_idle)
        server.write_clock.advance(199)
        await server.settle()
        batches.append(writer.is_idle)
    assert batches == [False, True, False, True]


async def test_a_table_that_everyone_has_left_is_put_away_and_comes_back_until_it_lapses(server):
    table, ada, ben = await server.friends()
    await play_on(server, ada, ben, moves=5)
    for client in (ada, ben):
        await client.drop()
    await server.wait(server.limits.seat_kept_ms + SWEEP_MS)
    await server.wait(SWEEP_MS)
    assert server.app.lobby.tables == {}
    assert (await server.join(table)).seats == []
    assert (await back_at(server, table, ada))[0].view == ada.view
    await server.stop()
    server.clock.advance(server.limits.table_lasts_ms + 1)
    await server.start()
    await server.stored()
    assert await server.refusal("GET", f"/api/tables/{table}") == (404, "no_such_table")


async def test_a_server_that_has_lost_a_table_writes_nothing_and_sends_its_players_away(server):
    table, ada, ben = await server.friends(rules=SPEED)
    await call_and_flip(server, ada, ben)
    taken = await server.app.lobby.database.write(claim, table, server.clock.wall_ms())
    await ada.say("resign", seat=0)
    assert (ben.close_code, ben.table["result"], ben.view["winner"]) == (
        WSCloseCode.SERVICE_RESTART,
        None,
        None,
    )
    assert (await server.app.lobby.database.write(claim, table, server.clock.wall_ms()))[1:] == taken[1:]
    assert await server.refusal("GET", f"/t/{table}/record") == (404, "no_record")


async def test_two_servers_never_keep_one_player_each(start_server):
    here, there = await start_server(), await start_server()
    table, ada, ben = await here.friends()
    await call_and_flip(here, ada, ben)
    await ben.drop()
    [ben] = await back_at(there, table, ben)
    here.socket_clock.advance(OWNERSHIP_CHECK_MS)
    assert (await ada.closed()) == WSCloseCode.SERVICE_RESTART
    [ada] = await back_at(there, table, ada)
    assert of_players(ben, "present") == [True, True]


async def test_a_stale_table_in_memory_is_not_served_to_a_new_socket(start_server):
    here, there = await start_server(), await start_server()
    table = (await here.ask("POST", "/api/tables", json={"opponent": "here"}))[1]["id"]
    both = await there.join(table)
    await both.move("spit")
    await there.stored()
    assert (await back_at(here, table, both))[0].view["called"] == [True, False]


@pytest.mark.parametrize("busier", [0, 1])
async def test_a_game_that_would_outgrow_its_record_is_forfeited_by_whoever_moved_more(start_server, busier):
    server = await start_server(limits={"game_entries": 2})
    position = speed_position(["5S", "9D"], ["6C 7C KC", "TH JH 2H"])
    _, *players = await server.friends(position)
    await players[1 - busier].move(f"play 0 {1 - busier}")
    await players[busier].move(f"play 0 {busier}")
    assert players[0].table["result"] is None
    await players[busier].move(f"play 1 {busier}")
    await server.wait(ONE_HAND_GAP_MS)
    assert players[0].ending == {"winner": 1 - busier, "by": "forfeit"}


async def test_a_full_server_still_takes_games_up_again_but_not_without_end(start_server):
    roomy, server = await start_server(), await start_server(limits={"tables": 1})
    tables = [roomy.table() for _ in range(3)]
    await roomy.stored()
    assert await server.refusal("GET", f"/t/{tables[2]}/ws", headers={"Upgrade": "x"}) == (400, "bad_request")
    assert [(await server.join(table)).seats for table in tables[:2]] == [[0], [0]]
    with pytest.raises(WSServerHandshakeError, match="503"):
        await server.join(tables[2])


async def test_a_game_that_cannot_be_stored_takes_no_other_with_it(server, caplog):
    spoilt, sound = dataclasses.replace(finished(1), figures=None), finished(2)
    lobby = server.app.lobby
    for game in (spoilt, sound):
        lobby.writer.add(lobby.tables[server.table()].claim, game)
    await server.stored()
    found = [(await server.refusal("GET", f"/g/{game.id}/record"))[0] for game in (spoilt, sound)]
    assert found == [404, 200] and "A game could not be saved" in caplog.text
    caplog.clear()


async def test_a_table_that_cannot_be_written_takes_no_other_with_it_and_is_written_later(server, caplog):
    spoilt, cy, di = await server.friends(rules=SPEED)
    table, ada, ben = await server.friends(rules=SPEED)
    await play_on(server, ada, ben, moves=8)
    lobby = server.app.lobby
    lobby.tables[spoilt].handle(Request(0, protocol.Move(1, 0, "spit")))
    lobby.writer.add(lobby.tables[spoilt].claim, StateWrite(object(), None, None, None, None))
    lobby.tables[table].handle(Request(1, protocol.Resign(1)))
    await server.settle()
    assert ada.table["result"]["saved"] and "A table could not be saved" in caplog.text
    await play_on(server, cy, di, moves=4)
    await server.restart()
    assert [one.view for one in await back_at(server, table, ada)] == [ada.view]
    assert [one.view for one in await back_at(server, spoilt, cy)] == [cy.view]
    caplog.clear()


async def test_a_player_who_is_deleted_on_another_server_leaves_the_table_and_the_game_is_kept(start_server):
    here, there = await start_server(), await start_server()
    table = here.table(opponent="friend")
    ada, ben = [await here.join(table, name, player=key_of(name)) for name in ("Ada", "Ben")]
    await call_and_flip(here, ada, ben)
    await there.http.delete(f"{there.url}/api/me", headers={"Spit-Key": key_of("Ben")})
    await ben.say("resign", seat=1)
    _, record = await here.ask("GET", f"/t/{table}/record")
    assert (ada.table["result"]["saved"], ada.players("name")) == (True, ["Ada", None])
    assert [player["name"] for player in record["players"]] == ["Ada", ""]


async def test_a_table_that_is_put_away_frees_its_memory_without_a_collection(server):
    table, ada, ben = await server.friends(rules=SPEED)
    gone = weakref.ref(server.app.lobby.tables[table].table)
    gc.disable()
    try:
        await play_on(server, ada, ben)
        for client in (ada, ben):
            await client.drop()
        for _ in range(3):
            await server.wait(SWEEP_MS)
        assert gone() is None
    finally:
        gc.enable()

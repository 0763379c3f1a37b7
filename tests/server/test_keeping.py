"""A table outlives its server."""

import gc
import weakref

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError
from msgspec.structs import replace

from spit.match.match import FLIP_COUNTDOWN_MS, RESUME_COUNTDOWN_MS
from spit.server.lobby import OWNERSHIP_CHECK_MS, SWEEP_MS
from spit.server.table import table as table_module
from spit.storage.tables import claim
from tests.server.moments import call_and_flip, of_players, play_on
from tests.support.games import finished

SPEED = {"game": "speed"}


async def back_at(hall, table, *clients):
    return [await hall.join(table, token=client.token) for client in clients]


@pytest.mark.parametrize("game", ["spit", "speed"])
async def test_after_a_restart_a_game_goes_on_from_its_last_move(hall, game):
    table, ada, ben = await hall.friends(rules={"game": game})
    await ada.say("handicap", seat=1, head_start=2, gap_ms=300)
    await play_on(hall, ada, ben, moves=12)
    await hall.restart()
    assert (ada.close_code, ben.close_code) == (WSCloseCode.GOING_AWAY,) * 2
    ben_again, ada_again = await back_at(hall, table, ben, ada)
    assert (ada_again.seats, ada_again.view, ben_again.view) == ([0], ada.view, ben.view)
    assert ada_again.table == ada.table | {"url": ada_again.table["url"]}
    assert ada_again.state["countdown_ms"] == RESUME_COUNTDOWN_MS
    await play_on(hall, ada_again, ben_again)
    assert (await hall.ask("GET", f"/t/{table}/record"))[1]["result"]["by"] == "cards"


async def test_a_call_that_was_answered_still_brings_its_flip(hall):
    table, ada, ben = await hall.friends()
    await ada.move("spit")
    await ben.move("spit")
    await hall.restart()
    ada, ben = await back_at(hall, table, ada, ben)
    await hall.wait(RESUME_COUNTDOWN_MS)
    assert ada.state["events"][0]["type"] == "flip"


async def test_the_computer_its_level_and_the_tally_come_back(hall):
    table = hall.table(rules=SPEED, level=9, auto=True)
    ada = await hall.join(table, "Ada")
    await play_on(hall, ada)
    await hall.restart()
    [again] = await back_at(hall, table, ada)
    assert (again.view, again.table) == (ada.view, ada.table | {"url": again.table["url"]})
    await again.say("rematch")
    await call_and_flip(hall, again)
    await hall.wait(5000)
    assert (again.table["game"], of_players(again, "level"), again.view["phase"]) == (2, [None, 9], "play")


async def test_a_code_a_choice_to_watch_and_a_tutorial_come_back(hall):
    table, tutorial = hall.table(opponent="friend"), hall.table(tutorial=True)
    parent, learner = await hall.join(table), await hall.join(tutorial)
    await parent.say("stand")
    await learner.say("lesson", name="spit-slap")
    await hall.restart()
    assert (await hall.ask("GET", f"/api/codes/{parent.table['code']}"))[1]["id"] == table
    assert (await back_at(hall, table, parent))[0].seats == []
    assert (await back_at(hall, tutorial, learner))[0].view == learner.view


async def test_moves_are_written_at_least_every_200_ms(open_hall):
    hall = await open_hall(batch_ms=180)
    scribe, batches = hall.server.lobby.scribe, []
    await scribe.written()
    _, ada, ben = await hall.friends()
    for player in (ada, ben):
        await player.move("spit")
        hall.clock.advance(FLIP_COUNTDOWN_MS)
        batches.append(scribe.is_idle)
        hall.line_clock.advance(199)
        await scribe.written()
        batches.append(scribe.is_idle)
    assert batches == [False, True, False, True]
    hall.line_clock.set_speed(1)


async def test_a_table_that_everyone_has_left_is_put_away_and_comes_back_until_it_lapses(hall):
    table, ada, ben = await hall.friends()
    await play_on(hall, ada, ben, moves=5)
    for client in (ada, ben):
        await client.drop()
    await hall.wait(hall.limits.seat_kept_ms + SWEEP_MS)
    await hall.wait(SWEEP_MS)
    assert hall.server.lobby.tables == {}
    assert (await hall.join(table)).seats == []
    assert (await back_at(hall, table, ada))[0].view == ada.view
    await hall.stop()
    hall.clock.advance(hall.limits.table_kept_ms + 1)
    await hall.start()
    await hall.stored()
    assert await hall.refusal("GET", f"/api/tables/{table}") == (404, "no_such_table")


async def test_a_server_that_has_lost_a_table_writes_nothing_and_sends_its_players_away(hall):
    table, ada, ben = await hall.friends(rules=SPEED)
    await call_and_flip(hall, ada, ben)
    taken = await hall.server.lobby.vault.write(claim, table, hall.clock.wall_ms())
    await ada.say("resign", seat=0)
    assert (ben.close_code, ben.table["result"], ben.view["winner"]) == (
        WSCloseCode.SERVICE_RESTART,
        None,
        None,
    )
    assert (await hall.server.lobby.vault.write(claim, table, hall.clock.wall_ms()))[1:] == taken[1:]
    assert await hall.refusal("GET", f"/t/{table}/record") == (404, "no_record")


async def test_two_servers_never_keep_one_player_each(open_hall):
    here, there = await open_hall(), await open_hall()
    table, ada, ben = await here.friends()
    await call_and_flip(here, ada, ben)
    await ben.drop()
    [ben] = await back_at(there, table, ben)
    here.line_clock.advance(OWNERSHIP_CHECK_MS)
    assert (await ada.closed()) == WSCloseCode.SERVICE_RESTART
    [ada] = await back_at(there, table, ada)
    assert of_players(ben, "present") == [True, True]


async def test_a_stale_table_in_memory_is_not_served_to_a_new_socket(open_hall):
    here, there = await open_hall(), await open_hall()
    table = (await here.ask("POST", "/api/tables", json={"opponent": "here"}))[1]["id"]
    both = await there.join(table)
    await both.move("spit")
    assert (await back_at(here, table, both))[0].view["called"] == [True, False]


async def test_a_game_that_would_outgrow_its_record_is_forfeited(hall, monkeypatch):
    monkeypatch.setattr(table_module, "LONGEST_GAME_ENTRIES", 4)
    _, ada, ben = await hall.friends()
    await play_on(hall, ada, ben, moves=6)
    await hall.wait(SWEEP_MS)
    assert ada.table["result"]["by"] == "forfeit"


async def test_a_full_server_still_takes_games_up_again_but_not_without_end(open_hall):
    roomy, hall = await open_hall(), await open_hall(limits={"tables": 1})
    tables = [roomy.table() for _ in range(3)]
    await roomy.stored()
    assert await hall.refusal("GET", f"/t/{tables[2]}/ws", headers={"Upgrade": "x"}) == (400, "bad_request")
    assert [(await hall.join(table)).seats for table in tables[:2]] == [[0], [0]]
    with pytest.raises(WSServerHandshakeError, match="503"):
        await hall.join(tables[2])


async def test_a_game_that_cannot_be_reviewed_takes_no_other_with_it(hall, caplog):
    spoilt, sound = finished(1), finished(2)
    spoilt.record = replace(spoilt.record, shuffles=[])
    table, saved = hall.server.lobby.tables[hall.table()], []
    for game in (spoilt, sound):
        hall.server.lobby.scribe.add_game(table, game, lambda _, game=game: saved.append(game))
    await hall.stored()
    assert saved == [sound] and "A game could not be saved" in caplog.text
    caplog.clear()


async def test_a_table_that_cannot_be_written_takes_no_other_with_it(hall, caplog):
    spoilt, (table, ada, ben) = hall.server.lobby.tables[hall.table()], await hall.friends(rules=SPEED)
    await play_on(hall, ada, ben, moves=8)
    spoilt.offer = object()
    spoilt.ledger.note_state()
    hall.server.lobby.tables[table].concede(1)
    await hall.settle()
    assert ada.table["result"]["saved"] and "A table could not be saved" in caplog.text
    assert "A batch could not be written whole" in caplog.text
    spoilt.offer = None
    await hall.restart()
    assert (await hall.join(table, token=ada.token)).view == ada.view
    caplog.clear()


async def test_a_table_that_is_put_away_frees_its_memory_without_a_collection(hall):
    table, ada, ben = await hall.friends(rules=SPEED)
    gone = weakref.ref(hall.server.lobby.tables[table])
    gc.disable()
    try:
        await play_on(hall, ada, ben)
        for client in (ada, ben):
            await client.drop()
        for _ in range(3):
            await hall.wait(SWEEP_MS)
        assert gone() is None
    finally:
        gc.enable()

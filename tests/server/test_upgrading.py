"""Databases as each release stored them. tests/fixtures/README.md says what the files hold."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spit.match.match import RESUME_COUNTDOWN_MS
from spit.storage.database import locate
from tests.server.moments import play_on
from tests.support.formats import as_far_as
from tests.support.visitor import key_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def opened(start_server, folder, name, changes="", **settings):
    """`changes` is SQL for the copy, before the server sees it."""
    with closing(sqlite3.connect(shutil.copy(FIXTURES / f"{name}.db", folder / "spit.db"))) as database:
        database.executescript(changes)
    server = await start_server(database=locate(folder), **settings)
    return server, json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


async def check_answers(server, key, answers):
    for path, answer in answers.items():
        _, given = await server.ask("GET", path, headers={"Spit-Key": key})
        # Earlier releases began a player with no rating at level 3.
        if "/daily/" in path and answers["/api/me"]["speed"]["rating"] is None:
            answer["level"] = 1
        assert as_far_as(answer, given) == answer, path


async def test_the_database_of_version_1_opens_whole(start_server, tmp_path):
    server, old = await opened(start_server, tmp_path, "database-v1")
    await check_answers(server, key_of("Ada"), old["answers"])
    ada, ben = [await server.join(old["table"], token=token) for token in old["tokens"]]
    assert (as_far_as(old["view"], ada.view), ada.table["game"]) == (old["view"], 2)
    await play_on(server, ada, ben)
    assert ada.table["result"]["saved"]


async def check_table(server, old):
    """The sockets come back to what they were shown, and play the game out."""
    ada, *_ = sockets = [await server.join(old["id"], token=socket["token"]) for socket in old["sockets"]]
    given = [{"token": one.token, "seats": one.seats, "view": one.view} for one in sockets]
    assert as_far_as(old["sockets"], given) == old["sockets"]
    assert old["table"]["kept"].pop("by") == ada.table["owner"]
    assert as_far_as(old["table"], ada.table) == old["table"]
    await ada.say("standings")
    assert as_far_as(old["standings"], ada.last("standings")) == old["standings"]
    await play_on(server, *(one for one in sockets if one.seats))
    assert ada.table["result"]["saved"]
    return sockets


async def test_the_database_of_version_2_opens_whole(start_server, tmp_path):
    server, old = await opened(start_server, tmp_path, "database-v2", behind_proxy=True)
    adas_answers, cleos_answers = old["answers"].values()
    await check_answers(server, key_of("Ada"), adas_answers)
    # Cleo's answers were given to her approved device, which no longer opens her history.
    cleos_answers["/api/me"]["limited"] = False
    await check_answers(server, key_of("Cleo"), cleos_answers)
    for member in old["table"]["members"]:
        del member["trusted"]
    ada, *_ = sockets = await check_table(server, old)
    assert [one.table["authority"] for one in sockets] == ["owner", "none", "none"]
    assert ada.table["owner"] == ada.id


SECOND_TABLE = """
    CREATE TEMP TABLE copy AS SELECT * FROM tables WHERE name IS NOT NULL;
    UPDATE copy SET id = 'second', code = NULL;
    INSERT INTO tables SELECT * FROM copy;
    INSERT INTO members SELECT 'second', player, deleted FROM members WHERE table_id IN
        (SELECT id FROM tables WHERE name IS NOT NULL);"""
GAME_AT_A_LOST_TABLE = """
    INSERT INTO seats (game_id, seat, player, ended_ms, game, name, bot, won, cards_left)
    SELECT 'lost', 0, player, 0, 'spit', '', 0, 0, 0 FROM keys WHERE NOT is_full
    UNION SELECT 'lost', 1, 'outsider', 0, 'spit', '', 0, 1, 0;"""


@pytest.mark.parametrize("doubt", ["", SECOND_TABLE, GAME_AT_A_LOST_TABLE], ids=["none", "table", "game"])
async def test_a_key_that_was_approved_under_version_2_holds_at_one_table_or_none(
    start_server, tmp_path, doubt
):
    server, old = await opened(start_server, tmp_path, "database-v2", doubt, behind_proxy=True)
    _, key = old["answers"]
    cleo, token = old["table"]["members"][2]["id"], old["sockets"][2]["token"]
    for way_in in ({"player": key}, {"token": token}):
        device = await server.join(old["id"], **way_in)
        assert (cleo in device.table["yours"]) == (not doubt)
        await device.drop()
    assert (await server.ask("GET", "/api/me/games", headers={"Spit-Key": key}))[1]["games"] == []
    _, profile = await server.ask("GET", "/api/me", headers={"Spit-Key": key_of("Cleo")})
    assert len(profile["devices"]) == (0 if doubt else 1)
    assert (await server.join(old["id"], player=key_of("Cleo"))).id == cleo


@pytest.mark.parametrize("is_full", [False, True])
async def test_a_token_of_version_2_is_dropped_only_if_it_may_be_either_of_two_stand_ins(
    start_server, tmp_path, is_full
):
    second_key = f"""INSERT INTO keys (id, player, is_full) SELECT 'second', player, 0 FROM keys;
        UPDATE keys SET is_full = {is_full};"""
    server, old = await opened(start_server, tmp_path, "database-v2", second_key, behind_proxy=True)
    device = await server.join(old["id"], token=old["sockets"][2]["token"])
    assert (old["table"]["members"][2]["id"] in device.table["yours"]) == is_full


async def test_the_database_of_version_3_opens_whole(start_server, tmp_path):
    server, old = await opened(start_server, tmp_path, "database-v3", behind_proxy=True)
    for key, answers in old["answers"].items():
        await check_answers(server, key, answers)
    await check_table(server, old)


async def test_the_database_of_version_5_opens_whole(start_server, tmp_path):
    server, answers = await opened(start_server, tmp_path, "database-v5")
    await check_answers(server, key_of("Ada"), answers)


async def test_every_kind_of_table_of_version_1_comes_back_as_that_release_showed_it(start_server, tmp_path):
    server, tables = await opened(start_server, tmp_path, "database-v1-tables")
    # That release showed a lesson's computer at the level which Match me then began with.
    tables["a lesson"]["table"]["players"][1]["level"] = 1
    sockets = {}
    for name, old in tables.items():
        sockets[name] = [await server.join(old["id"], token=socket["token"]) for socket in old["sockets"]]
        given = [{"token": one.token, "seats": one.seats, "view": one.view} for one in sockets[name]]
        table = sockets[name][-1].table
        assert as_far_as(old["sockets"], given) == old["sockets"], name
        assert as_far_as(old["table"], table) == old["table"] | {
            "code": old["table"]["code"] or table["code"]
        }, name
    ada, _ = sockets["over, with one rematch asked for"]
    await ada.say("rematch")
    await server.wait(RESUME_COUNTDOWN_MS)
    assert (ada.table["game"], sockets["on one device, counting down"][0].table["phase"]) == (2, "playing")
    last_record = await server.ask("GET", f"/t/{tables['paused, with a tally and a handicap']['id']}/record")
    assert last_record[1]["result"] == {"winner": 0, "by": "resign"}
    friend = await server.join(tables["waiting for a friend, with a watcher"]["id"], "Di")
    assert friend.players("head_start") == [0, 4]


async def test_a_player_at_a_table_of_version_1_is_known_by_their_key_and_can_be_deleted(
    start_server, tmp_path
):
    server, tables = await opened(start_server, tmp_path, "database-v1-tables")
    await server.http.delete(f"{server.url}/api/me", headers={"Spit-Key": key_of("Ben")})
    ada = await server.join(tables["paused, with a tally and a handicap"]["id"], player=key_of("Ada"))
    assert (ada.seats, ada.players("name"), ada.players("wins")) == ([0], ["Ada", ""], [2, 1])

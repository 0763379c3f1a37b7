"""Records, replays, challenges and a player's own data, over HTTP."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from spit.records.reader import LARGEST_RECORD_BYTES, read_record
from spit.server.replay_builder import LARGEST_SHORT_RECORD_BYTES
from spit.storage.database import file_of
from tests.server.moments import call_and_flip, of_players, play_on
from tests.support.games import finished, store
from tests.support.visitor import key_of

SPEED = {"game": "speed"}
RECORD = (Path(__file__).parents[1] / "fixtures/record-v1-spit.json").read_bytes()


def as_player(name):
    return {"headers": {"Spit-Key": key_of(name)}}


async def own(server, name, path=""):
    return (await server.ask("GET", f"/api/me{path}", **as_player(name)))[1]


async def sit(server, table, name):
    return await server.join(table, name, player=key_of(name))


async def test_a_record_can_be_had_after_its_game_and_never_before(server):
    table, ada, ben = await server.friends(rules=SPEED)
    await play_on(server, ada, ben, moves=5)
    assert await server.refusal("GET", f"/t/{table}/record") == (404, "no_record")
    await play_on(server, ada, ben)
    result = ada.table["result"]
    for client in (ada, ben):
        await client.say("rematch")
    await play_on(server, ada, ben, moves=5)
    _, record = await server.ask("GET", f"/t/{table}/record")
    assert await server.ask("GET", f"/g/{result['game']}/record") == (200, record)
    checked = read_record(json.dumps(record).encode())
    assert (checked.result.winner, [player.name for player in checked.players]) == (
        result["winner"],
        ["Ada", "Ben"],
    )
    _, replay = await server.ask("GET", f"/api/games/{result['game']}")
    assert (replay["id"], replay["frames"][-1][-1], replay["challenge"]) == (
        result["game"],
        result["winner"],
        None,
    )


@pytest.mark.parametrize("text", ["0" * 24, "%00", "a'b", "é"])
async def test_what_is_not_there_is_not_found(server, text):
    assert await server.refusal("GET", f"/api/games/{text}") == (404, "no_such_game")
    assert await server.refusal("GET", f"/api/challenges/{text}") == (404, "no_such_challenge")
    assert await server.refusal("GET", f"/t/{text}/record") == (404, "no_such_table")
    assert await server.refusal("POST", "/api/tables", json={"challenge": f"\0{text}"}) == (
        404,
        "no_such_challenge",
    )
    for page in "gc":
        async with server.http.get(f"{server.url}/{page}/{text}") as answer:
            assert (answer.status, answer.content_type) == (404, "text/html")


@pytest.mark.parametrize("padding", [0, LARGEST_SHORT_RECORD_BYTES])
async def test_a_file_is_replayed_or_refused_with_the_cause_and_the_place(server, padding):
    async def upload(data):
        return await server.ask("POST", "/api/replay", data=data + b" " * padding)

    status, replay = await upload(RECORD)
    assert (status, replay["id"], replay["review"]["moves"]) == (200, None, 141)
    record = json.loads(RECORD)
    record["entries"][5][2] = "slap 0"
    status, error = await upload(json.dumps(record).encode())
    assert (status, error["code"], error["place"]) == (400, "record_illegal_move", "entries[5]")


async def test_a_file_that_is_too_large_is_refused(server):
    data = io.BytesIO(b" " * (LARGEST_RECORD_BYTES + 1))
    assert await server.refusal("POST", "/api/replay", data=data) == (413, "record_too_large")


async def test_a_game_between_friends_is_in_both_histories_and_moves_both_ratings(server):
    table = server.table(opponent="friend", rules=SPEED)
    ada, ben = await sit(server, table, "Ada"), await sit(server, table, "Ben")
    await play_on(server, ada, ben)
    result = ada.table["result"]
    for seat, (name, rival) in enumerate([("Ada", "Ben"), ("Ben", "Ada")]):
        won, profile, [game] = (
            result["winner"] == seat,
            await own(server, name),
            (await own(server, name, "/games"))["games"],
        )
        assert (game["id"], game["won"], game["opponent"]["name"]) == (result["game"], won, rival)
        assert profile["rivals"] == [
            {"name": rival, "computer": False, "wins": int(won), "losses": int(not won)}
        ]
        assert result["ratings"][seat] == {"before": None, "after": profile["speed"]["rating"]}
        assert (profile["name"], profile["spit"]["games"], len(profile["weeks"])) == (name, 0, 1)
    assert key_of("Ada") not in json.dumps(ben.heard)


async def test_a_result_tells_each_player_their_own_new_bests_and_nobody_elses(server):
    slow = finished(1, ("Ada", "Cy"), levels=(1, 1), day=-1)
    store(server.app.lobby.database._database, slow)
    table = server.table(opponent="friend", rules=SPEED)
    ada, ben, cy = [await sit(server, table, name) for name in ("Ada", "Ben", "Cy")]
    await play_on(server, ada, ben)
    [gains], [game, _] = ada.table["gains"], (await own(server, "Ada", "/games"))["games"]
    best = (await own(server, "Ada"))["speed"]["bests"]["reaction_ms"]["value"]
    before = slow.figures.players[0].reaction_ms
    assert {"name": "reaction_ms", "value": best, "before": before} in gains["bests"]
    assert ben.table["gains"] == [{"seat": 1, "bests": [], "tick": None, "beaten": []}]
    assert (cy.table["gains"], cy.table["result"]["duration_ms"]) == ([], game["duration_ms"])
    await ada.say("rematch")
    await ben.say("rematch")
    assert ada.table["gains"] == []


@pytest.mark.parametrize("body", [{"rules": SPEED}, {"daily": "2026-12-23"}])
async def test_a_tick_is_news_once_and_the_result_names_the_level_that_comes_next(server, body):
    ada = await sit(server, server.table(seed=3, **body), "Ada")
    await play_on(server, ada)
    assert (ada.table["gains"][0]["tick"], ada.table["result"]["step"]) == (1, 1)
    assert ada.table["next_level"] == (await own(server, "Ada"))["speed"]["rating"] >= 2
    ada = await sit(server, server.table(seed=3, rules=SPEED, level=1), "Ada")
    await play_on(server, ada)
    assert [(one["tick"], one["beaten"]) for one in ada.table["gains"]] == [(None, [1])]


async def test_match_me_moves_between_games_never_within_one_and_is_remembered(server):
    ada = await sit(server, server.table(rules=SPEED), "Ada")
    await play_on(server, ada)
    assert {table["players"][1]["level"] for table in ada.all("table")} == {1}
    assert ada.table["result"]["ratings"] == [{"before": None, "after": 9.7}, None]
    await ada.say("rematch")
    assert (of_players(ada, "level"), of_players(ada, "matches_you")) == ([None, 9.7], [False, True])
    await server.restart()
    levels = [
        of_players(await sit(server, server.table(**body), name), "level")[1]
        for name, body in [
            ("Ada", {"rules": SPEED}),
            ("Ben", {"rules": SPEED}),
            ("Ada", {}),
            ("Ada", {"level": 1}),
        ]
    ]
    assert levels == [9.7, 1, 1, 1]


async def test_a_game_counts_for_whoever_began_it(server):
    ada = await sit(server, server.table(rules=SPEED), "Ada")
    await play_on(server, ada, moves=3)
    await ada.say("rename", seat=0, name="Ben", player=key_of("Ben"))
    await play_on(server, ada)
    await ada.say("rematch")
    assert of_players(ada, "name")[0] == "Ben"
    assert [(await own(server, name))["speed"]["games"] for name in ("Ada", "Ben")] == [1, 0]


async def test_someone_who_plays_against_themselves_keeps_the_game_once_and_unrated(server):
    table = server.table(opponent="friend", rules=SPEED)
    await play_on(server, await sit(server, table, "Ada"), await sit(server, table, "Ada"))
    standing = (await own(server, "Ada"))["speed"]
    assert (standing["games"], standing["rating"]) == (1, None)


@pytest.mark.parametrize("deck", [{}, {"jokers": True}, {"ranks": 10}])
async def test_a_challenge_has_the_same_cards_and_computer_and_sets_no_best(server, deck):
    async def opening_of(client):
        await server.wait(5000)
        await call_and_flip(server, client)
        await server.wait(9000)
        return client.view

    ada = await sit(server, server.table(rules={**SPEED, "head_start": 0, **deck}, level=5), "Ada")
    opening = await opening_of(ada)
    await play_on(server, ada)
    challenge = ada.table["result"]["challenge"]
    assert await server.refusal("POST", "/api/tables", json={"challenge": challenge, "level": 1}) == (
        400,
        "bad_option",
    )
    ben = await sit(
        server, (await server.ask("POST", "/api/tables", json={"challenge": challenge}))[1]["id"], "Ben"
    )
    assert await ben.say("handicap", seat=0, head_start=5) == "not_now"
    assert await opening_of(ben) == opening
    await play_on(server, ben)
    _, both = await server.ask("GET", f"/api/challenges/{challenge}")
    assert (both["level"], [attempt["name"] for attempt in both["attempts"]]) == (5, ["Ada", "Ben"])
    standing = (await own(server, "Ben"))["speed"]
    assert (standing["games"], standing["rating"], set(standing["bests"].values())) == (1, None, {None})
    assert (await own(server, "Ben", "/games"))["games"][0]["known_deal"]


async def test_a_history_comes_in_pages_and_the_export_has_every_game(server):
    games = [finished(number) for number in range(45)]
    store(server.app.lobby.database._database, *games, finished(99, ("Ben", None)))
    pages = [await own(server, "Ada", "/games")]
    while pages[-1]["next"]:
        pages.append(await own(server, "Ada", f"/games?before={pages[-1]['next']}"))
    assert [game["id"] for page in pages for game in page["games"]] == [game.id for game in reversed(games)]
    assert await server.refusal("GET", "/api/me/games?before=x", **as_player("Ada")) == (400, "bad_request")
    async with server.http.get(f"{server.url}/api/me/export", **as_player("Ada")) as answer:
        archive = zipfile.ZipFile(io.BytesIO(await answer.read()))
    assert [read_record(archive.read(name)) for name in archive.namelist()] == [
        game.record for game in games[::-1]
    ]


async def test_deleting_a_player_takes_their_games_and_their_name_with_them(server):
    table = server.table(rules=SPEED)
    ada = await server.join(table, "Adalberta", player=key_of("Ada"))
    await play_on(server, ada)
    async with server.http.delete(f"{server.url}/api/me", **as_player("Ada")) as answer:
        assert answer.status == 204
    if file := file_of(server.settings.database):
        assert [path.name for path in file.parent.iterdir() if b"Adalberta" in path.read_bytes()] == []
    assert (await own(server, "Ada", "/games"))["games"] == []
    assert await server.refusal("GET", f"/api/games/{ada.table['result']['game']}") == (404, "no_such_game")
    assert of_players(await server.join(table), "name") == ["", ""]


async def test_deleting_oneself_is_no_way_out_of_a_game(server):
    table = server.table(opponent="friend", rules=SPEED)
    ada, ben = await sit(server, table, "Ada"), await sit(server, table, "Ben")
    await play_on(server, ada, ben, moves=6)
    await server.http.delete(f"{server.url}/api/me", **as_player("Ben"))
    ada, ben = [await server.join(table, "Ben", token=one.token, player=key_of("Ben")) for one in (ada, ben)]
    await ben.say("resign", seat=1)
    assert (await own(server, "Ada"))["rivals"] == [{"name": "", "computer": False, "wins": 1, "losses": 0}]
    assert (await own(server, "Ben"))["speed"]["games"] == 0


async def test_a_key_that_comes_only_in_mid_game_does_not_keep_that_game(server):
    ada = await server.join(server.table(rules=SPEED))
    await play_on(server, ada, moves=3)
    await ada.say("rename", seat=0, name="Ada", player=key_of("Ada"))
    await play_on(server, ada)
    assert (await own(server, "Ada"))["speed"]["games"] == 0


async def test_a_key_is_checked_and_is_passed_on_after_the_hash_sign(server):
    assert await server.refusal("GET", "/api/me") == (401, "bad_key")
    assert await (await server.connect(server.table())).say("join", player="short") == "bad_key"
    _, passed = await server.ask("POST", "/api/me/pass", **as_player("Ada"))
    assert passed["url"] == f"{server.url}/players#{key_of('Ada')}"


async def test_a_player_who_is_passed_on_or_renamed_has_that_name_on_the_server(server):
    assert not (await own(server, "Ada"))["known"]
    await server.ask("POST", "/api/me/pass", json={"name": "Ada"}, **as_player("Ada"))
    assert [(await own(server, "Ada"))[field] for field in ("known", "name")] == [True, "Ada"]
    async with server.http.patch(f"{server.url}/api/me", json={"name": "Adél"}, **as_player("Ada")) as answer:
        assert answer.status == 204
    for body, code in [({}, "bad_request"), ({"name": 7}, "bad_request"), ({"name": "\0"}, "bad_name")]:
        assert await server.refusal("PATCH", "/api/me", json=body, **as_player("Ada")) == (400, code)
    assert (await own(server, "Ada"))["name"] == "Adél"

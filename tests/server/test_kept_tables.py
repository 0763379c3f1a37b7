"""What a family's table needs of the server and the database. tests/table has the table's own rules."""

import asyncio

import pytest

from spit.hosting.settings import DAY_MS
from spit.protocol import CLOSE_FOR_GOOD
from tests.server.moments import call_and_flip
from tests.support.visitor import key_of

FAR_AWAY = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
async def server(start_server):
    """Behind a proxy, nobody is taken for someone at the server's own computer."""
    return await start_server(behind_proxy=True, limits={"kept_per_address": 1})


def using(key):
    return {"headers": {"Spit-Key": key}}


async def family(server, **join):
    """A table that Ada has kept, at which she has beaten Ben."""
    table = server.table(opponent="friend", rules={"game": "speed"})
    ada, ben = [await server.join(table, name, player=key_of(name), **join) for name in ("Ada", "Ben")]
    await call_and_flip(server, ada, ben)
    await ben.say("resign", seat=1)
    return table, ada, ben, await ada.say("keep", name="Ours 😀")


async def kept_by(server, key):
    return (await server.ask("GET", "/api/me/tables", **using(key)))[1]["tables"]


async def test_a_kept_table_is_listed_for_its_members_and_lasts_400_days(server):
    table, *_ = await family(server)
    for lists_it in (True, False):
        await server.stop()
        server.clock.advance(server.limits.kept_table_lasts_ms - DAY_MS if lists_it else DAY_MS + 1)
        await server.start()
        await server.stored()
        assert await kept_by(server, key_of("Ben")) == [{"id": table, "name": "Ours 😀"}] * lists_it


async def test_one_address_keeps_only_so_many_tables_even_across_a_restart(server):
    await family(server)
    await server.restart()
    assert (await family(server))[3] == "too_many_kept"
    assert (await family(server, headers=FAR_AWAY))[3] is None


async def test_tables_that_are_kept_at_once_on_two_servers_stay_within_the_limit(start_server):
    servers = [await start_server(behind_proxy=True, limits={"kept_per_address": 3}) for _ in range(2)]
    owners = [await one.join(one.table(opponent="friend"), player=key_of("Ada")) for one in servers * 5]
    await asyncio.gather(*(one.socket.send_json({"type": "keep", "name": "Ours"}) for one in owners))
    for owner in owners:
        await owner.sync()
    assert sum(bool(one.table["kept"]) for one in owners) == 3
    assert [error["code"] for one in owners for error in one.all("error")] == ["too_many_kept"] * 7


async def test_a_new_link_reaches_the_members_and_the_old_link_and_code_lead_nowhere(server):
    table, ada, ben, _ = await family(server)
    await ada.say("relink")
    moved = ben.last("moved")
    assert (moved["url"], ben.close_code) == (f"{server.url}/t/{moved['id']}", CLOSE_FOR_GOOD)
    assert await server.refusal("GET", f"/api/tables/{table}") == (404, "no_such_table")
    assert await server.refusal("GET", f"/api/codes/{ben.table['code']}") == (404, "no_such_code")
    again = await server.join(moved["id"], token=ben.token)
    assert (again.seats, again.view, again.players("wins")) == ([1], ben.view, [1, 0])


async def test_deleting_a_table_leaves_its_games_to_their_players(server):
    table, ada, ben, _ = await family(server)
    await ada.say("delete")
    assert (ben.last("error")["code"], ben.close_code) == ("no_such_table", CLOSE_FOR_GOOD)
    assert await server.refusal("GET", f"/api/tables/{table}") == (404, "no_such_table")
    assert (await server.ask("GET", "/api/me", **using(key_of("Ben"))))[1]["speed"]["games"] == 1


async def let_in_for_ben(server, table, ada, ben):
    """A phone that Ada has said yes to, and its key."""
    await ben.drop()
    phone = await server.join(table, "Otter", player=key_of("Otter"), headers=FAR_AWAY)
    await phone.say("ask", member=ben.id)
    await ada.say("approve", ask=ada.table["asks"][0]["id"])
    await server.stored()
    return phone, phone.last("approved")["player"]


async def profile_of(server, key):
    return (await server.ask("GET", "/api/me", **using(key)))[1]


async def status_of(server, method, path, key, **arguments):
    async with server.http.request(method, server.url + path, **using(key), **arguments) as answer:
        return answer.status


async def test_an_owners_yes_opens_that_table_on_any_server_and_nothing_else_of_the_member(start_server):
    server, other = await start_server(), await start_server()
    table, ada, ben, _ = await family(server, headers=FAR_AWAY)
    elsewhere, *_ = await family(server, headers=FAR_AWAY)
    _, key = await let_in_for_ben(server, table, ada, ben)
    again = await other.join(table, player=key, headers=FAR_AWAY)
    assert (again.id, again.seats, again.table["kept"]) == (ben.id, [1], ada.table["kept"])
    assert [one["id"] for one in await kept_by(other, key)] == [table]
    assert (await server.join(elsewhere, player=key, headers=FAR_AWAY)).seats == []
    assert (await other.ask("GET", "/api/me/games", **using(key)))[1]["games"] == []
    assert await status_of(other, "POST", "/api/me/pass", key) == 403
    assert await status_of(other, "PATCH", "/api/me", key, json={"name": "Mud"}) == 204
    assert await status_of(other, "DELETE", "/api/me", key) == 204
    profile = await profile_of(other, key_of("Ben"))
    assert (profile["name"], profile["speed"]["games"], profile["devices"]) == ("Ben", 2, [])


async def test_a_game_on_a_device_that_was_let_in_is_not_in_the_members_history(server):
    table, ada, ben, _ = await family(server)
    phone, key = await let_in_for_ben(server, table, ada, ben)
    for one in (ada, phone):
        await one.say("rematch")
    await call_and_flip(server, ada, phone)
    await phone.say("resign", seat=1)
    await server.stored()
    games = [(await profile_of(server, one))["speed"]["games"] for one in (key_of("Ada"), key_of("Ben"), key)]
    assert (ada.players("wins"), games) == ([2, 0], [2, 1, 1])


async def test_a_yes_at_the_servers_own_computer_gives_the_whole_player(start_server):
    server, other = await start_server(), await start_server()
    _, key = await let_in_for_ben(server, *(await family(server))[:3])
    profile = await profile_of(other, key)
    assert (profile["name"], profile["speed"]["games"], profile["limited"]) == ("Ben", 1, False)
    assert await status_of(other, "POST", "/api/me/pass", key) == 200


@pytest.mark.parametrize("is_whole", [False, True])
@pytest.mark.parametrize("is_on_another_server", [False, True])
async def test_a_player_sees_a_device_that_was_let_in_and_shuts_it_out(
    start_server, is_whole, is_on_another_server
):
    server = await start_server()
    asked = await start_server() if is_on_another_server else server
    table, ada, ben, _ = await family(server, headers=None if is_whole else FAR_AWAY)
    phone, key = await let_in_for_ben(server, table, ada, ben)
    (device,) = (await profile_of(asked, key_of("Ben")))["devices"]
    assert (device["whole"], device["table"]) == (is_whole, None if is_whole else "Ours 😀")
    path = f"/api/me/devices/{device['id']}"
    assert await asked.refusal("DELETE", path, **using(key_of("Ada"))) == (404, "no_such_device")
    assert await status_of(asked, "DELETE", path, key_of("Ben")) == 204
    await ada.say("keep", name="Ours again")
    await server.stored()
    await phone.closed()
    assert (phone.last("error")["code"], phone.close_code) == ("removed", CLOSE_FOR_GOOD)
    await server.restart()
    again = await server.join(table, token=phone.token, player=key, headers=FAR_AWAY)
    assert ben.id not in again.table["yours"]
    assert (await profile_of(server, key))["speed"]["games"] == 0
    assert (await profile_of(server, key_of("Ben")))["devices"] == []
    assert (await server.join(table, player=key_of("Ben"))).id == ben.id


async def test_a_malformed_key_makes_no_table(server):
    assert await server.refusal("POST", "/api/tables", json={}, **using("a.b")) == (401, "bad_key")

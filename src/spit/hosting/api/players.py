"""A player's own data. Every route here takes their private key."""

from spit.archive import daily, players, tables
from spit.hosting.api.calls import NO_CONTENT, Answer, Call, Routes, json_answer
from spit.hosting.api.player_file import recount_if_needed
from spit.protocol import Problem
from spit.protocol.parsing import parse_day, parse_key, parse_naming

routes = Routes()


@routes.add("GET", "/api/me")
async def profile(call: Call) -> Answer:
    player_id = await call.player_id()
    await recount_if_needed(call, player_id)
    return json_answer(await call.lobby.database.read(players.profile, player_id, parse_key(call.key)))


@routes.add("PATCH", "/api/me")
async def rename(call: Call) -> Answer:
    player_id, naming = await call.player_id(), parse_naming(await call.body())
    if naming.name is None:
        raise Problem("bad_request", "the body must have a name")
    await call.lobby.database.write(players.rename, player_id, naming.name, naming.face)
    return NO_CONTENT


@routes.add("GET", "/api/me/games")
async def history(call: Call) -> Answer:
    player_id = await call.player_id()
    return json_answer(await call.lobby.database.read(players.history, player_id, call.query.get("before")))


@routes.add("GET", "/api/me/tables")
async def kept_tables(call: Call) -> Answer:
    return json_answer(await call.lobby.database.read(tables.kept_tables, await call.player_id()))


@routes.add("GET", "/api/me/daily/{day}")
async def days_deal(call: Call) -> Answer:
    player_id, day = await call.player_id(), parse_day(call.blanks["day"])
    return json_answer(await call.lobby.database.read(daily.daily, player_id, day))


@routes.add("DELETE", "/api/me/devices/{id}")
async def shut_out(call: Call) -> Answer:
    await call.lobby.shut_out(await call.player_id(), call.id)
    return NO_CONTENT


@routes.add("DELETE", "/api/me")
async def delete(call: Call) -> Answer:
    await call.lobby.delete_player(await call.player_id())
    # No game can be written during a purge, so one address must not keep the database at it.
    call.charge(round(await call.lobby.database.purge()))
    return NO_CONTENT

"""Making a table, and finding one by its id."""

from spit import protocol
from spit.archive.games import find_challenge
from spit.hosting.api.calls import Answer, Call, Routes, json_answer
from spit.hosting.lobby import NO_SUCH_TABLE
from spit.protocol import Problem
from spit.protocol.parsing import parse_key, parse_new_table
from spit.table.configs import config_for, config_to_repeat

routes = Routes()


@routes.add("POST", "/api/tables")
async def new_table(call: Call) -> Answer:
    lobby, body = call.lobby, parse_new_table(await call.body())
    maker = parse_key(call.key) if call.key else None
    if body.challenge is None:
        config = config_for(body, lobby.clock.wall_ms())
    else:
        game = await call.unpack(find_challenge, body.challenge)
        config = config_to_repeat(game.id, game.record, game.bot_seed or 0, game.bot_version)
    lobby.check_room(call.share)
    call.share.require_room()
    call.allow_table()
    table = lobby.open_table(config, call.share, maker=maker)
    await lobby.writer.written()
    return json_answer(protocol.TableLink(table.id, call.link(table.id)), 201)


@routes.add("GET", "/api/tables/{id}")
async def table_by_id(call: Call) -> Answer:
    if not await call.lobby.has_table(call.id):
        raise Problem("no_such_table", NO_SUCH_TABLE)
    return json_answer(protocol.TableLink(call.id, call.link(call.id)))

"""Finished games: their records, their replays, and challenges."""

from functools import partial

from spit.archive import games
from spit.archive.replay import replay_as_json
from spit.hosting.api.calls import Answer, Call, Routes, json_answer
from spit.hosting.api.player_file import record_too_large
from spit.hosting.lobby import NO_SUCH_TABLE
from spit.protocol import Problem
from spit.records.reader import LARGEST_RECORD_BYTES
from spit.storage.games import has_game
from spit.storage.tables import last_game_of

routes = Routes()


@routes.add("GET", "/t/{id}/record")
async def last_record(call: Call) -> Answer:
    lobby = call.lobby
    if not await lobby.has_table(call.id):
        raise Problem("no_such_table", NO_SUCH_TABLE)
    game_id = await lobby.database.read(last_game_of, call.id) or ""
    table = lobby.tables.get(call.id)
    if table and table.table.has_unsaved_result:
        raise Problem("no_storage", "the last game is not saved yet; try again soon")
    if await lobby.database.read(has_game, game_id):
        return await _download(call, game_id)
    raise Problem("no_record", "this table has no record of a finished game")


@routes.add("GET", "/g/{id}/record")
async def record(call: Call) -> Answer:
    return await _download(call, call.id)


@routes.add("GET", "/api/games/{id}")
async def replay(call: Call) -> Answer:
    game = await call.unpack(games.replay_source, call.id)
    job = partial(replay_as_json, game_id=game.game_id, challenge=game.challenge)
    return Answer(await call.work_on(game.record, job, is_stored=True), is_large=True)


@routes.add("POST", "/api/replay")
async def replay_of_a_file(call: Call) -> Answer:
    async with call.upload(LARGEST_RECORD_BYTES, record_too_large()) as data:
        return Answer(await call.work_on(data, replay_as_json), is_large=True)


@routes.add("GET", "/api/challenges/{id}")
async def challenge(call: Call) -> Answer:
    return json_answer(await call.lobby.database.read(games.challenge, call.id))


async def _download(call: Call, game_id: str) -> Answer:
    file = await call.unpack(games.record_file, game_id)
    return Answer(file.content, file_name=file.name)

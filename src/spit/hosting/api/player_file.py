"""Saving a player's file, and opening one."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from time import perf_counter

from spit.archive import recount
from spit.archive.bringing import bring_in, day_of, take_owner
from spit.archive.export import Export, owner_of
from spit.archive.replay import figures_if_sound, noted_game
from spit.coach.outline import outline_in
from spit.hosting.api.calls import NO_CONTENT, Answer, Call, Routes, json_answer
from spit.hosting.share import PLAYER_BYTES, ROW_BYTES, game_bytes
from spit.protocol import Problem
from spit.protocol.parsing import parse_opened_file
from spit.records.reader import LARGEST_RECORD_BYTES
from spit.records.record import write_record

# A pause between the parts of an export leaves the interpreter to the tables for most of the time.
_EXPORT_PAUSE_S = 0.02

routes = Routes()


@routes.add("GET", "/api/me/export")
async def export(call: Call) -> Answer:
    player_id = await call.player_id()
    # This finds the games that 1.1 failed to rate, so that the file does not carry that level on.
    with suppress(Problem):
        await _add_old_merits(call, player_id, only_unrated=True)
    await recount_if_needed(call, player_id)
    file = await call.unpack(Export, player_id)
    # The first part is read before the answer begins, so that a failing database gets a proper error.
    first = await call.unpack(file.next_part)

    async def parts() -> AsyncIterator[bytes]:
        yield first
        while not file.is_complete:
            await asyncio.sleep(_EXPORT_PAUSE_S)
            yield await call.unpack(file.next_part)

    name = "-".join(re.findall(r"\w+", file.owner.name)) or "player"
    return Answer(parts(), content_type="application/zip", file_name=f"spit-{name}.zip")


@routes.add("POST", "/api/me/games")
async def bring_a_game_in(call: Call) -> Answer:
    player_id, lobby = await call.player_id(), call.lobby
    async with call.upload(LARGEST_RECORD_BYTES, record_too_large()) as data:
        # Each KiB counts as a request, since it takes about as long.
        call.charge(len(data) >> 10)
        call.share.require_room()
        record, figures, note = await call.work_on(data, partial(noted_game, query=dict(call.query)))
        now_ms = lobby.clock.wall_ms()
        outline = await call.work_on(data, outline_in) if day_of(record, note, now_ms) else None
        await _add_old_merits(call, player_id)
        size = game_bytes(record) + ROW_BYTES * len(note.rival.fingerprints if note.rival else ())
        async with call.share.turn():
            call.share.take(size)
            brought = await lobby.database.write(bring_in, player_id, record, figures, note, outline, now_ms)
            call.share.spend(0 if brought.added else -size)
        return json_answer(brought)


@routes.add("GET", "/api/me/owner")
async def owner(call: Call) -> Answer:
    return json_answer(await call.lobby.database.read(owner_of, await call.player_id()))


@routes.add("POST", "/api/me/owner")
async def take_the_files_owner(call: Call) -> Answer:
    player_id, lobby = await call.player_id(), call.lobby
    async with call.upload(LARGEST_RECORD_BYTES, record_too_large()) as data:
        call.charge(len(data) >> 10)
        file = parse_opened_file(data)
        await recount_if_needed(call, player_id)
        async with call.share.turn():
            call.share.take(PLAYER_BYTES)
            days = await lobby.database.write(take_owner, player_id, file, lobby.clock.wall_ms())
            call.share.spend(ROW_BYTES * days)
    return NO_CONTENT


async def recount_if_needed(call: Call, player_id: str) -> None:
    """Whoever asks for the figures has this done, so it is done once for a file, however that ends."""
    database = call.lobby.database
    if await database.read(recount.is_needed, player_id):
        # A database that is full must still let its players be saved.
        with suppress(Problem):
            await _add_old_merits(call, player_id)
            async with call.share.turn():
                # Of those who ask at once, only the first still finds it needed.
                if await database.read(recount.is_needed, player_id):
                    began_s = perf_counter()
                    counted = await database.read(recount.count_again, player_id)
                    await database.write(recount.take_recount, player_id, counted)
                    call.charge(round((perf_counter() - began_s) * 1000))


def record_too_large() -> Problem:
    return Problem("record_too_large", f"a record has at most {LARGEST_RECORD_BYTES >> 20} MiB")


async def _add_old_merits(call: Call, player_id: str, *, only_unrated: bool = False) -> None:
    """It takes a replay of each game, which would make a large host's upgrade last for many minutes."""
    database = call.lobby.database
    while rows := await call.unpack(recount.without_merit, player_id, only_unrated):
        found = [
            (row, await call.work_on(write_record(row.record), figures_if_sound, is_stored=True))
            for row in rows
        ]
        await database.write(recount.add_merits, player_id, found)

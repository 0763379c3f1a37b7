"""What one address can take from the rest: `python -m benchmarks.crowding [disk|time]`."""

import asyncio
import random
import secrets
import sqlite3
import sys
from collections import Counter
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import msgspec

from spit.match.match import FLIP_COUNTDOWN_MS, RESUME_COUNTDOWN_MS
from spit.records.record import Player, Result, fields_of
from spit.server.settings import Limits
from spit.storage.database import locate
from spit.storage.opening import open_database
from tests.support.command import address_of, spit
from tests.support.games import drawn_out, finished, store
from tests.support.live_server import LiveServer
from tests.support.visitor import key_of

ROOM_BYTES = 2**19
FLOOD_S = 10
WIDE_NAME = "😀" * 32


def stranger():
    return {"Spit-Key": secrets.token_urlsafe(24)}


def bringing(breaks=0, fingerprints=0):
    """Games that are given up at once, each under a fresh key, with breaks at times that don't compress."""
    record = finished(1).record

    async def bring(server):
        times = sorted(random.randrange(10**12) for _ in range(2 * breaks + 1))
        entries = [(at_ms, None, ("pause", "resume")[index % 2]) for index, at_ms in enumerate(times[:-1])]
        rival = {"name": WIDE_NAME, "fingerprints": [secrets.token_hex(12) for _ in range(fingerprints)]}
        game = fields_of(record) | {
            "players": [Player(WIDE_NAME)] * 2,
            "shuffles": record.shuffles[:1],
            "entries": [*entries, (times[-1], 0, "resign")],
            "result": Result(1, "resign"),
            "note": {"version": 1, "seat": 0, "rival": rival},
        }
        return await post(server, "/api/me/games", game)

    return bring


async def post(server, path, body):
    async with server.http.post(server.url + path, data=msgspec.json.encode(body), headers=stranger()) as got:
        return None if got.ok else (await got.json())["code"]


async def days(server):
    owner = {"name": "x", "days": [date(2026, 1, 1) + timedelta(number) for number in range(300)]}
    return await post(server, "/api/me/owner", {"owner": owner})


def at_a_table(act):
    async def sit(server):
        status, link = await server.ask("POST", "/api/tables", json={"opponent": "here"})
        if status != 201:
            return link["code"]
        device = await server.join(link["id"], WIDE_NAME, player=stranger()["Spit-Key"])
        await act(server, device)
        await device.drop()
        server.clients.clear()
        return None

    return sit


async def members(server, device):
    for _ in range(20):
        await device.say("bring", name=WIDE_NAME, player=stranger()["Spit-Key"])


def pausing(in_a_batch):
    async def pause(server, device):
        for seat in (0, 1):
            await device.move("spit", seat)
        await server.wait(FLIP_COUNTDOWN_MS)
        for number in range(1, 600):
            await device.say("pause" if number % 2 else "resume")
            server.clock.advance(RESUME_COUNTDOWN_MS)
            if number % in_a_batch == 0:
                await server.stored()

    return pause


async def resigning(server, device):
    for _ in range(20):
        await device.move("spit")
        await device.say("resign", seat=0)
        await device.say("rematch")


WAYS = {
    "Tiny games under fresh keys": bringing(),
    "The same, with a rival's fingerprints": bringing(fingerprints=16),
    "Games of half a page": bringing(breaks=170),
    "Long games": bringing(breaks=5000),
    "Days": days,
    "Players": lambda server: post(server, "/api/me/pass", {"name": WIDE_NAME}),
    "Empty tables": lambda server: post(server, "/api/tables", {}),
    "Members": at_a_table(members),
    "Logs, in small pieces": at_a_table(pausing(1)),
    "Logs, in pieces that overflow a page": at_a_table(pausing(44)),
    "Resigned games": at_a_table(resigning),
}


async def growth(way) -> float:
    """What the file grows by until the address is refused, as a part of the room that it had."""
    lifted = dict.fromkeys(("requests_at_once", "tables_per_address", "tables_in_use_per_address"), 10**9)
    with TemporaryDirectory() as folder:
        file = Path(folder, "spit.db")
        open_database(locate(file.parent)).close()
        empty = file.stat().st_size
        async with AsyncExitStack() as stack:
            limits = lifted | {"stored_bytes": ROOM_BYTES}
            server = await LiveServer(stack).open(limits, database=locate(file.parent), behind_proxy=True)
            while not (refusal := await way(server)):
                pass
            assert refusal == "too_much_stored", refusal
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA wal_checkpoint")
        return (file.stat().st_size - empty) / ROOM_BYTES


def disk() -> None:
    most = 0.0
    for name, way in WAYS.items():
        most = max(most, part := asyncio.run(growth(way)))
        print(f"{name}: {part:.0%} of the allowance")
    first, later = most * (Limits.stored_bytes + Limits.stored_bytes_a_day), most * Limits.stored_bytes_a_day
    print(f"At most {first / 1e6:.0f} MB on the first day, and {later / 1e6:.0f} MB on each after it")
    if most > 1:
        sys.exit("Something takes more room than it is charged for.")


async def flood(url: str, path: str) -> str:
    """Ada asks for `path` 50 times a second, while Ben, at another address, reads his history."""
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as http:

        async def get(path, name, address):
            began_s = perf_counter()
            async with http.get(path, headers={"Spit-Key": key_of(name), "X-Forwarded-For": address}) as got:
                await got.read()
            return (perf_counter() - began_s) * 1000, got.status

        alone_ms = median([(await get(path, "Ada", "192.0.2.1"))[0] for _ in range(3)])
        adas, bens = [], []
        for tick in range(50 * FLOOD_S):
            adas.append(asyncio.create_task(get(path, "Ada", "192.0.2.1")))
            if tick % 5 == 0:
                bens.append(asyncio.create_task(get("/api/me/games", "Ben", "192.0.2.2")))
            await asyncio.sleep(0.02)
        waits_ms, statuses = zip(*await asyncio.gather(*bens), strict=True)
        for task in adas:
            task.cancel()
        await asyncio.gather(*adas, return_exceptions=True)
    waits = f"{median(waits_ms):.0f} ms, at most {max(waits_ms):.0f}"
    return f"{alone_ms:.0f} ms alone; under the flood Ben waits {waits}, and gets {dict(Counter(statuses))}"


def time() -> None:
    games = [finished(number, bot_seed=1) for number in range(21)]
    games = [replace(one, record=drawn_out(one.record, 24_000)) for one in games]
    paths = ("/api/me/games", f"/api/challenges/{games[0].id}", f"/g/{games[0].id}/record", "/api/me/export")
    with TemporaryDirectory() as folder:
        with closing(open_database(locate(Path(folder)))) as database:
            store(database, *games, finished(99, ("Ben", None)))
        for path in paths:
            with spit("serve", "--port", 0, "--data-dir", folder, "--behind-proxy") as server:
                outcome = asyncio.run(flood(address_of(server), path))
                peak_kb = Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]
            print(f"{path}: {outcome}; {int(peak_kb) / 1000:.0f} MB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("disk", "time"):
        {"disk": disk, "time": time}[part]()

"""Replays in a crowd, on Linux: `python -m benchmarks.replays`."""

import asyncio
import io
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp

from spit.records.reader import LARGEST_RECORD_BYTES
from spit.records.record import write_record
from spit.storage.database import locate
from spit.storage.opening import open_database
from tests.support.command import address_of, spit
from tests.support.games import finished, store

CLASS = 60
LONG_REPLAYS = 30
UPLOADS = 36
MOST_MB_FOR_UPLOADS = 64


async def status_of(http: aiohttp.ClientSession, path: str, sender: int, body: bytes | None = None) -> int:
    headers = {"X-Forwarded-For": f"192.0.2.{sender}"}
    data = body and io.BytesIO(body)
    async with http.request("POST" if body else "GET", path, headers=headers, data=data) as answer:
        await answer.read()
        return answer.status


async def timed_ms(http: aiohttp.ClientSession, path: str, sender: int) -> float:
    began = perf_counter()
    if await status_of(http, path, sender) != 200:
        sys.exit("A short review was refused.")
    return (perf_counter() - began) * 1000


def peak_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def measure(url: str, pid: int, paths: list[str], long_path: str, upload: bytes) -> bool:
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as http:
        print(f"The first review, which starts a worker: {await timed_ms(http, paths[0], 1):.0f} ms")
        began = perf_counter()
        in_class = Counter(await asyncio.gather(*(status_of(http, path, 2) for path in paths)))
        print(f"{CLASS} reviews from one address: {dict(in_class)} in {perf_counter() - began:.1f} s")

        before_mb = peak_mb(pid)
        uploads = (status_of(http, "/api/replay", 10 + sender, upload) for sender in range(UPLOADS))
        uploaded, grown_mb = Counter(await asyncio.gather(*uploads)), peak_mb(pid) - before_mb
        print(f"{UPLOADS} of the largest uploads: {dict(uploaded)}; the peak grew by {grown_mb:.0f} MB")

        alone_ms, long_ms = await timed_ms(http, paths[0], 1), await timed_ms(http, long_path, 1)
        waiting = [asyncio.create_task(status_of(http, long_path, 3)) for _ in range(LONG_REPLAYS)]
        await asyncio.sleep(1)
        beside_ms, long_beside_ms = await timed_ms(http, paths[0], 1), await timed_ms(http, long_path, 1)
        await asyncio.gather(*waiting)
        print(f"While another address waits for {LONG_REPLAYS} long replays:")
        print(f"  a short one takes {beside_ms:.0f} ms, and alone {alone_ms:.0f}")
        print(f"  a long one takes {long_beside_ms:.0f} ms, and alone {long_ms:.0f}")
    return in_class == {200: CLASS} and grown_mb <= MOST_MB_FOR_UPLOADS and beside_ms < long_ms


def main() -> None:
    games = [finished(number, levels=(5, 5), game="spit", seed=number % 6) for number in range(CLASS)]
    long = finished(CLASS, levels=(5, 5), target=500)
    with TemporaryDirectory() as folder:
        with closing(open_database(locate(Path(folder)))) as database:
            store(database, *games, long)
        with spit("serve", "--port", 0, "--data-dir", folder, "--behind-proxy") as server:
            *paths, long_path = (f"/api/games/{game.id}" for game in (*games, long))
            upload = write_record(games[0].record).ljust(LARGEST_RECORD_BYTES)
            is_met = asyncio.run(measure(address_of(server), server.pid, paths, long_path, upload))
            server.terminate()
            server.wait()
    if not is_met:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()

"""How often the nearer of two equal players wins Speed over real sockets, with evening and without.

Run it as `python -m benchmarks.fairness`.
"""

import argparse
import asyncio
import multiprocessing
import statistics
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.scripted import MOVE_MS, Script, SocketPlayer, share_text
from spit.server.app import new_event_loop, running
from spit.server.settings import Settings
from spit.storage.database import locate
from tests.support.relay import Relay

TARGET = (0.45, 0.55)
# Starting every game at once would make them all flip together.
_START_GAP_S = 0.04


def run(coroutine):
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(coroutine)


async def serve(pipe, folder: str, even_lines: bool) -> None:
    settings = Settings(database=locate(Path(folder)), port=0, limit_addresses=False, even_lines=even_lines)
    async with running(settings) as server:
        pipe.send(server.listeners.port)
        await asyncio.Event().wait()


async def relay(pipe, port: int, options: argparse.Namespace) -> None:
    near, far = (Relay(port, rtt / 2, rtt / 2 * options.jitter, seed=rtt) for rtt in options.rtt)
    async with near.serving(), far.serving():
        pipe.send([near.url, far.url])
        await asyncio.Event().wait()


def _run_in_child(function, *arguments) -> None:
    run(function(*arguments))


@contextmanager
def own_process(function, *arguments):
    """Keep `function` running in another process, and give the first thing that it sends."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_run_in_child, args=(function, theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        process.terminate()
        process.join()


async def speed_game(http: aiohttp.ClientSession, urls: list[str], number: int) -> tuple[bool, list[int]]:
    """Whether the nearer player won, and the server's last figures for the near line and the far one."""
    near_seat = number % 2
    async with http.post(
        f"{urls[0]}/api/tables", json={"opponent": "friend", "rules": {"game": "speed"}}
    ) as made:
        path = f"/t/{(await made.json())['id']}/ws"
    async with (
        http.ws_connect(urls[near_seat] + path) as first,
        http.ws_connect(urls[1 - near_seat] + path) as second,
        asyncio.TaskGroup() as group,
    ):
        for seat, socket in enumerate((first, second)):
            player = SocketPlayer(socket, Script(MOVE_MS["speed"], 2 * number + seat))
            await player.join()
            playing = group.create_task(player.play())
    return playing.result() == near_seat, [player.rtt_ms[near_seat], player.rtt_ms[1 - near_seat]]


async def speed_games(urls: list[str], options: argparse.Namespace) -> list[tuple[bool, list[int]]]:
    numbers = iter(range(options.games))
    results = []

    async def keep_playing(wait_s: float) -> None:
        await asyncio.sleep(wait_s)
        for number in numbers:
            results.append(await speed_game(http, urls, number))

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        await asyncio.gather(
            *(keep_playing(n * _START_GAP_S) for n in range(min(options.at_once, options.games)))
        )
    return results


def speed_over_sockets(even_lines: bool, options: argparse.Namespace) -> tuple[int, str]:
    with (
        TemporaryDirectory() as folder,
        own_process(serve, folder, even_lines) as port,
        own_process(relay, port, options) as urls,
    ):
        wins, round_trips_ms = zip(*run(speed_games(urls, options)), strict=True)
    near_ms, far_ms = (statistics.median(line) for line in zip(*round_trips_ms, strict=True))
    return sum(wins), f"; the server measured {near_ms:.0f} and {far_ms:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rtt", type=int, nargs=2, default=[20, 200], metavar="MS", help="near, then far")
    parser.add_argument("--jitter", type=float, default=0.2, help="the most that a delay varies, as a share")
    parser.add_argument("--at-once", type=int, default=300, help="games in play at a time")
    options = parser.parse_args()
    missed = False
    for even_lines in (True, False):
        wins, remark = speed_over_sockets(even_lines, options)
        missed |= even_lines and not TARGET[0] <= wins / options.games <= TARGET[1]
        print(
            f"{'Evened' if even_lines else 'Not evened'}: the nearer player won "
            f"{wins} of {options.games}, {share_text(wins, options.games)}{remark}",
            flush=True,
        )
    if missed:
        sys.exit(f"Missed the target of {TARGET[0]:.0%} to {TARGET[1]:.0%} on evened lines.")


if __name__ == "__main__":
    main()

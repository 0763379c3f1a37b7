"""One server under load, on Linux: `python -m benchmarks.load`."""

import argparse
import asyncio
import gc
import os
import resource
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

import aiohttp

from benchmarks.crowd import Crowd, Tally
from deploy.cluster import free_port, postgresql
from spit.server.app import new_event_loop

VERSION_1_1 = "bee4dad"
MOST_TIMES_1_1 = 0.8
MOST_KB_A_TABLE = 150
SLOWEST_ANSWER_MS = 50
_TABLES_OPENED_A_SECOND = 100
_SETTLE_S = 8
BOTH_GAMES = ("spit", "speed")


class Sample(NamedTuple):
    tally: Tally
    moves_a_second: float
    cpu: float
    """The share of one core that the server used, all its threads together."""
    players_cpu: float
    memory_kb: int

    @property
    def us_a_move(self) -> float:
        return self.cpu / self.moves_a_second * 1e6

    @property
    def slow_ms(self) -> float:
        return quantiles(self.tally.answers_ms, n=100)[-1]


class Process(NamedTuple):
    pid: int
    url: str

    def cpu_s(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_kb(self) -> int:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * resource.getpagesize() // 1000


@contextmanager
def on_the_last_core(*arguments: object, source: Path | None = None):
    """The players keep to the first, so the server has exactly one core. `source` is another `src/`."""
    command = [sys.executable, "-m", *map(str, arguments)]
    last_core = {os.cpu_count() - 1}
    pin = lambda: os.sched_setaffinity(0, last_core)  # noqa: E731
    env = os.environ | ({"PYTHONPATH": str(source)} if source else {})
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=pin, env=env) as process:
        try:
            yield Process(process.pid, process.stdout.readline().split()[-1])
        finally:
            process.kill()


@contextmanager
def version_1_1():
    """The `src/` of that release, from this repository's history."""
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", VERSION_1_1, "src"], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder, "src")


@contextmanager
def spit_server(options: argparse.Namespace, tables: int, source: Path | None = None):
    with TemporaryDirectory() as folder:
        data = ["--database", options.database] if options.database else ["--data-dir", folder]
        with on_the_last_core(
            "spit", "serve", "--port", 0, "--no-limits", "--max-tables", tables, *data, source=source
        ) as server:
            yield server


@asynccontextmanager
async def playing(server: Process, tables: int, script: Callable[[Crowd, int], Awaitable[None]], **options):
    """Fills the server, and gives a function that measures it for some seconds."""

    async def measure(seconds: float) -> Sample:
        crowd.tally = tally = Tally()
        began_s, cpu_s, own_s = perf_counter(), server.cpu_s(), process_time()
        await asyncio.sleep(seconds)
        crowd.tally, took_s = Tally(), perf_counter() - began_s
        shares = (server.cpu_s() - cpu_s) / took_s, (process_time() - own_s) / took_s
        return Sample(tally, tally.moves / took_s, *shares, server.memory_kb())

    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        asyncio.TaskGroup() as group,
    ):
        crowd, tasks = Crowd(http, server.url, **options), []
        for number in range(tables):
            tasks.append(group.create_task(script(crowd, number)))
            await asyncio.sleep(1 / _TABLES_OPENED_A_SECOND)
        # A collection in this process would look like a slow answer.
        gc.collect()
        gc.freeze()
        await asyncio.sleep(_SETTLE_S)
        yield measure
        for task in tasks:
            task.cancel()


def manner(options: argparse.Namespace) -> dict:
    return {"games": options.games, "thinking_ms": options.think, "far_ms": options.far}


async def sample(options: argparse.Namespace, tables: int, source: Path | None = None) -> tuple[Sample, int]:
    """And the server's memory while it was empty."""
    with spit_server(options, tables, source) as server:
        empty_kb = server.memory_kb()
        async with playing(server, tables, Crowd.keep_playing, **manner(options)) as measure:
            return await measure(options.seconds), empty_kb


async def cost(options: argparse.Namespace) -> bool:
    ratios, against_release, tables = [], [], options.tables
    for _ in range(options.turns):
        with version_1_1() as source:
            released, _ = await sample(options, tables, source)
        ours, empty_kb = await sample(options, tables)
        against_release.append(ours.us_a_move / released.us_a_move)
        size, pace = ours.tally.state_bytes // ours.tally.states, ours.moves_a_second / tables / 2
        with on_the_last_core("benchmarks.bare_relay", free_port(), size) as relay:
            async with playing(
                relay, tables, lambda crowd, n, pace=pace: crowd.keep_sending(n, pace)
            ) as measure:
                bare = await measure(options.seconds)
        ratios.append(ours.us_a_move / bare.us_a_move)
        table_kb = (ours.memory_kb - empty_kb) / tables
        print(
            f"{tables} tables, {pace:.2f} moves a second each, states of {size} bytes: "
            f"{ours.us_a_move:.0f} µs a move at {ours.moves_a_second:.0f} a second; "
            f"version 1.1 {released.us_a_move:.0f} µs at {released.moves_a_second:.0f}; "
            f"the relay {bare.us_a_move:.0f} µs at {bare.moves_a_second:.0f}; "
            f"{ratios[-1]:.2f} times. {table_kb:.0f} KB a table."
        )
    print(f"Median: {median(ratios):.2f} times the relay, {median(against_release):.2f} times version 1.1")
    return median(against_release) <= MOST_TIMES_1_1 and table_kb <= MOST_KB_A_TABLE


async def capacity(options: argparse.Namespace) -> bool:
    costs = {}
    for tables in options.steps:
        found, empty_kb = await sample(options, tables)
        costs[tables] = (found.cpu, found.memory_kb - empty_kb)
        print(
            f"{tables} tables: {found.moves_a_second:.0f} moves a second, {found.tally.games} games ended, "
            f"99% within {found.slow_ms:.1f} ms, CPU {found.cpu:.0%} (the players' {found.players_cpu:.0%}), "
            f"{found.memory_kb / 1000:.0f} MB, of which {empty_kb / 1000:.0f} when empty"
        )
        if found.slow_ms > SLOWEST_ANSWER_MS:
            break
    growths = [
        [many / few for few, many in zip(costs[tables], costs[10 * tables], strict=True)]
        for tables in costs
        if 10 * tables in costs
    ]
    for cpu, memory in growths:
        print(f"Ten times the tables: {cpu:.1f} times the CPU, {memory:.1f} times the memory above empty")
    return all(max(growth) <= 10 for growth in growths)


async def soak(options: argparse.Namespace) -> bool:
    """Each pair leaves after one game, and makes a new table."""
    with spit_server(options, 10 * options.tables) as server:
        async with playing(
            server, options.tables, Crowd.keep_playing, come_and_go=True, **manner(options)
        ) as measure:
            minutes = []
            for minute in range(1, 11):
                minutes.append(found := await measure(60))
                print(
                    f"Minute {minute}: {found.memory_kb / 1000:.1f} MB, "
                    f"{found.tally.games} tables came and went, 99% within {found.slow_ms:.1f} ms"
                )
    return minutes[-1].memory_kb <= 1.05 * minutes[2].memory_kb


async def overflow(options: argparse.Namespace) -> bool:
    """A full server, and 200 more people a second who ask for a table."""
    answers = []

    async def knock(http: aiohttp.ClientSession) -> None:
        for _ in range(200 * options.seconds):
            async with http.post(f"{server.url}/api/tables", json={}) as answer:
                answers.append((await answer.json()).get("code"))
            await asyncio.sleep(0.004)

    with spit_server(options, options.tables) as server:
        async with (
            playing(server, options.tables, Crowd.keep_playing, **manner(options)) as measure,
            aiohttp.ClientSession() as http,
        ):
            found, _ = await asyncio.gather(measure(options.seconds), knock(http))
    print(
        f"Full at {options.tables} tables: {answers.count('server_full')} of {len(answers)} refused, "
        f"99% of moves within {found.slow_ms:.1f} ms"
    )
    return set(answers) == {"server_full"} and found.slow_ms <= SLOWEST_ANSWER_MS


async def database(options: argparse.Namespace) -> bool:
    """What PostgreSQL spends on a move. It shares the players' core."""
    with postgresql() as store:
        options.database = store.new_database("load")
        with spit_server(options, options.tables) as server:
            async with playing(server, options.tables, Crowd.keep_playing, **manner(options)) as measure:
                children = Path(f"/proc/{store.process.pid}/task/{store.process.pid}/children").read_text()
                parts = [Process(int(pid), "") for pid in children.split()]
                before_s = [part.cpu_s() for part in parts]
                found = await measure(options.seconds)
                spent_s = sum(part.cpu_s() for part in parts) - sum(before_s)
    print(
        f"{options.tables} tables, {found.moves_a_second:.0f} moves a second: "
        f"the server {found.us_a_move:.0f} µs a move, "
        f"PostgreSQL {spent_s / found.tally.moves * 1e6:.0f} µs; 99% within {found.slow_ms:.1f} ms"
    )
    return found.slow_ms <= SLOWEST_ANSWER_MS


RUNS = {run.__name__: run for run in (cost, capacity, soak, overflow, database)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", nargs="?", choices=RUNS, default="cost")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--steps", type=int, nargs="+", default=[50, 500, 625, 750, 875, 1000, 1250])
    parser.add_argument("--games", nargs="+", choices=BOTH_GAMES, default=BOTH_GAMES)
    parser.add_argument("--think", type=int, default=230, metavar="MS", help="230 gives two moves a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--far", type=int, default=0, metavar="MS", help="make one line of each table longer")
    parser.set_defaults(database=None)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {0})
    sys.stdout.reconfigure(line_buffering=True)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        if not runner.run(RUNS[options.run](options)):
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main()

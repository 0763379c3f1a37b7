"""Many games on many cores, and what they add up to."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from typing import NamedTuple

from msgspec import Struct

from spit.bots.stopwatch import Stopwatch
from spit.records.entries import BEATEN
from spit.records.record import write_record
from spit.simulate.game import Pairing, play, seat_of_a

# Starting a process costs about as much as this many games.
_FEWEST_GAMES_FOR_A_PROCESS = 10
_Z_95 = 1.96


class Thinking(NamedTuple):
    """One bot's decisions in one game, in real time."""

    decisions: int
    total_ms: float
    longest_ms: float


class Score(NamedTuple):
    a_won: bool
    moves: int
    rounds: int
    duration_ms: int
    thinking: tuple[Thinking, Thinking]
    """A's and B's."""


class DecisionTime(Struct):
    mean_ms: float
    longest_ms: float


class Summary(Struct):
    games: int
    wins: tuple[int, int]
    moves: int
    shares: tuple[float, float]
    intervals: tuple[tuple[float, float], tuple[float, float]]
    """The 95% confidence interval of each share."""
    mean_rounds: float
    median_duration_ms: int
    long_duration_ms: int
    """Nine games in ten take no longer."""


def play_series(
    pairing: Pairing, games: int, *, jobs: int | None = None, records: Path | None = None
) -> Generator[Score, None, None]:
    """The score of each game, in order, on `jobs` processes or on every core."""
    with _unused_stem(records, pairing.seed) if records else nullcontext() as stem:
        yield from _scores(partial(_score, pairing, stem), games, jobs)


@contextmanager
def _unused_stem(folder: Path, seed: int) -> Iterator[Path]:
    """How the names of a run's records begin: as those of no other run, earlier or still going."""
    folder.mkdir(parents=True, exist_ok=True)
    for run in count(1):
        stem = folder / (f"seed-{seed}-run-{run}" if run > 1 else f"seed-{seed}")
        claim = stem.with_suffix(".part")
        try:
            claim.touch(exist_ok=False)
        except FileExistsError:
            continue
        try:
            if not any(folder.glob(f"{stem.name}-game-*")):
                yield stem
                return
        finally:
            claim.unlink(missing_ok=True)


def _scores(score: Callable[[int], Score], games: int, jobs: int | None) -> Iterator[Score]:
    jobs = min(jobs or _cores(), games // _FEWEST_GAMES_FOR_A_PROCESS)
    if jobs <= 1:
        yield from map(score, range(games))
        return
    size = min(1 + games // (20 * jobs), 20)
    parent_pipe, own_end = multiprocessing.Pipe(duplex=False)
    # The workers are spawned, since a fork is not safe beside the thread of a progress bar.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (parent_pipe,))
    with parent_pipe, pool, own_end:
        # `pool.map` would cancel the batches left, and Python 3.11 trips over that when the workers end.
        batches = [
            pool.submit(_score_all, score, range(games)[at : at + size]) for at in range(0, games, size)
        ]
        for batch in batches:
            yield from batch.result()
        pool.shutdown()


def sum_up(scores: Sequence[Score]) -> Summary:
    games = len(scores)
    a_wins = sum(score.a_won for score in scores)
    durations_ms = sorted(score.duration_ms for score in scores)
    return Summary(
        games=games,
        wins=(a_wins, games - a_wins),
        moves=sum(score.moves for score in scores),
        shares=(a_wins / games, (games - a_wins) / games),
        intervals=(wilson_interval(a_wins, games), wilson_interval(games - a_wins, games)),
        mean_rounds=round(fmean(score.rounds for score in scores), 2),
        median_duration_ms=round(median(durations_ms)),
        long_duration_ms=durations_ms[math.ceil(0.9 * games) - 1],
    )


def decision_time(scores: Sequence[Score], side: int) -> DecisionTime:
    """A's or B's. It is no part of the summary, which a seed repeats exactly."""
    decisions, totals_ms, longest_ms = zip(*(score.thinking[side] for score in scores), strict=True)
    return DecisionTime(round(sum(totals_ms) / max(sum(decisions), 1), 3), round(max(longest_ms), 3))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for few games and for shares near 0 or 1."""
    middle = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return round(max(middle - reach, 0), 4), round(min(middle + reach, 1), 4)


def _score_all(score: Callable[[int], Score], numbers: range) -> list[Score]:
    return list(map(score, numbers))


def _score(pairing: Pairing, stem: Path | None, number: int) -> Score:
    stopwatches = [Stopwatch(perf_counter, pairing.counts_thinking) for _ in pairing.bots]
    # What a strategy prints must not end up in the results.
    with redirect_stdout(sys.stderr):
        record, _, rounds = play(pairing, number, stopwatches)
    if stem:
        # A run may be stopped at any moment, and must leave no half of a record.
        draft = Path(f"{stem}-game-{number + 1:06}.part")
        draft.write_bytes(write_record(record))
        draft.replace(draft.with_suffix(".json"))
    moves = sum(text != BEATEN for _, _, text in record.entries)
    a, b = (Thinking(watch.decisions, watch.total_ms, watch.longest_ms) for watch in stopwatches)
    return Score(record.result.winner == seat_of_a(number), moves, rounds, record.entries[-1][0], (a, b))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(parent_pipe: Connection) -> None:
    """Ctrl-C and the standard output belong to the parent."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent_pipe], daemon=True).start()


def _end_with(parent_pipe: Connection) -> None:
    """End the worker once the parent gives up or dies, even in a strategy that never returns."""
    with suppress(EOFError, OSError):
        parent_pipe.recv()
    os._exit(1)

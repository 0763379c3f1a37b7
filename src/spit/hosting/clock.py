"""The time, behind an interface small enough for a test to stand in for it."""

import asyncio
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, time
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now_ms(self) -> float: ...

    def wall_ms(self) -> int:
        """The time since 1970, for what is stored."""

    def call_at(self, at_ms: float, callback: Callable[[], None]) -> Timer:
        """Call back at about `at_ms`. That may be a little early, so a deadline must be checked again."""


class RealClock:
    def now_ms(self) -> float:
        # uvloop's own clock has steps of 1 ms.
        return perf_counter() * 1000

    def wall_ms(self) -> int:
        return round(time() * 1000)

    def call_at(self, at_ms: float, callback: Callable[[], None]) -> Timer:
        # uvloop rounds a shorter delay down to none, and a deadline that is checked again would spin.
        delay_ms = max(at_ms - self.now_ms(), 1)
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)


class GridClock:
    """A clock whose timers wait for the next multiple of `step_ms`, and share one timer of `clock` there.

    The sockets' beats use it, since many of them cost far less in a row than apart.
    """

    def __init__(self, clock: Clock, step_ms: float) -> None:
        self.now_ms, self.wall_ms = clock.now_ms, clock.wall_ms
        self._clock = clock
        self._step_ms = step_ms
        self._waiting: dict[float, list[_GridTimer]] = {}

    def call_at(self, at_ms: float, callback: Callable[[], None]) -> Timer:
        at_ms = math.ceil(at_ms / self._step_ms) * self._step_ms
        if at_ms not in self._waiting:
            self._waiting[at_ms] = []
            self._clock.call_at(at_ms, lambda: self._fire(at_ms))
        self._waiting[at_ms].append(timer := _GridTimer(callback))
        return timer

    def _fire(self, at_ms: float) -> None:
        for timer in self._waiting.pop(at_ms):
            try:
                if timer.callback:
                    timer.callback()
            except Exception:
                logging.getLogger("spit").exception("A timer failed")


@dataclass(slots=True)
class _GridTimer:
    callback: Callable[[], None] | None

    def cancel(self) -> None:
        self.callback = None


async def sleep_until(clock: Clock, at_ms: float) -> None:
    if at_ms > clock.now_ms():
        is_time = asyncio.Event()
        timer = clock.call_at(at_ms, is_time.set)
        try:
            await is_time.wait()
        finally:
            timer.cancel()

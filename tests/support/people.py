"""Simulated people: unlike the computer's, their slap has nothing to do with their card play."""

import math
from typing import NamedTuple

from spit.bots.baseline import Random, makes_progress
from spit.bots.bot import Plan, computer

SLAPS_MS = (300, 600, 1000)
CALL_MS = 900
SPREAD = 0.3


class Person(NamedTuple):
    """Stands where the simulator takes an `Entrant`. `level` is that of the card play."""

    level: float
    slap_ms: float
    strategy = None

    @property
    def name(self):
        return f"level {self.level} with a {self.slap_ms} ms slap"

    def bot(self, rng):
        return _Patient(computer(self.level, rng, self.slap_ms))


class Child(NamedTuple):
    """Takes any card that is lit, with no plan, and no sooner in a run. It stands where a `Person` does."""

    play_ms: float = 6000
    slap_ms: float = 2000
    level = 1
    strategy = None
    name = "a child"

    def bot(self, rng):
        return _Patient(_ChildsMoves(self, rng))


class _ChildsMoves:
    def __init__(self, child, rng):
        self._strategy, self._rng = Random(rng.getrandbits(64)), rng
        self._mean_ms = {"spit": CALL_MS, "slap": child.slap_ms}
        self._play_ms = child.play_ms

    def plan(self, view, seat, legal):
        move = self._strategy.choose(view, seat, legal)
        mean_ms = self._mean_ms.get(move.kind, self._play_ms)
        return Plan(move, mean_ms * self._rng.lognormvariate(-(SPREAD**2) / 2, SPREAD))


class _Patient:
    """Draws no random number while it has no move, so a seed gives the same game however long it waits."""

    def __init__(self, bot):
        self._bot = bot

    def plan(self, view, seat, legal):
        if any(makes_progress(view, seat, move) for move in legal):
            return self._bot.plan(view, seat, legal)
        return Plan(None, math.inf)

"""A strategy and reflexes together: one computer player."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spit.bots.baseline import Random
from spit.bots.reflexes import Reflexes
from spit.bots.strategy import Strategy
from spit.rules.engine import View
from spit.rules.moves import Move


class Plan(NamedTuple):
    """A move to make after `delay_ms`; with no move, when to look again."""

    move: Move | None
    delay_ms: float


@dataclass(slots=True)
class Bot:
    strategy: Strategy
    reflexes: Reflexes

    def plan(self, view: View, seat: int, legal: Sequence[Move]) -> Plan:
        move = self.strategy.choose(view, seat, legal)
        return Plan(move, self.reflexes.reaction_ms(move))


def computer(level: float, rng: random.Random) -> Bot:
    """The computer opponent at a level from 1 to 10, for one game."""
    return Bot(Random(rng.getrandbits(64)), Reflexes(level, rng))

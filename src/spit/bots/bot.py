"""A strategy and reflexes together: one computer player."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from spit.bots.context import Witness
from spit.bots.lapses import Lapses
from spit.bots.planner import Planner
from spit.bots.reflexes import Reflexes
from spit.bots.strategy import Strategy
from spit.rules.cards import Card
from spit.rules.compiling import mypyc_attr
from spit.rules.game import places_of
from spit.rules.moves import Move
from spit.rules.options import is_junior
from spit.rules.views import View


class Plan(NamedTuple):
    """A move to make after `delay_ms`; with no move, when to look again."""

    move: Move | None
    delay_ms: float


class Mover(Protocol):
    """Whatever plans a seat's moves: a `Bot`, or a stand-in for one."""

    def plan(self, view: View, seat: int, legal: Sequence[Move]) -> Plan: ...


@mypyc_attr(serializable=True)
@dataclass(slots=True)
class Bot:
    strategy: Strategy
    reflexes: Reflexes
    witness: Witness | None = None
    """Follows the game for a strategy that wants a context."""
    _just_played: Card | None = field(default=None, init=False)

    def plan(self, view: View, seat: int, legal: Sequence[Move]) -> Plan:
        # Read the view before the strategy gets it, since a strategy may change it to try its moves out.
        places = places_of(view, seat)
        tops = [pile[-1:] for pile in view["centre"]]
        junior = is_junior(view["rules"])
        move = self.strategy.choose(view, seat, legal)
        before, self._just_played = self._just_played, None
        if move is None or move.kind != "play":
            return Plan(move, self.reflexes.reaction_ms(move, is_junior=junior))
        assert move.source is not None and move.target is not None
        self._just_played = places[move.source].face
        return Plan(
            move, self.reflexes.reaction_ms(move, in_a_run=before in tops[move.target], is_junior=junior)
        )


def computer(level: float, rng: random.Random, mean_slap_ms: float | None = None) -> Bot:
    """The computer opponent at a level from 1 to 10, for one game."""
    return Bot(Lapses(Planner(), level, rng), Reflexes(level, rng, mean_slap_ms))

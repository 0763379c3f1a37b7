"""How soon a computer player moves."""

import math
import random

from spit.rules.compiling import mypyc_attr
from spit.rules.moves import Move

LOWEST_LEVEL = 1
HIGHEST_LEVEL = 10
_SLOWEST_PLAY_MS = 4000
_FASTEST_PLAY_MS = 440
# Everyone sees the end of a round coming, so slaps differ far less between players than plays do.
_SLOWEST_SLAP_MS = 1200
_FASTEST_SLAP_MS = 300
_JUNIOR_SLOWNESS = 2.25
"""In Junior, level 1 takes this many times as long, and the levels above it catch up evenly."""
_QUICKEST_HUMAN_MS = 150
_SPREAD = 0.3
# Finding a card that fits takes longest; the other moves need hardly a look.
_SHARE_OF_A_PLAY = {"play": 1.0, "shift": 0.8, "turn": 0.5, "draw": 0.4, "spit": 0.4}
_SHARE_FOR_ANOTHER_LOOK = 0.5
_SHARE_IN_A_RUN = 0.6
"""Nobody has to take in a card that they have just played themselves, so the next one on it comes sooner."""
_HESITANT_SHARE = 0.12
"""Of the moves at level 1. Such a move takes twice as long."""


def _height(level: float) -> float:
    return (level - LOWEST_LEVEL) / (HIGHEST_LEVEL - LOWEST_LEVEL)


def play_ms(level: float) -> float:
    """The mean time for a play that starts a run. Each level is faster than the last by the same factor."""
    return float(_SLOWEST_PLAY_MS * (_FASTEST_PLAY_MS / _SLOWEST_PLAY_MS) ** _height(level))


def slap_ms(level: float) -> float:
    """The mean time for a slap."""
    return float(_SLOWEST_SLAP_MS * (_FASTEST_SLAP_MS / _SLOWEST_SLAP_MS) ** _height(level))


def junior_slowness(level: float) -> float:
    """How many times as long a level takes over each move in Junior."""
    return float(_JUNIOR_SLOWNESS ** (1 - _height(level)))


def level_of(mean_play_ms: float) -> float:
    """The reverse of `play_ms`, which may lie beyond either end of the ladder."""
    return _level_between(mean_play_ms, _SLOWEST_PLAY_MS, _FASTEST_PLAY_MS)


def level_of_slap(mean_slap_ms: float) -> float:
    """The reverse of `slap_ms`, likewise."""
    return _level_between(mean_slap_ms, _SLOWEST_SLAP_MS, _FASTEST_SLAP_MS)


def _level_between(mean_ms: float, slowest_ms: float, fastest_ms: float) -> float:
    height = math.log(mean_ms / slowest_ms, fastest_ms / slowest_ms)
    return LOWEST_LEVEL + height * (HIGHEST_LEVEL - LOWEST_LEVEL)


def share_of_a_play(move: Move, *, in_a_run: bool = False) -> float:
    """The time that a move other than a slap needs, as a share of that for a play that starts a run."""
    return _SHARE_OF_A_PLAY[move.kind] * (_SHARE_IN_A_RUN if in_a_run else 1)


def inexperience(level: float) -> float:
    """From 1 at the lowest level to 0 at the highest."""
    return min(max(1 - _height(level), 0), 1)


@mypyc_attr(serializable=True)
class Reflexes:
    """Reaction times at a level, with a person's long tail of slow ones.

    `mean_slap_ms` gives a slap that is not the level's own.
    """

    def __init__(self, level: float, rng: random.Random, mean_slap_ms: float | None = None) -> None:
        self._hesitant_share = _HESITANT_SHARE * inexperience(level)
        self._play_ms = play_ms(level) / (1 + self._hesitant_share)
        self._slap_ms = (mean_slap_ms or slap_ms(level)) / (1 + self._hesitant_share)
        self._junior_slowness = junior_slowness(level)
        self._rng = rng

    def reaction_ms(self, move: Move | None, *, in_a_run: bool = False, is_junior: bool = False) -> float:
        """The time to make `move`, or with `None`, to look at the table again."""
        if move is None:
            mean_ms = self._play_ms * _SHARE_FOR_ANOTHER_LOOK
        else:
            mean_ms = self._slap_ms if move.kind == "slap" else self._play_ms * _SHARE_OF_A_PLAY[move.kind]
        if in_a_run:
            mean_ms *= _SHARE_IN_A_RUN
        if is_junior:
            mean_ms *= self._junior_slowness
        if self._rng.random() < self._hesitant_share:
            mean_ms *= 2
        return max(_QUICKEST_HUMAN_MS, mean_ms * self._rng.lognormvariate(-(_SPREAD**2) / 2, _SPREAD))

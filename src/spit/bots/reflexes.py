"""How soon a computer player moves."""

import random

from spit.rules.moves import Move

LOWEST_LEVEL = 1
HIGHEST_LEVEL = 10
_SLOWEST_PLAY_MS = 4000
_FASTEST_PLAY_MS = 400
_QUICKEST_HUMAN_MS = 150
_SPREAD = 0.3
# Finding a card that fits takes longest; the other moves need hardly a look.
_SHARE_OF_A_PLAY = {"play": 1.0, "shift": 0.8, "slap": 0.8, "turn": 0.5, "draw": 0.4, "spit": 0.4}


def play_ms(level: float) -> float:
    """The usual time for a play. Each level is faster than the last by the same factor."""
    steps = (level - LOWEST_LEVEL) / (HIGHEST_LEVEL - LOWEST_LEVEL)
    return float(_SLOWEST_PLAY_MS * (_FASTEST_PLAY_MS / _SLOWEST_PLAY_MS) ** steps)


class Reflexes:
    """Reaction times at a level, with a person's long tail of slow ones."""

    def __init__(self, level: float, rng: random.Random) -> None:
        self._play_ms = play_ms(level)
        self._rng = rng

    def reaction_ms(self, move: Move | None) -> float:
        """The time to make `move`, or with `None`, to look at the table again."""
        usual_ms = self._play_ms * (_SHARE_OF_A_PLAY[move.kind] if move else 1)
        return max(_QUICKEST_HUMAN_MS, usual_ms * self._rng.lognormvariate(-(_SPREAD**2) / 2, _SPREAD))

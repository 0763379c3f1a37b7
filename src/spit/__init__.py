"""The card races Spit and Speed.

>>> from spit import Game, Move, Rules
>>> game = Game.new(Rules(game="speed"), seed=7)
>>> game.apply(0, Move.parse("spit"))
>>> game.apply(1, Move.parse("spit"))
>>> game.view(0)["phase"]
'play'
"""

from spit.rules.game import Game
from spit.rules.moves import IllegalMove, Move
from spit.rules.options import Rules
from spit.rules.views import (
    Phase,
    Position,
    SpeedSeat,
    SpeedView,
    SpitPile,
    SpitSeat,
    SpitView,
    View,
    is_speed,
    is_spit,
)

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Phase",
    "Position",
    "Rules",
    "SpeedSeat",
    "SpeedView",
    "SpitPile",
    "SpitSeat",
    "SpitView",
    "View",
    "is_speed",
    "is_spit",
]

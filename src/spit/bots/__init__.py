"""Computer players. A strategy picks the move, and reflexes decide how soon it is made."""

from spit.bots.baseline import Random
from spit.bots.strategy import Strategy

__all__ = ["Random", "Strategy"]

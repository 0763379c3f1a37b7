"""Computer players. A strategy picks the move, and reflexes decide how soon it is made."""

from spit.bots.baseline import Random
from spit.bots.planner import Planner
from spit.bots.strategy import Strategy

__all__ = ["Planner", "Random", "Strategy"]

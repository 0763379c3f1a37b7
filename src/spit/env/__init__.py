"""Spit and Speed as a PettingZoo environment. It needs the extra `env`."""

from typing import Any

try:
    from spit.env.environment import SpitEnv as _SpitEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"spit.env needs {error.name}: install Spit with its extra `env`, as in pip install '.[env]'",
        name=error.name,
    ) from error

from spit.env.spaces import ACTIONS
from spit.rules.options import Rules as _Rules

__all__ = ["ACTIONS", "parallel_env"]


def parallel_env(
    *, step_ms: int = 100, max_cycles: int = 20_000, render_mode: str | None = None, **options: Any
) -> _SpitEnv:
    """A `ParallelEnv` for the game with these rule options.

    A step lasts `step_ms`, and a game is truncated after `max_cycles` steps.

    >>> env = parallel_env(game="speed")
    >>> observations, infos = env.reset(seed=7)
    >>> [ACTIONS[action] for action in observations["player_0"]["action_mask"].nonzero()[0]]
    [None, Move.parse('spit')]
    """
    return _SpitEnv(_Rules(**options), step_ms, max_cycles, render_mode)

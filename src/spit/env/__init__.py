"""Spit and Speed as environments for Gymnasium and PettingZoo. They need the extra `env`."""

from typing import Any, Literal

try:
    from spit.env.parallel import SpitEnv as _SpitEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"spit.env needs {error.name}: pip install gymnasium numpy pettingzoo", name=error.name
    ) from error

from spit.bots import named as _named
from spit.bots import reflexes as _reflexes
from spit.env import common as _common
from spit.env.single import SpitGymEnv as _SpitGymEnv
from spit.env.spaces import ACTIONS, observe
from spit.match.move_queue import ONE_HAND_GAP_MS as _ONE_HAND_GAP_MS

__all__ = ["ACTIONS", "gym_env", "observe", "parallel_env"]


def gym_env(
    opponent: str | float = "5",
    level: float = 5,
    *,
    flat: bool = False,
    reward: Literal["win", "margin"] = "win",
    max_cycles: int = 20_000,
    render_mode: str | None = None,
    **options: Any,
) -> _SpitGymEnv:
    """A Gymnasium `Env` for one learner with the reflexes of `level`, against the bot named `opponent`.

    A step is one decision, and a game is truncated after `max_cycles` of them. `options` are the rules.

    >>> env = gym_env("spit.bots:Random@3", level=3, game="speed")
    >>> observation, info = env.reset(seed=7)
    >>> [ACTIONS[action] for action in env.action_masks().nonzero()[0]]
    [None, Move.parse('spit')]
    """
    level, lowest, highest = _common.plain(level), _reflexes.LOWEST_LEVEL, _reflexes.HIGHEST_LEVEL
    if type(level) not in (int, float) or not lowest <= level <= highest:
        raise ValueError(f"level must be a number from {lowest} to {highest}, not {level!r}")
    if reward not in ("win", "margin"):
        raise ValueError(f"reward must be win or margin, not {reward!r}")
    if flat not in (True, False):
        raise ValueError(f"flat must be True or False, not {flat!r}")
    return _SpitGymEnv(
        _common.rules_from(options),
        _named.entrant(str(opponent)),
        level,
        flat=bool(flat),
        by_margin=reward == "margin",
        max_cycles=_common.whole_number("max_cycles", max_cycles, 1),
        render_mode=_common.checked_render_mode(render_mode),
    )


def parallel_env(
    *, step_ms: int = 100, max_cycles: int = 20_000, render_mode: str | None = None, **options: Any
) -> _SpitEnv:
    """A PettingZoo `ParallelEnv` for two learners, in the game with these rule options.

    A step lasts `step_ms`, and a game is truncated after `max_cycles` steps.

    >>> env = parallel_env(game="speed")
    >>> observations, infos = env.reset(seed=7)
    >>> [ACTIONS[action] for action in observations["player_0"]["action_mask"].nonzero()[0]]
    [None, Move.parse('spit')]
    """
    return _SpitEnv(
        _common.rules_from(options),
        # In a shorter step, moves would queue up behind the one-hand gap, where no observation shows them.
        _common.whole_number("step_ms", step_ms, _ONE_HAND_GAP_MS),
        _common.whole_number("max_cycles", max_cycles, 1),
        _common.checked_render_mode(render_mode),
    )

"""Two learners in the server's own match, advanced in equal slices of time."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from spit.env.common import RENDER_MODES, move_of, render
from spit.env.spaces import ACTIONS, Observation, card_places, observation_space, observe, state_space
from spit.match.match import FLIP_COUNTDOWN_MS, Match
from spit.match.move_queue import Attempt
from spit.records.log import Log, open_game
from spit.rules.options import Rules

_AGENTS = ("player_0", "player_1")

Infos = dict[str, dict[str, Any]]


class SpitEnv(ParallelEnv[str, Observation, int]):
    metadata = {"name": "spit_v0", "render_modes": RENDER_MODES, "is_parallelizable": True}  # noqa: RUF012

    def __init__(self, rules: Rules, step_ms: int, max_cycles: int, render_mode: str | None) -> None:
        self.possible_agents = list(_AGENTS)
        self.agents: list[str] = []
        self.observation_spaces: dict[str, Space[Any]] = {
            agent: observation_space(rules) for agent in _AGENTS
        }
        self.action_spaces: dict[str, Space[Any]] = {agent: Discrete(len(ACTIONS)) for agent in _AGENTS}
        self.state_space = state_space(rules)
        self.render_mode = render_mode
        self.max_cycles = max_cycles
        self._rules = rules
        self._step_ms = step_ms
        self._rng = random.Random()
        self._is_seeded = False
        self._deal()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        if seed is not None:
            self._rng, self._is_seeded = random.Random(int(seed)), True
        elif not self._is_seeded:
            # Each game takes fresh chance, or copies of this environment would deal alike.
            self._rng = random.Random()
        self._deal()
        self.agents = list(_AGENTS)
        return self._observe(), {agent: {} for agent in _AGENTS}

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        for agent in actions:
            if agent not in _AGENTS:
                raise ValueError(f"actions are given by agent, player_0 or player_1, not by {agent!r}")
        infos: Infos = {agent: {} for agent in _AGENTS}
        match = self._match
        moves = [move_of(actions.get(agent, 0)) for agent in _AGENTS]
        for seat, move in enumerate(moves):
            if move and move in match.legal(seat):
                match.submit(self._steps * self._step_ms, Attempt(seat, move))
            elif move:
                infos[_AGENTS[seat]]["refused"] = "masked"
        self._steps += 1
        for outcome in match.advance(self._steps * self._step_ms):
            if outcome.attempt and outcome.refusal:
                infos[_AGENTS[outcome.attempt.seat]]["refused"] = outcome.refusal
        winner = match.engine.winner
        is_won = winner is not None
        is_cut_off = not is_won and self._steps >= self.max_cycles
        rewards = {
            agent: (1.0 if seat == winner else -1.0) if is_won else 0.0 for seat, agent in enumerate(_AGENTS)
        }
        if is_won or is_cut_off:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return (
            self._observe(),
            rewards,
            dict.fromkeys(_AGENTS, is_won),
            dict.fromkeys(_AGENTS, is_cut_off),
            infos,
        )

    def render(self) -> str | None:
        return render(self._match.engine, self.render_mode)

    def state(self) -> NDArray[np.float32]:
        """All that there is to know, hidden cards included, for a critic that is used only in training."""
        first, second = (seen["observation"] for seen in self._observe().values())
        return np.concatenate([first, second, card_places(self._match.engine)])

    def _deal(self) -> None:
        log = Log()
        self._match = Match(open_game(self._rules, log, self._rng.shuffle), log, self._rng)
        self._match.resume(0)
        self._steps = 0

    def _observe(self) -> dict[str, Observation]:
        match = self._match
        countdown_share = (match.countdown_ms(self._steps * self._step_ms) or 0) / FLIP_COUNTDOWN_MS
        return {
            agent: observe(match.engine.view((seat,)), seat, match.legal(seat), countdown_share)
            for seat, agent in enumerate(_AGENTS)
        }

"""One learner against a bot: a simulated game that stops whenever the learner has to decide."""

import json
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from spit.bots.bot import Bot, Plan
from spit.bots.named import Entrant, StrategyError
from spit.bots.reflexes import Reflexes
from spit.bots.seat import BotSeat
from spit.env.common import RENDER_MODES, move_of, plain, render
from spit.env.spaces import ACTIONS, action_mask, observation_space, observe
from spit.match.match import Match
from spit.records.log import Log, open_game
from spit.rules.cards import deck_for
from spit.rules.engine import SEATS
from spit.rules.moves import Move
from spit.rules.options import Rules
from spit.rules.views import View
from spit.simulate.game import VirtualClock, by_seat

Info = dict[str, Any]


class _Learner:
    """Sits where a bot would. Asked for a plan, it has none until `step` brings its choice."""

    def __init__(self, reflexes: Reflexes) -> None:
        self.is_asked = False
        self._bot = Bot(self, reflexes)
        self._choices: list[Move | None] = []

    def decide(self, move: Move | None) -> None:
        self._choices = [move]

    def plan(self, view: View, seat: int, legal: Sequence[Move]) -> Plan:
        self.is_asked = not self._choices
        return Plan(None, math.inf) if self.is_asked else self._bot.plan(view, seat, legal)

    def choose(self, view: View, seat: int, legal: Sequence[Move]) -> Move | None:
        return self._choices.pop()


class _Episode:
    """One game. Between calls, it is over or the learner has a decision to make."""

    def __init__(self, rules: Rules, opponent: Entrant, level: float, rng: random.Random) -> None:
        self.seat = rng.choice(SEATS)
        self._has_forfeited = False
        log = Log()
        self.engine = open_game(by_seat(rules, self.seat), log, random.Random(rng.getrandbits(64)).shuffle)
        # Only someone's own strategy may use the `random` module, and swapping its state is slow.
        self._module_state = random.Random(rng.getrandbits(64)).getstate() if opponent.strategy else None
        self._learner = _Learner(Reflexes(level, rng))
        self._own_seat = BotSeat(self.seat, self._learner)
        with self._opponents_code():
            seats = {self.seat: self._own_seat, 1 - self.seat: BotSeat(1 - self.seat, opponent.bot(rng))}
            self._match = Match(self.engine, log, rng, bots=[seats[seat] for seat in SEATS])
            names = ["the learner" if seat == self.seat else opponent.name for seat in SEATS]
            self._clock = VirtualClock(self._match, names)
            self._run()

    @property
    def now_ms(self) -> float:
        return self._clock.now_ms

    def legal(self) -> Sequence[Move]:
        return self._match.legal(self.seat)

    def view_of(self, seat: int) -> View:
        return self.engine.view((seat,))

    def make(self, move: Move | None) -> str | None:
        """Decide, and play on to the next decision. Returns why the move was refused, if it was."""
        self._learner.decide(move)
        self._own_seat.look(self.now_ms, self.legal(), self.view_of)
        with self._opponents_code():
            return self._run()

    def lead(self) -> int:
        """By how many cards the learner leads. A point of Speed is a card left in an earlier deal."""
        engine, own, other = self.engine, self.seat, 1 - self.seat
        if self._has_forfeited:
            return -len(deck_for(engine.rules))
        points = engine.score[own] - engine.score[other]
        if engine.phase == "over" and any(engine.score):
            # The cards that are left have just been scored.
            return points
        return points + engine.cards_left(other) - engine.cards_left(own)

    def _run(self) -> str | None:
        refusal = None
        while self.engine.winner is None and not (self._learner.is_asked and self.legal()):
            self._learner.is_asked = False
            if self._clock.stands_still and self.engine.useful_moves(self.seat):
                # A learner that is behind must not escape its loss by never moving again.
                self._has_forfeited = True
                self._match.concede(self.now_ms, self.seat, forfeit=True)
                break
            for outcome in self._clock.tick():
                if outcome.refusal and outcome.attempt and outcome.attempt.seat == self.seat:
                    refusal = outcome.refusal
        return refusal

    @contextmanager
    def _opponents_code(self) -> Iterator[None]:
        """Lend the opponent its own state of the `random` module, and add the position to its faults."""
        callers_state = self._module_state and random.getstate()
        if self._module_state:
            random.setstate(self._module_state)
        try:
            yield
        except StrategyError as error:
            raise StrategyError(f"{error}\nposition: {json.dumps(self.engine.position())}") from error
        finally:
            if callers_state:
                self._module_state = random.getstate()
                random.setstate(callers_state)


class SpitGymEnv(Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules,
        opponent: Entrant,
        level: float,
        *,
        flat: bool,
        by_margin: bool,
        max_cycles: int,
        render_mode: str | None,
    ) -> None:
        space = observation_space(rules)
        self.observation_space = space["observation"] if flat else space
        self.action_space = Discrete(len(ACTIONS))
        self.render_mode = render_mode
        self.max_cycles = max_cycles
        self._rules = rules
        self._opponent = opponent
        self._level = level
        self._flat = flat
        self._by_margin = by_margin
        self._is_seeded = False
        self._episode: _Episode | None = None
        self._steps = self._rewarded = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Info]:
        super().reset(seed=plain(seed))
        self._is_seeded |= seed is not None
        # Until a seed is given, each game takes fresh chance, or copies of this environment would deal alike.
        rng = random.Random(int(self.np_random.integers(2**63)) if self._is_seeded else None)
        self._episode = _Episode(self._rules, self._opponent, self._level, rng)
        self._steps = self._rewarded = 0
        if self.render_mode == "human":
            self.render()
        return self._observe(), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        episode, move = self._current(), move_of(action)
        refusal = None
        if episode.engine.winner is None:
            is_masked = move is not None and move not in episode.legal()
            refusal = episode.make(None if is_masked else move) or ("masked" if is_masked else None)
            self._steps += 1
        is_over = episode.engine.winner is not None
        if self._by_margin:
            earned = episode.lead()
        else:
            earned = (1 if episode.engine.winner == episode.seat else -1) if is_over else 0
        reward, self._rewarded = earned - self._rewarded, earned
        if self.render_mode == "human":
            self.render()
        info = self._info() | ({"refused": refusal} if refusal else {})
        return self._observe(), float(reward), is_over, not is_over and self._steps >= self.max_cycles, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is allowed now."""
        return action_mask(self._current().legal()).astype(np.bool_)

    def render(self) -> Any:
        return render(self._current().engine, self.render_mode)

    def _current(self) -> _Episode:
        if self._episode is None:
            raise ResetNeeded("call reset() first, to deal a game")
        return self._episode

    def _observe(self) -> Any:
        episode = self._current()
        observation = observe(episode.view_of(episode.seat), episode.seat, episode.legal())
        return observation["observation"] if self._flat else observation

    def _info(self) -> Info:
        episode = self._current()
        info: Info = {"seat": episode.seat, "now_ms": episode.now_ms}
        if episode.engine.winner is not None:
            # Stable-Baselines3 logs the mean of this name as a success rate.
            info["is_success"] = episode.engine.winner == episode.seat
        return info

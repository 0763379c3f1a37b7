import copy
import pickle
import random
from statistics import fmean

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from spit import Move, Rules
from spit.bots import Planner
from spit.bots.named import StrategyError, entrant
from spit.bots.seat import BotSeat
from spit.env import ACTIONS, gym_env, observe
from spit.env.single import _Episode
from spit.records.log import Log
from spit.simulate.game import Pairing, play, seat_of_a
from tests.support.virtual_table import VirtualTable

CALL = ACTIONS.index(Move.parse("spit"))


def first_move(env):
    """What the strategy `First` chooses, from the mask alone."""
    allowed = env.action_masks().nonzero()[0]
    return allowed[1] if len(allowed) > 1 else 0


class First:
    def choose(self, view, seat, legal):
        return min(legal, key=ACTIONS.index)


def planners_move(env):
    episode = env._episode
    return ACTIONS.index(Planner().choose(episode.view_of(episode.seat), episode.seat, episode.legal()))


def episode(env, seed, policy=first_move):
    """The rewards of a game, and its last info."""
    env.reset(seed=seed)
    rewards, is_over = [], False
    while not is_over:
        assert env.action_masks()[1:].any(), "a step without a decision"
        _, reward, is_over, truncated, info = env.step(policy(env))
        assert not truncated
        rewards.append(reward)
    return rewards, info


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"game": "speed", "flat": True, "reward": "margin", "opponent": "spit.bots:Random@9"},
        {"jokers": True, "ranks": 10, "flat": True},
    ],
    ids=["spit", "speed", "another deck"],
)
def test_gymnasiums_own_checks_pass(options):
    check_env(gym_env(**options))


@pytest.mark.parametrize(("level", "opponent"), [(5, "5"), (3, "8")])
def test_a_learner_wins_as_often_and_as_fast_as_the_simulator_finds(level, opponent):
    """benchmarks/learning.py compares more games, and of Spit too."""
    games, env = 120, gym_env(opponent, level, game="speed")
    infos = [episode(env, seed)[1] for seed in range(games)]
    learner = entrant(str(level))._replace(strategy=First)
    pairing = Pairing(Rules(game="speed"), (learner, entrant(opponent)), seed=1)
    records = [play(pairing, number).record for number in range(games)]
    wins = [record.result.winner == seat_of_a(number) for number, record in enumerate(records)]
    assert fmean(info["is_success"] for info in infos) == pytest.approx(fmean(wins), abs=0.12)
    duration_ms = fmean(record.entries[-1][0] for record in records)
    assert fmean(info["now_ms"] for info in infos) == pytest.approx(duration_ms, rel=0.06)
    assert 40 < sum(info["seat"] for info in infos) < 80


class Steady(random.Random):
    """Chance with no spread in reaction times, so that it doesn't matter who draws from it first."""

    def random(self):
        return 0.5

    def getrandbits(self, bits):
        # Without this, `choice` would use the steady `random`, and the learner would always get one seat.
        return super().getrandbits(bits)

    def lognormvariate(self, mu, sigma):
        return 1


@pytest.mark.parametrize("seed", range(4))
def test_with_the_same_luck_a_learner_plays_a_bots_game_of_spit_to_the_millisecond(seed):
    opponent = entrant("spit.bots:Planner@6.3")
    game = _Episode(Rules(), opponent, 5.7, Steady(seed))
    while game.engine.winner is None:
        game.make(Planner().choose(game.view_of(game.seat), game.seat, game.legal()))
    entrants = {game.seat: opponent._replace(level=5.7), 1 - game.seat: opponent}
    bots = [BotSeat(seat, entrants[seat].bot(Steady())) for seat in (0, 1)]
    table = VirtualTable.dealt(Rules(), log=Log(game._match.log.shuffles[:]), bots=bots)
    table.wait(game.now_ms)
    assert table.match.log.entries == game._match.log.entries and len(table.entries) > 100


def test_the_reward_for_a_win_comes_once_at_the_end():
    for level, last in ((10, 1), (1, -1)):
        rewards, info = episode(gym_env(11 - level, level, game="speed"), 2)
        assert rewards == [*[0] * (len(rewards) - 1), last] and info["is_success"] == (last == 1)


@pytest.mark.parametrize("options", [{}, {"game": "speed", "head_start": 3}, {"game": "speed", "target": 20}])
@pytest.mark.parametrize("level", [2, 9])
def test_the_rewards_by_margin_come_card_by_card_and_add_up_to_the_final_lead(options, level):
    env = gym_env("5", level, reward="margin", **options)
    rewards, info = episode(env, 1, planners_move)
    engine, own, other = env._episode.engine, info["seat"], 1 - info["seat"]
    points = engine.score[own] - engine.score[other]
    assert sum(rewards) == (points if options else engine.cards_left(other) - engine.cards_left(own))
    assert (sum(rewards) > 0) == info["is_success"] and np.count_nonzero(rewards) > 5


def test_a_head_start_is_the_learners_in_either_seat():
    env = gym_env(game="speed", head_start=4, flat=True)
    starts = [env.reset(seed=seed) for seed in range(6)]
    assert {info["seat"] for _, info in starts} == {0, 1}
    assert {(round(seen[224] * 52), round(seen[235] * 52)) for seen, _ in starts} == {(6, 14)}


def test_observe_gives_a_strategy_what_the_environment_gives_a_learner():
    env, flat = gym_env(game="speed"), gym_env(game="speed", flat=True)
    seen, info = env.reset(seed=3)
    flat_seen, _ = flat.reset(seed=3)
    for _ in range(15):
        game = env._episode
        expected = observe(game.engine.view([info["seat"]]), info["seat"], game.legal())
        assert np.array_equal(seen["observation"], expected["observation"])
        assert np.array_equal(flat_seen, expected["observation"])
        assert seen["action_mask"].tolist() == expected["action_mask"].tolist() == env.action_masks().tolist()
        assert not flat_seen[7 * 14 : 168].any(), "the other's hand shows"
        seen, flat_seen = env.step(first_move(env))[0], flat.step(first_move(flat))[0]


def test_a_masked_action_is_a_wait_and_a_lost_race_is_told():
    env = gym_env("10", 10, game="speed")
    env.reset(seed=1)
    *_, info = env.step(1)
    assert info["refused"] == "masked" and info["now_ms"] > 0 and env.action_masks()[CALL]
    refusals = set()
    for seed in range(5):
        _, info = env.reset(seed=seed)
        while "is_success" not in info:
            *_, info = env.step(first_move(env))
            refusals.add(info.get("refused"))
    assert "beaten" in refusals


@pytest.mark.parametrize(("reward", "total"), [("win", -1), ("margin", -52)])
def test_a_learner_that_never_moves_again_forfeits(reward, total):
    env = gym_env(level=1, reward=reward)
    rewards, info = episode(env, 1, lambda env: 0)
    assert sum(rewards) == total and not info["is_success"] and info["now_ms"] > 590_000
    assert env.step(0)[1:3] == (0, True)


def test_a_long_game_is_truncated():
    env = gym_env(max_cycles=np.int64(2))
    env.reset()
    assert [env.step(0)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]


def test_a_seed_repeats_an_opponent_that_uses_random_and_leaves_the_module_alone(strategy):
    strategy("return random.choice(legal)")
    env = gym_env("mine:Mine@5", game="speed")
    before = random.getstate()
    first = episode(env, 1)
    assert random.getstate() == before
    random.random()
    assert episode(env, np.int64(1)) == first != episode(env, 2)


@pytest.mark.parametrize(
    ("body", "words"), [("return 1 / 0", "raised ZeroDivisionError"), ("pass", "waited for ten minutes")]
)
def test_a_faulty_opponent_is_named_with_the_position(strategy, body, words):
    strategy(body)
    with pytest.raises(StrategyError, match=f"(?s)mine:Mine@1 .*{words}.*position: "):
        episode(gym_env("mine:Mine@1"), 1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_deal_their_own_cards_unless_they_were_seeded(clone):
    env = gym_env("spit.bots:Random@5", game="speed", flat=True)
    env.reset()
    assert len({clone(env).reset()[0].tobytes() for _ in range(4)}) == 4
    env.reset(seed=1)
    twins = [clone(env), env]
    assert len({tuple(twin.step(first_move(twin))[0].tobytes() for _ in range(9)) for twin in twins}) == 1
    assert len({twin.reset()[0].tobytes() for twin in twins}) == 1


def test_it_runs_in_gymnasiums_vector():
    envs = gymnasium.vector.SyncVectorEnv([lambda: gym_env(np.int64(7), np.float32(5), game="speed")] * 2)
    envs.reset(seed=1)
    ends = sum(envs.step([mask.nonzero()[0][-1] for mask in envs.call("action_masks")])[2] for _ in range(90))
    assert ends.min() >= 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"level": 11}, "level must be a number from 1 to 10"),
        ({"level": "5"}, "level must be"),
        ({"level": float("nan")}, "level must be"),
        ({"opponent": "Planner"}, "'Planner' is not a bot"),
        ({"reward": "score"}, "reward must be win or margin"),
        ({"flat": "yes"}, "flat must be"),
        ({"max_cycles": 0}, "max_cycles"),
        ({"step_ms": 100}, "unknown option 'step_ms'"),
    ],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        gym_env(**options)


def test_a_step_needs_a_game_and_an_action_in_the_space():
    env = gym_env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 41, not 42"):
        env.step(42)

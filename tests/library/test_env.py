import copy
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, state_test
from pettingzoo.utils import parallel_to_aec

from spit import Game, Move, Rules
from spit.env import ACTIONS, observe, parallel_env
from tests.support.positions import speed_position, spit_position

AGENTS = ["player_0", "player_1"]
CALL = ACTIONS.index(Move.parse("spit"))


def allowed(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def after_the_flip(env, seed):
    env.reset(seed)
    seen, *_ = env.step(dict.fromkeys(AGENTS, CALL))
    for _ in range(10):
        assert [allowed(seen[agent]) for agent in AGENTS] == [[0], [0]]
        seen, *_ = env.step({})
    return seen


# PettingZoo knows its own card games by name, and remarks on an action mask in any other.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize(
    "options",
    [
        {"game": "speed"},
        {},
        {"piles": 4, "stack_equal": True, "max_cycles": 60},
        {"jokers": True, "ranks": 10},
    ],
)
def test_pettingzoos_own_checks_pass(options):
    parallel_api_test(parallel_env(**options), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(**options), num_cycles=100)
    api_test(parallel_to_aec(parallel_env(**options)), num_cycles=200)


def test_the_numbers_of_the_actions_never_change():
    some = {action: str(ACTIONS[action]) for action in (1, 10, 11, 16, 35, 36, 37, 38, 41)}
    assert (len(ACTIONS), ACTIONS[0]) == (42, None)
    assert list(some.values()) == [
        *("play 0 0", "play 4 1", "turn 0", "shift 0 1", "shift 4 3"),
        *("draw", "spit", "spit 0", "slap 1"),
    ]


def test_a_game_ends_with_one_reward_each_and_the_winner_rendered():
    env, rng = parallel_env(game="speed", render_mode="ansi"), random.Random(1)
    seen, _ = env.reset(seed=1)
    totals = dict.fromkeys(AGENTS, 0)
    while env.agents:
        seen, rewards, terminated, truncated, _ = env.step(
            {"player_0": allowed(seen["player_0"])[-1]} | {"player_1": rng.choice(allowed(seen["player_1"]))}
        )
        assert all(env.observation_space(agent).contains(seen[agent]) for agent in AGENTS)
        totals = {agent: totals[agent] + rewards[agent] for agent in AGENTS}
    assert sorted(totals.values()) == [-1, 1]
    assert all(terminated.values()) and not any(truncated.values())
    assert f"{max(totals, key=totals.get)} won" in env.render()


def test_a_masked_action_is_a_wait_and_a_long_game_is_truncated():
    env = parallel_env(max_cycles=2)
    before, _ = env.reset(seed=1)
    after, _, _, truncated, infos = env.step({"player_0": np.int64(1), "player_1": 0})
    assert np.array_equal(after["player_0"]["observation"], before["player_0"]["observation"])
    assert infos == {"player_0": {"refused": "masked"}, "player_1": {}} and not any(truncated.values())
    _, rewards, terminated, truncated, _ = env.step({})
    assert all(truncated.values()) and not any([*terminated.values(), *rewards.values(), *env.agents])


def test_a_tie_for_a_pile_is_broken_by_the_seed_and_favours_no_seat():
    def loser(seed):
        env = parallel_env(game="speed")
        seen = after_the_flip(env, seed)
        *_, infos = env.step({agent: allowed(seen[agent])[-1] for agent in AGENTS})
        return next((agent for agent in AGENTS if infos[agent].get("refused") == "beaten"), None)

    losers = [loser(seed) for seed in range(800)]
    assert losers[:40] == [loser(seed) for seed in range(40)]
    assert min(map(losers.count, AGENTS)) > 0.7 * max(map(losers.count, AGENTS)) > 60


def observation(position):
    game = Game.from_position(position)
    return observe(game.view(0), 0, game.legal_moves(0))["observation"]


def test_an_observation_shows_no_hidden_card():
    one = speed_position(["5S", "9H"], ["6C", "2D"], ["3C", "4C"], ["7C", "8C"])
    other = speed_position(["5S", "9H"], ["6C", "8C"], ["7C", "2D"], ["4C", "3C"])
    assert np.array_equal(observation(one), observation(other))


def test_an_observation_is_laid_out_as_the_docs_say():
    seen = observation(spit_position(["5S", "9H"], ["2c+3c+6D", "- KC"], ["", "7C"], rest="stock-0"))
    assert seen.shape == (260,)
    assert seen[:168].nonzero()[0].tolist() == [4, 14 + 8, 14 + 13, 28 + 5, 28 + 13, 8 * 14 + 12]
    assert seen[168:220].nonzero()[0].tolist() == [4, 13 + 8]
    assert (seen[220:246] * 52).round().tolist() == [1, 1, 0, 0, 45, 1, 2, *[0] * 8, 1, 0, 0, 1, 0, *[0] * 6]
    assert seen[246:].tolist() == [0, 1, *[0] * 12]


def test_a_joker_has_every_rank_and_a_value_at_the_end_once_it_is_played():
    seen = observation(spit_position(["XB", "9H"], ["XR", "KC"], rest="stock-0", jokers=True))
    assert seen[:42].nonzero()[0].tolist() == [*range(13), 14 + 8, 14 + 13, *range(28, 42)]
    assert seen[168:220].nonzero()[0].tolist() == [13 + 8]
    assert seen[246:].tolist() == [0, 1, *[0] * 12, 0, 1]


def test_a_pile_of_53_cards_stays_within_the_space():
    seen = observation(spit_position(["5S", ""], ["", "KC"], phase="over", winner=0, jokers=True))
    assert seen[220] * 54 == pytest.approx(53)
    assert parallel_env(jokers=True).observation_space("player_0")["observation"].contains(seen)


@pytest.mark.parametrize(
    "options", [{"step_ms": 10}, {"max_cycles": 0}, {"render_mode": "3d"}, {"trumps": 2}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        parallel_env(**options)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ({"player_0": -1}, "from 0 to 41, not -1"),
        ({"player_0": 1.5}, "from 0 to 41, not 1.5"),
        ({"player_0": Move.parse("spit")}, "from 0 to 41, not Move"),
        ({"player0": CALL}, "not by 'player0'"),
    ],
)
def test_an_action_outside_the_space_or_for_no_agent_is_an_error(actions, words):
    env = parallel_env()
    env.reset()
    with pytest.raises(ValueError, match=words):
        env.step(actions)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself_just_as_the_first_does(clone):
    def second_deal(env):
        seen, *_ = env.step({})
        while "round 1," in env.render():
            seen, *_ = env.step({agent: allowed(seen[agent])[-1] for agent in AGENTS})
        return env.render()

    env = parallel_env(game="speed", target=50)
    env.reset(seed=1)
    assert second_deal(clone(env)) == second_deal(env)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_deal_their_own_cards_unless_they_were_seeded(clone):
    def deals(env):
        return {clone(env).reset()[0]["player_0"]["observation"].tobytes() for _ in range(8)}

    env = parallel_env()
    assert len(deals(env)) == 8
    env.reset()
    assert len(deals(env)) == 8
    env.reset(seed=1)
    assert len(deals(env)) == 1


def test_every_number_may_come_from_numpy():
    numbers = {"step_ms": 200, "max_cycles": 9, "piles": 4, "head_start": -2, "target": 5, "side_cards": 5}
    plain = parallel_env(**numbers, slap=False)
    sweep = parallel_env(**{name: np.int16(value) for name, value in numbers.items()}, slap=np.False_)
    for env, kind in ((plain, int), (sweep, np.uint8)):
        env.reset(kind(1))
        while env.agents:
            env.step(dict.fromkeys(AGENTS, kind(CALL)))
    assert np.array_equal(plain.state(), sweep.state())
    assert json.loads(json.dumps(Game.new(Rules(piles=np.int64(4))).view(np.int64(0))))["rules"]["piles"] == 4


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_the_state_is_both_observations_and_the_place_of_every_card(game):
    state_test(parallel_to_aec(parallel_env(game=game)), parallel_env(game=game))
    env = parallel_env(game=game)
    seen = after_the_flip(env, 1)
    state = env.state()
    assert state[:520].tolist() == [value for agent in AGENTS for value in seen[agent]["observation"]]
    places = [tuple(place) for place in (state[520:] * 52).round().reshape(52, 2)]
    assert len(set(places)) == 52
    assert {places.index((0, 0)), places.index((1, 0))} == set(state[168:220].nonzero()[0])


@pytest.mark.parametrize(("jokers", "values", "cards"), [(False, 260, 52), (True, 262, 54)])
def test_with_ten_ranks_the_state_keeps_its_shape_and_the_court_cards_are_nowhere(jokers, values, cards):
    env = parallel_env(ranks=10, jokers=jokers)
    after_the_flip(env, 1)
    assert env.state_space.contains(env.state())
    places = env.state()[2 * values :].reshape(cards, 2).tolist()
    nowhere = [index for index, place in enumerate(places) if place == [1, 1]]
    assert nowhere == [13 * suit + rank for suit in range(4) for rank in (10, 11, 12)]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_importing_spit_loads_neither_numpy_nor_the_server():
    loaded = python("import spit, spit.bots, spit.cli, sys; print(*sys.modules)").stdout.split()
    assert "spit.bots.planner" in loaded
    assert not {"numpy", "aiohttp", "spit.server", "spit.env"} & set(loaded)


def test_without_the_extra_the_error_says_what_to_install():
    assert (
        "pip install gymnasium"
        in python("import sys; sys.modules['gymnasium'] = None; import spit.env").stderr
    )

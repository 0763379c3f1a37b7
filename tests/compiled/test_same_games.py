"""`make test-compiled` runs this, with the compiled build first on the path."""

import os
import subprocess
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[2] / "src"

GAMES = """
import random
from spit import Game, Rules
from spit.bots.named import entrant
from spit.env import gym_env
from spit.records.record import write_record
from spit.rules import engine
from spit.simulate.game import Pairing, play

print(engine.__file__.endswith(".py"))
variants = [{}, {"piles": 4, "stack_equal": True, "slap": False}, {"game": "speed", "target": 25}]
variants += [{"jokers": True, "ranks": 10}, {"game": "speed", "jokers": True, "side_cards": 5}]
for seed, options in enumerate(variants):
    rng, game = random.Random(seed), Game.new(Rules(**options), seed)
    while game.winner is None:
        seat = rng.choice([seat for seat in (0, 1) if game.legal_moves(seat)])
        game.apply(seat, rng.choice(game.legal_moves(seat)))
        game = Game.from_view(game.view(seat), seed) if rng.random() < 0.01 else game.copy()
    print(game.position())
    bots = entrant("7.5"), entrant("spit.bots:Planner@6")
    for number in range(4):
        pairing = Pairing(Rules(**options), bots, (20, 130.5), (0, 300), seed, hurries=number > 1)
        print(write_record(play(pairing, number).record))
    env = gym_env(**options)
    env.reset(seed=seed)
    print([env.step(rng.choice(env.action_masks().nonzero()[0]))[4] for _ in range(100)])
"""


@pytest.mark.parametrize("module", ["rules.engine", "bots.outlook", "match.match"])
def test_these_tests_run_on_the_compiled_build(module):
    assert import_module(f"spit.{module}").__file__.endswith(tuple(EXTENSION_SUFFIXES))


def test_the_build_left_nothing_among_the_sources():
    assert [path for path in SOURCES.rglob("*") if path.suffix in (".so", ".pyd", ".c")] == []


def test_a_seed_gives_the_same_games_on_both_builds():
    def games(**variables):
        command = [sys.executable, "-c", GAMES]
        return subprocess.check_output(command, env=os.environ | variables, text=True).splitlines()

    plain, compiled = games(PYTHONPATH=str(SOURCES)), games()
    assert (plain[0], compiled[0], len(plain)) == ("True", "False", 31)
    assert plain[1:] == compiled[1:]

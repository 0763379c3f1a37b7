"""Random play through the public `Game`, beside two other card game engines in the same run.

The peers are not dependencies of Spit. Install them for this alone:

    python3 -m venv .venv/peers
    .venv/peers/bin/pip install '.[env]' rlcard==1.2.0 open_spiel setuptools
    .venv/peers/bin/python benchmarks/engine_speed.py
"""

import itertools
import platform
import random
import time
from statistics import median

import numpy as np
import pyspiel
from rlcard.games.uno.game import UnoGame

from spit import Game, Rules
from spit.bots.bot import computer
from spit.env import parallel_env

TARGET = 2.5
TURNS = 7
SECONDS_A_TURN = 0.5


def our_games(rules):
    rng = random.Random(1)
    for seed in itertools.count():
        game, moves = Game.new(rules, seed), 0
        while game.winner is None:
            seat = rng.getrandbits(1)
            legal = game.legal_moves(seat)
            if not legal:
                seat = 1 - seat
                legal = game.legal_moves(seat)
            game.apply(seat, rng.choice(legal))
            moves += 1
        yield moves


def uno_games():
    rng, game = random.Random(1), UnoGame()
    game.np_random = np.random.RandomState(1)
    while True:
        game.init_game()
        moves = 0
        while not game.is_over():
            game.step(rng.choice(game.get_legal_actions()))
            moves += 1
        yield moves


def crazy_eights_games():
    """Its deals and draws are chance moves, which take time but are not counted, just like our shuffles."""
    rng, game = random.Random(1), pyspiel.load_game("crazy_eights", {"players": 2})
    while True:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        yield moves


def environment_games(game):
    rng, env = random.Random(1), parallel_env(game=game)
    for seed in itertools.count():
        seen, _ = env.reset(seed)
        steps = 0
        while env.agents:
            actions = {agent: rng.choice(seen[agent]["action_mask"].nonzero()[0].tolist()) for agent in seen}
            seen, *_ = env.step(actions)
            steps += 1
        yield steps


def per_second(games):
    count, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < SECONDS_A_TURN:
        count += next(games)
    return count / seconds


def decision_times_us(rules):
    """What the server spends on one move of the computer's: making its view, and choosing."""
    rng, times_us = random.Random(1), []
    bot = computer(10, rng)
    while len(times_us) < 20_000:
        game = Game.new(rules, rng.getrandbits(32))
        while game.winner is None:
            seat = rng.getrandbits(1)
            if legal := game.legal_moves(seat):
                began = time.perf_counter()
                move, _ = bot.plan(game.view(seat), seat, legal)
                times_us.append((time.perf_counter() - began) * 1e6)
                if move:
                    game.apply(seat, move)
    return sorted(times_us)


def main():
    runners = {
        "RLCard UnoGame": uno_games(),
        "Spit": our_games(Rules()),
        "Speed": our_games(Rules(game="speed")),
        "OpenSpiel crazy_eights": crazy_eights_games(),
        "Spit environment steps": environment_games("spit"),
        "Speed environment steps": environment_games("speed"),
    }
    # They take turns, so that a busy moment on the machine falls on all alike.
    turns = [{name: per_second(games) for name, games in runners.items()} for _ in range(TURNS)]
    ratios = {name: median(turn[name] / turn["RLCard UnoGame"] for turn in turns) for name in runners}
    print(f"Python {platform.python_version()}, one core, median of {TURNS} turns")
    for name, ratio in ratios.items():
        print(f"{name:24}{median(turn[name] for turn in turns):>10,.0f} a second{ratio:6.2f} × Uno")
    for game in ("spit", "speed"):
        times_us = decision_times_us(Rules(game=game, play_equal=True, stack_equal=True))
        slow_us = times_us[-len(times_us) // 100]
        print(f"Deciding a move of {game}: median {median(times_us):.0f} µs, 99% within {slow_us:.0f} µs")
    if min(ratios["Spit"], ratios["Speed"]) < TARGET:
        raise SystemExit(f"Below the target of {TARGET} times Uno.")


if __name__ == "__main__":
    main()

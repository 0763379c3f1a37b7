"""Prints positions with the engine's outcome of each move, for web/model/predict.test.ts."""

import json
import random
from itertools import product
from pathlib import Path

from spit import Game, Rules
from tests.support.positions import speed_position, spit_position

CASES = json.loads((Path(__file__).parents[1] / "fixtures" / "prediction-cases.json").read_text())
SWITCHES = ("alternate_colours", "wrap", "play_equal", "stack_equal")
KINDS = list(product(("spit", "speed"), (False, True), (13, 10)))


def outcomes(position):
    def after(move):
        game = Game.from_position(position)
        game.apply(0, move)
        return game.view(0)

    game = Game.from_position(position)
    moves = [move for move in game.legal_moves(0) if move.kind not in ("spit", "slap")]
    return {"view": game.view(0), "after": {str(move): after(move) for move in moves}}


def cases():
    for case in CASES:
        table = {key: value for key, value in case.items() if key not in ("name", "legal")}
        position = (speed_position if "hands" in table else spit_position)(**table)
        yield {"name": case["name"], "legal": case["legal"], **outcomes(position)}


def random_positions():
    rng = random.Random(1)
    for seed in range(16):
        switches = {name: rng.random() < 0.5 for name in SWITCHES}
        name, jokers, ranks = KINDS[seed % len(KINDS)]
        game = Game.new(
            Rules(game=name, jokers=jokers, ranks=ranks, piles=rng.choice([4, 5]), **switches), seed
        )
        for _ in range(40):
            if game.winner is None:
                game.apply(*rng.choice([(seat, move) for seat in (0, 1) for move in game.legal_moves(seat)]))
                yield outcomes(game.position())


if __name__ == "__main__":
    print(json.dumps({"cases": list(cases()), "random": list(random_positions())}))

import random

import pytest

from spit import Game, Move, Rules
from spit.bots import Planner, Random
from spit.coach.advice import advise
from tests.support.positions import speed_position, spit_position


def advice_on(position, move):
    game = Game.from_position(position)
    found = advise(game.view(0), 0, Move.parse(move), game.legal_moves(0))
    return (found[0].reason, str(found[0].better), " ".join(found[0].run)) if found else None


def even_spit(centre, layouts, **more):
    return spit_position(centre, layouts, rest="stock-1", **more)


@pytest.mark.parametrize(
    ("position", "move", "advice"),
    [
        (even_spit(["9H", "3D"], ["TD 8D 7C 6H", "KS"]), "play 0 0", ("cut_run", "play 1 0", "8D 7C 6H")),
        (
            speed_position(["9H", "3D"], ["TD 8D 7C 6H", "KS"]),
            "play 0 0",
            ("cut_run", "play 1 0", "8D 7C 6H"),
        ),
        (even_spit(["9H", "3D"], ["TD 8D", "JS QS 4S"]), "play 0 0", ("opened_run", "play 1 0", "JS QS")),
        (even_spit(["9H", "3D"], ["8D 2C", "4S 5S"]), "play 0 0", ("missed_block", "play 1 1", "4S 5S")),
        (even_spit(["9H", "3D"], ["8D ks", "TS"]), "turn 1", ("played_late", "play 0 0", "8D")),
        (
            speed_position(["9H", "3D"], ["8D 7C", "KS"], ["KC", ""]),
            "draw",
            ("played_late", "play 0 0", "8D 7C"),
        ),
    ],
)
def test_a_worse_move_gets_the_better_one_and_the_reason(position, move, advice):
    assert advice_on(position, move) == advice
    assert advice_on(position, advice[1]) is None


def test_nothing_is_said_of_equal_plays_or_of_a_play_that_can_wait():
    for move in ("play 0 0", "play 1 0"):
        assert advice_on(even_spit(["9H", "3D"], ["TD 8D", "KS"]), move) is None
    assert advice_on(even_spit(["9H", "3D"], ["8D ks", "QS"]), "turn 1") is None


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (even_spit(["9H", "3D"], ["XR ks", "TS 4S"], jokers=True), "turn 1"),
        (speed_position(["9H", "3D"], ["XR KC QC JC", "KS"], ["5C", ""], jokers=True), "draw"),
        (speed_position(["9H", "3D"], ["XR 8D KC QC JC", "KS"], rest="centre-0", jokers=True), "play 1 0"),
    ],
)
def test_keeping_a_joker_is_no_fault(position, move):
    assert advice_on(position, move) is None


def test_a_joker_that_is_spent_while_a_run_was_there_is_one():
    position = even_spit(["9H", "3D"], ["XR 8D 7C KC", "QS"], jokers=True)
    assert advice_on(position, "play 0 0")[:2] == ("cut_run", "play 1 0")


@pytest.mark.parametrize(("extra", "advice"), [("2C 3C", None), ("2C 3C 4C", ("bigger_pile", "slap 1", ""))])
def test_the_bigger_pile_counts_from_three_cards_more(extra, advice):
    position = even_spit([f"{extra} 9H", "3D"], ["", "KS"], phase="slap")
    assert (advice_on(position, "slap 0"), advice_on(position, "slap 1")) == (advice, None)


@pytest.mark.parametrize("game_name", ["spit", "speed"])
def test_the_better_move_is_legal_and_the_planners_own_play_is_never_faulted(game_name):
    rng, faults = random.Random(1), 0
    for seed, options in enumerate([{}, {"ranks": 10}, {"play_equal": True}, {"jokers": True}]):
        game, bot = Game.new(Rules(game=game_name, **options), seed=seed), Random(seed)
        for _ in range(250):
            seat = rng.randrange(2)
            view, legal = game.view(seat), game.legal_moves(seat)
            if move := legal and bot.choose(view, seat, legal):
                found = advise(view, seat, move, legal)
                faults += bool(found)
                assert all(advice.better in legal and advice.cost > 0 for advice in found)
                assert advise(view, seat, Planner().choose(view, seat, legal), legal) == []
                game.apply(seat, move)
    assert faults > 5

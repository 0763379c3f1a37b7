import pytest

from spit.bots import Planner, Random
from tests.support.table_talk import make, speed_game, spit_game

SPIT_CARDS = ["3C", "3D"]


def choice(game, strategy=None):
    move = (strategy or Planner()).choose(game.view(0), 0, game.legal_moves(0))
    return move and str(move)


@pytest.mark.parametrize("table", [spit_game, speed_game])
def test_the_planner_starts_the_longer_run(table):
    assert choice(table(["5S", "KH"], ["4C 6C 7C 8C", "TD"])) == "play 1 0"


def test_the_planner_finds_a_run_that_needs_both_piles():
    game = speed_game(["5S", "7H"], ["6C 4C TS", "KD"])
    for _ in range(2):
        make(game, f"0: {choice(game)}")
    assert [pile[-1] for pile in game.position()["centre"]] == ["4C", "6C"]


def test_the_planner_plays_from_its_deepest_pile_first():
    assert choice(spit_game(["5S", "KH"], ["6C 2s+2h+2d+6D 2c+6H 9S 9C", "TD"], SPIT_CARDS)) == "play 1 0"


def test_the_planner_blocks_the_pile_that_the_other_player_wants():
    assert choice(spit_game(["5S", "JH"], ["6C TC", "QD"], SPIT_CARDS, rest="stock-1")) == "play 1 1"
    assert choice(spit_game(["5S", "JH"], ["6C TC", "4D"], SPIT_CARDS, rest="stock-1")) == "play 0 0"


def test_the_planner_does_not_feed_the_other_player():
    assert choice(spit_game(["5S", "KH"], ["6C 4C", "7D"], SPIT_CARDS)) == "play 1 0"
    assert choice(spit_game(["5S", "KH"], ["6C 4C", "3H"], SPIT_CARDS)) == "play 0 0"


def test_the_planner_turns_a_card_first_unless_its_play_is_a_race():
    assert choice(spit_game(["5S", "KH"], ["6C 9c", "TD"], SPIT_CARDS)) == "turn 1"
    assert choice(spit_game(["5S", "KH"], ["6C 9c", "4D"], SPIT_CARDS)) == "play 0 0"


@pytest.mark.parametrize("table", [spit_game, speed_game])
def test_the_planner_keeps_a_joker_while_another_card_fits_and_then_plays_it(table):
    game = table(["5S", "KH"], ["XR 6C 9D", "TD"], jokers=True)
    assert choice(game) == "play 1 0"
    make(game, "0: play 1 0")
    assert choice(game).startswith("play 0")


def test_the_planner_gets_a_new_card_before_it_spends_a_joker():
    assert choice(spit_game(["5S", "KH"], ["XR 9c", "4D QD"], SPIT_CARDS, jokers=True)) == "turn 1"
    assert choice(speed_game(["5S", "KH"], ["XR 9C", "4D"], ["2C", ""], jokers=True)) == "draw"


def test_the_planner_follows_a_joker_with_a_run():
    assert choice(speed_game(["XR", "KH"], ["3D 8C 7C 9C", "TD"], jokers=True)) in ("play 2 0", "play 3 0")


def test_the_planner_fills_a_space_from_its_deepest_pile():
    assert choice(spit_game(["5S", "KH"], ["2c+9C - 2s+2h+9D 8C 8D", "TD"], SPIT_CARDS)) == "shift 2 1"


def test_the_planner_stacks_equal_cards_to_keep_a_space_or_to_make_one():
    assert choice(spit_game(["5S", "KH"], ["2c+9C - 9D", "TD"], SPIT_CARDS, stack_equal=True)) == "shift 0 2"
    full = "2c+JC 9C 9D 8C TC"
    assert choice(spit_game(["5S", "KH"], [full, "TD"], SPIT_CARDS, stack_equal=True)) == "shift 1 2"


@pytest.mark.parametrize(
    ("slap", "layouts", "call"),
    [
        (True, ["9C", "TD TC"], "spit 0"),
        (False, ["9C", "TD TC"], "spit 1"),
        (False, ["9C 9D", "TD"], "spit 0"),
    ],
)
def test_the_lone_planner_evens_the_piles_unless_it_is_set_to_choose(slap, layouts, call):
    assert choice(spit_game(["5S", "KH"], layouts, ["3C", ""], slap=slap)) == call


@pytest.mark.parametrize("strategy", [Planner(), Random(1)], ids=["Planner", "Random"])
def test_both_strategies_slap_the_smaller_pile_and_never_shift_for_nothing(strategy):
    for rest, slap in (("centre-0", "slap 1"), ("centre-1", "slap 0")):
        assert choice(spit_game(["5S", "KH"], ["", "TD"], phase="slap", rest=rest), strategy) == slap
    assert choice(spit_game(["5S", "KH"], ["9C", "6D"], SPIT_CARDS), strategy) is None
    assert choice(spit_game(["5S", "KH"], ["9C", "TD"], SPIT_CARDS), strategy) == "spit"


def test_random_picks_among_all_the_moves_that_make_progress():
    game, strategy = spit_game(["5S", "KH"], ["6C 9c 2c+9D - 8C", "TD"], SPIT_CARDS), Random(1)
    assert {choice(game, strategy) for _ in range(50)} == {"play 0 0", "turn 1", "shift 2 3"}

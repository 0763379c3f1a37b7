import pytest

from spit import Game, Rules
from tests.support.table_talk import cards_in, legal, make, speed_game


@pytest.mark.parametrize(
    ("options", "side", "stocks"),
    [
        ({}, 11, [10, 10]),
        ({"side_cards": 5}, 6, [15, 15]),
        ({"head_start": 10}, 11, [0, 20]),
        ({"head_start": -3}, 11, [13, 7]),
        ({"piles": 4, "slap": False, "stack_equal": True, "one_pile_finish": True}, 11, [10, 10]),
    ],
)
def test_the_deal_makes_two_side_piles_two_hands_and_two_stocks(options, side, stocks):
    position = Game.new(Rules(game="speed", **options), seed=1).position()
    assert [len(pile) for pile in position["sides"]] == [side, side]
    assert [len(cards_in(seat["hand"])) for seat in position["seats"]] == [5, 5]
    assert [len(seat["stock"]) for seat in position["seats"]] == stocks
    assert (position["phase"], position["centre"]) == ("ready", [[], []])


def test_the_first_flip_turns_up_the_top_card_of_each_side_pile():
    game = Game.new(Rules(game="speed"), seed=1)
    sides = game.position()["sides"]
    position = make(game, "0: spit", "1: spit")
    assert position["centre"] == [side[-1:] for side in sides]
    assert position["sides"] == [side[:-1] for side in sides]


def test_a_draw_fills_the_lowest_empty_slot_even_while_a_play_is_at_hand():
    game = speed_game(["5S", "9H"], ["6C - KC - KD", "2D"], ["2C 3C", ""])
    assert legal(game, 0) == {"play 0 0", "draw"}
    assert make(game, "0: draw")["seats"][0] == {"hand": ["6C", "3C", "KC", None, "KD"], "stock": ["2C"]}


def test_a_full_hand_or_an_empty_stock_cannot_draw():
    game = speed_game(["5S", "9H"], ["6C KS KC KH KD", "2D"], ["2C", ""])
    assert (legal(game, 0), legal(game, 1)) == ({"play 0 0"}, set())


def test_the_table_is_not_stuck_while_a_seat_can_draw():
    game = speed_game(["5S", "9H"], ["KC", "2D"], ["", "2C"])
    assert legal(game, 0) == set()
    make(game, "1: draw")
    assert legal(game, 0) == legal(game, 1) == {"spit"}


def test_an_empty_side_pile_is_made_anew_from_the_cards_under_its_centre_pile():
    game = speed_game(["7C 7D 7H 5S", "9H"], ["KC", "2D"], sides=["", "3C 3D"])
    position = make(game, "0: spit", "1: spit")
    assert position["centre"][0][0] == "5S"
    assert sorted(position["centre"][0][1:] + position["sides"][0]) == ["7C", "7D", "7H"]
    assert [len(side) for side in position["sides"]] == [2, 1]
    assert position["centre"][1][-2:] == ["9H", "3D"]


def test_a_centre_pile_of_one_card_with_no_side_pile_gets_nothing():
    position = make(speed_game(["5S", "9H"], ["KC", "2D"], sides=["", "3D"]), "0: spit", "1: spit")
    assert position["centre"][0] == ["5S"]


def test_the_last_card_wins_and_scores_the_others_hand_and_stock():
    game = speed_game(["5S", "9H"], ["KC KD", "6C"], ["2C 3C 4C", ""])
    position = make(game, "1: play 0 0")
    assert (game.winner, position["phase"], position["score"]) == (1, "over", [0, 5])
    assert position["centre"][0] == ["5S", "6C"]


def test_an_empty_hand_does_not_win_while_there_is_stock():
    game = speed_game(["5S", "9H"], ["6C", "KC"], ["2C", ""])
    assert make(game, "0: play 0 0")["phase"] == "play"


def test_below_the_target_all_the_cards_are_dealt_anew():
    game = speed_game(["5S", "9H"], ["6C", "KC KD"], target=25, score=(22, 7), head_start=2)
    position = make(game, "0: play 0 0")
    assert (position["phase"], position["round"], position["score"]) == ("ready", 2, [24, 7])
    assert [len(cards_in(seat)) for seat in position["seats"]] == [13, 17]


def test_reaching_the_target_exactly_wins():
    game = speed_game(["5S", "9H"], ["6C", "KC KD"], target=25, score=(23, 7))
    assert make(game, "0: play 0 0")["winner"] == 0


def last_draw(side_card, stock):
    """The hands hold the aces, the twos and two threes, and every four is out of reach in a stock."""
    hands = ["AS AH AD AC -", "2S 2D 2C 3S 3H"]
    game = speed_game(["9S", "JH"], hands, ["2H", stock], [side_card, ""], wrap=False)
    return make(game, "0: draw")


def test_a_deal_is_dead_when_no_card_in_hand_fits_any_card_in_the_centre_or_the_sides():
    position = last_draw("KD", stock="3D 3C 4S 4H 4D 4C")
    assert (position["phase"], position["round"], position["score"]) == ("ready", 2, [0, 0])


def test_one_buried_card_that_would_fit_keeps_the_deal_alive():
    position = last_draw("4C", stock="3D 3C 4S 4H 4D")
    assert (position["phase"], position["round"]) == ("play", 1)

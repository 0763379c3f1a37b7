"""Jokers and ten ranks. Which card fits on which is in test_fitting.py."""

import pytest

from spit import Game, Rules
from tests.support.positions import spit_position
from tests.support.table_talk import cards_in, legal, make, speed_game, spit_game

both_games = pytest.mark.parametrize("table", [spit_game, speed_game])


@pytest.mark.parametrize(
    ("options", "ranks", "half"),
    [
        ({"jokers": True}, "A23456789TJQKX", 27),
        ({"ranks": 10}, "A23456789T", 20),
        ({"jokers": True, "ranks": 10}, "A23456789TX", 21),
    ],
)
def test_each_seat_gets_half_of_the_deck(options, ranks, half):
    spit, speed = (Game.new(Rules(game=game, **options), seed=1) for game in ("spit", "speed"))
    for game in (spit, speed):
        cards = set(cards_in(game.position()))
        assert ({card[0] for card in cards}, len(cards)) == (set(ranks), 2 * half)
    assert [game.cards_left(seat) for game in (spit, speed) for seat in (0, 1)] == [half] * 2 + [
        half - 11
    ] * 2


@pytest.mark.parametrize(("head_start", "stocks"), [(3, [1, 7]), (5, [0, 8]), (-10, [8, 0])])
def test_a_head_start_in_speed_is_at_most_the_stock(head_start, stocks):
    seats = Game.new(Rules(game="speed", ranks=10, head_start=head_start), seed=1).position()["seats"]
    assert [len(seat["stock"]) for seat in seats] == stocks
    assert all(None not in seat["hand"] for seat in seats)


@both_games
def test_a_joker_may_be_the_last_card(table):
    assert make(table(["5S", "9H"], ["XR", "2D"], jokers=True), "0: play 0 1")["winner"] == 0


@both_games
def test_nobody_can_call_while_a_seat_could_play_a_joker(table):
    game = table(["5S", "9H"], ["KC", "XB"], jokers=True)
    assert {move.split()[0] for seat in (0, 1) for move in legal(game, seat)} - {"shift"} == {"play"}


def test_any_card_fits_a_joker_that_a_flip_brings():
    game = spit_game(["5S", "9H"], ["KC", "2D"], ["XR", "9C"], jokers=True)
    make(game, "0: spit", "1: spit")
    assert all("play 0 0" in legal(game, seat) for seat in (0, 1))


def test_a_joker_is_stacked_only_on_the_other_joker():
    game = spit_game(["5S", "9H"], ["XR XB KC QC 2C", "2D"], jokers=True, stack_equal=True)
    assert {move for move in legal(game, 0) if move.startswith("shift")} == {"shift 0 1", "shift 1 0"}


@pytest.mark.parametrize(
    ("buried", "side", "stock", "deal"),
    [("", "", "XR", 2), ("XR", "", "", 1), ("", "XR", "", 1)],
    ids=["in a stock", "in the centre", "in a side pile"],
)
def test_a_deal_is_not_dead_while_a_flip_could_bring_a_joker(buried, side, stock, deal):
    hands, stocks = ["AS AH AD AC -", "2S 2D 2C 3S 3H"], ["2H", f"XB 3D 3C 4S 4H 4D 4C {stock}"]
    game = speed_game([f"{buried} 9S", "JH"], hands, stocks, [side, ""], wrap=False, jokers=True)
    assert make(game, "0: draw")["round"] == deal


@pytest.mark.parametrize(("wrap", "deal"), [(True, 1), (False, 2)])
def test_with_ten_ranks_a_buried_ten_keeps_a_deal_alive_for_an_ace(wrap, deal):
    hands, stocks = ["AS AH AD AC -", "2S 2D 2C 3S 3H"], ["2H", "3D 3C 4S 4H 4D 4C"]
    assert make(speed_game(["7S", "8H"], hands, stocks, ranks=10, wrap=wrap), "0: draw")["round"] == deal


@pytest.mark.parametrize("load", [Game.from_position, Game.from_view])
@pytest.mark.parametrize(
    ("options", "card", "size"),
    [({}, "XR", 52), ({"ranks": 10}, "KC", 40), ({"jokers": True, "ranks": 10}, "JD", 42)],
)
def test_a_card_that_is_not_in_the_deck_is_refused(load, options, card, size):
    position = spit_position(["5S", "9H"], ["6C", "2D"], **options)
    for pile in ([card], ["5S", card]):
        position["centre"][0] = pile
        with pytest.raises(ValueError, match=f"{size} .*{card} is not in the deck"):
            load(position)


def test_a_position_with_jokers_needs_both():
    position = spit_position(["XB 5S", "9H"], ["6C", "2D"], jokers=True)
    position["centre"][0].remove("XB")
    with pytest.raises(ValueError, match="54 cards once, but XB is missing"):
        Game.from_position(position)


@pytest.mark.parametrize(("viewer", "calls"), [(0, []), (0, ["1: spit"]), (None, ["0: spit"])])
def test_a_guess_at_a_stuck_table_puts_no_joker_in_a_hand(viewer, calls):
    game = speed_game(["5S", "KH"], ["9C", "2D"], sides=["XR 8D", "XB"], jokers=True)
    make(game, *calls)
    guesses = [Game.from_view(game.view(viewer), seed).position() for seed in range(20)]
    assert all({"XR", "XB"} <= set(cards_in(guess["sides"])) for guess in guesses)

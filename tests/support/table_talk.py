"""Shorthand for tests that make moves and look at the cards."""

from hypothesis import strategies as st

from spit import Game, Move, Rules
from tests.support.positions import speed_position, spit_position

any_rules = st.builds(
    lambda **options: Rules(**options),
    game=st.sampled_from(["spit", "speed"]),
    piles=st.sampled_from([5, 4]),
    slap=st.booleans(),
    alternate_colours=st.booleans(),
    side_cards=st.sampled_from([10, 5]),
    target=st.integers(0, 30),
    wrap=st.booleans(),
    play_equal=st.booleans(),
    stack_equal=st.booleans(),
    one_pile_finish=st.booleans(),
    head_start=st.integers(-10, 10),
    jokers=st.booleans(),
    ranks=st.sampled_from([13, 10]),
)


def spit_game(*cards, **more):
    return Game.from_position(spit_position(*cards, **more), seed=1)


def speed_game(*cards, **more):
    return Game.from_position(speed_position(*cards, **more), seed=1)


def make(game, *moves):
    """Make moves such as "0: play 3 1", and return the position after them."""
    for text in moves:
        seat, move = text.split(": ")
        game.apply(int(seat), Move.parse(move))
    return game.position()


def legal(game, seat):
    return {str(move) for move in game.legal_moves(seat)}


def cards_in(part):
    """Every card in a part of a position or a view, hidden ones included."""
    if isinstance(part, dict):
        return cards_in([value for name, value in part.items() if name not in ("rules", "phase")])
    if isinstance(part, list):
        return [card for item in part for card in cards_in(item)]
    return [part] if isinstance(part, str) else []


def hidden_places(position, viewer):
    piles = list(position.get("sides", []))
    for index, seat in enumerate(position["seats"]):
        piles += [
            seat.get("spit", []),
            seat.get("stock", []),
            *(pile["down"] for pile in seat.get("piles", [])),
        ]
        piles += [seat.get("hand", [])] if index != viewer else []
    return [(pile, index) for pile in piles for index, card in enumerate(pile) if card]


def rearrange_hidden_cards(position, viewer, rng):
    places = hidden_places(position, viewer)
    cards = rng.sample([pile[index] for pile, index in places], len(places))
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card

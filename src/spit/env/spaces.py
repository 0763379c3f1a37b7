"""Moves as numbers, and a view as an array. Trained models depend on both, so neither may change."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict
from numpy.typing import NDArray

from spit.rules.cards import ALL_CARDS, JOKERS, RANKS, is_red
from spit.rules.engine import SEATS, Engine
from spit.rules.game import game_of
from spit.rules.moves import ALL_MOVES, Move
from spit.rules.options import Rules
from spit.rules.views import View

Observation = dict[str, NDArray[Any]]

ACTIONS: tuple[Move | None, ...] = (
    None,
    *(move for move in ALL_MOVES if move.kind != "shift" or move.source != move.target),
)
"""The move for each action. Action 0 waits."""

_ACTION_OF = {move: action for action, move in enumerate(ACTIONS)}
_PHASES = ("ready", "play", "slap", "over")
_PLACES = 5
_CARD_SIZE = len(RANKS) + 1
_STANDARD_CARDS = ALL_CARDS[: -len(JOKERS)]
_CARDS = {False: _STANDARD_CARDS, True: ALL_CARDS}
"""The cards that have values, without jokers and with them. With ten ranks, the others keep theirs too."""
# A joker has every rank.
_CARD_VALUES = {
    card: bytes([*(rank == card[0] or card in JOKERS for rank in RANKS), is_red(card)]) for card in ALL_CARDS
}
_TOPS = [slice(top * _CARD_SIZE, (top + 1) * _CARD_SIZE) for top in range(2 + 2 * _PLACES)]
_PLAYED_AT = len(_TOPS) * _CARD_SIZE
_COUNTS_AT = _PLAYED_AT + len(_STANDARD_CARDS)
_STATE_AT = _COUNTS_AT + 4 + 2 * (1 + 2 * _PLACES)
_CALLED_AT, _CHOOSER_AT, _SCORE_AT, _LONE_PILE_AT = range(_STATE_AT + 4, _STATE_AT + 12, 2)
_COUNTDOWN_AT, _SEAT_AT, _JOKERS_AT = range(_STATE_AT + 12, _STATE_AT + 15)
# The jokers come last, so that every other value has the same index with them and without.
_PLAYED_INDEX = {
    card: index
    for cards, at in ((_STANDARD_CARDS, _PLAYED_AT), (JOKERS, _JOKERS_AT))
    for index, card in enumerate(cards, at)
}


@cache
def _divisors(jokers: bool) -> NDArray[np.float32]:
    """One for each value of an observation."""
    divisors = np.ones(_JOKERS_AT + jokers * len(JOKERS), np.float32)
    divisors[_COUNTS_AT:_STATE_AT] = len(_CARDS[jokers])
    return divisors


def observation_space(rules: Rules) -> Dict:
    values = Box(0, 1, _divisors(rules.jokers).shape, np.float32)
    return Dict(observation=values, action_mask=Box(0, 1, (len(ACTIONS),), np.int8))


def state_space(rules: Rules) -> Box:
    return Box(0, 1, (2 * len(_divisors(rules.jokers)) + 2 * len(_CARDS[rules.jokers]),), np.float32)


def observe(view: View, seat: int, legal: Sequence[Move], countdown_share: float = 0) -> Observation:
    """The observation that the environments give, from the arguments that a strategy gets.

    It is made from the seat's view alone, with its own things before the other's.

    >>> from spit import Game
    >>> game = Game.new(seed=7)
    >>> seen = observe(game.view(0), 0, game.legal_moves(0))
    >>> seen["observation"].shape, seen["action_mask"].shape
    ((260,), (42,))
    """
    if seat not in SEATS:
        raise ValueError(f"seat must be 0 or 1, not {seat!r}")
    divisors = _divisors(view["rules"]["jokers"])
    # Whole numbers are gathered as bytes, which NumPy takes in far faster than a list.
    values = bytearray(len(divisors))
    game = game_of(view)
    reserves, sides = game.reserves(view)
    for index, pile in enumerate(view["centre"]):
        values[_COUNTS_AT + index], values[_COUNTS_AT + 2 + index] = len(pile), sides[index]
        if pile:
            values[_TOPS[index]] = _CARD_VALUES[pile[-1]]
        for card in pile:
            values[_PLAYED_INDEX[card]] = 1
    own, other = (1, 0) if seat else (0, 1)
    for side, whose in enumerate((own, other)):
        at = _COUNTS_AT + 4 + side * (1 + 2 * _PLACES)
        values[at] = reserves[whose]
        for top, (face, seen, unseen) in enumerate(game.places(view, whose), 2 + side * _PLACES):
            if face:
                values[_TOPS[top]] = _CARD_VALUES[face]
            at += 2
            values[at - 1], values[at] = seen, unseen
    values[_STATE_AT + _PHASES.index(view["phase"])] = 1
    values[_CALLED_AT], values[_CALLED_AT + 1] = view["called"][own], view["called"][other]
    if view["chooser"] is not None:
        values[_CHOOSER_AT + (view["chooser"] == other)] = 1
    if view["lone_pile"] is not None:
        values[_LONE_PILE_AT + view["lone_pile"]] = 1
    values[_SEAT_AT] = own
    array = np.frombuffer(values, np.uint8) / divisors
    target = view["rules"]["target"] or 1
    array[_SCORE_AT] = min(view["score"][own] / target, 1)
    array[_SCORE_AT + 1] = min(view["score"][other] / target, 1)
    array[_COUNTDOWN_AT] = countdown_share
    return {"observation": array, "action_mask": action_mask(legal)}


def action_mask(legal: Sequence[Move]) -> NDArray[np.int8]:
    mask = bytearray(len(ACTIONS))
    mask[0] = 1
    for move in legal:
        mask[_ACTION_OF[move]] = 1
    return np.frombuffer(mask, np.int8)


def card_places(engine: Engine) -> NDArray[np.float32]:
    """For each card, the number of the list that holds it and its index there, divided by 52 or 54.

    Both are 1 for a card that is not in the deck.
    """
    lists = [*engine.centre, *engine.card_lists()]
    places = {card: (number, index) for number, cards in enumerate(lists) for index, card in enumerate(cards)}
    every = _CARDS[engine.rules.jokers]
    nowhere = len(every), len(every)
    values = np.array([places.get(card, nowhere) for card in every], np.float32)
    return values.ravel() / np.float32(len(every))

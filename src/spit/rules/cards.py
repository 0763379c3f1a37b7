"""The deck, and which card fits on which."""

import random
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache, partial
from numbers import Integral
from typing import Any, SupportsIndex

from spit.rules.compiling import mypyc_attr
from spit.rules.options import Options, Rules

Card = str
"""A rank and a suit, such as `"TH"`; or a joker, whose rank is X, and its colour."""

Shuffle = Callable[[list[Card]], None]
"""Reorders cards in place. An engine is handed one, so that a record can stand in for chance."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKERS: tuple[Card, ...] = ("XR", "XB")
ALL_CARDS = (*(rank + suit for suit in SUITS for rank in RANKS), *JOKERS)
HIDDEN: Card = "??"


@cache
def _deck(jokers: bool, ranks: int) -> tuple[Card, ...]:
    return tuple(card for card in ALL_CARDS if (jokers if card in JOKERS else card[0] in RANKS[:ranks]))


def deck_for(rules: Rules) -> tuple[Card, ...]:
    """In the order that a shuffle starts from, on which a seed's games depend."""
    return _deck(rules.jokers, rules.ranks)


def secure_shuffle(cards: list[Card]) -> None:
    """Shuffle from the system's secure source, so that no deal can be predicted."""
    random.SystemRandom().shuffle(cards)


def seeded(seed: Any) -> random.Random:
    """Unlike `Random` itself, this takes NumPy's integers too."""
    return random.Random(int(seed) if isinstance(seed, Integral) else seed)


@mypyc_attr(serializable=True)
class SeededShuffle:
    """Gives a seed the same deals in every version of Python, which only `Random.random` promises."""

    def __init__(self, seed: SupportsIndex | random.Random) -> None:
        self._random = seed if isinstance(seed, random.Random) else seeded(seed)
        self._is_shared = False

    def copy(self) -> "SeededShuffle":
        """A shuffle that goes on just as this one does."""
        twin = SeededShuffle(self._random)
        self._is_shared = twin._is_shared = True
        return twin

    def __call__(self, cards: list[Card]) -> None:
        # A generator costs more to copy than a whole game, and most copies of a game never shuffle.
        if self._is_shared:
            self._random, self._is_shared = copy(self._random), False
        # Each card's key is the next draw. A lambda would say so more plainly, but is slower.
        cards.sort(key=partial(next, iter(self._random.random, None)))


def is_red(card: Card) -> bool:
    return card[1] in "HDR"


def fits(card: Card, top: Card, rules: Rules) -> bool:
    """Whether `card` may be played on `top`."""
    if card in JOKERS or top in JOKERS:
        return True
    if rules.alternate_colours and is_red(card) == is_red(top):
        return False
    step = abs(RANKS.index(card[0]) - RANKS.index(top[0]))
    return step == 1 or (step == rules.ranks - 1 and rules.wrap) or (step == 0 and rules.play_equal)


def fitting(options: Options) -> Mapping[Card, frozenset[Card]]:
    """For each card of the deck, the cards that fit on it."""
    return _fitting(
        options["jokers"],
        options["ranks"],
        options["alternate_colours"],
        options["wrap"],
        options["play_equal"],
    )


def fitting_for(rules: Rules) -> Mapping[Card, frozenset[Card]]:
    """The same as `fitting`, for rules that are not in a view."""
    return _fitting(rules.jokers, rules.ranks, rules.alternate_colours, rules.wrap, rules.play_equal)


@cache
def _fitting(
    jokers: bool, ranks: int, alternate_colours: bool, wrap: bool, play_equal: bool
) -> Mapping[Card, frozenset[Card]]:
    rules = Rules(ranks=ranks, alternate_colours=alternate_colours, wrap=wrap, play_equal=play_equal)
    deck = _deck(jokers, ranks)
    return {top: frozenset(card for card in deck if card != top and fits(card, top, rules)) for top in deck}

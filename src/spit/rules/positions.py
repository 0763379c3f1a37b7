"""Checks that a position from outside has the right shape and the whole deck.

Each fault is a `ValueError` that names its place. `at` is the path to a part, such as `"seats[0]."`.
"""

import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spit.rules.cards import ALL_CARDS, HIDDEN, Card, deck_for
from spit.rules.options import Rules

_CARDS = frozenset(ALL_CARDS)


def rules_in(position: object) -> Rules:
    options = _field(position, "rules")
    _need(isinstance(options, Mapping), "rules", "an object", options)
    return Rules(**{str(name): value for name, value in options.items()})


def check_deck(cards: Iterable[Card], rules: Rules) -> None:
    counts, deck = Counter(cards), deck_for(rules)
    faults = [f"{card} is missing" for card in deck if card not in counts] + _surplus(counts, deck)
    if faults:
        raise ValueError(f"a position needs each of the {len(deck)} cards once, but {', '.join(faults)}")


def unseen_cards(cards: Iterable[Card], rules: Rules) -> list[Card]:
    """The cards that the `"??"`s among a view's `cards` stand for."""
    counts, deck = Counter(cards), deck_for(rules)
    hidden = counts.pop(HIDDEN, 0)
    unseen = [card for card in deck if card not in counts]
    if hidden != len(unseen) or counts.total() + hidden != len(deck):
        fault = ", ".join(_surplus(counts, deck)) or f"it has {len(counts) + hidden}"
        raise ValueError(f"a view needs {len(deck)} different cards, seen or hidden, but {fault}")
    return unseen


def _surplus(counts: Mapping[Card, int], deck: Sequence[Card]) -> list[str]:
    repeated = [f"{card} is there {count} times" for card, count in counts.items() if count > 1]
    return repeated + [f"{card} is not in the deck of these rules" for card in counts if card not in deck]


def check_state(position: object, phases: Sequence[str]) -> None:
    """Check all but the rules and the cards."""
    phase = _field(position, "phase")
    _need(phase in phases, "phase", f"one of {', '.join(phases)}", phase)
    number = _field(position, "round")
    _need(type(number) is int and number >= 1, "round", "a whole number from 1", number)
    called = list_in(position, "called", 2)
    _need(all(type(call) is bool for call in called), "called", "true or false for each seat", called)
    _need(not all(called), "called", "false for a seat, since the second call flips", called)
    score = list_in(position, "score", 2)
    _need(all(type(points) is int and points >= 0 for points in score), "score", "two whole numbers", score)
    for name in ("lone_pile", "chooser", "winner"):
        value = _field(position, name)
        _need(value is None or (type(value) is int and value in (0, 1)), name, "null, 0 or 1", value)
    winner = _field(position, "winner")
    _need((winner is not None) == (phase == "over"), "winner", "set in phase over, and only then", winner)


def cards_in_pair(position: object, name: str, *, may_hide: bool = False) -> Iterator[Card]:
    """The cards of two piles that lie side by side, such as the centre."""
    for index, pile in enumerate(list_in(position, name, 2)):
        yield from checked_pile(pile, f"{name}[{index}]", may_hide=may_hide)


def cards_in_field(holder: object, name: str, at: str, *, may_hide: bool = False) -> list[Card]:
    return checked_pile(_field(holder, name, at), at + name, may_hide=may_hide)


def checked_pile(cards: Any, place: str, *, may_hide: bool = False) -> list[Card]:
    _need(isinstance(cards, list | tuple), place, "a list of cards", cards)
    for index, card in enumerate(cards):
        if not (isinstance(card, str) and (card in _CARDS or (may_hide and card == HIDDEN))):
            raise _fault(f"{place}[{index}]", "a card such as 7H", card)
    return list(cards)


def list_in(holder: object, name: str, length: int, at: str = "") -> list[Any]:
    value = _field(holder, name, at)
    _need(isinstance(value, list | tuple) and len(value) == length, at + name, f"a list of {length}", value)
    return list(value)


def _field(holder: object, name: str, at: str = "") -> Any:
    if type(holder) is not dict and not isinstance(holder, Mapping):
        raise ValueError(f"position {at.rstrip('.')} must be an object".replace("  ", " "))
    if name not in holder:
        raise ValueError(f"position has no {at}{name}")
    return holder[name]


def _need(holds: bool, place: str, wanted: str, found: object) -> None:
    if not holds:
        raise _fault(place, wanted, found)


def _fault(place: str, wanted: str, found: object) -> ValueError:
    return ValueError(f"position {place} must be {wanted}, not {reprlib.repr(found)}")

"""Checks that a position from outside has the right shape and the whole deck."""

import reprlib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from spit.rules.cards import DECK, Card
from spit.rules.hand import HAND_SIZE
from spit.rules.options import Rules


def check_position(position: object) -> Rules:
    """The rules of a sound position. Any other raises a `ValueError` that names the fault."""
    options = _field(position, "rules")
    _need(isinstance(options, Mapping), "rules", "an object", options)
    rules = Rules(**{str(name): value for name, value in options.items()})
    _check_state(position, rules)
    counts = Counter(_cards(position, rules))
    faults = [f"{card} is missing" for card in DECK if card not in counts]
    faults += [f"{card} is there {count} times" for card, count in counts.items() if count > 1]
    if faults:
        raise ValueError(f"a position needs each of the 52 cards once, but {', '.join(faults)}")
    return rules


def _check_state(position: object, rules: Rules) -> None:
    phases = ("ready", "play", "slap", "over") if rules.game == "spit" else ("ready", "play", "over")
    phase = _field(position, "phase")
    _need(phase in phases, "phase", f"one of {', '.join(phases)}", phase)
    number = _field(position, "round")
    _need(type(number) is int and number >= 1, "round", "a whole number from 1", number)
    called = _list(position, "called", 2)
    _need(all(type(call) is bool for call in called), "called", "true or false for each seat", called)
    _need(not all(called), "called", "false for a seat, since the second call flips", called)
    score = _list(position, "score", 2)
    _need(all(type(points) is int and points >= 0 for points in score), "score", "two whole numbers", score)
    for name in ("lone_pile", "chooser", "winner"):
        value = _field(position, name)
        _need(value is None or (type(value) is int and value in (0, 1)), name, "null, 0 or 1", value)
    winner = _field(position, "winner")
    _need((winner is not None) == (phase == "over"), "winner", "set in phase over, and only then", winner)


def _cards(position: object, rules: Rules) -> Iterator[Card]:
    for name in ("centre",) if rules.game == "spit" else ("centre", "sides"):
        for index, pile in enumerate(_list(position, name, 2)):
            yield from _pile(pile, f"{name}[{index}]")
    for index, seat in enumerate(_list(position, "seats", 2)):
        at = f"seats[{index}]."
        if rules.game == "speed":
            hand = _list(seat, "hand", HAND_SIZE, at)
            yield from _pile([card for card in hand if card is not None], f"{at}hand")
            yield from _pile(_field(seat, "stock", at), f"{at}stock")
            continue
        yield from _pile(_field(seat, "spit", at), f"{at}spit")
        for number, pile in enumerate(_list(seat, "piles", rules.piles, at)):
            for name in ("down", "up"):
                yield from _pile(_field(pile, name, f"{at}piles[{number}]."), f"{at}piles[{number}].{name}")


def _pile(cards: Any, place: str) -> list[Card]:
    _need(isinstance(cards, list | tuple), place, "a list of cards", cards)
    for index, card in enumerate(cards):
        _need(card in DECK, f"{place}[{index}]", "a card such as 7H", card)
    return list(cards)


def _list(holder: object, name: str, length: int, at: str = "") -> list[Any]:
    value = _field(holder, name, at)
    _need(isinstance(value, list | tuple) and len(value) == length, at + name, f"a list of {length}", value)
    return list(value)


def _field(holder: object, name: str, at: str = "") -> Any:
    if not isinstance(holder, Mapping):
        raise ValueError(f"position {at.rstrip('.')} must be an object".replace("  ", " "))
    if name not in holder:
        raise ValueError(f"position has no {at}{name}")
    return holder[name]


def _need(holds: bool, place: str, wanted: str, found: object) -> None:
    if not holds:
        raise ValueError(f"position {place} must be {wanted}, not {reprlib.repr(found)}")

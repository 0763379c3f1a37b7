"""The options that choose a game and its variant."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

_SWITCH = (True, False)
_ALLOWED: dict[str, Sequence[object]] = {
    "game": ("spit", "speed"),
    "piles": (4, 5),
    "slap": _SWITCH,
    "alternate_colours": _SWITCH,
    "side_cards": (5, 10),
    "target": range(501),
    "wrap": _SWITCH,
    "play_equal": _SWITCH,
    "stack_equal": _SWITCH,
    "one_pile_finish": _SWITCH,
    "head_start": range(-10, 11),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game and its options. An option that belongs to the other game has no effect.

    >>> Rules(game="speed", target=25).side_cards
    10
    >>> Rules(piles=6)
    Traceback (most recent call last):
    ValueError: option piles must be 4 or 5, not 6
    """

    game: Literal["spit", "speed"] = "spit"
    piles: int = 5
    slap: bool = True
    alternate_colours: bool = False
    side_cards: int = 10
    target: int = 0
    wrap: bool = True
    play_equal: bool = False
    stack_equal: bool = False
    one_pile_finish: bool = False
    head_start: int = 0

    def __new__(cls, /, **options: object) -> Self:
        # Checked here because the generated __init__ would answer an unknown name with a TypeError.
        for name, value in options.items():
            _check(name, value)
        return super().__new__(cls)


def options_of(rules: Rules) -> dict[str, Any]:
    """Every option by name, ready for JSON."""
    return vars(rules).copy()


def _check(name: str, value: object) -> None:
    allowed = _ALLOWED.get(name)
    if allowed is None:
        raise ValueError(f"unknown option {reprlib.repr(name)}; the options are {', '.join(_ALLOWED)}")
    # The type is compared too, since True == 1 and 5.0 == 5.
    if type(value) is not type(allowed[0]) or value not in allowed:
        if isinstance(allowed, range):
            wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
        else:
            wanted = " or ".join(str(choice).lower() for choice in allowed)
        raise ValueError(f"option {name} must be {wanted}, not {reprlib.repr(value)}")

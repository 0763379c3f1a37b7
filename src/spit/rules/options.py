"""The options that choose a game and its variant."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Literal, Self, TypedDict, cast

GameName = Literal["spit", "speed"]
Choices = dict[str, Sequence[object]]
"""Options by name, each with the values that it may have."""

_SWITCH = (True, False)
_IN_BOTH_GAMES: Choices = {
    "jokers": _SWITCH,
    "ranks": (13, 10),
    "alternate_colours": _SWITCH,
    "wrap": _SWITCH,
    "play_equal": _SWITCH,
    "head_start": range(-10, 11),
}
OPTIONS_OF: dict[str, Choices] = {
    "spit": {
        "piles": (4, 5),
        "slap": _SWITCH,
        "stack_equal": _SWITCH,
        "one_pile_finish": _SWITCH,
        **_IN_BOTH_GAMES,
    },
    "speed": {"side_cards": (5, 10), "target": range(501), **_IN_BOTH_GAMES},
}
"""For each game, the options that have an effect in it."""
ALLOWED: Choices = {"game": tuple(OPTIONS_OF), **OPTIONS_OF["spit"], **OPTIONS_OF["speed"]}
_NUMBERS = [name for name, values in ALLOWED.items() if type(values[0]) is int]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game and its options. An option that belongs to the other game has no effect.

    >>> Rules(game="speed", target=25).side_cards
    10
    >>> Rules(piles=6)
    Traceback (most recent call last):
    ValueError: option piles must be 4 or 5, not 6
    """

    game: GameName = "spit"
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
    jokers: bool = False
    ranks: int = 13

    def __new__(cls, /, **options: object) -> Self:
        # Check the options here: the generated __init__ would answer an unknown name with a TypeError.
        for name, value in options.items():
            _check(name, value)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        # NumPy's integers become Python's, so that a view stays plain JSON.
        for name in _NUMBERS:
            if type(value := getattr(self, name)) is not int:
                object.__setattr__(self, name, int(value))


class Options(TypedDict):
    """`Rules` as JSON."""

    game: GameName
    piles: int
    slap: bool
    alternate_colours: bool
    side_cards: int
    target: int
    wrap: bool
    play_equal: bool
    stack_equal: bool
    one_pile_finish: bool
    head_start: int
    jokers: bool
    ranks: int


def options_of(rules: Rules) -> Options:
    """Every option by name, ready for JSON."""
    return cast(Options, vars(rules).copy())


_STANDARD = options_of(Rules())


def with_defaults(options: Mapping[str, Any]) -> dict[str, Any]:
    """Stored rules with every option, since they lack those that have been added later."""
    return {**_STANDARD, **options}


def is_junior(options: Mapping[str, Any]) -> bool:
    """Whether these are a child's rules. The deck alone decides, so that other options can be added."""
    return options.get("ranks") == 10


def _check(name: str, value: object) -> None:
    allowed = ALLOWED.get(name)
    if allowed is None:
        names = ", ".join(field.name for field in fields(Rules))
        raise ValueError(f"unknown option {reprlib.repr(name)}; the options are {names}")
    # The type is compared too, since True == 1 and 5.0 == 5.
    kind = type(value)
    if kind not in (bool, int, str) and isinstance(value, Integral):
        kind = int
    if kind is not type(allowed[0]) or value not in allowed:
        if isinstance(allowed, range):
            wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
        else:
            wanted = " or ".join(str(choice).lower() for choice in allowed)
        raise ValueError(f"option {name} must be {wanted}, not {reprlib.repr(value)}")

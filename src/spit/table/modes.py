"""What may be done at each kind of table. Other code asks the mode, and never the kind."""

from dataclasses import dataclass

from spit.protocol import Feature
from spit.table.configs import TableConfig


@dataclass(frozen=True, kw_only=True)
class Mode:
    name: str
    """As in "not at …"."""
    allows: tuple[Feature, ...]
    has_computer: bool = False
    has_code: bool = False
    has_lessons: bool = False
    """Lessons leave no result behind."""
    shares_device: bool = False
    """Whoever sits down takes both seats."""
    can_claim: bool = False
    is_between_strangers: bool = False
    """Such a table has no owner, and a clock for whoever holds the game up."""
    is_rated: bool = True


_ALL: tuple[Feature, ...] = ("rules", "handicap", "pause", "seats", "turns", "rematch")

_BY_OPPONENT = {
    "friend": Mode(name="a friends' table", allows=_ALL, has_code=True, can_claim=True),
    "here": Mode(name="a table for one device", allows=_ALL, shares_device=True, can_claim=True),
    "computer": Mode(
        name="the computer's table",
        allows=("rules", "handicap", "pause", "seats", "rematch"),
        has_computer=True,
    ),
    "stranger": Mode(name="a strangers' table", allows=("rematch",), is_between_strangers=True),
}
_LESSON = Mode(name="a tutorial", allows=("pause", "seats"), has_computer=True, has_lessons=True)
_CHALLENGE = Mode(name="a challenge", allows=("pause", "seats", "rematch"), has_computer=True, is_rated=False)
_DAILY = Mode(name="today's deal", allows=("pause", "seats", "rematch"), has_computer=True)


def mode_of(config: TableConfig) -> Mode:
    if config.lesson:
        return _LESSON
    if config.daily:
        return _DAILY
    return _CHALLENGE if config.challenge else _BY_OPPONENT[config.opponent]

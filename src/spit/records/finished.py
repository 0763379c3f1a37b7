"""A finished game, as a table hands it over to be stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from spit.records.figures import Figures
from spit.records.record import Record

Estimate = dict[str, Any]
"""A player's strength: `level`, and behind it `pace` and `edge`, both in levels, and the `games` counted.
In Spit it also has the level of their `slap`, from the first of the `slaps` counted.
In Junior it has only `level`."""
Estimates = Sequence[Estimate | None]
"""By seat."""


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """`record` and `figures` come from the methods of `Match` with those names."""

    id: str
    ended_ms: int
    """Since 1970."""
    record: Record
    figures: Figures
    players: Sequence[str | None]
    """By seat, the id of the player whose history gets this game. The two differ."""
    estimates: Estimates = (None, None)
    """For a player who has none in the database."""
    is_rated: bool = True
    challenge: str | None = None
    """The id of the game whose deals this one repeated, or the date of a day's deal that was tried before."""
    bot_seed: int | None = None
    """The seed of the computer's luck, for a game that can itself become a challenge."""
    bot_version: int | None = None
    """Which computer that seed belongs to."""
    day: date | None = None
    """The day whose deal this was."""

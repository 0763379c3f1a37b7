"""The answer about today's deal."""

from datetime import date

from msgspec import Struct

from spit.protocol.terms import Ending


class DailyResult(Struct):
    """How a first try ended. It has no game's id, since a replay would give the cards away."""

    name: str
    level: float
    """The computer's."""
    won: bool
    by: Ending
    duration_ms: int
    cards_left: list[int]
    """The player's, then the computer's."""
    pace_ms: int | None
    """The time for a card, which compares across levels. None if the try was given up or hardly played."""
    leads: list[int]
    """By how many cards the player led, at up to ten even stages of the race."""
    breaks: int


class Daily(Struct):
    """The answer to `GET /api/me/daily/DATE`."""

    day: date
    level: float
    """The level at which the computer would play a try that began now."""
    streak: int
    """The days in a row with a try, up to this one, or up to the one before while this one has none."""
    tried: bool
    """Whether the first try has had its first flip."""
    table: str | None
    """The table of a first try that is not over, for as long as that table lasts."""
    game: str | None
    """The first try's game, once it is over."""
    result: DailyResult | None
    others: list[DailyResult]
    """Of the members of the player's kept tables. The quickest `pace_ms` comes first."""

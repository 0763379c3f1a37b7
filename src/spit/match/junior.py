"""A player's level in Junior, which is kept apart from their rating and follows results alone.

Pace says little here: a wrong tap is free, so a child who drums on the cards looks as quick as an expert.
And a child often plays as one of the adults, whose one fast game must not leave them a far stronger opponent.
"""

from collections.abc import Mapping
from typing import Any

from spit.bots.reflexes import HIGHEST_LEVEL, LOWEST_LEVEL
from spit.match.rating import level_to_meet
from spit.records.finished import Estimate
from spit.records.record import Record, has_handicap
from spit.rules.options import is_junior


def ladder_of(rules: Mapping[str, Any]) -> str:
    """The name under which a player's estimate for these rules is kept."""
    return f"junior {rules['game']}" if is_junior(rules) else str(rules["game"])


def junior_level_met(record: Record, seat: int) -> float | None:
    """The computer's, if this game can move the seat's level in Junior."""
    is_even = is_junior(record.rules) and not has_handicap(record) and not record.players[seat].bot
    return record.players[1 - seat].level if is_even else None


def junior_revised(known: Estimate | None, met: float, won: bool) -> Estimate:
    """A rung up for a win and down for a loss, unless the opponent was chosen so that it tells nothing."""
    level = level_to_meet(known)
    step = (won and met >= level) - (not won and met <= level)
    return {"level": float(min(max(level + step, LOWEST_LEVEL), HIGHEST_LEVEL))}

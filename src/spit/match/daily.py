"""Today's deal: the same cards and the same luck for the computer, wherever a date is played.

They follow from the date by SHA-256 alone, so that servers agree whatever their Python.
"""

import hashlib
from datetime import date

from spit.rules.cards import Card, deck_for
from spit.rules.options import Rules


def deck_of(day: date, deal: int) -> list[Card]:
    """Bottom to top. Deals count from 0, and a later one is needed only after one that nobody can finish."""
    return sorted(deck_for(Rules()), key=lambda card: _digest(f"{day} {deal} {card}"))


def bot_seed_of(day: date) -> int:
    return int.from_bytes(_digest(f"{day} computer")[:6])


def _digest(text: str) -> bytes:
    return hashlib.sha256(f"spit {text}".encode()).digest()

"""How quickly a player slaps, as the level of the computer that slaps as quickly."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import NormalDist

from spit.bots.reflexes import HIGHEST_LEVEL, LOWEST_LEVEL, level_of_slap
from spit.records.entries import RESUME
from spit.records.record import Record

_TYPICAL_SHARE = 0.94
"""A typical slap, as a share of the mean one."""
_SPREAD = NormalDist(0, 2.1)
"""How far one slap lies from a player's own level, in levels."""
_FURTHEST_OFF = 6
_LEAST_WEIGHT = 0.06


Slap = tuple[bool, int]
"""Whether the player won it, and how long after the round's last move it was won."""


def slap_level_after(races: Iterable[Slap], level: float, slaps: int) -> tuple[float, int]:
    """Take in a game's slaps. `level` was learnt from `slaps` earlier ones; both are returned anew."""
    for is_won, took_ms in races:
        off = level_of_slap(max(took_ms, 1) / _TYPICAL_SHARE) - level
        off = min(max(off, -_FURTHEST_OFF), _FURTHEST_OFF)
        if not is_won:
            # All that a lost slap tells is that the player's own was slower. Take the mean of all such.
            off = -_SPREAD.variance * _SPREAD.pdf(off) / _SPREAD.cdf(off)
        slaps += 1
        level += off * max(1 / (slaps + 1), _LEAST_WEIGHT)
    return round(min(max(level, LOWEST_LEVEL - 2), HIGHEST_LEVEL + 2), 2), slaps


def slaps_in(record: Record, seat: int) -> list[Slap]:
    return [
        (slapper == seat, at_ms - before_ms)
        for (before_ms, _, before), (at_ms, slapper, text) in pairwise(record.entries)
        if record.rules["slap"] and text.startswith("slap") and before != RESUME
    ]

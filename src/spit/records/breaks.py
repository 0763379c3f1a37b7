"""How often a game was broken off. A player who stops at will has time to plan, which a race doesn't give."""

from collections.abc import Iterable, Mapping
from typing import Any

from spit.records.entries import PAUSE, Entry, TextEntry
from spit.records.record import Record
from spit.rules.options import is_junior

MOST_BREAKS = 2
_CALLS_TO_A_FLIP = 2


def count_breaks(entries: Iterable[Entry | TextEntry], rules: Mapping[str, Any]) -> int:
    """The pauses since the first flip, whatever their cause. Only calls can come before that flip."""
    if is_junior(rules):
        # A small child presses Pause for no reason, and must not lose a tick by it.
        return 0
    calls = breaks = 0
    for _, seat, act in entries:
        if calls < _CALLS_TO_A_FLIP:
            calls += seat is not None
        else:
            breaks += act == PAUSE
    return breaks


def has_too_many_breaks(record: Record) -> bool:
    """Whether this is a game against the computer that sets no best and moves no rating, for its breaks."""
    has_computer = any(player.level is not None for player in record.players)
    return has_computer and count_breaks(record.entries, record.rules) > MOST_BREAKS

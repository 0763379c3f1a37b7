"""What a host's tables share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from spit.records.record import MOST_ENTRIES

MINUTE_MS = 60_000
EVENING_GAP_MS = 360 * MINUTE_MS
"""An evening ends after this long with no game. That needs no time zone, and lets it run past midnight."""


@dataclass(frozen=True, kw_only=True)
class TableLimits:
    """docs/limits.md lists those that people meet."""

    spectators: int = 50
    members: int = 64
    asks: int = 10
    """How many visitors may ask to be taken for a member, within `asks_counted_ms`."""
    asks_counted_ms: int = 10 * MINUTE_MS
    ask_wait_ms: int = 2 * MINUTE_MS
    reaction_gap_ms: int = 1500
    tallies: int = 300
    """For each period, in one `standings`. One member's against all the others fit."""
    seat_kept_ms: int = MINUTE_MS
    """How long a seat is kept for someone who is gone: before a game, or in one that both players left."""
    turn_kept_ms: int = 10_000
    """The same while another waits for that seat. It is long enough to reload the page."""
    claim_wait_ms: int = MINUTE_MS
    hiccup_ms: int = 2000
    """A game that has waited no longer than this for a silent socket goes on with no countdown."""
    cut_wait_ms: int = 10_000
    """Once a game has waited this long in all for a seat's socket, it no longer stops for it."""
    steady_ms: int = 10_000
    """Except between strangers, that count begins anew after this long with no cut."""
    redial_ms: int = 10_000
    """After the host has stood still, how long the players have to dial again before any clock runs."""
    stall_unseen_ms: int = 10_000
    stall_ms: int = 30_000
    saving_ms: int = 1000
    """How long a result waits for the database before it is shown as not saved yet."""
    game_entries: int = MOST_ENTRIES - 2000
    """Only shifting a card to and fro for an hour gets here. The game ends while a record can hold it."""


class Services(NamedTuple):
    limits: TableLimits
    new_code: Callable[[], str]
    """Draws a short code that none of the host's other tables has."""
    evens_latency: bool = True
    gives_players_away: bool = True
    """Whether a yes from the host's own computer gives a whole player, and not a stand-in."""

"""One hand, one card: the queue of each seat's moves, and when each may take effect."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from spit.rules.cards import Card
from spit.rules.events import Event
from spit.rules.moves import Move

ONE_HAND_GAP_MS = 80
MOST_WAITING_MOVES = 16

Refusal = Literal["beaten", "illegal", "wrong_card", "not_now", "round_over", "too_many"]


@dataclass(slots=True)
class Attempt:
    """A move on its way into the match. `ticket` is the sender's own, and comes back with the outcome."""

    seat: int
    move: Move
    card: Card | None = None
    ticket: object = None
    hold_ms: float = 0.0
    enters_ms: float = 0.0
    due_ms: float | None = None
    """When its turn came, if it did."""


class Outcome(NamedTuple):
    """One change at the table, or the answer to one attempt."""

    events: list[Event]
    attempt: Attempt | None = None
    refusal: Refusal | None = None


class Hand:
    __slots__ = ("free_ms", "gap_ms", "waiting")

    def __init__(self, gap_ms: float) -> None:
        self.gap_ms = max(gap_ms, ONE_HAND_GAP_MS)
        self.free_ms = -math.inf
        self.waiting: deque[Attempt] = deque()

    def due_ms(self) -> float:
        return max(self.waiting[0].enters_ms, self.free_ms) if self.waiting else math.inf

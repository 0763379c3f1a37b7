"""The visitors who have answered "Who are you?", and wait for the owner's yes."""

import math
from collections.abc import Callable
from typing import NamedTuple

from spit.protocol import Problem
from spit.table.commands import Moment
from spit.table.people.members import Member, new_public_id
from spit.table.people.viewer import Viewer
from spit.table.services import TableLimits


class Question(NamedTuple):
    id: str
    asker: Viewer
    member: Member
    is_beside: bool
    lapses_ms: float


class Questions:
    """Each lasts only as long as its socket. Only `asked_ms`, the wall times of the latest, is stored."""

    def __init__(self, asked_ms: list[int], limits: TableLimits) -> None:
        self.open: dict[Viewer, Question] = {}
        self._asked_ms = asked_ms
        self._limits = limits

    def due_ms(self) -> float:
        return min((question.lapses_ms for question in self.open.values()), default=math.inf)

    def ask(self, asker: Viewer, member: Member, now: Moment, *, is_beside: bool) -> None:
        limits = self._limits
        recent = [at_ms for at_ms in self._asked_ms if now.wall_ms - at_ms < limits.asks_counted_ms]
        if len(recent) >= limits.asks:
            minutes = limits.asks_counted_ms // 60_000
            raise Problem("too_many_asks", f"a table takes {limits.asks} such questions in {minutes} minutes")
        self._asked_ms[:] = [*recent, now.wall_ms]
        self.open[asker] = Question(new_public_id(), asker, member, is_beside, now.ms + limits.ask_wait_ms)

    def withdraw(self, asker: Viewer) -> None:
        self.open.pop(asker, None)

    def take(self, question_id: str) -> Question:
        for question in self.open.values():
            if question.id == question_id:
                return self.open.pop(question.asker)
        raise Problem("not_now", "that question is no longer open")

    def take_lapsed(self, can_be_asked_for: Callable[[Member], bool], now: Moment) -> dict[Viewer, str]:
        """Returns their askers, each with the reason."""
        reasons = {}
        for question in self.open.values():
            if not can_be_asked_for(question.member):
                reasons[question.asker] = "that member is here now, or has left the table"
            elif question.lapses_ms <= now.ms:
                reasons[question.asker] = "nobody answered in time"
        for asker in reasons:
            del self.open[asker]
        return reasons

    def postpone(self, by_ms: float) -> None:
        for asker, question in self.open.items():
            self.open[asker] = question._replace(lapses_ms=question.lapses_ms + by_ms)

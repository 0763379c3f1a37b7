"""What a host supplies: a place to run queries, and its counters."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from spit.table.effects import Answered

_Answer = TypeVar("_Answer")


class Workers(Protocol):
    """Where the jobs that block on the database run."""

    def run(self, job: Callable[[], _Answer]) -> Awaitable[_Answer]:
        """The answer comes only once all that the job has written would outlast a crash."""

    def close(self) -> None: ...


class Counters:
    """Counts nothing. A host that keeps count overrides these."""

    def count_refusal(self, code: str) -> None:
        pass

    def count_set_aside(self) -> None:
        pass

    def count_move(self, answered: Answered, now_ms: float) -> None:
        pass

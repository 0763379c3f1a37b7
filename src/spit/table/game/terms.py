"""The terms of a deal, and the handicaps that go into them."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from spit.protocol import Offer, Problem
from spit.rules.options import with_defaults
from spit.table.shared import MemberId

Seated = Sequence[MemberId | None]


class Terms(Struct):
    """All that a deal depends on. When they change before the first flip, it is dealt anew."""

    rules: dict[str, Any]
    auto: bool
    gaps_ms: list[int]
    level: float | None

    def __post_init__(self) -> None:
        self.rules = with_defaults(self.rules)

    @property
    def handicap(self) -> Offer:
        return Offer(by_seat(self.rules["head_start"]), self.gaps_ms[:])


class Handicaps(Struct, omit_defaults=True):
    """Each member's, which follows them from seat to seat. Two who have a head start play the difference."""

    head_starts: dict[MemberId, int] = {}
    gaps_ms: dict[MemberId, int] = {}
    of_seats: list[int] = field(default_factory=lambda: [0, 0])
    """Head starts that came with the rules. Each goes to whoever is next dealt a game in that seat."""
    helped: set[MemberId] = set()
    """It is no term of a deal, so it can be switched on for a child in the middle of a game."""

    def head_start(self, seated: Seated) -> int:
        """As the rules have it: above zero, it favours seat 0."""
        first, second = (
            self.head_starts.get(member, 0) if member else unclaimed
            for member, unclaimed in zip(seated, self.of_seats, strict=True)
        )
        return first - second

    def gaps_of(self, seated: Seated) -> list[int]:
        return [self.gaps_ms.get(member or "", 0) for member in seated]

    def change(self, seated: Seated, seat: int, head_start: int | None, gap_ms: int | None) -> None:
        """A head start that is the one in force is no change, and leaves both players theirs."""
        if (member := seated[seat]) is None:
            raise Problem("not_now", f"nobody has seat {seat} yet")
        if gap_ms is not None:
            self.gaps_ms[member] = gap_ms
        if head_start is not None and head_start != by_seat(self.head_start(seated))[seat]:
            self._give(seated, seat, head_start)

    def give_out(self, seated: Seated, *, is_for_all: bool) -> None:
        """Hand the seats' head starts to those who sit there. With `is_for_all`, the next get them too."""
        for seat, member in enumerate(seated):
            if member and self.of_seats[seat]:
                self._give(seated, seat, self.of_seats[seat])
                self.of_seats[seat] *= is_for_all

    def forget(self, member: MemberId) -> None:
        self.head_starts.pop(member, None)
        self.gaps_ms.pop(member, None)
        self.helped.discard(member)

    def _give(self, seated: Seated, seat: int, head_start: int) -> None:
        self.head_starts[seated[seat] or ""], self.of_seats[1 - seat] = head_start, 0
        self.head_starts.pop(seated[1 - seat] or "", None)


def by_seat(head_start: int) -> list[int]:
    return [max(head_start, 0), max(-head_start, 0)]

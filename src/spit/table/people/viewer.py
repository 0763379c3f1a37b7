"""A socket that has joined a table."""

import math
from dataclasses import dataclass, field

from spit.match.latency import Latency
from spit.protocol import Problem
from spit.table.commands import Person, ViewerId
from spit.table.people.members import Access, Member
from spit.table.shared import MemberId

NO_LATENCY = Latency()


@dataclass(slots=True, eq=False)
class Viewer:
    """None of this is stored. Its token lives only here, and the members have a hash of it."""

    id: ViewerId
    person: Person
    url: str
    is_at_host: bool
    origin: str
    token: str | None = None
    members: dict[Member, Access] = field(default_factory=dict)
    """Those for whom it speaks."""
    own_keys: dict[str, str] = field(default_factory=dict)
    """The players whose own keys it has shown, now or when it got its token, by the ids of those keys."""
    seats: tuple[int, ...] = ()
    """As in its last `welcome`. It sees the hands of these seats and no others."""
    away: bool = False
    is_cut: bool = False
    latency: Latency = NO_LATENCY
    reacted_ms: float = -math.inf

    @property
    def member_ids(self) -> list[MemberId]:
        return [member.id for member in self.members]

    @property
    def first_member(self) -> Member | None:
        return next(iter(self.members), None)

    def own(self, member_id: MemberId) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise Problem("no_such_member", "this socket does not speak for such a member")

    def require_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Problem("not_your_seat", f"seat {seat} is not yours")

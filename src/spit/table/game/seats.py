"""The two seats: taking one, giving it up, and passing it on."""

from msgspec import Struct

from spit.table.shared import MemberId, Pair


class Seat(Struct, omit_defaults=True):
    member: MemberId | None = None
    successor: MemberId | None = None
    """Who has taken over since the first flip. The game still counts for the one who began it."""
    left_by: MemberId | None = None


class Seats(Struct, omit_defaults=True):
    places: tuple[Seat, Seat]
    watchers: list[MemberId] = []
    """Those who gave a seat up, and so are not put in one when they come back."""
    handing_over: list[MemberId] = []
    """Those who have passed their device on, so that it speaks for them only while they keep the seat."""

    @property
    def seated(self) -> list[MemberId | None]:
        return [seat.member for seat in self.places]

    @property
    def holders(self) -> list[MemberId | None]:
        """Who has each seat for the next game."""
        return [seat.successor or seat.member for seat in self.places]

    def index_of(self, member: MemberId) -> int | None:
        return self.seated.index(member) if member in self.seated else None

    def place(self, index: int, member: MemberId) -> None:
        seat, other = self.places[index], self.places[1 - index]
        seat.member, seat.successor, seat.left_by = member, None, None
        if other.successor == member:
            other.successor = None
        if other.member == member:
            other.member = None
        self.watchers = _without(member, self.watchers)

    def place_pair(self, pair: Pair) -> None:
        for index, member in enumerate(pair):
            self.place(index, member)

    def place_successors(self) -> None:
        for index, seat in enumerate(self.places):
            if seat.successor:
                self.place(index, seat.successor)

    def vacate(self, index: int, *, watches: bool = False, has_left: bool = False) -> None:
        seat = self.places[index]
        if member := seat.member:
            self.watchers = _without(member, self.watchers) + [member] * watches
            seat.member, seat.successor, seat.left_by = None, None, member if has_left else None

    def leave(self, member: MemberId) -> None:
        for index, seat in enumerate(self.places):
            if seat.member == member:
                self.vacate(index, has_left=True)
            elif seat.successor == member:
                seat.successor = None

    def hand_over(self, index: int, member: MemberId, *, stays: bool = False) -> None:
        """Give a seat to `member`: at once before the first flip, else from the next game.

        Unless the one before `stays` on the device, it stops speaking for them once they are out of the seat.
        """
        before = self.holders[index]
        if member == self.holders[1 - index]:
            self.places[1 - index].successor = before
        elif before and not stays:
            self.handing_over = [*_without(before, self.handing_over), before]
        self.keep_on_device(member)
        self.places[index].successor = member
        for seat in self.places:
            if seat.successor == seat.member:
                seat.successor = None

    def cancel_hand_over(self, member: MemberId) -> None:
        self.keep_on_device(member)
        if (index := self.index_of(member)) is not None:
            self.places[index].successor = None

    def keep_on_device(self, member: MemberId) -> None:
        self.handing_over = _without(member, self.handing_over)

    def take_handed_over(self) -> list[MemberId]:
        """Those who have passed their device on, and are now out of their seat."""
        done = [one for one in self.handing_over if one not in self.seated]
        self.handing_over = [one for one in self.handing_over if one in self.seated]
        return done

    def forget(self, member: MemberId) -> None:
        self.watchers = _without(member, self.watchers)
        self.keep_on_device(member)
        for seat in self.places:
            seat.member, seat.successor, seat.left_by = (
                None if one == member else one for one in (seat.member, seat.successor, seat.left_by)
            )


def _without(member: MemberId, members: list[MemberId]) -> list[MemberId]:
    return [one for one in members if one != member]

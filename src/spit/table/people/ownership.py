"""Who owns a table, and whether it is kept."""

from collections.abc import Mapping

from msgspec import Struct

from spit.protocol import Problem
from spit.protocol.parsing import parse_name
from spit.table.commands import Person
from spit.table.people.members import Member
from spit.table.shared import MemberId


class Kept(Struct):
    name: str
    origin: str
    """What the host counts kept tables by."""


class Ownership(Struct, omit_defaults=True):
    """A table is claimed once. After that it changes hands only if its owner says so, or goes for good."""

    owner: MemberId | None = None
    is_unclaimed: bool = False
    maker: str | None = None
    """Until it is claimed: the id of the key that made it. Without one, any key can claim it."""
    kept: Kept | None = None

    def claim(self, member: Member, person: Person) -> None:
        if self.is_unclaimed and person.player_id and self.maker in (None, person.key_id, person.player_id):
            self.hand_over(member)

    def hand_over(self, member: Member) -> None:
        if member.player_id is None:
            raise Problem("not_now", "only a member who has a key can own a table")
        self.owner, self.is_unclaimed, self.maker = member.id, False, None

    def pass_on_if_gone(self, members: Mapping[MemberId, Member], games: Mapping[MemberId, int]) -> None:
        """The player with most games inherits. If nobody has played, the table has no owner and lapses."""
        owner = members.get(self.owner or "")
        if self.owner and not (owner and owner.player_id):
            players = [one.id for one in members.values() if one.player_id and games.get(one.id)]
            self.owner = max(players, key=games.__getitem__, default=None)
            self.kept = self.kept if self.owner else None

    def keep(self, name: str, origin: str) -> None:
        self.kept = Kept(self.name_to_keep(name), self.kept.origin if self.kept else origin)

    def name_to_keep(self, name: str) -> str:
        if not (name := parse_name(name)):
            raise Problem("bad_name", "a table that is kept needs a name")
        if self.owner is None:
            raise Problem("not_now", "a table needs an owner to be kept")
        return name

"""All that lasts of a table. It is stored as it is, beside its game's log, so a new field needs a default."""

from msgspec import Struct, field

from spit.table.game.state import GameState
from spit.table.people.people import PeopleState
from spit.table.turns.turns import Turns

VERSION = 3


class TableState(Struct, kw_only=True):
    version: int = VERSION
    code: str | None = None
    people: PeopleState
    turns: Turns = field(default_factory=Turns)
    game: GameState

    def forget_key(self, key_id: str) -> None:
        """Take out all that tells of a player who is deleted, or of a device that is shut out."""
        members = self.people.members
        for member in members.values():
            member.forget_key(key_id)
        self.game.forget_key(key_id, deleted=[one.id for one in members.values() if one.deleted])
        self.people.ownership.pass_on_if_gone(members, self.turns.standings.sums.games)

"""What each way of taking turns has to say. A format is stored as it is."""

from collections.abc import Callable, Collection

from msgspec import Struct

from spit.protocol import Contest
from spit.table.shared import Lineup, MemberId, Pair, Win

Rested = Callable[[MemberId], int]
"""How many games ago a member last played."""


class Format(Struct, tag_field="type", kw_only=True):
    """Someone who is away keeps their place in every format, and only a person's choice takes it."""

    queue: list[MemberId] = []
    """Those who want a game, in order."""

    def next_pair(self, lineup: Lineup, rested: Rested) -> Pair | None:
        """Who should play the game that is being set up, or else the one after this."""
        raise NotImplementedError

    def on_deck(self, lineup: Lineup, rested: Rested) -> list[MemberId]:
        """While a game is on: who will come in after it, as things stand."""
        raise NotImplementedError

    def enter(self, member: MemberId, lineup: Lineup) -> None:
        raise NotImplementedError

    def withdraw(self, member: MemberId) -> None:
        self.queue = [one for one in self.queue if one != member]

    def forget(self, member: MemberId) -> None:
        """They are no longer a member."""
        self.withdraw(member)

    def pass_place(self, old: MemberId, new: MemberId) -> None:
        """A visitor has been let in as another member."""
        self.withdraw(old)

    def keep_place(self, member: MemberId) -> None:
        """They were away when their game came, and another has their seat."""

    def note_lineup(self, lineup: Lineup) -> None:
        """Someone may have come, gone or sat down."""

    def count(self, win: Win) -> None:
        pass

    def contest(self, lineup: Lineup) -> Contest | None:
        """The scores, for a format that has a champion."""
        return None

    def finish_without(self, awaited: Collection[MemberId]) -> None:
        self.queue = [one for one in self.queue if one not in awaited]

    def start_over(self) -> None:
        """The game after a champion's is about to be played."""

    def needed(self) -> list[MemberId]:
        """Those who must stay members while they are away."""
        return []

    def reserved(self, lineup: Lineup) -> list[MemberId]:
        """Those whose seats are kept however long they are away."""
        return []

    def outlasts_evening(self, lineup: Lineup) -> bool:
        return False

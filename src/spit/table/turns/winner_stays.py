"""Winner stays on: the first in the queue gets the loser's seat."""

from collections.abc import Iterable

from spit.protocol import Problem
from spit.table.shared import Lineup, MemberId, Pair
from spit.table.turns.format import Format, Rested


class WinnerStays(Format, tag="winner_stays"):
    def next_pair(self, lineup: Lineup, rested: Rested) -> Pair | None:
        if (seat := lineup.winning_seat) is None:
            return first_two([*lineup.holders, *self.queue], lineup)
        return first_two([lineup.holders[seat], *self.queue, lineup.holders[1 - seat]], lineup)

    def on_deck(self, lineup: Lineup, rested: Rested) -> list[MemberId]:
        return [one for one in self.queue if one in lineup.present][:1]

    def enter(self, member: MemberId, lineup: Lineup) -> None:
        if member in lineup.seated and lineup.phase != "finished":
            raise Problem("not_now", "you have a seat in this game")
        if member not in self.queue:
            self.queue.append(member)

    def pass_place(self, old: MemberId, new: MemberId) -> None:
        self.queue = list(dict.fromkeys(new if one == old else one for one in self.queue))

    def keep_place(self, member: MemberId) -> None:
        self.queue = list(dict.fromkeys([member, *self.queue]))

    def note_lineup(self, lineup: Lineup) -> None:
        if lineup.phase != "finished":
            self.queue = [one for one in self.queue if one not in lineup.seated]


def first_two(line: Iterable[MemberId | None], lineup: Lineup) -> Pair | None:
    """Of those who are at hand. If there are no two, whoever has the seats plays on."""
    chosen = list(dict.fromkeys(one for one in line if one and one in lineup.at_hand))
    if len(chosen) < 2:
        chosen = [one for one in lineup.holders if one]
    return (chosen[0], chosen[1]) if len(chosen) >= 2 else None

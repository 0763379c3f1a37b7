"""First to so many wins: the same two play until one of them has them, and then the winner stays on."""

from collections.abc import Iterable

from msgspec import field

from spit.protocol import Contest
from spit.table.shared import Lineup, MemberId, Pair, Win
from spit.table.turns.format import Rested
from spit.table.turns.ranking import players_of, ranking
from spit.table.turns.winner_stays import WinnerStays, first_two


class Series(WinnerStays, tag="first_to", kw_only=True):
    wins_needed: int
    wins: list[Win] = field(default_factory=list)

    def next_pair(self, lineup: Lineup, rested: Rested) -> Pair | None:
        if self._champion(lineup):
            return super().next_pair(lineup, rested)
        if len(both := self.reserved(lineup)) == 2:
            return both[0], both[1]
        return first_two([*lineup.holders, *self.queue], lineup)

    def count(self, win: Win) -> None:
        self.wins = [*self._wins_between((win.winner, win.loser)), win]

    def contest(self, lineup: Lineup) -> Contest:
        wins = self._wins_between(lineup.players)
        scores = ranking(players_of(wins) or filter(None, lineup.seated), wins)
        awaited = [one for one in self.reserved(lineup) if one not in lineup.present]
        return Contest(scores, None, self.wins_needed, self._champion(lineup), awaited)

    def start_over(self) -> None:
        self.wins = []

    def reserved(self, lineup: Lineup) -> list[MemberId]:
        if self._champion(lineup) or not self._wins_between(lineup.holders):
            return []
        return [one for one in lineup.holders if one]

    def _champion(self, lineup: Lineup) -> MemberId | None:
        winners = [win.winner for win in self._wins_between(lineup.players)]
        return next((one for one in winners if winners.count(one) >= self.wins_needed), None)

    def _wins_between(self, players: Iterable[MemberId | None]) -> list[Win]:
        """A series begins anew for another pair, but not for a seat that is empty for a while."""
        return self.wins if set(players) <= {None, *players_of(self.wins)} else []

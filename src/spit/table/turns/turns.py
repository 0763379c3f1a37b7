"""The format in which turns are taken, and the standings."""

from collections.abc import Collection
from typing import cast

from msgspec import Struct, field

from spit import protocol
from spit.protocol import Problem
from spit.table.shared import Lineup, MemberId, NextGame, Played, Win
from spit.table.turns.round_robin import RoundRobin
from spit.table.turns.series import Series
from spit.table.turns.standings import Standings
from spit.table.turns.winner_stays import WinnerStays


class Turns(Struct):
    format: WinnerStays | Series | RoundRobin = field(default_factory=WinnerStays)
    standings: Standings = field(default_factory=Standings)

    @property
    def format_name(self) -> protocol.FormatName:
        return cast(protocol.FormatName, self.format.__struct_config__.tag)

    def next_game(self, lineup: Lineup) -> NextGame:
        pair = self.format.next_pair(lineup, self.standings.games_rested)
        # Whoever plays on keeps their seat.
        if pair and (pair[0] == lineup.holders[1] or pair[1] == lineup.holders[0]):
            pair = pair[1], pair[0]
        contest = self.format.contest(lineup)
        return NextGame(pair, bool(contest and contest.champion), self.format.reserved(lineup))

    def on_deck(self, lineup: Lineup) -> list[MemberId]:
        return self.format.on_deck(lineup, self.standings.games_rested)

    def may_be_changed_by(self, members: Collection[MemberId], lineup: Lineup) -> bool:
        """A visitor who finds a free seat must not be able to end the others' contest."""
        contest = self.format.contest(lineup)
        played = {one.member for one in contest.scores if one.games} if contest else set()
        return bool(not played or played.intersection(members) or (contest and contest.champion))

    def choose_format(self, choice: protocol.SetFormat) -> None:
        queue = [] if isinstance(self.format, RoundRobin) else self.format.queue
        if choice.format == "round_robin":
            self.format = RoundRobin()
        elif choice.format == "first_to":
            self.format = Series(queue=queue, wins_needed=choice.wins)
        else:
            self.format = WinnerStays(queue=queue)

    def finish(self, lineup: Lineup) -> list[MemberId]:
        """Stop waiting for those who are away, and return them."""
        contest = self.format.contest(lineup)
        if not (contest and contest.awaited):
            raise Problem("not_now", "nobody is awaited")
        self.format.finish_without(contest.awaited)
        return contest.awaited

    def count(self, played: Played) -> None:
        self.standings.count(played)
        self.format.count(Win(played.game.winner, played.game.loser, played.game.cards_left[1]))

    def note_start(self, lineup: Lineup) -> None:
        """The next game is agreed on, or has begun. After a champion's, it is the first of a new contest."""
        if (contest := self.format.contest(lineup)) and contest.champion:
            self.format.start_over()

    def note_seating(self, before: Lineup, after: Lineup) -> None:
        """Whoever was to play next, and has lost their seat to another by being away, is first in line."""
        winners = [] if before.winning_seat is None else [before.holders[before.winning_seat]]
        for member in before.holders if before.phase == "setup" else winners:
            if member and member not in before.present and {member, None}.isdisjoint(after.holders):
                self.format.keep_place(member)
        self.format.note_lineup(after)

    def forget(self, gone: Collection[MemberId], members: Collection[MemberId]) -> None:
        for member in gone:
            self.format.forget(member)
        self.standings.keep_only(set(members))

    def end_evening(self, lineup: Lineup) -> None:
        self.standings.end_evening()
        if not self.format.outlasts_evening(lineup):
            self.format = WinnerStays()

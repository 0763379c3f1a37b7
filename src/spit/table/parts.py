"""A table's three parts, and what each is told of the others."""

from typing import NamedTuple

from spit.table.commands import Moment
from spit.table.game.game import Game
from spit.table.people.people import People
from spit.table.people.viewer import Viewer
from spit.table.shared import Lineup, MemberId, NextGame, Roles
from spit.table.turns.turns import Turns


class Parts(NamedTuple):
    """Nothing here changes anything."""

    people: People
    turns: Turns
    game: Game

    def lineup(self, now: Moment) -> Lineup:
        return self.game.lineup(self.people.presence(now))

    def next_game(self, now: Moment) -> NextGame:
        return self.turns.next_game(self.lineup(now))

    def roles(self) -> Roles:
        state, seats, format_ = self.game.state, self.game.seats, self.turns.format
        seated = _ids(*seats.seated, *seats.holders)
        named = _ids(*state.deal.players, *(seat.left_by for seat in seats.places), *format_.needed())
        playing = _ids(*seats.seated) if state.phase == "playing" else set()
        return Roles(seated, playing, set(format_.queue), seated | named, self.turns.standings.sums.games)

    def seats_of(self, viewer: Viewer) -> tuple[int, ...]:
        seated = enumerate(self.game.seats.seated)
        return tuple(seat for seat, member in seated if self.people.viewer_of(member) is viewer)

    def count_spectators(self) -> int:
        players = {self.people.viewer_of(member) for member in self.game.seats.seated} - {None}
        return len(self.people.viewers) - len(players)

    def may_put_aside(self, viewer: Viewer, now: Moment) -> bool:
        game, by_owner = self.game, self.people.authority_of(viewer) != "none"
        if "turns" not in game.mode.allows or not (viewer.members or by_owner) or viewer.seats:
            return False
        return game.may_be_put_aside(self.people.presence(now), now, by_owner=by_owner)


def _ids(*members: MemberId | None) -> set[MemberId]:
    return {one for one in members if one}

"""Who has beaten whom at a table: tonight and ever."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from spit import protocol
from spit.protocol import Offer, RecentGame, Tally, Total
from spit.table.services import EVENING_GAP_MS
from spit.table.shared import MemberId, Pair, Played

RECENT_GAMES = 20


class Sums(NamedTuple):
    """Each by member."""

    wins: Counter[MemberId]
    games: Counter[MemberId]
    wins_tonight: Counter[MemberId]


class Standings(Struct, omit_defaults=True, dict=True):
    all_time: list[Tally] = []
    tonight: list[Tally] = []
    recent: list[RecentGame] = []
    """Newest first."""
    handicaps: dict[str, Offer] = {}
    """How each pair last played. The key is their two ids in order, and so are the values."""

    @cached_property
    def sums(self) -> Sums:
        """Kept until the tallies change, since a large table has thousands of them."""
        sums = Sums(Counter(), Counter(), Counter())
        for total in _totals(self.all_time):
            sums.wins[total.member] += total.wins
            sums.games[total.member] += total.games
        for tally in self.tonight:
            sums.wins_tonight[tally.winner] += tally.wins
        return sums

    def is_evening_over(self, wall_ms: int) -> bool:
        return bool(self.tonight) and wall_ms - self.recent[0].at.timestamp() * 1000 >= EVENING_GAP_MS

    def wins_over(self, winner: MemberId | None, loser: MemberId | None) -> int:
        return sum(one.wins for one in self.all_time if one.winner == winner and one.loser == loser)

    def last_handicap(self, pair: Pair) -> Offer | None:
        """How these two last played, if they meet again after others or on another evening."""
        handicap = self.handicaps.get(_key(pair))
        if handicap is None or (self.tonight and set(pair) == _players(self.recent[0])):
            return None
        return _in_order(pair, handicap)

    def games_rested(self, member: MemberId) -> int:
        played = (index for index, game in enumerate(self.recent) if member in _players(game))
        return next(played, RECENT_GAMES)

    def message(
        self, members: Collection[MemberId], wanted: MemberId | None, asker: MemberId, most: int, wall_ms: int
    ) -> protocol.Standings:
        """Tallies grow with the square of the members. Past `most`, the asker gets only their own."""
        periods = [] if self.is_evening_over(wall_ms) else self.tonight, self.all_time
        whose = wanted or (asker if len(self.all_time) > most else None)
        tonight, all_time = (_tallies_of(whose, tallies, members)[:most] for tallies in periods)
        totals = ([one for one in _totals(tallies) if one.member in members] for tallies in periods)
        return protocol.Standings(tonight, all_time, self.recent, next(totals), next(totals), whose)

    def count(self, played: Played) -> None:
        game = played.game
        if self.is_evening_over(round(game.at.timestamp() * 1000)):
            self.tonight = []
        for tallies in (self.tonight, self.all_time):
            who = (game.game, game.winner, game.loser)
            tally = next((one for one in tallies if (one.game, one.winner, one.loser) == who), None)
            if tally is None:
                tallies.append(tally := Tally(*who))
            tally.wins += 1
            tally.with_handicap += game.handicap
        self.recent = [game, *self.recent][:RECENT_GAMES]
        self.handicaps[_key(played.pair)] = _in_order(played.pair, played.handicap)
        self._drop_sums()

    def end_evening(self) -> None:
        self.tonight = []
        self._drop_sums()

    def keep_only(self, members: set[MemberId]) -> None:
        """Drop what says nothing of any member. A former member's id stays in the others' tallies."""
        self.all_time = [one for one in self.all_time if members & _players(one)]
        self.tonight = [one for one in self.tonight if members & _players(one)]
        self.handicaps = {key: one for key, one in self.handicaps.items() if members.issuperset(key.split())}
        self._drop_sums()

    def unlink(self, game_id: str) -> None:
        """The game will never be stored, so nothing may lead to its replay."""
        self.recent = [replace(one, id=None) if one.id == game_id else one for one in self.recent]

    def _drop_sums(self) -> None:
        vars(self).pop("sums", None)


def _totals(tallies: Iterable[Tally]) -> Iterable[Total]:
    found: dict[tuple[str, MemberId], Total] = {}
    for tally in tallies:
        for member in (tally.winner, tally.loser):
            total = found.setdefault((tally.game, member), Total(tally.game, member))
            total.wins += tally.wins if member == tally.winner else 0
            total.games += tally.wins
            total.with_handicap += tally.with_handicap
    return found.values()


def _tallies_of(member: MemberId | None, tallies: list[Tally], members: Collection[MemberId]) -> list[Tally]:
    """Copies, since a tally changes. Among one member's, those against former members come last."""
    if member is None:
        return [replace(one) for one in tallies]
    own = (replace(one) for one in tallies if member in _players(one))
    return sorted(own, key=lambda one: one.winner not in members or one.loser not in members)


def _players(game: RecentGame | Tally) -> set[MemberId]:
    return {game.winner, game.loser}


def _key(pair: Pair) -> str:
    return " ".join(sorted(pair))


def _in_order(pair: Pair, handicap: Offer) -> Offer:
    """From the order of the seats to that of the ids, and so back again too."""
    return handicap if pair[0] < pair[1] else Offer(handicap.head_start[::-1], handicap.gap_ms[::-1])

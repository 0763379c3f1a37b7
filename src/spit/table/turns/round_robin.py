"""Everyone plays everyone, once."""

from collections import Counter
from collections.abc import Collection, Container

from msgspec import field

from spit.protocol import Contest, Score
from spit.table.shared import Lineup, MemberId, Pair, Win
from spit.table.turns.format import Format, Rested
from spit.table.turns.ranking import meetings, players_of, ranking, unplayed


class RoundRobin(Format, tag="round_robin"):
    """Its queue is all who are in the round. Whoever comes is put in it, and is awaited if they go."""

    sitting_out: list[MemberId] = field(default_factory=list)
    late: list[MemberId] = field(default_factory=list)
    """Those in the queue who came when the round had its champion, and so are in the next one."""
    done: list[MemberId] = field(default_factory=list)
    """Those who left when they had no game to play. Someone who comes later does not cost them the title."""
    wins: list[Win] = field(default_factory=list)

    def next_pair(self, lineup: Lineup, rested: Rested) -> Pair | None:
        wins = [] if self._is_decided(lineup) else self.wins
        pairs = unplayed([one for one in self.queue if one in lineup.at_hand], wins)
        if lineup.phase == "setup":
            # Change as few seats as will do.
            stayers = [len({*lineup.holders} & {*pair}) for pair in pairs]
            most = max(stayers, default=0)
            pairs = [pair for pair, count in zip(pairs, stayers, strict=True) if count == most]
        return _most_rested(pairs, wins, rested)

    def on_deck(self, lineup: Lineup, rested: Rested) -> list[MemberId]:
        first, second = lineup.seated
        wins = [*self.wins, Win(first, second, 0)] if first and second else self.wins
        pairs = unplayed([one for one in self.queue if one in lineup.present], wins)
        return list(_most_rested(pairs, wins, rested, lineup.seated) or ())

    def enter(self, member: MemberId, lineup: Lineup) -> None:
        self.sitting_out = [one for one in self.sitting_out if one != member]
        self.done = [one for one in self.done if one != member]
        self.queue = list(dict.fromkeys([*self.queue, member]))

    def withdraw(self, member: MemberId) -> None:
        is_in_it = member in self._contenders() and member in players_of(self.wins)
        if is_in_it and not any(member in pair for pair in self._games_left()):
            self.done.append(member)
        super().withdraw(member)
        self.sitting_out = list(dict.fromkeys([*self.sitting_out, member]))

    def forget(self, member: MemberId) -> None:
        self.withdraw(member)
        self.sitting_out.remove(member)

    def note_lineup(self, lineup: Lineup) -> None:
        known = {*self.queue, *self.sitting_out}
        arrivals = [one for one in lineup.present if one not in known]
        self.late = list(dict.fromkeys([*self.late, *arrivals])) if self._is_decided(lineup) else []
        self.queue += arrivals

    def count(self, win: Win) -> None:
        if (win.winner, win.loser) not in meetings(self.wins):
            self.wins.append(win)

    def contest(self, lineup: Lineup) -> Contest:
        counted, games_left = self._counted(), self._games_left()
        scores = ranking(counted, _among(counted, self.wins))
        if not games_left:
            # Someone who is `done` may have had fewer games to win than the others.
            scores.sort(key=lambda score: score.games - score.wins)
        scores += [Score(one, 0, 0, dropped_out=True) for one in players_of(self.wins) if one not in counted]
        to_play = {member for pair in games_left for member in pair}
        awaited = [one for one in self.queue if one in to_play and one not in lineup.present]
        champion = scores[0].member if self._is_decided(lineup) else None
        return Contest(scores, len(games_left), None, champion, awaited)

    def start_over(self) -> None:
        self.wins, self.done, self.late = [], [], []

    def needed(self) -> list[MemberId]:
        return self._contenders()

    def outlasts_evening(self, lineup: Lineup) -> bool:
        return bool(self._games_left())

    def _contenders(self) -> list[MemberId]:
        return [one for one in self.queue if one not in self.late]

    def _games_left(self) -> list[Pair]:
        return unplayed(self._contenders(), self.wins)

    def _counted(self) -> list[MemberId]:
        """Only the games among these count for the title: nobody gains by whom the others never met."""
        sure, met = [*self._contenders(), *self.done], meetings(self.wins)
        gone = (one for one in players_of(self.wins) if one not in sure)
        others = [one for one in gone if all((one, other) in met for other in sure)]
        unmet = {one for pair in unplayed(others, self.wins) for one in pair}
        return sure + [one for one in others if one not in unmet]

    def _is_decided(self, lineup: Lineup) -> bool:
        if lineup.phase == "playing" or not self.wins or self._games_left():
            return False
        return bool(_among(self._counted(), self.wins))


def _among(members: Collection[MemberId], wins: list[Win]) -> list[Win]:
    among = set(members)
    return [win for win in wins if win.winner in among and win.loser in among]


def _most_rested(
    pairs: list[Pair], wins: list[Win], rested: Rested, playing: Container[object] = ()
) -> Pair | None:
    """Nobody plays twice running if that can be helped, and all get through the round together."""
    games = Counter(member for win in wins for member in (win.winner, win.loser))
    members = {member for pair in pairs for member in pair}
    rests = {one: 0 if one in playing else rested(one) + bool(playing) for one in members}

    def lateness(pair: Pair) -> tuple[int, ...]:
        own = [rests[one] for one in pair]
        return own.count(0), sum(games[one] for one in pair), -sum(own)

    return min(pairs, key=lateness, default=None)

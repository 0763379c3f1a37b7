"""Who leads a round or a series, and which games of a round are still to be played."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from spit.protocol import Score
from spit.table.shared import MemberId, Pair, Win


def ranking(members: Iterable[MemberId], wins: Sequence[Win]) -> list[Score]:
    """Most wins first; then wins among the tied, fewest cards left in lost games, who got there first."""
    won: dict[MemberId, list[Win]] = {member: [] for member in members}
    lost: dict[MemberId, list[Win]] = {member: [] for member in won}
    last_win = dict.fromkeys(won, 0)
    for index, win in enumerate(wins):
        won[win.winner].append(win)
        lost[win.loser].append(win)
        last_win[win.winner] = index

    def place(member: MemberId) -> tuple[int, ...]:
        own = won[member]
        over_the_tied = sum(len(won[win.loser]) == len(own) for win in own)
        return -len(own), -over_the_tied, sum(win.cards_left for win in lost[member]), last_win[member]

    return [Score(one, len(won[one]), len(won[one]) + len(lost[one])) for one in sorted(won, key=place)]


def players_of(wins: Sequence[Win]) -> list[MemberId]:
    return list(dict.fromkeys(member for win in wins for member in (win.winner, win.loser)))


def meetings(wins: Sequence[Win]) -> set[Pair]:
    """The pairs who have played, in both orders."""
    return {pair for win in wins for pair in ((win.winner, win.loser), (win.loser, win.winner))}


def unplayed(members: Sequence[MemberId], wins: Sequence[Win]) -> list[Pair]:
    met = meetings(wins)
    return [pair for pair in combinations(members, 2) if pair not in met]

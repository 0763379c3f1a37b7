"""How long a player needs to find and play a card, judged from all their plays, turns, shifts and draws."""

from statistics import median

from spit.bots.reflexes import HIGHEST_LEVEL, LOWEST_LEVEL, junior_slowness, play_ms, share_of_a_play
from spit.records.record import Record
from spit.records.replay import Step
from spit.rules.cards import JOKERS, Card
from spit.rules.moves import Move
from spit.rules.options import is_junior

_LONGEST_WAIT = 5
"""In the player's median waits. One ring at the door should not outweigh the rest of a game."""


class PaceTimer:
    def __init__(self, record: Record, seat: int) -> None:
        self.plays = 0
        self._seat = seat
        self._player = record.players[seat]
        self._is_junior = is_junior(record.rules)
        self._not_timed = ("turn", "draw") if record.auto else ()
        self._since_ms: dict[Move, int] = {}
        """For each move that the seat has, the time from which it could have made it."""
        self._just_played: Card | None = None
        self._moves: list[tuple[int, float]] = []
        """The time that each move took, and the share of a play's time that such a move needs."""
        self._cut_off_ms: list[int] = []
        """Waits that ended because the seat had no move any more."""

    def see(self, step: Step) -> None:
        engine, before = step.engine, self._since_ms
        if step.seat == self._seat and isinstance(step.act, Move):
            self._time_move(step, step.act)
            before = {}
        holding = engine.seats[self._seat]
        # A joker may be held on purpose, so the wait for one says nothing about a player's pace.
        plays = [play for play in holding.plays if holding.faces[play.source or 0] not in JOKERS]
        moves = [*plays, *holding.chores] if engine.phase == "play" else []
        self._since_ms = {move: before.get(move, step.at_ms) for move in moves}
        if before and not moves:
            self._cut_off_ms.append(step.at_ms - min(before.values()))

    def pace_ms(self) -> int | None:
        """The mean time for a play that starts a run. None if there is nothing to tell it from."""
        moves = self._moves if self._player.level is None else self._unhurried(self._player.level)
        if not moves:
            return max(self._cut_off_ms, default=0) or None
        usual_ms = median(ms / share for ms, share in moves)
        # A short wait that was cut off says nothing, but after a long one the move would have been slow.
        if self._player.level is None:
            moves = moves + [(ms, 1) for ms in self._cut_off_ms if ms > 2 * usual_ms]
        total_ms = sum(min(ms, _LONGEST_WAIT * usual_ms * share) for ms, share in moves)
        return round(total_ms / sum(share for _, share in moves)) or None

    def _unhurried(self, level: float) -> list[tuple[int, float]]:
        """The computer hurries while the person has no move, so its level says more than the clock does."""
        level = min(max(level, LOWEST_LEVEL), HIGHEST_LEVEL)
        mean_ms = play_ms(level) * (junior_slowness(level) if self._is_junior else 1)
        return [(max(round(mean_ms * share), self._player.gap_ms), share) for _, share in self._moves]

    def _time_move(self, step: Step, move: Move) -> None:
        if move.kind in self._not_timed:
            return
        self.plays += move.kind == "play"
        before, self._just_played = self._just_played, None
        if move not in self._since_ms:
            return
        covered: list[Card] = []
        if move.kind == "play" and move.target is not None and (pile := step.engine.centre[move.target]):
            covered, self._just_played = pile[-2:-1], pile[-1]
        share = share_of_a_play(move, in_a_run=before in covered)
        self._moves.append((step.at_ms - self._since_ms[move], share))

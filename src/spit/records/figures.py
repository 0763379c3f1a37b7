"""The few figures of a game that ratings and bests need.

A log counts them as it grows, so that storing a game does not have to play it again. A replay feeds the same
counter, so a review shows the same figures.
"""

from statistics import fmean, median

from msgspec import Struct

from spit.records.entries import PAUSE, Entry
from spit.rules.cards import Card
from spit.rules.engine import SEATS, Engine
from spit.rules.events import Event
from spit.rules.moves import Move

# The computer calls at once, but a person may take minutes to sit down, which is no part of the game.
_LONGEST_FIRST_WAIT_MS = 2000


class Run(Struct, frozen=True):
    """Plays by one seat, with no flip and no play of the other's between them."""

    frame: int
    """The first play, as an index into `spit.records.frames.frames`."""
    plays: int


class PlayerFigures(Struct, frozen=True):
    plays: int
    plays_per_minute: float
    reaction_ms: int | None
    """The median time to a play, from when its card came to fit or from the player's move before."""
    longest_run: Run | None
    margin: float | None
    """The cards by which the player led at the end of an average round. None if no round was finished."""
    cards_left: int
    points: int
    """Speed's score."""


class Figures(Struct, frozen=True):
    duration_ms: int
    """Without pauses."""
    moves: int
    players: tuple[PlayerFigures, PlayerFigures]


class FigureCounter:
    """Is told of each of a game's entries, in order, once it has been played."""

    def __init__(self) -> None:
        self.at_ms = 0
        """The game's time without its pauses, at the last entry that had a seat."""
        self._clock_ms = self._last_entry_ms = self._playing_ms = 0
        self._is_paused = self._has_begun = self._is_racing = False
        """As the entry before left the game."""
        self._frame = self._moves = 0
        self._seats = (_SeatCounter(), _SeatCounter())
        self._running_seat: int | None = None

    def count(self, engine: Engine, entry: Entry, events: list[Event]) -> None:
        """`events` are what the entry led to."""
        entry_ms, seat, act = entry
        passed_ms, self._last_entry_ms = entry_ms - self._last_entry_ms, entry_ms
        if not self._is_paused:
            self._clock_ms += passed_ms if self._has_begun else min(passed_ms, _LONGEST_FIRST_WAIT_MS)
        if seat is not None:
            self._frame += 1
            if self._is_racing:
                self._playing_ms += self._clock_ms - self.at_ms
            self.at_ms = self._clock_ms
            if isinstance(act, Move):
                self._count_move(engine, seat, act, events)
        self._is_paused = act == PAUSE
        self._has_begun, self._is_racing = engine.has_begun, engine.phase == "play"

    def figures(self, engine: Engine) -> Figures:
        """The figures so far. `engine` is the one that the entries were played on."""
        first, second = (self._player_figures(engine, seat) for seat in SEATS)
        return Figures(self.at_ms, self._moves, (first, second))

    def _count_move(self, engine: Engine, seat: int, move: Move, events: list[Event]) -> None:
        self._moves += 1
        mover, moved = self._seats[seat], events[0]
        if move.kind == "play" and moved["type"] == "move":
            mover.count_play(self._frame, self.at_ms, moved["card"], goes_on=self._running_seat == seat)
            self._running_seat = seat
        if len(events) > 1:
            # A flip or the end of a round ends every run.
            self._running_seat = None
        centre = (self.at_ms, engine.wanted[0], engine.wanted[1])
        mover.centres = [centre]
        self._seats[1 - seat].centres.append(centre)

    def _player_figures(self, engine: Engine, seat: int) -> PlayerFigures:
        counter = self._seats[seat]
        plays = len(counter.reactions_ms)
        leads = [-lead if seat else lead for lead in engine.leads]
        return PlayerFigures(
            plays=plays,
            plays_per_minute=round(plays * 60_000 / self._playing_ms, 1) if self._playing_ms else 0,
            reaction_ms=round(median(counter.reactions_ms)) if plays else None,
            longest_run=counter.longest_run,
            margin=round(fmean(leads), 2) if leads else None,
            cards_left=engine.cards_left(seat),
            points=engine.score[seat],
        )


class _SeatCounter:
    def __init__(self) -> None:
        self.centres: list[tuple[int, frozenset[Card], frozenset[Card]]] = []
        """After the seat's last move and each move since: the time, and the cards that fitted each pile."""
        self.reactions_ms: list[int] = []
        self.longest_run: Run | None = None
        self._run_frame = self._run_plays = 0

    def count_play(self, frame: int, at_ms: int, card: Card, *, goes_on: bool) -> None:
        fitting_since_ms = at_ms
        for since_ms, left, right in reversed(self.centres):
            if card not in left and card not in right:
                break
            fitting_since_ms = since_ms
        self.reactions_ms.append(at_ms - fitting_since_ms)
        if not goes_on:
            self._run_frame, self._run_plays = frame, 0
        self._run_plays += 1
        if self.longest_run is None or self._run_plays > self.longest_run.plays:
            self.longest_run = Run(self._run_frame, self._run_plays)

"""What Spit and Speed share: the phases, the call, the centre piles and being stuck."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from typing import Any, Literal

from spit.rules.cards import Card, Shuffle, fitting
from spit.rules.events import Event, Moved
from spit.rules.moves import CALL, SLAPS, IllegalMove, Move
from spit.rules.options import Rules, options_of

Phase = Literal["ready", "play", "slap", "over"]
Position = dict[str, Any]
View = dict[str, Any]

SEATS = (0, 1)
_NO_CARDS: frozenset[Card] = frozenset()


class Engine(ABC):
    """The state of one game. A subclass holds the seats' cards and states what its game does differently."""

    def __init__(self, rules: Rules, shuffle: Shuffle) -> None:
        self.rules = rules
        self.phase: Phase = "ready"
        self.round = 1
        self.centre: list[list[Card]] = [[], []]
        self.called = [False, False]
        self.lone_pile: int | None = None
        self.chooser: int | None = None
        self.score = [0, 0]
        self.winner: int | None = None
        self._shuffle = shuffle
        self._fitting = fitting(rules)
        self._legal: list[Sequence[Move] | None] = [None, None]

    def legal_moves(self, seat: int) -> Sequence[Move]:
        legal = self._legal[seat]
        if legal is None:
            legal = self._legal[seat] = self._find_moves(seat)
        return legal

    def apply(self, seat: int, move: Move) -> list[Event]:
        """Make a move, and return what followed from it."""
        if move not in self.legal_moves(seat):
            raise IllegalMove(f"{move} is not legal for seat {seat} now, in phase {self.phase}")
        self._legal = [None, None]
        events: list[Event] = []
        if move.kind == "spit":
            self._call(seat, move, events)
        else:
            self._move_cards(seat, move, events)
        if self.phase == "play":
            if True in self.called and not self.is_stuck():
                self.called = [False, False]
            self._settle(events)
        return events

    def narrate(self, seat: int, move: Move) -> list[Event]:
        """Like `apply`, with the move itself as the first event."""
        moved: Moved = {"type": "move", "seat": seat, "move": str(move)}
        if move.source is not None and (card := self.card_at(seat, move.source)):
            moved["card"] = card
        return [moved, *self.apply(seat, move)]

    def concede(self, seat: int) -> list[Event]:
        """End the game in the other seat's favour."""
        events: list[Event] = []
        self._legal = [None, None]
        self.lone_pile = self.chooser = None
        self._win(1 - seat, events)
        return events

    def is_stuck(self) -> bool:
        return not (self._can_progress(0) or self._can_progress(1))

    def view(self, hands: Container[int]) -> View:
        """The table as seen by someone who holds the hands of these seats."""
        view = self._open_state()
        self._add_seen_cards(view, hands)
        return view

    def position(self) -> Position:
        position = self._open_state()
        self._add_all_cards(position)
        return position

    def _open_state(self) -> View:
        return {
            "rules": options_of(self.rules),
            "phase": self.phase,
            "round": self.round,
            "centre": [self.centre[0][:], self.centre[1][:]],
            "called": self.called[:],
            "lone_pile": self.lone_pile,
            "chooser": self.chooser,
            "score": self.score[:],
            "winner": self.winner,
        }

    def _find_moves(self, seat: int) -> Sequence[Move]:
        if self.phase == "play":
            moves = self._card_moves(seat)
            # A play is listed first when there is one, and spares the search for progress.
            if not (moves and moves[0].kind == "play") and not self.called[seat] and self.is_stuck():
                moves += self._calls(seat)
            return tuple(moves)
        if self.phase == "ready":
            return () if self.called[seat] else (CALL,)
        if self.phase == "slap" and self.chooser in (None, seat):
            return SLAPS
        return ()

    def _wanted(self) -> tuple[frozenset[Card], frozenset[Card]]:
        """The cards that fit each centre pile."""
        left, right = self.centre
        return (
            self._fitting[left[-1]] if left else _NO_CARDS,
            self._fitting[right[-1]] if right else _NO_CARDS,
        )

    def _calls(self, seat: int) -> Sequence[Move]:
        return (CALL,)

    def _call(self, seat: int, move: Move, events: list[Event]) -> None:
        self.called[seat] = True
        if move.target is not None:
            self.lone_pile = move.target
        if all(self.called):
            events.append({"type": "flip", "cards": self._flip()})
            self.called = [False, False]
            self.phase = "play"

    def _next_round(self, events: list[Event]) -> None:
        self.round += 1
        self.phase = "ready"
        self.centre = [[], []]
        self.called = [False, False]
        self.chooser = None
        events.append({"type": "deal", "round": self.round})

    def _win(self, seat: int, events: list[Event]) -> None:
        self.phase = "over"
        self.winner = seat
        self.called = [False, False]
        events.append({"type": "game_over", "winner": seat})

    @abstractmethod
    def deal(self) -> None:
        """Shuffle the whole deck and deal it."""

    @abstractmethod
    def place_cards(self, position: Position) -> None:
        """Take the cards outside the centre from a position that has been checked."""

    @abstractmethod
    def card_at(self, seat: int, source: int) -> Card | None:
        """The top card of a pile, face up or not, or the card in a hand slot."""

    @abstractmethod
    def cards_left(self, seat: int) -> int:
        """How many cards a seat still has to be rid of."""

    @abstractmethod
    def _card_moves(self, seat: int) -> list[Move]:
        """A seat's moves in phase `play`, except the call."""

    @abstractmethod
    def _can_progress(self, seat: int) -> bool:
        """Whether a seat has a move that keeps the table from being stuck."""

    @abstractmethod
    def _move_cards(self, seat: int, move: Move, events: list[Event]) -> None:
        """Make a legal move other than the call."""

    @abstractmethod
    def _flip(self) -> list[Card | None]:
        """Put new cards on the centre, and return the one that each pile got."""

    @abstractmethod
    def _settle(self, events: list[Event]) -> None:
        """End the round if it is over."""

    @abstractmethod
    def _add_seen_cards(self, view: View, hands: Container[int]) -> None:
        """Build a view up from what may be shown, so that an oversight hides a card and never leaks one."""

    @abstractmethod
    def _add_all_cards(self, position: Position) -> None: ...

"""What Spit and Speed share: the phases, the call, the centre piles and being stuck."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Final, cast

from spit.rules.cards import HIDDEN, Card, SeededShuffle, Shuffle, fitting_for
from spit.rules.events import Event, Moved
from spit.rules.holding import Holding, Moves
from spit.rules.moves import CALL, TEXT, IllegalMove, Move
from spit.rules.options import Rules, options_of
from spit.rules.views import Phase, Place, Position, SharedView, View

SEATS: Final = (0, 1)
_NO_CARDS: Final[frozenset[Card]] = frozenset()


class Engine(ABC):
    """The state of one game. A subclass holds the seats' cards and states what its game does differently."""

    PHASES: ClassVar[tuple[Phase, ...]]
    HAS_HIDDEN_HANDS: ClassVar[bool]
    """Whether the cards that a seat can play are hidden from the other seat."""
    TAKES_CENTRE_PILES: ClassVar[bool]
    """Whether the players take the centre piles after a round, so that the piles' sizes matter."""

    seats: tuple[Holding, Holding]
    _fitting: Mapping[Card, frozenset[Card]]

    def __init__(
        self, rules: Rules, shuffle: Shuffle, start: "Mapping[str, Any] | Engine | None" = None
    ) -> None:
        """Deal a game, or go on from `start`: a position that has been checked, or a game to be copied."""
        self.rules = rules
        self.phase: Phase = "ready"
        self.round = 1
        self.centre: list[list[Card]] = [[], []]
        self.called = [False, False]
        self.score = [0, 0]
        self.winner: int | None = None
        self.wanted = [_NO_CARDS, _NO_CARDS]
        """The cards that fit on each centre pile."""
        self.leads: list[int] = []
        """By how many cards seat 0 led at the end of each round that was an even race."""
        self.last_position: Position | None = None
        """The table as the round before this one left it. It shows every card, so it is secret."""
        self._shuffle = shuffle
        self._legal: tuple[Moves, Moves] = (), ()
        if start is None:
            self._fitting = fitting_for(rules)
            self._deal()
        elif isinstance(start, Engine):
            self._fitting = start._fitting
            self._copy(start)
        else:
            self._fitting = fitting_for(rules)
            self._load(start)
        self._find_plays()
        self._list_moves()

    @property
    def has_begun(self) -> bool:
        """Whether the first flip has been made, or the game was conceded before it."""
        return self.round > 1 or self.phase != "ready"

    def legal_moves(self, seat: int) -> Moves:
        """The seat's plays, its chores, its call, and last the shifts that lead nowhere."""
        return self._legal[seat]

    def useful_moves(self, seat: int) -> Moves:
        """The legal moves that bring the game on: all but the shifts that could be repeated for ever."""
        idle_shifts = self.seats[seat].idle_shifts
        return tuple([move for move in self._legal[seat] if move not in idle_shifts])

    def apply(self, seat: int, move: Move) -> list[Event]:
        """Make a move, and return what followed from it."""
        legal = self._legal[seat]
        try:
            # The caller's move may be an equal one that holds NumPy's integers, so take the engine's own.
            move = legal[legal.index(move)]
        except ValueError:
            raise IllegalMove(f"{move} is not legal for seat {seat} now, in phase {self.phase}") from None
        events: list[Event] = []
        kind, wanted = move.kind, self.wanted
        first, second = self.seats
        mover = second if seat else first
        if kind == "play":
            source, target = move.source, move.target
            assert source is not None and target is not None
            card = mover.lift(source)
            self.centre[target].append(card)
            wanted[target] = self._fitting[card]
            first.find_plays(wanted[0], wanted[1])
            second.find_plays(wanted[0], wanted[1])
        elif kind in ("turn", "shift", "draw"):
            mover.do_chore(move)
            mover.find_plays(wanted[0], wanted[1])
        else:
            self._declare(seat, move, events)
        if self.phase == "play":
            if first.is_played_out or second.is_played_out:
                self._on_played_out(events)
            elif first.plays or second.plays or first.chores or second.chores:
                # A call counts only while the table is stuck.
                self.called = [False, False]
            else:
                self._on_stuck(events)
        self._list_moves()
        return events

    def narrate(self, seat: int, move: Move) -> list[Event]:
        """Like `apply`, with the move itself as the first event."""
        moved: Moved = {"type": "move", "seat": seat, "move": TEXT.get(move, "")}
        if move.source is not None and (card := self.card_at(seat, move.source)):
            moved["card"] = card
        return [moved, *self.apply(seat, move)]

    def concede(self, seat: int) -> list[Event]:
        """End the game in the other seat's favour."""
        events: list[Event] = []
        self._win(1 - seat, events)
        self._list_moves()
        return events

    def copy(self) -> "Engine":
        """A game that goes on by itself. A seeded shuffle is copied too, and any other is shared."""
        shuffle = self._shuffle
        return type(self)(self.rules, shuffle.copy() if isinstance(shuffle, SeededShuffle) else shuffle, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A compiled engine can be pickled only by way of its constructor."""
        history = {"leads": self.leads, "last_position": self.last_position}
        return type(self), (self.rules, self._shuffle, self.position()), history

    def deal_unseen(self, cards: list[Card]) -> None:
        """Put `cards`, at random, in the places of the `"??"`s of a game that was loaded from a view."""
        self._shuffle(cards)
        for pile in cast(list[list[Card | None]], self.card_lists()):
            if HIDDEN in pile:
                pile[:] = [cards.pop() if card == HIDDEN else card for card in pile]
        self._find_plays()
        self._list_moves()

    def card_at(self, seat: int, source: int) -> Card | None:
        """The top card of a pile, face up or not, or the card in a hand slot."""
        return self.seats[seat].card_at(source)

    def cards_left(self, seat: int) -> int:
        """How many cards a seat still has to be rid of."""
        return self.seats[seat].cards_left()

    @abstractmethod
    def view(self, hands: Container[int]) -> View:
        """The table as seen by someone who holds the hands of these seats. It shares nothing with the game.

        A view is built up from what may be shown, so that an oversight hides a card and never leaks one.
        """

    @abstractmethod
    def position(self) -> Position:
        """The whole state, hidden cards included."""

    @abstractmethod
    def card_lists(self) -> list[Sequence[Card | None]]:
        """Every list of cards outside the centre, in the order that a replay's frames promise."""

    @abstractmethod
    def margin(self, winner: int, plays: Sequence[int]) -> float:
        """How clear a win was, given each seat's number of plays: 0 for neck and neck, 1 for a whitewash."""

    @staticmethod
    @abstractmethod
    def places(view: View, seat: int) -> list[Place]:
        """A seat's piles or hand slots in a view of this game."""

    @staticmethod
    @abstractmethod
    def reserves(view: View) -> tuple[list[int], list[int]]:
        """The sizes of the face-down piles in a view of this game: by seat, and beside each centre pile."""

    @staticmethod
    @abstractmethod
    def checked_cards(position: object, rules: Rules, is_view: bool) -> Iterator[Card]:
        """The cards outside the centre in a position or a view. A wrong shape raises a `ValueError`."""

    def _shared_view(self) -> SharedView:
        left, right = self.centre
        return {
            "rules": options_of(self.rules),
            "phase": self.phase,
            "round": self.round,
            "centre": [left[:], right[:]],
            "called": self.called[:],
            "score": self.score[:],
            "winner": self.winner,
        }

    def _load(self, position: Mapping[str, Any]) -> None:
        """Take the state from a position. A subclass adds its own cards."""
        self.phase = position["phase"]
        self.round = position["round"]
        self.centre = [list(pile) for pile in position["centre"]]
        self.called = list(position["called"])
        self.score = list(position["score"])
        self.winner = position["winner"]

    def _copy(self, other: "Engine") -> None:
        """Take the state from another game of this kind. A subclass adds its own cards."""
        self.phase, self.round, self.winner = other.phase, other.round, other.winner
        self.centre = [other.centre[0][:], other.centre[1][:]]
        self.called, self.score, self.leads = other.called[:], other.score[:], other.leads[:]
        self.last_position = other.last_position

    def _find_plays(self) -> None:
        self.wanted = [self._fitting[pile[-1]] if pile else _NO_CARDS for pile in self.centre]
        for holding in self.seats:
            holding.find_plays(self.wanted[0], self.wanted[1])

    def _list_moves(self) -> None:
        if self.phase == "play":
            first, second = self.seats
            moves_0, moves_1 = first.plays + first.chores, second.plays + second.chores
            if not (moves_0 or moves_1):
                moves_0, moves_1 = self._declarations(0), self._declarations(1)
            self._legal = moves_0 + first.idle_shifts, moves_1 + second.idle_shifts
        elif self.phase == "over":
            self._legal = (), ()
        else:
            self._legal = self._declarations(0), self._declarations(1)

    def _declarations(self, seat: int) -> Moves:
        """What a seat may do while no card can move: call for a flip, unless its game has more."""
        return () if self.called[seat] else (CALL,)

    def _declare(self, seat: int, move: Move, events: list[Event]) -> None:
        """Make one of the moves from `_declarations`."""
        self.called[seat] = True
        if self.called[1 - seat]:
            events.append({"type": "flip", "cards": self._flip()})
            self.called = [False, False]
            self.phase = "play"
            self._find_plays()

    def _close_round(self, events: list[Event]) -> None:
        """Show the round's last moment and clear the centre. The subclass then deals the next round."""
        self.called = [False, False]
        self.last_position = self.position()
        events.append({"type": "deal", "round": self.round + 1, "last": self.view(())})
        self.round += 1
        self.phase = "ready"
        self.centre = [[], []]
        self.wanted = [_NO_CARDS, _NO_CARDS]

    def _win(self, seat: int, events: list[Event]) -> None:
        self.phase = "over"
        self.winner = seat
        self.called = [False, False]
        events.append({"type": "game_over", "winner": seat})

    @abstractmethod
    def _deal(self) -> None:
        """Shuffle the whole deck and deal it."""

    @abstractmethod
    def _flip(self) -> list[Card | None]:
        """Put new cards on the centre, and return the one that each pile got."""

    @abstractmethod
    def _on_played_out(self, events: list[Event]) -> None:
        """End the round, since a seat has no card left to play in it."""

    @abstractmethod
    def _on_stuck(self, events: list[Event]) -> None:
        """Nobody can move. End the round if no flip could change that."""

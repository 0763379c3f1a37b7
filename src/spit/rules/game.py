"""How an engine is set up, and `Game`, its public face."""

import random
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from spit.rules.cards import SeededShuffle, Shuffle, secure_shuffle
from spit.rules.engine import Engine
from spit.rules.moves import Move
from spit.rules.options import Rules
from spit.rules.positions import cards_in_pair, check_deck, check_state, rules_in, unseen_cards
from spit.rules.speed import Speed
from spit.rules.spit import Spit
from spit.rules.views import Phase, Place, Position, View

_ENGINES: dict[str, type[Engine]] = {"spit": Spit, "speed": Speed}


def deal(rules: Rules, shuffle: Shuffle) -> Engine:
    return _ENGINES[rules.game](rules, shuffle)


def set_up(position: Mapping[str, Any], shuffle: Shuffle) -> Engine:
    """Go on from a position. One that is not sound raises a `ValueError` that names the fault."""
    rules = rules_in(position)
    game = _ENGINES[rules.game]
    check_state(position, game.PHASES)
    check_deck([*cards_in_pair(position, "centre"), *game.checked_cards(position, rules, False)], rules)
    return game(rules, shuffle, position)


def guess(view: Mapping[str, Any], shuffle: Shuffle) -> Engine:
    """Go on from a view, with its hidden cards dealt by `shuffle`. Faults are reported as by `set_up`."""
    rules = rules_in(view)
    game = _ENGINES[rules.game]
    check_state(view, game.PHASES)
    unseen = unseen_cards([*cards_in_pair(view, "centre"), *game.checked_cards(view, rules, True)], rules)
    engine = game(rules, shuffle, view)
    engine.deal_unseen(unseen)
    return engine


def game_of(view: View) -> type[Engine]:
    """The game that a view shows. Ask it for whatever differs between the games."""
    return _ENGINES[view["rules"]["game"]]


def places_of(view: View, seat: int) -> list[Place]:
    return game_of(view).places(view, 1 if seat else 0)


def _shuffle(seed: int | None) -> Shuffle:
    return secure_shuffle if seed is None else SeededShuffle(seed)


def _no_such_seat(seat: object) -> ValueError:
    return ValueError(f"seat must be 0 or 1, not {seat!r}")


class Game:
    """A game of Spit or Speed. Make one with `new`, `from_position` or `from_view`.

    It has no clock and no turns: whoever calls `apply` decides who was faster.

    >>> game = Game.new(Rules(), seed=7)
    >>> [str(move) for move in game.legal_moves(0)]
    ['spit']
    >>> game.view(None)["seats"][0]["piles"][2]["down"]
    ['??', '??']
    """

    # A seat goes to the engine as `1 if seat else 0`, since a compiled engine would refuse NumPy's integers.
    __slots__ = ("_engine",)

    def __init__(self, _engine: Engine | None = None, /) -> None:
        if not isinstance(_engine, Engine):
            raise TypeError("make a game with Game.new(rules) or Game.from_position(position)")
        self._engine = _engine

    @classmethod
    def new(cls, rules: Rules | None = None, seed: int | None = None) -> "Game":
        """Deal a game. Without a seed, every shuffle comes from the system's secure source."""
        if rules is not None and not isinstance(rules, Rules):
            raise ValueError(f"rules must be a Rules, such as Rules(game='speed'), not {reprlib.repr(rules)}")
        return cls(deal(rules or Rules(), _shuffle(seed)))

    @classmethod
    def from_position(cls, position: Mapping[str, Any], seed: int | None = None) -> "Game":
        """Go on from a position, which needs the right shape and each card of its deck once."""
        return cls(set_up(position, _shuffle(seed)))

    @classmethod
    def from_view(cls, view: Mapping[str, Any], seed: int | None = None) -> "Game":
        """A game that agrees with a view, with the hidden cards dealt at random.

        Without a seed it takes one from the `random` module, which the simulator seeds for each game.

        >>> view = Game.new(seed=7).view(0)
        >>> Game.from_view(view).view(0) == view
        True
        """
        return cls(guess(view, SeededShuffle(random.getrandbits(64) if seed is None else seed)))

    def copy(self) -> "Game":
        """A game that goes on by itself. If this one has a seed, both get the same shuffles."""
        return type(self)(self._engine.copy())

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    @property
    def phase(self) -> Phase:
        """`ready` before a round's first flip, then `play`, in Spit `slap`, and at the end `over`."""
        return self._engine.phase

    @property
    def winner(self) -> int | None:
        """The seat that won, once the game is over."""
        return self._engine.winner

    def legal_moves(self, seat: int) -> Sequence[Move]:
        """Every move that `seat` may make now."""
        if seat not in (0, 1):
            raise _no_such_seat(seat)
        return self._engine.legal_moves(1 if seat else 0)

    def apply(self, seat: int, move: Move) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        if seat not in (0, 1):
            raise _no_such_seat(seat)
        if not isinstance(move, Move):
            raise ValueError(f"{move!r} is not a Move; read move text with Move.parse")
        self._engine.apply(1 if seat else 0, move)

    def cards_left(self, seat: int) -> int:
        """How many cards `seat` still has to be rid of, face down or not."""
        if seat not in (0, 1):
            raise _no_such_seat(seat)
        return self._engine.cards_left(1 if seat else 0)

    def view(self, seat: int | None) -> View:
        """What a seat sees, or a spectator with `None`: the position, with `"??"` for each hidden card."""
        if seat is not None and seat not in (0, 1):
            raise _no_such_seat(seat)
        return self._engine.view(() if seat is None else (seat,))

    def position(self) -> Position:
        """The whole state, hidden cards included, ready for JSON."""
        return self._engine.position()

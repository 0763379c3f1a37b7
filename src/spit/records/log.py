"""What is written down during a game, and how it is played back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from spit.rules.cards import Card, Shuffle
from spit.rules.engine import Engine
from spit.rules.events import Event
from spit.rules.game import deal
from spit.rules.moves import Move
from spit.rules.options import Rules

Entry = tuple[int, int | None, str]
"""Milliseconds since the game began, the seat, and a move in its notation or one of the notes below."""

PAUSE = "pause"
RESUME = "resume"
BEATEN = "beaten"
"""The seat went for a centre pile, with a card or a slap, and the other seat got there first."""
RESIGN = "resign"
FORFEIT = "forfeit"
"""The seat stayed away or stalled for too long."""


@dataclass(slots=True)
class Log:
    """With the rules, enough to play a game again without chance. It shows every card, so it is secret."""

    shuffles: list[list[Card]] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def shuffler(self, shuffle: Shuffle) -> Shuffle:
        """Repeats the shuffles that are written down, then goes on with `shuffle` and writes those down."""
        # Not a closure, which can't be pickled, and which a copied game would share with the first.
        return partial(self._shuffle_and_note, iter(self.shuffles[:]), shuffle)

    def _shuffle_and_note(self, known: Iterator[list[Card]], shuffle: Shuffle, cards: list[Card]) -> None:
        order = next(known, None)
        if order is None:
            shuffle(cards)
            self.shuffles.append(cards[:])
        elif sorted(order) == sorted(cards):
            cards[:] = order
        else:
            raise ValueError("a shuffle does not hold the cards that were shuffled")


def play_entry(engine: Engine, entry: Entry) -> list[Event]:
    """Apply an entry to `engine`, and return what it led to."""
    _, seat, text = entry
    if seat is None or text == BEATEN:
        return []
    if text in (RESIGN, FORFEIT):
        return engine.concede(seat)
    return engine.narrate(seat, Move.parse(text))


def open_game(rules: Rules, log: Log, shuffle: Shuffle) -> Engine:
    """The game that `log` has so far: a new deal if it is empty. Later shuffles are written into it."""
    engine = deal(rules, log.shuffler(shuffle))
    for entry in log.entries:
        play_entry(engine, entry)
    return engine

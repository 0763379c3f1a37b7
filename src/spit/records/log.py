"""What is written down during a game, and how it is played back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from spit.records.entries import Entry, play_entry
from spit.records.figures import FigureCounter
from spit.rules.cards import Card, Shuffle, deck_for
from spit.rules.engine import Engine
from spit.rules.events import Event
from spit.rules.game import deal
from spit.rules.options import Rules


@dataclass(slots=True)
class Log:
    """With the rules, enough to play a game again without chance. It shows every card, so it is secret."""

    shuffles: list[list[Card]] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    counter: FigureCounter = field(default_factory=FigureCounter, init=False, compare=False, repr=False)
    """Follows from the entries, so it is never stored."""

    def play(self, engine: Engine, entry: Entry) -> list[Event]:
        """Apply an entry to `engine` and write it down. Returns what it led to."""
        events = play_entry(engine, entry)
        self.entries.append(entry)
        self.counter.count(engine, entry, events)
        return events

    def shuffler(self, shuffle: Shuffle) -> Shuffle:
        """Repeats the shuffles that are written down, then goes on with `shuffle` and writes those down."""
        # A closure would not do here: it can't be pickled, and a copied game would share it with the first.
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


def open_game(rules: Rules, log: Log, shuffle: Shuffle) -> Engine:
    """The game that `log` has so far: a new deal if it is empty. Later shuffles are written into it."""
    engine = deal(rules, log.shuffler(shuffle))
    log.counter = FigureCounter()
    for entry in log.entries:
        log.counter.count(engine, entry, play_entry(engine, entry))
    return engine


def deals_among(shuffles: Iterable[list[Card]], rules: Rules) -> list[list[Card]]:
    """In Speed, those of the whole deck. Each of the others made a side pile anew."""
    size = len(deck_for(rules))
    return [cards for cards in shuffles if len(cards) == size]

"""Plays a record again by the rules, and finds where it breaks them."""

import reprlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from spit.records.entries import PAUSE, RESUME, Note, TextEntry, play_entry, read_entry
from spit.records.figures import FigureCounter, Figures
from spit.records.record import Record, RecordError, result_of
from spit.rules.cards import Card
from spit.rules.engine import Engine
from spit.rules.events import Event
from spit.rules.game import deal
from spit.rules.moves import Move
from spit.rules.options import Rules
from spit.rules.views import Position


@dataclass(slots=True)
class Step:
    """The deal, with no seat, or an entry other than a pause. `engine` is valid until the next step."""

    at_ms: int
    """The time without pauses."""
    seat: int | None
    act: Move | Note | None
    events: list[Event]
    engine: Engine


def replay(record: Record, counter: FigureCounter | None = None) -> Iterator[Step]:
    """Each step of the game. Raises a `RecordError` at the first that can't have happened."""
    counter = counter or FigureCounter()
    shuffles = _Shuffles(record.shuffles)
    engine = deal(_rules(record), shuffles.repeat)
    yield Step(0, None, None, [], engine)
    for index, entry in enumerate(record.entries):
        if index and entry[0] < record.entries[index - 1][0]:
            raise RecordError("not_a_record", "the time runs backwards", f"entries[{index}]")
        step = _play(engine, counter, entry, index)
        if step.seat is not None:
            yield step
    if engine.winner is None:
        raise RecordError("cut_short", "the entries stop before the game is over", "entries")
    shuffles.check_all_used()
    result = result_of(engine.winner, record.entries[-1])
    if result != record.result:
        cause = f"the result is wrong: seat {result.winner} won, by {result.by}"
        raise RecordError("not_a_record", cause, "result")


def last_position(record: Record) -> Position:
    """The table at the end, once the whole record has been checked."""
    return deque(replay(record), maxlen=1)[0].engine.position()


def figures_of(record: Record) -> Figures:
    """The figures of a game that comes as a record. A match has its own without a replay."""
    counter = FigureCounter()
    return counter.figures(deque(replay(record, counter), maxlen=1)[0].engine)


def _rules(record: Record) -> Rules:
    try:
        return Rules(**record.rules)
    except ValueError as error:
        raise RecordError("not_a_record", str(error), "rules") from None


def _play(engine: Engine, counter: FigureCounter, written: TextEntry, index: int) -> Step:
    _, seat, text = written
    try:
        if engine.winner is not None:
            raise ValueError(f"{reprlib.repr(text)} comes after the end of the game")
        if (seat is None) != (text in (PAUSE, RESUME)):
            raise ValueError(f"{reprlib.repr(text)} {'needs a' if seat is None else 'takes no'} seat")
        entry = read_entry(written)
        events = play_entry(engine, entry)
        counter.count(engine, entry, events)
        return Step(counter.at_ms, seat, entry[2], events, engine)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError("illegal_move", str(error), f"entries[{index}]") from None


class _Shuffles:
    def __init__(self, orders: list[str]) -> None:
        self._orders = orders
        self._used = 0

    def repeat(self, cards: list[Card]) -> None:
        place = f"shuffles[{self._used}]"
        if self._used == len(self._orders):
            raise RecordError("cut_short", "a shuffle is missing", place)
        order = self._orders[self._used].split()
        if sorted(order) != sorted(cards):
            raise RecordError("not_a_record", f"the shuffle is not of the {len(cards)} cards in hand", place)
        cards[:] = order
        self._used += 1

    def check_all_used(self) -> None:
        if self._used < len(self._orders):
            raise RecordError("not_a_record", "the game has no such shuffle", f"shuffles[{self._used}]")

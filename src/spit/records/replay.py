"""Plays a record again by the rules, and finds where it breaks them."""

import reprlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from spit.records.log import BEATEN, FORFEIT, PAUSE, RESIGN, RESUME, Entry, play_entry
from spit.records.record import Record, RecordError, result_of
from spit.rules.cards import Card
from spit.rules.engine import Engine, Position
from spit.rules.events import Event
from spit.rules.game import deal
from spit.rules.options import Rules

# The computer calls at once, and a person may take minutes to sit down.
_LONGEST_FIRST_WAIT_MS = 2000


@dataclass(slots=True)
class Step:
    """The deal, with no seat, or an entry other than a pause. `engine` is valid until the next step."""

    at_ms: int
    """The time without pauses."""
    seat: int | None
    text: str
    events: list[Event]
    engine: Engine
    is_move: bool = False


def replay(record: Record) -> Iterator[Step]:
    """Each step of the game. Raises a `RecordError` at the first that can't have happened."""
    shuffles = _Shuffles(record.shuffles)
    engine = deal(_rules(record), shuffles.repeat)
    yield Step(0, None, "", [], engine)
    at_ms = last_ms = 0
    paused = False
    for index, entry in enumerate(record.entries):
        entry_ms, seat, text = entry
        if entry_ms < last_ms:
            raise RecordError("not_a_record", "the time runs backwards", f"entries[{index}]")
        if not paused:
            has_begun = engine.round > 1 or engine.phase != "ready"
            at_ms += entry_ms - last_ms if has_begun else min(entry_ms - last_ms, _LONGEST_FIRST_WAIT_MS)
        last_ms, paused = entry_ms, text == PAUSE
        events = _play(engine, entry, index)
        if seat is not None:
            yield Step(at_ms, seat, text, events, engine, text not in (BEATEN, RESIGN, FORFEIT))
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


def _rules(record: Record) -> Rules:
    try:
        return Rules(**record.rules)
    except ValueError as error:
        raise RecordError("not_a_record", str(error), "rules") from None


def _play(engine: Engine, entry: Entry, index: int) -> list[Event]:
    _, seat, text = entry
    try:
        if engine.winner is not None:
            raise ValueError(f"{reprlib.repr(text)} comes after the end of the game")
        if (seat is None) != (text in (PAUSE, RESUME)):
            raise ValueError(f"{reprlib.repr(text)} {'needs a' if seat is None else 'takes no'} seat")
        return play_entry(engine, entry)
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

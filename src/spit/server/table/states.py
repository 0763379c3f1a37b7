"""Sends the `state` message, which every move costs, with as little encoding as will do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from spit.match.match import Match
from spit.rules.engine import SEATS, Engine
from spit.rules.events import Event
from spit.rules.moves import TEXT, Move
from spit.server.connection import encode
from spit.server.table.seating import Viewer

Ticket = tuple[Viewer, int]
"""Who sent a move, and the id that they gave it."""

# `protocol.State`, put together from the parts that `States` keeps.
_STATE = (
    b'{"type":"state","seq":%d,"ack":%b,"view":%b,"centre":%b,"seats":[%b,%b]},'
    b'"legal":[%b,%b],"events":%b,"countdown_ms":%b}'
)


class States:
    """Keeps a table's view as JSON, in parts. It must be told of every change, in order."""

    __slots__ = ("_called", "_centre", "_rest", "_seats")

    def __init__(self) -> None:
        self._called: list[bool] = []
        self._rest = self._centre = b""
        self._seats = [(b"", b""), (b"", b"")]
        """Each seat's cards as others see them, and as its own player does."""

    def send(
        self,
        viewers: Iterable[Viewer],
        match: Match,
        now_ms: float,
        events: Sequence[Event],
        ticket: Ticket | None,
    ) -> None:
        engine = match.engine
        # A move that leads to nothing more, not even to a call, touches only its own seat and the centre.
        if len(events) == 1 and (event := events[0])["type"] == "move" and engine.called == self._called:
            self._look_at_seat(engine, event["seat"])
            if event["move"].startswith("play"):
                self._centre = encode(engine.centre)
        else:
            self._look_at_all(engine)
        told, countdown = encode(events), encode(match.countdown_ms(now_ms))
        rest, centre, (first, second) = self._rest, self._centre, self._seats
        for viewer in viewers:
            has_first, has_second = 0 in viewer.seats, 1 in viewer.seats
            viewer.seq += 1
            parts = (
                viewer.seq,
                b"%d" % ticket[1] if ticket and ticket[0] is viewer else b"null",
                rest,
                centre,
                first[has_first],
                second[has_second],
                _listed(match.legal(0)) if has_first else b"[]",
                _listed(match.legal(1)) if has_second else b"[]",
                told,
                countdown,
            )
            viewer.connection.write(_STATE % parts)

    def _look_at_seat(self, engine: Engine, seat: int) -> None:
        cards = engine.seats[seat]
        by_others = encode(cards.seen(False))
        self._seats[seat] = by_others, encode(cards.seen(True)) if engine.rules.game == "speed" else by_others

    def _look_at_all(self, engine: Engine) -> None:
        rest = engine.shared_view()
        self._centre = encode(rest.pop("centre"))
        self._rest = encode(rest).removesuffix(b"}")
        self._called = engine.called[:]
        for seat in SEATS:
            self._look_at_seat(engine, seat)


@lru_cache(maxsize=8192)
def _listed(moves: tuple[Move, ...]) -> bytes:
    return encode([TEXT[move] for move in moves])

"""Sends the `state` message, which every move costs, with as little encoding as will do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from spit.match.match import Match
from spit.rules.events import Event
from spit.rules.moves import Move
from spit.server.connection import encode
from spit.server.table.seating import Viewer

Ticket = tuple[Viewer, int]
"""Who sent a move, and the id that they gave it."""

# `protocol.State`, put together from parts that viewers share.
_STATE = b'{"type":"state","seq":%d,"ack":%b,"view":%b,"legal":[%b,%b],"events":%b,"countdown_ms":%b}'


def send_state(
    viewers: Iterable[Viewer], match: Match, now_ms: float, events: Sequence[Event], ticket: Ticket | None
) -> None:
    engine = match.engine
    has_hands = engine.rules.game == "speed"
    told, countdown = encode(events), encode(match.countdown_ms(now_ms))
    view, viewed = b"", None
    for viewer in viewers:
        seats = viewer.seats
        hands = seats if has_hands else ()
        if hands != viewed:
            view, viewed = encode(engine.glimpse(hands)), hands
        first = _listed(match.legal(0)) if 0 in seats else b"[]"
        second = _listed(match.legal(1)) if 1 in seats else b"[]"
        ack = b"%d" % ticket[1] if ticket and ticket[0] is viewer else b"null"
        viewer.seq += 1
        viewer.connection.write(_STATE % (viewer.seq, ack, view, first, second, told, countdown))


@lru_cache(maxsize=8192)
def _listed(moves: tuple[Move, ...]) -> bytes:
    return encode([str(move) for move in moves])

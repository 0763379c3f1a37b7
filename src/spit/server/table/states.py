"""Sends the `state` message, which every move costs, with as little encoding as will do."""

from collections.abc import Iterable, Sequence

from spit.match.match import Match
from spit.rules.events import Event
from spit.server.connection import encode
from spit.server.table.seating import Viewer

Ticket = tuple[Viewer, int]
"""Who sent a move, and the id that they gave it."""

# `protocol.State`, put together from parts that viewers share.
_STATE = b'{"type":"state","seq":%d,"ack":%b,"view":%b,"legal":[%b,%b],"events":%b,"countdown_ms":%b}'


def send_state(
    viewers: Iterable[Viewer],
    match: Match,
    now_ms: float,
    events: Sequence[Event] = (),
    ticket: Ticket | None = None,
) -> None:
    engine = match.engine
    has_hands = engine.rules.game == "speed"
    told = encode(events)
    countdown = encode(match.countdown_ms(now_ms))
    views: dict[tuple[int, ...], bytes] = {}
    for viewer in viewers:
        seats = viewer.seats
        hands = seats if has_hands else ()
        view = views.get(hands)
        if view is None:
            view = views[hands] = encode(engine.view(hands))
        legal = [b"[]", b"[]"]
        for seat in seats:
            legal[seat] = encode([str(move) for move in match.legal(seat)])
        ack = b"%d" % ticket[1] if ticket and ticket[0] is viewer else b"null"
        viewer.seq += 1
        viewer.connection.write(_STATE % (viewer.seq, ack, view, legal[0], legal[1], told, countdown))

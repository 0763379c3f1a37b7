"""Gathers a table's effects, and puts what each viewer is told in the order that the protocol promises."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from spit import protocol
from spit.match.match import Match
from spit.match.move_queue import Outcome
from spit.protocol import Problem
from spit.rules.events import Event
from spit.rules.moves import TEXT
from spit.rules.views import View
from spit.table.effects import Answered, Close, Effect, Send, Show
from spit.table.people.viewer import Viewer

Ticket = tuple[Viewer, int]
"""Who sent a move, and the id that they gave it."""


@dataclass(slots=True)
class _Told:
    token: str | None = None
    table: protocol.Table | None = None
    seq: int = 0


class Outbox:
    """States wait here until they are released, since a `table` that has changed must go before them."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self._states: list[tuple[Viewer, protocol.Refused | protocol.State]] = []
        self._told: dict[Viewer, _Told] = {}
        """The viewers who have had their `welcome`."""

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def send(self, viewer: Viewer, message: protocol.ServerMessage) -> None:
        self._effects.append(Send(viewer.id, message))

    def complain(self, viewer: Viewer, problem: Problem) -> None:
        self.send(viewer, protocol.Error(str(problem), problem.code))

    def close(self, viewer: Viewer, why: Problem) -> None:
        self.complain(viewer, why)
        self._effects.append(Close(viewer.id))
        self.forget(viewer)

    def forget(self, viewer: Viewer) -> None:
        self._told.pop(viewer, None)

    def tell(self, match: Match, outcome: Outcome, now_ms: float) -> None:
        """A move has been made or refused, or the match has changed by itself."""
        attempt, refusal = outcome.attempt, outcome.refusal
        ticket: Ticket | None = attempt.ticket if attempt else None
        if not refusal:
            self._show(match, now_ms, outcome.events, ticket)
        elif ticket:
            self.acknowledge(match, now_ms, ticket, refusal)
        if attempt and (ticket or not refusal):
            self._effects.append(Answered(refusal, attempt.hold_ms, attempt.due_ms if ticket else None))

    def acknowledge(self, match: Match, now_ms: float, ticket: Ticket, refusal: str | None = None) -> None:
        """Answer a move that changed nothing."""
        viewer, move_id = ticket
        if refusal:
            self._states.append((viewer, protocol.Refused(move_id, refusal)))
        self._states.append((viewer, _state(viewer, match, now_ms, move_id)))

    def release_states(self, is_on: bool) -> None:
        """`is_on` says whether the game is running."""
        for viewer, message in self._states:
            self._send_numbered(viewer, message, is_on)
        self._states.clear()

    def announce(
        self,
        seats: Iterable[tuple[Viewer, tuple[int, ...]]],
        describe: Callable[[Viewer], protocol.Table],
        match: Match,
        now_ms: float,
        is_on: bool,
    ) -> None:
        """Tell each viewer what is new to them. One whose seats have changed starts over with a `welcome`."""
        for viewer, own_seats in seats:
            told = self._told.get(viewer)
            if told is None or (own_seats, viewer.token) != (viewer.seats, told.token):
                self._answer_last_moves(viewer)
                told = self._told[viewer] = _Told(viewer.token, None, told.seq if told else 0)
                viewer.seats = own_seats
                self.send(viewer, protocol.Welcome(list(own_seats), viewer.token))
                self._send_numbered(viewer, _state(viewer, match, now_ms), is_on)
            table = describe(viewer)
            if (news := _without_countdowns(table)) != told.table:
                told.table = news
                self.send(viewer, table)
        self.release_states(is_on)

    def _show(self, match: Match, now_ms: float, events: list[Event], ticket: Ticket | None) -> None:
        """Each viewer gets the cards as they may see them. Those who see the same share one view."""
        engine, countdown_ms = match.engine, match.countdown_ms(now_ms)
        views: dict[tuple[int, ...], View] = {}
        for viewer in self._told:
            hands = viewer.seats if engine.HAS_HIDDEN_HANDS else ()
            if hands not in views:
                views[hands] = engine.view(hands)
            ack = ticket[1] if ticket and ticket[0] is viewer else None
            state = protocol.State(0, ack, views[hands], _legal(viewer, match), events, countdown_ms)
            self._states.append((viewer, state))

    def _answer_last_moves(self, viewer: Viewer) -> None:
        """Any other state was made for the seats that the viewer had, and may show a hand dealt since."""
        for one, message in self._states:
            if one is viewer and (isinstance(message, protocol.Refused) or message.ack is not None):
                self._send_numbered(viewer, message, is_on=False)
        self._states = [waiting for waiting in self._states if waiting[0] is not viewer]

    def _send_numbered(self, viewer: Viewer, message: protocol.Refused | protocol.State, is_on: bool) -> None:
        if told := self._told.get(viewer):
            if isinstance(message, protocol.State):
                told.seq = message.seq = told.seq + 1
                self._effects.append(Show(viewer.id, message, is_on and len(viewer.seats) == 1))
            else:
                self._effects.append(Send(viewer.id, message))


def _state(viewer: Viewer, match: Match, now_ms: float, ack: int | None = None) -> protocol.State:
    view = match.engine.view(viewer.seats)
    return protocol.State(0, ack, view, _legal(viewer, match), [], match.countdown_ms(now_ms))


def _legal(viewer: Viewer, match: Match) -> list[list[str]]:
    legal: list[list[str]] = [[], []]
    for seat in viewer.seats:
        legal[seat] = [TEXT[move] for move in match.legal(seat)]
    return legal


def _without_countdowns(table: protocol.Table) -> protocol.Table:
    """A wait runs down by itself, and only its start and its end are news."""
    stall = table.stall and protocol.Stall(table.stall.seat, 0)
    return replace(table, claim_in_ms=table.claim_in_ms and 1, stall=stall)

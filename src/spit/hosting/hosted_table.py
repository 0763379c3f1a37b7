"""A table in a host: gives it the time and its sockets' commands, and carries out its effects."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from spit import protocol
from spit.hosting.batch_writer import BatchWriter
from spit.hosting.clock import Clock, Timer
from spit.hosting.connection import Connection
from spit.hosting.parts import Counters
from spit.hosting.share import Bill
from spit.protocol import CLOSE_FOR_GOOD, Problem
from spit.table.commands import Command, Depart, Moment, Relocate, Tick, ViewerId
from spit.table.effects import Answered, Close, Effect, Retire, Send, Show
from spit.table.table import Table
from spit.writes import Claim, Retirement, new_id

_TICK = Tick()


class Host(NamedTuple):
    """What all the tables of a host share."""

    clock: Clock
    now: Callable[[], Moment]
    writer: BatchWriter
    counters: Counters
    link: Callable[[str, str], str]
    """The link to share, from a table's id and the site by which a visitor came."""


class HostedTable:
    def __init__(self, table: Table, claim: Claim, host: Host, bill: Bill, *, is_stored: bool) -> None:
        self.table = table
        self.opener = bill.payer
        """Whoever brought it into memory."""
        self.bill = bill
        self.id = claim[0]
        self.claim = claim
        self.is_stored = is_stored
        self.is_closed = False
        self.used_ms = host.clock.now_ms()
        self.connections: dict[ViewerId, Connection] = {}
        self._sites: dict[ViewerId, str] = {}
        self._viewer_ids = itertools.count()
        self._host = host
        self._timer: Timer | None = None
        self._timer_ms = math.inf
        self.is_retiring = False
        self._heirs: tuple[ViewerId, ...] = ()
        """The viewers who are to learn the new link of a table that moves."""
        self.handle(_TICK)

    def link(self, site: str) -> str:
        return self._host.link(self.id, site)

    def connect(self, connection: Connection, site: str) -> ViewerId:
        viewer = next(self._viewer_ids)
        self.connections[viewer], self._sites[viewer] = connection, site
        return viewer

    def disconnect(self, viewer: ViewerId) -> None:
        if self.connections.pop(viewer, None):
            del self._sites[viewer]
            self.use(Depart(viewer))

    def links_changed(self) -> None:
        self.handle(Relocate({viewer: self.link(site) for viewer, site in self._sites.items()}))

    def use(self, command: Command) -> None:
        """Handle something that a person did, which keeps the table from being put away."""
        self.used_ms = self.handle(command)

    def handle(self, command: Command) -> float:
        """Returns the time at which the table was told."""
        now = self._host.now()
        if not self.is_closed:
            self._carry_out(self.table.handle(command, now))
            # A timer that is too early stays: waking for nothing is cheaper than replacing it at every move.
            if (due_ms := self.table.due_ms) < self._timer_ms:
                self._cancel_timer()
                self._timer, self._timer_ms = self._host.clock.call_at(due_ms, self._wake), due_ms
        return now.ms

    def close(self, close_code: int, why: Problem | None = None) -> None:
        self.is_closed = True
        self._cancel_timer()
        for connection in self.connections.values():
            if why:
                connection.complain(why)
            connection.close(close_code)

    def say_farewell(self, retirement: Retirement) -> None:
        """The old link leads nowhere now, and the new one, if there is one, works on every server."""
        if retirement.new_id:
            for viewer in self._heirs:
                if connection := self.connections.get(viewer):
                    url = self._host.link(retirement.new_id, self._sites[viewer])
                    connection.send(protocol.Moved(retirement.new_id, url))
                    connection.close(CLOSE_FOR_GOOD)
        self.close(CLOSE_FOR_GOOD, Problem("no_such_table", "this table has been deleted, or has a new link"))

    def _carry_out(self, effects: list[Effect]) -> None:
        host, written = self._host, []
        for effect in effects:
            match effect:
                case Show():
                    if connection := self.connections.get(effect.viewer):
                        connection.add_state(effect.message, effect.is_in_play)
                        written.append(connection)
                case Send():
                    if connection := self.connections.get(effect.viewer):
                        connection.add(effect.message)
                        written.append(connection)
                    if type(effect.message) is protocol.Error:
                        host.counters.count_refusal(effect.message.code)
                case Answered():
                    host.counters.count_move(effect, host.clock.now_ms())
                case Close():
                    if connection := self.connections.get(effect.viewer):
                        connection.close(CLOSE_FOR_GOOD)
                case Retire():
                    self.is_retiring, self._heirs = True, effect.members
                    retirement = Retirement(new_id() if effect.is_moving else None)
                    host.writer.add(self.claim, retirement, is_new=not self.is_stored)
                case _:
                    self.bill.add(effect)
                    host.writer.add(self.claim, effect, is_new=not self.is_stored)
        for connection in written:
            connection.flush()

    def _wake(self) -> None:
        self._timer, self._timer_ms = None, math.inf
        self.handle(_TICK)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_ms = None, math.inf

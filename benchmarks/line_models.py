"""Models of network connections, and games over them on a virtual clock. No real radio is involved.

The server's own `Heartbeat` pings each line, and its own `Match` holds the moves.
"""

import heapq
import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.scripted import MOVE_MS, reaction_ms
from spit import Move, Rules
from spit.bots.seat import BotSeat
from spit.hosting.heartbeat import Heartbeat
from spit.match.latency import Latency
from spit.match.match import Match
from spit.match.move_queue import Attempt
from spit.records.log import Log, open_game
from spit.rules.engine import SEATS
from spit.rules.moves import SLAPS

LATE_MS = (100, 400)
DOZES_AFTER_MS = (100, 200)


class Line(NamedTuple):
    round_trip_ms: float = 20
    jitter: float = 0.2
    """The most that a delay varies, as a share."""
    late_share: float = 0
    """Of the packets each way. They are `LATE_MS` late, and hold up those behind them."""
    wakes_every_ms: float = 0
    """How often a dozing radio fetches what waits for it. Whatever it sends wakes it at once."""
    cut_ms: float = math.inf
    """When it fades for good. That happens at the player's end, which the server is last to learn of."""


class Wire:
    """One player's line, which says when each packet arrives."""

    def __init__(self, line: Line, rng: random.Random) -> None:
        self._line = line
        self._rng = rng
        self._dozes_after_ms = rng.uniform(*DOZES_AFTER_MS)
        self._first_wake_ms = rng.uniform(0, line.wakes_every_ms)
        self._up_ms = self._down_ms = self._radio_used_ms = 0.0

    def up(self, now_ms: float) -> float:
        if now_ms >= self._line.cut_ms:
            return math.inf
        self._radio_used_ms = now_ms
        self._up_ms = max(self._up_ms, now_ms + self._delay_ms())
        return self._up_ms

    def down(self, now_ms: float) -> float:
        """When a packet reaches the access point, where it may have to wait."""
        self._down_ms = max(self._down_ms, now_ms + self._delay_ms())
        return self._down_ms

    def fetch(self, now_ms: float) -> float:
        """When the radio next listens."""
        every_ms = self._line.wakes_every_ms
        if every_ms and now_ms - self._radio_used_ms > self._dozes_after_ms:
            return now_ms + (self._first_wake_ms - now_ms) % every_ms
        return now_ms

    def receive(self, now_ms: float) -> None:
        self._radio_used_ms = now_ms

    def _delay_ms(self) -> float:
        line, rng = self._line, self._rng
        delay_ms = line.round_trip_ms / 2 * (1 + line.jitter * (2 * rng.random() - 1))
        is_late = line.late_share and rng.random() < line.late_share
        return delay_ms + rng.uniform(*LATE_MS) if is_late else delay_ms


class State(NamedTuple):
    moves: tuple[Move, ...]
    """Those that make progress."""
    is_ack: bool


@dataclass
class Tally:
    """What the server made of one line."""

    round_trips_ms: list[float] = field(default_factory=list)
    """At each pulse."""
    unsteady_pulses: int = 0
    waits_ms: list[float] = field(default_factory=list)
    """When the game began to wait for it."""


class Player:
    """Both ends of one socket. Like `SocketPlayer`, it plans a move only once the last is answered."""

    def __init__(self, game: "Game", seat: int, line: Line, tally: Tally) -> None:
        self._game = game
        self._seat = seat
        self._tally = tally
        self._wire = Wire(line, game.rng)
        self._bot = BotSeat(seat, self)
        self._ping: bytes | None = None
        self._at_access_point: list[tuple[bytes | None, State | None]] = []
        self._is_answered = True
        self._heartbeat = Heartbeat(0, self._queue_ping, self._measure, self._cut)
        self._heartbeat.watch(0, True)
        game.at(0, self._beat)

    def plan(self, view, seat, legal) -> tuple[Move, float]:
        return self._game.rng.choice(legal), reaction_ms(
            MOVE_MS[self._game.match.engine.rules.game], self._game.rng
        )

    def send_state(self, now_ms: float, state: State) -> None:
        self._heartbeat.ride(now_ms, True)
        self._flush(now_ms, state)

    def _queue_ping(self, payload: bytes) -> None:
        self._ping = payload

    def _flush(self, now_ms: float, state: State | None = None) -> None:
        if self._ping or state:
            self._game.at(self._wire.down(now_ms), self._reach_access_point, (self._ping, state))
            self._ping = None

    def _beat(self, now_ms: float) -> None:
        self._heartbeat.beat(now_ms)
        self._flush(now_ms)
        self._game.at(self._heartbeat.due_ms, self._beat)

    def _measure(self, latency: Latency, is_pulse_due: bool) -> None:
        if self._game.is_evened:
            self._game.match.round_trips_ms[self._seat] = latency.round_trip_ms
        if is_pulse_due:
            self._tally.round_trips_ms.append(latency.round_trip_ms)
            self._tally.unsteady_pulses += latency.quality(math.inf) == "unsteady"

    def _cut(self, is_cut: bool) -> None:
        if is_cut:
            self._tally.waits_ms.append(self._game.now_ms)
        self._game.note_cut(self._seat, is_cut)

    def _reach_access_point(self, now_ms: float, packet: tuple[bytes | None, State | None]) -> None:
        self._at_access_point.append(packet)
        if (fetch_ms := self._wire.fetch(now_ms)) == now_ms:
            self._receive(now_ms)
        else:
            self._game.at(fetch_ms, self._receive)

    def _receive(self, now_ms: float) -> None:
        packets, self._at_access_point = self._at_access_point, []
        for ping, state in packets:
            self._wire.receive(now_ms)
            if ping:
                self._game.at(self._wire.up(now_ms), self._hear_pong, ping)
            if state and (self._is_answered or state.is_ack):
                self._is_answered, planned_ms = True, self._bot.due_ms
                self._bot.look(now_ms, state.moves, lambda _: None)
                if self._bot.due_ms not in (planned_ms, math.inf):
                    self._game.at(self._bot.due_ms, self._move)

    def _move(self, now_ms: float) -> None:
        if now_ms == self._bot.due_ms:
            self._is_answered = False
            self._game.at(self._wire.up(now_ms), self._hear_move, self._bot.take_move())
            self._receive(now_ms)

    def _hear_pong(self, now_ms: float, payload: bytes) -> None:
        self._heartbeat.heard_ms = now_ms
        self._heartbeat.heard_pong(payload)
        self._flush(now_ms)

    def _hear_move(self, now_ms: float, move: Move) -> None:
        self._heartbeat.heard_ms = now_ms
        self._heartbeat.heard_message()
        self._game.submit(now_ms, Attempt(self._seat, move))


class Game:
    """One game between equals. `lines` and `tallies` are by seat."""

    def __init__(
        self, game: str, seed: int, lines: list[Line], tallies: list[Tally], *, is_evened: bool
    ) -> None:
        self.now_ms = 0.0
        self.rng = random.Random(seed)
        self.is_evened = is_evened
        log = Log()
        self.match = Match(open_game(Rules(game=game), log, self.rng.shuffle), log, self.rng)
        self._timers: list[tuple[float, int, Callable[..., None], tuple]] = []
        self._cut: set[int] = set()
        self._order = itertools.count()
        self._match_due_ms = math.inf
        self._players = [Player(self, seat, lines[seat], tallies[seat]) for seat in SEATS]

    def at(self, at_ms: float, callback: Callable[..., None], *arguments) -> None:
        heapq.heappush(self._timers, (at_ms, next(self._order), callback, arguments))

    def submit(self, now_ms: float, attempt: Attempt) -> None:
        self.match.submit(now_ms, attempt)
        self._advance(now_ms)

    def note_cut(self, seat: int, is_cut: bool) -> None:
        (self._cut.add if is_cut else self._cut.remove)(seat)
        self._advance(self.now_ms)

    def play(self, until_ms: float = math.inf) -> int | None:
        """Returns the winner's seat."""
        self.match.resume(0)
        self._show(0)
        while self.match.engine.winner is None and self.now_ms < until_ms:
            if self._match_due_ms <= self._timers[0][0]:
                self.now_ms = self._match_due_ms
                self._advance(self.now_ms)
            else:
                self.now_ms, _, callback, arguments = heapq.heappop(self._timers)
                callback(self.now_ms, *arguments)
        return self.match.engine.winner

    def _show(self, now_ms: float) -> None:
        for seat, player in enumerate(self._players):
            player.send_state(now_ms, State(self._moves(seat), False))

    def _advance(self, now_ms: float) -> None:
        for outcome in self.match.advance(now_ms):
            for seat, player in enumerate(self._players):
                is_ack = outcome.attempt is not None and outcome.attempt.seat == seat
                if is_ack or not outcome.refusal:
                    player.send_state(now_ms, State(self._moves(seat), is_ack))
        if self._cut != set(self.match.awaited):
            self.match.wait_for(now_ms, tuple(self._cut))
            self._show(now_ms)
        self._match_due_ms = self.match.due_ms()

    def _moves(self, seat: int) -> tuple[Move, ...]:
        engine, legal = self.match.engine, self.match.legal(seat)
        if engine.phase == "slap" and legal:
            return (SLAPS[len(engine.centre[1]) < len(engine.centre[0])],)
        return engine.useful_moves(seat) if legal else ()

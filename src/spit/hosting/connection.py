"""Judges one peer's connection, whatever carries it: its latency, its silence, a flood, and a full buffer."""

import logging
import math
from typing import Protocol

import msgspec

from spit.hosting.allowance import Allowance
from spit.hosting.clock import Clock, Timer
from spit.hosting.heartbeat import Heartbeat, OnBeat, OnCut
from spit.hosting.settings import HostLimits
from spit.protocol import Error, Problem, ServerMessage, State

# Close codes, as WebSocket numbers them.
CLOSE_NORMALLY = 1000
CLOSE_FOR_MISBEHAVING = 1008
CLOSE_TO_DIAL_AGAIN = 1012
BEAT_GRID_MS = 20
"""The step of the `GridClock` that a host gives its connections."""
LINGER_MS = 1000
"""How long a peer gets to read why it was sent away."""

_encode = msgspec.json.Encoder().encode
_log = logging.getLogger("spit")


class Transport(Protocol):
    """What carries a connection. Nothing here waits for the peer. What is added is sent by `flush`."""

    def add_message(self, text: bytes) -> None: ...

    def add_ping(self, payload: bytes) -> None:
        """The peer sends the payload back, for `Connection.hear_pong`."""

    def flush(self) -> int:
        """Returns how many bytes the peer has left unread."""

    def close(self, code: int) -> None:
        """Tell the peer that nothing more will come."""

    def hang_up(self) -> None:
        """End the connection at once, read or not."""


class Connection:
    """Its reader calls `hear` for all that comes, and then `accept_message` or `hear_pong`."""

    def __init__(self, transport: Transport, clock: Clock, limits: HostLimits) -> None:
        self.is_open = True
        self._transport = transport
        self._clock = clock
        self._limits = limits
        now_ms = clock.now_ms()
        self._allowance = Allowance(limits.messages_at_once, 1000 / limits.messages_a_second, now_ms)
        self.burst = 0.0
        """How many messages the peer is ahead of the steady rate."""
        self._heartbeat: Heartbeat | None = None
        self._is_in_play = False
        self._beat_ms = math.inf
        self._timer: Timer = clock.call_at(now_ms + limits.join_wait_ms, self._never_joined)

    def add(self, message: ServerMessage) -> None:
        """The message waits for `flush`."""
        if self.is_open:
            self._transport.add_message(_encode(message))

    def add_state(self, state: State, is_in_play: bool) -> None:
        """The same, behind a ping if one is due. `is_in_play`: would a game go on without this peer?"""
        self._is_in_play = is_in_play
        if self.is_open:
            if heartbeat := self._heartbeat:
                heartbeat.ride(self._clock.now_ms(), is_in_play)
                if heartbeat.due_ms < self._beat_ms:
                    self._timer.cancel()
                    self._await_beat(heartbeat)
            self._transport.add_message(_encode(state))

    def flush(self) -> None:
        if self.is_open and self._transport.flush() > self._limits.unread_bytes:
            self._hang_up()

    def send(self, message: ServerMessage) -> None:
        self.add(message)
        self.flush()

    def complain(self, problem: Problem) -> None:
        self.send(Error(str(problem), problem.code))

    def hear(self) -> bool:
        """Note that something has come. Returns False if the peer floods, and so has been sent away."""
        now_ms, at_once = self._clock.now_ms(), self._limits.messages_at_once
        if self._heartbeat:
            self._heartbeat.heard_ms = now_ms
        self.burst = at_once - self._allowance.spend(now_ms)
        if self.burst <= 2 * at_once:
            return True
        self.send_away(self._too_fast(), CLOSE_FOR_MISBEHAVING)
        return False

    def accept_message(self, data: bytes) -> None:
        """Raise a `Problem` if the message is past a limit."""
        limits = self._limits
        if self._heartbeat:
            self._heartbeat.heard_message()
        if self.burst > limits.messages_at_once:
            raise self._too_fast()
        if len(data) > limits.message_bytes:
            raise Problem("too_large", f"a message has at most {limits.message_bytes} bytes")

    def hear_pong(self, payload: bytes) -> None:
        if self._heartbeat:
            self._heartbeat.heard_pong(payload)
            self.flush()

    def start_beat(self, on_beat: OnBeat, on_cut: OnCut = lambda _: None) -> None:
        """The peer has joined. Ping it from now on."""
        if self.is_open:
            self._timer.cancel()
            self._heartbeat = Heartbeat(self._clock.now_ms(), self._transport.add_ping, on_beat, on_cut)
            self._heartbeat.watch(self._clock.now_ms(), self._is_in_play)
            self._beat()

    def send_away(self, problem: Problem, code: int) -> None:
        self.complain(problem)
        self.close(code)

    def close(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            self._timer.cancel()
            self._timer = self._clock.call_at(self._clock.now_ms() + LINGER_MS, self._hang_up)
            self._transport.close(code)

    def finish(self) -> None:
        """Let go of the connection, once nothing more will be read from it."""
        self.close(CLOSE_NORMALLY)
        self._heartbeat = None
        self._hang_up()

    def _hang_up(self) -> None:
        self.is_open = False
        self._timer.cancel()
        self._transport.hang_up()

    def _never_joined(self) -> None:
        self.send_away(Problem("not_joined", "no join came in time"), CLOSE_FOR_MISBEHAVING)

    def _too_fast(self) -> Problem:
        return Problem("too_fast", f"a socket may send {self._limits.messages_a_second} messages a second")

    def _beat(self) -> None:
        if heartbeat := self._heartbeat:
            # A state that this beat leads to must not set a second timer.
            now_ms, self._beat_ms = self._clock.now_ms(), -math.inf
            heartbeat.beat(now_ms)
            self.flush()
            if now_ms - heartbeat.heard_ms > self._limits.silence_ms:
                self._hang_up()
            elif self.is_open:
                self._await_beat(heartbeat)

    def _await_beat(self, heartbeat: Heartbeat) -> None:
        self._beat_ms = heartbeat.due_ms
        self._timer = self._clock.call_at(self._beat_ms, self._beat)


def as_problem(error: Exception) -> Problem:
    """What to tell a peer whose message has raised this. A fault of the host's own is logged."""
    if isinstance(error, Problem):
        return error
    _log.error("A message could not be handled", exc_info=error)
    return Problem("server_error", "the host failed to handle this message")

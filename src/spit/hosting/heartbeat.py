"""When to ping one socket, and what its pongs say: what its latency is, and whether it is cut off.

It has no socket and no clock, so that a benchmark can drive it. After the quick pings with which a socket
begins, there are three kinds:

- One that rides with a state meets what the state meets, be it a lost packet or a dozing radio. It is timed.
- One that goes alone only shows that the peer is there. It would find a phone asleep more often than the
  game does, so it is not timed.
- One that follows close on a pong finds the radio awake. It is timed, and shows how steady the latency is.
"""

import math
from collections import deque
from collections.abc import Callable

from msgspec import Struct

from spit.match.latency import SILENCE_MS, Latency, RoundTrips

PULSE_MS = 2000
# The first pings go out without waiting for each other's pongs. At any latency they are then answered
# before a flip, which takes a round trip and a countdown, so no table has to wait for them.
QUICK_BEAT_MS = 100
QUICK_BEATS = 15
QUIET_MS = 480
"""In play, a ping goes alone after this long with no other ping and no word from the peer."""
CUT_MS = SILENCE_MS - 70
"""How long a peer in play may be silent, on top of its round trip. The rest is for noticing it."""
SECOND_LOOK_MS = 20
"""The time to read a pong that came while the server was busy, before its socket is called cut."""
RIDE_GAP_MS = 300
"""The least time from one ping to the next that rides with a state. Each pong costs the server a read."""
AWAKE_MS = 80
"""A radio that has sent something stays awake for at least this long."""
AWAKE_PING_GAP_MS = 1500
STANDSTILL_MS = 200
"""A beat that is this late means that the server stood still, which is no fault of the peer's."""

OnBeat = Callable[[Latency, bool], object]
"""Is told the socket's latency, and whether a pulse is due."""
OnCut = Callable[[bool], object]
"""Is told that the socket is cut off, and later that it no longer is."""


class _Ping(Struct):
    payload: bytes
    sent_ms: float
    is_timed: bool
    is_awake: bool


class Heartbeat:
    """Call `beat` whenever the time reaches `due_ms`. `watch` and `ride` can bring that forward."""

    def __init__(
        self, now_ms: float, send_ping: Callable[[bytes], None], on_beat: OnBeat, on_cut: OnCut
    ) -> None:
        self.due_ms = now_ms
        self.heard_ms = now_ms
        """Set it at each frame, before saying what that was. It moves on while the server stands still."""
        self._send_ping = send_ping
        self._on_beat = on_beat
        self._on_cut = on_cut
        self._round_trips = RoundTrips()
        self._latency = Latency()
        self._unanswered: deque[_Ping] = deque(maxlen=2 * QUICK_BEATS)
        self._pings = 0
        self._pinged_ms = self._awake_ping_ms = -math.inf
        self._quick_beats_left = QUICK_BEATS
        self._quick_ping_ms: float | None = None
        self._beat_ms = self._pulse_ms = self._watched_ms = self._answered_ms = now_ms
        self._is_in_play = self._has_ponged = self._is_cut = False

    def watch(self, now_ms: float, is_in_play: bool) -> None:
        """A socket is in play while a game would go on without it. Only then can it be cut off."""
        if is_in_play and not self._is_in_play:
            self._watched_ms = now_ms
            self.due_ms = min(self.due_ms, now_ms + QUIET_MS - RIDE_GAP_MS)
        self._is_in_play = is_in_play

    def ride(self, now_ms: float, is_in_play: bool) -> None:
        """A state is about to be sent. The ping goes first, for a program that stops reading at a state."""
        if is_in_play != self._is_in_play:
            self.watch(now_ms, is_in_play)
        if now_ms - self._pinged_ms >= RIDE_GAP_MS and not self._quick_beats_left:
            self._ping(now_ms, is_timed=True, is_awake=now_ms - self.heard_ms < AWAKE_MS)

    def heard_message(self) -> None:
        """A message ends a cut as a pong does, so that a program that has been thinking can make its move."""
        self._answered_ms = self.heard_ms
        if self._is_cut:
            self._is_cut = False
            self._on_cut(False)

    def heard_pong(self, payload: bytes) -> None:
        now_ms = self.heard_ms
        for ping in self._unanswered:
            if ping.payload == payload:
                break
        else:
            return
        # A client may answer only the newest of the pings that it has read.
        while self._unanswered.popleft() is not ping:
            pass
        self._has_ponged = True
        self.heard_message()
        if now_ms - self.due_ms > STANDSTILL_MS:
            return
        if not ping.is_timed:
            if not self._unanswered and now_ms - self._awake_ping_ms >= AWAKE_PING_GAP_MS:
                self._ping(now_ms, is_timed=True, is_awake=True)
        elif int.from_bytes(payload) > QUICK_BEATS:
            self._round_trips.add(now_ms - ping.sent_ms, was_awake=ping.is_awake)
        else:
            # Of the quick pongs only the last before a beat counts. The others were waiting for a client
            # that answers only while it reads, and that may not have begun to.
            self._quick_ping_ms = now_ms - ping.sent_ms

    def beat(self, now_ms: float) -> None:
        if now_ms - self.due_ms > STANDSTILL_MS:
            self._forgive_standstill(now_ms)
        # A timer may be a little early, and it would be a waste to set another for the rest.
        now_ms = max(now_ms, self.due_ms)
        is_quick = self._quick_beats_left > 0
        self._quick_beats_left -= is_quick
        is_pulse_due = not self._quick_beats_left and now_ms >= self._pulse_ms
        if is_pulse_due:
            self._pulse_ms = (now_ms if is_quick else self._pulse_ms) + PULSE_MS
        if is_quick or now_ms >= self._lone_ping_ms():
            self._ping(now_ms, is_timed=is_quick, is_awake=is_quick)
        is_newly_cut = self._beat_ms >= self._cut_ms()
        self._is_cut |= is_newly_cut
        self._beat_ms, self.due_ms = now_ms, self._next_beat_ms(now_ms)
        if is_quick or is_pulse_due:
            if self._quick_ping_ms is not None:
                self._round_trips.add(self._quick_ping_ms)
            self._latency, self._quick_ping_ms = self._round_trips.latency(), None
            self._on_beat(self._latency, is_pulse_due)
        if is_newly_cut:
            self._on_cut(True)

    def _next_beat_ms(self, now_ms: float) -> float:
        cut_ms = max(self._cut_ms(), now_ms + SECOND_LOOK_MS)
        if self._quick_beats_left:
            return min(now_ms + QUICK_BEAT_MS, cut_ms)
        # In play a pulse waits for the next beat, which is never far off.
        return min(self._lone_ping_ms(), cut_ms) if self._is_in_play else self._pulse_ms

    def _lone_ping_ms(self) -> float:
        if not self._is_in_play:
            return self._pinged_ms + QUIET_MS
        return max(self._pinged_ms, self._answered_ms - self._latency.round_trip_ms / 2) + QUIET_MS

    def _cut_ms(self) -> float:
        """When the silence will have been too long. A client that answers no pings can't be judged."""
        if self._is_cut or not (self._is_in_play and self._has_ponged):
            return math.inf
        one_way_ms = self._latency.round_trip_ms / 2
        return max(self._answered_ms, self._watched_ms + one_way_ms) + one_way_ms + CUT_MS

    def _ping(self, now_ms: float, *, is_timed: bool, is_awake: bool) -> None:
        self._pings += 1
        self._pinged_ms = now_ms
        if is_awake:
            self._awake_ping_ms = now_ms
        payload = self._pings.to_bytes(4)
        self._unanswered.append(_Ping(payload, now_ms, is_timed, is_awake))
        self._send_ping(payload)

    def _forgive_standstill(self, now_ms: float) -> None:
        """The peer has not been pinged meanwhile, and its pongs may be lying unread."""
        self.heard_ms = min(self.heard_ms + now_ms - self.due_ms, now_ms)
        self._watched_ms = now_ms
        self._pulse_ms = max(self._pulse_ms, now_ms)
        for ping in self._unanswered:
            ping.is_timed = False

"""When a socket is pinged, and what is made of its pongs."""

import math
import random

import pytest

from benchmarks.line_models import Game, Line, Tally
from spit.hosting.clock import GridClock
from spit.hosting.heartbeat import QUIET_MS, Heartbeat
from tests.support.clock import VirtualClock


class Peer:
    """A socket in play, whose pongs come `rtt_ms` after their pings until it falls silent."""

    def __init__(self, rtt_ms=20):
        self.now_ms = 0
        self.rtt_ms = rtt_ms
        self.silent_ms = math.inf
        self.pings = 0
        self.cuts_ms = []
        self._pongs = []
        self.heartbeat = Heartbeat(0, self._ping, self._measure, self._cut)
        self.heartbeat.watch(0, True)
        self.run(3000)

    def run(self, ms):
        """As in an event loop, a timer that is overdue goes before a socket that has data."""
        until_ms = self.now_ms + ms
        while (at_ms := min([self.heartbeat.due_ms, *(at_ms for at_ms, _ in self._pongs)])) <= until_ms:
            self.now_ms = max(self.now_ms, at_ms)
            if self.heartbeat.due_ms <= self.now_ms:
                self.heartbeat.beat(self.now_ms)
            else:
                self.heartbeat.heard_ms = self.now_ms
                self.heartbeat.heard_pong(self._pongs.pop(0)[1])
        self.now_ms = until_ms

    def _ping(self, payload):
        self.pings += 1
        if self.now_ms + self.rtt_ms / 2 < self.silent_ms:
            self._pongs.append((self.now_ms + self.rtt_ms, payload))

    def _measure(self, latency, _):
        self.latency = latency

    def _cut(self, is_cut):
        self.cuts_ms += [self.now_ms] * is_cut


@pytest.mark.parametrize("rtt_ms", [0, 20, 200, 900])
def test_a_cut_is_noticed_within_a_second_on_top_of_the_round_trip(rtt_ms):
    for after_ms in range(0, 2000, 37):
        peer = Peer(rtt_ms)
        peer.silent_ms = peer.now_ms + rtt_ms + after_ms
        peer.run(6000)
        [cut_ms] = peer.cuts_ms
        assert 400 < cut_ms - peer.silent_ms <= 1000 + rtt_ms


def test_a_pong_that_is_400_ms_late_is_no_cut():
    peer = Peer()
    for rtt_ms in [420, 20] * 10:
        peer.rtt_ms = rtt_ms
        peer.run(1100)
    assert peer.cuts_ms == []


def test_a_server_that_stands_still_blames_nobody():
    rng = random.Random(1)
    for still_ms in [*range(50, 1500, 10), 35_000]:
        peer = Peer()
        peer.run(rng.uniform(0, 2000))
        peer.now_ms += still_ms
        peer.run(0)
        assert peer.now_ms - peer.heartbeat.heard_ms < 1000
        peer.run(4000)
        assert peer.cuts_ms == []
        assert peer.latency.round_trip_ms < 60
        assert peer.latency.quality(20) == "good"


def test_a_socket_that_died_during_a_standstill_is_noticed_after_it():
    peer = Peer()
    peer.silent_ms = peer.now_ms
    peer.now_ms = awake_ms = 40_000
    peer.run(2000)
    [cut_ms] = peer.cuts_ms
    assert 900 < cut_ms - awake_ms <= 1000


def test_out_of_play_a_socket_is_pinged_less_and_is_never_cut():
    peer = Peer()
    peer.heartbeat.watch(peer.now_ms, False)
    peer.silent_ms, peer.pings = peer.now_ms, 0
    peer.run(6000)
    assert (peer.pings, peer.cuts_ms) == (3, [])


def test_a_player_who_keeps_moving_needs_no_pings_of_their_own():
    peer = Peer()
    peer.pings = 0
    for _ in range(20):
        peer.heartbeat.heard_ms = peer.now_ms
        peer.heartbeat.heard_message()
        peer.run(QUIET_MS - 20)
    assert (peer.pings, peer.cuts_ms) == (0, [])


@pytest.mark.parametrize("line", [Line(late_share=0.05), Line(wakes_every_ms=307)])
def test_late_packets_and_a_dozing_radio_are_measured_and_not_called_unsteady(line):
    clean, rough = Tally(), Tally()
    Game("spit", 1, [Line(), line], [clean, rough], is_evened=True).play(until_ms=60_000)
    assert (round(clean.round_trips_ms[-1], -1), rough.unsteady_pulses) == (20, 0)
    assert 35 < sum(rough.round_trips_ms) / len(rough.round_trips_ms) < 100


def test_timers_on_the_grid_fire_together_at_its_next_step_whatever_one_of_them_does(caplog):
    clock, fired_ms = VirtualClock(), []
    grid = GridClock(clock, 20)
    grid.call_at(22, lambda: 1 / 0)
    timers = [grid.call_at(at_ms, lambda: fired_ms.append(grid.now_ms())) for at_ms in (21, 30, 40, 41)]
    timers[1].cancel()
    clock.advance(100)
    assert (fired_ms, [record.exc_info[0] for record in caplog.records]) == (
        [40, 40, 60],
        [ZeroDivisionError],
    )

"""One table: runs its match on the clock, for as long as both players are there."""

import math
from collections.abc import Callable
from typing import cast

from spit import protocol
from spit.match.hands import Attempt, Outcome
from spit.records.log import FORFEIT, RESIGN
from spit.rules.events import Event
from spit.server.clock import Timer
from spit.server.dealer import Dealer
from spit.server.notices import Notices
from spit.server.offers import margin_of, offer_after
from spit.server.problems import Problem
from spit.server.seating import Seating
from spit.server.settings import Settings
from spit.server.states import Ticket, send_state

TABLE_CLOSED = Problem("table_closed", "this table was idle for too long, and has been closed")


class Table:
    """Moves go through `submit`. Anything else goes: `catch_up`, make the change, `review`."""

    def __init__(
        self, dealer: Dealer, settings: Settings, link: Callable[[str], str], code: str | None
    ) -> None:
        self.dealer = dealer
        self.settings = settings
        self.code = code
        self.seating = Seating(dealer.opponent, dealer.level, dealer.rules.head_start)
        self.notices = Notices(self, link)
        self.game = 1
        self.is_closed = False
        self.paused_by: int | None = None
        self.claim_ms: float | None = None
        """When the player who is there may claim the win from the one who is not."""
        self.now_ms = self.used_ms = settings.clock.now_ms()
        self._timer: Timer | None = None
        self._timer_ms = self._review_ms = math.inf
        self._set_up()
        self._untold: list[Event] | None = None

    def submit(self, attempt: Attempt) -> None:
        self.catch_up()
        self.match.submit(self.now_ms, attempt)
        self._run_match()
        self._set_timer()

    def catch_up(self) -> None:
        self.now_ms = self.used_ms = self.settings.clock.now_ms()
        self._run_match()

    def review(self) -> None:
        """Draw the consequences of a change of players or of their wishes, and tell everyone."""
        self._review_ms = math.inf
        if self.seating.spectators:
            self.free_abandoned_seats()
        if self._handicaps != (self.seating.head_starts(), self.seating.gaps_ms()):
            self.deal_anew()
        missing = self.seating.missing()
        self._watch_claim(missing)
        if missing or self.paused_by is not None:
            self.pause()
        elif self.match.paused:
            self.match.resume(self.now_ms)
            self._untold = self._untold or []
        self.notices.announce()
        if self._untold is not None:
            events, self._untold = self._untold, None
            send_state(self.seating.audience, self.match, self.now_ms, events)
        self._run_match()
        self._set_timer()

    def pause(self) -> None:
        """Stop the match. The next `review` starts it again, unless there is a reason not to."""
        if not self.match.paused and not self.result:
            self.match.pause(self.now_ms)
            self._untold = self._untold or []

    def deal_anew(self) -> None:
        self.pause()
        self._run_match()
        self._set_up()
        self._untold = [{"type": "deal", "round": 1}]

    def concede(self, seat: int, *, forfeit: bool = False) -> None:
        self.match.concede(self.now_ms, seat, forfeit=forfeit)
        self._run_match()

    def vacate(self, seats: tuple[int, ...], *, by_choice: bool) -> None:
        for seat in seats:
            self.seating.vacate(seat, by_choice=by_choice)
        self.paused_by = None
        # Whoever leaves a seat has seen its hand, and might come back in the other.
        self.deal_anew()

    def free_abandoned_seats(self) -> None:
        """Before a game starts, a seat whose socket is gone is kept only for a while."""
        if self.started:
            return
        abandoned = []
        for seat, player in enumerate(self.seating.players):
            if player and player.level is None and player.viewer is None:
                kept_until_ms = player.left_ms + self.settings.limits.seat_kept_ms
                if kept_until_ms <= self.now_ms:
                    abandoned.append(seat)
                else:
                    self._review_ms = min(self._review_ms, kept_until_ms)
        if abandoned:
            self.vacate(tuple(abandoned), by_choice=False)

    def even_lines(self) -> None:
        if self.settings.even_lines:
            # Whole milliseconds, which is all that a timer can keep: equal lines then need no timer.
            self.match.round_trips_ms = [float(round(line.round_trip_ms)) for line in self.seating.lines()]

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.is_closed = True
        for viewer in self.seating.viewers:
            viewer.connection.send_away(TABLE_CLOSED, protocol.CLOSE_FOR_GOOD)
        self.seating.viewers.clear()

    def _set_up(self) -> None:
        self._handicaps = (self.seating.head_starts(), self.seating.gaps_ms())
        self.match = self.dealer.deal(*self._handicaps)
        self.started = self.match.engine.phase != "ready"
        self.result: protocol.Result | None = None
        self.offer: protocol.Offer | None = None
        for player in self.seating.seated:
            player.rematch = None
        self.even_lines()

    def _watch_claim(self, missing: list[int]) -> None:
        if self.dealer.opponent != "friend" or not self.started or self.result or len(missing) != 1:
            self.claim_ms = None
            return
        if self.claim_ms is None:
            self.claim_ms = self.now_ms + self.settings.limits.claim_wait_ms
        if self.claim_ms > self.now_ms:
            self._review_ms = self.claim_ms

    def _run_match(self) -> None:
        for outcome in self.match.advance(self.now_ms):
            self._tell(outcome)

    def _tell(self, outcome: Outcome) -> None:
        match = self.match
        ticket = cast("Ticket | None", outcome.attempt.ticket if outcome.attempt else None)
        if outcome.refusal:
            if ticket:
                ticket[0].connection.send(protocol.Refused(ticket[1], outcome.refusal))
                send_state(ticket[:1], match, self.now_ms, (), ticket)
            return
        if not self.started and (match.started or match.engine.phase != "ready"):
            self.started = True
            self.code = None
            self.notices.announce()
        if match.engine.winner is not None and not self.result:
            self._end_game(match.engine.winner)
            self.notices.announce()
        send_state(self.seating.audience, match, self.now_ms, outcome.events, ticket)

    def _end_game(self, winner: int) -> None:
        entries = self.match.log.entries
        last = entries[-1][2]
        self.result = protocol.Result(
            winner, "resign" if last == RESIGN else "forfeit" if last == FORFEIT else "cards"
        )
        self.paused_by = self.claim_ms = None
        if not self.dealer.lesson:
            self.seating.seated[winner].wins += 1
            if self.result.by == "cards":
                self.offer = offer_after(
                    margin_of(self.match.engine, entries, winner), winner, *self._handicaps
                )

    def _set_timer(self) -> None:
        due_ms = min(self.match.due_ms(), self._review_ms)
        # A timer that is too early stays: waking for nothing is cheaper than replacing it at every move.
        if due_ms < self._timer_ms:
            if self._timer:
                self._timer.cancel()
            self._timer_ms = due_ms
            self._timer = self.settings.clock.call_at(due_ms, self._wake)

    def _wake(self) -> None:
        self._timer, self._timer_ms = None, math.inf
        self.now_ms = self.settings.clock.now_ms()
        self._run_match()
        if self._review_ms <= self.now_ms:
            self.review()
        else:
            self._set_timer()

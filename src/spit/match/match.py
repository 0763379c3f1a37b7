"""The one path that every move takes: held, queued, applied and written down."""

import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime

from spit.bots.seat import BotSeat
from spit.match.hurry import Hurry
from spit.match.latency import SILENCE_MS, hold_ms
from spit.match.move_queue import MOST_WAITING_MOVES, ONE_HAND_GAP_MS, Attempt, MoveQueue, Outcome, Refusal
from spit.match.pace import Pace
from spit.match.races import was_beaten
from spit.records.entries import BEATEN, FORFEIT, PAUSE, RESIGN, RESUME, Note
from spit.records.figures import Figures
from spit.records.log import Log
from spit.records.record import Player, Record, record_of
from spit.rules.compiling import mypyc_attr
from spit.rules.engine import SEATS, Engine
from spit.rules.events import Event
from spit.rules.moves import Move
from spit.rules.views import View

FLIP_COUNTDOWN_MS = 1050
RESUME_COUNTDOWN_MS = 2100
SETTLING_MS = 400
"""The cards are shown as that countdown ends, and the game's clocks stand for this much longer."""

_ROUND_ENDINGS = frozenset(("round_end", "deal", "game_over"))


@mypyc_attr(serializable=True)
class Match:
    """A game with a clock. It begins paused; `resume` starts it.

    Run `advance` to its end before and after each other call, and again at `due_ms()`.
    `engine` must shuffle through `log`: `spit.records.log.open_game` sees to that.
    With `auto`, cards are turned and drawn for both seats as soon as that is legal.
    The bot in seat `hurried` moves faster while the other seat has no move.
    """

    def __init__(
        self,
        engine: Engine,
        log: Log,
        rng: random.Random,
        *,
        bots: Sequence[BotSeat | None] = (None, None),
        gaps_ms: Sequence[float] = (ONE_HAND_GAP_MS, ONE_HAND_GAP_MS),
        auto: bool = False,
        hurried: int | None = None,
    ) -> None:
        self.engine = engine
        self.log = log
        self.paused = True
        self.awaited: tuple[int, ...] = ()
        """The seats for which the match stands still: see `wait_for`."""
        self._wait_began_ms = 0.0
        self._stopped_ms: float | None = None
        """When the clocks stopped, from a pause until the end of its countdown."""
        self._settled_ms = -math.inf
        self._causes: set[int] = set()
        """The seats that caused that pause."""
        self._is_restored = False
        """Whether that pause began with the loss of the table's host, which either seat may have caused."""
        self.is_on_one_device = False
        """Then a break holds no move: a held card would show to both, and the other would play on it."""
        self.round_trips_ms = [0.0, 0.0]
        self._rng = rng
        self._bots = [bot for bot in bots if bot]
        self._people = [seat for seat in SEATS if not any(bot.seat == seat for bot in self._bots)]
        self._auto = auto
        self._queues = [MoveQueue(gap_ms) for gap_ms in gaps_ms]
        self._timed: list[MoveQueue | BotSeat] = [*self._queues, *self._bots]
        self._hurry = next((Hurry(bot, self._queues) for bot in self._bots if bot.seat == hurried), None)
        self._changed_ms = -math.inf
        self._answers: deque[Outcome] = deque()
        self._countdown_ends_ms = math.inf
        self.second_call: Attempt | None = None
        """A call that has been answered, and takes effect when the countdown ends."""
        self._began_ms: float | None = None

    @property
    def started(self) -> bool:
        """Whether a person has called: a bot's call alone commits nobody."""
        return self.second_call is not None or any(seat in self._people for _, seat, _ in self.log.entries)

    def legal(self, seat: int) -> Sequence[Move]:
        if self.paused or self._countdown_ends_ms != math.inf or (self.awaited and seat not in self.awaited):
            return ()
        return self.engine.legal_moves(seat)

    def waiting_move(self, seat: int) -> Move | None:
        """The seat's next move that has come in and is yet to take effect."""
        return next((attempt.move for attempt in self._queues[seat].waiting), None)

    def countdown_ms(self, now_ms: float) -> int | None:
        """The time left until the flip, or until play resumes."""
        if self._countdown_ends_ms == math.inf:
            return None
        return max(1, round(self._countdown_ends_ms - now_ms))

    def due_ms(self) -> float:
        """When `advance` next has something to do; infinity if only an outside call can change anything."""
        if self.awaited:
            return math.inf
        due_ms = self._countdown_ends_ms
        if self._stopped_ms is not None:
            return due_ms
        for part in self._timed:
            if part.due_ms < due_ms:
                due_ms = part.due_ms
        return due_ms

    def submit(self, now_ms: float, attempt: Attempt) -> None:
        """Take a move that arrives now. `advance` answers each attempt exactly once."""
        seat = attempt.seat
        queue = self._queues[seat]
        if self.paused or self._stopped_ms is not None or self.awaited or self.engine.winner is not None:
            self._answers.append(Outcome([], attempt, "not_now"))
        elif len(queue.waiting) >= MOST_WAITING_MOVES:
            self._answers.append(Outcome([], attempt, "too_many"))
        else:
            attempt.hold_ms = hold_ms(self.round_trips_ms[seat], self.round_trips_ms[1 - seat])
            queue.add(attempt, now_ms + attempt.hold_ms)

    def advance(self, now_ms: float) -> Iterator[Outcome]:
        """Do all that is due, in order. At each yield, the engine is as that outcome left it."""
        while True:
            while self._answers:
                yield self._answers.popleft()
            at_ms = self.due_ms()
            if at_ms > now_ms:
                return
            if outcome := self._step(at_ms):
                for event in outcome.events:
                    if event["type"] in _ROUND_ENDINGS:
                        self._clear_queues(at_ms, SEATS, "round_over")
                for bot in self._bots:
                    bot.hear(at_ms, outcome.events)
                    self._let_look(at_ms, bot)
                if self._hurry:
                    self._changed_ms = self._changed_ms if outcome.refusal else at_ms
                    self._hurry_if_watched(at_ms)
                yield outcome

    def wait_for(self, now_ms: float, seats: tuple[int, ...]) -> None:
        """Stand still until this is called with no seats, and then go on at once.

        Only a match that is running can wait. A seat that is waited for keeps its legal moves: it may be a
        program that is thinking, and would start over if it learnt that they had gone.
        """
        if not self._is_running():
            seats = ()
        elif not self.awaited:
            self._wait_began_ms = now_ms
        elif not seats:
            waited_ms = self.waited_ms(now_ms)
            self._postpone(waited_ms)
            for seat in self.awaited:
                # The silent seat had the cards in view, but can have gained no more than the wait.
                self._keep_pace(now_ms, seat, now_ms - SILENCE_MS, SILENCE_MS + waited_ms, is_cause=True)
        self.awaited = seats

    def waited_ms(self, now_ms: float) -> float:
        return now_ms - self._wait_began_ms if self.awaited else 0

    def pause(self, now_ms: float, by: Sequence[int] = ()) -> None:
        """Stop the clocks. A person's waiting moves lapse, and a bot keeps its plan.

        `by` are the seats that caused it; with none, both did. A wait that ends in a pause was part of it.
        """
        if self.paused or self.engine.phase == "over":
            return
        self._causes.update((*by, *self.awaited) or SEATS)
        if self.awaited:
            now_ms, self.awaited = self._wait_began_ms, ()
        self.paused = True
        if self._stopped_ms is None:
            self._stopped_ms = max(now_ms, self._settled_ms)
        self._countdown_ends_ms = math.inf
        self._clear_queues(now_ms, self._people, "not_now")
        if self.started:
            self._note_pause(now_ms)

    def resume(self, now_ms: float) -> None:
        """Go on: at once before the game has started, and otherwise after a countdown."""
        if not self.paused:
            return
        self.paused = False
        if self.started and self.engine.phase != "over":
            self._countdown_ends_ms = now_ms + RESUME_COUNTDOWN_MS
            if self._stopped_ms is None:
                self._restore_pause(now_ms)
        else:
            self._start_clocks(now_ms)
            for bot in self._bots:
                self._let_look(now_ms, bot)

    def concede(self, now_ms: float, seat: int, *, forfeit: bool = False) -> None:
        """End the game against `seat`, who resigned or forfeited it."""
        if self.engine.phase == "over":
            return
        self._countdown_ends_ms = math.inf
        self.second_call = None
        self._answers.append(Outcome(self._enter(now_ms, seat, FORFEIT if forfeit else RESIGN)))
        self._clear_queues(now_ms, SEATS, "round_over")
        for bot in self._bots:
            bot.drop_plan()

    def record(self, players: Sequence[Player], started: datetime | None = None) -> Record:
        """The record of the game, once it is over."""
        return record_of(self.engine, self.log, players, auto=self._auto, started=started)

    def figures(self) -> Figures:
        """The game's figures so far. They are counted move by move, so this replays nothing."""
        return self.log.counter.figures(self.engine)

    def _is_running(self) -> bool:
        return not self.paused and self._countdown_ends_ms == math.inf and self.engine.winner is None

    def _restore_pause(self, now_ms: float) -> None:
        """A log holds no plan and no cause, and may end before its pause was written down."""
        self._stopped_ms, self._causes, self._is_restored = now_ms, set(SEATS), True
        self._note_pause(now_ms)
        for bot in self._bots:
            bot.look(now_ms, self.engine.legal_moves(bot.seat), self._view_of)
            # On average, a bot was halfway to its move.
            bot.due_ms = (now_ms + bot.due_ms) / 2

    def _start_clocks(self, at_ms: float) -> None:
        if self._stopped_ms is not None:
            self._postpone(at_ms - self._stopped_ms)
        self._stopped_ms, self._causes, self._is_restored = None, set(), False

    def _postpone(self, by_ms: float) -> None:
        for queue in self._queues:
            queue.postpone(by_ms)
        for bot in self._bots:
            bot.due_ms += by_ms
        if self._hurry:
            self._hurry.postpone(by_ms)

    def _keep_pace(self, at_ms: float, seat: int, from_ms: float, most_ms: float, *, is_cause: bool) -> None:
        # Without the slap, one seat picks a pile at leisure.
        if not self.is_on_one_device and (self.engine.phase != "slap" or self.engine.rules.slap):
            reaction_ms = self.figures().players[seat].reaction_ms
            self._queues[seat].keep(at_ms, Pace(from_ms, most_ms, reaction_ms, is_cause=is_cause))

    def _step(self, at_ms: float) -> Outcome | None:
        if self._countdown_ends_ms == at_ms:
            return self._end_countdown(at_ms)
        for bot in self._bots:
            if bot.due_ms == at_ms:
                if move := bot.take_move():
                    self.submit(at_ms + bot.latency_ms, Attempt(bot.seat, move))
                else:
                    bot.look(at_ms, self.legal(bot.seat), self._view_of)
                    self._hurry_if_watched(at_ms)
                return None
        first, second = self._queues
        if first.due_ms == second.due_ms:
            # A dead heat is settled by chance, so that neither seat is favoured.
            queue = self._rng.choice(self._queues)
        else:
            queue = first if first.due_ms == at_ms else second
        refusal = self._judge(at_ms, queue.waiting[0])
        attempt = queue.take(is_made=not refusal)
        attempt.due_ms = at_ms
        if refusal:
            return self._refuse(at_ms, attempt, refusal)
        if attempt.move.kind == "spit" and self.engine.called[1 - attempt.seat]:
            self.second_call = attempt
            self._countdown_ends_ms = at_ms + FLIP_COUNTDOWN_MS
            return Outcome([{"type": "move", "seat": attempt.seat, "move": str(attempt.move)}], attempt)
        return Outcome(self._apply(at_ms, attempt.seat, attempt.move), attempt)

    def _judge(self, at_ms: float, attempt: Attempt) -> Refusal | None:
        seat, move = attempt.seat, attempt.move
        if move not in self.legal(seat):
            if not self._is_running():
                return "not_now"
            return "beaten" if self._was_beaten(at_ms, attempt) else "illegal"
        # Only a legal play or shift gets this far, so the card is face up and the answer tells nothing.
        if attempt.card is not None and move.source is not None and move.kind != "turn":
            return None if attempt.card == self.engine.card_at(seat, move.source) else "wrong_card"
        return None

    def _was_beaten(self, at_ms: float, attempt: Attempt) -> bool:
        game_ms = at_ms - (self._began_ms or 0)
        return was_beaten(self.engine, self.log.entries, game_ms, attempt.seat, attempt.move)

    def _refuse(self, at_ms: float, attempt: Attempt, refusal: Refusal) -> Outcome:
        # A lost race is noted once, however often its move is tried again.
        if refusal == "beaten" and self._is_running() and not self._last_note_is(BEATEN):
            self._enter(at_ms, attempt.seat, BEATEN)
        return Outcome([], attempt, refusal)

    def _end_countdown(self, at_ms: float) -> Outcome:
        self._countdown_ends_ms = math.inf
        if self._last_note_is(PAUSE):
            self._enter(at_ms, None, RESUME)
        call, self.second_call = self.second_call, None
        if call:
            # Nobody could plan for the cards that a flip brings.
            self._start_clocks(at_ms)
            for queue in self._queues:
                queue.keep(at_ms, None)
        else:
            causes, self._settled_ms = self._causes, at_ms + SETTLING_MS
            if len(causes) == len(self._people) == 2 and not self._is_restored:
                # Holding both alike would only leave their race to chance.
                causes = set()
            self._start_clocks(self._settled_ms)
            for seat in self._people:
                self._keep_pace(at_ms, seat, self._settled_ms, math.inf, is_cause=seat in causes)
        # The call's own event is left out, since it was sent when the countdown began.
        return Outcome(self._apply(at_ms, call.seat, call.move)[1:] if call else [])

    def _apply(self, at_ms: float, seat: int, move: Move) -> list[Event]:
        events = self._enter(at_ms, seat, move)
        if self._auto:
            for mover in SEATS:
                for chore in self.engine.legal_moves(mover):
                    if chore.kind in ("turn", "draw"):
                        return events + self._apply(at_ms, mover, chore)
        return events

    def _clear_queues(self, at_ms: float, seats: Sequence[int], refusal: Refusal) -> None:
        for seat in seats:
            queue = self._queues[seat]
            queue.keep(at_ms, None)
            while queue.waiting:
                attempt = queue.take(is_made=False)
                lost_slap = attempt.move.kind == "slap" and self._was_beaten(at_ms, attempt)
                self._answers.append(self._refuse(at_ms, attempt, "beaten" if lost_slap else refusal))

    def _let_look(self, at_ms: float, bot: BotSeat) -> None:
        if not self._queues[bot.seat].waiting:
            bot.look(at_ms, self.legal(bot.seat), self._view_of)

    def _hurry_if_watched(self, at_ms: float) -> None:
        if self._hurry and self._is_running() and not self.engine.useful_moves(self._hurry.person):
            self._hurry.apply(at_ms, self._changed_ms)

    def _view_of(self, seat: int) -> View:
        return self.engine.view((seat,))

    def _note_pause(self, at_ms: float) -> None:
        if not self._last_note_is(PAUSE):
            self._enter(at_ms, None, PAUSE)

    def _last_note_is(self, note: Note) -> bool:
        return bool(self.log.entries) and self.log.entries[-1][2] == note

    def _enter(self, at_ms: float, seat: int | None, act: Move | Note) -> list[Event]:
        """Apply a move or a note to the game, and write it in the log."""
        entries = self.log.entries
        if self._began_ms is None:
            # A restored game's time goes on from its last entry.
            self._began_ms = at_ms - (entries[-1][0] if entries else 0)
        return self.log.play(self.engine, (round(at_ms - self._began_ms), seat, act))

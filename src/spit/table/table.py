"""One table, as a value with no I/O: commands go in, and effects come out.

A table has three parts, and each owns its piece of the state: `people/`, `turns/` and `game/`. Every command
takes the same steps. The match catches up with the time, the command goes to the part that it concerns, and
`_reconcile` tells each part what the one before it has made of that, in this order:

1. The game follows its cards. A result goes to the turns, and to be stored.
2. People note who has come and gone. The other two forget those who are no longer members.
3. The turns say who plays next.
4. The game seats them, deals if it must, and runs the match if both are there.
5. The turns and people learn who has the seats.

Then what has changed is handed over to be stored, and each viewer is told what is new to them. Most moves
change nothing but the cards, and skip all five.

>>> from spit.table.commands import Person
>>> from spit.table.services import TableLimits
>>> now = Moment(0, 0)
>>> table = Table.new(TableConfig("computer", {}), Services(TableLimits(), str), now)
>>> effects = table.handle(Arrive(1, Person("Ada")), now)
>>> [type(effect.message).__name__ for effect in effects if hasattr(effect, "message")]
['Welcome', 'State', 'Table']
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from spit import protocol
from spit.match.latency import Latency
from spit.match.move_queue import Attempt
from spit.protocol import Phase, Problem
from spit.protocol.parsing import parse_move
from spit.records.log import Log
from spit.rules.views import Position
from spit.table import seating
from spit.table.commands import (
    Arrive,
    Command,
    Cut,
    Depart,
    Forget,
    Measure,
    Moment,
    NotStored,
    Reject,
    Relocate,
    Request,
    StoodStill,
    Stop,
    Stored,
    Tick,
    ViewerId,
)
from spit.table.configs import TableConfig
from spit.table.describing import address, describe
from spit.table.effects import Effect, Retire
from spit.table.game.dealer import Dealer
from spit.table.game.game import Game, first_state
from spit.table.modes import mode_of
from spit.table.outbox import Outbox
from spit.table.parts import Parts
from spit.table.people.members import Access, Member, Token, hash_of, new_public_id
from spit.table.people.ownership import Ownership
from spit.table.people.people import People, PeopleState
from spit.table.people.viewer import Viewer
from spit.table.permits import Role, require_permit
from spit.table.requests import Requests
from spit.table.services import Services
from spit.table.state import TableState
from spit.table.storing import WriteCursor, read_state

# These can't give a result away, and a table that waits for the database must still hear them.
_NEVER_POSTPONED = frozenset((Tick, Measure, Cut, Stored, NotStored, StoodStill, Stop))


class Table:
    """Make one with `new` or `restore`. Give it a `Tick` whenever the time reaches `due_ms`."""

    def __init__(self, state: TableState, log: Log, dealer: Dealer, services: Services, now: Moment) -> None:
        self.due_ms = self._reconcile_ms = now.ms
        self._state = state
        self._services = services
        self._outbox = outbox = Outbox()
        self._cursor = WriteCursor(log)
        self._people = People(state.people, services.limits)
        self._game = Game(state.game, log, dealer, services.limits, self._people.contestant, outbox.tell)
        self._parts = Parts(self._people, state.turns, self._game)
        self._requests = Requests(self._parts, outbox, services)
        self._postponed: deque[Command] = deque()
        self._is_stopped = False
        if self._game.mode.has_code and state.code is None:
            state.code = services.new_code()

    @classmethod
    def new(
        cls,
        config: TableConfig,
        services: Services,
        now: Moment,
        *,
        maker: str | None = None,
        tokens: Sequence[str] = (),
        seed: int | None = None,
        position: Position | None = None,
    ) -> Self:
        """`maker` is the id of the key that will own it. `tokens` keep the seats for those who bring them.

        `seed` and `position` are for tests.
        """
        game = first_state(replace(config, rules=dict(position["rules"])) if position else config)
        ownership = Ownership(is_unclaimed=not mode_of(config).is_between_strangers, maker=maker)
        members = [Member(new_public_id(), tokens=[Token(hash_of(token), Access())]) for token in tokens]
        for seat, member in enumerate(members):
            game.seats.place(seat, member.id)
        state = TableState(people=PeopleState({one.id: one for one in members}, ownership), game=game)
        if config.first_to:
            state.turns.choose_format(protocol.SetFormat("first_to", config.first_to))
        return cls(state, Log(), Dealer(seed=seed, position=position), services, now)

    @classmethod
    def restore(cls, stored: str, log: Log, services: Services, now: Moment) -> Self:
        """The table as its writes left it, paused until its players are back."""
        return cls(read_state(stored), log, Dealer(), services, now)

    @property
    def phase(self) -> Phase:
        return self._state.game.phase

    @property
    def code(self) -> str | None:
        return self._state.code

    @property
    def is_kept(self) -> bool:
        return self._people.ownership.kept is not None

    @property
    def recent_games(self) -> list[str]:
        """The ids of those that its standings lead to."""
        return [game.id for game in self._state.turns.standings.recent if game.id]

    @property
    def has_unsaved_result(self) -> bool:
        """Whether a result is shown that is still waiting for the database."""
        result = self._state.game.deal.result
        return self.phase == "finished" and result is not None and bool(result.game) and not result.saved

    def require_keepable(self, viewer_id: ViewerId, keep: protocol.Keep) -> None:
        """Raise what the message would, so that a host sets no room aside for one that is refused."""
        viewer = self._people.viewers.get(viewer_id)
        roles: list[Role] = ["owner"] if viewer and self._people.authority_of(viewer) != "none" else []
        require_permit(keep, roles, self._game.mode, "setup")
        self._people.ownership.name_to_keep(keep.name)

    def handle(self, command: Command, now: Moment) -> list[Effect]:
        if type(command) is StoodStill:
            self._stand_still(command.since, now)
        elif self.due_ms <= now.ms:
            self._settle(now)
        if type(command) in _NEVER_POSTPONED:
            self._obey(command, now)
        else:
            self._postponed.append(command)
        # Nobody may learn of a result that a crash could still undo, so nobody is answered meanwhile.
        while self._postponed and self._state.game.phase != "saving":
            self._obey(self._postponed.popleft(), now)
        self.due_ms = (
            math.inf if self._is_stopped else min(self._game.play.match.due_ms(), self._reconcile_ms)
        )
        return self._outbox.take()

    def _obey(self, command: Command, now: Moment) -> None:
        if self._is_stopped:
            return
        viewers = self._people.viewers
        match command:
            case Request() if viewer := viewers.get(command.viewer):
                self._answer(viewer, command, now)
                return
            case Measure() if viewer := viewers.get(command.viewer):
                self._measure(viewer, command)
                return
            case Reject() if viewer := viewers.get(command.viewer):
                self._reject(viewer, command.problem, command.move_id, now)
                return
            case Cut() if viewer := viewers.get(command.viewer):
                viewer.is_cut = command.is_cut
            case Arrive():
                self._arrive(command, now)
            case Depart() if viewer := viewers.get(command.viewer):
                self._people.depart(viewer)
                self._outbox.forget(viewer)
            case Relocate():
                for viewer in viewers.values():
                    viewer.url = command.urls.get(viewer.id, viewer.url)
            case Stored():
                self._people.note_estimates(self._game.note_stored(command.game_id, command.rated))
            case NotStored():
                self._note_not_stored(command, now)
                return
            case Forget():
                self._forget(command.key_id)
            case Stop():
                self._stop(now)
                return
            case _:
                return
        self._settle(now, is_changed=True)

    def _stand_still(self, since: Moment, now: Moment) -> None:
        """Pause as of `since`, and leave the gap out of every wait. The game goes on after a countdown."""
        if not self._is_stopped:
            self._settle(since)
            self._game.skip(since, now)
            self._people.skip(since, now)
            self._settle(now, is_changed=True)

    def _arrive(self, arrival: Arrive, now: Moment) -> None:
        people, turns, game = parts = self._parts
        if turns.standings.is_evening_over(now.wall_ms):
            turns.end_evening(parts.lineup(now))
            if people.ownership.kept and self.phase == "finished":
                game.clear_cards()
        viewer, replaced = people.arrive(arrival, parts.roles())
        for older in replaced:
            self._requests.send_away(older, Problem("replaced", "this seat was opened elsewhere"))
            if older.seats:
                # The older socket may have been dead for seconds. Its waiting moves lapse, and the
                # countdown gives the player time to look and the new socket time to be measured.
                game.play.interrupt(now, by=older.seats[0])
        is_second_socket = not viewer.members and people.with_player(arrival.person.player_id)
        try:
            if not arrival.watch:
                seating.welcome(parts, viewer, now)
            # Visitors must not be able to keep a player or the owner out by filling the room.
            if not (parts.seats_of(viewer) or people.ownership.owner in viewer.member_ids):
                self._requests.require_room_to_watch()
            if not (game.mode.is_between_strangers or is_second_socket):
                people.first_member(viewer, parts.roles())
        except Problem as problem:
            if parts.count_spectators() > self._services.limits.spectators:
                self._requests.send_away(viewer, problem)
            else:
                self._outbox.complain(viewer, problem)

    def _measure(self, viewer: Viewer, beat: Measure) -> None:
        was_measured, viewer.latency = viewer.latency.is_measured, beat.latency
        first, second = self._even_latencies()
        if beat.is_pulse_due or viewer.latency.is_measured != was_measured:
            round_trips_ms = [round(first.round_trip_ms), round(second.round_trip_ms)]
            qualities = [first.quality(second.round_trip_ms), second.quality(first.round_trip_ms)]
            self._outbox.send(viewer, protocol.Pulse(round_trips_ms, qualities))

    def _even_latencies(self) -> list[Latency]:
        latencies = [self._people.latency_of(seat.member) for seat in self._game.seats.places]
        if self._services.evens_latency:
            self._game.play.match.round_trips_ms = [one.round_trip_ms for one in latencies]
        return latencies

    def _note_not_stored(self, failure: NotStored, now: Moment) -> None:
        for game_id in failure.game_ids:
            self._game.note_lost(game_id)
            self._state.turns.standings.unlink(game_id)
        self._cursor = WriteCursor()
        # The next move brings the state too, since a log must never be stored beside another game's state.
        self._game.play.has_news = True
        # Only a lost game is acted on at once. For the table itself, a write that can't pass would spin.
        if failure.game_ids:
            self._settle(now, is_changed=True)

    def _forget(self, key_id: str) -> None:
        self._state.forget_key(key_id)
        for viewer in self._people.forget_key(key_id):
            self._requests.send_away(viewer, Problem("removed", "this device has been shut out"))
        # The host repeats this command until it has a state to store.
        self._cursor.repeat_state()

    def _stop(self, now: Moment) -> None:
        self._game.play.interrupt(now)
        self._game.play.advance(now, self._outbox.tell)
        self._store_state(now)
        self._store_log()
        if self.phase != "saving":
            self._outbox.release_states(self._game.play.is_on)
        self._is_stopped = True

    def _retire(self, now: Moment, *, is_moving: bool) -> None:
        self._state.code = self._state.code and self._services.new_code()
        self._stop(now)
        members = tuple(viewer.id for viewer in self._people.viewers.values() if viewer.members)
        self._outbox.add(Retire(is_moving, members))

    def _answer(self, viewer: Viewer, request: Request, now: Moment) -> None:
        message = request.message
        try:
            if type(message) is protocol.Move:
                attempt = Attempt(message.seat, parse_move(message), message.card, (viewer, message.id))
                viewer.require_seat(message.seat)
                self._game.play.match.submit(now.ms, attempt)
                self._settle(now)
                return
            self._requests.grant(viewer, message, request.person, now)
        except Problem as problem:
            self._reject(viewer, problem, message.id if isinstance(message, protocol.Move) else None, now)
            return
        if isinstance(message, protocol.Relink | protocol.Delete):
            self._retire(now, is_moving=isinstance(message, protocol.Relink))
        else:
            self._settle(now, is_changed=True)

    def _reject(self, viewer: Viewer, problem: Problem, move_id: int | None, now: Moment) -> None:
        self._outbox.complain(viewer, problem)
        if move_id is not None:
            self._outbox.acknowledge(self._game.play.match, now.ms, (viewer, move_id))
            self._outbox.release_states(self._game.play.is_on)

    def _settle(self, now: Moment, *, is_changed: bool = False) -> None:
        play = self._game.play
        play.advance(now, self._outbox.tell)
        if is_changed or play.has_news or self._reconcile_ms <= now.ms:
            self._reconcile(now)
        else:
            self._outbox.release_states(play.is_on)
            if play.stall_clock:
                self._reconcile_ms = min(self._reconcile_ms, play.stall_clock.due_ms())
        self._store_log()

    def _reconcile(self, now: Moment) -> None:
        self._follow_cards(now)
        if self.phase != "saving":
            self._arrange(now)
        if self._game.has_just_ended or self._game.has_just_begun:
            # A stranger's time is up, or a lesson has been dealt in the middle of its game.
            self._follow_cards(now)
        self._store_state(now)
        self._reconcile_ms = self._game.due_ms(now)
        if self.phase != "saving":
            self._announce(now)
            self._reconcile_ms = min(self._reconcile_ms, self._people.due_ms(now))

    def _follow_cards(self, now: Moment) -> None:
        """Step 1."""
        if self._game.has_just_begun:
            self._state.turns.note_start(self._parts.lineup(now))
        progress = self._game.follow_cards(now)
        if progress.to_count:
            self._state.turns.count(progress.to_count)
        if progress.to_store:
            self._outbox.add(progress.to_store)

    def _arrange(self, now: Moment) -> None:
        """Steps 2 to 5."""
        people, turns, game = parts = self._parts
        gone, declined = people.reconcile(parts.roles(), now)
        for asker, why in declined.items():
            self._outbox.complain(asker, Problem("declined", why))
        if gone:
            turns.forget(gone, people.members)
        for member in gone:
            game.forget(member)

        presence = people.presence(now)
        before = game.lineup(presence)
        turns.format.note_lineup(before)
        next_game = turns.next_game(before)

        # Whoever opens a kept table next week should be inviting, and not waiting for last week's rival.
        is_wanted = bool(people.ownership.kept or parts.count_spectators())
        if game.seat(next_game, presence, is_wanted=is_wanted):
            turns.note_start(before)
        game.reconcile(presence, now)
        self._even_latencies()

        turns.note_seating(before, game.lineup(presence))
        for member in game.seats.take_handed_over():
            people.release(people.members[member])
        people.issue_tokens(parts.roles())

    def _store_state(self, now: Moment) -> None:
        self._game.play.note_progress(now)
        for write in self._cursor.changes_in(self._state, self._game.first_try()):
            self._outbox.add(write)

    def _store_log(self) -> None:
        play = self._game.play
        if play.is_from_the_deck and (write := self._cursor.log_if_longer(play.match.log)):
            self._outbox.add(write)

    def _announce(self, now: Moment) -> None:
        parts, play = self._parts, self._game.play
        table = describe(parts, self.code, now)
        self._outbox.announce(
            [(viewer, parts.seats_of(viewer)) for viewer in self._people.viewers.values()],
            lambda viewer: address(table, parts, viewer, now),
            play.match,
            now.ms,
            play.is_on,
        )

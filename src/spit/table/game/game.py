"""From game to game: the one place that deals, and that moves a table from phase to phase."""

import math
import reprlib
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from spit import protocol
from spit.match.junior import ladder_of
from spit.match.lessons import LESSON_NAMES
from spit.match.rating import level_to_meet, step_after
from spit.protocol import Problem
from spit.records.breaks import has_too_many_breaks
from spit.records.finished import Estimate, FinishedGame
from spit.records.log import Log
from spit.records.record import result_of
from spit.rules.engine import SEATS
from spit.rules.options import Rules, options_of
from spit.rules.speed import dealt_head_start
from spit.table.commands import Moment
from spit.table.configs import TableConfig
from spit.table.game import results
from spit.table.game.dealer import Dealer
from spit.table.game.offers import offer_after
from spit.table.game.phases import TRANSITIONS, Step
from spit.table.game.play import Play, Tell
from spit.table.game.seats import Seat, Seats
from spit.table.game.state import Deal, GameState
from spit.table.game.terms import Handicaps, Terms, by_seat
from spit.table.modes import mode_of
from spit.table.services import EVENING_GAP_MS, TableLimits
from spit.table.shared import COMPUTER, Contestant, Lineup, MemberId, NextGame, Pair, Played, Presence, Wish
from spit.writes import Rated, TryWrite

WhoIs = Callable[[MemberId | None, str | None], Contestant]
"""A member as a contestant, given any stand-in who has played for them."""


class Progress(NamedTuple):
    """What the cards have come to."""

    to_count: Played | None = None
    to_store: FinishedGame | None = None


def first_state(config: TableConfig) -> GameState:
    """Empty seats, and nothing dealt yet."""
    seats = Seats((Seat(), Seat(COMPUTER if mode_of(config).has_computer else None)))
    deal = Deal(1, Terms({}, config.auto, [0, 0], None), [None, None], bot_seed=0)
    state = GameState("setup", replace(config), seats, Handicaps(), deal)
    _set_rules(state, config.rules)
    return state


class Game:
    """`tell` is given each outcome of the match, since every viewer must see the cards as it left them."""

    def __init__(
        self, state: GameState, log: Log, dealer: Dealer, limits: TableLimits, who_is: WhoIs, tell: Tell
    ) -> None:
        self.state = state
        self.seats = state.seats
        self.mode = mode_of(state.config)
        self._dealer = dealer
        self._limits = limits
        self._who_is = who_is
        self._tell = tell
        self._saving_until_ms = 0.0
        self._next_number: int | None = None
        """Set from when the cards on the table are done with, until the next are dealt."""
        self._unsaved: dict[str, Deal] = {}
        """By id, the games that the database has not confirmed."""
        self._gains: dict[str, protocol.Gains] = {}
        """Of the game on the table, by the player's id. They are private, so are not stored with it."""
        # Only a game from the deck has a log. A new table has neither, and a lesson starts again.
        if not log.shuffles:
            state.phase, state.deal = "setup", self._new_deal(state.deal.number)
        self.play = Play(state.config, state.deal, dealer, limits, log)
        if state.phase == "called_off":
            self.play.stall_clock = None

    @property
    def has_just_begun(self) -> bool:
        """Whether the cards are past their set-up, and the phase is not."""
        is_past = self.play.match.engine.has_begun or self.has_just_ended
        return is_past and self.state.phase == "setup" and self._next_number is None

    @property
    def has_just_ended(self) -> bool:
        """Whether the cards have a winner, and the game has no result yet."""
        return self.play.match.engine.winner is not None and self.state.deal.result is None

    def lineup(self, presence: Presence) -> Lineup:
        state, holders, seat = self.state, self.seats.holders, None
        if state.phase == "finished" and (result := state.deal.result):
            # The two may have swapped seats since.
            winner = state.deal.players[result.winner]
            seat = holders.index(winner) if winner in holders else result.winner
        at_hand = {COMPUTER, *presence.present}
        if state.phase == "setup":
            absences_ms, kept_ms = presence.absences_ms, self._limits.turn_kept_ms
            at_hand.update(one for one in holders if one and absences_ms.get(one, math.inf) < kept_ms)
        players = state.deal.players if state.phase == "finished" else holders
        return Lineup(state.phase, self.seats.seated, holders, players, seat, presence.present, at_hand)

    def due_ms(self, now: Moment) -> float:
        """When a wait is next over."""
        if self.state.phase == "saving":
            return self._saving_until_ms
        until_night_ms = self._evening_ends_ms() - now.wall_ms
        return min(self.play.due_ms(now), now.ms + until_night_ms if until_night_ms > 0 else math.inf)

    def first_try(self) -> TryWrite | None:
        """Set from the first flip of a day's deal."""
        day, deal = self.state.config.daily, self.state.deal
        player_id = self._contestant(deal, 0).player_id if deal.try_id else None
        return TryWrite(player_id, day, deal.try_id) if player_id and day and deal.try_id else None

    def may_be_put_aside(self, presence: Presence, now: Moment, *, by_owner: bool) -> bool:
        """By the owner once both players have been gone for a minute, and by anyone after the evening."""
        absences_ms = [presence.absences_ms.get(one or "") for one in self.seats.seated]
        if self.state.phase != "playing" or None in absences_ms:
            return False
        are_long_gone = all(one and one >= self._limits.seat_kept_ms for one in absences_ms)
        return (by_owner and are_long_gone) or now.wall_ms >= self._evening_ends_ms()

    def offer_for(self, pair: Pair | None) -> protocol.Offer | None:
        """The evening-out offer, which holds only for the same two at the same game."""
        deal, game = self.state.deal, self.state.config.rules["game"]
        return deal.offer if [*(pair or ())] == deal.players and game == deal.terms.rules["game"] else None

    def gains_of(self, player_ids: Collection[str]) -> list[protocol.Gains]:
        return [gains for player_id, gains in self._gains.items() if player_id in player_ids]

    def matching_level(self) -> float:
        """That of Match me in the coming game."""
        player = self._who_is(self.seats.holders[0], None)
        return level_to_meet(player.estimates.get(ladder_of(self.state.config.rules)))

    def called_pair(self, next_game: NextGame) -> Pair | None:
        """The two whose word the next game waits for."""
        phase = self.state.phase
        is_waiting = phase == "finished" or (phase == "setup" and next_game.has_champion)
        return next_game.pair if is_waiting and "rematch" in self.mode.allows else None

    def is_ready(self, member: MemberId, pair: Pair) -> bool:
        """A program asks only for a rematch against the same opponent, so for any other game it is ready."""
        is_rematch = self.state.phase == "finished" and list(pair) == self.seats.seated
        is_waived = member == COMPUTER or (self._who_is(member, None).is_bot and not is_rematch)
        return is_waived or member in self.state.deal.rematches

    def ask_for_rematch(self, members: Iterable[MemberId], pair: Pair, wish: Wish) -> None:
        if wish == "even" and not self.offer_for(pair):
            raise Problem("not_now", "no handicap is on offer")
        self.state.deal.rematches.update(dict.fromkeys(members, wish))

    def change_rules(self, message: protocol.SetRules) -> None:
        try:
            _set_rules(self.state, message.rules)
        except ValueError as error:
            raise Problem("bad_option", str(error)) from None
        self.state.config.auto = message.auto

    def change_handicap(self, seat: int, head_start: int | None, gap_ms: int | None) -> None:
        self.state.handicaps.change(self.seats.seated, seat, head_start, gap_ms)

    def has_help(self, seat: int) -> bool:
        return self.seats.seated[seat] in self.state.handicaps.helped

    def switch_help(self, seat: int, is_on: bool) -> None:
        helped, member = self.state.handicaps.helped, self.seats.seated[seat] or ""
        self.state.handicaps.helped = helped | {member} if is_on else helped - {member}

    def start_lesson(self, name: str) -> None:
        if not self.mode.has_lessons:
            raise Problem("not_now", "this table is not a tutorial")
        if name not in LESSON_NAMES:
            raise Problem(
                "bad_message", f"no lesson {reprlib.repr(name)}; there are {', '.join(LESSON_NAMES)}"
            )
        self.state.config.lesson, self.state.deal.paused_by = name, None
        self.clear_cards()

    def resign(self, seat: int, now: Moment) -> None:
        if self.state.deal.started_ms is None or None in self.seats.seated:
            raise Problem("not_now", "the game has not started")
        self._give_up(seat, now, forfeit=False)

    def leave(self, members: list[MemberId], now: Moment) -> None:
        """When both players go at once, neither has won, and the game is dropped."""
        seated = self.seats.seated
        seats = [seated.index(one) for one in members if one in seated]
        if self.state.phase == "playing" and len(seats) == 1 and None not in seated:
            self.play.concede(seats[0], now)
        for member in members:
            self.seats.leave(member)

    def clear_cards(self) -> None:
        """Be done with this deal. The next is dealt by `reconcile`, once the seats are settled."""
        is_next = self.state.phase == "finished" and not self.mode.has_lessons
        self._next_number = self._next_number or self.state.deal.number + is_next
        self._step("deal")

    def forget(self, member: MemberId) -> None:
        self.seats.forget(member)
        self.state.handicaps.forget(member)
        # The computer's level tells of the player who it was matched to.
        if self.mode.has_computer and member in self.state.deal.players:
            self.clear_cards()

    def skip(self, since: Moment, now: Moment) -> None:
        """The host has stood still between these two moments."""
        self._saving_until_ms += now.ms - since.ms
        self.play.skip(since, now)

    def note_stored(self, game_id: str, rated: Rated | None) -> dict[MemberId, dict[str, Estimate]]:
        """Returns the members' new estimates, by ladder."""
        estimates: dict[MemberId, dict[str, Estimate]] = {}
        if not ((deal := self._unsaved.pop(game_id, None)) and deal.result):
            return estimates
        if rated and deal is self.state.deal:
            self._gains = results.gains_by_player(rated)
        changes: list[protocol.RatingChange | None] = [None, None]
        for seat, member in enumerate(deal.players):
            if (
                rated
                and member
                and (after := rated.after[seat])
                and not self._contestant(deal, seat).is_deleted
            ):
                before = rated.before[seat]
                changes[seat] = protocol.RatingChange(before["level"] if before else None, after["level"])
                if deal.stand_ins[seat] is None:
                    estimates[member] = {ladder_of(deal.terms.rules): after}
        deal.result = replace(deal.result, saved=True, ratings=(changes[0], changes[1]))
        return estimates

    def note_lost(self, game_id: str) -> None:
        """The game will never be stored, so nothing may link to it."""
        state, result = self.state, self.state.deal.result
        self._unsaved.pop(game_id, None)
        if state.last_game == game_id:
            state.last_game = None
        if result and result.game == game_id:
            state.deal.result = replace(result, game=None, saved=False, challenge=None)

    def follow_cards(self, now: Moment) -> Progress:
        """Move to the phase that the cards are in."""
        state, progress = self.state, Progress()
        if self._next_number is None and self.has_just_ended:
            progress = self._end(now)
            self._step("end")
        elif self.has_just_begun:
            self._step("flip")
        if state.phase == "saving" and (result := state.deal.result):
            is_awaited = result.game and not result.saved and now.ms < self._saving_until_ms
            if not is_awaited:
                self._step("saved")
        # Someone new has sat down.
        if state.phase == "finished" and any(new for _, new in self._changed_seats()):
            self.clear_cards()
        return progress

    def seat(self, next_game: NextGame, presence: Presence, *, is_wanted: bool) -> bool:
        """Seat those whose turn it is. Returns whether they have agreed to begin the next game.

        Before a game, a seat that `is_wanted` is taken from someone who has been gone for a minute.
        """
        pair = self.called_pair(next_game)
        if pair and self._have_agreed(pair, presence):
            self.seats.place_pair(pair)
            if (offer := self.offer_for(pair)) and "even" in self.state.deal.rematches.values():
                for seat in SEATS:
                    self.change_handicap(seat, offer.head_start[seat], offer.gap_ms[seat])
            self.clear_cards()
            return True
        if self.state.phase == "setup":
            self.seats.place_successors()
            if next_game.pair and not next_game.has_champion:
                self.seats.place_pair(next_game.pair)
            if is_wanted and "seats" in self.mode.allows:
                self.free_abandoned(presence, next_game.reserved)
        return False

    def free_abandoned(self, presence: Presence, reserved: list[MemberId]) -> None:
        for index, member in enumerate(self.seats.seated):
            is_gone = member not in presence.connected and member not in reserved
            if is_gone and presence.absences_ms.get(member or "", 0) >= self._limits.seat_kept_ms:
                self.seats.vacate(index)

    def reconcile(self, presence: Presence, now: Moment) -> None:
        """Deal if the cards are not for those who have the seats, and run the match if both are there."""
        state = self.state
        if (late := self.play.forfeiter()) is not None:
            self._give_up(late, now, forfeit=True)
        if self._are_cards_outdated():
            self.clear_cards()
        if self._next_number is not None:
            self._deal(self._next_number, now)
        seated, play = self.seats.seated, self.play
        if state.phase in ("setup", "playing"):
            state.deal.players = seated
            self._note_stand_ins(presence)
            state.deal.helped = [
                self.has_help(seat) or (state.phase == "playing" and state.deal.helped[seat])
                for seat in SEATS
            ]
        missing = [seat for seat in SEATS if not presence.has(seated[seat])]
        play.match.is_on_one_device = presence.are_together(seated)
        play.reconcile(missing, [seat for seat in SEATS if seated[seat] in presence.cut], now)
        if state.phase == "setup" and "seats" not in self.mode.allows and None in seated:
            self._step("call_off")
            play.call_off(now)
        play.tell_of_pause_or_deal(now, self._tell)
        play.advance(now, self._tell)

    def _evening_ends_ms(self) -> float:
        deal = self.state.deal
        played_ms = deal.resumed_ms or deal.started_ms
        return played_ms + EVENING_GAP_MS if played_ms and self.state.phase == "playing" else math.inf

    def _have_agreed(self, pair: Pair, presence: Presence) -> bool:
        rematches = self.state.deal.rematches
        wishes = {rematches[one] for one in pair if one in rematches}
        # A stranger who asked and then left must not be dealt a game.
        if self.mode.is_between_strangers and not all(map(presence.has, pair)):
            return False
        are_alike = len(wishes) == 1 or (bool(wishes) and not self.offer_for(pair))
        return are_alike and all(self.is_ready(one, pair) for one in pair)

    def _changed_seats(self) -> list[tuple[MemberId | None, MemberId | None]]:
        seats = zip(self.state.deal.players, self.seats.seated, strict=True)
        return [(old, new) for old, new in seats if old != new]

    def _are_cards_outdated(self) -> bool:
        """Whoever leaves a seat has seen its hand, and might come back in the other."""
        state = self.state
        if state.phase not in ("setup", "playing"):
            return False
        # A stranger's seat stays on its device, and choosing another player must not buy a new hand.
        is_seen = any(old and ("seats" in self.mode.allows or not new) for old, new in self._changed_seats())
        return is_seen or (state.phase == "setup" and self._settle_terms() != state.deal.terms)

    def _deal(self, number: int, now: Moment) -> None:
        state, old = self.state, self.state.deal
        self.play.interrupt(now)
        self.play.advance(now, self._tell)
        self.seats.place_successors()
        state.deal, self._next_number = self._new_deal(number), None
        self._gains = {}
        if state.deal.players == old.players:
            state.deal.paused_by = old.paused_by
        self.play = Play(state.config, state.deal, self._dealer, self._limits, Log())
        self.play.note_deal()

    def _new_deal(self, number: int) -> Deal:
        computer = self._dealer.computer_for(self.state.config)
        return Deal(number, self._settle_terms(), self.seats.seated, *computer)

    def _settle_terms(self) -> Terms:
        """What a deal would take from the table's rules, and from those who sit there now."""
        config, handicaps, seated, level = self.state.config, self.state.handicaps, self.seats.seated, None
        # Where nobody may set a handicap, as in a challenge, a head start stays with its seat.
        handicaps.give_out(seated, is_for_all="handicap" not in self.mode.allows)
        if self.mode.has_computer:
            level = config.level or self.matching_level()
        rules: dict[str, Any] = config.rules | {"head_start": handicaps.head_start(seated)}
        if rules["head_start"]:
            rules["head_start"] = dealt_head_start(Rules(**rules))
        return Terms(rules, config.auto, handicaps.gaps_of(seated), level)

    def _note_stand_ins(self, presence: Presence) -> None:
        """Until the first flip, the member's own device can still make the game theirs again."""
        deal = self.state.deal
        for seat, member in enumerate(deal.players):
            is_open = self.state.phase == "setup" and member in presence.connected
            deal.stand_ins[seat] = self._who_is(member, None if is_open else deal.stand_ins[seat]).stand_in

    def _contestant(self, deal: Deal, seat: int) -> Contestant:
        return self._who_is(deal.players[seat], deal.stand_ins[seat])

    def _end(self, now: Moment) -> Progress:
        """The game counts for those who were dealt it."""
        state, deal, match = self.state, self.state.deal, self.play.match
        winner = match.engine.winner or 0
        by = result_of(winner, match.log.entries[-1]).by
        deal.result = protocol.Result(
            winner, by, duration_ms=match.figures().duration_ms, help=deal.helped[:]
        )
        deal.paused_by = None
        self._saving_until_ms = now.ms + self._limits.saving_ms
        if self.mode.has_lessons:
            return Progress()
        if by == "cards" and "handicap" in self.mode.allows and not self.mode.has_computer:
            deal.offer = offer_after(match.engine, match.log.entries, deal.terms.gaps_ms)
        contestants, finished = [self._contestant(deal, seat) for seat in SEATS], None
        if self.play.is_from_the_deck and results.is_wanted_by_anyone(contestants):
            finished = results.to_store(state.config, deal, match, contestants, now.wall_ms)
            challenge = finished.id if finished.bot_seed else finished.challenge
            is_broken_off = has_too_many_breaks(finished.record)
            step = None if is_broken_off else step_after(finished.record, finished.figures, 0)
            deal.result = replace(
                deal.result,
                game=finished.id,
                saved=False,
                challenge=challenge,
                broken_off=is_broken_off,
                step=step or 0,
            )
            state.last_game, self._unsaved[finished.id] = finished.id, deal
        return Progress(to_count=results.to_count(deal, deal.result, match, now.wall_ms), to_store=finished)

    def _give_up(self, seat: int, now: Moment, *, forfeit: bool) -> None:
        """Between strangers, nobody wins a game that never had its first flip."""
        if self.mode.is_between_strangers and self.state.phase == "setup":
            self.seats.vacate(seat, has_left=True)
        else:
            self.play.concede(seat, now, forfeit=forfeit)

    def _step(self, step: Step) -> None:
        self.state.phase = TRANSITIONS[self.state.phase, step]


def _set_rules(state: GameState, rules: dict[str, Any]) -> None:
    """A head start among `rules` becomes the handicap of whoever next plays in the seat that it favours."""
    state.config.rules = dict(options_of(Rules(**rules)))
    if head_start := state.config.rules.pop("head_start"):
        state.handicaps.of_seats = by_seat(head_start)

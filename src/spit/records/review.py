"""Why a game was won or lost. Every `frame` is an index into `spit.records.frames.frames`."""

import heapq
from statistics import fmean, median

from msgspec import Struct

from spit.records.log import BEATEN
from spit.records.record import Record
from spit.records.replay import Step, replay
from spit.rules.cards import Card
from spit.rules.engine import SEATS
from spit.rules.spit import Spit

CHANCES_SHOWN = 3


class CardsLeft(Struct, array_like=True):
    frame: int
    at_ms: int
    cards: list[int]


class Run(Struct):
    """Plays by one seat, with no flip and no play of the other's between them."""

    frame: int
    """The first play."""
    plays: int


class Chance(Struct):
    """A card that fitted while its player made no move."""

    frame: int
    """Where the wait began."""
    card: Card
    missed_ms: int
    lost: bool
    """Whether the other player ended the chance."""


class PlayerReview(Struct):
    plays: int
    plays_per_minute: float
    reaction_ms: int | None
    """The median time to a play, from when its card came to fit or from the player's move before."""
    longest_run: Run | None
    races_won: int
    slaps_won: int
    missed: list[Chance]
    """The longest first."""
    margin: float | None
    """The cards by which the player led at the end of an average round. None if no round was finished."""


class Review(Struct):
    duration_ms: int
    moves: int
    rounds: list[int]
    """The frame at which each round was dealt."""
    cards_left: list[CardsLeft]
    players: list[PlayerReview]


def review(record: Record) -> Review:
    watchers = [_Watcher(seat) for seat in SEATS]
    cards_left: list[CardsLeft] = []
    rounds: list[int] = []
    leads: list[int] = []
    moves = at_ms = playing_ms = 0
    phase, is_race = "ready", True
    for frame, step in enumerate(replay(record)):
        engine = step.engine
        playing_ms += step.at_ms - at_ms if phase == "play" else 0
        moves += step.is_move
        for watcher in watchers:
            watcher.see(frame, step, is_race)
        if engine.round > len(rounds):
            rounds.append(frame)
        if (lead := _lead(step)) is not None:
            leads.append(lead)
            if engine.rules.game == "speed":
                # The engine has dealt again already, and the chart should touch zero first.
                cards_left.append(CardsLeft(frame, step.at_ms, [max(-lead, 0), max(lead, 0)]))
        cards = [engine.cards_left(seat) for seat in SEATS]
        if not cards_left or cards != cards_left[-1].cards:
            cards_left.append(CardsLeft(frame, step.at_ms, cards))
        at_ms, phase, is_race = step.at_ms, engine.phase, engine.chooser is None
    margins = (round(fmean(leads), 2), round(0 - fmean(leads), 2)) if leads else (None, None)
    players = [watcher.sum_up(playing_ms, margin) for watcher, margin in zip(watchers, margins, strict=True)]
    return Review(at_ms, moves, rounds, cards_left, players)


def _lead(step: Step) -> int | None:
    """By how many cards seat 0 led, if this step ended a round that was an even race."""
    engine = step.engine
    for event in step.events:
        if event["type"] == "deal_won":
            return event["points"] if event["seat"] == 0 else -event["points"]
        # Two centre piles mean that both layouts were full, and they are still as the round left them.
        if event["type"] == "round_end" and all(engine.centre) and isinstance(engine, Spit):
            return engine.seats[1].size() - engine.seats[0].size()
    return None


class _Watcher:
    """Follows one seat through a game."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._fitting_since: dict[Card, tuple[int, int]] = {}
        self._reactions_ms: list[int] = []
        self._chances: list[Chance] = []
        self._runs: list[Run] = []
        self._is_running = False
        self._races_won = self._slaps_won = 0

    def see(self, frame: int, step: Step, is_race: bool) -> None:
        is_own = step.seat == self._seat
        if step.text == BEATEN:
            self._races_won += not is_own and step.engine.phase == "play"
            return
        for event in step.events:
            if event["type"] != "move":
                self._is_running = False
            elif event["move"].startswith("slap"):
                self._slaps_won += is_own and is_race
            elif event["move"].startswith("play"):
                if is_own:
                    self._count_play(frame, step.at_ms - self._fitting_since[event["card"]][0])
                self._is_running = is_own
        self._follow_chances(frame, step, is_own)

    def sum_up(self, playing_ms: int, margin: float | None) -> PlayerReview:
        plays = len(self._reactions_ms)
        return PlayerReview(
            plays=plays,
            plays_per_minute=round(plays * 60_000 / playing_ms, 1) if playing_ms else 0,
            reaction_ms=round(median(self._reactions_ms)) if plays else None,
            longest_run=max(self._runs, key=lambda run: run.plays, default=None),
            races_won=self._races_won,
            slaps_won=self._slaps_won,
            missed=heapq.nlargest(CHANCES_SHOWN, self._chances, key=lambda chance: chance.missed_ms),
            margin=margin,
        )

    def _count_play(self, frame: int, reaction_ms: int) -> None:
        self._reactions_ms.append(reaction_ms)
        if not self._is_running:
            self._runs.append(Run(frame, 0))
        self._runs[-1].plays += 1

    def _follow_chances(self, frame: int, step: Step, is_own: bool) -> None:
        before, holding = self._fitting_since, step.engine.seats[self._seat]
        now = (step.at_ms, frame)
        fitting = self._fitting_since = {}
        for move in holding.plays if step.engine.phase == "play" else ():
            if move.source is not None and (card := holding.faces[move.source]):
                fitting[card] = now if is_own else before.get(card, now)
        oldest, missed = now, None
        for card, since in before.items():
            if since < oldest and (is_own or card not in fitting):
                oldest, missed = since, card
        if missed and step.at_ms > oldest[0] and step.is_move:
            self._chances.append(Chance(oldest[1], missed, step.at_ms - oldest[0], lost=not is_own))

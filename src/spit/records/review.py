"""Why a game was won or lost. Every `frame` is an index into `spit.records.frames.frames`."""

import heapq
from collections.abc import Iterator

from msgspec import Struct

from spit.records.entries import BEATEN
from spit.records.figures import FigureCounter, PlayerFigures, Run
from spit.records.record import Record
from spit.records.replay import Step, replay
from spit.rules.cards import JOKERS, Card
from spit.rules.engine import SEATS
from spit.rules.moves import SLAPS, Move

CHANCES_SHOWN = 3


class CardsLeft(Struct, array_like=True):
    frame: int
    at_ms: int
    cards: list[int]


class Chance(Struct):
    """A card that fitted while its player made no move."""

    frame: int
    """Where the wait began."""
    card: Card
    missed_ms: int
    lost: bool
    """Whether the other player ended the chance."""


class PlayerReview(Struct):
    """The fields that `PlayerFigures` has too are explained there."""

    plays: int
    plays_per_minute: float
    reaction_ms: int | None
    longest_run: Run | None
    races_won: int
    slaps_won: int
    missed: list[Chance]
    """The longest first."""
    margin: float | None


class Review(Struct):
    duration_ms: int
    moves: int
    rounds: list[int]
    """The frame at which each round was dealt."""
    cards_left: list[CardsLeft]
    players: list[PlayerReview]


def review(record: Record) -> Review:
    counter = FigureCounter()
    reviewers = [_SeatReviewer(seat) for seat in SEATS]
    cards_left: list[CardsLeft] = []
    rounds: list[int] = []
    for frame, step in enumerate(replay(record, counter)):
        for reviewer in reviewers:
            reviewer.see(frame, step)
        if step.engine.round > len(rounds):
            rounds.append(frame)
        for cards in _cards_left(step):
            if not cards_left or cards != cards_left[-1].cards:
                cards_left.append(CardsLeft(frame, step.at_ms, cards))
    figures = counter.figures(step.engine)
    players = [reviewers[seat].sum_up(figures.players[seat]) for seat in SEATS]
    return Review(figures.duration_ms, figures.moves, rounds, cards_left, players)


def _cards_left(step: Step) -> Iterator[list[int]]:
    for event in step.events:
        if event["type"] == "deal_won":
            # The engine may have dealt again already, and the chart should touch zero first.
            yield [0 if seat == event["seat"] else event["points"] for seat in SEATS]
    yield [step.engine.cards_left(seat) for seat in SEATS]


class _SeatReviewer:
    """Follows one seat through a game, for its races, its slaps and its missed chances."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._fitting_since: dict[Card, tuple[int, int]] = {}
        """For each card that fits now, the time and the frame from which the seat could have played it."""
        self._chances: list[Chance] = []
        self._races_won = self._slaps_won = 0
        self._was_racing_to_slap = False

    def see(self, frame: int, step: Step) -> None:
        is_own = step.seat == self._seat
        if step.act == BEATEN:
            self._races_won += not is_own and step.engine.phase == "play"
            return
        self._slaps_won += is_own and self._was_racing_to_slap and step.act in SLAPS
        # A seat that chooses its pile at leisure has won no slap.
        self._was_racing_to_slap = SLAPS[0] in step.engine.legal_moves(1 - self._seat)
        self._follow_chances(frame, step, is_own)

    def sum_up(self, figures: PlayerFigures) -> PlayerReview:
        return PlayerReview(
            plays=figures.plays,
            plays_per_minute=figures.plays_per_minute,
            reaction_ms=figures.reaction_ms,
            longest_run=figures.longest_run,
            races_won=self._races_won,
            slaps_won=self._slaps_won,
            missed=heapq.nlargest(CHANCES_SHOWN, self._chances, key=lambda chance: chance.missed_ms),
            margin=figures.margin,
        )

    def _follow_chances(self, frame: int, step: Step, is_own: bool) -> None:
        before, holding = self._fitting_since, step.engine.seats[self._seat]
        now = (step.at_ms, frame)
        fitting = self._fitting_since = {}
        for move in holding.plays if step.engine.phase == "play" else ():
            # A joker always fits, and may well be held on purpose.
            if move.source is not None and (card := holding.faces[move.source]) and card not in JOKERS:
                fitting[card] = now if is_own else before.get(card, now)
        oldest, missed = now, None
        for card, since in before.items():
            if since < oldest and (is_own or card not in fitting):
                oldest, missed = since, card
        if missed and step.at_ms > oldest[0] and isinstance(step.act, Move):
            self._chances.append(Chance(oldest[1], missed, step.at_ms - oldest[0], lost=not is_own))

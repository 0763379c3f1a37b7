"""The coach's whole answer for a record. Every `frame` is an index into `spit.records.frames.frames`."""

from msgspec import Struct

from spit.coach.choices import Choice, ChoiceFinder
from spit.coach.pace import PaceTimer
from spit.coach.rounds import RoundEnd, RoundKeeper
from spit.coach.verdict import Evidence, Verdict, verdict
from spit.records.record import Record
from spit.records.replay import replay
from spit.rules.engine import SEATS, Engine

CHOICES_SHOWN = 3
LEAST_COST_SHOWN = 0.3
"""In cards of lead. Smaller ones are shown only where their sum decided the game."""


class Coaching(Struct):
    verdict: Verdict
    rounds: list[RoundEnd]
    """Each round of Spit that was played to its end."""
    choices: list[list[Choice]]
    """By seat, the costliest first. The computer has none."""


def coach(record: Record) -> Coaching:
    evidence = _watch(record)
    found = verdict(record, evidence)
    shown = []
    for seat, player in enumerate(record.players):
        lost_by_them = found.cause == "choices" and seat != record.result.winner
        least_cost = 0 if lost_by_them else LEAST_COST_SHOWN
        shown.append(_costliest(evidence.choices[seat], least_cost) if player.level is None else [])
    return Coaching(found, evidence.rounds, shown)


def _watch(record: Record) -> Evidence:
    finders = [ChoiceFinder(seat, auto=record.auto) for seat in SEATS]
    timers = [PaceTimer(record, seat) for seat in SEATS]
    rounds = RoundKeeper()
    for frame, step in enumerate(replay(record)):
        rounds.see(frame, step)
        for seat in SEATS:
            finders[seat].see(frame, step)
            timers[seat].see(step)
    return Evidence(
        plays=sum(timer.plays for timer in timers),
        pace_ms=[timer.pace_ms() for timer in timers],
        choices=[finder.choices for finder in finders],
        rounds=rounds.ends,
        was_loser_behind=_is_behind(step.engine, 1 - record.result.winner),
        deals=1 if step.engine.TAKES_CENTRE_PILES else step.engine.round,
    )


def _is_behind(engine: Engine, seat: int) -> bool:
    """Speed's points are cards that the other player was left with, so the two can be added."""
    own, other = (engine.cards_left(whose) - engine.score[whose] for whose in (seat, 1 - seat))
    return own > other


def _costliest(choices: list[Choice], least_cost: float) -> list[Choice]:
    """A card that was passed over several times in a round is shown once."""
    distinct: dict[tuple[int, str | None], Choice] = {}
    for choice in sorted(choices, key=lambda choice: -choice.cost):
        if choice.cost >= least_cost:
            distinct.setdefault((choice.round, choice.better_card), choice)
    return list(distinct.values())[:CHOICES_SHOWN]

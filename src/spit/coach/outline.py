"""A game of Speed in a few figures that give no card away, from the side of seat 0."""

from typing import NamedTuple

from spit.coach.pace import PaceTimer
from spit.records.breaks import count_breaks
from spit.records.entries import PAUSE
from spit.records.reader import read_fields, record_in
from spit.records.record import Record
from spit.records.replay import replay
from spit.rules.moves import Move

STAGES = 10
_FEWEST_PLAYS = 3


class Outline(NamedTuple):
    pace_ms: int | None
    """The review's time for a card, raised for breaks. None for a game that was given up or hardly played."""
    leads: list[int]
    """By how many cards the player led after each tenth of both seats' plays."""
    breaks: int


def outline(record: Record) -> Outline:
    """A break is time to plan, so the plays after one add their time to the pace but don't count as cards.

    That lasts until the player is next left with no card that fits.
    """
    timer = PaceTimer(record, 0)
    leads, planned, has_planned, has_begun = [], 0, False, False
    pauses = _steps_after_pauses(record)
    for index, step in enumerate(replay(record)):
        timer.see(step)
        engine, is_play = step.engine, isinstance(step.act, Move) and step.act.kind == "play"
        has_planned |= has_begun and index in pauses
        has_begun = engine.has_begun
        if is_play:
            leads.append(engine.cards_left(1) - engine.cards_left(0))
        if step.seat == 0 and has_planned:
            planned += is_play
            has_planned = bool(engine.seats[0].plays)
    pace_ms, counted = timer.pace_ms(), timer.plays - planned
    is_timed = record.result.by == "cards" and counted >= _FEWEST_PLAYS
    stages = min(STAGES, len(leads))
    return Outline(
        round(pace_ms * timer.plays / counted) if pace_ms and is_timed else None,
        [leads[len(leads) * stage // stages - 1] for stage in range(1, stages + 1)],
        count_breaks(record.entries, record.rules),
    )


def outline_in(data: bytes) -> Outline:
    """For another process, which is given a record's bytes. The outline's own replay checks it."""
    return outline(record_in(read_fields(data)))


def _steps_after_pauses(record: Record) -> set[int]:
    """As indices into a replay, which has a step for the deal and none for a pause."""
    found, steps = set(), 1
    for _, seat, act in record.entries:
        steps += seat is not None
        if act == PAUSE:
            found.add(steps)
    return found

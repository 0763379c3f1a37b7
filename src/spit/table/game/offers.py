"""The handicap that two people are offered after a lopsided game. `benchmarks.variants` tries it out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from spit.match.rating import SLAPS_OF_DOUBT
from spit.protocol import LONGEST_GAP_MS, MOST_HEAD_START, Offer
from spit.records.entries import BEATEN, Entry
from spit.rules.engine import Engine
from spit.rules.moves import SLAPS, Move
from spit.rules.speed import dealt_head_start


class _Tuning(NamedTuple):
    cards_for_a_whitewash: int
    margin_a_card: float
    """A margin in plays flatters whoever has more cards to play: by this for each card of head start."""
    least_share_of_pace: float
    """Of the loser's pace, the wait for a winner who played no faster, and won by the slaps."""


_TUNING = {"spit": _Tuning(20, 0.025, 0.45), "speed": _Tuning(10, 0, 1)}
_LOPSIDED_MARGIN = 0.4
_MARGIN_FOR_EVERY_SLAP = 0.7
_WAIT_STEP = 1.3
_SHORTEST_WAIT_MS = 400


def offer_after(engine: Engine, entries: Sequence[Entry], gaps_ms: Sequence[int]) -> Offer | None:
    """First take back help that the winner had. Then give the loser cards, and if those won't do, time."""
    winner, head_start, tuning = engine.winner or 0, engine.rules.head_start, _TUNING[engine.rules.game]
    loser, cards, gaps = 1 - winner, [max(head_start, 0), max(-head_start, 0)], list(gaps_ms)
    movers = [seat for _, seat, act in entries if isinstance(act, Move) and act.kind == "play"]
    by_play = engine.margin(winner, (movers.count(0), movers.count(1)))
    by_slaps = _slap_margin(entries, winner) if engine.rules.slap else 0
    margin = min(min(by_play + by_slaps, 1) + tuning.margin_a_card * (cards[winner] - cards[loser]), 1)
    if margin < _LOPSIDED_MARGIN:
        return None
    unchanged = Offer(cards[:], gaps[:])
    if gaps[loser]:
        gaps[loser] = _wait_ms(gaps[loser] / _WAIT_STEP)
    elif cards[winner]:
        cards[winner] //= 2
    else:
        wanted = cards[loser] + round(margin * tuning.cards_for_a_whitewash)
        most = dealt_head_start(replace(engine.rules, head_start=MOST_HEAD_START))
        cards[loser] = min(wanted, most)
        if wanted > most:
            share = tuning.least_share_of_pace + (1 - tuning.least_share_of_pace) * max(by_play, 0)
            gaps[winner] = _wait_ms(max(_pace_ms(entries, loser) * share, gaps[winner] * _WAIT_STEP))
    offer = Offer(cards, gaps)
    return None if offer == unchanged else offer


def _slap_margin(entries: Sequence[Entry], winner: int) -> float:
    """Someone who wins every slap can win every game of Spit without making more plays."""
    leads = [1 if seat == winner else -1 for _, seat, act in entries if act in SLAPS]
    return _MARGIN_FOR_EVERY_SLAP * max(sum(leads), 0) / (len(leads) + SLAPS_OF_DOUBT)


def _pace_ms(entries: Sequence[Entry], seat: int) -> float:
    """The usual time between a seat's moves. A card that was turned for it came at once, and is left out."""
    times_ms = sorted({at_ms for at_ms, mover, text in entries if mover == seat and text != BEATEN})
    return median([later - earlier for earlier, later in pairwise(times_ms)] or [0])


def _wait_ms(wanted_ms: float) -> int:
    return 0 if wanted_ms < _SHORTEST_WAIT_MS else min(round(wanted_ms / 100) * 100, LONGEST_GAP_MS)

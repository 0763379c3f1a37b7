"""What decided a game. Each possible cause is weighed in cards of lead, and the heaviest is named."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

from spit.coach.choices import Choice
from spit.coach.rounds import RoundEnd
from spit.records.record import Record
from spit.rules.options import Rules
from spit.rules.speed import dealt_head_start

_LEAD_BY_PACE = {"spit": 0.29, "speed": 0.2}
"""For each card played in the game, times the logarithm of the two paces' ratio. From simulated games."""
_LEAST_PACE_RATIO = 1.2
_WEIGHT_OF_A_RACE = 0.2
"""Who is first to the slap, and how uneven the piles then are, is mostly luck. The wrong pile is not."""
_LEAST_WEIGHT_A_PLAY = 0.02
"""About half a card in a round. With no cause as heavy as that, it was luck."""
_LEAST_EXTRA_CARDS_A_PLAY = 0.06
"""Luck that brought this many more cards at the slaps is put down to them, and other luck to the cards."""
_FEWEST_PLAYS = 10

Cause = Literal["pace", "slaps", "choices", "cards", "head_start", "conceded"]


class Verdict(Struct):
    """Each list is by seat."""

    cause: Cause
    pace_ms: list[int | None]
    """The mean time to find and play a card."""
    slapped: list[int]
    """The cards taken from the centre at all the slaps."""
    worse_moves: list[int]
    """How often a clearly better move was there, the slaps aside."""


class Evidence(NamedTuple):
    """What the coach saw in a game. Each list but `rounds` is by seat."""

    plays: int
    pace_ms: list[int | None]
    choices: list[list[Choice]]
    rounds: list[RoundEnd]
    was_loser_behind: bool
    deals: int = 1
    """How often the whole deck was dealt, each time with the head start."""


def verdict(record: Record, evidence: Evidence) -> Verdict:
    races = [end for end in evidence.rounds if end.raced]
    raced_in = {number for number, end in enumerate(evidence.rounds, 1) if end.raced}
    choices = [
        [choice for choice in own if choice.reason != "bigger_pile" or choice.round not in raced_in]
        for own in evidence.choices
    ]
    rules, winner, loser = Rules(**record.rules), record.result.winner, 1 - record.result.winner
    slapped = [sum(end.took[seat] for end in races) for seat in (0, 1)]
    weights: dict[Cause, float] = {
        "pace": _LEAD_BY_PACE[rules.game] * evidence.plays * _slowness(evidence.pace_ms, loser),
        "slaps": _lost_at_slaps(races, loser),
        "choices": _cost(choices[loser]) - _cost(choices[winner]),
        # A head start takes as many cards from one player as it gives to the other.
        "head_start": 2 * evidence.deals * dealt_head_start(rules) * (-1 if winner else 1),
    }
    cause = max(weights, key=lambda cause: weights[cause])
    plays = max(evidence.plays, _FEWEST_PLAYS)
    if weights[cause] < _LEAST_WEIGHT_A_PLAY * plays:
        cause = "slaps" if slapped[loser] - slapped[winner] >= _LEAST_EXTRA_CARDS_A_PLAY * plays else "cards"
    gave_up_a_lost_game = evidence.was_loser_behind and evidence.plays >= _FEWEST_PLAYS
    if record.result.by == "forfeit" or (record.result.by == "resign" and not gave_up_a_lost_game):
        cause = "conceded"
    return Verdict(cause, evidence.pace_ms, slapped, [len(own) for own in choices])


def _slowness(pace_ms: list[int | None], seat: int) -> float:
    own, other = pace_ms[seat], pace_ms[1 - seat]
    return math.log(own / other) if own and other and own / other >= _LEAST_PACE_RATIO else 0


def _lost_at_slaps(races: list[RoundEnd], seat: int) -> float:
    """It is never more than the extra cards that the seat really took."""
    weighed = taken = 0.0
    for end in races:
        extra = end.took[seat] - end.took[1 - seat]
        is_wrong_pile = (extra > 0) == (end.slapper == seat)
        weighed += extra * (1 if is_wrong_pile else _WEIGHT_OF_A_RACE)
        taken += extra
    return min(weighed, taken)


def _cost(choices: list[Choice]) -> float:
    return sum(choice.cost for choice in choices)

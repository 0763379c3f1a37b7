"""The handicap that a rematch offers after a lopsided game. The figures are estimates, not measurements."""

from collections.abc import Sequence

from spit.protocol import LONGEST_GAP_MS, MOST_HEAD_START, Offer
from spit.records.log import Entry
from spit.rules.engine import Engine

_LOPSIDED_MARGIN = 0.4
_STEPS_FOR_A_WHITEWASH = 10
_GAP_STEP_MS = 250
# Even an outclassed Spit player makes many plays, since the winner holds few cards in the last rounds.
_SPIT_SCALE = 1.5


def margin_of(engine: Engine, entries: Sequence[Entry], winner: int) -> float:
    """How far behind the loser was: from 0 for neck and neck, to 1 for a whitewash."""
    rules = engine.rules
    if rules.game == "speed":
        losers_cards = 25 - rules.side_cards + (rules.head_start if winner == 0 else -rules.head_start)
        return (engine.score[winner] - engine.score[1 - winner]) / (engine.round * losers_cards)
    players = [seat for _, seat, text in entries if text.startswith("play")]
    fewer_plays = 1 - players.count(1 - winner) / max(players.count(winner), 1)
    return min(fewer_plays * _SPIT_SCALE, 1)


def offer_after(
    margin: float, winner: int, head_starts: Sequence[int], gaps_ms: Sequence[int]
) -> Offer | None:
    """Step by step: take back the help that the winner had, then give the loser cards, then time."""
    if margin < _LOPSIDED_MARGIN:
        return None
    loser = 1 - winner
    unchanged = Offer(list(head_starts), list(gaps_ms))
    cards, gaps = list(head_starts), list(gaps_ms)
    for _ in range(round(margin * _STEPS_FOR_A_WHITEWASH)):
        if gaps[loser]:
            gaps[loser] = max(gaps[loser] - _GAP_STEP_MS, 0)
        elif cards[winner]:
            cards[winner] -= 1
        elif cards[loser] < MOST_HEAD_START:
            cards[loser] += 1
        else:
            gaps[winner] = min(gaps[winner] + _GAP_STEP_MS, LONGEST_GAP_MS)
    offer = Offer(cards, gaps)
    return None if offer == unchanged else offer

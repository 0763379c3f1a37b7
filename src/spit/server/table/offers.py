"""The handicap that a rematch offers after a lopsided game. docs/variants.md has the figures behind it."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from spit.protocol import LONGEST_GAP_MS, MOST_HEAD_START, Offer
from spit.records.log import BEATEN, Entry
from spit.rules.engine import Engine

_LOPSIDED_MARGIN = 0.4
_CARDS_FOR_A_WHITEWASH = {"spit": 27, "speed": 10}
# Even an outclassed Spit player makes many plays, since the winner holds few cards in the last rounds.
_SPIT_SCALE = 1.5
_WAIT_STEP = 1.3
_SHORTEST_WAIT_MS = 400


def offer_after(engine: Engine, entries: Sequence[Entry], gaps_ms: Sequence[int]) -> Offer | None:
    """First take back help that the winner had. Then give the loser cards, and if those won't do, time."""
    winner, head_start = engine.winner or 0, engine.rules.head_start
    loser, margin = 1 - winner, _margin(engine, entries, winner)
    if margin < _LOPSIDED_MARGIN:
        return None
    cards, gaps = [max(head_start, 0), max(-head_start, 0)], list(gaps_ms)
    unchanged = Offer(cards[:], gaps[:])
    if gaps[loser]:
        gaps[loser] = _wait_ms(gaps[loser] / _WAIT_STEP)
    elif cards[winner]:
        cards[winner] //= 2
    else:
        wanted = cards[loser] + round(margin * _CARDS_FOR_A_WHITEWASH[engine.rules.game])
        cards[loser] = min(wanted, MOST_HEAD_START)
        if wanted > MOST_HEAD_START:
            gaps[winner] = _wait_ms(max(_pace_ms(entries, loser), gaps[winner] * _WAIT_STEP))
    offer = Offer(cards, gaps)
    return None if offer == unchanged else offer


def _margin(engine: Engine, entries: Sequence[Entry], winner: int) -> float:
    """How far behind the loser was: from 0 for neck and neck, to 1 for a whitewash."""
    rules = engine.rules
    if rules.game == "speed":
        losers_cards = 25 - rules.side_cards + (rules.head_start if winner == 0 else -rules.head_start)
        return (engine.score[winner] - engine.score[1 - winner]) / (engine.round * losers_cards)
    players = [seat for _, seat, text in entries if text.startswith("play")]
    fewer_plays = 1 - players.count(1 - winner) / max(players.count(winner), 1)
    return min(fewer_plays * _SPIT_SCALE, 1)


def _pace_ms(entries: Sequence[Entry], seat: int) -> float:
    """The usual time between a seat's moves. A card that was turned for it came at once, and is left out."""
    times_ms = sorted({at_ms for at_ms, mover, text in entries if mover == seat and text != BEATEN})
    return median([later - earlier for earlier, later in pairwise(times_ms)] or [0])


def _wait_ms(wanted_ms: float) -> int:
    return 0 if wanted_ms < _SHORTEST_WAIT_MS else min(round(wanted_ms / 100) * 100, LONGEST_GAP_MS)

"""The tutorial's prepared positions. The learner has seat 0, and a partner in seat 1 who only calls."""

import random
from collections.abc import Sequence
from typing import Any

from spit.bots.bot import Bot
from spit.bots.reflexes import HIGHEST_LEVEL, Reflexes
from spit.bots.seat import BotSeat
from spit.match.match import Match
from spit.records.log import Log
from spit.rules.cards import Card, deck_for
from spit.rules.game import set_up
from spit.rules.moves import CALL, Move
from spit.rules.options import Rules
from spit.rules.views import View

# The tops of the centre piles, the learner's five places, and the card that the next flip brings.
# In a place, a card before the last one lies face down, and "-" is a space. Whatever order the
# learner plays in, each lesson can be finished, except that the 10 in a "run" is a mistake to learn from.
_LESSONS: dict[str, tuple[str, str, Card]] = {
    "spit-play": ("5S KD", "6H 7C 6D TC TH", "9C"),
    "spit-corner": ("QS 8D", "KH AC 2D 5C 5H", "9C"),
    "spit-turn": ("3S KD", "7C 5C+4H 7H 9C 9H", "8C"),
    "spit-shift": ("3S KD", "- 7H 4C+9C 7C 9H", "8C"),
    "spit-stuck": ("3S KD", "7C 7H 9C 9H 6C", "8C"),
    "spit-run": ("9H 3D", "KC 8D TD 7C 6H", "9C"),
    "spit-slap": ("3S KD", "- - 4H - -", "8C"),
    "speed-play": ("5S KD", "6H 7C 6D TC TH", "9C"),
    "speed-corner": ("QS 8D", "KH AC 2D 5C 5H", "9C"),
    "speed-draw": ("3S KD", "7C - 7H 9C 9H", "4H"),
    "speed-stuck": ("3S KD", "7C 7H 9C 9H 6C", "8C"),
    "speed-run": ("9H 3D", "KC 8D TD 7C 6H", "9C"),
    "speed-finish": ("3S KD", "- 4H - 5C -", "8C"),
}
LESSON_NAMES = tuple(_LESSONS)

# The partner's cards. None of them may fit in the lessons that show the learner a stuck table.
_PARTNER = ["JS", "JC", "TS", "8S", "JH"]
_SMALL_PILE = 4


class _OnlyCalls:
    def choose(self, view: View, seat: int, legal: Sequence[Move]) -> Move | None:
        return CALL if CALL in legal else None


def lesson_match(name: str, rng: random.Random) -> Match:
    """A paused match at the start of one of `LESSON_NAMES`."""
    log = Log()
    engine = set_up(_position(name), log.shuffler(rng.shuffle))
    partner = BotSeat(1, Bot(_OnlyCalls(), Reflexes(HIGHEST_LEVEL, rng)))
    return Match(engine, log, rng, bots=(None, partner))


def _position(name: str) -> dict[str, Any]:
    game, step = name.split("-")
    tops, places, next_card = _LESSONS[name]
    piles = [[] if place == "-" else place.split("+") for place in places.split()]
    used = {*tops.split(), *_PARTNER, next_card, *(card for pile in piles for card in pile)}
    spare = [card for card in deck_for(Rules()) if card not in used]

    def take(count: int) -> list[Card]:
        return [spare.pop() for _ in range(count)]

    position: dict[str, Any] = {
        "rules": {"game": game},
        "phase": "play",
        "round": 1,
        "called": [False, False],
        "lone_pile": None,
        "chooser": None,
        "score": [0, 0],
        "winner": None,
    }
    if game == "spit":
        layouts = (piles, [[card] for card in _PARTNER])
        position["seats"] = [
            {"piles": [{"down": pile[:-1], "up": pile[-1:]} for pile in layout], "spit": spit}
            for layout, spit in zip(layouts, ([*take(7), next_card], take(8)), strict=True)
        ]
    else:
        position["seats"] = [
            {"hand": [pile[0] if pile else None for pile in piles], "stock": []},
            {"hand": _PARTNER, "stock": take(6)},
        ]
        position["sides"] = [take(6), take(6)]
        (position["seats"][0]["stock"] if step == "draw" else position["sides"][0]).append(next_card)
    left, right = tops.split()
    position["centre"] = [[*take(_SMALL_PILE), left], [*spare, right]]
    return position

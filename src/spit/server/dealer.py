"""Sets up each of a table's games."""

import random
from dataclasses import replace

from spit.bots.bot import computer
from spit.match.bot_seat import BotSeat
from spit.match.lessons import LESSON_NAMES, lesson_match
from spit.match.match import Match
from spit.protocol import NewTable
from spit.records.log import Log, open_game
from spit.rules.cards import secure_shuffle
from spit.rules.engine import Position
from spit.rules.game import set_up
from spit.rules.options import Rules

USUAL_LEVEL = 3


class Dealer:
    """No request can supply `seed`, or a `position` for the first game: they are for tests and benchmarks."""

    def __init__(
        self, wish: NewTable, rules: Rules, *, seed: int | None = None, position: Position | None = None
    ) -> None:
        self.opponent = wish.opponent
        self.auto = wish.auto and not wish.tutorial
        self.level = wish.level or USUAL_LEVEL
        self.rules = Rules(**position["rules"]) if position else rules
        self.lesson = next(n for n in LESSON_NAMES if n.startswith(rules.game)) if wish.tutorial else None
        self._position = position
        self._rng = random.Random(seed)
        self._shuffle = secure_shuffle if seed is None else random.Random(seed).shuffle

    def deal(self, head_starts: list[int], gaps_ms: list[int]) -> Match:
        """A new match, paused."""
        if self.lesson:
            return lesson_match(self.lesson, self._rng)
        log = Log()
        if self._position:
            engine, self._position = set_up(self._position, log.shuffler(self._shuffle)), None
        else:
            rules = replace(self.rules, head_start=head_starts[0] - head_starts[1])
            engine = open_game(rules, log, self._shuffle)
        bot = BotSeat(1, computer(self.level, self._rng)) if self.opponent == "computer" else None
        return Match(engine, log, self._rng, bots=(None, bot), gaps_ms=gaps_ms, auto=self.auto)

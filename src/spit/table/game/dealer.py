"""Deals each of a table's games."""

import random

from spit.match import daily
from spit.match.lessons import lesson_match
from spit.match.match import Match
from spit.match.opponent import BOT_VERSION, match_against_computer
from spit.records.log import Log, deals_among, open_game
from spit.rules.cards import Card, Shuffle, secure_shuffle
from spit.rules.game import set_up
from spit.rules.options import Rules
from spit.rules.views import Position
from spit.table.configs import TableConfig
from spit.table.game.state import Deal


class Dealer:
    """No request can supply `seed`, or a `position` for the first game: they are for tests and benchmarks."""

    def __init__(self, *, seed: int | None = None, position: Position | None = None) -> None:
        self.is_from_the_deck = False
        """False for a game from a prepared position, which no log can bring back."""
        self._position = position
        self._rng = random.Random(seed)
        self._shuffle = secure_shuffle if seed is None else random.Random(seed).shuffle

    def computer_for(self, config: TableConfig) -> tuple[int, int]:
        """The seed of the computer's luck in the next game, and the computer's version."""
        if config.challenge:
            return config.challenge.bot_seed, config.challenge.bot_version
        return daily.bot_seed_of(config.daily) if config.daily else self._rng.randrange(1, 2**53), BOT_VERSION

    def open_match(self, config: TableConfig, deal: Deal, log: Log) -> Match:
        """A paused match: the one that `log` has so far, which is a new one if that is empty."""
        self.is_from_the_deck = not (config.lesson or self._position)
        if config.lesson:
            return lesson_match(config.lesson, self._rng)
        terms = deal.terms
        if self._position:
            engine, self._position = set_up(self._position, log.shuffler(self._shuffle)), None
        else:
            rules = Rules(**terms.rules)
            engine = open_game(rules, log, _with_set_deals(config, rules, log, self._shuffle))
        if not terms.level:
            return Match(engine, log, self._rng, gaps_ms=terms.gaps_ms, auto=terms.auto)
        return match_against_computer(
            engine,
            log,
            self._rng,
            level=terms.level,
            bot_seed=deal.bot_seed,
            bot_version=deal.bot_version,
            gaps_ms=terms.gaps_ms,
            auto=terms.auto,
        )


def _with_set_deals(config: TableConfig, rules: Rules, log: Log, shuffle: Shuffle) -> Shuffle:
    """A challenge and a day have their own deals. A challenge's new side piles are shuffled."""

    def arrange(cards: list[Card]) -> None:
        dealt = len(deals_among(log.shuffles, rules))
        if config.daily:
            # A new side pile takes its order from the day too, so that the same play is the same game.
            cards.sort(key=daily.deck_of(config.daily, dealt).index)
        elif deals_among([cards], rules) and config.challenge and dealt < len(config.challenge.deals):
            cards[:] = config.challenge.deals[dealt].split()
        else:
            shuffle(cards)

    return arrange if config.daily or config.challenge else shuffle

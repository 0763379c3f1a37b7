"""One simulated game: the server's own match, with a clock that jumps to whatever is due next."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spit.bots.named import Entrant, StrategyError
from spit.bots.seat import BotSeat
from spit.bots.stopwatch import Stopwatch
from spit.match.match import Match
from spit.match.move_queue import Outcome
from spit.records.figures import Figures
from spit.records.log import Log, open_game
from spit.records.record import LONGEST_NAME, MOST_ENTRIES, Player, Record
from spit.rules.engine import SEATS
from spit.rules.options import Rules

LONGEST_STANDSTILL_MS = 10 * 60_000


@dataclass(frozen=True)
class Pairing:
    """Bot A against bot B. Each pair here is A's and then B's, and a positive head start is A's."""

    rules: Rules
    bots: tuple[Entrant, Entrant]
    round_trips_ms: tuple[float, float] = (0, 0)
    gaps_ms: tuple[int, int] = (0, 0)
    seed: int = 0
    hurries: bool = False
    """Whether A stands for a person, for whom B hurries as the computer does."""
    counts_thinking: bool = False
    """Whether the real time of each decision is added to the bot's reaction."""
    auto: bool = False
    """Whether cards are turned and drawn for both."""


class Played(NamedTuple):
    record: Record
    figures: Figures
    rounds: int


def seat_of_a(number: int) -> int:
    """The bots swap seats after every game."""
    return number % 2


def by_seat(rules: Rules, a_seat: int) -> Rules:
    """Rules whose positive head start is A's, as the engine takes them when A has this seat."""
    return replace(rules, head_start=-rules.head_start) if a_seat else rules


def play(pairing: Pairing, number: int, stopwatches: Sequence[Stopwatch | None] = (None, None)) -> Played:
    """The game with this number, from 0. `stopwatches` time A's and B's decisions.

    Unless their time counts against the bots, the game depends on nothing but the pairing and the number.
    """
    rng = random.Random(f"{pairing.seed} {number}")
    # Seed the global generator too, so that a strategy that uses `random` repeats its games.
    random.seed(rng.getrandbits(64))
    order = (1, 0) if seat_of_a(number) else (0, 1)
    entrants = [pairing.bots[side] for side in order]
    round_trips_ms = [pairing.round_trips_ms[side] for side in order]
    gaps_ms = [pairing.gaps_ms[side] for side in order]
    log = Log()
    rules = by_seat(pairing.rules, seat_of_a(number))
    engine = open_game(rules, log, random.Random(rng.getrandbits(64)).shuffle)
    try:
        bots = [
            BotSeat(seat, entrants[seat].bot(rng), round_trips_ms[seat], stopwatches[order[seat]])
            for seat in SEATS
        ]
        hurried = 1 - seat_of_a(number) if pairing.hurries else None
        match = Match(engine, log, rng, bots=bots, gaps_ms=gaps_ms, auto=pairing.auto, hurried=hurried)
        match.round_trips_ms = round_trips_ms
        clock = VirtualClock(match, [entrant.name for entrant in entrants])
        while engine.winner is None:
            clock.tick()
    except StrategyError as error:
        raise StrategyError(
            f"game {number + 1}: {error}\nposition: {json.dumps(engine.position())}"
        ) from error
    players = [_player(entrants[seat], gaps_ms[seat]) for seat in SEATS]
    return Played(match.record(players), match.figures(), engine.round)


class VirtualClock:
    """Starts a match between bots, and jumps to whatever is due next in it. `names` are by seat."""

    def __init__(self, match: Match, names: Sequence[str]) -> None:
        self.now_ms = 0.0
        self._match = match
        self._names = names
        self._moved_ms = 0.0
        match.resume(0)

    @property
    def stands_still(self) -> bool:
        """Whether the bots have waited for so long that they will never go on."""
        return self._match.due_ms() - self._moved_ms > LONGEST_STANDSTILL_MS

    def tick(self) -> list[Outcome]:
        """Do what is due next. A game that would never end raises a `StrategyError`."""
        match, names = self._match, self._names
        if self.stands_still:
            idle = " and ".join(names[seat] for seat in SEATS if match.legal(seat))
            raise StrategyError(f"{idle} could move, but waited for ten minutes")
        if len(match.log.entries) > MOST_ENTRIES:
            seats = {seat for _, seat, _ in match.log.entries[-100:]}
            busy = " and ".join(names[seat] for seat in SEATS if seat in seats)
            raise StrategyError(
                f"{busy} had not finished after {MOST_ENTRIES:,} moves; is it shifting for ever?"
            )
        self.now_ms = match.due_ms()
        outcomes = list(match.advance(self.now_ms))
        if outcomes:
            self._moved_ms = self.now_ms
        return outcomes


def _player(bot: Entrant, gap_ms: int) -> Player:
    if bot.strategy is None:
        return Player(level=bot.level, gap_ms=gap_ms)
    return Player(bot.name[:LONGEST_NAME], bot=True, gap_ms=gap_ms)

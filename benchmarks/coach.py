"""Whether the coach is right, and how long it takes: `python -m benchmarks.coach`."""

import sys
import time
from collections import Counter
from itertools import count, islice
from statistics import median

from spit import Rules
from spit.archive.replay import replay_as_json
from spit.bots import Random
from spit.bots.named import entrant
from spit.coach.coaching import coach
from spit.records.record import Record, write_record
from spit.simulate.game import Pairing, play, seat_of_a
from spit.simulate.series import wilson_interval
from tests.support.pupils import BadChooser, Pupil, WorstPlay, WrongPile, coached

LEVELS = range(3, 10)
GAMES = {"spit": 600, "speed": 3000}
LOST_GAMES = 300
LEAST_SHARE_RIGHT = 0.8
MOST_SHARE_BLAMED = 0.25
TIMED_GAMES = 40
LONGEST_REVIEW_MS = 1000

ADVISED = {"spit": (Random, BadChooser, WrongPile), "speed": (Random, BadChooser)}
# The game, the weakness, what plants it, and the verdict that it should get. A mild weakness has none,
# since many of its games are lost for other reasons.
PUPILS = (
    ("spit", "two levels slower", {"levels_slower": 2}, "pace"),
    ("spit", "slaps the wrong pile", {"strategy": WrongPile}, "slaps"),
    ("spit", "takes 1.5 s to slap", {"slap_ms": 1500}, "slaps"),
    ("spit", "chooses badly", {"strategy": BadChooser}, "choices"),
    ("spit", "moves at random", {"strategy": Random}, None),
    ("spit", "plays its worst card", {"strategy": WorstPlay}, None),
    ("spit", "none", {}, None),
    ("speed", "two levels slower", {"levels_slower": 2}, "pace"),
    ("speed", "chooses badly", {"strategy": BadChooser}, "choices"),
    ("speed", "moves at random", {"strategy": Random}, None),
    ("speed", "plays its worst card", {"strategy": WorstPlay}, None),
    ("speed", "none", {}, None),
)


def level_in(number: int) -> int:
    return LEVELS[number % len(LEVELS)]


def advice_wins(game: str, strategy: type, games: int) -> bool:
    wins = 0
    for number in range(games):
        level = level_in(number)
        pairing = Pairing(Rules(game=game), (Pupil(level, coached(strategy)), Pupil(level, strategy)), seed=1)
        wins += play(pairing, number).record.result.winner == seat_of_a(number)
    low, high = wilson_interval(wins, games)
    title = f"{game.title()}: {strategy.__name__} with the advice"
    print(f"{title} wins {wins / games:.0%} ({low:.0%} to {high:.0%})", flush=True)
    return low > 0.5


def game_against(game: str, weakness: dict, number: int) -> Record:
    """The pupil meets a sound pupil and the computer by turns, in both seats."""
    level, meets_computer = level_in(number), number % 4 < 2
    other = entrant(str(level)) if meets_computer else Pupil(level)
    pairing = Pairing(Rules(game=game), (Pupil(level, **weakness), other), seed=1, hurries=meets_computer)
    return play(pairing, number).record


def verdicts(game: str, weakness: dict, lost_games: int) -> dict[str, float]:
    played = ((number, game_against(game, weakness, number)) for number in count())
    lost = (record for number, record in played if record.result.winner != seat_of_a(number))
    causes = Counter(coach(record).verdict.cause for record in islice(lost, lost_games))
    return {cause: games / lost_games for cause, games in causes.most_common()}


def is_quick(game: str) -> bool:
    """The whole answer is timed: reading the record, the frames, the figures and the coach."""
    times_ms = []
    for number in range(TIMED_GAMES):
        data = write_record(game_against(game, {}, number))
        began = time.process_time()
        replay_as_json(data)
        times_ms.append((time.process_time() - began) * 1000)
    print(f"{game.title()}: a review takes {median(times_ms):.0f} ms of CPU, and at most {max(times_ms):.0f}")
    return max(times_ms) < LONGEST_REVIEW_MS


def main(scale: float = 1) -> None:
    misses = [f"{game}, time" for game in GAMES if not is_quick(game)]
    for game, strategies in ADVISED.items():
        for strategy in strategies:
            if not advice_wins(game, strategy, round(GAMES[game] * scale)):
                misses.append(f"{game}, advice to {strategy.__name__}")
    for game, title, weakness, wanted in PUPILS:
        shares = verdicts(game, weakness, round(LOST_GAMES * scale))
        found = ", ".join(f"{cause} {share:.0%}" for cause, share in shares.items())
        print(f"{game.title()}, weakness: {title}. Verdicts: {found}", flush=True)
        blamed = shares.get("pace", 0) + shares.get("choices", 0)
        is_overlooked = wanted and shares.get(wanted, 0) < LEAST_SHARE_RIGHT
        if is_overlooked or (not weakness and blamed > MOST_SHARE_BLAMED):
            misses.append(f"{game}, {title}")
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))

"""How fair games are on rough connections, and how soon play stops when one is cut.

The connections are models on a virtual clock (see line_models.py), so a run repeats exactly, and says
nothing of any real phone. Run it as `python -m benchmarks.lines`.
"""

import argparse
import random
import sys
from statistics import fmean

from benchmarks.line_models import LATE_MS, Game, Line, Tally
from benchmarks.scripted import share_text

CLEAN = Line()
ROUGH = {
    "far": Line(round_trip_ms=200),
    "late": Line(late_share=0.05),
    "dozing": Line(wakes_every_ms=307),
}
FAIR_SHARE = (0.46, 0.54)
SLOWEST_STOP_MS = 1000
"""On top of the round trip."""


def play_games(line: Line, options: argparse.Namespace) -> bool:
    wins, hours, tally = 0, 0.0, Tally()
    for number in range(options.games):
        step = -1 if number % 2 else 1
        lines, tallies = [CLEAN, line][::step], [Tally(), tally][::step]
        game = Game(options.game, number, lines, tallies, is_evened=not options.uneven)
        wins += game.play() == number % 2
        hours += game.now_ms / 3_600_000
    pulses = len(tally.round_trips_ms)
    print(
        f"  The clean line won {wins} of {options.games}, {share_text(wins, options.games)}. "
        f"The other was measured at {fmean(tally.round_trips_ms):.0f} ms, called unsteady in "
        f"{tally.unsteady_pulses / pulses:.1%} of pulses, and waited for {len(tally.waits_ms) / hours:.1f} "
        "times an hour."
    )
    return options.uneven or FAIR_SHARE[0] <= wins / options.games <= FAIR_SHARE[1]


def cut_games(line: Line, options: argparse.Namespace) -> bool:
    """The round trip is the one that the server had measured, and that the players were shown."""
    rng, stops_ms, beyond_ms = random.Random(0), [], []
    for number in range(options.cuts):
        cut_ms, tally = rng.uniform(2000, 10_000), Tally()
        lines = [CLEAN, line._replace(cut_ms=cut_ms)]
        game = Game("spit", number, lines, [Tally(), tally], is_evened=True)
        game.play(until_ms=cut_ms + 5000)
        stops_ms.append((tally.waits_ms[-1] if game.match.awaited else game.now_ms) - cut_ms)
        beyond_ms.append(stops_ms[-1] - max(tally.round_trips_ms[-2:]))
    print(
        f"  After {options.cuts} cuts, play stopped in a mean of {fmean(stops_ms):.0f} ms and at most "
        f"{max(stops_ms):.0f}, which was at most {max(beyond_ms):.0f} ms on top of the round trip."
    )
    # A late packet that left before the cut is still a sign of life, and its round trip is the longer.
    return max(beyond_ms) <= SLOWEST_STOP_MS + (LATE_MS[1] if line.late_share else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", nargs="+", choices=ROUGH, default=ROUGH)
    parser.add_argument("--game", choices=("spit", "speed"), default="spit")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--cuts", type=int, default=1000)
    parser.add_argument("--uneven", action="store_true", help="hold no moves")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    are_met = []
    for name in options.lines:
        print(f"A model of a {name} line:")
        are_met += [play_games(ROUGH[name], options), cut_games(ROUGH[name], options)]
    if not all(are_met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()

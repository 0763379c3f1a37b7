"""How the computer's levels, the planner and Match me measure up: `python -m benchmarks.bots`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import fmean

from spit import Rules
from spit.bots.named import entrant
from spit.simulate.game import Pairing
from spit.simulate.series import play_series, sum_up
from tests.support.match_me import match_me

SETTLING_GAMES = 10
PLAYERS = ["1", "2.5", "4", "5.5", "7", "8.5", "10", "spit.bots:Random@3", "spit.bots:Random@8"]
misses = []


def report(title: str, share: float, least: float, most: float = 1, remark: str = "") -> None:
    print(f"{title}: {share:.1%}{remark}", flush=True)
    if not least <= share <= most:
        misses.append(title)


def share_of(game: str, first: str, second: str, games: int) -> float:
    pairing = Pairing(Rules(game=game), (entrant(first), entrant(second)), seed=1)
    return sum_up(list(play_series(pairing, games))).shares[0]


def settled(game: str, player: str, seed: int):
    return list(match_me(game, player, seed, games=SETTLING_GAMES + 10))[SETTLING_GAMES:]


def strategies() -> None:
    for lower, higher in pairwise(range(1, 11)):
        report(
            f"Speed, level {higher} against {lower}",
            share_of("speed", str(higher), str(lower), 2000),
            0.6,
            0.85,
        )
    for game, least in (("spit", 0.7), ("speed", 0.55)):
        for level in (2, 5, 9):
            share = share_of(game, f"spit.bots:Planner@{level}", f"spit.bots:Random@{level}", 2000)
            report(f"{game.title()}, Planner against Random at level {level}", share, least)


def matching() -> None:
    with ProcessPoolExecutor() as pool:
        for game, newcomers in (("speed", 100), ("spit", 40)):
            for player in PLAYERS:
                runs = pool.map(settled, [game] * newcomers, [player] * newcomers, range(newcomers))
                games = [met for run in runs for met in run]
                remark = f" of games 11 to 20, at level {fmean(met.level for met in games):.1f}"
                report(
                    f"{game.title()}, {player} against Match me",
                    fmean(met.won for met in games),
                    0.4,
                    0.6,
                    remark,
                )


def main() -> None:
    for part in (strategies, matching):
        if len(sys.argv) == 1 or part.__name__ in sys.argv:
            part()
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}")


if __name__ == "__main__":
    main()

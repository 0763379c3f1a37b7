"""How the computer's levels, the planner and Match me measure up: `python -m benchmarks.bots [PART...]`."""

import sys
from itertools import pairwise
from statistics import fmean

from spit import Rules
from spit.bots import Planner
from spit.bots.named import entrant
from spit.rules.cards import JOKERS
from spit.rules.game import places_of
from spit.simulate.game import Pairing, play
from spit.simulate.series import play_series, sum_up
from tests.support.match_me import estimate_after, match_me
from tests.support.people import SLAPS_MS, Person

SETTLING_GAMES = 5
GAMES_EACH = 20
CARD_PLAY = (2, 5, 8)
PLAYERS = ["1", "2.5", "4", "5.5", "7", "8.5", "10", "spit.bots:Random@3", "spit.bots:Random@8"]
misses = []


class Spendthrift(Planner):
    """Plays a joker as soon as it has one, on the pile that the planner would choose."""

    def choose(self, view, seat, legal):
        places = places_of(view, seat)
        jokers = [move for move in legal if move.kind == "play" and places[move.source].face in JOKERS]
        return super().choose(view, seat, jokers or legal)


def report(title: str, share: float, least: float, most: float = 1, remark: str = "") -> None:
    print(f"{title}: {share:.1%}{remark}", flush=True)
    if not least <= share <= most:
        misses.append(title)


def share_of(game: str, first: str, second: str, games: int) -> float:
    pairing = Pairing(Rules(game=game), (entrant(first), entrant(second)), seed=1)
    return sum_up(list(play_series(pairing, games))).shares[0]


def settled(game: str, player, seed: int, junior: bool):
    return list(match_me(game, player, seed, games=GAMES_EACH, junior=junior))[SETTLING_GAMES:]


def strategies() -> None:
    for lower, higher in pairwise(range(1, 11)):
        report(
            f"Speed, level {higher} against {lower}",
            share_of("speed", str(higher), str(lower), 2000),
            0.6,
            0.85,
        )
    for game, games, least in (("spit", 1000, 0.7), ("speed", 2000, 0.55)):
        for level in (2, 5, 9):
            share = share_of(game, f"spit.bots:Planner@{level}", f"spit.bots:Random@{level}", games)
            report(f"{game.title()}, Planner against Random at level {level}", share, least)


def jokers() -> None:
    bots = entrant("spit.bots:Planner@5"), entrant("benchmarks.bots:Spendthrift@5")
    for game, games in (("spit", 2000), ("speed", 40_000)):
        summary = sum_up(list(play_series(Pairing(Rules(game=game, jokers=True), bots, seed=1), games)))
        low, high = summary.intervals[0]
        title = f"{game.title()}, Planner against one that plays its jokers at once"
        print(f"{title}: {summary.shares[0]:.1%} of {games} games ({low:.1%} to {high:.1%})", flush=True)
        if low <= 0.5:
            misses.append(title)


def report_matching(
    game: str, title: str, players: list, newcomers: int, least: float = 0.4, junior: bool = False
) -> None:
    runs = [settled(game, player, seed, junior) for player in players for seed in range(newcomers)]
    games = [met for run in runs for met in run]
    levels = (
        fmean(met.level for run in runs[at : at + newcomers] for met in run)
        for at in range(0, len(runs), newcomers)
    )
    remark = f" of {len(games)} games, at level {', '.join(f'{level:.1f}' for level in levels)}"
    report(f"{game.title()}, {title} against Match me", fmean(met.won for met in games), least, 0.6, remark)


def matching() -> None:
    for name in PLAYERS:
        # Level 1 meets a harder opponent after each win, and has no easier one to make up for that.
        report_matching("speed", name, [entrant(name)], newcomers=30, least=1 / 3 if name == "1" else 0.4)
    for slap_ms in SLAPS_MS:
        people = [Person(level, slap_ms) for level in CARD_PLAY]
        report_matching("spit", f"levels {CARD_PLAY} with a {slap_ms} ms slap", people, newcomers=8)
    report_matching("spit", "Random at levels 3 and 8", [entrant(name) for name in PLAYERS[-2:]], newcomers=6)


def slapping() -> None:
    for slap_ms in SLAPS_MS:
        person = Person(3, slap_ms)
        pairing = Pairing(Rules(), (person, entrant("5")), seed=1, hurries=True)
        share = sum_up(list(play_series(pairing, 100, jobs=1))).shares[0]
        report(f"Spit, {person.name} against level 5", share, 0, 0.5)


def first_ratings() -> None:
    for game in ("spit", "speed"):
        for own, level in ((2, 10), (8, 1)):
            pairing = Pairing(Rules(game=game), (Person(own, 600), entrant(str(level))), seed=1, hurries=True)
            estimates = (estimate_after(play(pairing, 2 * number), None) for number in range(100))
            levels = [estimate["level"] for estimate in estimates if estimate]
            title = f"{game.title()}, first ratings of level {own} against {level} that are within 1.5 of it"
            share = fmean(abs(one - own) <= 1.5 for one in levels)
            report(title, share, 0.9, remark=f" of {len(levels)}, mean {fmean(levels):.1f}")


def main() -> None:
    for part in (strategies, jokers, slapping, matching, first_ratings):
        if len(sys.argv) == 1 or part.__name__ in sys.argv:
            part()
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}")


if __name__ == "__main__":
    main()

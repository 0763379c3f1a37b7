"""Whether a child can beat the computer at Junior: `python -m benchmarks.junior`."""

import sys

from benchmarks.bots import GAMES_EACH, SETTLING_GAMES, misses, report, report_matching
from spit import Rules
from spit.bots.named import entrant
from spit.simulate.game import Pairing
from spit.simulate.series import play_series, sum_up
from tests.support.match_me import JUNIOR
from tests.support.people import Child

CHILDREN = {
    "speed": [Child(6000), Child(4000), Child(2000)],
    "spit": [Child(6000, 1000), Child(6000, 2000), Child(6000, 3000), Child(4000, 1500)],
}
GAMES = {"speed": 1000, "spit": 300}


def measure(game: str, child: Child) -> None:
    title = f"{child.play_ms / 1000:g} s a play"
    title += f" and {child.slap_ms / 1000:g} s a slap" if game == "spit" else ""
    pairing = Pairing(Rules(game=game, **JUNIOR), (child, entrant("1")), seed=1, hurries=True, auto=True)
    share = sum_up(list(play_series(pairing, GAMES[game], jobs=1))).shares[0]
    report(f"{game.title()}, {title} against level 1", share, 0.4, remark=f" of {GAMES[game]} games")
    newcomers = GAMES[game] // (GAMES_EACH - SETTLING_GAMES)
    report_matching(game, title, [child], newcomers, junior=True)


def main() -> None:
    for game, children in CHILDREN.items():
        for child in children:
            measure(game, child)
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}")


if __name__ == "__main__":
    main()

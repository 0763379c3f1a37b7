"""What the variants and handicaps do: `python -m benchmarks.variants [PART...]`.

It rewrites its table in benchmarks/README.md, the chart there, and the lengths that the first screen shows.
"""

import re
import sys
from collections import deque
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.chart import head_start_chart
from spit import Rules
from spit.bots.named import Entrant, entrant
from spit.records.entries import read_entry
from spit.records.replay import replay
from spit.simulate.game import Pairing, play
from spit.simulate.series import Summary, play_series, sum_up
from spit.table.game.offers import offer_after
from tests.support.people import Person

ROOT = Path(__file__).parents[1]
LEVEL = 5
CHILDS_LEVEL = 2
"""In Junior, it takes about 6 s for a play."""
GAMES = {"spit": 400, "speed": 2000}
BOTH = {"alternate_colours": True, "wrap": False, "play_equal": True, "jokers": True, "ranks": 10}
VARIANTS = {
    "spit": {"piles": 4, "slap": False, "stack_equal": True, "one_pile_finish": True, **BOTH},
    "speed": {"side_cards": 5, "target": 25, **BOTH},
}
HEAD_STARTS = (0, 2, 4, 6, 8, 10)
LEVELS_APART = (1, 2, 3, 4)
EVENINGS = {"spit": 60, "speed": 300}
PAIRS = {
    "spit": [
        (Person(5, 600), Person(5, 600)),
        (Person(5, 1000), Person(5, 300)),
        (Person(3, 600), Person(5, 600)),
        (Person(3, 1000), Person(5, 300)),
        (Person(4, 300), Person(8, 1000)),
        (Person(4, 1000), Person(8, 300)),
        (Person(2, 600), Person(8, 600)),
    ],
    "speed": [(Person(own, 600), Person(other, 600)) for own, other in ((5, 5), (3, 5), (4, 8), (2, 8))],
}


class Way(NamedTuple):
    title: str
    rules: Rules
    level: int = LEVEL
    auto: bool = False


def series(rules: Rules, first: object, second: object, games: int, auto: bool = False) -> Summary:
    pairing = Pairing(rules, (entrant(str(first)), entrant(str(second))), seed=1, auto=auto)
    return sum_up(list(play_series(pairing, games)))


def ways_of(game: str) -> dict[str, Way]:
    """The standard rules (`game`), each variant alone, and the page's named ways that change several."""
    ways = {"game": Way("standard", Rules(game=game))}
    for name, value in VARIANTS[game].items():
        ways[name] = Way(f"`{name}={str(value).lower()}`", Rules(**{"game": game, name: value}))
    if game == "speed":
        ways["twenty_one"] = Way("Jokers wild, with twenty-one", Rules(game=game, jokers=True, side_cards=5))
    junior = Rules(game=game, ranks=10, wrap=False, side_cards=5)
    return {**ways, "junior": Way("Junior", junior, CHILDS_LEVEL, auto=True)}


def measure_way(way: Way) -> tuple[str, int]:
    """Its row of the table, and its median length in seconds."""
    title, rules, level, auto = way
    games = GAMES[rules.game] // (4 if rules.target else 1)
    even = series(rules, level, level, games, auto)
    thinking = series(rules, f"spit.bots:Planner@{level}", f"spit.bots:Random@{level}", games, auto)
    times = [
        f"{ms // 60_000}:{ms // 1000 % 60:02}" for ms in (even.median_duration_ms, even.long_duration_ms)
    ]
    cells = [rules.game.title(), title, f"{even.mean_rounds:.1f}", *times, f"{thinking.shares[0]:.0%}"]
    return f"| {' | '.join(cells)} |", even.median_duration_ms // 1000


def compare_variants() -> None:
    rows = [
        "| Game | Variant | Rounds | Half end within | Nine in ten within | Thinking wins |",
        "|---" * 6 + "|",
    ]
    lengths = []
    for game in VARIANTS:
        lengths.append(f"  {game}: {{")
        for name, way in ways_of(game).items():
            row, seconds = measure_way(way)
            rows.append(row)
            print(row, flush=True)
            # The page takes ten ranks for Junior, and twenty-one for its two variants together.
            if name not in ("ranks", "twenty_one"):
                lengths.append(f"    {name}: {seconds},")
        lengths.append("  },")
    page, table = ROOT / "benchmarks/README.md", rf"{re.escape(rows[0])}\n(\|.*\n)+"
    page.write_text(re.sub(table, "\n".join(rows) + "\n", page.read_text("utf-8")), "utf-8")
    write_figures("SECONDS", lengths)


def compare_head_starts() -> None:
    shares = {}
    for game in VARIANTS:
        for apart in LEVELS_APART:
            shares[game, apart] = line = [
                series(
                    Rules(game=game, head_start=cards), LEVEL - 1, LEVEL - 1 + apart, GAMES[game] // 2
                ).shares[0]
                for cards in HEAD_STARTS
            ]
            print(f"{game.title()}, {apart} levels slower:", *(f"{share:.0%}" for share in line), flush=True)
    (ROOT / "benchmarks/head-starts.svg").write_text(head_start_chart(HEAD_STARTS, shares), "utf-8")


def measure_levels(games: int = 20) -> None:
    """Even games have about as many moves at any level, so their length follows the time of a move."""

    def move_ms(pairing: Pairing) -> float:
        scores = list(play_series(pairing, games * (10 if pairing.rules.game == "speed" else 1), jobs=1))
        return sum(score.duration_ms for score in scores) / sum(score.moves for score in scores)

    lines = []
    for game in VARIANTS:
        ways = ways_of(game)
        for name, way in {game: ways["game"], f"{game}_junior": ways["junior"]}.items():
            plain = Pairing(way.rules, (Entrant("", way.level),) * 2, seed=1, auto=way.auto)
            plain_ms = move_ms(plain)
            times_ms = [
                move_ms(replace(plain, bots=(Entrant("", level),) * 2, hurries=True))
                for level in range(1, 11)
            ]
            lines.append(f"  {name}: {[round(one / plain_ms, 2) for one in times_ms]},")
            print(lines[-1], flush=True)
    write_figures("BY_LEVEL", lines)


def write_figures(name: str, lines: list[str]) -> None:
    module = ROOT / "web/setup/lengths.ts"
    figures = "\n".join([r"\1", *lines, "};"])
    source = re.sub(rf"(?s)(const {name}:.*?= \{{).*?\}};", figures, module.read_text("utf-8"))
    module.write_text(source, "utf-8")


def evening(game: str, first: Person, second: Person, seed: int) -> list[bool]:
    """Whether the first player won, in each of six games in which the two take every offer."""
    pairing, wins = Pairing(Rules(game=game), (first, second), seed=seed), []
    for number in range(6):
        record = play(pairing, 2 * number).record
        wins.append(record.result.winner == 0)
        engine = deque(replay(record), 1)[0].engine
        if offer := offer_after(engine, [*map(read_entry, record.entries)], pairing.gaps_ms):
            rules = replace(pairing.rules, head_start=offer.head_start[0] - offer.head_start[1])
            pairing = replace(pairing, rules=rules, gaps_ms=tuple(offer.gap_ms))
    return wins


def try_offers() -> None:
    misses = 0
    for game, pairs in PAIRS.items():
        for first, second in pairs:
            wins = [evening(game, first, second, seed) for seed in range(EVENINGS[game])]
            before, later = fmean(one[0] for one in wins), fmean(won for one in wins for won in one[3:])
            print(
                f"{game.title()}, {first.name} against {second.name}: {before:.0%}, then {later:.0%}",
                flush=True,
            )
            misses += not 0.4 <= later <= 0.6
    if misses:
        sys.exit(f"The offers did not even {misses} of these pairs.")


if __name__ == "__main__":
    for part in (compare_variants, measure_levels, compare_head_starts, try_offers):
        if len(sys.argv) == 1 or part.__name__ in sys.argv:
            part()

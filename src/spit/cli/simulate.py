"""`spit simulate`: bots play each other on a virtual clock."""

import json
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spit.cli.bot import BOT_HELP
from spit.cli.terminal import bad_argument, clock, fail, rules_in_words
from spit.rules.options import Rules, options_of

if TYPE_CHECKING:
    from spit.simulate.game import Pairing
    from spit.simulate.series import DecisionTime, Score, Summary

LONGEST_ROUND_TRIP_MS = 5000


def simulate(
    game: Annotated[str | None, typer.Option(metavar="GAME", help="spit, the default, or speed.")] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A rule option; repeat it for more. A head start is A's."),
    ] = None,
    bots: Annotated[tuple[str, str], typer.Option(metavar="A B", help=BOT_HELP)] = ("5", "5"),
    rtt: Annotated[
        tuple[float, float],
        typer.Option(metavar="MS MS", help="A's and B's round trip. Latencies are evened."),
    ] = (0, 0),
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to play.")] = 200,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats an earlier run.")] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, metavar="N", help="Processes. Without it: one for each core."),
    ] = None,
    count_thinking: Annotated[
        bool,
        typer.Option("--count-thinking", help="Add the real time of each decision to the bot's reaction."),
    ] = False,
    timing: Annotated[
        bool, typer.Option("--timing", help="Put each bot's time for a decision among the results.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
) -> None:
    """Let two bots play many games, swapping seats, and see who wins."""
    import sys
    from contextlib import redirect_stdout

    from msgspec import to_builtins

    from spit.bots.named import entrant
    from spit.simulate.game import Pairing
    from spit.simulate.series import decision_time, sum_up

    with bad_argument("--game or --rule"):
        rules = _rules(game, rule or [])
    with bad_argument("--bots"), redirect_stdout(sys.stderr):
        entrants = entrant(bots[0]), entrant(bots[1])
    if not all(0 <= ms <= LONGEST_ROUND_TRIP_MS for ms in rtt):
        raise typer.BadParameter(f"a round trip is from 0 to {LONGEST_ROUND_TRIP_MS} ms", param_hint="--rtt")
    seed = secrets.randbelow(10**6) if seed is None else seed
    pairing = Pairing(rules, entrants, rtt, seed=seed, counts_thinking=count_thinking)
    scores = _play(pairing, games, jobs, records)
    summary, times = sum_up(scores), [decision_time(scores, side) for side in (0, 1)]
    # Real times differ from run to run, so they join the results, which a seed repeats, only on request.
    has_times = timing or count_thinking
    if as_json:
        results = to_builtins(summary) | {"bots": bots, "seed": seed, "rules": options_of(rules)}
        print(json.dumps(results | ({"decision_times": to_builtins(times)} if has_times else {})))
    else:
        _print_summary(pairing, summary)
        typer.echo(_times_in_words(times), err=not has_times)


def _rules(game: str | None, settings: list[str]) -> Rules:
    options: dict[str, object] = {} if game is None else {"game": game.lower()}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.lower().partition("="))
        if not equals:
            raise ValueError(f"{setting!r} is not NAME=VALUE, such as piles=4 or slap=false")
        try:
            value: object = int(text)
        except ValueError:
            value = {"true": True, "false": False}.get(text, text)
        if options.setdefault(name.replace("-", "_"), value) != value:
            raise ValueError(f"option {name} is given twice")
    return Rules(**options)  # type: ignore[arg-type]


def _play(pairing: "Pairing", games: int, jobs: int | None, records: Path | None) -> "list[Score]":
    from concurrent.futures import BrokenExecutor

    from rich.console import Console
    from rich.progress import track

    from spit.bots.named import StrategyError
    from spit.simulate.series import play_series

    console = Console(stderr=True)
    scores = play_series(pairing, games, jobs=jobs, records=records)
    try:
        return list(
            track(scores, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
        )
    except StrategyError as error:
        fail(f"with seed {pairing.seed}, {error}")
    except BrokenExecutor:
        fail("a process that was playing games died")
    except OSError as error:
        fail(f"can't write to {error.filename or records}: {error.strerror}" if records else str(error))
    finally:
        scores.close()


def _print_summary(pairing: "Pairing", summary: "Summary") -> None:
    games = f"{summary.games:,} game{'s' * (summary.games != 1)}"
    print(f"{rules_in_words(options_of(pairing.rules))}: {games}, seed {pairing.seed}")
    names = [bot.name if bot.strategy else f"level {bot.name}" for bot in pairing.bots]
    name_width, wins_width = max(map(len, names)), len(str(summary.games))
    for side, name in enumerate(names):
        low, high = summary.intervals[side]
        print(
            f"{'AB'[side]}  {name:{name_width}}  won {summary.wins[side]:>{wins_width}}"
            f"  {summary.shares[side]:6.1%}  (95% sure: {low:.1%} to {high:.1%})"
        )
    moves = summary.moves / summary.games
    print(f"A game has {summary.mean_rounds:.1f} rounds and {moves:.0f} moves on average.")
    median, long = clock(summary.median_duration_ms), clock(summary.long_duration_ms)
    print(f"Half end within {median}, nine in ten within {long}.")


def _times_in_words(times: "list[DecisionTime]") -> str:
    a, b = (f"{time.mean_ms:,.2f} ms (longest {time.longest_ms:,.1f})" for time in times)
    return f"Mean time for a decision: A {a}, B {b}."

import json
import random
import signal
import subprocess
import sys

import pytest

from spit import Game
from spit.records.reader import read_record
from spit.simulate.series import wilson_interval
from tests.support import command


def test_the_faster_bot_wins_from_either_seat_and_each_record_replays(spit, folder):
    line = (
        "simulate --game speed --bots 9 2 --games 6 --seed 1 --rule head_start=2 --records out/games --json"
    )
    summary = json.loads(spit(line).stdout)
    assert (summary["games"], summary["wins"], summary["shares"]) == (6, [6, 0], [1, 0])
    paths = sorted((folder / "out/games").iterdir())
    records = [read_record(path.read_bytes()) for path in paths]
    assert [record.players[0].level for record in records] == [9, 2] * 3
    assert [record.rules["head_start"] for record in records] == [2, -2] * 3
    assert summary["moves"] == sum(
        json.loads(spit(f"replay {path} --json").stdout)["moves"] for path in paths
    )


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_another_deck_is_played_with_and_named(spit, game):
    line = f"simulate --game {game} --rule jokers=true --rule ranks=10 --bots 5 spit.bots:Random@5"
    name = f"{game.title()} (jokers=true, ranks=10): "
    assert spit(f"{line} --games 1 --seed 1 --records out").stdout.startswith(name)
    assert spit("replay out/seed-1-game-000001.json").stdout.startswith(name)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(strategy):
    strategy("print('thinking'); return random.choice(legal)")

    def run(seed, jobs):
        line = f"simulate --game speed --bots mine:Mine@5 spit.bots:Random@5 --games 30 --json --seed {seed}"
        words = [sys.executable, "-c", "from spit.cli import main; main()", *line.split(), "--jobs", jobs]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    assert run(1, "1") == run(1, "3")
    assert run(1, "1")["moves"] != run(2, "1")["moves"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_a_run_that_is_stopped_takes_its_workers_along_even_from_an_endless_loop(strategy, stop, status):
    strategy("print('thinking', flush=True); __import__('time').sleep(120)")
    line = "simulate --bots mine:Mine@5 5 --games 200 --jobs 2"
    # A shell starts its background jobs with Ctrl-C ignored.
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with command.spit(*line.split(), prelude=prelude) as process:
        heard = ""
        while heard.count("thinking") < 2:
            heard += process.stderr.readline() or pytest.fail(heard)
        process.send_signal(stop)
        # The streams end only when every worker has let go of them.
        _, said = process.communicate(timeout=60)
    assert process.returncode == status and "Traceback" not in said


def test_a_class_that_a_function_made_plays_on_many_cores(spit, folder):
    (folder / "made.py").write_text(
        "def make():\n    class Inner:\n        choose = lambda *given: given[-1][0]\n    return Inner\n"
        "Made = make()"
    )
    assert spit("simulate --game speed --bots made:Made@5 5 --games 20 --jobs 2").exit_code == 0


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_what_a_strategy_does_to_its_view_changes_nothing(spit, strategy, game):
    def run(body):
        strategy(body)
        sys.modules.pop("mine", None)
        return spit(f"simulate --game {game} --bots mine:Mine@5 5 --games 2 --seed 1 --json").stdout

    assert run("return legal[0]") == run("view['centre'][0].clear(); view.clear(); return legal[0]")


def test_a_run_without_a_seed_names_the_one_that_repeats_it(spit):
    first = spit("simulate --games 2 --rule alternate-colours=True").stdout
    heading = first.splitlines()[0]
    assert heading.startswith("Spit (alternate_colours=true): 2 games, seed ")
    assert (
        spit(f"simulate --games 2 --rule alternate_colours=true --seed {heading.split()[-1]}").stdout == first
    )


def test_a_bots_name_carries_arguments_that_each_game_gets_afresh(spit, folder):
    (folder / "mine.py").write_text(
        "class Mine:\n    choose = lambda *given: given[-1][0]\n"
        "    def __init__(self, depth, seen, note=''):\n        seen.append(depth); print(seen, note)"
    )
    name = f"mine:Mine(-1.5, note='a@5:{'x' * 200})', seen=[True])@9"
    result = spit(f'simulate --game speed --bots "{name}" 5 --games 2 --records out --json')
    assert result.stderr == f"[True, -1.5] a@5:{'x' * 200})\n" * 2
    assert json.loads(result.stdout)["bots"][0] == name
    assert read_record(min((folder / "out").iterdir()).read_bytes()).players[0].name == name[:200]


def test_thinking_is_reported_and_on_request_counted(spit, strategy, monkeypatch):
    monkeypatch.setattr(random, "seconds", 0, raising=False)
    monkeypatch.setattr("spit.simulate.series.perf_counter", lambda: random.seconds)
    strategy("random.seconds += 3 if legal[0].kind == 'play' else 1; return legal[0]")
    line = "simulate --game speed --bots 5 mine:Mine@9 --games 4 --seed 1"
    free, timed, counted = (
        json.loads(spit(f"{line} --json {flag}").stdout) for flag in ("", "--timing", "--count-thinking")
    )
    computers, own = timed.pop("decision_times")
    assert computers == {"mean_ms": 0, "longest_ms": 0} and 1000 < own["mean_ms"] < own["longest_ms"] == 3000
    assert timed == free and (free["wins"], counted["wins"]) == ([0, 4], [4, 0])
    assert f"A 0.00 ms (longest 0.0), B {own['mean_ms']:,.2f} ms" in spit(line).stderr
    assert "(longest 3,000.0)" in spit(f"{line} --timing").stdout


def test_latencies_are_evened_up_to_the_longest_hold(spit):
    def near_wins(far_ms):
        line = f"simulate --game speed --bots 10 10 --rtt 20 {far_ms} --games 100 --seed 1 --jobs 1 --json"
        return json.loads(spit(line).stdout)["wins"][0]

    assert 35 <= near_wins(200) <= 65
    assert near_wins(700) >= 75


def test_the_confidence_interval_is_wilsons():
    assert wilson_interval(81, 263) == (0.2553, 0.3662)
    assert wilson_interval(0, 20) == (0, 0.1611)


@pytest.mark.parametrize("rules", ["--game speed", "--rule stack_equal=true", "--rule piles=4"])
def test_always_taking_the_first_legal_move_finishes_a_game(spit, strategy, rules):
    strategy("return legal[0]")
    assert spit(f"simulate --bots mine:Mine@5 mine:Mine@6 --games 3 --seed 1 {rules}").exit_code == 0


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "in seat 1 raised ZeroDivisionError: division by zero (mine.py, line 4)"),
        (
            "return random.choice([])",
            "in seat 1 raised IndexError: Cannot choose from an empty sequence (mine",
        ),
        ("return type(legal[0])('spit', 0)", "in seat 1 returned Move('spit', source=0, target=None), which"),
        ("raise SystemExit", "in seat 1 raised SystemExit"),
        ("return 'spit'", "in seat 1 returned 'spit', which is illegal"),
        (
            "return type(legal[0]).parse('slap 0')",
            "in seat 1 returned Move.parse('slap 0'), which is illegal",
        ),
        ("return None", "could move, but waited for ten minutes"),
        ("return legal[-1]", "had not finished after 500 moves"),
    ],
)
def test_a_faulty_strategy_is_reported_by_name_with_the_position(spit, strategy, monkeypatch, body, words):
    monkeypatch.setattr("spit.simulate.game.MOST_ENTRIES", 500)
    strategy(body)
    result = spit("simulate --bots 5 mine:Mine@5 --games 1 --seed 1")
    assert result.exit_code == 1 and f"with seed 1, game 1: mine:Mine@5 {words}" in result.stderr
    assert Game.from_position(json.loads(result.stderr.split("position: ")[1])).winner is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--game snap", "option game must be spit or speed"),
        ("--rule trumps=2", "unknown option 'trumps'"),
        ("--rule piles", "not NAME=VALUE"),
        ("--rule slap=maybe", "must be true or false"),
        ("--game spit --rule game=speed", "given twice"),
        ("--bots 0 5", "'0' is not a bot"),
        ("--bots 5 mine:Mine", "module:Class@LEVEL"),
        ("--bots 5 absent:Mine@5", "No module named 'absent'"),
        ("--bots 5 json:JSONDecoder@5", "with a method choose"),
        ("--bots 5 random:Mine@5", "random.py has no class Mine"),
        ("--bots 5 spit.bots:Random(sed=1)@5", "unexpected keyword argument 'sed'"),
        ("--bots 5 spit.bots:Random(seed=one)@5", "can't read the arguments"),
        ("--bots 5 spit.bots:Random(seed=1,seed=2)@5", "can't read the arguments"),
        ("--bots 5 spit.bots:Random(1)(2)@5", "can't read the arguments"),
        ("--bots 5 spit.bots:Random(exit())@5", "can't read the arguments"),
        ("--bots 5 spit.bots:Random(**{})@5", "can't read the arguments"),
        ("--rtt 0 nan", "a round trip is from 0"),
        ("--games 0", "--games"),
    ],
)
def test_a_bad_argument_exits_with_2_and_names_the_cause(spit, arguments, words):
    result = spit(f"simulate {arguments}")
    assert result.exit_code == 2 and words in result.stderr


def test_a_folder_for_records_that_cannot_be_made_is_named(spit, folder):
    (folder / "taken").touch()
    result = spit("simulate --games 1 --records taken")
    assert result.exit_code == 1 and "can't write to taken" in result.stderr

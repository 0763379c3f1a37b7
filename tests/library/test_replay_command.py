import json
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from spit import Game, Rules
from spit.records.record import Player, write_record
from tests.support import command
from tests.support.games import finished
from tests.support.pupils import Pupil, WrongPile, lost_game

RECORD = Path(__file__).parents[1] / "fixtures/record-v1-spit.json"


def test_the_json_has_the_winner_the_counts_and_the_last_position(spit):
    summary = json.loads(spit(f"replay '{RECORD}' --json").stdout)
    assert (summary["winner"], summary["rounds"], summary["moves"]) == (0, 2, 141)
    assert Game.from_position(summary["position"]).winner == 0


def test_the_summary_gives_the_rules_and_the_points(spit, folder):
    game = finished(1, target=10, auto=True)
    (folder / "game.json").write_bytes(write_record(game.record))
    won, lost = (player.points for player in game.figures.players)
    first_line = f"Speed (target=10, auto=true): Ada beat Level 3, with {won} points to {lost}.\n"
    assert spit("replay game.json").stdout.startswith(first_line)


def test_the_coach_says_what_decided_it_with_each_round_and_the_costliest_choices(spit, folder):
    record = lost_game(Rules(), Pupil(6, WrongPile))
    (folder / "game.json").write_bytes(write_record(replace(record, players=(Player("Ada"), Player("Bo")))))
    text, coaching = (
        spit("replay game.json").stdout,
        json.loads(spit("replay game.json --json").stdout)["coaching"],
    )
    slapped, choice = coaching["verdict"]["slapped"], coaching["choices"][0][0]
    assert f"\nThe slaps decided it: Ada took {slapped[0]} cards at them, and Bo {slapped[1]}.\n" in text
    assert text.count("\nRound ") == len(coaching["rounds"]) > 1
    took = f"frame {choice['frame']}: took the pile of {max(choice['piles'])}"
    assert f"Costliest choices of Ada:\n  Round {choice['round']}, {took}" in text


def test_a_name_cannot_steer_the_terminal(spit, folder):
    fields = json.loads(RECORD.read_bytes())
    fields["players"][0]["name"] = "[red]Ő\x1b[2J\n"
    (folder / "game.json").write_text(json.dumps(fields))
    assert spit("replay game.json").stdout.startswith("Spit: [red]Ő\\x1b[2J\\n beat Level 8.\n")


def test_a_name_that_the_terminal_cannot_show_is_spelled_out(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with command.spit("replay", RECORD) as process:
        assert process.communicate(timeout=60)[0].startswith("Spit: Els\\u0151 j\\xe1t")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("half.json", "half.json: the record is cut short, at line 1"),
        ("games.zip", "is a ZIP file; unpack it"),
        ("absent.json", "can't read absent.json"),
    ],
)
def test_a_file_that_cannot_be_replayed_exits_with_1_and_one_line(spit, folder, name, words):
    (folder / "half.json").write_bytes(RECORD.read_bytes()[:2000])
    with zipfile.ZipFile(folder / "games.zip", "w") as games:
        games.write(RECORD, "game.json")
    result = spit(f"replay {name}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr

from spit import Rules
from spit.bots.named import entrant
from spit.records.reader import read_record
from spit.simulate.game import Pairing
from spit.simulate.series import play_series


def test_runs_with_one_seed_and_folder_lose_no_record_in_turn_or_at_once(tmp_path):
    def run(level):
        pairing = Pairing(Rules(game="speed"), (entrant(level), entrant(level)), seed=1)
        return play_series(pairing, 2, records=tmp_path)

    list(run("7"))
    # This run has chosen its names, and has written nothing yet.
    (tmp_path / "seed-1-run-2.part").touch()
    list(run("9"))
    levels = {path.name: read_record(path.read_bytes()).players[0].level for path in tmp_path.glob("*.json")}
    assert levels == {
        f"{stem}-game-00000{game}.json": level
        for stem, level in (("seed-1", 7), ("seed-1-run-3", 9))
        for game in (1, 2)
    }

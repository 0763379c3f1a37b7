"""Match me, and the rating behind it. benchmarks/bots.py measures it properly."""

from itertools import pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from spit import Rules
from spit.bots.named import Entrant
from spit.match.junior import junior_revised
from spit.match.rating import LONGEST_STEP, Evidence, Opposition, revised, step_after
from spit.records.record import Player
from spit.simulate.game import Pairing, play
from tests.support.games import finished
from tests.support.match_me import JUNIOR, estimate_after, match_me, rate
from tests.support.people import Child, Person


def moved(game, before=(None, None), **players):
    record = replace(
        game.record, players=(players.get("first", game.record.players[0]), game.record.players[1])
    )
    return [after is not None for after in rate(record, game.figures, before)]


@pytest.mark.parametrize("strength", [1, 5.5, 10])
def test_match_me_settles_at_a_players_strength_in_small_steps(strength):
    played = [list(match_me("speed", Entrant("", strength), seed, games=14)) for seed in range(12)]
    # A win leads to the next opponent up, and none is below the first.
    assert fmean(games[10].level for games in played) == pytest.approx(strength, abs=0.6)
    assert 0.3 <= fmean(game.won for games in played for game in games[10:]) <= 0.7
    steps = [abs(one.level - other.level) for games in played for one, other in pairwise(games[1:])]
    assert max(steps) <= LONGEST_STEP + 1e-9


@pytest.mark.parametrize(
    ("level", "strength", "met", "step", "after"),
    [
        (3.6, 3.6, 4, 1, 5),
        (3.2, 2.5, 3.2, 1, 4),
        (3.9, 4.6, 3.9, 0, 3),
        (3.9, 3.9, 3.9, -1, 2.4),
        (3.2, 4.5, 3.2, 1, 4.5),
        (10, 10, 10, 1, 10),
        (1, 1, 1, -1, 1),
        (8.2, 8.2, 1, -1, 8.2),
        (3.2, 3.2, 1, 1, 3.2),
        (3.2, 3.2, 3.2, None, 3.2),
    ],
)
def test_a_result_against_the_opponent_who_was_due_bounds_the_next(level, strength, met, step, after):
    known = {"level": level, "pace": strength, "edge": 0, "games": 9}
    evidence = Evidence(strength, Opposition(met), None, False, [], step)
    assert revised(known, evidence, "speed", won=step == 1)["level"] == after


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_a_heavy_loss_is_a_step_down_and_most_losses_to_an_equal_are_none(game):
    def steps(person, level, **rules):
        pairing = Pairing(Rules(game=game, **rules), (person, Entrant("", level)), seed=1, hurries=True)
        games = (play(pairing, 2 * number) for number in range(12))
        return [step_after(one.record, one.figures, 0) for one in games]

    assert steps(Person(2, 1000), 9).count(-1) >= 7
    even = steps(Person(5, 600), 5)
    assert even.count(0) > even.count(-1) and 1 in even
    assert set(steps(Person(9, 300), 2, head_start=2)) == {None}


def test_the_slowest_child_who_beats_dozy_meets_puff():
    evidence = Evidence(0, Opposition(1), 1, False, [], 1)
    assert revised(None, evidence, "speed", won=True)["level"] == 2


def rated(game, person, level, before=None, number=0, **rules):
    pairing = Pairing(Rules(game=game, **rules), (person, Entrant("", level)), seed=1, hurries=True)
    return estimate_after(play(pairing, 2 * number), before)


@pytest.mark.parametrize("game", ["spit", "speed"])
@pytest.mark.parametrize(("own", "level"), [(2, 10), (8, 1)])
def test_a_first_rating_comes_from_the_play_and_not_from_the_opponent(game, own, level):
    assert rated(game, Person(own, 600), level)["level"] == pytest.approx(own, abs=1)


def test_a_quick_slap_raises_a_rating_in_spit_unless_the_piles_are_chosen():
    quick, slow = (rated("spit", Person(5, slap_ms), 5) for slap_ms in (300, 1000))
    assert quick["slap"] > 7.5 and slow["slap"] < 4.5 and quick["level"] > slow["level"] + 0.5
    assert "slap" not in rated("spit", Person(5, 300), 5, slap=False)


def test_an_edge_that_stood_in_for_the_slap_does_not_count_twice():
    stored = {"level": 6.5, "pace": 4, "edge": 2.5, "games": 30}
    after = rated("spit", Person(4, 300), 6.5, stored)
    assert abs(after["edge"]) < 0.5 and 6.5 - LONGEST_STEP <= after["level"] < 6.5


def test_margins_move_a_rating_at_the_same_pace():
    game, known = finished(1, ("Ada", "Ben"), levels=(5, 5)), {"level": 5, "pace": 5, "edge": 0, "games": 9}
    levels = []
    own, other = game.figures.players
    for margin in (-5, 0, 5):
        figures = replace(game.figures, players=(replace(own, margin=margin), other))
        levels.append(rate(game.record, figures, (known, None))[0]["level"])
    assert levels == sorted(set(levels))


def test_between_people_only_an_even_game_by_the_default_rules_counts():
    people = ("Ada", "Ben")
    assert moved(finished(1, people)) == moved(finished(1, people, target=10, piles=4)) == [True, True]
    assert (
        moved(finished(1, people, play_equal=True)) == moved(finished(1, people, head_start=2)) == [False] * 2
    )
    assert moved(finished(1, people), first=Player(gap_ms=700)) == [False, False]
    assert moved(finished(1, people), first=Player(bot=True)) == [False, False]


def test_against_the_computer_house_rules_count_too():
    assert moved(finished(1, play_equal=True)) == moved(finished(1, head_start=2)) == [True, False]
    assert moved(finished(1), first=Player(gap_ms=700)) == [False, False]


@pytest.mark.parametrize(
    ("level", "met", "won", "after"),
    [
        (None, 1, True, 2),
        (None, 1, False, 1),
        (4, 4, False, 3),
        (4, 9, True, 5),
        (4, 2, True, 4),
        (4, 9, False, 4),
        (10, 10, True, 10),
    ],
)
def test_a_level_in_junior_moves_one_rung_by_a_telling_result(level, met, won, after):
    assert junior_revised(level and {"level": level}, met, won) == {"level": after}


def test_a_child_beats_the_easiest_computer_at_junior_and_hardly_ever_with_the_whole_deck():
    def wins(**options):
        pairing = Pairing(Rules(game="speed", **options), (Child(), Entrant("", 1)), seed=1, auto=True)
        return sum(play(pairing, 2 * number).record.result.winner == 0 for number in range(40))

    assert wins(**JUNIOR) >= 20 > 2 * wins(**JUNIOR | {"ranks": 13})

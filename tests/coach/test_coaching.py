import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spit import Move, Rules
from spit.bots.named import entrant
from spit.bots.reflexes import junior_slowness, play_ms
from spit.cli.coaching import rounds_and_choices, verdict_in_words
from spit.coach import choices
from spit.coach.coaching import LEAST_COST_SHOWN, coach
from spit.coach.rounds import RoundEnd
from spit.coach.verdict import Evidence, verdict
from spit.records.frames import frames
from spit.records.log import Log, open_game
from spit.records.reader import read_record
from spit.records.record import Player, Record, Result, record_of
from spit.records.replay import replay
from spit.simulate.game import Pairing, play
from tests.support.positions import DECK
from tests.support.pupils import BadChooser, Pupil, WrongPile, lost_game
from tests.support.table_talk import any_rules

FIXTURES = Path(__file__).parents[1] / "fixtures"


def a_deal_of_speed(*moves, other="QD QH KS KC QS", auto=False):
    """On 9H and 3D, seat 0 holds TD 8D 7C 6H AC. Seat 1 resigns after the moves, which take a second each."""
    hands = ["TD", "8D", "7C", "6H", "AC", *other.split()]
    rest = [card for card in DECK if card not in [*hands, "9H", "3D"]]
    dealt = [*rest[:10], "9H", *rest[10:20], "3D", *hands, *rest[20:]]
    texts = ["1: spit", "0: spit", *moves, "1: resign"]
    return Record(
        rules={"game": "speed"},
        players=(Player(), Player()),
        auto=auto,
        result=Result(0, "resign"),
        shuffles=[" ".join(reversed(dealt))],
        entries=[(1000 * at, int(text[0]), text[3:]) for at, text in enumerate(texts)],
    )


@pytest.mark.parametrize(
    ("game", "weakness", "cause"),
    [
        ("spit", {"levels_slower": 2}, "pace"),
        ("speed", {"levels_slower": 2}, "pace"),
        ("spit", {"strategy": WrongPile}, "slaps"),
        ("spit", {"strategy": BadChooser}, "choices"),
        ("speed", {"strategy": BadChooser}, "choices"),
        ("speed", {}, "cards"),
    ],
)
def test_a_planted_weakness_gets_its_verdict_in_most_lost_games(game, weakness, cause):
    records = [lost_game(Rules(game=game), Pupil(6, **weakness), start) for start in (0, 101, 200)]
    assert [coach(record).verdict.cause for record in records].count(cause) >= 2


def test_three_bigger_piles_are_named_although_one_of_the_slaps_was_won():
    took = [(1, [16, 13]), (0, [19, 12]), (1, [26, 13])]
    rounds = [RoundEnd(0, slapper, True, counts, [0, 0]) for slapper, counts in took]
    record = replace(a_deal_of_speed(), rules={}, result=Result(1, "cards"))
    found = verdict(record, Evidence(90, [1100, 1000], [[], []], rounds, True))
    assert (found.cause, found.slapped) == ("slaps", [61, 38])


@pytest.mark.parametrize(
    ("extra", "pace_ms", "cause"), [(2, 1000, "cards"), (7, 1000, "slaps"), (7, 1300, "pace")]
)
def test_lost_races_to_slap_are_named_only_if_they_cost_much_and_nothing_else_did(extra, pace_ms, cause):
    record = replace(a_deal_of_speed(), rules={}, result=Result(1, "cards"))
    rounds = [RoundEnd(0, 1, True, [13 + extra, 13], [0, 0])]
    assert verdict(record, Evidence(90, [pace_ms, 1000], [[], []], rounds, True)).cause == cause


@pytest.mark.parametrize(
    ("by", "head_start", "was_behind", "pace_ms", "cause"),
    [
        ("cards", 0, True, 1100, "cards"),
        ("cards", 0, True, None, "cards"),
        ("cards", 5, True, 1500, "head_start"),
        ("cards", -5, True, 1500, "pace"),
        ("resign", 0, True, 1500, "pace"),
        ("resign", 0, False, 1500, "conceded"),
        ("forfeit", 0, True, 1500, "conceded"),
    ],
)
def test_a_head_start_and_a_game_given_up(by, head_start, was_behind, pace_ms, cause):
    record = replace(
        a_deal_of_speed(), rules={"game": "speed", "head_start": head_start}, result=Result(0, by)
    )
    assert verdict(record, Evidence(25, [1000, pace_ms], [[], []], [], was_behind)).cause == cause


def test_in_speed_a_head_start_counts_in_every_deal():
    assert (
        coach(lost_game(Rules(game="speed", head_start=-1, target=60), Pupil(6))).verdict.cause
        == "head_start"
    )


def test_a_head_start_in_speed_weighs_no_more_than_was_dealt():
    rules = {"game": "speed", "ranks": 10, "head_start": 10}
    record = replace(a_deal_of_speed(), rules=rules, result=Result(0, "cards"))
    assert verdict(record, Evidence(40, [1000, 4000], [[], []], [], True)).cause == "pace"


def test_without_a_slap_the_bigger_pile_is_a_choice():
    found = coach(lost_game(Rules(slap=False), Pupil(6, WrongPile)))
    assert (found.verdict.cause, found.choices[0][0].reason) == ("choices", "bigger_pile")


def test_a_choice_points_at_the_table_before_it_and_ignores_the_others_hand():
    (choice,), theirs = coach(a_deal_of_speed("0: play 0 0")).choices
    assert (choice.frame, choice.reason, choice.card, choice.run) == (2, "cut_run", "TD", ["8D", "7C", "6H"])
    assert (choice.better, choice.better_card, theirs) == ("play 1 0", "8D", [])
    assert coach(a_deal_of_speed("0: play 0 0", other="JS JC 9S 7D 5H")).choices[0] == [choice]


def test_a_move_that_became_better_while_the_hand_was_on_its_way_is_not_held_against_it():
    # The 9 lets the 10 fit, but only after the draw was there to be made.
    other = "2S TS 9S KC QS"
    late = a_deal_of_speed("0: play 1 0", "1: play 2 0", "0: draw", other=other)
    assert coach(late).choices[0] == [] and coach(late).verdict.worse_moves == [0, 0]
    assert coach(a_deal_of_speed("0: play 1 0", "0: draw")).choices[0][0].reason == "played_late"


def test_a_card_that_the_table_drew_is_neither_a_choice_nor_a_quick_move():
    record = a_deal_of_speed("0: play 1 0", "0: draw", auto=True)
    record.entries[3] = (record.entries[2][0], 0, "draw")
    assert (coach(record).choices[0], coach(record).verdict.pace_ms[0]) == ([], 1000)


def test_the_three_costliest_choices_are_moments_at_which_the_better_move_was_legal():
    record = lost_game(Rules(), Pupil(6, BadChooser))
    shown, legal = coach(record).choices[0], [step.engine.legal_moves(0) for step in replay(record)]
    costs, all_frames = [choice.cost for choice in shown], frames(record)
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and costs[-1] >= LEAST_COST_SHOWN
    for choice in shown:
        assert Move.parse(choice.better) in legal[choice.frame]
        assert all_frames[choice.frame + 1].events[0]["move"] == choice.move


def test_the_computers_choices_count_but_are_not_shown():
    record = lost_game(Rules(), Pupil(6, BadChooser))
    found = coach(replace(record, players=(Player(level=6), Player())))
    assert found.verdict.worse_moves[0] > 0 and found.choices[0] == []


@pytest.mark.parametrize(("ranks", "mean_ms"), [(13, play_ms(1)), (10, junior_slowness(1) * play_ms(1))])
def test_the_computers_pace_is_its_levels_however_it_hurries(ranks, mean_ms):
    record = play(Pairing(Rules(ranks=ranks), (Pupil(7), entrant("1")), hurries=True), 0).record
    assert coach(record).verdict.pace_ms[1] == pytest.approx(mean_ms, rel=0.01)


def test_the_wait_with_a_joker_is_not_taken_for_pace():
    record = a_deal_of_speed("0: play 1 0", "0: play 2 0", "0: play 0 1")
    deck = f"XB TD {record.shuffles[0].replace('TD', 'XR')}"
    entries = [
        (ms + 3000 * (text in ("play 0 1", "resign")), seat, text) for ms, seat, text in record.entries
    ]
    held = replace(record, rules={"game": "speed", "jokers": True}, shuffles=[deck], entries=entries)
    assert (
        coach(held).verdict.pace_ms[0]
        == coach(a_deal_of_speed("0: play 1 0", "0: play 2 0")).verdict.pace_ms[0]
    )


def test_one_long_wait_does_not_make_a_player_slow():
    record = lost_game(Rules(game="speed"), Pupil(6))
    at = next(
        at for at, (_, seat, text) in enumerate(record.entries) if at > 10 and (seat, text[0]) == (0, "p")
    )
    entries = [(ms + 120_000 * (index >= at), *rest) for index, (ms, *rest) in enumerate(record.entries)]
    assert coach(replace(record, entries=entries)).verdict.pace_ms[0] < 1.3 * coach(record).verdict.pace_ms[0]


def test_an_endless_record_is_judged_only_so_far(monkeypatch):
    record = lost_game(Rules(), Pupil(6, BadChooser))
    in_all = coach(record).verdict.worse_moves[0]
    monkeypatch.setattr(choices, "MOST_TABLES_JUDGED", 20)
    assert 0 < coach(record).verdict.worse_moves[0] < in_all


@pytest.mark.parametrize("rules", [Rules(), Rules(slap=False, piles=4), Rules(one_pile_finish=True)])
def test_each_round_of_spit_has_a_row_that_agrees_with_the_replay(rules):
    record = lost_game(rules, Pupil(6))
    rounds, all_frames = coach(record).rounds, frames(record)
    assert len(rounds) == all_frames[-1].round
    for end in rounds[:-1]:
        take = next(event for event in all_frames[end.frame].events if event["type"] == "take")
        assert (end.took, sum(end.cards)) == (take["counts"], 52)
        assert (end.slapper is None) == (None in take["piles"])
    assert (rounds[-1].took, rounds[-1].cards[1]) == ([0, 0], 0)


@pytest.mark.parametrize(("game", "rows"), [("spit", 2), ("speed", 0)])
def test_a_released_record_is_coached_too(game, rows):
    found = coach(read_record((FIXTURES / f"record-v1-{game}.json").read_bytes()))
    assert len(found.rounds) == rows and all(found.verdict.pace_ms)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(any_rules, st.integers(0, 999), st.integers(0, 150), st.sampled_from([0, 700]), st.booleans())
def test_any_game_however_it_ends_can_be_put_in_words(rules, seed, moves, step_ms, auto):
    rng, log = random.Random(seed), Log()
    engine = open_game(rules, log, rng.shuffle)
    for number in range(moves):
        seat = rng.randrange(2)
        if legal := engine.legal_moves(seat):
            log.play(engine, (number * step_ms, seat, rng.choice(legal)))
    if engine.winner is None:
        log.play(engine, (moves * step_ms, seed % 2, "resign"))
    found = coach(record_of(engine, log, [Player(), Player(level=rng.choice([None, 0, 99]))], auto=auto))
    assert verdict_in_words(found.verdict, ["Ada", "Bo"], engine.winner).endswith(".")
    assert len(list(rounds_and_choices(found, ["Ada", "Bo"]))) >= len(found.rounds)
    assert found.verdict.cause == "conceded" or moves >= 10

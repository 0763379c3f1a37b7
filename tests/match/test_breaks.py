"""That a break gains nothing, how breaks are counted, and what too many cost."""

import dataclasses
import random

import pytest
from msgspec.structs import replace

from spit import Rules
from spit.archive.merit import merit_of
from spit.archive.summary import Summary
from spit.bots.bot import Plan
from spit.bots.seat import BotSeat
from spit.match.match import FLIP_COUNTDOWN_MS, RESUME_COUNTDOWN_MS, SETTLING_MS
from spit.match.pace import FIRST_USUAL_MS, SLAP_WAIT_MS
from spit.records.breaks import count_breaks
from spit.storage.players import CountedRow
from tests.support.games import finished
from tests.support.positions import speed_position, spit_position
from tests.support.virtual_table import VirtualTable


class TakesASecond:
    def plan(self, view, seat, legal):
        return Plan(legal[0], 1000)


def a_bot():
    return None, BotSeat(1, TakesASecond())


def break_off(table, then_ms=RESUME_COUNTDOWN_MS, by=(0,)):
    table.match.pause(table.now_ms, by)
    table.wait(10_000)
    table.match.resume(table.now_ms)
    table.wait(then_ms)
    return count_breaks(table.entries, {})


def runs(**settings):
    """Each seat has a run. Seat 0 has played two cards of its own, and usually takes 800 ms."""
    position = speed_position(["2S", "9H"], ["3C 4C 5C 6C 7C", "TD JD QD KD 6H"], ["JS 9C 8C", ""])
    table = VirtualTable.at(position, **settings)
    table.send("0: play 0 0")
    table.wait(1600)
    table.send("0: play 1 0")
    return table


def times_ms(table, seat):
    """Of the seat's moves from now on, counted from now."""
    entries, began_ms = len(table.entries), table.now_ms - table.entries[0][0]
    table.wait(20_000)
    return [at_ms - began_ms for at_ms, mover, _ in table.entries[entries:] if mover == seat]


def test_planned_moves_come_at_the_usual_pace_and_count_so_in_the_figures():
    table = runs()
    table.send("0: draw")
    table.wait(80)
    table.send("0: draw")
    table.wait(80)
    break_off(table)
    table.send("0: play 2 0", "0: play 3 0", "0: play 4 0", "0: play 0 0", "0: play 1 0")
    assert times_ms(table, 0) == [SETTLING_MS + ms for ms in (1200, 2000, 2800, 3600, 3680)]
    assert table.match.figures().players[0].reaction_ms == 800


def test_whoever_is_slow_to_start_again_is_not_held():
    table = runs()
    break_off(table, RESUME_COUNTDOWN_MS + SETTLING_MS + 2000)
    table.send("0: play 2 0", "0: play 3 0")
    assert table.entries[-1][2] == "play 2 0" and times_ms(table, 0) == [80]


def test_a_card_is_drawn_at_once_after_a_break():
    table = runs()
    break_off(table, RESUME_COUNTDOWN_MS + SETTLING_MS + 80)
    table.send("0: draw")
    assert table.entries[-1][2] == "draw"


def test_the_other_person_has_one_move_at_once_but_no_burst():
    table = runs()
    break_off(table)
    table.send("1: play 0 1", "1: play 1 1")
    assert table.entries[-1][1:] == (1, "play 0 1") and times_ms(table, 1) == [SETTLING_MS + FIRST_USUAL_MS]


def test_the_computer_goes_on_where_it_was_however_often_it_is_stopped():
    table = runs(bots=a_bot())
    table.wait(300)
    for then_ms in (0, RESUME_COUNTDOWN_MS + 100, RESUME_COUNTDOWN_MS + SETTLING_MS, RESUME_COUNTDOWN_MS):
        break_off(table, then_ms)
    assert times_ms(table, 1)[:2] == [SETTLING_MS + 100, SETTLING_MS + 1100]


def test_the_computer_keeps_a_move_that_was_being_held():
    table = runs(bots=a_bot())
    table.match.round_trips_ms = [200, 0]
    table.wait(450)
    break_off(table)
    assert times_ms(table, 1)[0] == SETTLING_MS + 150


def test_a_handicaps_wait_does_not_run_out_during_a_pause():
    table = runs(gaps_ms=(0, 5000))
    table.send("1: play 0 1")
    break_off(table)
    table.send("1: play 1 1")
    assert times_ms(table, 1) == [SETTLING_MS + 5000]


def at_the_slap(**settings):
    table = VirtualTable.at(spit_position(["5S", "KH"], ["6C", "2H"], ["2C", "2D"]), **settings)
    table.send("0: play 0 0")
    table.wait(100)
    return table


@pytest.mark.parametrize("seat", [0, 1])
def test_whoever_breaks_a_slap_off_comes_second(seat):
    table = at_the_slap()
    break_off(table, by=(seat,))
    table.send(f"{seat}: slap 1")
    table.wait(SLAP_WAIT_MS)
    table.send(f"{1 - seat}: slap 1")
    assert dict(table.answers[1:]) == {f"{1 - seat}: slap 1": "ok", f"{seat}: slap 1": "beaten"}


@pytest.mark.parametrize("seat", [0, 1])
def test_if_both_were_cut_off_at_the_slap_the_quicker_hand_wins_it(seat):
    table = at_the_slap()
    break_off(table, RESUME_COUNTDOWN_MS + SETTLING_MS, by=(0, 1))
    table.send(f"{seat}: slap 1")
    table.wait(100)
    assert table.answers[1:] == [(f"{seat}: slap 1", "ok")]


def test_a_flip_ends_the_pace():
    table = VirtualTable.dealt(Rules(game="speed"))
    table.send("0: spit")
    break_off(table)
    table.send("1: spit")
    table.wait(FLIP_COUNTDOWN_MS)
    table.send("0: play 0 0")
    assert table.answers[-1][0] == "0: play 0 0"


@pytest.mark.parametrize(("waited_ms", "held_ms"), [(2000, [200, 1000, 1800]), (100, [100, 180, 260])])
def test_a_silent_seat_keeps_its_pace_but_is_held_for_no_longer_than_it_was_waited_for(waited_ms, held_ms):
    table = runs()
    table.wait(1000)
    table.match.wait_for(table.now_ms, (0,))
    table.wait(waited_ms)
    table.match.wait_for(table.now_ms, ())
    table.send("0: play 2 0", "0: play 3 0", "0: play 4 0")
    assert times_ms(table, 0) == held_ms


def test_a_restored_computer_is_halfway_to_its_move():
    table = VirtualTable.dealt(Rules())
    table.send("0: spit", "1: spit")
    table.wait(FLIP_COUNTDOWN_MS)
    restored = VirtualTable.dealt(Rules(), log=table.match.log, bots=a_bot())
    restored.wait(RESUME_COUNTDOWN_MS)
    assert restored.match.due_ms() == restored.now_ms + SETTLING_MS + 500


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("pauses_again", [False, True])
def test_at_a_restored_table_neither_person_has_a_move_at_once(seat, pauses_again):
    table = VirtualTable.dealt(Rules(game="speed"))
    table.send("0: spit", "1: spit")
    table.wait(FLIP_COUNTDOWN_MS)
    restored = VirtualTable.dealt(Rules(game="speed"), log=table.match.log)
    if pauses_again:
        break_off(restored, 0, by=(seat,))
    restored.wait(RESUME_COUNTDOWN_MS)
    play = next(move for move in restored.match.legal(seat) if move.kind == "play")
    restored.send(f"{seat}: {play}")
    assert restored.match.due_ms() == restored.now_ms + SETTLING_MS + FIRST_USUAL_MS * 1.5


def test_a_break_counts_from_the_first_flip_and_again_once_the_cards_were_shown():
    table = VirtualTable.dealt(Rules())
    table.send("0: spit", "1: spit")
    assert break_off(table, RESUME_COUNTDOWN_MS + FLIP_COUNTDOWN_MS) == 0
    assert break_off(table, RESUME_COUNTDOWN_MS - 1) == 1
    assert break_off(table, RESUME_COUNTDOWN_MS) == 1
    assert break_off(table, 0) == 2


@pytest.mark.parametrize("has_bot", [False, True])
def test_time_never_runs_backwards_whatever_the_breaks(has_bot):
    for seed in range(350):
        rng = random.Random(seed)
        rules = Rules(game=rng.choice(["spit", "speed"]))
        table = VirtualTable.dealt(rules, bots=a_bot() if has_bot else (None, None))
        match = table.match
        match.round_trips_ms = [rng.choice([0, 200]), 0]
        for _ in range(200):
            seat, lot = 0 if has_bot else rng.randrange(2), rng.random()
            if lot < 0.04:
                break_off(table, rng.choice([0, RESUME_COUNTDOWN_MS]), by=(seat,))
            elif lot < 0.15:
                match.wait_for(table.now_ms, (seat,))
                table.wait(rng.choice([50, 1500]))
                match.wait_for(table.now_ms, ())
            elif moves := match.engine.legal_moves(seat):
                table.send(*(f"{seat}: {rng.choice(moves)}" for _ in range(rng.randint(1, 3))))
            table.wait(rng.choice([0, 100, 700]))
        times = [at_ms for at_ms, _, _ in table.entries]
        assert len(times) > 10 and times == sorted(times), seed


def with_breaks(game, breaks):
    entries = game.record.entries
    notes = [(entries[5][0], None, note) for note in ("pause", "resume")] * breaks
    return dataclasses.replace(
        game, record=replace(game.record, entries=[*entries[:6], *notes, *entries[6:]])
    )


@pytest.mark.parametrize(("other", "breaks", "counts"), [(None, 2, True), (None, 3, False), ("Ben", 3, True)])
def test_a_third_break_against_the_computer_costs_the_bests_and_the_rating(other, breaks, counts):
    game, summary = with_breaks(finished(1, ("Ada", other)), breaks), Summary()
    summary.add(CountedRow.of(game, 0), merit_of(game.record, game.figures, 0, None, is_rated=True))
    assert (summary.speed.games, summary.speed.wins) == (1, 1)
    assert [bool(summary.speed.bests), bool(summary.speed.estimate), bool(summary.weeks)] == [counts] * 3

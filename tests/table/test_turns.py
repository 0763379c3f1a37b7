"""More than two people: the queue, contests and standings."""

from itertools import pairwise

import pytest

from spit.table.services import EVENING_GAP_MS
from spit.table.shared import Win
from spit.table.turns.ranking import ranking
from tests.support.memory_host import MemoryHost


def up_next(device):
    return device.names([turn["member"] for turn in device.table["up_next"]])


def go_on(host):
    """One tap on each device that has a player in the next game."""
    pair = {turn["member"] for turn in host.open_devices[0].table["up_next"]}
    for device in [device for device in host.open_devices if pair & set(device.table["yours"])]:
        assert device.say("rematch") is None
    assert host.table.phase == "setup"


def champion(device):
    return device.names([device.table["contest"]["champion"]])[0]


def test_the_winner_stays_on_even_if_the_two_have_swapped_seats():
    host = MemoryHost("here")
    tablet = host.join("Ada")
    tablet.choose(1, "Ben")
    host.join("Cy").say("next")
    host.play("Ada")
    tablet.choose(0, "Ben")
    assert up_next(tablet) == ["Cy", "Ada"]


def test_the_first_in_the_queue_gets_the_losers_seat_once_they_and_the_winner_agree():
    host = MemoryHost()
    ada, ben, cy, di = host.gather("Ada Ben Cy Di")
    assert (cy.say("next"), di.say("next"), ada.say("next")) == (None, None, "not_now")
    assert (ada.names(ada.table["queue"]), ada.names(ada.table["on_deck"])) == (["Cy", "Di"], ["Cy"])
    host.play("Ben")
    assert (up_next(ada), ada.say("rematch"), di.say("rematch")) == (
        ["Cy", "Ben"],
        "not_now",
        "not_your_seat",
    )
    ada.say("next"), ben.say("rematch")
    assert ada.table["phase"] == "finished"
    cy.say("rematch")
    assert (cy.seats, ada.seats, ben.players("wins")) == ([0], [], [0, 0])
    assert ada.names(ada.table["queue"]) == ["Di", "Ada"]


def test_someone_who_is_away_keeps_their_place_and_is_passed_over():
    host = MemoryHost()
    ada, ben, cy, di = host.gather("Ada Ben Cy Di")
    cy.say("next"), di.say("next"), cy.say("away", away=True)
    host.play("Ada")
    assert up_next(ben) == ["Ada", "Di"]
    ada.drop()
    assert up_next(ben) == ["Di", "Ben"]
    cy.say("away", away=False)
    assert up_next(ben) == ["Cy", "Di"]


def test_a_player_who_goes_while_the_game_is_set_up_makes_way_but_not_for_a_reload():
    host = MemoryHost()
    ada, ben, cy = host.gather("Ada Ben Cy")
    cy.say("next"), ben.drop()
    host.wait(host.limits.turn_kept_ms - 1)
    assert cy.seats == []
    host.wait(1)
    assert (cy.seats, ada.names(ada.table["queue"])) == ([1], ["Ben"])


def test_a_newcomer_does_not_get_a_seat_that_someone_is_waiting_for():
    host = MemoryHost()
    ada, ben, cy = host.gather("Ada Ben Cy")
    cy.say("next")
    host.flip()
    ben.say("leave")
    di = host.join("Di")
    assert (di.seats, di.say("sit"), up_next(ada)) == ([], "not_now", ["Ada", "Cy"])


def test_a_program_that_wins_plays_the_next_in_line_unasked():
    host = MemoryHost()
    _, _, cy = host.join("Bot", bot=True), host.join("Ben"), host.join("Cy")
    cy.say("next")
    host.play("Bot")
    cy.say("rematch")
    assert cy.players("name") == ["Bot", "Cy"]


def test_five_on_three_devices_play_a_whole_round_with_nobody_playing_twice_running():
    host, strength = MemoryHost(), ["Eve", "Cy", "Ada", "Di", "Ben"]
    first, second, _ = host.gather("Ada Ben Eve")
    first.bring("Cy"), second.bring("Di")
    first.say("format", format="round_robin")
    shared = 0
    for left in range(10, 0, -1):
        assert (first.table["contest"]["games_left"], champion(first)) == (left, None)
        shared += any(device.seats == [0, 1] for device in host.open_devices)
        foretold = set(first.names(first.table["on_deck"]))
        host.play(min(first.players("name"), key=strength.index))
        if left > 1:
            assert set(up_next(first)) == foretold
            host.restart()
            first, second, _ = map(host.back, host.devices[-3:], ["Ada", "Ben", "Eve"])
            go_on(host)
    pairs = [set(game[:2]) for game in host.games()]
    assert (len(set(map(frozenset, pairs))), shared, champion(first)) == (10, 2, "Eve")
    assert sum(bool(one & other) for one, other in pairwise(pairs)) <= 1
    assert first.names([score["member"] for score in first.table["contest"]["scores"]]) == strength
    go_on(host)
    assert (first.table["contest"]["games_left"], champion(first)) == (10, None)


@pytest.mark.parametrize("way", ["leave", "drop"])
def test_a_round_bears_a_late_arrival_and_an_early_leaver(way):
    host = MemoryHost()
    ada, ben, _ = host.gather("Ada Ben Cy")
    ada.say("format", format="round_robin")
    host.play("Ben")
    host.join("Di")
    assert ada.table["contest"]["games_left"] == 5
    ben.say("leave") if way == "leave" else ben.drop()
    for _ in range(3):
        go_on(host)
        host.play(max(ada.players("name")))
    host.wait(host.limits.seat_kept_ms)
    assert (champion(ada), len(ada.table["contest"]["scores"])) == ("Di", 4)


def test_someone_who_comes_after_the_champion_is_named_is_in_the_next_round():
    host = MemoryHost()
    ada, _, _ = host.gather("Ada Ben Cy")
    ada.say("format", format="round_robin")
    for game in range(3):
        if game:
            go_on(host)
        host.play(min(ada.players("name")))
    host.join("Di")
    assert (champion(ada), len(ada.table["contest"]["scores"])) == ("Ada", 3)
    assert "Di" in up_next(ada)
    go_on(host)
    assert (champion(ada), ada.table["contest"]["games_left"]) == (None, 6)


def test_someone_who_left_a_round_by_mistake_can_join_in_again_and_finish_it():
    host = MemoryHost()
    ada, _, cy = host.gather("Ada Ben Cy")
    ada.say("format", format="round_robin")
    host.play("Ada")
    cy.say("leave")
    assert champion(ada) == "Ada"
    cy.say("next")
    assert (champion(ada), ada.table["contest"]["games_left"]) == (None, 2)


def test_a_player_can_take_someone_who_holds_a_round_up_out_of_it_and_a_visitor_cannot():
    host = MemoryHost()
    ada, _, gran, eve = host.gather("Ada Ben Gran Eve")
    assert eve.say("format", format="round_robin") == "not_allowed"
    ada.say("format", format="round_robin")
    assert eve.say("next", wanted=False, member=gran.id) == ada.say("next", member=gran.id) == "not_allowed"
    ada.say("next", wanted=False, member=gran.id)
    assert ada.names(ada.table["queue"]) == ["Ada", "Ben", "Eve"]
    gran.say("next")
    assert "Gran" in ada.names(ada.table["queue"])


@pytest.mark.parametrize(
    ("wins", "order"),
    [
        ("ab1 ac1 da1 bc1 bd1 cd9", "abcd"),
        ("ab5 bc1 ca9", "cba"),
        ("bc3 ca3 ab3", "bca"),
    ],
)
def test_ties_go_by_wins_among_the_tied_then_cards_left_then_who_got_there_first(wins, order):
    played = [Win(winner, loser, int(cards)) for winner, loser, cards in wins.split()]
    assert "".join(score.member for score in ranking(sorted(order, reverse=True), played)) == order


def test_a_series_keeps_its_two_until_one_has_won_it():
    host = MemoryHost()
    ada, _, cy = host.gather("Ada Ben Cy")
    ada.say("format", format="first_to", wins=2), cy.say("next")
    for winner in ("Ada", "Ben"):
        host.play(winner)
        assert (up_next(ada), champion(ada)) == (["Ada", "Ben"], None)
        go_on(host)
    host.play("Ben")
    assert (up_next(ada), champion(ada)) == (["Cy", "Ben"], "Ben")
    go_on(host)
    assert [score["games"] for score in ada.table["contest"]["scores"]] == [0, 0]


def test_a_watching_parent_sets_a_handicap_and_it_is_offered_when_the_two_meet_again():
    host = MemoryHost()
    ada, ben, mum = host.gather("Ada Ben Mum")
    assert host.join(player=None).say("handicap", seat=1, head_start=4) == "not_your_seat"
    mum.say("handicap", seat=1, head_start=4), mum.say("next")
    host.play("Ben")
    ada.say("next")
    go_on(host)
    ben.say("handicap", seat=1, head_start=0)
    assert ada.table["last_handicap"] is None
    host.play("Ben")
    go_on(host)
    assert ada.table["last_handicap"] == {"head_start": [0, 4], "gap_ms": [0, 0]}
    ada.say("handicap", seat=1, head_start=4)
    assert ada.table["last_handicap"] is None


def test_standings_tell_tonight_from_all_time_and_one_game_from_the_other():
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    host.play("Ada")
    host.wait(EVENING_GAP_MS + 1000)
    ada.say("standings")
    assert ada.last("standings")["tonight"] == []
    ada.say("rules", rules={"game": "spit", "wrap": False, "target": 5})
    go_on(host)
    ada.say("handicap", seat=1, gap_ms=500)
    host.play("Ben")
    ada.say("standings")
    speed = {"game": "speed", "winner": ada.id, "loser": ben.id, "wins": 1, "with_handicap": 0}
    spit = {"game": "spit", "winner": ben.id, "loser": ada.id, "wins": 1, "with_handicap": 1}
    standings = ada.last("standings")
    assert (standings["tonight"], standings["all_time"]) == ([spit], [speed, spit])
    assert [(game["id"], game["handicap"]) for game in standings["recent"]] == [
        (host.stored.games[1].id, True),
        (host.stored.games[0].id, False),
    ]
    latest, figures = standings["recent"][0], host.stored.games[1].figures
    assert latest["cards_left"] == [figures.players[1].cards_left, figures.players[0].cards_left]
    assert (latest["points"], latest["house_rules"]) == (None, {"wrap": False})


def test_everyone_hears_a_reaction_but_not_too_often():
    host = MemoryHost()
    ada, _, gran = host.gather("Ada Ben Gran")
    assert [gran.say("react", reaction="wave") for _ in range(2)] == [None, "too_fast"]
    host.wait(host.limits.reaction_gap_ms)
    assert gran.say("react", reaction="gasp", member=ada.id) == "no_such_member"
    gran.say("react", reaction="gasp")
    assert [(one["member"], one["reaction"]) for one in ada.all("reaction")] == [
        (gran.id, "wave"),
        (gran.id, "gasp"),
    ]

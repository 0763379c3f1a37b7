"""More than two people: the queue, contests and standings."""

from itertools import pairwise, permutations

import msgspec
import pytest

from spit.hosting.settings import HostLimits
from spit.protocol import RecentGame, Tally, moment
from spit.table.services import EVENING_GAP_MS, TableLimits
from spit.table.shared import Win
from spit.table.turns.ranking import ranking
from spit.table.turns.standings import Standings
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


def test_a_winner_whose_phone_locks_at_the_result_plays_the_game_after():
    host = MemoryHost()
    ada, ben, cy, di = host.gather("Ada Ben Cy Di")
    cy.say("next"), di.say("next")
    host.play("Ada")
    ben.say("next"), ada.say("away", away=True)
    go_on(host)
    ada.say("away", away=False)
    assert (sorted(ben.players("name")), ben.names(ben.table["queue"])) == (["Cy", "Di"], ["Ada", "Ben"])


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


def a_round(names):
    host = MemoryHost()
    devices = host.gather(names)
    devices[0].say("format", format="round_robin")
    return host, *devices


def scores(device):
    return {
        device.names([one["member"]])[0]: None if one["dropped_out"] else (one["wins"], one["games"])
        for one in device.table["contest"]["scores"]
    }


def awaited(device):
    return device.names(device.table["contest"]["awaited"])


@pytest.mark.parametrize("way", ["leave", "drop"])
def test_a_round_bears_a_late_arrival_and_an_early_leaver(way):
    host, ada, ben, _ = a_round("Ada Ben Cy")
    host.play("Ben")
    host.join("Di")
    assert ada.table["contest"]["games_left"] == 5
    ben.say("leave") if way == "leave" else ben.drop()
    for _ in range(3):
        go_on(host)
        host.play(max(ada.players("name")))
    assert ada.say("finish") == ("not_now" if way == "leave" else None)
    assert (champion(ada), scores(ada)) == ("Di", {"Di": (2, 2), "Cy": (1, 2), "Ada": (0, 2), "Ben": None})


def test_a_round_waits_for_locked_phones_however_long_and_says_so():
    host, ada, ben, cy, di = a_round("Ada Ben Cy Di")
    cy.say("away", away=True), di.drop()
    host.play("Ada")
    host.wait(2 * EVENING_GAP_MS)
    assert (champion(ada), awaited(ada), up_next(ada)) == (None, ["Cy", "Di"], [])
    assert ben.say("rematch") == "not_now" and "away" in ben.last("error")["error"]
    host.join("Di")
    assert (awaited(ada), "Di" in up_next(ada), ada.table["contest"]["games_left"]) == (["Cy"], True, 5)


def test_a_player_or_the_owner_finishes_a_round_without_the_absent_and_a_visitor_cannot():
    host, ada, ben, cy, eve = a_round("Ada Ben Cy Eve")
    eve.say("next", wanted=False), cy.drop()
    host.play("Ben")
    assert (eve.say("finish"), ben.say("finish"), champion(ada)) == ("not_allowed", None, "Ben")
    host.join("Cy")
    assert champion(ada) == "Ben"


def test_a_visitor_who_finds_a_free_seat_next_week_cannot_end_the_familys_round():
    host, ada, *others = a_round("Ada Ben Cy")
    ada.say("keep", name="Ours")
    host.play("Ben")
    for device in (ada, *others):
        device.drop()
    host.wait(7 * 4 * EVENING_GAP_MS)
    eve = host.join("Eve")
    assert eve.seats
    for kind in ("finish", "format", "next"):
        assert eve.say(kind, format="winner_stays", wanted=False, member=ada.id) == "not_allowed"
    assert host.join("Ben").say("finish") is None


def play_between(host, winner, loser):
    """All others look away, so that these two are called."""
    devices = {device.names([device.id])[0]: device for device in host.open_devices}
    for name, device in devices.items():
        device.say("away", away=name not in (winner, loser))
    go_on(host) if host.table.phase == "finished" else host.wait(host.limits.turn_kept_ms)
    host.play(winner)
    for device in devices.values():
        device.say("away", away=False)


def test_wins_over_those_who_left_early_stay_in_the_standings_and_win_no_title():
    host, a, _, _, x, y = a_round("A B C X Y")
    for game in ("AX", "AY"):
        play_between(host, *game)
    x.say("leave"), y.say("leave")
    for game in ("AC", "BA", "BC"):
        play_between(host, *game)
    assert (champion(a), scores(a)) == ("B", {"B": (2, 2), "A": (1, 2), "C": (0, 2), "X": None, "Y": None})
    assert a.members("wins_tonight") == {"A": 3, "B": 2, "C": 0, "X": 0, "Y": 0}


@pytest.mark.parametrize(("last_games", "name"), [("DC EC DE BD BE", "A"), ("DC EC DE DB BE", "D")])
def test_someone_who_has_played_all_their_games_can_go_home_and_lose_the_title_only_to_the_unbeaten(
    last_games, name
):
    host, a, b, _ = a_round("A B C")
    play_between(host, "A", "B"), play_between(host, "A", "C")
    a.say("leave")
    host.gather("D E")
    for game in ("BC", *last_games.split()):
        play_between(host, *game)
    assert champion(b) == name


def test_two_who_never_played_each_other_are_both_out_when_the_round_is_finished_without_them():
    host, a, _, c, d = a_round("A B C D")
    for game in ("AB", "CA", "CB", "AD", "DB"):
        play_between(host, *game)
    c.drop(), d.drop(), a.say("finish")
    assert (champion(a), scores(a)) == ("A", {"A": (1, 1), "B": (0, 1), "C": None, "D": None})


@pytest.mark.parametrize("way", ["leave", "finish"])
def test_a_champion_who_is_named_while_a_game_is_set_up_is_shown_until_the_next_two_are_ready(way):
    host, a, b, c = a_round("A B C")
    play_between(host, "A", "B"), play_between(host, "A", "C")
    go_on(host)
    c.say("leave") if way == "leave" else (c.drop(), a.say("finish"))
    host.wait(host.limits.seat_kept_ms)
    assert (champion(b), sorted(up_next(b))) == ("A", ["A", "B"])
    a.say("rematch")
    assert champion(b) == "A"
    b.say("rematch")
    assert (champion(b), b.table["contest"]["games_left"], sorted(b.players("name"))) == (None, 1, ["A", "B"])


def test_a_game_that_two_begin_under_a_champions_nose_is_the_first_of_the_next_round():
    host, a, b, c = a_round("A B C")
    play_between(host, "A", "B"), play_between(host, "A", "C")
    go_on(host)
    c.say("leave"), a.say("sit")
    host.play("B")
    assert (champion(b), scores(b)) == ("B", {"B": (1, 1), "A": (0, 1)})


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


def test_a_result_still_names_the_player_without_whom_a_series_is_finished():
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    ada.say("format", format="first_to", wins=2)
    host.play("Ben")
    ben.drop(), ada.say("finish")
    assert ada.table["left"] == [None, ben.id]


def test_a_series_waits_for_a_player_who_is_away_until_someone_finishes_it():
    host = MemoryHost()
    ada, ben, cy = host.gather("Ada Ben Cy")
    ada.say("format", format="first_to", wins=2), cy.say("next")
    host.play("Ben")
    go_on(host)
    ben.drop()
    host.wait(10 * host.limits.seat_kept_ms)
    assert cy.say("sit") == ada.say("free", seat=1) == "not_now"
    assert (ada.players("name"), awaited(ada)) == (["Ada", "Ben"], ["Ben"])
    ada.say("finish")
    assert (ada.players("name"), champion(ada)) == (["Ada", "Cy"], None)


@pytest.mark.parametrize("change", [{"gap_ms": 700}, {"gap_ms": 700, "head_start": 2}])
def test_changing_a_wait_leaves_both_players_their_head_starts(change):
    host = MemoryHost()
    ada, ben, cy = host.gather("Ada Ben Cy")
    ada.say("handicap", seat=1, head_start=3), ben.say("stand"), cy.say("sit")
    ada.say("handicap", seat=1, head_start=5), ada.say("stand"), ben.say("sit")
    ben.say("handicap", seat=1, **change)
    assert (ben.players("head_start"), ben.players("gap_ms")) == ([0, 2], [0, 700])
    cy.say("stand"), ada.say("sit")
    assert (ada.players("name"), ada.players("head_start")) == (["Ben", "Ada"], [3, 0])


def test_only_the_owner_sets_a_handicap_from_outside_and_it_is_offered_when_the_two_meet_again():
    host = MemoryHost(maker="Mum")
    ada, ben, mum = host.gather("Ada Ben Mum")
    assert host.join("Eve").say("handicap", seat=1, head_start=4) == "not_your_seat"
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


def test_the_standings_of_the_largest_table_fit_in_one_small_message():
    members = [f"{number:012}" for number in range(TableLimits.members)]
    tallies = [Tally(game, *pair, wins=2) for game in ("spit", "speed") for pair in permutations(members, 2)]
    recent = RecentGame("f" * 24, moment(0), "spit", *members[:2], "cards", False, [0, 9], None, {}, False)
    standings = Standings(tallies, tallies, [recent] * 20)
    for wanted, whose in ((None, members[5]), (members[9], members[9])):
        message = standings.message(members, wanted, members[5], TableLimits.tallies, wall_ms=0)
        assert len(msgspec.json.encode(message)) < HostLimits.unread_bytes / 3
        assert (message.tallies_of, len(message.all_time)) == (whose, 4 * 63)
        assert {(total.wins, total.games) for total in message.totals} == {(2 * 63, 4 * 63)}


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

"""Who gets a seat, and for how long."""

import pytest

from tests.support.memory_host import MemoryHost, friends
from tests.support.positions import a_race


def test_first_come_first_seated_and_the_third_watches():
    host, ada, ben = friends(rules={"game": "speed"})
    gran = host.join(token="no such token")
    assert (ada.seats, ben.seats, gran.seats, gran.token) == ([0], [1], [], None)
    assert [seat["hand"] for seat in gran.view["seats"]] == [["??"] * 5] * 2
    assert (gran.legal, ada.table["spectators"]) == ([[], []], 1)
    gran.drop()
    assert ada.table["spectators"] == 0


@pytest.mark.parametrize(
    "kind", ["pause", "resume", "stand", "claim", "rematch", "resign", "handicap", "rename"]
)
def test_a_spectator_cannot_meddle(kind):
    host, ada, _ = friends(a_race())
    gran = host.join()
    ada.news()
    assert gran.say(kind, seat=0, name="Gran") == "not_your_seat"
    assert ada.news() == []


def test_a_parent_makes_the_table_and_gives_the_seat_to_a_tablet():
    host = MemoryHost("friend")
    laptop, first = host.join("Mum"), host.join("Ada")
    second = host.join("Ben")
    assert second.say("sit") == "not_now"
    laptop.news()
    laptop.say("stand")
    assert (laptop.news(), laptop.seats, first.legal) == (["welcome", "state", "table"], [], [[], []])
    reloaded = host.join(token=laptop.token)
    assert reloaded.seats == []
    second.news()
    second.say("sit")
    assert (second.news(), second.seats) == (["welcome", "state", "table"], [0])
    assert (reloaded.players("name"), first.legal) == (["Ben", "Ada"], [[], ["spit"]])


def test_someone_who_comes_to_watch_leaves_the_seat_free():
    host = MemoryHost("friend")
    gran = host.join(watch=True)
    assert (gran.seats, gran.table["players"]) == ([], [None, None])


def test_a_hand_that_was_seen_is_dealt_anew_when_its_player_stands():
    _, ada, ben = friends(rules={"game": "speed"})
    seen = ada.view["seats"][0]["hand"]
    ada.say("stand")
    assert ben.state["events"] == [{"type": "deal", "round": 1}]
    ada.say("sit")
    assert ada.view["seats"][0]["hand"] != seen


def test_nobody_stands_after_the_first_flip():
    host, ada, ben = friends()
    ben.news()
    ada.move("spit")
    assert (ben.news(), ben.table["started"]) == (["table", "state"], True)
    host.flip()
    assert ben.say("stand") == "not_now"


def test_the_computers_call_does_not_start_the_game():
    host = MemoryHost("computer")
    ada = host.join()
    host.wait(10_000)
    assert (ada.view["called"], ada.table["started"]) == ([False, True], False)


def test_a_seat_is_kept_through_a_reload_but_not_for_ever():
    host, ada, ben = friends()
    ada.drop()
    gran = host.join("Gran")
    host.wait(host.limits.seat_kept_ms - 1)
    assert ben.players("present") == [False, True]
    host.wait(1)
    assert ben.players("name") == [None, "Ben"]
    gran.say("sit")
    assert (gran.seats, (host.join(token=ada.token)).seats) == ([0], [])


def test_a_newcomer_takes_an_abandoned_seat_only_if_no_other_is_free():
    host = MemoryHost("friend")
    ada = host.join("Ada")
    ada.drop()
    host.wait(10 * host.limits.seat_kept_ms)
    ben = host.join("Ben")
    assert ben.players("name") == ["Ada", "Ben"]
    assert (host.join("Gran")).seats == [0]


def test_a_seat_in_a_game_that_has_started_is_never_given_away():
    host, ada, _ = friends(a_race())
    ada.drop()
    host.wait(10 * host.limits.seat_kept_ms)
    assert (host.join()).seats == []


def test_a_player_who_passed_a_device_on_keeps_their_seat_when_they_come_back_on_another():
    host, tablet, ben = friends(a_race())
    tablet.choose(0, "Cy"), tablet.drop()
    phone = host.join("Ada")
    ben.say("resign", seat=1), ben.say("rematch"), phone.say("rematch")
    assert (phone.seats, ben.players("name"), ben.table["game"]) == ([0], ["Ada", "Ben"], 2)

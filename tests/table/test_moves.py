"""What each viewer is told of a move, and in which order."""

from spit.match.match import FLIP_COUNTDOWN_MS
from spit.match.move_queue import MOST_WAITING_MOVES, ONE_HAND_GAP_MS
from tests.support.memory_host import MemoryHost, friends
from tests.support.positions import a_race, speed_position, spit_position


def test_nothing_is_legal_until_the_friend_comes():
    host = MemoryHost("friend")
    ada = host.join()
    assert ada.legal == [[], []]
    ada.move("spit")
    assert ada.last("refused")["reason"] == "not_now"
    ada.news()
    ben = host.join()
    assert ada.news() == ["table", "state"]
    assert ben.news() == ["welcome", "state", "table"]
    assert (ada.legal, ben.legal) == ([["spit"], []], [[], ["spit"]])


def test_the_second_call_is_acknowledged_and_the_flip_comes_on_the_beat():
    host, ada, ben = friends()
    ada.move("spit")
    ben.move("spit")
    assert (ben.state["ack"], ben.state["countdown_ms"], ben.legal) == (1, FLIP_COUNTDOWN_MS, [[], []])
    assert ada.state["ack"] is None
    host.wait(FLIP_COUNTDOWN_MS - 1)
    assert ada.view["phase"] == "ready"
    host.wait(1)
    assert ada.view["phase"] == "play"
    assert [event["type"] for event in ada.state["events"]] == ["flip"]


def test_only_the_loser_of_a_race_hears_of_it():
    _, ada, ben = friends(a_race())
    ada.move("play 0 0", card="6C")
    ada.news(), ben.news()
    ben.move("play 0 0", card="6H", id=41)
    assert (ada.news(), ben.news()) == ([], ["refused", "state"])
    assert ben.last("refused") == {"type": "refused", "id": 41, "reason": "beaten"}
    assert ben.state["ack"] == 41


def test_a_move_that_meant_another_card_is_refused():
    _, ada, _ = friends(a_race())
    ada.move("play 0 0", card="4C")
    assert ada.last("refused")["reason"] == "wrong_card"


def test_every_one_of_too_many_quick_moves_is_answered_once():
    host, ada, _ = friends(a_race())
    count = MOST_WAITING_MOVES + 3
    for _ in range(count):
        ada.move("play 0 0")
    host.wait(ONE_HAND_GAP_MS)
    assert sorted(state["ack"] for state in ada.all("state") if state["ack"]) == list(range(1, count + 1))
    assert [refused["reason"] for refused in ada.all("refused")].count("too_many") == 2


def test_one_device_has_both_seats_and_both_hands():
    host = MemoryHost("here", position=a_race())
    tablet = host.join("Ada")
    assert (tablet.seats, tablet.players("name")) == ([0, 1], ["Ada", ""])
    assert [seat["hand"][0] for seat in tablet.view["seats"]] == ["6C", "6H"]
    assert tablet.legal == [["play 0 0"], ["play 0 0"]]
    assert (host.join()).seats == []
    assert (host.join(token=tablet.token)).seats == [0, 1]


def test_two_seats_on_one_socket_are_answered_out_of_order():
    position = speed_position(centre=["5S", "KD"], hands=["6C 7C 9D", "QH 9H"])
    host = MemoryHost("here", position=position)
    tablet = host.join()
    for move, seat in ("play 0 0", 0), ("play 1 0", 0), ("play 0 1", 1):
        tablet.move(move, seat)
    host.wait(ONE_HAND_GAP_MS)
    assert [state["ack"] for state in tablet.all("state")] == [None, 1, 3, 2]


def test_an_automatic_table_turns_the_next_card():
    position = spit_position(centre=["5S", "KD"], layouts=["9d+6C", "9H"], spit=["2C", "2D"])
    _, ada, _ = friends(position, auto=True)
    ada.move("play 0 0")
    assert ada.table["auto"]
    assert ada.view["seats"][0]["piles"][0] == {"down": [], "up": ["9D"]}


def test_a_lesson_can_follow_the_one_that_ends_the_game():
    host = MemoryHost("computer", lesson="spit-slap")
    ada = host.join()
    ada.say("lesson", name="speed-finish")
    ada.move("play 1 0")
    ada.move("play 3 0")
    host.wait(ONE_HAND_GAP_MS)
    assert ada.ending == {"winner": 0, "by": "cards"}
    ada.say("lesson", name="spit-slap")
    assert (ada.table["result"], ada.legal[0][0]) == (None, "play 2 0")


def test_an_ordinary_table_takes_no_lesson():
    host = MemoryHost("computer")
    ada = host.join()
    assert ada.say("lesson", name="spit-slap") == "not_now"


def test_the_computer_beats_someone_who_takes_twenty_seconds_a_move():
    host = MemoryHost("computer", rules={"game": "speed", "head_start": -10}, level=10)
    ada = host.join()
    host.flip()
    for _ in range(200):
        host.wait(20_000)
        if ada.table["result"]:
            break
        ada.move(ada.legal[0][0])
    assert ada.ending == {"winner": 1, "by": "cards"}
    assert ada.players("wins") == [0, 1]

"""The clock for a stranger who holds a game up."""

from spit.match.match import RESUME_COUNTDOWN_MS
from tests.support.memory_host import MemoryHost, friends
from tests.support.positions import a_race, speed_position, spit_position

UNSEEN_MS, STALL_MS = 10_000, 30_000


def strangers(position=None):
    tokens = ["first", "second"]
    host = MemoryHost("stranger", tokens=tokens, position=position)
    return host, *[host.join(token=token) for token in tokens]


def lost_by(client):
    result = client.table["result"]
    return result and (1 - result["winner"], result["by"])


def test_a_stranger_who_does_not_call_gets_a_clock_and_then_the_game_is_called_off():
    host, ada, ben = strangers()
    host.wait(2 * STALL_MS)
    ada.move("spit")
    host.wait(UNSEEN_MS - 1)
    assert ada.table["stall"] is None
    host.wait(1)
    assert ada.table["stall"] == ben.table["stall"] == {"seat": 1, "forfeit_in_ms": STALL_MS - UNSEEN_MS}
    host.wait(STALL_MS - UNSEEN_MS - 1)
    assert lost_by(ada) is None
    host.wait(1)
    assert (lost_by(ada), ada.table["stall"], ada.table["phase"]) == (None, None, "called_off")


def test_the_only_move_stops_the_clock_but_a_shift_to_and_fro_does_not():
    host, ada, ben = strangers(spit_position(["5S", "KD"], ["6C 7C 9D", "9H"], ["2C", "2D"]))
    host.wait(STALL_MS - 1)
    ada.move("play 0 0")
    assert ben.table["stall"] is None
    host.wait(STALL_MS - 1)
    ada.move("shift 2 4")
    host.wait(1)
    assert lost_by(ben) == (0, "forfeit")


def test_a_clock_never_tells_a_player_with_a_move_whether_the_other_has_one():
    nothing_fits = speed_position(centre=["5S", "KD"], hands=["6C 9C 9D", "3H 9H 9S"], sides=["8C", "8D"])
    heard = []
    for position in (a_race(), nothing_fits):
        host, ada, _ = strangers(position)
        spectator = host.join()
        host.wait(STALL_MS - 1)
        heard.append([[table["stall"] for table in one.all("table")] for one in (ada, spectator)])
    assert heard[0] == heard[1] and heard[0][0][-1]["seat"] == 0 and not any(heard[0][1])


def test_leaving_or_dialling_again_and_again_is_stalling_too():
    host, ada, ben = strangers(a_race())
    ben.drop()
    host.wait(STALL_MS)
    assert lost_by(ada) == (1, "forfeit")
    host, ada, ben = strangers(a_race())
    for _ in range(STALL_MS // 2000):
        host.wait(RESUME_COUNTDOWN_MS - 100)
        ben = host.join(token=ben.token)
    host.wait(RESUME_COUNTDOWN_MS)
    assert lost_by(ada) == (1, "forfeit")


def test_whoever_left_first_forfeits_even_if_the_other_gives_up_waiting():
    host, ada, ben = strangers(a_race())
    ben.drop()
    host.wait(STALL_MS - 5000)
    ada.drop()
    host.wait(5000)
    assert lost_by(host.join(token=ben.token)) == (1, "forfeit")


def test_absences_add_up_over_a_game():
    host, ada, ben = strangers(spit_position(["5S", "KD"], ["6C 7C 8C 9C", "9H"], ["2C", "2D"]))
    for pile in range(3):
        ben.say("away", away=True)
        host.wait(STALL_MS - 5000)
        ben.say("away", away=False)
        host.wait(RESUME_COUNTDOWN_MS)
        assert lost_by(ada) == ((1, "forfeit") if pile == 2 else None)
        ada.move(f"play {pile} 0")


def test_a_stranger_who_asked_for_a_rematch_and_left_is_not_dealt_one():
    _, ada, ben = strangers(a_race())
    ada.say("resign", seat=0)
    ada.say("rematch")
    ada.drop()
    ben.say("rematch")
    assert ben.table["game"] == 1


def test_friends_get_no_clock():
    host, ada, _ = friends()
    ada.move("spit")
    host.wait(10 * STALL_MS)
    assert (ada.table["stall"], ada.table["result"]) == (None, None)

"""Help belongs to a player, and a game that had any is recorded so."""

import pytest

from spit.table.configs import Challenge
from tests.support.memory_host import MemoryHost


def helped(host):
    return [[player.help for player in game.record.players] for game in host.stored.games]


def test_each_switches_only_their_own_help_and_all_see_it_with_no_new_deal():
    host = MemoryHost()
    ada, ben, cy = host.gather("Ada Ben Cy")
    ada.move("spit")
    view = ada.view
    assert [one.say("help", seat=1, on=True) for one in (ada, cy, ben)] == [
        "not_your_seat",
        "not_your_seat",
        None,
    ]
    assert [one.players("help") for one in (ada, ben, cy)] == [[False, True]] * 3
    assert ada.view == view


def test_help_follows_its_player_to_another_seat_and_through_a_restart():
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    ben.say("help", seat=1, on=True)
    ada.say("stand"), ben.say("stand"), ben.say("sit", seat=0), ada.say("sit", seat=1)
    host.restart()
    ada, ben = host.back(ada), host.back(ben)
    assert (ada.players("name"), ada.players("help")) == (["Ben", "Ada"], [True, False])
    host.play("Ada")
    assert helped(host) == [[True, False]]


def test_a_record_has_help_that_was_on_at_any_time_after_the_first_flip():
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    ada.say("help", seat=0, on=True), ada.say("help", seat=0, on=False)
    host.flip()
    ben.say("help", seat=1, on=True), ben.say("help", seat=1, on=False)
    host.restart()
    ada, ben = host.back(ada), host.back(ben)
    ada.say("resign", seat=0)
    assert (ada.players("help"), ada.table["result"]["help"]) == ([False, False], [False, True])
    ada.say("rematch"), ben.say("rematch")
    host.play("Ada")
    assert helped(host) == [[False, True], [False, False]]


@pytest.mark.parametrize(
    "table",
    [
        {"opponent": "stranger", "tokens": ["first", "second"]},
        {"opponent": "computer", "challenge": Challenge("id", [], 1)},
    ],
)
def test_there_is_none_where_strangers_results_are_compared(table):
    ada = MemoryHost(**table).join("Ada", token="first")
    assert (ada.say("help", seat=0, on=True), ada.players("help")[0]) == ("not_now", False)


@pytest.mark.parametrize("on", [False, True])
def test_a_game_with_help_is_no_challenge_since_others_would_try_it_without(on):
    host = MemoryHost("computer", level=10)
    ada = host.join("Ada")
    ada.say("help", seat=0, on=on)
    while ada.table["result"] is None:
        for move in ada.legal[0][:1]:
            ada.move(move)
        host.wait(1000)
    assert (ada.table["result"]["by"], bool(ada.table["result"]["challenge"])) == ("cards", not on)

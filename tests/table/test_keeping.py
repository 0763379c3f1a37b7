"""A table that a family comes back to, and who may do what at it."""

import pytest

from spit.table.commands import Forget
from spit.table.services import EVENING_GAP_MS
from tests.support.memory_host import MemoryHost, key, player_id


@pytest.fixture
def host():
    """Ada has kept the table. She and Ben have played, and Gran has watched and gone."""
    host = MemoryHost()
    ada, _, gran = host.gather("Ada Ben Gran")
    host.play("Ada")
    ada.say("keep", name="<b>Ours</b>")
    gran.drop()
    return host


def ask(device, name):
    return device.say("ask", member=device.members("id")[name])


def approve(device, **fields):
    return device.say("approve", ask=device.table["asks"][0]["id"], **fields)


def test_only_whoever_kept_the_table_renames_it_removes_others_or_ends_it(host):
    ada, ben, gran = host.devices
    assert ben.table["kept"] == {"name": "<b>Ours</b>", "by": ada.id}
    for kind in ("keep", "remove", "relink", "delete"):
        assert ben.say(kind, name="Mine", member=gran.id) == "not_allowed"
    assert (ada.say("keep", name=" "), ada.say("keep", name="x" * 33)) == ("bad_name", "bad_name")
    ada.say("remove", member=ben.id)
    assert (ben.last("error")["code"], ben.is_open, ada.members("wins")) == (
        "removed",
        False,
        {"Ada": 1, "Gran": 0},
    )
    assert host.stored.members.players == {player_id("Ada"), player_id("Gran")}


def test_the_link_alone_does_not_let_anyone_keep_a_table():
    _, _, eve = MemoryHost().gather("Ada Ben Eve")
    assert eve.say("keep", name="Mine") == "not_allowed"


@pytest.mark.parametrize("way", ["leaves", "is deleted"])
def test_when_its_keeper_goes_a_table_passes_to_the_member_of_longest_standing(host, way):
    ada, ben, _ = host.devices
    ada.say("remove", member=ada.id) if way == "leaves" else host.handle(Forget(player_id("Ada")))
    assert ben.table["kept"]["by"] == ben.id


def test_nobody_is_removed_from_a_game_under_way(host):
    ada, ben, _ = host.devices
    ada.say("rematch"), ben.say("rematch")
    host.flip()
    assert ada.say("remove", member=ben.id) == ben.say("remove", member=ben.id) == "not_now"


def test_next_week_whoever_comes_first_sits_down_to_a_new_game(host):
    for device in host.open_devices:
        device.drop()
    host.wait(EVENING_GAP_MS + 1000)
    host.restart()
    gran, ben = host.gather("Gran Ben")
    assert (gran.players("name"), gran.table["phase"], ben.members("games")["Ben"]) == (
        ["Gran", "Ben"],
        "setup",
        1,
    )


def test_next_week_nobody_waits_for_last_weeks_opponent(host):
    for device in host.open_devices:
        device.drop()
    host.wait(EVENING_GAP_MS + 1000)
    ben = host.join("Ben")
    assert (ben.seats, ben.table["players"][0]) == ([1], None)


def test_a_member_who_is_there_says_who_a_visitor_is_and_the_device_gets_a_key_of_its_own(host):
    ada, ben, _ = host.devices
    ben.drop()
    phone = host.join("Brave Otter")
    ask(phone, "Ben")
    approve(ada)
    approved = phone.last("approved")
    assert (approved["name"], phone.id, phone.seats) == ("Ben", ben.id, [1])
    assert (list(ada.members("id")), ada.table["asks"]) == (["Ada", "Ben", "Gran"], [])
    assert (
        approved["player"] != key("Ben")
        and approved["player"] not in str(ada.heard) + host.stored.state.state
    )
    assert [(one.player_id, one.is_full) for one in host.granted] == [(player_id("Ben"), False)]
    phone.drop()
    assert host.join(player=approved["player"]).id == ben.id


def test_a_visitor_who_sat_down_under_a_made_up_name_keeps_the_seat_as_themselves(host):
    ada, ben, gran = host.devices
    ben.say("leave")
    phone = host.join("Brave Otter")
    ask(phone, "Gran")
    approve(ada)
    assert (ada.players("name"), phone.seats, phone.table["yours"]) == (["Ada", "Gran"], [1], [gran.id])


def test_a_member_who_is_approved_beside_another_shares_the_device_and_takes_nobodys_place(host):
    ada, ben, gran = host.devices
    ben.say("ask", member=gran.id, beside=True)
    approve(ada)
    assert (ada.players("name"), ben.table["yours"]) == (["Ada", "Ben"], [ben.id, gran.id])
    assert ben.last("approved")["beside"]


def test_the_link_alone_never_lets_anyone_say_who_a_visitor_is(host):
    eve, accomplice = host.gather("Eve Mal")
    ask(accomplice, "Gran")
    [question] = accomplice.table["asks"]
    assert eve.table["asks"] == []
    assert (
        eve.say("approve", ask=question["id"])
        == accomplice.say("approve", ask=question["id"])
        == "not_allowed"
    )
    for device in host.devices[:2]:
        device.drop()
    eve.say("sit"), accomplice.say("sit")
    host.play("Eve")
    assert (eve.say("approve", ask=question["id"]), host.granted) == ("not_allowed", [])


def test_the_hosts_own_computer_approves_in_full_and_needs_no_approval_itself(host):
    phone, desktop = host.join("Otter"), host.join("Fox", is_at_host=True)
    ask(phone, "Gran")
    approve(desktop)
    phone.drop()
    ask(desktop, "Gran")
    assert [(one.player_id, one.is_full) for one in host.granted] == [(player_id("Gran"), True)] * 2


@pytest.mark.parametrize("cause", ["said no", "in time", "is here now"])
def test_a_question_ends_with_a_no_with_time_or_when_the_member_comes(host, cause):
    ada, phone = host.devices[0], host.join("Otter")
    ask(phone, "Gran")
    if cause == "said no":
        approve(ada, approved=False)
    elif cause == "in time":
        host.wait(host.limits.ask_wait_ms)
    else:
        host.join("Gran")
    assert (phone.last("error")["code"], ada.table["asks"], host.granted) == ("declined", [], [])
    assert cause in phone.last("error")["error"]


def test_questions_are_limited_even_across_a_restart(host):
    phone = host.join("Otter")
    assert (ask(phone, "Ada"), phone.say("ask", member="nobody")) == ("not_now", "no_such_member")
    assert {ask(phone, "Gran") for _ in range(host.limits.asks)} == {None}
    host.restart()
    phone = host.join("Otter")
    assert ask(phone, "Gran") == "too_many_asks"
    host.wait(host.limits.asks_counted_ms)
    assert ask(phone, "Gran") is None


@pytest.mark.parametrize("is_kept", [False, True])
def test_passers_by_do_not_fill_a_table_for_good_unless_it_is_kept(is_kept):
    host = MemoryHost(limits={"members": 3})
    ada, ben = host.gather("Ada Ben")
    host.play("Ada")
    ada.say("rematch"), ben.say("rematch")
    if is_kept:
        ada.say("keep", name="Ours")
    ben.say("leave"), ben.drop()
    for name in ("Cy", "Di", "Ed"):
        visitor = host.join(name)
        visitor.say("stand"), visitor.drop()
    assert list(ada.members("id")) == ["Ada", "Ben", "Cy" if is_kept else "Ed"]


def test_a_full_table_says_so_and_lets_the_visitor_watch():
    host = MemoryHost(limits={"members": 3})
    ada, _, passer_by = host.join("Ada"), host.join("Ben"), host.join("Guest", player=None)
    late = host.join("Cy")
    assert (late.last("error")["code"], late.is_open, late.say("next")) == (
        "too_many_members",
        True,
        "too_many_members",
    )
    assert ada.bring("Di") == "too_many_members"
    passer_by.drop()
    assert (late.say("next"), list(ada.members("id"))) == (None, ["Ada", "Ben", "Cy"])

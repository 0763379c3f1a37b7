"""A table that a family comes back to, its owner, and the visitors whom the owner lets in."""

import pytest

from spit.match.match import RESUME_COUNTDOWN_MS
from spit.protocol.parsing import parse_key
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


def test_only_the_owner_renames_the_table_removes_others_hands_it_over_or_ends_it(host):
    ada, ben, gran = host.devices
    assert ben.table["kept"] == {"name": "<b>Ours</b>"}
    for kind in ("keep", "remove", "owner", "relink", "delete"):
        assert ben.say(kind, name="Mine", member=gran.id) == "not_allowed"
    assert (ada.say("keep", name=" "), ada.say("keep", name="x" * 33)) == ("bad_name", "bad_name")
    ada.say("remove", member=ben.id)
    assert (ben.last("error")["code"], ben.is_open, ada.members("wins")) == (
        "removed",
        False,
        {"Ada": 1, "Gran": 0},
    )
    assert host.stored_players == {player_id("Ada"), player_id("Gran")}


def test_a_table_is_its_makers_whoever_comes_first():
    host = MemoryHost(maker="Mum")
    eve, ben = host.gather("Eve Ben")
    host.play("Eve")
    assert (eve.table["owner"], eve.say("keep", name="Mine")) == (None, "not_allowed")
    mum = host.join("Mum", watch=True)
    assert (ben.table["owner"], mum.table["authority"], eve.table["authority"]) == (mum.id, "owner", "none")


def test_a_table_with_no_known_maker_is_its_first_member_with_a_key():
    host = MemoryHost()
    _, ada, _ = host.join("Guest", player=None), *host.gather("Ada Ben")
    assert ada.table["owner"] == ada.id


def test_a_table_of_strangers_has_no_owner():
    ada = MemoryHost("stranger", tokens=["first", "second"]).join("Ada", token="first")
    assert (ada.table["owner"], ada.table["authority"]) == (None, "none")


def test_the_owner_hands_the_table_over_but_not_to_a_guest(host):
    ada, ben, _ = host.devices
    assert ada.say("owner", member=host.join("Guest", player=None).id) == "not_now"
    ada.say("owner", member=ben.id)
    assert (ben.table["owner"], ada.say("delete"), ben.say("keep", name="His")) == (
        ben.id,
        "not_allowed",
        None,
    )


@pytest.mark.parametrize("way", ["leaves", "is deleted"])
def test_when_its_owner_goes_for_good_a_table_passes_to_the_player_with_most_games(way):
    host = MemoryHost()
    ada, eve = host.join("Ada", watch=True), host.join("Eve", watch=True)
    ben, cy = host.gather("Ben Cy")
    ada.say("keep", name="Ours")
    host.play("Ben")
    ben.say("leave"), host.join("Di")
    host.play("Di")
    ada.say("remove", member=ada.id) if way == "leaves" else host.handle(Forget(player_id("Ada")))
    assert eve.table["owner"] == cy.id


def test_a_watcher_never_inherits_a_table():
    host = MemoryHost()
    ada, eve = host.join("Ada"), host.join("Eve", watch=True)
    ada.say("keep", name="Ours"), ada.say("remove", member=ada.id)
    assert (eve.table["owner"], eve.table["kept"], host.join("Mal").table["owner"]) == (None, None, None)


def test_visitors_cannot_keep_the_owner_out_by_filling_the_room():
    host = MemoryHost(limits={"spectators": 1, "members": 4})
    host.join("Ada", watch=True).drop()
    host.gather("Eve Mal Tru")
    assert (host.join("Oz").is_open, host.join("Ada").table["authority"]) == (False, "owner")


def test_neither_player_gets_out_of_a_game_under_way_by_removing_one_of_them(host):
    ada, ben, _ = host.devices
    ada.say("rematch"), ben.say("rematch")
    host.flip()
    assert ada.say("remove", member=ben.id) == ben.say("remove", member=ben.id) == "not_now"
    assert host.join("Ada", watch=True).say("remove", member=ben.id) == "not_now"


def test_an_owner_who_watches_can_end_the_game_of_two_visitors(host):
    ada, ben, _ = host.devices
    ada.say("stand"), ben.say("leave")
    eve, _ = host.gather("Eve Mal")
    host.flip()
    ada.say("remove", member=eve.id)
    assert (ada.table["phase"], ada.players("name"), len(host.games())) == ("setup", [None, "Mal"], 1)


@pytest.mark.parametrize(("name", "wait_ms"), [("Ada", 60_000), ("Gran", EVENING_GAP_MS)])
def test_a_game_that_both_have_gone_from_is_put_aside_with_no_result(host, name, wait_ms):
    ada, ben, _ = host.devices
    ada.say("stand")
    cy = host.join("Cy")
    host.flip()
    ben.drop(), cy.drop()
    host.restart()
    member = host.join(name)
    host.wait(wait_ms - 5000)
    assert (member.table["may_put_aside"], member.say("put_aside")) == (False, "not_now")
    host.wait(5000)
    assert (member.table["may_put_aside"], member.say("put_aside"), member.say("sit")) == (True, None, None)
    assert (member.table["phase"], member.players("name"), len(host.games())) == ("setup", [name, None], 1)


def test_a_game_is_not_put_aside_while_one_of_its_players_is_there(host):
    ada, ben, _ = host.devices
    ada.say("stand")
    host.join("Cy")
    host.flip()
    ben.drop()
    host.wait(2 * EVENING_GAP_MS)
    assert ada.say("put_aside") == "not_now"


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


def test_the_owner_says_who_a_visitor_is_and_the_device_gets_a_key_of_its_own(host):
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
    assert host.granted == []
    phone.drop()
    assert host.join(player=approved["player"]).id == ben.id


def let_in(host, name):
    phone = host.join("Otter", player=key(f"Otter {len(host.devices)}"))
    ask(phone, name)
    approve(host.devices[0])
    return phone, phone.last("approved")["player"]


def test_a_stand_ins_game_counts_in_the_standings_and_not_in_the_members_own_history(host):
    ada, ben, _ = host.devices
    ben.drop()
    phone, granted = let_in(host, "Ben")
    ada.say("rematch"), phone.say("rematch")
    host.play("Ben")
    assert (ada.members("wins")["Ben"], ada.members("games")["Ben"]) == (1, 2)
    assert list(host.stored.games[-1].players) == [player_id("Ada"), parse_key(granted)]


def test_a_game_that_a_stand_in_played_any_of_is_not_the_members_own(host):
    ada, ben, _ = host.devices
    ada.say("rematch"), ben.say("rematch")
    host.flip()
    ben.drop()
    let_in(host, "Ben")[0].drop()
    host.restart()
    host.join("Ben").say("resign", seat=1)
    assert player_id("Ben") not in host.stored.games[-1].players


def test_a_stand_in_for_the_owner_is_no_owner_and_cannot_make_one(host):
    ada, ben, _ = host.devices
    ben.drop()
    phone, granted = let_in(host, "Ben")
    ada.say("owner", member=ben.id)
    for device in (phone, host.join(token=phone.token), host.join(player=granted, token=phone.token)):
        assert (device.id, device.table["authority"]) == (ben.id, "none")
    for kind in ("keep", "remove", "owner", "relink", "delete"):
        assert device.say(kind, name="Mine", member=ben.id) == "not_allowed"
    assert host.join("Ben", watch=True).table["authority"] == "owner"


def test_a_stand_in_who_is_shut_out_loses_the_seat_and_neither_key_nor_token_brings_it_back(host):
    _, ben, _ = host.devices
    ben.drop()
    phone, granted = let_in(host, "Ben")
    host.handle(Forget(parse_key(granted)))
    assert (phone.last("error")["code"], phone.is_open) == ("removed", False)
    assert ben.id not in host.join(player=granted, token=phone.token).table["yours"]
    assert host.back(ben).id == ben.id


def test_a_stand_in_cannot_mark_the_member_as_a_bot(host):
    host.devices[1].drop()
    phone, granted = let_in(host, "Ben")
    phone.drop()
    host.join(player=granted, bot=True).drop()
    host.join("Ben").say("rematch"), host.devices[0].say("rematch")
    host.play("Ben")
    assert [player.bot for player in host.stored.games[-1].record.players] == [False, False]


def test_sharing_a_device_with_a_stand_in_does_not_bring_the_member_along_later():
    host = MemoryHost("here")
    ada = host.join("Ada")
    ada.choose(1, "Ben")
    ada.say("leave", member=ada.id), ada.drop()
    ada, eve = host.join("Ada", watch=True), host.join("Eve")
    eve.say("ask", member=eve.members("id")["Ben"], beside=True)
    approve(ada)
    assert eve.seats == [0, 1]
    eve.drop()
    assert host.join("Eve").seats == [0]


def test_a_friend_whose_link_changes_during_the_first_game_gets_their_seat_back():
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    host.flip()
    ben.drop()
    phone, _ = let_in(host, "Ben")
    host.wait(RESUME_COUNTDOWN_MS)
    assert (phone.seats, phone.view, ada.players("present")) == ([1], ben.view, [True, True])


def test_a_visitor_is_told_whether_anyone_who_could_say_yes_is_there(host):
    phone = host.join("Otter")
    ask(phone, "Gran")
    assert (phone.table["asks"][0]["answerable"], host.devices[1].table["asks"]) == (True, [])
    host.devices[0].say("away", away=True)
    assert not phone.table["asks"][0]["answerable"]


@pytest.mark.parametrize("name", ["Gran", "Ben"], ids=["has watched", "has played"])
def test_a_member_cannot_let_their_own_second_browser_in_as_the_owner(host, name):
    for device in host.open_devices:
        device.drop()
    first, second = host.join(name), host.join("Otter")
    ask(second, "Ada")
    assert first.say("approve", ask=second.table["asks"][0]["id"]) == "not_allowed"
    assert (second.all("approved"), first.table["asks"]) == ([], [])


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
    assert [one.player_id for one in host.granted] == [player_id("Gran")] * 2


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

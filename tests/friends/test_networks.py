"""Two phones on every kind of network, and what they are told when they can't meet."""

import socket

import pytest

from tests.friends.steps import (
    ADA,
    BO,
    agree_on_the_winner,
    are_seated,
    has_one_game_against,
    is_told,
    meet,
    play_out,
)
from tests.support.networks import SERVERS
from tests.support.nostr_relay import NostrRelay
from tests.support.offline import sees_promise
from tests.support.pocket_friends import invite, site_for


def test_a_game_on_one_wifi_is_in_both_histories_though_two_relays_of_five_are_dead(
    site, nostr, new_home, new_phone
):
    # One refuses, and one never answers. The rest each bring every message.
    with socket.create_server((SERVERS, 7002)), NostrRelay(7003), NostrRelay(7004):
        site.files = site_for(*(f"ws://{SERVERS}:{port}" for port in range(7001, 7005)), nostr.url)
        # Its router sends nothing back in, so the phones must find each other by their hidden addresses.
        home = new_home()
        ada, bo = meet(site, new_phone(home, ADA), new_phone(home, BO))
        play_out(ada, bo)
        agree_on_the_winner(ada, bo)
        has_one_game_against(ada, "Bo", site)
        has_one_game_against(bo, "Ada", site)


@pytest.mark.parametrize("is_strict", [False, True], ids=["directly", "through TURN"])
def test_a_game_between_two_homes(site, nostr, new_home, new_phone, is_strict):
    site.files = site_for(nostr.url, has_turn=is_strict)
    ada, bo = meet(site, *(new_phone(new_home(is_strict=is_strict), player) for player in (ADA, BO)))
    # The relay only introduces them.
    nostr.stop()
    play_out(ada, bo)
    agree_on_the_winner(ada, bo)


def test_with_no_path_both_are_told_to_try_one_wifi_and_that_works(site, new_home, new_phone):
    home = new_home(is_strict=True)
    ada = new_phone(home, ADA).open(site.url)
    phone = new_phone(new_home(is_strict=True), BO)
    bo = phone.open(invite(ada))
    for visitor in (ada, bo):
        assert "Wi-Fi" in is_told(visitor, "blocked")
    phone.move_to(home)
    are_seated(ada, bo)


def test_dead_relays_and_no_internet_each_have_a_sentence_and_pass_with_no_tap(
    site, nostr, new_home, new_phone
):
    nostr.stop()
    homes = new_home(), new_home()
    ada = new_phone(homes[0], ADA).open(site.url)
    # The service worker could answer for the file server, and must not be taken for it.
    sees_promise(ada)
    bo = new_phone(homes[1], BO).open(invite(ada))
    of_relays = [is_told(visitor, "relays") for visitor in (ada, bo)]

    for home in homes:
        home.set_online(False)
    of_internet = [is_told(visitor, "offline") for visitor in (ada, bo)]
    assert not {*of_relays} & {*of_internet}

    nostr.start()
    for home in homes:
        home.set_online(True)
    are_seated(ada, bo)

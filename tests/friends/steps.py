"""What Ada, who invites, and Bo, her guest, do and see."""

import json

from playwright.sync_api import expect

from tests.support.pocket import PocketHost
from tests.support.pocket_friends import invite
from tests.support.visitor import key_of, play_until


def player(name, **chosen):
    """The scripts of a phone whose player has this name, and likes Speed."""
    settings = json.dumps({"players": {key_of(name): name}, "rules": {"game": "speed"}, **chosen})
    return [f"if (location.host) localStorage['spit.settings'] ??= {settings!r};"]


ADA, BO = player("Ada"), player("Bo")


def meet(site, host_phone, guest_phone):
    ada = host_phone.open(site.url)
    bo = guest_phone.open(invite(ada))
    are_seated(ada, bo)
    return ada, bo


def are_seated(ada, bo):
    for visitor, rival in ((ada, "Bo"), (bo, "Ada")):
        expect(visitor.page.locator(".plate.far bdi")).to_have_text(rival)
        expect(visitor.page.locator("[data-line]")).to_have_count(0)


def is_told(visitor, trouble):
    """Returns the sentence."""
    line = visitor.page.locator(f"[data-line={trouble}]")
    expect(line).to_be_visible()
    return line.inner_text()


def begin(*devices):
    """Whoever sits there calls until the flip, since a host that stalls pauses the game and drops a call."""
    play_until("play", *((device, seat) for device in devices for seat in (0, 1)))
    for device in devices:
        device.sees_phase("play")


def play_out(ada, bo):
    PocketHost("").serve(ada.page).set_speed(4)
    play_until("over", (ada, 0), (bo, 1))


def agree_on_the_winner(ada, bo):
    for visitor in (ada, bo):
        expect(visitor.button("Play again")).to_be_visible()
    titles = [visitor.page.locator(".panel h2").inner_text() for visitor in (ada, bo)]
    assert titles in (["You win!", "Ada wins!"], ["Bo wins!", "You win!"])


def has_one_game_against(visitor, rival, site):
    visitor.page.goto(f"{site.url}?/players")
    expect(visitor.page.locator(".history li")).to_have_count(1)
    expect(visitor.page.locator(".history li")).to_contain_text(rival)

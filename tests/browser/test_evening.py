"""A whole games evening: five people on three devices, and a week later at another address."""

import re
from collections import Counter
from itertools import combinations

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.family import COUNT_TAPS, arrive, entry, in_dialog, open_people, resign, rows, table_of
from tests.support.relay import Relay
from tests.support.threaded_server import ThreadedServer
from tests.support.visitor import PHONE, TABLET, play_until

# Whoever is earlier here wins, so that the standings are known before the evening.
STRENGTH = ["Cy", "Ada", "Di", "Bo", "Ed"]


class Evening:
    def __init__(self, devices):
        self.devices = devices
        self.all = list(dict.fromkeys(devices.values()))
        self.games = []
        self.shared_games = 0
        self.champion = None

    def seated(self):
        return [player["name"] for player in table_of(self.all[0])["players"]]

    def start_next(self):
        """From a result to the next game's call, tapping only what the screens ask for."""
        for device in self.all:
            expect(device.page.locator(".next-pair")).to_be_visible()
        pair = [name.strip() for name in self.all[0].page.locator(".next-pair .name-tag").all_text_contents()]
        holders = list(dict.fromkeys(self.devices[name] for name in pair))
        for device in self.all:
            device.page.evaluate("window.taps = 0")
            expect(device.button("Ready")).to_have_count(int(device in holders))
        if len(holders) == 1:
            holders[0].sees(f"{pair[0]} and {pair[1]} share this device, face to face.")
        for name in pair:
            if len(holders) == 2 and [*self.devices.values()].count(self.devices[name]) > 1:
                self.devices[name].sees(f"{name} holds this device now.")
        for device in holders:
            device.press("Ready")
        for seat, name in enumerate(pair):
            call = self.devices[name].page.locator(f'[data-action=spit][data-seat="{seat}"]')
            expect(call).to_have_attribute("aria-disabled", "false")
        assert [device.page.evaluate("window.taps") for device in self.all] == [
            int(device in holders) for device in self.all
        ]
        self.all[0].sees_phase("ready")
        assert self.seated() == pair
        self.shared_games += len(holders) == 1

    def play(self, game):
        pair = self.seated()
        for seat, name in enumerate(pair):
            self.devices[name].call(seat)
        winner, loser = sorted(pair, key=STRENGTH.index)
        resign(self.devices[loser], loser)
        self.games.append((game, winner, loser))

    def play_out(self, game):
        """A game of real moves, which either may win."""
        pair = self.seated()
        play_until("over", *((self.devices[name], seat) for seat, name in enumerate(pair)))
        self.all[0].sees_phase("over")
        winner = table_of(self.all[0])["result"]["winner"]
        self.games.append((game, pair[winner], pair[1 - winner]))

    def ranking(self, game=None):
        games = [one for one in self.games if game in (None, one[0])]
        wins, played = Counter(one[1] for one in games), Counter(name for one in games for name in one[1:])
        return {f"{name} {wins[name]} {played[name]}" for name in played}


def play_a_round(server, visit, url):
    """Everyone plays everyone, and Ada keeps the table."""
    server.set_speed(10)
    laptop = arrive(visit, url, "Ada", script=COUNT_TAPS)
    tablet = arrive(visit, url, "Bo Cy", TABLET, script=COUNT_TAPS)
    phone = arrive(visit, url, "Di Ed", PHONE, script=COUNT_TAPS)
    evening = Evening({"Ada": laptop, "Bo": tablet, "Cy": tablet, "Di": phone, "Ed": phone})
    open_people(laptop)
    laptop.page.get_by_role("radio", name="Everyone plays everyone").click()
    laptop.sees("A tie goes to")
    laptop.press("Close")
    phone.sees("10 games to go")

    evening.play("Spit")
    for _ in range(3):
        evening.start_next()
        evening.play("Spit")
    assert_accessible(phone)

    changer = evening.devices[evening.games[-1][1]]
    changer.menu("Change game")
    changer.page.get_by_role("radio", name="Speed").check()
    changer.press("Play it this way")
    evening.start_next()
    evening.play("Speed")

    open_people(phone)
    entry(phone, "Ed").click()
    phone.press("Done for today")
    expect(laptop.page.locator(".line-up [data-part=away]")).to_contain_text("Ed")
    evening.devices["Ed"] = None
    while (left := table_of(laptop)["contest"]["games_left"]) > 0:
        evening.start_next()
        (evening.play if left > 1 else evening.play_out)("Speed")
        expect(laptop.page.locator(".panel .scores")).to_be_visible()

    met = Counter(frozenset(game[1:]) for game in evening.games)
    assert set(met.values()) == {1}
    assert set(met) >= {frozenset(pair) for pair in combinations(STRENGTH[:4], 2)}
    assert evening.shared_games >= 1
    wins = Counter(game[1] for game in evening.games)
    [champion] = rows(laptop, ".champion b")
    assert wins[champion.removesuffix(" is the champion!")] == max(wins.values())
    evening.champion = champion
    for device in (tablet, phone):
        device.sees(champion)
    laptop.press("Keep this table")
    laptop.page.get_by_label("The table’s name").fill("<b>Sundays</b>")
    laptop.press("Save")
    expect(laptop.button("Keep this table")).to_have_count(0)
    return evening


def look_back(evening, laptop, phone):
    """Ada and Di are back. They go through the standings, and Di opens a game."""
    assert rows(laptop, ".champion b") == [evening.champion]

    open_people(phone)
    assert sorted(rows(phone, ".people .name-tag")) == sorted(STRENGTH)
    in_dialog(phone, "Standings").click()
    assert set(rows(phone, ".ranking tbody tr")) == evening.ranking()
    assert set(rows(phone, ".pairs li")) == {f"{game[1]} 1–0 {game[2]}" for game in evening.games}
    for text, (game, winner, loser) in zip(rows(phone, ".recent li"), evening.games[::-1], strict=True):
        assert re.match(rf"{winner} beat {loser} {loser} (had \d+|resigned).*\. {game} · ", text)
    assert_accessible(phone)
    phone.page.get_by_role("radio", name="All time").check()
    both_games = phone.page.locator(".ranking").text_content()
    phone.page.get_by_role("radio", name="Speed").check()
    expect(phone.page.locator(".ranking")).not_to_have_text(both_games)
    assert set(rows(phone, ".ranking tbody tr")) == evening.ranking("Speed")
    open_people(laptop)
    entry(laptop, "Bo").click()
    laptop.press("Remove from the table"), laptop.press("Remove from the table")
    phone.sees("beat Former member")
    others = {line for line in evening.ranking("Speed") if not line.startswith("Bo")}
    # The name changes with the table, and the figures only once the page has asked for them again.
    expect(phone.page.locator(".ranking tbody tr")).to_have_count(len(others))
    assert set(rows(phone, ".ranking tbody tr")) == others
    phone.page.locator(".recent a").first.click()
    phone.page.wait_for_url(re.compile("/g/[^/]+$"))


def test_five_people_play_a_round_on_three_devices_and_come_back_at_another_address(visit, tmp_path):
    with ThreadedServer(folder=tmp_path) as server:
        url, first_port = server.table(seed=3, opponent="friend"), server.port
        evening = play_a_round(server, visit, url)
        for device in evening.all:
            device.page.close()

    # The relay makes a browser a visitor from elsewhere, whom the server does not take at their word.
    with ThreadedServer(folder=tmp_path) as server, Relay(server.url) as wifi:
        assert server.port != first_port
        url = f"{server.url}/t/{url.rpartition('/')[2]}"
        phone = visit(wifi.through(url), PHONE)
        phone.sees("Who are you?")
        phone.press("Di")
        phone.sees("Nobody here can confirm that you are Di")
        laptop = visit(url)
        laptop.press("Yes, it’s Di")
        phone.sees("Welcome back, Di!")
        laptop.press("Ada")
        laptop.sees("Welcome back, Ada!")
        look_back(evening, laptop, phone)

        phone.page.goto(wifi.through(server.url))
        expect(phone.page.get_by_role("link", name="<b>Sundays</b>")).to_be_visible()
        phone.sees_players("Di")
        phone.menu("My games")
        expect(phone.page.locator(".history li")).to_have_count(sum("Di" in game for game in evening.games))
        for device in (phone, laptop):
            device.page.close()

"""Replays, reviews, challenges and a player's page."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deploy.cluster import free_port
from spit.records.reader import read_record
from spit.records.review import review
from tests.support.axe import assert_accessible
from tests.support.command import address_of, spit
from tests.support.editions import both_editions
from tests.support.games import finished
from tests.support.threaded_server import LAN_ADDRESS
from tests.support.visitor import DESKTOP, PHONE, key_of, play_until
from tests.support.waiting import settled, until

RECORD = Path(__file__).parents[1] / "fixtures/record-v1-spit.json"
SPIT_GAME = finished(1, levels=(6, 5), game="spit")


def follow(visitor, name):
    visitor.page.get_by_role("link", name=name).first.click()


def link_for_the_wifi(visitor, label):
    visitor.press("Let others on this Wi-Fi join")
    link = visitor.page.get_by_role("textbox", name=label)
    expect(link).to_have_value(re.compile(f"^http://{LAN_ADDRESS}:"))
    return link.input_value()


def test_open_pages_go_on_by_themselves_after_the_server_is_killed(visit):
    port = free_port()
    with spit("serve", "--port", port) as process:
        ada = visit(address_of(process), settings={"matchMe": False, "level": 1, "autoCall": False})
        ada.press("Play")
        play_until("play", (ada, 0))
        play_until("over", (ada, 0), most_steps=10)
        ada.press("Pause")
        ada.sees("Paused")
        view = ada.view
        # Making a table is answered only once all that came before it is stored.
        assert settled(ada.page, "async () => (await fetch('/api/tables', {method: 'POST', body: '{}'})).ok")
        process.kill()
        ada.sees("Reconnecting")
    with spit("serve", "--port", port):
        expect(ada.button("Carry on")).to_be_visible()
        assert ada.view == view
        ada.press("Carry on")
        sent = len(ada.moves)
        until(lambda: len(ada.moves) > sent, ada.step)


def test_a_game_leads_to_its_review_its_record_and_a_challenge_for_a_friend(server, visit):
    ada = visit(server.table(seed=3, rules={"game": "speed"}), name="Ada")
    dealt = ada.cards()
    server.set_speed(3)
    play_until("over", (ada, 0))
    follow(ada, "Review the game")
    ada.sees("Plays a minute"), ada.sees("only this computer")
    with ada.page.expect_download() as download:
        ada.press("Download the record")
    assert read_record(download.value.path().read_bytes()).players[0].name == "Ada"

    follow(ada, "Challenge")
    ada.sees("Play this deal")
    bo = visit(link_for_the_wifi(ada, "Link to this challenge"), PHONE, name="Bo")
    bo.press("Play this deal")
    bo.sees_phase("ready")
    assert bo.cards() == dealt
    play_until("over", (bo, 0))
    follow(bo, "Who did best?")
    expect(bo.page.get_by_role("rowheader")).to_have_text(["Ada", "Bo"])
    assert_accessible(bo)


@both_editions
def test_a_replay_plays_steps_scrubs_jumps_and_shows_hidden_cards(server, visit):
    server.store(SPIT_GAME)
    ada = visit(f"{server.url}/g/{SPIT_GAME.id}#0", clock=True)
    place, dealt = ada.page.get_by_label("Place in the game"), ada.cards()
    ada.stop_time()
    for _ in range(2):
        ada.press("One move on")
    assert set(ada.cards()) - set(dealt) == {"centre-0", "centre-1"}
    ada.page.keyboard.press("ArrowLeft")
    assert ada.cards() == dealt

    ada.press("Show hidden cards")
    assert ada.cards()["stock-0"] == SPIT_GAME.record.shuffles[0].split()[10]
    expect(ada.page.locator(".peek b")).to_have_count(20)

    reached = []
    for speed in ("1", "4"):
        place.fill("2")
        ada.page.get_by_label("Speed").select_option(speed)
        ada.press("Play")
        ada.page.clock.run_for(4000)
        ada.press("Pause")
        reached.append(int(place.input_value()))
    assert 2 < reached[0] < reached[1]

    ada.page.get_by_label("Jump to a round").select_option("2")
    assert int(place.input_value()) > reached[1] and "centre-0" not in ada.cards()
    place.fill(place.get_attribute("max"))
    expect(ada.page.locator(".prompt")).to_have_text("Ada wins!")


def test_a_missed_chance_is_a_link_to_its_moment(server, visit):
    server.store(SPIT_GAME)
    ada = visit(f"{server.url}/g/{SPIT_GAME.id}#review", PHONE)
    chance = review(SPIT_GAME.record).players[0].missed[0]
    ada.page.locator(".review ul:not(.costly) a").first.click()
    expect(ada.page.locator(f'[data-place^="pile-0"] [data-card="{chance.card}"]')).to_be_visible()
    assert ada.page.url.endswith(f"#{chance.frame}")


@both_editions
def test_the_page_opens_a_record_or_says_what_is_wrong_and_where(server, visit, tmp_path):
    ada = visit(f"{server.url}/replay")
    text = json.dumps(json.loads(RECORD.read_bytes()), indent=2)
    for name, content in (("short.json", text[:400].encode()), ("saved.json", text.encode("utf-16"))):
        (tmp_path / name).write_bytes(content)
    ada.page.locator("[type=file]").set_input_files(tmp_path / "short.json")
    ada.sees("This record is cut short. The place: line")
    assert_accessible(ada)
    expect(ada.page.locator("[type=file]")).to_have_value("")
    ada.page.locator("[type=file]").set_input_files(tmp_path / "saved.json")
    ada.sees("Első játékos wins!")


@both_editions
def test_a_tablet_switches_players_and_each_has_their_own_history(server, visit):
    server.store(*(finished(number, day=number) for number in range(22)), finished(30, ("Ada", "<b>Bo")))
    tablet = visit(server.url, settings={"players": {key_of(name): name for name in ("Ada", "<b>Bo")}})
    tablet.menu("My games")
    tablet.sees("23 games, 23 won")
    tablet.press("Older games")
    expect(tablet.page.locator(".history li")).to_have_count(23)
    expect(tablet.page.get_by_role("img", name="Reaction time, week by week")).to_be_visible()
    expect(tablet.page.get_by_role("row", name="<b>Bo")).to_have_text("<b>Bo10")
    tablet.switch_to("<b>Bo")
    tablet.sees("1 game, 0 won")


def test_in_hungarian_a_level_is_an_ordinal_and_a_rating_is_an_opponent(server, visit):
    server.store(finished(1))
    ada = visit(f"{server.url}/players", name="Ada", locale="hu")
    ada.sees("Méltó ellenfeled: Recsi"), ada.sees("3. szint")


def test_a_player_is_passed_to_another_device_exported_and_deleted(server, visit):
    server.store(SPIT_GAME)
    ada = visit(f"{server.url}/players", name="Ada")
    ada.open_own_data()
    ada.press("Use on another device")
    phone = visit(link_for_the_wifi(ada, "Private link"), PHONE)
    phone.press("Add")
    phone.sees("1 game, 1 won")
    assert "#" not in phone.page.url
    phone.open_own_data()
    with phone.page.expect_download() as download:
        phone.press("Save this player")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert [read_record(archive.read(name)) for name in archive.namelist()] == [SPIT_GAME.record]
    phone.press("Delete this player")
    phone.press("Delete")
    phone.sees("Finish a game")
    ada.page.reload()
    ada.sees("Finish a game")


@pytest.mark.parametrize(("size", "locale"), [((320, 568), "hu"), ((568, 320), "hu"), ((1920, 1080), "en")])
def test_each_screen_fits_and_is_accessible(server, visit, size, locale):
    server.store(SPIT_GAME, finished(2, game="spit", day=8))
    device = {**DESKTOP, "viewport": {"width": size[0], "height": size[1]}}
    ada = visit(f"{server.url}/players", device, name="Ada", locale=locale)
    game = f"/g/{SPIT_GAME.id}"
    for path, part in (("/players", ".history"), (f"{game}?#review", ".chart"), (f"{game}#9", ".transport")):
        ada.page.goto(server.url + path)
        expect(ada.page.locator(part)).to_be_visible()
        assert ada.page.evaluate("document.documentElement.scrollWidth") == size[0]
        if size == (320, 568):
            assert_accessible(ada)
    for selector in ("[data-place]", ".transport :is(button, select, input)"):
        for part in ada.page.locator(selector).all() or pytest.fail(selector):
            expect(part).to_be_in_viewport(ratio=0.99)

import re
from pathlib import Path

import pytest

from spit import protocol
from spit.table.configs import Challenge
from spit.table.game.phases import TRANSITIONS
from spit.table.permits import PERMITS
from tests.support.memory_host import MemoryHost
from tests.support.positions import a_rout, speed_position


def test_before_the_first_flip_either_player_changes_the_game_and_both_call_anew():
    host = MemoryHost(rules={"game": "speed", "wrap": False})
    ada, ben = host.gather("Ada Ben")
    ada.say("handicap", seat=0, head_start=3)
    ada.move("spit")
    ben.say("rules", rules={"piles": 4}, auto=True)
    rules = ada.view["rules"]
    assert (rules["game"], rules["piles"], rules["wrap"], rules["head_start"]) == ("spit", 4, True, 3)
    assert (ada.table["auto"], ada.table["game"], ada.legal[0]) == (True, 1, ["spit"])


@pytest.mark.parametrize("is_over", [False, True])
def test_later_the_change_holds_from_the_next_game_and_the_people_and_tally_stay(is_over):
    host = MemoryHost()
    ada, ben = host.gather("Ada Ben")
    host.play("Ben") if is_over else host.flip()
    view, code = ada.view, ada.table["code"]
    ben.say("rules", rules={"game": "spit"}, auto=True)
    host.restart()
    ada, ben = host.back(ada), host.back(ben)
    assert (ada.view, ada.table["auto"], ada.table["next_rules"]["rules"]["game"]) == (view, False, "spit")
    if not is_over:
        ada.say("resign", seat=0)
    ada.say("rematch"), ben.say("rematch")
    assert (ada.view["rules"]["game"], ada.table["auto"], ada.table["next_rules"]) == ("spit", True, None)
    assert (ada.players("wins"), ada.table["code"]) == ([0, 1], code)


def test_match_me_and_the_rating_follow_the_game_that_is_played():
    host = MemoryHost("computer")
    ada = host.join("Ada", estimates={"speed": {"level": 8}, "spit": {"level": 2}})
    assert ada.players("level") == [None, 8]
    ada.say("rules", rules={"game": "spit"})
    assert ada.players("level") == [None, 2]
    host.flip()
    ada.say("rules", rules={"game": "speed"})
    ada.say("resign", seat=0)
    [game] = host.stored.games
    assert (game.record.rules["game"], game.estimates[0]) == ("spit", {"level": 2})


def test_junior_has_a_level_of_its_own_which_starts_at_the_bottom():
    host = MemoryHost("computer")
    ada = host.join("Ada", estimates={"speed": {"level": 8}, "junior spit": {"level": 3}})
    levels = []
    for game in ("speed", "spit"):
        ada.say("rules", rules={"game": game, "ranks": 10})
        levels.append(ada.players("level")[1])
    assert levels == [1, 3]


def test_a_head_start_is_shown_as_it_is_dealt_and_grows_back_with_the_deck():
    ada, ben = MemoryHost(rules={"game": "speed", "ranks": 10}).gather("Ada Ben")
    ada.say("handicap", seat=1, head_start=10)
    assert (ben.players("head_start"), [len(seat["stock"]) for seat in ben.view["seats"]]) == ([0, 4], [8, 0])
    ada.say("rules", rules={"game": "speed"})
    assert ben.players("head_start") == [0, 10]


def test_an_offer_gives_no_more_cards_than_a_small_deck_can():
    rout = speed_position(["5S", "9D"], ["6C", "9H 2C 2D 2H 2S"], ["", "3C 3D 3H 3S"], ranks=10)
    ada, ben = MemoryHost(position=rout).gather("Ada Ben")
    ada.move("play 0 0")
    assert ben.table["offer"]["head_start"] == [0, 4]


def test_an_offer_to_even_one_game_does_not_hold_for_the_other():
    ada, ben = MemoryHost(position=a_rout()).gather("Ada Ben")
    ada.move("play 0 0")
    ben.say("rematch", even=True)
    ada.say("rules", rules={"game": "spit"})
    assert (ben.table["offer"], ada.say("rematch", even=True), ada.say("rematch")) == (None, "not_now", None)
    assert (ben.table["game"], ben.players("head_start")) == (2, [0, 0])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"opponent": "stranger", "tokens": ["first", "second"]}, "a strangers' table"),
        ({"opponent": "computer", "lesson": "spit-play"}, "a tutorial"),
        ({"opponent": "computer", "challenge": Challenge("id", [], 1)}, "a challenge"),
    ],
)
@pytest.mark.parametrize("kind", ["rules", "handicap", "next", "keep"])
def test_a_message_that_is_wrong_for_the_kind_of_table_names_it_and_changes_nothing(table, cause, kind):
    host = MemoryHost(**table)
    ada = host.join("Ada", token="first")
    ada.news()
    before = host.stored.state
    assert ada.say(kind, rules={}, seat=0, name="Ours") == "not_now"
    assert (ada.news(), host.stored.state) == (["error"], before)
    assert cause in ada.last("error")["error"]


@pytest.mark.parametrize("rules", [{"game": "poker"}, {"piles": 6}, {"colour": True}])
def test_a_bad_option_is_named_and_changes_nothing(rules):
    ada = MemoryHost().join("Ada")
    ada.news()
    assert (ada.say("rules", rules=rules), ada.news()) == ("bad_option", ["error"])
    assert next(iter(rules)) in ada.last("error")["error"]


def test_every_message_has_its_permit():
    assert set(PERMITS) == set(protocol.ClientMessage.__args__)


def test_the_docs_list_exactly_the_steps_between_phases():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `(\w+)` \|", page, re.MULTILINE)
    assert {(before, step): after for before, step, after in rows} == TRANSITIONS

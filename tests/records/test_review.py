from pathlib import Path

import msgspec
import pytest

from spit.records.figures import Run
from spit.records.frames import frames
from spit.records.reader import read_record
from spit.records.record import Player, Record, Result
from spit.records.replay import replay
from spit.records.review import Chance, review
from tests.support.positions import DECK

FIXTURES = Path(__file__).parents[1] / "fixtures"


def fixture(game):
    return read_record((FIXTURES / f"record-v1-{game}.json").read_bytes())


def position_of(rules, frame):
    """Unpacks a frame as the docs say that a page should."""
    _, _, cards, *state = frame
    lists = ([text[at : at + 2] for at in range(0, len(text), 2)] for text in cards.split("|"))
    names = ("phase", "round", "called", "lone_pile", "chooser", "score", "winner")
    position = dict(zip(names, state, strict=True), rules=rules, centre=[next(lists), next(lists)], seats=[])
    if rules["game"] == "speed":
        position["sides"] = [next(lists), next(lists)]
    for _ in (0, 1):
        if rules["game"] == "speed":
            seat = {"stock": next(lists), "hand": [None if card == "--" else card for card in next(lists)]}
        else:
            seat = {"spit": next(lists)}
            seat["piles"] = [{"down": next(lists), "up": next(lists)} for _ in range(rules["piles"])]
        position["seats"].append(seat)
    return position


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_each_frame_unpacks_to_the_whole_position(game):
    record = fixture(game)
    wire = msgspec.json.encode(frames(record))
    unpacked = [position_of(record.rules, frame) for frame in msgspec.json.decode(wire)]
    assert unpacked == [step.engine.position() for step in replay(record)]
    assert len(wire) / len(unpacked) < 260


def a_short_race():
    """Speed on 5S and KH. Seat 0 holds 6C 7C 8C, seat 1 holds 6D and QD, and seat 1 resigns."""
    hands = ["6C", "7C", "8C", "3C", "3D", "6D", "QD", "3H", "3S", "TS"]
    rest = [card for card in DECK if card not in [*hands, "5S", "KH"]]
    dealt = [*rest[:10], "5S", *rest[10:20], "KH", *hands, *rest[20:]]
    entries = [
        (0, 1, "spit"),
        (300_000, 0, "spit"),
        (300_400, 0, "play 0 0"),
        (300_450, 1, "beaten"),
        (300_500, None, "pause"),
        (400_500, None, "resume"),
        (401_000, 0, "play 1 0"),
        (401_900, 0, "play 2 0"),
        (403_000, 1, "play 1 1"),
        (406_000, 1, "resign"),
    ]
    return Record(
        rules={"game": "speed"},
        players=(Player(), Player()),
        result=Result(0, "resign"),
        shuffles=[" ".join(reversed(dealt))],
        entries=entries,
    )


def test_a_joker_that_is_held_is_no_missed_chance():
    race = a_short_race()
    dealt = race.shuffles[0].replace("6D", "XR").split()
    held = msgspec.structs.replace(
        race, rules={"game": "speed", "jokers": True}, shuffles=[" ".join(["6D", "XB", *dealt])]
    )
    assert [chance.card for chance in review(held).players[1].missed] == ["QD"]


def test_frames_leave_out_pauses_and_the_wait_for_the_first_call():
    shown = frames(a_short_race())
    assert [frame.at_ms for frame in shown] == [0, 0, 2000, 2400, 2450, 3000, 3900, 5000, 8000]
    assert shown[4].events == [{"type": "beaten", "seat": 1}]
    assert shown[8].events == [{"type": "resign", "seat": 1}, {"type": "game_over", "winner": 0}]


def test_the_review_of_a_short_race():
    found = review(a_short_race())
    quick, slow = found.players
    assert (found.duration_ms, found.moves, found.rounds) == (8000, 6, [0])
    assert [(point.frame, *point.cards) for point in found.cards_left[:2]] == [(0, 15, 15), (3, 14, 15)]
    assert (quick.plays, quick.plays_per_minute, quick.reaction_ms) == (3, 30, 600)
    assert (quick.longest_run, quick.races_won, quick.margin) == (Run(frame=3, plays=3), 1, None)
    assert (slow.plays, slow.reaction_ms, slow.races_won) == (1, 3000, 0)
    assert slow.missed == [
        Chance(frame=2, card="QD", missed_ms=3000, lost=False),
        Chance(frame=5, card="6D", missed_ms=900, lost=True),
        Chance(frame=2, card="6D", missed_ms=400, lost=True),
    ]


def test_in_spit_the_review_counts_slaps_and_tells_a_lost_slap_from_a_lost_race():
    record = fixture("spit")
    found, shown = review(record), frames(record)
    assert [player.slaps_won for player in found.players] == [1, 0]
    dealt, before = shown[found.rounds[1]].events[-1], msgspec.structs.astuple(shown[found.rounds[1] - 1])
    assert dealt == {"type": "deal", "round": 2, "last": position_of(record.rules, before)}
    slap = next(index for index, entry in enumerate(record.entries) if entry[2].startswith("slap"))
    record.entries.insert(slap + 1, (record.entries[slap][0], 1, "beaten"))
    assert review(record).players[0].races_won == found.players[0].races_won == 4


@pytest.mark.parametrize(
    ("game", "figures"),
    [("spit", [(28.5, 528, 3), (24.7, 730, 7)]), ("speed", [(57.3, 544, 6), (37.2, 600, 4)])],
)
def test_a_released_record_keeps_its_figures(game, figures):
    players = review(fixture(game)).players
    assert [(one.plays_per_minute, one.reaction_ms, one.longest_run.plays) for one in players] == figures


def test_in_speed_the_chart_touches_zero_before_each_new_deal_and_the_margin_is_the_mean_score():
    found = review(fixture("speed"))
    at_the_deal = [point.cards for point in found.cards_left if point.frame == found.rounds[1]]
    assert (at_the_deal[0][0], at_the_deal[1]) == (0, [20, 20])
    assert [player.margin for player in found.players] == [7, -7]

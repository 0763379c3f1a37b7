"""The types of the views, and the last moment of a round."""

import random
from dataclasses import fields

import msgspec
import pytest

from spit import Rules
from spit.bots import Random
from spit.rules.cards import HIDDEN, SeededShuffle, deck_for
from spit.rules.game import deal, set_up
from spit.rules.options import ALLOWED, Options
from spit.rules.views import SpeedView, SpitView
from tests.support.table_talk import cards_in


def test_every_option_has_a_range_and_a_place_in_the_view():
    assert {field.name for field in fields(Rules)} == set(ALLOWED) == set(Options.__annotations__)


@pytest.mark.parametrize(("game", "shape"), [("spit", SpitView), ("speed", SpeedView)])
def test_views_and_positions_have_their_types_shape_and_share_nothing_with_the_game(game, shape):
    def empty(part):
        for inner in part.values() if isinstance(part, dict) else part:
            if isinstance(inner, dict | list):
                empty(inner)
        part.clear()

    engine = deal(Rules(game=game), SeededShuffle(1))
    before = msgspec.json.encode(engine.position())
    for shown in (engine.view(()), engine.view((0, 1)), engine.position()):
        assert msgspec.json.decode(msgspec.json.encode(shown), type=shape) == shown
        empty(shown)
    assert msgspec.json.encode(engine.position()) == before


def ends_of_rounds(rules):
    """For each round that another follows: the engine, its position before the last move, and the events."""
    for seed in range(6):
        engine, rng, strategy = deal(rules, SeededShuffle(seed)), random.Random(seed), Random(seed)
        while engine.winner is None and engine.round < 9:
            seat = rng.choice([seat for seat in (0, 1) if engine.useful_moves(seat)])
            move = strategy.choose(engine.view([seat]), seat, engine.useful_moves(seat))
            before, events = engine.position(), engine.narrate(seat, move)
            if events[-1]["type"] == "deal":
                yield engine, before, events


@pytest.mark.parametrize(
    ("rules", "endings"),
    [
        (Rules(head_start=10, wrap=False), {("move", "take"), ("move", "round_end", "take")}),
        (Rules(game="speed", target=30, alternate_colours=True), {("move", "deal_won")}),
    ],
)
def test_a_new_deal_shows_how_the_round_before_ended_and_no_hidden_card(rules, endings):
    seen = set()
    for engine, before, events in ends_of_rounds(rules):
        last, position = events[-1]["last"], engine.last_position
        seen.add(tuple(event["type"] for event in events[:-1]))
        assert sorted(cards_in(position)) == sorted(deck_for(rules))
        assert last == set_up(position, None).view(()) and HIDDEN in cards_in(last)
        assert (last["round"], last["score"], last["called"]) == (before["round"], engine.score, [False] * 2)
        centre = before["centre"]
        if events[0]["move"].startswith("play"):
            centre[int(events[0]["move"][-1])].append(events[0]["card"])
        if not any(event["type"] == "flip" for event in events):
            assert last["centre"] == centre
    assert endings <= seen

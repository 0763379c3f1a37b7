"""Options, move text and positions from outside."""

import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spit import Game, Move, Rules
from spit.bots import Random
from spit.rules.moves import ALL_MOVES
from tests.support.positions import speed_position, spit_position

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("trumps", True),
        ("jokers", 2),
        ("ranks", 12),
        ("game", "snap"),
        ("piles", 6),
        ("piles", 5.0),
        ("slap", 1),
        ("side_cards", 7),
        ("target", 501),
        ("target", -1),
        ("target", True),
        ("head_start", 11),
        ("head_start", "3"),
        ("wrap", None),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Rules(**{name: value})


def test_a_bad_seat_move_or_set_of_rules_is_a_value_error():
    game = Game.new(seed=1)
    for call in (game.legal_moves, game.view, lambda seat: game.apply(seat, Move.parse("spit"))):
        with pytest.raises(ValueError, match="seat must be 0 or 1, not -1"):
            call(-1)
    with pytest.raises(ValueError, match="not a Move"):
        game.apply(0, "spit")
    with pytest.raises(ValueError, match="must be a Rules"):
        Game.new({"game": "speed"})


def test_calling_the_class_says_how_to_make_a_game():
    for arguments in ((), (Rules(),)):
        with pytest.raises(TypeError, match=r"Game\.new"):
            Game(*arguments)


def test_a_move_with_its_pile_in_the_wrong_field_does_not_pass_for_the_real_one():
    with pytest.raises(ValueError, match=r"Move\('slap', source=0, target=None\) is not legal"):
        Game.new().apply(0, Move("slap", 0))


def test_a_seed_may_come_from_numpy():
    assert Game.new(seed=np.int64(7)).position() == Game.new(seed=7).position()
    plays = ALL_MOVES[:10]
    assert Random(np.int64(7)).choose({}, 0, plays) == Random(7).choose({}, 0, plays)


def test_every_move_reads_back_from_its_text():
    assert [Move.parse(str(move)) for move in ALL_MOVES] == list(ALL_MOVES)


@pytest.mark.parametrize("text", ["", "play 5 0", "play 0 2", "turn -1", "turn ٣", "draw 0", "slap", None, 3])
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(ValueError, match="is not a move"):
        Move.parse(text)


words = st.sampled_from(["play", "turn", "shift", "draw", "spit", "slap", "0", "1", "4", "5", "01", "", "\n"])


@seeded
@given(st.text() | st.lists(words, max_size=4).map(" ".join))
def test_any_text_is_read_as_the_move_that_it_spells_or_refused_briefly(text):
    try:
        assert str(Move.parse(text)).split() == text.split()
    except ValueError as error:
        assert len(str(error)) < 200


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda position: position["centre"][0].pop(), "5S is missing"),
        (lambda position: position["centre"][0].append("KC"), "KC is there 2 times"),
        (lambda position: position["centre"][0].append("??"), r"centre\[0\]\[1\] must be a card"),
        (lambda position: position["seats"][1]["piles"].pop(), r"seats\[1\].piles must be a list of 5"),
        (lambda position: position.pop("called"), "has no called"),
        (lambda position: position.update(phase="deal"), "phase must be"),
        (lambda position: position.update(winner=0), "winner must be"),
        (lambda position: position["rules"].update(piles=3), "option piles"),
    ],
)
def test_a_bad_position_is_refused_with_its_fault(change, cause):
    position = spit_position(["5S", "9H"], ["KC", "2D"])
    change(position)
    with pytest.raises(ValueError, match=cause):
        Game.from_position(position)


def slots(holder):
    for key in holder if isinstance(holder, dict) else range(min(len(holder), 2)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots(holder[key])


@pytest.mark.parametrize("build", [spit_position, speed_position])
@pytest.mark.parametrize("junk", [None, True, -1, 1.5, "x", [], [[]], {}, {"a": 1}], ids=repr)
def test_junk_anywhere_in_a_position_is_refused_or_playable(build, junk):
    position = build(["5S", "9H"], ["KC", "2D"], ["3C", "3D"])
    refused = 0
    for holder, key in list(slots(position)):
        kept, holder[key] = holder[key], junk
        try:
            game = Game.from_position(position)
        except ValueError:
            refused += 1
        else:
            game.apply(0, game.legal_moves(0)[0])
        holder[key] = kept
    assert refused > 20


def test_a_game_shares_nothing_with_the_positions_and_views_that_it_hands_out():
    position = speed_position(["5S", "9H"], ["6C", "2D"], ["3C", "3D"])
    before = json.dumps(position, sort_keys=True)
    game = Game.from_position(position)
    for handed in (position, game.position(), game.view(0)):
        for holder, _ in list(slots(handed)):
            holder.clear()
    assert json.dumps(game.position(), sort_keys=True) == before


def test_a_seed_repeats_a_deal_and_no_seed_uses_the_systems_secure_source(monkeypatch):
    assert Game.new(seed=0).position() == Game.new(seed=0).position() != Game.new(seed=1).position()
    assert Game.new().position() != Game.new().position()
    monkeypatch.setattr(random.SystemRandom, "shuffle", lambda self, cards: None)
    assert Game.new().position() == Game.new().position()

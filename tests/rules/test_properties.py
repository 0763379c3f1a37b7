"""What holds in every game, under any mix of options."""

import json
import random
from itertools import islice
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spit import Game, IllegalMove, Rules
from spit.rules.cards import deck_for
from spit.rules.moves import ALL_MOVES
from tests.support.table_talk import any_rules, cards_in, hidden_places, rearrange_hidden_cards

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
seeds = st.integers(0, 2**32)


def random_play(game, rng):
    """Yields before each move. Both seats are equally fast, and slap the smaller pile."""
    while game.winner is None:
        yield
        seats = [seat for seat in (0, 1) if game.legal_moves(seat)]
        assert seats, f"nobody can move in {game.position()}"
        seat = rng.choice(seats)
        move = rng.choice(game.legal_moves(seat))
        if move.kind == "slap":
            centre = game.view(None)["centre"]
            move = min(game.legal_moves(seat), key=lambda slap: len(centre[slap.target]))
        game.apply(seat, move)


def some_way_in(rules, seed):
    game, rng = Game.new(rules, seed), random.Random(seed)
    for _ in islice(random_play(game, rng), rng.randrange(300)):
        pass
    return game, rng


@seeded
@given(any_rules, seeds)
def test_each_card_of_the_deck_is_always_there_once(rules, seed):
    game = Game.new(rules, seed)
    for _ in islice(random_play(game, random.Random(seed)), 300):
        assert sorted(cards_in(game.position())) == sorted(deck_for(rules))


@seeded
@given(any_rules, seeds)
def test_someone_can_always_move_until_the_game_ends_and_it_does_end(rules, seed):
    game = Game.new(rules, seed)
    for _ in islice(random_play(game, random.Random(seed)), 100_000):
        pass
    assert game.winner in (0, 1)


@seeded
@given(any_rules, seeds)
def test_an_illegal_move_changes_nothing(rules, seed):
    game, _ = some_way_in(rules, seed)
    before = game.position()
    for seat in (0, 1):
        for move in set(ALL_MOVES) - set(game.legal_moves(seat)):
            with pytest.raises(IllegalMove):
                game.apply(seat, move)
    assert game.position() == before


@seeded
@given(any_rules, seeds)
def test_a_position_is_the_whole_state(rules, seed):
    game, rng = some_way_in(rules, seed)
    for _ in islice(random_play(game, rng), 30):
        twin = Game.from_position(json.loads(json.dumps(game.position())))
        assert twin.position() == game.position()
        assert [twin.legal_moves(seat) for seat in (0, 1)] == [game.legal_moves(seat) for seat in (0, 1)]


@seeded
@given(any_rules, seeds, st.sampled_from([0, 1, None]))
def test_rearranging_hidden_cards_leaves_a_view_as_it_was(rules, seed, viewer):
    game, rng = some_way_in(rules, seed)
    position = game.position()
    rearrange_hidden_cards(position, viewer, rng)
    assert Game.from_position(position).view(viewer) == game.view(viewer)
    for pile, index in hidden_places(position, viewer):
        pile[index] = "??"
    assert game.view(viewer) == position


@pytest.mark.parametrize(("options", "rounds"), [({}, 6.5), ({"alternate_colours": True}, 3.4)])
def test_random_games_of_spit_last_as_long_as_they_are_known_to(options, rounds):
    games = [Game.new(Rules(**options), seed) for seed in range(120)]
    for seed, game in enumerate(games):
        list(random_play(game, random.Random(seed)))
    assert fmean(game.position()["round"] for game in games) == pytest.approx(rounds, rel=0.15)


def test_a_random_deal_of_speed_takes_about_56_moves():
    games = [random_play(Game.new(Rules(game="speed"), seed), random.Random(seed)) for seed in range(120)]
    assert fmean(len(list(moves)) for moves in games) == pytest.approx(56, rel=0.08)

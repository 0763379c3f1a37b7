"""What a searching bot needs: copies of a game, and games that are guessed from a view."""

import copy
import pickle
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spit
from spit import Game, Rules
from spit.rules.cards import deck_for
from tests.support.table_talk import any_rules, cards_in, legal, make, speed_game, spit_game

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)
seeds = st.integers(0, 2**32)


def play_on(game, seed, moves):
    rng = random.Random(seed)
    for _ in range(moves):
        if game.winner is None:
            seat = rng.choice([seat for seat in (0, 1) if game.legal_moves(seat)])
            game.apply(seat, rng.choice(game.legal_moves(seat)))
    return game.position()


@seeded
@given(any_rules, seeds)
def test_a_copy_shares_nothing_and_goes_on_just_as_the_first_game_does(rules, seed):
    game = Game.new(rules, seed)
    before = play_on(game, seed, seed % 200)
    twin = game.copy()
    grandchild = twin.copy()
    assert twin.position() == before
    later = play_on(twin, seed, 300)
    assert game.position() == grandchild.position() == before
    assert play_on(game, seed, 300) == play_on(grandchild, seed, 300) == later


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("rules", [Rules(), Rules(game="speed", target=50)], ids=["spit", "speed"])
def test_pythons_own_ways_to_copy_share_nothing_either(clone, rules):
    game = Game.new(rules, 1)
    before = play_on(game, 1, 20)
    later = play_on(clone(game), 1, 300)
    assert later["round"] > 1 and game.position() == before
    assert play_on(game, 1, 300) == later


def test_a_copy_keeps_the_lone_pile_and_the_chooser():
    lone = spit_game(["5S", "KH"], ["9C", "TD"], ["3C 3D", ""], lone_pile=1)
    choosing = spit_game(["5S", "KH"], ["", "TD"], phase="slap", slap=False, chooser=0)
    assert "spit" in legal(lone.copy(), 0) and not legal(choosing.copy(), 1)


@seeded
@given(any_rules, seeds, st.sampled_from([0, 1, None]))
def test_a_guess_agrees_with_its_view_and_allows_every_move_of_the_viewers(rules, seed, viewer):
    game = Game.new(rules, seed)
    for step in range(40):
        play_on(game, seed + step, 3)
        view = game.view(viewer)
        guess = Game.from_view(view, seed)
        assert guess.view(viewer) == view == game.view(viewer)
        assert sorted(cards_in(guess.position())) == sorted(deck_for(rules))
        assert viewer is None or legal(game, viewer) <= legal(guess, viewer)
        assert (guess.phase, guess.cards_left(1)) == (game.phase, game.cards_left(1))


def test_a_guess_follows_its_seed_or_else_the_random_module():
    def unseeded(seed):
        random.seed(seed)
        return [Game.from_view(view).position() for _ in range(2)]

    view = Game.new(seed=1).view(0)
    first, again, other = (Game.from_view(view, seed).position() for seed in (1, 1, 2))
    assert first == again != other
    assert unseeded(1) == unseeded(1) and unseeded(1)[0] != unseeded(1)[1]


def test_each_hidden_card_is_as_likely_as_any_other_in_a_place():
    view = speed_game(["5S", "KH"], ["6C", "4D"], ["2C", "3C"]).view(0)
    held = Counter(Game.from_view(view, seed).position()["seats"][1]["hand"][0] for seed in range(300))
    assert set(held) == {"4D", "2C", "3C"} and min(held.values()) > 75


@pytest.mark.parametrize(("viewer", "calls"), [(0, []), (0, ["1: spit"]), (None, ["0: spit"])])
def test_a_guess_at_a_stuck_table_of_speed_is_stuck_too(viewer, calls):
    game = speed_game(["5S", "KH"], ["9C", "2D"], sides=["4C 6C 8D", "QC AC"])
    make(game, *calls)
    guesses = [Game.from_view(game.view(viewer), seed) for seed in range(20)]
    assert {guess.position()["seats"][1]["hand"][0] for guess in guesses} - {"9C"} == {"2D", "8D"}
    assert all(legal(guess, seat) == legal(game, seat) for guess in guesses for seat in (0, 1))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda view: view["seats"][0]["spit"].pop(), "52 different cards, seen or hidden, but it has 51"),
        (lambda view: view["centre"][0].extend(view["seats"][0]["piles"][0]["up"]), "is there 2 times"),
        (lambda view: view["centre"][0].append(view["seats"][0]["spit"].pop()), r"centre\[0\]\[0\] must be"),
        (lambda view: view["seats"][1]["piles"][0].update(up=["??"]), r"piles\[0\].up\[0\] must be a card"),
        (lambda view: view.pop("phase"), "has no phase"),
    ],
)
def test_a_view_that_no_game_could_show_is_refused(spoil, words):
    view = Game.new(seed=1).view(0)
    spoil(view)
    with pytest.raises(ValueError, match=words):
        Game.from_view(view)


def test_the_phase_and_the_cards_left():
    game = Game.new(Rules(head_start=2), seed=1)
    assert (game.phase, game.cards_left(0), game.cards_left(1)) == ("ready", 24, 28)
    make(game, "0: spit", "1: spit")
    assert (game.phase, game.cards_left(0), game.cards_left(1)) == ("play", 23, 27)
    assert speed_game(["5S", "KH"], ["6C 7C", "4D"], ["2C", ""]).cards_left(0) == 3
    with pytest.raises(ValueError, match="seat must be 0 or 1, not -1"):
        game.cards_left(-1)


def test_every_public_name_is_there():
    assert all(getattr(spit, name) for name in spit.__all__)
    assert spit.is_spit(Game.new().view(0)) and not spit.is_speed(Game.new().view(0))

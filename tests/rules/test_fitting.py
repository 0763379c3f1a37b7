import pytest

from tests.support.table_talk import legal, speed_game, spit_game


@pytest.mark.parametrize("table", [spit_game, speed_game])
@pytest.mark.parametrize(
    ("card", "top", "options", "fits"),
    [
        ("6S", "5S", {}, True),
        ("4H", "5S", {}, True),
        ("7S", "5S", {}, False),
        ("5H", "5S", {}, False),
        ("AH", "KS", {}, True),
        ("KH", "AS", {}, True),
        ("AH", "KS", {"wrap": False}, False),
        ("KH", "AS", {"wrap": False}, False),
        ("2H", "AS", {"wrap": False}, True),
        ("5H", "5S", {"play_equal": True}, True),
        ("6D", "5S", {"alternate_colours": True}, True),
        ("6C", "5S", {"alternate_colours": True}, False),
        ("6D", "5H", {"alternate_colours": True}, False),
        ("5C", "5S", {"alternate_colours": True, "play_equal": True}, False),
        ("5D", "5S", {"alternate_colours": True, "play_equal": True}, True),
        ("XR", "5S", {"jokers": True}, True),
        ("KH", "XB", {"jokers": True}, True),
        ("XR", "XB", {"jokers": True}, True),
        ("XB", "5S", {"jokers": True, "alternate_colours": True}, True),
        ("5H", "XR", {"jokers": True, "alternate_colours": True}, True),
        ("7S", "5S", {"jokers": True}, False),
        ("AH", "TS", {}, False),
        ("AH", "TS", {"ranks": 10}, True),
        ("TH", "AS", {"ranks": 10}, True),
        ("AH", "TS", {"ranks": 10, "wrap": False}, False),
        ("AH", "9S", {"ranks": 10}, False),
    ],
)
def test_which_card_fits_is_the_same_in_both_games(table, card, top, options, fits):
    game = table([top, "9D"], [card, "6H"], ["2C", "3C"], **options)
    assert ("play 0 0" in legal(game, 0)) == fits


def test_nothing_fits_an_empty_pile():
    game = spit_game(["5S", ""], ["6H AC KC 2C XR", "JC"], ["3C", ""], jokers=True)
    assert legal(game, 0) == {"play 0 0", "play 4 0"}


def test_a_card_that_fits_both_piles_may_go_on_either():
    game = speed_game(["5S", "7S"], ["6H", "JC"])
    assert legal(game, 0) == {"play 0 0", "play 0 1"}

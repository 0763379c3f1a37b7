"""Positions from a few short strings. Every list of cards runs bottom to top.

    spit_position(centre=["5S", "9H"], layouts=["6C 4d+KC - 2s", "2D"], spit=["7C 7D", ""])
    speed_position(centre=["5S", "9H"], hands=["6C - KC", "2D"], stocks=["7C", ""], target=25)

In a layout or a hand, spaces part the places, "-" is an empty one, and so are those left out. In a
pile, "+" joins the cards, and one in lower case lies face down. Any other keyword is a rule option or
a field of the position, such as `phase` or `called`.

The cards that are not named go to the bottom of the place `rest`: "centre-C", "stock-S", "side-C" or
"pile-S-I". By default that is the last centre pile that has a card, or else a face-down pile of seat 1.
"""

from dataclasses import asdict

from spit import Rules
from spit.rules.cards import deck_for

DECK = deck_for(Rules())
_STATE = {
    "phase": "play",
    "round": 1,
    "called": (False, False),
    "lone_pile": None,
    "chooser": None,
    "score": (0, 0),
    "winner": None,
}


def spit_position(centre, layouts, spit=("", ""), rest=None, **more):
    position, places = _table("spit", centre, more)
    position["seats"] = []
    for seat in (0, 1):
        piles = [_pile(text) for text in _places(layouts[seat], position["rules"]["piles"])]
        places[f"stock-{seat}"] = spit[seat].split()
        places |= {f"pile-{seat}-{index}": pile["down"] for index, pile in enumerate(piles)}
        position["seats"].append({"piles": piles, "spit": places[f"stock-{seat}"]})
    named = " ".join([*centre, *layouts, *spit])
    places[rest or _last_centre(centre) or "stock-1"][:0] = _unnamed(named, position)
    return position


def speed_position(centre, hands, stocks=("", ""), sides=("", ""), rest=None, **more):
    position, places = _table("speed", centre, more)
    position["sides"] = [side.split() for side in sides]
    position["seats"] = [
        {"hand": _places(hand, 5), "stock": stock.split()} for hand, stock in zip(hands, stocks, strict=True)
    ]
    for index in (0, 1):
        places[f"side-{index}"] = position["sides"][index]
        places[f"stock-{index}"] = position["seats"][index]["stock"]
    named = " ".join([*centre, *hands, *stocks, *sides])
    places[rest or _last_centre(centre) or "side-1"][:0] = _unnamed(named, position)
    return position


def _table(game, centre, more):
    state = {name: more.pop(name, usual) for name, usual in _STATE.items()}
    position = {name: list(value) if isinstance(value, tuple) else value for name, value in state.items()}
    position["rules"] = asdict(Rules(game=game, **more))
    position["centre"] = [pile.split() for pile in centre]
    return position, {f"centre-{index}": pile for index, pile in enumerate(position["centre"])}


def _places(text, count):
    places = [None if place == "-" else place for place in text.split()]
    return places + [None] * (count - len(places))


def _pile(text):
    cards = text.split("+") if text else []
    return {
        "down": [card.upper() for card in cards if card.islower()],
        "up": [card for card in cards if not card.islower()],
    }


def _last_centre(centre):
    return "centre-1" if centre[1] else "centre-0" if centre[0] else None


def _unnamed(text, position):
    named = text.upper().replace("+", " ").split()
    return [card for card in deck_for(Rules(**position["rules"])) if card not in named]


def a_race():
    """Ada's six and Ben's both fit the five, and only one of them can go there."""
    return speed_position(centre=["5S", "KD"], hands=["6C 9C 9D", "6H 9H 9S"], sides=["8C", "8D"])


def a_last_card(stock=""):
    """Ada wins with `play 0 0`, and Ben is left with one card and `stock`."""
    return speed_position(centre=["5S", "KD"], hands=["6C", "9H"], stocks=["", stock], sides=["8C", "8D"])


def a_rout():
    return a_last_card("2C 2D 2H 2S 3C 3D 3H 3S")

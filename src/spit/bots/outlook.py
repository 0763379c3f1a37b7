"""What a play is worth, in cards, judged from one seat's view. The weights were tuned in simulated games."""

from spit.rules.cards import JOKERS, Card, fitting
from spit.rules.game import game_of
from spit.rules.moves import Move
from spit.rules.views import View

_PLAYS_AHEAD = 3
_LATER = 0.8
"""What a play counts for, against the one before it."""
_BLOCK = 1.5
"""The bonus for covering a card that the other player could have used."""
_GIFT = 0.8
"""The penalty for leaving a card that they can use."""
_DEPTH = 0.3
"""The bonus for each card beneath the one that is played."""
_REACH = 0.07
"""The bonus for each unseen card on which one of the cards that are kept would fit."""
_TWIN = 0.35
"""The bonus for keeping another card of the same rank."""
_EVENNESS = 0.2
"""The bonus for each card by which the pile is the smaller: even piles leave less to the luck of the slap."""
_JOKER = 3
"""The penalty for spending a joker, which will still fit when no other card does."""

Cards = tuple[Card, ...]


class Outlook:
    def __init__(self, view: View, seat: int) -> None:
        self._fitting = fitting(view["rules"])
        self._centre = view["centre"]
        self._game = game_of(view)
        self._places, other = self._game.places(view, seat), self._game.places(view, 1 - seat)
        self._theirs = tuple(place.face for place in other if place.face)
        self._their_unknowns = sum(not place.face and place.unseen > 0 for place in other)
        self._own = tuple(place.face for place in self._places if place.face)
        self._unseen = set(self._fitting).difference(*self._centre, self._own, self._theirs)

    def worth(self, play: Move) -> float:
        assert play.source is not None and play.target is not None
        card, seen, unseen = self._places[play.source]
        assert card is not None
        pile, other_pile = self._centre[play.target], self._centre[1 - play.target]
        kept = _without(self._own, card)
        reach = {top for held in kept if held not in JOKERS for top in self._fitting[held]} & self._unseen
        shortfall = len(other_pile) - len(pile) if self._game.TAKES_CENTRE_PILES and other_pile else 0
        return (
            self._race((card, *other_pile[-1:]), kept, self._theirs, _PLAYS_AHEAD)
            + (-_JOKER if card in JOKERS else _BLOCK * self._threat(pile[-1]))
            - _GIFT * self._threat(card)
            + _DEPTH * (seen + unseen - 1)
            + _REACH * len(reach)
            + _TWIN * any(held[0] == card[0] for held in kept)
            + _EVENNESS * shortfall
        )

    def can_wait(self, play: Move) -> bool:
        """Whether it is a joker's, or the other player is seen to have nothing for this pile."""
        assert play.source is not None and play.target is not None
        if self._places[play.source].face in JOKERS:
            return True
        wanted = self._fitting[self._centre[play.target][-1]]
        return not self._game.HAS_HIDDEN_HANDS and wanted.isdisjoint(self._theirs)

    def _threat(self, top: Card) -> float:
        """The chance that the other player has a card for `top`."""
        wanted = self._fitting[top]
        if not wanted.isdisjoint(self._theirs):
            return 1
        share = len(wanted & self._unseen) / max(len(self._unseen), 1)
        return 1 - (1 - share) ** self._their_unknowns

    def _race(self, tops: Cards, own: Cards, theirs: Cards, plays_ahead: int) -> float:
        """How many more of the cards in sight this seat can expect to play than the other."""
        if not plays_ahead:
            return 0
        gains, losses = [], []
        for top in tops:
            wanted, other_top = self._fitting[top], _without(tops, top)
            for card in own:
                if card in wanted:
                    gains.append(
                        self._race((card, *other_top), _without(own, card), theirs, plays_ahead - 1) + 1
                    )
            for card in theirs:
                if card in wanted:
                    losses.append(
                        self._race((card, *other_top), own, _without(theirs, card), plays_ahead - 1) - 1
                    )
        gain = max(gains, default=0)
        loss = sum(losses) / len(losses) if losses else 0
        # When both can play, either may be first.
        return _LATER * ((gain + loss) / 2 if gains and losses else gain + loss)


def _without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]

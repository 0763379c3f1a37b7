"""Speed: the deal, the side piles and the score."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, ClassVar, cast

from spit.rules.cards import ALL_CARDS, HIDDEN, Card, deck_for
from spit.rules.engine import Engine
from spit.rules.events import Event
from spit.rules.hand import HAND_SIZE, Hand
from spit.rules.options import Rules
from spit.rules.positions import cards_in_field, cards_in_pair, checked_pile, list_in
from spit.rules.views import Phase, Place, SpeedSeat, SpeedView, View

_SLOTS = {None: Place(None, 0, 0), HIDDEN: Place(None, 0, 1)} | {
    card: Place(card, 1, 0) for card in ALL_CARDS
}


def _even_stock(rules: Rules) -> int:
    """With no head start. Each player has half of the deck, less a side pile and the first flip's card."""
    return len(deck_for(rules)) // 2 - rules.side_cards - 1 - HAND_SIZE


def dealt_head_start(rules: Rules) -> int:
    """In Speed it is at most a whole stock, so that both begin with a full hand."""
    if rules.game != "speed" or not rules.head_start:
        return rules.head_start
    return max(-_even_stock(rules), min(rules.head_start, _even_stock(rules)))


def _stock_sizes(rules: Rules) -> tuple[int, int]:
    even, head_start = _even_stock(rules), dealt_head_start(rules)
    return even - head_start, even + head_start


class Speed(Engine):
    PHASES: ClassVar[tuple[Phase, ...]] = ("ready", "play", "over")
    HAS_HIDDEN_HANDS: ClassVar[bool] = True
    TAKES_CENTRE_PILES: ClassVar[bool] = False

    hands: tuple[Hand, Hand]
    """The same as `seats`, whose type a compiled subclass may not narrow."""
    sides: list[list[Card]]

    def view(self, hands: Container[int]) -> SpeedView:
        (first, second), (left, right) = self.hands, self.sides
        seats = [first.view(is_own=0 in hands), second.view(is_own=1 in hands)]
        return self._view_with([[HIDDEN] * len(left), [HIDDEN] * len(right)], seats)

    def position(self) -> SpeedView:
        return self._view_with([side[:] for side in self.sides], [hand.position() for hand in self.hands])

    def deal_unseen(self, cards: list[Card]) -> None:
        if self._looks_stuck():
            # A call is legal only while the table is stuck, so a hidden hand gets cards that don't fit.
            self._shuffle(cards)
            cards.sort(key=lambda card: card not in self.wanted[0] and card not in self.wanted[1])
            for hand in self.hands:
                hand.faces[:] = [cards.pop() if card == HIDDEN else card for card in hand.faces]
        super().deal_unseen(cards)

    def card_lists(self) -> list[Sequence[Card | None]]:
        first, second = self.hands
        return [*self.sides, first.stock, first.faces, second.stock, second.faces]

    def margin(self, winner: int, plays: Sequence[int]) -> float:
        losers_cards = HAND_SIZE + _stock_sizes(self.rules)[1 - winner]
        return (self.score[winner] - self.score[1 - winner]) / (self.round * losers_cards)

    @staticmethod
    def places(view: View, seat: int) -> list[Place]:
        hand = cast(SpeedView, view)["seats"][seat]["hand"]
        return [_SLOTS[card] for card in hand]

    @staticmethod
    def reserves(view: View) -> tuple[list[int], list[int]]:
        speed = cast(SpeedView, view)
        return [len(seat["stock"]) for seat in speed["seats"]], [len(side) for side in speed["sides"]]

    @staticmethod
    def checked_cards(position: object, rules: Rules, is_view: bool) -> Iterator[Card]:
        yield from cards_in_pair(position, "sides", may_hide=is_view)
        for index, seat in enumerate(list_in(position, "seats", 2)):
            at = f"seats[{index}]."
            hand = list_in(seat, "hand", HAND_SIZE, at)
            yield from checked_pile(
                [card for card in hand if card is not None], f"{at}hand", may_hide=is_view
            )
            yield from cards_in_field(seat, "stock", at, may_hide=is_view)

    def _view_with(self, sides: list[list[Card]], seats: list[SpeedSeat]) -> SpeedView:
        return {**self._shared_view(), "lone_pile": None, "chooser": None, "sides": sides, "seats": seats}

    def _looks_stuck(self) -> bool:
        """Whether someone has called, or the seat whose view this is has nothing else that it could do."""
        if self.phase != "play" or any(hand.plays or hand.chores for hand in self.hands):
            return False
        return any(self.called) or any(HIDDEN not in hand.faces for hand in self.hands)

    def _deal(self) -> None:
        deck = list(deck_for(self.rules))
        self._shuffle(deck)

        def take(count: int) -> list[Card]:
            cards = deck[: -count - 1 : -1]
            del deck[len(deck) - count :]
            return cards

        self.sides = [take(self.rules.side_cards + 1), take(self.rules.side_cards + 1)]
        first, second = take(HAND_SIZE), take(HAND_SIZE)
        sizes = _stock_sizes(self.rules)
        self.hands = Hand([*first], take(sizes[0])), Hand([*second], take(sizes[1]))
        self.seats = self.hands

    def _load(self, position: Mapping[str, Any]) -> None:
        super()._load(position)
        first, second = (Hand(list(seat["hand"]), list(seat["stock"])) for seat in position["seats"])
        self.seats = self.hands = first, second
        self.sides = [list(side) for side in position["sides"]]

    def _copy(self, other: Engine) -> None:
        assert isinstance(other, Speed)
        super()._copy(other)
        self.seats = self.hands = other.hands[0].copy(), other.hands[1].copy()
        self.sides = [other.sides[0][:], other.sides[1][:]]

    def _flip(self) -> list[Card | None]:
        flipped: list[Card | None] = [None, None]
        for index, side in enumerate(self.sides):
            pile = self.centre[index]
            if not side and len(pile) > 1:
                side += pile[:-1]
                del pile[:-1]
                self._shuffle(side)
            if side:
                flipped[index] = side[-1]
                pile.append(side.pop())
        return flipped

    def _on_played_out(self, events: list[Event]) -> None:
        seat = 0 if self.hands[0].is_played_out else 1
        points = self.cards_left(1 - seat)
        self.score[seat] += points
        self.leads.append(-points if seat else points)
        events.append({"type": "deal_won", "seat": seat, "points": points})
        if self.score[seat] >= self.rules.target:
            self._win(seat, events)
        else:
            self._close_round(events)
            self._deal()

    def _on_stuck(self, events: list[Event]) -> None:
        if self._is_dead():
            events.append({"type": "deal_dead"})
            self._close_round(events)
            self._deal()

    def _is_dead(self) -> bool:
        """Whether no card that any flip could bring would let a card in hand be played."""
        tops = self.centre[0] + self.centre[1] + self.sides[0] + self.sides[1]
        for card in self.seats[0].faces + self.seats[1].faces:
            # Fitting is mutual: a card fits on the cards that fit on it.
            if card and not self._fitting[card].isdisjoint(tops):
                return False
        return True

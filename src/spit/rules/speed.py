"""Speed: hands, stocks, side piles and the score."""

from collections.abc import Container

from spit.rules.cards import DECK, HIDDEN, Card, face_down
from spit.rules.engine import SEATS, Engine, Position, View
from spit.rules.events import Event
from spit.rules.moves import DRAW, PLAY, Move

HAND_SIZE = 5


class Speed(Engine):
    hands: list[list[Card | None]]
    stocks: list[list[Card]]
    sides: list[list[Card]]

    def deal(self) -> None:
        deck = list(DECK)
        self._shuffle(deck)

        def take(count: int) -> list[Card]:
            return [deck.pop() for _ in range(count)]

        side_cards, head_start = self.rules.side_cards, self.rules.head_start
        stock_size = 25 - side_cards - HAND_SIZE
        self.sides = [take(side_cards + 1), take(side_cards + 1)]
        self.hands = [[*take(HAND_SIZE)], [*take(HAND_SIZE)]]
        self.stocks = [take(stock_size - head_start), take(stock_size + head_start)]

    def place_cards(self, position: Position) -> None:
        self.hands = [list(seat["hand"]) for seat in position["seats"]]
        self.stocks = [list(seat["stock"]) for seat in position["seats"]]
        self.sides = [list(side) for side in position["sides"]]

    def card_at(self, seat: int, source: int) -> Card | None:
        return self.hands[seat][source]

    def cards_left(self, seat: int) -> int:
        return HAND_SIZE - self.hands[seat].count(None) + len(self.stocks[seat])

    def _can_draw(self, seat: int) -> bool:
        return bool(self.stocks[seat]) and None in self.hands[seat]

    def _card_moves(self, seat: int) -> list[Move]:
        left, right = self._wanted()
        moves: list[Move] = []
        for slot, card in enumerate(self.hands[seat]):
            if card in left:
                moves.append(PLAY[slot][0])
            if card in right:
                moves.append(PLAY[slot][1])
        if self._can_draw(seat):
            moves.append(DRAW)
        return moves

    def _can_progress(self, seat: int) -> bool:
        left, right = self._wanted()
        hand = self.hands[seat]
        return self._can_draw(seat) or not (left.isdisjoint(hand) and right.isdisjoint(hand))

    def _move_cards(self, seat: int, move: Move, events: list[Event]) -> None:
        _, slot, pile = move
        hand = self.hands[seat]
        if slot is None or pile is None:
            hand[hand.index(None)] = self.stocks[seat].pop()
        else:
            card, hand[slot] = hand[slot], None
            assert card is not None
            self.centre[pile].append(card)

    def _flip(self) -> list[Card | None]:
        flipped: list[Card | None] = []
        for pile, side in zip(self.centre, self.sides, strict=True):
            if not side and len(pile) > 1:
                side += pile[:-1]
                del pile[:-1]
                self._shuffle(side)
            flipped.append(side[-1] if side else None)
            if side:
                pile.append(side.pop())
        return flipped

    def _settle(self, events: list[Event]) -> None:
        for seat in SEATS:
            if not self.stocks[seat] and not any(self.hands[seat]):
                self._score(seat, events)
                return
        if self.is_stuck() and self._is_dead():
            events.append({"type": "deal_dead"})
            self._deal_anew(events)

    def _is_dead(self) -> bool:
        held = self.hands[0] + self.hands[1]
        return all(self._fitting[top].isdisjoint(held) for pile in self.centre + self.sides for top in pile)

    def _score(self, seat: int, events: list[Event]) -> None:
        points = self.cards_left(1 - seat)
        self.score[seat] += points
        events.append({"type": "deal_won", "seat": seat, "points": points})
        if self.score[seat] >= self.rules.target:
            self._win(seat, events)
        else:
            self._deal_anew(events)

    def _deal_anew(self, events: list[Event]) -> None:
        self.deal()
        self._next_round(events)

    def _add_seen_cards(self, view: View, hands: Container[int]) -> None:
        view["seats"] = [
            {
                "hand": hand[:] if seat in hands else [card and HIDDEN for card in hand],
                "stock": face_down(self.stocks[seat]),
            }
            for seat, hand in enumerate(self.hands)
        ]
        view["sides"] = [face_down(self.sides[0]), face_down(self.sides[1])]

    def _add_all_cards(self, position: Position) -> None:
        position["seats"] = [{"hand": self.hands[seat][:], "stock": self.stocks[seat][:]} for seat in SEATS]
        position["sides"] = [side[:] for side in self.sides]

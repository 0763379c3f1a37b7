"""A seat's cards in Spit: its stock piles and its spit cards."""

from dataclasses import dataclass

from spit.rules.cards import Card


@dataclass(slots=True)
class Pile:
    down: list[Card]
    up: list[Card]


@dataclass(slots=True)
class Layout:
    piles: list[Pile]
    spit: list[Card]

    @staticmethod
    def lay_out(cards: list[Card], pile_count: int) -> "Layout":
        """Deal from the top of `cards`, row by row, as far as they go. The rest are the spit cards."""
        piles = [Pile([], []) for _ in range(pile_count)]
        for row in range(pile_count):
            for pile in piles[row:]:
                if cards:
                    pile.down.append(cards.pop())
        for pile in piles:
            if pile.down:
                pile.up.append(pile.down.pop())
        return Layout(piles, cards)

    def is_empty(self) -> bool:
        return not any(pile.up or pile.down for pile in self.piles)

    def size(self) -> int:
        """The cards in the piles; the spit cards are not part of it."""
        return sum(len(pile.down) + len(pile.up) for pile in self.piles)

    def gather(self) -> list[Card]:
        return [card for pile in self.piles for card in pile.down + pile.up] + self.spit

    def shift_targets(self, source: Pile, stack_equal: bool) -> list[int]:
        """Where the face-up top card of `source` may be shifted."""
        rank = source.up[-1][0]
        return [
            index
            for index, pile in enumerate(self.piles)
            if (stack_equal and pile is not source and pile.up[-1][0] == rank if pile.up else not pile.down)
        ]

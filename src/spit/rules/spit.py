"""Spit: layouts, the lone spitter and the slap."""

from collections.abc import Container, Sequence

from spit.rules.cards import DECK, Card, face_down
from spit.rules.engine import SEATS, Engine, Position, View
from spit.rules.events import Event
from spit.rules.layout import Layout, Pile
from spit.rules.moves import CALL, LONE_CALLS, PLAY, SHIFT, TURN, Move


class Spit(Engine):
    layouts: list[Layout]

    def deal(self) -> None:
        deck = list(DECK)
        self._shuffle(deck)
        cut = 26 - self.rules.head_start
        self.layouts = [Layout.lay_out(cards, self.rules.piles) for cards in (deck[:cut], deck[cut:])]

    def place_cards(self, position: Position) -> None:
        self.layouts = [
            Layout([Pile(list(pile["down"]), list(pile["up"])) for pile in seat["piles"]], list(seat["spit"]))
            for seat in position["seats"]
        ]

    def card_at(self, seat: int, source: int) -> Card | None:
        piles = self.layouts[seat].piles
        cards = (piles[source].up or piles[source].down) if source < len(piles) else None
        return cards[-1] if cards else None

    def cards_left(self, seat: int) -> int:
        return self.layouts[seat].size() + len(self.layouts[seat].spit)

    def _card_moves(self, seat: int) -> list[Move]:
        layout = self.layouts[seat]
        left, right = self._wanted()
        plays: list[Move] = []
        others: list[Move] = []
        can_shift = self.rules.stack_equal
        for source, pile in enumerate(layout.piles):
            if pile.up:
                if pile.up[-1] in left:
                    plays.append(PLAY[source][0])
                if pile.up[-1] in right:
                    plays.append(PLAY[source][1])
            elif pile.down:
                others.append(TURN[source])
            else:
                can_shift = True
        if can_shift:
            for source, pile in enumerate(layout.piles):
                if pile.up:
                    for target in layout.shift_targets(pile, self.rules.stack_equal):
                        others.append(SHIFT[source][target])
        return plays + others

    def _can_progress(self, seat: int) -> bool:
        layout = self.layouts[seat]
        left, right = self._wanted()
        for pile in layout.piles:
            if (pile.up[-1] in left or pile.up[-1] in right) if pile.up else pile.down:
                return True
        # Any other shift could be repeated for ever.
        return any(
            pile.down and len(pile.up) == 1 and layout.shift_targets(pile, self.rules.stack_equal)
            for pile in layout.piles
        )

    def _calls(self, seat: int) -> Sequence[Move]:
        return LONE_CALLS if self.lone_pile is None and self._lone_spitter() == seat else (CALL,)

    def _has_two_piles(self) -> bool:
        return all(self.centre)

    def _lone_spitter(self) -> int | None:
        spitters = [seat for seat in SEATS if self.layouts[seat].spit]
        return spitters[0] if len(spitters) == 1 and self._has_two_piles() else None

    def _move_cards(self, seat: int, move: Move, events: list[Event]) -> None:
        kind, source, target = move
        piles = self.layouts[seat].piles
        if source is None:
            assert target is not None
            self._take([target, 1 - target] if seat == 0 else [1 - target, target], events)
        elif target is None:
            piles[source].up.append(piles[source].down.pop())
        elif kind == "play":
            self.centre[target].append(piles[source].up.pop())
        else:
            piles[target].up.append(piles[source].up.pop())

    def _flip(self) -> list[Card | None]:
        flipped: list[Card | None] = [None, None]
        lone_spitter = self._lone_spitter()
        for seat, layout in enumerate(self.layouts):
            if layout.spit:
                pile = self.lone_pile if seat == lone_spitter and self.lone_pile is not None else seat
                flipped[pile] = layout.spit[-1]
                self.centre[pile].append(layout.spit.pop())
        return flipped

    def _settle(self, events: list[Event]) -> None:
        first, second = self.layouts
        if first.is_empty() or second.is_empty():
            self._end_round(events, stuck=False)
        elif not first.spit and not second.spit and self.is_stuck():
            self._end_round(events, stuck=True)

    def _end_round(self, events: list[Event], *, stuck: bool) -> None:
        self.lone_pile = None
        self.called = [False, False]
        sizes = [layout.size() for layout in self.layouts]
        ahead = None if sizes[0] == sizes[1] else sizes.index(min(sizes))
        events.append({"type": "round_end", "stuck": stuck, "ahead": ahead})
        finished = [seat for seat in SEATS if self.cards_left(seat) == 0]
        if finished and not (self.rules.one_pile_finish and self._has_two_piles()):
            self._win(finished[0], events)
        elif self._has_two_piles():
            self.phase = "slap"
            self.chooser = None if self.rules.slap else ahead
        else:
            pile = 0 if self.centre[0] else 1
            # A seat spits on the pile with its own number.
            taker = pile if ahead is None else 1 - ahead
            self._take([pile if seat == taker else None for seat in SEATS], events)

    def _take(self, piles: list[int | None], events: list[Event]) -> None:
        """Give each seat its centre pile, if it gets one, and lay out the next round."""
        taken = [[] if pile is None else self.centre[pile] for pile in piles]
        events.append({"type": "take", "piles": piles, "counts": [len(cards) for cards in taken]})
        for seat in SEATS:
            cards = taken[seat] + self.layouts[seat].gather()
            self._shuffle(cards)
            self.layouts[seat] = Layout.lay_out(cards, self.rules.piles)
        self._next_round(events)

    def _add_seen_cards(self, view: View, hands: Container[int]) -> None:
        view["seats"] = [
            {
                "piles": [{"down": face_down(pile.down), "up": pile.up[:]} for pile in layout.piles],
                "spit": face_down(layout.spit),
            }
            for layout in self.layouts
        ]

    def _add_all_cards(self, position: Position) -> None:
        position["seats"] = [
            {
                "piles": [{"down": pile.down[:], "up": pile.up[:]} for pile in layout.piles],
                "spit": layout.spit[:],
            }
            for layout in self.layouts
        ]

"""Spit: layouts, the lone spitter and the slap."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, ClassVar, cast

from spit.rules.cards import Card, deck_for
from spit.rules.engine import SEATS, Engine
from spit.rules.events import Event
from spit.rules.holding import Moves
from spit.rules.layout import Layout, Pile
from spit.rules.moves import CALL, LONE_CALLS, SLAPS, Move
from spit.rules.options import Rules
from spit.rules.positions import cards_in_field, list_in
from spit.rules.views import Phase, Place, SpitSeat, SpitView, View

# Even an outclassed player makes many plays, since the winner holds few cards in the last rounds.
_MARGIN_SCALE = 1.5


class Spit(Engine):
    PHASES: ClassVar[tuple[Phase, ...]] = ("ready", "play", "slap", "over")
    HAS_HIDDEN_HANDS: ClassVar[bool] = False
    TAKES_CENTRE_PILES: ClassVar[bool] = True

    layouts: tuple[Layout, Layout]
    """The same as `seats`, whose type a compiled subclass may not narrow."""
    lone_pile: int | None = None
    """The centre pile that the lone spitter has named."""
    chooser: int | None = None
    """The seat that chooses a pile in place of a slap."""

    def concede(self, seat: int) -> list[Event]:
        self.lone_pile = self.chooser = None
        return super().concede(seat)

    def view(self, hands: Container[int]) -> SpitView:
        first, second = self.layouts
        return self._view_with([first.view(), second.view()])

    def position(self) -> SpitView:
        return self._view_with([layout.position() for layout in self.layouts])

    def card_lists(self) -> list[Sequence[Card | None]]:
        lists: list[Sequence[Card | None]] = []
        for layout in self.layouts:
            lists.append(layout.spit)
            for pile in layout.piles:
                lists += (pile.down, pile.up)
        return lists

    def margin(self, winner: int, plays: Sequence[int]) -> float:
        fewer_plays = 1 - plays[1 - winner] / max(plays[winner], 1)
        return min(fewer_plays * _MARGIN_SCALE, 1)

    @staticmethod
    def places(view: View, seat: int) -> list[Place]:
        return [
            Place(pile["up"][-1] if pile["up"] else None, len(pile["up"]), len(pile["down"]))
            for pile in cast(SpitView, view)["seats"][seat]["piles"]
        ]

    @staticmethod
    def reserves(view: View) -> tuple[list[int], list[int]]:
        return [len(seat["spit"]) for seat in cast(SpitView, view)["seats"]], [0, 0]

    @staticmethod
    def checked_cards(position: object, rules: Rules, is_view: bool) -> Iterator[Card]:
        for index, seat in enumerate(list_in(position, "seats", 2)):
            at = f"seats[{index}]."
            yield from cards_in_field(seat, "spit", at, may_hide=is_view)
            for number, pile in enumerate(list_in(seat, "piles", rules.piles, at)):
                yield from cards_in_field(pile, "down", f"{at}piles[{number}].", may_hide=is_view)
                yield from cards_in_field(pile, "up", f"{at}piles[{number}].")

    def _view_with(self, seats: list[SpitSeat]) -> SpitView:
        return {**self._shared_view(), "lone_pile": self.lone_pile, "chooser": self.chooser, "seats": seats}

    def _deal(self) -> None:
        deck = list(deck_for(self.rules))
        self._shuffle(deck)
        cut = len(deck) // 2 - self.rules.head_start
        self.layouts = Layout.lay_out(deck[:cut], self.rules), Layout.lay_out(deck[cut:], self.rules)
        self.seats = self.layouts

    def _load(self, position: Mapping[str, Any]) -> None:
        def layout_of(seat: Mapping[str, Any]) -> Layout:
            piles = [Pile(list(pile["down"]), list(pile["up"])) for pile in seat["piles"]]
            return Layout(piles, list(seat["spit"]), self.rules)

        super()._load(position)
        self.lone_pile, self.chooser = position["lone_pile"], position["chooser"]
        self.seats = self.layouts = layout_of(position["seats"][0]), layout_of(position["seats"][1])

    def _copy(self, other: Engine) -> None:
        assert isinstance(other, Spit)
        super()._copy(other)
        self.lone_pile, self.chooser = other.lone_pile, other.chooser
        self.seats = self.layouts = other.layouts[0].copy(self.rules), other.layouts[1].copy(self.rules)

    def _declarations(self, seat: int) -> Moves:
        if self.phase == "slap":
            return () if self.chooser == 1 - seat else SLAPS
        if self.called[seat]:
            return ()
        must_name_a_pile = self.phase == "play" and self.lone_pile is None and self._lone_spitter() == seat
        return LONE_CALLS if must_name_a_pile else (CALL,)

    def _declare(self, seat: int, move: Move, events: list[Event]) -> None:
        if move.kind == "slap":
            pile = SLAPS.index(move)
            self._take([pile, 1 - pile] if seat == 0 else [1 - pile, pile], events)
            return
        if move.target is not None:
            self.lone_pile = move.target
        super()._declare(seat, move, events)

    def _has_two_piles(self) -> bool:
        return all(self.centre)

    def _lone_spitter(self) -> int | None:
        """The only seat that has spit cards left, while there are two centre piles to choose from."""
        first, second = self.layouts
        if bool(first.spit) == bool(second.spit) or not self._has_two_piles():
            return None
        return 0 if first.spit else 1

    def _flip(self) -> list[Card | None]:
        flipped: list[Card | None] = [None, None]
        lone_spitter = self._lone_spitter()
        for seat, layout in enumerate(self.layouts):
            if layout.spit:
                pile = self.lone_pile if seat == lone_spitter and self.lone_pile is not None else seat
                flipped[pile] = layout.spit[-1]
                self.centre[pile].append(layout.spit.pop())
        return flipped

    def _on_played_out(self, events: list[Event]) -> None:
        self._end_round(events, stuck=False)

    def _on_stuck(self, events: list[Event]) -> None:
        first, second = self.layouts
        if not first.spit and not second.spit:
            self._end_round(events, stuck=True)

    def _end_round(self, events: list[Event], *, stuck: bool) -> None:
        self.lone_pile = None
        self.called = [False, False]
        sizes = [layout.size() for layout in self.layouts]
        ahead = None if sizes[0] == sizes[1] else sizes.index(min(sizes))
        events.append({"type": "round_end", "stuck": stuck, "ahead": ahead})
        if self._has_two_piles():
            self.leads.append(sizes[1] - sizes[0])
        finished = [seat for seat in SEATS if self.cards_left(seat) == 0]
        if finished and not (self.rules.one_pile_finish and self._has_two_piles()):
            self._win(finished[0], events)
        elif self._has_two_piles():
            self.phase = "slap"
            self.chooser = None if self.rules.slap else ahead
        else:
            pile = 0 if self.centre[0] else 1
            # In a tie the pile goes to the seat that spat on it, which is the seat with its number.
            taker = pile if ahead is None else 1 - ahead
            self._take([pile if seat == taker else None for seat in SEATS], events)

    def _take(self, piles: list[int | None], events: list[Event]) -> None:
        """Give each seat its centre pile, if it gets one, and lay out the next round."""
        taken = [[] if pile is None else self.centre[pile] for pile in piles]
        events.append({"type": "take", "piles": piles, "counts": [len(cards) for cards in taken]})
        self._close_round(events)
        self.chooser = None
        self.seats = self.layouts = self._lay_out_anew(0, taken[0]), self._lay_out_anew(1, taken[1])

    def _lay_out_anew(self, seat: int, taken: list[Card]) -> Layout:
        cards = taken + self.layouts[seat].gather()
        self._shuffle(cards)
        return Layout.lay_out(cards, self.rules)

"""Whether a move had a clearly better one, and why. It gets a seat's view, so it knows no hidden card."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from spit.bots.outlook import Outlook
from spit.rules.cards import JOKERS, Card, fitting
from spit.rules.game import game_of, places_of
from spit.rules.moves import SLAPS, Move
from spit.rules.views import View

_LEAST_PILE_DIFFERENCE = 3
_LEAST_POINTS = 0.5
"""By how much the planner must prefer another play."""
# These three are in cards of lead, and were measured between simulated players.
_COST_OF_A_POINT = 0.35
_COST_OF_DELAY_IN_A_RACE = 0.7
_COST_OF_DELAY_IN_THE_DARK = 0.15
"""For each card of a run, when the other's hand is hidden and may or may not be in the race."""

Reason = Literal["bigger_pile", "cut_run", "opened_run", "missed_block", "played_late"]


class Advice(NamedTuple):
    better: Move
    reason: Reason
    cost: float
    """The cards of lead that the move gave away: exact for a slap, and otherwise what it costs on average."""
    run: list[Card]
    """The player's own run that was cut short or left waiting, or the other's that was let through."""


def advise(view: View, seat: int, move: Move, legal: Sequence[Move]) -> list[Advice]:
    """The moves that were clearly better than `move`, for a reason that shows on the table, best first."""
    if move.kind == "slap":
        return _advise_on_slap(view, move)
    # Keeping a joker is never a fault, since it will fit later too.
    sources = [at for at, place in enumerate(places_of(view, seat)) if place.face not in JOKERS]
    plays = [other for other in legal if other.kind == "play" and other != move and other.source in sources]
    if not plays:
        return []
    if move.kind == "play":
        return sorted(_advise_on_play(view, seat, move, plays), key=lambda advice: -advice.cost)
    return list(_advise_on_chore(view, seat, plays))


def _advise_on_slap(view: View, slap: Move) -> list[Advice]:
    pile = SLAPS.index(slap)
    extra = len(view["centre"][pile]) - len(view["centre"][1 - pile])
    # Each extra card counts twice, since the other player is spared it too.
    return [Advice(SLAPS[1 - pile], "bigger_pile", 2 * extra, [])] if extra >= _LEAST_PILE_DIFFERENCE else []


def _advise_on_play(view: View, seat: int, play: Move, others: list[Move]) -> Iterator[Advice]:
    outlook, runs = Outlook(view, seat), _Runs(view, seat)
    worth = outlook.worth(play)
    for other in others:
        points = outlook.worth(other) - worth
        if points < _LEAST_POINTS:
            continue
        cost, own, theirs = points * _COST_OF_A_POINT, runs.own(other), runs.theirs(play)
        theirs_anyway = runs.theirs(other)
        gained, kept_out = len(own) - len(runs.own(play)), len(theirs) - len(theirs_anyway)
        if gained > 0 and gained >= kept_out:
            yield Advice(other, "cut_run", cost, own)
        elif kept_out > 0 and runs.opens(play, theirs):
            yield Advice(other, "opened_run", cost, runs.theirs_on(play))
        elif kept_out > 0:
            yield Advice(other, "missed_block", cost, [card for card in theirs if card not in theirs_anyway])


def _advise_on_chore(view: View, seat: int, plays: list[Move]) -> Iterator[Advice]:
    """A turn, a shift or a draw can't be taken away, so a play that can comes first."""
    outlook, runs = Outlook(view, seat), _Runs(view, seat)
    is_dark = game_of(view).HAS_HIDDEN_HANDS
    for play in sorted(
        (play for play in plays if not outlook.can_wait(play)), key=outlook.worth, reverse=True
    ):
        run = runs.own(play)
        cost = _COST_OF_DELAY_IN_THE_DARK * len(run) if is_dark else _COST_OF_DELAY_IN_A_RACE
        yield Advice(play, "played_late", cost, run)


class _Runs:
    """The longest runs that the cards in sight allow after a play."""

    def __init__(self, view: View, seat: int) -> None:
        self._fitting = fitting(view["rules"])
        self._centre = view["centre"]
        self._own, self._theirs = (
            [place.face for place in places_of(view, whose)] for whose in (seat, 1 - seat)
        )

    def own(self, play: Move) -> list[Card]:
        """It begins with the play's own card."""
        card = self._card(play)
        return [card, *self._longest(self._tops(play), [held for held in self._own if held != card])]

    def theirs(self, play: Move) -> list[Card]:
        return self._longest(self._tops(play), self._theirs)

    def theirs_on(self, play: Move) -> list[Card]:
        """Only what follows on the card that was played."""
        return self._longest([self._card(play)], self._theirs)

    def opens(self, play: Move, run: list[Card]) -> bool:
        """Whether the other's `run` needs the card that was played, or was there on the other pile anyway."""
        return len(self._longest(self._tops(play)[1:], self._theirs)) < len(run)

    def _card(self, play: Move) -> Card:
        assert play.source is not None
        card = self._own[play.source]
        assert card is not None
        return card

    def _tops(self, play: Move) -> list[Card]:
        assert play.target is not None
        return [self._card(play), *self._centre[1 - play.target][-1:]]

    def _longest(self, tops: list[Card], cards: Sequence[Card | None]) -> list[Card]:
        runs = (
            [card, *self._longest([card, *tops[:at], *tops[at + 1 :]], [c for c in cards if c != card])]
            for at, top in enumerate(tops)
            for card in cards
            if card and card in self._fitting[top]
        )
        return max(runs, key=len, default=[])

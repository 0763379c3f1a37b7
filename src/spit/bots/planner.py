"""The computer's strategy: it looks a few cards ahead, and at what it leaves for the other player."""

from collections.abc import Sequence

from spit.bots.outlook import Outlook
from spit.rules.game import places_of
from spit.rules.moves import CALL, LONE_CALLS, SLAPS, Move
from spit.rules.views import Place, View


class Planner:
    """Builds runs across both centre piles, blocks the other player, and digs out its deepest piles first.

    It keeps a joker while it has a better move, but never waits with one, since nobody could then call.

    >>> from spit import Game
    >>> game = Game.new(seed=7)
    >>> Planner().choose(game.view(0), 0, game.legal_moves(0))
    Move.parse('spit')
    """

    def choose(self, view: View, seat: int, legal: Sequence[Move]) -> Move | None:
        if SLAPS[0] in legal:
            return SLAPS[_smaller_pile(view)]
        plays = [move for move in legal if move.kind == "play"]
        chore = _best_chore(view, seat, legal)
        if plays and (chore or len(plays) > 1):
            outlook = Outlook(view, int(seat))
            # A play that nobody is racing for can wait, and a new card may make a run of it.
            return chore if chore and all(map(outlook.can_wait, plays)) else max(plays, key=outlook.worth)
        if plays or chore:
            return plays[0] if plays else chore
        if LONE_CALLS[0] in legal:
            return LONE_CALLS[_lone_pile(view, seat)]
        return CALL if CALL in legal else None


def _best_chore(view: View, seat: int, legal: Sequence[Move]) -> Move | None:
    """The best way to get at a new card: a draw, a turn, or a shift, in that order."""
    chores = [move for move in legal if move.kind in ("draw", "turn", "shift")]
    if not chores or chores[0].kind == "draw":
        return chores[0] if chores else None
    places = places_of(view, seat)

    def source(move: Move) -> Place:
        assert move.source is not None
        return places[move.source]

    def stacks(move: Move) -> bool:
        """Whether this is a shift onto an equal card, which uses up no space."""
        return move.target is not None and places[move.target].seen > 0

    def urgency(move: Move) -> tuple[bool, bool, int]:
        return move.kind == "turn", stacks(move), source(move).unseen

    useful = [move for move in chores if move.kind == "turn" or source(move).is_lid()]
    if not useful and any(place.is_lid() for place in places):
        # Stacking a pile's only card makes a space, into which a lid can be shifted next.
        useful = [move for move in chores if source(move).seen == 1 and stacks(move)]
    return max(useful, key=urgency, default=None)


def _smaller_pile(view: View) -> int:
    left, right = view["centre"]
    return int(len(right) < len(left))


def _lone_pile(view: View, seat: int) -> int:
    """Keep the small pile small when set to choose it. Otherwise even the two, so that less can be lost."""
    own, other = (
        sum(place.seen + place.unseen for place in places_of(view, whose)) for whose in (seat, 1 - seat)
    )
    will_choose = not view["rules"]["slap"] and own < other
    return 1 - _smaller_pile(view) if will_choose else _smaller_pile(view)

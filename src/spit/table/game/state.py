"""What is stored of the game, beside its log."""

from msgspec import Struct, field
from msgspec.structs import replace

from spit import protocol
from spit.match.opponent import FIRST_BOT_VERSION
from spit.table.configs import TableConfig
from spit.table.game.seats import Seats
from spit.table.game.terms import Handicaps, Terms
from spit.table.shared import MemberId, Wish


class Deal(Struct, omit_defaults=True):
    """The game on the table. Its cards follow from `terms` and the log."""

    number: int
    terms: Terms
    players: list[MemberId | None]
    """By seat: who has seen these cards, and for whom the game counts."""
    bot_seed: int
    bot_version: int = FIRST_BOT_VERSION
    stand_ins: list[str | None] = field(default_factory=lambda: [None, None])
    """By seat: a stand-in who has played any part of it, so that it is not the member's own game."""
    helped: list[bool] = field(default_factory=lambda: [False, False])
    """By seat: whether help has been on since the first flip."""
    try_id: str | None = None
    """Set by the first flip of a day's deal, if that day is not over. The game is stored under this id."""
    started_ms: int | None = None
    """The wall time of a person's first call."""
    resumed_ms: int | None = None
    """The wall time at which it last went on after a pause."""
    second_call: tuple[int, int, str] | None = None
    """A call that waits for its flip, so is not in the log: after how many entries, the seat, the move."""
    paused_by: int | None = None
    result: protocol.Result | None = None
    offer: protocol.Offer | None = None
    rematches: dict[MemberId, Wish] = {}


class GameState(Struct):
    phase: protocol.Phase
    config: TableConfig
    seats: Seats
    handicaps: Handicaps
    deal: Deal
    last_game: str | None = None

    def forget_key(self, key_id: str, deleted: list[MemberId]) -> None:
        """Take out what tells of a key, and of the members whose player has been deleted with it."""
        deal = self.deal
        # An empty id is nobody's, and still keeps the game out of the member's own history.
        deal.stand_ins = ["" if one == key_id else one for one in deal.stand_ins]
        if result := deal.result:
            first, second = (
                None if player in deleted or stand_in == "" else rating
                for player, stand_in, rating in zip(deal.players, deal.stand_ins, result.ratings, strict=True)
            )
            deal.result = replace(result, ratings=(first, second))

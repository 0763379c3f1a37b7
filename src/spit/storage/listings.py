"""What lists show of a game, beyond the columns of `games` and `seats`. No list may unpack a record."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import func

from spit.coach.outline import Outline
from spit.records.record import Record, has_handicap
from spit.rules.options import with_defaults
from spit.storage.bulk import as_json
from spit.storage.schema import games, listings

USUAL = "{}"
"""A game with this listing has no row."""
with_listing = (listings, listings.c.game_id == games.c.id)
"""The arguments of an outer join."""
listing_text = func.coalesce(listings.c.listing, USUAL)

_STANDARD = with_defaults({})


class Listing(Struct, omit_defaults=True):
    """It is stored as JSON, so a new field needs a default."""

    options: dict[str, Any] = {}
    """Those that are not standard, but for `game`, which the seats have."""
    auto: bool = False
    handicap: bool = False
    helped: list[int] = []
    """The seats that had help."""
    outline: Outline | None = None
    """Set for a first try at a day's deal."""

    def rules(self, game: str) -> dict[str, Any]:
        return with_defaults({"game": game, **self.options})


read_listing = msgspec.json.Decoder(Listing).decode


def write_listing(record: Record, outline: Outline | None) -> str:
    options = {name: one for name, one in record.rules.items() if name != "game" and one != _STANDARD[name]}
    helped = [seat for seat, player in enumerate(record.players) if player.help]
    return as_json(Listing(options, record.auto, has_handicap(record), helped, outline))

"""The limits and the small types that several messages share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_NAME = 32
MOST_HEAD_START = 10
LONGEST_GAP_MS = 5000

CLOSE_FOR_GOOD = 4000
"""The close code after an `error` that a client must not answer by reconnecting."""

Seat = Annotated[int, Meta(ge=0, le=1)]
Opponent = Literal["computer", "friend", "here"]
Ending = Literal["cards", "resign", "forfeit"]
GameName = Literal["spit", "speed"]
Face = Annotated[str, Meta(pattern=r"\A[a-z]{0,16}\Z")]
"""The name of one of the page's pictures, or empty."""
ReactionName = Literal["wave", "applause", "gasp", "laugh", "heart", "cheer"]
FormatName = Literal["winner_stays", "round_robin", "first_to"]

Phase = Literal["setup", "playing", "saving", "finished", "called_off"]
"""A client never sees `saving`: a table says nothing while a result waits for the database."""

Feature = Literal["rules", "handicap", "pause", "seats", "turns", "rematch"]
"""What a kind of table may allow. `seats` is passing them on; `turns` is all that a family needs."""

Authority = Literal["none", "owner", "host"]
"""A socket that has shown the owner's own key is `owner`. One at the host's own computer is `host`."""


class Message(Struct, tag_field="type", tag=str.lower):
    pass

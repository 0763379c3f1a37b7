"""The HTTP bodies and answers about tables and the server."""

from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from spit.protocol.problems import ErrorCode
from spit.protocol.terms import Face, Opponent

MOST_REMEMBERED = 16


class NewTable(Struct, forbid_unknown_fields=True):
    """`POST /api/tables`. With `tutorial`, the table takes `lesson` messages and keeps no record."""

    opponent: Opponent = "computer"
    rules: dict[str, Any] = {}
    level: Annotated[int, Meta(ge=1, le=10)] | None = None
    """Left out, it is Match me: the computer follows the seated player's rating."""
    auto: bool = False
    first_to: Literal[2, 3, 5] | None = None
    """Between people: the table begins with a series to this many wins."""
    tutorial: bool = False
    challenge: str | None = None
    """A challenge's id. It brings its own cards, rules and computer, so it goes with no other field."""
    daily: date | None = None
    """Today's date on the player's own calendar, for that day's deal. It goes with no field but `auto`."""


class TableLink(Struct):
    """The answer to `POST /api/tables` and to `GET /api/codes/CODE`. `url` is the link to share."""

    id: str
    url: str


TunnelState = Literal["off", "starting", "on", "reconnecting", "idle", "failed"]
"""An `idle` tunnel has closed by itself, for want of visitors."""


class Switches(Struct):
    lan: bool | None
    """Whether the local network is let in, or null if `--host` has settled that."""
    tunnel: TunnelState
    tunnel_trouble: str | None
    """Why the tunnel has `failed`, in cloudflared's own words if it had any."""
    install_command: str | None
    """What installs cloudflared on the server's system. Without a command, it is got from `install_url`."""
    install_url: str


class Ways(Struct):
    """The answer to `GET /api/ways`, and to switching a way. One that is closed has no address."""

    url: str
    """The one under which links are shared."""
    tunnel_url: str | None = None
    lan_url: str | None = None
    lan_named_url: str | None = None
    """The same place as `lan_url`, by the computer's `.local` name."""
    switches: Switches | None = None
    """Only for a visitor at the server's own computer."""


class HttpError(Struct, omit_defaults=True):
    error: str
    code: ErrorCode
    place: str | None = None
    """Where a record is at fault: `line 3, column 7`, `byte 12`, or a path such as `entries[4]`."""


class KeptTable(Struct):
    id: str
    name: str


class KeptTables(Struct):
    """The answer to `GET /api/me/tables`: those of which the player is a member, the last used first."""

    tables: list[KeptTable]


class RememberedPlayer(Struct):
    key: str
    name: str
    face: Face = ""


class RememberedPlayers(Struct):
    """What `/api/browser/players` puts in a cookie, and reads from it."""

    players: Annotated[list[RememberedPlayer], Meta(max_length=MOST_REMEMBERED)]

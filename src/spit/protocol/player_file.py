"""What a player's file adds to its records."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from spit.protocol.terms import Face, GameName, Seat

NOTE_VERSION = 1
MOST_IDENTITIES = 16

_Level = Annotated[float, Meta(ge=1, le=10)]
_Levels = Annotated[float, Meta(ge=-10_000, le=10_000)]
_Pace = Annotated[float, Meta(ge=-1, le=12)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{24}\Z")]
_Hashes = Annotated[list[_Hash], Meta(max_length=MOST_IDENTITIES)]


class RivalNote(Struct):
    """The other seat, as the player's head-to-head has them."""

    name: str
    fingerprints: _Hashes = []


class GameNote(Struct, omit_defaults=True):
    """A record's `note`: what it leaves out about the player whose file it is in."""

    version: Annotated[int, Meta(ge=1, le=NOTE_VERSION)]
    seat: Seat
    known_deal: bool | None = None
    """Left out, a deal is known if the player has an earlier game on it."""
    ended_ms: Annotated[int, Meta(ge=0)] | None = None
    rated: bool | None = None
    level: _Level | None = None
    """The player's, after this game."""
    against: tuple[_Levels, _Levels] | None = None
    """The other's level before this game, and what their slap added to it."""
    rival: RivalNote | None = None
    day: date | None = None
    """Set for the first try at a day's deal."""
    bot_seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """Set where the game is a challenge, or an attempt at one."""
    bot_version: Annotated[int, Meta(ge=1)] | None = None


class Strength(Struct, omit_defaults=True):
    """A `spit.records.finished.Estimate`."""

    level: _Level
    pace: _Pace
    edge: _Levels
    games: _Count
    slap: _Pace | None = None
    slaps: _Count = 0


class Owner(Struct):
    """The `owner` in the newest record of a player's file: all that belongs to no one game."""

    name: str = ""
    face: Face = ""
    games: _Count = 0
    """How many records the whole file has."""
    identities: _Hashes = []
    days: Annotated[list[date], Meta(max_length=40_000)] = []
    """Those on which they tried the day's deal."""
    strengths: dict[GameName, Strength] = {}


class OpenedFile(Struct):
    """The body of `POST /api/me/owner`."""

    owner: Owner
    levels: dict[str, _Level | None] = {}
    """Each note's `level`, by the id that its game has here. It is empty unless they all came in."""


class Introduction(Struct):
    """With this, a guest of a pocket asks for a player's games, from now on and those that they lack."""

    player: str
    """Their key at this host."""
    identity: _Hash
    """The one that they have on their own device."""
    since_ms: Annotated[int, Meta(ge=0, le=2**53)]
    """The `ended_ms` of the last game that they have from this host."""


class Brought(Struct):
    """The answer to a game that is brought in. It is not `added` if the player has it already."""

    id: str
    added: bool

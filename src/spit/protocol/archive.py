"""The HTTP answers about players and finished games."""

from datetime import UTC, date, datetime
from typing import Any

from msgspec import Struct

from spit.protocol.terms import Ending, Face, GameName


def moment(wall_ms: int) -> datetime:
    """A time since 1970 as the wire and the records give it: in UTC, to the second."""
    return datetime.fromtimestamp(wall_ms // 1000, UTC)


class Contender(Struct):
    """Someone who played a finished game."""

    name: str
    """Empty for the computer, for someone who gave none, and for someone who deleted their data."""
    level: float | None
    """Set for the computer."""
    bot: bool
    help: bool


class Rating(Struct):
    """A player's level after a game."""

    game: str
    at: datetime
    level: float


class Best(Struct):
    value: float
    game: str


class Bests(Struct):
    """From games played to the last card on an unknown deal, by the standard rules, with no handicap or help.

    Automatic turning and drawing is not standard.
    """

    fastest_win_ms: Best | None
    reaction_ms: Best | None
    plays_per_minute: Best | None
    longest_run: Best | None
    level_beaten: Best | None


class Standing(Struct):
    """A player at one of the two games."""

    games: int
    wins: int
    rating: float | None
    ratings: list[Rating]
    """The latest 100, oldest first."""
    bests: Bests
    beaten: list[int] = []
    """The computer's levels that the player has beaten, lowest first."""
    junior_rating: float | None = None
    """Games with ten ranks move this, and not `rating`."""


class Rival(Struct):
    """A head-to-head tally, as the player who asks sees it. All the computer's levels are one rival."""

    name: str
    computer: bool
    wins: int
    losses: int


class Week(Struct):
    monday: date
    reaction_ms: int
    games: int


class Device(Struct):
    """A device that was let in for a player."""

    id: str
    since: datetime | None
    """None for one that version 1.1 let in."""
    whole: bool
    """Whether it has the whole player. If not, it only plays as them at one table."""
    table: str | None
    """That table's name, if it is kept."""
    own: bool
    """Whether it is the device that asks."""


class Profile(Struct):
    """The answer to `GET /api/me`."""

    name: str
    """The name that the player gave last, or if they gave none, that of their last game."""
    spit: Standing
    speed: Standing
    rivals: list[Rival]
    """The 50 with most games, most first."""
    weeks: list[Week]
    """The latest 104 in which the player played, oldest first."""
    known: bool
    """False for a key that has no game and was never passed on, and for one whose player is deleted."""
    limited: bool = False
    """True for a key that a table's owner let in as another player. It can't be passed on."""
    devices: list[Device] = []
    face: str = ""


class Naming(Struct):
    """The body of `PATCH /api/me`, and of `POST /api/me/pass`, where it may be left out."""

    name: str | None = None
    face: Face | None = None


class PastGame(Struct):
    id: str
    at: datetime
    game: GameName
    opponent: Contender
    won: bool
    by: Ending
    duration_ms: int
    known_deal: bool
    cards_left: list[int]
    """The player's, then the opponent's."""
    points: list[int] | None
    """In the same order, for a game that was played to a target."""
    rules: dict[str, Any]
    auto: bool
    handicap: bool
    help: bool
    """Whether the player had it."""


class History(Struct):
    """The answer to `GET /api/me/games?before=CURSOR`: 20 games, newest first."""

    games: list[PastGame]
    next: str | None
    """The cursor of the next page."""


class QrCode(Struct):
    """`path` is the `d` of an SVG path to fill, in a box of `size` by `size` that has the quiet zone."""

    size: int
    path: str


class Pass(Struct):
    """The answer to `POST /api/me/pass`: a link that hands the player's key to another device."""

    url: str
    qr: QrCode


class Ended(Struct):
    winner: int
    by: Ending
    cards_left: list[int]
    points: list[int] | None
    """By seat, for a game that was played to a target."""


class Replay(Struct):
    """The answer to `GET /api/games/ID`, and to `POST /api/replay`, where `id` and `challenge` are null."""

    id: str | None
    started: datetime | None
    players: list[Contender]
    rules: dict[str, Any]
    result: Ended
    frames: list[Any]
    """Each a `spit.records.frames.Frame`."""
    review: Any
    """A `spit.records.review.Review`."""
    coaching: Any
    """A `spit.coach.coaching.Coaching`."""
    challenge: str | None
    auto: bool
    handicap: bool


class ChallengeAttempt(Struct):
    game: str
    name: str
    at: datetime
    won: bool
    duration_ms: int
    cards_left: list[int]
    """The player's, then the computer's."""
    by: Ending
    points: list[int] | None
    """In the same order, for a game that was played to a target."""


class Challenge(Struct):
    """The answer to `GET /api/challenges/ID`."""

    id: str
    rules: dict[str, Any]
    level: float
    attempts: list[ChallengeAttempt]
    """The original, then the latest 50, oldest first."""
    auto: bool

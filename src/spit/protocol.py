"""Every message on the wire. A reader ignores types and fields that it doesn't know."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

LONGEST_NAME = 32
MOST_HEAD_START = 10
LONGEST_GAP_MS = 5000

Seat = Annotated[int, Meta(ge=0, le=1)]
Opponent = Literal["computer", "friend", "here"]
Ending = Literal["cards", "resign", "forfeit"]
GameName = Literal["spit", "speed"]

ErrorCode = Literal[
    "bad_request",  # A body that is not JSON, or has the wrong shape.
    "bad_option",  # An unknown rule option, or a value out of range.
    "bad_message",
    "bad_move",  # Text that is not a move.
    "bad_name",
    "bad_key",  # A player's key that is missing, or is not 22 to 64 URL-safe characters.
    "not_found",
    "no_such_table",
    "no_such_code",
    "no_such_game",
    "no_such_challenge",
    "no_record",
    "record_too_large",  # This and the next six: why `POST /api/replay` refuses a file.
    "record_too_deep",
    "record_cut_short",
    "record_not_json",
    "record_not_a_record",
    "record_newer_version",
    "record_illegal_move",
    "not_joined",
    "not_your_seat",
    "not_now",  # A request that makes sense, but not at this moment or at this kind of table.
    "replaced",  # The seat was opened on a newer socket.
    "table_closed",  # The table was idle for too long. Its link opens it again.
    "forbidden",  # A foreign origin or host name, or a request that only this computer may make.
    "too_large",
    "too_fast",
    "too_many_tables",
    "too_many_sockets",
    "too_many_spectators",
    "too_many_guesses",
    "server_full",
    "no_network",  # This computer has no address that others could reach.
    "no_storage",  # The database can't be used just now. Try again soon.
    "server_error",
]

CLOSE_FOR_GOOD = 4000
"""The close code after an `error` that a client must not answer by reconnecting."""


# HTTP bodies


class NewTable(Struct, forbid_unknown_fields=True):
    """`POST /api/tables`. With `tutorial`, the table takes `lesson` messages and keeps no record."""

    opponent: Opponent = "computer"
    rules: dict[str, Any] = {}
    level: Annotated[int, Meta(ge=1, le=10)] | None = None
    """Left out, it is Match me: the computer follows the seated player's rating."""
    auto: bool = False
    tutorial: bool = False
    challenge: str | None = None
    """A challenge's id. It brings its own cards, rules and computer, so it goes with no other field."""


class TableLink(Struct):
    """The answer to `POST /api/tables` and to `GET /api/codes/CODE`. `url` is the link to share."""

    id: str
    url: str


class ServerInfo(Struct):
    """The answer to `GET /api/server`, and to `POST /api/lan`, which lets the local network in."""

    url: str
    """Where others find this server."""
    reach: Literal["computer", "lan", "public"]
    can_open_lan: bool
    """Whether this visitor may `POST /api/lan`."""
    quick_match: bool


class HttpError(Struct, omit_defaults=True):
    error: str
    code: ErrorCode
    place: str | None = None
    """Where a record is at fault: `line 3, column 7`, `byte 12`, or a path such as `entries[4]`."""


class Contender(Struct):
    """Someone who played a finished game."""

    name: str
    """Empty for the computer, for someone who gave none, and for someone who deleted their data."""
    level: float | None
    """Set for the computer."""
    bot: bool


class Rating(Struct):
    """A player's level after a game."""

    game: str
    at: datetime
    level: float


class Best(Struct):
    value: float
    game: str


class Bests(Struct):
    """From games by the standard rules, with no handicap, played to the last card, on an unknown deal."""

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


class Profile(Struct):
    """The answer to `GET /api/me`."""

    name: str
    """The name in the player's latest game."""
    spit: Standing
    speed: Standing
    rivals: list[Rival]
    """The 50 with most games, most first."""
    weeks: list[Week]
    """The latest 104 in which the player played, oldest first."""


class PastGame(Struct):
    id: str
    at: datetime
    game: GameName
    opponent: Contender
    won: bool
    by: Ending
    duration_ms: int
    known_deal: bool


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
    challenge: str | None


class ChallengeAttempt(Struct):
    game: str
    name: str
    at: datetime
    won: bool
    duration_ms: int
    cards_left: list[int]
    """The player's, then the computer's."""


class Challenge(Struct):
    """The answer to `GET /api/challenges/ID`."""

    id: str
    rules: dict[str, Any]
    level: float
    attempts: list[ChallengeAttempt]
    """The original, then the latest 50, oldest first."""


# From a client


class _Message(Struct, tag_field="type", tag=str.lower):
    pass


class Join(_Message):
    name: str = ""
    token: str | None = None
    watch: bool = False
    """Take no seat, even if one is free."""
    player: str | None = None
    """The private key of the player who keeps this seat's games."""
    bot: bool = False


class Move(_Message):
    id: int
    seat: Seat
    move: str
    card: str | None = None


class Rename(_Message):
    seat: Seat
    name: str
    player: str | None = None
    """A private key: the seat is now this player's. Once a game has started, that holds from the next."""


class Stand(_Message):
    """Give up the seat and watch, before the first call. Answered by a new `welcome`."""


class Sit(_Message):
    """A spectator takes a free seat. Answered by a new `welcome`."""


class Away(_Message):
    """The page went out of sight, or came back. The game pauses as for a lost socket."""

    away: bool


class Pause(_Message):
    pass


class Resume(_Message):
    """Ends a `pause`, whoever asked for it."""


class Resign(_Message):
    seat: Seat


class Claim(_Message):
    """Take the win from a player who has been missing for the stated wait."""


class Handicap(_Message):
    """Before the first call, either player sets a seat's handicap. It then stays with the person there."""

    seat: Seat
    head_start: Annotated[int, Meta(ge=0, le=MOST_HEAD_START)] = 0
    """Cards that this player passes to the other. Above 0, it takes the other's head start away."""
    gap_ms: Annotated[int, Meta(ge=0, le=LONGEST_GAP_MS)] = 0
    """The least time between this player's moves, where that is more than the usual gap."""


class Rematch(_Message):
    """Ask for another game, with the table's `offer` if `even`. It begins when both have asked alike."""

    even: bool = False


class Lesson(_Message):
    """At a tutorial's table: set up this prepared position."""

    name: str


class Seek(_Message):
    """The one message on the queue's socket: wait for a stranger."""

    game: GameName
    player: str | None = None


ClientMessage = (
    Join | Move | Rename | Stand | Sit | Away | Pause | Resume | Resign | Claim | Handicap | Rematch | Lesson
)


# From the server


class Welcome(_Message):
    seats: list[int]
    token: str | None
    """None for a spectator who has never had a seat. One who stood up keeps theirs, and stays a spectator."""


class State(_Message):
    seq: int
    ack: int | None
    view: dict[str, Any]
    legal: list[list[str]]
    events: list[dict[str, Any]]
    countdown_ms: int | None = None


class Refused(_Message):
    id: int
    reason: str
    """`beaten`, `illegal`, `wrong_card`, `not_now`, `round_over` or `too_many`."""


class Error(_Message):
    error: str
    code: ErrorCode


class Pulse(_Message):
    rtt_ms: list[int]
    lines: list[Literal["good", "slow", "unsteady"]]


class Player(Struct):
    name: str
    """Empty for the computer, and for someone who gave none."""
    level: float | None
    """Set for the computer."""
    present: bool
    wins: int
    head_start: int
    gap_ms: int
    rematch: Literal["same", "even"] | None
    """What this player has asked for since the game ended."""
    bot: bool = False
    """Whether someone's program has the seat."""
    matches_you: bool = False
    """Whether this is the computer, at a level that follows the other player's rating."""


class RatingChange(Struct):
    before: float | None
    """None in a player's first rated game."""
    after: float


class Result(Struct):
    winner: int
    by: Ending
    game: str | None = None
    """The finished game's id. None where no record is kept."""
    saved: bool = True
    """False while the game waits for the database. A new `table` follows when it is saved."""
    challenge: str | None = None
    """The id of the challenge that this game is, or can be."""
    ratings: tuple[RatingChange | None, RatingChange | None] = (None, None)


class Offer(Struct):
    """The handicaps, by seat, that would even a game that was lopsided."""

    head_start: list[int]
    gap_ms: list[int]


class Stall(Struct):
    """The clock of a stranger who holds the game up."""

    seat: int
    forfeit_in_ms: int


class Table(_Message):
    """All about a table but its cards. It follows a socket's first `state`, and goes before a later one."""

    url: str
    code: str | None
    """The short code, until the game starts."""
    opponent: Literal[Opponent, "stranger"]
    auto: bool
    tutorial: bool
    game: int
    """Counts this table's games, from 1."""
    started: bool
    players: list[Player | None]
    spectators: int
    paused_by: int | None
    claim_in_ms: int | None
    """While a player is missing: how long until the other may `claim`."""
    result: Result | None
    offer: Offer | None
    challenge: str | None = None
    """The id of the challenge that is played here."""
    stall: Stall | None = None


class Waiting(_Message):
    """On the queue's socket: at once, and then every 2 s."""


class Paired(_Message):
    """Ends the wait. `token` takes a seat at this table."""

    id: str
    url: str
    token: str


ServerMessage = Welcome | State | Refused | Error | Pulse | Table | Waiting | Paired

"""What a host sends on a socket."""

from datetime import date, datetime
from typing import Any, Literal

from msgspec import Struct, field

from spit.protocol.problems import ErrorCode
from spit.protocol.terms import (
    Authority,
    Ending,
    Feature,
    FormatName,
    GameName,
    Message,
    Opponent,
    Phase,
    ReactionName,
)
from spit.rules.events import Event
from spit.rules.views import View


class Welcome(Message):
    seats: list[int]
    token: str | None
    """None for a spectator who has never had a seat. One who stood up keeps theirs, and stays a spectator."""


class State(Message):
    seq: int
    ack: int | None
    view: View
    legal: list[list[str]]
    events: list[Event]
    countdown_ms: int | None = None


class Refused(Message):
    id: int
    reason: str
    """`beaten`, `illegal`, `wrong_card`, `not_now`, `round_over` or `too_many`."""


class Error(Message):
    error: str
    code: ErrorCode


class Pulse(Message):
    rtt_ms: list[int]
    lines: list[Literal["good", "slow", "unsteady"]]


class Player(Struct):
    """Whoever has a seat."""

    name: str
    """Empty for the computer, and for someone who gave none."""
    level: float | None
    """Set for the computer."""
    present: bool
    wins: int
    """Against the player in the other seat."""
    head_start: int
    gap_ms: int
    rematch: Literal["same", "even"] | None
    """What this player has asked for since the game ended."""
    bot: bool = False
    """Whether someone's program has the seat."""
    matches_you: bool = False
    """Whether this is the computer, at a level that follows the other player's rating."""
    member: str | None = None
    """None for the computer."""
    successor: str | None = None
    """The member who has taken this seat over from the next game on."""
    awaited: bool = False
    """Whether play stands still because this player's socket has fallen silent."""
    help: bool = False
    """Whether the cards that fit are lit for this player, and a wrong tap costs them no wait."""


class Member(Struct):
    """Someone who has come to the table."""

    id: str
    name: str
    face: str
    present: bool
    wins: int
    games: int
    guest: bool
    """Whether they came with no key, so that nobody can ask to be them."""
    wins_tonight: int = 0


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
    """False while the game waits for the database. A new `table` follows when it is saved. With no
    `game`, it never will be."""
    challenge: str | None = None
    """The id of the challenge that this game is, or can be."""
    ratings: tuple[RatingChange | None, RatingChange | None] = (None, None)
    broken_off: bool = False
    """Whether this game against the computer had too many breaks to set a best or move a rating."""
    duration_ms: int | None = None
    """Without pauses."""
    step: int = 0
    """Along the computer's ladder: 1 after a win that counts for a tick, and -1 after a heavy loss."""
    help: list[bool] = field(default_factory=lambda: [False, False])
    """By seat: whether help was on at any time in this game."""


class NewBest(Struct):
    name: str
    """As in `Bests`."""
    value: float
    before: float


class Gains(Struct):
    """What a game has earned the player who was dealt `seat`."""

    seat: int
    bests: list[NewBest]
    """Only those that beat an earlier one."""
    tick: int | None
    """The computer's level, if they had not beaten it before."""
    beaten: list[int]
    """All their ticks at this game."""


class Offer(Struct):
    """A handicap for each seat."""

    head_start: list[int]
    gap_ms: list[int]


class Stall(Struct):
    """The clock of a stranger who holds the game up."""

    seat: int
    forfeit_in_ms: int


class NextRules(Struct):
    rules: dict[str, Any]
    auto: bool


class Turn(Struct):
    """One of the two who play the next game."""

    member: str
    ready: bool
    """Whether they have sent `rematch`."""


class Score(Struct):
    """Only the games that count for the title."""

    member: str
    wins: int
    games: int
    dropped_out: bool = False
    """Whether they left a round with games to play, so that none of theirs counts."""


class Contest(Struct):
    """A round of everyone plays everyone, or a series to so many wins."""

    scores: list[Score]
    """The leader first, with ties broken."""
    games_left: int | None
    """In a round: among those who are still in it."""
    wins_needed: int | None
    """In a series."""
    champion: str | None
    awaited: list[str] = field(default_factory=list)
    """Those who are away, and have a game to play. The contest waits for them until a `finish`."""


class Kept(Struct):
    name: str


class OpenAsk(Struct):
    """A visitor who says that they are `member`."""

    id: str
    member: str
    own: bool
    """Whether this socket asked. If not, it may answer."""
    answerable: bool = True
    """Whether anyone who may answer is there."""


class Table(Message):
    """All about a table but its cards. It follows a socket's first `state`, and goes before a later one."""

    url: str
    code: str | None
    opponent: Literal[Opponent, "stranger"]
    auto: bool
    tutorial: bool
    game: int
    """Counts this table's games, from 1."""
    started: bool
    """Whether a person has called. The game is under way only from its first flip: see `phase`."""
    players: list[Player | None]
    spectators: int
    paused_by: int | None
    claim_in_ms: int | None
    """While a player is missing: how long until the other may `claim`."""
    result: Result | None
    offer: Offer | None
    """After a lopsided game between people: what would even the next between the same two."""
    challenge: str | None = None
    """The id of the challenge that is played here."""
    lesson: str | None = None
    """In a tutorial: the lesson that was begun last."""
    daily: date | None = None
    """The day whose deal is played here."""
    breaks: int = 0
    """Against the computer: how often this game has been broken off since its first flip."""
    stall: Stall | None = None
    phase: Phase = "setup"
    allows: list[Feature] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    yours: list[str] = field(default_factory=list)
    """The members for whom this socket speaks."""
    left: list[str | None] = field(default_factory=list)
    """By seat: the member who left it on purpose, for as long as it stays free."""
    next_rules: NextRules | None = None
    """Set when the next game will not be played as this one is."""
    last_handicap: Offer | None = None
    """Before the first flip: how these two last played each other, if that differs from now."""
    format: FormatName = "winner_stays"
    queue: list[str] = field(default_factory=list)
    """Those who wait for a seat, in order. While everyone plays everyone: all who are in the round."""
    on_deck: list[str] = field(default_factory=list)
    """Until the game is over: who will come in after it, as things stand."""
    up_next: list[Turn] = field(default_factory=list)
    """After a game: who plays the next, by seat. Empty if there are no two."""
    contest: Contest | None = None
    kept: Kept | None = None
    asks: list[OpenAsk] = field(default_factory=list)
    owner: str | None = None
    """The member who owns the table."""
    authority: Authority = "none"
    """This socket's."""
    may_put_aside: bool = False
    """Whether this socket may end the game with no result, now that both of its players are gone."""
    gains: list[Gains] = field(default_factory=list)
    """After a game is saved, for each of its players whose own key this socket has shown."""
    next_level: float | None = None
    """After a game against the computer: the level that Match me would give the next."""


class Tally(Struct):
    """How often one member has beaten another at one game. An id that is no member's has left."""

    game: GameName
    winner: str
    loser: str
    wins: int = 0
    with_handicap: int = 0
    """How many of these wins came in games with a handicap."""


class RecentGame(Struct):
    id: str | None
    """For its replay. None where no record is kept."""
    at: datetime
    game: GameName
    winner: str
    loser: str
    by: Ending
    handicap: bool
    cards_left: list[int]
    """The winner's, then the loser's."""
    points: list[int] | None
    """In the same order, for a game that was played to a target."""
    house_rules: dict[str, Any]
    """The options that were not the standard ones."""
    auto: bool


class Total(Struct):
    """One member's figures at one game, against everyone."""

    game: GameName
    member: str
    wins: int = 0
    games: int = 0
    with_handicap: int = 0
    """How many of these games had a handicap."""


class Standings(Message):
    tonight: list[Tally]
    all_time: list[Tally]
    recent: list[RecentGame]
    """Newest first."""
    totals_tonight: list[Total]
    totals: list[Total]
    tallies_of: str | None = None
    """Set where the tallies are only this member's: because that was asked, or all would be too many."""


class Reaction(Message):
    member: str
    reaction: ReactionName


class Approved(Message):
    """This socket is now the member who it asked to be. `player` is the key with which it comes back."""

    member: str
    player: str
    name: str
    face: str
    beside: bool = False
    """As in the `ask`."""


class Moved(Message):
    """The table has a new link. The socket then closes, and its token holds at the new one."""

    id: str
    url: str


class Waiting(Message):
    """On the queue's socket: at once, and then every 2 s."""


class Paired(Message):
    """Ends the wait. `token` takes a seat at this table."""

    id: str
    url: str
    token: str


ServerMessage = (
    Welcome
    | State
    | Refused
    | Error
    | Pulse
    | Table
    | Standings
    | Reaction
    | Approved
    | Moved
    | Waiting
    | Paired
)

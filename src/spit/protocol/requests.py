"""What a client may send on a socket."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from spit.protocol.terms import (
    LONGEST_GAP_MS,
    MOST_HEAD_START,
    Face,
    FormatName,
    GameName,
    Message,
    ReactionName,
    Seat,
)


class Join(Message):
    name: str = ""
    token: str | None = None
    watch: bool = False
    """Take no seat, even if one is free."""
    player: str | None = None
    """A player's private key. With no token, a member's key is that member."""
    bot: bool = False
    face: Face = ""


class Move(Message):
    id: int
    seat: Seat
    move: str
    card: str | None = None


class Rename(Message):
    seat: Seat
    name: str
    player: str | None = None
    """A private key: the seat is now this player's. After the first flip, that holds from the next game."""
    face: Face = ""


class Bring(Message):
    """Another player shares this device. For one who already does, it sets the name and the face."""

    player: str
    name: str
    face: Face = ""


class Stand(Message):
    """Give up the seat and watch, outside a game under way. Answered by a new `welcome`."""


class Sit(Message):
    """A watcher takes a free seat or, outside a game under way, that of someone who is not there."""

    seat: Seat | None = None
    member: str | None = None
    """Which of this socket's members sits down. Left out, it is the first."""


class Free(Message):
    """Outside a game under way, free the seat of someone who is not there."""

    seat: Seat


class Leave(Message):
    """Give the seat up on purpose, and any turn to come. In a game under way, that resigns it."""

    member: str | None = None
    """Which of this socket's members goes. Left out, they all do."""


class Away(Message):
    """The page went out of sight, or came back. The game pauses as for a lost socket."""

    away: bool


class Pause(Message):
    pass


class Resume(Message):
    """Ends a `pause`, whoever asked for it."""


class Resign(Message):
    seat: Seat


class Claim(Message):
    """Take the win from a player who has been missing for the stated wait."""


class PutAside(Message, tag="put_aside"):
    """End a game that both players have gone from, with no result, and free their seats."""


class Handicap(Message):
    """Before the first flip, change a seat's handicap. It then stays with the person there."""

    seat: Seat
    head_start: Annotated[int, Meta(ge=0, le=MOST_HEAD_START)] | None = None
    """Cards that this player passes to the other. A change takes the other's head start away."""
    gap_ms: Annotated[int, Meta(ge=0, le=LONGEST_GAP_MS)] | None = None
    """The least time between this player's moves, where that is more than the default gap."""


class Help(Message):
    """Switch help on or off for the person in one of this socket's seats. It stays with them."""

    seat: Seat
    on: bool


class SetRules(Message, tag="rules"):
    """Set the game and its options: for this game before its first flip, else for the next."""

    rules: dict[str, Any]
    auto: bool = False


class Rematch(Message):
    """Ask for the next game, with the table's `offer` if `even`. It begins when both have asked alike."""

    even: bool = False


class Next(Message):
    """Join the queue, or leave it. While everyone plays everyone, join that round or sit it out."""

    wanted: bool = True
    member: str | None = None
    """Left out, it is this socket's first member who has no seat."""


class SetFormat(Message, tag="format"):
    """Choose how turns are taken, and start that afresh."""

    format: FormatName
    wins: Literal[2, 3, 5] = 3
    """The games that it takes to win `first_to`."""


class Finish(Message):
    """Go on with a round or a series without those whom it awaits."""


class AskStandings(Message, tag="standings"):
    member: str | None = None
    """Whose tallies are wanted. Left out, it is everyone's."""


class React(Message):
    reaction: ReactionName
    member: str | None = None


class Keep(Message):
    """Keep the table under this name, or rename it."""

    name: str


class Remove(Message):
    """Take a member off the table: oneself, or for its owner, anyone."""

    member: str


class SetOwner(Message, tag="owner"):
    """The owner hands the table over to another member who has a key."""

    member: str


class Relink(Message):
    """The owner gives the table a new link and code. Answered by `moved`."""


class Delete(Message):
    """The owner deletes the table."""


class Ask(Message):
    """Ask to be taken for a member who is away. With null, take the question back."""

    member: str | None
    beside: bool = False
    """They share the device with this socket's members. Otherwise they take the place of its only one."""


class Approve(Message):
    """The owner answers one of the table's `asks`."""

    ask: str
    approved: bool = True


class Lesson(Message):
    """At a tutorial's table: set up this prepared position."""

    name: str


class Seek(Message):
    """The one message on the queue's socket: wait for a stranger."""

    game: GameName
    player: str | None = None


ClientMessage = (
    Join
    | Move
    | Rename
    | Bring
    | Stand
    | Sit
    | Free
    | Leave
    | Away
    | Pause
    | Resume
    | Resign
    | Claim
    | PutAside
    | Handicap
    | Help
    | SetRules
    | Rematch
    | Next
    | SetFormat
    | Finish
    | AskStandings
    | React
    | Keep
    | Remove
    | SetOwner
    | Relink
    | Delete
    | Ask
    | Approve
    | Lesson
)

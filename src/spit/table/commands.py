"""All that a host can tell a table."""

from msgspec import Struct

from spit.match.latency import Latency
from spit.protocol import ClientMessage, Problem
from spit.records.finished import Estimate
from spit.writes import Rated

ViewerId = int
"""The host's own number for a socket."""


class Moment(Struct, frozen=True):
    ms: float
    """On a clock that never jumps. It times the game."""
    wall_ms: int
    """Since 1970. It dates what is stored."""


class Person(Struct, frozen=True):
    """Who a client says that it is, once the host has looked its key up."""

    name: str = ""
    face: str = ""
    player_id: str | None = None
    bot: bool = False
    estimates: dict[str, Estimate] = {}
    """The player's strength, by game."""
    key_id: str | None = None
    """A hash of the key that was shown. For a player's first key, that is their id."""


class Arrive(Struct, frozen=True):
    """A socket has sent `join`."""

    viewer: ViewerId
    person: Person
    token: str | None = None
    watch: bool = False
    url: str = ""
    """The link that this viewer should share."""
    is_at_host: bool = False
    """Whether the viewer sits at the host's own computer."""
    origin: str = ""
    """What the tables that this viewer keeps are counted by."""


class Request(Struct, frozen=True):
    """A later message from a socket. `person` is who it names, for `rename` and `bring`."""

    viewer: ViewerId
    message: ClientMessage
    person: Person = Person()


class Reject(Struct, frozen=True):
    """A message that the host itself turned down. If it was a move, it is acknowledged all the same."""

    viewer: ViewerId
    problem: Problem
    move_id: int | None = None


class Depart(Struct, frozen=True):
    viewer: ViewerId


class Measure(Struct, frozen=True):
    """What a socket's recent pings say of it."""

    viewer: ViewerId
    latency: Latency
    is_pulse_due: bool


class Cut(Struct, frozen=True):
    """A socket that is in play has fallen silent, or has been heard from again."""

    viewer: ViewerId
    is_cut: bool


class Relocate(Struct, frozen=True):
    """The host can now be reached another way, so these are the links to share."""

    urls: dict[ViewerId, str]


class Stored(Struct, frozen=True):
    """A finished game is in the database."""

    game_id: str
    rated: Rated | None


class NotStored(Struct, frozen=True):
    """The database refused some writes for good, among them these games. The next will repeat everything."""

    game_ids: tuple[str, ...] = ()


class Forget(Struct, frozen=True):
    """A player has deleted their data, or a device has been shut out. Either goes by a key's hash."""

    key_id: str


class Tick(Struct, frozen=True):
    """Time has passed."""


class StoodStill(Struct, frozen=True):
    """The host has not run since this moment. It must say so before any other command."""

    since: Moment


class Stop(Struct, frozen=True):
    """Pause for good, and store the table as it is."""


Command = (
    Arrive
    | Request
    | Reject
    | Depart
    | Measure
    | Cut
    | Relocate
    | Stored
    | NotStored
    | Forget
    | Tick
    | StoodStill
    | Stop
)

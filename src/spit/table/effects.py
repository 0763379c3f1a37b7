"""All that a table can ask of its host."""

from msgspec import Struct

from spit.protocol import ServerMessage, State
from spit.table.commands import ViewerId
from spit.writes import Write


class Send(Struct, frozen=True):
    viewer: ViewerId
    message: ServerMessage


class Show(Struct, frozen=True):
    """Send the cards."""

    viewer: ViewerId
    message: State
    is_in_play: bool
    """Whether a game would go on without this viewer, who has one of its seats."""


class Close(Struct, frozen=True):
    """Close a socket for good. The table has already let it go."""

    viewer: ViewerId


class Retire(Struct, frozen=True):
    """The table has stopped. Store a `Retirement`, and then close every socket."""

    is_moving: bool
    """Whether it goes on under a new link. If not, it is deleted."""
    members: tuple[ViewerId, ...]
    """The viewers who may learn that link."""


class Answered(Struct, frozen=True):
    """A move has been made or refused, for a host that keeps count."""

    refusal: str | None
    hold_ms: float
    due_ms: float | None
    """When a person's move had its turn. None for the computer's, and for one that lapsed."""


Effect = Send | Show | Close | Retire | Answered | Write

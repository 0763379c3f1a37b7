"""What each message on a table's socket leads to."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from spit import protocol
from spit.hosting.connection import CLOSE_TO_DIAL_AGAIN, Connection
from spit.hosting.hosted_table import HostedTable
from spit.hosting.lobby import Lobby
from spit.hosting.share import UNBOUNDED, Share
from spit.protocol import CLOSE_FOR_GOOD, Problem
from spit.protocol.parsing import move_id_in, parse_key, parse_message, parse_name
from spit.table.commands import Arrive, Cut, Measure, Person, Reject, Request, ViewerId

_NEED_THE_DATABASE = (protocol.Rename, protocol.Bring, protocol.Keep, protocol.Relink, protocol.Delete)
# A page sends these whenever it dials again or its device wakes.
_SENT_UNASKED = (protocol.Join, protocol.Away)
_BEGIN_A_GAME = (protocol.Move, protocol.Rematch)


class Caller(NamedTuple):
    """What the host knows of the other end of a socket."""

    site: str
    """The address by which it came."""
    is_at_host: bool
    origin: str
    """What the tables that it keeps are counted by."""
    share: Share = UNBOUNDED
    on_act: Callable[[], None] = lambda: None
    """Is called for each message that a page does not send by itself."""


class TableSocket:
    def __init__(self, lobby: Lobby, table: HostedTable, connection: Connection, caller: Caller) -> None:
        self.table = table
        self.viewer: ViewerId | None = None
        """None until the socket has joined."""
        self._lobby = lobby
        self._connection = connection
        self._caller = caller

    def obey(self, data: bytes) -> Awaitable[None] | None:
        """Act on a message or raise a `Problem`. The next message must wait for what this returns."""
        message = parse_message(data)
        if not isinstance(message, _SENT_UNASKED):
            self._caller.on_act()
        if self.viewer is None:
            if not isinstance(message, protocol.Join):
                raise Problem("not_joined", "the first message must be a join")
            return self._join(message)
        share = self._caller.share
        if not self._may_stay():
            return None
        if isinstance(message, _BEGIN_A_GAME) and self.table.table.phase != "playing":
            share.require_room()
        self.table.bill.payer = share
        if isinstance(message, _NEED_THE_DATABASE):
            return self._prepare(self.viewer, message)
        self.table.use(Request(self.viewer, message))
        return None

    def turn_down(self, data: bytes, problem: Problem) -> bool:
        """Have the table refuse a message. Before a join it can't, and this returns False."""
        if self.viewer is not None:
            self.table.handle(Reject(self.viewer, problem.with_traceback(None), move_id_in(data)))
        return self.viewer is not None

    def leave(self) -> None:
        if self.viewer is not None:
            self.table.disconnect(self.viewer)

    def _may_stay(self) -> bool:
        """With no room left the caller is sent away, so that their game waits and is not lost."""
        try:
            self._caller.share.require_room(is_under_way=True)
        except Problem as problem:
            self._connection.send_away(problem, CLOSE_FOR_GOOD)
            return False
        return True

    async def _join(self, message: protocol.Join) -> None:
        person, table = await self._person(message, bot=message.bot), self.table
        site, is_at_host, origin, share, _ = self._caller
        if table.is_closed:
            self._connection.close(CLOSE_TO_DIAL_AGAIN)
        elif self._connection.is_open and self._may_stay():
            viewer = self.viewer = table.connect(self._connection, site)
            url = table.link(site)
            table.bill.payer = share
            table.use(Arrive(viewer, person, message.token, message.watch, url, is_at_host, origin))
            self._connection.start_beat(
                lambda latency, is_pulse_due: table.handle(Measure(viewer, latency, is_pulse_due)),
                lambda is_cut: table.handle(Cut(viewer, is_cut)),
            )

    async def _prepare(self, viewer: ViewerId, message: protocol.ClientMessage) -> None:
        """Look up, or check, what a table can't know by itself."""
        lobby, person = self._lobby, Person()
        if isinstance(message, protocol.Rename | protocol.Bring):
            person = await self._person(message)
        elif isinstance(message, protocol.Keep):
            if not self.table.table.is_kept:
                self.table.table.require_keepable(viewer, message)
                await lobby.claim_to_keep(self.table.id, self._caller.origin, self._caller.share)
        elif lobby.writer.trouble:
            # The table would stand still until the database was back.
            raise Problem("no_storage", "the database can't be used just now; try again soon")
        self.table.use(Request(viewer, message, person))

    async def _person(
        self, message: protocol.Join | protocol.Rename | protocol.Bring, *, bot: bool = False
    ) -> Person:
        name = parse_name(message.name)
        if message.player is None:
            return Person(name, message.face, bot=bot)
        key_id = parse_key(message.player)
        player_id, estimates = await self._lobby.identify(key_id, can_do_without=True)
        return Person(name, message.face, player_id, bot, estimates, key_id)

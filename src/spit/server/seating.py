"""Who is at a table: the players, the sockets that speak for them, and the spectators."""

import hashlib
import secrets
from collections import deque
from dataclasses import dataclass
from typing import Literal

from spit.match.lines import Line
from spit.protocol import Opponent
from spit.rules.engine import SEATS
from spit.server.connection import Connection

_FORMER_PLAYERS_KEPT = 16
_NO_LINE = Line()


@dataclass(slots=True, eq=False)
class Viewer:
    """A socket that has joined. The token itself lives only here, to be repeated in a later `welcome`."""

    connection: Connection
    site: str
    """The scheme and host under which this viewer reached the server."""
    name: str
    token: str | None = None
    seats: tuple[int, ...] = ()
    away: bool = False
    is_welcomed: bool = False
    """False while its seats are changing: its next message must be the `welcome`."""
    seq: int = 0


@dataclass(slots=True, eq=False)
class Player:
    """A person or the computer, with all that follows them from seat to seat and from game to game."""

    name: str = ""
    token_hash: bytes | None = None
    level: float | None = None
    wins: int = 0
    head_start: int = 0
    gap_ms: int = 0
    rematch: Literal["same", "even"] | None = None
    viewer: Viewer | None = None
    left_ms: float = 0.0
    chose_to_watch: bool = False

    @property
    def is_present(self) -> bool:
        return self.level is not None or (self.viewer is not None and not self.viewer.away)


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


class Seating:
    def __init__(self, opponent: Opponent, level: float, head_start: int) -> None:
        self.players: list[Player | None] = [None, None]
        self.viewers: list[Viewer] = []
        self._shares_device = opponent == "here"
        self._former: deque[Player] = deque(maxlen=_FORMER_PLAYERS_KEPT)
        self._unclaimed_head_starts = [max(head_start, 0), max(-head_start, 0)]
        if opponent == "computer":
            self._place(1, Player(level=level))

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if player]

    @property
    def spectators(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if not viewer.seats]

    @property
    def audience(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.is_welcomed]

    def missing(self) -> list[int]:
        """The seats that are empty, or whose player is not there."""
        return [seat for seat, player in enumerate(self.players) if not (player and player.is_present)]

    def head_starts(self) -> list[int]:
        return [
            player.head_start if player else unclaimed
            for player, unclaimed in zip(self.players, self._unclaimed_head_starts, strict=True)
        ]

    def gaps_ms(self) -> list[int]:
        return [player.gap_ms if player else 0 for player in self.players]

    def lines(self) -> list[Line]:
        """Each seat's line. The computer's has a round trip of zero."""
        return [
            player.viewer.connection.line if player and player.viewer else _NO_LINE for player in self.players
        ]

    def known_by(self, token: str | None) -> list[Player]:
        """The players, seated or not, that a token stands for: two on a shared device."""
        if token is None:
            return []
        token_hash = _hash(token)
        return [player for player in (*self.seated, *self._former) if player.token_hash == token_hash]

    def attach(self, viewer: Viewer, players: list[Player]) -> None:
        """From now on `viewer` speaks for `players`."""
        for player in players:
            player.viewer = viewer
        viewer.seats = tuple(seat for seat in SEATS if self.players[seat] in players)

    def sit(self, viewer: Viewer) -> None:
        """Take the first free seat, or both on a shared device."""
        players = self.known_by(viewer.token)
        if not players:
            viewer.token = secrets.token_urlsafe(24)
            names = (viewer.name, "") if self._shares_device else (viewer.name,)
            players = [Player(name, _hash(viewer.token)) for name in names]
        for player in players:
            if player in self._former:
                self._former.remove(player)
            player.chose_to_watch = False
            self._place(self.players.index(None), player)
        self.attach(viewer, players)

    def vacate(self, seat: int, *, by_choice: bool) -> None:
        if player := self.players[seat]:
            self.players[seat] = None
            player.chose_to_watch = by_choice
            self._former.append(player)
            if player.viewer:
                player.viewer.seats = ()

    def leave(self, viewer: Viewer, now_ms: float) -> None:
        self.viewers.remove(viewer)
        for player in self.known_by(viewer.token):
            player.viewer = None
            player.left_ms = now_ms

    def _place(self, seat: int, player: Player) -> None:
        self.players[seat] = player
        player.head_start = self._unclaimed_head_starts[seat] or player.head_start
        self._unclaimed_head_starts[seat] = 0

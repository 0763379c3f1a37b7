"""A table's socket whose other end is a friend's device. It also hands the guest their own games."""

from contextlib import suppress

import msgspec

from spit.archive import guests
from spit.hosting.allowance import Allowance
from spit.hosting.clock import Clock
from spit.hosting.connection import CLOSE_NORMALLY
from spit.hosting.lobby import Lobby
from spit.hosting.settings import DAY_MS, HostLimits
from spit.hosting.share import PLAYER_BYTES, Share
from spit.hosting.table_socket import Caller, TableSocket
from spit.pocket.sockets import HangUp, PocketSocket, Send
from spit.protocol import Introduction, Move, Problem
from spit.protocol.parsing import parse_introduction, parse_key, parse_message
from spit.records.finished import FinishedGame
from spit.storage.database import Database
from spit.storage.errors import StorageError

# The host is a phone, so a guest gets far less of its time than a server gives.
_LIMITS = HostLimits(messages_a_second=30, messages_at_once=90, join_wait_ms=10_000)
_COST_OF_A_REQUEST = 3
"""Anything but a move counts as this many messages, since it may change the whole table."""
_COST_OF_A_RECORD = 30
_MOST_PLAYERS = 16
STORED_BYTES_A_DAY = 16 * 2**20
SAVING_MS = 5000
"""A guest gets a game once it is stored, so its result and their goodbye wait this long for a slow phone."""


class GuestsShare(Share):
    """All guests have one share between them, since a pocket can't tell one stranger from the next."""

    def __init__(self, clock: Clock) -> None:
        self._now_ms = clock.now_ms
        self._room = Allowance(STORED_BYTES_A_DAY, DAY_MS / STORED_BYTES_A_DAY, clock.now_ms())

    def spend(self, size: int) -> None:
        self._room.spend(self._now_ms(), size)

    def _fraction_left(self) -> float:
        return self._room.left(self._now_ms()) / STORED_BYTES_A_DAY


class GuestSocket(PocketSocket):
    def __init__(
        self, lobby: Lobby, database: Database, share: Share, table_id: str, send: Send, hang_up: HangUp
    ) -> None:
        super().__init__(lobby, _LIMITS, table_id, send, hang_up)
        self._caller = Caller(site="", is_at_host=False, origin="", share=share)
        self._database = database
        self._sent_ms: dict[str, int] = {}
        """By the key of each player who has been introduced: when the last game that they have ended."""

    def receive(self, kind: str, text: str) -> None:
        if kind != "p":
            super().receive(kind, text)
        elif self._connection.hear():
            # A pong waits behind no query. One that is not ours only shows that the guest is there.
            with suppress(ValueError):
                self._connection.hear_pong(bytes.fromhex(text))

    def add_ping(self, payload: bytes) -> None:
        self.send("p", payload.hex())

    def hand_over(self, game: FinishedGame) -> None:
        """Send a game that has just been stored, if it is this guest's."""
        for key, sent_ms in self._sent_ms.items():
            if self._is_open and parse_key(key) in game.players:
                # The writer must go on. The guest asks again at their next visit.
                with suppress(StorageError):
                    # This device's clock may have been set back.
                    self._send_games(key, min(sent_ms, game.ended_ms - 1))

    async def _obey(self, socket: TableSocket, kind: str, data: bytes) -> None:
        if kind != "m" or type(parse_message(data)) is not Move:
            self._charge(_COST_OF_A_REQUEST - 1)
        if kind == "m":
            await super()._obey(socket, kind, data)
        elif kind == "b":
            # Someone who resigns and goes must get that game first.
            await self._lobby.writer.written(SAVING_MS)
            self._connection.close(CLOSE_NORMALLY)
        elif socket.viewer is None:
            raise Problem("not_joined", "the first message must be a join")
        elif kind == "i":
            await self._introduce(parse_introduction(data))
        elif kind == "w" and (game_id := data.decode()) in socket.table.table.recent_games:
            self._charge(_COST_OF_A_RECORD)
            self._send_game(game_id, "", await self._lobby.database.read(guests.record_of, game_id))

    async def _introduce(self, introduction: Introduction) -> None:
        player_id = parse_key(introduction.player)
        if introduction.player in self._sent_ms or len(self._sent_ms) == _MOST_PLAYERS:
            raise Problem("too_many_members", f"a device introduces up to {_MOST_PLAYERS} players, once each")
        self._caller.share.spend(PLAYER_BYTES)
        self._send_games(introduction.player, introduction.since_ms)
        await self._lobby.database.write(guests.note_identity, player_id, introduction.identity)

    def _send_games(self, key: str, since_ms: int) -> None:
        self._sent_ms[key] = since_ms
        # They are read in place, so that a record is ahead of its result on the line.
        with self._database.reading() as connection:
            games = guests.games_since(connection, parse_key(key), since_ms)
        for game_id, record in games:
            self._send_game(game_id, key, record)
            self._sent_ms[key] = record["note"].ended_ms

    def _send_game(self, game_id: str, key: str, record: object) -> None:
        self.send("g", msgspec.json.encode({"id": game_id, "player": key, "record": record}).decode())

    def _charge(self, messages: int) -> None:
        for _ in range(messages):
            self._connection.hear()

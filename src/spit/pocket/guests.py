"""A table's socket whose other end is a friend's device. It also hands the guest their own games."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from spit.archive import guests
from spit.hosting.connection import CLOSE_NORMALLY
from spit.hosting.lobby import Lobby
from spit.hosting.settings import HostLimits
from spit.hosting.table_socket import Caller, TableSocket
from spit.pocket.sockets import HangUp, PocketSocket, Send
from spit.protocol import Move, Problem
from spit.protocol.parsing import parse_introduction, parse_key, parse_message
from spit.records.finished import FinishedGame
from spit.storage.database import Database
from spit.storage.errors import StorageError

# The host is a phone, so a guest gets far less of its time than a server gives.
_LIMITS = HostLimits(messages_a_second=30, messages_at_once=90, join_wait_ms=10_000)
_COST_OF_A_REQUEST = 3
"""Anything but a move counts as this many messages, since it may change the whole table."""
_MOST_PLAYERS = 16


class GuestSocket(PocketSocket):
    _caller = Caller(site="", is_at_host=False, origin="")

    def __init__(self, lobby: Lobby, database: Database, table_id: str, send: Send, hang_up: HangUp) -> None:
        super().__init__(lobby, _LIMITS, table_id, send, hang_up)
        self._database = database
        self._players: list[str] = []
        """Those whom the guest has introduced, in order."""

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
        for number, player_id in enumerate(self._players):
            if self._is_open and player_id in game.players:
                # The writer must go on. The guest asks again at their next visit.
                with suppress(StorageError):
                    self._send_games(number, game.ended_ms - 1)

    async def _obey(self, socket: TableSocket, kind: str, data: bytes) -> None:
        if not self._is_open and kind != "m":
            return None
        if kind == "m" and type(parse_message(data)) is Move:
            return await super()._obey(socket, kind, data)
        for _ in range(_COST_OF_A_REQUEST - 1):
            self._connection.hear()
        if kind == "m":
            await super()._obey(socket, kind, data)
        elif kind == "b":
            # Someone who resigns and goes must get that game first.
            await self._lobby.writer.written()
            self._connection.close(CLOSE_NORMALLY)
        elif socket.viewer is None:
            raise Problem("not_joined", "the first message must be a join")
        elif kind == "i":
            await self._introduce(data)
        elif kind == "w":
            self._send_recent(data.decode(), socket.table.table.recent_games)

    async def _introduce(self, data: bytes) -> None:
        introduction = parse_introduction(data)
        player_id = parse_key(introduction.player)
        if len(self._players) == _MOST_PLAYERS:
            raise Problem("too_many_members", f"a guest's device has at most {_MOST_PLAYERS} players")
        self._players.append(player_id)
        self._send_games(len(self._players) - 1, introduction.since_ms)
        await self._lobby.database.write(guests.note_identity, player_id, introduction.identity)

    def _send_games(self, number: int, since_ms: int) -> None:
        # It is read in place, so that a record is ahead of its result on the line.
        with self._database.reading() as connection:
            games = guests.games_since(connection, self._players[number], since_ms)
        for game_id, record in games:
            self._send_game(game_id, record, number)

    def _send_recent(self, game_id: str, recent: Sequence[str]) -> None:
        if game_id in recent:
            with self._database.reading() as connection:
                self._send_game(game_id, guests.record_of(connection, game_id), None)
            # A record is as much work as many messages.
            for _ in range(_LIMITS.messages_a_second):
                self._connection.hear()

    def _send_game(self, game_id: str, record: object, player: int | None) -> None:
        self.send("g", msgspec.json.encode({"id": game_id, "player": player, "record": record}).decode())

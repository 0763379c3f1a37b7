"""A bot at a server's table, over the same socket as a browser."""

import asyncio
import itertools
import json
import math
import random
import re
from collections.abc import Callable
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from spit.bots.named import Entrant, StrategyError
from spit.protocol import CLOSE_FOR_GOOD, LONGEST_NAME
from spit.rules.moves import Move

RECONNECT_TRIES = 30
RECONNECT_WAIT_S = 1.0
_HEARTBEAT_S = 6

Message = dict[str, Any]


class TableError(Exception):
    """The bot could not sit down, or lost its seat."""


def socket_url(link: str) -> str:
    """The WebSocket of the table with this link, or a `ValueError`."""
    parts = urlsplit(link.strip())
    path = re.fullmatch(r"(.*/t/[\w-]+)(/ws)?/?", parts.path)
    if (
        parts.scheme not in ("http", "https", "ws", "wss")
        or not parts.hostname
        or parts.port == 0
        or not path
    ):
        raise ValueError("give a table's link, such as http://localhost:7748/t/ID")
    return f"{parts.scheme}://{parts.netloc}{path[1]}/ws"


async def play_at(url: str, entrant: Entrant, tell: Callable[[str], None]) -> None:
    """Play every game at a table until it closes, and `tell` how each went. A lost line is dialled again."""
    guest = Guest(entrant, tell)
    tries = 0
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10)) as http:
        while True:
            try:
                async with http.ws_connect(url, heartbeat=_HEARTBEAT_S) as socket:
                    tries = 0
                    await _converse(socket, guest)
                if guest.error_code == "table_closed":
                    return tell("The table has closed.")
                cause = guest.error or "the server closed the connection"
                if socket.close_code == CLOSE_FOR_GOOD:
                    raise TableError(cause)
            except aiohttp.WSServerHandshakeError as error:
                if error.status == 404:
                    raise TableError("there is no table with this link") from None
                cause = f"the server answered with status {error.status}"
            except (aiohttp.ClientError, OSError) as error:
                cause = f"can't reach the server: {str(error) or 'no answer'}"
            tries += 1
            if guest.token is None or tries > RECONNECT_TRIES:
                raise TableError(cause)
            await asyncio.sleep(RECONNECT_WAIT_S)


async def _converse(socket: "aiohttp.ClientWebSocketResponse[Any]", guest: "Guest") -> None:
    await socket.send_json(guest.join())
    # One read stays open across timeouts, so that pings are answered at once while the bot bides its time.
    reading = asyncio.ensure_future(socket.receive())
    try:
        while True:
            wait_s = None if guest.due_s == math.inf else max(guest.due_s - perf_counter(), 0)
            await asyncio.wait([reading], timeout=wait_s)
            if not reading.done():
                answer = guest.let_go()
            elif (frame := reading.result()).type is aiohttp.WSMsgType.TEXT:
                answer = guest.hear(json.loads(frame.data))
                reading = asyncio.ensure_future(socket.receive())
            else:
                return
            if answer:
                await socket.send_json(answer)
    finally:
        reading.cancel()


class Guest:
    """The bot's side of the conversation. Each method returns the message to send, if there is one."""

    def __init__(self, entrant: Entrant, tell: Callable[[str], None]) -> None:
        self.token: str | None = None
        self.error = self.error_code = ""
        self.due_s = math.inf
        self._entrant = entrant
        self._tell = tell
        self._bot = entrant.bot(random.Random())
        self._seat = 0
        self._state: Message = {}
        self._move: Move | None = None
        self._ids = itertools.count(1)
        self._unanswered: int | None = None
        self._is_over = False

    def join(self) -> Message:
        self._move = self._unanswered = None
        self.due_s = math.inf
        self.error = self.error_code = ""
        name = self._entrant.name.split(":")[-1] if self._entrant.strategy else f"Level {self._entrant.name}"
        return {"type": "join", "name": name[:LONGEST_NAME], "token": self.token, "bot": True}

    def hear(self, message: Message) -> Message | None:
        match message.get("type"):
            case "welcome":
                self._sit(message["seats"], message["token"])
            case "state":
                self._see(message)
            case "table" if message["result"]:
                return self._agree_to_rematch(message["players"])
            case "error":
                self.error, self.error_code = message["error"], message["code"]
                if self.token is None:
                    raise TableError(self.error)
        return None

    def let_go(self) -> Message | None:
        """The time has come for the planned move, or for another look."""
        move, self._move, self.due_s = self._move, None, math.inf
        if move is None:
            self._look()
            return None
        self._unanswered = next(self._ids)
        return {"type": "move", "id": self._unanswered, "seat": self._seat, "move": str(move)}

    def _sit(self, seats: list[int], token: str) -> None:
        if len(seats) != 1:
            raise TableError("this table is for one device" if seats else "this table has no free seat")
        self._tell(f"{'Back in' if self.token else 'Took'} seat {seats[0]}.")
        self._seat, self.token = seats[0], token

    def _see(self, state: Message) -> None:
        self._state = state
        winner = state["view"]["winner"]
        if winner is not None and not self._is_over:
            self._tell(f"{'Won' if winner == self._seat else 'Lost'}. Staying for a rematch; Ctrl-C leaves.")
            self._bot = self._entrant.bot(random.Random())
        self._is_over = winner is not None
        if self._unanswered in (None, state["ack"]):
            self._unanswered = None
            self._look()

    def _look(self) -> None:
        view = self._state["view"]
        legal = [Move.parse(text) for text in self._state["legal"][self._seat]]
        if self._move in legal:
            return
        self._move, self.due_s = None, math.inf
        if legal:
            position = json.dumps(view)
            try:
                self._move, delay_ms = self._bot.plan(json.loads(position), self._seat, legal)
            except StrategyError as error:
                raise StrategyError(f"{error}\nposition: {position}") from error
            self.due_s = perf_counter() + delay_ms / 1000

    def _agree_to_rematch(self, players: list[Message | None]) -> Message | None:
        """Ask for whichever kind of rematch the other player wants."""
        own, other = players[self._seat], players[1 - self._seat]
        if own and other and other["rematch"] not in (None, own["rematch"]):
            return {"type": "rematch", "even": other["rematch"] == "even"}
        return None

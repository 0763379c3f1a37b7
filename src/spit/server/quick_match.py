"""The queue in which strangers wait for each other."""

import asyncio
from dataclasses import dataclass
from itertools import pairwise

from aiohttp import WSCloseCode

from spit import protocol
from spit.hosting.connection import Connection
from spit.hosting.lobby import Lobby
from spit.protocol.problems import Problem
from spit.server.settings import Settings
from spit.table.configs import TableConfig
from spit.table.people.members import new_secret

# In levels. After half a minute, anyone will do.
_NEAR = 1.0
_WIDER_A_SECOND = 0.27


@dataclass(slots=True, eq=False)
class Seeker:
    connection: Connection
    site: str
    game: protocol.GameName
    player_id: str | None
    level: float
    since_ms: float = 0.0


class Queue:
    """Any two who are near in rating are paired at once, so only a handful ever wait."""

    def __init__(self, lobby: Lobby, settings: Settings) -> None:
        self._lobby = lobby
        self._clock = settings.socket_clock
        self._seekers: list[Seeker] = []
        self._seatings: set[asyncio.Task[None]] = set()

    def enter(self, seeker: Seeker) -> None:
        for older in [
            other for other in self._seekers if seeker.player_id and other.player_id == seeker.player_id
        ]:
            self.leave(older)
            problem = Problem("replaced", "this player is now waiting elsewhere")
            older.connection.send_away(problem, protocol.CLOSE_FOR_GOOD)
        seeker.since_ms = self._clock.now_ms()
        self._seekers.append(seeker)
        seeker.connection.send(protocol.Waiting())
        seeker.connection.start_beat(lambda _, pulse_is_due: self._beat(seeker, pulse_is_due))

    def leave(self, seeker: Seeker) -> None:
        if seeker in self._seekers:
            self._seekers.remove(seeker)

    def _beat(self, seeker: Seeker, pulse_is_due: bool) -> None:
        if seeker in self._seekers:
            if pulse_is_due:
                seeker.connection.send(protocol.Waiting())
            self._pair_nearest(seeker.game)

    def _pair_nearest(self, game: str) -> None:
        waiting = sorted((one for one in self._seekers if one.game == game), key=lambda one: one.level)
        for pair in sorted(pairwise(waiting), key=lambda pair: pair[1].level - pair[0].level):
            waited_s = (self._clock.now_ms() - min(one.since_ms for one in pair)) / 1000
            if pair[1].level - pair[0].level <= _NEAR + _WIDER_A_SECOND * waited_s:
                for seeker in pair:
                    self.leave(seeker)
                task = asyncio.create_task(self._seat(pair))
                self._seatings.add(task)
                task.add_done_callback(self._seatings.discard)
                return

    async def _seat(self, pair: tuple[Seeker, Seeker]) -> None:
        tokens = [new_secret() for _ in pair]
        try:
            table = self._lobby.open_table(TableConfig("stranger", {"game": pair[0].game}), tokens=tokens)
        except Problem as problem:
            for seeker in pair:
                seeker.connection.send_away(problem, WSCloseCode.TRY_AGAIN_LATER)
            return
        await self._lobby.writer.written()
        for seeker, token in zip(pair, tokens, strict=True):
            seeker.connection.send(protocol.Paired(table.id, table.link(seeker.site), token))
            seeker.connection.close(WSCloseCode.OK)

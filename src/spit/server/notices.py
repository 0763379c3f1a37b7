"""What a table tells its viewers besides its cards: `welcome`, `table` and `pulse`."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from spit import protocol
from spit.server.seating import Player, Viewer
from spit.server.states import send_state

if TYPE_CHECKING:
    from spit.server.table import Table


class Notices:
    """`link` gives the link to share, for a viewer who came by a given site."""

    def __init__(self, table: "Table", link: Callable[[str], str]) -> None:
        self.link = link
        self._table = table
        self._announced: object = None

    def welcome(self, viewer: Viewer) -> None:
        table = self._table
        viewer.is_welcomed = True
        viewer.connection.send(protocol.Welcome(list(viewer.seats), viewer.token))
        send_state([viewer], table.match, table.now_ms)
        self._send_table(viewer, self._describe())

    def announce(self, *, even_if_unchanged: bool = False) -> None:
        message = self._describe()
        # The wait for a claim runs down by itself, and only its start and its end are news.
        news = replace(message, claim_in_ms=message.claim_in_ms and 1)
        if news != self._announced or even_if_unchanged:
            self._announced = news
            for viewer in self._table.seating.audience:
                self._send_table(viewer, message)

    def pulse(self, viewer: Viewer) -> None:
        first, second = self._table.seating.lines()
        viewer.connection.send(
            protocol.Pulse(
                [round(first.round_trip_ms), round(second.round_trip_ms)],
                [first.quality(second.round_trip_ms), second.quality(first.round_trip_ms)],
            )
        )

    def _send_table(self, viewer: Viewer, message: protocol.Table) -> None:
        viewer.connection.send(replace(message, url=self.link(viewer.site)))

    def _describe(self) -> protocol.Table:
        table = self._table
        return protocol.Table(
            url="",
            code=table.code,
            opponent=table.dealer.opponent,
            auto=table.dealer.auto,
            tutorial=table.dealer.lesson is not None,
            game=table.game,
            started=table.started,
            players=[_describe_player(player) if player else None for player in table.seating.players],
            spectators=len(table.seating.spectators),
            paused_by=table.paused_by,
            claim_in_ms=None if table.claim_ms is None else max(0, math.ceil(table.claim_ms - table.now_ms)),
            result=table.result,
            offer=table.offer,
        )


def _describe_player(player: Player) -> protocol.Player:
    return protocol.Player(
        name=player.name,
        level=player.level,
        present=player.is_present,
        wins=player.wins,
        head_start=player.head_start,
        gap_ms=player.gap_ms,
        rematch=player.rematch,
    )

"""A player's file: a ZIP file of their records, each with a note, and the newest with its owner.

All of it is inside the records, so that nothing is lost when the file is unpacked or packed again.
"""

import io
import zipfile
from typing import Any, get_args

import msgspec

from spit import protocol
from spit.archive.games import file_name_of
from spit.archive.merit import read_merit
from spit.archive.recount import old_terms
from spit.archive.rivals import identities_of, people_played, rival_of
from spit.archive.summary import Summary, read_summaries
from spit.records.breaks import has_too_many_breaks
from spit.records.record import fields_of
from spit.storage import Connection
from spit.storage.dailies import tries_of
from spit.storage.players import Cursor
from spit.storage.seats import SeatRow, seats_before

_GAMES_A_PART = 20


def owner_of(connection: Connection, player_id: str) -> protocol.Owner:
    summary = read_summaries(connection, [player_id]).get(player_id) or Summary()
    # Junior's levels are left out, since they follow from the results alone.
    estimates = summary.estimates
    strengths = {
        game: protocol.Strength(**estimates[game])
        for game in get_args(protocol.GameName)
        if game in estimates
    }
    identities, days = identities_of(player_id, summary), list(tries_of(connection, player_id))
    return protocol.Owner(summary.name, summary.face, summary.games, identities, days, strengths)


class Notes:
    """Writes the notes on one player's games."""

    def __init__(self, connection: Connection, player_id: str) -> None:
        self._days = {game_id: day for day, game_id in tries_of(connection, player_id).items()}
        self._rivals = {
            tally.rival: protocol.RivalNote(person.name, person.fingerprints)
            for person in people_played(connection, player_id)
            for tally in person.tallies
            if person.fingerprints
        }

    def noted(self, row: SeatRow) -> dict[str, Any]:
        """The fields of a record, with its note."""
        return fields_of(row.record) | {"note": self._note(row)}

    def _note(self, row: SeatRow) -> protocol.GameNote:
        if row.merit:
            merit = read_merit(row.merit)
            other, is_rated = merit.evidence.opposition if merit.evidence else None, merit.is_rated
        else:
            other, is_rated, was_rated = old_terms(row)
            is_rated = was_rated or (is_rated and not has_too_many_breaks(row.record))
        opponent = row.record.players[1 - row.seat]
        return protocol.GameNote(
            protocol.NOTE_VERSION,
            row.seat,
            known_deal=row.challenge is not None,
            ended_ms=row.ended_ms,
            rated=is_rated,
            level=row.rating,
            against=(other.level, other.slap_bonus) if other and opponent.level is None else None,
            rival=self._rivals.get(row.rival or rival_of(opponent)),
            day=self._days.get(row.game_id),
            bot_seed=row.bot_seed,
            bot_version=row.bot_version,
        )


class Export:
    """Makes the file a part at a time, so that a long history costs neither memory nor a long query."""

    def __init__(self, connection: Connection, player_id: str) -> None:
        self.owner = owner_of(connection, player_id)
        self.is_complete = False
        self._player_id = player_id
        self._notes = Notes(connection, player_id)
        self._cursor: Cursor | None = None
        self._pipe = _Pipe()
        self._zip = zipfile.ZipFile(self._pipe, "w", zipfile.ZIP_DEFLATED)

    def next_part(self, connection: Connection) -> bytes:
        """The next bytes of the file. Call it until `is_complete`."""
        rows = seats_before(connection, self._player_id, self._cursor, _GAMES_A_PART)
        for row in rows:
            self._add(row)
            self._cursor = (row.ended_ms, row.game_id)
        if not rows:
            self._zip.close()
            self.is_complete = True
        return self._pipe.drain()

    def _add(self, row: SeatRow) -> None:
        fields = self._notes.noted(row)
        if self._cursor is None:
            fields["owner"] = self.owner
        self._zip.writestr(file_name_of(row.game_id, row.record), msgspec.json.encode(fields) + b"\n")


class _Pipe(io.RawIOBase):
    """A stream that can't seek, so that `zipfile` never goes back to bytes that have been handed out."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        written, self._written = self._written, bytearray()
        return bytes(written)

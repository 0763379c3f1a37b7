"""The games that a pocket hands to its guests, each of whom has a player of their own at this host."""

from typing import Any

from spit.archive.export import Notes
from spit.archive.games import find_game
from spit.archive.summary import lock_or_add, write_summaries
from spit.records.record import Record
from spit.storage import Connection
from spit.storage.seats import seats_since

# A guest gets each game as it ends, so more than one is missing only if their device can't store them.
MOST_OWED = 5


def games_since(connection: Connection, player_id: str, since_ms: int) -> list[tuple[str, dict[str, Any]]]:
    """Oldest first: each one's id, and its record as in a player's file."""
    if not (rows := seats_since(connection, player_id, since_ms, MOST_OWED)):
        return []
    notes = Notes(connection, player_id)
    return [(row.game_id, notes.noted(row)) for row in rows]


def record_of(connection: Connection, game_id: str) -> Record:
    return find_game(connection, game_id).record


def note_identity(connection: Connection, player_id: str, identity: str) -> None:
    """With the identity that a guest has at home, they are one rival whoever was the host."""
    summary = lock_or_add(connection, player_id)
    if not summary.identities:
        summary.identities = [identity]
        write_summaries(connection, {player_id: summary})

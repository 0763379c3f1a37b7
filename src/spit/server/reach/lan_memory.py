"""A file beside an SQLite database, which says which network was last let in.

Losing the file costs one press of a button, so a fault in reading or writing it is passed over.
"""

from contextlib import suppress
from typing import Annotated

import msgspec

from spit.server.interfaces import Network
from spit.server.settings import Settings
from spit.storage.database import file_of
from spit.table.services import MINUTE_MS


class LanNote(msgspec.Struct):
    subnet: str
    router: str | None
    port: Annotated[int, msgspec.Meta(gt=0, lt=2**16)]
    seen_ms: int
    """When the button's leave last held, or 0 if only `--lan` lets it in again."""


class LanMemory:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        database = file_of(settings.database)
        self.file = database.with_name(f"{database.name}.lan") if database else None
        self._kept: LanNote | None = None

    def recall(self) -> LanNote | None:
        """With `--lan` a note never lapses, since the flag may be given at every start, wherever that is."""
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            note = msgspec.json.decode(self.file.read_bytes() if self.file else b"", type=LanNote)
            age_ms = self._settings.clock.wall_ms() - note.seen_ms
            if self._settings.lan or abs(age_ms) < self._settings.limits.lan_remembered_ms:
                return note
        return None

    def keep(self, network: Network, port: int, *, resumes: bool) -> None:
        # Whole minutes, to spare the disk.
        seen_ms = self._settings.clock.wall_ms() // MINUTE_MS * MINUTE_MS if resumes else 0
        note = LanNote(network.subnet, network.router, port, seen_ms)
        if self.file and note != self._kept:
            with suppress(OSError):
                self.file.write_bytes(msgspec.json.encode(note))
                self._kept = note

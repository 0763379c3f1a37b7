"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import platformdirs
from sqlalchemy import URL, Connection, make_url

from spit.storage import postgresql
from spit.storage.errors import Damaged, Locked, Refused, StorageError, storage_errors
from spit.storage.sqlite_file import SqliteFile

Location = URL
"""Where a database is. Get one from `locate`."""

FILE_NAME = "spit.db"


def locate(data_dir: Path | None = None, url: str | None = None) -> URL:
    """The database that these flags stand for, or a `ValueError`."""
    if url is None:
        folder = data_dir or platformdirs.user_data_path("spit", appauthor=False)
        try:
            return _sqlite_url(folder.expanduser() / FILE_NAME)
        except RuntimeError:
            raise ValueError(f"there is no home folder for {folder.parts[0]}") from None
    if url.startswith(("postgres://", "postgresql://", f"{postgresql.DRIVER}://")):
        return postgresql.parse_url(url)
    if url.startswith("sqlite:///"):
        found = make_url(url)
        if found.database not in (None, "", ":memory:") and not found.query:
            return _sqlite_url(Path(found.database or ""))
    raise ValueError("it must be postgresql://USER@HOST/NAME or sqlite:///FILE")


def _sqlite_url(file: Path) -> URL:
    try:
        return URL.create("sqlite", database=str(file.absolute()))
    except OSError:
        raise ValueError("the path is relative, and the current folder no longer exists") from None


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def name_of(url: URL) -> str:
    """What to call a database in a message."""
    return str(file_of(url) or postgresql.name_of(url))


class Database:
    """A pool of connections that any thread may use. Get one from `spit.storage.opening.open_database`."""

    def __init__(self, url: URL) -> None:
        self.url = url
        path = file_of(url)
        self._file = SqliteFile(path) if path else None
        self._engine = self._file.engine if self._file else postgresql.engine_for(url)
        self._damage: Damaged | None = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with storage_errors(), self._engine.connect() as connection:
                if not self._file:
                    postgresql.limit_waits(connection)
                yield connection
        except Damaged as damage:
            self._damage = damage
            raise
        except (Locked, Refused):
            raise
        except StorageError:
            # The fault may stick to the pool's connections: to those that were opened while the file was
            # read-only, or that lead to a server which is no longer the primary.
            self._engine.dispose()
            raise

    @contextmanager
    def changing(self) -> Iterator[Connection]:
        """A connection in no transaction, on which the file may be rebuilt or its log emptied."""
        turn = self._file.sole_writer() if self._file else nullcontext()
        with storage_errors(), turn, self.reading() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction. Once damage has been met, all are refused, so as not to make the damage worse."""
        if self._damage:
            raise Damaged(str(self._damage))
        with self.changing() as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()
            if self._file:
                self._file.check_commit(connection)

    def close(self) -> None:
        if self._file:
            self._file.close()
        else:
            self._engine.dispose()

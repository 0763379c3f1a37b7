"""Connections to an SQLite file, and what is done if the file is taken away from under them.

A file that is removed lives on for those who have it open, and SQLite goes on writing to it without a word.
All of that would be lost with the process. So a commit counts only if the file is still in its place.
"""

import itertools
import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from sqlalchemy import Connection, QueuePool, create_engine

from spit.storage.errors import Damaged, StorageError, storage_errors

LOCK_WAIT_S = 1
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    "temp_store=MEMORY",
    "wal_autocheckpoint=4000",
)

_log = logging.getLogger("spit")


class _Inodes(NamedTuple):
    """Which files the names stand for. None is a name that stands for none."""

    database: int | None
    log: int | None


class _Connection(sqlite3.Connection):
    inodes: _Inodes


class SqliteFile:
    def __init__(self, path: Path) -> None:
        # SQLite keeps its log beside the real file, not beside a link to it.
        self._path = path = path.resolve()
        self._log_path, self._index_path = companions_of(path)
        self._lock = Lock()
        self._rescued: Path | None = None
        # It stays open, so that what a removed file held can still be read.
        self._anchor = self._open()
        # The pool reuses its latest connection, because a write empties the page caches of all the others.
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, pool_use_lifo=True, hide_parameters=True
        )

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Keep out the writes and checkpoints of every other thread and process. Readers go on.

        Before SQLite 3.51.3, a commit that races a checkpoint can corrupt the file: see
        https://sqlite.org/wal.html#walresetbug. SQLite's own write lock does not prevent it, since an
        automatic checkpoint runs just after the commit has let that go. The checkpoint at a close is safe:
        it runs only while no other connection is open.
        """
        with self._lock:
            self._keep_in_place()
            _lock_of(self._path).touch(0o600)
        # An empty database is a lock that works alike on every system, and is let go when its process dies.
        with closing(sqlite3.connect(_lock_of(self._path), timeout=LOCK_WAIT_S)) as lock:
            lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE")
            yield

    def check_commit(self, connection: Connection) -> None:
        """See that what this connection has just committed is in the file that the next start will open."""
        driver = connection.connection.driver_connection
        assert isinstance(driver, _Connection)
        if driver.inodes != self._inodes():
            with self._lock:
                if driver.inodes != self._anchor.inodes:
                    raise StorageError("its file was removed during a write")
                self._keep_in_place()
        elif not self._path.stat().st_size:
            # The log takes writes all the same, and the next start would throw it away.
            raise Damaged("its file has been emptied")

    def close(self) -> None:
        with self._lock:
            try:
                self._keep_in_place()
            except (StorageError, sqlite3.Error, OSError) as error:
                _log.error("The database is not in its place at the stop: %s", error)
            self.engine.dispose()
            self._anchor.close()

    def _connect(self) -> _Connection:
        with self._lock:
            self._keep_in_place()
            return self._open()

    def _open(self) -> _Connection:
        # Mode rw makes no new, empty file where one has gone. Without an isolation level, the driver leaves
        # transactions to us: it would begin one too late to lock what has been read.
        connection = sqlite3.connect(
            f"{self._path.as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            timeout=LOCK_WAIT_S,
            check_same_thread=False,
            factory=_Connection,
        )
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            # The first read opens the log.
            connection.execute("PRAGMA schema_version").fetchall()
            connection.inodes = self._inodes()
        except BaseException:
            connection.close()
            raise
        return connection

    def _inodes(self) -> _Inodes:
        return _Inodes(_inode_of(self._path), _inode_of(self._log_path))

    def _keep_in_place(self) -> None:
        ours, found = self._anchor.inodes, self._inodes()
        if found == ours:
            return
        if found.database not in (None, ours.database):
            self._rescue(is_log_ours=found.log == ours.log)
        try:
            with storage_errors():
                self._copy_to(self._path)
        except StorageError as error:
            raise StorageError(f"its file has been removed, and can't be put back: {error}") from None
        stale, self._anchor = self._anchor, self._open()
        stale.close()
        self.engine.dispose()
        gone = self._log_path if found.database else self._path
        _log.warning("%s was removed while in use. The database has been put back, with all its games.", gone)

    def _rescue(self, *, is_log_ours: bool) -> None:
        """Someone has put another file in its place. That one is left alone, and ours is kept beside it."""
        if is_log_ours:
            # Or SQLite would play our log into the other file, and ruin it.
            self._remove_companions()
        if self._rescued is None:
            names = (Path(f"{self._path}.rescued-{number}") for number in itertools.count(1))
            name = next(name for name in names if not name.exists())
            self._copy_to(name)
            self._rescued = name
        raise StorageError(
            f"another file has taken the place of {self._path.name}, whose games are now in "
            f"{self._rescued.name}; move the other file away, or restart to use it"
        )

    def _copy_to(self, target: Path) -> None:
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".spit-") as folder:
            copy = Path(folder, "copy")
            copy.touch(0o600)
            with closing(sqlite3.connect(copy)) as connection:
                self._anchor.backup(connection)
            if target == self._path:
                self._remove_companions()
            copy.replace(target)

    def _remove_companions(self) -> None:
        self._log_path.unlink(missing_ok=True)
        self._index_path.unlink(missing_ok=True)


def companions_of(file: Path) -> tuple[Path, Path]:
    """The write-ahead log, and its index."""
    return Path(f"{file}-wal"), Path(f"{file}-shm")


def check_writable(file: Path) -> None:
    """SQLite would open a read-only file, and make a read-only log for it that outlasts a `chmod`."""
    real = file.resolve()
    paths = (real.parent, real, *companions_of(real), _lock_of(real))
    if read_only := [str(path) for path in paths if path.exists() and not _is_writable(path)]:
        raise StorageError(f"this user may not write to {' or '.join(read_only)}; see chmod and chown")


def _lock_of(file: Path) -> Path:
    return Path(f"{file}-lock")


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _inode_of(path: Path) -> int | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return path.stat().st_ino
    return None

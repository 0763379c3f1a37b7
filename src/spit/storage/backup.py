"""Copies an SQLite database, whether or not a server is using it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL

from spit.storage.database import StorageError, file_of, storage_errors
from spit.storage.opening import explained, looking_at


def back_up(url: URL, target: Path) -> None:
    """`target` appears whole or not at all, and nothing is ever overwritten."""
    source = file_of(url)
    if source is None:
        raise StorageError("this command copies an SQLite database; back PostgreSQL up with pg_dump")
    with explained(url):
        has_source = source.exists()
    if not has_source:
        raise StorageError(f"there is no database at {source}; name the server's folder with --data-dir")
    with _writing(target):
        is_taken = target.exists()
    if is_taken:
        raise StorageError(f"{target} already exists; choose a new name")
    with explained(url), looking_at(source, whole=True):
        pass
    with _writing(target), tempfile.TemporaryDirectory(dir=target.parent, prefix=".spit-") as folder:
        copy = Path(folder, "copy")
        copy.touch(0o600)
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
        copy.rename(target)


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        with storage_errors():
            yield
    except StorageError as error:
        raise StorageError(f"cannot write {target}: {error}") from None

"""Copies an SQLite database, whether or not a server is using it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from spit.storage.database import StorageError, file_of, storage_errors
from spit.storage.opening import explained, looking_at


def back_up(url: URL, target: Path) -> None:
    """`target` appears whole or not at all, and nothing is ever overwritten."""
    source = file_of(url)
    if source is None:
        raise StorageError("this command copies an SQLite database; back PostgreSQL up with pg_dump")
    if not source.exists():
        raise StorageError(f"there is no database at {source}; name the server's folder with --data-dir")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name")
    with explained(url), looking_at(source, whole=True):
        pass
    try:
        with storage_errors(), tempfile.TemporaryDirectory(dir=target.parent, prefix=".spit-") as folder:
            copy = Path(folder, "copy")
            copy.touch(0o600)
            with closing(sqlite3.connect(source)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy)])
            copy.rename(target)
    except StorageError as error:
        raise StorageError(f"cannot write {target}: {error}") from None

"""Folds SQLite's write-ahead log into its file."""

from sqlalchemy import Connection


def checkpoint(connection: Connection) -> bool:
    """Empty the log, so that the file alone holds everything. Returns False if a reader is in the way.

    The connection must come from `Database.changing`.
    """
    return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy

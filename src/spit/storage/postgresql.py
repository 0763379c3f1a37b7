"""Connections to PostgreSQL: to one server, to whichever of several is the primary, or through a pooler."""

from sqlalchemy import URL, Connection, Engine, create_engine, make_url

from spit.storage.errors import StorageError

DRIVER = "postgresql+psycopg"
_DEFAULTS = {
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    # Pass over a standby, which would take the connection and then refuse every write.
    "target_session_attrs": "read-write",
}
# These are set for each transaction, since a pooler refuses startup options and shares its sessions out.
# The first keeps a server that freezes in a transaction from holding on to its tables. The second is a
# little longer, so that a takeover outlasts that, and turns any other lock into an error that is logged.
_TIMEOUTS = "SET LOCAL idle_in_transaction_session_timeout = 3000; SET LOCAL lock_timeout = 4000"
# SQL_ASCII keeps whatever bytes it is given.
_ENCODINGS = ("UTF8", "SQL_ASCII")
_MALFORMED = (
    "it must be postgresql://USER:PASSWORD@HOST:PORT/NAME, with a number for the port, "
    "only libpq's options, and any other @, = or space percent-encoded"
)


def parse_url(text: str) -> URL:
    """Or a `ValueError` that quotes nothing, since any part of a mistyped URL may be the password."""
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise ValueError("PostgreSQL needs a driver: pip install 'psycopg[binary]'") from None
    # SQLAlchemy reads the login, since libpq takes no / or % in a password. Only libpq reads a list of hosts.
    login, _, place = text.partition("://")[2].rpartition("@")
    try:
        url = make_url(f"{DRIVER}://{login}@")
        options = {name: str(value) for name, value in conninfo_to_dict(f"postgresql://{place}").items()}
    except (ProgrammingError, ValueError):
        raise ValueError(_MALFORMED) from None
    is_split_amiss = url.host or url.database or "password=" in login
    if is_split_amiss or options.get("port", "").strip(",0123456789"):
        raise ValueError(_MALFORMED)
    return url.update_query_dict(options)


def name_of(url: URL) -> str:
    return f"postgresql://{url.query.get('host', '')}/{url.query.get('dbname', '')}"


def engine_for(url: URL) -> Engine:
    return create_engine(
        url.set(query={}),
        # A prepared statement belongs to a session, and a pooler may give the next transaction another.
        connect_args={**_DEFAULTS, **url.query, "client_encoding": "utf8", "prepare_threshold": None},
        pool_pre_ping=True,
        hide_parameters=True,
    )


def limit_waits(connection: Connection) -> None:
    connection.exec_driver_sql(_TIMEOUTS)


def check_encoding(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding not in _ENCODINGS:
        raise StorageError(
            f"its encoding is {encoding}, which can't hold every name; make one with "
            "`createdb --encoding=UTF8 --template=template0`, and move any games to it with pg_dump"
        )

"""The secret behind the players' cookie. In the database, it lasts restarts and all nodes share it."""

from sqlalchemy import select

from spit.storage.database import Database
from spit.storage.errors import Damaged
from spit.storage.opening import explained
from spit.storage.schema import cookie_secret


def read_cookie_secret(database: Database) -> bytes:
    with explained(database.url), database.reading() as connection:
        secret: str | None = connection.scalar(select(cookie_secret))
        if not secret:
            raise Damaged("it has no secret for the cookie")
        return secret.encode()

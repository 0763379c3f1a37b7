"""What lists show of each game, tables' claims to be kept, and a secret for the cookies."""

import secrets
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from spit.coach.outline import outline
from spit.records.record import Record
from spit.storage.listings import USUAL, write_listing

revision = "5"
down_revision = "4"

_GAMES_AT_ONCE = 200
_games = sa.table("games", *map(sa.column, ("id", "record")))
_dailies = sa.table("dailies", sa.column("game_id"))


class _Heading(Record):
    """A record whose moves are passed over, which is most of the time that reading one takes."""

    entries: msgspec.Raw  # type: ignore[assignment]


def upgrade() -> None:
    cookie_secret = op.create_table("cookie_secret", sa.Column("secret", sa.Text, primary_key=True))
    op.execute(cookie_secret.insert().values(secret=secrets.token_hex(32)))
    op.create_table(
        "keepings",
        sa.Column("origin", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("until_ms", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    listings = op.create_table(
        "listings",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("listing", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        # Reading a page of long records may take longer than a transaction may otherwise be idle.
        op.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    tries = set(connection.scalars(sa.select(_dailies)))
    page, last_id = sa.select(_games).order_by(_games.c.id).limit(_GAMES_AT_ONCE), ""
    while games := connection.execute(page.where(_games.c.id > last_id)).all():
        last_id = games[-1][0]
        if rows := list(_unusual(games, tries)):
            connection.execute(sa.insert(listings), rows)


def _unusual(games: Sequence[Sequence[Any]], tries: set[str]) -> Iterator[dict[str, str]]:
    for game_id, packed in games:
        # One damaged record must not keep the whole database from opening.
        with suppress(Exception):
            is_a_try = game_id in tries
            record = msgspec.json.decode(zlib.decompress(packed), type=Record if is_a_try else _Heading)
            if (listing := write_listing(record, outline(record) if is_a_try else None)) != USUAL:
                yield {"game_id": game_id, "listing": listing}

"""The database as this version expects it. A change here needs a migration, and a new `VERSION`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

VERSION = 5
VERSION_TABLE = "spit_version"


metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    # The epoch rises each time that a server takes the table over. A write must name the current one.
    Column("epoch", Integer, nullable=False),
    Column("code", Text, index=True),
    Column("state", Text, nullable=False),
    Column("last_game", Text),
    Column("held_ms", BigInteger, nullable=False, index=True),
    # Both are set while the table is kept. The second is a few digits of a hash of the owner's address.
    Column("name", Text),
    Column("kept_from", Text, index=True),
)

members = Table(
    "members",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("player", Text, primary_key=True, index=True),
    # The row of a deleted player, or of a key that is shut out, stays until the table's host has seen it.
    Column("deleted", Boolean, nullable=False),
    # For a stand-in: the player who it plays as here, and when it was let in.
    Column("stands_for", Text, index=True),
    Column("since_ms", BigInteger),
    sqlite_with_rowid=False,
)

# A table's claim to a place among an address's kept tables. It counts until its state has long said so too.
keepings = Table(
    "keepings",
    metadata,
    Column("origin", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("until_ms", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The log of each table's current game, in the pieces in which it was written.
moves = Table(
    "moves",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("piece", Text, nullable=False),
    sqlite_with_rowid=False,
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("ended_ms", BigInteger, nullable=False),
    Column("ending", Text, nullable=False),
    Column("duration_ms", BigInteger, nullable=False),
    # The game whose cards this one was dealt, or the date of a day's deal that its player had tried before.
    Column("challenge", Text),
    # Set where the game can be a challenge.
    Column("bot_seed", BigInteger),
    # Deflated JSON. The names are in `seats` alone, so that forgetting one rewrites no record.
    Column("record", LargeBinary, nullable=False),
    # Which computer `bot_seed` belongs to. It is null in the games that version 1 stored.
    Column("bot_version", Integer),
)
_is_attempt = games.c.challenge.is_not(None)
Index("attempts", games.c.challenge, games.c.ended_ms, sqlite_where=_is_attempt, postgresql_where=_is_attempt)

# It is no column of `games`, since SQLite would reach that only by way of every page of the record.
listings = Table(
    "listings",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("listing", Text, nullable=False),
    sqlite_with_rowid=False,
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text),
    Column("ended_ms", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("level", Float),
    Column("bot", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("cards_left", Integer, nullable=False),
    Column("rating", Float),
    # Speed's score at the end. It is null in most games that version 1 stored.
    Column("points", Integer),
    # Whether the player who sat here has deleted their data. A guest's seat has no player either.
    Column("vacated", Boolean),
    # A hash of the first shuffle, the record's start, and JSON that says what the game counts for. A game
    # from before version 4 gets them when its player first opens a file.
    Column("deal", Text),
    Column("started_ms", BigInteger),
    Column("merit", Text),
    # The row of `rivals` that it counts in, where the other seat doesn't tell.
    Column("rival", Text),
    sqlite_with_rowid=False,
)
_is_kept, _is_rated = seats.c.player.is_not(None), seats.c.rating.is_not(None)
Index("history", *seats.c["player", "ended_ms", "game_id"], sqlite_where=_is_kept, postgresql_where=_is_kept)
Index("deals", *seats.c["player", "deal"], sqlite_where=_is_kept, postgresql_where=_is_kept)
Index("ratings", *seats.c["player", "game", "ended_ms"], sqlite_where=_is_rated, postgresql_where=_is_rated)

players = Table(
    "players",
    metadata,
    # A hash of the player's key.
    Column("id", Text, primary_key=True),
    # JSON, which the archive reads and writes.
    Column("summary", Text, nullable=False),
)

# Its one row is what seals the browsers' cookies.
cookie_secret = Table("cookie_secret", metadata, Column("secret", Text, primary_key=True))

keys = Table(
    "keys",
    metadata,
    # A hash of a key that was granted to one of a player's other devices.
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False, index=True),
    Column("since_ms", BigInteger),
)

# Each player's first try at each day's deal.
dailies = Table(
    "dailies",
    metadata,
    Column("player", Text, primary_key=True),
    # As in 2026-12-25, on the player's own calendar.
    Column("day", Text, primary_key=True),
    # The game is stored under this id if the try is played to an end.
    Column("game_id", Text, nullable=False),
    Column("table_id", Text, nullable=False),
    sqlite_with_rowid=False,
)

rivals = Table(
    "rivals",
    metadata,
    Column("player", Text, primary_key=True),
    # A player's id, "computer", "guest:" and a name, "deleted:" and a random id, or "elsewhere:" and
    # fingerprints.
    Column("rival", Text, primary_key=True),
    # The rival's name when the two last played.
    Column("name", Text, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    sqlite_with_rowid=False,
)

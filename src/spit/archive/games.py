"""Finished games and challenges, by their ids."""

from typing import NamedTuple

from spit import protocol
from spit.archive.results import points_shown
from spit.protocol import Problem, moment
from spit.records.record import Record, write_record
from spit.storage import Connection
from spit.storage.games import StoredGame, attempts_at, read_challenge, read_game

ATTEMPTS_SHOWN = 50
_NO_SUCH_CHALLENGE = "there is no such challenge"


class RecordFile(NamedTuple):
    name: str
    content: bytes


class ReplaySource(NamedTuple):
    """The arguments of `spit.archive.replay.replay` for a stored game."""

    record: bytes
    game_id: str
    challenge: str | None


def find_game(connection: Connection, game_id: str) -> StoredGame:
    if game := _read(connection, game_id):
        return game
    raise Problem("no_such_game", "there is no such game; its players may have deleted it")


def find_challenge(connection: Connection, challenge_id: str) -> StoredGame:
    """The game whose deal and computer a challenge repeats."""
    game = _read(connection, challenge_id)
    if game is None or game.bot_seed is None:
        raise Problem("no_such_challenge", _NO_SUCH_CHALLENGE)
    return game


def challenge(connection: Connection, challenge_id: str) -> protocol.Challenge:
    if (original := read_challenge(connection, challenge_id)) is None:
        raise Problem("no_such_challenge", _NO_SUCH_CHALLENGE)
    rules = original.listing.rules(original.game)
    attempts = [
        protocol.ChallengeAttempt(
            game=row.id,
            name=row.name,
            at=moment(row.ended_ms),
            won=row.won,
            duration_ms=row.duration_ms,
            cards_left=[row.cards_left, row.others_cards_left],
            by=row.ending,
            points=points_shown(rules, row.points, row.others_points),
        )
        for row in attempts_at(connection, challenge_id, ATTEMPTS_SHOWN)
    ]
    return protocol.Challenge(challenge_id, rules, original.level or 0, attempts, original.listing.auto)


def replay_source(connection: Connection, game_id: str) -> ReplaySource:
    game = find_game(connection, game_id)
    return ReplaySource(write_record(game.record), game.id, game.challenge)


def record_file(connection: Connection, game_id: str) -> RecordFile:
    game = find_game(connection, game_id)
    return RecordFile(file_name_of(game.id, game.record), write_record(game.record))


def file_name_of(game_id: str, record: Record) -> str:
    return f"{record.rules['game']}-{record.started:%Y-%m-%d-%H%M}-{game_id}.json"


def _read(connection: Connection, game_id: str) -> StoredGame | None:
    # Text that can't be an id is not looked up, since PostgreSQL refuses a NUL character with an error.
    return read_game(connection, game_id) if game_id.isascii() and game_id.isalnum() else None

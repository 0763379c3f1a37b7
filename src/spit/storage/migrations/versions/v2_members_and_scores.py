"""Members and kept tables, further keys, today's deal, games' points and computers, bests and ticks."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from spit.records.figures import Figures
from spit.records.record import Record, RecordError, has_default_rules, has_handicap
from spit.records.replay import figures_of, last_position
from spit.storage.errors import StorageError
from spit.storage.games import unpack_record

revision = "2"
down_revision = "1"

_GAMES_AT_ONCE = 500
_tables = sa.table("tables", *map(sa.column, ("id", "code", "last_game", "state")))
_games = sa.table("games", *map(sa.column, ("id", "challenge", "record")))
_seats = sa.table(
    "seats", *map(sa.column, ("game_id", "seat", "player", "game", "ended_ms", "won", "points"))
)
_players = sa.table("players", *map(sa.column, ("id", "summary")))


def upgrade() -> None:
    _add_members()
    _add_dailies()
    op.add_column("games", sa.Column("bot_version", sa.Integer))
    op.add_column("seats", sa.Column("points", sa.Integer))
    op.add_column("seats", sa.Column("vacated", sa.Boolean))
    connection, automatic = op.get_bind(), set()
    even_wins: dict[str, int] = {}
    for game_id, record in _all_records(connection):
        if (level := record.players[1 - record.result.winner].level) and not has_handicap(record):
            even_wins[game_id] = int(level)
        if record.auto:
            automatic.add(game_id)
        if record.rules["game"] == "speed" and record.rules["target"]:
            _fill_in_points(connection, game_id, record)
    if automatic:
        for player_id, summary in connection.execute(sa.select(_players)).all():
            _mend_bests(connection, player_id, json.loads(summary), automatic)
    _tick_ladders(connection, even_wins)


def _add_members() -> None:
    """`spit.table.upgrading` converts a table's state when it is next opened, and reads nothing else."""
    connection = op.get_bind()
    for table_id, code, last_game, state in connection.execute(sa.select(_tables)).all():
        with suppress(ValueError):
            whole = json.dumps(json.loads(state) | {"code": code, "last_game": last_game}, ensure_ascii=False)
            connection.execute(sa.update(_tables).where(_tables.c.id == table_id).values(state=whole))
    op.create_table(
        "members",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True, index=True),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO members SELECT id, player_0, false FROM tables WHERE player_0 IS NOT NULL "
        "UNION SELECT id, player_1, false FROM tables WHERE player_1 IS NOT NULL"
    )
    for column in ("player_0", "player_1"):
        op.drop_index(f"ix_tables_{column}", "tables")
        op.drop_column("tables", column)
    op.add_column("tables", sa.Column("name", sa.Text))
    op.add_column("tables", sa.Column("kept_from", sa.Text))
    op.create_index("ix_tables_kept_from", "tables", ["kept_from"])
    op.create_table(
        "keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("is_full", sa.Boolean, nullable=False),
    )


def _add_dailies() -> None:
    op.create_table(
        "dailies",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("table_id", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )


def _all_records(connection: sa.Connection) -> Iterator[tuple[str, Record]]:
    page = sa.select(_games.c.id, _games.c.record).order_by(_games.c.id).limit(_GAMES_AT_ONCE)
    last_id = ""
    while rows := connection.execute(page.where(_games.c.id > last_id)).all():
        last_id = rows[-1].id
        for game_id, packed in rows:
            # One damaged record must not keep the whole database from opening.
            with suppress(StorageError):
                yield game_id, unpack_record(packed)


def _fill_in_points(connection: sa.Connection, game_id: str, record: Record) -> None:
    with suppress(RecordError):
        for seat, points in enumerate(last_position(record)["score"]):
            this_seat = (_seats.c.game_id == game_id, _seats.c.seat == seat)
            connection.execute(sa.update(_seats).where(*this_seat).values(points=points))


def _tick_ladders(connection: sa.Connection, even_wins: dict[str, int]) -> None:
    """`even_wins` has the computer's level in each game that it lost with no handicap."""
    wins = (
        sa.select(_seats.c.player, _seats.c.game, _games.c.id)
        .join_from(_seats, _games, _games.c.id == _seats.c.game_id)
        .where(_seats.c.player.is_not(None), _seats.c.won, _games.c.challenge.is_(None))
    )
    beaten: dict[str, dict[str, set[int]]] = {}
    for player_id, game, game_id in connection.execute(wins):
        if game_id in even_wins:
            beaten.setdefault(player_id, {}).setdefault(game, set()).add(even_wins[game_id])
    for player_id, text in connection.execute(sa.select(_players)).all():
        if player_id in beaten:
            summary = json.loads(text)
            for game, levels in beaten[player_id].items():
                summary.setdefault(game, {})["beaten"] = sorted(levels)
            this_player = _players.c.id == player_id
            connection.execute(sa.update(_players).where(this_player).values(summary=json.dumps(summary)))


def _mend_bests(connection: sa.Connection, player_id: str, summary: Any, automatic: set[str]) -> None:
    """Version 1 let games with automatic drawing set bests. Where one did, find the true bests again."""
    for game in ("spit", "speed"):
        if any(game_id in automatic for _, game_id in summary.get(game, {}).get("bests", {}).values()):
            summary[game]["bests"] = _true_bests(connection, player_id, game)
            this_player = _players.c.id == player_id
            connection.execute(sa.update(_players).where(this_player).values(summary=json.dumps(summary)))


def _true_bests(connection: sa.Connection, player_id: str, game: str) -> dict[str, tuple[float, str]]:
    played = (
        sa.select(_games.c.id, _games.c.record, _seats.c.seat)
        .join_from(_seats, _games, _games.c.id == _seats.c.game_id)
        .where(_seats.c.player == player_id, _seats.c.game == game, _games.c.challenge.is_(None))
        .order_by(_seats.c.ended_ms)
    )
    feats: dict[str, list[tuple[float, str]]] = {}
    for game_id, packed, seat in connection.execute(played):
        with suppress(StorageError, RecordError):
            record = unpack_record(packed)
            if record.result.by == "cards" and has_default_rules(record) and not has_handicap(record):
                for name, value in _feats(record, figures_of(record), seat).items():
                    feats.setdefault(name, []).extend([(value, game_id)] if value else [])
    return {
        name: (min if name.endswith("_ms") else max)(found, key=lambda feat: feat[0])
        for name, found in feats.items()
        if found
    }


def _feats(record: Record, figures: Figures, seat: int) -> dict[str, float | None]:
    """The bests that version 1 knew. A migration keeps its own list, since the archive's may change."""
    own, won = figures.players[seat], record.result.winner == seat
    return {
        "longest_run": own.longest_run.plays if own.longest_run else None,
        "reaction_ms": own.reaction_ms if own.plays >= 8 else None,
        "plays_per_minute": own.plays_per_minute if own.plays >= 8 else None,
        "fastest_win_ms": figures.duration_ms if won else None,
        "level_beaten": record.players[1 - seat].level if won else None,
    }

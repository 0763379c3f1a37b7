"""A player's file, saved and opened as the page does it, and the figures that it must carry."""

import io
import json
import zipfile

import msgspec

from spit.archive import recount
from spit.archive.bringing import bring_in, day_of, take_owner
from spit.archive.daily import daily
from spit.archive.export import Export
from spit.archive.games import challenge, find_game
from spit.archive.players import history, profile
from spit.archive.replay import figures_if_sound, noted_game
from spit.coach.outline import outline
from spit.protocol import moment
from spit.protocol.parsing import parse_opened_file
from spit.records.record import write_record
from tests.support.clock import NOON_MS
from tests.support.games import DAY_MS

NOW_MS = NOON_MS + 400 * DAY_MS


def saved(connection, player_id):
    export, parts = Export(connection, player_id), []
    while not export.is_complete:
        parts.append(export.next_part(connection))
    return b"".join(parts)


def records_in(file):
    """Oldest first."""
    with zipfile.ZipFile(io.BytesIO(file)) as members:
        return sorted(
            (json.loads(members.read(name)) for name in members.namelist()), key=lambda one: one["started"]
        )


def bring(connection, player_id, data):
    record, figures, note = noted_game(data, {})
    race = outline(record) if day_of(record, note, NOW_MS) else None
    return bring_in(connection, player_id, record, figures, note, race, NOW_MS)


def open_records(connection, player_id, records):
    """Returns how many were added."""
    while rows := recount.without_merit(connection, player_id, False):
        recount.add_merits(
            connection, player_id, [(row, figures_if_sound(write_record(row.record))) for row in rows]
        )
    brought = [bring(connection, player_id, json.dumps(one).encode()) for one in records]
    recount.take_recount(connection, player_id, recount.count_again(connection, player_id))
    for owner in (one["owner"] for one in records if "owner" in one):
        levels = {game.id: one["note"].get("level") for game, one in zip(brought, records, strict=True)}
        take_owner(
            connection,
            player_id,
            parse_opened_file(json.dumps({"owner": owner, "levels": levels}).encode()),
            NOW_MS,
        )
    return sum(game.added for game in brought)


def carry(connection, source, target):
    return open_records(connection, target, records_in(saved(connection, source)))


def figures(connection, player_id, days=range(4)):
    """All that a player is shown of themselves, with each game's id replaced by its place in the history."""
    games, cursor = [], None
    while not games or cursor:
        page = history(connection, player_id, cursor)
        games, cursor = games + page.games, page.next
    challenges = [find_game(connection, game.id).challenge for game in games]
    shown = msgspec.json.encode(
        {
            "profile": profile(connection, player_id),
            "games": games,
            "challenges": [one and challenge(connection, one) for one in challenges],
            "days": [daily(connection, player_id, moment(NOON_MS + day * DAY_MS).date()) for day in days],
        }
    ).decode()
    for place, game in enumerate(games):
        shown = shown.replace(game.id, f"game {place}")
    answer = json.loads(shown)
    for name in ("name", "face", "devices"):
        del answer["profile"][name]
    return answer

"""A player's own data: their figures, their history and their name."""

import re

import msgspec

from spit import protocol
from spit.archive.devices import devices_of
from spit.archive.results import points_shown
from spit.archive.rivals import new_placeholder, rivals_of
from spit.archive.summary import RATINGS_SHOWN, Summary, lock_summaries, read_summaries, write_summaries
from spit.archive.tables import WithoutKey, forget_at
from spit.protocol import Problem, moment
from spit.storage import Connection, erasing, members, players

GAMES_A_PAGE = 20
_CURSOR = re.compile(r"([0-9]{1,15})-([0-9a-f]{1,64})")


def profile(connection: Connection, player_id: str, key_id: str = "") -> protocol.Profile:
    """`key_id` is that of the key that asks."""
    stored = read_summaries(connection, [player_id]).get(player_id)
    summary = stored or Summary()
    return protocol.Profile(
        name=summary.name,
        spit=_standing(connection, player_id, summary, "spit"),
        speed=_standing(connection, player_id, summary, "speed"),
        rivals=rivals_of(connection, player_id),
        weeks=[
            protocol.Week(monday, round(sum_ms / games), games)
            for monday, (sum_ms, games) in summary.weeks.items()
        ],
        known=stored is not None,
        limited=members.is_stand_in(connection, player_id),
        devices=devices_of(connection, player_id, key_id),
        face=summary.face,
    )


def history(connection: Connection, player_id: str, before: str | None = None) -> protocol.History:
    """A page of games, newest first. `before` is the `next` of the page before."""
    rows = players.history_of(connection, player_id, _parse_cursor(before), GAMES_A_PAGE + 1)
    last = rows[GAMES_A_PAGE - 1] if len(rows) > GAMES_A_PAGE else None
    games = [_past_game(row) for row in rows[:GAMES_A_PAGE]]
    return protocol.History(games, f"{last.ended_ms}-{last.game_id}" if last else None)


def rename(connection: Connection, player_id: str, name: str | None, face: str | None = None) -> None:
    """Nothing is stored about a player whom the archive doesn't know."""
    summaries = lock_summaries(connection, [player_id])
    for summary in summaries.values():
        summary.face = face or summary.face
        if name is not None:
            summary.name, summary.is_named = name, True
    write_summaries(connection, summaries)


def register(connection: Connection, player_id: str, name: str | None, face: str | None = None) -> None:
    """Make a player known before their first game, so that another device can tell that the key is whole."""
    if members.is_stand_in(connection, player_id):
        raise Problem("forbidden", "a device that a table's owner let in can't pass its player on")
    players.add_players(connection, [player_id])
    rename(connection, player_id, name, face)


def delete_player(connection: Connection, player_id: str, without: WithoutKey) -> None:
    """Their tables stay, or deleting oneself would be a way out of a lost game."""
    # Tables come first, because a server's batch takes its locks in that order too.
    states = members.mark_deleted(connection, player_id, player_id)
    forget_at(connection, states, player_id, without)
    if erasing.erase_player(connection, player_id, new_placeholder()) or states:
        erasing.ask_for_purge(connection)


def _standing(connection: Connection, player_id: str, summary: Summary, game: str) -> protocol.Standing:
    totals = summary.of_game(game)
    ratings = [
        protocol.Rating(row.game_id, moment(row.ended_ms), row.rating)
        for row in players.ratings_of(connection, player_id, game, RATINGS_SHOWN)
    ]
    bests = dict.fromkeys(protocol.Bests.__struct_fields__) | {
        name: {"value": value, "game": game_id} for name, (value, game_id) in totals.bests.items()
    }
    level, junior_level = (one["level"] if one else None for one in (totals.estimate, totals.junior_estimate))
    return protocol.Standing(
        totals.games,
        totals.wins,
        level,
        ratings,
        msgspec.convert(bests, protocol.Bests),
        totals.beaten,
        junior_level,
    )


def _parse_cursor(text: str | None) -> players.Cursor | None:
    if text is None:
        return None
    if parts := _CURSOR.fullmatch(text):
        return int(parts[1]), parts[2]
    raise Problem("bad_request", "before must be the `next` of an earlier page")


def _past_game(row: players.HistoryRow) -> protocol.PastGame:
    listing, rules = row.listing, row.listing.rules(row.game)
    return protocol.PastGame(
        id=row.game_id,
        at=moment(row.ended_ms),
        game=row.game,
        opponent=protocol.Contender(
            row.others_name, row.others_level, row.others_bot, 1 - row.seat in listing.helped
        ),
        won=row.won,
        by=row.ending,
        duration_ms=row.duration_ms,
        known_deal=row.challenge is not None,
        cards_left=[row.cards_left, row.others_cards_left],
        points=points_shown(rules, row.points, row.others_points),
        rules=rules,
        auto=listing.auto,
        handicap=listing.handicap,
        help=row.seat in listing.helped,
    )

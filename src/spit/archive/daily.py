"""Today's deal: which try counts, the streak, and how the day went for a player and their company."""

import dataclasses
import math
from datetime import date

from spit import protocol
from spit.archive.summary import read_summaries
from spit.coach.outline import Outline
from spit.match.rating import level_to_meet
from spit.records.finished import FinishedGame
from spit.storage import Connection, dailies

OTHERS_SHOWN = 50


def daily(connection: Connection, player_id: str, day: date) -> protocol.Daily:
    """`day` is the date on the player's own calendar."""
    summary = read_summaries(connection, [player_id]).get(player_id)
    estimate = summary.speed.estimate if summary else None
    first, own = dailies.first_try(connection, player_id, day), dailies.own_result(connection, player_id, day)
    others = dailies.results_at_kept_tables(connection, player_id, day, OTHERS_SHOWN)
    return protocol.Daily(
        day=day,
        level=level_to_meet(estimate),
        streak=_streak(connection, player_id, day),
        tried=first is not None,
        table=first.table_id if first and not own else None,
        game=first.game_id if first and own else None,
        result=_result(own) if own else None,
        others=sorted(map(_result, others), key=lambda one: one.pace_ms or math.inf),
    )


def as_counted(connection: Connection, game: FinishedGame) -> FinishedGame:
    """Any try at a day's deal but the player's first is a game on known cards."""
    if game.day is None:
        return game
    player_id = game.players[0]
    first = dailies.first_try(connection, player_id, game.day) if player_id else None
    if first and first.game_id == game.id:
        return game
    return dataclasses.replace(game, challenge=game.day.isoformat(), is_rated=False)


def _streak(connection: Connection, player_id: str, day: date) -> int:
    """A day that has no try yet breaks nothing, since it is not over."""
    streak, later = 0, day
    for tried in dailies.days_tried(connection, player_id, day):
        if (later - tried).days > 1:
            break
        streak, later = streak + 1, tried
    return streak


def _result(row: dailies.ResultRow) -> protocol.DailyResult:
    cards_left = [row.cards_left, row.others_cards_left]
    race = row.outline or Outline(None, [], 0)
    return protocol.DailyResult(row.name, row.level, row.won, row.ending, row.duration_ms, cards_left, *race)

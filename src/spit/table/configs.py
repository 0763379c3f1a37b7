"""What a table is for."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct

from spit.bots.reflexes import LOWEST_LEVEL
from spit.match.lessons import LESSON_NAMES
from spit.match.opponent import FIRST_BOT_VERSION
from spit.protocol import NewTable, Problem
from spit.records.log import deals_among
from spit.records.record import Record
from spit.rules.options import Rules
from spit.table.daily import is_today_somewhere


class Challenge(Struct):
    """A finished game's deals and its computer's luck, to be met again."""

    id: str
    deals: list[str]
    bot_seed: int
    bot_version: int = FIRST_BOT_VERSION


class TableConfig(Struct, omit_defaults=True):
    """What a table is for, and how its next game is played."""

    opponent: Literal["computer", "friend", "here", "stranger"]
    rules: dict[str, Any]
    """At a table, every option but `head_start`, which is a member's."""
    level: float | None = None
    """None for Match me."""
    auto: bool = False
    lesson: str | None = None
    challenge: Challenge | None = None
    daily: date | None = None
    """The day whose deal is played here."""
    first_to: Literal[2, 3, 5] | None = None
    """The series with which the table begins."""


def config_for(body: NewTable, wall_ms: int) -> TableConfig:
    if body.daily:
        if not is_today_somewhere(body.daily, wall_ms):
            raise Problem(
                "not_today", f"it is not {body.daily} anywhere just now; is the device's date right?"
            )
        return TableConfig("computer", {"game": "speed"}, auto=body.auto, daily=body.daily)
    if not body.tutorial:
        return TableConfig(body.opponent, body.rules, body.level, body.auto, first_to=body.first_to)
    game = Rules(**body.rules).game
    lesson = next(name for name in LESSON_NAMES if name.startswith(game))
    return TableConfig("computer", body.rules, LOWEST_LEVEL, lesson=lesson)


def config_to_repeat(game_id: str, record: Record, bot_seed: int, bot_version: int | None) -> TableConfig:
    """The first release stored its games with no `bot_version`."""
    deals = deals_among(map(str.split, record.shuffles), Rules(**record.rules))
    challenge = Challenge(
        game_id, [" ".join(deal) for deal in deals], bot_seed, bot_version or FIRST_BOT_VERSION
    )
    return TableConfig("computer", record.rules, record.players[1].level, record.auto, challenge=challenge)

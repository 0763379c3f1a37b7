"""What the archive's answers share when they tell of a game's result."""

from collections.abc import Mapping
from typing import Any

from spit import protocol
from spit.records.record import Player


def contender(player: Player) -> protocol.Contender:
    return protocol.Contender(player.name, player.level, player.bot, player.help)


def points_shown(rules: Mapping[str, Any], first: int | None, second: int | None) -> list[int] | None:
    """The points, for a game that was played to a target. Any other game is decided by its cards."""
    is_for_points = rules["game"] == "speed" and rules["target"] > 0
    return [first, second] if is_for_points and first is not None and second is not None else None

"""A finished game, as the database stores it, as the standings count it and as its players gain by it."""

from collections.abc import Sequence
from typing import Any

from spit import protocol
from spit.match.junior import ladder_of
from spit.match.match import Match
from spit.records import record
from spit.records.finished import FinishedGame
from spit.rules.options import OPTIONS_OF, Rules
from spit.table.configs import TableConfig
from spit.table.game.state import Deal
from spit.table.modes import mode_of
from spit.table.shared import COMPUTER, Contestant, Played
from spit.writes import Rated, new_id


def is_wanted_by_anyone(contestants: Sequence[Contestant]) -> bool:
    """A deleted player's game is stored only for an opponent who has a history."""
    return any(one.player_id for one in contestants) or not any(one.is_deleted for one in contestants)


def to_store(
    config: TableConfig, deal: Deal, match: Match, contestants: Sequence[Contestant], wall_ms: int
) -> FinishedGame:
    terms, mode = deal.terms, mode_of(config)
    players = [
        record.Player(one.name, terms.level if member == COMPUTER else None, one.is_bot, gap_ms, had_help)
        for member, one, gap_ms, had_help in zip(
            deal.players, contestants, terms.gaps_ms, deal.helped, strict=True
        )
    ]
    played = match.record(players, protocol.moment(deal.started_ms or wall_ms))
    first, second = (one.player_id for one in contestants)
    # Someone who plays against themselves keeps the game once, and learns nothing of their level.
    is_alone = first is not None and first == second
    can_be_a_challenge = (
        mode.has_computer
        and (played.rules["game"], played.result.by) == ("speed", "cards")
        and not (config.challenge or config.daily)
        and not any([*terms.gaps_ms, *deal.helped])
    )
    return FinishedGame(
        id=deal.try_id or new_id(),
        ended_ms=wall_ms,
        record=played,
        figures=match.figures(),
        players=(first, None if is_alone else second),
        estimates=tuple(one.estimates.get(ladder_of(played.rules)) for one in contestants),
        is_rated=mode.is_rated and not is_alone,
        challenge=config.challenge.id if config.challenge else None,
        bot_seed=deal.bot_seed if can_be_a_challenge else None,
        bot_version=deal.bot_version if can_be_a_challenge else None,
        day=config.daily,
    )


def to_count(deal: Deal, result: protocol.Result, match: Match, wall_ms: int) -> Played:
    engine, handicap, order = match.engine, deal.terms.handicap, (result.winner, 1 - result.winner)
    rules, pair = engine.rules, (deal.players[0] or "", deal.players[1] or "")
    game = protocol.RecentGame(
        result.game,
        protocol.moment(wall_ms),
        rules.game,
        winner=pair[order[0]],
        loser=pair[order[1]],
        by=result.by,
        handicap=any(handicap.head_start + handicap.gap_ms),
        cards_left=[engine.cards_left(seat) for seat in order],
        points=[engine.score[seat] for seat in order] if rules.game == "speed" and rules.target else None,
        house_rules=_house_rules(rules),
        auto=deal.terms.auto,
    )
    return Played(game, pair, handicap)


def gains_by_player(rated: Rated) -> dict[str, protocol.Gains]:
    gains = {}
    for seat, (player_id, before, after) in enumerate(rated.trophies):
        bests = [
            protocol.NewBest(name, after.bests[name], value)
            for name, value in before.bests.items()
            if after.bests[name] != value
        ]
        tick = next((level for level in after.beaten if level not in before.beaten), None)
        if player_id:
            gains[player_id] = protocol.Gains(seat, bests, tick, after.beaten)
    return gains


def _house_rules(rules: Rules) -> dict[str, Any]:
    standard = Rules(game=rules.game, head_start=rules.head_start)
    names = [name for name in OPTIONS_OF[rules.game] if getattr(rules, name) != getattr(standard, name)]
    return {name: getattr(rules, name) for name in names}

"""What one game counts for with one of its players. It is stored, so a recount replays no game."""

import msgspec
from msgspec import Struct

from spit.bots.reflexes import HIGHEST_LEVEL, LOWEST_LEVEL
from spit.match.junior import junior_level_met
from spit.match.rating import Evidence, Opposition, evidence_in
from spit.records.breaks import has_too_many_breaks
from spit.records.figures import Figures
from spit.records.record import Record, has_default_rules, has_handicap
from spit.rules.options import is_junior

# The median of fewer plays than this is luck.
FEWEST_PLAYS_FOR_A_PACE = 8


class Merit(Struct, frozen=True, array_like=True):
    """It is stored as a JSON array, so a new field comes last and needs a default."""

    evidence: Evidence | None = None
    reaction_ms: int | None = None
    beaten: int | None = None
    """The level that it ticks."""
    feats: dict[str, float] = {}
    """What it offers for the player's bests, by the names of `protocol.Bests`."""
    junior_met: float | None = None
    """As from `junior_level_met`."""

    @property
    def is_rated(self) -> bool:
        return bool(self.evidence or self.junior_met)


read_merit = msgspec.json.Decoder(Merit).decode


def merit_of(
    record: Record,
    figures: Figures,
    seat: int,
    other: Opposition | None,
    *,
    is_rated: bool,
    was_rated: bool = False,
) -> Merit:
    """A game that `was_rated` when it was played keeps its worth, since 1.0 did not count breaks."""
    if has_too_many_breaks(record) and not was_rated:
        # A player who has stopped to plan is quicker than they would be otherwise.
        return Merit()
    is_even = could_be_played(record) and not has_handicap(record) and record.result.by == "cards"
    level = record.players[1 - seat].level
    return Merit(
        evidence_in(record, figures, seat, other) if is_rated else None,
        # The weeks' chart would jump whenever an adult plays with a child.
        None if is_junior(record.rules) else figures.players[seat].reaction_ms,
        # Match me plays between the levels, and a win over 6.3 is at least a win over 6.
        int(level) if level and is_even and record.result.winner == seat else None,
        _feats(record, figures, seat)
        if is_even and has_default_rules(record) and not record.players[seat].help
        else {},
        junior_level_met(record, seat) if is_rated else None,
    )


def could_be_played(record: Record) -> bool:
    """The rules allow more than a table does: its computer is on the ladder, and never gives up."""
    loser = record.players[1 - record.result.winner]
    return (loser.level is None or record.result.by == "cards") and all(
        one.level is None or LOWEST_LEVEL <= one.level <= HIGHEST_LEVEL for one in record.players
    )


def _feats(record: Record, figures: Figures, seat: int) -> dict[str, float]:
    own = figures.players[seat]
    feats: dict[str, float | None] = {"longest_run": own.longest_run.plays if own.longest_run else None}
    if own.plays >= FEWEST_PLAYS_FOR_A_PACE:
        feats |= {"reaction_ms": own.reaction_ms, "plays_per_minute": own.plays_per_minute}
    if record.result.winner == seat:
        feats |= {"fastest_win_ms": figures.duration_ms, "level_beaten": record.players[1 - seat].level}
    return {name: value for name, value in feats.items() if value}

"""A player's strength on the computer's ladder: their rating, and the level at which Match me plays them.

Pace and the slap are measured well in a game or two, but miss how cleverly someone plays. Results show that
too, but are mostly luck. So the rating follows those two, plus an edge that wins and margins slowly correct.
A player reads their rating as an opponent, so a result against that opponent also sets which may come next.
"""

import math

from msgspec import Struct

from spit.bots.reflexes import HIGHEST_LEVEL, LOWEST_LEVEL, level_of
from spit.match.slap_level import Slap, slap_level_after, slaps_in
from spit.records.figures import Figures, PlayerFigures
from spit.records.finished import Estimate
from spit.records.record import Record, has_default_rules, has_handicap
from spit.rules.options import is_junior

DEFAULT_LEVEL = 1.0
"""Whom a player with no rating meets. That one game is enough to rate them, however strong they are."""
LONGEST_STEP = 1.5

_FEWEST_PLAYS = 3
_LEAST_PACE_WEIGHT = 0.25
# The constants from here to `_LOG_ODDS_A_LEVEL` were measured between simulated players.
_REACTION_SHARE = 0.83
"""A level's median reaction, as a share of its mean time for a play that starts a run."""
_SLAP_SHARE = 0.28
"""What a slap that is one level above a player's pace adds to their strength."""
_SLAP_UNSEEN_IN_MARGIN = 0.6
"""The share of that which a margin misses, since it is counted before the piles are taken."""
_CARDS_A_LEVEL = {"spit": 2.3, "speed": 1.4}
_WIDEST_GAP_SEEN = {"spit": 2.5, "speed": 3.7}
"""In levels. A margin can't grow beyond the cards that there are."""
_LOG_ODDS_A_LEVEL = {"spit": 1.7, "speed": 0.7}
_EDGE_WEIGHT = {"spit": 0.15, "speed": 0.06}
# A margin is less noisy than a win, but only wins say for sure who is the stronger.
_MARGIN_SHARE = 1 / 3
_HEAVY_LOSS_CARDS = {"spit": 4, "speed": 5}
_CARDS_FOR_EVERY_SLAP = 7
SLAPS_OF_DOUBT = 3
"""A lead in slaps is counted against this many more than there were, since winning one or two is luck."""


class Opposition(Struct, frozen=True, array_like=True):
    """How strong the other seat was taken to be."""

    level: float
    slap_bonus: float = 0


class Evidence(Struct, frozen=True, array_like=True):
    """All that one game says of a player's strength. It is stored, so that a history can be rated again."""

    pace: float
    opposition: Opposition | None
    margin: float | None
    has_slap: bool
    slaps: list[Slap]
    step: int | None = None
    """As from `step_after`."""


def opposition_of(estimate: Estimate | None) -> Opposition | None:
    return Opposition(estimate["level"], _slap_bonus(estimate)) if estimate else None


def evidence_in(record: Record, figures: Figures, seat: int, other: Opposition | None) -> Evidence | None:
    """None if the game does not move this seat's estimate. `other` is for a person who has an estimate."""
    player, level, is_even = record.players[seat], record.players[1 - seat].level, not has_handicap(record)
    pace = _pace(figures.players[seat])
    if any(one.bot for one in record.players) or player.level is not None or player.gap_ms or pace is None:
        return None
    is_plain = is_even and has_default_rules(record) and not any(one.help for one in record.players)
    if is_junior(record.rules) or (level is None and not is_plain):
        return None
    seen = level or _pace(figures.players[1 - seat])
    opposition = other if other and not level else Opposition(seen) if seen is not None else None
    margin = figures.players[seat].margin if is_even else None
    slaps, step = slaps_in(record, seat), step_after(record, figures, seat)
    return Evidence(pace, opposition, margin, record.rules["slap"], slaps, step)


def step_after(record: Record, figures: Figures, seat: int) -> int | None:
    """Rungs to climb: 1 for a win, -1 for a heavy loss, else 0. None between people or with a handicap."""
    if record.players[1 - seat].level is None or has_handicap(record):
        return None
    if record.result.winner == seat:
        return 1
    # A margin is counted before the piles are taken, so it misses a game that was lost by the slaps.
    slaps = [1 if is_won else -1 for is_won, _ in slaps_in(record, seat)]
    by_slaps = _CARDS_FOR_EVERY_SLAP * sum(slaps) / (len(slaps) + SLAPS_OF_DOUBT)
    lead = (figures.players[seat].margin or 0) + min(by_slaps, 0)
    return -1 if lead <= -_HEAVY_LOSS_CARDS[record.rules["game"]] else 0


def level_to_meet(estimate: Estimate | None) -> float:
    """Under Match me."""
    return float(estimate["level"]) if estimate else DEFAULT_LEVEL


def revised(known: Estimate | None, evidence: Evidence, game: str, won: bool) -> Estimate:
    """A player's estimate after a game."""
    estimate = _with_slaps(_with_pace(known, evidence.pace), evidence.slaps)
    if (other := evidence.opposition) and evidence.margin is not None:
        slap_lead = _slap_bonus(estimate) - other.slap_bonus
        lead = _strength(estimate) - other.level - (0 if evidence.has_slap else slap_lead)
        unseen = _SLAP_UNSEEN_IN_MARGIN * slap_lead if evidence.has_slap else 0
        estimate["edge"] = round(estimate["edge"] + _correction(game, lead, evidence.margin, unseen, won), 2)
    wanted, rung = _strength(estimate), int(level_to_meet(known))
    if evidence.step is not None and other:
        # A win leads at least to the next opponent, a loss to no harder one, and a heavy loss to an easier.
        # Wins make the games harder, so a loss rounds down, to keep them even on the whole.
        met = int(other.level)
        if evidence.step > 0 and met in (rung, rung + 1):
            # The one above is met again by whoever has just lost to them, and wants another go.
            wanted = max(wanted, met + 1)
        elif met == rung:
            wanted = min(math.floor(wanted), rung + evidence.step)
    wanted = float(min(max(wanted, LOWEST_LEVEL), HIGHEST_LEVEL))
    last = known["level"] if known else wanted
    return estimate | {"level": round(last + _within(wanted - last, LONGEST_STEP), 1)}


def _pace(player: PlayerFigures) -> float | None:
    if not player.reaction_ms or player.plays < _FEWEST_PLAYS:
        return None
    # The pace is kept near the ladder, so that one distracted game does not weigh on the next ten.
    return min(max(level_of(player.reaction_ms / _REACTION_SHARE), LOWEST_LEVEL - 1), HIGHEST_LEVEL + 2)


def _with_pace(known: Estimate | None, pace: float) -> Estimate:
    known = known or {"pace": pace, "edge": 0.0, "games": 0}
    games = known["games"] + 1
    pace = known["pace"] + (pace - known["pace"]) * max(1 / games, _LEAST_PACE_WEIGHT)
    return known | {"pace": round(pace, 2), "games": games}


def _with_slaps(known: Estimate, races: list[Slap]) -> Estimate:
    expected = known["slap" if "slap" in known else "pace"]
    level, slaps = slap_level_after(races, expected, known.get("slaps", 0))
    if not slaps:
        return known
    # Until the slap has been measured, the edge stands in for it. It must not count twice.
    return known | {"slap": level, "slaps": slaps, "edge": known["edge"] if "slap" in known else 0.0}


def _strength(estimate: Estimate) -> float:
    return float(estimate["pace"] + _slap_bonus(estimate) + estimate["edge"])


def _slap_bonus(estimate: Estimate) -> float:
    return float(_SLAP_SHARE * (estimate["slap"] - estimate["pace"])) if "slap" in estimate else 0


def _correction(game: str, lead: float, margin: float, unseen: float, won: bool) -> float:
    """In levels, for a player thought to be `lead` levels the stronger, `unseen` of them not by margins."""
    steepness = _LOG_ODDS_A_LEVEL[game]
    by_result = (won - (1 + math.tanh(steepness * lead / 2)) / 2) * 4 / steepness
    by_margin = margin / _CARDS_A_LEVEL[game] - _within(lead - unseen, _WIDEST_GAP_SEEN[game])
    return _EDGE_WEIGHT[game] * (_MARGIN_SHARE * by_margin + (1 - _MARGIN_SHARE) * by_result)


def _within(value: float, reach: float) -> float:
    return min(max(value, -reach), reach)

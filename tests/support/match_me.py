"""A simulated player who keeps playing Match me."""

from typing import NamedTuple

from msgspec.structs import replace

from spit import Rules
from spit.bots.named import Entrant
from spit.match.junior import junior_revised
from spit.match.rating import evidence_in, level_to_meet, opposition_of, revised
from spit.records.record import Player
from spit.simulate.game import Pairing, play

JUNIOR = {"ranks": 10, "wrap": False, "side_cards": 5}


class Met(NamedTuple):
    level: float
    won: bool


def rate(record, figures, before):
    """Each seat's estimate after a game, or None where the game does not move it."""
    found = [evidence_in(record, figures, seat, opposition_of(before[1 - seat])) for seat in (0, 1)]
    return [
        evidence and revised(before[seat], evidence, record.rules["game"], record.result.winner == seat)
        for seat, evidence in enumerate(found)
    ]


def estimate_after(played, before):
    """That of seat 0 after a simulated game, had a person sat there."""
    record = replace(played.record, players=(Player(), played.record.players[1]))
    return rate(record, played.figures, (before, None))[0]


def match_me(game, player, seed, games, *, junior=False):
    """`player` is a `Person` or an `Entrant`. Yields the level that it met in each game, and if it won."""
    estimate, rules = None, Rules(game=game, **(JUNIOR if junior else {}))
    for number in range(games):
        level = level_to_meet(estimate)
        pairing = Pairing(rules, (player, Entrant("", level)), seed=seed, hurries=True, auto=junior)
        played = play(pairing, 2 * number)
        won = played.record.result.winner == 0
        estimate = (
            junior_revised(estimate, level, won) if junior else estimate_after(played, estimate) or estimate
        )
        yield Met(level, won)

"""Finished games to fill a database with."""

import dataclasses
from functools import cache

from msgspec.structs import replace

from spit import Rules
from spit.archive.finishing import store_games
from spit.archive.rivals import rivals_of
from spit.bots.named import entrant
from spit.protocol import moment
from spit.protocol.parsing import parse_key
from spit.records.finished import FinishedGame
from spit.records.record import Player, Result
from spit.records.replay import figures_of
from spit.simulate.game import Pairing, play
from tests.support.clock import NOON_MS
from tests.support.visitor import key_of

DAY_MS = 86_400_000


def id_of(name):
    return parse_key(key_of(name))


@cache
def _played(rules, levels, seed):
    return play(Pairing(rules, (entrant(str(levels[0])), entrant(str(levels[1]))), seed=seed), 0)


def finished(
    number,
    names=("Ada", None),
    levels=(7, 3),
    day=0,
    seed=1,
    challenge=None,
    bot_seed=None,
    auto=False,
    **rules,
):
    """A simulated game, put down to these people. None is the computer."""
    record, figures, _ = _played(Rules(**{"game": "speed", **rules}), levels, seed)
    ended_ms = NOON_MS + day * DAY_MS + number
    players = [
        Player(name) if name else Player(level=level) for name, level in zip(names, levels, strict=True)
    ]
    record = replace(record, players=tuple(players), started=moment(ended_ms), auto=auto)
    player_ids = [id_of(name) if name else None for name in names]
    return FinishedGame(
        f"{number:024x}", ended_ms, record, figures, player_ids, challenge=challenge, bot_seed=bot_seed
    )


def renamed(game, name):
    """The game with another name in seat 0, for the same player."""
    players = (Player(name), game.record.players[1])
    return dataclasses.replace(game, record=replace(game.record, players=players))


def with_help(game):
    first, second = game.record.players
    return dataclasses.replace(game, record=replace(game.record, players=(replace(first, help=True), second)))


def resigned(game):
    """The game as if seat 0 had given up after its first few moves."""
    entries = game.record.entries[:10]
    record = replace(
        game.record,
        entries=[*entries, (entries[-1][0], 0, "resign")],
        shuffles=game.record.shuffles[:1],
        result=Result(1, "resign"),
    )
    return dataclasses.replace(game, record=record, figures=figures_of(record))


def drawn_out(record, breaks):
    """The record with so many pauses after its tenth entry."""
    at_ms, entries = record.entries[9][0], record.entries
    pauses = [(at_ms, None, "pause"), (at_ms, None, "resume")] * breaks
    return replace(record, entries=[*entries[:10], *pauses, *entries[10:]])


def tallies(connection, player_id):
    return [(rival.name, rival.wins, rival.losses) for rival in rivals_of(connection, player_id)]


def store(database, *games):
    with database.writing() as connection:
        return store_games(connection, games)

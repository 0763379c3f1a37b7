"""Simulated people's tries at a day's deal."""

import random

from msgspec.structs import replace

from spit import Rules
from spit.archive.finishing import store_games
from spit.bots.bot import computer
from spit.bots.seat import BotSeat
from spit.match.daily import bot_seed_of, deck_of
from spit.match.match import Match
from spit.protocol import moment
from spit.records.finished import FinishedGame
from spit.records.log import Log, open_game
from spit.records.record import Player
from spit.records.replay import figures_of, replay
from spit.simulate.game import VirtualClock
from spit.storage import dailies
from tests.support.clock import NOON_MS
from tests.support.games import id_of
from tests.support.people import Person
from tests.support.positions import DECK

GLANCE_MS, TAP_MS = 200, 300


def tried(day, own, level):
    """The record of a person of level `own` against the computer at `level`."""
    log, rng = Log(), random.Random(f"{day} {own} {level}")

    def arrange(cards):
        cards.sort(key=deck_of(day, sum(len(order) == len(DECK) for order in log.shuffles)).index)

    bots = [Person(own, 600).bot(rng), computer(level, random.Random(bot_seed_of(day)))]
    seats = [BotSeat(seat, bot) for seat, bot in enumerate(bots)]
    match = Match(open_game(Rules(game="speed"), log, arrange), log, rng, bots=seats, hurried=1)
    clock = VirtualClock(match, ("the person", "the computer"))
    while match.engine.winner is None:
        clock.tick()
    return match.record([Player(), Player(level=level)])


def waits_for_plays(record):
    """For each of the person's plays, by its index in the entries, the time since the entry before."""
    entries = record.entries
    plays = [index for index, (_, seat, act) in enumerate(entries) if seat == 0 and act.startswith("play")]
    return {index: entries[index][0] - entries[index - 1][0] for index in plays}


def with_breaks(record, before):
    """As if the person had paused before these entries, and then only had to tap the cards that they held."""
    entries, at_ms, last_ms, planned = [], 0, 0, set()
    steps = replay(record)
    hand = set(next(steps).engine.seats[0].faces)
    for index, ((was_ms, seat, act), step) in enumerate(zip(record.entries, steps, strict=True)):
        took_ms, last_ms = was_ms - last_ms, was_ms
        if index in before:
            glance_ms = min(took_ms, GLANCE_MS)
            entries += [(at_ms + glance_ms, None, "pause"), (at_ms + glance_ms + 60_000, None, "resume")]
            at_ms, took_ms, planned = entries[-1][0], took_ms - glance_ms, hand
        held, hand = hand, set(step.engine.seats[0].faces)
        if act.startswith("play") and seat == 0 and held - hand <= planned:
            took_ms = min(took_ms, TAP_MS)
        elif act.startswith(("play", "spit")):
            # A card that they could not foresee ends the plan.
            planned = set()
        at_ms += took_ms
        entries.append((at_ms, seat, act))
    return replace(record, entries=entries)


def store_try(database, name, day, record):
    record = replace(record, players=(Player(name), record.players[1]), started=moment(NOON_MS))
    game_id = id_of(f"{name} {day}")[:24]
    game = FinishedGame(game_id, NOON_MS, record, figures_of(record), (id_of(name), None), day=day)
    with database.writing() as connection:
        dailies.add_try(connection, id_of(name), day, dailies.FirstTry(game_id, "gone"))
        store_games(connection, [game])

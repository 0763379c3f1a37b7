"""Steps that the server's tests share."""

import itertools

from spit import Move
from spit.bots import Random
from spit.match.match import FLIP_COUNTDOWN_MS


async def call_and_flip(server, *players):
    for player in players:
        await player.move("spit")
    await server.wait(FLIP_COUNTDOWN_MS)


async def play_on(server, *players, moves=None):
    """Each player in turn makes a move if they have one, 400 ms apart: so many, or to the game's end."""
    strategy, made = Random(1), 0
    for player in itertools.cycle(players):
        if made == moves or player.table["result"]:
            return
        await server.wait(400 // len(players))
        [seat] = player.seats
        legal = [Move.parse(text) for text in player.legal[seat]]
        if legal and (move := strategy.choose(player.view, seat, legal)):
            await player.move(str(move))
            made += 1


def of_players(client, field):
    return [player and player[field] for player in client.table["players"]]

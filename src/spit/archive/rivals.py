"""Head-to-head tallies: whom a game counts against, and what each rival is called."""

from collections.abc import Iterable

from spit import protocol
from spit.archive.summary import read_summaries
from spit.records.finished import FinishedGame
from spit.storage import Connection, players
from spit.storage.players import Tally
from spit.writes import new_id

RIVALS_SHOWN = 50
_COMPUTER = "computer"


def tally_games(connection: Connection, games: Iterable[FinishedGame]) -> None:
    tallies: dict[tuple[str, str], Tally] = {}
    for game in games:
        for seat, player_id in enumerate(game.players):
            if player_id:
                pair, won = (player_id, _rival_in(game, 1 - seat)), game.record.result.winner == seat
                so_far, name = tallies.get(pair, Tally(*pair, "", 0, 0)), game.record.players[1 - seat].name
                tallies[pair] = Tally(*pair, name, so_far.wins + won, so_far.losses + (not won))
    players.add_tallies(connection, list(tallies.values()))


def rivals_of(connection: Connection, player_id: str) -> list[protocol.Rival]:
    """A rival who is a player goes by the name that they have now, whomever they last played."""
    tallies = players.tallies_of(connection, player_id, RIVALS_SHOWN)
    summaries = read_summaries(connection, [tally.rival for tally in tallies])
    return [
        protocol.Rival(summaries[rival].name if rival in summaries else name, rival == _COMPUTER, *counts)
        for _, rival, name, *counts in tallies
    ]


def new_placeholder() -> str:
    """A rival to take a deleted player's place in others' tallies. Nothing leads from it to the player."""
    return f"deleted:{new_id()}"


def _rival_in(game: FinishedGame, seat: int) -> str:
    """All the computer's levels are one rival, and so are all guests of one name."""
    player = game.record.players[seat]
    return _COMPUTER if player.level is not None else game.players[seat] or f"guest:{player.name}"

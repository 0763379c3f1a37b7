"""Stores finished games, with all that they change for their players."""

from collections.abc import Sequence

from spit.archive.daily import as_counted
from spit.archive.merit import merit_of
from spit.archive.rivals import tally_games
from spit.archive.summary import GameSummary, Summary, lock_summaries, write_summaries
from spit.coach.outline import outline
from spit.match.junior import ladder_of
from spit.match.rating import opposition_of
from spit.records.finished import Estimate, FinishedGame
from spit.storage import Connection
from spit.storage.bulk import as_json
from spit.storage.games import NewGame, Share, add_games, stored_among
from spit.storage.players import CountedRow, add_players
from spit.writes import Rated, Trophies


def store_games(connection: Connection, games: Sequence[FinishedGame]) -> dict[str, Rated]:
    """Store games in the caller's transaction, and return by their ids what each changed.

    A game that is stored already is passed over and left out of the answer, so a transaction whose commit
    went unanswered can be repeated.
    """
    stored = stored_among(connection, [game.id for game in games]) if games else set()
    games = [as_counted(connection, game) for game in games if game.id not in stored]
    if not games:
        return {}
    player_ids = {player_id for game in games for player_id in game.players if player_id}
    add_players(connection, player_ids)
    summaries = lock_summaries(connection, player_ids)
    counted = [_count(game, summaries) for game in games]
    add_games(connection, [new_game for new_game, _ in counted])
    if summaries:
        write_summaries(connection, summaries)
        tally_games(connection, games)
    return {new_game.game.id: rated for new_game, rated in counted}


def _count(game: FinishedGame, summaries: dict[str, Summary]) -> tuple[NewGame, Rated]:
    """Add a game to its players' summaries. A guest's lasts only as long as their table."""
    record, name = game.record, game.record.rules["game"]
    sitters = [summaries[player_id] if player_id else Summary() for player_id in game.players]
    ladder = ladder_of(record.rules)
    before = [
        one.estimates.get(ladder, at_table) for one, at_table in zip(sitters, game.estimates, strict=True)
    ]
    after: list[Estimate | None] = []
    shares, trophies = [], []
    for seat, summary in enumerate(sitters):
        merit = merit_of(record, game.figures, seat, opposition_of(before[1 - seat]), is_rated=game.is_rated)
        totals = summary.of_game(name)
        earlier = _trophies(totals)
        counted = CountedRow.of(game, seat)
        level = summary.add(counted, merit, before[seat])
        if not summary.is_named:
            summary.name = record.players[seat].name
        after.append(summary.estimates[ladder] if merit.is_rated and not counted.is_known_deal else None)
        trophies.append((game.players[seat], earlier, _trophies(totals)))
        shares.append(Share(level, as_json(merit)) if game.players[seat] else Share())
    race = outline(record) if game.day and game.challenge is None else None
    return NewGame(game, shares, race), Rated(before, after, trophies)


def _trophies(totals: GameSummary) -> Trophies:
    return Trophies({name: value for name, (value, _) in totals.bests.items()}, totals.beaten[:])

"""A player's running totals, which each game adds to, so that no page has to read all their games."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta

import msgspec
from msgspec import Struct, field

from spit.archive.merit import Merit
from spit.match.junior import junior_revised
from spit.match.rating import revised
from spit.protocol import moment
from spit.records.finished import Estimate
from spit.storage import Connection, players
from spit.storage.bulk import as_json
from spit.storage.players import CountedRow

WEEKS_KEPT = 104
RATINGS_SHOWN = 100

_LESS_IS_BETTER = ("fastest_win_ms", "reaction_ms")


class GameSummary(Struct):
    """A player's totals at one of the two games."""

    games: int = 0
    wins: int = 0
    estimate: Estimate | None = None
    bests: dict[str, tuple[float, str]] = {}
    """By the names of `protocol.Bests`: the value, and the id of the game that set it."""
    beaten: list[int] = []
    """The computer's levels that the player has beaten, lowest first."""
    junior_estimate: Estimate | None = None


class Summary(Struct):
    """It is stored as JSON, so a new field needs a default."""

    name: str = ""
    face: str = ""
    is_named: bool = False
    """Whether the player has given their name. Until then it is that of their last game."""
    identities: list[str] = []
    """Those of the files that they have opened. `spit.archive.rivals` says what one is."""
    needs_recount: bool = False
    """Whether a game has come in out of order."""
    spit: GameSummary = field(default_factory=GameSummary)
    speed: GameSummary = field(default_factory=GameSummary)
    weeks: dict[date, tuple[int, int]] = {}
    """By Monday: the sum of the games' reaction times, and how many they are."""

    @property
    def games(self) -> int:
        return self.spit.games + self.speed.games

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Those that the player has, by the names that `ladder_of` gives."""
        found = {"spit": self.spit.estimate, "speed": self.speed.estimate}
        found |= {"junior spit": self.spit.junior_estimate, "junior speed": self.speed.junior_estimate}
        return {ladder: one for ladder, one in found.items() if one}

    def of_game(self, game: str) -> GameSummary:
        return self.speed if game == "speed" else self.spit

    def add(self, game: CountedRow, merit: Merit, at_table: Estimate | None = None) -> float | None:
        """Count a game, and return the level after it, if it is rated and not Junior.

        `at_table` is for a first estimate.
        """
        totals = self.of_game(game.game)
        totals.games += 1
        totals.wins += game.won
        if game.is_known_deal:
            return None
        if merit.reaction_ms is not None:
            self._add_to_week(moment(game.ended_ms).date(), merit.reaction_ms)
        if merit.beaten:
            totals.beaten = sorted({*totals.beaten, merit.beaten})
        for name, value in merit.feats.items():
            sign = -1 if name in _LESS_IS_BETTER else 1
            if name not in totals.bests or sign * value > sign * totals.bests[name][0]:
                totals.bests[name] = (value, game.game_id)
        if merit.junior_met:
            totals.junior_estimate = junior_revised(
                totals.junior_estimate or at_table, merit.junior_met, game.won
            )
        if merit.evidence is None:
            return None
        totals.estimate = revised(totals.estimate or at_table, merit.evidence, game.game, game.won)
        return float(totals.estimate["level"])

    def _add_to_week(self, day: date, reaction_ms: int) -> None:
        monday = day - timedelta(day.weekday())
        total_ms, games = self.weeks.get(monday, (0, 0))
        self.weeks[monday] = (total_ms + reaction_ms, games + 1)
        if not games:
            self.weeks = dict(sorted(self.weeks.items())[-WEEKS_KEPT:])


_decoder = msgspec.json.Decoder(Summary)


def read_summaries(connection: Connection, player_ids: Collection[str]) -> dict[str, Summary]:
    """A player whom the archive doesn't know is left out."""
    return _decoded(players.read_summaries(connection, player_ids))


def lock_summaries(connection: Connection, player_ids: Collection[str]) -> dict[str, Summary]:
    """As `read_summaries`, for summaries that this transaction is going to write."""
    return _decoded(players.lock_summaries(connection, player_ids))


def lock_or_add(connection: Connection, player_id: str) -> Summary:
    """The same for one player, whom the archive then knows."""
    players.add_players(connection, [player_id])
    return lock_summaries(connection, [player_id])[player_id]


def write_summaries(connection: Connection, summaries: Mapping[str, Summary]) -> None:
    players.write_summaries(connection, {player_id: as_json(one) for player_id, one in summaries.items()})


def _decoded(texts: Mapping[str, str]) -> dict[str, Summary]:
    return {player_id: _decoder.decode(text) for player_id, text in texts.items()}

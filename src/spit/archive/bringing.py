"""Brings a player's file in, a game at a time and then its owner, as theirs alone."""

import hashlib
from datetime import date, timedelta

import msgspec
from msgspec.structs import replace

from spit import protocol
from spit.archive.merit import could_be_played, merit_of
from spit.archive.recount import levels_shown
from spit.archive.rivals import identities_of, rival_of
from spit.archive.summary import Summary, lock_or_add, write_summaries
from spit.coach.outline import Outline
from spit.match.daily import deck_of
from spit.match.opponent import BOT_VERSION
from spit.match.rating import Opposition
from spit.protocol import Problem, moment
from spit.protocol.parsing import tidy_name
from spit.records.figures import Figures
from spit.records.finished import FinishedGame
from spit.records.record import Record
from spit.storage import Connection, dailies, games, players
from spit.storage.bulk import as_json
from spit.storage.games import NewGame, Share
from spit.storage.players import CountedRow, Tally
from spit.storage.seats import OnDeal, games_on_deal

# It stands where a challenge's id would, for a deal that the player knew from a game that is not one here.
_KNOWN_ELSEWHERE = "elsewhere"
# Two devices' clocks and calendars may be this far apart.
_A_DAY = timedelta(days=1)
_FIRST_DAY = date(2020, 1, 1)
_MOST_ON_ONE_DEAL = 1000


def bring_in(
    connection: Connection,
    player_id: str,
    record: Record,
    figures: Figures,
    note: protocol.GameNote,
    outline: Outline | None,
    now_ms: int,
) -> protocol.Brought:
    """Anyone can write a record, so the other seat gets no player, and no other player's data changes.

    A game that has a `day_of` needs its `outline`, which takes a replay that no transaction should wait for.
    """
    _check(record, note)
    summary = lock_or_add(connection, player_id)
    deal, started_ms = games.beginning_of(record)
    same_deal = games_on_deal(connection, player_id, deal, _MOST_ON_ONE_DEAL)
    identity = f"{player_id} {deal} {started_ms} {figures.duration_ms}"
    game_id = hashlib.sha256(identity.encode()).hexdigest()[:24]
    for had in same_deal:
        if (had.started_ms, had.duration_ms) == (started_ms, figures.duration_ms):
            _meet_again(connection, player_id, summary, had, note)
            return protocol.Brought(had.game_id, added=False)
    if games.has_game(connection, game_id):
        return protocol.Brought(game_id, added=False)

    record = replace(record, players=tuple(replace(one, name=tidy_name(one.name)) for one in record.players))
    day = day_of(record, note, now_ms)
    is_known = bool(note.known_deal)
    if not is_known and (note.known_deal is None or day):
        is_known = _settle_which_was_first(connection, summary, started_ms, same_deal)
    original = next((one.game_id for one in same_deal if is_known and one.is_challenge), None)
    can_be_a_challenge = not (original or day) and _is_like_a_challenge(record, note)
    ended_ms = note.ended_ms or started_ms + record.entries[-1][0]
    game = FinishedGame(
        id=game_id,
        ended_ms=max(ended_ms, 0) if ended_ms < now_ms + _A_DAY.total_seconds() * 1000 else now_ms,
        record=record,
        figures=figures,
        players=[player_id if seat == note.seat else None for seat in (0, 1)],
        challenge=(original or _KNOWN_ELSEWHERE) if is_known else None,
        bot_seed=note.bot_seed if can_be_a_challenge else None,
        bot_version=note.bot_version if can_be_a_challenge else None,
    )
    _store(connection, player_id, summary, game, note, outline)
    if day and not is_known:
        dailies.set_try(connection, player_id, day, game.id)
    return protocol.Brought(game.id, added=True)


def day_of(record: Record, note: protocol.GameNote, now_ms: int) -> date | None:
    """The day whose deal this was. The cards tell, so it is found in a file of 1.1 too."""
    if not _is_speed_against_computer(record):
        return None
    begun = moment(min(max(games.beginning_of(record).started_ms, 0), now_ms)).date()
    days = [note.day] if note.day else [begun, begun - _A_DAY, begun + _A_DAY]
    cards = record.shuffles[0].split()
    return next((day for day in days if _is_past(day, now_ms) and deck_of(day, 0) == cards), None)


def take_owner(connection: Connection, player_id: str, file: protocol.OpenedFile, now_ms: int) -> int:
    """A player who has just the file's games takes its levels, so that none changes by being moved.

    Returns how many days are new to them.
    """
    summary, owner = lock_or_add(connection, player_id), file.owner
    own, *others = identities_of(player_id, summary)
    others = [one for one in dict.fromkeys(owner.identities + others) if one != own]
    summary.identities = others[: protocol.MOST_IDENTITIES - 1]
    tried = dailies.tries_of(connection, player_id)
    days = {day for day in owner.days if _is_past(day, now_ms) and day not in tried}
    dailies.add_days(connection, player_id, days)
    if 0 < len(file.levels) == summary.games and not summary.needs_recount:
        history = [game for game, _ in players.counted_games(connection, player_id)]
        if all(game.game_id in file.levels for game in history):
            for name, strength in owner.strengths.items():
                summary.of_game(name).estimate = msgspec.to_builtins(strength)
            levels = levels_shown([(game, file.levels[game.game_id]) for game in history])
            players.set_ratings(connection, player_id, levels)
    write_summaries(connection, {player_id: summary})
    return len(days)


def _check(record: Record, note: protocol.GameNote) -> None:
    if record.players[note.seat].level is not None:
        raise Problem("bad_request", f"seat {note.seat} of this record is the computer's")
    if record.started is None:
        raise Problem("bad_request", "this record has no date, so nobody played it at a table")
    if not could_be_played(record):
        raise Problem("bad_request", "the computer plays at levels 1 to 10, and never gives up")


def _meet_again(
    connection: Connection, player_id: str, summary: Summary, had: OnDeal, note: protocol.GameNote
) -> None:
    if had.seat != note.seat:
        raise Problem("bad_request", "this player has this game already, from its other seat")
    # It may have come in before from a file that had lost its notes.
    if note.known_deal and had.has_computer and not had.is_known_deal:
        games.mark_known(connection, had.game_id, _KNOWN_ELSEWHERE)
        write_summaries(connection, {player_id: replace(summary, needs_recount=True)})


def _store(
    connection: Connection,
    player_id: str,
    summary: Summary,
    game: FinishedGame,
    note: protocol.GameNote,
    outline: Outline | None,
) -> None:
    record, seat, counted = game.record, note.seat, CountedRow.of(game, note.seat)
    opposition = Opposition(*note.against) if note.against else None
    merit = merit_of(
        record, game.figures, seat, opposition, is_rated=note.rated is not False, was_rated=bool(note.rated)
    )
    summary.needs_recount |= players.has_game_since(connection, player_id, game.ended_ms)
    summary.name = summary.name or record.players[seat].name
    other = note.rival or protocol.RivalNote(record.players[1 - seat].name)
    name = tidy_name(other.name)
    rival = rival_of(replace(record.players[1 - seat], name=name), fingerprints=other.fingerprints)
    share = Share(summary.add(counted, merit), as_json(merit), rival)
    games.add_games(connection, [NewGame(game, [share if one else Share() for one in game.players], outline)])
    players.add_tallies(connection, [Tally(player_id, rival, name, int(counted.won), int(not counted.won))])
    write_summaries(connection, {player_id: summary})


def _settle_which_was_first(
    connection: Connection, summary: Summary, started_ms: int, same_deal: list[OnDeal]
) -> bool:
    """Only a player's first game on a deal counts. Tell whether that is another than this one."""
    tries = [one for one in same_deal if one.has_computer]
    if any(one.started_ms <= started_ms for one in tries):
        return True
    for later in tries:
        if not later.is_known_deal:
            games.mark_known(connection, later.game_id, _KNOWN_ELSEWHERE)
            summary.needs_recount = True
    return False


def _is_past(day: date, now_ms: int) -> bool:
    return _FIRST_DAY <= day <= moment(now_ms).date() + _A_DAY


def _is_like_a_challenge(record: Record, note: protocol.GameNote) -> bool:
    return _is_speed_against_computer(record) and (note.bot_version or 0) <= BOT_VERSION


def _is_speed_against_computer(record: Record) -> bool:
    return record.rules["game"] == "speed" and record.players[1].level is not None

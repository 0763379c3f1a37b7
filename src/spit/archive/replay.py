"""Turns a record into a replay. It needs no database, so a worker process can import it quickly."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

import msgspec

from spit import protocol
from spit.archive.results import contender, points_shown
from spit.coach.coaching import coach
from spit.protocol import Problem
from spit.protocol.parsing import parse_game_note
from spit.records.entries import read_entry, write_entries
from spit.records.figures import Figures
from spit.records.frames import frames
from spit.records.reader import read_fields, read_record, record_in
from spit.records.record import Record, RecordError, has_handicap
from spit.records.replay import figures_of
from spit.records.review import review


def replay(data: bytes, game_id: str | None = None, challenge: str | None = None) -> protocol.Replay:
    """The replay of the record in a file's bytes, or a `Problem` that says what is wrong with it."""
    with _refusing():
        record = read_record(data)
    all_frames, findings = frames(record), review(record)
    points = points_shown(record.rules, *all_frames[-1].score)
    return protocol.Replay(
        id=game_id,
        started=record.started,
        players=[contender(player) for player in record.players],
        rules=record.rules,
        result=protocol.Ended(record.result.winner, record.result.by, findings.cards_left[-1].cards, points),
        frames=all_frames,
        review=findings,
        coaching=coach(record),
        challenge=challenge,
        auto=record.auto,
        handicap=has_handicap(record),
    )


def replay_as_json(data: bytes, game_id: str | None = None, challenge: str | None = None) -> bytes:
    """For another process: bytes pass between processes far faster than thousands of frames."""
    return msgspec.json.encode(replay(data, game_id, challenge))


def noted_game(data: bytes, query: Mapping[str, str]) -> tuple[Record, Figures, protocol.GameNote]:
    with _refusing():
        fields = read_fields(data)
        record = record_in(fields)
        figures = figures_of(record)
    # A move may be padded with any amount of space, which would be stored and never counted.
    record.entries = write_entries(map(read_entry, record.entries))
    return record, figures, parse_game_note(fields.get("note"), query)


def figures_if_sound(data: bytes) -> Figures | None:
    try:
        return figures_of(record_in(read_fields(data)))
    except RecordError:
        return None


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        code = cast("protocol.ErrorCode", f"record_{error.code}")
        raise Problem(code, str(error), place=error.place or None) from None

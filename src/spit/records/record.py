"""The record of a finished game, as it is stored and downloaded."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from spit.records.entries import FORFEIT, RESIGN, Entry, TextEntry, write_entries
from spit.records.log import Log
from spit.rules.engine import Engine
from spit.rules.options import OPTIONS_OF, Rules, options_of, with_defaults

FORMAT = "spit-record"
VERSION = 1
MOST_ENTRIES = 50_000
MOST_SHUFFLES = 5_000
LONGEST_NAME = 200

# A game with another target or a head start is still played by the default rules.
_NOT_HOUSE_RULES = ("target", "head_start")
_DEFAULT_RULES = Rules()
# A reader refuses an option that it doesn't know. So that every reader of version 1 opens every game that it
# could have played, a later option is written only where it is used.
_LATER_OPTIONS = ("jokers", "ranks")

Seat = Annotated[int, Meta(ge=0, le=1)]
Milliseconds = Annotated[int, Meta(ge=0, le=10**12)]

Fault = Literal[
    "too_large", "too_deep", "cut_short", "not_json", "not_a_record", "newer_version", "illegal_move"
]


class RecordError(ValueError):
    """A record that can't be read. `code` is stable, for a page to translate, and `place` may be empty."""

    def __init__(self, code: Fault, cause: str, place: str = "") -> None:
        super().__init__(code, cause, place)
        self.code = code
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.cause}, at {self.place}" if self.place else self.cause


class Player(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    level: Annotated[float, Meta(ge=0, le=100)] | None = None
    """Set for the computer."""
    bot: bool = False
    """Whether someone's program had the seat."""
    gap_ms: Milliseconds = 0
    """A handicap: the least time between this player's moves."""
    help: bool = False
    """Whether the cards that fit were lit for this player, at any time after the first flip."""


class Result(Struct, frozen=True):
    winner: Seat
    by: Literal["cards", "resign", "forfeit"]


class Record(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    rules: dict[str, Any]
    players: tuple[Player, Player]
    auto: bool = False
    started: Annotated[datetime, Meta(tz=True)] | None = None
    """None for a game on a virtual clock."""
    result: Result
    shuffles: list[Annotated[str, Meta(max_length=200)]]
    """The cards after each shuffle, bottom to top, with spaces between."""
    entries: list[tuple[Milliseconds, Seat | None, str]]

    def __post_init__(self) -> None:
        self.rules = with_defaults(self.rules)


def record_of(
    engine: Engine,
    log: Log,
    players: Sequence[Player],
    *,
    auto: bool = False,
    started: datetime | None = None,
) -> Record:
    """The record of a match's `engine` and `log`. A game in play has none: it would show the deck."""
    if engine.winner is None:
        raise ValueError("a game has no record until it is over")
    return Record(
        rules=dict(options_of(engine.rules)),
        players=(players[0], players[1]),
        auto=auto,
        started=started and started.astimezone(UTC).replace(microsecond=0),
        result=result_of(engine.winner, log.entries[-1]),
        shuffles=[" ".join(cards) for cards in log.shuffles],
        entries=write_entries(log.entries),
    )


def result_of(winner: int, last: Entry | TextEntry) -> Result:
    return Result(winner, "resign" if last[2] == RESIGN else "forfeit" if last[2] == FORFEIT else "cards")


def has_default_rules(record: Record) -> bool:
    """Cards that are turned and drawn automatically count as a house rule too."""
    house_rules = (name for name in OPTIONS_OF[record.rules["game"]] if name not in _NOT_HOUSE_RULES)
    return not record.auto and all(
        record.rules[name] == getattr(_DEFAULT_RULES, name) for name in house_rules
    )


def has_handicap(record: Record) -> bool:
    return bool(record.rules["head_start"]) or any(player.gap_ms for player in record.players)


def fields_of(record: Record) -> dict[str, Any]:
    """The record as it is written."""
    unused = [name for name in _LATER_OPTIONS if record.rules[name] == getattr(_DEFAULT_RULES, name)]
    rules = {name: value for name, value in record.rules.items() if name not in unused}
    return msgspec.structs.asdict(record) | {"rules": rules}


def write_record(record: Record) -> bytes:
    """The record as JSON in UTF-8."""
    return msgspec.json.encode(fields_of(record)) + b"\n"

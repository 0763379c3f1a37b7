"""Turns what a client sent into a typed value, or into a `Problem` that names the cause."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import Literal, TypeVar

import msgspec

from spit import protocol
from spit.protocol.problems import Problem
from spit.rules.cards import ALL_CARDS
from spit.rules.moves import Move
from spit.rules.options import Rules

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError)
_MOST_BRACKETS = 256
_CARDS = frozenset(ALL_CARDS)
_KEY = re.compile(r"[A-Za-z0-9_-]{22,64}")

_Value = TypeVar("_Value")


class _MoveId(msgspec.Struct):
    type: Literal["move"]
    id: int


_messages: msgspec.json.Decoder[protocol.ClientMessage] = msgspec.json.Decoder(protocol.ClientMessage)


def _shallow(data: bytes) -> bytes:
    """In a browser, deep nesting overflows the stack and kills Python before any `RecursionError`."""
    if data.count(b"[") + data.count(b"{") > _MOST_BRACKETS:
        raise msgspec.DecodeError(f"it opens more than {_MOST_BRACKETS} lists and objects")
    return data


def _decode(data: bytes, shape: type[_Value], code: protocol.ErrorCode, fault: str) -> _Value:
    try:
        return msgspec.json.decode(_shallow(data), type=shape)
    except _UNREADABLE as error:
        raise Problem(code, f"{fault}: {error}") from None


def parse_message(data: bytes) -> protocol.ClientMessage:
    try:
        return _messages.decode(_shallow(data))
    except _UNREADABLE as error:
        raise Problem("bad_message", f"this is not a message: {error}") from None


def parse_seek(data: bytes) -> protocol.Seek:
    return _decode(data, protocol.Seek, "bad_message", "this is not a seek")


def move_id_in(data: bytes) -> int | None:
    """The id of a move, however wrong the rest of it is."""
    try:
        return msgspec.json.decode(_shallow(data), type=_MoveId).id
    except _UNREADABLE:
        return None


def parse_move(message: protocol.Move) -> Move:
    try:
        move = Move.parse(message.move)
    except ValueError as error:
        raise Problem("bad_move", str(error)) from None
    if move.kind in ("play", "shift") and message.card is not None and message.card not in _CARDS:
        raise Problem("bad_move", "card must be a rank and a suit, such as 7H")
    return move


def parse_game_note(note: object, query: Mapping[str, str]) -> protocol.GameNote:
    """A record's `note`. The query has the last word."""
    fields = {"version": protocol.NOTE_VERSION} | (note if isinstance(note, dict) else {}) | dict(query)
    if isinstance(fields["version"], int) and fields["version"] > protocol.NOTE_VERSION:
        raise Problem("record_newer_version", "this file is from a newer Spit: upgrade this one")
    try:
        return msgspec.convert(fields, protocol.GameNote, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Problem("bad_request", f"the note on this game is wrong or missing: {error}") from None


def parse_opened_file(body: bytes) -> protocol.OpenedFile:
    return _decode(body, protocol.OpenedFile, "bad_request", "the body does not describe a file's owner")


def parse_introduction(data: bytes) -> protocol.Introduction:
    return _decode(data, protocol.Introduction, "bad_message", "that does not introduce a player")


def parse_name(name: str) -> str:
    name = name.strip()
    if len(name) > protocol.LONGEST_NAME:
        raise Problem("bad_name", f"a name has at most {protocol.LONGEST_NAME} characters")
    if any(map(_is_control, name)):
        raise Problem("bad_name", "a name is one line, with no control characters")
    return name


def tidy_name(name: str) -> str:
    """The nearest name that `parse_name` takes. A record may hold one that it would refuse."""
    one_line = "".join(" " if _is_control(character) else character for character in name)
    return one_line.strip()[: protocol.LONGEST_NAME]


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Zl", "Zp")


def parse_naming(body: bytes) -> protocol.Naming:
    """An empty body changes nothing."""
    naming = _decode(body or b"{}", protocol.Naming, "bad_request", "the body does not give a name")
    return protocol.Naming(None if naming.name is None else parse_name(naming.name), naming.face)


def parse_key(key: str) -> str:
    """The id under which a player's games are kept. The key itself is never stored."""
    if not _KEY.fullmatch(key):
        raise Problem("bad_key", "a player's key is 22 to 64 letters, digits, hyphens or underscores")
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def parse_day(text: str) -> date:
    try:
        return msgspec.convert(text, date)
    except _UNREADABLE:
        raise Problem("bad_request", "the day must be a date such as 2026-12-25") from None


def parse_new_table(body: bytes) -> protocol.NewTable:
    try:
        wish = msgspec.json.decode(_shallow(body), type=protocol.NewTable)
    except _UNREADABLE as error:
        if str(error).endswith("`$.level`"):
            raise Problem("bad_option", "level must be a whole number from 1 to 10") from None
        if str(error).endswith("`$.opponent`"):
            raise Problem("bad_option", "opponent must be computer, friend or here") from None
        raise Problem("bad_request", f"the body does not describe a table: {error}") from None
    if wish.tutorial and wish.opponent != "computer":
        raise Problem("bad_option", "a tutorial's opponent must be the computer")
    if wish.first_to and wish.opponent == "computer":
        raise Problem("bad_option", "first_to is for games between people")
    if wish.challenge is not None and wish != protocol.NewTable(challenge=wish.challenge):
        raise Problem("bad_option", "a challenge brings its own rules and opponent, and takes no other field")
    if wish.daily is not None and wish != protocol.NewTable(daily=wish.daily, auto=wish.auto):
        raise Problem("bad_option", "a day's deal brings its own rules and opponent, and takes only auto")
    try:
        Rules(**wish.rules)
    except ValueError as error:
        raise Problem("bad_option", str(error)) from None
    return wish

"""Reads a record that anyone may have edited, with a bound on the work that it can cause."""

import json
import re
import reprlib
from typing import Any

import msgspec

from spit.records.record import FORMAT, MOST_ENTRIES, MOST_SHUFFLES, VERSION, Record, RecordError
from spit.records.replay import last_position

LARGEST_RECORD_BYTES = 8 * 2**20
DEEPEST_NESTING = 16

# A string may lack its closing quote, so that one that is cut short is scanned only once.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_MOST_TOKENS = 4 * MOST_ENTRIES + MOST_SHUFFLES
_ZIP_SIGNATURE = b"PK\x03\x04"
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_record(data: bytes) -> Record:
    """The record in a file's bytes, checked against the rules to its last move, or a `RecordError`."""
    if len(data) > LARGEST_RECORD_BYTES:
        raise RecordError("too_large", f"the file is larger than a record's {LARGEST_RECORD_BYTES >> 20} MiB")
    if data.startswith(_ZIP_SIGNATURE):
        raise RecordError("not_json", "the file is a ZIP file; unpack it, and choose one of its records")
    record = _record(_parse(_decode(data)))
    # Replaying the record checks it.
    last_position(record)
    return record


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        place = f"byte {error.start}"
        if error.reason in ("unexpected end of data", "truncated data"):
            raise RecordError("cut_short", "the record is cut short", place) from None
        raise RecordError(
            "not_json", "the file is not UTF-8 or UTF-16 text; save it as UTF-8", place
        ) from None


def _parse(text: str) -> Any:
    is_closed = _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        place = _place(text, error.pos)
        # What is left after the fault is at most the start of one value.
        is_at_end = error.msg.startswith("Unterminated") or re.fullmatch(r"[\w.+\\-]*\s*", text[error.pos :])
        if is_at_end and not is_closed:
            raise RecordError("cut_short", "the record is cut short", place) from None
        cause = f"the file is not JSON ({error.msg.removesuffix(' at').lower()})"
        raise RecordError("not_json", cause if text.strip() else "the file is empty", place) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("too_large", "a number in the file has thousands of digits") from None


def _check_nesting(text: str) -> bool:
    """Refuse what would be costly to parse, and tell whether every bracket is closed."""
    depth = 0
    for count, token in enumerate(_TOKEN.finditer(text)):
        sign = text[token.start()]
        depth += (sign in "[{") - (sign in "]}")
        if depth > DEEPEST_NESTING:
            cause = f"the file is nested more than {DEEPEST_NESTING} deep"
            raise RecordError("too_deep", cause, _place(text, token.start()))
        if count > _MOST_TOKENS:
            cause = f"the file holds more than a record's {MOST_ENTRIES:,} entries"
            raise RecordError("too_large", cause, _place(text, token.start()))
    return depth <= 0


def _number(text: str) -> float:
    """JSON has one kind of number, and some tools write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError("not_a_record", f"the field {reprlib.repr(name)} is given twice")
        if _is_broken(name) or _is_broken(value):
            raise RecordError("not_a_record", f"the field {reprlib.repr(name)} holds a broken character")
        fields[name] = value
    return fields


def _is_broken(value: Any) -> bool:
    """Half a character can be written in JSON, but never printed or sent on."""
    if isinstance(value, list):
        return any(map(_is_broken, value))
    return isinstance(value, str) and bool(_SURROGATE.search(value))


def _place(text: str, index: int) -> str:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"line {line}, column {column}"


def _record(fields: Any) -> Record:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RecordError("not_a_record", f'the file is not a record: it lacks "format": "{FORMAT}"')
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("not_a_record", f"{reprlib.repr(version)} is not a version", "version")
    if version > VERSION:
        cause = (
            f"the record has version {reprlib.repr(version)}, and this Spit reads up to {VERSION}: upgrade it"
        )
        raise RecordError("newer_version", cause, "version")
    for name, most in (("entries", MOST_ENTRIES), ("shuffles", MOST_SHUFFLES)):
        if isinstance(fields.get(name), list) and len(fields[name]) > most:
            raise RecordError("too_large", f"a record has at most {most:,} {name}", name)
    try:
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise RecordError("not_a_record", cause[0].lower() + cause[1:200], place[:-1][:100]) from None

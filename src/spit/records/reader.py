"""Reads a record that anyone may have edited, with a bound on the work that it can cause."""

import json
import reprlib
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

import msgspec

from spit.records.record import FORMAT, MOST_ENTRIES, MOST_SHUFFLES, VERSION, Record, RecordError
from spit.records.replay import last_position

LARGEST_RECORD_BYTES = 8 * 2**20
# Two bytes of JSON can take a hundred in memory, so values are limited too. An entry is four of them.
_MOST_VALUES = 8 * MOST_ENTRIES
_BEFORE_A_VALUE = b"[{,:"


def read_record(data: bytes) -> Record:
    """The record in a file's bytes, checked against the rules to its last move, or a `RecordError`."""
    record = record_in(read_fields(data))
    last_position(record)
    return record


def read_fields(data: bytes) -> Any:
    """The JSON in a file's bytes, of any shape."""
    if len(data) > LARGEST_RECORD_BYTES:
        raise RecordError("too_large", f"the file is larger than a record's {LARGEST_RECORD_BYTES >> 20} MiB")
    if data.startswith(b"PK\x03\x04"):
        raise RecordError("not_json", "the file is a ZIP file; unpack it, and choose one of its records")
    if sum(map(data.count, _BEFORE_A_VALUE)) > _MOST_VALUES:
        raise RecordError("too_large", f"the file holds more than a record's {_MOST_VALUES:,} values")
    try:
        return json.loads(data, cls=_Decoder)
    except UnicodeDecodeError as error:
        place = f"byte {error.start}"
        if error.end == len(error.object):
            raise RecordError("cut_short", "the record is cut short", place) from None
        raise RecordError("not_json", "the file is not UTF-8 or UTF-16; save it as UTF-8", place) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if not error.doc.strip():
            raise RecordError("not_json", "the file is empty") from None
        if error.pos == len(error.doc) or error.msg.startswith("Unterminated"):
            raise RecordError("cut_short", "the record is cut short", place) from None
        cause = f"the file is not JSON, or not whole ({error.msg.removesuffix(' at').lower()})"
        raise RecordError("not_json", cause, place) from None
    except RecursionError:
        raise RecordError("too_deep", "the file is nested hundreds deep") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("too_large", "a number in the file has thousands of digits") from None


def record_in(fields: Any) -> Record:
    """The record that these fields describe. Only a replay tells whether it follows the rules."""
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RecordError("not_a_record", f'the file is not a record: it lacks "format": "{FORMAT}"')
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("not_a_record", f"{reprlib.repr(version)} is not a version", "version")
    if version > VERSION:
        cause = (
            f"upgrade Spit: it reads records up to version {VERSION}, and this has {reprlib.repr(version)}"
        )
        raise RecordError("newer_version", cause, "version")
    for name, most in (("entries", MOST_ENTRIES), ("shuffles", MOST_SHUFFLES)):
        if isinstance(fields.get(name), list) and len(fields[name]) > most:
            raise RecordError("too_large", f"a record has at most {most:,} {name}", name)
    try:
        return msgspec.convert(fields, Record)
    except UnicodeEncodeError:
        raise RecordError("not_a_record", "a list holds a broken character") from None
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise RecordError("not_a_record", cause[0].lower() + cause[1:200], place[:-1][:100]) from None


class _Decoder(json.JSONDecoder):
    def __init__(self) -> None:
        super().__init__(object_pairs_hook=_object, parse_float=_number)
        # In a browser, the scanner in C overflows the stack and kills Python before any `RecursionError`.
        self.scan_once = py_make_scanner(self)


def _number(text: str) -> float:
    """JSON has one kind of number, and some tools write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError("not_a_record", f"the field {reprlib.repr(name)} is given twice")
        try:
            # Half a character can be written in JSON, but never printed or sent on.
            name.encode()
            if isinstance(value, str):
                value.encode()
        except UnicodeEncodeError:
            cause = f"the field {reprlib.repr(name)} holds a broken character"
            raise RecordError("not_a_record", cause) from None
        fields[name] = value
    return fields

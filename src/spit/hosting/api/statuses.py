"""The HTTP status that goes with each error code."""

from spit.protocol import ErrorCode, Problem

_STATUS: dict[ErrorCode, int] = {
    "bad_key": 401,
    "forbidden": 403,
    "not_found": 404,
    "no_such_table": 404,
    "no_such_code": 404,
    "no_record": 404,
    "no_such_game": 404,
    "no_such_challenge": 404,
    "no_such_device": 404,
    "no_network": 409,
    "no_cloudflared": 409,
    "too_large": 413,
    "record_too_large": 413,
    "too_fast": 429,
    "too_many_tables": 429,
    "too_many_guesses": 429,
    "too_much_stored": 429,
    "server_error": 500,
    "server_full": 503,
    "no_storage": 503,
}


def status_of(problem: Problem) -> int:
    return _STATUS.get(problem.code, 400)

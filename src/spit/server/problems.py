"""A request that is turned down, on a socket or over HTTP."""

from spit.protocol import ErrorCode

_STATUS: dict[ErrorCode, int] = {
    "bad_key": 401,
    "forbidden": 403,
    "not_found": 404,
    "no_such_table": 404,
    "no_such_code": 404,
    "no_record": 404,
    "no_such_game": 404,
    "no_such_challenge": 404,
    "no_network": 409,
    "too_large": 413,
    "record_too_large": 413,
    "too_fast": 429,
    "too_many_tables": 429,
    "too_many_guesses": 429,
    "server_error": 500,
    "server_full": 503,
    "no_storage": 503,
}


class Problem(Exception):
    """Raised before anything has changed. The text names the cause, and a page translates the code."""

    def __init__(self, code: ErrorCode, text: str, place: str | None = None) -> None:
        super().__init__(text)
        self.code: ErrorCode = code
        self.place = place

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, 400)

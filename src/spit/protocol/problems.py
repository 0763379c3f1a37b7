"""A request that is turned down, on a socket or over HTTP."""

from typing import Literal

ErrorCode = Literal[
    "bad_request",  # A body that is not JSON, or has the wrong shape.
    "bad_option",  # An unknown rule option, or a value out of range.
    "bad_message",
    "bad_move",  # Text that is not a move.
    "bad_name",
    "bad_key",  # A player's key that is missing, or is not 22 to 64 URL-safe characters.
    "not_found",
    "no_such_table",
    "no_such_code",
    "no_such_game",
    "no_such_challenge",
    "no_such_device",
    "no_record",
    "record_too_large",  # This and the next six: why `POST /api/replay` refuses a file.
    "record_too_deep",
    "record_cut_short",
    "record_not_json",
    "record_not_a_record",
    "record_newer_version",
    "record_illegal_move",
    "not_joined",
    "not_your_seat",
    "no_such_member",
    "not_allowed",  # A request that is for another member to make, such as the table's owner.
    "not_now",  # A request that makes sense, but not at this moment or at this kind of table.
    "not_today",  # A day's deal is asked for, but that is not today's date in any time zone.
    "replaced",  # The seat was opened on a newer socket.
    "removed",  # The member has left the table for good or was taken off it, or this device was shut out.
    "declined",  # The owner did not agree that the visitor is the member who they said they are.
    "table_closed",  # The table was idle for too long. Its link opens it again.
    "forbidden",  # A foreign origin or host name, or a request that only this computer may make.
    "too_large",
    "too_fast",
    "too_many_tables",
    "too_many_sockets",
    "too_many_spectators",
    "too_many_members",
    "too_many_kept",
    "too_many_asks",
    "too_many_guesses",
    "too_much_stored",
    "server_full",
    "no_network",  # This computer has no address that others could reach.
    "no_cloudflared",  # The program that makes a tunnel is not installed.
    "no_storage",  # The database can't be used just now. Try again soon.
    "server_error",
]


class Problem(Exception):
    """Raised before anything has changed. The text names the cause, and a page translates the code."""

    def __init__(self, code: ErrorCode, text: str, place: str | None = None) -> None:
        super().__init__(text)
        self.code: ErrorCode = code
        self.place = place

    def __reduce__(self) -> tuple[object, ...]:
        """Lets a problem pass from a worker process to the server."""
        return Problem, (self.code, str(self), self.place)

"""A request and its answer, as a route sees them."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, TypeVarTuple
from urllib.parse import quote

import msgspec

from spit import protocol
from spit.hosting.api.statuses import status_of
from spit.hosting.lobby import Lobby
from spit.hosting.share import UNBOUNDED, Share
from spit.protocol import Problem
from spit.protocol.parsing import parse_key
from spit.storage import Connection

_Found = TypeVar("_Found")
_Arguments = TypeVarTuple("_Arguments")


class Call(ABC):
    """Each host says how a body is read, where a replay is built, and what it allows one address."""

    share: Share = UNBOUNDED

    def __init__(self, lobby: Lobby, key: str, blanks: Mapping[str, str], query: Mapping[str, str]) -> None:
        self.lobby = lobby
        self.key = key
        """The private key of the player who asks, as it came."""
        self.blanks = blanks
        """What the path has in place of each `{name}`."""
        self.query = query

    @property
    def id(self) -> str:
        return id_or_nothing(self.blanks["id"])

    async def player_id(self) -> str:
        return (await self.lobby.identify(parse_key(self.key))).player_id

    async def unpack(
        self, query: Callable[[Connection, *_Arguments], _Found], *arguments: *_Arguments
    ) -> _Found:
        """Read with a query that unpacks a record, which may be a thousand times as long as most."""
        async with self.share.turn():
            return await self.lobby.database.read(query, *arguments)

    @abstractmethod
    async def body(self) -> bytes:
        """The body of any request but an upload."""

    @abstractmethod
    def upload(self, most_bytes: int, too_large: Problem) -> AbstractAsyncContextManager[bytes]:
        """A file, which counts against the host's memory for as long as the block lasts."""

    async def work_on(self, record: bytes, job: Callable[[bytes], _Found], is_stored: bool = False) -> _Found:
        """Run a job that plays a record through. A server does that in another process, so it must pickle."""
        return job(record)

    @abstractmethod
    def link(self, table_id: str) -> str: ...

    def allow_table(self) -> None:  # noqa: B027
        """Raise a `Problem` if this caller has made too many."""

    def charge(self, requests: int) -> None:  # noqa: B027
        """Count this call as so many more."""


def id_or_nothing(text: str) -> str:
    """Text that can't be an id is passed on as no id, since PostgreSQL refuses a NUL."""
    return text if text.isascii() and text.isalnum() else ""


@dataclass(frozen=True)
class Answer:
    body: bytes | AsyncIterator[bytes] = b""
    """Parts end early with a `Problem` if the rest can't be had."""
    status: int = 200
    content_type: str = "application/json"
    file_name: str | None = None
    """Set for a download."""
    is_large: bool = False
    """Whether it is worth compressing."""

    @property
    def headers(self) -> dict[str, str]:
        headers = {"Cache-Control": "no-store"}
        if self.status != 204:
            headers["Content-Type"] = self.content_type
        if self.file_name:
            quoted = quote(self.file_name)
            name = f'filename="{quoted}"' if quoted == self.file_name else f"filename*=UTF-8''{quoted}"
            headers["Content-Disposition"] = f"attachment; {name}"
        return headers


NO_CONTENT = Answer(status=204)


def json_answer(value: object, status: int = 200) -> Answer:
    return Answer(msgspec.json.encode(value), status)


def error_answer(problem: Problem, status: int | None = None) -> Answer:
    error = protocol.HttpError(str(problem), problem.code, problem.place)
    return json_answer(error, status or status_of(problem))


Handler = Callable[[Call], Awaitable[Answer]]


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler


class Routes(list[Route]):
    def add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        """A decorator. In `path`, each `{name}` stands for one whole segment."""

        def added(handler: Handler) -> Handler:
            self.append(Route(method, path, handler))
            return handler

        return added

"""The HTTP routes, and the guard that every request passes first."""

import asyncio
import io
import logging
from functools import lru_cache

import msgspec
import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from spit import protocol
from spit.server.dealer import Dealer
from spit.server.listeners import Listeners
from spit.server.lobby import Lobby
from spit.server.parsing import parse_new_table
from spit.server.problems import Problem
from spit.server.sockets import serve_socket
from spit.server.static import Site
from spit.server.visitors import Visitor, check_origin, identify

_VISITOR = web.RequestKey("visitor", Visitor)
_log = logging.getLogger("spit")


def make_app(lobby: Lobby, listeners: Listeners) -> web.Application:
    routes = _Routes(lobby, listeners)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        return await routes.guard(request, handler)

    app = web.Application(middlewares=[guard], client_max_size=lobby.settings.limits.body_bytes)
    app.on_response_prepare.append(_finish_headers)
    app.add_routes(
        [
            web.get("/", routes.first_page),
            web.get("/t/{id}", routes.table_page),
            web.get("/t/{id}/ws", routes.socket),
            web.get("/t/{id}/qr.svg", routes.qr_code),
            web.get("/t/{id}/record", routes.record),
            web.get("/static/{build}/{name:.+}", routes.file),
            web.post("/api/tables", routes.new_table),
            web.get("/api/tables/{id}", routes.table_by_id),
            web.get("/api/codes/{code}", routes.table_by_code),
            web.get("/api/server", routes.server_info),
            web.post("/api/lan", routes.open_lan),
            web.get("/healthz", routes.health),
        ]
    )
    return app


async def _finish_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    response.headers["X-Content-Type-Options"] = "nosniff"


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


def _error(problem: Problem, status: int | None = None) -> web.Response:
    return _json(protocol.HttpError(str(problem), problem.code), status or problem.status)


@lru_cache(maxsize=256)
def _qr_svg(url: str) -> bytes:
    svg = io.BytesIO()
    # Choosing the best of the eight masks takes most of the time, and any of them scans.
    segno.make_qr(url, error="m", mask=2).save(svg, kind="svg", light="#fff", omitsize=True)
    return svg.getvalue()


class _Routes:
    def __init__(self, lobby: Lobby, listeners: Listeners) -> None:
        self._lobby = lobby
        self._listeners = listeners
        self._settings = lobby.settings
        self._site = Site()

    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        is_api = request.path.startswith("/api/")
        try:
            request[_VISITOR] = visitor = identify(request, self._settings)
            if is_api or "Upgrade" in request.headers:
                check_origin(request, visitor, self._settings)
            if is_api or request.path.startswith("/t/"):
                self._lobby.allow_request(visitor.address)
            return await handler(request)
        except Problem as problem:
            return _error(problem)
        except web.HTTPNotFound:
            if is_api or request.path.startswith("/static/") or request.method not in ("GET", "HEAD"):
                return _error(Problem("not_found", "there is no such route"))
            return self._page(request, 404)
        except web.HTTPMethodNotAllowed as error:
            response = _error(Problem("bad_request", f"this route takes {error.headers['Allow']}"), 405)
            response.headers["Allow"] = error.headers["Allow"]
            return response
        except (ConnectionError, web.RequestPayloadError):
            return _error(Problem("bad_request", "the request broke off"))
        except Exception:
            _log.exception("A request could not be handled")
            return _error(Problem("server_error", "the server failed to handle this request"))

    async def first_page(self, request: web.Request) -> web.Response:
        return self._page(request, 200)

    async def table_page(self, request: web.Request) -> web.Response:
        return self._page(request, 200 if request.match_info["id"] in self._lobby.tables else 404)

    async def file(self, request: web.Request) -> web.Response:
        return self._site.file(request, request.match_info["build"], request.match_info["name"])

    async def socket(self, request: web.Request) -> web.StreamResponse:
        table = self._lobby.table(request.match_info["id"])
        return await serve_socket(request, self._lobby, table, request[_VISITOR])

    async def qr_code(self, request: web.Request) -> web.Response:
        svg = _qr_svg(self._link(request, request.match_info["id"]).url)
        # A browser must not keep it, since the link changes when the local network is let in.
        return web.Response(body=svg, content_type="image/svg+xml", headers={"Cache-Control": "no-store"})

    async def record(self, request: web.Request) -> web.Response:
        self._lobby.table(request.match_info["id"])
        raise Problem("no_record", "this table has no record of a finished game")

    async def new_table(self, request: web.Request) -> web.Response:
        dealer = Dealer(*parse_new_table(await self._body(request)))
        return _json(self._link(request, self._lobby.open_table(dealer, request[_VISITOR].address)), 201)

    async def table_by_id(self, request: web.Request) -> web.Response:
        return _json(self._link(request, request.match_info["id"]))

    async def table_by_code(self, request: web.Request) -> web.Response:
        table_id = self._lobby.id_for_code(request.match_info["code"], request[_VISITOR].address)
        return _json(self._link(request, table_id))

    async def server_info(self, request: web.Request) -> web.Response:
        visitor, reach = request[_VISITOR], self._listeners.reach
        can_open_lan = visitor.is_at_this_computer and reach == "computer"
        return _json(protocol.ServerInfo(self._listeners.shared_url(visitor.site), reach, can_open_lan))

    async def open_lan(self, request: web.Request) -> web.Response:
        if not request[_VISITOR].is_at_this_computer:
            raise Problem("forbidden", "only someone at the server's own computer can let the network in")
        if not self._listeners.lan_url:
            await self._listeners.open_lan()
            for table in self._lobby.tables.values():
                table.notices.announce(even_if_unchanged=True)
        return await self.server_info(request)

    async def health(self, request: web.Request) -> web.Response:
        return _json({"status": "ok"})

    def _page(self, request: web.Request, status: int) -> web.Response:
        site = request[_VISITOR].site
        return self._site.page(request, {site, self._settings.public_url or site}, status)

    def _link(self, request: web.Request, table_id: str) -> protocol.TableLink:
        return protocol.TableLink(table_id, self._lobby.table(table_id).notices.link(request[_VISITOR].site))

    async def _body(self, request: web.Request) -> bytes:
        limits = self._settings.limits
        too_large = Problem("too_large", f"a body has at most {limits.body_bytes} bytes")
        if (request.content_length or 0) > limits.body_bytes:
            raise too_large
        try:
            async with asyncio.timeout(limits.body_wait_ms / 1000):
                return await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise too_large from None
        except TimeoutError:
            raise Problem("bad_request", "the body did not arrive in time") from None

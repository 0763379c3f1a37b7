"""What every request passes first, and how whatever goes wrong is answered."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.protocol.problems import Problem
from spit.server.routes import invited
from spit.server.routes.answers import SERVER, VISITOR, as_error
from spit.server.routes.pages import page
from spit.server.visitors import check_origin, identify

_COUNTED = ("/api/", "/t/", "/g/", "/c/", "/queue/")
_log = logging.getLogger("spit")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    server = request.app[SERVER]
    is_api = request.path.startswith("/api/")
    try:
        request[VISITOR] = visitor = identify(request, server.settings, server.listeners.tunnel)
        if is_api or "Upgrade" in request.headers:
            check_origin(request, visitor, server.settings)
        if request.path.startswith(_COUNTED):
            server.gate.allow_request(visitor.address)
        return await (_serve_invited(request, handler) if visitor.is_through_tunnel else handler(request))
    except Problem as problem:
        server.metrics.count_refusal(problem.code)
        if problem.code == "too_fast" and "text/html" in request.headers.get("Accept", ""):
            # Someone has opened a link. The page waits and asks again by itself, which bare JSON can't.
            return page(request, 429)
        return as_error(problem)
    except web.HTTPNotFound:
        if is_api or request.path.startswith("/static/") or request.method not in ("GET", "HEAD"):
            return as_error(Problem("not_found", "there is no such route"))
        return page(request, 404)
    except web.HTTPMethodNotAllowed as error:
        response = as_error(Problem("bad_request", f"this route takes {error.headers['Allow']}"), 405)
        response.headers["Allow"] = error.headers["Allow"]
        return response
    except (ConnectionError, web.RequestPayloadError):
        return as_error(Problem("bad_request", "the request broke off"))
    except Exception:
        _log.exception("A request could not be handled")
        return as_error(Problem("server_error", "the server failed to handle this request"))


async def _serve_invited(request: web.Request, handler: Handler) -> web.StreamResponse:
    route = invited.route_of(request)
    if route and route not in invited.OPEN:
        if "text/html" in request.headers.get("Accept", ""):
            return page(request, 403)
        raise Problem("forbidden", "the tunnel leads only to tables whose links you have, and your own games")
    response = await handler(request)
    if route in invited.LINKS and response.status < 400:
        request.app[SERVER].listeners.tunnel.note_use()
    return response


async def finish_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    response.headers["X-Content-Type-Options"] = "nosniff"

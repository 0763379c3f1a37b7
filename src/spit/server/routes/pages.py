"""The one page under each of its addresses, and its files."""

from collections.abc import Awaitable

from aiohttp import web

from spit.hosting.api.statuses import status_of
from spit.protocol.problems import Problem
from spit.server.routes.answers import SERVER, VISITOR, id_in
from spit.server.routes.player_cookie import place_of
from spit.server.visitors import sites_of
from spit.storage.games import has_challenge, has_game

routes = web.RouteTableDef()


def page(request: web.Request, status: int = 200) -> web.Response:
    server, visitor = request.app[SERVER], request[VISITOR]
    url = server.settings.public_url or visitor.site
    sites = sites_of(visitor, server.settings)
    # With the cookie's place, a first visit need not wait for a redirect before it takes its seat.
    marks = f'data-cookie="{place_of(request)}"'
    if visitor.is_through_tunnel:
        marks += " data-invited"
    elif server.settings.quick_match:
        marks += " data-quick-match"
    return server.site.page(request, url, sites, marks, status)


@routes.get("/")
@routes.get("/players")
@routes.get("/today")
@routes.get("/replay")
async def any_page(request: web.Request) -> web.Response:
    return page(request)


@routes.get("/queue")
async def queue_page(request: web.Request) -> web.Response:
    return page(request, 200 if request.app[SERVER].settings.quick_match else 404)


@routes.get("/t/{id}")
async def table_page(request: web.Request) -> web.Response:
    return await _page_if(request, request.app[SERVER].lobby.has_table(id_in(request)))


@routes.get("/g/{id}")
async def game_page(request: web.Request) -> web.Response:
    return await _page_if(request, request.app[SERVER].lobby.database.read(has_game, id_in(request)))


@routes.get("/c/{id}")
async def challenge_page(request: web.Request) -> web.Response:
    return await _page_if(request, request.app[SERVER].lobby.database.read(has_challenge, id_in(request)))


@routes.get("/static/{build}/{name:.+}")
async def file(request: web.Request) -> web.Response:
    return request.app[SERVER].site.file(request, request.match_info["build"], request.match_info["name"])


async def _page_if(request: web.Request, exists: Awaitable[bool]) -> web.Response:
    """The page explains for itself what is wrong, so it is sent in any case."""
    try:
        return page(request, 200 if await exists else 404)
    except Problem as problem:
        return page(request, status_of(problem))

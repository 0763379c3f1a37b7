"""All that a visitor through the tunnel may ask for. A route that is not listed here is closed to them.

Each takes a link or a player's key. None makes a table or a player, takes a file, or has an id that is short
enough to guess. A table's socket makes no table either: `relink` only moves one.
"""

from aiohttp import web

LINKS = ("GET /t/{id}", "GET /g/{id}")
OPEN = {
    *LINKS,
    # The page
    "GET /",
    "GET /players",
    "GET /static/{build}/{name}",
    "GET /api/ways",
    "GET /api/browser/players",
    "PUT /api/browser/players",
    "GET /api/browser/{place}/players",
    "PUT /api/browser/{place}/players",
    # A table or a game, by its link
    "GET /api/tables/{id}",
    "GET /t/{id}/ws",
    "GET /t/{id}/qr.svg",
    "GET /t/{id}/record",
    "GET /api/games/{id}",
    "GET /g/{id}/record",
    # What a player has already
    "GET /api/me",
    "PATCH /api/me",
    "DELETE /api/me",
    "GET /api/me/games",
    "GET /api/me/tables",
    "GET /api/me/export",
    "DELETE /api/me/devices/{id}",
}


def route_of(request: web.Request) -> str | None:
    """As it is written above, or None if the server has no such route."""
    resource = request.match_info.route.resource
    method = "GET" if request.method == "HEAD" else request.method
    return None if resource is None else f"{method} {resource.canonical}"

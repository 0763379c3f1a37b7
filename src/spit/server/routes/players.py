"""Passing a player on to another device."""

from aiohttp import web

from spit import protocol
from spit.archive import players
from spit.hosting.share import PLAYER_BYTES
from spit.protocol.parsing import parse_naming
from spit.server.qr import qr_code
from spit.server.routes.answers import SERVER, VISITOR, as_json
from spit.server.routes.shared import HttpCall

routes = web.RouteTableDef()


@routes.post("/api/me/pass")
async def pass_on(request: web.Request) -> web.Response:
    server, call = request.app[SERVER], HttpCall(request)
    player_id, naming = await call.player_id(), parse_naming(await call.body())
    call.share.take(PLAYER_BYTES)
    await server.lobby.database.write(players.register, player_id, naming.name, naming.face)
    # Never the tunnel's: one's own device would be a guest there, and only for an evening.
    site = server.settings.public_url or server.listeners.nearby_url(request[VISITOR].site)
    # A browser sends nothing that follows the #, so the key reaches no proxy and no log.
    url = f"{site}/players#{call.key}"
    return as_json(protocol.Pass(url, qr_code(url)))

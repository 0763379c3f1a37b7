"""The ways to this server, and their switches, which are for someone at its own computer."""

from aiohttp import web

from spit import protocol
from spit.protocol.problems import Problem
from spit.server.reach import cloudflared
from spit.server.routes.advice import ADVICE, NO_SOCKETS
from spit.server.routes.answers import SERVER, VISITOR, as_json

routes = web.RouteTableDef()


@routes.get("/api/ways")
async def ways(request: web.Request) -> web.Response:
    server, visitor = request.app[SERVER], request[VISITOR]
    listeners, lan, tunnel = server.listeners, server.listeners.lan, server.listeners.tunnel
    answer = protocol.Ways(listeners.shared_url(visitor.site), tunnel.shared_url)
    # The addresses inside a house are no business of anyone outside it.
    if lan.url and not (visitor.is_through_tunnel or listeners.is_proxied):
        answer.lan_url, answer.lan_named_url = listeners.nearby_url(visitor.site), lan.named_url
    if visitor.is_at_this_computer:
        answer.switches = protocol.Switches(
            lan=bool(lan.url) if lan.has_own_listener else None,
            tunnel=tunnel.state,
            tunnel_trouble=tunnel.trouble,
            install_command=cloudflared.INSTALL_COMMAND,
            install_url=cloudflared.DOWNLOADS,
        )
    return as_json(answer)


@routes.post("/api/lan")
async def open_lan(request: web.Request) -> web.StreamResponse:
    _check_at_this_computer(request)
    await request.app[SERVER].listeners.lan.open(resumes=True)
    return await ways(request)


@routes.delete("/api/lan")
async def close_lan(request: web.Request) -> web.StreamResponse:
    _check_at_this_computer(request)
    lan = request.app[SERVER].listeners.lan
    if not lan.has_own_listener:
        raise Problem("forbidden", "this server was opened to the network with --host")
    await lan.switch_off()
    return await ways(request)


@routes.post("/api/tunnel")
async def open_tunnel(request: web.Request) -> web.StreamResponse:
    _check_at_this_computer(request)
    await request.app[SERVER].listeners.tunnel.open()
    return await ways(request)


@routes.delete("/api/tunnel")
async def close_tunnel(request: web.Request) -> web.StreamResponse:
    _check_at_this_computer(request)
    await request.app[SERVER].listeners.tunnel.switch_off()
    return await ways(request)


@routes.post("/api/no-socket")
async def no_socket(request: web.Request) -> web.Response:
    """A proxy may swallow a socket whole, and then only the page knows that there was one."""
    request.app[ADVICE].give(NO_SOCKETS)
    return web.Response(status=204)


def _check_at_this_computer(request: web.Request) -> None:
    if not request[VISITOR].is_at_this_computer:
        raise Problem("forbidden", "only someone at the server's own computer can change who may come in")

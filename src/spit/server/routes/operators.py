"""The routes for whoever runs the server."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spit.server.routes.answers import SERVER, as_json

routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    # Always 200: a balancer that took this server out would end the very games that it has yet to store.
    trouble = request.app[SERVER].lobby.writer.trouble
    return as_json({"status": "degraded", "storage": trouble} if trouble else {"status": "ok"})


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    body = generate_latest(request.app[SERVER].metrics.registry)
    return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

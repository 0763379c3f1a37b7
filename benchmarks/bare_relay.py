"""The least that an aiohttp server can do for a move: two messages of a given size, one to each player."""

import asyncio
import sys

from aiohttp import WSMsgType, web

from spit.server.app import new_event_loop


async def serve(port: int, size: int) -> None:
    tables: dict[str, list[web.WebSocketResponse]] = {}
    answer, news = b"1" * size, b"0" * size

    async def relay(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, decode_text=False)
        await socket.prepare(request)
        table = tables.setdefault(request.match_info["id"], [])
        table.append(socket)
        async for _ in socket:
            for player in table:
                await player.send_frame(answer if player is socket else news, WSMsgType.TEXT)
        table.remove(socket)
        return socket

    app = web.Application()
    app.add_routes([web.get("/t/{id}/ws", relay)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
    print(f"Relaying at http://127.0.0.1:{port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=new_event_loop) as loop:
        loop.run(serve(*map(int, sys.argv[1:])))

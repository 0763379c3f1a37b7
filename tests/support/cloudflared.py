"""A stand-in for cloudflared. It says what the real one says, and relays on loopback.

Run as a script, it is the program. `StandIn` puts it on the PATH, and tells a test about it.
"""

import asyncio
import json
import os
import signal
import sys
from pathlib import Path

HOST = "four-made-up-words.trycloudflare.com"
URL = f"https://{HOST}"
CLIENT = "192.0.2.7"
NO_INTERNET = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
NO_UDP = 'Failed to dial a quic connection error="failed to dial to edge with quic: timeout" connIndex=0'
NO_TCP = (
    'Unable to establish connection with Cloudflare edge error="DialContext error: i/o timeout" connIndex=0'
)
NO_TUNNEL = 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'


class StandIn:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{__file__}" "{folder}" "$@"\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        self.behave("works")
        self.is_in_dns, self.looked_up = True, []
        monkeypatch.setattr("spit.server.reach.names.wait_until_resolves", self._look_up)

    def behave(self, manner):
        """`works`, `offline`, `no udp` or `no way out`."""
        (self._folder / "manner").write_text(manner)

    def lose_connection(self):
        os.kill(self.run["pid"], signal.SIGUSR1)

    def reconnect(self):
        os.kill(self.run["pid"], signal.SIGUSR2)

    async def _look_up(self, name):
        self.looked_up.append(name)
        while not self.is_in_dns:
            await asyncio.sleep(0.005)

    @property
    def run(self):
        """The `pid`, `arguments`, `environment` and relay's `url` of its last run."""
        return json.loads((self._folder / "run.json").read_text())

    @property
    def is_running(self):
        try:
            os.kill(self.run["pid"], 0)
        except ProcessLookupError:
            return False
        return True


async def _relay(port, reader, writer):
    async def pipe(source, sink):
        while data := await source.read(65536):
            sink.write(data)
        sink.close()

    lines = (await reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
    kept = [line for line in lines if not line.lower().startswith(("host:", "cf-connecting-ip:"))]
    added = [f"Host: {HOST}", f"Cf-Connecting-Ip: {CLIENT}", f"X-Forwarded-For: {CLIENT}"]
    if not any(line.startswith("Upgrade") for line in lines):
        added.append("Connection: close")
    back_reader, back_writer = await asyncio.open_connection("127.0.0.1", port)
    back_writer.write("\r\n".join([*kept, *added, "X-Forwarded-Proto: https", "", ""]).encode())
    await asyncio.gather(pipe(reader, back_writer), pipe(back_reader, writer), return_exceptions=True)


def _log(level, text):
    print(f"2026-01-01T12:00:00Z {level} {text}", file=sys.stderr, flush=True)


def _connect(protocol):
    _log("INF", f"Registered tunnel connection connIndex=0 event=0 location=vie02 protocol={protocol}")
    _log("ERR", f"Request failed dest={URL}/t/secret " + "x" * 200_000)
    _log("ERR", f"Request failed dest={URL}/t/secret?Z INF Retrying connection")


def _retry(*errors):
    for error in errors:
        _log("ERR", error)
        _log("INF", "Retrying connection in up to 2s connIndex=0 event=0")


async def _main(folder, *arguments):
    manner = Path(folder, "manner").read_text()
    port = int(arguments[arguments.index("--url") + 1].rpartition(":")[2])
    edge = await asyncio.start_server(lambda *streams: _relay(port, *streams), "127.0.0.1", 0)
    url = f"http://127.0.0.1:{edge.sockets[0].getsockname()[1]}"
    run = {"pid": os.getpid(), "arguments": arguments, "environment": list(os.environ), "url": url}
    protocol = arguments[arguments.index("--protocol") + 1] if "--protocol" in arguments else "quic"
    loop = asyncio.get_running_loop()
    lost = 'Serve tunnel error error="timeout: no recent network activity" connIndex=0'
    loop.add_signal_handler(signal.SIGUSR1, _retry, lost, NO_TUNNEL)
    loop.add_signal_handler(signal.SIGUSR2, _connect, protocol)
    Path(folder, "run.json").write_text(json.dumps(run))
    _log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if manner == "offline":
        sys.exit(NO_INTERNET)
    _log("INF", f"|  {URL}     |")
    if manner != "works" and protocol == "quic":
        _retry(NO_UDP)
    elif manner == "no way out":
        _retry(NO_TCP)
    else:
        _connect(protocol)
    await asyncio.sleep(300)


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))

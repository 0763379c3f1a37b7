"""Cloudflare's `cloudflared` program: how to get it, start it, and read what it says."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spit.protocol.problems import Problem

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
INSTALL_COMMAND = {
    "darwin": "brew install cloudflared",
    "win32": "winget install --id Cloudflare.cloudflared",
}.get(sys.platform)
"""Linux has none: the distributions don't carry it."""

# An error names api.trycloudflare.com, which is the service and not a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
# A quick tunnel has one connection. Only the start of a line counts, since a visitor can write in the rest.
_CONNECTED = re.compile(r"\S+Z INF Registered tunnel connection")
_LOST = re.compile(r"\S+Z [A-Z]{3} (Retrying connection|Connection terminated|Lost connection with the edge)")
_LOG_PREFIX = re.compile(r"^\S+Z (?P<level>[A-Z]{3}) ")
# Its other TUNNEL_ variables could choose a named tunnel, or silence the lines above.
_KEPT_VARIABLES = ("TUNNEL_EDGE_IP_VERSION", "TUNNEL_REGION")
_TETHER = Path(__file__).with_name("tether.py")


class Ended(Exception):
    """The program has ended. The text is its last complaint."""


class Cloudflared:
    def __init__(self, output: asyncio.StreamReader) -> None:
        self.complaint = ""
        self._output = output

    async def address(self) -> str:
        """It is printed first, and leads nowhere yet."""
        while not (found := _ADDRESS.search(await self._next_line())):
            pass
        return found[0]

    async def connects_next(self) -> bool:
        """Waits until it has connected, or has failed to or lost its connection. Then it tries on for ever.

        A program whose output is not read would stop when the pipe is full.
        """
        while not _CONNECTED.match(line := await self._next_line()):
            if _LOST.match(line):
                return False
        self.complaint = ""
        return True

    async def _next_line(self) -> str:
        data = await self._read_line()
        if not data:
            raise Ended(self.complaint)
        line = data.decode(errors="replace").strip()
        prefix = _LOG_PREFIX.match(line)
        # A failed request is logged with its address, which may be a table's link.
        if line and (not prefix or prefix["level"] in ("ERR", "FTL")) and not _ADDRESS.search(line):
            self.complaint = _LOG_PREFIX.sub("", line)[:300]
        return line

    async def _read_line(self) -> bytes:
        """A line that is too long comes as a blank one. `readline` would give its end as another line."""
        is_too_long = False
        while True:
            try:
                data = await self._output.readuntil()
            except asyncio.LimitOverrunError as overrun:
                await self._output.readexactly(overrun.consumed)
                is_too_long = True
                continue
            except asyncio.IncompleteReadError as end:
                data = end.partial
            return b"\n" if is_too_long else data


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    how = f"with `{INSTALL_COMMAND}`" if INSTALL_COMMAND else f"from {DOWNLOADS}"
    raise Problem("no_cloudflared", f"a tunnel needs the program cloudflared on the PATH; install it {how}")


@asynccontextmanager
async def quick_tunnel(program: str, target: str, protocol: str) -> AsyncIterator[Cloudflared]:
    """Runs the program for as long as the block lasts."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TUNNEL_") or name in _KEPT_VARIABLES
    }
    with TemporaryDirectory(prefix="spit-tunnel-", ignore_cleanup_errors=True) as folder:
        # The rules in a user's own config.yml would take the place of --url, and answer 404 to everyone.
        config = Path(folder, "config.yml")
        config.write_text("no-autoupdate: true\n")
        command = [program, "tunnel", "--config", str(config), "--no-autoupdate"]
        command += ["--protocol", protocol, "--url", target]
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-I", str(_TETHER), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            # Ctrl-C must reach the server alone, which stores its games before it lets the players go.
            **_own_process_group(),
        )
        assert process.stdin and process.stdout
        try:
            yield Cloudflared(process.stdout)
        finally:
            with suppress(OSError):
                process.stdin.close()
            await process.wait()


def _own_process_group() -> dict[str, Any]:
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}

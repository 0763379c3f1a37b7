"""`spit` and `spit serve`."""

import contextlib
import gc
import logging
import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spit.cli.terminal import bad_argument, fail

if TYPE_CHECKING:
    from spit.server.settings import Settings
    from spit.storage.database import Location

Port = Annotated[
    int | None,
    typer.Option(
        min=0, max=65535, metavar="PORT", envvar="SPIT_PORT", help="Without it: 7748, or any that is free."
    ),
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", envvar="SPIT_DATA_DIR", help="Where games are kept. Without it: your data folder."
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="SPIT_DATABASE",
        help="postgresql://... or sqlite:///..., in place of the folder.",
    ),
]


def _switch(flag: str, meaning: str) -> Any:
    return typer.Option(f"--{flag}", envvar=f"SPIT_{flag.upper().replace('-', '_')}", help=meaning)


Tunnel = Annotated[bool, _switch("tunnel", "Get a public address from cloudflared, for someone far away.")]


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"spit {version('spit')}")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version, and exit."),
]


def play(
    context: typer.Context,
    port: Port = None,
    data_dir: DataDir = None,
    tunnel: Tunnel = False,
    _version: Version = False,
) -> None:
    """The card races Spit and Speed. With no command: serve this computer alone, and open the browser."""
    if context.invoked_subcommand is None:
        from spit.server.settings import Settings

        _run(Settings(database=find_database(data_dir, None), port=port, tunnel=tunnel), open_browser=True)
    for name in ("port", "data_dir", "tunnel"):
        source = context.get_parameter_source(name)
        if context.invoked_subcommand and source and source.name == "COMMANDLINE":
            raise typer.BadParameter("it goes after the command", param_hint=f"--{name.replace('_', '-')}")


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", envvar="SPIT_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Port = None,
    lan: Annotated[bool, _switch("lan", "Let others on this network join.")] = False,
    tunnel: Tunnel = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="SPIT_PUBLIC_URL", help="Where others find this server."),
    ] = None,
    data_dir: DataDir = None,
    database: DatabaseUrl = None,
    behind_proxy: Annotated[
        bool, _switch("behind-proxy", "Trust X-Forwarded-For, -Proto and -Host.")
    ] = False,
    quick_match: Annotated[bool, _switch("quick-match", "Pair strangers who wait for a game.")] = False,
    max_tables: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", envvar="SPIT_MAX_TABLES", help="Past so many in use, make no more."),
    ] = None,
    no_limits: Annotated[
        bool, _switch("no-limits", "Lift the limits for each address, for load tests.")
    ] = False,
) -> None:
    """Run a server."""
    from spit.server.settings import Limits, Settings
    from spit.server.sites import parse_public_url

    with bad_argument("--public-url"):
        site = None if public_url is None else parse_public_url(public_url)
    if tunnel and (site or behind_proxy):
        cause = "it brings its own address, so it goes with neither --public-url nor --behind-proxy"
        raise typer.BadParameter(cause, param_hint="--tunnel")
    tables = max_tables or Limits.tables
    settings = Settings(
        database=find_database(data_dir, database),
        host=host,
        port=port,
        lan=lan,
        tunnel=tunnel,
        public_url=site,
        behind_proxy=behind_proxy,
        quick_match=quick_match,
        limit_addresses=not no_limits,
        limits=Limits(tables=tables, sockets=max(Limits.sockets, 4 * tables)),
    )
    _run(settings, open_browser=False)


def find_database(data_dir: Path | None, url: str | None) -> "Location":
    from spit.storage.database import locate

    with bad_argument("--data-dir" if url is None else "--database"):
        return locate(data_dir, url)


def _run(settings: "Settings", *, open_browser: bool) -> None:
    import asyncio

    from spit.cli.addresses import print_addresses
    from spit.server.app import new_event_loop, running
    from spit.server.listeners import CannotListen
    from spit.server.page_files import NotBuilt
    from spit.storage.errors import StorageError

    async def serve_until_stopped() -> None:
        stopped = asyncio.Event()
        starting = asyncio.current_task()

        def stop() -> None:
            stopped.set()
            # A start may be waiting for a database that is locked.
            if starting:
                starting.cancel()

        # Windows has no such handlers. There, Ctrl-C cancels this task instead.
        with contextlib.suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop)
        async with running(settings) as server:
            starting = None
            # A full collection stops every table while it runs, and most of it went on what was imported.
            gc.freeze()
            # A move leaves no cycles behind, so frequent collections would find nothing.
            gc.set_threshold(20_000, 4, 4)
            print_addresses(settings, server.listeners)
            if open_browser:
                threading.Thread(target=_open_browser, args=[server.listeners.url], daemon=True).start()
            await stopped.wait()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_sockets()
    # A worker process would otherwise import any file of the current folder that is named like a module.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        with (
            contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError),
            asyncio.Runner(loop_factory=new_event_loop) as runner,
        ):
            runner.run(serve_until_stopped())
    except (CannotListen, NotBuilt, StorageError) as error:
        fail(str(error))


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, `webbrowser` would start a text browser in this very terminal.
    can_show = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    with contextlib.suppress(webbrowser.Error, OSError):
        if can_show and webbrowser.open(url):
            return
    typer.echo("No browser could be opened. Open that address in one yourself.")


def _allow_many_sockets() -> None:
    """Raise the limit on open files. It starts at 1,024 or just 256, and every socket counts."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if most == resource.RLIM_INFINITY else min(most, 65536)
        if 0 <= now < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))

"""`spit` and `spit serve`."""

import contextlib
import gc
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spit.server.listeners import Listeners
    from spit.server.settings import Settings

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="PORT", help="The port. Without it: 7748, or any that is free."),
]


def play(context: typer.Context, port: Port = None) -> None:
    """The card races Spit and Speed. With no command: serve this computer alone, and open the browser."""
    if context.invoked_subcommand is None:
        from spit.server.settings import Settings

        _run(Settings(port=port), open_browser=True)
    elif port is not None:
        raise typer.BadParameter("it goes after the command", param_hint="--port")


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Port = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let others on this network join.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where others find this server: for links and origins.")
    ] = None,
    behind_proxy: Annotated[
        bool, typer.Option("--behind-proxy", help="Trust X-Forwarded-For, -Proto and -Host.")
    ] = False,
    no_limits: Annotated[
        bool, typer.Option("--no-limits", help="Lift the limits for each address, for load tests.")
    ] = False,
) -> None:
    """Run a server."""
    from spit.server.settings import Settings
    from spit.server.visitors import parse_site

    try:
        site = None if public_url is None else parse_site(public_url)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--public-url") from None
    settings = Settings(
        host=host,
        port=port,
        lan=lan,
        public_url=site,
        behind_proxy=behind_proxy,
        limit_addresses=not no_limits,
    )
    _run(settings, open_browser=False)


def _run(settings: "Settings", *, open_browser: bool) -> None:
    import asyncio

    from spit.server.app import new_event_loop, running
    from spit.server.listeners import CannotListen

    async def serve_until_stopped() -> None:
        stopped = asyncio.Event()
        # Windows has no such handlers. There, Ctrl-C cancels this task instead.
        with contextlib.suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
        async with running(settings) as server:
            # A full collection stops every table while it runs, and most of it went on what was imported.
            gc.freeze()
            _print_addresses(settings, server.listeners)
            if open_browser:
                threading.Thread(target=_open_browser, args=[server.listeners.url], daemon=True).start()
            await stopped.wait()

    _allow_many_sockets()
    try:
        with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(serve_until_stopped())
    except CannotListen as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


def _print_addresses(settings: "Settings", listeners: "Listeners") -> None:
    import segno

    typer.echo(f"Spit is running at {listeners.url}")
    if shared_url := settings.public_url or listeners.lan_url:
        typer.echo(f"Others can join at {shared_url}")
        if settings.lan or sys.stdout.isatty():
            code = segno.make_qr(shared_url)
            try:
                code.terminal(compact=True, border=2)
            except UnicodeEncodeError:
                code.terminal(border=2)
    typer.echo("Press Ctrl-C to stop.")


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, `webbrowser` would start a text browser in this very terminal.
    can_show = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    with contextlib.suppress(webbrowser.Error, OSError):
        if can_show and webbrowser.open(url):
            return
    typer.echo("No browser could be opened. Open that address in one yourself.")


def _allow_many_sockets() -> None:
    """A process usually starts with leave to open 1,024 files, or just 256, and may ask for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if most == resource.RLIM_INFINITY else min(most, 65536)
        if 0 <= now < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))

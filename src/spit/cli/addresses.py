"""What a running server says in its terminal about the ways to it."""

import sys
from contextlib import suppress

import segno
import typer

from spit.cli.terminal import printable
from spit.server.listeners import Listeners
from spit.server.settings import Settings


def print_addresses(settings: Settings, listeners: Listeners) -> None:
    """Now, and again whenever one changes."""
    typer.echo(f"Spit is running at {listeners.url}")
    if listeners.is_lan_resumed:
        when = "again" if listeners.lan.url else "again as soon as there is one"
        typer.echo(f"The local network was let in before this restart, so it is let in {when}.")
        typer.echo("To close it, see the menu at any table.")
    if settings.public_url:
        _print_shared(settings.public_url, with_code=settings.lan)
    changes = _Changes(settings, listeners)
    changes.print()
    listeners.on_change.append(changes.print)
    typer.echo("Press Ctrl-C to stop.")


class _Changes:
    def __init__(self, settings: Settings, listeners: Listeners) -> None:
        self._settings, self._lan, self._tunnel = settings, listeners.lan, listeners.tunnel
        self._lan_url: str | None = None
        self._tunnel_state = "off"

    def print(self) -> None:
        # The terminal may have been closed, and the games must go on without it.
        with suppress(OSError):
            if self._lan.url != self._lan_url and not self._settings.public_url:
                self._lan_url = self._lan.url
                self._print_lan()
            if self._tunnel.state != self._tunnel_state:
                self._tunnel_state = self._tunnel.state
                self._print_tunnel()

    def _print_lan(self) -> None:
        if self._lan.url is None:
            typer.echo("The local network is no longer let in.")
            return
        _print_shared(self._lan.url, with_code=self._settings.lan)
        if self._lan.named_url:
            typer.echo(f"On most networks, also at {self._lan.named_url}")

    def _print_tunnel(self) -> None:
        tunnel, hours = self._tunnel, self._settings.limits.tunnel_idle_ms / 3_600_000
        if tunnel.shared_url:
            typer.echo(f"The tunnel is open at {tunnel.shared_url}")
            typer.echo("Send a table's link: a visitor from far away reaches only that and their own games.")
        elif tunnel.state == "starting":
            typer.echo("Opening a tunnel...")
        elif tunnel.state == "reconnecting":
            typer.echo("The tunnel has lost its connection, and is trying to get it back...")
        elif tunnel.state == "off":
            typer.echo("The tunnel is closed.")
        else:
            why = tunnel.trouble or f"nobody far away has used it for {hours:g} hours."
            typer.echo(printable(f"The tunnel has closed: {why}"))
            typer.echo("Games here go on. The menu at any table opens a new tunnel, with a new address.")


def _print_shared(url: str, *, with_code: bool = False) -> None:
    typer.echo(f"Others can join at {url}")
    if with_code or sys.stdout.isatty():
        code = segno.make_qr(url)
        try:
            code.terminal(compact=True, border=2)
        except UnicodeEncodeError:
            code.terminal(border=2)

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
    # Whoever closed the output before starting a server does not want to read it.
    if sys.__stdout__:
        typer.echo(f"Spit is running at {listeners.url}")
    changes = _Changes(settings, listeners)
    listeners.on_change.append(changes.print)
    # A server goes on once it has printed its address, whatever becomes of its output.
    with suppress(OSError):
        if listeners.lan.url and listeners.lan.has_own_listener and not settings.lan:
            typer.echo("This network was let in before this restart, so it is let in again.")
            typer.echo("To close it, see the menu at any table.")
        elif listeners.lan.is_wanted and not listeners.lan.url:
            changes.print_lan()
        if settings.public_url:
            _print_shared(settings.public_url, with_code=settings.lan)
        changes.print()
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
                self.print_lan()
            if self._tunnel.state != self._tunnel_state:
                self._tunnel_state = self._tunnel.state
                self._print_tunnel()

    def print_lan(self) -> None:
        lan = self._lan
        if lan.url:
            _print_shared(lan.url, with_code=self._settings.lan)
            if lan.named_url:
                typer.echo(f"On most networks, also at {lan.named_url}")
        elif not lan.has_own_listener or (lan.is_wanted and not lan.networks):
            typer.echo("This computer is on no network that others could join.")
        elif lan.is_wanted:
            typer.echo("Nobody else is let in: this does not look like the network that you let in before.")
            typer.echo('To let it in, press "Let others on this Wi-Fi join" at a table.')
            if self._settings.lan and lan.memory.file:
                typer.echo(printable(f"With no browser here, delete {lan.memory.file} and start again."))
        else:
            typer.echo("The local network is no longer let in.")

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

"""`spit bot`: a bot sits down at a live table."""

from contextlib import suppress
from typing import Annotated

import typer

from spit.cli.terminal import bad_argument, fail

BOT_HELP = (
    "A level from 1 to 10, or module:Class@LEVEL for a strategy with that level's reflexes. "
    "To give the class arguments: 'module:Class(depth=3)@LEVEL'."
)


def bot(
    url: Annotated[str, typer.Argument(help="The link to a table for a friend.")],
    name: Annotated[str, typer.Option("--bot", metavar="BOT", help=BOT_HELP)] = "5",
) -> None:
    """Seat a bot at the table with this link. It stays for rematches."""
    import asyncio

    from spit.bots.named import StrategyError, entrant
    from spit.client import TableError, play_at, socket_url

    with bad_argument("URL"):
        address = socket_url(url)
    with bad_argument("--bot"):
        player = entrant(name)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(play_at(address, player, _tell))
    except (TableError, StrategyError) as error:
        fail(str(error))


def _tell(news: str) -> None:
    try:
        typer.echo(news)
    except OSError as error:
        # The client would take it for a lost connection, and dial again.
        fail(f"can't use the output: {error.strerror}")

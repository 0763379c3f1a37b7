"""Arguments and terminal output. A command imports its parts only when it runs."""

import io
import os
import sys
from typing import TextIO

import typer

from spit.cli import backup, bot, replay, serve, simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(serve.play)
app.command()(serve.serve)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(simulate.simulate)
app.command()(replay.replay)
app.command()(bot.bot)


def main() -> None:
    # A closed stream becomes the null device, or the next socket or database would get its number.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdout, sys.stderr = _unbuffered(1, sys.stdout), _unbuffered(2, sys.stderr)
    try:
        app(prog_name="spit")
    except OSError as error:
        sys.exit(f"Error: {error}")
    except SystemExit as end:
        # Typer ends at a broken pipe without a word.
        sys.exit(f"Error: {end.__context__}" if isinstance(end.__context__, BrokenPipeError) else end.code)


def _unbuffered(descriptor: int, stream: TextIO | None) -> TextIO:
    """As `python -u` has it. A buffer would keep what a failed write left, and fail again at every flush."""
    raw = open(descriptor, "wb", buffering=0, closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(raw, stream.encoding if stream else None, "backslashreplace", write_through=True)

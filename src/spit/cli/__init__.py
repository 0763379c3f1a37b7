"""Arguments and terminal output. A command imports its parts only when it runs."""

import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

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
    # The next socket or database would get a closed stream's number. What takes its place takes no writes.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdout = _unbuffered(1, sys.stdout)
    sys.stderr = _unbuffered(2 if sys.stderr else os.open(os.devnull, os.O_WRONLY), sys.stderr)
    try:
        app(prog_name="spit")
    except (OSError, SystemExit) as end:
        # Typer ends at a broken pipe without a word.
        error = end.__context__ if isinstance(end.__context__, BrokenPipeError) else end
        if not isinstance(error, OSError):
            raise
        with suppress(OSError):
            print(f"Error: can't use {error.filename or 'the output'}: {error.strerror}", file=sys.stderr)
        sys.exit(1)


class _Output(io.FileIO):
    """Writes all, or fails. A lasting buffer would keep what failed, and fail again at every flush."""

    def write(self, data: Any) -> int:
        with open(self.fileno(), "wb", closefd=False) as buffered:
            return buffered.write(data)


def _unbuffered(descriptor: int, stream: TextIO | None) -> TextIO:
    raw = _Output(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, stream.encoding if stream else None, "backslashreplace", write_through=True)

"""What the commands share when they write to a terminal."""

import json
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

import typer

from spit.rules.options import Rules, options_of

_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def printable(text: str) -> str:
    """Someone else's text, with anything that would steer or break the terminal spelled out."""
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) == "Cc" or letter in _BIDI_CONTROLS else letter
        for letter in text
    )


@contextmanager
def bad_argument(name: str) -> Iterator[None]:
    """A `ValueError` in this block ends the command with status 2."""
    try:
        yield
    except ValueError as error:
        fail(f"Invalid value for {name}: {error}", status=2)


def fail(cause: str, status: int = 1) -> NoReturn:
    """End the command with an error."""
    print("Error:", "\n".join(map(printable, cause.split("\n"))), file=sys.stderr)
    raise typer.Exit(status)


def clock(duration_ms: float) -> str:
    minutes, seconds = divmod(round(duration_ms / 1000), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


def rules_in_words(options: Mapping[str, Any]) -> str:
    """The game's name, with the options that are not the defaults."""
    defaults = options_of(Rules()) | {"game": options.get("game", "spit")}
    changed = [
        f"{name}={json.dumps(value)}" for name, value in options.items() if value != defaults.get(name)
    ]
    return f"{defaults['game'].title()} ({', '.join(changed)})" if changed else str(defaults["game"].title())

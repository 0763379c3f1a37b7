"""`spit` as a real process."""

import os
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def spit(*arguments, prelude="", browser="true"):
    """The running command. `prelude` is Python that replaces a part of the machine around it."""
    start = ["-c", f"{prelude}\nfrom spit.cli import main\nmain()"] if prelude else ["-m", "spit"]
    with subprocess.Popen(
        [sys.executable, *start, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, "BROWSER": browser, "PYTHONUTF8": "1"},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    return process.stdout.readline().split()[-1]


def outcome(*arguments):
    """The status of a command that ends by itself, and what it said on its error stream."""
    with spit(*arguments) as process:
        _, said = process.communicate(timeout=60)
    return process.returncode, said

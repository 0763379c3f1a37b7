"""The command, when its streams are closed or full, or go while it runs."""

import json
import os
import resource
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from deploy.cluster import fetch, free_port

RECORD = Path(__file__).parents[1] / "fixtures/record-v1-spit.json"


@contextmanager
def in_a_shell(line, **streams):
    command = ["sh", "-c", f'unset PYTHONUNBUFFERED; exec "$0" -Bm spit {line}', sys.executable]
    with subprocess.Popen(command, text=True, **{"stderr": subprocess.PIPE} | streams) as process:
        try:
            yield process
        finally:
            process.kill()


def outcome(line, **streams):
    with in_a_shell(line, **streams) as process:
        said = process.communicate(timeout=60)[1]
    return process.returncode, said


@pytest.mark.parametrize("line", [f"replay '{RECORD}' --json", "serve --port 0"])
def test_a_full_output_gives_one_line_and_status_1(line):
    assert outcome(f"{line} >/dev/full") == (1, "Error: can't use the output: No space left on device\n")


def test_so_does_an_output_that_is_closed_or_fills_up_within_a_line(tmp_path):
    assert outcome(f"replay '{RECORD}' >&-") == (1, "Error: can't use the output: Bad file descriptor\n")
    small = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))  # noqa: E731
    line = f"replay '{RECORD}' --json >'{tmp_path}/cut'"
    assert outcome(line, preexec_fn=small) == (1, "Error: can't use the output: File too large\n")


def test_so_does_a_pipe_whose_reader_has_gone():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert outcome("--help", stdout=pipe) == (1, "Error: can't use the output: Broken pipe\n")


def test_a_bot_does_not_take_a_full_output_for_a_lost_connection(server):
    link = json.loads(fetch(f"{server.url}/api/tables", b'{"opponent": "friend"}'))["url"]
    assert outcome(f"bot {link} >/dev/full") == (1, "Error: can't use the output: No space left on device\n")


def test_a_server_with_no_streams_serves_and_stops_cleanly():
    port, health, deadline = free_port(), None, time.monotonic() + 60
    with in_a_shell(f"serve --port {port} <&- >&- 2>&-") as process:
        while health is None and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
            with suppress(OSError):
                health = fetch(f"http://127.0.0.1:{port}/healthz")
        assert_serves_and_stops(process, port)


def test_a_server_outlives_its_terminal():
    port = free_port()
    window, terminal = os.openpty()
    with in_a_shell(f"serve --port {port}", stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(window) as shown:
            assert any("Ctrl-C" in line for line in shown)
        # The server logs advice at this, and that write fails.
        fetch(f"http://127.0.0.1:{port}/api/no-socket", b"{}")
        assert_serves_and_stops(process, port)


def assert_serves_and_stops(process, port):
    assert json.loads(fetch(f"http://127.0.0.1:{port}/api/replay", RECORD.read_bytes()))["frames"]
    process.terminate()
    assert process.wait(60) == 0


@pytest.mark.parametrize("line", ["serve --data-dir '~nosuchuser/x'", "backup x --data-dir '~nosuchuser/x'"])
def test_a_home_folder_that_does_not_exist_is_a_bad_argument(spit, line):
    result = spit(line)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "--data-dir" in result.stderr and "~nosuchuser" in result.stderr


def test_version_prints_the_projects_version_and_starts_no_server(spit):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    result = spit("--version")
    assert (result.exit_code, result.stdout) == (0, f"spit {project['version']}\n")

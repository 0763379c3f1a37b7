"""The settings for where two pockets meet, from `make site` to what the page is told."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.site import __main__ as command
from scripts.site.meeting import PUBLIC_RELAYS, PUBLIC_STUN, Meeting

ROOT = Path(__file__).parents[1]
AWKWARD = """turn:me:$x$(y'"`z`;#\\ *@t.example"""


@pytest.fixture
def build(monkeypatch, tmp_path):
    """Runs the command without building anything, and gives the meeting that it would build with."""
    meetings = []
    monkeypatch.setattr(command, "engine_files", dict)
    monkeypatch.setattr(command, "assemble", lambda *arguments: meetings.append(arguments[-1]) or {})

    def build(*arguments):
        monkeypatch.setattr(sys, "argv", ["site", str(tmp_path / "site"), *arguments])
        command.main()
        return meetings.pop()

    return build


def test_a_list_takes_the_place_of_the_public_servers(build):
    assert vars(build()) == vars(Meeting(PUBLIC_RELAYS, PUBLIC_STUN))
    meeting = build("--relays", " WSS://A.example ,\nws://10.0.0.1:7777/r?k=V, ", "--stun=")
    assert (meeting.relays, meeting.ice_servers) == (["wss://a.example", "ws://10.0.0.1:7777/r?k=V"], [])
    assert meeting.sources() == " wss://a.example ws://10.0.0.1:7777/r"


def test_a_site_with_no_relays_names_no_server(build):
    meeting = build("--relays=", "--turn=turn:me:secret@t.example")
    assert (meeting.marks(), meeting.sources()) == ("", "")


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("stun:s.example", ["stun:s.example"]),
        ("stun://[2001:db8::1]:3478/", ["stun:[2001:db8::1]:3478"]),
        ("turn:me:pw@t.example:3478", ["turn:t.example:3478", "me", "pw"]),
        ("turns://17%3Ame:a%2Cb@t.example?transport=TCP", ["turns:t.example?transport=tcp", "17:me", "a,b"]),
        ("turn:me:a/b+c=:d@e?#@[::1]:80", ["turn:[::1]:80", "me", "a/b+c=:d@e?#"]),
        ("turn:t.example:3478", ["turn:t.example:3478", "spit", "spit"]),
    ],
)
def test_a_server_is_given_as_browsers_want_it(url, server):
    expected = dict(zip(["urls", "username", "credential"], server, strict=False))
    assert Meeting(**{url[:4]: [url]}).ice_servers == [expected]


@pytest.mark.parametrize(
    ("option", "fault"),
    [
        ("--relays=wss://a.example,https://b.example", "address 2 of RELAYS does not begin like wss://"),
        ("--relays=wss://", "host name"),
        ("--relays=wss://*.example", "host name"),
        ("--relays=wss://a.example;script-src", "host name"),
        ("--relays=wss://bücher.example", "ASCII"),
        ("--relays=wss://10.1", "no IP address"),
        ("--relays=wss://[2001:db8::1]", "IPv6"),
        ("--relays=wss://a.example:65536", "port"),
        ("--relays=wss://a.example/;script-src", "percent-encoding"),
        ('--relays=wss://a.example/"><script>', "percent-encoding"),
        ("--relays=wss://a.example/#b", "fragment"),
        ("--relays=wss://a.example/b/../c", "leading dot"),
        ("--relays=wss://me:secret@a.example", "password"),
        ("--relays=ws://localhost:7777,ws://localhost.example", "address 2 of RELAYS begins with ws://"),
        ("--stun=turn:me:secret@t.example", "address 1 of STUN does not begin like stun:"),
        ("--stun=stun:s.example?transport=udp", "more than a host and a port"),
        ("--stun=stun:s.example:0", "port"),
        ("--stun=stun:[fe80::1%eth0]", "no IP address"),
        ("--turn=turn:me:secret,secret@t.example", "password with a comma"),
        ("--turn=turn:me:secret@t.example?transport=tls", "?transport=tcp"),
        ("--turn=turn:me:secret%ff@t.example", "%25"),
        ("--turn=turn:secret@t.example", "both a name and a password"),
        (f"--turn=turn:{'ü' * 255}:secret@t.example", "509 bytes"),
    ],
    ids=lambda text: text[:50],
)
def test_a_bad_address_stops_the_build_with_its_fault_and_no_password(build, option, fault):
    with pytest.raises(SystemExit) as stop:
        build(option, "--url=https://cards.example")
    assert fault in stop.value.code and "secret" not in stop.value.code


@pytest.mark.parametrize(
    ("environment", "arguments", "options"),
    [
        ({}, [], []),
        ({"RELAYS": "", "STUN": " ", "TURN": ""}, [], []),
        ({"STUN": "stun:s.example"}, ["RELAYS=", "STUN="], ["--relays=", "--stun="]),
        (
            {"RELAYS": "wss://a,\nwss://b", "TURN": AWKWARD},
            [],
            ["--relays=wss://a,\nwss://b", f"--turn={AWKWARD}"],
        ),
        ({}, [f"TURN={AWKWARD}"], [f"--turn={AWKWARD}"]),
    ],
)
def test_make_passes_on_just_what_was_set_as_it_was_typed(tmp_path, environment, arguments, options):
    (tmp_path / "python").symlink_to(sys.executable)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/site.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    ready = ["--old-file=.venv/play-ready", "--old-file=node_modules/vitest/package.json", "BIN=."]
    printed = subprocess.check_output(
        ["make", "--file", ROOT / "Makefile", *ready, "site", *arguments],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], **environment},
    )
    assert json.loads(printed) == ["--server", "", "--url", "", *options]

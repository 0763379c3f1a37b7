"""`spit` and `spit serve` as real processes."""

import json
import signal
import socket

import aiohttp
import pytest

from deploy.cluster import fetch
from tests.support.command import address_of, outcome, spit
from tests.support.threaded_server import AT_HOME, LAN_ADDRESS


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_spit_finds_another_port_and_opens_the_browser_there(taken_port):
    prelude = f"import spit.server.listeners as it; it.DEFAULT_PORT = {taken_port}"
    with spit(prelude=prelude, browser="echo opened %s") as process:
        url = address_of(process)
        assert url.startswith("http://127.0.0.1:") and url != f"http://127.0.0.1:{taken_port}"
        assert f"opened {url}\n" in iter(process.stdout.readline, "")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_with_no_browser_it_keeps_running_until_a_signal_ends_it_cleanly(stop):
    with spit("--port", "0", prelude="import webbrowser; webbrowser.open = lambda url: False") as process:
        url = address_of(process)
        assert any("No browser" in line for line in process.stdout)
        link = json.loads(fetch(f"{url}/api/tables", b"{}"))
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{link['url']}/ws") as player:
            await player.send_json({"type": "join"})
            assert (await player.receive_json())["seats"] == [0]
            process.send_signal(stop)
            async for _ in player:
                pass
        assert (player.close_code, process.wait(30), process.stderr.read()) == (1001, 0, "")


def test_a_port_that_was_asked_for_and_is_taken_is_an_error(taken_port):
    status, said = outcome("serve", "--port", taken_port)
    assert status == 1
    assert said == f"Error: port {taken_port} on 127.0.0.1 is already in use; choose another with --port\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ("--port", "70000"),
        ("--public-url", "cards.example"),
        ("--public-url", "https://cards.example/a/../b"),
        ("--tunnel", "--behind-proxy"),
    ],
)
def test_a_bad_argument_exits_with_2_and_is_named(arguments):
    status, said = outcome("serve", *arguments)
    assert status == 2
    assert arguments[0] in said and "Traceback" not in said


def test_lan_prints_the_address_and_its_qr_code_and_links_use_it():
    with spit("serve", "--lan", "--port", "0", prelude=AT_HOME) as process:
        url, lan_url = address_of(process), address_of(process)
        assert lan_url == url.replace("127.0.0.1", LAN_ADDRESS)
        assert "█" in process.stdout.readline()
        assert json.loads(fetch(f"{url}/api/tables", b"{}"))["url"].startswith(lan_url)
        assert json.loads(fetch(f"{lan_url}/healthz")) == {"status": "ok"}

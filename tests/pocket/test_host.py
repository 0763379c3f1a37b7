"""The pocket's Python, on this Python and with no browser."""

import asyncio
import io
import json
import shutil
import zipfile
from functools import partial
from pathlib import Path

import pytest

from spit.hosting.api import ROUTES
from spit.hosting.connection import CLOSE_NORMALLY
from spit.hosting.lobby import SWEEP_MS
from spit.hosting.settings import DAY_MS, HostSettings
from spit.pocket.host import Pocket
from spit.protocol import CLOSE_FOR_GOOD
from spit.table.storing import is_worth_coming_back_to
from tests.support.clock import VirtualClock
from tests.support.formats import as_far_as
from tests.support.visitor import key_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Talker:
    """Has a `socket`, and an `inbox` of all that comes from it."""

    patience_s = 10

    def send(self, kind, **fields):
        self.socket.receive("m", json.dumps({"type": kind, **fields}))

    async def hears(self, kind, **fields):
        async with asyncio.timeout(self.patience_s):
            while not (message := await self.inbox.get()).items() >= {"type": kind, **fields}.items():
                pass
        return message


class Browser(Talker):
    """Stands in for the worker. What it has kept is a copy of the file alone, as in IndexedDB."""

    def __init__(self, folder, stored=None):
        folder.mkdir()
        self.file, self.kept = folder / "spit.db", folder / "kept.db"
        if stored:
            shutil.copy(stored, self.file)
        self.may_keep = asyncio.Event()
        self.may_keep.set()
        self.pocket = Pocket(str(self.file), self._keep)

    async def _keep(self):
        await self.may_keep.wait()
        shutil.copy(self.file, self.kept)

    async def has_a_game(self):
        async with asyncio.timeout(self.patience_s):
            while not (await self.ask("/api/me/games"))[1]["games"]:
                await asyncio.sleep(0.01)

    async def ask(self, target, method="GET", body=b"", key=None):
        status, headers, answer = await self.pocket.reply_to(method, target, key or key_of("Ada"), body)
        is_json = dict(headers).get("Content-Type") == "application/json"
        return status, json.loads(answer) if is_json else answer

    async def sit_down(self, table_id=None, **body):
        table_id = table_id or (await self.ask("/api/tables", "POST", json.dumps(body).encode()))[1]["id"]
        self.inbox = asyncio.Queue()
        deliver = lambda _, text: self.inbox.put_nowait(json.loads(text))  # noqa: E731
        hang_up = lambda code: self.inbox.put_nowait({"type": "closed", "code": code})  # noqa: E731
        self.socket = self.pocket.open_socket(table_id, deliver, hang_up)
        self.send("join", name="Ada", player=key_of("Ada"))
        return table_id


@pytest.fixture
async def browser(tmp_path):
    return Browser(tmp_path / "first")


async def test_a_result_is_shown_only_once_the_file_alone_holds_it(browser, tmp_path):
    await browser.sit_down()
    browser.send("move", id=1, seat=0, move="spit")
    await browser.hears("state", ack=1)
    await browser.pocket.settle()
    browser.may_keep.clear()
    browser.send("resign", seat=0)
    showing = asyncio.create_task(browser.hears("table", phase="finished"))
    await browser.has_a_game()
    assert not showing.done()
    browser.may_keep.set()
    game = (await showing)["result"]["game"]

    later = Browser(tmp_path / "later", browser.kept)
    assert [one["id"] for one in (await later.ask("/api/me/games"))[1]["games"]] == [game]
    assert (await later.ask(f"/api/games/{game}"))[1]["result"]["by"] == "resign"
    assert len(zipfile.ZipFile(io.BytesIO((await later.ask("/api/me/export"))[1])).namelist()) == 1


async def test_every_shared_route_is_reached(browser):
    for method, path, _ in ROUTES:
        _, answer = await browser.ask(path.replace("{", "").replace("}", ""), method)
        assert not isinstance(answer, dict) or answer.get("code") not in ("not_found", "server_error"), path


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        (["/api/codes/CDFHJK"], 404, "not_found"),
        (["/api/games/a%00b"], 404, "no_such_game"),
        (["/api/me/games?before=x"], 400, "bad_request"),
        (["/api/me", "GET", b"", "short"], 401, "bad_key"),
        (["/api/replay", "POST", bytes(9 << 20)], 413, "record_too_large"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
async def test_a_bad_request_gets_the_error_that_a_server_gives(browser, request_, status, code):
    found, answer = await browser.ask(*request_)
    assert (found, answer["code"]) == (status, code)


async def test_a_socket_outlives_a_bad_message_and_ends_for_good_at_no_table(browser):
    await browser.sit_down()
    browser.socket.receive("m", "{")
    await browser.hears("error", code="bad_message")
    browser.send("move", id=1, seat=0, move="spit")
    await browser.hears("state", ack=1)

    await browser.sit_down("nowhere")
    await browser.hears("error", code="no_such_table")
    await browser.hears("closed", code=CLOSE_FOR_GOOD)


@pytest.fixture
def clock(monkeypatch):
    """The tables' clock in each pocket that is opened from now on."""
    clock = VirtualClock()
    monkeypatch.setattr("spit.pocket.host.HostSettings", partial(HostSettings, clock=clock))
    return clock


async def let_years_pass(browser, clock):
    # The first sweep puts the tables away, and a later one removes those that have lapsed.
    for ms in (SWEEP_MS, 1000 * DAY_MS, 1000 * DAY_MS):
        await browser.pocket.settle()
        clock.stand_still(ms)
        clock.advance(0)
        await asyncio.sleep(0.01)
    await browser.pocket.settle()


async def begin_game(browser, clock, **body):
    table = await browser.sit_down(**body)
    for seat in (0, 1) if body["opponent"] == "here" else (0,):
        browser.send("move", id=seat + 1, seat=seat, move="spit")
        await browser.hears("state", ack=seat + 1)
    clock.advance(3000)
    await browser.hears("table", phase="playing")
    return table


@pytest.mark.parametrize(
    ("body", "last_step", "stays"),
    [
        ({"opponent": "computer"}, "flip", True),
        ({"opponent": "here"}, "flip", True),
        ({"opponent": "here"}, "resign", True),
        ({"opponent": "here"}, "keep", True),
        ({"opponent": "here"}, "sit", False),
        ({"opponent": "computer"}, "sit", False),
        ({"opponent": "computer"}, "resign", True),
        ({"tutorial": True}, "sit", False),
    ],
    ids=str,
)
async def test_only_a_table_with_nothing_to_come_back_to_lapses(clock, tmp_path, body, last_step, stays):
    browser = Browser(tmp_path / "phone")
    if last_step in ("flip", "resign"):
        table = await begin_game(browser, clock, **body)
    else:
        table = await browser.sit_down(**body)
        await browser.hears("table")
    if last_step == "resign":
        browser.send("resign", seat=0)
        await browser.hears("table", phase="finished")
    if last_step == "keep":
        browser.send("keep", name="Ours")
        await browser.hears("table")
    browser.socket.close(CLOSE_NORMALLY)
    await let_years_pass(browser, clock)

    later = Browser(tmp_path / "later", browser.kept)
    assert (await later.ask(f"/api/tables/{table}"))[0] == (200 if stays else 404)
    assert len((await later.ask("/api/me/games"))[1]["games"]) == (last_step == "resign")
    if stays:
        await later.sit_down(table)
        phases = {"flip": "playing", "resign": "finished", "keep": "setup"}
        await later.hears("table", phase=phases[last_step])
        later.send("standings")
        assert len((await later.hears("standings"))["all_time"]) == (last_step == "resign")


def test_a_table_that_cannot_be_read_is_not_cleared_away():
    assert all(map(is_worth_coming_back_to, ["{", "{}", "[]"]))


async def test_an_open_table_is_not_closed_for_being_idle(clock, tmp_path):
    browser = Browser(tmp_path / "phone")
    await browser.sit_down()
    await browser.hears("table")
    await let_years_pass(browser, clock)
    browser.send("move", id=1, seat=0, move="spit")
    await browser.hears("state", ack=1)


async def test_the_first_stored_format_opens_however_much_later(clock, tmp_path):
    fixture = json.loads((FIXTURES / "pocket-v1.json").read_bytes())
    browser = Browser(tmp_path / "phone", FIXTURES / "pocket-v1.db")
    await let_years_pass(browser, clock)
    games = (await browser.ask("/api/me/games"))[1]["games"]
    assert [(await browser.ask(f"/api/games/{game['id']}"))[0] for game in games] == [200] * fixture["games"]
    visits = fixture["copy"]["settings"]["visits"]
    [table] = [name.split()[0] for name, visit in visits.items() if visit["unfinished"]]
    await browser.sit_down(table)
    assert as_far_as(fixture["view"], (await browser.hears("state"))["view"]) == fixture["view"]

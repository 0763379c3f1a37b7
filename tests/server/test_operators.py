"""What someone who hosts a server watches and sets."""

import json
import re
from pathlib import Path
from urllib.error import HTTPError

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command

from deploy.cluster import fetch
from spit.cli import app
from tests.support.command import address_of, spit
from tests.support.positions import a_race

DOCS = Path(__file__).parents[2] / "docs"


async def test_the_metrics_count_what_happened_and_are_all_in_the_docs(server):
    _, ada, ben = await server.friends(a_race(), rtts_ms=(0, 100))
    await server.listen(2000)
    await ada.move("play 0 0")
    await ben.move("play 0 0")
    await server.wait(100)
    await ada.say("nonsense")
    async with server.http.get(f"{server.url}/metrics") as answer:
        families = list(text_string_to_metric_families(await answer.text()))
    values = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}
    expected = {
        ("spit_tables",): 1,
        ("spit_sockets",): 2,
        ("spit_moves_total",): 1,
        ("spit_refusals_total", "beaten"): 1,
        ("spit_refusals_total", "bad_message"): 1,
        ("spit_answer_seconds_count",): 2,
        ("spit_hold_seconds_sum",): 0.1,
        ("spit_storage_lag_seconds",): 0,
    }
    assert {name: values[name] for name in expected} == expected
    assert values["spit_event_loop_lag_seconds_count",] > 0
    ours = {family.name for family in families if re.fullmatch(r"spit_.*(?<!_created)", family.name)}
    rows = re.findall(r"(?m)^\| `spit_.*?\|", (DOCS / "servers.md").read_text("utf-8"))
    assert {name.removesuffix("_total") for name in re.findall(r"spit_\w+", "".join(rows))} == ours


def test_each_flag_has_a_variable_and_both_are_in_the_docs():
    for option in get_command(app).commands["serve"].params:
        flag = option.opts[0]
        assert option.envvar == "SPIT" + flag[1:].upper().replace("-", "_")
        assert f"\n| `{flag}" in (DOCS / "hosting.md").read_text("utf-8")


def test_a_server_can_be_set_up_by_its_environment_alone(monkeypatch):
    for name, value in {"SPIT_PORT": "0", "SPIT_QUICK_MATCH": "1", "SPIT_MAX_TABLES": "1"}.items():
        monkeypatch.setenv(name, value)
    with spit("serve") as server:
        url = address_of(server)
        assert fetch(f"{url}/queue")
        fetch(f"{url}/api/tables", b"{}")
        with pytest.raises(HTTPError, match="503") as refusal:
            fetch(f"{url}/api/tables", b"{}")
        assert json.load(refusal.value)["code"] == "server_full"

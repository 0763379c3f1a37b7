"""Two real nodes on PostgreSQL behind HAProxy: `make test-cluster`."""

import asyncio
import json
import re
import signal
import ssl
from contextlib import AsyncExitStack
from typing import NamedTuple

import aiohttp
import pytest

from deploy.cluster import HAProxy, Node, balanced_nodes, fetch
from spit.records.reader import read_record
from tests.support.relay import Relay
from tests.support.scripted_player import moves_in, new_game, seated
from tests.support.visitor import key_of


class Cluster(NamedTuple):
    proxy: HAProxy
    nodes: list[Node]
    http: aiohttp.ClientSession
    stack: AsyncExitStack

    async def games_on_both_nodes(self):
        games = {}
        while len(games) < 2:
            players = await new_game(self.stack, self.http, self.proxy.url)
            games.setdefault(self.proxy.node_of(players[0].url), players)
        for ada, _ in games.values():
            await ada.sees_moves(5)
        return games[self.nodes[0]], games[self.nodes[1]]

    async def until_up(self, node):
        while not re.search(
            rf"^nodes,node{self.nodes.index(node) + 1},.*,UP,", self.proxy.ask("show stat"), re.M
        ):
            await asyncio.sleep(0.1)

    async def finish(self, ada):
        """The moves in the record of Ada's game, once it has shown that it is still in play."""
        await ada.sees_moves(5)
        await ada.resign()
        async with self.http.get(f"{ada.url}/record") as answer:
            return moves_in(read_record(await answer.read()).entries)


@pytest.fixture
async def cluster(postgresql_url):
    """Both nodes start at once on an empty database."""
    async with AsyncExitStack() as stack:
        proxy, nodes = stack.enter_context(balanced_nodes(postgresql_url, "--quick-match"))
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=proxy.certificate))
        http = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
        yield Cluster(proxy, nodes, http, stack)


def all_but_a_waiting_call(stored, seen):
    return seen in (stored, [*stored, [0, "spit"]], [*stored, [1, "spit"]])


async def test_a_cookie_from_one_node_is_read_by_the_other(cluster):
    one, other = (f"{node.url}/api/browser/players" for node in cluster.nodes)
    remembered = {"players": [{"key": key_of("Ada"), "name": "Ada", "face": ""}]}
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(cookie_jar=jar, headers={"Host": "cards.localhost"}) as http:
        await http.put(one, json=remembered)
        assert await (await http.get(other)).json() == remembered


async def test_any_node_makes_a_table_and_serves_any_code_game_and_player(cluster):
    one, other = (node.url for node in cluster.nodes)
    table = json.loads(fetch(f"{one}/api/tables", b'{"opponent": "friend"}'))["id"]
    async with seated(cluster.http, f"{cluster.proxy.url}/t/{table}", "Ada") as ada:
        for base in (one, other):
            assert json.loads(fetch(f"{base}/api/codes/{ada.table['code']}"))["id"] == table
        async with seated(cluster.http, ada.url, "Benedek"):
            await cluster.finish(ada)
    game = ada.table["result"]["game"]
    for base in (one, other):
        assert fetch(f"{base}/t/{table}/record") == fetch(f"{base}/g/{game}/record")
        headers = {"Spit-Key": key_of("Benedek")}
        async with cluster.http.get(f"{base}/api/me/games", headers=headers) as answer:
            assert [past["id"] for past in (await answer.json())["games"]] == [game]
    async with cluster.http.get(f"{cluster.proxy.url}/metrics") as answer:
        assert answer.status == 403


async def test_the_queue_is_on_one_node(cluster):
    async def paired():
        async with cluster.http.ws_connect(f"{cluster.proxy.url}/queue/ws") as socket:
            await socket.send_json({"type": "seek", "game": "spit"})
            return [json.loads(frame.data) async for frame in socket][-1]

    first, second = await asyncio.gather(paired(), paired())
    async with seated(cluster.http, first["url"], "Ada", token=first["token"]) as ada:
        await cluster.stack.enter_async_context(
            seated(cluster.http, second["url"], "Ben", token=second["token"])
        )
        await ada.sees_moves(3)
        assert ada.table["opponent"] == "stranger"


async def test_when_a_node_is_killed_the_other_takes_its_tables_and_keeps_them_when_it_returns(cluster):
    (ada, ben), (untouched, _) = await cluster.games_on_both_nodes()
    dead = cluster.nodes[0]
    dead.stop(signal.SIGKILL)
    await ada.until(lambda: len(ada.views) == 2)
    await ada.sees_moves(3)
    await asyncio.to_thread(dead.start)
    await cluster.until_up(dead)
    async with seated(cluster.http, ada.url, "Cy") as spectator:
        await spectator.sees_moves(3)
    assert (ada.seat, ben.seat, len(ada.views), len(untouched.views)) == (0, 1, 2, 1)
    assert len(await cluster.finish(ada)) > 10


async def test_a_familys_round_and_standings_go_on_when_their_node_is_killed(cluster):
    ada, ben = await new_game(cluster.stack, cluster.http, cluster.proxy.url)
    cy = await cluster.stack.enter_async_context(seated(cluster.http, ada.url, "Cy", face="owl"))
    await ada.send("format", format="round_robin")
    await ada.send("keep", name="Ours")
    await cluster.finish(ada)

    async def evening():
        await cy.until(lambda: cy.table["result"] and all(one["present"] for one in cy.table["members"]))
        cy.standings = None
        await cy.send("standings")
        await cy.until(lambda: cy.standings)
        return cy.standings, [cy.table[part] for part in ("kept", "members", "contest", "up_next")]

    before = await evening()
    cluster.proxy.node_of(ada.url).stop(signal.SIGKILL)
    cy.table = {"result": None}
    assert await evening() == before
    assert (cy.table["kept"]["name"], len(cy.standings["recent"]), len(cy.views)) == ("Ours", 1, 2)
    for player in (ada, ben, cy):
        await player.send("rematch")
    await cy.until(lambda: cy.table["phase"] == "playing")
    assert (cy.seat is not None, cy.table["contest"]["games_left"]) == (True, 2)


async def test_a_node_that_is_added_takes_both_players_of_a_table_or_neither(cluster):
    (ada, ben), _ = await cluster.games_on_both_nodes()
    added = cluster.nodes[0]
    await asyncio.to_thread(added.stop)
    await ada.until(lambda: len(ada.views) == len(ben.views) == 2)
    await asyncio.to_thread(added.start)
    await cluster.until_up(added)
    # As when HAProxy is reloaded with another node: it forgets where each table is.
    cluster.proxy.ask("clear table nodes")
    async with seated(cluster.http, ada.url, "Cy") as spectator:
        await spectator.sees_moves(5)
    assert (ada.close_codes[-1], ben.close_codes[-1], cluster.proxy.node_of(ada.url)) == (1012, 1012, added)
    assert len(await cluster.finish(ada)) > 10


async def test_a_frozen_node_cannot_write_to_a_table_that_has_moved_on(cluster):
    (ada, _), _ = await cluster.games_on_both_nodes()
    frozen = cluster.nodes[0]
    # This socket goes round HAProxy, so it is still there when the node wakes.
    async with cluster.http.ws_connect(f"{frozen.url}/t/{ada.url[-24:]}/ws") as left_behind:
        await left_behind.send_json({"type": "join"})
        await left_behind.receive_json()
        frozen.process.send_signal(signal.SIGSTOP)
        await ada.until(lambda: len(ada.views) == 2)
        seen = len(ada.moves)
        await ada.sees_moves(5)
        frozen.process.send_signal(signal.SIGCONT)
        async for _ in left_behind:
            pass
    assert left_behind.close_code in (1012, 1006)
    stored = await cluster.finish(ada)
    since = ada.moves[seen:]
    assert len(ada.views) == 2
    assert since in (stored[-len(since) :], *([*stored[1 - len(since) :], [seat, "spit"]] for seat in (0, 1)))


async def test_a_rolling_restart_loses_no_move(cluster):
    games = await cluster.games_on_both_nodes()
    for node in cluster.nodes:
        assert await asyncio.to_thread(node.stop) == 0
        for ada, _ in games:
            await ada.sees_moves(4)
        await asyncio.to_thread(node.start)
        await cluster.until_up(node)
    for ada, _ in games:
        assert all_but_a_waiting_call(await cluster.finish(ada), ada.moves)
        assert len(ada.views) > 1


async def test_games_in_play_survive_a_restart_of_postgresql(cluster, postgresql):
    games = await cluster.games_on_both_nodes()
    await asyncio.to_thread(postgresql.stop)
    try:
        for ada, _ in games:
            await ada.sees_moves(20)
        assert [json.loads(fetch(f"{node.url}/healthz"))["status"] for node in cluster.nodes] == [
            "degraded"
        ] * 2
    finally:
        await asyncio.to_thread(postgresql.start)
    for ada, _ in games:
        assert all_but_a_waiting_call(await cluster.finish(ada), ada.moves)
        assert len(ada.views) == 1


async def test_with_tls_the_round_trip_is_still_measured_to_the_player(cluster):
    async with Relay(cluster.proxy.tls_url, delay_ms=100).serving() as line:
        async with cluster.http.post(
            f"{cluster.proxy.tls_url}/api/tables", json={"opponent": "friend"}
        ) as made:
            url = (await made.json())["url"]
        far_url = line.through(url).replace("http:", "https:")
        async with seated(cluster.http, url, "Ada") as ada, seated(cluster.http, far_url, "Benedek"):
            await ada.until(lambda: ada.pulse and ada.pulse["rtt_ms"][1])
            near_ms, far_ms = ada.pulse["rtt_ms"]
    assert url.startswith("https://") and near_ms < 100 and far_ms >= 195

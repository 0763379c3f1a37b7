"""People press every button in any order, the table is stored and restored among them, and it stays whole."""

import random
import re
from collections import Counter

import msgspec
import pytest

from spit import Move, protocol
from spit.bots import Random
from spit.match.latency import Latency
from spit.match.lessons import LESSON_NAMES
from spit.table.commands import Cut, Forget, Measure, Stop
from spit.table.configs import Challenge
from spit.table.storing import read_state
from tests.support.memory_host import MemoryHost, key, match_at, player_id
from tests.support.table_talk import hidden_places

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve"]
TOKENS = ["first", "second"]
TABLES = {
    "friends": {},
    "one device": {"opponent": "here"},
    "computer": {"opponent": "computer"},
    "strangers": {"opponent": "stranger", "tokens": TOKENS},
    "lesson": {"opponent": "computer", "lesson": "speed-finish"},
    "challenge": {"opponent": "computer", "level": 4, "challenge": Challenge("id", [], 1)},
}
# Every kind but those that end the table, and more of those that keep the games coming.
KINDS = [one.__struct_config__.tag for one in protocol.ClientMessage.__args__]
KINDS = [kind for kind in KINDS if kind not in ("move", "relink", "delete")] + [
    "rematch",
    "sit",
    "resume",
] * 4


class Model:
    """Knows only what a client could see: who sat where when each game was decided."""

    def __init__(self, kind, seed):
        self.rng = random.Random(seed)
        self.host = MemoryHost(seed=seed, limits={"members": 7, "spectators": 3}, **TABLES[kind])
        self.strategy = Random(seed)
        self.sent = Counter()
        self.read = Counter()
        self.games = {}
        """By number: the members who played it, and the seat that won."""
        self.dealt_to = {}
        self.hands_seen = {}
        if kind == "strangers" and seed:
            for name, token in zip(NAMES, TOKENS, strict=False):
                self.sent[self.host.join(name, token=token)] = 1
            self.host.flip()

    def step(self):
        host, rng, roll = self.host, self.rng, self.rng.random()
        devices = host.open_devices
        if not devices or (len(devices) < 5 and roll < (0.05 if len(devices) > 1 else 0.3)):
            tokens = [one.token for one in host.devices[-6:] if one.all("welcome")]
            token = rng.choice([None, None, *TOKENS, *tokens])
            host.join(rng.choice(["", *NAMES]), token=token, watch=rng.random() < 0.1)
        elif roll < 0.07:
            rng.choice(devices).drop()
        elif roll < 0.085:
            self.restart()
        elif roll < 0.09:
            host.handle(Forget(player_id(rng.choice(NAMES))))
        elif roll < 0.11:
            latency = Latency(rng.choice([5, 90, 300]))
            host.handle(Measure(rng.choice(devices).viewer, latency, is_pulse_due=True))
        elif roll < 0.14:
            host.handle(Cut(rng.choice(devices).viewer, is_cut=rng.random() < 0.4))
        elif roll < 0.15:
            self.stand_still()
        elif roll < 0.3:
            host.wait(rng.choice([50, 400, 1100, 1100, 2200, 2200, 2200, 11_000, 61_000]))
        elif roll < 0.6:
            self.say_anything(rng.choice(devices))
        else:
            for device in devices:
                self.move(device)

    def say_anything(self, device):
        rng, table, name = self.rng, device.table, self.rng.choice(NAMES)
        kind, cards = rng.choice(KINDS), rng.randrange(11)
        member = rng.choice([member["id"] for member in table["members"]] or ["nobody"])
        fields = {
            "seat": rng.randrange(2),
            "away": rng.random() < 0.2,
            "head_start": cards,
            "gap_ms": cards * 20,
            "name": rng.choice(LESSON_NAMES) if kind == "lesson" else name,
            "player": key(name),
            "rules": {"game": rng.choice(["spit", "speed", "speed"]), "wrap": cards < 8},
            "auto": cards < 3,
            "even": cards < 2,
            "wanted": cards < 8,
            "format": rng.choice(["winner_stays", "round_robin", "first_to"]),
            "wins": 2,
            "reaction": "wave",
            "member": member if kind in ("remove", "ask") or cards < 2 else None,
            "ask": table["asks"][0]["id"] if table["asks"] else "none",
        }
        before = (
            self.host.stored.state,
            len(self.host.stored.log),
            [len(one.heard) for one in self.host.devices],
        )
        if device.say(kind, **fields) not in (None, "removed", "declined"):
            before[2][device.viewer] += 1
            heard = [len(one.heard) for one in self.host.devices]
            assert (self.host.stored.state, len(self.host.stored.log), heard) == before, kind

    def move(self, device):
        seat = self.rng.choice(device.seats or [0])
        legal = [Move.parse(text) for text in device.legal[seat]]
        move = self.strategy.choose(device.view, seat, legal) if legal else None
        if move or self.rng.random() < 0.1:
            self.sent[device] += 1
            device.move(str(move or "spit"), seat, id=self.sent[device])

    def stand_still(self):
        table = self.host.table
        before = table.phase, match_at(table).engine.position()
        self.host.stand_still(self.rng.choice([1100, 35_000, 10**8]))
        assert (table.phase, match_at(table).engine.position()) == before

    def restart(self):
        host = self.host
        host.handle(Stop())
        before, match = host.stored.state.state, match_at(host.table)
        devices = host.open_devices
        self.check_answers(devices)
        host.restart()
        restored = match_at(host.table)
        if not read_state(before).config.lesson:
            assert without_restart_marks(host.stored.state.state) == without_restart_marks(before)
            assert (restored.engine.position(), restored.log) == (match.engine.position(), match.log)
            assert bool(restored.second_call) == bool(match.second_call)
        for device in devices:
            if device.seats and self.rng.random() < 0.9:
                assert host.back(device).table["yours"]

    def check_answers(self, devices):
        for device in devices:
            acks = [state["ack"] for state in device.all("state") if state["ack"] is not None]
            assert sorted(acks) == list(range(1, self.sent[device] + 1))

    def check(self):
        match, devices = match_at(self.host.table), self.host.open_devices
        seats = [seat for device in devices for seat in device.seats]
        members = [member for device in devices for member in device.table["yours"]]
        assert len(seats) == len(set(seats)) and len(members) == len(set(members))
        for device in devices:
            table = device.table
            assert device.view == match.engine.view(device.seats)
            assert device.legal == [
                [str(move) for move in match.legal(s) if s in device.seats] for s in (0, 1)
            ]
            assert device.seats == [s for s in (0, 1) if device.players("member")[s] in table["yours"]]
            assert all(
                table[name] == devices[0].table[name] for name in ("players", "members", "queue", "phase")
            )
            assert (table["result"] or {}).get("winner") == device.view["winner"]
            self.check_news(device, match)

    def check_news(self, device, match):
        fresh, self.read[device] = device.heard[self.read[device] :], len(device.heard)
        for message in fresh:
            if message["type"] == "table":
                self.note_game(message)
        # What was face up before a deal, or a change of seats, may be hidden since.
        is_new_deal = [one["type"] == "welcome" or '"deal"' in encode(one.get("events")) for one in fresh]
        start = max((index for index, is_new in enumerate(is_new_deal) if is_new), default=0)
        told = set(re.findall(r'"([2-9ATJQK][SHDC])"', encode([fresh[start + 1 :], device.view])))
        position = match.engine.position()
        hidden = [{pile[i] for pile, i in hidden_places(position, seat)} for seat in device.seats or [None]]
        if not any('"flip"' in encode(one.get("events")) for one in fresh):
            assert not told & set.intersection(*hidden)
        # Nobody holds a hand that another member has been shown, but for a stranger who changes player.
        for seat in device.seats if device.table["opponent"] != "stranger" else ():
            member = device.players("member")[seat]
            assert self.hands_seen.setdefault((match, seat), member) == member

    def note_game(self, table):
        players = [player and (player["member"] or "computer") for player in table["players"]]
        if table["phase"] in ("setup", "playing") and None not in players:
            self.dealt_to[table["game"]] = players
        if table["result"] and not table["tutorial"]:
            self.games.setdefault(table["game"], table["result"])

    def check_games(self):
        """Each game counts once, and for those who played it."""
        state = read_state(self.host.stored.state.state)
        stored = {game.id: game for game in self.host.stored.games}
        assert len(stored) == len(self.host.stored.games)
        expected = Counter()
        for number, result in self.games.items():
            players = self.dealt_to[number]
            expected[players[result["winner"]], players[1 - result["winner"]]] += 1
            if game := stored.pop(result["game"], None):
                assert game.record.result.winner == result["winner"]
                for member_id, kept_by in zip(players, game.players, strict=True):
                    member = state.members.get(member_id)
                    if member and member.player_id and len(set(game.players) - {None}) == 2:
                        assert kept_by == member.player_id
        counted = Counter()
        for tally in state.standings.all_time:
            counted[tally.winner, tally.loser] += tally.wins
        people = {member.id for member in state.people}
        assert not stored
        assert {pair: wins for pair, wins in counted.items() if people & {*pair}} == {
            pair: wins for pair, wins in expected.items() if people & {*pair}
        }


def encode(value):
    return msgspec.json.encode(value).decode()


def without_restart_marks(text):
    """At a restart everyone goes, and a guest who has no token goes for good."""
    state = read_state(text)
    passers_by = {one.id for one in state.people if not (one.player_id or one.token_hashes)}
    state.members = {one: member for one, member in state.members.items() if one not in passers_by}
    for member in state.members.values():
        member.absent_since_ms = None
    if isinstance(state.contest, Round):
        for ids in (state.contest.entrants, state.contest.sitting_out):
            ids[:] = [one for one in ids if one not in passers_by]
    return msgspec.to_builtins(state)


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_stays_whole_whatever_happens(kind):
    games = 0
    for seed in range(20):
        model = Model(kind, seed)
        for _ in range(500):
            model.step()
            model.check()
        model.host.join(watch=True)
        # Moves stay in their queue for as long as the game waits for a silent socket.
        for device in model.host.open_devices:
            model.host.handle(Cut(device.viewer, is_cut=False))
        model.host.wait(5000)
        model.check()
        model.check_answers(model.host.open_devices)
        model.check_games()
        games += len(model.games)
        if seed >= (7 if kind == "friends" else 2) and (games or kind == "lesson"):
            return
    pytest.fail("no game was played to its end")

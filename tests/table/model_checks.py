"""What must hold of a table at every step. Each class sees only what clients are told, and what is stored."""

import re
from collections import Counter
from itertools import combinations

import msgspec

from spit.table.storing import read_state
from tests.support.memory_host import match_at
from tests.support.table_talk import hidden_places


def encode(value):
    return msgspec.json.encode(value).decode()


class Cards:
    """All are told of the same table, nobody sees a hidden card, and each game counts for its players."""

    def __init__(self, host):
        self.host = host
        self.read = Counter()
        self.games = {}
        """Each result, by its game's number."""
        self.dealt_to = {}
        self.hands_seen = {}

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
        members = state.people.members
        stored = {game.id: game for game in self.host.stored.games}
        assert len(stored) == len(self.host.stored.games)
        expected = Counter()
        for number, result in self.games.items():
            players = self.dealt_to[number]
            expected[players[result["winner"]], players[1 - result["winner"]]] += 1
            if game := stored.pop(result["game"], None):
                assert game.record.result.winner == result["winner"]
                for member_id, kept_by in zip(players, game.players, strict=True):
                    member = members.get(member_id)
                    if member and member.player_id and len(set(game.players) - {None}) == 2:
                        assert kept_by in (member.player_id, *self.host.stand_ins)
        counted = Counter()
        for tally in state.turns.standings.all_time:
            counted[tally.winner, tally.loser] += tally.wins
        people = set(members)
        assert not stored
        assert {pair: wins for pair, wins in counted.items() if people & {*pair}} == {
            pair: wins for pair, wins in expected.items() if people & {*pair}
        }


class Powers:
    """Nobody gains a power without an owner's act."""

    def __init__(self, host):
        self.host = host
        self.owner = self.kept = None
        self.was_claimed = False
        self.approvals = 0
        self.players = {}
        """By member, for those who have a key."""

    def check(self, act, had_authority):
        host, state = self.host, read_state(self.host.stored.state.state)
        members, ownership = state.people.members, state.people.ownership
        players = {one.id: one.player_id for one in members.values() if one.player_id}
        approvals = sum(len(device.all("approved")) for device in host.devices)
        assert all(self.players.get(one, player) == player for one, player in players.items())
        assert had_authority or approvals == self.approvals
        if ownership.owner != self.owner and self.was_claimed and not (had_authority and act == "owner"):
            games = state.turns.standings.sums.games
            assert self.owner not in players and (had_authority or act == "forget")
            assert games[ownership.owner] == max((games[one] for one in players), default=0)
            assert ownership.owner is None or (self.owner and games[ownership.owner])
        assert had_authority or ownership.kept in (self.kept, None)
        for device in host.open_devices:
            is_owners = ownership.owner and players[ownership.owner] in device.players_shown
            assert device.table["authority"] in ("none", "owner" if is_owners else "none", device.role)
            assert device.table["authority"] != "none" or all(ask["own"] for ask in device.table["asks"])
            # At a table for one device, two who have shared one come to the next together.
            for member in device.table["yours"] if device.table["opponent"] != "here" else ():
                assert member not in players or device.may_be(members[member])
        self.owner, self.kept, self.approvals, self.players = (
            ownership.owner,
            ownership.kept,
            approvals,
            players,
        )
        self.was_claimed |= bool(self.owner)


class Rounds:
    """No round ends with a game to play, and none is wiped, unless someone chose that."""

    WAYS_OUT = ("leave", "stand", "next", "finish", "remove", "forget", "ask", "approve")

    def __init__(self, host):
        self.host = host
        self.before = None
        self.met = set()
        self.counted = Counter()
        self.deleted = set()
        self.champions = 0

    def check(self, act):
        before, state = self.before, read_state(self.host.stored.state.state)
        table = self.host.open_devices[0].table if self.host.open_devices else None
        counted = Counter()
        for tally in state.turns.standings.all_time:
            counted[frozenset((tally.winner, tally.loser))] += tally.wins
        played, self.counted = set(counted - self.counted), counted
        self.met |= played
        self.deleted |= {one.id for one in state.people.members.values() if one.deleted}
        if table is None:
            self.before = before and before | {"is_stale": True}
            return
        self.before = table if table["format"] == "round_robin" else None
        if before is None or act == "format":
            self.met = played if act != "format" or before is None else self.met
        elif self.before is None:
            assert before["contest"]["games_left"] == 0 or before.get("is_stale") or act in self.WAYS_OUT
        else:
            self.compare(before, table, act, played)

    def compare(self, before, table, act, played):
        contest, old = table["contest"], before["contest"]
        had_a_place = {one["member"] for one in old["scores"]} & {*before["queue"]} - self.deleted
        assert act in self.WAYS_OUT or before.get("is_stale") or had_a_place <= {*table["queue"]}
        scored = [one["member"] for one in contest["scores"] if one["member"] in table["queue"]]
        if contest["champion"]:
            self.champions += not old["champion"]
            assert all(frozenset(pair) in self.met for pair in combinations(scored, 2))
            assert (
                old["champion"]
                or before.get("is_stale")
                or {*before["queue"]} & {*table["queue"]} <= {*scored}
            )
        elif not old["champion"] and before["queue"] == table["queue"]:
            assert contest["games_left"] <= old["games_left"]

"""A table's host with no sockets, no database and no real time."""

import itertools
import json

import msgspec

from spit import protocol
from spit.match.match import FLIP_COUNTDOWN_MS, RESUME_COUNTDOWN_MS
from spit.protocol.parsing import parse_key, parse_message
from spit.records.finished import FinishedGame
from spit.records.log import Log
from spit.table.commands import Arrive, Depart, Moment, Person, Request, StoodStill, Stop, Stored, Tick
from spit.table.configs import TableConfig
from spit.table.effects import Answered, Close, Retire, Send, Show
from spit.table.services import Services, TableLimits
from spit.table.table import Table
from spit.writes import KeyWrite, TableWrites
from tests.support.clock import NOON_MS
from tests.support.messages import Inbox, checked


def match_at(table):
    """The match behind a table, hidden cards and all."""
    return table._game.play.match


def key(name):
    return name.encode().hex().ljust(32, "x")


def player_id(name):
    return parse_key(key(name))


class Device(Inbox):
    """A socket. `say` returns the code of the error that the message brought, if any."""

    def __init__(self, host, viewer):
        super().__init__()
        self.viewer = viewer
        self.is_open = True
        self.is_in_play = False
        self.role = "none"
        self.players_shown = set()
        """Those whose keys it has shown or been given, or the device had from which it has its token."""
        self._host = host
        self._ids = itertools.count(1)

    def say(self, kind, **fields):
        message, before = parse_message(json.dumps({"type": kind, **fields}).encode()), len(self.heard)
        is_naming = isinstance(message, protocol.Rename | protocol.Bring)
        person = self._host.person(message.name, message.player, face=message.face) if is_naming else Person()
        self.players_shown.add(person.player_id)
        self._host.handle(Request(self.viewer, message, person))
        return next((one["code"] for one in self.heard[before:] if one["type"] == "error"), None)

    def move(self, move, seat=None, **fields):
        seat = self.seats[0] if seat is None else seat
        return self.say("move", **{"id": next(self._ids), "seat": seat, "move": move, **fields})

    def choose(self, seat, name):
        return self.say("rename", seat=seat, name=name, player=key(name))

    def bring(self, name):
        return self.say("bring", name=name, player=key(name))

    def may_be(self, member):
        return any(map(member.answers_to, self.players_shown))

    def drop(self):
        self.is_open = False
        self._host.handle(Depart(self.viewer))


class MemoryHost:
    """Stores each write at once, unless `is_storing` is off. `limits` are fields of `TableLimits`."""

    def __init__(
        self, opponent="friend", *, limits=None, seed=1, position=None, tokens=(), maker=None, **config
    ):
        self.now_ms = 0
        self.devices = []
        self.keys = {}
        """One of each player's, by their id."""
        self.stored = TableWrites(("table", 1))
        self.is_storing = True
        self.unconfirmed = []
        self.retired = None
        self.limits = TableLimits(**(limits or {}))
        codes = (f"CODE{number}" for number in itertools.count())
        self._services = Services(self.limits, lambda: next(codes))
        config = TableConfig(opponent, **{"rules": {"game": "speed"}, **config})
        self.table = Table.new(
            config,
            self._services,
            self.now,
            seed=seed,
            position=position,
            tokens=tokens,
            maker=maker and player_id(maker),
        )
        self.handle(Tick())

    now = property(lambda self: Moment(self.now_ms, NOON_MS + round(self.now_ms)))
    open_devices = property(lambda self: [device for device in self.devices if device.is_open])

    def person(self, name, player_key, **fields):
        key_id = player_key and parse_key(player_key)
        granted = {write.key_id: write.player_id for write in self.stored.keys}
        self.keys.setdefault(granted.get(key_id, key_id), player_key)
        return Person(name, player_id=granted.get(key_id, key_id), key_id=key_id, **fields)

    def join(self, name="", *, player=..., token=None, watch=False, is_at_host=False, **fields):
        """A named visitor brings their own key, unless `player` says otherwise."""
        player = (key(name) if name else None) if player is ... else player
        self.devices.append(device := Device(self, len(self.devices)))
        person = self.person(name, player, **fields)
        earlier = [
            one for one in self.devices if any(token and w["token"] == token for w in one.all("welcome"))
        ]
        device.players_shown = {person.player_id}.union(*(one.players_shown for one in earlier))
        device.role = "host" if is_at_host else "none"
        self.handle(Arrive(device.viewer, person, token, watch, is_at_host=is_at_host))
        return device

    def gather(self, names):
        return [self.join(name) for name in names.split()]

    def handle(self, command):
        for effect in self.table.handle(command, self.now):
            if isinstance(effect, Send | Show):
                device = self.devices[effect.viewer]
                device.heard.append(checked(msgspec.json.encode(effect.message)))
                device.is_in_play = effect.is_in_play if isinstance(effect, Show) else device.is_in_play
                if isinstance(effect.message, protocol.Approved):
                    device.players_shown.add(self.person("", effect.message.player).player_id)
            elif isinstance(effect, Close):
                self.devices[effect.viewer].is_open = False
            elif isinstance(effect, Retire):
                self.retired = effect
            elif not isinstance(effect, Answered):
                self.stored.add(effect)
                self.unconfirmed += [effect] * isinstance(effect, FinishedGame)
        while self.is_storing and self.unconfirmed:
            self.handle(Stored(self.unconfirmed.pop(0).id, None))

    def wait(self, ms):
        until_ms = self.now_ms + ms
        while self.table.due_ms <= until_ms:
            self.now_ms = max(self.now_ms, self.table.due_ms)
            self.handle(Tick())
        self.now_ms = until_ms

    def stand_still(self, ms):
        since = self.now
        self.now_ms += ms
        self.handle(StoodStill(since))

    def stored_log(self):
        pieces = self.stored.log
        assert [piece.start for piece in pieces] == [
            sum(len(one.shuffles) + len(one.entries) for one in pieces[:index])
            for index in range(len(pieces))
        ]
        shuffles = [cards[:] for piece in pieces for cards in piece.shuffles]
        return Log(shuffles, [entry for piece in pieces for entry in piece.entries])

    def restart(self, *, is_clean=True):
        """Every socket is lost, and the table comes back from its writes."""
        if is_clean:
            self.handle(Stop())
        for device in self.devices:
            device.is_open = False
        self.unconfirmed.clear()
        self.table = Table.restore(self.stored.state.state, self.stored_log(), self._services, self.now)
        self.handle(Tick())

    def back(self, device, name=""):
        return self.join(name, token=device.token)

    def flip(self):
        """Both seats call, and the game is under way."""
        self.wait(RESUME_COUNTDOWN_MS)
        for device in self.open_devices:
            for seat in device.seats:
                device.move("spit", seat)
        self.wait(FLIP_COUNTDOWN_MS)
        assert self.table.phase == "playing"

    def play(self, winner):
        """A whole game, which the seat of the member with this name wins."""
        self.flip()
        loser = 1 - self.open_devices[0].players("name").index(winner)
        [device] = [device for device in self.open_devices if loser in device.seats]
        assert device.say("resign", seat=loser) is None

    def games(self):
        """Each stored game: its players' names, checked against their ids, and the winner's."""
        found = []
        for game in self.stored.games:
            names = [player.name for player in game.record.players]
            assert list(game.players) == [player_id(name) if name else None for name in names]
            found.append((*names, names[game.record.result.winner]))
        return found

    @property
    def stand_ins(self):
        """The ids of all the keys that the table has given out, but for whole players'."""
        given = [parse_key(one["player"]) for device in self.devices for one in device.all("approved")]
        return [one for one in given if one not in [write.key_id for write in self.granted]]

    @property
    def stored_players(self):
        return {one.player_id for one in self.stored.members.memberships}

    @property
    def granted(self) -> list[KeyWrite]:
        return self.stored.keys


def friends(position=None, **config):
    """A table, and Ada and Ben in its seats."""
    host = MemoryHost(position=position, **{"rules": {}, **config})
    return host, *host.gather("Ada Ben")

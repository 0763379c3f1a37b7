"""People press every button in any order, the table is stored and restored among them, and it stays whole."""

from collections import Counter

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from spit import Move, protocol
from spit.bots import Random
from spit.match.latency import Latency
from spit.match.lessons import LESSON_NAMES
from spit.match.match import RESUME_COUNTDOWN_MS
from spit.table.commands import Cut, Forget, Measure, Stop
from spit.table.configs import Challenge
from spit.table.services import EVENING_GAP_MS
from spit.table.storing import read_state
from tests.support.memory_host import MemoryHost, key, match_at, player_id
from tests.table.model_checks import Cards, Powers, Rounds

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve"]
TOKENS = ["first", "second"]
TABLES = {
    "friends": {},
    "a round": {},
    "one device": {"opponent": "here"},
    "computer": {"opponent": "computer"},
    "strangers": {"opponent": "stranger", "tokens": TOKENS},
    "lesson": {"opponent": "computer", "lesson": "speed-finish"},
    "challenge": {"opponent": "computer", "level": 4, "challenge": Challenge("id", [], 1)},
}
KINDS = [one.__struct_config__.tag for one in protocol.ClientMessage.__args__]
KINDS = [kind for kind in KINDS if kind not in ("move", "relink", "delete")]

names, picks = st.sampled_from(NAMES), st.integers(0, 59)
someone_is_there = precondition(lambda self: self.host.open_devices)


def pick(things, number):
    return things[number % len(things)]


class Evening(RuleBasedStateMachine):
    """Every command is followed by all the checks, so a rule may take several steps."""

    def __init__(self, kind, reached):
        super().__init__()
        self.kind, self.reached = kind, reached
        self.host = host = MemoryHost(limits={"members": 7, "spectators": 3}, **TABLES[kind])
        self.cards, self.powers, self.rounds = Cards(host), Powers(host), Rounds(host)
        self.strategy = Random(1)
        self.sent = Counter()
        self.is_sound = True

    def check(self, act="", had_authority=False):
        self.is_sound = False
        self.cards.check()
        self.powers.check(act, had_authority)
        self.rounds.check(act)
        self.is_sound = True

    def join(self, name, **fields):
        device = self.host.join(name, **fields)
        self.check()
        return device

    def wait(self, ms):
        self.host.wait(ms)
        self.check()

    def say(self, device, kind, **fields):
        """A request that is refused changes nothing, and nobody else hears of it."""
        host, had_authority = self.host, device.table["authority"] != "none"
        before = host.stored.state, len(host.stored.log), [len(one.heard) for one in host.devices]
        if (error := device.say(kind, **fields)) not in (None, "removed", "declined"):
            before[2][device.viewer] += 1
            assert (
                host.stored.state,
                len(host.stored.log),
                [len(one.heard) for one in host.devices],
            ) == before
        self.check(kind, had_authority and error in (None, "removed"))
        return error

    def move(self, device, seat, move):
        self.sent[device] += 1
        device.move(move, seat, id=self.sent[device])
        self.check()

    def flip(self):
        self.wait(RESUME_COUNTDOWN_MS)
        for device in self.host.open_devices:
            for seat in device.seats:
                self.move(device, seat, "spit")
        self.wait(RESUME_COUNTDOWN_MS)

    @initialize(count=st.integers(2, 4))
    def people_come(self, count):
        for index, name in enumerate(NAMES[: 3 if self.kind == "a round" else count]):
            self.join(name, token=TOKENS[index] if index < 2 else None)
        if self.kind == "a round":
            self.say(self.host.devices[0], "format", format="round_robin")

    @rule(name=st.just("") | names, watch=st.booleans(), is_at_host=st.sampled_from([False] * 7 + [True]))
    def someone_comes(self, name, watch, is_at_host):
        self.join(name, watch=watch, is_at_host=is_at_host)

    @rule(number=picks, name=st.none() | names)
    def a_device_dials_again(self, number, name):
        """With any key that it was given, or after a change of player."""
        old = pick([one for one in self.host.devices if one.all("welcome")], number)
        given = [one["player"] for one in old.all("approved")]
        self.join(name or "", player=key(name) if name else next(iter(given), None), token=old.token)

    @someone_is_there
    @rule(
        number=picks, way=st.sampled_from(["locks", "unlocks", "drops", "is cut", "is mended", "is measured"])
    )
    def a_phone(self, number, way):
        device = pick(self.host.open_devices, number)
        if way.endswith("locks"):
            self.say(device, "away", away=way == "locks")
        elif way == "drops":
            device.drop()
        elif way == "is measured":
            self.host.handle(Measure(device.viewer, Latency(5 * number), is_pulse_due=True))
        else:
            self.host.handle(Cut(device.viewer, is_cut=way == "is cut"))
        self.check()

    @someone_is_there
    @rule(number=picks, name=names)
    def a_device_is_shared(self, number, name):
        self.say(pick(self.host.open_devices, number), "bring", name=name, player=key(name))

    @rule(ms=st.sampled_from([400, 1100, 2200, 11_000, 61_000, EVENING_GAP_MS + 1]))
    def time_passes(self, ms):
        self.wait(ms)

    @rule(ms=st.sampled_from([1100, 35_000, 10**8]))
    def the_host_stands_still(self, ms):
        table = self.host.table
        before = table.phase, match_at(table).engine.position()
        self.host.stand_still(ms)
        assert (table.phase, match_at(table).engine.position()) == before
        self.check()

    @rule(number=picks)
    def a_player_is_deleted_or_a_device_shut_out(self, number):
        self.host.handle(Forget(pick([*map(player_id, NAMES), *self.host.stand_ins], number)))
        self.check("forget")

    @rule(comes_back=st.booleans())
    def the_host_restarts(self, comes_back):
        host = self.host
        host.handle(Stop())
        before, match, devices = host.stored.state.state, match_at(host.table), host.open_devices
        self.check_answers(devices)
        host.restart()
        restored = match_at(host.table)
        if self.kind != "lesson":
            assert without_restart_marks(host.stored.state.state) == without_restart_marks(before)
            assert (restored.engine.position(), restored.log) == (match.engine.position(), match.log)
            assert bool(restored.second_call) == bool(match.second_call)
        for device in devices:
            if device.seats and comes_back:
                assert self.join("", token=device.token).table["yours"]

    @someone_is_there
    @rule(
        number=picks, kinds=st.lists(st.sampled_from(KINDS), min_size=1, max_size=4), name=names, other=picks
    )
    def someone_tries_anything(self, number, kinds, name, other):
        device, cards = pick(self.host.open_devices, number), other % 11
        for kind in kinds:
            table = device.table
            member = pick([one["id"] for one in table["members"]] or ["nobody"], other)
            fields = {
                "seat": other % 2,
                "away": cards < 2,
                "head_start": cards,
                "gap_ms": cards * 20,
                "name": pick(LESSON_NAMES, other) if kind == "lesson" else name,
                "player": key(name),
                "rules": {"game": pick(["speed", "spit", "speed"], other), "wrap": cards < 8}
                | ({"jokers": True, "ranks": 10} if cards == 7 else {}),
                "on": cards < 6,
                "auto": cards > 8,
                "even": cards == 3,
                "beside": cards == 4,
                "wanted": cards < 8,
                "format": pick(["round_robin", "winner_stays", "first_to"], other),
                "wins": 2,
                "reaction": "wave",
                "member": member if kind in ("remove", "ask", "owner") or cards > 8 else None,
                "ask": table["asks"][0]["id"] if table["asks"] else "none",
            }
            if device.is_open:
                self.say(device, kind, **fields)

    @rule(number=picks, calls_the_owner=st.booleans())
    def a_visitor_asks_to_be_a_member_and_everyone_says_yes(self, number, calls_the_owner):
        if calls_the_owner and self.powers.owner:
            self.join("Owner", player=self.host.keys[self.powers.players[self.powers.owner]])
        visitor = self.join("Otter", player=key(f"Otter {len(self.host.devices)}"))
        members = visitor.table["members"] if visitor.is_open else []
        if absent := [one["id"] for one in members if not one["present"]]:
            self.say(visitor, "ask", member=pick(absent, number))
            for device in reversed(self.host.open_devices):
                for ask in visitor.table["asks"]:
                    self.say(device, "approve", ask=ask["id"])
            self.reached["stand-ins"] += bool(visitor.all("approved"))

    @rule(moves=st.integers(1, 8))
    def cards_are_played(self, moves):
        for _ in range(moves):
            for device in self.host.open_devices:
                for seat in device.seats:
                    legal = [Move.parse(text) for text in device.legal[seat]]
                    self.move(
                        device,
                        seat,
                        str((legal and self.strategy.choose(device.view, seat, legal)) or "spit"),
                    )
            self.wait(400)

    @rule(losers=st.lists(st.integers(0, 1), min_size=1, max_size=3))
    def games_are_played(self, losers):
        for loser in losers:
            for device in self.host.open_devices:
                self.say(device, "rematch")
            self.flip()
            for device in self.host.open_devices:
                self.say(device, "resign", seat=loser)

    @precondition(lambda self: self.kind in ("friends", "a round") and self.powers.owner)
    @rule()
    def the_owner_gets_a_game_going(self):
        """With a new friend, whatever the others do or left behind. It removes only those who are there."""
        player = self.powers.players[self.powers.owner]
        for device in self.host.open_devices:
            if player in device.players_shown or self.powers.owner in device.table["yours"]:
                device.drop()
        if not (owner := self.join("Owner", player=self.host.keys[player])).is_open:
            pytest.fail("the owner was kept out")
        self.wait(self.host.limits.seat_kept_ms)
        if owner.seats and owner.table["phase"] == "playing":
            self.say(owner, "resign", seat=owner.seats[0])
        self.say(owner, "put_aside")
        self.say(owner, "format", format="winner_stays")
        for member in owner.table["queue"]:
            self.say(owner, "next", wanted=False, member=member)
        while others := [one for one in owner.table["players"] if one and one["member"] != owner.id]:
            if there := [one["member"] for one in others if one["present"]]:
                error = self.say(owner, "remove", member=there[0])
            else:
                error = self.say(owner, "free", seat=owner.players("member").index(others[0]["member"]))
            assert error is None
            if there == [self.powers.owner]:
                return
        for turn in owner.table["up_next"]:
            if turn["member"] not in (owner.id, self.powers.owner):
                self.say(owner, "remove", member=turn["member"])
        if len(members := [one["id"] for one in owner.table["members"]]) == self.host.limits.members:
            self.say(
                owner,
                "remove",
                member=next(one for one in members if one not in (owner.id, self.powers.owner)),
            )
        self.say(owner, "sit")
        friend = self.join("Friend", player=None)
        self.say(friend, "resume")
        self.flip()
        assert (self.host.table.phase, sorted(owner.seats + friend.seats)) == ("playing", [0, 1])
        self.reached["owners' games"] += 1

    def check_answers(self, devices):
        for device in devices:
            acks = [state["ack"] for state in device.all("state") if state["ack"] is not None]
            assert sorted(acks) == list(range(1, self.sent[device] + 1))

    def teardown(self):
        if self.is_sound:
            self.join("", watch=True)
            # Moves stay in their queue for as long as the game waits for a silent socket.
            for device in self.host.open_devices:
                self.host.handle(Cut(device.viewer, is_cut=False))
            self.wait(5000)
            self.check_answers(self.host.open_devices)
            self.cards.check_games()
            self.reached.update(games=len(self.cards.games), champions=self.rounds.champions)


def without_restart_marks(text):
    """At a restart everyone goes, and a guest who has no token goes for good."""
    state = read_state(text)
    members = state.people.members
    for member in list(members.values()):
        member.absent_since_ms = None
        if not (member.player_id or member.tokens):
            del members[member.id]
            state.turns.forget([member.id], members)
            state.game.seats.forget(member.id)
            state.game.handicaps.forget(member.id)
    return msgspec.to_builtins(state)


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_stays_whole_whatever_happens(kind):
    reached, is_family = Counter(), kind in ("friends", "a round")
    wanted = ["games"] * (kind != "lesson") + ["stand-ins", "owners' games"] * is_family
    wanted += ["champions"] * (kind == "a round")
    # Hypothesis draws on the constants in the source, so after any edit a seed may miss what is rare.
    for number in range(8):
        run_state_machine_as_test(
            seed(number)(lambda: Evening(kind, reached)),
            settings=settings(
                max_examples=30 if is_family else 15,
                stateful_step_count=40,
                database=None,
                deadline=None,
                # Shrinking takes minutes. Add `Phase.shrink` to study a failure.
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
        if all(reached[one] for one in wanted):
            return
    pytest.fail(f"not all of {wanted} were reached: {reached}")

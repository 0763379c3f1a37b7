"""Playing a friend with no server: `make site`, then `unshare -r python -m benchmarks.friends [PART]`.

The browsers, the relay and STUN are in network namespaces with no way out.
"""

import gzip
import os
import sys
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import sleep

from playwright.sync_api import sync_playwright

from benchmarks.friend_models import play_games
from benchmarks.line_models import Line
from benchmarks.lines import FAIR_SHARE
from benchmarks.page import FRAME_MS, WATCH_ARRIVAL, WATCH_FRAMES, misses, report
from benchmarks.pocket import games
from benchmarks.scripted import share_text
from benchmarks.slow_cable import SlowCable
from spit.hosting.heartbeat import CUT_MS
from tests.support import chromium, networks
from tests.support.file_server import FileServer
from tests.support.games import finished
from tests.support.nostr_relay import NostrRelay
from tests.support.pocket import PATIENCE_MS, WATCH_WORKER, PocketVisitor, go, in_worker
from tests.support.pocket_friends import SITE_PORT, HomePhone, invite, site_for
from tests.support.visitor import PHONE

SEATINGS = 7
SEAT_ROUND_TRIP_MS = 40
MOST_SEAT_KB = 200
MOST_SEAT_S = 3
FAIR_GAMES = 1000
FAIR_ROUND_TRIP_MS = 150
EVENING = ("speed", "spit", "speed", "speed")
TAP_GAPS_MS = (200, 400)
"""One is as quick as level 10. The other is twice that, so that a game of Spit comes to an end."""
LONGEST_GAME_MS = 600_000
MOST_ANSWER_MS = 100
LEAST_FRAMES_ON_TIME = 0.95
# On either end of a line: when each move that is made passed, and when the state that acknowledges it did.
WATCH_LINES = """window.answers = [];
const create = RTCPeerConnection.prototype.createDataChannel;
RTCPeerConnection.prototype.createDataChannel = function (...given) {
    const channel = create.apply(this, given), send = channel.send, moves = new Map();
    function note(frame) {
        const now = performance.timeOrigin + performance.now(), text = new TextDecoder().decode(frame);
        if (!/^m.*"type":"(move|state|refused)"/.test(text)) return;
        const { type, id, move, ack } = JSON.parse(text.slice(1));
        if (/^(play|turn|shift|draw)/.test(move)) moves.set(id, now);
        else if (moves.has(ack)) answers.push([moves.get(ack), now]);
        moves.delete(type === "refused" ? id : ack);
    }
    channel.addEventListener("message", ({ data }) => note(data));
    channel.send = (frame) => { note(frame); send.call(channel, frame); };
    return channel;
};"""
# Each page taps by a timer of its own. Taps from here would take turns, and so never meet a write.
PLAY = """([seat, gapMs]) => {
    (function tap() {
        const [phase, point] = nextControl(seat);
        const target = point && document.elementFromPoint(...point);
        const at = point && { bubbles: true, pointerId: 1, clientX: point[0], clientY: point[1] };
        for (const type of target ? ["pointerdown", "pointerup"] : [])
            target.dispatchEvent(new PointerEvent(type, at));
        target?.closest("button")?.click();
        if (phase !== "over") setTimeout(tap, gapMs * (0.5 + Math.random()));
    })();
}"""
LEND_CLOCK = 'python.globals.set("now_ms", () => performance.timeOrigin + performance.now()) && 0'
# Notes when each turn of the worker's event loop began and ended, by the heaviest kind of work in it.
WATCH_TURNS = """
import asyncio
from spit.archive import tables
from spit.hosting import batch_writer
from spit.hosting.api import games
from spit.hosting.parts import Counters
from spit.pocket.guests import GuestSocket
turns, kinds = [], set()

def note(owner, name, kind, when=lambda *_: True):
    def noted(*given, call=getattr(owner, name), **named):
        when(*given) and kinds.add(kind)
        return call(*given, **named)
    setattr(owner, name, noted)

def timed(handle, run=asyncio.Handle._run):
    kinds.clear()
    began_ms = now_ms()
    run(handle)
    for kind in [kind for kind in ("review", "game", "record", "write", "move") if kind in kinds][:1]:
        turns.append([kind, began_ms, now_ms()])

note(Counters, "count_move", "move")
note(batch_writer, "store_batch", "write")
note(tables, "store_games", "game", lambda _, games: games)
note(GuestSocket, "hand_over", "record")
note(games, "replay_as_json", "review")
asyncio.Handle._run = timed
"""


def fairness():
    line = Line(round_trip_ms=FAIR_ROUND_TRIP_MS)
    for game in ("speed", "spit"):
        for is_evened in (True, False):
            won, measured_ms = zip(
                *play_games(game, range(FAIR_GAMES), line, is_evened=is_evened), strict=True
            )
            is_fair = FAIR_SHARE[0] <= sum(won) / FAIR_GAMES <= FAIR_SHARE[1]
            report(
                f"{game.title()}, {'evened' if is_evened else 'not evened, as a control'}: the host won "
                f"{sum(won)} of {FAIR_GAMES}, {share_text(sum(won), FAIR_GAMES)}, "
                f"and measured the guest at {median(measured_ms):.0f} ms",
                is_fair == is_evened,
            )


_gzipped = cache(lambda body: gzip.compress(body, 6))


def compress(answer):
    if answer.headers["Content-Type"] != "application/octet-stream" or answer.name.endswith(".json"):
        answer.body, answer.headers["Content-Encoding"] = _gzipped(answer.body), "gzip"


@contextmanager
def phone_in(playwright, home, *scripts):
    with TemporaryDirectory() as folder, networks.Device(home) as device:
        phone = HomePhone(playwright, Path(folder), device, scripts)
        try:
            yield phone
        finally:
            phone.close()
        assert not phone.faults, phone.faults


def take_seat(playwright, home, cable, link):
    """In a new browser: the seconds to the seat, the KB down and up before it, and the KB in the next 3 s."""
    with phone_in(playwright, home, WATCH_ARRIVAL) as phone:
        page = phone.open("about:blank").page
        sleep(2)  # The browser's own start is not the page's.
        page.goto(link, wait_until="commit")
        took_s = page.wait_for_function("() => window.seatedMs").json_value() / 1000
        opened_s = page.evaluate("performance.timeOrigin") / 1000
        page.wait_for_selector("[data-action=spit]")
        sleep(3)
        seated_s = opened_s + took_s
        return took_s, *cable.kilobytes(opened_s, seated_s), sum(cable.kilobytes(seated_s, seated_s + 3))


def seat(playwright):
    """Host and guest are behind two NATs. All that the guest's home sends and gets is late."""
    with (
        NostrRelay() as relay,
        FileServer(site_for(relay.url), (networks.SERVERS, SITE_PORT)) as site,
        networks.Home() as hosts_home,
        networks.Home() as home,
        SlowCable(home, SEAT_ROUND_TRIP_MS) as cable,
        phone_in(playwright, hosts_home) as hosts_phone,
    ):
        host = hosts_phone.open(site.url)
        host.page.wait_for_selector("[data-offline=ready]", state="attached")
        for title, habit, runs in (("gzips", compress, SEATINGS), ("does not compress", lambda _: None, 3)):
            site.habit, rows = habit, []
            for _ in range(runs):
                go(host.page, site.url)
                rows.append(take_seat(playwright, home, cable, invite(host)))
            times_s, down_kb, up_kb, later_kb = zip(*rows, strict=True)
            most_kb = max(map(sum, zip(down_kb, up_kb, strict=True)))
            pulse = [message for message in host.received if message["type"] == "pulse"][-1]
            print(f"A first visit from a file server that {title}, measured at {max(pulse['rtt_ms'])} ms:")
            report(
                f"  from the link to the seat: {median(times_s):.2f} s, "
                f"and at worst {max(times_s):.2f} s in {runs} visits",
                max(times_s) <= MOST_SEAT_S,
            )
            report(
                f"  on the wire before it: {median(down_kb):.0f} KB down and {median(up_kb):.0f} KB up, "
                f"and at most {most_kb:.0f} KB together",
                most_kb <= MOST_SEAT_KB or habit is not compress,
            )
            print(f"  in the 3 s after it: at most {max(later_kb):.0f} KB")


def open_page(browser, url, script="", **options):
    context = browser.new_context(**PHONE, **options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(script + WATCH_LINES)
    visitor = PocketVisitor(context.new_page(), has_touch=True)
    visitor.page.goto(url)
    return visitor


def pin(browser, cores):
    for process in browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]:
        for thread in Path(f"/proc/{process['id']}/task").glob("*"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), cores)


def begin(players, game):
    first = players[0]
    if first.page.locator("[data-phase=over]").count():
        sleep(4)  # The page ignores a press that comes so soon after a run of taps.
        for player in players:
            player.press("Play again")
    first.page.wait_for_selector("[data-phase=ready]")
    first.menu("Change game")
    first.page.locator(f"dialog [data-choice={game}]").click()
    first.press("Play it this way")
    for seat, player in enumerate(players):
        player.page.wait_for_selector("[data-phase=ready]")
        player.page.evaluate(PLAY, [seat, TAP_GAPS_MS[seat]])
    first.page.wait_for_selector("[data-phase=play]")


def spread(times_ms):
    return (
        f"half within {median(times_ms):.1f} ms, 95% within {percentile_95(times_ms):.1f} ms, "
        f"all {len(times_ms)} within {max(times_ms):.1f} ms"
    )


def percentile_95(times_ms):
    return quantiles(times_ms, n=20, method="inclusive")[-1]


def lengths(spans):
    return [end - start for start, end in spans]


def waits(answers, turns):
    """For each move that came during one of these turns of the worker, how much of the turn was left."""
    return [end - came for came, _ in answers for start, end in turns if start <= came < end]


def take_notes(host, players):
    """What has been noted since the last time."""
    turns = defaultdict(list)
    for kind, *span in in_worker(host.page, "noted, turns = turns, []; noted"):
        turns[kind].append(span)
    at_host, *at_guests = (one.page.evaluate("answers.splice(0)") for one in (host, *players))
    return turns, at_host, [answer for answers in at_guests for answer in answers]


def five(playwright):
    """The host has a core to itself, and watches. Its four guests share the others."""
    *others, last = sorted(os.sched_getaffinity(0))
    with (
        NostrRelay() as relay,
        FileServer(site_for(relay.url)) as site,
        chromium.launch(playwright) as hosts_browser,
        chromium.launch(playwright) as guests_browser,
    ):
        host = open_page(hosts_browser, site.url, WATCH_WORKER)
        long_game = finished(100, levels=(5, 5), seed=4, game="spit")
        in_worker(
            host.page,
            "await pocket.lobby.database.write(store_games, given); None",
            *games(range(100)),
            long_game,
        )
        link = invite(host)
        host.press("Just watch")
        guests = []
        for _ in range(4):
            guests.append(open_page(guests_browser, link, reduced_motion="reduce"))
            guests[-1].page.wait_for_selector("[data-phase]")
        players = guests[:2]
        pin(hosts_browser, {last})
        pin(guests_browser, others or {last})
        host.page.workers[-1].evaluate(LEND_CLOCK)
        in_worker(host.page, WATCH_TURNS)
        host.page.evaluate(WATCH_FRAMES)
        frames = due = 0
        for game in EVENING:
            begin(players, game)
            host.page.evaluate("frameTimes.length = 0")
            host.page.wait_for_selector("[data-phase=over]", timeout=LONGEST_GAME_MS)
            times_ms = host.page.evaluate("frameTimes")
            frames, due = frames + len(times_ms), due + round((times_ms[-1] - times_ms[0]) / FRAME_MS) + 1
        report_evening(*take_notes(host, players))
        report(f"  frames on time on the host: {frames / due:.1%}", frames / due >= LEAST_FRAMES_ON_TIME)

        begin(players, "spit")
        go(host.page, f"{site.url}?/g/{long_game.id}#review")
        host.page.wait_for_selector(".verdict")
        players[0].page.wait_for_function(
            "(count) => answers.length > count + 3", arg=players[0].page.evaluate("answers.length")
        )
        turns, _, at_guests = take_notes(host, players)
        [blocked_ms] = lengths(turns["review"])
        report(
            f"The host reviews {len(long_game.record.entries)} moves during their game: the worker is "
            f"blocked for {blocked_ms:.0f} ms, and the slowest answer takes {max(lengths(at_guests)):.0f} ms",
            blocked_ms < CUT_MS,
        )


def report_evening(turns, at_host, at_guests):
    print(f"Five devices, over {len(EVENING)} games in a row:")
    answers_ms = lengths(at_guests)
    report(
        f"  from a guest's move to its answer: {spread(answers_ms)}",
        percentile_95(answers_ms) <= MOST_ANSWER_MS,
    )
    print(f"  in the host's device, with the hold that evens the guests out: {spread(lengths(at_host))}")
    moves_ms = lengths(turns["move"])
    report(f"  the worker's time for a move: {spread(moves_ms)}", percentile_95(moves_ms) <= FRAME_MS)
    held_ms = waits(at_host, turns["write"])
    report(
        f"  a move's write: {spread(lengths(turns['write']))}; "
        f"it held up {len(held_ms)} moves, by at most {max(held_ms, default=0):.1f} ms",
        sum(held > FRAME_MS for held in held_ms) <= len(at_host) / 100,
    )
    held_ms = waits(at_host, turns["game"] + turns["record"])
    assert len(turns["game"]) == len(EVENING)
    report(
        f"  storing a game: at most {max(lengths(turns['game'])):.0f} ms, "
        f"and {max(lengths(turns['record'])):.0f} ms to hand it to its players; "
        f"it held up {len(held_ms)} moves",
        not held_ms,
    )


def main():
    parts = sys.argv[1:] or ["fairness", "seat", "five"]
    if "fairness" in parts:
        fairness()
    if in_browsers := [part for part in (seat, five) if part.__name__ in parts]:
        with networks.internet(), sync_playwright() as playwright:
            for part in in_browsers:
                part(playwright)
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()

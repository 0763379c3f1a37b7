"""The `table` message: all about a table but its cards."""

import math

from msgspec.structs import replace

from spit import protocol
from spit.records.breaks import count_breaks
from spit.rules.engine import SEATS
from spit.table.commands import Moment
from spit.table.parts import Parts
from spit.table.people.viewer import Viewer
from spit.table.shared import COMPUTER, Presence


def describe(parts: Parts, code: str | None, now: Moment) -> protocol.Table:
    """What every viewer is told alike."""
    people, turns, game = parts
    phase, config, deal, mode, play = (
        game.state.phase,
        game.state.config,
        game.state.deal,
        game.mode,
        game.play,
    )
    presence, sums = people.presence(now), turns.standings.sums
    lineup = game.lineup(presence)
    pair = game.called_pair(turns.next_game(lineup))
    owner, kept = people.ownership.owner, people.ownership.kept
    next_rules = protocol.NextRules(deal.terms.rules | config.rules, config.auto)
    return protocol.Table(
        url="",
        code=code,
        opponent=config.opponent,
        auto=deal.terms.auto,
        tutorial=mode.has_lessons,
        game=deal.number,
        started=deal.started_ms is not None,
        players=[_player(parts, presence, seat) for seat in SEATS],
        spectators=parts.count_spectators(),
        paused_by=deal.paused_by,
        claim_in_ms=None if play.claim_ms is None else max(0, math.ceil(play.claim_ms - now.ms)),
        result=deal.result,
        offer=game.offer_for(pair),
        challenge=config.challenge.id if config.challenge else None,
        lesson=config.lesson,
        daily=config.daily,
        breaks=count_breaks(play.match.log.entries, deal.terms.rules)
        if mode.has_computer and not mode.has_lessons
        else 0,
        phase=phase,
        allows=list(mode.allows),
        members=[
            protocol.Member(
                one.id,
                one.name,
                one.face,
                present=people.is_present(one.id),
                wins=sums.wins[one.id],
                games=sums.games[one.id],
                guest=one.player_id is None,
                wins_tonight=sums.wins_tonight[one.id],
            )
            for one in people.members.values()
        ],
        left=[seat.left_by for seat in game.seats.places],
        next_rules=None
        if next_rules == protocol.NextRules(deal.terms.rules, deal.terms.auto)
        else next_rules,
        last_handicap=_last_handicap(parts) if "turns" in mode.allows else None,
        format=turns.format_name,
        queue=turns.format.queue[:],
        on_deck=[] if phase == "finished" or pair else turns.on_deck(lineup),
        up_next=[protocol.Turn(one, game.is_ready(one, pair)) for one in pair] if pair else [],
        contest=turns.format.contest(lineup),
        kept=protocol.Kept(kept.name) if kept and owner else None,
        owner=owner,
        next_level=game.matching_level() if mode.has_computer and phase == "finished" else None,
    )


def address(table: protocol.Table, parts: Parts, viewer: Viewer, now: Moment) -> protocol.Table:
    """Add what is for this viewer alone."""
    people, clock = parts.people, parts.game.play.stall_clock
    authority = people.authority_of(viewer)
    asks = [
        protocol.OpenAsk(one.id, one.member.id, one.asker is viewer, people.can_anyone_answer())
        for one in people.questions.open.values()
        if one.asker is viewer or authority != "none"
    ]
    return replace(
        table,
        url=viewer.url,
        stall=clock.seen_from(viewer.seats[0], now.ms) if clock and viewer.seats else None,
        yours=viewer.member_ids,
        asks=asks,
        authority=authority,
        may_put_aside=parts.may_put_aside(viewer, now),
        gains=parts.game.gains_of(viewer.own_keys.values()),
    )


def _player(parts: Parts, presence: Presence, index: int) -> protocol.Player | None:
    people, turns, game = parts
    seat, deal, config = game.seats.places[index], game.state.deal, game.state.config
    if seat.member is None:
        return None
    contestant, is_computer = people.contestant(seat.member), seat.member == COMPUTER
    handicap = deal.terms.handicap
    return protocol.Player(
        name=contestant.name,
        level=deal.terms.level if is_computer else None,
        present=presence.has(seat.member),
        wins=turns.standings.wins_over(seat.member, deal.players[1 - index]),
        head_start=handicap.head_start[index],
        gap_ms=handicap.gap_ms[index],
        rematch=deal.rematches.get(seat.member),
        bot=contestant.is_bot,
        matches_you=is_computer and not (config.level or config.lesson),
        member=None if is_computer else seat.member,
        successor=seat.successor,
        awaited=index in game.play.match.awaited,
        help=game.has_help(index),
    )


def _last_handicap(parts: Parts) -> protocol.Offer | None:
    state = parts.game.state
    first, second = state.seats.seated
    if state.phase != "setup" or not (first and second):
        return None
    last = parts.turns.standings.last_handicap((first, second))
    return None if last == state.deal.terms.handicap else last

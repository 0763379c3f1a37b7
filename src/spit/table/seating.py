"""The requests about seats, each of which concerns more than one part of the table."""

from spit import protocol
from spit.protocol import Problem
from spit.rules.engine import SEATS
from spit.table.commands import Moment, Person
from spit.table.parts import Parts
from spit.table.people.members import Member
from spit.table.people.viewer import Viewer
from spit.table.shared import MemberId, NextGame


def welcome(parts: Parts, viewer: Viewer, now: Moment) -> None:
    """Seat someone who has just come, if a seat is free and nobody is waiting for it."""
    people, _, game = parts
    if viewer.token is None:
        # They have come by key on another device, and what was passed on was the old one.
        for member in viewer.member_ids:
            game.seats.cancel_hand_over(member)
    if game.mode.shares_device:
        _bring_partner_along(parts, viewer)
    is_watcher = any(member in game.seats.watchers for member in viewer.member_ids)
    if "seats" not in game.mode.allows or parts.seats_of(viewer) or is_watcher:
        return
    if None not in game.seats.seated and game.state.phase == "setup":
        game.free_abandoned(people.presence(now), parts.next_game(now).reserved)
    free = [seat for seat in SEATS if game.seats.seated[seat] is None]
    if free and not _waiting_for_seats(parts, parts.next_game(now)):
        _seat_device(parts, viewer, people.first_member(viewer, parts.roles()), free)


def sit(parts: Parts, viewer: Viewer, message: protocol.Sit, now: Moment) -> None:
    people, turns, game = parts
    seated, presence = game.seats.seated, people.presence(now)
    unseated = [one for one in viewer.members if one.id not in seated]
    member = viewer.own(message.member) if message.member else next(iter(unseated), None)
    if viewer.members and member not in unseated:
        raise Problem("not_now", "you already have a seat")
    same = None if viewer.members else people.with_player(viewer.person.player_id)
    if same and same.id in seated and not presence.has(same.id):
        people.identify(viewer, same, viewer.person)
        return
    next_game = parts.next_game(now)
    kept = {*parts.roles().playing, *next_game.reserved}
    seats = [seat for seat in SEATS if not (presence.has(seated[seat]) or seated[seat] in kept)]
    seats.sort(key=lambda seat: (seat != message.seat, seated[seat] is not None))
    if not seats or message.seat not in (None, seats[0]):
        raise Problem("not_now", "no seat is free" if message.seat is None else "that seat is not free")
    waiting = _waiting_for_seats(parts, next_game)
    if waiting and (member is None or member.id not in waiting):
        raise Problem("not_now", "it is someone else's turn")
    before = game.lineup(presence)
    _seat_device(parts, viewer, member or people.first_member(viewer, parts.roles()), seats)
    # Before a game, the seat is most often a chat app's browser's, which would stay first in line for good.
    if before.phase == "finished":
        turns.note_seating(before, game.lineup(presence))


def stand(parts: Parts, viewer: Viewer) -> None:
    for seat in viewer.seats:
        parts.turns.format.withdraw(parts.game.seats.seated[seat] or "")
        parts.game.seats.vacate(seat, watches=True)


def free(parts: Parts, seat: int, now: Moment) -> None:
    member = parts.game.seats.seated[seat]
    if member is None or parts.people.presence(now).has(member):
        raise Problem("not_now", f"seat {seat} is {'in use' if member else 'free already'}")
    if member in parts.next_game(now).reserved:
        raise Problem("not_now", "the series keeps that seat; send finish to go on without its player")
    # A forgotten tab must not take the seat again when it wakes.
    parts.game.seats.vacate(seat, watches=True)


def leave(parts: Parts, viewer: Viewer, message: protocol.Leave, now: Moment) -> None:
    people, turns, game = parts
    members = [viewer.own(message.member)] if message.member else list(viewer.members)
    with_a_part = (*game.seats.seated, *turns.format.queue)
    if not any(one.id in with_a_part for one in members) and len(viewer.members) < 2:
        raise Problem("not_your_seat", "you have neither a seat nor a turn to give up")
    game.leave([one.id for one in members], now)
    for member in members:
        turns.format.withdraw(member.id)
        if len(members) < len(viewer.members):
            people.release(member)


def put_aside(parts: Parts, viewer: Viewer, now: Moment) -> None:
    if not parts.may_put_aside(viewer, now):
        raise Problem("not_now", "a game is put aside by the owner, once both players have gone for a minute")
    for seat in SEATS:
        parts.game.seats.vacate(seat)


def finish(parts: Parts, now: Moment) -> None:
    for member in parts.turns.finish(parts.lineup(now)):
        if (seat := parts.game.seats.index_of(member)) is not None:
            parts.game.seats.vacate(seat, has_left=True)


def bring(parts: Parts, viewer: Viewer, person: Person) -> None:
    people, roles = parts.people, parts.roles()
    member = people.with_player(person.player_id)
    if member and people.is_seated_elsewhere(member, viewer, roles):
        raise Problem("not_now", "that player has a seat on another device")
    parts.game.seats.keep_on_device(people.member_for(viewer, person, roles).id)


def rename(parts: Parts, viewer: Viewer, seat: int, person: Person) -> None:
    """With the seat's own key or none, only the name changes. Another key is another person."""
    viewer.require_seat(seat)
    people, _, game = parts
    old = people.members[game.seats.seated[seat] or ""]
    is_unplayed = game.state.phase == "setup" and game.state.deal.number == 1
    if person.player_id is None or old.answers_to(person.player_id):
        if not old.deleted:
            old.name, old.face = person.name, person.face or old.face
        if person.player_id:
            people.identify(viewer, old, person)
            game.seats.hand_over(seat, old.id)
    elif old.is_blank and is_unplayed and not people.with_player(person.player_id):
        people.identify(viewer, old, person)
    else:
        is_shared = any(one.answers_to(person.player_id) for one in viewer.members)
        game.seats.hand_over(seat, people.member_for(viewer, person, parts.roles()).id, stays=is_shared)


def replace_newcomer(parts: Parts, newcomer: Member, member: Member) -> None:
    """A visitor has been let in as `member`, who takes over any seat or turn that the visitor had."""
    people, turns, game = parts
    turns.format.pass_place(newcomer.id, member.id)
    seat, has_seat = game.seats.index_of(newcomer.id), member.id in game.seats.seated
    if seat is not None and game.state.phase == "playing":
        if not has_seat:
            game.seats.hand_over(seat, member.id)
        return
    # The standings need someone who has played here, and the table needs its owner.
    stays = newcomer.id in turns.standings.sums.games or newcomer.id == people.ownership.owner
    (people.release if stays else people.remove)(newcomer)
    if seat is not None:
        game.seats.vacate(seat)
        if not has_seat:
            game.seats.place(seat, member.id)


def _waiting_for_seats(parts: Parts, next_game: NextGame) -> set[MemberId]:
    """Those whose turn it is, and who have no seat yet."""
    return set(next_game.pair or ()).difference(parts.game.seats.seated)


def _seat_device(parts: Parts, viewer: Viewer, member: Member, seats: list[int]) -> None:
    people, _, game = parts
    if game.mode.shares_device and len(seats) == 2 and not parts.seats_of(viewer):
        partner = next((one for one in viewer.members if one is not member), None)
        if partner is None:
            people.bring_along(viewer, partner := people.enrol(parts.roles()))
        game.seats.place(seats[1], partner.id)
    game.seats.place(seats[0], member.id)


def _bring_partner_along(parts: Parts, viewer: Viewer) -> None:
    """Two who shared a device come to a new one together, by either's key."""
    people, seated = parts.people, parts.game.seats.seated
    if len(seats := parts.seats_of(viewer)) == 1 and None not in seated:
        own, other = (people.members[seated[seat] or ""] for seat in (seats[0], 1 - seats[0]))
        if not people.is_present(other.id) and people.has_shared_a_device(viewer, own, other):
            people.bring_along(viewer, other)

"""Checks each message from a viewer, and hands it to the part of the table that owns what it changes."""

from spit import protocol
from spit.protocol import Problem
from spit.table import seating
from spit.table.commands import Moment, Person
from spit.table.outbox import Outbox
from spit.table.parts import Parts
from spit.table.people.members import Member
from spit.table.people.viewer import Viewer
from spit.table.permits import CONTENDER_OR_OWNER, Role, require_permit, require_role
from spit.table.services import Services
from spit.writes import KeyWrite


class Requests:
    """A request that raises a `Problem` has changed nothing."""

    def __init__(self, parts: Parts, outbox: Outbox, services: Services) -> None:
        self._parts = parts
        self._outbox = outbox
        self._limits = services.limits
        self._gives_players_away = services.gives_players_away

    def grant(self, viewer: Viewer, message: protocol.ClientMessage, person: Person, now: Moment) -> None:
        people, turns, game = parts = self._parts
        roles = self._roles_of(viewer, now)
        require_permit(message, roles, game.mode, game.state.phase)
        match message:
            case protocol.Join():
                raise Problem("not_now", "this socket has already joined")
            case protocol.Away():
                viewer.away = message.away
            case protocol.Rename():
                seating.rename(parts, viewer, message.seat, person)
            case protocol.Bring():
                seating.bring(parts, viewer, person)
            case protocol.Sit():
                seating.sit(parts, viewer, message, now)
            case protocol.Stand():
                self.require_room_to_watch(newcomers=1)
                seating.stand(parts, viewer)
            case protocol.Free():
                seating.free(parts, message.seat, now)
            case protocol.Leave():
                seating.leave(parts, viewer, message, now)
            case protocol.Pause():
                game.play.pause(viewer.seats)
            case protocol.Resume():
                game.play.resume()
            case protocol.Resign():
                viewer.require_seat(message.seat)
                game.resign(message.seat, now)
            case protocol.Claim():
                game.play.claim(viewer.seats[0], now)
            case protocol.PutAside():
                seating.put_aside(parts, viewer, now)
            case protocol.Handicap():
                game.change_handicap(message.seat, message.head_start, message.gap_ms)
            case protocol.Help():
                viewer.require_seat(message.seat)
                game.switch_help(message.seat, message.on)
            case protocol.SetRules():
                game.change_rules(message)
            case protocol.Rematch():
                self._ask_for_rematch(viewer, message, now)
            case protocol.Lesson():
                game.start_lesson(message.name)
            case protocol.Next():
                self._want_turn(viewer, message, roles, now)
            case protocol.SetFormat():
                turns.choose_format(message)
            case protocol.Finish():
                seating.finish(parts, now)
            case protocol.AskStandings():
                self._send_standings(viewer, message, now)
            case protocol.React():
                self._react(viewer, message, now)
            case protocol.Keep():
                people.ownership.keep(message.name, viewer.origin)
            case protocol.Remove():
                self._remove(viewer, people.member(message.member), roles)
            case protocol.SetOwner():
                people.ownership.hand_over(people.member(message.member))
            case protocol.Ask():
                self._ask(viewer, message, roles, now)
            case protocol.Approve():
                self._answer(viewer, message, now)

    def require_room_to_watch(self, newcomers: int = 0) -> None:
        most = self._limits.spectators
        if self._parts.count_spectators() + newcomers > most:
            raise Problem("too_many_spectators", f"a table takes at most {most} spectators")

    def send_away(self, viewer: Viewer, why: Problem) -> None:
        self._outbox.close(viewer, why)
        self._parts.people.depart(viewer)

    def _roles_of(self, viewer: Viewer, now: Moment) -> set[Role]:
        people, turns, game = self._parts
        roles: set[Role] = {"viewer"}
        if viewer.seats:
            roles.add("player")
            if turns.may_be_changed_by(viewer.member_ids, self._parts.lineup(now)):
                roles.add("contender")
        elif set(viewer.member_ids).intersection(game.called_pair(self._parts.next_game(now)) or ()):
            roles.add("up_next")
        if people.authority_of(viewer) != "none":
            roles.add("owner")
        return roles

    def _ask_for_rematch(self, viewer: Viewer, message: protocol.Rematch, now: Moment) -> None:
        _, turns, game = self._parts
        lineup = self._parts.lineup(now)
        if (pair := game.called_pair(turns.next_game(lineup))) is None:
            contest = turns.format.contest(lineup)
            why = (
                "those with a game left are away"
                if contest and contest.awaited
                else "there is nobody to play"
            )
            raise Problem("not_now", why if lineup.phase == "finished" else "this game is not over")
        if not (own := [one for one in viewer.member_ids if one in pair]):
            raise Problem("not_now", "the next game is for others")
        game.ask_for_rematch(own, pair, "even" if message.even else "same")

    def _want_turn(self, viewer: Viewer, message: protocol.Next, roles: set[Role], now: Moment) -> None:
        people, turns, game = self._parts
        if message.member is None:
            unseated = (one for one in viewer.members if one.id not in game.seats.seated)
            member = next(unseated, None) or people.first_member(viewer, self._parts.roles())
        elif (member := people.member(message.member)) not in viewer.members:
            if message.wanted:
                raise Problem("not_allowed", "everyone asks for their own turn")
            require_role(roles, CONTENDER_OR_OWNER, "pass someone over")
        if message.wanted:
            turns.format.enter(member.id, self._parts.lineup(now))
        else:
            turns.format.withdraw(member.id)

    def _send_standings(self, viewer: Viewer, message: protocol.AskStandings, now: Moment) -> None:
        people, turns, _ = self._parts
        wanted = people.member(message.member).id if message.member else None
        asker = next(iter([*viewer.member_ids, *people.members]), "")
        standings = turns.standings.message(people.members, wanted, asker, self._limits.tallies, now.wall_ms)
        self._outbox.send(viewer, standings)

    def _react(self, viewer: Viewer, message: protocol.React, now: Moment) -> None:
        if (member := viewer.own(message.member) if message.member else viewer.first_member) is None:
            raise Problem("not_allowed", "only a member of the table can react")
        if now.ms - viewer.reacted_ms < self._limits.reaction_gap_ms:
            raise Problem("too_fast", f"one reaction every {self._limits.reaction_gap_ms} ms is the most")
        viewer.reacted_ms = now.ms
        for one in self._parts.people.viewers.values():
            self._outbox.send(one, protocol.Reaction(member.id, message.reaction))

    def _remove(self, viewer: Viewer, member: Member, roles: set[Role]) -> None:
        people = self._parts.people
        # Removing the owner passes the table on, which their stand-in must not be able to do.
        if member not in viewer.members or member.id == people.ownership.owner:
            require_role(roles, ("owner",), "remove that member")
        # The game is dropped, so its own players may not: it would be a way out of losing.
        playing = self._parts.roles().playing
        theirs = (one.id for one in people.members.values() if one.player_id in viewer.own_keys.values())
        if member.id in playing and (viewer.seats or playing.intersection(theirs)):
            raise Problem("not_now", "that member is in a game under way")
        device = people.viewer_of(member.id)
        people.remove(member)
        if device and not device.members:
            self.send_away(device, Problem("removed", "you are no longer a member of this table"))

    def _ask(self, viewer: Viewer, message: protocol.Ask, roles: set[Role], now: Moment) -> None:
        people = self._parts.people
        if message.member is None:
            people.questions.withdraw(viewer)
        elif not people.can_be_asked_for(member := people.member(message.member)):
            raise Problem("not_now", "only a member who has a player, and is away, can be asked for")
        elif "owner" in roles:
            people.questions.withdraw(viewer)
            self._let_in(viewer, member, now, is_beside=message.beside, by=viewer)
        else:
            people.questions.ask(viewer, member, now, is_beside=message.beside)

    def _answer(self, viewer: Viewer, message: protocol.Approve, now: Moment) -> None:
        _, asker, member, is_beside, _ = self._parts.people.questions.take(message.ask)
        if message.approved:
            self._let_in(asker, member, now, is_beside=is_beside, by=viewer)
        else:
            self._outbox.complain(asker, Problem("declined", "the table's owner said no"))

    def _let_in(self, viewer: Viewer, member: Member, now: Moment, *, is_beside: bool, by: Viewer) -> None:
        people, is_whole = self._parts.people, by.is_at_host and self._gives_players_away
        key, person = people.new_key_for(member, now, is_whole=is_whole)
        if is_whole:
            self._outbox.add(KeyWrite(person.key_id or "", person.player_id or "", now.wall_ms))
        self._outbox.send(viewer, protocol.Approved(member.id, key, member.name, member.face, is_beside))
        if not is_beside:
            viewer.person = person
            if len(viewer.members) == 1 and (newcomer := viewer.first_member) and newcomer is not member:
                seating.replace_newcomer(self._parts, newcomer, member)
        people.identify(viewer, member, person)

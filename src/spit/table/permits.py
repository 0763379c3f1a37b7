"""Who may send each message, at which kinds of table, and in which phases."""

from collections.abc import Container
from typing import Literal, NamedTuple

from spit import protocol
from spit.protocol import Feature, Phase, Problem
from spit.table.modes import Mode

Role = Literal["viewer", "player", "contender", "up_next", "owner"]
"""Anyone; someone with a seat; the same, if they have played in any contest that is under way; someone who is
called to the next game; the owner, or the host's computer."""


class Permit(NamedTuple):
    roles: tuple[Role, ...]
    """Any one of them will do."""
    feature: Feature | None = None
    phases: tuple[Phase, ...] = ("setup", "playing", "finished", "called_off")


_ANYONE: tuple[Role, ...] = ("viewer",)
_PLAYER: tuple[Role, ...] = ("player",)
_OWNER: tuple[Role, ...] = ("owner",)
_PLAYER_OR_OWNER: tuple[Role, ...] = ("player", "owner")
CONTENDER_OR_OWNER: tuple[Role, ...] = ("contender", "owner")
_UNFINISHED: tuple[Phase, ...] = ("setup", "playing")
_BETWEEN_GAMES: tuple[Phase, ...] = ("setup", "finished")

PERMITS: dict[type[protocol.ClientMessage], Permit] = {
    protocol.Join: Permit(_ANYONE),
    protocol.Move: Permit(_PLAYER),
    protocol.Away: Permit(_ANYONE),
    protocol.Rename: Permit(_PLAYER),
    protocol.Bring: Permit(_ANYONE, "turns"),
    protocol.Sit: Permit(_ANYONE, "seats"),
    protocol.Stand: Permit(_PLAYER, "seats", _BETWEEN_GAMES),
    protocol.Free: Permit(_PLAYER_OR_OWNER, "seats", _BETWEEN_GAMES),
    protocol.Leave: Permit(_ANYONE),
    protocol.Pause: Permit(_PLAYER, "pause", _UNFINISHED),
    protocol.Resume: Permit(_PLAYER, "pause", _UNFINISHED),
    protocol.Resign: Permit(_PLAYER, None, _UNFINISHED),
    protocol.Claim: Permit(_PLAYER, None, ("playing",)),
    protocol.PutAside: Permit(_ANYONE, "turns", ("playing",)),
    protocol.Handicap: Permit(_PLAYER_OR_OWNER, "handicap", ("setup",)),
    protocol.Help: Permit(_PLAYER, "handicap"),
    protocol.SetRules: Permit(("player", "up_next", "owner"), "rules"),
    protocol.Rematch: Permit(("player", "up_next"), "rematch", _BETWEEN_GAMES),
    protocol.Lesson: Permit(_PLAYER),
    protocol.Next: Permit(_ANYONE, "turns"),
    protocol.SetFormat: Permit(CONTENDER_OR_OWNER, "turns"),
    protocol.Finish: Permit(CONTENDER_OR_OWNER, "turns", _BETWEEN_GAMES),
    protocol.AskStandings: Permit(_ANYONE),
    protocol.React: Permit(_ANYONE),
    protocol.Keep: Permit(_OWNER, "turns"),
    protocol.Remove: Permit(_ANYONE, "turns"),
    protocol.SetOwner: Permit(_OWNER, "turns"),
    protocol.Relink: Permit(_OWNER, "turns"),
    protocol.Delete: Permit(_OWNER, "turns"),
    protocol.Ask: Permit(_ANYONE, "turns"),
    protocol.Approve: Permit(_OWNER, "turns"),
}

_WHO: dict[Role, str] = {
    "player": "a player",
    "contender": "a player with a part in any contest under way",
    "owner": "the table's owner",
}
_WHEN: dict[Phase, str] = {
    "setup": "before the first flip",
    "playing": "while a game is under way",
    "finished": "when the game is over",
    "called_off": "once the game is called off",
}


def require_permit(message: protocol.ClientMessage, roles: Container[Role], mode: Mode, phase: Phase) -> None:
    permit, name = PERMITS[type(message)], message.__struct_config__.tag
    if permit.feature and permit.feature not in mode.allows:
        raise Problem("not_now", f"{name} is not possible at {mode.name}")
    if permit.feature == "turns":
        require_role(roles, permit.roles, f"send {name}")
    elif not any(role in roles for role in permit.roles):
        raise Problem("not_your_seat", f"only {_who(permit.roles)} can do that")
    if phase not in permit.phases:
        raise Problem("not_now", f"{name} is not possible {_WHEN[phase]}")


def require_role(roles: Container[Role], wanted: tuple[Role, ...], act: str) -> None:
    if not any(role in roles for role in wanted):
        raise Problem("not_allowed", f"only {_who(wanted)} can {act}")


def _who(roles: tuple[Role, ...]) -> str:
    return " or ".join(_WHO[role] for role in roles if role in _WHO)

"""A member, and the devices that may speak for them."""

import hashlib
import secrets

from msgspec import Struct

from spit.records.finished import Estimate
from spit.table.shared import Contestant, MemberId

_DEVICES_A_MEMBER = 4


class Access(Struct, frozen=True, omit_defaults=True):
    """By what right a device speaks for a member."""

    key_id: str | None = None
    """The key that it showed. None for a guest, and for a member whom another's key brought along."""
    is_stand_in: bool = False


class Token(Struct, array_like=True):
    hash: bytes
    access: Access


class StandIn(Struct):
    """A player whom the owner has let in as a member. They are that member at this table alone."""

    player_id: str
    since_ms: int | None
    """Wall time. None for one that version 1.1 let in."""


class Member(Struct, omit_defaults=True, eq=False):
    """Someone who has come to this table."""

    id: MemberId
    name: str = ""
    face: str = ""
    player_id: str | None = None
    """None for a guest, who came with no key."""
    bot: bool = False
    estimates: dict[str, Estimate] = {}
    tokens: list[Token] = []
    """One for each of the last few devices that have spoken for them."""
    stand_ins: list[StandIn] = []
    absent_since_ms: int | None = None
    """Wall time."""
    deleted: bool = False
    """Their player is deleted. They stay only until the game that they are in is over."""

    @property
    def is_blank(self) -> bool:
        """Whether this only keeps a place: a stranger's before they come, or a shared device's second."""
        return not (self.name or self.player_id or self.deleted)

    def answers_to(self, player_id: str | None) -> bool:
        return player_id is not None and (player_id == self.player_id or self.has_stand_in(player_id))

    def has_stand_in(self, player_id: str | None) -> bool:
        return any(one.player_id == player_id for one in self.stand_ins)

    def as_contestant(self, stand_in: str | None) -> Contestant:
        """A stand-in's games are their own, and tell nothing of the member's level."""
        if stand_in is None:
            return Contestant(self.name, self.player_id, self.bot, self.estimates, None, self.deleted)
        player_id = stand_in if self.has_stand_in(stand_in) else None
        return Contestant(self.name, player_id, self.bot, {}, stand_in, self.deleted)

    def access_by(self, token_hash: bytes | None) -> Access | None:
        return next((token.access for token in self.tokens if token.hash == token_hash), None)

    def add_token(self, token_hash: bytes, access: Access) -> None:
        if self.access_by(token_hash) != access:
            self.drop_token(token_hash)
            self.tokens = [*self.tokens, Token(token_hash, access)][-_DEVICES_A_MEMBER:]

    def drop_token(self, token_hash: bytes) -> None:
        self.tokens = [token for token in self.tokens if token.hash != token_hash]

    def add_stand_in(self, stand_in: StandIn) -> None:
        self.stand_ins.append(stand_in)
        if len(self.stand_ins) > _DEVICES_A_MEMBER:
            self.forget_key(self.stand_ins[0].player_id)

    def forget_key(self, key_id: str) -> None:
        """The member's own player is deleted, or one of their devices is shut out."""
        if key_id == self.player_id:
            self.name, self.face, self.player_id, self.estimates, self.deleted = "", "", None, {}, True
            # A token still holds, so that a game under way can be finished.
            self.tokens, self.stand_ins = [Token(token.hash, Access()) for token in self.tokens], []
        self.tokens = [token for token in self.tokens if token.access.key_id != key_id]
        self.stand_ins = [one for one in self.stand_ins if one.player_id != key_id]


def new_secret() -> str:
    """A token, or a player's key."""
    return secrets.token_urlsafe(24)


def new_public_id() -> str:
    return secrets.token_hex(6)


def hash_of(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()

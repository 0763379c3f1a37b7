"""Moves and their notation."""

import reprlib
from typing import Literal, NamedTuple


class IllegalMove(ValueError):
    """The rules do not allow this move now. The game is unchanged."""


class Move(NamedTuple):
    """One move. `source` is a pile or hand slot of the mover's, and `target` is the pile that it names.

    >>> move = Move.parse("play 3 1")
    >>> move.kind, move.source, move.target
    ('play', 3, 1)
    >>> str(move)
    'play 3 1'
    """

    kind: Literal["play", "turn", "shift", "draw", "spit", "slap"]
    source: int | None = None
    target: int | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that `text` writes, or a `ValueError`."""
        move = (_BY_TEXT.get(text) or _BY_TEXT.get(" ".join(text.split()))) if isinstance(text, str) else None
        if move is None:
            raise ValueError(
                f"{reprlib.repr(text)} is not a move; write play S C, turn S, shift S T, draw, spit, "
                "spit C or slap C, with S and T from 0 to 4, and C 0 or 1"
            )
        return move

    def __str__(self) -> str:
        return TEXT.get(self) or repr(self)

    def __repr__(self) -> str:
        if self in ALL_MOVES:
            return f"Move.parse({TEXT[self]!r})"
        # Written as text, Move("slap", 0) would pass for the move "slap 0", whose pile is its target.
        return f"Move({self.kind!r}, source={self.source!r}, target={self.target!r})"


def _write(move: Move) -> str:
    return " ".join(str(part) for part in move if part is not None)


# Every move exists once, so that listing the legal ones builds none.
PLAY = tuple((Move("play", source, 0), Move("play", source, 1)) for source in range(5))
TURN = tuple(Move("turn", source) for source in range(5))
SHIFT = tuple(tuple(Move("shift", source, target) for target in range(5)) for source in range(5))
DRAW = Move("draw")
CALL = Move("spit")
LONE_CALLS = (Move("spit", None, 0), Move("spit", None, 1))
SLAPS = (Move("slap", None, 0), Move("slap", None, 1))

ALL_MOVES = (*(move for group in (*PLAY, TURN, *SHIFT) for move in group), DRAW, CALL, *LONE_CALLS, *SLAPS)
TEXT = {move: _write(move) for move in ALL_MOVES}
_BY_TEXT = {text: move for move, text in TEXT.items()}

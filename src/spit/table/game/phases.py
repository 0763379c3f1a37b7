"""A table's phases, and the ways between them. docs/architecture.md draws them."""

from typing import Literal

from spit.protocol import Phase

Step = Literal["flip", "end", "saved", "deal", "call_off"]

TRANSITIONS: dict[tuple[Phase, Step], Phase] = {
    ("setup", "deal"): "setup",
    ("setup", "flip"): "playing",
    ("setup", "end"): "saving",
    ("setup", "call_off"): "called_off",
    ("playing", "end"): "saving",
    ("playing", "deal"): "setup",
    ("saving", "saved"): "finished",
    ("finished", "deal"): "setup",
}

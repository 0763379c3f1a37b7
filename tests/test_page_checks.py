"""The checks of the page that `make lint` runs find what they are for."""

import pytest

from scripts import wire_types


def test_stale_wire_types_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr(wire_types, "WIRE", tmp_path)
    for arguments in ([], ["--check"]):
        monkeypatch.setattr("sys.argv", ["wire_types", *arguments])
        wire_types.main()
    monkeypatch.setattr("spit.protocol.LONGEST_NAME", 33)
    with pytest.raises(SystemExit, match="is stale"):
        wire_types.main()

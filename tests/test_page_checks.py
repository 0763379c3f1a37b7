"""The checks of the page that `make lint` runs find what they are for."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts import wire_types

ROOT = Path(__file__).parents[1]


def test_stale_wire_types_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr(wire_types, "WIRE", tmp_path)
    for arguments in ([], ["--check"]):
        monkeypatch.setattr("sys.argv", ["wire_types", *arguments])
        wire_types.main()
    monkeypatch.setattr("spit.protocol.LONGEST_NAME", 33)
    with pytest.raises(SystemExit, match="is stale"):
        wire_types.main()


def test_a_break_of_the_layers_is_found(tmp_path):
    imports = {
        "web/model/up.ts": "../board/board",
        "web/board/framework.ts": "preact",
        "web/ui/sideways.ts": "../setup/tables",
        "web/screens/table/deep/pocket.ts": "../../../pocket/notices",
        "web/ui/one.ts": "./other",
        "web/ui/other.ts": "./one",
    }
    for name, imported in {**imports, "web/board/sound.ts": "../model/cards"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f'import {{ b }} from "{imported}";\n\nexport const a = b;\n')
    for name in ("biome.jsonc", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    biome = [ROOT / "node_modules/.bin/biome", "lint", "--reporter=github"]
    found = subprocess.run(biome, cwd=tmp_path, capture_output=True, text=True).stdout
    assert set(re.findall(r"file=.*?(web/[^,]+)", found)) == set(imports)

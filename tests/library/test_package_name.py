"""On PyPI, the name of this package is a stranger's, so nothing here may send anyone to fetch it by name."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = (".ci", ".github", "benchmarks", "deploy", "docs", "examples", "scripts", "src", "web")
BY_NAME = re.compile(
    r"""(?<![\w./-])spit\[(env|postgresql|dev)\b
    | \b(pip[3x]?\ (install|run|download)|uv\ (tool\ (install|run)|add)|uvx)
      (\ -\S+)*\ ['"]?spit(?![\w./-]|\ ?@)
    | /(project|pypi|simple)/spit\b""",
    re.VERBOSE,
)


def test_no_file_leads_to_the_strangers_package():
    for way in ("pip install -U NAME", "uvx NAME serve", "pipx install 'NAME>=1'", '"NAME[env]",'):
        assert BY_NAME.search(way.replace("NAME", "spit"))
    paths = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
    assert {ROOT / "README.md", ROOT / "src/spit/storage/postgresql.py"} < set(files)
    assert [file for file in files if BY_NAME.search(file.read_text("utf-8", "replace"))] == []

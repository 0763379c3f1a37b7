"""Installing, as on a computer with no Node. It fetches packages, so only `make test-install` runs it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from spit.server.page_files import read_page_files

ROOT = Path(__file__).parents[2]


def test_a_wheel_is_made_from_the_source_archive_with_no_node_and_holds_the_page(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path], cwd=ROOT, check=True
    )
    [archive] = tmp_path.glob("*.tar.gz")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-cache-dir",
        "--wheel-dir",
        tmp_path,
        archive,
    ]
    subprocess.run(pip, env={**os.environ, "PATH": str(tmp_path / "bin")}, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "wheel")
    assert read_page_files(tmp_path / "wheel/spit/web").contents == read_page_files().contents
    [metadata] = tmp_path.glob("wheel/*.dist-info/METADATA")
    assert "nodejs" not in metadata.read_text("utf-8")

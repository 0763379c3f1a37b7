"""The licences of what the engine holds. web/build.mjs gathers those of the page."""

import json
import sys
from importlib.metadata import Distribution
from pathlib import Path

from scripts.site.engine import PYODIDE, unpacked_wheels

# Pyodide's package has no licence text, neither its own nor that of what is compiled into it.
TEXTS = Path(__file__).with_name("licence-texts")


def engine_licences() -> list[str]:
    notices = [path.read_text("utf-8") for path in sorted(TEXTS.glob("*.txt"))]
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    if not any(f"pyodide/tree/{version} " in notice for notice in notices):
        sys.exit(f"Check {TEXTS} against what Pyodide {version} holds, and name that version in pyodide.txt.")
    for folder in sorted(unpacked_wheels().glob("*.dist-info")):
        package, texts = Distribution.at(folder), sorted(folder.glob("licenses/LICENSE*"))
        if not texts:
            sys.exit(f"{package.name} is in the engine, but has no licence file.")
        notices.append(
            "\n\n".join([f"{package.name} {package.version}", *(text.read_text("utf-8") for text in texts)])
        )
    return notices

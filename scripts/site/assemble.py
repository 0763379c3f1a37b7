"""Puts the page, the worker and the engine together as the files of a site."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.site.engine import ROOT, build_info, run_node
from scripts.site.licences import engine_licences
from spit.server.page_files import POLICY, PREVIEW, PageFiles, read_page_files

SERVICE_WORKER = "service-worker.js"


def assemble(engine: Mapping[str, bytes], server: str = "", url: str = "") -> dict[str, bytes]:
    """Every file by its path. `server` is where to play others, and `url` is where the site will be."""
    # The engine is named by its own hashes, so that a new version downloads only what has changed.
    paths = {name: f"engine/{hashlib.sha256(file).hexdigest()[:10]}-{name}" for name, file in engine.items()}
    with TemporaryDirectory() as folder:
        run_node(ROOT / "web/build.mjs", "--pocket", folder)
        built = dict(read_page_files(Path(folder)).contents)
    service_worker = built.pop(SERVICE_WORKER)
    built["worker.js"] = _engine_list(engine, paths) + built["worker.js"]
    notices = [built["licences.txt"].decode(), *engine_licences()]
    # The mark tells a browser that it is UTF-8, which a plain file server doesn't.
    built["licences.txt"] = f"\n{'=' * 79}\n\n".join(notices).encode("utf-8-sig")
    source = PageFiles(built)
    files = {f"static/{source.build}/{name}": file for name, file in built.items() if name != "index.html"}
    files |= {paths[name]: file for name, file in engine.items()}

    marks = "data-pocket" + (f' data-server="{html.escape(server)}"' if server else "")
    # A file server sends no policy, so the page carries it.
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    page = source.page(marks=marks, url=url).replace("<base ", f"{policy}\n    <base ")
    kept = {path: _sha256(file) for path, file in sorted(files.items()) if not path.endswith(PREVIEW)}
    version = _constants(PAGE=page, FILES=kept)
    return files | {"index.html": page.encode(), SERVICE_WORKER: version + service_worker}


def _engine_list(engine: Mapping[str, bytes], paths: Mapping[str, str]) -> bytes:
    names = {"wasm": "python.wasm", "library": "library.zip", "packages": "packages.zst", "game": "game.zst"}
    files = {
        role: {"path": paths[name], "size": len(engine[name]), "sha256": _sha256(engine[name])}
        for role, name in names.items()
    }
    scripts = {"loader": paths["loader.js"], "runtime": paths["runtime.js"]}
    return _constants(ENGINE=files, SCRIPTS=scripts, BUILD_INFO=build_info())


def _constants(**values: object) -> bytes:
    """web/pocket/worker/built.d.ts describes them."""
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items()).encode()


def _sha256(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()

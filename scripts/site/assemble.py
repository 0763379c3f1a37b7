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
from scripts.site.meeting import NOWHERE, Meeting
from scripts.site.parcels import parcel, parcel_path
from spit.server.page_files import POLICY, PREVIEW, PageFiles, read_page_files

SERVICE_WORKER = "service-worker.js"
# Some hosts give the page at its folder's address with no slash, from where no relative address leads right.
# Asking for the address with a slash would not do, since they may send that back to the one without.
_ADD_SLASH = (
    r"if (!/(\/|\.html?)$/.test(location.pathname)) "
    'history.replaceState(history.state, "", location.pathname + "/" + location.search + location.hash)'
)


def assemble(
    engine: Mapping[str, bytes], server: str = "", url: str = "", meeting: Meeting = NOWHERE
) -> dict[str, bytes]:
    """Every file by its path. `server` is where to play others, and `url` is where the site will be."""
    with TemporaryDirectory() as folder:
        run_node(ROOT / "web/build.mjs", "--pocket", folder)
        built = _named_for_any_host(read_page_files(Path(folder)).contents)
    service_worker = built.pop(SERVICE_WORKER)
    entries, engine_files = _published(engine)
    built["worker.js"] = _engine_list(entries) + built["worker.js"]
    notices = [built["licences.txt"].decode(), *engine_licences()]
    # The mark tells a browser that it is UTF-8, which a plain file server doesn't.
    built["licences.txt"] = f"\n{'=' * 79}\n\n".join(notices).encode("utf-8-sig")
    source = PageFiles(built)
    files = {f"static/{source.build}/{name}": file for name, file in built.items() if name != "index.html"}
    files["index.html"] = _page(source, server, url, meeting)

    kept = {
        path: (base64.b64encode(file) if path.endswith(".png") else file).decode()
        for path, file in sorted(files.items())
        if not path.endswith(PREVIEW)
    }
    version = _constants(
        PAGE_FILES=kept, MAIN_SCRIPT=f"static/{source.build}/main.js", ENGINE_FILES=list(entries.values())
    )
    # In braces, a script that is only half uploaded can't run, wherever it ends.
    return files | engine_files | {SERVICE_WORKER: b"{\n" + version + service_worker + b"}\n"}


def _named_for_any_host(built: Mapping[str, bytes]) -> dict[str, bytes]:
    """Some hosts put names into lower case, and IIS refuses an extension that it doesn't know."""
    names = {name: name.lower().replace(".webmanifest", ".json") for name in built}
    files = dict(built)
    for old, new in names.items():
        if old != new:
            files = {name: file.replace(old.encode(), new.encode()) for name, file in files.items()}
    return {names[name]: file for name, file in files.items()}


def _page(source: PageFiles, server: str, url: str, meeting: Meeting) -> bytes:
    marks = "data-pocket" + (f' data-server="{html.escape(server)}"' if server else "") + meeting.marks()
    # A file server sends no policy, so the page carries it. It holds only for what comes after it.
    opening = (
        f'<script data-cfasync="false">{_ADD_SLASH}</script>\n'
        f'    <meta http-equiv="Content-Security-Policy" content="{POLICY}{meeting.sources()}">\n'
    )
    page = source.page(marks=marks, url=url).replace("<base ", f"{opening}    <base ")
    return page.encode("ascii", "xmlcharrefreplace")


def _published(engine: Mapping[str, bytes]) -> tuple[dict[str, dict[str, object]], dict[str, bytes]]:
    """Each `EngineFile` of built.d.ts by its name, and the files to publish by their paths."""
    entries: dict[str, dict[str, object]] = {}
    files = {}
    for name, file in sorted(engine.items()):
        digest = hashlib.sha256(file)
        # The engine is named by its own hashes, so that a new version downloads only what has changed.
        path = f"engine/{digest.hexdigest()[:10]}-{name}"
        files[parcel_path(path)] = packed = parcel(file)
        entries[name] = {
            "path": path,
            "size": len(file),
            "sha256": base64.b64encode(digest.digest()).decode(),
            "parcel": parcel_path(path),
            "parcelSize": len(packed),
        }
        # A first visit imports the scripts before any service worker can unpack them.
        if name.endswith(".js"):
            files[path] = file
    return entries, files


def _engine_list(entries: Mapping[str, Mapping[str, object]]) -> bytes:
    names = {"wasm": "python.wasm", "library": "library.zip", "packages": "packages.zst", "game": "game.zst"}
    names["msgspec"] = "msgspec.so"
    files = {role: entries[name] for role, name in names.items()}
    scripts = {"loader": entries["loader.js"]["path"], "runtime": entries["runtime.js"]["path"]}
    return _constants(ENGINE=files, SCRIPTS=scripts, BUILD_INFO=build_info())


def _constants(**values: object) -> bytes:
    """web/pocket/worker/built.d.ts describes them."""
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items()).encode()

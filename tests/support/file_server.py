"""A very plain file server: it has a site in a folder, and knows few types and no rewrites."""

import json
import re
import threading
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SITE = Path(__file__).parents[2] / "site"
FOLDER = "/games/for us/"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_UNKNOWN_TYPE = "application/octet-stream"


def built_site():
    assert (SITE / "index.html").exists(), "These tests need the site: run `make test-site`."
    return {
        path.relative_to(SITE).as_posix(): path.read_bytes() for path in SITE.rglob("*") if path.is_file()
    }


def engine_of(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The engine's files, out of a site's parcels."""
    [listed] = re.findall(rb"const ENGINE_FILES = (.*);", files["service-worker.js"])
    return {file["path"].partition("-")[2]: _unpacked(files[file["parcel"]]) for file in json.loads(listed)}


def _unpacked(parcel: bytes) -> bytes:
    escaped = parcel.partition(b"\0")[2]
    return zlib.decompress(re.sub(rb"=(.)", lambda pair: bytes([pair[1][0] ^ 0x40]), escaped))


@dataclass
class Exchange:
    """A request, and the answer that it is about to get."""

    path: str
    name: str
    credentials: str | None
    status: int
    headers: dict[str, str]
    body: bytes


class FileServer:
    """Assign `files` to publish another version. A file whose name ends in `cuts` breaks off halfway.

    `habit` may change each answer, as some host would.
    """

    def __init__(self, files=None, address=("127.0.0.1", 0)):
        self.files = files or built_site()
        self.cuts = None
        self.habit: Callable[[Exchange], object] = lambda _: None
        self.asked = []
        self._folder = FOLDER.replace(" ", "%20")
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                owner._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(address, Handler)
        self._server.handle_error = lambda *_: None  # A browser may hang up at any time.
        self.url = f"http://{address[0]}:{self._server.server_port}{self._folder}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        path = urlsplit(request.path).path
        name = (path + "index.html" * path.endswith("/")).removeprefix(self._folder)
        self.asked.append(name)
        is_there = name in self.files
        answer = Exchange(
            path,
            name,
            request.headers["Authorization"],
            status=200 if is_there else 404,
            headers={"Content-Type": _TYPES.get(Path(name).suffix if is_there else ".html", _UNKNOWN_TYPE)},
            body=self.files.get(name, b"Not found"),
        )
        self.habit(answer)
        request.send_response(answer.status)
        for header in {**answer.headers, "Content-Length": str(len(answer.body))}.items():
            request.send_header(*header)
        request.end_headers()
        is_cut = self.cuts and name.endswith(self.cuts)
        request.wfile.write(answer.body[: len(answer.body) // 2] if is_cut else answer.body)

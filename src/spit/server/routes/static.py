"""The browser client's files: read and compressed once, and served under a hash of them all."""

import gzip
import hashlib
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from spit.protocol.problems import Problem
from spit.server.page_files import POLICY, WEB_FOLDER, NotBuilt, read_page_files

# The types are listed here because `mimetypes` on Windows reads the registry, where .js is often text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".map": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
}
_POLICY = f"frame-ancestors 'none'; {POLICY}"


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self._type = _TYPES.get(Path(name).suffix, "application/octet-stream")
        self._content = content
        self._gzipped = gzip.compress(content, mtime=0)
        # The ETag is sent as a weak one, because it stands for the file with either encoding.
        self._tag = hashlib.sha256(content).hexdigest()[:8]

    def respond(self, request: web.Request, status: int = 200) -> web.Response:
        headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if status == 200:
            headers["ETag"] = f'W/"{self._tag}"'
            if any(tag.value == self._tag for tag in request.if_none_match or ()):
                return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._type
        body = self._content
        if "gzip" in request.headers.get("Accept-Encoding", "") and len(self._gzipped) < len(body):
            headers["Content-Encoding"] = "gzip"
            body = self._gzipped
        return web.Response(status=status, body=body, headers=headers)


class Site:
    """A page names its files by the build that it came from, so it never mixes two versions' modules."""

    def __init__(self, folder: Path = WEB_FOLDER) -> None:
        self._folder = folder
        self._read()
        # Only `make watch` writes source maps. Any other server keeps the page that matches its code.
        self._is_watching = "main.js.map" in self._source.contents

    def _read(self) -> None:
        self._source = read_page_files(self._folder)
        self.build = self._source.build
        self._files = {name: _File(name, content) for name, content in self._source.contents.items()}

    def file(self, request: web.Request, build: str, name: str) -> web.Response:
        if build != self.build or name not in self._files:
            raise Problem("not_found", "there is no such file in this version; reload the page")
        response = self._files[name].respond(request)
        # Whatever changes in any file changes its address too, so a browser need never ask about it again.
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        if name == "service-worker.js":
            response.headers["Service-Worker-Allowed"] = "/"
        if name.endswith(".html"):
            response.headers["Content-Security-Policy"] = _POLICY
        return response

    def page(
        self, request: web.Request, url: str, sites: set[str], marks: str = "", status: int = 200
    ) -> web.Response:
        """The one page. `url` is the site's root. The visitor may be seeing it under any of `sites`."""
        if self._is_watching:
            with suppress(NotBuilt, FileNotFoundError):  # The next build is being written.
                self._read()
        depth = request.rel_url.raw_path.count("/") - 1
        page = self._source.page(depth, marks=marks, url=url).encode()
        response = _File("index.html", page).respond(request, status)
        # Before version 15.4, Safari's 'self' leaves out WebSockets. A policy can't name an IPv6 address.
        sockets = [site.replace("http", "ws", 1) for site in sorted(sites) if "[" not in site]
        response.headers["Content-Security-Policy"] = " ".join([_POLICY, *sockets])
        response.headers["Referrer-Policy"] = "same-origin"
        return response

"""One line in the log for each usual mistake in a proxy's set-up, saying what to change."""

import logging

from aiohttp import web
from yarl import URL

from spit.server.routes.answers import VISITOR
from spit.server.settings import Settings
from spit.server.sites import host_name, parse_site
from spit.server.visitors import has_proxy_marks, sites_of

_RECIPES = "See docs/servers.md."
NO_SOCKETS = (
    "A browser reached this server, but its WebSocket did not. A proxy must pass WebSockets on; for nginx, "
    "add proxy_http_version 1.1, proxy_set_header Upgrade $http_upgrade and proxy_set_header Connection "
    "upgrade."
)
_UNKNOWN_NAME = (
    "A proxy asked for a host name that this server does not answer to. Start it with --behind-proxy, and "
    "with --public-url set to the address that people type."
)
_OTHER_ORIGIN = (
    "A browser was refused, because the proxy passed on another scheme, host or port than the browser asked "
    "for. Set --public-url to the address that people type; or give --behind-proxy, and have the proxy send "
    "X-Forwarded-Proto and the whole Host (for nginx $http_host, since $host drops the port)."
)
_PATH_KEPT = (
    "The proxy must take the path of --public-url off each request; for nginx, end proxy_pass with a slash."
)
_log = logging.getLogger("spit")


class ProxyAdvice:
    """Each line is given once, and quotes nothing of the request, so a stranger can't write in the log."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._path = URL(settings.public_url or "").raw_path.rstrip("/")
        self._given: set[str] = set()

    def give(self, advice: str) -> None:
        if advice not in self._given:
            self._given.add(advice)
            _log.warning("%s %s", advice, _RECIPES)

    async def look_at(self, request: web.Request, response: web.StreamResponse) -> None:
        if advice := self._advice_for(request, response.status):
            self.give(advice)

    def _advice_for(self, request: web.Request, status: int) -> str | None:
        if status == 400 and "Sec-WebSocket-Key" in request.headers and "Upgrade" not in request.headers:
            return NO_SOCKETS
        if status == 403 and VISITOR not in request:
            return _UNKNOWN_NAME if has_proxy_marks(request) else None
        if status == 403 and self._is_own_page_refused(request):
            return _OTHER_ORIGIN
        if status == 404 and self._path and request.raw_path.startswith(f"{self._path}/"):
            return _PATH_KEPT
        return None

    def _is_own_page_refused(self, request: web.Request) -> bool:
        site = request[VISITOR].site
        try:
            origin = parse_site(request.headers.get("Origin", site))
        except ValueError:
            return False
        if origin in sites_of(request[VISITOR], self._settings):
            return False
        # Browsers send Sec-Fetch-Site only over HTTPS, and not with every socket.
        is_same_origin = request.headers.get("Sec-Fetch-Site") == "same-origin"
        is_alike = host_name(origin) == host_name(site) or host_name(site) == "127.0.0.1"
        return is_same_origin or (is_alike and has_proxy_marks(request))


ADVICE = web.AppKey("advice", ProxyAdvice)

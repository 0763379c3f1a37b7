"""Who a request comes from, and whether it may be served at all."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from aiohttp import HttpVersion11, web
from yarl import URL

from spit.protocol.problems import Problem
from spit.server.reach.tunnel import Tunnel
from spit.server.settings import Settings
from spit.server.sites import host_name, is_loopback, origin_of, parse_ip, parse_site

_PROXY_HEADERS = (
    "CF-Connecting-IP",
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)


@dataclass(frozen=True, slots=True)
class Visitor:
    address: str
    """What the limits for each address count by."""
    site: str
    """The scheme and host that the visitor asked for, written as a browser writes an origin."""
    is_at_this_computer: bool
    is_through_tunnel: bool = False
    is_through_proxy: bool = False


def identify(request: web.Request, settings: Settings, tunnel: Tunnel) -> Visitor:
    own_ip, own_port = request.get_extra_info("sockname", ("", 0))[:2]
    host = request.headers.get("Host") or f"localhost:{own_port}"
    is_through_tunnel = (own_ip, own_port) == tunnel.entrance
    may_be_proxied = not is_through_tunnel and _may_be_proxied(host, settings, own_ip, own_port)

    def forwarded(header: str) -> str:
        return _last_value(request, header) if may_be_proxied else ""

    scheme = "https" if forwarded("X-Forwarded-Proto").lower() in ("https", "wss") else "http"
    site = _site(scheme, forwarded("X-Forwarded-Host") or host)
    name, peer = host_name(site), request.remote or ""
    if is_through_tunnel and tunnel.url and name == host_name(tunnel.url):
        site = tunnel.url
    elif not _answers_to(name, settings, own_ip, bool(forwarded("X-Forwarded-For"))):
        raise Problem(
            "forbidden", f"this server does not answer to {name}; its host can name it with --public-url"
        )
    if is_through_tunnel:
        client = _last_value(request, "CF-Connecting-IP") or _last_value(request, "X-Forwarded-For")
        return Visitor(_household(client) or "tunnel", site, False, is_through_tunnel=True)
    is_at_this_computer = (
        is_loopback(peer)
        and is_loopback(name)
        # Somebody's own tunnel that adds no header still shows in the port.
        and URL(site).port == own_port
        and not (settings.behind_proxy or settings.public_url)
        and not has_proxy_marks(request)
    )
    address = _household(forwarded("X-Forwarded-For")) or _household(peer)
    return Visitor(address, site, is_at_this_computer, is_through_proxy=may_be_proxied)


def has_proxy_marks(request: web.Request) -> bool:
    # A bare proxy_pass in nginx adds no header, but speaks HTTP/1.0, which no browser does.
    return request.version < HttpVersion11 or any(header in request.headers for header in _PROXY_HEADERS)


def check_origin(request: web.Request, visitor: Visitor, settings: Settings) -> None:
    """Turn away a page from another origin. A program sends neither header, and may pass."""
    origin = request.headers.get("Origin")
    if origin is None:
        is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    else:
        is_foreign = origin.lower() not in sites_of(visitor, settings)
    if is_foreign:
        raise Problem("forbidden", "a page on another origin may not do this; see --public-url")


def sites_of(visitor: Visitor, settings: Settings) -> set[str]:
    """The sites under which the visitor may be seeing the page."""
    return {visitor.site, origin_of(settings.public_url or visitor.site)}


def _site(scheme: str, host: str) -> str:
    try:
        return parse_site(f"{scheme}://{host}")
    except ValueError:
        raise Problem("bad_request", "the Host header is not a host") from None


def _may_be_proxied(host: str, settings: Settings, own_ip: str, own_port: int) -> bool:
    """Whether to believe the proxy's headers, which anyone who comes directly can write too."""
    if not settings.behind_proxy:
        return False
    if is_loopback(settings.host) and own_ip not in (settings.host, "127.0.0.1", "::1"):
        # This is the listener that --lan adds. A proxy comes to that of --host.
        return False
    if not is_loopback(own_ip):
        # A proxy on another host may call us by any name.
        return True
    # A stranger's page that points its name at this computer can't change Host, which has our own port.
    site = _site("http", host)
    return URL(site).port != own_port or _answers_to(host_name(site), settings, own_ip, is_proxied=False)


def _last_value(request: web.Request, header: str) -> str:
    """Only the last value is the proxy's own word; the client can write those before it."""
    return request.headers.getall(header, [""])[-1].rpartition(",")[2].strip()


def _answers_to(name: str, settings: Settings, own_ip: str, is_proxied: bool) -> bool:
    """A stranger's page can point its own host name at this computer, so only known names are served."""
    if parse_ip(name) or is_loopback(name) or name == settings.host.lower():
        return True
    if settings.public_url:
        return name == host_name(settings.public_url)
    if is_proxied or name == settings.find_local_name():
        return True
    if is_loopback(own_ip):
        return False
    # Whoever chose an outside address to listen on may have given it any name.
    own_name = socket.gethostname().lower().removesuffix(".local")
    return not is_loopback(settings.host) or name in (own_name, f"{own_name}.local")


def _household(text: str) -> str:
    """An IPv4 address, or the /64 of an IPv6 one, since a single home has all of that."""
    ip = parse_ip(text)
    with suppress(ValueError):
        # Some proxies add the port.
        ip = ip or parse_ip(host_name(f"//{text}"))
    if isinstance(ip, IPv6Address):
        return str(IPv6Network((int(ip), 64), strict=False))
    return str(ip or "")

"""Addresses as browsers write them. A site is a scheme and a host, such as https://cards.example.org."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote

from yarl import URL


def parse_site(url: str) -> str:
    """A URL with no path as a browser would write its origin, or a `ValueError`."""
    site = parse_public_url(url)
    if site != origin_of(site):
        raise ValueError("it must have no path")
    return site


def parse_public_url(url: str) -> str:
    """A site and perhaps a path, with no slash at its end, or a `ValueError`."""
    parts = URL(url.strip())
    if parts.scheme not in ("http", "https") or not parts.raw_host or not parts.port or "@" in url:
        raise ValueError("it must be http:// or https:// and a host, such as https://cards.example.org")
    # It goes into headers and pages as it is, so it may hold nothing that would need escaping there.
    written = str(parts).rstrip("/")
    if written != quote(written, safe=":/[]") or "/.." in url:
        raise ValueError("its host and path may have only letters, digits and -._~, such as /spit")
    return written


def origin_of(url: str) -> str:
    return str(URL(url).origin())


def host_name(site: str) -> str:
    return URL(site).raw_host or ""


def is_loopback(name: str) -> bool:
    ip = parse_ip(name)
    return ip.is_loopback if ip else name == "localhost" or name.endswith(".localhost")


def parse_ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip

"""Where two pockets meet: the relays that introduce them, and the servers that find a path between them."""

import html
import json
import re
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv6Address
from typing import TypeVar
from urllib.parse import unquote

PUBLIC_RELAYS = (
    "wss://nos.lol",
    "wss://relay.damus.io",
    "wss://relay.primal.net",
    "wss://nostr.robosats.org",
    "wss://relay.routstr.com",
)
PUBLIC_STUN = ("stun:stun.cloudflare.com:3478", "stun:stun.l.google.com:19302")
# Browsers throw if a TURN server has no name and password, and an open one takes any.
_ANYONE = "spit:spit"
_MOST_NAME_BYTES = 509
_T = TypeVar("_T")


class BadAddress(ValueError):
    pass


class Meeting:
    """Takes lists of URLs, and refuses any that a browser would. With no relays, the site can't invite."""

    def __init__(self, relays: Sequence[str] = (), stun: Sequence[str] = (), turn: Sequence[str] = ()):
        self.relays = _each("RELAYS", _relay, relays)
        self.ice_servers = _each("STUN", _stun_server, stun) + _each("TURN", _turn_server, turn)

    def check_for_site(self, url: str) -> None:
        if url.lower().startswith("https:"):
            _each("RELAYS", _refuse_mixed_content, self.relays)

    def marks(self) -> str:
        """The attributes of <html> from which the page reads it."""
        values = {"relays": ",".join(self.relays), "ice": json.dumps(self.ice_servers, separators=(",", ":"))}
        return "".join(f' data-{name}="{html.escape(text)}"' for name, text in values.items() if self.relays)

    def sources(self) -> str:
        """What to add to the policy's `connect-src`, which has no place for a query."""
        return "".join(f" {relay.partition('?')[0]}" for relay in self.relays)


def _each(setting: str, read: Callable[[str], _T], urls: Sequence[str]) -> list[_T]:
    """An address is named by its place, since any part of a mistyped one could be a password."""
    values = []
    for place, url in enumerate(urls, 1):
        try:
            values.append(read(url))
        except BadAddress as fault:
            raise BadAddress(f"address {place} of {setting} {fault}") from None
    return values


def _relay(url: str) -> str:
    scheme, user, host, rest = _split(url, "wss?", "wss://HOST[:PORT][/PATH]")
    if user is not None:
        raise BadAddress("has a name or password, which a relay doesn't take")
    if host.startswith("["):
        raise BadAddress("is an IPv6 address, which the page's policy can't name: use a host name")
    # A browser resolves dots in a path, after which the policy would not match.
    if not re.fullmatch(r"(/(?!\.|%2[eE])[\w.~%-]*)*(\?[\w.~%&=+-]*)?", rest, re.ASCII):
        raise BadAddress("has a fragment, a path with a leading dot, or a sign that needs percent-encoding")
    return f"{scheme}://{host}{rest}"


def _refuse_mixed_content(relay: str) -> None:
    if re.match(r"ws://(?!(localhost|127\.0\.0\.1)([:/?]|$))", relay):
        raise BadAddress("begins with ws://, which browsers block on an https site: use wss://")


def _stun_server(url: str) -> dict[str, str]:
    scheme, user, host, rest = _split(url, "stuns?", "stun:HOST[:PORT]")
    if user is not None or rest not in ("", "/"):
        raise BadAddress("has more than a host and a port")
    return {"urls": f"{scheme}:{host}"}


def _turn_server(url: str) -> dict[str, str]:
    scheme, user, host, rest = _split(url, "turns?", "turn:USER:PASSWORD@HOST[:PORT]")
    query = rest.removeprefix("/").lower()
    if query not in ("", "?transport=udp", "?transport=tcp"):
        raise BadAddress("ends in something other than ?transport=udp or ?transport=tcp")
    try:
        name, _, password = (unquote(part, errors="strict") for part in (user or _ANYONE).partition(":"))
    except UnicodeDecodeError:
        raise BadAddress("has a name or password that does not decode: write a % as %25") from None
    if not (name and password):
        raise BadAddress("needs both a name and a password, or neither")
    if len(name.encode(errors="replace")) > _MOST_NAME_BYTES:
        raise BadAddress(f"has a name of more than {_MOST_NAME_BYTES} bytes")
    return {"urls": f"{scheme}:{host}{query}", "username": name, "credential": password}


def _split(url: str, schemes: str, form: str) -> tuple[str, str | None, str, str]:
    """The scheme, what is before the last @, the host with its port, and the rest."""
    parts = re.fullmatch(rf"(?ais)({schemes}):(?://)?(?:(.*)@)?(\[.*?\]|[^:/?#]*)(:[^/?#]*)?(.*)", url)
    if not parts:
        raise BadAddress(f"does not begin like {form}")
    scheme, user, host, port, rest = parts.groups()
    if not _is_host(host):
        raise BadAddress("has no IP address, nor a host name of ASCII letters, digits, hyphens and dots")
    if port and not (re.fullmatch(r":[1-9][0-9]{0,4}", port) and int(port[1:]) < 2**16):
        hint = "" if user else ", or a password with a comma or space that needs percent-encoding"
        raise BadAddress(f"has a port that is not a number from 1 to 65535{hint * ('@' in form)}")
    return scheme.lower(), user, host.lower() + (port or ""), rest


def _is_host(host: str) -> bool:
    try:
        if host.startswith("[") and host.endswith("]"):
            return IPv6Address(host[1:-1]).scope_id is None
        # A browser reads any name that ends in a number as an IPv4 address.
        if re.search(r"(?i)(^|\.)([0-9]+|0x[0-9a-f]*)$", host):
            IPv4Address(host)
    except ValueError:
        return False
    return bool(re.fullmatch(r"(?ai)[a-z0-9-]+(\.[a-z0-9-]+)*", host))


NOWHERE = Meeting()

"""A copy of a browser's players in a cookie, which outlasts Safari's clean-up of what scripts have stored.

The server keeps nothing of it, and takes it as nobody's proof: it only hands the list back to the page.

Cookies know no ports, so another program on this host gets one if it can learn its path, and could hand it
back here to have it unsealed. So the path and the seal follow from a secret and from the way by which a
visitor comes. What such a program is told, coming from this host, is of no use against another device.
"""

import base64
import hmac
import secrets
from contextlib import suppress

import ifaddr
import msgspec
from aiohttp import web
from Cryptodome.Cipher import ChaCha20_Poly1305
from yarl import URL

from spit import protocol
from spit.protocol import Problem
from spit.protocol.parsing import parse_key, parse_name
from spit.server.routes.answers import VISITOR, as_json, read_small_body
from spit.server.sites import is_loopback, parse_ip

ROUTE = "/api/browser/players"
SECRET = web.AppKey("cookie_secret", bytes)
_OWN_ROUTE = "/api/browser/{place}/players"
_NAME = "spit-players"
_NONCE_BYTES, _TAG_BYTES = 24, 16
_LIFETIME_S = 400 * 86_400  # The longest that browsers allow.

routes = web.RouteTableDef()


@routes.get(ROUTE)
@routes.put(ROUTE)
async def redirect(request: web.Request) -> web.Response:
    headers = {"Location": f"{place_of(request)}/players", "Cache-Control": "no-store"}
    # The page writes only after it has read. Only this route has the same folder as the unsealed cookie.
    if request.method == "PUT" and _unsealed_name(request) in request.cookies:
        headers["Set-Cookie"] = _cookie(request, _unsealed_name(request), "")
    return web.Response(status=307, headers=headers)


@routes.get(_OWN_ROUTE)
async def read(request: web.Request) -> web.Response:
    key = _key(request)
    with suppress(ValueError, Problem):
        return as_json(_parse(_unseal(key, _bytes_in(request, _NAME))))
    with suppress(ValueError, Problem):
        return as_json(_parse(_bytes_in(request, _unsealed_name(request))))
    return as_json(protocol.RememberedPlayers([]))


@routes.put(_OWN_ROUTE)
async def write(request: web.Request) -> web.Response:
    key, remembered = _key(request), _parse(await read_small_body(request))
    # A browser drops a cookie of more than 4,096 bytes whole, so the last players give way.
    while len(value := _seal(key, msgspec.json.encode(remembered))) > 3900:
        remembered.players.pop()
    cookie = _cookie(request, _NAME, value if remembered.players else "")
    return web.Response(status=204, headers={"Set-Cookie": cookie, "Cache-Control": "no-store"})


def _cookie(request: web.Request, name: str, value: str) -> str:
    """With no Path, a browser sends it only to this route's folder, whatever a proxy puts before that."""
    secure = "; Secure" if request[VISITOR].site.startswith("https:") else ""
    return f"{name}={value}; Max-Age={_LIFETIME_S if value else 0}; HttpOnly; SameSite=Strict{secure}"


def place_of(request: web.Request) -> str:
    return _derive(request, "place").hex()[:32]


def _key(request: web.Request) -> bytes:
    if not hmac.compare_digest(ascii(request.match_info["place"]), ascii(place_of(request))):
        raise web.HTTPNotFound
    return _derive(request, "key")


def _seal(key: bytes, data: bytes) -> str:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    text, tag = ChaCha20_Poly1305.new(key=key, nonce=nonce).encrypt_and_digest(data)
    return base64.urlsafe_b64encode(nonce + text + tag).decode().rstrip("=")


def _unseal(key: bytes, sealed: bytes) -> bytes:
    cipher = ChaCha20_Poly1305.new(key=key, nonce=sealed[:_NONCE_BYTES])
    return cipher.decrypt_and_verify(sealed[_NONCE_BYTES:-_TAG_BYTES], sealed[-_TAG_BYTES:])


def _bytes_in(request: web.Request, name: str) -> bytes:
    return base64.urlsafe_b64decode(request.cookies.get(name, "") + "==")


def _derive(request: web.Request, purpose: str) -> bytes:
    # Each port has its own local storage, so one port's players must not overwrite another's.
    label = f"{purpose} {_way_in(request)} {URL(request[VISITOR].site).port}"
    return hmac.digest(request.app[SECRET], label.encode(), "sha256")


def _way_in(request: web.Request) -> str:
    visitor, peer = request[VISITOR], (request.remote or "").partition("%")[0]
    if visitor.is_through_tunnel or visitor.is_through_proxy:
        return "proxy"
    return "host" if is_loopback(peer) or _is_own(peer) else "network"


def _is_own(address: str) -> bool:
    own = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for one in ifaddr.get_adapters() for ip in one.ips)
    return parse_ip(address) in map(parse_ip, own)


def _unsealed_name(request: web.Request) -> str:
    """The cookie as release 1.1 set it."""
    site = URL(request[VISITOR].site)
    return f"{_NAME}-{site.explicit_port or site.scheme}"


def _parse(data: bytes) -> protocol.RememberedPlayers:
    try:
        remembered = msgspec.json.decode(data, type=protocol.RememberedPlayers)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Problem("bad_request", f"the body does not list players: {error}") from None
    for player in remembered.players:
        parse_key(player.key)
        player.name = parse_name(player.name)
    return remembered

"""Waiting for a new tunnel's name to appear in the DNS.

The name is published some seconds after the tunnel has connected. A resolver that is asked before that
remembers the "no" for up to half an hour, and gives it to every device in the house. So the question goes to
the zone's own server, which remembers nothing.
"""

import asyncio

_AGAIN_S = 1
# Longer than publishing is reported to take.
_PUBLISHED_S = 20


async def wait_until_resolves(name: str) -> None:
    """The caller sets the deadline."""
    if not await _wait_for_the_zone(name):
        await asyncio.sleep(_PUBLISHED_S)
        while not await _resolves_here(name):
            await asyncio.sleep(_AGAIN_S)


async def _wait_for_the_zone(name: str) -> bool:
    """False if its server can't be asked, as on a network that blocks UDP."""
    # Imported here, since it would slow every start.
    from dns import asyncresolver, exception, resolver

    try:
        server = (await asyncresolver.resolve(name.partition(".")[2], "NS"))[0].to_text()
        zone = await asyncresolver.make_resolver_at(server)
        while True:
            try:
                await zone.resolve(name)
                return True
            except (resolver.NXDOMAIN, resolver.NoAnswer):
                await asyncio.sleep(_AGAIN_S)
    except exception.DNSException:
        return False


async def _resolves_here(name: str) -> bool:
    try:
        return bool(await asyncio.get_running_loop().getaddrinfo(name, None))
    except OSError:
        return False

"""Whose word about a visitor's name and address is believed."""

from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from spit.protocol.problems import Problem
from spit.server.settings import Settings
from spit.server.visitors import identify

PUBLIC, CLAIMED, PEER = "https://cards.example", "192.0.2.1", "198.51.100.1"


def visitor(headers, own_ip="127.0.0.1", **settings):
    ends = {"sockname": (own_ip, 7748), "peername": (PEER, 1)}
    headers = {"X-Forwarded-For": CLAIMED, "X-Forwarded-Proto": "https", **headers}
    request = make_mocked_request("GET", "/", headers, transport=Mock(get_extra_info=ends.get))
    return identify(request, Settings(database=None, behind_proxy=True, **settings), Mock(entrance=None))


@pytest.mark.parametrize("public_url", [None, PUBLIC])
@pytest.mark.parametrize(
    "claim", [{}, *({"X-Forwarded-Host": name} for name in ("localhost", "cards.example"))]
)
def test_a_page_that_points_its_name_at_this_computer_cannot_pass_for_a_proxy(public_url, claim):
    with pytest.raises(Problem, match=r"does not answer to rebound\.example"):
        visitor({"Host": "rebound.example:7748", **claim}, public_url=public_url)


@pytest.mark.parametrize("public_url", [None, PUBLIC])
@pytest.mark.parametrize(
    ("host", "own_ip", "name"),
    [
        ("127.0.0.1", "127.0.0.1", "cards.example"),
        ("localhost", "::1", "localhost:7748"),
        ("10.0.0.2", "10.0.0.2", "cards.example"),
        ("0.0.0.0", "10.0.0.2", "node.internal:7748"),
    ],
)
def test_a_proxy_is_believed_here_or_on_another_host(public_url, host, own_ip, name):
    found = visitor(
        {"Host": name, "X-Forwarded-Host": "cards.example"}, own_ip, host=host, public_url=public_url
    )
    assert (found.site, found.address) == (PUBLIC, CLAIMED)


def test_on_the_listener_for_the_local_network_nobody_can_claim_an_address_or_a_name():
    found = visitor({"Host": "10.0.0.2:7748", "X-Forwarded-Host": "cards.example"}, "10.0.0.2", lan=True)
    assert (found.site, found.address) == ("http://10.0.0.2:7748", PEER)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("192.0.2.7:80", "192.0.2.7"),
        ("[2001:db8::1]:80", "2001:db8::/64"),
        ("[nonsense", PEER),
        ("a:b", PEER),
    ],
)
def test_a_proxy_may_add_the_port_to_an_address(written, address):
    assert visitor({"Host": "cards.example", "X-Forwarded-For": written}).address == address


@pytest.mark.parametrize(
    "host", ["a b", "a;b", "a@b", "a/b", "a?b", "a:0", "a:x", "[::1", "[fe80::1%a;b]", ":80"]
)
def test_what_is_no_host_is_refused(host):
    with pytest.raises(Problem, match="not a host"):
        visitor({"Host": host})

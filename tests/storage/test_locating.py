"""From a flag to a database."""

import sys

import pytest

from spit.storage.database import locate, name_of


@pytest.mark.parametrize(
    ("url", "hosts", "ports"),
    [
        ("postgresql://spit:hunter2@one:5433,two/games", "one,two", "5433,"),
        ("postgres://spit:hunter2@[::1]:1,[::2]:2/games?sslmode=require", "::1,::2", "1,2"),
        ("postgresql+psycopg://spit@/games?host=one,two&port=1&password=hunter2", "one,two", "1"),
    ],
)
def test_a_url_may_name_several_hosts(url, hosts, ports):
    found = locate(url=url)
    assert (found.query["host"], found.query["port"]) == (hosts, ports)
    assert name_of(found) == f"postgresql://{hosts}/games"


@pytest.mark.parametrize(("typed", "password"), [("a,b/c?d:e#%", "a,b/c?d:e#%"), ("a%40b", "a@b")])
def test_a_password_may_hold_any_sign(typed, password):
    found = locate(url=f"postgresql://spit:{typed}@one/games")
    assert (found.username, found.password, name_of(found)) == ("spit", password, "postgresql://one/games")


@pytest.mark.parametrize(
    "rest",
    [
        "spit:hunter2/games",
        "spit:x@hunter2@one/games",
        "spit:hunter2@[::1,two/games",
        "spit:hunter2@one/games?colour=red",
        "one:5432/games?password=x@hunter2",
        "one/games?password=hunter2%",
    ],
)
def test_a_malformed_url_is_refused_without_a_word_of_it(rest):
    with pytest.raises(ValueError, match="it must be postgresql://") as refusal:
        locate(url=f"postgresql://{rest}")
    assert "hunter2" not in str(refusal.value)


def test_without_the_driver_the_message_names_its_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(ValueError, match=r"pip install 'psycopg\[binary\]'"):
        locate(url="postgresql://one/games")

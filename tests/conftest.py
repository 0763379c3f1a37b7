import os
import secrets
from functools import cache

import pytest

from deploy import cluster
from spit.server import app
from spit.storage.database import locate
from tests.support.cloudflared import StandIn


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Start PostgreSQL, and use it for `location`.")


def pytest_configure(config):
    config.addinivalue_line("markers", "lively(motion=True): the page has sound and motion, which cost CPU.")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No command that a test runs touches the games, or takes the settings, of whoever runs the tests."""
    for name in [name for name in os.environ if name.startswith("SPIT_") and name != "SPIT_CHROMIUM"]:
        monkeypatch.delenv(name)
    # Or each command would compile the package anew, which takes longer than most tests.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("SPIT_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(autouse=True, scope="session")
def one_build_of_the_page():
    """Joining and compressing the page's files is most of what it takes to start a server."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app, "Site", cache(app.Site))
        yield


@pytest.fixture
def cloudflared(tmp_path_factory, monkeypatch):
    return StandIn(tmp_path_factory.mktemp("cloudflared"), monkeypatch)


@pytest.fixture(scope="session")
def postgresql():
    with cluster.postgresql() as server:
        yield server


@pytest.fixture
def postgresql_url(postgresql):
    return postgresql.new_database(f"test_{secrets.token_hex(8)}")


@pytest.fixture
def location(request, tmp_path):
    """Where a new, empty database is."""
    if request.config.getoption("--postgresql"):
        return locate(url=request.getfixturevalue("postgresql_url"))
    return locate(tmp_path / "data")

from contextlib import closing

import pytest

from spit.storage.opening import open_database


@pytest.fixture
def database(location):
    with closing(open_database(location)) as database:
        yield database


@pytest.fixture
def query(database):
    """Runs a query in a transaction of its own."""

    def query(function, *arguments):
        with database.writing() as connection:
            return function(connection, *arguments)

    return query

import logging
from contextlib import AsyncExitStack

import pytest

from tests.support.hall import Hall


@pytest.fixture
async def open_hall(caplog, location):
    """Starts a server with the given settings. Whatever a test does, the server must log no complaint."""
    async with AsyncExitStack() as stack:
        yield lambda **settings: Hall(stack).open(**{"database": location, **settings})
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]


@pytest.fixture
async def hall(open_hall):
    return await open_hall()

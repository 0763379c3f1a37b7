"""The SQLite file is removed, replaced, read-only or locked."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import event

from spit.hosting.batch_writer import SLOW_MS
from spit.storage import sqlite_file
from spit.storage.database import file_of, locate
from spit.storage.errors import Damaged, Locked, StorageError
from spit.storage.games import has_game
from spit.storage.opening import open_database
from tests.server.moments import call_and_flip
from tests.support.command import spit
from tests.support.databases import migrated
from tests.support.games import finished, store
from tests.support.visitor import key_of

NOBODY = 65534
REMOVALS = {
    "folder": lambda file: shutil.rmtree(file.parent),
    "file": Path.unlink,
    "log": lambda file: Path(f"{file}-wal").unlink(),
    "moved": lambda file: file.rename(file.with_name("elsewhere.db")),
}
BACK_UP_AND_WRITE = """
import pathlib, sys
from spit.storage import backup, database, opening
folder = pathlib.Path(sys.argv[1])
backup.back_up(database.locate(folder), folder / "copy")
with opening.open_database(database.locate(folder)).writing():
    pass
"""


async def resigned(server):
    _, ada, ben = await server.friends()
    await call_and_flip(server, ada, ben)
    await ben.say("resign", seat=1)
    return ada


def games_after_a_crash(file, scratch, *game_ids):
    """Which of the games a server would find if this one were killed now."""
    # Another process copies, since closing the file here would give up this process's locks on it.
    assert os.spawnlp(os.P_WAIT, "cp", "cp", "-r", file.parent, scratch) == 0
    with (
        closing(open_database(locate(url=f"sqlite:///{scratch / file.name}"))) as copy,
        copy.reading() as one,
    ):
        return [has_game(one, game_id) for game_id in game_ids]


@pytest.mark.parametrize("remove", REMOVALS.values(), ids=REMOVALS)
async def test_a_file_that_is_removed_is_put_back_before_a_game_is_called_saved(
    server, caplog, tmp_path, remove
):
    file, before = file_of(server.settings.database), (await resigned(server)).table["result"]
    remove(file)
    after = (await resigned(server)).table["result"]
    assert after["saved"] and caplog.text.count("was removed while in use") == 1
    assert games_after_a_crash(file, tmp_path / "copy", before["game"], after["game"]) == [True, True]
    assert {stat.S_IMODE(path.stat().st_mode) for path in file.parent.iterdir()} == {0o600}
    assert (await server.ask("GET", f"/g/{before['game']}/record"))[0] == 200
    caplog.clear()


@pytest.mark.parametrize("is_read", [False, True], ids=["at_the_stop", "at_a_new_connection"])
def test_a_file_that_is_removed_while_nothing_is_written_is_put_back_too(tmp_path, is_read):
    location = migrated(locate(tmp_path))
    with closing(open_database(location)) as database:
        store(database, finished(1))
        file_of(location).unlink()
        if is_read:
            with database.reading(), database.reading() as second:
                assert has_game(second, finished(1).id) and file_of(location).exists()
    with closing(open_database(location)) as database, database.reading() as connection:
        assert has_game(connection, finished(1).id)


async def test_a_file_that_takes_its_place_is_left_alone_and_nothing_is_called_saved(
    server, caplog, tmp_path
):
    file, before = file_of(server.settings.database), (await resigned(server)).table["result"]
    other = file_of(migrated(locate(tmp_path / "other")))
    content = other.read_bytes()
    other.replace(file)
    ada = await resigned(server)
    await server.wait(SLOW_MS)
    _, health = await server.ask("GET", "/healthz")
    assert not ada.table["result"]["saved"] and "spit.db.rescued-1" in health["storage"]
    assert file.read_bytes() == content and not Path(f"{file}-wal").exists()
    rescued = file.with_name("spit.db.rescued-1")
    assert games_after_a_crash(rescued, tmp_path / "rescued", before["game"]) == [True]

    file.unlink()
    await server.recovered()
    assert ada.table["result"]["saved"]
    assert games_after_a_crash(file, tmp_path / "copy", ada.table["result"]["game"]) == [True]
    caplog.clear()


async def test_a_folder_that_cannot_be_put_back_is_an_outage(server, caplog):
    folder = file_of(server.settings.database).parent
    await server.stored()
    shutil.rmtree(folder)
    folder.touch()
    ada = await resigned(server)
    await server.wait(SLOW_MS)
    _, health = await server.ask("GET", "/healthz")
    assert not ada.table["result"]["saved"] and "can't be put back" in health["storage"]
    folder.unlink()
    await server.recovered()
    assert ada.table["result"]["saved"]
    caplog.clear()


def test_nothing_counts_as_stored_in_a_file_that_has_been_emptied(tmp_path):
    location = migrated(locate(tmp_path))
    with closing(open_database(location)) as database:
        store(database, finished(1))
        os.truncate(file_of(location), 0)
        with pytest.raises(Damaged, match="emptied"):
            store(database, finished(2))


@contextmanager
def a_users_file():
    """Root may write to any file, so within this block the process is an ordinary user."""
    user = os.getuid()
    with TemporaryDirectory() as folder:
        file = file_of(migrated(locate(Path(folder))))
        # Whatever opening and storing import must be read while it still can be.
        with closing(open_database(locate(file.parent))) as database:
            store(database, finished(0))
        for path in (folder, *file.parent.iterdir()):
            os.chown(path, user or NOBODY, -1)
        os.seteuid(user or NOBODY)
        try:
            yield file
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("part", [".", "spit.db", "spit.db-wal", "spit.db-lock"])
def test_a_read_only_file_is_refused_at_the_start_and_works_after_chmod(part):
    with a_users_file() as file:
        path = file.parent / part
        path.touch()
        path.chmod(0o500)
        with pytest.raises(StorageError, match=f"may not write to {path};"):
            open_database(locate(file.parent))
        path.chmod(0o700)
        with closing(open_database(locate(file.parent))) as database:
            store(database, finished(1))


def test_a_file_that_was_read_only_for_a_while_is_written_again():
    with a_users_file() as file, closing(open_database(locate(file.parent))) as database:
        file.chmod(0o400)
        with database.reading(), pytest.raises(StorageError, match="readonly"):
            store(database, finished(1))
        file.chmod(0o600)
        with database.reading():
            store(database, finished(1))


def test_a_server_that_waits_for_a_locked_file_says_so_and_stops_at_ctrl_c(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "spit.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with spit("serve", "--port", 0) as server:
            assert "spit.db, which another program has locked" in server.stderr.readline()
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=10), server.returncode) == (("", ""), 0)


async def test_no_write_can_begin_during_a_checkpoint_or_the_commit_that_may_run_one(server, monkeypatch):
    await server.ask("POST", "/api/me/pass", json={}, headers={"Spit-Key": key_of("Ada")})
    await server.stored()
    database, kept_out = server.app.lobby.database._database, {}

    def try_to_write(moment):
        try:
            with other.writing():
                kept_out[moment] = False
        except Locked:
            kept_out.setdefault(moment, True)

    def before_statement(connection, cursor, statement, *_):
        if statement == "VACUUM" or "checkpoint" in statement:
            try_to_write(statement)

    with closing(open_database(server.settings.database)) as other:
        event.listen(database._engine, "before_cursor_execute", before_statement)
        # An automatic checkpoint runs between SQLite's letting go of its own lock and this call.
        monkeypatch.setattr(database._file, "check_commit", lambda _: try_to_write("commit"))
        monkeypatch.setattr(sqlite_file, "LOCK_WAIT_S", 0.1)
        status = (
            await server.http.delete(f"{server.url}/api/me", headers={"Spit-Key": key_of("Ada")})
        ).status
        monkeypatch.undo()
    assert (status, kept_out) == (
        204,
        {"commit": True, "VACUUM": True, "PRAGMA wal_checkpoint(TRUNCATE)": True},
    )


def test_a_checkpoint_keeps_out_the_writes_of_another_process_but_not_its_backup(tmp_path):
    location = migrated(locate(tmp_path))
    with closing(open_database(location)) as database:
        store(database, finished(1))
        before = file_of(location).stat()
        with database.changing():
            other = [sys.executable, "-c", BACK_UP_AND_WRITE, tmp_path]
            said = subprocess.run(other, capture_output=True, text=True, timeout=60).stderr
        assert said.endswith("Locked: database is locked\n") and (tmp_path / "copy").exists()
        # The game is still only in the log: the connections that closed over there ran no checkpoint.
        assert file_of(location).stat().st_mtime_ns == before.st_mtime_ns
